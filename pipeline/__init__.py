"""Hexpress: Markdown in, made-up magazine pages out."""

__version__ = "0.1.0"

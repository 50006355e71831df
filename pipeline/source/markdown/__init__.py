"""Markdown, as wargamers type it, into trees of nodes."""

from pipeline.source.markdown.blocks import Body, read_blocks
from pipeline.source.markdown.inline import parse_inline, read_inline

__all__ = ["Body", "parse_inline", "read_blocks", "read_inline"]

"""Sidebars, pull quotes, examples and notes from the editor."""

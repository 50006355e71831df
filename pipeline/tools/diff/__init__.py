"""Collates two PDFs of one issue: which pages, words and pictures differ."""

from pipeline.tools.diff.comparison import Comparison, compare
from pipeline.tools.diff.document import ComparedPdf, UnreadableError
from pipeline.tools.diff.marking import marked_up, read_colours

__all__ = ["ComparedPdf", "Comparison", "UnreadableError", "compare", "marked_up", "read_colours"]

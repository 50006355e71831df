"""`hexpress diff`: finds the pages, words and pictures that differ between two PDFs of an issue."""

from pipeline.tools.diff.comparison import Comparison, compare
from pipeline.tools.diff.document import ComparedPdf, UnreadableError
from pipeline.tools.diff.marking import marked_up, read_colours

__all__ = ["ComparedPdf", "Comparison", "UnreadableError", "compare", "marked_up", "read_colours"]

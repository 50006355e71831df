"""Sheets of counters at true size, with their backs in register overleaf."""

from pipeline.components.sheets.pieces import pieces_of
from pipeline.components.sheets.showing import named

__all__ = ["named", "pieces_of"]

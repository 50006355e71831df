"""Sheets of counters at true size, with their backs in register overleaf."""

from pipeline.components.sheets.render.display import named
from pipeline.components.sheets.render.pieces import pieces_of

__all__ = ["named", "pieces_of"]

"""Hex maps. One description serves as a figure, on a scenario card and for a replay's turns."""

from pipeline.components.maps.board import Arrow, Board, Unit
from pipeline.components.maps.figure import display, draw, named
from pipeline.components.maps.survey import find

__all__ = ["Arrow", "Board", "Unit", "display", "draw", "find", "named"]

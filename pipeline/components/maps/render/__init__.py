"""Hex maps. One description serves as a figure, on a scenario card and for a replay's turns."""

from pipeline.components.maps.render.board import Arrow, MapBoard, PlacedUnit
from pipeline.components.maps.render.drawing import Scene
from pipeline.components.maps.render.figure import display, named
from pipeline.components.maps.render.resolving import find

__all__ = ["Arrow", "MapBoard", "PlacedUnit", "Scene", "display", "find", "named"]

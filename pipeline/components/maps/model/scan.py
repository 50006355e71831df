"""A picture of a board, and where the grid lies on it."""

import re
from typing import Annotated, NamedTuple

from pydantic import Field

from pipeline.components.maps.model.marks import Typed, placed
from pipeline.source import readers
from pipeline.source.assets import Asset
from pipeline.source.context import Source
from pipeline.source.model import BadValueError, Key, Model, ReportedError, attempt
from pipeline.source.yaml_tree import Scalar, Value

_MEASURE = re.compile(r"(-?\d{1,6}(?:\.\d+)?) ?(%|px)?")


class Pin(NamedTuple):
    """The centre of a hex, from the picture's top left corner."""

    hex: Typed
    x: float
    y: float
    percent: bool


def _pins(value: Value, source: Source) -> list[Pin]:
    def point(item: Value, source: Source) -> tuple[float, float, bool]:
        found = [_MEASURE.fullmatch(word) for word, _ in readers.placed_words(item, source)]
        x, y = found if len(found) == 2 else (None, None)
        if not x or not y or (x[2] == "%") != (y[2] == "%"):
            hint = 'Write "[120, 96]" in pixels, or "[5%, 8%]".'
            raise BadValueError("must be two measures, across and down", hint)
        return float(x[1]), float(y[1]), x[2] == "%"

    listed = readers.pairs(value, "0101: [120, 96]")
    if len(listed) not in (2, 3):
        hint = "Give two that are far apart, or three if the scan is askew."
        raise BadValueError("must give the centres of two or three hexes", hint)
    points = [(name, attempt(point, item, source, name.text)) for name, item in listed]
    if not all(at for _, at in points):
        raise ReportedError
    return [Pin(placed(name, source), *at) for name, at in points if at]


class Scan(Model):
    required = ("file",)

    file: Annotated[Asset, Key(readers.picture, "src")]
    hexes: Annotated[list[Pin], Key(_pins, "centres", "centers")] = Field(default_factory=list)
    lines: Annotated[bool, Key(readers.flag, "grid")] = False


def read_scan(value: Value, source: Source) -> Scan:
    if isinstance(value, Scalar):
        return Scan(place=source.at(value.line), file=readers.picture(value, source))
    return Scan.read(value, source)

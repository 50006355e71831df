"""A picture with its caption."""

from typing import Annotated

from pipeline.source import readers
from pipeline.source.assets import Asset
from pipeline.source.context import Source
from pipeline.source.cropping import Crop, parse_crop, parse_focus
from pipeline.source.floats import Float
from pipeline.source.model import Key
from pipeline.source.yaml_tree import Scalar, Value


def _spaced(value: Value, source: Source) -> str:
    return " ".join(readers.word(item, source) for item in readers.items(value))


def _crop(value: Value, source: Source) -> Crop:
    return parse_crop(_spaced(value, source))


def _focus(value: Value, source: Source) -> tuple[float, float]:
    return parse_focus(_spaced(value, source))


class Figure(Float):
    required = ("file",)

    file: Annotated[Asset, Key(readers.picture, "src", "image")]
    alt: Annotated[str, Key(readers.text)] = ""
    crop: Annotated[Crop | None, Key(_crop)] = None
    focus: Annotated[tuple[float, float] | None, Key(_focus)] = None


def read_figure(value: Value, source: Source) -> Figure:
    if isinstance(value, Scalar):
        return Figure(place=source.at(value.line), file=readers.picture(value, source))
    return Figure.read(value, source)

"""A picture with its caption."""

from typing import Annotated

from pipeline.source import readers
from pipeline.source.assets import Asset
from pipeline.source.context import Source
from pipeline.source.model import Key
from pipeline.source.things.floats import Float
from pipeline.source.yaml_tree import Scalar, Value


class Figure(Float):
    required = ("file",)

    file: Annotated[Asset, Key(readers.picture, "src", "image")]
    alt: Annotated[str, Key(readers.text)] = ""


def read_figure(value: Value, source: Source) -> Figure:
    if isinstance(value, Scalar):
        return Figure(place=source.at(value.line), file=readers.picture(value, source))
    return Figure.read(value, source)

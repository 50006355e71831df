"""Keys that are kept as typed, to be read once the keys beside them, or the data, are known."""

from typing import Annotated

from pydantic import SkipValidation

from pipeline.source import readers
from pipeline.source.context import Source
from pipeline.source.model import Key
from pipeline.source.yaml_tree import Scalar, Value

AsTyped = SkipValidation[Value | None]
Where = list[tuple[Scalar, list[Scalar]]]  # columns, each with the names that choose its rows


def as_typed(value: Value, source: Source) -> Value:
    return value


Later = Annotated[AsTyped, Key(as_typed)]


def read_where(value: Value, source: Source) -> Where:
    return [
        (column, [Scalar(item.line, readers.text(item, source)) for item in readers.items(names)])
        for column, names in readers.pairs(value, "side: Blue")
    ]

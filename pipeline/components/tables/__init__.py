"""Tables, which are described in front matter or typed in the text with pipes."""

from typing import TYPE_CHECKING

from pipeline.components.declaration import (
    Block,
    BlockDisplay,
    Component,
    Reading,
    ThingDisplay,
    Things,
)

if TYPE_CHECKING:
    from pipeline.components.tables.model.table import Table
    from pipeline.source.schema import SchemaDefinitions


def _reading() -> Reading["Table"]:
    from pipeline.components.tables.model.read import read_table
    from pipeline.components.tables.model.table import Table
    from pipeline.source.readers import named

    return Table, named(read_table, "crt: {rows: ...}")


def _named() -> ThingDisplay["Table"]:
    from pipeline.components.tables.render.display import named

    return named


def _in_text() -> BlockDisplay:
    from pipeline.components.tables.render.display import in_text

    return in_text


def _schema(definitions: "SchemaDefinitions") -> None:
    from pipeline.components.tables.model.table import Table
    from pipeline.components.tables.schema import by_type

    definitions.variable[Table] = by_type


TABLES = Component(
    Things("tables", "table", _reading, display=_named, series="table"),
    Block("table", display=_in_text),
    schema=_schema,
)

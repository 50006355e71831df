"""A table: described in front matter, taken from a spreadsheet, or typed in the text."""

from pipeline.source.things.table.cells import Cell, Row, owner
from pipeline.source.things.table.kinds import kind_of, result_cells
from pipeline.source.things.table.model import Table
from pipeline.source.things.table.reading import OPTIONS, read_table, table_in_text

__all__ = [
    "OPTIONS",
    "Cell",
    "Row",
    "Table",
    "kind_of",
    "owner",
    "read_table",
    "result_cells",
    "table_in_text",
]

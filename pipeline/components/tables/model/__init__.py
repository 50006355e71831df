"""A table: described in front matter, taken from a spreadsheet, or typed in the text."""

from pipeline.components.tables.model.cells import Cell, Row, owner
from pipeline.components.tables.model.read import OPTIONS, read_table, table_in_text
from pipeline.components.tables.model.rolls import kind_of, result_cells
from pipeline.components.tables.model.table import Table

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

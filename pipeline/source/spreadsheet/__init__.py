"""Reads CSV, TSV, XLSX and ODS files as rows of text cells that know their file and line.

`data_file` reads the value of a `data:` key. Take the result's `rows` as they lie, or its `records`
by the names in the header.
"""

from pipeline.source.spreadsheet.cells import Cell, NamedRow, Worksheet, records, report_date
from pipeline.source.spreadsheet.files import ENDINGS, data_file, read_worksheet

__all__ = [
    "ENDINGS",
    "Cell",
    "NamedRow",
    "Worksheet",
    "data_file",
    "read_worksheet",
    "records",
    "report_date",
]

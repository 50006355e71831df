"""Reads ODS workbooks from their XML, which has the shown text and merges that calamine drops."""

import re
from bisect import bisect
from decimal import Decimal
from itertools import accumulate
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from pipeline.source.numbers import Notation, read_amount
from pipeline.source.spreadsheet.cells import (
    MAX_CELLS,
    Cell,
    UnreadableError,
    parse_part,
    too_large,
)
from pipeline.source.spreadsheet.formats import show_number

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}"
    for part in ("office", "style", "table", "text")
)
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_REPEATED = f"{_TABLE}number-columns-repeated"
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}


class OpenDocument:
    """An open ODS workbook."""

    def __init__(self, archive: ZipFile) -> None:
        content = parse_part(archive.read("content.xml"))
        tables = content.iterfind(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table")
        self._tables = {table.get(f"{_TABLE}name", ""): table for table in tables}
        self.names = list(self._tables)
        unseen = {
            style.get(f"{_STYLE}name")
            for style in content.iterfind(f"{_OFFICE}automatic-styles/{_STYLE}style")
            if style.find(f"{_STYLE}table-properties[@{_TABLE}display='false']") is not None
        }
        self.hidden = {
            name
            for name, table in self._tables.items()
            if table.get(f"{_TABLE}style-name") in unseen
        }

    def rows(self, name: str, file: str) -> list[list[Cell]]:
        rows, line, count = [], 1, 0
        columns = _Columns(self._tables[name])
        for element in self._tables[name].iter(f"{_TABLE}table-row"):
            times = int(element.get(f"{_TABLE}number-rows-repeated", 1))
            row = _row(element, columns, file, line)
            if any(cell.text for cell in row):
                count += times * len(row)
                if count > MAX_CELLS:
                    raise too_large()
                rows.append(row)
                rows += ([cell._replace(line=line + n) for cell in row] for n in range(1, times))
            line += times
        return rows


def _is_hidden(element: Element) -> bool:
    """Whether a row or a column is hidden by hand, by a filter or in a group."""
    return element.get(f"{_TABLE}visibility", "visible") != "visible"


class _Columns:
    """Which of a sheet's columns are hidden. They are stored as runs, which may be very long."""

    def __init__(self, table: Element) -> None:
        runs = list(table.iter(f"{_TABLE}table-column"))
        self._ends = list(accumulate(int(run.get(_REPEATED, 1)) for run in runs))
        self._hidden = [*map(_is_hidden, runs), False]

    def is_hidden(self, column: int) -> bool:
        return self._hidden[bisect(self._ends, column)]


def _row(element: Element, columns: _Columns, file: str, line: int) -> list[Cell]:
    """Read a row, expanding repeated cells but not the blank ones at its end."""
    row: list[Cell] = []
    column = reach = 0
    for child in element:
        times = int(child.get(_REPEATED, 1))
        if child.tag == f"{_TABLE}covered-table-cell":
            cell = Cell("", file, line, merged="left" if column < reach else "up")
        else:
            cell = _cell(child, file, line)
            is_shown = not (_is_hidden(element) or columns.is_hidden(column))
            if is_shown and child.get(_CALC_TYPE) == "error":
                hint = "Open the workbook, mend the formula, and save it."
                raise UnreadableError(f"a formula gives {cell.text}", hint, line)
            reach = column + int(child.get(f"{_TABLE}number-columns-spanned", 1))
        if cell.text or cell.merged:
            if column + times > MAX_CELLS:
                raise too_large()
            row += [Cell("", file, line)] * (column - len(row)) + [cell] * times
        column += times
    if _is_hidden(element):
        return [cell._replace(hidden="row") for cell in row]
    return [c._replace(hidden="column") if columns.is_hidden(x) else c for x, c in enumerate(row)]


def _cell(element: Element, file: str, line: int) -> Cell:
    text = "\n".join(map(_words, element.iterfind(f"{_TEXT}p")))
    if day := element.get(f"{_OFFICE}date-value"):
        in_words = re.search(r"[^\W\d]{3}", text)
        return Cell(text if in_words else day.removesuffix("T00:00:00"), file, line, dated=True)
    if element.get(f"{_OFFICE}time-value"):
        return Cell(text, file, line, dated=True)
    value = element.get(f"{_OFFICE}value")
    if value is None:
        return Cell(text or element.get(f"{_OFFICE}string-value", ""), file, line)
    number = float(value)
    text = text.strip("#") or show_number(number)
    mark = _decimal_mark(text, abs(number) * (100 if "%" in text else 1))
    # A cell with no format is stored with all its figures, more than the column shows.
    if text.replace(",", ".").replace("−", "-") == f"{Decimal(f'{number:.15g}'):f}":
        text = show_number(number, notation=Notation(mark, ""))
    return Cell(text, file, line, decimal=mark)


def _decimal_mark(text: str, value: float) -> str:
    """The decimal mark by which a cell's text comes nearest to the value that it shows."""
    found = re.search(r"[0-9][0-9.,]*", text)
    amounts = [amount for mark in ".," if found and (amount := read_amount(found[0], mark))]
    nearest = min(amounts, key=lambda amount: abs(amount.value - value), default=None)
    return (nearest and nearest.decimal) or "."


def _words(element: Element) -> str:
    parts = (_SPACES.get(child.tag, "") + _words(child) + (child.tail or "") for child in element)
    return (element.text or "") + "".join(parts)

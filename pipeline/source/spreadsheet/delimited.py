"""Reads CSV and its kin, whose cells are parted by commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections import Counter
from itertools import islice
from sys import intern

from pipeline.source.context import Source
from pipeline.source.numbers import LIKELY_COMMA, sole_mark
from pipeline.source.spreadsheet.cells import MAX_CELLS, Cell, UnreadableError, too_large

_DELIMITERS = "\t;,|"  # the earlier wins a tie: it is the less likely to be part of the text
_STATED = re.compile(r'"?sep=(.)"?[,;\t]*(?=\n)', re.IGNORECASE)
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # copied with the rows from a page or a message
_FAILURES = {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}


def read_delimited(text: str, file: str, most: int = MAX_CELLS) -> list[list[Cell]]:
    """Split text into cells, at the delimiter that a `sep=` line states, or else the likeliest."""
    text = _FENCE.sub("", text)
    stated = _STATED.match(text)
    if stated:
        delimiter, text = stated[1], text[stated.end() :]
    else:
        delimiter = max(_DELIMITERS, key=lambda mark: _likelihood(text[:50_000], mark))
    # Counted before they are made, which would take gigabytes. Prose has commas too.
    if text.count(delimiter) + text.count("\n") > min(MAX_CELLS, 3 * most):
        raise too_large(most)
    text = re.sub(rf'(?<=[^"\s{re.escape(delimiter)}])" +(?={re.escape(delimiter)}|\n)', '"', text)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, line = [], 1
    try:
        for row in reader:
            # A log of games repeats a few names many times, and need hold each only once.
            rows.append([Cell(intern(cell.strip()), file, line) for cell in row])
            line = reader.line_num + 1
    except csv.Error:
        message = "a cell opens with a quotation mark, but does not end with one"
        hint = 'Put the whole cell in quotes, and double those within it: "5"" gun".'
        raise UnreadableError(message, hint, line) from None
    return rows if delimiter == "," else _with_marks(rows, delimiter)


def _likelihood(sample: str, delimiter: str) -> int:
    """Score a delimiter by how many rows it splits, and how many into the same number of cells."""
    rows = csv.reader(io.StringIO(sample), delimiter=delimiter, skipinitialspace=True)
    widths = Counter(len(row) for row in islice(rows, 100) if len(row) > 1)
    return widths.total() + max(widths.values(), default=0)


def _with_marks(rows: list[list[Cell]], delimiter: str) -> list[list[Cell]]:
    """Note each cell's decimal mark, in a file where commas do not part the cells.

    Only semicolons speak for the whole file, since a spreadsheet picks them to keep commas free.
    """
    texts = {cell.text for row in rows for cell in row if "," in cell.text or "." in cell.text}
    marks = {text: sole_mark(text) for text in texts}
    if delimiter == ";":
        shown = set(marks.values()) - {""}
        usual = "" if "." in shown else "," if shown else LIKELY_COMMA
        marks = {text: mark or usual for text, mark in marks.items()}
    return [
        [cell._replace(decimal=mark) if (mark := marks.get(cell.text)) else cell for cell in row]
        for row in rows
    ]


def query_formulas(rows: list[list[Cell]], source: Source) -> None:
    """Warn of a failed formula, whose exported `#REF!` would print like any other text."""
    if cell := next((cell for row in rows for cell in row if cell.text in _FAILURES), None):
        hint = "Open the workbook, mend the formula, and export it again."
        source.warning("failed-formula", cell.line, f"a formula gave {cell.text}", hint)

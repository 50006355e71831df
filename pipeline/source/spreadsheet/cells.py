"""The cells and worksheet that every format is read into, and the checks that readers share."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from pipeline.source.model import BadValueError
from pipeline.support.diagnostics import Place, Report

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

MAX_CELLS = 3_000_000
MAX_BYTES = 200_000_000  # of a workbook, unpacked
MAX_TITLES = 12

_MONTH = "(?:jan|feb|mar|mär|mrz|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])"
_DATE = (
    rf"(?i)\d\d?[-. ]+{_MONTH}(?:-\d+)?|{_MONTH}[- ]\d\d?|\d\d?([/.])\d\d?\1\d{{4}}"
    r"|\d{4}-\d\d-\d\d|\d\d?:\d\d:00(?: [ap]m)?"
)


class Cell(NamedTuple):
    """A cell's text as shown. `line` is a line of a CSV file or a row of a workbook."""

    text: str
    file: str
    line: int
    dated: bool = False  # a workbook holds it as a date or a time
    decimal: str = ""  # what its file says of its decimal mark: see `numbers`
    merged: str = ""  # "left" or "up": it is empty, and covered by the cell on that side
    hidden: str = ""  # "row" or "column", if a workbook does not show it

    @property
    def place(self) -> Place:
        return Place(self.file, self.line)

    @property
    def is_date(self) -> bool:
        return self.dated or bool(re.fullmatch(_DATE, self.text))


@dataclass
class Worksheet:
    """Rows of equal length, without blank rows and columns. `titles` stood above the header.

    Hidden rows are gone. Hidden columns are for each reader to leave out, with `report_hidden`.
    """

    file: str
    titles: list[list[Cell]]
    rows: list[list[Cell]]

    @property
    def hidden(self) -> list[int]:
        """The columns that the workbook does not show."""
        if not any(cell.hidden for row in self.rows for cell in row):
            return []
        return [x for x in range(len(self.rows[0])) if any(row[x].hidden for row in self.rows)]


@dataclass
class UnreadableError(Exception):
    """A spreadsheet cannot be read. `read_worksheet` reports it as an error."""

    message: str
    hint: str
    line: int = 1
    code: str = "bad-spreadsheet"


def too_large(most: int = MAX_CELLS) -> UnreadableError:
    message = f"this spreadsheet may have {most:,} cells at most, counting empty ones"
    hint = "Delete stray cells far from the data, or split the file."
    return UnreadableError(message, hint, code="too-large")


def report_date(text: str, place: Place, report: Report) -> None:
    """Report a date or a time in a place meant for `10-9`, `4-4-7` or `3:1`."""
    message = f'"{text}" is a date or a time: a spreadsheet changed what was typed'
    hint = "Format the cells as text and type it again, or type an apostrophe first: '10-9."
    report.error("spreadsheet-date", place, message, hint)


def report_hidden(what: str, place: Place, report: Report) -> None:
    hint = "Unhide what should be used, and delete from the workbook what should not."
    report.warning("hidden-cells", place, f"{what} hidden in the workbook, and left out", hint)


def refuse_serial(text: str) -> None:
    """Raises BadValueError for a date that has lost its format, and is a count of days."""
    if re.fullmatch(r"[2-6][0-9]{4}(?:\.[0-9]+)?", text):
        message = f"is {text}, which is how a spreadsheet counts days"
        raise BadValueError(message, "Format the column as dates, and save it again.", "bad-date")


def tidy(file: str, rows: list[list[Cell]]) -> Worksheet:
    """Make a Worksheet: drop blank rows and columns, pad the rows, and set the titles apart."""
    rows = [row for row in rows if any(cell.text for cell in row)]
    width = max(map(len, rows), default=0)
    if width * len(rows) > MAX_CELLS:
        raise too_large()
    for row in rows:
        row += [Cell("", file, row[-1].line)] * (width - len(row))
    rows = _without_blank_columns(rows)
    count = _count_titles(rows)
    return Worksheet(file, rows[:count], _without_blank_columns(rows[count:]))


def _without_blank_columns(rows: list[list[Cell]]) -> list[list[Cell]]:
    width = len(rows[0]) if rows else 0
    used = [n for n in range(width) if any(row[n].text for row in rows)]
    return rows if len(used) == width else [[row[n] for n in used] for row in rows]


def _count_titles(rows: list[list[Cell]]) -> int:
    """Count the title rows: each is one cell at the left, or a short row over a blank one."""
    filled = [sum(bool(cell.text) for cell in row) for row in rows[: MAX_TITLES + 1]]
    count = 0
    for index, cells in enumerate(filled[:-1]):
        if cells > 2 or cells >= max(filled):
            break
        row = rows[index]
        is_apart = rows[index + 1][0].line > row[-1].line + 1 and cells < filled[index + 1]
        if is_apart or (index == count and cells == 1 and row[0].text):
            count = index + 1
    return count


def parse_part(xml: bytes) -> "Element":
    """Parse a workbook's XML. Entities are refused, since a few can stand for gigabytes."""
    from xml.etree import ElementTree

    if any("<!ENTITY".encode(name) in xml for name in ("ascii", "utf-16-le", "utf-16-be")):
        hint = "Open it in a spreadsheet program, and save it again."
        raise UnreadableError("the workbook declares entities, which are not read", hint)
    return ElementTree.fromstring(xml)

"""Reads a worksheet's rows by the names in its header."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from pipeline.source.context import excerpt
from pipeline.source.model import fold
from pipeline.source.spreadsheet.cells import (
    MAX_TITLES,
    Cell,
    Worksheet,
    report_date,
    report_hidden,
)
from pipeline.support.diagnostics import Place, Report, did_you_mean
from pipeline.support.interpreter import uncollected
from pipeline.wargame.names import same

_TOTALS = ("total", "totals", "subtotal", "grandtotal", "sum")


class NamedRow(NamedTuple):
    """A row's cells by column name. Empty cells are left out."""

    place: Place
    cells: dict[str, Cell]

    def text(self, name: str) -> str:
        return self.cells[name].text.replace("\xa0", " ") if name in self.cells else ""


@uncollected()
def records(
    sheet: Worksheet,
    report: Report,
    columns: Mapping[str, Sequence[str]],
    required: Collection[str] = (),
    undated: Collection[str] = (),
    is_unused: Callable[[str, list[Cell]], bool] = lambda name, cells: False,
) -> list[NamedRow]:
    """One record for each row under the header; none if the header will not do.

    `columns` gives each known name with its other spellings. Any other column is kept under its
    folded head. A row with a date in an `undated` column is reported and left out. So, without a
    report, are a repeat of the header and a last row of totals. A hidden column is left out, and
    reported unless it `is_unused` in any case.
    """
    known = _spellings(columns)
    top = _header_index(sheet, known)
    for x in sheet.hidden:
        head, *below = (row[x] for row in sheet.rows[top:])
        if not is_unused(known.get(head_of(head), head_of(head)), below):
            report_hidden_column(head, report)
    sheet = _shown(sheet)
    header = sheet.rows[top]
    names = [known.get(head_of(cell), head_of(cell)) for cell in header]
    if not _check_header(header, names, required, report):
        return []
    found = []
    above, repeat = header, [cell.text for cell in header]
    for row in sheet.rows[top + 1 :]:
        if row[0].text == repeat[0] and [cell.text for cell in row] == repeat:
            continue
        above = [
            over if cell.merged == "up" else cell for cell, over in zip(row, above, strict=True)
        ]
        cells = {name: cell for name, cell in zip(names, above, strict=True) if cell.text}
        if stray := cells.pop("", None):
            message = f'"{stray.text}" is in a column that has no heading, and is left out'
            hint = "Give the column a heading. In CSV, put quotes round a cell with a comma."
            report.warning("table-cells", stray.place, message, hint)
        dates = [cells[name] for name in undated if name in cells and cells[name].is_date]
        for date in dates:
            report_date(date.text, date.place, report)
        if not dates and (cells or stray):
            found.append(NamedRow(row[0].place, cells))
    last = next(iter(found[-1].cells.values()), None) if len(found) > 1 else None
    return found[:-1] if last and is_total(last.text) else found


def report_hidden_column(head: Cell, report: Report) -> None:
    what = f'the column "{excerpt(head.text)}"' if head.text else "a column"
    report_hidden(f"{what} is", head.place, report)


def _shown(sheet: Worksheet) -> Worksheet:
    if not (hidden := set(sheet.hidden)):
        return sheet
    rows = [[cell for x, cell in enumerate(row) if x not in hidden] for row in sheet.rows]
    return Worksheet(sheet.file, sheet.titles, rows)


def head_of(cell: Cell) -> str:
    return fold(cell.text.rstrip(":"))


def is_total(label: str) -> bool:
    """Whether a row so called adds up others."""
    return same(label).replace("-", "").replace("_", "").rstrip(":") in _TOTALS


def header_of(sheet: Worksheet, columns: Mapping[str, Sequence[str]]) -> list[Cell]:
    """The row that `records` takes for the header: of the first few, that with most known heads."""
    return _shown(sheet).rows[_header_index(sheet, _spellings(columns))]


def _spellings(columns: Mapping[str, Sequence[str]]) -> dict[str, str]:
    return {fold(word): name for name, others in columns.items() for word in (name, *others)}


def _header_index(sheet: Worksheet, known: dict[str, str]) -> int:
    counts = [len({known.get(head_of(c)) for c in row} - {None}) for row in sheet.rows[:MAX_TITLES]]
    return counts.index(max(counts))


def _check_header(
    header: list[Cell], names: list[str], required: Collection[str], report: Report
) -> bool:
    place = header[0].place
    twice = [name for name, times in Counter(names).items() if name and times > 1]
    for name in twice:
        message = f'two columns are headed "{name}"'
        report.error("duplicate-column", place, message, "Rename or delete one of them.")
    missing = [name for name in required if name not in names]
    for name in missing:
        heads = [cell.text for cell in header if cell.text]
        near = did_you_mean(name, heads, "").replace("Did you mean", "Is it the one headed")
        hint = near or f'Add it, or name another "sheet". The header has: {", ".join(heads[:20])}.'
        report.error("missing-column", place, f'a column "{name}" is needed', hint)
    return not twice and not missing

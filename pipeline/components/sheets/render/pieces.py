"""The counters that a sheet holds, each as many times as it is to be printed."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from pipeline.components.counters.model.counter import MOST_COPIES
from pipeline.components.counters.model.roster import distinct
from pipeline.components.counters.render import CounterView, find, view_of
from pipeline.components.sheets.model import Sheet

if TYPE_CHECKING:
    from pipeline.render.inline import Inline

Cell = tuple[int, int]  # row and column


class SheetCounter(NamedTuple):
    counter: CounterView
    size: float
    cell: Cell | None = None  # where the author has put it


def pieces_of(text: "Inline", sheet: Sheet) -> list[SheetCounter]:
    """Empty after an error in the sheet as a whole."""
    lots = list(_lots(text, sheet))
    report, total = text.context.report, sum(count for _, count, _ in lots)
    if not total and not sheet.unread:
        hint = 'List them, as in "counters: {panzer: 4}".'
        report.error("no-counters", sheet.place, "the sheet has no counters", hint)
    if total > MOST_COPIES:
        message = f"a sheet may have {MOST_COPIES} counters at most, and this has {total}"
        report.error("too-large", sheet.place, message, "Make several sheets of them.")
        return []
    pieces, taken = [], dict[Cell, CounterView]()
    for counter, count, first in lots:
        if counter is None:
            continue
        size = counter.size if counter.sized or not sheet.size else sheet.size
        counter.check_type(text.context, size, sheet.backs)
        for copy in range(count):
            cell = first and (first[0], first[1] + copy)
            if cell and cell in taken:
                message = f'row {cell[0] + 1}, col {cell[1] + 1} holds "{taken[cell].name}" already'
                report.error("cell-taken", counter.place, message, "Give each a place of its own.")
                break
            taken |= {cell: counter} if cell else {}
            pieces.append(SheetCounter(counter, size, cell))
    return pieces


def _lots(text: "Inline", sheet: Sheet) -> Iterator[tuple[CounterView | None, int, Cell | None]]:
    names: set[str] = set()
    for row in sheet.data:
        if row.keyed and set(row.counter.places) <= {"count"}:  # described elsewhere
            counter = find(text, row.name, row.counter.place)
        else:
            counter = view_of(text, distinct(row.name, names), row.counter.over(sheet.defaults))
        yield counter, row.counter.over(sheet.defaults).count, row.cell
    lots = [(lot.counter, lot.count, lot.place) for lot in sheet.counters]
    if text.article and not {"counters", "data"} & set(sheet.places):
        lots = [(name, None, sheet.place) for name in text.article.counters]
    for name, count, place in lots:
        counter = find(text, name, place)
        yield counter, (counter.count if counter else 1) if count is None else count, None

"""Sorts a table's results into the kinds that are tinted alike."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from statistics import mean

from pipeline.components.tables.model.cells import Cell
from pipeline.components.tables.model.table import Table
from pipeline.source.context import Source, excerpt
from pipeline.support.diagnostics import did_you_mean

MAX_KINDS = 7


def kind_of(result: str, known: Collection[str]) -> str | None:
    """`D2` is a `D`, unless it is known in its own right."""
    return next((name for name in (result, _stem(result)) if name in known), None)


def _stem(result: str) -> str:
    letters = re.search(r"[^\W\d_]+", result)
    return letters[0] if letters else result


def result_cells(table: Table) -> Iterator[tuple[int, int, Cell]]:
    for y, row in table.body.items():
        for x, cell in enumerate(row):
            if x > (table.roll_column or 0) and not cell.is_nil and not cell.role:
                yield y, x, cell


def sort_results(table: Table, source: Source) -> None:
    if not table.tints:
        return
    results = {cell.bare for *_, cell in result_cells(table)}
    if table.tints is True:
        table.kinds = [[name] for name in _in_order(table, results)]
    else:
        table.kinds = [[name.text for name in kind] for kind in table.tints]
        known = results | set(map(_stem, results)) | {sign.plain for sign, _ in table.key}
        for name in (name for kind in table.tints for name in kind if name.text not in known):
            hint = did_you_mean(name.text, results, "List results as the cells give them.")
            message = f'the table has no result "{excerpt(name.text)}" to tint'
            source.error("unknown-result", name.line, message, hint)
    if len(table.kinds) > MAX_KINDS:
        message = f"{len(table.kinds)} kinds of result cannot be told apart by {MAX_KINDS} tints"
        hint = 'Put those of a kind together, worst first: "tints: [[AE, A2], EX, [D2, DE]]".'
        source.error("bad-value", table.place_of("tints").line, message, hint)
        table.kinds = []


def _in_order(table: Table, results: set[str]) -> list[str]:
    """From worst to best: the better a result, the higher the odds at which it is found."""
    names = results if len(results) <= MAX_KINDS else set(map(_stem, results))
    places = defaultdict(list)
    is_across = bool(table.rolls) and table.roll_column is None
    for y, x, cell in result_cells(table):
        places[kind_of(cell.bare, names) or ""].append((y, x) if is_across else (x, y))
    return sorted(places, key=lambda name: [mean(axis) for axis in zip(*places[name], strict=True)])

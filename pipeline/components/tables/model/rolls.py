"""Dice tables: finds their rolls, checks that each comes up once, and sorts results into kinds."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from statistics import mean

from pipeline.components.tables.model.cells import Cell, owner
from pipeline.components.tables.model.table import Table
from pipeline.source import spreadsheet
from pipeline.source.context import Source, excerpt
from pipeline.support.diagnostics import Report, did_you_mean
from pipeline.wargame.dice import Dice, Rolls, coverage, name_rolls, parse_rolls

_DIE = re.compile(r"\b(?:die|dice|rolls?|dr|\d?d\d+)\b", re.IGNORECASE)
_FORMS = "Write a roll as 4, 1-3, 4 thru 6, 6+ or ≤0, with the lower number first."

RollCells = list[Cell]  # the cells that should share out the rolls among them


def _rolls(cell: Cell, dice: Dice | None) -> Rolls:
    return parse_rolls(cell.plain, dice) or ()


def _are_rolls(cells: Sequence[Cell]) -> bool:
    filled = [cell for cell in cells if not cell.is_nil]
    return 2 * sum(bool(cell.dated or _rolls(cell, None)) for cell in filled) > len(filled)


def locate_rolls(table: Table) -> None:
    """Set `roll_column`: that headed as the die, or the first, or any that holds rolls."""
    body = table.body.values()
    heads = [x for x, head in enumerate(table.columns) if _DIE.search(head.plain)]
    order = [*heads, 0] if table.die or heads else [0]
    is_across = bool(table.column_title and _DIE.search(table.column_title.plain))
    for x in order if not is_across or not _are_rolls(table.columns[1:]) else ():
        if _are_rolls([row[x] for row in body]):
            table.roll_column = x
            return
    if table.die and not _are_rolls(table.columns[1:]):
        found = (x for x in range(table.width) if _are_rolls([row[x] for row in body]))
        table.roll_column = next(found, None)


def read_rolls(table: Table, report: Report) -> None:
    """Parse the rolls and, if the dice are known, warn of any that has no result or two.

    A table may list the rolls once, once in each group, in several columns or in its cells. Each
    such reading is scored by its missing and repeated rolls, and only the best is checked.
    """
    x = table.roll_column
    if x is not None:
        cells = {y: owner(table.rows, y, x) for y in table.body}
    elif _are_rolls(table.columns[1:]):
        cells = {n: head for n, head in enumerate(table.columns) if n}
    else:
        cells = {}
    if table.die:
        table.die = table.die.as_read_by([_rolls(c, table.die) for c in cells.values()])
    table.rolls = {n: rolls for n, cell in cells.items() if (rolls := _rolls(cell, table.die))}
    if (dice := table.die) is None:
        return
    if not cells:
        message = '"die" is given, but no column or header holds rolls'
        report.warning("dice-table", table.place_of("die"), message, _FORMS)
        return
    readings = [[list(cells.values())]] if x is None else _readings(table, x)
    for scale in min(readings, key=lambda scales: sum(_faults(part, dice) for part in scales)):
        _check(scale, dice, report)


def _readings(table: Table, x: int) -> list[list[RollCells]]:
    """The ways in which the rolls may be laid out, each as the sets of cells to check."""
    body = table.body

    def column(n: int) -> RollCells:
        return [row[n] for row in body.values()]

    groups, group = {}, 0
    for y, row in enumerate(table.rows):
        group += row[0].role == "group"
        groups[y] = (group, *(owner(table.rows, y, n).plain for n in range(x)))
    parts = [[body[y][x] for y in ys] for _, ys in groupby(body, groups.get)]
    readings = [[column(x)], parts]
    heads = [head.plain for head in table.columns]
    if len(alike := [n for n, head in enumerate(heads) if head == heads[x]]) > 1:
        readings += [[[cell for n in alike for cell in column(n)]], list(map(column, alike))]
    others = [column(n) for n in range(x, table.width)]
    is_named = heads and _DIE.search(heads[x])
    if x and not is_named and all(_are_rolls(cells) and _has_range(cells) for cells in others):
        # The rolls are in the cells, and the results are the heads.
        return [others, [row[x:] for row in body.values()]]
    return readings


def _has_range(cells: RollCells) -> bool:
    return any(run.low != run.high for cell in cells for run in _rolls(cell, None))


def _faults(scale: RollCells, dice: Dice) -> int:
    claims = coverage(dice, [_rolls(cell, dice) for cell in scale])
    return sum(abs(len(rows) - 1) for rows in claims.values())


def _check(scale: RollCells, dice: Dice, report: Report) -> None:
    rows = [_rolls(cell, dice) for cell in scale]
    for cell, rolls in zip(scale, rows, strict=True):
        if cell.dated:
            spreadsheet.report_date(cell.text, cell.place, report)
        elif not rolls and not cell.is_nil:
            message = f'"{excerpt(cell.plain)}" is not a roll or a range of rolls'
            report.warning("dice-table", cell.place, message, _FORMS)
        elif rolls and dice.digits and not dice.chance(rolls):
            message = f"these dice cannot show {cell.plain}"
            report.warning("dice-table", cell.place, message, "Mend the row, or the dice.")
    if any(cell.dated for cell in scale):
        return
    missing: dict[int, list[int]] = {}
    repeated: dict[tuple[int, int], list[int]] = {}
    above = 0
    for roll, claims in coverage(dice, rows).items():
        if not claims:
            missing.setdefault(above, []).append(roll)
        elif len(claims) > 1:
            repeated.setdefault((claims[0], claims[1]), []).append(roll)
        above = claims[-1] if claims else above
    for index, lost in missing.items():
        message = f"the table has no result for a roll of {name_rolls(lost)}"
        hint = "Add a row, or widen the range of the one beside it."
        report.warning("dice-table", scale[index].place, message, hint)
    for (first, second), twice in repeated.items():
        message = f"the table has more than one result for a roll of {name_rolls(twice)}"
        hint = f'Both "{scale[first].plain}" and "{scale[second].plain}" take it in. Narrow one.'
        report.warning("dice-table", scale[second].place, message, hint)


MAX_KINDS = 7


def kind_of(result: str, known: Collection[str]) -> str | None:
    """The known kind that a result is of: `D2` is a `D`, unless it is known in its own right."""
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
    """Set `kinds`, the groups of results that are tinted alike."""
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
    """Order kinds from worst to best, by the mean position at which each is in the table."""
    names = results if len(results) <= MAX_KINDS else set(map(_stem, results))
    places = defaultdict(list)
    is_across = bool(table.rolls) and table.roll_column is None
    for y, x, cell in result_cells(table):
        places[kind_of(cell.bare, names) or ""].append((y, x) if is_across else (x, y))
    return sorted(places, key=lambda name: [mean(axis) for axis in zip(*places[name], strict=True)])

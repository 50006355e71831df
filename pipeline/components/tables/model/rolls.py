"""Finds the rolls in a dice table, and checks that each comes up once."""

import re
from collections.abc import Sequence
from itertools import groupby

from pipeline.components.tables.model.cells import Cell, owner
from pipeline.components.tables.model.table import Table
from pipeline.source import spreadsheet
from pipeline.source.context import excerpt
from pipeline.support.diagnostics import Report
from pipeline.wargame.dice import Dice, Rolls, coverage, name_rolls, parse_rolls

_DIE = re.compile(r"\b(?:die|dice|rolls?|dr|\d?d\d+)\b", re.IGNORECASE)
_FORMS = "Write a roll as 4, 1-3, 4 thru 6, 6+ or ≤0, with the lower number first."

Scale = list[Cell]  # the cells that should share out the rolls among them


def _rolls(cell: Cell, dice: Dice | None) -> Rolls | None:
    return parse_rolls(cell.plain, dice)


def _are_rolls(cells: Sequence[Cell]) -> bool:
    filled = [cell for cell in cells if not cell.is_nil]
    return 2 * sum(bool(cell.dated or _rolls(cell, None)) for cell in filled) > len(filled)


def locate_rolls(table: Table) -> None:
    """The column headed as the die; else the first, the header, or any that holds rolls."""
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
    x = table.roll_column
    if x is not None:
        cells = {y: owner(table.rows, y, x) for y in table.body}
    elif _are_rolls(table.columns[1:]):
        cells = {n: head for n, head in enumerate(table.columns) if n}
    else:
        cells = {}
    if table.die:
        table.die = table.die.as_read_by([_rolls(c, table.die) or () for c in cells.values()])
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


def _readings(table: Table, x: int) -> list[list[Scale]]:
    """The ways in which a table may be meant. That with the fewest faults is taken."""
    body = table.body

    def column(n: int) -> Scale:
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


def _has_range(cells: Scale) -> bool:
    return any(run.low != run.high for cell in cells for run in _rolls(cell, None) or ())


def _faults(scale: Scale, dice: Dice) -> int:
    claims = coverage(dice, [_rolls(cell, dice) or () for cell in scale])
    return sum(abs(len(rows) - 1) for rows in claims.values())


def _check(scale: Scale, dice: Dice, report: Report) -> None:
    rows = [_rolls(cell, dice) or () for cell in scale]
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

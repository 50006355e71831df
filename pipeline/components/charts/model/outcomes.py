"""The chance of each result in each column of a dice table."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

from pipeline.components.charts.model.chart import OddsChart
from pipeline.components.charts.model.numbers import parse_number
from pipeline.components.tables.model import Cell, Table, kind_of, owner
from pipeline.components.tables.model.cells import plain_cell
from pipeline.source.prose import Prose
from pipeline.support.diagnostics import Report
from pipeline.wargame.dice import Dice, covers, name_rolls

MAX_RESULTS, MAX_COLUMNS = 24, 200
NIL = "–"


@dataclass
class Outcomes:
    """For each column of a dice table, its head and the chance of each result."""

    dice: Dice
    results: list[str]  # from worst to best
    senses: dict[str, Prose]  # from the table's key
    columns: list[tuple[Cell, dict[str, Fraction]]]


def read_outcomes(chart: OddsChart, table: Table, report: Report) -> Outcomes | None:
    """Add up the chance of each kind of result in each column, or return None after an error."""
    place, dice = chart.place_of("table"), chart.die or table.die
    if not table.rolls or not dice:
        lack = "does not say which dice are rolled" if table.rolls else "has no rolls"
        hint = 'Give the table "die: 1d6", and a column of rolls such as 1-2, 3, 4+.'
        report.error("not-a-dice-table", place, f"the table {lack}", hint)
        return None
    dice = dice.as_read_by(list(table.rolls.values()))
    claims = {roll: _claims(table, roll, chart.modifier) for roll in dice.chances}
    if twice := [roll for roll, found in claims.items() if len(found) > 1]:
        message = f"the table has more than one result for a roll of {name_rolls(twice)}"
        report.error("not-a-dice-table", place, message, "Chart a table that has each roll once.")
        return None
    shares: dict[int, Fraction] = defaultdict(Fraction)
    for roll, found in claims.items():
        for index in found:
            shares[index] += dice.chances[roll]
    kinds = {name: "/".join(kind) for kind in table.kinds for name in kind}
    columns = []
    for head, cells in _columns(table):
        chances: dict[str, Fraction] = defaultdict(Fraction)
        for index, share in sorted(shares.items()):
            result = NIL if cells[index].is_nil else cells[index].bare
            chances[kinds.get(kind_of(result, kinds) or "", result)] += share
        columns.append((head, dict(chances)))
    results = _in_order([chances for _, chances in columns], list(kinds.values()))
    if not 0 < len(results) <= MAX_RESULTS or len(columns) > MAX_COLUMNS:
        message = (
            f"the table has {len(results)} kinds of result in {len(columns)} columns, "
            f"but from 1 to {MAX_RESULTS} can be charted, in up to {MAX_COLUMNS}"
        )
        hint = 'Put those of a kind together in the table: "tints: [[AE, A2], EX, [D2, DE]]".'
        report.error("too-large" if results else "no-numbers", place, message, hint)
        return None
    senses = {sign.plain: sense for sign, sense in table.key if sign.plain in results}
    return Outcomes(dice, results, senses, columns)


def _claims(table: Table, roll: int, modifier: int) -> list[int]:
    """The rows that a roll selects. A roll modified off the end of the table reads as that end."""
    runs = [run for rolls in table.rolls.values() for run in rolls]
    lows, highs = [run.low for run in runs], [run.high for run in runs]
    roll += modifier
    if modifier < 0 and None not in lows:
        roll = max(roll, min(low for low in lows if low is not None))
    if modifier > 0 and None not in highs:
        roll = min(roll, max(high for high in highs if high is not None))
    return [index for index, rolls in table.rolls.items() if covers(rolls, roll)]


def _columns(table: Table) -> list[tuple[Cell, dict[int, Cell]]]:
    """Each column of results: its head, and its cell for each of `table.rolls`."""
    if table.roll_column is None:
        return [
            (row[0], {x: owner(table.rows, y, x) for x in table.rolls})
            for y, row in table.body.items()
        ]
    heads = table.columns or [plain_cell(str(x), table.place) for x in range(table.width)]
    is_repeated = len({head.plain for head in heads}) < len(heads)
    found = []
    for x in range(table.roll_column + 1, table.width):
        head = heads[x]
        if head.plain == heads[table.roll_column].plain:  # the rolls again, down the far side
            continue
        if is_repeated and table.header:
            tiers = (owner(table.header, y, x).plain for y in range(len(table.header)))
            head = plain_cell(" ".join(dict.fromkeys(tiers)).strip(), head.place)
        found.append((head, {y: owner(table.rows, y, x) for y in table.rolls}))
    return found


def _in_order(columns: list[dict[str, Fraction]], stated: list[str]) -> list[str]:
    """Order results from worst to best: by the table's tints, by number, or by their usual odds."""
    results = list(dict.fromkeys(result for chances in columns for result in chances))

    def rank(result: str) -> float:
        chances = [column.get(result, 0) for column in columns]
        return float(sum(x * chance for x, chance in enumerate(chances)) / sum(chances))

    numbers = {result: parse_number(result) for result in results if result != NIL}
    if not stated and all(found and not found.after for found in numbers.values()):
        return sorted(results, key=lambda result: n.value if (n := numbers.get(result)) else 0)
    ranked = sorted(results, key=rank)
    tinted = iter([kind for kind in dict.fromkeys(stated) if kind in results])
    return [next(tinted) if result in stated else result for result in ranked]

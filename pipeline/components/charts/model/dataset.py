"""Takes from a table what a chart plots: labels and series, or the chance of each result."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import isclose

from pipeline.components.charts.model import OddsChart, SeriesChart
from pipeline.components.charts.model.numbers import (
    PlottedNumber,
    has_numbers,
    parse_column,
    parse_number,
    read_numbers,
)
from pipeline.components.tables.model.cells import Cell, Row, find_columns, owner, plain_cell
from pipeline.components.tables.model.keys import Names
from pipeline.components.tables.model.rolls import kind_of
from pipeline.components.tables.model.table import Table
from pipeline.source.context import Source, excerpt
from pipeline.source.model import ReportedError, fold
from pipeline.source.prose import Prose
from pipeline.source.spreadsheet.cells import is_total
from pipeline.source.yaml_tree import Scalar
from pipeline.support.diagnostics import Place, Report, did_you_mean
from pipeline.wargame.dice import Dice, covers, name_rolls
from pipeline.wargame.names import title_order

MAX_ROWS, MAX_POINTS, MAX_SERIES = 500, 3000, 15


@dataclass
class DataPoint:
    """A bar or a cluster of them, a step along a line, or a point."""

    label: Cell
    numbers: list[PlottedNumber | None]  # one for each series
    place: Place
    x: PlottedNumber | None = None  # of a scattered point
    group: Cell | None = None  # the subhead that it is under

    @property
    def total(self) -> float:
        return sum(number.value for number in self.numbers if number)


@dataclass
class Dataset:
    """The rows and series that a bar, line or scatter chart plots."""

    entries: list[DataPoint]
    names: list[Cell]  # of the series
    x_title: Cell | None = None
    y_title: Cell | None = None
    language: str = "en"
    marked: set[str] = field(default_factory=set)  # the folded names to highlight

    @property
    def numbers(self) -> list[PlottedNumber]:
        return [number for entry in self.entries for number in entry.numbers if number]


def read_dataset(chart: SeriesChart, table: Table, report: Report) -> Dataset | None:
    """Take a chart's labels and series from a table. Return None after reporting any errors."""
    try:
        found = _DatasetReader(chart, table, Source(chart.place.file, report)).read()
    except ReportedError:
        return None
    if chart.sort != "none":
        _sort(found, chart.sort)
    known = [cell.plain for cell in (*found.names, *(entry.label for entry in found.entries))]
    found.marked = {fold(name.text) for name in chart.highlight}
    for name in (name for name in chart.highlight if fold(name.text) not in map(fold, known)):
        hint = did_you_mean(name.text, known, "Name one of its rows or series.")
        message = f'the chart has no "{excerpt(name.text)}" to highlight'
        report.error("unknown-name", Place(chart.place.file, name.line), message, hint)
    return found


def _sort(found: Dataset, order: str) -> None:
    """Sort the rows within each group. Ties keep their order, and gaps come last."""
    groups = list(dict.fromkeys(id(entry.group) for entry in found.entries))
    sign = -1 if order == "descending" else 1
    if order == "name":
        found.entries.sort(key=lambda entry: title_order(entry.label.plain))
    else:
        found.entries.sort(key=lambda entry: (not any(entry.numbers), sign * entry.total))
    found.entries.sort(key=lambda entry: groups.index(id(entry.group)))


class _DatasetReader:
    """Works out which rows and columns of a table a chart plots, and reads their numbers.

    Group heads and totals are set aside first, and the table is transposed if asked. Each column
    then gets a role: labels, x or a series, as the keys say or else by whether it holds numbers.
    Data in long form, with a column that names each row's series, is pivoted last.
    """

    def __init__(self, chart: SeriesChart, table: Table, source: Source) -> None:
        self.chart, self.source = chart, source
        self.language = table.language
        self.header, self.blank = table.header, plain_cell("", chart.place)
        self.rows: list[Row] = []
        self.groups: list[Cell | None] = []
        self._take_rows(table)
        first = self.rows[0][1:] if len(self.rows) > 1 else []
        if not self.header and _is_text(first, self.language):
            self.header, self.groups = [self.rows.pop(0)], self.groups[1:]
        self.heads = [self._head(x) for x in range(table.width)]
        if chart.transpose:
            self.heads, *columns = map(list, zip(self.heads, *self.rows, strict=True))
            self.rows = [c for c in columns if not _is_text(c[1:], self.language)] or columns
            self.header, self.groups = [self.heads], [None] * len(self.rows)

    def _take_rows(self, table: Table) -> None:
        """Collect the rows to plot. A lone name is a gap, unless the table starts with a group."""
        is_grouped = bool(table.rows) and table.rows[0][0].role == "group"
        group = None
        for y, row in enumerate(table.rows):
            if row[0].role == "group" and is_grouped:
                group = row[0]
            elif row[0].role != "total" and (row[0] or not all(cell.is_nil for cell in row)):
                cells = [
                    owner(table.rows, y, x) if cell.merged == "up" else cell
                    for x, cell in enumerate(row)
                ]
                self.rows.append(cells)
                self.groups.append(group)
        if len(self.rows) > 2 and _sums_up(self.rows, self.language):
            del self.rows[-1], self.groups[-1]

    def _head(self, x: int) -> Cell:
        """A column's head joined to those above it, since "Wins" may be under several years."""
        tiers = [owner(self.header, y, x) for y in range(len(self.header))]
        words = list(dict.fromkeys(cell.plain for cell in tiers if cell))
        if len(words) > 1:
            return plain_cell(" ".join(words), tiers[-1].place)
        return next(filter(None, tiers), self.blank)

    def _column(self, x: int) -> list[Cell]:
        return [row[x] for row in self.rows]

    def _chosen(self, names: Names) -> list[int]:
        found = [find_columns(self.header or [self.heads], name, self.source) for name in names]
        if not all(found):
            raise ReportedError
        return [x for columns in found for x in columns]

    def _refuse(self, code: str, message: str, hint: str, place: Place | None = None) -> Exception:
        self.source.report.error(code, place or self.chart.place, message, hint)
        return ReportedError()

    def read(self) -> Dataset:
        chart, is_scatter = self.chart, self.chart.type == "scatter"
        if len(self.rows) > (most := MAX_POINTS if chart.type in ("line", "scatter") else MAX_ROWS):
            message = f"this kind of chart may have {most:,} rows, not {len(self.rows):,}"
            raise self._refuse("too-large", message, 'Choose among them with "where".')
        split = self._chosen([chart.series] if isinstance(chart.series, Scalar) else [])
        label, across, up = self._roles(split)
        split = split or self._implied_split(label, up)
        columns = [
            read_numbers(self._column(x), self.language, self.source.report) for x in (*across, *up)
        ]
        numbers = [column for column in columns if column is not None]
        if len(numbers) < len(columns):
            raise ReportedError
        entries = []
        for row, group, *found in zip(self.rows, self.groups, *numbers, strict=True):
            name = row[label[0]] if label else self.blank
            x = found.pop(0) if is_scatter else None
            entries.append(DataPoint(name, found, row[up[0]].place, x, group))
        dataset = Dataset(entries, [self.heads[x] for x in up], self.heads[(across or label)[0]])
        dataset.language = self.language
        if len(up) == 1:
            dataset.y_title = dataset.names[0]
        if split:
            self._split(dataset, self._column(split[0]))
        self._check_series(dataset)
        return dataset

    def _roles(self, split: list[int]) -> tuple[list[int], list[int], list[int]]:
        """Choose the column of labels, that of a scattered point's x, and those of the series."""
        chart = self.chart
        label, across, up = (self._chosen(names) for names in (chart.label, chart.x, chart.y))
        free = [x for x in range(len(self.heads)) if x not in (*split, *label, *across, *up)]
        free = [x for x in free if not all(cell.role == "total" for cell in self._column(x))]
        if chart.type != "scatter":
            label, across = (label or across or self._labels_among(free))[:1], []
        elif not label:
            label = [x for x in free if not has_numbers(self._column(x), self.language)][:1]
        free = [x for x in free if x not in label]
        numeric = [x for x in free if has_numbers(self._column(x), self.language)]
        if chart.type == "scatter":
            across = (across or numeric)[:1]
            free, numeric = ([x for x in xs if x not in across] for xs in (free, numeric))
            numeric = numeric[:1] if label else numeric
        up = up or numeric or free[:1]
        if not up or not (across if chart.type == "scatter" else label) or not self.rows:
            hint = 'Write rows such as "[Armor, 4]"; for a scatter chart, "[Armor, 4, 32]".'
            raise self._refuse("no-numbers", "the chart has too few columns or rows", hint)
        if split and len(up) > 1:
            message = '"series" can only divide one column of numbers'
            raise self._refuse("bad-value", message, 'Name it with "y".', chart.place_of("series"))
        return label, across, up

    def _labels_among(self, free: list[int]) -> list[int]:
        """Candidates for the labels: by default the first column, unless it is unsorted numbers."""
        first = parse_column(self._column(free[0]), self.language) if free else []
        values = [number.value for number in first if number]
        if len(values) == len(first) and values == sorted(values):
            return free
        texts = (x for x in free if _is_text(self._column(x), self.language))
        naming = [x for x in texts if len({c.plain for c in self._column(x) if c}) == len(first)]
        return naming if naming and 2 * len(values) > len(first) else free

    def _implied_split(self, label: list[int], up: list[int]) -> list[int]:
        """The column that names the series in rows such as `1941, German, 7`, if labels repeat."""
        if self.chart.type == "scatter" or len(up) > 1 or len(self.heads) != 3:
            return []
        x = next(x for x in range(3) if x not in (*label, *up))
        pairs = {(row[label[0]].plain, row[x].plain) for row in self.rows}
        is_long = len({name for name, _ in pairs}) < len(pairs) == len(self.rows)
        return [x] if is_long and not has_numbers(self._column(x), self.language) else []

    def _split(self, dataset: Dataset, names: list[Cell]) -> None:
        """One column of numbers becomes a series for each name in another."""
        series = list(dict.fromkeys(fold(name.plain) for name in names))
        first = {fold(name.plain): name for name in reversed(names)}
        dataset.names = [first[name] for name in series]
        self._check_series(dataset)
        gathered: dict[object, DataPoint] = {}
        for index, (entry, name) in enumerate(zip(dataset.entries, names, strict=True)):
            key = index if self.chart.type == "scatter" else fold(entry.label.plain)
            into = gathered.setdefault(key, replace(entry, numbers=[None] * len(series)))
            if into.numbers[n := series.index(fold(name.plain))]:
                message = f'"{excerpt(name.plain)}" has two rows for "{excerpt(entry.label.plain)}"'
                hint = 'Add them up, or choose one with "where".'
                self.source.report.error("duplicate-row", entry.place, message, hint)
            into.numbers[n] = entry.numbers[0]
        dataset.entries = list(gathered.values())

    def _check_series(self, dataset: Dataset) -> None:
        if (count := len(dataset.names)) > MAX_SERIES:
            message = f"{count} series cannot be told apart; a chart may have {MAX_SERIES}"
            hint = 'Choose among them with "y", or make them rows with "transpose: yes".'
            raise self._refuse("too-large", message, hint)
        if not dataset.numbers:
            raise self._refuse("no-numbers", "the chart has no numbers", "Fill in its rows.")


def _is_text(cells: list[Cell], language: str) -> bool:
    return not has_numbers(cells, language) and not all(cell.is_nil for cell in cells)


def _sums_up(rows: list[Row], language: str) -> bool:
    """Whether the last row is a "Total" that does add up. Plotted, it would dwarf the rest."""
    if not is_total(rows[-1][0].bare):
        return False
    for cells in zip(*rows, strict=True):
        *parts, total = parse_column(cells, language)
        if total and isclose(total.value, sum(part.value for part in parts if part)):
            return True
    return False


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

"""Designs a bar, line or scatter chart from its numbers."""

import datetime
import re
from dataclasses import replace

from pipeline.components.charts.axes import is_sequence
from pipeline.components.charts.bars import Bars, Cluster, Piece, Stack
from pipeline.components.charts.canvas import Design, Ink, Legend
from pipeline.components.charts.describing import extremes, listed
from pipeline.components.charts.lines import Line, Lines
from pipeline.components.charts.numerals import percent, spell, word_of
from pipeline.components.charts.pen import NO_NAME, Name, Pen
from pipeline.components.charts.scale import SHARES, Range
from pipeline.components.charts.scatter import Scatter, Spot
from pipeline.source import Table
from pipeline.source.model import fold
from pipeline.source.things.chart import (
    Dataset,
    Entry,
    Number,
    SeriesChart,
    parse_number,
    read_dataset,
)
from pipeline.source.things.table import Cell

MOST_STANDING = 80  # bars, unless the author asks


def design(pen: Pen, chart: SeriesChart, table: Table) -> Design | None:
    if not (data := read_dataset(chart, table, pen.desk.report)):
        return None
    designer = _Designer(pen, chart, data)
    found = {"bar": designer.bars, "line": designer.lines, "scatter": designer.scatter}[
        chart.type
    ]()
    found.over = pen.name(chart.y_title or (None if chart.subtitle else data.y_title))
    found.unit = "" if chart.percent else word_of(designer.range.unit)
    return found


class _Designer:
    def __init__(self, pen: Pen, chart: SeriesChart, data: Dataset) -> None:
        self.pen, self.chart, self.data = pen, chart, data
        self.range = Range.of(data.numbers, chart.log in ("y", "both"))
        self.is_plural = len(data.names) > 1

    def _is_marked(self, cell: Cell) -> bool:
        return fold(cell.plain) in self.data.marked

    def _ink(self, index: int, label: Cell | None = None) -> Ink:
        """What is not highlighted steps back, but series must still be told apart."""
        names, family = self.data.names, "bar" if self.chart.type == "bar" else "line"
        is_muted = not self._is_marked(names[index])
        if self.data.marked and not self.is_plural and label is not None:
            return Ink("muted" if is_muted and not self._is_marked(label) else "marked")
        if self.chart.type == "line" and is_muted and any(map(self._is_marked, names)):
            return Ink("muted")
        return Ink(family, index, len(names))

    def _name(self, cell: Cell, optional: bool = False) -> Name:
        name = self.pen.name(cell, optional=optional)
        return name.bold() if self._is_marked(cell) else name

    def _legend(self, mark: str) -> list[Legend]:
        names = self.data.names if self.is_plural else []
        return [Legend(self._name(name), self._ink(n), mark) for n, name in enumerate(names)]

    def _says(self, entry: Entry) -> str:
        pairs = zip(self.data.names, entry.numbers, strict=True)
        said = [f"{name.plain * self.is_plural} {spell(n)}".strip() for name, n in pairs if n]
        return ", ".join(said) or self.pen.words["gap"]

    def _alt(self, kind: str) -> str:
        entries = self.data.entries
        said = listed([f"{entry.label.plain}: {self._says(entry)}" for entry in entries])
        return f"{kind}. {said or extremes(self.data)}"

    def _bounded(self, wanted: Range, values: list[tuple[Entry, float]]) -> Range:
        """With the author's `min` and `max`, which may not cut anything off."""
        chart, report = self.chart, self.pen.desk.report
        low, high = chart.min, chart.max
        for entry, value in values:
            if (low is not None and value < low) or (high is not None and value > high):
                message = f'{spell(Number(value, 2))} is outside the chart\'s "min" and "max"'
                report.error("bad-number", entry.place, message, "Widen them, or remove them.")
                return wanted
        if wanted.log and low is not None and low <= 0:
            message = '"min" must be more than zero on a logarithmic axis'
            report.error("bad-value", chart.place_of("min"), message, "Raise it, or remove it.")
            return wanted
        return wanted.between(low, high)

    def _logged(self, wanted: Range, values: list[tuple[Entry, float]]) -> Range:
        for entry in (entry for entry, value in values if wanted.log and value <= 0):
            message = "a logarithmic axis can only show numbers above zero"
            self.pen.desk.report.error("bad-number", entry.place, message, 'Remove "log".')
        return replace(wanted, log=wanted.log and wanted.low > 0)

    def _up(self) -> Range:
        values = [(e, n.value) for e in self.data.entries for n in e.numbers if n]
        wanted = self._logged(self.range, values)
        if not wanted.log and 0 < wanted.low < wanted.high / 3:
            wanted = wanted.from_zero()
        return self._bounded(wanted, values)

    def bars(self) -> Design:
        pen, chart, entries = self.pen, self.chart, self.data.entries
        labels = [self._name(entry.label, True) for entry in entries]
        is_standing = chart.direction == "vertical" or (
            not chart.direction
            and chart.sort == "none"
            and not any(entry.group for entry in entries)
            and len(entries) * (1 if chart.stacked else len(self.data.names)) <= MOST_STANDING
            and is_sequence(pen, labels)
            and len(
                {
                    re.sub(r"[\d\W]", "", label.plain)
                    for label in labels
                    if not label.plain.isalpha()
                }
            )
            <= 1
        )
        clusters = []
        for index, entry in enumerate(entries):
            name = labels[index] if is_standing else self._name(entry.label)
            opens = not is_standing and (not index or entry.group is not entries[index - 1].group)
            stacks = [self._stack(entry)] if chart.stacked else self._side_by_side(entry)
            clusters.append(
                Cluster(
                    name, stacks, self._says(entry), pen.name(entry.group) if opens else NO_NAME
                )
            )
        ends = [
            (e, end)
            for e, c in zip(entries, clusters, strict=True)
            for s in c.stacks
            for end in s.ends
        ]
        reach = replace(
            self.range, low=min(end for _, end in ends), high=max(end for _, end in ends)
        )
        bars = Bars(pen, clusters, SHARES if chart.percent else self._bounded(reach, ends))
        alt = self._alt("Stacked bar chart" if chart.stacked else "Bar chart")
        under = pen.name(
            chart.x_title or (self.data.x_title if is_standing and _are_bare(labels) else None)
        )
        return Design(
            bars.standing if is_standing else bars.lying, alt, self._legend("bar"), under=under
        )

    def _side_by_side(self, entry: Entry) -> list[Stack]:
        return [
            Stack([Piece(0, number.value, self._ink(index, entry.label))], spell(number))
            if number
            else Stack([], self.pen.words["gap"])
            for index, number in enumerate(entry.numbers)
        ]

    def _stack(self, entry: Entry) -> Stack:
        known = [(index, number) for index, number in enumerate(entry.numbers) if number]
        if not known:
            return Stack([], self.pen.words["gap"])
        is_shared = self.chart.percent
        if is_shared and any(number.value < 0 for _, number in known):
            message = "a number below zero cannot be a share of a whole"
            self.pen.desk.report.error("bad-number", entry.place, message, 'Remove "percent".')
        whole = sum(abs(number.value) for _, number in known) or 1
        pieces, reach = [], [0.0, 0.0]
        for index, number in known:
            length = 100 * abs(number.value) / whole if is_shared else number.value
            text = percent(length / 100) if is_shared else spell(number)
            start, reach[length < 0] = reach[length < 0], reach[length < 0] + length
            texts = (text,) if length and (self.is_plural or is_shared) else ()
            pieces.append(Piece(start, start + length, self._ink(index, entry.label), texts))
        total = known[0][1]._replace(value=entry.total, places=max(n.places for _, n in known))
        return Stack(pieces, "" if is_shared else spell(total))

    def lines(self) -> Design:
        pen, data = self.pen, self.data
        numbers = [parse_number(entry.label.bare) for entry in data.entries]
        known = [number for number in numbers if number and not word_of(number)]
        xs: list[float] = _days(data.entries) or list(range(len(numbers)))
        across = None
        if len(known) == len(numbers) and not any(
            re.match(r"0\d", e.label.bare) for e in data.entries
        ):
            xs, across = [n.value for n in known], replace(_level(known), fixed=(True, True))
        order = sorted(range(len(xs)), key=xs.__getitem__)
        entries = [data.entries[n] for n in order]
        labels = [] if across else [self._name(entry.label, True) for entry in entries]
        lines = [
            Line(
                self._name(name).bold(600) if self.is_plural else NO_NAME,
                self._ink(n),
                [number.value if (number := entry.numbers[n]) else None for entry in entries],
            )
            for n, name in enumerate(data.names)
        ]
        drawn = Lines(pen, lines, self._up(), sorted(xs), across, labels)
        is_plain = _are_bare(labels) and not (across and across.years)
        under = pen.name(self.chart.x_title or (data.x_title if is_plain else None))
        return Design(drawn.draw, self._alt("Line chart"), under=under)

    def scatter(self) -> Design:
        pen, chart, spots, xs = self.pen, self.chart, [], []
        for entry in self.data.entries:
            if not (entry.x and any(entry.numbers)):
                message, hint = (
                    "this row lacks a number, so it has no point",
                    "Fill it in, or remove it.",
                )
                pen.desk.report.warning("left-out", entry.place, message, hint)
                continue
            xs.append((entry, entry.x))
            is_marked = self._is_marked(entry.label)
            name = self._name(entry.label) if is_marked or chart.names else NO_NAME
            for index, number in enumerate(entry.numbers):
                if number:
                    remark = f"{spell(entry.x).replace(',', '')}, {spell(number)}"
                    ink = self._ink(index, entry.label)
                    spots.append(Spot(entry.x.value, number.value, ink, name, remark, is_marked))
        across = replace(_level([x for _, x in xs]), log=chart.log in ("x", "both"))
        across = self._logged(across, [(entry, x.value) for entry, x in xs])
        said = listed([f"{spot.name.plain} ({spot.remark})".strip() for spot in spots])
        alt = f"Scatter chart. {said or extremes(self.data)}"
        under = pen.name(chart.x_title or self.data.x_title)
        return Design(
            Scatter(pen, spots, across, self._up()).draw, alt, self._legend("dot"), under=under
        )


def _level(numbers: list[Number]) -> Range:
    found = Range.of(numbers)
    return replace(found, years=found.whole and found.low >= 1000 and found.high < 2200)


def _are_bare(labels: list[Name]) -> bool:
    """Whether they are small numbers, which mean nothing without a title."""
    return all(re.fullmatch(r"[\W\d]{0,3}", label.plain) for label in labels)


def _days(entries: list[Entry]) -> list[float]:
    """Dates are spaced by the time between them."""
    try:
        return [datetime.date.fromisoformat(entry.label.bare).toordinal() for entry in entries]
    except ValueError:
        return []

"""Line charts. Each line is named at its end if there is room, and otherwise in a legend."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from pipeline.components.charts.model import parse_column
from pipeline.components.charts.render.axes import GAP, Plot, are_bare, days, usual_height
from pipeline.components.charts.render.marks import (
    NO_NAME,
    ChartDrawing,
    ChartLabel,
    ChartStyle,
    Design,
    Legend,
    SeriesInk,
    Tag,
    path,
)
from pipeline.components.charts.render.scale import Range, word_of
from pipeline.components.charts.render.series import Series
from pipeline.render.geometry import Point, Rect
from pipeline.source.model import fold

WIDEST_NAMES = 0.3  # of the chart
REACH = 8  # from the end of a line to its name
DOT = 2
DOTS_APART = 9  # any closer, and only lone points and last points are marked


def design(series: Series) -> Design:
    """Design a line chart. Labels that are all numbers or all dates are spaced by their values."""
    style, data = series.style, series.data
    series.warn_of_groups()
    typed = [entry.label.bare for entry in data.entries]
    # 0600 is an hour or a hex, and is to be printed as it is.
    read = parse_column([entry.label for entry in data.entries], data.language)
    numbers = [None if re.match(r"0\d", t) else n for t, n in zip(typed, read, strict=True)]
    known = [number for number in numbers if number and not word_of(number)]
    xs: list[float] = days(typed) or list(range(len(typed)))
    across = None
    if len(known) == len(typed):
        xs, across = [n.value for n in known], replace(Range.across(known), fixed=(True, True))
    entries = [data.entries[n] for n in sorted(range(len(xs)), key=xs.__getitem__)]
    labels = [] if across else [series.name(entry.label, optional=True) for entry in entries]
    if across and data.marked - {fold(name.plain) for name in data.names}:
        where, hint = "on the rows of a line whose labels are numbers", "Name only series."
        series.chart.warn_ignored(series.report, "highlight", where=where, hint=hint)
    lines = []
    for index, name in enumerate(data.names):
        values = [n.value if (n := entry.numbers[index]) else None for entry in entries]
        words = series.name(name).bold(600) if series.is_plural else NO_NAME
        lines.append(PlotLine(words, series.ink(index), values))
    drawn = Lines(style, lines, series.y_range(), sorted(xs), across, labels)
    is_bare = not across.years if across else are_bare(labels)
    under = style.name(series.chart.x_title or (data.x_title if is_bare else None))
    return Design(drawn.draw, series.alt("Line chart"), [], series.title(), under)


@dataclass
class PlotLine:
    name: ChartLabel
    ink: SeriesInk
    values: list[float | None]


@dataclass
class Lines:
    """Draws lines. The x axis is the numeric range `across` if given, or else has `labels`."""

    style: ChartStyle
    lines: list[PlotLine]
    wanted: Range
    xs: list[float]
    across: Range | None
    labels: list[ChartLabel]

    def draw(self, width: float, height: float | None) -> ChartDrawing:
        style, height = self.style, height or usual_height(self.style, width)
        named = [
            line for line in self.lines if line.name and line.values.count(None) < len(self.xs)
        ]
        longest = max((style.length(line.name) for line in named), default=0)
        measure = min(longest, WIDEST_NAMES * width)
        depths = [style.lines(line.name, measure) * style.leading + 1 for line in named]
        is_direct = sum(depths) < 0.9 * height and all(
            style.longest_word(line.name) <= measure and depth < 4 * style.leading
            for line, depth in zip(named, depths, strict=True)
        )
        margin = measure + REACH if named and is_direct else 0
        plot = Plot(style, width, height, self.wanted, margin)
        xs = self._steps(plot)
        step = (xs[-1] - xs[0]) / max(len(xs) - 1, 1)
        ends = {}
        for line in sorted(self.lines, key=lambda line: line.ink.family != "muted"):
            for run in _runs(xs, line.values, plot):
                if len(run) > 1:
                    plot.canvas.traces.append((path(run), line.ink))
                for point in run if step >= DOTS_APART or len(run) == 1 else ():
                    plot.canvas.dot(point, line.ink, DOT)
                ends[id(line)] = run[-1]
            if step < DOTS_APART and id(line) in ends:
                plot.canvas.dot(ends[id(line)], line.ink, DOT)
        if is_direct:
            places = [ends[id(line)] for line in named]
            tops = spread([y for _, y in places], depths, 0, plot.area.bottom + GAP)
            for line, (x, y), top, depth in zip(named, places, tops, depths, strict=True):
                box = Rect(plot.area.right + REACH, top, width, top + depth)
                plot.canvas.tags.append(Tag(line.name, box, ink=line.ink, wraps=True))
                if abs(top + depth / 2 - y) > depth / 2 or x < xs[-1]:
                    bend = (max(x + GAP, xs[-1] + GAP), y)
                    plot.canvas.rule("leader", (x + GAP, y), bend, (box.left - 1, top + depth / 2))
        is_dense = (len(xs) > 14 or len(named) > 4) and style.is_narrow(width)
        drawing = plot.drawing(not is_direct or is_dense)
        listed = [line for line in self.lines if line.name and not (is_direct and line in named)]
        drawing.values["legend"] = [Legend(line.name, line.ink, "line") for line in listed]
        return drawing

    def _steps(self, plot: Plot) -> list[float]:
        if self.across:
            return list(map(plot.numbers_under(self.across), self.xs))
        _, centres = plot.slots(len(self.xs))
        first, last = self.xs[0], self.xs[-1]
        if last > first:
            reach = centres[-1] - centres[0]
            centres = [centres[0] + reach * (x - first) / (last - first) for x in self.xs]
        plot.canvas.rule("tick", (plot.area.left, plot.area.bottom), plot.area[2:])
        plot.names_under(self.labels, centres, True)
        return centres


def _runs(xs: list[float], values: list[float | None], plot: Plot) -> Iterator[list[Point]]:
    """Split a line into runs of points at its gaps."""
    points = (None if v is None else (x, plot.y(v)) for x, v in zip(xs, values, strict=True))
    for is_known, run in groupby(points, bool):
        if is_known:
            yield list(filter(None, run))


def spread(
    centres: Sequence[float], depths: Sequence[float], top: float, bottom: float
) -> list[float]:
    """Move labels apart vertically, as little as possible and in order. Return their tops.

    Labels are added from the top down. One that overlaps the block above joins it, and the joined
    block moves to the mean of where its members want to be, which may join it to the next.
    """
    blocks: list[tuple[float, list[int]]] = []
    for index in sorted(range(len(centres)), key=centres.__getitem__):
        members = [index]
        while True:
            wishes, depth = [], 0.0
            for member in members:
                wishes.append(centres[member] - depths[member] / 2 - depth)
                depth += depths[member]
            start = max(min(sum(wishes) / len(wishes), bottom - depth), top)
            if not blocks or blocks[-1][0] + sum(depths[n] for n in blocks[-1][1]) <= start:
                break
            members = blocks.pop()[1] + members
        blocks.append((start, members))
    tops = [0.0] * len(centres)
    for start, members in blocks:
        for member in members:
            tops[member], start = start, start + depths[member]
    return tops

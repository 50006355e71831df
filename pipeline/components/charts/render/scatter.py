"""Scattered points."""

from collections import Counter
from dataclasses import dataclass, replace
from math import sqrt
from typing import NamedTuple

from pipeline.components.charts.render.axes import Plot, usual_height
from pipeline.components.charts.render.callouts import Callout, Callouts
from pipeline.components.charts.render.describing import extremes, listed
from pipeline.components.charts.render.marks import ChartDrawing, Design, SeriesInk
from pipeline.components.charts.render.numerals import spell
from pipeline.components.charts.render.scale import Range
from pipeline.components.charts.render.series import Series
from pipeline.components.charts.render.text import NO_NAME, ChartLabel, ChartText
from pipeline.render.geometry import Point

TALLER = 1.25  # than a plot of bars or lines
MOST_NAMES = 300
ROOM = 260  # square points that a point needs, for the plot not to look crowded


class ScatterPoint(NamedTuple):
    x: float
    y: float
    ink: SeriesInk
    name: ChartLabel
    remark: str
    urgent: bool = False  # is named first


def design(series: Series) -> Design | None:
    pen, chart, data = series.pen, series.chart, series.data
    series.warn_of_groups()
    spots, xs = [], []
    for entry in data.entries:
        if not (entry.x and any(entry.numbers)):
            message = "this row lacks a number, so it has no point"
            series.report.warning("left-out", entry.place, message, "Fill it in, or remove it.")
            continue
        xs.append((entry, entry.x))
        is_marked = series.is_marked(entry.label)
        name = series.name(entry.label) if is_marked or chart.names else NO_NAME
        for index, number in enumerate(entry.numbers):
            if number:
                remark = f"{spell(entry.x)}, {spell(number)}"
                ink = series.ink(index, entry.label)
                spots.append(
                    ScatterPoint(entry.x.value, number.value, ink, name, remark, is_marked)
                )
    if not spots:
        message = "no row has both of the numbers that a point needs"
        series.report.error("no-numbers", chart.place, message, 'Name them with "x" and "y".')
        return None
    if (named := sum(bool(spot.name) for spot in spots)) > MOST_NAMES:
        message = f"{named:,} points cannot all be named; {MOST_NAMES} can"
        hint = 'Write "names: no", and list those that matter under "highlight".'
        series.report.error("too-large", chart.place, message, hint)
        return None
    across = replace(Range.across([x for _, x in xs]), log=chart.log in ("x", "both"))
    across = series.logged(across, [(entry, x.value) for entry, x in xs])
    said = listed([f"{spot.name.plain} ({spot.remark})".strip() for spot in spots])
    alt, under = f"Scatter chart. {said or extremes(data)}", pen.name(chart.x_title or data.x_title)
    drawn = Scatter(pen, spots, across, series.upright())
    return Design(drawn.draw, alt, series.legend("dot"), series.title(), under)


def radius_for(count: int) -> float:
    return max(1.2, min(2.3, 20 / sqrt(count)))


def mark(plot: Plot, points: list[Point], spots: list[ScatterPoint], callouts: Callouts) -> None:
    """Where points of several inks are equal, each is drawn around the next."""
    inks: dict[Point, dict[SeriesInk, None]] = {}
    for point, spot in zip(points, spots, strict=True):
        inks.setdefault(point, {})[spot.ink] = None
    for point, own in inks.items():
        for ring, ink in enumerate(own):
            plot.canvas.dot(point, ink, callouts.radius * (1 + 0.6 * min(ring, 2)))
    pairs = list(zip(points, spots, strict=True))
    callouts.place([Callout(point, s.name, s.remark, s.urgent) for point, s in pairs if s.name])
    for point, times in Counter(point for point, spot in pairs if not spot.name).items():
        if times > 1:
            callouts.count(point, times)
    plot.part_rules(callouts.taken)


@dataclass
class Scatter:
    pen: ChartText
    spots: list[ScatterPoint]
    across: Range
    up: Range

    def draw(self, width: float, height: float | None) -> ChartDrawing:
        height = height or TALLER * usual_height(self.pen, width)
        plot = Plot(self.pen, width, height, _eased(self.up))
        x = plot.numbers_under(_eased(self.across))
        if x.low < 0 < x.high:
            plot.canvas.rule("grid-up", (x(0), plot.area.top), (x(0), plot.area.bottom))
        points = [(x(spot.x), plot.y(spot.y)) for spot in self.spots]
        callouts = Callouts(plot, points, radius_for(len(points)))
        if plot.y.low < 0 < plot.y.high:
            callouts.avoid(0)
        mark(plot, points, self.spots, callouts)
        return plot.drawing(min(len(points), 150) * ROOM > width * height)


def _eased(wanted: Range) -> Range:
    """So that no point sits on the axis, unless it is zero."""
    if wanted.log or wanted.fixed[0] or not wanted.low:
        return wanted
    low = wanted.low - (wanted.high - wanted.low) / 50
    return replace(wanted, low=max(low, 0) if wanted.low > 0 else low)

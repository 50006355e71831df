"""Bar charts, horizontal or vertical, side by side or stacked: of numbers, odds and dice rolls."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from pipeline.components.charts.model import DiceChart, OddsChart
from pipeline.components.charts.model.dataset import NIL, DataPoint, read_outcomes
from pipeline.components.charts.render.axes import (
    GAP,
    Plot,
    Rows,
    are_bare,
    horizontal_scale,
    is_regular,
    rule_strip,
    usual_height,
)
from pipeline.components.charts.render.marks import (
    NO_NAME,
    Canvas,
    ChartDrawing,
    ChartLabel,
    ChartStyle,
    Design,
    Legend,
    SeriesInk,
    ValueLabel,
)
from pipeline.components.charts.render.scale import SHARES, Range, Scale, percent, spell
from pipeline.components.charts.render.series import Series, Values, listed
from pipeline.components.tables.model.table import Table
from pipeline.render.geometry import Point, Rect
from pipeline.source.context import excerpt
from pipeline.wargame.dice import Dice, Rolls, covers, parse_rolls

LEAST_PLOT = 13  # ems, for horizontal bars with their figures
WIDEST = 34  # points, for a vertical bar
THINNEST = 3.2  # and for it to be worth a wider chart


class Segment(NamedTuple):
    start: float
    end: float
    ink: SeriesInk
    texts: tuple[str, ...] = ()  # lines within it, of which the last are left out if need be


class StackedBar(NamedTuple):
    """One bar, with the figure at its end. It has no pieces if its number is not known."""

    pieces: list[Segment]
    text: str = ""

    @property
    def ends(self) -> tuple[float, float]:
        reach = [0, *(piece.end for piece in self.pieces)]
        return min(reach), max(reach)

    @property
    def falls(self) -> bool:
        return sum(self.ends) < 0

    @property
    def tip(self) -> float:
        return self.ends[0] if self.falls else self.ends[1]

    @property
    def kind(self) -> str:
        """The kind of `ValueLabel` that the figure at its end is."""
        return "value" if self.pieces else "remark"


class Cluster(NamedTuple):
    """The bars for one row of the data."""

    name: ChartLabel
    stacks: list[StackedBar]
    alt: str
    group: ChartLabel = NO_NAME  # a subhead that comes before it


@dataclass
class Bars:
    """Draws clusters of bars against the range `wanted`, in either direction."""

    style: ChartStyle
    clusters: list[Cluster]
    wanted: Range

    @property
    def stacks(self) -> list[StackedBar]:
        return [stack for cluster in self.clusters for stack in cluster.stacks]

    def horizontal(self, width: float, height: float | None) -> ChartDrawing:
        style = self.style
        least = max(LEAST_PLOT * style.size, sum(self._overhangs(0)) + 7 * style.size)
        rows = Rows(style, width, [cluster.name for cluster in self.clusters], least)
        # Reckoned for the shortest that the scale can be, so they are enough for any longer.
        before, after = self._overhangs(max(rows.width - sum(self._overhangs(0)), 0))
        wanted = replace(self.wanted, fixed=(True, True))
        scale = horizontal_scale(style, wanted, before, max(rows.width - after, before + 10))
        rows.axis(scale)
        thick, space = self._thickness(height)
        unnamed = 0
        for name, stacks, alt, group in self.clusters:
            if group:
                rows.subhead(group)
            strip = rows.add(name, len(stacks) * thick + space, alt)
            unnamed += self._draw_strip(strip, scale, stacks, thick)
        named = sum(bool(piece.texts) for stack in self.stacks for piece in stack.pieces)
        return rows.drawing(unnamed > 0.3 * named)

    def _overhangs(self, length: float) -> tuple[float, float]:
        """How far the bars' figures reach beyond each end of a scale of this length."""
        low, high = self.wanted.low, self.wanted.high
        reach = [1.0, 1.0]
        for stack in (stack for stack in self.stacks if stack.text):
            short = stack.ends[0] - low if stack.falls else high - stack.ends[1]
            beyond = self.style.width(stack.text, 600) + GAP - length * short / (high - low or 1)
            reach[stack.falls] = max(reach[stack.falls], beyond)
        return reach[True], reach[False]

    def _draw_strip(
        self, strip: Canvas, scale: Scale, stacks: list[StackedBar], thick: float
    ) -> int:
        """Draw one cluster's bars. Return how many segments had no room for their text."""
        clear, unnamed = [], 0
        for lane, stack in enumerate(stacks):
            top = strip.height / 2 + (lane - len(stacks) / 2) * thick
            for piece in stack.pieces:
                corners = (scale(piece.start), top), (scale(piece.end), top + thick)
                unnamed += not self._piece(strip, corners, piece)
            if stack.text:
                sign, anchor = (-1, "end") if stack.falls else (1, "start")
                x = scale(stack.tip) + sign * GAP * 0.8
                strip.figures.append(ValueLabel(stack.text, x, top + thick / 2, anchor, stack.kind))
                far = x + sign * self.style.width(stack.text, 600)
                clear.append((min(x, far), max(x, far)))
        rule_strip(strip, scale, clear=clear)
        return unnamed

    def _thickness(self, height: float | None) -> tuple[float, float]:
        """The thickness of a bar and the space between clusters. Both grow to fill a `height`."""
        style, lanes = self.style, len(self.clusters[0].stacks)
        depths = (len(piece.texts) for stack in self.stacks for piece in stack.pieces)
        lines, usual = max(depths, default=0), style.bar if lanes == 1 else style.leading
        thick = max(usual, lines and lines * style.inner_size + 4)
        space = style.bar * min(0.2 + 0.25 * lanes, 1.5)
        swell = (height or 0) / (len(self.clusters) * (lanes * thick + space))
        swell = min(max(swell, 1), 3)
        return thick * swell, space * swell

    def _piece(self, canvas: Canvas, corners: tuple[Point, Point], piece: Segment) -> bool:
        """Draw a segment with the lines of text that fit. Return False if all were dropped."""
        style, size = self.style, self.style.inner_size
        box, texts = canvas.bar(*corners, piece.ink), list(piece.texts)
        while texts and (
            max(style.width(text, 600, size) for text in texts) + 1.5 > box.width
            or len(texts) * size + 1 > box.height
        ):
            texts.pop()
        for line, text in enumerate(texts):
            y = (box.top + box.bottom + (2 * line + 1 - len(texts)) * size) / 2
            kind = "inner-more" if line else "inner"
            canvas.figures.append(ValueLabel(text, box.centre[0], y, kind=kind, on=piece.ink))
        return bool(texts) or not piece.texts

    def vertical(self, width: float, height: float | None) -> ChartDrawing:
        style, lanes, wanted = self.style, len(self.clusters[0].stacks), self.wanted
        height = height or usual_height(style, width)
        if wanted.low < 0:  # room for a figure under the lowest bar
            spare = (wanted.high - wanted.low) * 1.5 * style.leading / height
            wanted = replace(wanted, low=wanted.low - spare, fixed=(True, wanted.fixed[1]))
        plot = Plot(style, width, height, wanted, head=style.leading + 2)
        canvas, y = plot.canvas, plot.y
        slot, centres = plot.slots(len(self.clusters))
        thick = min(0.78 * slot / lanes, WIDEST)
        # Figures go on every bar or on none.
        lengths = [style.width(stack.text, 600) for stack in self.stacks if stack.pieces]
        is_figured = max(lengths) + 0.5 <= (thick if lanes > 1 else slot)
        taken = []
        for cluster, centre in zip(self.clusters, centres, strict=True):
            for lane, stack in enumerate(cluster.stacks):
                left = centre + (lane - lanes / 2) * thick
                for piece in stack.pieces:
                    corners = (left, y(piece.start)), (left + thick, y(piece.end))
                    self._piece(canvas, corners, piece)
                x = left + thick / 2
                level = y(stack.tip) + (0.72 if stack.falls else -0.72) * style.size
                if is_figured and (text := stack.text if stack.pieces else "–"):
                    canvas.figures.append(ValueLabel(text, x, level, kind=stack.kind))
                    taken.append(Rect.around((x, level), style.width(text, 600), style.size))
        plot.break_grid_at(taken)
        names = [cluster.name for cluster in self.clusters]
        plot.names_under(names, centres, slot < 3 * style.size and lanes == 1 and not is_figured)
        is_few = len(lengths) * 3 * style.size < 2 * width
        return plot.drawing(thick < THINNEST or (is_few and not is_figured))


MOST_VERTICAL = 80  # bars, unless the author asks


def design_bars(series: Series) -> Design:
    """Design a bar chart: each row of numbers becomes a cluster of bars, or a stack."""
    style, chart, entries = series.style, series.chart, series.data.entries
    labels = [series.name(entry.label, optional=True) for entry in entries]
    if is_vertical := _is_vertical(series, labels):
        series.warn_of_groups()
    clusters, group = [], None
    ends: Values = []
    for entry, label in zip(entries, labels, strict=True):
        name = label if is_vertical else series.name(entry.label)
        head = NO_NAME if is_vertical or entry.group is group else style.name(group := entry.group)
        stacks = [_stack(series, entry)] if chart.stacked else _side_by_side(series, entry)
        clusters.append(Cluster(name, stacks, series.describe(entry), head))
        ends += [(entry, end) for stack in stacks for end in stack.ends]
    values = [end for _, end in ends]
    reach = replace(series.range, low=min(values), high=max(values))
    bars = Bars(style, clusters, SHARES if chart.percent else series.bounded(reach, ends))
    title = chart.x_title or (series.data.x_title if is_vertical and are_bare(labels) else None)
    draw = bars.vertical if is_vertical else bars.horizontal
    alt = series.alt("chart-stacked" if chart.stacked else "chart-bars")
    return Design(draw, alt, series.legend("bar"), series.title(), style.name(title))


def _is_vertical(series: Series, labels: list[ChartLabel]) -> bool:
    """Whether to draw columns. Time runs across the page, but names read best beside their bars."""
    chart, data = series.chart, series.data
    if chart.direction:
        return chart.direction == "vertical"
    count = len(labels) * (1 if chart.stacked else len(data.names))
    is_plain = chart.sort == "none" and not data.entries[0].group
    return is_plain and count <= MOST_VERTICAL and is_regular(series.style, labels)


def _side_by_side(series: Series, entry: DataPoint) -> list[StackedBar]:
    return [
        StackedBar([Segment(0, number.value, series.ink(index, entry.label))], spell(number))
        if number
        else StackedBar([], series.style.words["gap"])
        for index, number in enumerate(entry.numbers)
    ]


def _stack(series: Series, entry: DataPoint) -> StackedBar:
    """Stack a row's numbers, negative ones the other way. The figure at the end is their sum."""
    known = [(index, number) for index, number in enumerate(entry.numbers) if number]
    if not known:
        return StackedBar([], series.style.words["gap"])
    is_shared = series.chart.percent
    if is_shared and any(number.value < 0 for _, number in known):
        message = "a number below zero cannot be a share of a whole"
        series.report.error("bad-number", entry.place, message, 'Remove "percent".')
    whole = sum(abs(number.value) for _, number in known) or 1
    pieces, reach = [], [0.0, 0.0]
    for index, number in known:
        length = 100 * abs(number.value) / whole if is_shared else number.value
        text = percent(abs(number.value) / whole) if is_shared else spell(number)
        start = reach[length < 0]
        reach[length < 0] += length
        texts = (text,) if length and (series.is_plural or is_shared) else ()
        pieces.append(Segment(start, start + length, series.ink(index, entry.label), texts))
    places = max(number.places for _, number in known)
    total = series.range.unit._replace(value=round(entry.total, places), places=places)
    total = known[0][1] if len(known) == 1 else total._replace(figures="")
    return StackedBar(pieces, "" if is_shared else spell(total))


def design_odds(style: ChartStyle, chart: OddsChart, table: Table) -> Design | None:
    """Design a stacked bar for each column of a dice table, showing each result's chance."""
    if not (found := read_outcomes(chart, table, style.context.report)):
        return None
    inks = {
        name: SeriesInk("result", n, len(found.results)) for n, name in enumerate(found.results)
    }
    clusters = []
    for head, chances in found.columns:
        results = [result for result in found.results if result in chances]
        pieces, start = [], Fraction()
        for name in results:
            end = start + 100 * chances[name]
            texts = name, percent(chances[name])
            pieces.append(Segment(float(start), float(end), inks[name], texts))
            start = end
        described = ", ".join(" ".join(piece.texts) for piece in pieces)
        clusters.append(Cluster(style.name(head).bold(), [StackedBar(pieces)], described))
    legend = []
    for result in found.results:
        sense = style.name(found.senses.get(result))
        sense = sense or style.plain(style.words["nil"] * (result == NIL))
        legend.append(Legend(sense, inks[result], sign=style.plain(result)))
    bars = Bars(style, clusters, SHARES)
    described = listed([f"{cluster.name.plain}: {cluster.alt}" for cluster in clusters])
    over = style.words["odds"]
    if chart.modifier:
        over += style.words["modified"] + f"{chart.modifier:+}".replace("-", "−")
    alt = f"{over}. {described or style.say('chart-columns', count=len(clusters))}"
    title = style.plain("" if chart.subtitle and not chart.modifier else over)
    return Design(bars.horizontal, alt, legend, title)


def design_rolls(style: ChartStyle, chart: DiceChart, table: Table | None) -> Design | None:
    """Design a column chart of the chance of each roll, for one or more kinds of dice."""
    report, throws = style.context.report, chart.dice
    if table:
        if not table.die:
            message = "the table does not say which dice are rolled"
            hint = 'Give it "die: 2d6".'
            report.error("not-a-dice-table", chart.place_of("table"), message, hint)
            return None
        throws = [("", table.die)]
    marked = parse_rolls(chart.highlight, throws[0][1]) if chart.highlight else ()
    if marked is None or (marked and not any(dice.chance(marked) for _, dice in throws)):
        message = f'"{excerpt(chart.highlight)}" is not a roll that these dice can show'
        report.error("bad-value", chart.place_of("highlight"), message, "Write 7, 2-4 or 9+.")
        return None
    clusters = _clusters(style, chart, throws, marked)
    highest = max(stack.ends[1] for cluster in clusters for stack in cluster.stacks)
    is_sum = chart.cumulative != "no"
    bars = Bars(style, clusters, SHARES if is_sum else Range(0, highest, SHARES.unit))
    legend = []
    for index, (name, dice) in enumerate(throws):
        chance = (
            f"{chart.highlight}: {style.say.figures(percent(dice.chance(marked), 1))}"
            if marked
            else ""
        )
        if len(throws) > 1:
            ink = SeriesInk("bar", index, len(throws))
            legend.append(Legend(style.plain(chance), ink, sign=style.plain(name)))
        elif marked:
            label = style.plain(f"{style.words['roll']} {chance}")
            legend.append(Legend(label, SeriesInk("marked")))
    over = style.words[chart.cumulative if is_sum else "rolls"]
    names = style.say.listed(name for name, _ in throws)
    described = listed([f"{cluster.name.plain}: {cluster.alt}" for cluster in clusters])
    reach = style.say("chart-reach", first=clusters[0].name.plain, last=clusters[-1].name.plain)
    roll, is_one = style.words["roll"], names and len(throws) == 1
    under = style.plain(style.say("chart-roll-of", roll=roll, dice=names) if is_one else roll)
    title = style.say("chart-with-dice", title=over, dice=names) if names else over
    alt = f"{title}. {described or reach}"
    return Design(bars.vertical, alt, legend, style.plain("" if chart.subtitle else over), under)


def _clusters(
    style: ChartStyle, chart: DiceChart, throws: list[tuple[str, Dice]], marked: Rolls
) -> list[Cluster]:
    faces = sorted({roll for _, dice in throws for roll in dice.chances})
    columns = [_chances(dice, faces, chart.cumulative) for _, dice in throws]
    places = 1 if len(throws) == 1 and chart.cumulative == "no" else 0
    clusters = []
    for roll, *chances in zip(faces, *columns, strict=True):
        stacks = []
        for index, chance in enumerate(chances):
            ink = SeriesInk("bar", index, len(throws))
            if marked and len(throws) == 1:
                ink = SeriesInk("marked" if covers(marked, roll) else "muted")
            text = style.say.figures(percent(chance, places)).removesuffix("%") if chance else ""
            stacks.append(StackedBar([Segment(0, float(100 * chance), ink)], text))
        name = style.plain(str(roll).replace("-", "−"), optional=True)
        clusters.append(Cluster(name, stacks, ", ".join(percent(p, 1) for p in chances)))
    return clusters


def _chances(dice: Dice, faces: list[int], cumulative: str) -> list[Fraction]:
    chances = [dice.chances.get(roll, Fraction()) for roll in faces]
    if cumulative == "at-least":
        return list(accumulate(chances[::-1]))[::-1]
    return list(accumulate(chances)) if cumulative == "at-most" else chances

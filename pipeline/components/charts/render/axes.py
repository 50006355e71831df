"""The two frames that charts are drawn in: a plot with axes, or rows of names and strips."""

import datetime
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from pipeline.components.charts.render.marks import (
    Canvas,
    ChartDrawing,
    ChartLabel,
    ChartStyle,
    Tag,
    ValueLabel,
)
from pipeline.components.charts.render.scale import Range, Scale, fit_scale
from pipeline.render.geometry import Rect
from pipeline.source.dates import MONTHS

BRIEF = 8  # ems: a label such as "Turn 12" or "2027-01-15"

_MONTHS = {month[:length].lower() for month in MONTHS for length in (3, 4, None)}


def _stem(name: ChartLabel) -> str:
    return re.sub(r"[\d\W]", "", name.plain).lower()


def _counts(name: ChartLabel) -> list[int]:
    figures = re.findall(r"(?:(?<!\w)[-−])?[0-9]{1,9}", name.plain)
    return [int(number.replace("−", "-")) for number in figures]


def is_sequence(style: ChartStyle, names: Sequence[ChartLabel]) -> bool:
    """Whether labels are short and in order, as years are, so that a few can stand for all."""
    if any(style.length(name) > BRIEF * style.size for name in names):
        return False
    stems, counts = set(map(_stem, names)), list(map(_counts, names))
    if stems <= _MONTHS:
        return True
    # The 1993 of "Q1 1993" counts for more than the 1.
    is_rising = any(all(a[::way] <= b[::way] for a, b in pairwise(counts)) for way in (1, -1))
    return len(stems) == 1 and all(counts) and is_rising


def is_regular(style: ChartStyle, names: Sequence[ChartLabel]) -> bool:
    """Whether labels are an evenly spaced sequence, in which an omitted one can be guessed."""
    counts = [_counts(name) for name in names if _stem(name) not in _MONTHS]
    steps = {b[0] - a[0] for a, b in pairwise(counts) if len(a) == len(b) == 1}
    is_dated = all(len(each) == 1 or max(each, default=0) > 1000 for each in counts)
    return is_sequence(style, names) and len(steps) <= 1 and is_dated


def are_bare(names: Sequence[ChartLabel]) -> bool:
    """Whether labels are small numbers, which mean nothing without an axis title."""
    return all(re.fullmatch(r"[\W\d]{0,3}", name.plain) for name in names)


def days(labels: Sequence[str]) -> list[float]:
    """The labels as day numbers, if all are dates such as 1944-06-06; otherwise empty."""
    try:
        return [datetime.date.fromisoformat(label).toordinal() for label in labels]
    except ValueError:
        return []


GAP = 3
MOST_LINES = 3


def usual_height(style: ChartStyle, width: float) -> float:
    """The default height of a plot. The wider it is, the flatter."""
    return float(style.shape * (0.4 * width + 125))


def horizontal_scale(style: ChartStyle, wanted: Range, start: float, end: float) -> Scale:
    def spacing(labels: list[str]) -> float:
        return max(1.5 * max(map(style.width, labels)) + GAP, 3.4 * style.size)

    return fit_scale(wanted, end - start, spacing).along(start, end)


def _spaced(spans: Iterable[tuple[float, float]], width: float) -> dict[int, float]:
    """Given labels' centres and lengths, the left end of each that clears the one before."""
    found, edge = {}, -float(GAP)
    for index, (centre, length) in enumerate(spans):
        if (left := max(min(centre - length / 2, width - length), 0)) >= edge + GAP:
            found[index], edge = left, left + length
    return found


def add_figures(
    style: ChartStyle,
    canvas: Canvas,
    figures: Sequence[tuple[float, str]],
    y: float,
    kind: str = "tick",
) -> None:
    """Add a row of numbers, each over its own x. One that would touch the last is left out."""
    spans = ((x, style.width(text)) for x, text in figures)
    for index, left in _spaced(spans, canvas.width).items():
        text = figures[index][1]
        canvas.figures.append(ValueLabel(text, left + style.width(text) / 2, y, kind=kind))


class Plot:
    """A vertical scale with its rules, over a horizontal axis whose labels deepen the canvas."""

    def __init__(
        self,
        style: ChartStyle,
        width: float,
        height: float,
        wanted: Range,
        margin: float = 0,
        head: float = 0,
    ) -> None:
        """`margin` is kept free on the right, and `head` above."""
        self.style, self.canvas = style, Canvas(width, height)
        top = max(head, 0.7 * style.size)
        apart = max(2.2 * style.size, height / 9)
        self.y = fit_scale(wanted, height - top, lambda labels: apart).along(height, top)
        left = max(style.width(label) for _, label in self.y.ticks) + GAP
        self.area = Rect(left, top, max(width - margin, left + 10), height)
        self.key: list[tuple[str, ChartLabel, str]] = []  # a number, its name and a remark
        self.cramped = False
        for value, label in self.y.ticks:
            self.canvas.figures.append(ValueLabel(label, left - GAP, self.y(value), "end", "tick"))
            self.across("grid" if value else "base", value)
        self.canvas.height += 0.6 * style.size

    def across(self, kind: str, value: float) -> None:
        """Draw a horizontal rule across the plot at a value."""
        self.canvas.rule(kind, (self.area.left, self.y(value)), (self.area.right, self.y(value)))

    def break_grid_at(self, boxes: Sequence[Rect]) -> None:
        """Redraw the grid lines with gaps, so that they run through none of the boxes."""
        self.canvas.rules.pop("grid", None)
        for y in (self.y(value) for value, _ in self.y.ticks if value):
            x = self.area.left
            for box in sorted(box for box in boxes if box.top < y < box.bottom):
                if x < box.left - 1 < self.area.right:
                    self.canvas.rule("grid", (x, y), (box.left - 1, y))
                x = max(x, box.right + 1) if box.left < self.area.right else x
            if x < self.area.right:
                self.canvas.rule("grid", (x, y), (self.area.right, y))

    def drawing(self, cramped: bool = False) -> ChartDrawing:
        values = {"plot": self.canvas, "key": self.key}
        depth = self.canvas.height + len(self.key) * self.style.leading
        return ChartDrawing("charts/plot.html", values, depth, cramped or self.cramped)

    def _tick(self, x: float) -> None:
        self.canvas.rule("tick", (x, self.area.bottom), (x, self.area.bottom + GAP))

    def figures_under(self, figures: Sequence[tuple[float, str]], kind: str = "tick") -> None:
        y = self.canvas.height + self.style.leading / 2
        add_figures(self.style, self.canvas, figures, y, kind)
        self.canvas.height += self.style.leading

    def numbers_under(self, wanted: Range) -> Scale:
        scale = horizontal_scale(self.style, wanted, self.area.left + GAP, self.area.right - GAP)
        self.canvas.rule("tick", (self.area.left, self.area.bottom), self.area[2:])
        for value, _ in scale.ticks:
            self._tick(scale(value))
        self.figures_under([(scale(value), label) for value, label in scale.ticks])
        return scale

    def slots(self, count: int) -> tuple[float, list[float]]:
        """The width of each of so many equal parts of the axis, and their centres."""
        slot = (self.area.right - self.area.left) / count
        return slot, [self.area.left + slot * (n + 0.5) for n in range(count)]

    def names_under(
        self, names: Sequence[ChartLabel], centres: Sequence[float], ticks: bool
    ) -> None:
        """Label the axis: every few of a sequence, all if they fit, or else by a numbered key."""
        style, canvas, top = self.style, self.canvas, self.canvas.height
        gaps = [after - before for before, after in pairwise(centres)]
        slot = min([*gaps, 2 * centres[0], 2 * (canvas.width - centres[-1])]) - GAP
        if is_sequence(style, [name for name in names if name]):
            marked = self._every_few(names, centres)
        elif all(
            style.longest_word(n) <= slot and style.lines(n, slot) <= MOST_LINES for n in names
        ):
            marked = list(centres)
            depth = max(style.lines(name, slot) for name in names) * style.leading
            for name, x in zip(names, centres, strict=True):
                box = Rect(x - slot / 2, top, x + slot / 2, top + depth)
                canvas.tags.append(Tag(name, box, "center", wraps=True))
            canvas.height += depth
        else:
            self.key, self.cramped = [(str(n), name, "") for n, name in enumerate(names, 1)], True
            marked = self._every_few([style.plain(n, optional=True) for n, *_ in self.key], centres)
        for x in marked if ticks else ():
            self._tick(x)

    def _every_few(self, names: Sequence[ChartLabel], centres: Sequence[float]) -> list[float]:
        """Print every nth label, for the least round n that fits. Return their centres."""
        style, canvas, top = self.style, self.canvas, self.canvas.height
        lengths = [style.length(name) for name in names]
        step = (centres[-1] - centres[0]) / max(len(names) - 1, 1) or canvas.width
        needed = ceil((max(lengths) + GAP) / step)
        stride = next((n for n in (1, 2, 3, 4, 5, 10, 20, 25, 50, 100) if n >= needed), needed)
        # Where they count up, the round numbers are the ones to keep.
        figures = [re.sub(r"\D", "", name.plain)[-9:] for name in names[:stride]]
        rounds = (n for n, typed in enumerate(figures) if typed and int(typed) % stride == 0)
        chosen = range(next(rounds, 0) if stride % 5 == 0 else 0, len(names), stride)
        lefts = _spaced(((centres[n], lengths[n]) for n in chosen), canvas.width)
        depth = max(name.plain.count("\n") + 1 for name in names) * style.leading
        for index, left in lefts.items():
            box = Rect(left, top, left + lengths[chosen[index]], top + depth)
            canvas.tags.append(Tag(names[chosen[index]], box, "center"))
        canvas.height += depth
        return [centres[chosen[index]] for index in lefts]


WIDEST_NAMES = 0.42  # of the chart
GUTTER = 5


class ChartRow(NamedTuple):
    name: ChartLabel
    strip: Canvas | None  # a subhead has none
    alt: str = ""


class Rows:
    """Builds a chart as a table of names and strips, so that it can be cut between its rows."""

    def __init__(
        self, style: ChartStyle, width: float, names: Sequence[ChartLabel], least: float
    ) -> None:
        """The strips need the width `least`. If that leaves too little, names go above them."""
        self.style, self.rows = style, list[ChartRow]()
        lengths = sorted(map(style.length, names))
        room = min(WIDEST_NAMES * width, width - least) - GUTTER
        # One long name is turned over, so that it does not push all the bars away from the rest.
        usual = lengths[len(lengths) * 9 // 10 - (len(lengths) >= 10)]
        words = max(map(style.longest_word, names))
        self.measure = min(
            lengths[-1], max(1.2 * usual, 0.62 * lengths[-1], words, width / 4), room
        )
        lines = [style.lines(name, self.measure) for name in names] if words <= self.measure else []
        self.over = max(lines, default=MOST_LINES + 1) > MOST_LINES
        usual_lines = 1.35 if style.is_narrow(width) else 2
        self.cramped = self.over or sum(lines) > usual_lines * len(lines) + 1
        self.indent = 0 if self.over else self.measure + GUTTER
        self.width, self._whole = width - self.indent, width
        self.head = Canvas(self.width, 0)

    def subhead(self, name: ChartLabel) -> None:
        self.rows.append(ChartRow(name, None))

    def add(self, name: ChartLabel, depth: float, alt: str) -> Canvas:
        """Add a strip at least `depth` deep, and as deep as its name so that its rules meet."""
        lines = 0 if self.over else self.style.lines(name, self.measure)
        strip = Canvas(self.width, max(depth, lines * self.style.leading + GAP))
        self.rows.append(ChartRow(name, strip, f"{' '.join(name.plain.split())}: {alt}"))
        return strip

    def axis(self, scale: Scale) -> float:
        """Adds the scale to the head, and gives the height of its figures."""
        head, y = self.head, self.head.height + self.style.leading / 2
        add_figures(self.style, head, [(scale(value), label) for value, label in scale.ticks], y)
        head.height += self.style.leading + GAP
        for value, _ in scale.ticks:
            head.rule("tick", (scale(value), head.height - GAP), (scale(value), head.height))
        return y

    def drawing(self, cramped: bool = False) -> ChartDrawing:
        depth = self.head.height
        for name, strip, _ in self.rows:
            lines = self.style.lines(name, self._whole) if self.over or not strip else 0
            depth += lines * self.style.leading + (strip.height if strip else self.style.size)
        values = {"head": self.head, "rows": self.rows, "indent": self.indent}
        return ChartDrawing("charts/rows.html", values, depth, cramped or self.cramped)


def rule_strip(
    strip: Canvas, scale: Scale, base: float = 0, clear: Sequence[tuple[float, float]] = ()
) -> None:
    """Draw grid lines down a strip, except those that would cross the figures in `clear`."""
    for value in sorted({base, *(value for value, _ in scale.ticks)}):
        x = scale(value)
        if value == base or not any(left - 1 < x < right + 1 for left, right in clear):
            strip.rule("base" if value == base else "grid", (x, 0), (x, strip.height))

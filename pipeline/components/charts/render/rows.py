"""A chart that is a table of names and strips, so that it can be cut between its rows."""

from collections.abc import Sequence
from typing import NamedTuple

from pipeline.components.charts.render.axes import GAP, add_figures
from pipeline.components.charts.render.marks import Canvas, ChartDrawing
from pipeline.components.charts.render.scale import Scale
from pipeline.components.charts.render.text import ChartLabel, ChartStyle

WIDEST_NAMES = 0.42  # of the chart
GUTTER = 5
MOST_LINES = 3


class ChartRow(NamedTuple):
    name: ChartLabel
    strip: Canvas | None  # a subhead has none
    alt: str = ""


class Rows:
    """Builds the rows: a column of names as narrow as reads well, and a strip beside each."""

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

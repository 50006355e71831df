"""Bars, lying or standing: single, side by side, or end to end."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pipeline.components.charts.render.axes import GAP, Plot, level_scale, usual_height
from pipeline.components.charts.render.marks import Canvas, ChartDrawing, SeriesInk, ValueLabel
from pipeline.components.charts.render.rows import Rows, rule_strip
from pipeline.components.charts.render.scale import Range, Scale
from pipeline.components.charts.render.text import NO_NAME, ChartLabel, ChartText
from pipeline.render.geometry import Rect

LEAST_PLOT = 13  # ems, for lying bars with their figures
WIDEST = 34  # points, for a standing bar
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
        """Of its figure."""
        return "value" if self.pieces else "remark"


class Cluster(NamedTuple):
    name: ChartLabel
    stacks: list[StackedBar]
    alt: str
    group: ChartLabel = NO_NAME  # a subhead that comes before it


@dataclass
class Bars:
    pen: ChartText
    clusters: list[Cluster]
    wanted: Range

    @property
    def stacks(self) -> list[StackedBar]:
        return [stack for cluster in self.clusters for stack in cluster.stacks]

    def lying(self, width: float, height: float | None) -> ChartDrawing:
        pen = self.pen
        least = max(LEAST_PLOT * pen.size, sum(self._overhangs(0)) + 7 * pen.size)
        rows = Rows(pen, width, [cluster.name for cluster in self.clusters], least)
        # Reckoned for the shortest that the scale can be, so they are enough for any longer.
        before, after = self._overhangs(max(rows.width - sum(self._overhangs(0)), 0))
        wanted = replace(self.wanted, fixed=(True, True))
        scale = level_scale(pen, wanted, before, max(rows.width - after, before + 10))
        rows.axis(scale)
        thick, space = self._thickness(height)
        unnamed = 0
        for name, stacks, alt, group in self.clusters:
            if group:
                rows.subhead(group)
            strip = rows.add(name, len(stacks) * thick + space, alt)
            unnamed += self._lay(strip, scale, stacks, thick)
        named = sum(bool(piece.texts) for stack in self.stacks for piece in stack.pieces)
        return rows.drawing(unnamed > 0.3 * named)

    def _overhangs(self, length: float) -> tuple[float, float]:
        """How far the figures reach beyond each end of a scale so long."""
        low, high = self.wanted.low, self.wanted.high
        reach = [1.0, 1.0]
        for stack in (stack for stack in self.stacks if stack.text):
            short = stack.ends[0] - low if stack.falls else high - stack.ends[1]
            beyond = self.pen.width(stack.text, 600) + GAP - length * short / (high - low or 1)
            reach[stack.falls] = max(reach[stack.falls], beyond)
        return reach[True], reach[False]

    def _lay(self, strip: Canvas, scale: Scale, stacks: list[StackedBar], thick: float) -> int:
        """Gives the number of pieces that had no room for their words."""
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
                far = x + sign * self.pen.width(stack.text, 600)
                clear.append((min(x, far), max(x, far)))
        rule_strip(strip, scale, clear=clear)
        return unnamed

    def _thickness(self, height: float | None) -> tuple[float, float]:
        """Of a bar, and of the space between clusters. They swell to fill a `height`."""
        pen, lanes = self.pen, len(self.clusters[0].stacks)
        lines = max(
            (len(piece.texts) for stack in self.stacks for piece in stack.pieces), default=0
        )
        thick = max(pen.bar if lanes == 1 else pen.leading, lines and lines * pen.inner_size + 4)
        space = pen.bar * min(0.2 + 0.25 * lanes, 1.5)
        swell = (height or 0) / (len(self.clusters) * (lanes * thick + space))
        swell = min(max(swell, 1), 3)
        return thick * swell, space * swell

    def _piece(
        self, canvas: Canvas, corners: Sequence[tuple[float, float]], piece: Segment
    ) -> bool:
        """Whether it had room for its first line, if it has any."""
        pen, size = self.pen, self.pen.inner_size
        canvas.bar(corners[0], corners[1], piece.ink)
        xs, ys = zip(*corners, strict=True)
        box = Rect(min(xs), min(ys), max(xs), max(ys))
        texts = list(piece.texts)
        while texts and (
            max(pen.width(text, 600, size) for text in texts) + 1.5 > box.width
            or len(texts) * size + 1 > box.height
        ):
            texts.pop()
        for line, text in enumerate(texts):
            y = (box.top + box.bottom + (2 * line + 1 - len(texts)) * size) / 2
            kind = "inner-more" if line else "inner"
            canvas.figures.append(ValueLabel(text, sum(xs) / 2, y, kind=kind, on=piece.ink))
        return bool(texts) or not piece.texts

    def standing(self, width: float, height: float | None) -> ChartDrawing:
        pen, lanes, wanted = self.pen, len(self.clusters[0].stacks), self.wanted
        height = height or usual_height(pen, width)
        if wanted.low < 0:  # room for a figure under the lowest bar
            spare = (wanted.high - wanted.low) * 1.5 * pen.leading / height
            wanted = replace(wanted, low=wanted.low - spare, fixed=(True, wanted.fixed[1]))
        plot = Plot(pen, width, height, wanted, head=pen.leading + 2)
        canvas, y = plot.canvas, plot.y
        slot, centres = plot.slots(len(self.clusters))
        thick = min(0.78 * slot / lanes, WIDEST)
        # Figures go on every bar or on none.
        lengths = [pen.width(stack.text, 600) for stack in self.stacks if stack.pieces]
        is_figured = max(lengths) + 0.5 <= (thick if lanes > 1 else slot)
        taken = []
        for cluster, centre in zip(self.clusters, centres, strict=True):
            for lane, stack in enumerate(cluster.stacks):
                left = centre + (lane - lanes / 2) * thick
                for piece in stack.pieces:
                    corners = (left, y(piece.start)), (left + thick, y(piece.end))
                    self._piece(canvas, corners, piece)
                x = left + thick / 2
                level = y(stack.tip) + (0.72 if stack.falls else -0.72) * pen.size
                if is_figured and (text := stack.text if stack.pieces else "–"):
                    canvas.figures.append(ValueLabel(text, x, level, kind=stack.kind))
                    taken.append(Rect.around((x, level), pen.width(text, 600), pen.size))
        plot.part_rules(taken)
        names = [cluster.name for cluster in self.clusters]
        plot.names_under(names, centres, slot < 3 * pen.size and lanes == 1 and not is_figured)
        is_few = len(lengths) * 3 * pen.size < 2 * width
        return plot.drawing(thick < THINNEST or (is_few and not is_figured))

"""Bars, lying or standing: single, side by side, or end to end."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pipeline.components.charts.axes import GAP, Plot, level_scale, usual_height
from pipeline.components.charts.canvas import Box, Canvas, Drawing, Figure, Ink, around
from pipeline.components.charts.pen import NO_NAME, Name, Pen
from pipeline.components.charts.rows import Rows, rule_strip
from pipeline.components.charts.scale import Range

LEAST_PLOT = 13  # ems, for lying bars with their figures
WIDEST = 34  # points, for a standing bar
THINNEST = 3.2  # and for it to be worth a wider chart


class Piece(NamedTuple):
    start: float
    end: float
    ink: Ink
    texts: tuple[str, ...] = ()  # lines within it, of which the last are left out if need be


class Stack(NamedTuple):
    """One bar, with the figure at its end. It has no pieces if its number is not known."""

    pieces: list[Piece]
    text: str = ""

    @property
    def ends(self) -> tuple[float, float]:
        reach = [0, *(piece.end for piece in self.pieces)]
        return min(reach), max(reach)

    @property
    def falls(self) -> bool:
        return sum(self.ends) < 0


class Cluster(NamedTuple):
    name: Name
    stacks: list[Stack]
    alt: str
    group: Name = NO_NAME  # a subhead that comes before it


@dataclass
class Bars:
    pen: Pen
    clusters: list[Cluster]
    wanted: Range

    @property
    def stacks(self) -> list[Stack]:
        return [stack for cluster in self.clusters for stack in cluster.stacks]

    def lying(self, width: float, height: float | None) -> Drawing:
        pen, stacks = self.pen, self.stacks
        before, after = (
            max(
                (pen.width(s.text, 600) + GAP for s in stacks if s.text and s.falls == falls),
                default=1,
            )
            for falls in (True, False)
        )
        least = max(LEAST_PLOT * pen.size, before + after + 7 * pen.size)
        rows = Rows(pen, width, [cluster.name for cluster in self.clusters], least)
        wanted = replace(self.wanted, fixed=(True, True))
        scale = level_scale(pen, wanted, before, max(rows.width - after, before + 10))
        rows.axis(scale)
        thick, space = self._thickness(height)
        pieces = [piece for stack in stacks for piece in stack.pieces if piece.texts]
        unnamed = 0
        for name, own, alt, group in self.clusters:
            if group:
                rows.subhead(group)
            strip, clear = rows.add(name, len(own) * thick + space, alt), []
            for lane, stack in enumerate(own):
                top = strip.height / 2 + (lane - len(own) / 2) * thick
                for piece in stack.pieces:
                    box = (scale(piece.start), top), (scale(piece.end), top + thick)
                    unnamed += not self._piece(strip, box, piece)
                if stack.text:
                    sign = -1 if stack.falls else 1
                    x = scale(stack.ends[not stack.falls]) + sign * GAP * 0.8
                    anchor, kind = "end" if stack.falls else "start", _kind(stack)
                    strip.figures.append(Figure(stack.text, x, top + thick / 2, anchor, kind))
                    far = x + sign * pen.width(stack.text, 600)
                    clear.append((min(x, far), max(x, far)))
            rule_strip(strip, scale, clear=clear)
        return rows.drawing(unnamed > 0.3 * len(pieces))

    def _thickness(self, height: float | None) -> tuple[float, float]:
        """Of a bar, and of the space between clusters. They swell to fill a `height`."""
        pen, lanes = self.pen, len(self.clusters[0].stacks)
        lines = max(
            (len(piece.texts) for stack in self.stacks for piece in stack.pieces), default=0
        )
        thick = max(pen.bar if lanes == 1 else pen.leading, lines and lines * pen.inner_size + 4)
        space = 0.4 * pen.bar if lanes == 1 else 0.7 * pen.bar
        swell = (height or 0) / (len(self.clusters) * (lanes * thick + space))
        swell = min(max(swell, 1), 3)
        return thick * swell, space * swell

    def _piece(self, canvas: Canvas, corners: Sequence[tuple[float, float]], piece: Piece) -> bool:
        """Whether it had room for its first line, if it has any."""
        pen, size = self.pen, self.pen.inner_size
        canvas.bar(corners[0], corners[1], piece.ink)
        xs, ys = zip(*corners, strict=True)
        box = Box(min(xs), min(ys), max(xs), max(ys))
        texts = list(piece.texts)
        while texts and (
            max(pen.width(text, 600, size) for text in texts) + 1.5 > box.right - box.left
            or len(texts) * size + 1 > box.bottom - box.top
        ):
            texts.pop()
        for line, text in enumerate(texts):
            y = (box.top + box.bottom + (2 * line + 1 - len(texts)) * size) / 2
            kind = "inner-more" if line else "inner"
            canvas.figures.append(Figure(text, sum(xs) / 2, y, kind=kind, on=piece.ink))
        return bool(texts) or not piece.texts

    def standing(self, width: float, height: float | None) -> Drawing:
        pen, lanes = self.pen, len(self.clusters[0].stacks)
        height = height or usual_height(pen, width)
        wanted = self.wanted
        if wanted.low < 0 and not wanted.fixed[0]:  # room for a figure under the lowest bar
            wanted = replace(
                wanted, low=wanted.low - (wanted.high - wanted.low) * 1.6 * pen.leading / height
            )
        plot = Plot(pen, width, height, wanted, head=pen.leading + 2)
        canvas, y = plot.canvas, plot.y
        slot, centres = plot.slots(len(self.clusters))
        thick = min(slot * (0.8 if lanes > 1 else 0.76) / lanes, WIDEST)
        # Figures go on every bar or on none.
        texts = [stack.text for stack in self.stacks if stack.pieces]
        is_figured = max(pen.width(text, 600) for text in texts) + 1 <= (
            thick if lanes > 1 else slot
        )
        taken = []
        for cluster, centre in zip(self.clusters, centres, strict=True):
            for lane, stack in enumerate(cluster.stacks):
                left = centre + (lane - lanes / 2) * thick
                for piece in stack.pieces:
                    self._piece(
                        canvas, ((left, y(piece.start)), (left + thick, y(piece.end))), piece
                    )
                level = (
                    y(stack.ends[not stack.falls]) + (1 if stack.falls else -1) * 0.72 * pen.size
                )
                text = stack.text if stack.pieces else "–"
                if is_figured and text and level + pen.size / 2 < canvas.height:
                    canvas.figures.append(Figure(text, left + thick / 2, level, kind=_kind(stack)))
                    taken.append(around(left + thick / 2, level, pen.width(text, 600), pen.size))
        plot.part_rules(taken)
        plot.names_under([cluster.name for cluster in self.clusters], centres, slot < pen.size)
        is_few = len(texts) * 3 * pen.size < 2 * width
        return plot.drawing(thick < THINNEST or (is_few and not is_figured))


def _kind(stack: Stack) -> str:
    return "value" if stack.pieces else "remark"

"""The outlines of move, attack and retreat arrows."""

from collections.abc import Mapping
from itertools import accumulate, pairwise

from pipeline.components.maps.render import curves
from pipeline.components.maps.render.board import Arrow
from pipeline.components.maps.render.curves import UNITS, heading
from pipeline.render.geometry import Rect
from pipeline.wargame.hexes import Hex, Lie, distance

OVERLAP = 0.05  # of a head on the counter that it points at
TAIL = 0.4  # the width at which a shaft starts, as a share of that at the head


class ArrowPath:
    """An arrow's smoothed course and its SVG paths. Templates give widths in their own units."""

    def __init__(self, arrow: Arrow, lie: Lie, stacks: Mapping[Hex, Rect], shared: bool) -> None:
        """The arrow stops at a stack, or short of the centre of a hex `shared` with another."""
        self.kind, self.side = arrow.kind, arrow.side
        centres = [complex(*lie.centre(cell)) for cell in arrow.hexes]
        points = curves.sampled(curves.through(curves.relaxed(centres, 0.3)), 20)
        target = stacks.get(arrow.hexes[-1])
        self.strikes = target is not None  # so its head must be drawn over the counters
        stop = target or Rect.around(curves.point(centres[-1]), 0.5 * shared, 0.5 * shared)
        while len(points) > 10 and stop.grown(-OVERLAP).holds(curves.point(points[-2])):
            points.pop()
        # Between neighbouring counters all of it is drawn over them, or little would be seen.
        origin = stacks.get(arrow.hexes[0])
        self.tight = bool(
            origin and target and distance(*arrow.hexes[-2:]) == len(centres) - 1 == 1
        )
        while self.tight and origin and len(points) > 8:
            if not origin.grown(-2 * OVERLAP).holds(curves.point(points[1])):
                break
            del points[0]
        self.points = points

    def _parted(self, length: float) -> tuple[list[complex], complex]:
        """The shaft, up to a head of this length, and the head's direction."""
        shaft, tip = self.points[:-1], self.points[-1]
        while len(shaft) > 1 and abs(tip - shaft[-1]) < length / UNITS + 0.03:
            shaft.pop()
        way = heading(shaft[-1], tip)
        return [*shaft[:-1:2], shaft[-1], tip - way * length / UNITS], way

    def _barbs(self, neck: float, spread: float, length: float) -> list[complex]:
        shaft, way = self._parted(length)
        base, across, sweep = shaft[-1], way * 0.5j / UNITS, way * 0.14 * length / UNITS
        return [
            base + across * neck,
            base + across * spread - sweep,
            self.points[-1],
            base - across * spread - sweep,
            base - across * neck,
        ]

    def spine(self, length: float) -> str:
        return curves.polyline(self._parted(length)[0])

    def head(self, neck: float, spread: float, length: float) -> str:
        """The path of the head, open at the neck so that no line parts it from the shaft."""
        return curves.polyline(self._barbs(neck, spread, length))

    def outline(self, neck: float, spread: float, length: float) -> str:
        """The path round the whole arrow, whose shaft widens from its tail to its neck."""
        shaft, _ = self._parted(length)
        run = [0, *accumulate(abs(b - a) for a, b in pairwise(shaft))]
        left, right = [], []
        for (a, b), gone in zip(pairwise(shaft), run, strict=False):
            across = heading(a, b) * 0.5j * neck / UNITS * (TAIL + (1 - TAIL) * gone / run[-1])
            left.append(a + across)
            right.append(a - across)
        return curves.polyline([*left, *self._barbs(neck, spread, length), *right[::-1]]) + "z"

"""The rectangle that a map fills, and the scale at which it is printed.

Boxes are measured in hexes: neighbours' centres are 1 apart.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import product
from math import floor, fsum

from pipeline.render.geometry import Rect
from pipeline.wargame.grids import Extent, Geomorphic, Grid
from pipeline.wargame.hexes import PITCH, Hex, Point

RULE = 0.5  # points outside the neatline, which its stroke needs
SAFE = 9  # points: printers want type this far from the fold
LEAST_HEX = 0.05  # points
PACKED = 40  # things in one hex, beyond which more make no difference


def span(grid: Grid, extent: Extent, whole: bool) -> Rect:
    """The rectangle through the centres of the outermost hexes, or round the `whole` of them."""
    (first, last), (low, high) = extent
    start = grid.lie.corner((3 * first - 2 * whole, low - whole))
    return Rect(*start, *grid.lie.corner((3 * last + 2 * whole, high + whole)))


def bounds(grid: Grid, cells: Iterable[Hex]) -> Rect:
    """The rectangle round some hexes, cut at the half hexes in which geomorphic boards end."""
    box = span(grid, Extent.of(cells), whole=True)
    if not isinstance(grid, Geomorphic):
        return box
    edge = span(grid, Extent.of(grid.names), whole=False)
    return Rect(*map(max, box[:2], edge[:2]), *map(min, box[2:], edge[2:]))


@dataclass(frozen=True)
class Frame:
    """A map at one size. On a spread, `fold` is where the gutter crosses it."""

    neatline: Rect
    size: float  # of a hex, in points
    index: float = 0  # the width of the strip for coordinates, above and to the left, in points
    fold: float | None = None

    @classmethod
    def fitted(cls, box: Rect, width: float, depth: float, index: float = 0) -> "Frame":
        edges = index + 2 * RULE
        size = min((width - edges) / box.width, (depth - edges) / box.height)
        return cls(box, max(size, LEAST_HEX), index)

    @classmethod
    def folded(cls, grid: Grid, box: Rect, width: float, depth: float, index: float = 0) -> "Frame":
        """Fit a map over two pages of this `width` each, with the fold between hex centres."""
        step = 0.5 if grid.lie.pointed else PITCH
        fold = (floor(box.centre[0] / step) + 0.5) * step
        wider = box._replace(right=box.left + max(fold - box.left, box.right - fold))
        return replace(cls.fitted(wider, width, depth, index), neatline=box, fold=fold)

    def outer(self, half: str | None = None) -> Rect:
        """The box round all that is drawn, or all that is on one page of a spread."""
        box, strip = self.neatline.grown(RULE / self.size), self.index / self.size
        box = box._replace(left=box.left - strip, top=box.top - strip)
        if half and self.fold is not None:
            return box._replace(**{"right" if half == "left" else "left": self.fold})
        return box

    def page_of(self, point: Point, clear: float = SAFE) -> Rect:
        """The part within the neatline on the same page as a point, so far `clear` of the fold."""
        if self.fold is None:
            return self.neatline
        if point[0] < self.fold:
            return self.neatline._replace(right=self.fold - clear / self.size)
        return self.neatline._replace(left=self.fold + clear / self.size)


class Obstacles:
    """Weighted boxes for what is already on the map, so that lettering can keep clear of it."""

    def __init__(self) -> None:
        self._near: dict[tuple[int, int], list[tuple[Rect, float]]] = {}

    @staticmethod
    def _squares(box: Rect) -> Iterable[tuple[int, int]]:
        left, top, right, bottom = map(floor, box)
        return product(range(left, right + 1), range(top, bottom + 1))

    def add(self, box: Rect, weight: float) -> None:
        for square in self._squares(box):
            near = self._near.setdefault(square, [])
            if len(near) < PACKED:
                near.append((box, weight))

    def cost(self, box: Rect, least: float = 0) -> float:
        """The area that a box would cover of things that weigh `least` or more, by weight."""
        near = {item for square in self._squares(box) for item in self._near.get(square, ())}
        return fsum(box.overlap(other) * weight for other, weight in near if weight >= least)

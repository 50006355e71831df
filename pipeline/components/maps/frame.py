"""The rectangle that a map fills, and the scale at which it is printed."""

from collections.abc import Iterable
from typing import NamedTuple

from pipeline.wargame.grids import Extent, Geomorphic, Grid
from pipeline.wargame.hexes import Hex, Point


class Box(NamedTuple):
    """In hexes: neighbours' centres are 1 apart."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> "Box":
        x, y = centre
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom

    def overlap(self, other: "Box") -> float:
        across = min(self.right, other.right) - max(self.left, other.left)
        if across <= 0:
            return 0
        return across * max(min(self.bottom, other.bottom) - max(self.top, other.top), 0)

    def moved_into(self, other: "Box") -> "Box":
        dx = max(other.left - self.left, 0) or min(other.right - self.right, 0)
        dy = max(other.top - self.top, 0) or min(other.bottom - self.bottom, 0)
        return Box(self.left + dx, self.top + dy, self.right + dx, self.bottom + dy)


def span(grid: Grid, extent: Extent, whole: bool) -> Box:
    """Through the centres of the outermost hexes, or round the `whole` of them."""
    (first, last), (low, high) = extent
    start = grid.lie.corner((3 * first - 2 * whole, low - whole))
    return Box(*start, *grid.lie.corner((3 * last + 2 * whole, high + whole)))


def bounds(grid: Grid, cells: Iterable[Hex]) -> Box:
    """Geomorphic boards end in half hexes."""
    box = span(grid, Extent.of(cells), whole=True)
    if not isinstance(grid, Geomorphic):
        return box
    edge = span(grid, Extent.of(grid.names), whole=False)
    return Box(*map(max, box[:2], edge[:2]), *map(min, box[2:], edge[2:]))

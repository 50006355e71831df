"""The geometry of a field of squares.

A square is known by a `Hex`, so that grids, crops and positions serve for both: its file is its
column, and its level is twice its row, plus one in an odd column.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import pairwise, product
from math import floor

from pipeline.wargame.hexes import Corner, Hex, Lie, Point

STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))


def square(column: int, row: int) -> Hex:
    return Hex.at(column, 2 * row + column % 2)


def merged(region: Collection[Hex], corners: Callable[[Hex], list[Corner]]) -> list[list[Corner]]:
    """Each closed boundary of some polygons: what is left of their sides, less the shared ones."""
    rings = map(corners, sorted(region))
    sides = dict.fromkeys(side for ring in rings for side in pairwise([*ring, ring[0]]))
    onward = defaultdict(list)
    for a, b in sides:
        if (b, a) not in sides:
            onward[a].append(b)
    loops = []
    for corner in list(onward):
        loop = []
        while onward[corner]:
            loop.append(corner)
            corner = onward[corner].pop()
        loops += [loop] if loop else []
    return loops


@dataclass(frozen=True)
class Squares(Lie):
    """Squares of side 1. A diagonal step counts as one, but neighbours share a side."""

    cell = "square"
    pitch = 1

    def corner(self, corner: Corner) -> Point:
        return corner[0] - 0.5, corner[1] - 0.5

    def centre(self, cell: Hex) -> Point:
        return cell.file, cell.level // 2

    def hex_at(self, point: Point) -> Hex:
        return square(floor(point[0] + 0.5), floor(point[1] + 0.5))

    def neighbours(self, cell: Hex) -> tuple[Hex, ...]:
        return tuple(square(cell.file + x, cell.level // 2 + y) for x, y in STEPS)

    def corners(self, cell: Hex) -> list[Corner]:
        x, y = cell.file, cell.level // 2
        return [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]

    def adjoining(self, corner: Corner) -> list[Corner]:
        return [(corner[0] + x, corner[1] + y) for x, y in STEPS]

    def distance(self, a: Hex, b: Hex) -> int:
        return max(abs(a.file - b.file), abs(a.level // 2 - b.level // 2))

    def within(self, centre: Hex, reach: int) -> list[Hex]:
        steps = product(range(-reach, reach + 1), repeat=2)
        return [square(centre.file + x, centre.level // 2 + y) for x, y in steps]

    def line(self, a: Hex, b: Hex) -> list[Hex]:
        (ax, ay), (bx, by), steps = self.centre(a), self.centre(b), self.distance(a, b)
        shares = (step / steps for step in range(1, steps + 1))
        return [a, *(self.hex_at((ax + (bx - ax) * t, ay + (by - ay) * t)) for t in shares)]

    def outlines(self, region: Collection[Hex]) -> Iterator[list[Corner]]:
        return iter(merged(region, self.corners))

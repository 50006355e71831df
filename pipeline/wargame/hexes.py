"""The geometry of a field of hexes, whatever they are called.

A field has straight files of hexes: columns if their tops are flat, rows if they are pointed.
Everything here is worked for columns, and `Lie` turns it over for rows.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import atan2, degrees, dist, floor, sqrt
from typing import ClassVar, NamedTuple

Point = tuple[float, float]
Corner = tuple[int, int]  # in thirds of the step between files, and in halves of a hex

PITCH = sqrt(3) / 2  # from one file to the next; neighbours' centres are 1 apart
# Side n of a hex runs from corner n to corner n + 1, and faces step n.
STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
CORNERS = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0))


class Hex(NamedTuple):
    """Axial coordinates: the file, and the slanting line that crosses it here."""

    file: int
    slant: int

    @property
    def level(self) -> int:
        """How far along its file it lies, in halves of a hex."""
        return 2 * self.slant + self.file

    @classmethod
    def at(cls, file: int, level: int) -> "Hex":
        return cls(file, (level - file) // 2)


Hexside = tuple[Hex, Hex]


def distance(a: Hex, b: Hex) -> int:
    files, slants = a.file - b.file, a.slant - b.slant
    return max(abs(files), abs(slants), abs(files + slants))


@lru_cache(1 << 14)
def neighbours(cell: Hex) -> tuple[Hex, ...]:
    return tuple(Hex(cell.file + files, cell.slant + slants) for files, slants in STEPS)


def within(centre: Hex, reach: int) -> list[Hex]:
    return [
        Hex(centre.file + files, centre.slant + slants)
        for files in range(-reach, reach + 1)
        for slants in range(max(-reach, -files - reach), min(reach, reach - files) + 1)
    ]


def nearest(file: float, slant: float) -> Hex:
    """The hex that holds a point given in fractions of the coordinates."""
    low = Hex(floor(file), floor(slant))

    def miss(cell: Hex) -> float:
        files, slants = cell.file - file, cell.slant - slant
        return files * files + files * slants + slants * slants

    return min((Hex(low.file + f, low.slant + s) for f in (0, 1) for s in (0, 1)), key=miss)


def line(a: Hex, b: Hex) -> list[Hex]:
    """A shortest chain of hexes, as straight as may be. Along a spine it keeps to one level."""
    steps = distance(a, b)
    lean = -1e-6 if a.level % 2 else 1e-6
    return [a] + [
        nearest(
            a.file + (b.file - a.file) * step / steps,
            a.slant + (b.slant - a.slant) * step / steps - lean,
        )
        for step in range(1, steps + 1)
    ]


def corners(cell: Hex) -> list[Corner]:
    across, along = 3 * cell.file, cell.level
    return [(across + x, along + y) for x, y in CORNERS]


def outlines(region: Collection[Hex]) -> Iterator[list[Corner]]:
    """Each closed boundary of a region. Those of its holes run the other way round."""
    onward: dict[Corner, Corner] = {}
    for cell in sorted(region):
        sides = [index for index, other in enumerate(neighbours(cell)) if other not in region]
        around = corners(cell) if sides else []
        onward.update((around[index], around[(index + 1) % 6]) for index in sides)
    for corner in list(onward):
        loop = []
        while corner in onward:
            loop.append(corner)
            corner = onward.pop(corner)
        if loop:
            yield loop


def _point(corner: Corner) -> Point:
    return corner[0] * PITCH / 3, corner[1] / 2


def joined(runs: list[list[Corner]]) -> list[list[Corner]]:
    """The runs, each joined to the one before it if they share an end."""
    whole: list[list[Corner]] = []
    for run in runs:
        if not whole or {run[0], run[-1]}.isdisjoint((whole[-1][0], whole[-1][-1])):
            whole.append([*run])
            continue
        if whole[-1][-1] not in (run[0], run[-1]):
            whole[-1].reverse()
        whole[-1] += (run if run[0] == whole[-1][-1] else run[::-1])[1:]
    return whole


@dataclass(frozen=True)
class Lie:
    """How the field lies on the page, where x runs right and y down.

    Maps ask it all their geometry, so a subclass can put squares or named places in place of hexes.
    """

    pointed: bool = False
    cell: ClassVar[str] = "hex"
    pitch: ClassVar[float] = PITCH

    def corner(self, corner: Corner) -> Point:
        x, y = _point(corner)
        return (y, x) if self.pointed else (x, y)

    def centre(self, cell: Hex) -> Point:
        return self.corner((3 * cell.file, cell.level))

    def hex_at(self, point: Point) -> Hex:
        across, along = point[::-1] if self.pointed else point
        return nearest(across / PITCH, along - across / PITCH / 2)

    def bearing(self, a: Hex, b: Hex) -> float:
        """In degrees, clockwise from the top of the page."""
        (ax, ay), (bx, by) = self.centre(a), self.centre(b)
        return round(degrees(atan2(bx - ax, ay - by)), 6) % 360

    def neighbours(self, cell: Hex) -> tuple[Hex, ...]:
        return neighbours(cell)

    def corners(self, cell: Hex) -> list[Corner]:
        return corners(cell)

    def distance(self, a: Hex, b: Hex) -> int:
        return distance(a, b)

    def within(self, centre: Hex, reach: int) -> list[Hex]:
        return within(centre, reach)

    def line(self, a: Hex, b: Hex) -> list[Hex]:
        return line(a, b)

    def outlines(self, region: Collection[Hex]) -> Iterator[list[Corner]]:
        return outlines(region)

    def track(self, cells: Sequence[Hex]) -> list[Point]:
        """The points that an arrow through these hexes is drawn by."""
        return list(map(self.centre, cells))

    def ends(self, side: Hexside) -> tuple[Corner, Corner]:
        """The two corners that neighbours share."""
        index, around = self.neighbours(side[0]).index(side[1]), self.corners(side[0])
        return around[index], around[(index + 1) % len(around)]

    def adjoining(self, corner: Corner) -> list[Corner]:
        x, y = corner
        way = 1 if x % 3 == 2 else -1
        return [(x + 2 * way, y), (x - way, y - 1), (x - way, y + 1)]

    def _walk(self, start: Corner, goal: Corner) -> list[Corner]:
        """From corner to corner along hexsides, ever nearer the goal and near the straight line."""
        at = self.corner
        walked, origin, target = [start], at(start), at(goal)

        def detour(corner: Corner) -> float:
            return round(dist(origin, at(corner)) + dist(at(corner), target), 9)

        while walked[-1] != goal:
            left = dist(at(walked[-1]), target) - 1e-9
            nearer = (to for to in self.adjoining(walked[-1]) if dist(at(to), target) < left)
            walked.append(min(nearer, key=detour))
        return walked

    def course(self, sides: list[Hexside]) -> list[Corner]:
        """An unbroken run of corners that takes in these hexsides in order, filling any gaps."""
        pairs = list(map(self.ends, sides))
        run = list(pairs[0])
        for index, (before, pair) in enumerate(pairwise(pairs)):
            if set(pair) == set(before):
                continue
            starts = run[-1:] if index or len(run) > 2 else run
            link = min((self._walk(start, end) for start in starts for end in pair), key=len)
            if link[0] != run[-1]:
                run.reverse()
            run += [*link[1:], pair[0] if link[-1] == pair[1] else pair[1]]
        return run

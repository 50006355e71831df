"""The lines on a map as SVG paths: outlines, routes with their bridges, and arrows.

Points are complex numbers. Smoothing and wobble make a line look drawn by hand.
"""

from cmath import phase
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from math import degrees
from typing import NamedTuple
from zlib import crc32

from pipeline.components.maps.render.board import WATERS, WAYS, Arrow, MapBoard, Route
from pipeline.render.geometry import Rect
from pipeline.wargame.grids import Geomorphic
from pipeline.wargame.hexes import Corner, Hex, Lie, Point

UNITS = 100  # to a hex, in the templates
Cubic = tuple[complex, complex, complex, complex]
Speck = tuple[float, float, float]


def point(z: complex) -> Point:
    return z.real, z.imag


@lru_cache(1 << 13)  # hexes share their corners
def xy(z: complex) -> str:
    return f"{round(z.real * UNITS, 1):zg} {round(z.imag * UNITS, 1):zg}"


def heading(a: complex, b: complex) -> complex:
    return (b - a) / abs(b - a) if a != b else 1


def chance(*seed: object) -> float:
    """A pseudo-random number from 0 to 1 that depends only on the seed, so builds repeat."""
    return crc32(b"%d" % crc32(repr(seed).encode())) / 2**32


@lru_cache(1 << 13, typed=True)
def wobble(reach: float, *seed: object) -> complex:
    return complex(chance(0, *seed) - 0.5, chance(*seed, 1) - 0.5) * 2 * reach


def polyline(points: Iterable[complex]) -> str:
    return "M" + "L".join(map(xy, points))


def relaxed(points: Sequence[complex], share: float) -> list[complex]:
    """Smooth a line by moving each inner point toward the middle of its neighbours."""
    inner = zip(points, points[1:], points[2:], strict=False)
    return [points[0], *(b + share * ((a + c) / 2 - b) for a, b, c in inner), points[-1]]


def through(points: Sequence[complex]) -> list[Cubic]:
    """A Catmull-Rom curve, as one piece from each point to the next."""
    padded = [points[0], *points, points[-1]]
    fours = zip(padded, padded[1:], padded[2:], padded[3:], strict=False)
    return [(b, b + (c - a) / 6, c - (d - b) / 6, c) for a, b, c, d in fours]


def curve(pieces: Sequence[Cubic]) -> str:
    return f"M{xy(pieces[0][0])}" + "".join(f"C{xy(b)} {xy(c)} {xy(d)}" for _, b, c, d in pieces)


def sampled(pieces: Sequence[Cubic], steps: int = 8) -> list[complex]:
    shares = [step / steps for step in range(1, steps + 1)]
    return [pieces[0][0]] + [
        (1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d
        for a, b, c, d in pieces
        for t in shares
    ]


def rounded(loop: Sequence[complex]) -> str:
    """A closed curve that touches the middle of each side of a polygon."""
    bends = (f"Q{xy(a)} {xy((a + b) / 2)}" for a, b in pairwise([*loop, loop[0]]))
    return f"M{xy((loop[-1] + loop[0]) / 2)}{''.join(bends)}z"


def scalloped(loop: Sequence[complex], outward: complex) -> str:
    """A closed path with bulges, like foliage. `outward` turns its direction to point outside."""
    marks = [
        a + (b - a) * (share + 0.14 * (chance(xy(a), share) - 0.5))
        for a, b in pairwise([*loop, loop[0]])
        for share in (0.17, 0.5, 0.83)
    ]
    bulges = (
        f"Q{xy((a + b) / 2 + (b - a) * outward * (0.35 + 0.3 * chance(xy(a))))} {xy(b)}"
        for a, b in pairwise([*marks, marks[0]])
    )
    return f"M{xy(marks[0])}{''.join(bulges)}z"


@lru_cache(256)  # a texture is drawn again for each weight of line
def scatter(seed: str, side: float, count: int, stray: float = 0.3) -> tuple[Speck, ...]:
    """For templates: `count` staggered rows of points in a square, each with a value of 0 to 1."""
    step, specks = side / count, []
    for row in range(count):
        for column in range(count):
            at = complex(column + 0.25 + row % 2 / 2, row + 0.5) + wobble(stray, seed, row, column)
            x, y = round(at.real * step, 1), round(at.imag * step, 1)
            specks.append((x, y, chance(column, seed, row)))
    return tuple(specks)


BESIDE = 0.11 + 0.14j  # a railway keeps clear of a road in the same hex
RUN_OFF = 1.1  # hexes beyond the edge of the map


class RoutePath(NamedTuple):
    smooth: str
    exact: str  # from corner to corner, or from centre to centre


class Bridge(NamedTuple):
    x: float
    y: float
    angle: float


class Network:
    """All the routes of a map as SVG paths, with their bridges.

    A route's points, at hex centres or corners, are smoothed, jittered and joined by a curve. Each
    point is remembered, so routes that meet share it. A bridge goes where a way through two hexes
    comes nearest to the water along the side between them.
    """

    def __init__(self, board: MapBoard, built: Collection[Hex]) -> None:
        """A road runs to the middle of a hex that is `built` on, and may end there."""
        self.board, self.built, self.lie = board, built, board.grid.lie
        self.lines: dict[str, list[RoutePath]] = {}
        self.points: list[complex] = []  # along all of them, for labels to avoid
        self._stops: dict[tuple[str, Hex], complex] = {}
        self._bends: dict[Corner, complex] = {}
        self._visits = Counter((r.kind, cell) for r in board.routes for cell in r.hexes)
        self._ends = {(r.kind, r.hexes[n]) for r in board.routes if r.hexes for n in (0, -1)}
        self._ways: dict[frozenset[Corner], list[Cubic]] = {}
        self._waters: dict[frozenset[Corner], list[Cubic]] = {}
        for route in board.routes:
            line = self._along(route) if route.corners else self._through(route)
            self.lines.setdefault(route.kind, []).append(line)

    def _centre(self, cell: Hex) -> complex:
        return complex(*self.lie.centre(cell))

    def _through(self, route: Route) -> RoutePath:
        centres = [self._centre(cell) for cell in route.hexes]
        points = []
        for cell, centre, eased in zip(route.hexes, centres, relaxed(centres, 0.42), strict=True):
            stop = centre if cell in self.built else eased + wobble(0.035, *cell)
            if route.kind == "railway" and self._visits["road", cell]:
                stop += BESIDE
            # Routes that meet in a hex meet at the point that the first of them chose.
            family = "road" if route.kind == "trail" else route.kind
            points.append(self._stops.setdefault((family, cell), stop))
        before = self._exit(route.kind, route.hexes[0], points[0], points[1])
        after = self._exit(route.kind, route.hexes[-1], points[-1], points[-2])
        pieces = through([*before, *points, *after])
        if route.kind in WAYS:
            for side, piece in zip(pairwise(route.hexes), pieces[len(before) :], strict=False):
                if side[1] in self.lie.neighbours(side[0]):  # not if it cuts a square's corner
                    self._ways.setdefault(frozenset(self.lie.ends(side)), []).append(piece)
        return self._line(pieces, centres)

    def _exit(self, kind: str, cell: Hex, end: complex, inner: complex) -> list[complex]:
        """A point off the map, if a route ends in an edge hex and is heading outward."""
        if cell in self.built or self._visits[kind, cell] > 1:
            return []
        ahead = self.lie.hex_at(point(end + heading(inner, end)))
        if isinstance(self.board.grid, Geomorphic) and (kind, ahead) in self._ends:
            return [self._centre(ahead)]  # to meet its fellow on the next board
        beyond = [near for near in self.lie.neighbours(cell) if near not in self.board.grid.names]
        outward = sum(self._centre(near) - self._centre(cell) for near in beyond)
        way = heading(inner, end)
        if abs(outward) < 0.1 or (way / heading(0, outward)).real < 0.3:
            return []
        return [end + RUN_OFF * heading(0, way + heading(0, outward))]

    def _along(self, route: Route) -> RoutePath:
        exact = [complex(*self.lie.corner(corner)) for corner in route.corners]
        points = [
            self._bends.setdefault(corner, eased + wobble(0.03, *corner))
            for corner, eased in zip(route.corners, relaxed(exact, 0.22), strict=True)
        ]
        before, after = self._mouth(exact[0]), self._mouth(exact[-1])
        pieces = through([*before, *points, *after])
        if route.kind in WATERS:
            for index, side in enumerate(pairwise(route.corners), len(before)):
                self._waters[frozenset(side)] = pieces[max(index - 1, 0) : index + 2]
        return self._line(pieces, exact)

    def _mouth(self, corner: complex) -> list[complex]:
        """A point off the map, if a route along hexsides ends at a corner on its edge."""
        around = {self.lie.hex_at(point(corner + 0.3 * 1j ** (n / 3))) for n in range(12)}
        outward = sum(self._centre(c) - corner for c in around if c not in self.board.grid.names)
        return [corner + RUN_OFF * heading(0, outward)] if abs(outward) > 0.1 else []

    def _line(self, pieces: list[Cubic], exact: list[complex]) -> RoutePath:
        self.points += sampled(pieces, 3)
        return RoutePath(curve(pieces), polyline(exact))

    @property
    def bridges(self) -> Iterator[Bridge]:
        listed = self.board.bridges
        crossings = [side for side in self._ways if side in self._waters] if listed is None else []
        for side in listed or ():
            key, (a, b) = frozenset(self.lie.ends(side)), map(self._centre, side)
            self._ways.setdefault(key, through([a, b]))
            crossings.append(key)
        for key in crossings:
            middle = sum(complex(*self.lie.corner(corner)) for corner in key) / 2
            water = sampled(self._waters[key], 12) if key in self._waters else [middle]
            for piece in dict.fromkeys(self._ways[key]):
                steps = pairwise(sampled([piece], 24))
                a, b = min(steps, key=lambda step: min(abs(sum(step) / 2 - z) for z in water))
                at = (a + b) / 2 * UNITS
                yield Bridge(round(at.real, 1), round(at.imag, 1), round(degrees(phase(b - a))))


OVERLAP = 0.05  # of a head on the counter that it points at
TIGHT = (-0.19, 0.28)  # the ends of an arrow between neighbours, from the side that parts them
TAIL = 0.4  # the width at which a shaft starts, as a share of that at the head


class ArrowPath:
    """An arrow's smoothed course and its SVG paths. Templates give widths in their own units."""

    def __init__(self, arrow: Arrow, lie: Lie, stacks: Mapping[Hex, Rect], shared: bool) -> None:
        """The arrow stops at a stack, or short of the centre of a hex `shared` with another."""
        self.kind, self.side = arrow.kind, arrow.side
        centres = [complex(*at) for at in lie.track(arrow.hexes)]
        points = sampled(through(relaxed(centres, 0.3)), 20)
        target = stacks.get(arrow.hexes[-1])
        self.strikes = target is not None  # so its head must be drawn over the counters
        stop = target or Rect.around(point(centres[-1]), 0.5 * shared, 0.5 * shared)
        while len(points) > 10 and stop.grown(-OVERLAP).holds(point(points[-2])):
            points.pop()
        # From a counter to its neighbour all of it is drawn over them, or little would be seen.
        origin = stacks.get(arrow.hexes[0])
        is_step = lie.distance(*arrow.hexes[-2:]) == len(centres) - 1 == 1
        self.tight = bool(origin and is_step and (target or arrow.kind == "attack"))
        self.strikes |= self.tight
        if self.tight:
            start, way = centres[0], centres[1] - centres[0]
            tail, tip = (start + way / 2 + heading(0, way) * end for end in TIGHT)
            if abs(way) > 1.01:  # squares on a diagonal are further apart
                tail, tip = start + heading(0, way) * (0.5 + TIGHT[0]), points[-1]
            points = [tail + (tip - tail) * step / 12 for step in range(13)]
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
        return polyline(self._parted(length)[0])

    def head(self, neck: float, spread: float, length: float) -> str:
        """The path of the head, open at the neck so that no line parts it from the shaft."""
        return polyline(self._barbs(neck, spread, length))

    def outline(self, neck: float, spread: float, length: float) -> str:
        """The path round the whole arrow, whose shaft widens from its tail to its neck."""
        shaft, _ = self._parted(length)
        run = [0, *accumulate(abs(b - a) for a, b in pairwise(shaft))]
        left, right = [], []
        for (a, b), gone in zip(pairwise(shaft), run, strict=False):
            across = heading(a, b) * 0.5j * neck / UNITS * (TAIL + (1 - TAIL) * gone / run[-1])
            left.append(a + across)
            right.append(a - across)
        return polyline([*left, *self._barbs(neck, spread, length), *right[::-1]]) + "z"

"""Roads, railways and rivers as curves, and the bridges where they cross."""

from cmath import phase
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import pairwise
from math import degrees
from typing import NamedTuple

from pipeline.components.maps.render import curves
from pipeline.components.maps.render.board import WATERS, WAYS, MapBoard, Route
from pipeline.components.maps.render.curves import UNITS, Cubic, heading
from pipeline.wargame import hexes
from pipeline.wargame.grids import Geomorphic
from pipeline.wargame.hexes import Corner, Hex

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
        for cell, centre, eased in zip(
            route.hexes, centres, curves.relaxed(centres, 0.42), strict=True
        ):
            stop = centre if cell in self.built else eased + curves.wobble(0.035, *cell)
            if route.kind == "railway" and self._visits["road", cell]:
                stop += BESIDE
            # Routes that meet in a hex meet at the point that the first of them chose.
            family = "road" if route.kind == "trail" else route.kind
            points.append(self._stops.setdefault((family, cell), stop))
        before = self._exit(route.kind, route.hexes[0], points[0], points[1])
        after = self._exit(route.kind, route.hexes[-1], points[-1], points[-2])
        pieces = curves.through([*before, *points, *after])
        if route.kind in WAYS:
            for side, piece in zip(pairwise(route.hexes), pieces[len(before) :], strict=False):
                self._ways.setdefault(frozenset(hexes.ends(side)), []).append(piece)
        return self._line(pieces, centres)

    def _exit(self, kind: str, cell: Hex, end: complex, inner: complex) -> list[complex]:
        """A point off the map, if a route ends in an edge hex and is heading outward."""
        if cell in self.built or self._visits[kind, cell] > 1:
            return []
        ahead = self.lie.hex_at(curves.point(end + heading(inner, end)))
        if isinstance(self.board.grid, Geomorphic) and (kind, ahead) in self._ends:
            return [self._centre(ahead)]  # to meet its fellow on the next board
        beyond = [near for near in hexes.neighbours(cell) if near not in self.board.grid.names]
        outward = sum(self._centre(near) - self._centre(cell) for near in beyond)
        way = heading(inner, end)
        if abs(outward) < 0.1 or (way / heading(0, outward)).real < 0.3:
            return []
        return [end + RUN_OFF * heading(0, way + heading(0, outward))]

    def _along(self, route: Route) -> RoutePath:
        exact = [complex(*self.lie.corner(corner)) for corner in route.corners]
        points = [
            self._bends.setdefault(corner, eased + curves.wobble(0.03, *corner))
            for corner, eased in zip(route.corners, curves.relaxed(exact, 0.22), strict=True)
        ]
        before, after = self._mouth(exact[0]), self._mouth(exact[-1])
        pieces = curves.through([*before, *points, *after])
        if route.kind in WATERS:
            for index, side in enumerate(pairwise(route.corners), len(before)):
                self._waters[frozenset(side)] = pieces[max(index - 1, 0) : index + 2]
        return self._line(pieces, exact)

    def _mouth(self, corner: complex) -> list[complex]:
        """A point off the map, if a route along hexsides ends at a corner on its edge."""
        around = {self.lie.hex_at(curves.point(corner + 0.3 * 1j ** (n / 3))) for n in range(12)}
        outward = sum(self._centre(c) - corner for c in around if c not in self.board.grid.names)
        return [corner + RUN_OFF * heading(0, outward)] if abs(outward) > 0.1 else []

    def _line(self, pieces: list[Cubic], exact: list[complex]) -> RoutePath:
        self.points += curves.sampled(pieces, 3)
        return RoutePath(curves.curve(pieces), curves.polyline(exact))

    @property
    def bridges(self) -> Iterator[Bridge]:
        listed = self.board.bridges
        crossings = [side for side in self._ways if side in self._waters] if listed is None else []
        for side in listed or ():
            key, (a, b) = frozenset(hexes.ends(side)), map(self._centre, side)
            self._ways.setdefault(key, curves.through([a, b]))
            crossings.append(key)
        for key in crossings:
            middle = sum(complex(*self.lie.corner(corner)) for corner in key) / 2
            water = curves.sampled(self._waters[key], 12) if key in self._waters else [middle]
            for piece in dict.fromkeys(self._ways[key]):
                steps = pairwise(curves.sampled([piece], 24))
                a, b = min(steps, key=lambda step: min(abs(sum(step) / 2 - z) for z in water))
                at = (a + b) / 2 * UNITS
                yield Bridge(round(at.real, 1), round(at.imag, 1), round(degrees(phase(b - a))))

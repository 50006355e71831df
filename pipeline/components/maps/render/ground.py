"""A map's hexes, terrain and zones as geometry, which depends on neither its size nor its units."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property, partial
from itertools import chain, groupby, product
from math import floor
from typing import Any, NamedTuple

from pipeline.components.maps.model.marks import MapLabel
from pipeline.components.maps.render import curves, tactical
from pipeline.components.maps.render.board import HexArea, MapBoard
from pipeline.components.maps.render.curves import UNITS, Network, scatter, xy
from pipeline.components.maps.render.layout import bounds, span
from pipeline.render.context import RenderContext, ScopedMemo
from pipeline.render.theme import Theme
from pipeline.wargame import hexes
from pipeline.wargame.grids import Geomorphic
from pipeline.wargame.hexes import Corner, Hex, Lie


class Looks(NamedTuple):
    """What the theme says about the look of maps."""

    kinds: dict[str, dict[str, Any]]  # of terrain, in the order in which they are painted
    labels: dict[str, dict[str, Any]]
    tile: Callable[..., str]  # the address of a texture or motif, which is drawn only once


_looks: ScopedMemo[None, Looks] = ScopedMemo()


def looks(context: "RenderContext") -> Looks:
    if not (memo := _looks.of(context)):
        tables, tile = context.theme.module("maps/kinds.html"), partial(_tile, context.theme)
        memo[None] = Looks(getattr(tables, "kinds", {}), getattr(tables, "labels", {}), tile)
    return memo[None]


def _tile(
    theme: Theme, name: str, ink: str, ground: str, line: float, variant: int | None = None
) -> str:
    values = {"name": name, "ink": ink, "ground": ground, "line": line, "variant": variant}
    return theme.art("maps/tile.html", scatter=scatter, **values)


WANDER = 0.07  # how far a natural edge strays from the corner of a hex
VARIANTS = 3


class MotifPlace(NamedTuple):
    x: float
    y: float
    variant: int


class Patch:
    """Some hexes, with the outlines that a template may draw them by."""

    def __init__(
        self, area: HexArea, cells: Collection[Hex], lie: Lie, marked: Collection[Hex] | None = None
    ) -> None:
        """`marked` are the hexes that get the terrain's motif, if not all do."""
        self.name, self.pattern, self.colour = area.name, area.pattern, area.colour
        self.cells, self._lie, self._joins = cells, lie, area.joins
        self._marked = cells if marked is None else marked

    @cached_property
    def _loops(self) -> list[list[Corner]]:
        return list(self._lie.outlines(self.cells))

    def _points(self, loop: list[Corner]) -> list[complex]:
        return [complex(*self._lie.corner(corner)) for corner in loop]

    def _wandering(self) -> Iterator[list[complex]]:
        for loop in self._loops:
            points = self._points(loop)
            if len(loop) > 14:  # a long edge loses some of its zigzag
                points = curves.relaxed([points[-1], *points, points[0]], 0.25)[1:-1]
            yield [z + curves.wobble(WANDER, *at) for z, at in zip(points, loop, strict=True)]

    @cached_property
    def hexes(self) -> str:
        return "".join(curves.polyline(self._points(loop)) + "z" for loop in self._loops)

    @cached_property
    def smooth(self) -> str:
        return "".join(map(curves.rounded, self._wandering()))

    @cached_property
    def leafy(self) -> str:
        outward = 1j if self._lie.pointed else -1j
        return "".join(curves.scalloped(loop, outward) for loop in self._wandering())

    def contour(self, terrace: int) -> str:
        """Its outline as a hill's, with so many other contours outside it."""
        return "".join(tactical.contour(loop, self._lie, terrace) for loop in self._loops)

    @cached_property
    def roofs(self) -> list[tactical.Roof]:
        return list(tactical.roofs(self.cells, self._joins, self._lie))

    @cached_property
    def spots(self) -> list[MotifPlace]:
        """The places where the terrain's motif is drawn."""
        centres = ((self._lie.centre(cell), curves.chance(*cell)) for cell in sorted(self._marked))
        return [
            MotifPlace(round(x * UNITS, 1), y * UNITS, int(luck * VARIANTS))
            for (x, y), luck in centres
        ]

    def touches(self, others: Iterable[Collection[Hex]]) -> bool:
        return any(cell in other for other in others for cell in self.cells)

    def tiles(self, side: float) -> list[tuple[float, float]]:
        """The top left corners of the squares that cover it."""
        reach, step = (-0.65, 0.65), side / UNITS
        squares = {
            (floor((x + dx) / step), floor((y + dy) / step))
            for x, y in map(self._lie.centre, self.cells)
            for dx, dy in product(reach, reach)
        }
        return [(column * side, row * side) for column, row in sorted(squares)]


def overflowing(cells: frozenset[Hex], on_map: Collection[Hex], lie: Lie) -> frozenset[Hex]:
    """Extend an area just off the map, so that a coast or a wood is not rounded at the edge."""
    near = {off for cell in cells for off in lie.neighbours(cell) if off not in on_map}
    beyond = {
        off for off in near if all(n in cells or n not in on_map for n in lie.neighbours(off))
    }
    further = {
        far
        for far in {far for off in beyond for far in lie.neighbours(off)}
        if not any(n in on_map for n in lie.neighbours(far))
    }
    return cells | beyond | further


def lattice(cells: Collection[Hex], lie: Lie) -> list[str]:
    """The sides of all the hexes, as a path for each file: a few long lines paint quickly."""

    def at(corner: Corner) -> str:
        return xy(complex(*lie.corner(corner)))

    if lie.cell == "square":
        xs, ys = (sorted(set(ns)) for ns in zip(*chain(*map(lie.corners, cells)), strict=True))
        columns = (f"M{at((x, ys[0]))}L{at((x, ys[-1]))}" for x in xs)
        return [*columns, *(f"M{at((xs[0], y))}L{at((xs[-1], y))}" for y in ys)]
    paths = []
    for _, file in groupby(sorted(cells), key=lambda cell: cell.file):
        zigzag, rungs, end = [], [], None
        for cell in file:
            around, beside = hexes.corners(cell), hexes.neighbours(cell)
            start = "" if end == around[0] else f"M{at(around[0])}"
            zigzag.append(f"{start}L{at(around[5])}L{at(end := around[4])}")
            # The other sides are drawn by the hexes beyond them, if there are any.
            alone = [0, *(side for side in (1, 2, 3) if beside[side] not in cells)]
            rungs += [f"M{at(around[side])}L{at(around[side + 1])}" for side in alone]
        paths.append("".join(zigzag + rungs))
    return paths


MARGIN = 0.09  # between the outermost hexes and the neatline


class Groundwork:
    """The terrain and routes of one crop of a map, shared by every drawing of it."""

    def __init__(self, board: MapBoard, looks: Looks) -> None:
        self.board, self.lie, self.looks = board, board.grid.lie, looks
        flush = isinstance(board.grid, Geomorphic) or board.backdrop or self.lie.cell != "hex"
        self.neatline = bounds(board.grid, board.hexes).grown(0 if flush else MARGIN)
        # A detail shows parts of the hexes round it, and its terrain is shaped by those beyond.
        near = self.neatline.grown(1.6)
        self.cells = {cell for cell in board.grid.names if near.holds(self.lie.centre(cell))}
        self._sort_terrain()
        self.network = Network(board, self.built)

    @cached_property
    def names(self) -> list[tuple[Hex, MapLabel]]:
        """The labels that the ground itself has."""
        return []

    def _sort_terrain(self) -> None:
        order = list(self.looks.kinds)
        self.areas = sorted(
            (area for area in self.board.terrain if area.pattern in order),
            key=lambda area: order.index(area.pattern),
        )
        self.built = {
            cell for area in self.areas if self.look(area).get("built") for cell in area.hexes
        }

    def look(self, area: HexArea) -> dict[str, Any]:
        return self.looks.kinds[area.pattern]

    def area_at(self, cell: Hex, key: str) -> HexArea | None:
        """The uppermost terrain in a hex whose kind has this key."""
        return next((a for a in self.areas[::-1] if cell in a.hexes and key in self.look(a)), None)

    @cached_property
    def values(self) -> dict[str, Any]:
        """The ground's variables for maps/map.html."""
        grid, terrain = self.board.grid, []
        for area in self.areas:
            if cells := area.hexes & self.cells:
                look = self.look(area)
                if look.get("built"):
                    terrain.append(Patch(area, cells, self.lie))
                else:
                    spread = overflowing(cells, grid.names, self.lie)
                    terrain.append(Patch(area, spread, self.lie, marked=cells - self.built))
        dotted = sorted(self.cells) if self.board.model.dots else []
        extents = map(grid.extent, grid.panels) if isinstance(grid, Geomorphic) else ()
        return {
            "cell": self.lie.cell,
            "pointed": self.lie.pointed,
            "field": Patch(HexArea(frozenset(), ""), self.cells, self.lie),
            "lattice": lattice(self.cells, self.lie),
            "dots": [xy(complex(*self.lie.centre(cell))) for cell in dotted],
            "terrain": terrain,
            "zones": [Patch(zone, zone.hexes & self.cells, self.lie) for zone in self.board.zones],
            "routes": self.network.lines,
            "bridges": list(self.network.bridges),
            "backdrop": self.board.backdrop,
            "boards": [span(grid, extent, whole=False) for extent in extents],
            "tile": self.looks.tile,
        }

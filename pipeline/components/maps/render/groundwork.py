"""The geometry of a map that depends neither on its size nor on what stands on it."""

from functools import cached_property
from typing import Any

from pipeline.components.maps.render.board import Board, HexArea
from pipeline.components.maps.render.frame import bounds, span
from pipeline.components.maps.render.ground import Patch, lattice, overflowing
from pipeline.components.maps.render.looks import Looks, looks
from pipeline.components.maps.render.routes import Network
from pipeline.render.context import RenderContext
from pipeline.wargame.grids import Geomorphic
from pipeline.wargame.hexes import Hex

MARGIN = 0.09  # between the outermost hexes and the neatline


def groundwork(context: RenderContext, board: Board) -> "Groundwork":
    if board.crop not in board.groundworks:
        board.groundworks[board.crop] = Groundwork(board, looks(context))
    return board.groundworks[board.crop]


class Groundwork:
    def __init__(self, board: Board, looks: Looks) -> None:
        self.board, self.lie, self.looks = board, board.grid.lie, looks
        flush = isinstance(board.grid, Geomorphic) or board.backdrop
        self.neatline = bounds(board.grid, board.hexes).grown(0 if flush else MARGIN)
        # A detail shows parts of the hexes round it, and its terrain is shaped by those beyond.
        near = self.neatline.grown(1.6)
        self.cells = {cell for cell in board.grid.names if near.holds(self.lie.centre(cell))}
        order = list(self.looks.kinds)
        self.areas = sorted(
            (area for area in board.terrain if area.pattern in order),
            key=lambda area: order.index(area.pattern),
        )
        self.built = {
            cell for area in self.areas if self.look(area).get("built") for cell in area.hexes
        }
        self.network = Network(board, self.built)

    def look(self, area: HexArea) -> dict[str, Any]:
        return self.looks.kinds[area.pattern]

    def area_at(self, cell: Hex, key: str) -> HexArea | None:
        """The uppermost terrain in a hex whose kind has this key."""
        return next((a for a in self.areas[::-1] if cell in a.hexes and key in self.look(a)), None)

    @cached_property
    def values(self) -> dict[str, Any]:
        """For maps/map.html."""
        grid, terrain = self.board.grid, []
        for area in self.areas:
            if cells := area.hexes & self.cells:
                look = self.look(area)
                if look.get("built"):
                    terrain.append(Patch(area, cells, self.lie))
                else:
                    spread = overflowing(cells, grid.names)
                    terrain.append(Patch(area, spread, self.lie, marked=cells - self.built))
        extents = map(grid.extent, grid.panels) if isinstance(grid, Geomorphic) else ()
        return {
            "pointed": self.lie.pointed,
            "field": Patch(HexArea(frozenset(), ""), self.cells, self.lie),
            "lattice": lattice(self.cells, self.lie),
            "terrain": terrain,
            "zones": [Patch(zone, zone.hexes & self.cells, self.lie) for zone in self.board.zones],
            "routes": self.network.lines,
            "bridges": list(self.network.bridges),
            "backdrop": self.board.backdrop,
            "boards": [span(grid, extent, whole=False) for extent in extents],
            "tile": self.looks.tile,
        }

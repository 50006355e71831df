"""One position on one map, before its size is known."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from pipeline.components.maps import lettering
from pipeline.components.maps.board import Area, Arrow, Board, Unit
from pipeline.components.maps.frame import Frame, bounds, span
from pipeline.components.maps.ground import Patch, lattice, overflowing
from pipeline.components.maps.looks import looks
from pipeline.components.maps.pieces import Pieces
from pipeline.components.maps.routes import Network
from pipeline.wargame.grids import Geomorphic
from pipeline.wargame.hexes import Hex

if TYPE_CHECKING:
    from pipeline.components.inline import Inline

MARGIN = 0.09  # between the outermost hexes and the neatline


class Scene:
    """What is to be shown, with all the geometry that does not depend on its size."""

    def __init__(
        self,
        text: "Inline",
        board: Board,
        units: Sequence[Unit] | None,
        arrows: Sequence[Arrow] | None,
        losses: Iterable[Hex],
    ) -> None:
        self.text, self.board, self.lie = text, board, board.grid.lie
        self.pieces = Pieces(text, board, board.units if units is None else units)
        self.arrows = [
            arrow
            for arrow in (board.arrows if arrows is None else arrows)
            if len(set(arrow.hexes)) > 1 and any(cell in board.hexes for cell in arrow.hexes)
        ]
        self.losses = [cell for cell in losses if cell in board.hexes]
        self.looks = looks(text.desk)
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
        self.labels = [(cell, label) for cell, label in board.labels if cell in board.hexes]

    def look(self, area: Area) -> dict[str, Any]:
        return self.looks.kinds[area.pattern]

    def area_at(self, cell: Hex, key: str) -> Area | None:
        """The uppermost terrain in a hex whose kind has this key."""
        return next((a for a in self.areas[::-1] if cell in a.hexes and key in self.look(a)), None)

    def frame(self, width: float, depth: float, spread: bool = False) -> Frame:
        def fit(index: float) -> Frame:
            if spread:
                return Frame.folded(self.board.grid, self.neatline, width, depth, index)
            return Frame.fitted(self.neatline, width, depth, index)

        if lettering.has_index(self.board, fit(0).size):
            return fit(lettering.index_width(self.text.desk.theme, self.board))
        return fit(0)

    @cached_property
    def ground(self) -> dict[str, Any]:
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
            "field": Patch(Area(frozenset(), ""), self.cells, self.lie),
            "lattice": lattice(self.cells, self.lie),
            "terrain": terrain,
            "zones": [Patch(zone, zone.hexes & self.cells, self.lie) for zone in self.board.zones],
            "routes": self.network.lines,
            "bridges": list(self.network.bridges),
            "backdrop": self.board.backdrop,
            "boards": [span(grid, extent, whole=False) for extent in extents],
            "losses": [self.lie.centre(cell) for cell in self.losses],
            "tile": self.looks.tile,
        }

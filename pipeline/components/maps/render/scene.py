"""One position on one map, before its size is known."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from pipeline.components.maps.render import lettering
from pipeline.components.maps.render.board import Arrow, Board, PlacedUnit
from pipeline.components.maps.render.counters import MapCounters
from pipeline.components.maps.render.frame import Frame
from pipeline.components.maps.render.groundwork import groundwork
from pipeline.wargame.hexes import Hex

if TYPE_CHECKING:
    from pipeline.render.inline import Inline


class Scene:
    def __init__(
        self,
        text: "Inline",
        board: Board,
        units: Sequence[PlacedUnit] | None,
        arrows: Sequence[Arrow] | None,
        losses: Iterable[Hex],
    ) -> None:
        self.text, self.board, self.lie = text, board, board.grid.lie
        self.pieces = MapCounters(text, board, board.units if units is None else units)
        self.arrows = [
            arrow
            for arrow in (board.arrows if arrows is None else arrows)
            if len(set(arrow.hexes)) > 1 and any(cell in board.hexes for cell in arrow.hexes)
        ]
        self.losses = [cell for cell in losses if cell in board.hexes]
        self.ground = groundwork(text.context, board)
        self.labels = [(cell, label) for cell, label in board.labels if cell in board.hexes]

    def frame(self, width: float, depth: float, spread: bool = False) -> Frame:
        def fit(index: float) -> Frame:
            if spread:
                return Frame.folded(self.board.grid, self.ground.neatline, width, depth, index)
            return Frame.fitted(self.ground.neatline, width, depth, index)

        if lettering.has_index(self.board, fit(0).size):
            return fit(lettering.index_width(self.text.context.theme, self.board))
        return fit(0)

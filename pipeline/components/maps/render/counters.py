"""Counters on a map: how large they are, how much of each can be printed, and their stacks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pipeline.components.counters.render import CounterView
from pipeline.components.counters.render.faces import CORNERS, FaceView
from pipeline.components.maps.render.board import MapBoard, PlacedUnit
from pipeline.components.maps.render.frame import SAFE, Frame
from pipeline.render.geometry import Rect
from pipeline.render.inline import Inline
from pipeline.render.legibility import LEAST_TYPE
from pipeline.wargame.hexes import Hex

SNUG, LARGEST = 0.66, 0.78  # a counter's edge, as a share of a hex
LAYERS = 3  # that show under the top of a stack
STEP = 0.045  # from each to the next
# What a counter gives up as it gets smaller: first its designations, then all its type.
WHOLE, BRIEF, BLOCK = range(3)
LEFT_OUT = {BRIEF: ("id", "parent"), BLOCK: ("id", "parent", "name", "factors", *CORNERS)}


class MapCounter(NamedTuple):
    unit: PlacedUnit
    face: FaceView


@dataclass
class Stack:
    hex: Hex
    name: str
    pieces: list[MapCounter]  # from the top down
    top: Rect

    @property
    def layers(self) -> list[tuple[MapCounter, float]]:
        """The counters whose edges show under the top one, lowest first, with their offsets."""
        return [(p, STEP * n) for n, p in enumerate(self.pieces[1 : LAYERS + 1], 1)][::-1]

    @property
    def box(self) -> Rect:
        depth = STEP * len(self.layers)
        return self.top._replace(right=self.top.right + depth, bottom=self.top.bottom + depth)

    @property
    def hides(self) -> bool:
        """Whether there is more in it than the map shows."""
        return len(self.pieces) > LAYERS + 1 or len({p.face.alt for p in self.pieces}) > 1


class MapCounters:
    """Draws the units of one position, at the levels of detail WHOLE, BRIEF and BLOCK."""

    def __init__(self, text: Inline, board: MapBoard, units: Sequence[PlacedUnit]) -> None:
        self.text, self.board = text, board
        self.units = [unit for unit in units if unit.hex in board.hexes]
        self._faces: dict[tuple[int, bool, int], FaceView] = {}

    def face(self, unit: PlacedUnit, detail: int) -> FaceView:
        key = (id(unit.counter), unit.flipped, detail)
        if key not in self._faces:
            self._faces[key] = self._draw(unit.counter, unit.flipped, detail)
        return self._faces[key]

    def _draw(self, counter: CounterView, flipped: bool, detail: int) -> FaceView:
        if detail == WHOLE:
            return counter.face(flipped)
        face = counter.described(flipped)
        if detail == BRIEF and not (face.factors or face.name):
            return counter.face(flipped)
        left_out = (*LEFT_OUT[detail], *(("name", *CORNERS) if face.factors else ()))
        return counter.without(self.text, flipped, left_out)

    def least_hex(self, detail: int) -> float:
        """The smallest hex, in points, at which all the counters' type can be read."""
        shares = (self.face(unit, detail).smallest for unit in self.units)
        return LEAST_TYPE / min(shares, default=1) / LARGEST

    def stacks(self, frame: Frame, thumbnail: bool) -> list[Stack]:
        """Stack the units by hex, in painting order, with as much detail as is legible."""
        wish = self.board.model.counters
        details = [WHOLE, BRIEF, BLOCK] if thumbnail else [WHOLE, BRIEF]
        if wish == "blocks" or (wish and not thumbnail):
            details = [BLOCK if wish == "blocks" else WHOLE]
        detail = next((d for d in details if self.least_hex(d) <= frame.size), details[-1])
        edge = min(max(self.least_hex(detail) * LARGEST / frame.size, SNUG), LARGEST)
        stacks: dict[Hex, Stack] = {}
        for unit in self.units:
            if unit.hex not in stacks:
                top = Rect.around(self.board.grid.lie.centre(unit.hex), edge, edge)
                stacks[unit.hex] = Stack(unit.hex, self.board.name_of(unit.hex), [], top)
            stacks[unit.hex].pieces.append(MapCounter(unit, self.face(unit, detail)))
        clear = min(SAFE, 0.12 * frame.size)  # of the fold, but without leaving its hex
        for stack in stacks.values():
            whole = Rect.around(stack.top.centre, stack.box.width, stack.box.height)
            # It grows downward, which leaves the hex's number in sight.
            whole = whole._replace(top=stack.box.top, bottom=stack.box.bottom)
            x, y, _, _ = whole.moved_into(frame.page_of(whole.centre, clear))
            stack.top = Rect(x, y, x + edge, y + edge)
        return sorted(stacks.values(), key=lambda stack: stack.top.left + stack.top.top)

"""Floats, waiting or placed, and how they stack at the head and foot of a page."""

from typing import Literal, NamedTuple

from pipeline.makeup.column import Column
from pipeline.makeup.flow import Flow
from pipeline.model.grid import HAIR, Grid
from pipeline.model.schedule import Float

FLOAT_GAP = 0.7  # lines between a float and the text

Edge = Literal["top", "bottom"]


class QueuedFloat(NamedTuple):
    """A float, with what make-up needs of its galley."""

    spec: Float
    after: int  # the blocks of text that come before its mention
    flow: Flow
    span: int
    turned: bool
    overleaf: bool = False  # it comes straight after a page break
    least: float = 0  # the two halves of a pair are given one depth, so that their tops meet

    @property
    def takes_page(self) -> bool:
        return self.spec.page or self.turned


class PlacedFloat(NamedTuple):
    """A float, or a part of one, in its place."""

    queued: QueuedFloat
    part: Column
    edge: Edge
    column: int
    y: float = 0.0

    @property
    def columns(self) -> set[int]:
        return set(range(self.column, self.column + self.queued.span))


def arrange(
    floats: list[PlacedFloat], depths: tuple[float, ...], grid: Grid
) -> tuple[list[PlacedFloat], bool]:
    """The floats stacked at their edges in reading order, and whether that leaves a gap."""
    ragged = False
    stacked: list[PlacedFloat | None] = [None] * len(floats)
    order = [n for n, placed in enumerate(floats) if placed.edge == "top"]
    order += [n for n, placed in enumerate(floats) if placed.edge == "bottom"][::-1]
    for n in order:
        placed = floats[n]
        covered = slice(placed.column, placed.column + placed.queued.span)
        tops, bottoms = (
            edge[covered] for edge in edges_left(list(filter(None, stacked)), depths, grid)
        )
        level = tops if placed.edge == "top" else bottoms
        if max(tops) + placed.part.depth > min(bottoms) + HAIR:
            return [], False
        ragged |= max(level) - min(level) > HAIR
        y = max(tops) if placed.edge == "top" else min(bottoms) - placed.part.depth
        stacked[n] = placed._replace(y=y)
    return list(filter(None, stacked)), ragged


def edges_left(
    floats: list[PlacedFloat], depths: tuple[float, ...], grid: Grid
) -> tuple[list[float], list[float]]:
    """The top and the foot of what the floats leave of each column."""
    gap = FLOAT_GAP * grid.leading
    tops, bottoms = [0.0] * len(depths), list(depths)
    for placed in floats:
        for n in placed.columns:
            if placed.edge == "top":
                tops[n] = max(tops[n], grid.snap(placed.y + placed.part.depth + gap))
            else:
                bottoms[n] = min(bottoms[n], -grid.snap(gap - placed.y))
    return tops, bottoms


def squared_up(
    floats: tuple[PlacedFloat, ...], text_columns: set[int], depth: float | None
) -> tuple[PlacedFloat, ...]:
    """Floats whose columns have no text, moved so that they line up with the text beside them.

    One that is alone rises to the head of the band. The last of a pile sinks to its foot, if the
    story goes on and so gives the band a `depth`.
    """
    squared = []
    for placed in floats:
        spec, columns = placed.queued.spec, placed.columns
        pile = [other for other in floats if other.columns & columns]
        if not (columns & text_columns or spec.at or spec.side):
            if len(pile) == 1:
                placed = placed._replace(y=0.0)
            elif depth and all(other.edge == "top" for other in pile) and placed is pile[-1]:
                spare = depth - placed.y - placed.part.depth
                placed = placed._replace(y=placed.y + spare * (spare < placed.part.depth / 4))
        squared.append(placed)
    return tuple(squared)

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

    waiting: QueuedFloat
    part: Column
    edge: Edge
    column: int
    y: float = 0.0

    @property
    def columns(self) -> set[int]:
        return set(range(self.column, self.column + self.waiting.span))


def arrange(
    floats: list[PlacedFloat], depths: tuple[float, ...], grid: Grid
) -> tuple[list[PlacedFloat], bool]:
    """The floats stacked at their edges in reading order, and whether that leaves a gap."""
    ragged = False
    placed: list[PlacedFloat | None] = [None] * len(floats)
    order = [n for n, stood in enumerate(floats) if stood.edge == "top"]
    order += [n for n, stood in enumerate(floats) if stood.edge == "bottom"][::-1]
    for n in order:
        stood = floats[n]
        covered = slice(stood.column, stood.column + stood.waiting.span)
        tops, bottoms = (
            edge[covered] for edge in edges_left(list(filter(None, placed)), depths, grid)
        )
        level = tops if stood.edge == "top" else bottoms
        if max(tops) + stood.part.depth > min(bottoms) + HAIR:
            return [], False
        ragged |= max(level) - min(level) > HAIR
        y = max(tops) if stood.edge == "top" else min(bottoms) - stood.part.depth
        placed[n] = stood._replace(y=y)
    return list(filter(None, placed)), ragged


def edges_left(
    floats: list[PlacedFloat], depths: tuple[float, ...], grid: Grid
) -> tuple[list[float], list[float]]:
    """The top and the foot of what the floats leave of each column."""
    gap = FLOAT_GAP * grid.leading
    tops, bottoms = [0.0] * len(depths), list(depths)
    for stood in floats:
        for n in stood.columns:
            if stood.edge == "top":
                tops[n] = max(tops[n], grid.snap(stood.y + stood.part.depth + gap))
            else:
                bottoms[n] = min(bottoms[n], -grid.snap(gap - stood.y))
    return tops, bottoms


def squared_up(
    floats: tuple[PlacedFloat, ...], worded: set[int], depth: float | None
) -> tuple[PlacedFloat, ...]:
    """Floats whose columns have no text, moved so that they line up with the text beside them.

    One that is alone rises to the head of the band. The last of a pile sinks to its foot, if the
    story goes on and so gives the band a `depth`.
    """
    squared = []
    for stood in floats:
        spec, columns = stood.waiting.spec, stood.columns
        pile = [other for other in floats if other.columns & columns]
        if not (columns & worded or spec.at or spec.side):
            if len(pile) == 1:
                stood = stood._replace(y=0.0)
            elif depth and all(other.edge == "top" for other in pile) and stood is pile[-1]:
                spare = depth - stood.y - stood.part.depth
                stood = stood._replace(y=stood.y + spare * (spare < stood.part.depth / 4))
        squared.append(stood)
    return tuple(squared)

"""The sizes at which a card is tried, from the roomiest to the tightest."""

from collections.abc import Iterator
from typing import NamedTuple

from pipeline.model.grid import Grid

NARROW = 400  # points: a narrower card stacks its parts
WIDEST = 0.26  # of the card: with its north arrow, a diagram fills one of three columns
PART_PAGE = 0.78  # a deeper card would leave only a ribbon of text on its page
SPARE_ROW = 0.015  # of the page's depth: what the diagram gains when two sides share a row
MAP_ROOM = 1.18  # a map is given this much more depth than boards that are only numbers
BESIDE = (0.34, 0.18)  # the room for a map beside the armies, of the card and of the page's depth
ARMIES = 0.6  # of the card: what such a map and its north arrow leave to them
AIR = 0.012  # of the page's depth: one step of padding for each band of a card


class Size(NamedTuple):
    type: float  # about what the stylesheet sets, in points
    width: float  # the room for the diagram, as a share of the card's width
    depth: float  # and of the page's depth


SIZES = {
    "grand": Size(9.2, WIDEST, 0.2),
    "large": Size(8.3, 0.25, 0.118),
    "regular": Size(7.6, 0.22, 0.085),
    "compact": Size(6.9, 0.19, 0.08),
}


class Bulk(NamedTuple):
    characters: int
    rows: int  # of armies
    counters: bool
    diagram: bool
    leaves_room: bool  # for its map to stand beside the armies

    def least_depth(self, fit: "CardFit", width: float, page: float) -> float:
        """A low guess, so that hopeless sizes need not be set."""
        points = SIZES[fit.size].type
        words = 0.57 * points**2 * self.characters / width
        if fit.beside:
            return points * 13 + 1.6 * words + BESIDE[1] * page
        pictured = 0.8 * SIZES[fit.size].depth * page * self.diagram
        return points * (10 + (8 if self.counters else 5.5) * self.rows) + max(
            words, pictured + words / 2
        )


class CardFit(NamedTuple):
    size: str
    air: float  # points of extra padding for each band
    least: float
    most: float  # or 0, for a card that may run over several pages
    beside: bool = False  # the map stands beside the armies


def fits(
    grid: Grid, width: float, bulk: Bulk, wanted: str | None, alone: bool
) -> Iterator[CardFit]:
    """A card that is `alone`, with no text beside it, takes half a page or all of one."""
    *others, last = _fits(grid, width, wanted, alone)
    if bulk.leaves_room and wanted != "full":  # a readable map is worth more than the largest type
        half, air = _half(grid), AIR * grid.depth
        sizes = (("large", 1.2), ("large", 0.6), ("regular", 1), ("regular", 0.6), ("regular", 0))
        others[:0] = [CardFit(size, steps * air, half, half, beside=True) for size, steps in sizes]
    for fit in others:
        if bulk.least_depth(fit, width, grid.depth) + fit.air * (bulk.rows + 2) <= fit.most:
            yield fit
    yield last


def _half(grid: Grid) -> float:
    """Two of them fill a page, with a line between."""
    return (grid.lines - 1) // 2 * grid.leading


def _fits(grid: Grid, width: float, wanted: str | None, alone: bool) -> Iterator[CardFit]:
    page, half, air = grid.depth, _half(grid), AIR * grid.depth
    if wanted == "half" or not (wanted or width < NARROW):
        yield CardFit("large", 1.2 * air, half, half)
        sizes = ("large", "regular", "compact")
        yield from (CardFit(size, steps * air, half, half) for size in sizes for steps in (0.6, 0))
    if wanted == "half":
        return
    if not wanted and width < NARROW and not alone:
        yield from (CardFit(size, 0, 0, page) for size in ("regular", "compact"))
        yield CardFit("regular", 0, 0, 0)
        return
    if not wanted and not alone:
        yield from (CardFit(size, 0, 0, PART_PAGE * page) for size in ("large", "regular"))
    yield CardFit("grand", 4 * air, page, page)
    yield from (CardFit(size, steps * air, page, page) for size in SIZES for steps in (2, 0))
    yield CardFit("large", 0, 0, 0)

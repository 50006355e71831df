"""Imposition: which pages of the magazine stand where on each page of a file.

Most editions have one page to a sheet. A booklet is folded sheets, one inside another, so the first
page stands beside the last, the second beside the last but one, and so on, changing sides each
time. A separate cover is two spreads with the spine between their halves. A page on a shared sheet
is clipped at the fold, so that its bleed does not print on its neighbour.
"""

from math import inf
from typing import NamedTuple

from pipeline.model.flatplan import Page
from pipeline.model.grid import Grid


class Leaf(NamedTuple):
    """A page on a sheet. Only what lies between `start` and `stop` shows."""

    page: Page
    x: float = 0
    start: float = -inf
    stop: float = inf


class Sheet(NamedTuple):
    """One page of the file, which is one side of a sheet of paper."""

    width: float
    leaves: tuple[Leaf, ...]
    folds: tuple[float, ...] = ()

    @property
    def folio(self) -> str:
        return self.leaves[0].page.folio


def singly(pages: list[Page], grid: Grid) -> list[Sheet]:
    return [Sheet(grid.page_width, (Leaf(page),)) for page in pages]


def _pair(left: Page, right: Page, width: float, spine: float = 0, creep: float = 0) -> Sheet:
    leaves = (
        Leaf(left, creep, stop=width),
        Leaf(right, width + spine - creep, start=width + spine),
    )
    return Sheet(2 * width + spine, leaves, (width, width + spine) if spine else (width,))


def saddle_stitched(pages: list[Page], grid: Grid, caliper: float) -> list[Sheet]:
    """The front and back of each sheet, from the outermost in.

    A sheet is pushed out at the fore-edge by those around it, so its pages move towards the fold.
    """
    sheets = []
    for side in range(len(pages) // 2):
        early, late = pages[side], pages[-1 - side]
        left, right = (early, late) if side % 2 else (late, early)
        sheets.append(_pair(left, right, grid.page_width, creep=side // 2 * caliper))
    return sheets


def cover(pages: list[Page], grid: Grid, spine: float, lettering: Page | None) -> list[Sheet]:
    """The cover's outside, with its spine, and its inside, whose spine stays bare for the glue."""
    width = grid.page_width
    outside = _pair(pages[-1], pages[0], width, spine)
    if lettering:
        leaves = (*outside.leaves, Leaf(lettering, width, width, width + spine))
        outside = outside._replace(leaves=leaves)
    return [outside, _pair(pages[1], pages[-2], width, spine)]

"""The part of a page's type area that is still free."""

from typing import NamedTuple

from pipeline.model.flatplan import Box
from pipeline.model.grid import HAIR, Grid, Side


class FreeSpace(NamedTuple):
    """Everything below `top`, but for the ads that stand on the foot of the page."""

    top: float = 0.0
    ads: tuple[Box, ...] = ()

    def floor(self, grid: Grid, x: float, width: float) -> float:
        """How far down something of this width can reach, keeping clear of the ads."""
        above = [
            ad.y - grid.leading
            for ad in self.ads
            if ad.x < x + width + grid.gutter / 2 and x < ad.right + grid.gutter / 2
        ]
        return max(-grid.snap(-min(above)), 0) if above else grid.depth

    def depths(self, grid: Grid, columns: int, top: float) -> tuple[float, ...]:
        """The depth of each column from `top` down."""
        if not self.ads:
            return (grid.depth - top,) * columns
        width = grid.measure(columns)
        floors = (self.floor(grid, grid.offset(columns, n), width) for n in range(columns))
        return tuple(max(floor - top, 0) for floor in floors)

    def lines(self, grid: Grid) -> float:
        return sum(self.depths(grid, grid.columns, self.top)) / grid.leading

    def below(self, grid: Grid) -> float:
        """Where the next piece starts: at the top, or a line under what is there."""
        return self.top + grid.leading if self.top else 0.0

    def box_for_ad(self, grid: Grid, size: tuple[float, float], side: Side) -> Box | None:
        """A place for an ad: as low as it can stand, and then as near the outer edge."""
        width, height = size
        lefts = [grid.offset(grid.columns, n) for n in range(grid.columns)]
        lefts = [x for x in lefts if x + width < grid.width - HAIR] + [grid.width - width]
        places = [
            Box(x, self.floor(grid, x, width) - height, width, height)
            for x in (lefts if side == "left" else reversed(lefts))
        ]
        best = max(places, key=lambda box: round(box.y))
        return best if best.y >= self.below(grid) - HAIR else None

"""Lays cells that span rows and columns out on a plain grid."""

from dataclasses import dataclass

from pipeline.tools.importer import limits
from pipeline.tools.importer.document import Block, Cell, Table


@dataclass
class Spanning:
    blocks: list[Block]
    across: int = 1
    down: int = 1


class Grids:
    """Counts the cells of all a submission's tables."""

    def __init__(self) -> None:
        self._cells = 0

    def table(self, rows: list[list[Spanning]], tiers: int = 0) -> Table:
        placed: dict[tuple[int, int], Cell] = {}
        width = 0
        for y, row in enumerate(rows):
            x = 0
            for cell in row:
                while (y, x) in placed:
                    x += 1
                width = max(width, x + cell.across)
                limits.at_most(self._cells + width * len(rows), limits.CELLS, "table cells")
                for below in range(y, min(y + cell.down, len(rows))):
                    for beside in range(x, x + cell.across):
                        placed[below, beside] = Cell(merged="left" if beside > x else "up")
                placed[y, x] = Cell(cell.blocks)
        self._cells += width * len(rows)
        grid = [[placed.get((y, x), Cell()) for x in range(width)] for y in range(len(rows))]
        return Table(grid, tiers)

"""Where each counter lies on its leaf.

Counters of one size and colour abut in a block, so that one cut parts them. Between colours
there is a gutter, into which each bleeds. Blocks stand side by side on shelves.
"""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, product
from math import ceil, isqrt
from typing import NamedTuple

from pipeline.components.sheets.render.pieces import Cell, SheetCounter
from pipeline.model.grid import HAIR

MARK = 6  # the room for a cut mark, outside the bleed
BLOCK_COST, EMPTY_COST = 30, 3  # in points of depth, for a block and for a gap in one


class Room(NamedTuple):
    width: float
    depth: float
    bleed: float
    backs: bool
    columns: int | None  # the most counters in a row of a block

    @property
    def margin(self) -> float:
        """From a block's outer cuts to the edge of the sheet."""
        return self.bleed + MARK

    @property
    def gap(self) -> float:
        """From the cuts of one block to those of the next, which shares its marks' room."""
        return 2 * self.bleed + MARK + 2

    def holds(self, length: float, size: float) -> int:
        return int((length - 2 * self.margin + HAIR) // size)

    def look(self, piece: SheetCounter) -> Hashable:
        """Only those that agree in this may abut."""
        front, back = piece.counter.front, piece.counter.back if self.backs else None
        return piece.size, front.colour, (back or front).colour


class Scheme(NamedTuple):
    """One way to make blocks of the runs of counters that may abut."""

    rows: int  # the most in a block
    squat: bool  # no block is deeper than it would be wide
    whole: bool  # a run starts a new shelf, rather than be divided at the end of one


class ImposedCounter(NamedTuple):
    piece: SheetCounter
    x: float
    y: float


@dataclass(frozen=True)
class Block:
    """Counters that are parted by cuts straight across. Its corner is at `x` and `y`."""

    size: float
    cells: tuple[ImposedCounter, ...]  # from its corner
    x: float = 0
    y: float = 0

    @property
    def columns(self) -> list[float]:
        """Its cuts from top to bottom, by their distance from its corner."""
        return _cuts((cell.x for cell in self.cells), self.size)

    @property
    def rows(self) -> list[float]:
        return _cuts((cell.y for cell in self.cells), self.size)

    @property
    def width(self) -> float:
        return max(cell.x for cell in self.cells) + self.size

    @property
    def depth(self) -> float:
        return max(cell.y for cell in self.cells) + self.size


@dataclass(frozen=True)
class Leaf:
    width: float
    depth: float
    blocks: tuple[Block, ...]

    def overleaf(self) -> "Leaf":
        """As it is seen from behind."""
        blocks = []
        for block in self.blocks:
            last = block.width - block.size
            cells = tuple(cell._replace(x=last - cell.x) for cell in block.cells)
            blocks.append(replace(block, cells=cells, x=self.width - block.x - block.width))
        return replace(self, blocks=tuple(blocks))


def _cuts(edges: Iterable[float], size: float) -> list[float]:
    return sorted({round(edge + far, 4) for edge in edges for far in (0, size)})


def impose(pieces: list[SheetCounter], room: Room) -> list[Leaf] | None:
    """The fewest and shallowest leaves that hold them, or None if the room is too small."""
    if any(room.holds(min(room.width, room.depth), piece.size) < 1 for piece in pieces):
        return None
    fixed = list(_as_placed([piece for piece in pieces if piece.cell], room))
    if any(block.width + 2 * room.margin > room.width + HAIR for block in fixed):
        return None
    runs: dict[Hashable, list[SheetCounter]] = {}
    for piece in (piece for piece in pieces if not piece.cell):
        runs.setdefault(room.look(piece), []).append(piece)
    most = room.holds(room.depth, min(piece.size for piece in pieces))
    deepest = min(most, max(map(len, runs.values()), default=1))
    schemes = map(Scheme._make, product(range(1, deepest + 1), (True, False), (True, False)))
    trials = (
        _leaves([[block] for block in fixed] + _shelves(runs.values(), scheme, room), room)
        for scheme in schemes
    )
    return min(trials, key=_cost)


def _cost(leaves: list[Leaf]) -> tuple[int, int]:
    """Paper first. Then depth, of which a little is worth spending on fewer, fuller blocks."""
    blocks = [block for leaf in leaves for block in leaf.blocks]
    empty = sum(block.width * block.depth / block.size**2 - len(block.cells) for block in blocks)
    depth = sum(leaf.depth for leaf in leaves)
    return len(leaves), round(depth + BLOCK_COST * len(blocks) + EMPTY_COST * empty)


def _shelves(runs: Iterable[list[SheetCounter]], scheme: Scheme, room: Room) -> list[list[Block]]:
    shelves: list[list[Block]] = [[]]
    free = room.width
    for run in runs:
        size = run[0].size
        deep = min(scheme.rows, room.holds(room.depth, size))
        deep = min(deep, isqrt(len(run))) if scheme.squat and not room.columns else deep
        while run:
            across = min(len(run), room.columns or ceil(len(run) / deep))
            across = min(across, room.holds(room.width, size))
            if room.holds(free, size) < (across if scheme.whole or room.columns else 1):
                shelves.append([])
                free = room.width
            across = min(across, room.holds(free, size))
            held, run = run[: across * deep], run[across * deep :]
            cells = (
                ImposedCounter(p, n % across * size, n // across * size) for n, p in enumerate(held)
            )
            shelves[-1].append(Block(size, tuple(cells)))
            free -= across * size + room.gap
            free = 0 if room.columns and run else free
    return [finder for finder in shelves if finder]


def _as_placed(pieces: list[SheetCounter], room: Room) -> Iterator[Block]:
    """The author's rows and columns, as one block for each size and leaf."""
    for size in dict.fromkeys(piece.size for piece in pieces):
        grid = {piece.cell: piece for piece in pieces if piece.cell and piece.size == size}
        ys, xs = (_offsets(grid, axis, size, room) for axis in (0, 1))
        cells = [
            ImposedCounter(piece, xs[col], ys[row]) for (row, col), piece in sorted(grid.items())
        ]
        while cells:
            top = cells[0].y
            held = [c for c in cells if room.holds(room.depth - (c.y - top), size) >= 1]
            left = min(cell.x for cell in held)
            yield Block(
                size, tuple(ImposedCounter(piece, x - left, y - top) for piece, x, y in held)
            )
            cells = cells[len(held) :]


def _offsets(
    grid: dict[Cell, SheetCounter], axis: int, size: float, room: Room
) -> dict[int, float]:
    """Where each row or column starts: there is a gutter wherever two colours would touch."""
    lines: dict[int, dict[int, Hashable]] = {}
    for cell, piece in sorted(grid.items(), key=lambda entry: entry[0][axis]):
        lines.setdefault(cell[axis], {})[cell[1 - axis]] = room.look(piece)
    offsets = {min(lines): 0.0}
    for before, after in pairwise(lines):
        clash = after == before + 1 and any(
            lines[after].get(at + step, look) != look
            for at, look in lines[before].items()
            # Those that meet only at a corner are parted by the gutter between their rows.
            for step in ((0,) if axis else (-1, 0, 1))
        )
        offsets[after] = offsets[before] + (after - before) * size + 2 * room.bleed * clash
    return offsets


def _leaves(shelves: list[list[Block]], room: Room) -> list[Leaf]:
    pages: list[list[Block]] = [[]]
    y = room.margin
    for finder in shelves:
        depth = max(block.depth for block in finder)
        if y + depth + room.margin > room.depth + HAIR:
            pages.append([])
            y = room.margin
        x = 0.0
        for block in finder:
            pages[-1].append(replace(block, x=x, y=y))
            x += block.width + room.gap
        y += depth + room.gap
    return [_centred(blocks, room) for blocks in pages]


def _centred(blocks: list[Block], room: Room) -> Leaf:
    indent = (room.width - max(block.x + block.width for block in blocks)) / 2
    depth = max(block.y + block.depth for block in blocks) + room.margin
    return Leaf(room.width, depth, tuple(replace(block, x=block.x + indent) for block in blocks))

"""Sets a long, narrow table side by side: its rows are dealt into panels, each under the head.

The panels are read down and then across. Those that stand together make a tier, which is never
divided, so a table too long for one page has a tier for each. Sizes are only estimated here. If the
panels prove too wide or too deep when they are set, the next trial is the table as it was typed.
"""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import ceil
from typing import NamedTuple

from pipeline.components.table_measures import BOLD, REGULAR, Measure
from pipeline.components.tables.model.cells import Row
from pipeline.components.tables.model.table import Table
from pipeline.components.tables.render.grid import SLACK, TableRow, cell_lines
from pipeline.model.copy import ROOMY_EMS
from pipeline.model.grid import HAIR

LONG = 20  # rows
LEAST_ROWS = 10  # in a panel
USUAL = 0.9  # the share of a column's lines that must not wrap
OUTLIER = 1.4  # and the others may wrap only if they are so many times longer
SIZE, LINE, ROW_PADDING, CELL_PADDING = 7.5, 8.55, 2.8, 6  # points, as in the stylesheet
CHANCE_EMS = 4  # the column of chances
TIER = 0.86  # of the page's depth, which leaves room for a caption and notes
NEAR_GROUP = 2  # rows by which a panel may end early or late, to end with a group


class ColumnSize(NamedTuple):
    """The widths that a column could have, in ems."""

    least: float  # its longest word
    usual: float  # all but its few longest lines
    most: float
    characters: float  # that fit the usual width


def column_sizes(table: Table, measure: Measure) -> list[ColumnSize]:
    """Each column's widths. Only its few longest texts are measured, since tables can be huge."""
    sizes = []
    for x in range(table.width):
        cells = (row[x] for row in table.rows if not _is_spanning(row, x))
        lines = sorted((line for cell in cells for line in cell_lines(cell.nodes)), key=len)
        heads = [tier[x].plain for tier in table.header if not _is_spanning(tier, x)]
        heads *= x not in table.rotated
        words = sorted({word for line in lines for word in line.split()}, key=lambda w: (len(w), w))
        least = max(
            _widest(words, measure, REGULAR),
            _widest(sorted(" ".join(heads).split(), key=len), measure, BOLD),
        )
        short = lines[: ceil(USUAL * len(lines))]
        if lines and len(lines[-1]) <= OUTLIER * len(short[-1]):
            short = lines
        usual = max(least, _widest(short, measure, REGULAR))
        most = max(usual, _widest(lines, measure, REGULAR), _widest(heads, measure, BOLD))
        sizes.append(ColumnSize(least, usual, most, max(len(short[-1]) if short else 0, 2 * usual)))
    return sizes


def roomy_width(sizes: list[ColumnSize], chances: bool) -> float:
    """A little over the least width in points at which galley will not call the table cramped."""
    ems = sum((size.least + max(min(size.most, ROOMY_EMS), size.least)) / 2 for size in sizes)
    return (ems + chances * CHANCE_EMS) * SIZE * SLACK + CELL_PADDING * len(sizes)


def _is_spanning(row: Row, x: int) -> bool:
    return any(cell.merged == "left" for cell in row[x : x + 2])


def _widest(by_length: Sequence[str], measure: Measure, weight: int) -> float:
    return max((measure(text, "label", weight) for text in by_length[-5:] if text), default=0)


class Panels:
    """The ways to deal one table's rows into panels."""

    def __init__(
        self, table: Table, rows: list[TableRow], sizes: list[ColumnSize], gutter: float
    ) -> None:
        self.rows, self.gutter = rows, gutter
        widths = [size.usual * SIZE * SLACK + CELL_PADDING for size in sizes]
        self.width = sum(widths) + table.chances * CHANCE_EMS * SIZE
        self.shares = [round(100 * width / self.width, 2) for width in widths]
        self.head = sum(_depth(tier, sizes) for tier in table.header)
        self.tops = [0.0, *accumulate(_depth(row, sizes) for row in table.rows)]

    def tiers(self, width: float, depth: float, most: int) -> list[list[list[TableRow]]]:
        """The rows by tier and panel, for a space of this size. Empty unless two panels fit."""
        across = int((width + self.gutter) / (self.width + self.gutter))
        across = min(across, len(self.rows) // LEAST_ROWS, most)
        room, total = TIER * depth - self.head, self.tops[-1]
        if across < 2 or room < LEAST_ROWS * LINE:
            return []
        # Tiers are full but for the last, unless that would be a scrap; then all are alike.
        count = ceil(total / across / room)
        last = total / across - (count - 1) * room
        depths = [room] * (count - 1) + [last]
        if last < LEAST_ROWS * LINE:
            depths = [total / across / count] * count
        cuts = [0]
        for end in accumulate(deep * across for deep in depths):
            for left in range(across, 0, -1):  # each panel takes its share of what is left
                top = self.tops[cuts[-1]]
                cuts.append(self._cut(top + (end - top) / left, cuts[-1]))
        panels = [_restriped(self.rows[a:b]) for a, b in pairwise([*cuts[:-1], len(self.rows)])]
        if not all(panels):
            return []
        return [panels[n : n + across] for n in range(0, len(panels), across)]

    def _cut(self, foot: float, start: int) -> int:
        """The row with which to begin a new panel, at about this depth in the whole table."""
        ideal = bisect_left(self.tops, foot - HAIR)
        rows = self.rows
        allowed = (
            y
            for y in range(max(start + 1, ideal - LEAST_ROWS), min(ideal + LEAST_ROWS, len(rows)))
            if not (rows[y - 1].kept or any(cell.joined for cell in rows[y].cells))
        )

        def distance(y: int) -> float:
            return abs(y - ideal) - (NEAR_GROUP + 0.5) * (rows[y].kind == "group")

        return min(allowed, key=distance, default=start)


def _depth(row: Row, sizes: list[ColumnSize]) -> float:
    """About how deep a row is, in points."""
    lines = (
        sum(ceil(len(line) / max(size.characters, 1)) for line in cell_lines(cell.nodes))
        for x, (cell, size) in enumerate(zip(row, sizes, strict=True))
        if not _is_spanning(row, x)
    )
    return max([1, *lines]) * LINE + ROW_PADDING


def _restriped(rows: list[TableRow]) -> list[TableRow]:
    """The rows of a panel, starting with a plain one so that the stripes line up across a tier."""
    if not (rows and rows[0].striped):
        return rows
    end = next((y for y, row in enumerate(rows) if row.kind), len(rows))
    return [*(row._replace(striped=not row.striped) for row in rows[:end]), *rows[end:]]

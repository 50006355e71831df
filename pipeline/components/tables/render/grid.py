"""A table's header and rows as its template takes them: aligned, sized in ems, and tinted."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import mode
from typing import Any, NamedTuple

from markupsafe import Markup

from pipeline.components.table_measures import BOLD, REGULAR, UPRIGHT, Measure, head_lines
from pipeline.components.tables.model.cells import Amounts, Cell, Row, owner
from pipeline.components.tables.model.rolls import kind_of, result_cells
from pipeline.components.tables.model.table import Table
from pipeline.components.tables.render.prose import TableProse
from pipeline.source import Node, plain_text

# By the decimal mark. The first group ends where that is, or would be.
NUMBER = {
    mark: re.compile(
        rf"([-+−–±$£€(~<>≤≥]*(?:\d(?:[\d{other}]|[ \xa0\u202f'’](?=\d{{3}}))*|(?=[.¼-¾⅐-⅞])))"
        rf"(?:[{mark}]\d*)?[¼-¾⅐-⅞]?(?:[ \xa0][%€])?[%)*†‡§+]*"
    )
    for mark, other in (".,", ",.")
}
_ZEROS = str.maketrans("123456789", "0" * 9)
SHORT_CELL = 7  # characters: a column of such codes is centred
SLACK = 1.04  # so that a head which fits here fits when it is set


class Upright(NamedTuple):
    """A head turned on end: its length in ems, and how many lines it takes."""

    length: float
    lines: int


def alignment(cells: Sequence[Cell], is_first: bool, mark: str) -> str:
    """A column's alignment: as stated, or else by whether it holds numbers, codes or words."""
    if stated := next((cell.align for cell in cells if cell.align), ""):
        return stated
    filled = [cell.plain for cell in cells if any(map(str.isalnum, cell.plain))]
    if is_first:
        return "left"
    if filled and sum(bool(NUMBER[mark].fullmatch(text)) for text in filled) >= 0.8 * len(filled):
        return "decimal"
    return "center" if max(map(len, filled), default=0) <= SHORT_CELL else "left"


def decimal_pads(
    cells: Sequence[Cell], mark: str, measure: Measure, is_centred: bool
) -> dict[int, tuple[float, float]]:
    """The padding before and after each number, by its id, that lines up the decimal points."""
    sizes = {}
    for cell in cells:
        if found := NUMBER[mark].match(cell.plain):
            weight = BOLD if cell.role else REGULAR
            # Figures are all of one width, and so the measures are few.
            figures, point = cell.plain.translate(_ZEROS), found.end(1)
            if len(figures) - found.end() <= SHORT_CELL:
                parts = figures[:point], figures[point:]
                sizes[id(cell)] = [measure(part, "label", weight) if part else 0 for part in parts]
    before, after = (max((size[n] for size in sizes.values()), default=0) for n in (0, 1))
    # An indent is cheaper to set, so only one number has the room that holds the column open.
    widest = max(sizes, key=lambda key: sizes[key], default=0)
    return {
        key: (round(before - a - after + b, 2), 0)
        if is_centred and key != widest
        else (0, round(after - b, 2))
        for key, (a, b) in sizes.items()
    }


def even_shares(columns: Sequence[Sequence[Cell]]) -> list[float]:
    """Columns' widths as percentages, to keep a grid of short codes even.

    The first column is as wide as its text needs, and the rest are equal. For any other table the
    list is empty, and the layout engine chooses the widths.
    """
    longest = [max((len(cell.plain) for cell in cells), default=0) for cells in columns]
    if len(longest) < 3 or max(longest[1:]) > SHORT_CELL:
        return []
    each = max(longest[1:]) + 2
    first = max(longest[0] + 2, each)
    total = first + each * (len(longest) - 1)
    return [round(100 * size / total, 2) for size in (first, *[each] * (len(longest) - 1))]


def turned_heads(heads: Sequence[Cell], measure: Measure) -> dict[int, Upright]:
    """Size turned heads, by their ids. All get one length, and each the lines that it needs."""

    def width(words: str) -> float:
        return measure(words, "label", BOLD) * SLACK

    texts = {id(head): cell_lines(head.nodes) for head in heads}
    lines = [line for text in texts.values() for line in text]
    longest = max(map(width, lines), default=0)
    words = [width(word) for line in lines for word in line.split()]
    length = max([min(longest, max(UPRIGHT, 0.6 * longest)), *words]) + 0.1
    return {
        key: Upright(round(length, 2), sum(head_lines(t, length / SLACK, measure) for t in text))
        for key, text in texts.items()
    }


def cell_lines(nodes: list[Node]) -> list[str]:
    """A cell's lines, in capitals if a directive such as a game's title may make them so."""
    lines: list[list[Node]] = [[]]
    for node in nodes:
        if node.kind == "break":
            lines.append([])
        else:
            lines[-1].append(node)
    is_plain = all(node.kind != "inline_directive" for node in nodes)
    return [plain_text(line) if is_plain else plain_text(line).upper() for line in lines]


# Of the seven shades, those that stand furthest apart, by the number of kinds.
SHADES = ((6,), (2, 7), (1, 4, 6), (1, 2, 5, 7), (1, 2, 4, 5, 7), (1, 2, 3, 5, 6, 7), range(1, 8))
SPINE_ROWS = 24  # a title up the side holds a table in one piece, so only a short one has it
SPINE_CELL = 24  # characters
KEPT_ROWS = 6  # a cell merged down further than this may be divided


@dataclass(slots=True)
class PrintedCell:
    """A cell as it is printed."""

    html: Markup
    line: int
    align: str
    across: int = 1
    kind: str = ""  # "roll", "total", "spanner", "axis" or "chance"
    shade: int = 0
    before: float = 0
    after: float = 0
    share: float = 0
    upright: Upright | None = None
    joined: bool = False  # to the cell above

    @property
    def simple(self) -> bool:
        """Whether nothing but its alignment sets it apart."""
        return not (self.kind or self.across > 1 or self.before or self.after)


class TableRow(NamedTuple):
    cells: list[PrintedCell]
    kind: str = ""  # "group" or "total"
    striped: bool = False
    kept: bool = False  # with the next
    chance: Fraction | None = None


class TableGrid:
    """Turns a table into rows of printed cells, with their alignment, spans and tints."""

    def __init__(self, table: Table, setter: TableProse, measure: Measure) -> None:
        self.table, self.setter, self.measure = table, setter, measure
        steps = SHADES[len(table.kinds) - 1] if table.kinds else ()
        self._shades = {name: steps[n] for n, kind in enumerate(table.kinds) for name in kind}
        self._results = {id(cell) for *_, cell in result_cells(table)} if table.kinds else set()
        self._roll_column = table.roll_column if table.die else None
        self._aligns: list[str] = []
        self._pads: dict[int, tuple[float, float]] = {}
        filled = [row for row in table.rows if row[0].role != "group"]
        self._columns = [
            [row[x] for row in filled if _across(row, x) == 1] for x in range(table.width)
        ]
        for x, cells in enumerate(self._columns):
            self._align(x, cells or table.columns[x : x + 1])

    def shade(self, result: str) -> int:
        return self._shades.get(kind_of(result, self._shades) or "", 0)

    def values(self) -> dict[str, Any]:
        table = self.table
        has_spine = self._has_spine()
        head, rows = self._head(has_spine), self._rows()
        is_across = table.roll_column is None and table.chances
        return {
            "head": head,
            "rows": rows,
            "spine": self.setter.prose(table.row_title if has_spine else None),
            "is_grid": bool(table.kinds or (table.die and self._shares())),
            "leaders": table.leaders,
            "usual": "left" if table.leaders or not self._aligns else mode(self._aligns),
            "chance_column": table.chances and not is_across,
            "chance_row": [self._chance(x) for x in range(1, table.width)] if is_across else [],
        }

    def _align(self, x: int, cells: list[Cell]) -> None:
        mark = Amounts(cells, self.table.language).decimal
        align = alignment(cells, x == 0, mark)
        if not any(cell.align for cell in cells):
            if x == self._roll_column or (self._shades and x > (self.table.roll_column or 0)):
                align = "center"
            elif self.table.leaders and x == self.table.width - 1 > 0 and align == "center":
                align = "right"
        if align == "decimal":
            self._pads |= decimal_pads(cells, mark, self.measure, not self.table.leaders)
            align = "right" if self.table.leaders else "center"
        self._aligns.append(align)

    def _has_spine(self) -> bool:
        """Whether the row title can run up the side of the table."""
        table = self.table
        if not table.row_title or len(table.rows) > SPINE_ROWS:
            return False
        is_brief = all(len(cell.plain) <= SPINE_CELL for row in table.rows for cell in row)
        room = 1.3 * (len(table.rows) + len(table.header))
        return is_brief and self.measure(table.row_title.plain.upper(), "label", 700) * 1.15 < room

    def _shares(self) -> list[float]:
        table = self.table
        heads = [[] if x in table.rotated else [head] for x, head in enumerate(table.columns)]
        cells = zip(self._columns, heads or [[]] * table.width, strict=True)
        return [] if table.leaders else even_shares([[*one, *head] for one, head in cells])

    def _head(self, has_spine: bool) -> list[TableRow]:
        table = self.table
        header = [_sunk(table.header, y) for y in range(len(table.header))]
        header = [tier for tier in header if any(tier)]
        turned = [
            head
            for x, head in enumerate(header[-1] if header else [])
            if x in table.rotated and head and _across(header[-1], x) == 1
        ]
        uprights, shares = turned_heads(turned, self.measure), self._shares()
        lines = self._titles(has_spine)
        for tier in header:
            boxes = []
            for x, cell in _starts(tier):
                box = self._box(tier, x)
                if tier is not header[-1] or box.across > 1:
                    box.align, box.kind = "center", "spanner" if cell else ""
                elif shares:
                    box.share = shares[x] * table.width / (table.width + table.chances)
                box.upright = uprights.get(id(cell))
                boxes.append(box)
            lines.append(TableRow(boxes))
        return lines

    def _titles(self, has_spine: bool) -> list[TableRow]:
        """The header rows that hold the titles of the axes, except one that runs up the side."""
        table = self.table
        down, across = None if has_spine else table.row_title, table.column_title
        stub = min((table.roll_column or 0) + 1, table.width - 1)
        if across and stub:
            tiers = [[(down, "left", stub), (across, "center", table.width - stub)]]
        else:
            tiers = [[(title, "left", table.width)] for title in (across, down) if title]
        return [
            TableRow(
                [
                    PrintedCell(self.setter.prose(t), 0, side, n, "axis" if t else "")
                    for t, side, n in tier
                ]
            )
            for tier in tiers
        ]

    def _rows(self) -> list[TableRow]:
        rows, lines, band = self.table.rows, [], -1
        joins = [any(cell.merged == "up" for cell in row) for row in rows] + [False]
        run = 0
        for y, row in enumerate(rows):
            kind = row[0].role
            band = -1 if kind else band + (not joins[y])
            run = run + 1 if joins[y + 1] else 0
            is_last = y + 1 < len(rows) and rows[y + 1][0].role == "total"
            kept = kind == "group" or is_last or 0 < run < KEPT_ROWS
            boxes = [self._body_box(y, x) for x, _ in _starts(row)]
            chance = self._chance(y) if self.table.roll_column is not None else None
            lines.append(TableRow(boxes, kind, not kind and band % 2 == 1, kept, chance))
        return lines

    def _body_box(self, y: int, x: int) -> PrintedCell:
        row = self.table.rows[y]
        cell, box = row[x], self._box(row, x)
        box.before, box.after = self._pads.get(id(cell), (0, 0))
        box.kind = cell.role or ("roll" if x == self._roll_column else "")
        box.joined = cell.merged == "up"
        if box.across > 1 or cell.role == "group":
            box.align = "center" if x else "left"
        if self._results and id(result := owner(self.table.rows, y, x)) in self._results:
            box.shade = self.shade(result.bare)
        return box

    def _box(self, row: Row, x: int) -> PrintedCell:
        return PrintedCell(
            self.setter.html(row[x]), self.setter.line(row[x]), self._aligns[x], _across(row, x)
        )

    def _chance(self, index: int) -> Fraction | None:
        table = self.table
        rolls = table.rolls.get(index)
        return table.die.chance(rolls) if table.chances and table.die and rolls else None


def _starts(row: Row) -> list[tuple[int, Cell]]:
    return [(x, cell) for x, cell in enumerate(row) if not x or cell.merged != "left"]


def _across(row: Row, x: int) -> int:
    """How many columns the cell at `x` spans."""
    end = x + 1
    while end < len(row) and row[end].merged == "left":
        end += 1
    return end - x


def _sunk(header: list[Row], y: int) -> Row:
    """One tier of the header, with each head that is merged down moved to its lowest tier."""
    tier = []
    for x, cell in enumerate(header[y]):
        if y + 1 < len(header) and header[y + 1][x].merged == "up":
            tier.append(Cell("", cell.place))
        elif cell.merged == "up":
            head = owner(header, y, x)
            is_same = x and head is owner(header, y, x - 1)
            tier.append(Cell("", cell.place, merged="left") if is_same else head)
        else:
            tier.append(cell)
    return tier

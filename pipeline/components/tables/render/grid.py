"""A table's header and rows, as its template takes them."""

from dataclasses import dataclass
from fractions import Fraction
from statistics import mode
from typing import Any, NamedTuple

from markupsafe import Markup

from pipeline.components.table_measures import Measure
from pipeline.components.tables.model import Cell, Row, Table, kind_of, owner, result_cells
from pipeline.components.tables.model.cells import Amounts
from pipeline.components.tables.render import columns
from pipeline.components.tables.render.prose import TableProse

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
    upright: columns.Upright | None = None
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
        align = columns.alignment(cells, x == 0, mark)
        if not any(cell.align for cell in cells):
            if x == self._roll_column or (self._shades and x > (self.table.roll_column or 0)):
                align = "center"
            elif self.table.leaders and x == self.table.width - 1 > 0 and align == "center":
                align = "right"
        if align == "decimal":
            self._pads |= columns.decimal_pads(cells, mark, self.measure, not self.table.leaders)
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
        return [] if table.leaders else columns.shares([[*one, *head] for one, head in cells])

    def _head(self, has_spine: bool) -> list[TableRow]:
        table = self.table
        header = [_sunk(table.header, y) for y in range(len(table.header))]
        header = [tier for tier in header if any(tier)]
        turned = [
            head
            for x, head in enumerate(header[-1] if header else [])
            if x in table.rotated and head and _across(header[-1], x) == 1
        ]
        uprights, shares = columns.uprights(turned, self.measure), self._shares()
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

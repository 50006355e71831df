"""A table's keys, and its shape: spans, groups and the alignment of columns."""

from collections.abc import Callable
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import SkipValidation

from pipeline.components.tables.model import keys
from pipeline.components.tables.model.cells import (
    Cell,
    Row,
    all_columns,
    find_columns,
    owner,
    plain_cell,
)
from pipeline.components.tables.model.keys import Names
from pipeline.source import readers
from pipeline.source.context import Source
from pipeline.source.floats import Float
from pipeline.source.model import Key
from pipeline.source.prose import Prose
from pipeline.source.readers import Later, Where, read_where
from pipeline.source.yaml_tree import Scalar, Value
from pipeline.wargame.dice import Dice, Rolls, covers
from pipeline.wargame.odds import find_column

if TYPE_CHECKING:
    from pipeline.components.winloss.model.results import WinLossTable
else:  # it is loaded with the first table that is one
    WinLossTable = Float

Rows = SkipValidation[list[Row]]
Pairs = list[tuple[Prose, Prose]]
Totals = SkipValidation[list[tuple[Scalar | None, Value]]]

_never = readers.one_of("never", no="never", off="never", false="never")

LEAST_COLUMN, WIDEST_COLUMN = 4, 16  # ems of a form, before its columns are scaled to its width


class Table(Float):
    """Once read, the tiers of `header` and all `rows`, heads and totals too, are equally long."""

    header: Annotated[Rows, Key(keys.header, name="columns")] = []
    rows: Annotated[Rows, Key(keys.rows)] = []
    column_title: Annotated[Prose | None, Key(readers.prose, "across")] = None
    row_title: Annotated[Prose | None, Key(readers.prose, "down")] = None
    notes: Annotated[list[Prose], Key(keys.notes, "note")] = []
    key: Annotated[Pairs, Key(keys.key)] = []
    modifiers: Annotated[Pairs, Key(keys.modifiers)] = []
    modifiers_title: Annotated[Prose | None, Key(readers.prose)] = None
    alt: Annotated[str, Key(readers.text)] = ""

    data: Later = None
    sheet: Later = None
    header_rows: Annotated[int | None, Key(readers.whole(0, 4))] = None
    where: Annotated[Where, Key(read_where)] = []
    select: Annotated[Names, Key(keys.names)] = []
    group_by: Annotated[Names, Key(keys.names)] = []
    merge: Annotated[Names, Key(keys.names)] = []

    totals: Annotated[Totals, Key(keys.totals, "column_totals")] = []
    row_totals: Annotated[Totals, Key(keys.totals)] = []
    subtotals: Annotated[bool, Key(readers.flag)] = False

    die: Annotated[SkipValidation[Dice | None], Key(keys.dice, "dice")] = None
    chances: Annotated[bool, Key(readers.flag, "chance")] = False
    tints: Annotated[bool | list[Names], Key(keys.kinds, "tint")] = False

    align: Annotated[list[tuple[Scalar | None, str]], Key(keys.aligns)] = []
    rotate: Annotated[bool | Names, Key(keys.switch_or_names)] = False
    leaders: Annotated[bool, Key(readers.flag)] = False
    side_by_side: Annotated[Literal["never"] | None, Key(_never)] = None

    style: Annotated[Literal["form"] | None, Key(readers.one_of("form"))] = None
    blank_rows: Annotated[int, Key(readers.whole(0, 200))] = 0
    row_depth: Annotated[float, Key(readers.length(12, 144), "row_height")] = 18.0

    results: WinLossTable | None = None  # in place of all the rest, for `type: win-loss`
    language: str = "en"  # of its article, by which its numbers are read
    rotated: set[int] = set()  # columns
    roll_column: int | None = None  # None if the rolls lie across the header, or there are none
    rolls: SkipValidation[dict[int, Rolls]] = {}  # by row, or by column
    kinds: list[list[str]] = []  # of result, in the order of their tints

    @property
    def width(self) -> int:
        return len((self.rows or self.header or [[]])[0])

    @property
    def columns(self) -> Row:
        """The head that stands right over each column."""
        last = len(self.header) - 1
        return [owner(self.header, last, x) for x in range(self.width)] if self.header else []

    @property
    def body(self) -> dict[int, Row]:
        """By their indexes, the rows that are neither the head of a group nor a total."""
        return {y: row for y, row in enumerate(self.rows) if not row[0].role}

    @property
    def heads(self) -> list[str]:
        """The heads of the columns of results; of the rows, if the rolls lie across the top."""
        return list(self._results().values())

    def shares(self, ems: Callable[[str], float]) -> list[float]:
        """Each column's share of a form's width. An empty column still needs room to write in."""
        needs = [float(LEAST_COLUMN)] * self.width
        for row in (*self.header, *self.rows):
            for x, cell in enumerate(row):
                if not any(after.merged == "left" for after in row[x + 1 : x + 2]):
                    needs[x] = min(max(needs[x], ems(cell.plain) + 2), WIDEST_COLUMN)
        return [need / sum(needs) for need in needs]

    def result(self, column: str, roll: int) -> str | None:
        """The cell for a roll in a column, where `3:1` finds `3-1`. None if there is none."""
        results = self._results()
        index = find_column(list(results.values()), column)
        rolled = next((n for n, rolls in self.rolls.items() if covers(rolls, roll)), None)
        if index is None or rolled is None:
            return None
        chosen = list(results)[index]
        y, x = (chosen, rolled) if self.roll_column is None else (rolled, chosen)
        return owner(self.rows, y, x).plain

    def _results(self) -> dict[int, str]:
        if self.rolls and self.roll_column is None:
            return {y: row[0].plain for y, row in self.body.items()}
        heads = enumerate(self.columns)
        return {x: head.plain for x, head in heads if x > (self.roll_column or 0)}


def pad(rows: list[Row], width: int) -> None:
    for row in rows:
        row.extend(plain_cell("", row[-1].place) for _ in range(width - len(row)))


def add_blank_rows(table: Table) -> None:
    """Add the empty rows after the others, but above the totals that end the table."""
    place, end = table.place_of("blank_rows"), len(table.rows)
    while end and table.rows[end - 1][0].role == "total":
        end -= 1
    blanks = [[plain_cell("", place) for _ in range(table.width)] for _ in range(table.blank_rows)]
    table.rows = [*table.rows[:end], *blanks, *table.rows[end:]]


def span_header(header: list[Row]) -> None:
    """If no span is marked, join each blank head to that above it, or else that on its left."""
    if len(header) < 2 or any(cell.merged for tier in header for cell in tier):
        return
    for upper, lower in pairwise(header):
        for x, (over, under) in enumerate(zip(upper, lower, strict=True)):
            if not under and (over or over.merged == "up"):
                under.merged = "up"
            elif x and not over and not over.merged and lower[x - 1].merged != "up":
                over.merged = "left" if upper[x - 1] or upper[x - 1].merged == "left" else ""


def mark_groups(table: Table, lone: set[int]) -> None:
    """Mark the rows that head groups. `lone` are those typed with only a first cell."""
    for y, row in enumerate(table.rows):
        first, others = row[0], row[1:]
        if first.role == "group":
            first.role = "" if any(others) else "group"
        elif others and not any(others) and y + 1 < len(table.rows):
            is_bold = [node.kind for node in first.nodes] == ["strong"]
            is_spanning = all(cell.merged == "left" for cell in others)
            is_heading = y in lone and any(table.rows[y + 1][1:]) and first.plain[:1].isalpha()
            if first and (is_bold or is_spanning or is_heading):
                first.role = "group"
        for cell in others:
            cell.merged = "left" if first.role == "group" else cell.merged
            cell.role = ""


def merge_repeats(table: Table, source: Source) -> None:
    """In the `merge` columns, join a repeat to the cell above, if those to its left joined."""
    columns = sorted(all_columns(table.header, table.merge, source))
    for upper, lower in reversed(list(pairwise(table.rows))):
        for x in columns if not (upper[0].role or lower[0].role) else ():
            if lower[x] and lower[x].text != upper[x].text:
                break
            lower[x] = Cell("", lower[x].place, merged="up")


def align_columns(table: Table, source: Source) -> None:
    listed = [side for name, side in table.align if name is None]
    if len(listed) > table.width:
        message = f'"align" has {len(listed)} entries, but the table has {table.width} columns'
        source.error("bad-value", table.place_of("align").line, message, "Give one for each.")
    sides = dict(enumerate(listed * table.width if len(listed) == 1 else listed))
    for name, side in table.align:
        sides |= dict.fromkeys(find_columns(table.header, name, source) if name else (), side)
    for row in (*table.header[-1:], *table.rows) if sides else ():
        for x, cell in enumerate(row):
            cell.align = sides[x] if sides.get(x, "auto") != "auto" else cell.align


def rotate_heads(table: Table, source: Source) -> None:
    if table.rotate is True:
        table.rotated = set(range(1, table.width))
    elif table.rotate:
        table.rotated = set(all_columns(table.header, table.rotate, source))

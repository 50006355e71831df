"""A table's keys, and what is worked out from them."""

from typing import TYPE_CHECKING, Annotated

from pydantic import Field, SkipValidation

from pipeline.components.tables.model import keys
from pipeline.components.tables.model.cells import Row, owner
from pipeline.components.tables.model.keys import Names
from pipeline.source import readers
from pipeline.source.deferred import Later, Where, read_where
from pipeline.source.floats import Float
from pipeline.source.model import Key
from pipeline.source.prose import Prose
from pipeline.source.yaml_tree import Scalar, Value
from pipeline.wargame.dice import Dice, Rolls, covers
from pipeline.wargame.odds import find_column

if TYPE_CHECKING:
    from pipeline.components.winloss.model.keys import WinLossTable
else:  # it is loaded with the first table that is one
    WinLossTable = Float

Rows = SkipValidation[list[Row]]
Pairs = list[tuple[Prose, Prose]]
Totals = SkipValidation[list[tuple[Scalar | None, Value]]]


class Table(Float):
    """Once read, the tiers of `header` and all `rows`, heads and totals too, are equally long."""

    header: Annotated[Rows, Key(keys.header, name="columns")] = Field(default_factory=list)
    rows: Annotated[Rows, Key(keys.rows)] = Field(default_factory=list)
    column_title: Annotated[Prose | None, Key(readers.prose, "across")] = None
    row_title: Annotated[Prose | None, Key(readers.prose, "down")] = None
    notes: Annotated[list[Prose], Key(keys.notes, "note")] = Field(default_factory=list)
    key: Annotated[Pairs, Key(keys.key)] = Field(default_factory=list)
    modifiers: Annotated[Pairs, Key(keys.modifiers)] = Field(default_factory=list)
    modifiers_title: Annotated[Prose | None, Key(readers.prose)] = None
    alt: Annotated[str, Key(readers.text)] = ""

    data: Later = None
    sheet: Later = None
    header_rows: Annotated[int | None, Key(readers.whole(0, 4))] = None
    where: Annotated[Where, Key(read_where)] = Field(default_factory=list)
    select: Annotated[Names, Key(keys.names)] = Field(default_factory=list)
    group_by: Annotated[Names, Key(keys.names)] = Field(default_factory=list)
    merge: Annotated[Names, Key(keys.names)] = Field(default_factory=list)

    totals: Annotated[Totals, Key(keys.totals, "column_totals")] = Field(default_factory=list)
    row_totals: Annotated[Totals, Key(keys.totals)] = Field(default_factory=list)
    subtotals: Annotated[bool, Key(readers.flag)] = False

    die: Annotated[SkipValidation[Dice | None], Key(keys.dice, "dice")] = None
    chances: Annotated[bool, Key(readers.flag, "chance")] = False
    tints: Annotated[bool | list[Names], Key(keys.kinds, "tint")] = False

    align: Annotated[list[tuple[Scalar | None, str]], Key(keys.aligns)] = Field(
        default_factory=list
    )
    rotate: Annotated[bool | Names, Key(keys.switch_or_names)] = False
    leaders: Annotated[bool, Key(readers.flag)] = False

    results: WinLossTable | None = None  # in place of all the rest, for `type: win-loss`
    language: str = "en"  # of its article, by which its numbers are read
    rotated: set[int] = Field(default_factory=set)  # columns
    roll_column: int | None = None  # None if the rolls lie across the header, or there are none
    rolls: SkipValidation[dict[int, Rolls]] = Field(default_factory=dict)  # by row, or by column
    kinds: list[list[str]] = Field(default_factory=list)  # of result, in the order of their tints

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

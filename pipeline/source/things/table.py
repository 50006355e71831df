"""A table described in front matter."""

import re
from itertools import pairwise
from typing import Annotated

from pydantic import Field

from pipeline.source import readers
from pipeline.source.context import Source
from pipeline.source.markdown.tables import MAX_CELLS, is_ruling, split_row
from pipeline.source.model import BadValueError, Key, attempt, is_blank, value_of
from pipeline.source.prose import Prose
from pipeline.source.things.floats import Float
from pipeline.source.yaml_tree import Mapping, Scalar, Sequence, Value
from pipeline.wargame.dice import covers, find_column, parse_rolls

_THOUSANDS = re.compile(r"(?<![\d.])\d{1,3}(?:,\d{3})+(?!\d)")
_QUOTE_IT = 'Between [ ] every comma starts a cell. Quote a cell that holds one: "{}".'


def _split_number(row: Sequence) -> str | None:
    """A comma without a space, among commas with spaces, was meant as part of a number."""
    cells = [cell for cell in row.items if isinstance(cell, Scalar)]
    if all(cell.tight for cell in cells[1:]):
        return None
    joined = (f"{left.text},{right.text}" for left, right in pairwise(cells) if right.tight)
    return next(filter(_THOUSANDS.search, joined), None)


def _row(value: Value, source: Source) -> list[Prose]:
    if isinstance(value, Sequence):
        if number := _split_number(value):
            message = f"has {number} split over two cells"
            raise BadValueError(message, _QUOTE_IT.format(number), "table-cells")
        return [readers.prose(cell, source) for cell in value.items]
    if isinstance(value, Mapping) and value.typed[:1] in ("", "{"):
        raise BadValueError("must list its cells", 'Write "[Armor, 4]" or "Armor | 4".')
    cells = split_row(readers.typed(value, source))
    return [readers.prose(Scalar(value.line, cell), source) for cell in cells]


def _columns(value: Value, source: Source) -> list[Prose]:
    if isinstance(value, Scalar) and not re.search(r"[|\t]", value.text):
        value = Sequence(value.line, [Scalar(value.line, head) for head in value.text.split(",")])
    return _row(value, source)


def _rows(value: Value, source: Source) -> list[list[Prose]]:
    if isinstance(value, Scalar):
        lines = enumerate(value.text.split("\n"), value.line)
        rows: list[Value] = [Scalar(number, line) for number, line in lines if not is_ruling(line)]
    else:
        rows = readers.items(value)
    cells = (attempt(_row, row, source, "rows") for row in rows if not is_blank(row))
    return [row for row in cells if row]


def _key(value: Value, source: Source) -> list[tuple[Prose, Prose]]:
    pairs = readers.pairs(value, "AE: Attacker eliminated")
    return [(readers.prose(sign, source), readers.prose(sense, source)) for sign, sense in pairs]


class Table(Float):
    columns: Annotated[list[Prose], Key(_columns)] = Field(default_factory=list)
    rows: Annotated[list[list[Prose]], Key(_rows)] = Field(default_factory=list)
    notes: Annotated[list[Prose], Key(readers.many(readers.prose, "notes"), "note")] = Field(
        default_factory=list
    )
    key: Annotated[list[tuple[Prose, Prose]], Key(_key)] = Field(default_factory=list)
    die: Annotated[str | None, Key(readers.word, "dice")] = None

    @property
    def heads(self) -> list[str]:
        """The heads of the columns of results: all but the first, which holds the rolls."""
        return [head.plain for head in self.columns[1:]]

    def result(self, column: str, roll: int) -> str | None:
        """The cell for a roll in a column, where `3:1` finds `3-1`. None if there is none."""
        index = find_column(self.heads, column)
        rows = (row for row in self.rows if covers(parse_rolls(row[0].plain) or (), roll))
        row = next(rows, None)
        return None if row is None or index is None else row[index + 1].plain


def read_table(value: Value, source: Source) -> Table:
    table = Table.read(value, source)
    rows = value_of(value, "rows")
    if (rows is None or not readers.items(rows)) and value_of(value, "data") is None:
        source.error("missing-key", value.line, '"rows" is needed', 'Add "rows:" and some rows.')
    if isinstance(rows, Scalar) and not table.columns and table.rows:
        lines = rows.text.strip().split("\n")
        if len(lines) > 1 and is_ruling(lines[1]):
            table.columns = table.rows.pop(0)
    heads = len(table.columns)
    for row in table.rows:
        if heads and len(row) > heads:
            message = f"the row has {len(row)} cells, but the header has {heads}"
            if isinstance(rows, Scalar):
                hint = "All are printed. Add a heading, or write \\| for a bar within a cell."
                source.warning("table-cells", row[0].place.line, message, hint)
            else:
                source.error("table-cells", row[0].place.line, message, _QUOTE_IT.format("1,200"))
    width = max([heads, *map(len, table.rows)])
    if width * len(table.rows) > MAX_CELLS:
        raise BadValueError(f"may have {MAX_CELLS:,} cells at most", "Split it.", "too-large")
    for row in filter(None, [table.columns, *table.rows]):
        row.extend(Prose("", row[-1].place) for _ in range(width - len(row)))
    return table

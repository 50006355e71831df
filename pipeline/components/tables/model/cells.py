"""A table's cells, and the columns that an author names."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pipeline.source.context import Source, excerpt
from pipeline.source.markdown import read_inline
from pipeline.source.markdown.tables import read_mark
from pipeline.source.model import fold
from pipeline.source.numbers import Amount, Column, read_amount
from pipeline.source.prose import Node, Prose, plain_text
from pipeline.source.yaml_tree import Scalar
from pipeline.support.diagnostics import Place, Report, did_you_mean

NOTE_MARKS = "*†‡§¶"


@dataclass
class Cell(Prose):
    """A cell's prose, and how it stands in the table."""

    merged: str = ""  # "left" or "up": it is empty, and covered by the cell on that side
    role: str = ""  # "group" for the head of a group of rows, or "total"
    align: str = ""
    dated: bool = False  # a spreadsheet holds it as a date or a time
    decimal: str = ""  # what its file says of its decimal mark: see `numbers`

    @cached_property
    def plain(self) -> str:
        return plain_text(self.nodes)

    @property
    def bare(self) -> str:
        """Its words without the mark of a note."""
        return self.plain.rstrip(NOTE_MARKS + " ")

    @property
    def is_nil(self) -> bool:
        """Whether it is empty, or holds only a dash or "n/a"."""
        return not self.bare.strip("-–—−•·. ") or self.bare.lower() in ("n/a", "na")


Row = list[Cell]


class Amounts:
    """The numbers in a column of cells."""

    def __init__(self, cells: Sequence[Cell], language: str) -> None:
        self._cells = cells
        self._column = Column(((cell.bare, cell.decimal) for cell in cells), language)
        self.decimal, self.is_unclear = self._column.decimal, bool(self._column.unclear)

    def of(self, cell: Cell) -> Amount | None:
        if self._column.is_list(cell.bare):
            return None
        return read_amount(cell.bare, self._column.mark_for(cell.decimal))

    def query(self, report: Report) -> None:
        """Warn if the decimal mark is a guess. Only code that uses the numbers calls this."""
        if self.is_unclear:
            cell = next(cell for cell in self._cells if cell.bare == self._column.unclear)
            self._column.query(cell.place, report)


def read_cell(markdown: str, line: int, source: Source) -> Cell:
    text, marks = read_mark(markdown.strip())
    nodes = read_inline(text, line, source)
    return Cell(text, source.at(line), nodes, marks.get("merged", ""), marks.get("role", ""))


def plain_cell(text: str, place: Place, role: str = "") -> Cell:
    """Make a cell of text that was worked out, and is not Markdown."""
    return Cell(text, place, [Node("text", place.line, text=text)] if text else [], role=role)


def worded_cell(english: str, place: Place, source: Source, role: str = "") -> Cell:
    """Make a cell that prints a built-in word, and by its `text` still answers to the English."""
    return replace(plain_cell(source.words(english.lower()), place, role), text=english)


def owner(rows: Sequence[Row], y: int, x: int) -> Cell:
    """The cell whose text holds at a position, which is another if it is merged."""
    while (side := rows[y][x].merged) and (x if side == "left" else y):
        y, x = (y, x - 1) if side == "left" else (y - 1, x)
    return rows[y][x]


def find_columns(header: Sequence[Row], name: Scalar, source: Source) -> list[int]:
    """Find the columns under a head of any tier, or by number. Report an error if none."""
    tiers = [[owner(header, y, x).bare for x in range(len(row))] for y, row in enumerate(header)]
    for tier in reversed(tiers):
        if found := [x for x, head in enumerate(tier) if fold(head) == fold(name.text)]:
            return found
    if header and (
        found := [
            x for x, head in enumerate(header[0]) if fold(head.text) == fold(name.text) == "total"
        ]
    ):
        return found
    numbers = {str(x + 1): x for x in range(len(header[0]) if header else 0)}
    if name.text in numbers:
        return [numbers[name.text]]
    heads = list(dict.fromkeys(head for tier in tiers for head in tier if head))
    otherwise = f"Its columns: {', '.join(heads[:20])}." if heads else 'Give it "columns".'
    message = f'the table has no column "{excerpt(name.text)}"'
    source.error("unknown-column", name.line, message, did_you_mean(name.text, heads, otherwise))
    return []


def all_columns(header: Sequence[Row], names: Sequence[Scalar], source: Source) -> list[int]:
    return [x for name in names for x in find_columns(header, name, source)]

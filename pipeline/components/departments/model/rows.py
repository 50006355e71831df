"""One row of a department's data, whichever kind of file it was typed in."""

from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import TypeVar

from pipeline.source import readers
from pipeline.source.context import Source
from pipeline.source.model import BadValueError, Reader, attempt
from pipeline.source.numbers import Column, Written
from pipeline.source.plain_numbers import not_a_number, parse_figure
from pipeline.source.prose import BlockProse, Node, Prose
from pipeline.source.yaml_tree import Scalar, Value
from pipeline.support.diagnostics import Place

T = TypeVar("T")

_NO_FIGURE = ("-", "--", "–", "—", "_", "n/a", "na", "new", "nr")


@dataclass(slots=True)
class DataRow:
    """A row's filled cells, by column. Each method reports what it cannot read."""

    source: Source
    line: int
    cells: dict[str, Value] = field(default_factory=dict)
    in_sheet: bool = False
    decimals: dict[str, str] | None = None  # what a spreadsheet says of its cells' decimal marks
    columns: "NumberColumns | None" = field(default=None, repr=False, compare=False)
    # The files of cells that are not the row's own, but are given to all the rows of its file.
    origins: dict[str, Source] = field(default_factory=dict)

    def __contains__(self, name: str) -> bool:
        return name in self.cells

    @property
    def place(self) -> Place:
        return self.source.at(self.line)

    def source_of(self, name: str) -> Source:
        return self.origins.get(name, self.source)

    def place_of(self, name: str) -> Place:
        return self.source_of(name).at(self.cells[name].line) if name in self else self.place

    def get(self, name: str, reader: Reader[T]) -> T | None:
        value = self.cells.get(name)
        return None if value is None else attempt(reader, value, self.source_of(name), name)

    def text(self, name: str) -> str:
        return self.get(name, readers.text) or ""

    def prose(self, name: str) -> Prose | None:
        prose = self.get(name, readers.prose)
        return _on_its_row(prose) if prose and self.in_sheet else prose

    def blocks(self, name: str) -> BlockProse | None:
        """Read a cell as paragraphs. In a spreadsheet, each line of it is one."""
        value = self.cells.get(name)
        if self.in_sheet and isinstance(value, Scalar) and name not in self.origins:
            parted = Scalar(value.line, value.text.replace("\n", "\n\n"))
            return _on_its_row(readers.block_prose(parted, self.source))
        return self.get(name, readers.block_prose)

    def figure(self, name: str, low: int = 0, high: int = 10**9) -> Fraction | None:
        return self.get(name, lambda value, source: self._figure(name, low, high))

    def whole(self, name: str, low: int = 1, high: int = 10**9) -> int | None:
        def read(value: Value, source: Source) -> int | None:
            figure = self._figure(name, low, high)
            if figure is not None and figure.denominator > 1:
                message = f'must be a whole number, not "{readers.word(value, source)}"'
                raise BadValueError(message, "Write the number alone, in figures.")
            return None if figure is None else int(figure)

        return self.get(name, read)

    def mark(self, name: str, worst: int) -> Fraction | None:
        def read(value: Value, source: Source) -> Fraction | None:
            mark = self._figure(name, -(10**9), 10**9, worst)
            if mark is not None and not 1 <= mark <= worst:
                message = f"must be a mark from 1 to {worst}, not {readers.word(value, source)}"
                hint = 'Leave it blank if none was given. "scale: 10" under "data" sets the worst.'
                raise BadValueError(message, hint, "off-scale")
            return mark

        return self.get(name, read)

    def as_typed(self, name: str, figure: Decimal) -> Decimal:
        """Make a figure print as the cell was typed, if that has the same value."""
        text = self.numeral(name)[0].replace("-", "−")
        is_same = any(parse_figure(text, mark) == Fraction(figure) for mark in ".,")
        return Written(figure, text) if is_same else figure

    def numeral(self, name: str) -> tuple[str, str]:
        """A cell's text without a per cent sign, and what its file says of its decimal mark."""
        value = self.cells.get(name)
        text = value.text.partition(" #")[0].strip() if isinstance(value, Scalar) else ""
        return text.removesuffix("%").rstrip(), (self.decimals or {}).get(name, "")

    def _figure(self, name: str, low: int, high: int, most: int | None = None) -> Fraction | None:
        typed = readers.word(self.cells[name], self.source_of(name))
        if typed.lower() in _NO_FIGURE:
            return None
        text, mark = typed.removesuffix("%").rstrip(), "."
        if "." in text or "," in text:
            column = (self.columns or NumberColumns([self])).of(self, name, most or high)
            mark = column.mark_for(self.numeral(name)[1])
        if (figure := parse_figure(text, mark)) is None:
            raise not_a_number(typed)
        if not low <= figure <= high:
            limit = f"{low:,} at least" if figure < low else f"{high:,} at most"
            raise BadValueError(f"must be {limit}, not {typed}", "Check the figure.")
        return figure

    def error(self, code: str, message: str, hint: str, name: str = "") -> None:
        self.source.report.error(code, self.place_of(name), message, hint)

    def warning(self, code: str, message: str, hint: str, name: str = "") -> None:
        self.source.report.warning(code, self.place_of(name), message, hint)

    def warn_ignored(self, *names: str, where: str, hint: str) -> None:
        """Warn of each of these cells that is filled in."""
        for name in filter(self.__contains__, names):
            self.source.report.no_effect(self.place_of(name), name, where, hint)

    def needs(self, *names: str) -> bool:
        """Report each of these cells that is empty, and return whether all are filled."""
        for name in names:
            if name not in self:
                hint = "Fill it in." if self.in_sheet else f'Add "{name}: ...".'
                self.error("missing-key", f'"{name}" is needed', hint)
        return all(name in self for name in names)

    def needs_figure(self, name: str) -> None:
        """Reports a blank or a dash, which `figure` takes for no figure and lets pass."""
        if self.needs(name) and self.text(name).lower() in _NO_FIGURE:
            self.error("missing-key", f'"{name}" is needed', "Give it, or delete the row.", name)


class NumberColumns:
    """The reading of each column of numbers, which is made when one is first needed.

    Each file has its own, since two files may have been saved in different countries.
    """

    def __init__(self, rows: list[DataRow]) -> None:
        self._rows = rows
        self._read: dict[tuple[str, str], Column] = {}

    def of(self, row: DataRow, name: str, most: int) -> Column:
        source = row.source_of(name)
        if (key := (source.file, name)) not in self._read:
            rows = [row for row in self._rows if row.source_of(name).file == source.file]
            column = Column((row.numeral(name) for row in rows), source.language, most)
            if column.unclear:
                first = next(row for row in rows if row.numeral(name)[0] == column.unclear)
                column.query(first.place_of(name), source.report)
            self._read[key] = column
        return self._read[key]


def verbatim(text: str, place: Place) -> Prose:
    """Text that was worked out from what was typed there, and is not Markdown."""
    return Prose(text, place, [Node("text", place.line, text=text)])


P = TypeVar("P", bound=Prose)


def _on_its_row(prose: P) -> P:
    """Give every node the line of its spreadsheet row, however many lines the cell has."""
    for top in prose.nodes:
        for node in top.walk():
            node.line = prose.place.line
    return prose

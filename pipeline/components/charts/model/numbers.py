"""The numbers that a chart plots."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pipeline.components.tables.model.cells import Amounts, Cell
from pipeline.source import readers, spreadsheet
from pipeline.source.context import Source, excerpt
from pipeline.source.numbers import (
    ENGLISH,
    Amount,
    Notation,
    notation_among,
    notation_of,
    read_amount,
    unit_of,
)
from pipeline.source.plain_numbers import not_a_number
from pipeline.source.yaml_tree import Value
from pipeline.support.diagnostics import Report


class PlottedNumber(NamedTuple):
    """A value, with the unit and decimal places that it was typed with."""

    value: float
    places: int = 0
    before: str = ""
    after: str = ""
    notation: Notation = ENGLISH  # of its column
    figures: str = ""  # as they were typed, if they were


def _number(amount: Amount, notation: Notation) -> PlottedNumber:
    places = 2 if amount.fractional else amount.places
    figures = "" if amount.scientific else amount.figures
    return PlottedNumber(
        float(amount.value), places, amount.before, amount.after, notation, figures
    )


def parse_number(text: str, language: str = "en") -> PlottedNumber | None:
    """Parse a number that stands alone, with no column to show its decimal mark."""
    amount = read_amount(text.strip(), notation_of(language).decimal)
    return _number(amount, notation_among([amount], language)) if amount else None


def parse_column(
    cells: Sequence[Cell], language: str, report: Report | None = None
) -> list[PlottedNumber | None]:
    """Parse a column of cells. With a `report`, warn if the decimal mark is a guess."""
    column = Amounts(cells, language)
    if report:
        column.query(report)
    amounts = list(map(column.of, cells))
    notation = notation_among(list(filter(None, amounts)), language)
    return [_number(amount, notation) if amount else None for amount in amounts]


def number(value: Value, source: Source) -> float:
    text = readers.word(value, source)
    if found := parse_number(text, source.language):
        return found.value
    raise not_a_number(text)


def has_numbers(cells: Sequence[Cell], language: str) -> bool:
    return any(parse_column(cells, language))


def read_numbers(
    cells: Sequence[Cell], language: str, report: Report
) -> list[PlottedNumber | None] | None:
    """A column's numbers, with None for each gap. None if a cell has been reported."""
    numbers = parse_column(cells, language, report)
    units = Counter(unit_of(found.before, found.after) for found in numbers if found)
    usual = max(units, key=lambda unit: (units[unit], not unit), default="")
    is_sound = True
    for cell, found in zip(cells, numbers, strict=True):
        unit = unit_of(found.before, found.after) if found else ""
        if cell.dated:
            spreadsheet.report_date(cell.text, cell.place, report)
        elif found is None and not cell.is_nil:
            hint = "Write it in figures, as 1,200 or 3.5, or leave the cell empty for a gap."
            report.error("bad-number", cell.place, f'"{excerpt(cell.plain)}" is not a number', hint)
        elif found and unit != usual and (unit or usual.isalpha()):
            message = f'"{excerpt(cell.plain)}" is not in the same unit as the rest of its column'
            report.error("bad-number", cell.place, message, "Give them all one unit, or none.")
        else:
            continue
        is_sound = False
    return numbers if is_sound else None

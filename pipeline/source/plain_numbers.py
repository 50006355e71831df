"""Readers of numbers that have no unit: points, marks, modifiers and counts."""

import re
from decimal import Decimal
from fractions import Fraction

from pipeline.source import readers
from pipeline.source.context import Source, excerpt
from pipeline.source.model import BadValueError
from pipeline.source.numbers import as_decimal, notation_of, read_amount
from pipeline.source.yaml_tree import Value

_COUNTED = r"([0-9]+) ?[x×*] (.+)|(.+) [x×*] ?([0-9]+)"


def parse_figure(typed: str, decimal: str = ".") -> Fraction | None:
    """A number with no unit. `decimal` is the mark to suppose where there are two readings."""
    amount = read_amount(typed.removesuffix("."), decimal)
    is_plain = amount and not (amount.before or amount.after) and abs(amount.value) < 10**18
    return amount.value if amount and is_plain else None


def not_a_number(typed: str) -> BadValueError:
    hint = "Write the number alone, in figures: 12, 2.5 or 1,200."
    return BadValueError(f'must be a number, not "{excerpt(typed)}"', hint)


def read_points(value: Value, source: Source) -> Decimal:
    typed = readers.word(value, source)
    if (points := parse_figure(typed, notation_of(source.language).decimal)) is None:
        raise not_a_number(typed)
    return as_decimal(points)


def read_signed(value: Value, source: Source) -> int:
    """A modifier to a roll, or a shift of columns."""
    typed = readers.word(value, source).replace("−", "-").replace("–", "-")
    if not (found := re.fullmatch(r"([-+]?) ?([0-9]{1,3}) ?([lr]?)", typed.lower())):
        hint = "Write +1 or -2. A shift may also be 1R or 2L."
        raise BadValueError(f'must be a signed number, not "{excerpt(typed)}"', hint)
    return -int(found[2]) if found[1] == "-" or found[3] == "l" else int(found[2])


def split_count(typed: str) -> tuple[str, str]:
    """The name and the count of `3 x rifles` or `rifles x3`. The count may be empty."""
    found = re.fullmatch(_COUNTED, typed)
    return (found[2] or found[3], found[1] or found[4]) if found else (typed, "")

"""Roman numerals, to and from."""

from functools import cache

_VALUES = {
    "M": 1000,
    "CM": 900,
    "D": 500,
    "CD": 400,
    "C": 100,
    "XC": 90,
    "L": 50,
    "XL": 40,
    "X": 10,
    "IX": 9,
    "V": 5,
    "IV": 4,
    "I": 1,
}


def to_roman(number: int) -> str:
    """Write a positive number in capitals: 14 is XIV."""
    letters = ""
    for numeral, value in _VALUES.items():
        count, number = divmod(number, value)
        letters += numeral * count
    return letters


def from_roman(letters: str, most: int = 3999) -> int | None:
    """Read a numeral in either case. None if it is not the usual form of a number up to `most`."""
    return _numbers(most).get(letters.upper())


@cache
def _numbers(most: int) -> dict[str, int]:
    return {to_roman(number): number for number in range(1, most + 1)}

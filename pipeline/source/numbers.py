"""Reads typed text as numbers, to be summed, sorted or charted. The text itself is never changed.

Most numbers have one reading in any country. `1.200` and `1,200` have two, and a `Column` chooses
between them: by its other cells, else by what the file says, else by the article's language.
"""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple, Self
from unicodedata import normalize

from pipeline.support.diagnostics import Place, Report

# What a file says of a cell's decimal mark is ".", ",", nothing, or this: its cells are parted by
# semicolons, as they mostly are where the mark is a comma.
LIKELY_COMMA = ";"

_OTHER = {".": ",", ",": "."}
_VULGAR = {sign: normalize("NFKC", sign).replace("⁄", "/") for sign in "½⅓⅔¼¾⅛⅜⅝⅞"}
_GAPS = " \xa0\u2009\u202f'’"
_AMOUNT = re.compile(
    r"(?P<sign>[-−–+]?)(?P<before>(?:[$£€][ \xa0]?)?)"
    rf"(?P<figures>(?:[0-9]{{0,18}}(?:[.,][0-9]{{1,24}}|[{_GAPS}][0-9]{{3}}(?![0-9])){{0,6}})"
    r"(?P<power>(?<=[0-9])[eE][-+]?0?[0-9]{1,2})?"
    rf"(?: ?(?P<part>[{''.join(_VULGAR)}]|(?<![0-9.,])[0-9]/[1-9][0-9]?))?)"
    r"(?P<after>[ \xa0\u202f]?(?:[%€¢]|[^\W\d]+\.?))?"
)
_FIGURES = {
    mark: re.compile(
        rf"(?P<whole>[1-9][0-9]{{0,2}}(?P<group>[{other}{_GAPS}])[0-9]{{3}}(?:(?P=group)[0-9]{{3}})*"
        rf"|[0-9]*)(?:[{mark}](?P<places>[0-9]+))?"
    )
    for mark, other in _OTHER.items()
}
_LIST = re.compile(r"([1-9][0-9]?),([1-9][0-9]?)")


class Notation(NamedTuple):
    """How numbers are written: the decimal mark, and what parts the thousands."""

    decimal: str = "."
    group: str = ","

    def write(self, english: str) -> str:
        """`english` is a number as Python formats it."""
        return english.translate({ord("."): self.decimal, ord(","): self.group})


ENGLISH = Notation()


@cache
def notation_of(language: str) -> Notation:
    if language in ("en", "en-US", "en-GB"):  # most builds then never load Babel
        return ENGLISH
    from babel import Locale, UnknownLocaleError
    from babel.numbers import get_decimal_symbol, get_group_symbol

    try:
        locale = Locale.parse(language, sep="-")
    except (UnknownLocaleError, ValueError):
        return notation_of(language.rpartition("-")[0] or "en")
    group = get_group_symbol(locale)
    return Notation(get_decimal_symbol(locale), "\xa0" if group.isspace() else group)


class Amount(NamedTuple):
    """A number as it was typed: its value, its unit and its style."""

    value: Fraction
    figures: str  # as they were typed, without sign or unit
    before: str
    after: str
    places: int
    decimal: str  # the mark that it has, or that its separator of thousands implies; or empty
    group: str
    fractional: bool
    scientific: bool


@lru_cache(4096)  # ballots repeat a few marks many times
def _readings(text: str) -> dict[str, Amount]:
    """A number's readings, by the decimal mark supposed. A whole number has two, alike."""
    found = _AMOUNT.fullmatch(text)
    if not found or not found["figures"] or found["figures"][0] in f",{_GAPS}":
        return {}
    power, part = found["power"] or "", found["part"] or ""
    figures = found["figures"].removesuffix(part).rstrip(" ").removesuffix(power)
    readings = {}
    for mark, pattern in _FIGURES.items():
        if not (read := pattern.fullmatch(figures)):
            continue
        places, group = read["places"] or "", read["group"] or ""
        if group and power:
            continue
        value = Fraction(f"0{read['whole'].replace(group, '')}.{places}0{power}")
        value += Fraction(_VULGAR.get(part, part) or 0)
        readings[mark] = Amount(
            value if found["sign"] in ("", "+") else -value,
            found["figures"],
            found["before"],
            found["after"] or "",
            max(len(places) - int(power[1:] or 0), 0),
            mark if places or group in _OTHER else "",
            "\xa0" if group.isspace() else group,
            bool(part),
            bool(power),
        )
    return readings


def read_amount(text: str, decimal: str = ".") -> Amount | None:
    """Read `12`, `−3`, `1,200`, `1 200,5`, `$9.00`, `2½`, `40%`, `12 pts` or `1.5E+12`.

    `decimal` matters only where there are two readings.
    """
    readings = _readings(text)
    return readings.get(decimal) or readings.get(_OTHER[decimal])


def sole_mark(text: str) -> str:
    """The decimal mark of a number that can be read only one way; empty for any other text."""
    readings = _readings(text) if "." in text or "," in text else {}
    return next(iter(readings)) if len(readings) == 1 else ""


def _has_two_readings(text: str) -> bool:
    return len({amount.value for amount in _readings(text).values()}) == 2


def _may_be_list(text: str) -> bool:
    """Whether it may be two numbers, as the turns `1,3` are."""
    found = _LIST.fullmatch(text)
    return found is not None and int(found[1]) < int(found[2])


class Column:
    """The reading of cells that belong together, each given as its text and its file's mark.

    `most` is the largest number that they may be. `unclear` is a cell whose reading is a guess.
    """

    def __init__(
        self, cells: Iterable[tuple[str, str]], language: str, most: int | None = None
    ) -> None:
        distinct = dict.fromkeys(cells)
        usual = notation_of(language)
        marked = [(text, said) for text, said in distinct if "." in text or "," in text]
        open_cells = [cell for cell in marked if _has_two_readings(cell[0])]
        has_points = any("." in text for text, _ in open_cells)  # then 3,25 is no list
        sure = (text for text, said in marked if said or has_points or not _may_be_list(text))
        shown = set(map(sole_mark, sure)) - {""}
        self._has_commas = "," in shown or usual.decimal == ","
        self.decimal, self.unclear = usual.decimal, ""
        if len(shown) == 1:
            (self.decimal,) = shown
            if self.decimal == "," != usual.decimal:  # the 2,1 beside 1,200 may be a slip
                self.unclear = next((t for t, said in open_cells if "," in t and not said), "")
        elif open_cells:
            self._choose(open_cells, [text for text, _ in distinct], bool(shown), most)

    def _choose(
        self, open_cells: list[tuple[str, str]], texts: list[str], is_mixed: bool, most: int | None
    ) -> None:
        """Choose the decimal mark when no cell shows it.

        What the file knows for sure holds. Otherwise, if thousands would pass `most`, the mark is
        decimal. Three decimals are rare beside large whole numbers, so there it parts thousands,
        and the cell is noted as unclear.
        """
        text, said = open_cells[0]
        if all(said in _OTHER for _, said in open_cells):
            self.decimal = said
            return
        small = [a for each, _ in open_cells for a in _readings(each).values() if a.places]
        mark, largest = small[0].decimal, max(abs(amount.value) for amount in small)
        wholes = [
            abs(amount.value)
            for amount in map(read_amount, texts)
            if amount and amount.value and not amount.decimal
        ]
        if most is not None and 1000 * largest > most:
            self.decimal = mark
        elif is_mixed or any(amount.decimal != mark for amount in small):
            self.unclear = text
        elif mark == self.decimal and wholes:
            is_agreed = said == LIKELY_COMMA and mark == ","
            if not is_agreed and (said or max(wholes) >= 10 * min(largest, Fraction(10))):
                self.decimal, self.unclear = _OTHER[mark], text

    def mark_for(self, said: str) -> str:
        """The decimal mark to suppose in a cell. What its file knows for sure holds."""
        return said if said in _OTHER else self.decimal

    def is_list(self, text: str) -> bool:
        """Whether it is such as `1,3`, where nothing says that a comma is the decimal mark."""
        return not self._has_commas and _may_be_list(text)

    def query(self, place: Place, report: Report) -> None:
        """Warns of `unclear`, which is at that place."""
        taken, other = (_readings(self.unclear)[m] for m in (self.decimal, _OTHER[self.decimal]))
        said = [f"{a.value}" if a.group else f"about {round(a.value)}" for a in (taken, other)]
        message = f'"{self.unclear}" may be {said[0]} or {said[1]}, and is read as {said[0]}'
        hint = (
            "Type the column's thousands with no mark (1200), or give one of its numbers one or "
            'two decimals (985.0). Check the article\'s "language" too.'
        )
        report.warning("unclear-number", place, message, hint)


def notation_among(amounts: Sequence[Amount], language: str) -> Notation:
    """The language's notation, except where the amounts show another."""
    usual = notation_of(language)
    decimal = next((amount.decimal for amount in amounts if amount.decimal), usual.decimal)
    groups = [*(amount.group for amount in amounts), usual.group, _OTHER[decimal]]
    return Notation(decimal, next(group for group in groups if group not in ("", decimal)))


def show_sum(amounts: Sequence[Amount], notation: Notation) -> str:
    """Add up amounts, and write the total in their style."""
    total = sum((amount.value for amount in amounts), Fraction())
    places = max((amount.places for amount in amounts), default=0)
    commas = "," if any(amount.group for amount in amounts) else ""
    whole, part = divmod(abs(total), 1)
    if part and any(amount.fractional for amount in amounts):
        vulgar = {typed: sign for sign, typed in _VULGAR.items()}.get(str(part), f" {part}")
        figures = (f"{whole:{commas}}" * bool(whole) + vulgar).strip()
    else:
        figures = f"{as_decimal(abs(total)):{commas}.{places}f}"
    before = max((amount.before for amount in amounts), default="")
    after = max((amount.after for amount in amounts), default="")
    return "−" * (total < 0) + before + notation.write(figures) + after


def as_decimal(value: Fraction) -> Decimal:
    return Decimal(value.numerator) / value.denominator


def unit_of(before: str, after: str) -> str:
    """A unit's name, which is the same for `1 pt` and `2 Pts.`"""
    unit = (before + after).strip(" \xa0\u202f.").lower()
    return unit.removesuffix("s") or unit


class Written(Decimal):
    """A number that a template can reckon with, and that prints as its `text`."""

    text: str

    def __new__(cls, value: Decimal, text: str) -> Self:
        number = super().__new__(cls, value)
        number.text = text
        return number

    def __str__(self) -> str:
        return self.text

    def __reduce__(self) -> tuple[type[Self], tuple[Decimal, str]]:  # type: ignore[override]
        return type(self), (Decimal(self), self.text)


class Count(int):
    """A whole number whose thousands a template's `"{:,}"` parts as its notation does."""

    notation: Notation

    def __new__(cls, value: int, notation: Notation = ENGLISH) -> Self:
        number = super().__new__(cls, value)
        number.notation = notation
        return number

    def __format__(self, spec: str) -> str:
        return self.notation.write(format(int(self), spec))

"""Dates as people write them: whole, a month, a season or a range."""

import datetime
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import product

from pipeline.source.context import excerpt
from pipeline.source.model import BadValueError
from pipeline.support.diagnostics import did_you_mean

# Not `calendar.month_name`, which follows the machine's locale.
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
SEASONS = ("Spring", "Summer", "Autumn", "Fall", "Winter", "Christmas", "Holiday")
_WEEKDAY = re.compile(r"^(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b[.,]* ")
_ENGLISH = ("st", "nd", "rd", "th", "of", "to", "and", "the")  # which need no look-up
_IN_FIGURES = re.compile(r"(?<![\d/.-])(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)(?![\d/.])")
# What dates have besides months and figures in the languages that are bundled, by its English.
_LANGUAGES = ("de", "fr", "es", "it", "pl")
_FOREIGN = {
    "spring": "frühling frühjahr printemps primavera wiosna",
    "summer": "sommer été verano estate lato",
    "autumn": "herbst automne otoño autunno jesień",
    "winter": "hiver invierno inverno zima",
    "christmas": "weihnachten noël navidad natale",
    "january": "jänner",
    "to": "bis à au al do",
    "and": "und et y e i",
    "of": "de del du dal vom od er º r roku",
}
_FORMS = 'Write it as 2027-01, 2027-01-15, "15 January 2027", "Jan-Feb 2027" or "Winter 2027".'


@dataclass(frozen=True, slots=True)
class IssueDate:
    year: int
    month: int | None = None  # of a range, the first
    day: int | None = None
    period: str = ""  # a season or range, as typed

    @property
    def parts(self) -> tuple[int, ...]:
        """The year, month and day, so far as they are known. These sort in order of time."""
        return tuple(filter(None, (self.year, self.month, self.day)))

    @property
    def label(self) -> str:
        month = MONTHS[self.month - 1] if self.month else None
        return self.period or " ".join(str(part) for part in (self.day, month, self.year) if part)


@cache
def _foreign_words() -> dict[str, str]:
    from babel.dates import get_month_names

    found = {word: english for english, words in _FOREIGN.items() for word in words.split()}
    for language, width, use in product(
        _LANGUAGES, ("wide", "abbreviated"), ("format", "stand-alone")
    ):
        for number, name in get_month_names(width, use, language).items():  # type: ignore[arg-type]
            found[name.lower().rstrip(".")] = MONTHS[number - 1].lower()
    return found


def in_english(text: str) -> str:
    """A date in small letters, with the words of any bundled language put into English."""

    def translated(found: re.Match[str]) -> str:
        word = found[0]
        is_english = _month(word) or word.title() in SEASONS or word in _ENGLISH
        english = None if is_english else _foreign_words().get(word)
        return f" {english}" if english else word

    return re.sub(r"[^\W\d]+", translated, text)


def is_month_first(column: Iterable[str]) -> bool | None:
    """Whether a column's dates put the month first, as 4/15/2017 shows. None if none shows it."""
    pairs = [(int(a), int(b)) for text in column for a, b, _ in _IN_FIGURES.findall(text)]
    orders = {first < second for first, second in pairs if (first > 12) != (second > 12)}
    return orders.pop() if len(orders) == 1 else None


def parse_date(typed: str, month_first: bool | None = None) -> IssueDate:
    """Read a date. Raises BadValueError for one that does not exist or has two readings."""
    text = _WEEKDAY.sub("", " ".join(typed.lower().split()))
    text = re.sub(r"[t ]\d\d?:\d\d(:\d\d(\.\d+)?)? ?(z|[ap]m|[+-]\d\d:?\d\d)?$", "", text)
    if found := re.fullmatch(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?", text) or re.fullmatch(
        r"(\d{4})(\d\d)(\d\d)", text
    ):
        year, month, day = (int(part) if part else None for part in found.groups())
        return _checked(typed, year or 0, month, day)
    if found := re.fullmatch(r"(\d\d?)[-/.](\d{4})", text):
        return _checked(typed, int(found[2]), int(found[1]), None)
    if found := _IN_FIGURES.fullmatch(text):
        return _in_figures(typed, int(found[1]), int(found[2]), found[3], month_first)
    return _in_words(typed, in_english(text))


def _in_figures(
    typed: str, first: int, second: int, year: str, month_first: bool | None
) -> IssueDate:
    orders = dict.fromkeys([(first, second), (second, first)])
    readings = [(day, month) for day, month in orders if 1 <= month <= 12]
    if len(readings) == 2 and month_first is not None:
        readings = [readings[month_first]]
    if len(readings) == 2:
        one, other = (f"{day} {MONTHS[month - 1]}" for day, month in readings)
        hint = "Write the month as a word, and the year in full."
        raise BadValueError(f'is unclear: "{typed}" may be {one} or {other}', hint, "bad-date")
    if len(year) == 2:
        message = f'is unclear: "{typed}" may be in 19{year} or 20{year}'
        raise BadValueError(message, "Write the year in full.", "bad-date")
    day, month = readings[0] if readings else (first, second)
    return _checked(typed, int(year), month, day)


def _in_words(typed: str, text: str) -> IssueDate:
    text = re.sub(r"(?<=\d)(st|nd|rd|th)\b|\b(of|to|and|the)\b", " ", text)
    # The 28 of "Winter 2027/28" is not a day.
    text, spans_years = re.subn(r"(?<=\d{4})[-/–](\d\d|\d{4})$", "", text)
    names = re.findall(r"[^\W\d]+", text)
    years = re.findall(r"(?<!\d)\d{4}(?!\d)", text)
    days = [number for number in re.findall(r"\d+", text) if len(number) != 4]
    months = [_month(name) for name in names]
    message = f'must be a date, not "{excerpt(typed)}"'
    for name, month in zip(names, months, strict=True):
        if month is None and name.title() not in SEASONS:
            raise BadValueError(message, did_you_mean(name, MONTHS + SEASONS, _FORMS), "bad-date")
    if not (1 <= len(names) <= 2 and 1 <= len(years) <= len(names)) or len("".join(days[:1])) > 2:
        raise BadValueError(message, _FORMS, "bad-date")
    if len(days) > (2 if months[0] else 0):
        raise BadValueError(message, _FORMS, "bad-date")
    date = _checked(typed, int(years[0]), months[0], int(days[0]) if days else None)
    if len(names) == 1 and months[0] and len(days) < 2 and not spans_years:
        return date
    return IssueDate(date.year, date.month, date.day, " ".join(typed.split()))


def _month(name: str) -> int | None:
    starts = (n for n, month in enumerate(MONTHS, 1) if month.lower().startswith(name))
    return next(starts, None) if len(name) >= 3 else None


def _checked(typed: str, year: int, month: int | None, day: int | None) -> IssueDate:
    try:
        datetime.date(year, 1 if month is None else month, 1 if day is None else day)
    except ValueError:
        message = f'must be a date that exists, not "{excerpt(typed)}"'
        raise BadValueError(message, "Check the day and the month.", "bad-date") from None
    return IssueDate(year, month, day)

"""`calendar`: conventions and tournaments, by date."""

import re
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from typing import NamedTuple

from pipeline.components.departments.model.data import DataRow, Shape
from pipeline.components.departments.model.input import DepartmentInput
from pipeline.source import readers
from pipeline.source.context import Source, excerpt
from pipeline.source.dates import MONTHS, in_english, is_month_first, parse_date
from pipeline.source.model import BadValueError
from pipeline.source.privacy import Private, whole
from pipeline.source.prose import BlockProse, Prose
from pipeline.source.spreadsheet.cells import refuse_serial
from pipeline.source.yaml_tree import Scalar, Value

_FORMS = 'Write 2027-05-15, "May 15-16, 2027", "15 & 16 May" or "March 6 - April 18".'
_FIGURES = r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[/.]\d\d?[/.]\d{2,4}|\d\d?-\d\d?-\d{4}"
_TIME = r"(?:[t ]\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?)?"
_SHEET = r"(\d\d?)-([a-z]{3})-(\d{4}|\d\d)"  # 15-May-27
_TOKEN = re.compile(rf"({_FIGURES}){_TIME}|{_SHEET}|(\d+)(?:st|nd|rd|th)?|([^\W\d]+|\S)")
_THROUGH = ("-", "–", "—", "/", "to", "thru", "through", "until", "till")
_AND = ("&", "+", "and")
_IDLE = re.compile(
    r"[.,]|of|the|from|(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
)


class Days(NamedTuple):
    days: list[date]
    is_range: bool  # every day from the first to the last; or else only those listed


@dataclass
class _PartialDate:
    day: int = 0
    month: int = 0
    year: int = 0


def parse_days(typed: str, since: date, month_first: bool | None = None) -> Days:
    """Parse an event's days, in the ways that organisers write them.

    The text is cut into partial dates, which take a missing month or year from their neighbours.
    With no year at all, the event is the first such that does not end before `since`.
    """
    parts, is_range = _parts(typed, month_first)
    first = parts[0]
    # "May 15 & 16" has its month first, and "15 & 16 May" last.
    order = parts if first.month else parts[::-1]
    for part, before in zip(order[1:], order, strict=False):
        part.month = part.month or before.month
    if not all(part.day and part.month for part in parts) or (is_range and len(parts) != 2):
        raise _unreadable(typed)
    turns = [0]  # New Years since the first day
    for part, before in zip(parts[1:], parts, strict=False):
        turns.append(turns[-1] + (before.month - part.month > 5))
    years = [part.year - turn for part, turn in zip(parts, turns, strict=True) if part.year]
    is_past = (parts[-1].month, parts[-1].day) < (since.month, since.day)
    year = years[0] if years else since.year + is_past - turns[-1]
    try:
        days = [date(p.year or year + n, p.month, p.day) for p, n in zip(parts, turns, strict=True)]
    except (ValueError, OverflowError):
        message = f'must be a date that exists, not "{excerpt(typed)}"'
        raise BadValueError(message, "Check the day and the month.", "bad-date") from None
    if days != sorted(days):
        message = f'ends before it begins: "{excerpt(typed)}"'
        raise BadValueError(message, "Put the first day first, and check the years.", "bad-date")
    days = sorted(set(days))
    apart = (days[-1] - days[0]).days
    return Days(days, apart > 1 and (is_range or apart == len(days) - 1))


def _unreadable(typed: str) -> BadValueError:
    return BadValueError(f'must be a day or days, not "{excerpt(typed)}"', _FORMS, "bad-date")


def _parts(typed: str, month_first: bool | None) -> tuple[list[_PartialDate], bool]:
    """Cut the text into partial dates. Also return whether a word such as "to" joins them."""
    parts, is_range = [_PartialDate()], False
    for figures, day, month, year, number, word in _TOKEN.findall(in_english(typed.lower())):
        part = parts[-1]
        if figures or day:
            in_words = f"{day} {month} {year if len(year) == 4 else '20' + year}"
            full = parse_date(figures or in_words, month_first)
            parts[-1:] = [part] * bool(part.day) + [
                _PartialDate(full.day or 0, full.month or 0, full.year)
            ]
        elif len(number) == 4 and not part.year:
            part.year = int(number)
        elif 0 < len(number) <= 2:
            if part.day:  # as in "May 15, 16 & 17"
                parts.append(part := _PartialDate())
            part.day = int(number)
        elif word in _THROUGH + _AND:
            is_range |= word in _THROUGH and bool(part.day)
            parts += [_PartialDate()] * bool(part.day)
        elif named := [n for n, name in enumerate(MONTHS, 1) if _starts(name, word)]:
            if part.month:
                parts.append(part := _PartialDate())
            part.month = named[0]
        elif not _IDLE.fullmatch(word):
            raise _unreadable(typed)
    if len(parts) == 2 and not parts[0].month and not parts[1].day:  # a spreadsheet's 15-May
        return [_PartialDate(parts[0].day, parts[1].month, parts[1].year)], False
    return parts, is_range


def _starts(month: str, word: str) -> bool:
    return len(word) >= 3 and month.lower().startswith(word)


SHAPE = Shape(
    {
        "name": "event title convention",
        "dates": "date when start starts start_date from begins days",
        "site": "where venue location place",
        "contact": "contacts",
        "end": "ends end_date to until",
        "city": "town",
        "state": "province",
        "country": "",
        "text": "note notes description details",
        "web": "url website",
    },
    required=("name", "dates", "site", "contact"),
    lists=("events",),
)
_UNDATED = date(4, 1, 1)  # stands in where nothing gives a year; a leap year, for February 29


@dataclass(frozen=True)
class Day:
    month: str
    day: int


@dataclass(frozen=True)
class Event:
    name: Prose | None
    days: list[Day]
    is_range: bool  # every day from the first to the last; or else only those listed
    site: list[Prose]
    contacts: list[Prose]
    text: BlockProse | None


@dataclass(frozen=True)
class Month:
    name: str
    year: int | None
    events: list[Event]


@dataclass(frozen=True)
class Calendar:
    months: list[Month]


# The first contact is a person. Any other is the event's own site.
PRIVATE = Private({Event: {"contacts": lambda contacts: [*whole(contacts[:1]), *contacts[1:]]}})


def read(inputs: DepartmentInput) -> Calendar:
    rows, issue = inputs.data.rows, inputs.context.issue
    order = is_month_first(_typed(row.cells.get(name)) for row in rows for name in ("dates", "end"))
    if issue and issue.date:
        since = published = date(issue.date.year, issue.date.month or 1, 1)
    else:
        stated = (days.days[0] for row in rows if (days := _days(row, _UNDATED, order)))
        years = [day.year for day in stated if day.year > _UNDATED.year + 1]
        since, published = date(min(years), 1, 1) if years else _UNDATED, date.min
    dated = [(days, row) for row in rows if (days := _days(row, since, order))]
    dated.sort(key=lambda entry: entry[0].days[0])
    for days, row in dated:
        if days.days[-1] < published:
            message = f'"{row.text("name")}" is over before the issue comes out'
            row.warning("past-event", message, "Check its year, or delete it.", "dates")
    months, words = [], inputs.data.settings.source.words
    for (year, month), group in groupby(dated, lambda e: (e[0].days[0].year, e[0].days[0].month)):
        events = [_event(days, row) for days, row in group]
        months.append(Month(words.month(month), None if since is _UNDATED else year, events))
    return Calendar(months)


def _typed(value: Value | None) -> str:
    items = readers.items(value) if value else []
    return " ".join(item.text for item in items if isinstance(item, Scalar))


def _days(row: DataRow, since: date, month_first: bool | None) -> Days | None:
    def read(value: Value, source: Source) -> Days:
        typed = [readers.text(item, source) for item in readers.items(value)]
        for day in typed:
            refuse_serial(day)
        # Two whole dates in a list are its first day and its last.
        is_pair = len(typed) == 2 and not typed[1].isdigit()
        text = (" to " if is_pair else " , ").join(typed)
        text = f"{text} to {row.text('end')}" if "end" in row else text
        return parse_days(text, since, month_first)

    return row.get("dates", read)


def _event(days: Days, row: DataRow) -> Event:
    shown = [days.days[0], days.days[-1]] if days.is_range else days.days
    return Event(
        row.prose("name"),
        [Day(row.source.words.month(day.month, in_date=True), day.day) for day in shown],
        days.is_range,
        list(filter(None, map(row.prose, ("site", "city", "state", "country")))),
        list(filter(None, map(row.prose, ("contact", "web")))),
        row.blocks("text"),
    )

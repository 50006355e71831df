"""The days of an event, from the ways in which organisers write them."""

import re
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from pipeline.source.context import excerpt
from pipeline.source.dates import MONTHS, parse_date
from pipeline.source.model import BadValueError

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
    """Without a year, the event is the first such that does not end before `since`."""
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
    parts, is_range = [_PartialDate()], False
    for figures, day, month, year, number, word in _TOKEN.findall(typed.lower()):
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

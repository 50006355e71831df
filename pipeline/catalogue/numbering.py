"""Issues' names, and their order."""

import re
import unicodedata
from collections.abc import Callable

from pipeline.catalogue.model import Issue
from pipeline.source.assets import natural

DASHES = "-‐‑‒–—−"
_IN_WORDS = re.compile(r"vol(?:ume)?\.? ?(\w+)[ ,]*(?:no|nr|number|issue|#)s?\.? ?(.+)", re.I)
_DOUBLE = re.compile(rf"0*(\d+) ?(?:[{DASHES}/&+,_]|and) ?0*(\d+)")
_RANGE = re.compile(rf"(\d{{1,9}})? ?(?:[{DASHES}:]|\.\.|to) ?(\d{{1,9}})?")

Rank = tuple[bool, list[tuple[int, str]], bool, list[tuple[int, str]]]


def tidy(number: str) -> str:
    """03 is 3, and a double issue is 3/4 however it was typed."""
    number = " ".join(unicodedata.normalize("NFKC", number).split())
    if double := _DOUBLE.fullmatch(number):
        return f"{double[1]}/{double[2]}"
    return re.sub(r"^0*(\d+)(?:\.0)?$", r"\1", number)


def parted(name: str) -> tuple[str, str]:
    """The volume and number of "28-3", "28-3/4", "Vol. 28, No. 3", "112" or "Winter Special"."""
    name = re.sub(r"^(?:no\.?|issue|#) ?(?=\d)", "", " ".join(name.split()), flags=re.I)
    found = _IN_WORDS.fullmatch(name) or re.fullmatch(rf"(\d+) ?[{DASHES}._] ?(.+)", name)
    return (tidy(found[1]), tidy(found[2])) if found else ("", tidy(name))


def rank(volume: str, number: str) -> Rank:
    """9-6 is before 10-1. A special closes its volume; without one, it closes the run."""
    is_special = not number[:1].isdigit()
    return is_special and not volume, _natural(volume), is_special, _natural(number)


def _natural(text: str) -> list[tuple[int, str]]:
    return natural(text.casefold())


def in_order(issues: list[Issue]) -> list[Issue]:
    """Oldest first. A special that has a date goes before the first issue that is later."""

    def day(issue: Issue) -> tuple[int, int, int]:
        date = issue.date
        return (date.year, date.month or 12, date.day or 0) if date else (0, 0, 0)

    ranked = sorted(issues, key=lambda issue: rank(issue.volume, issue.number))
    dated = [issue for issue in ranked if issue.date and not issue.number[:1].isdigit()]
    run = [issue for issue in ranked if not issue.date or issue.number[:1].isdigit()]
    for special in dated:
        own = rank(special.volume, special.number)
        after = (
            n
            for n, issue in enumerate(run)
            if (day(issue) > day(special) and special.volume in ("", issue.volume))
            or rank(issue.volume, issue.number)[:2] > own[:2]
        )
        run.insert(next(after, len(run)), special)
    return run


def volumes(typed: str) -> Callable[[Issue], bool] | None:
    """The test for "17", "17-20", "17-" or "14, 17-20"; None if it is none of those.

    Where a magazine has no volumes, its issues' numbers are meant.
    """
    ranges = []
    for part in (part.strip() for part in typed.split(",")):
        found = _RANGE.fullmatch(f"{part}-{part}" if part.isdecimal() else part)
        if not found or not any(found.groups()):
            return None
        ranges.append((int(found[1] or 0), int(found[2] or 10**9)))
    if any(first > last for first, last in ranges):
        return None

    def holds(issue: Issue) -> bool:
        digits = re.match(r"\d{1,9}", issue.volume or issue.number)
        return any(first <= int(digits[0]) <= last for first, last in ranges) if digits else False

    return holds

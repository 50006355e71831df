"""The arithmetic of readers' polls and rating lists. Ties always keep the order of the input."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from math import floor
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Streak(NamedTuple):
    """A name's record on a list. In what an editor states, either figure may be missing."""

    name: str
    previous: int | None = None  # its rank on the list before
    times: int | None = None  # lists in a row that it has been on, with this one


def highest_first(entries: Iterable[T], score: Callable[[T], Fraction | int]) -> list[T]:
    return sorted(entries, key=lambda entry: -score(entry))


def runs(names: Sequence[str], earlier: Iterable[Sequence[Streak]]) -> list[Streak]:
    """Each name's streak. `earlier` is the past lists, newest first, read only as far as needed."""
    previous: dict[str, int] = {}
    times = dict.fromkeys(names, 1)
    unbroken = set(names)
    for age, listed in enumerate(earlier):
        if not age:
            previous = {run.name: rank for rank, run in enumerate(listed, 1)}
        present = [run for run in listed if run.name in unbroken]
        for run in present:
            times[run.name] += run.times or 1
        unbroken = {run.name for run in present if not run.times}
        if not unbroken:
            break
    return [Streak(name, previous.get(name), times[name]) for name in names]


def tally(ballots: Iterable[Iterable[tuple[str, int]]]) -> Counter[str]:
    """The points of each name, in the order in which the names first appear."""
    points: Counter[str] = Counter()
    for ballot in ballots:
        for name, worth in ballot:
            points[name] += worth
    return points


def mean(marks: Iterable[Fraction]) -> Fraction | None:
    counts = Counter(marks)
    total = sum((mark * count for mark, count in counts.items()), Fraction())
    return total / counts.total() if counts else None


def rounded(value: Fraction, places: int) -> Decimal:
    """Round with halves going up, as they do on paper and do not in binary: 2.675 is 2.68."""
    return Decimal(floor(value * 10**places + Fraction(1, 2))).scaleb(-places)

"""Tells labels that are steps in time, or in a count, from those that are names."""

import datetime
import re
from collections.abc import Sequence
from itertools import pairwise

from pipeline.components.charts.render.text import ChartLabel, ChartText
from pipeline.source.dates import MONTHS

BRIEF = 8  # ems: a label such as "Turn 12" or "2027-01-15"

_MONTHS = {month[:length].lower() for month in MONTHS for length in (3, 4, None)}


def _stem(name: ChartLabel) -> str:
    return re.sub(r"[\d\W]", "", name.plain).lower()


def _counts(name: ChartLabel) -> list[int]:
    figures = re.findall(r"(?:(?<!\w)[-−])?[0-9]{1,9}", name.plain)
    return [int(number.replace("−", "-")) for number in figures]


def is_sequence(pen: ChartText, names: Sequence[ChartLabel]) -> bool:
    """Whether they are brief and in order, as years are, so that a few will stand for all."""
    if any(pen.length(name) > BRIEF * pen.size for name in names):
        return False
    stems, counts = set(map(_stem, names)), list(map(_counts, names))
    if stems <= _MONTHS:
        return True
    # The 1993 of "Q1 1993" counts for more than the 1.
    is_rising = any(all(a[::way] <= b[::way] for a, b in pairwise(counts)) for way in (1, -1))
    return len(stems) == 1 and all(counts) and is_rising


def is_regular(pen: ChartText, names: Sequence[ChartLabel]) -> bool:
    """Whether they are a sequence in which one that is left out can be guessed."""
    counts = [_counts(name) for name in names if _stem(name) not in _MONTHS]
    steps = {b[0] - a[0] for a, b in pairwise(counts) if len(a) == len(b) == 1}
    is_dated = all(len(each) == 1 or max(each, default=0) > 1000 for each in counts)
    return is_sequence(pen, names) and len(steps) <= 1 and is_dated


def are_bare(names: Sequence[ChartLabel]) -> bool:
    """Whether they are small numbers, which mean nothing without a title."""
    return all(re.fullmatch(r"[\W\d]{0,3}", name.plain) for name in names)


def days(labels: Sequence[str]) -> list[float]:
    """Empty unless all are dates such as 1944-06-06."""
    try:
        return [datetime.date.fromisoformat(label).toordinal() for label in labels]
    except ValueError:
        return []

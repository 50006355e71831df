"""Dice, and the rolls that a row of a table stands for."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import groupby, product
from typing import NamedTuple

MAX_ROLLS = 1000

_DASHES = str.maketrans("−–—‐‑", "-----")
_SUMMED = re.compile(r"(\d{0,2})d(\d{1,4}|%)(?:\(?([01])(?:-|to)(\d{1,4})\)?)?([-+]\d{1,3})?")
_DIGITS = re.compile(r"1?d(\d)(?:[/,&]|and)?1?d(\d)|d(([2-9])\4{1,2})")
_ROLL = r"[-+]?\d{1,6}"
_RANGE = re.compile(rf"({_ROLL})(?:-|to|thru|through|\.\.+|…)({_ROLL})")
_UPWARD = re.compile(
    rf"(?:≥|>=|=>)({_ROLL})|({_ROLL})(?:\+|(?:or|and|&)(?:more|higher|greater|above|over|up))"
)
_DOWNWARD = re.compile(
    rf"(?:≤|<=|=<|upto)({_ROLL})|({_ROLL})(?:-|(?:or|and|&)(?:less|lower|fewer|below|under))"
)
_BEYOND = re.compile(rf"(>|over|above|morethan)({_ROLL})|(?:<|under|below|lessthan)({_ROLL})")


class RollRange(NamedTuple):
    """The rolls from `low` to `high`. None is an open end."""

    low: int | None
    high: int | None

    def holds(self, roll: int) -> bool:
        return (self.low is None or self.low <= roll) and (self.high is None or roll <= self.high)


Rolls = tuple[RollRange, ...]


@dataclass(frozen=True)
class Dice:
    """Each die's number of sides. They are added, or with `digits` read side by side."""

    sides: tuple[int, ...]
    lowest: int = 1
    modifier: int = 0
    digits: bool = False

    @cached_property
    def chances(self) -> dict[int, Fraction]:
        """Every roll that can come up, in order."""
        faces = [range(self.lowest, self.lowest + sides) for sides in self.sides]
        if self.digits:
            ways = Counter(int("".join(map(str, throw))) for throw in product(*faces))
        else:
            ways = Counter([self.modifier])
            for die in faces:
                before, ways = ways, Counter()
                for (total, count), face in product(before.items(), die):
                    ways[total + face] += count
        throws = ways.total()
        return {roll: Fraction(ways[roll], throws) for roll in sorted(ways)}

    def chance(self, rolls: Rolls) -> Fraction:
        return sum((p for roll, p in self.chances.items() if covers(rolls, roll)), Fraction())

    def as_read_by(self, rows: Sequence[Rolls]) -> "Dice":
        """The dice as a table uses them: a d10 or d100 counts from 0 if its rows do."""
        if self.sides not in ((10,), (100,)) or self.modifier:
            return self
        has_zero, has_top = (any(covers(row, n) for row in rows) for n in (0, self.sides[0]))
        is_from_zero = has_zero and (not has_top or self.lowest == 0)
        return replace(self, lowest=0) if is_from_zero else self


def squeezed(text: str) -> str:
    """The text in lower case, without spaces, and with one kind of dash."""
    return "".join(text.translate(_DASHES).lower().split())


def parse_dice(text: str) -> Dice | None:
    """Read dice such as `2d6`, `d6+1`, `1d10 (0-9)`, `d%`, `d6d8` or `d66`."""
    text = squeezed(re.sub(r"(?<=\d) +(?=[01] ?[-–t])", "(", text))
    if found := _DIGITS.fullmatch(text):
        sides = tuple(map(int, found[3] or found[1] + found[2]))
        return Dice(sides, digits=True) if min(sides) > 1 else None
    found = _SUMMED.fullmatch(text)
    if not found:
        return None
    count, faces = int(found[1] or 1), 100 if found[2] == "%" else int(found[2])
    lowest = int(found[3] or 1)
    if not count or faces < 2 or count * faces > MAX_ROLLS:
        return None
    if found[4] and int(found[4]) != lowest + faces - 1:
        return None
    return Dice((faces,) * count, lowest, int(found[5] or 0))


def parse_rolls(text: str, dice: Dice | None = None) -> Rolls | None:
    """Read rolls such as `4`, `1-3`, `4 thru 6`, `2, 12`, `6+` or `≤0`, but not `3-1`."""
    text = squeezed(text).rstrip("*†‡§")
    parts = re.split(r"(?:,?(?:or|and|&)|[,;/])(?=[-+≤≥<>]*\d)", text)
    runs = [_run(part, dice) for part in parts]
    return None if None in runs else tuple(run for run in runs if run is not None)


def _run(text: str, dice: Dice | None) -> RollRange | None:
    # Percentile dice show 100 as 00, and a d10 shows 10 as 0.
    top = dice.sides[0] if dice and dice.lowest and dice.sides in ((10,), (100,)) else None
    if re.fullmatch(_ROLL, text):
        roll = 100 if text == "00" and top == 100 else int(text)
        return RollRange(roll, roll)
    if found := _RANGE.fullmatch(text):
        low, high = int(found[1]), int(found[2])
        high = top if top and high == 0 < low else high
        return RollRange(low, high) if low <= high else None
    if found := _UPWARD.fullmatch(text):
        return RollRange(int(found[1] or found[2]), None)
    if found := _DOWNWARD.fullmatch(text):
        return RollRange(None, int(found[1] or found[2]))
    if found := _BEYOND.fullmatch(text):
        return (
            RollRange(int(found[2]) + 1, None) if found[1] else RollRange(None, int(found[3]) - 1)
        )
    return None


def covers(rolls: Rolls, roll: int) -> bool:
    return any(run.holds(roll) for run in rolls)


def coverage(dice: Dice, rows: Sequence[Rolls]) -> dict[int, list[int]]:
    """For each roll, the indexes of the rows that claim it. A sound table has one for each.

    Rolls that only a modifier reaches count too, as far as the rows name them.
    """
    rolls = set(dice.chances)
    ends = [end for row in rows for run in row for end in run if end is not None]
    if ends and not dice.digits and max(*ends, *rolls) - min(*ends, *rolls) <= 2 * MAX_ROLLS:
        rolls.update(range(min(*ends, *rolls), max(*ends, *rolls) + 1))
    return {
        roll: [index for index, row in enumerate(rows) if covers(row, roll)]
        for roll in sorted(rolls)
    }


def name_rolls(rolls: Iterable[int]) -> str:
    """The rolls written with ranges, as `2, 5 to 9, 12`."""
    names = []
    for _, pairs in groupby(enumerate(sorted(rolls)), lambda pair: pair[1] - pair[0]):
        run = [str(roll) for _, roll in pairs]
        names += [f"{run[0]} to {run[-1]}"] if len(run) > 3 else run
    return ", ".join(names)

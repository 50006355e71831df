"""Combat odds: from factors to the column of a table."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor

from pipeline.wargame.dice import squeezed

SURROUNDED = "s"
_ODDS = re.compile(r"(\d{1,4}(?:\.\d{1,3})?)(?:[-:/]|to)(\d{1,4}(?:\.\d{1,3})?)(.*)")


def parse_odds(text: str) -> tuple[Fraction, str] | None:
    """The ratio of `3:1`, `3-1` or `1.5 to 1`, and what qualifies it: "s", "+" or "-"."""
    text = squeezed(text).replace("½", ".5").rstrip("*†‡§")
    found = _ODDS.fullmatch(text.lstrip("≤≥<>="))
    if not found or not Fraction(found[2]) or re.match(r"[-:/.]?\d", found[3]):
        return None
    rest = found[3].strip("()")
    if text[0] in "≥>" or re.fullmatch(r"(or|and|&)(more|higher|greater|better|above|up)", rest):
        rest = "+"
    elif text[0] in "≤<" or re.fullmatch(r"(or|and|&)(less|lower|worse|below|under)", rest):
        rest = "-"
    return Fraction(found[1]) / Fraction(found[2]), rest


def find_column(heads: Sequence[str], wanted: str) -> int | None:
    """The column with that head, or those odds, or an open end that takes them in."""
    bare = [squeezed(head) for head in heads]
    if squeezed(wanted) in bare:
        return bare.index(squeezed(wanted))
    odds, columns = parse_odds(wanted), [parse_odds(head) for head in heads]
    if odds is None:
        return None
    if odds in columns:
        return columns.index(odds)
    ratio, mark = odds
    for index, column in enumerate(columns):
        if column and mark in ("", "+", "-"):
            within = {"+": ratio >= column[0], "-": ratio <= column[0], "": ratio == column[0]}
            if within.get(column[1]):
                return index
    return None


def rounded(attack: Fraction, defence: Fraction) -> Fraction:
    """So many to one, or one to so many, with the remainder in the defender's favour."""
    ratio = attack / defence
    return Fraction(floor(ratio)) if ratio >= 1 else Fraction(1, ceil(1 / ratio))


def name_odds(ratio: Fraction, like: str = ":") -> str:
    """The odds written as `3:1`, or as `3-1` if `like` has a dash."""
    return f"{ratio.numerator}{'-' if '-' in like[1:-1] else ':'}{ratio.denominator}"


class Columns:
    """The odds columns of a table, from worst to best for the attacker."""

    def __init__(self, heads: Sequence[str], surrounded: bool = False) -> None:
        read = [(odds, head) for head in heads if (odds := parse_odds(head))]
        self.heads = {ratio: head for (ratio, mark), head in read if mark != SURROUNDED}
        if surrounded:  # a table may have columns of its own for such attacks
            self.heads |= {ratio: head for (ratio, mark), head in read if mark == SURROUNDED}
        self.ratios = sorted(self.heads)
        self._open_below = any(mark == "-" for (_, mark), _ in read)

    def reached(self, ratio: Fraction) -> Fraction | None:
        """The best column that odds come up to. None if they are too poor for the table."""
        worst = self.ratios[0] if self._open_below else None
        return max((column for column in self.ratios if column <= ratio), default=worst)

    def shifted(self, column: Fraction, shift: int) -> Fraction:
        """The column so many to the right, stopping at the table's edge."""
        index = self.ratios.index(column) + shift
        return self.ratios[min(max(index, 0), len(self.ratios) - 1)]

"""Combat odds: from factors to the column of a table."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor

from pipeline.wargame.dice import parse_odds

SURROUNDED = "s"


def rounded(attack: Fraction, defence: Fraction) -> Fraction:
    """So many to one, or one to so many, with the remainder in the defender's favour."""
    ratio = attack / defence
    return Fraction(floor(ratio)) if ratio >= 1 else Fraction(1, ceil(1 / ratio))


def name_odds(ratio: Fraction, like: str = ":") -> str:
    """Written with the same sign as `like`."""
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
        """A shift stops at the table's edge."""
        index = self.ratios.index(column) + shift
        return self.ratios[min(max(index, 0), len(self.ratios) - 1)]

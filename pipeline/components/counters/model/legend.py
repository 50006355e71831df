"""The words and figures on a counter, some of which are raised, lowered or underlined."""

import re
from itertools import groupby
from typing import NamedTuple

from pipeline.source import readers
from pipeline.source.context import Source
from pipeline.source.model import BadValueError
from pipeline.source.yaml_tree import Sequence, Value

LONGEST = 80  # characters
LEVEL = "0123456789+−"
RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"
LOWERED = "₀₁₂₃₄₅₆₇₈₉₊₋"
_MARKED = re.compile(
    r"<(?P<tag>u|sup|sub)>(?P<tagged>.+?)</(?P=tag)>"
    r"|(?<![^\W_])_(?P<u>[^_ ][^_]*)_"
    r"|\^(?P<sup>[^\^ -]+)\^|\^(?P<last>[^\W_]+|\*+)",
    re.IGNORECASE,
)


class LegendRun(NamedTuple):
    text: str
    rise: int = 0  # 1 for a superscript, -1 for a subscript
    underlined: bool = False


def runs(legend: str, rise: int = 0, underlined: bool = False) -> list[LegendRun]:
    """Not Markdown, in which the stars of `4*-6*` would be italics."""
    found, start = [], 0
    for marked in _MARKED.finditer(legend):
        found += _unmarked(legend[start : marked.start()], rise, underlined)
        tag = (marked["tag"] or ("u" if marked["u"] else "sup")).lower()
        inner = marked["tagged"] or marked["u"] or marked["sup"] or marked["last"]
        found += runs(inner, {"sup": 1, "sub": -1}.get(tag, rise), underlined or tag == "u")
        start = marked.end()
    return found + _unmarked(legend[start:], rise, underlined)


def _unmarked(text: str, rise: int, underlined: bool) -> list[LegendRun]:
    level = str.maketrans(RAISED + LOWERED, 2 * LEVEL)
    groups = groupby(text, lambda letter: (letter in RAISED) - (letter in LOWERED))
    return [
        LegendRun("".join(part).translate(level), own or rise, underlined) for own, part in groups
    ]


def plain(legend: str) -> str:
    """As running text can show it: without underlines, and with `4¹` for `4^1`."""
    shifted = {1: str.maketrans(LEVEL, RAISED), -1: str.maketrans(LEVEL, LOWERED), 0: {}}
    return "".join(run.text.translate(shifted[run.rise]) for run in runs(legend))


def legend(value: Value, source: Source) -> str:
    typed = re.sub(r"(?i) ?<br ?/?> ?", "\n", readers.text(value, source))
    typed = "".join(letter for letter in typed if letter == "\n" or letter >= " ")
    if len(plain(typed[: 20 * LONGEST])) > LONGEST or len(typed) > 20 * LONGEST:
        hint = "Shorten it, and say the rest in the caption or the text."
        raise BadValueError(f"has more than the {LONGEST} characters that a counter holds", hint)
    return typed


def read_factors(value: Value, source: Source) -> str:
    """`4-6-7`, or the list `[4, 6, 7]`. A lone `[4]` is a factor in brackets."""
    if isinstance(value, Sequence) and (len(value.items) > 1 or not value.typed):
        return "-".join(legend(item, source) for item in value.items[:LONGEST])
    return legend(value, source)

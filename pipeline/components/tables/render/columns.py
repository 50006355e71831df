"""The geometry of columns, in ems: alignment, shares of the width, and heads turned on end."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pipeline.components.table_measures import BOLD, REGULAR, UPRIGHT, Measure, head_lines
from pipeline.components.tables.model import Cell
from pipeline.source import Node, plain_text

# By the decimal mark. The first group ends where that is, or would be.
NUMBER = {
    mark: re.compile(
        rf"([-+−–±$£€(~<>≤≥]*(?:\d(?:[\d{other}]|[ \xa0\u202f'’](?=\d{{3}}))*|(?=[.¼-¾⅐-⅞])))"
        rf"(?:[{mark}]\d*)?[¼-¾⅐-⅞]?(?:[ \xa0][%€])?[%)*†‡§+]*"
    )
    for mark, other in (".,", ",.")
}
_ZEROS = str.maketrans("123456789", "0" * 9)
SHORT_CELL = 7  # characters: a column of such codes is centred
SLACK = 1.04  # so that a head which fits here fits when it is set


class Upright(NamedTuple):
    """A head turned on end: its length in ems, and how many lines it takes."""

    length: float
    lines: int


def alignment(cells: Sequence[Cell], is_first: bool, mark: str) -> str:
    """A column's alignment: as stated, or else by whether it holds numbers, codes or words."""
    if stated := next((cell.align for cell in cells if cell.align), ""):
        return stated
    filled = [cell.plain for cell in cells if any(map(str.isalnum, cell.plain))]
    if is_first:
        return "left"
    if filled and sum(bool(NUMBER[mark].fullmatch(text)) for text in filled) >= 0.8 * len(filled):
        return "decimal"
    return "center" if max(map(len, filled), default=0) <= SHORT_CELL else "left"


def decimal_pads(
    cells: Sequence[Cell], mark: str, measure: Measure, is_centred: bool
) -> dict[int, tuple[float, float]]:
    """The padding before and after each number, by its id, that lines up the decimal points."""
    sizes = {}
    for cell in cells:
        if found := NUMBER[mark].match(cell.plain):
            weight = BOLD if cell.role else REGULAR
            # Figures are all of one width, and so the measures are few.
            figures, point = cell.plain.translate(_ZEROS), found.end(1)
            if len(figures) - found.end() <= SHORT_CELL:
                parts = figures[:point], figures[point:]
                sizes[id(cell)] = [measure(part, "label", weight) if part else 0 for part in parts]
    before, after = (max((size[n] for size in sizes.values()), default=0) for n in (0, 1))
    # An indent is cheaper to set, so only one number has the room that holds the column open.
    widest = max(sizes, key=lambda key: sizes[key], default=0)
    return {
        key: (round(before - a - after + b, 2), 0)
        if is_centred and key != widest
        else (0, round(after - b, 2))
        for key, (a, b) in sizes.items()
    }


def shares(columns: Sequence[Sequence[Cell]]) -> list[float]:
    """Columns' widths as percentages, to keep a grid of short codes even.

    The first column is as wide as its text needs, and the rest are equal. For any other table the
    list is empty, and the layout engine chooses the widths.
    """
    longest = [max((len(cell.plain) for cell in cells), default=0) for cells in columns]
    if len(longest) < 3 or max(longest[1:]) > SHORT_CELL:
        return []
    each = max(longest[1:]) + 2
    first = max(longest[0] + 2, each)
    total = first + each * (len(longest) - 1)
    return [round(100 * size / total, 2) for size in (first, *[each] * (len(longest) - 1))]


def uprights(heads: Sequence[Cell], measure: Measure) -> dict[int, Upright]:
    """Size turned heads, by their ids. All get one length, and each the lines that it needs."""

    def width(words: str) -> float:
        return measure(words, "label", BOLD) * SLACK

    texts = {id(head): _lines(head.nodes) for head in heads}
    lines = [line for text in texts.values() for line in text]
    longest = max(map(width, lines), default=0)
    words = [width(word) for line in lines for word in line.split()]
    length = max([min(longest, max(UPRIGHT, 0.6 * longest)), *words]) + 0.1
    return {
        key: Upright(round(length, 2), sum(head_lines(t, length / SLACK, measure) for t in text))
        for key, text in texts.items()
    }


def _lines(nodes: list[Node]) -> list[str]:
    """A head's lines, in capitals if a directive such as a game's title may make them so."""
    lines: list[list[Node]] = [[]]
    for node in nodes:
        if node.kind == "break":
            lines.append([])
        else:
            lines[-1].append(node)
    is_plain = all(node.kind != "inline_directive" for node in nodes)
    return [plain_text(line) if is_plain else plain_text(line).upper() for line in lines]

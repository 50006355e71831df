"""Reads pandoc's tables, whose columns are drawn: with rows of dashes, or as a grid."""

import re
from dataclasses import dataclass
from itertools import groupby
from textwrap import dedent
from unicodedata import east_asian_width

_DASHES = re.compile(r" *-{2,}(?: +-+)+ *")
_RULE = re.compile(r" *-{3,} *")
_BORDER = re.compile(r" *\+(?:[-=:]+\+)+ *")


@dataclass
class DrawnCell:
    markdown: str
    across: int = 1
    down: int = 1


@dataclass
class DrawnTable:
    rows: list[list[DrawnCell]]
    tiers: int  # how many rows are its header
    length: int  # in lines


def may_open(first: str, second: str) -> bool:
    """A quick test, by its first two lines, of whether a block can be a table."""
    is_ruled = any(rule.fullmatch(first) for rule in (_BORDER, _RULE, _DASHES))
    return bool(second.strip() and (is_ruled or _DASHES.fullmatch(second)))


def drawn_table(lines: list[str]) -> DrawnTable | None:
    """The table that opens these lines, if one does."""
    # A wide character takes two places, so a placeholder follows it.
    lines = [
        line if line.isascii() else "".join(c + "\0" * (east_asian_width(c) in "WF") for c in line)
        for line in lines
    ]
    table = _grid(lines) if _BORDER.fullmatch(lines[0]) else _dashed([*lines, "", ""])
    for cell in (cell for row in table.rows for cell in row) if table else ():
        cell.markdown = cell.markdown.replace("\0", "")
    return table


def _dashed(lines: list[str]) -> DrawnTable | None:
    """A table whose columns are shown by one line of dashes, under its header or at its top.

    With a line at its top it ends at another, and blank lines may part rows of several lines.
    """
    blank = lines.index("")
    ruling = next((n for n in range(blank) if _DASHES.fullmatch(lines[n])), None)
    is_boxed = ruling == 0 or _RULE.fullmatch(lines[0])
    if ruling is None or (ruling > 1 and not is_boxed):
        return None
    feet = (
        n
        for n in range(ruling + 1, len(lines) - 1 if is_boxed else blank)
        if _RULE.fullmatch(lines[n]) or _DASHES.fullmatch(lines[n])
    )
    foot = next(feet, None)
    body = lines[ruling + 1 : foot or blank]
    if not body or (is_boxed and not foot):
        return None
    starts = [found.start() for found in re.finditer("-+", lines[ruling])]
    if "" in body:
        groups = [list(group) for is_row, group in groupby(body, bool) if is_row]
    else:
        groups = [[line] for line in body]
    head = lines[bool(is_boxed) : ruling]
    rows = [_row(group, starts) for group in [head] * bool(head) + groups]
    return DrawnTable(rows, int(bool(head)), foot + 1 if foot else blank)


def _row(lines: list[str], starts: list[int]) -> list[DrawnCell]:
    """Give each word to the column that its middle is in, so that none is cut."""
    words: list[list[str]] = [[] for _ in starts]
    for word in (word for line in lines for word in re.finditer(r"\S+", line)):
        middle = (word.start() + word.end()) / 2
        words[sum(start <= middle for start in starts[1:])].append(word[0])
    return [DrawnCell(" ".join(cell)) for cell in words]


def _grid(lines: list[str]) -> DrawnTable | None:
    """A grid of `+`, `-` and `|`. A cell reaches right and down as far as the next line drawn."""
    length = next((n for n, s in enumerate(lines) if s.lstrip()[:1] not in ("+", "|")), len(lines))
    lines = dedent("\n".join(lines[:length])).split("\n")
    if length < 3 or not _BORDER.fullmatch(lines[-1]):
        return None
    if any(len(line) != len(lines[0]) for line in lines):  # it was typed by hand, and is ragged
        worded = (line.strip("|").split("|") for line in lines if not _BORDER.fullmatch(line))
        return DrawnTable([[DrawnCell(cell.strip()) for cell in row] for row in worded], 1, length)
    borders = {y: list(re.finditer(r"\+[-=:]+(?=\+)", line)) for y, line in enumerate(lines)}
    ys = [y for y, found in borders.items() if found]
    xs = sorted({x for found in borders.values() for border in found for x in border.span()})
    rows: list[list[DrawnCell]] = []
    covered: set[tuple[int, int]] = set()
    for row, top in enumerate(ys[:-1]):
        rows.append([])
        for column, left in enumerate(xs[:-1]):
            if (row, column) in covered:
                continue
            right = next((x for x in xs[column + 1 :] if lines[top + 1][x] in "|+"), xs[-1])
            bottom = next((y for y in ys[row + 1 :] if lines[y][left + 1] in "-=:"), ys[-1])
            across, down = xs.index(right) - column, ys.index(bottom) - row
            covered |= {(row + y, column + x) for y in range(down) for x in range(across)}
            text = "\n".join(line[left + 1 : right].rstrip() for line in lines[top + 1 : bottom])
            rows[-1].append(DrawnCell(dedent(text), across, down))
    tiers = next((n for n, y in enumerate(ys[:-1]) if "+=" in lines[y] or ":=" in lines[y]), 0)
    return DrawnTable(rows, tiers, length)

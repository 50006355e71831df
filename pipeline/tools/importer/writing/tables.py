"""Writes pipe tables, and guesses which rows are a title or the header."""

import re

from pipeline.tools.importer.document import (
    Cell,
    Run,
    Table,
    is_all,
    paragraphs,
    unmarked,
    words_in,
)
from pipeline.tools.importer.writing.inline import InlineWriter, as_cell

PADDED = 24  # characters, up to which a column's cells are lined up in the file

_MERGES = {"left": "<<", "up": "^^"}


def table_lines(table: Table, inline: InlineWriter) -> list[str]:
    rows, caption, marked = table.rows, table.caption, table.tiers
    if not (caption or table.name) and _has_title(rows):
        caption, rows, marked = unmarked(_runs(rows[0][0]), "strong"), rows[1:], marked - 1
    title = f"{inline.markdown(caption)} {f'{{#{table.name}}}' * bool(table.name)}".strip()
    tiers = _tiers(rows, marked)
    texts = [
        [_cell(cell, inline, y < tiers, y == tiers) for cell in row] for y, row in enumerate(rows)
    ]
    widths = [min(max(3, *map(len, column)), PADDED) for column in zip(*texts, strict=True)]
    lines = [f"| {' | '.join(map(str.ljust, row, widths))} |" for row in texts]
    if tiers:
        lines.insert(tiers, f"|{'|'.join('-' * (width + 2) for width in widths)}|")
    return [f"Table: {title}", "", *lines] if title else lines


def _runs(cell: Cell) -> list[Run]:
    lines = paragraphs(cell.blocks)
    return [run for line in lines for run in (Run(f"\n{line.marker} "), *line.runs)]


def _cell(cell: Cell, inline: InlineWriter, is_head: bool, is_under_head: bool) -> str:
    if cell.merged:
        return "" if is_under_head and cell.merged == "up" else _MERGES[cell.merged]
    runs = unmarked(_runs(cell), "strong") if is_head else _runs(cell)
    return as_cell(inline.markdown(runs))


def _is_across(row: list[Cell]) -> bool:
    return len(row) > 1 and all(cell.merged == "left" for cell in row[1:])


def _has_title(rows: list[list[Cell]]) -> bool:
    """Whether the first row is a title: right across, and not one of several heads of groups."""
    across = [y for y, row in enumerate(rows[:-1]) if _is_across(row)]
    return (
        len(rows) > 2
        and across[:1] == [0]
        and rows[1][0].merged != "up"
        and (len(across) == 1 or _is_bold(rows[1]))
    )


def _is_bold(row: list[Cell]) -> bool:
    return is_all([run for cell in row for run in _runs(cell)], "strong")


def _tiers(rows: list[list[Cell]], marked: int) -> int:
    """Guess how many rows are the header, since few authors mark them."""
    first, second = rows[:2]
    has_span = any(cell.merged for cell in first) or any(cell.merged == "up" for cell in second)
    if len(rows) > 2 and (marked > 1 or (has_span and not _is_across(first))):
        return 2
    if _is_across(first) and len(rows) > 2 and not marked:
        return 0
    if marked > 0 or _is_bold(first):
        return 1
    is_list = len(first) == 2 and all(
        re.match(r"[-+−$]?\d", words_in(row[1].blocks)) for row in rows
    )
    return 0 if is_list else 1

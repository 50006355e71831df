"""Spans, groups and the alignment of columns."""

from itertools import pairwise

from pipeline.components.tables.model.cells import Cell, Row, all_columns, find_columns, plain_cell
from pipeline.components.tables.model.table import Table
from pipeline.source.context import Source


def pad(rows: list[Row], width: int) -> None:
    for row in rows:
        row.extend(plain_cell("", row[-1].place) for _ in range(width - len(row)))


def span_header(header: list[Row]) -> None:
    """If no span is marked, join each blank head to that above it, or else that on its left."""
    if len(header) < 2 or any(cell.merged for tier in header for cell in tier):
        return
    for upper, lower in pairwise(header):
        for x, (over, under) in enumerate(zip(upper, lower, strict=True)):
            if not under and (over or over.merged == "up"):
                under.merged = "up"
            elif x and not over and not over.merged and lower[x - 1].merged != "up":
                over.merged = "left" if upper[x - 1] or upper[x - 1].merged == "left" else ""


def mark_groups(table: Table, lone: set[int]) -> None:
    """Mark the rows that head groups. `lone` are those typed with only a first cell."""
    for y, row in enumerate(table.rows):
        first, others = row[0], row[1:]
        if first.role == "group":
            first.role = "" if any(others) else "group"
        elif others and not any(others) and y + 1 < len(table.rows):
            is_bold = [node.kind for node in first.nodes] == ["strong"]
            is_spanning = all(cell.merged == "left" for cell in others)
            is_heading = y in lone and any(table.rows[y + 1][1:]) and first.plain[:1].isalpha()
            if first and (is_bold or is_spanning or is_heading):
                first.role = "group"
        for cell in others:
            cell.merged = "left" if first.role == "group" else cell.merged
            cell.role = ""


def merge_repeats(table: Table, source: Source) -> None:
    """In the `merge` columns, join a repeat to the cell above, if those to its left joined."""
    columns = sorted(all_columns(table.header, table.merge, source))
    for upper, lower in reversed(list(pairwise(table.rows))):
        for x in columns if not (upper[0].role or lower[0].role) else ():
            if lower[x] and lower[x].text != upper[x].text:
                break
            lower[x] = Cell("", lower[x].place, merged="up")


def align_columns(table: Table, source: Source) -> None:
    listed = [side for name, side in table.align if name is None]
    if len(listed) > table.width:
        message = f'"align" has {len(listed)} entries, but the table has {table.width} columns'
        source.error("bad-value", table.place_of("align").line, message, "Give one for each.")
    sides = dict(enumerate(listed * table.width if len(listed) == 1 else listed))
    for name, side in table.align:
        sides |= dict.fromkeys(find_columns(table.header, name, source) if name else (), side)
    for row in (*table.header[-1:], *table.rows) if sides else ():
        for x, cell in enumerate(row):
            cell.align = sides[x] if sides.get(x, "auto") != "auto" else cell.align


def rotate_heads(table: Table, source: Source) -> None:
    if table.rotate is True:
        table.rotated = set(range(1, table.width))
    elif table.rotate:
        table.rotated = set(all_columns(table.header, table.rotate, source))

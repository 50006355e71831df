"""Fills a table from a spreadsheet, and chooses among its rows and columns."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pipeline.components.tables.model.cells import (
    Cell,
    Row,
    all_columns,
    owner,
    plain_cell,
    read_cell,
)
from pipeline.components.tables.model.keys import check_size
from pipeline.components.tables.model.table import Table, pad, span_header
from pipeline.source import spreadsheet
from pipeline.source.context import Source, excerpt
from pipeline.source.markdown.tables import MAX_CELLS
from pipeline.source.model import ReportedError, fold
from pipeline.source.numbers import read_amount
from pipeline.source.spreadsheet.cells import report_hidden_column
from pipeline.source.yaml_tree import Value
from pipeline.support.diagnostics import did_you_mean

_CODE = re.compile(r"\d{1,3}(?:[-–:]\d{1,3})+\W*")  # 10-9, 4-4-7 and 3:1
_CLOCK = re.compile(r"\d\d?:0[1-9](?::00)?(?: AM)?")  # what becomes of 3:1
_BOUNDS = (["low", "high"], ["from", "to"], ["min", "max"])


def load(table: Table, data: Value, source: Source) -> None:
    """Fill a table from its file. Its own `columns` choose among the file's, or rename them."""
    sheet = spreadsheet.data_file(data, source, table.sheet, MAX_CELLS)
    _drop_hidden(sheet, table, source)
    check_size(len(sheet.rows) * len(sheet.rows[0]))
    within = replace(source, file=sheet.file)
    lines = sheet.rows
    titles = [[cell for cell in row if cell.text and not cell.hidden] for row in sheet.titles]
    if table.caption is None and titles:
        title = " ".join(cell.text for row in titles for cell in row)
        table.caption = read_cell(title, data.line, source)
    tiers = _count_tiers(lines) if table.header_rows is None else table.header_rows
    rows = [[_cell(cell, within) for cell in row] for row in lines]
    while len(rows) > tiers + 1 and _is_note(rows[-1]):
        table.notes.insert(0, rows.pop()[0])
    own, table.header, table.rows = table.header, rows[:tiers], rows[tiers:]
    if not table.rows:
        source.report.error("missing-key", rows[-1][0].place, "there are no rows", "Add some.")
        raise ReportedError
    span_header(table.header)
    heads = [fold(head.bare) for head in table.columns]
    wanted = [fold(head.bare) for head in own[0]] if len(own) == 1 else []
    is_choice = bool(wanted) and not table.select and set(wanted) <= set(heads)
    choose(table, source, [heads.index(head) for head in wanted] if is_choice else [], sheet.hidden)
    if own and not is_choice:
        _rename(table, own, source)
    _refuse_dates(table, source)


def _drop_hidden(sheet: spreadsheet.Worksheet, table: Table, source: Source) -> None:
    """Drop hidden columns that no key names, reporting those that would have printed."""
    keys = (*table.select, *table.group_by, *(name for name, _ in table.where))
    own = {fold(head.bare) for head in table.header[0]} if len(table.header) == 1 else set()
    heads = {fold(cell.text) for cell in sheet.rows[0]}
    chosen = {fold(name.text) for name in table.select} or (own if own <= heads else set())
    named = chosen | {fold(name.text) for name in keys}
    is_counted = any(name.isdecimal() for name in named - heads)
    for x in reversed(sheet.hidden):
        if fold(sheet.rows[0][x].text) in named:
            continue
        if is_counted or not chosen:
            report_hidden_column(sheet.rows[0][x], source.report)
        for row in sheet.rows:
            cell = row.pop(x)
            if x < len(row) and row[x].merged == "left":
                row[x] = cell
    sheet.rows = [row for row in sheet.rows if any(cell.text for cell in row)]


def _cell(cell: spreadsheet.Cell, source: Source) -> Cell:
    found = read_cell(cell.text.replace("\n", "<br>"), cell.line, source)
    found.merged, found.dated = found.merged or cell.merged, cell.is_date
    found.decimal = cell.decimal
    return found


def _is_note(row: Row) -> bool:
    return len(row) > 1 and not any(row[1:]) and bool(re.match(r"[*†‡§]+\s*\w", row[0].plain))


def _count_tiers(lines: list[list[spreadsheet.Cell]]) -> int:
    """Guess the rows of the header: two if the second fills gaps in the first, or else one."""
    if len(lines) < 3:
        return 1
    top, under = lines[:2]
    gaps = [x for x, cell in enumerate(top) if x and not cell.text]
    is_merged = any(cell.merged == "left" for cell in top)
    has_corner = not (top[0].text and under[0].text)
    is_spanned = is_merged or has_corner or (len(gaps) > 1 and _heads_numbers(lines[1:]))
    return 2 if gaps and all(under[x].text for x in gaps) and is_spanned else 1


def _heads_numbers(lines: list[list[spreadsheet.Cell]]) -> bool:
    """Whether the first row is all words, and some column is all numbers under it."""
    heads, *rows = ([bool(read_amount(cell.text)) for cell in row] for row in lines)
    is_worded = all(cell.text for cell in lines[0]) and not any(heads)
    return is_worded and any(map(all, zip(*rows, strict=True)))


def _refuse_dates(table: Table, source: Source) -> None:
    """Report odds, ranges and factors that the spreadsheet has turned into dates or times."""
    for line in (*table.header, *zip(*table.rows, strict=True)):
        if any(_CODE.fullmatch(cell.text) and not cell.dated for cell in line):
            for cell in (cell for cell in line if cell.dated):
                spreadsheet.report_date(cell.text, cell.place, source.report)
    for head in table.columns if table.die else ():
        if _CLOCK.fullmatch(head.text):
            spreadsheet.report_date(head.text, head.place, source.report)


def _rename(table: Table, header: list[Row], source: Source) -> None:
    width = max(map(len, header))
    if width == table.width:
        pad(header, width)
        table.header = header
        return
    message = f'"columns" has {width} heads, but the data has {table.width} columns'
    heads = ", ".join(head.plain for head in table.columns)
    hint = f'Give a head for each, or choose among them with "select". They are: {heads}.'
    source.error("table-cells", table.place_of("columns").line, message, hint)
    raise ReportedError


def choose(table: Table, source: Source, shown: list[int], hidden: Sequence[int] = ()) -> None:
    """Applies `where`, `group_by` and `select`. A column that the first two use up is left out."""
    if table.where or table.group_by or table.select or shown:
        header = table.header
        # Rows and columns are about to part from the cells that cover them.
        table.rows = [
            [owner(table.rows, y, x) if cell.merged == "up" else cell for x, cell in enumerate(row)]
            for y, row in enumerate(table.rows)
        ]
        spent = _filter(table, source)
        groups = all_columns(header, table.group_by, source)
        shown = shown or all_columns(header, table.select, source)
        shown = (
            shown or [x for x in range(table.width) if x not in (*spent, *groups, *hidden)] or [0]
        )
        table.header = [_tier(header, y, shown) for y in range(len(header))]
        table.rows = _grouped(table.rows, groups, shown)
    if table.die:
        _join_bounds(table, source)


def _filter(table: Table, source: Source) -> list[int]:
    """Apply `where`. Return the columns that it leaves with one value, which need not print."""
    spent = []
    for column, wanted in table.where:
        found = all_columns(table.header, [column], source)
        if not found:
            raise ReportedError
        present = {fold(row[found[0]].plain): row[found[0]].plain for row in table.rows}
        for name in wanted:
            if fold(name.text) not in present:
                message = f'no row has "{excerpt(name.text)}" under "{excerpt(column.text)}"'
                hint = did_you_mean(name.text, present.values(), "Name a value that it has.")
                source.error("no-rows", name.line, message, hint)
                raise ReportedError
        if kept := {fold(name.text) for name in wanted}:
            table.rows = [row for row in table.rows if fold(row[found[0]].plain) in kept]
        spent += found[:1] if len(kept) == 1 else []
    return spent


def _tier(header: list[Row], y: int, shown: list[int]) -> Row:
    tier: Row = []
    for index, x in enumerate(shown):
        head = owner(header, y, x)
        if header[y][x].merged == "up":
            tier.append(header[y][x])
        elif index and head is owner(header, y, shown[index - 1]):
            tier.append(Cell("", head.place, merged="left"))
        else:
            tier.append(head)
    return tier


def _grouped(rows: list[Row], groups: list[int], shown: list[int]) -> list[Row]:
    """Gather rows under group heads, in order of first appearance. A blank repeats the last."""
    gathered: dict[str, list[Row]] = {}
    title = ""
    for row in rows:
        title = " ".join(row[x].plain for x in groups).strip() or title
        if fold(title) not in gathered:
            blanks = [plain_cell("", row[0].place) for _ in shown[1:]]
            gathered[fold(title)] = (
                [[plain_cell(title, row[0].place, "group"), *blanks]] if title else []
            )
        gathered[fold(title)].append([replace(row[x]) for x in shown])
    return [row for group in gathered.values() for row in group]


def _join_bounds(table: Table, source: Source) -> None:
    """Join columns headed "low" and "high" into one column of rolls."""
    heads = [fold(head.plain) for head in table.columns]
    x = next((x for x in range(len(heads)) if heads[x : x + 2] in _BOUNDS), None)
    if x is None:
        return
    roll = source.words("roll")
    table.header[-1][x] = plain_cell(
        roll.lower() if table.columns[x].plain.islower() else roll, table.columns[x].place
    )
    for row in table.body.values():
        low, high = row[x].plain, row[x + 1].plain
        dash = " to " if high.startswith(("-", "−")) else "-"
        if not (low and high):
            text = f"{low}+" if low else high and f"≤{high}"
        else:
            text = low if low == high else low + dash + high
        row[x] = plain_cell(text, row[x].place)
    for row in (*table.header, *table.rows):
        del row[x + 1]

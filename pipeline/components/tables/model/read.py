"""Reads a table's keys, then gives it its shape, totals and rolls."""

from pipeline.components.tables.model import data, keys
from pipeline.components.tables.model.cells import Cell, Row, plain_cell
from pipeline.components.tables.model.keys import check_size
from pipeline.components.tables.model.rolls import locate_rolls, read_rolls, sort_results
from pipeline.components.tables.model.table import (
    Table,
    add_blank_rows,
    align_columns,
    mark_groups,
    merge_repeats,
    pad,
    rotate_heads,
    span_header,
)
from pipeline.components.tables.model.totals import add_totals
from pipeline.source import readers
from pipeline.source.context import Source
from pipeline.source.markdown.tables import is_ruling
from pipeline.source.model import ReportedError, attempt, fold, value_of
from pipeline.source.prose import Node
from pipeline.source.spreadsheet.files import check_sheet_key
from pipeline.source.yaml_tree import Mapping, Scalar, Value

# The keys that the caption of a table in the text may give as options.
OPTIONS = (
    *("caption", "credit", "alt", "column-title", "row-title", "align", "rotate", "leaders"),
    *("die", "chances", "tints", "totals", "row-totals", "subtotals", "side-by-side"),
    *("style", "blank-rows", "row-depth"),
)


def read_table(value: Value, source: Source) -> Table:
    check_sheet_key(value, source)
    if value_of(value, "type") or value_of(value, "view"):
        from pipeline.components.winloss.model.results import read_win_loss

        return Table(place=source.at(value.line), results=read_win_loss(value, source))
    table = Table.read(value, source)
    rows = value_of(value, "rows")
    if table.data and table.rows:
        message = 'a table takes "rows" or "data", not both'
        source.error("bad-value", table.place_of("data").line, message, "Remove one of them.")
        raise ReportedError
    if table.data:
        data.load(table, table.data, source)
        lone = set(range(len(table.rows))) if table.width > 2 else set()
        _square(table)
    elif table.rows:
        _take_header(table, rows)
        _check_lengths(table, isinstance(rows, Scalar), source)
        lone = {y for y, row in enumerate(table.rows) if len(row) == 1}
        _square(table)
        data.choose(table, source, [])
        lone = set() if table.where or table.group_by else lone
    elif table.header and table.blank_rows:
        lone = set()
        _square(table)
    else:
        is_refused = value_of(value, "blank_rows") and not table.blank_rows and source.report.failed
        if not is_refused and (rows is None or not readers.items(rows)):
            hint = 'Add "rows:" and some rows, or "data:" and the name of a spreadsheet.'
            source.error("missing-key", value.line, '"rows" is needed', hint)
        raise ReportedError
    _finish(table, lone, source)
    return table


def table_in_text(node: Node, source: Source) -> Table | None:
    """Read a pipe table from the text. Its notes stay in the node."""
    known = set(map(fold, OPTIONS))
    pairs: list[tuple[Scalar, Value]] = [
        (Scalar(node.line, name), Scalar(node.line, value))
        for name, value in node.attrs.items()
        if fold(name) in known
    ]
    table = attempt(Table.read, Mapping(node.line, pairs), source, "table")
    if table is None:
        return None
    lone = set()
    for row in (child for child in node.children if child.kind == "row"):
        if row.attrs.get("lone"):
            lone.add(len(table.rows))
        cells = [_cell(cell, source) for cell in row.children]
        (table.header if row.attrs.get("header") else table.rows).append(cells)
    span_header(table.header)
    if table.rows or table.blank_rows:
        _finish(table, lone, source)
    return table


def _cell(node: Node, source: Source) -> Cell:
    place, marks = source.at(node.line), node.attrs
    if marks.get("sum"):
        cell = plain_cell("sum", place)
    else:
        cell = Cell("…" if node.children else "", place, node.children)
    cell.merged, cell.role = marks.get("merged", ""), marks.get("role", "")
    cell.align = marks.get("align", "")
    return cell


def _take_header(table: Table, rows: Value | None) -> None:
    """Without `columns`, take the rows above a `|---|` line, or `header_rows`, as the header."""
    if table.header:
        return
    lines = (
        [line for line in rows.text.split("\n") if line.strip()] if isinstance(rows, Scalar) else []
    )
    ruled = next((n for n, line in enumerate(lines[:4]) if is_ruling(line)), 0)
    tiers = min(ruled or table.header_rows or 0, len(table.rows) - 1)
    table.header, table.rows = table.rows[:tiers], table.rows[tiers:]


def _check_lengths(table: Table, is_block: bool, source: Source) -> None:
    heads = max(map(len, table.header), default=0)
    for row in table.rows:
        if heads and len(row) > heads:
            message = f"the row has {len(row)} cells, but the header has {heads}"
            if is_block:
                hint = "All are printed. Add a heading, or write \\| for a bar within a cell."
                source.warning("table-cells", row[0].place.line, message, hint)
            else:
                hint = keys.QUOTE_IT.format("1,200")
                source.error("table-cells", row[0].place.line, message, hint)


def _square(table: Table) -> None:
    rows: list[Row] = [*table.header, *table.rows]
    width = max(map(len, rows))
    check_size(width * len(rows))
    pad(rows, width)
    span_header(table.header)


def _finish(table: Table, lone: set[int], source: Source) -> None:
    table.language = source.language
    mark_groups(table, set() if table.style else lone)  # a form's rows are meant to be empty
    locate_rolls(table)
    add_totals(table, source)
    merge_repeats(table, source)
    read_rolls(table, source.report)
    if table.chances and not table.die:
        message = '"chances" cannot be worked out without the dice'
        source.error("missing-key", table.place_of("chances").line, message, 'Add "die: 1d6".')
    sort_results(table, source)
    add_blank_rows(table)
    align_columns(table, source)
    rotate_heads(table, source)
    _warn_of_ignored_keys(table, source)


def _warn_of_ignored_keys(table: Table, source: Source) -> None:
    """Warn of keys that act on a part which this table lacks."""
    has_groups = any(row[0].role == "group" for row in table.rows)
    for key, has_part, part, hint in (
        ("modifiers_title", "modifiers" in table.places, "modifiers", 'Add "modifiers".'),
        ("row_depth", table.style, "rules to write on", 'Add "style: form".'),
        ("subtotals", has_groups, "groups of rows", 'Head each group with a row "## Name".'),
        ("rotate", table.header and table.rotated, "heads to turn", 'Give it "columns".'),
        ("tints", table.kinds or source.report.failed, "results", "Add a column of them."),
    ):
        if not has_part:
            table.warn_ignored(source.report, key, where=f"in a table with no {part}", hint=hint)

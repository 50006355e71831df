"""Totals of rows and columns: computed where they say `sum`, and checked where they are stated."""

import re
from dataclasses import replace
from fractions import Fraction

from pipeline.components.tables.model import keys
from pipeline.components.tables.model.cells import (
    Amounts,
    Cell,
    Row,
    all_columns,
    plain_cell,
    read_cell,
    worded_cell,
)
from pipeline.components.tables.model.table import Table
from pipeline.source import readers
from pipeline.source.context import Source, excerpt
from pipeline.source.model import attempt, fold
from pipeline.source.numbers import Amount, notation_among, read_amount, show_sum, unit_of
from pipeline.source.spreadsheet.formats import GENERAL
from pipeline.source.yaml_tree import Scalar, Value
from pipeline.support.diagnostics import Place

_TOTAL = re.compile(r"(?:grand |sub[- ]?)?totals?:?", re.IGNORECASE)


Part = tuple[Cell, Amounts]  # a cell, and the column by which it is read


class _SummedColumns(dict[int, Amounts]):
    """Each column's numbers, parsed when something first adds the column up."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def __missing__(self, x: int) -> Amounts:
        cells = [row[x] for row in self._table.rows if row[0].role != "group"]
        return self.setdefault(x, Amounts(cells, self._table.language))


def _amount(cell: Cell, column: Amounts) -> Amount | None:
    """Parse a cell. 4E1 is taken for a hex, not a number: a spreadsheet would write 4E+01."""
    amount = column.of(cell)
    return None if amount and amount.scientific and amount.figures.isalnum() else amount


def add_totals(table: Table, source: Source) -> None:
    """Compute or check the totals: of rows first, so that their column is itself added up."""
    for row in table.rows[1:]:
        label = row[0].bare
        is_named = any(word in label.lower() for word in ("total", source.words("total").lower()))
        if _TOTAL.fullmatch(label) or (is_named and any(map(_is_sum, row))):
            for cell in row:
                cell.role = "total"
    columns = _SummedColumns(table)
    _total_rows(table, columns, source)
    columns.clear()
    if table.subtotals:
        _add_subtotals(table, columns, source)
    stated = _add_foot(table, columns, source) if table.totals else None
    _total_columns(table, columns, stated, source)


def _is_sum(cell: Cell) -> bool:
    return cell.text == "sum"


def _total_rows(table: Table, read: _SummedColumns, source: Source) -> None:
    last = table.width - 1
    wanted = table.row_totals
    is_asked = any(_is_sum(row[last]) for row in table.body.values())
    head, own = table.columns[last].bare if table.header else "", fold(source.words("total"))
    if not wanted and is_asked and (_TOTAL.fullmatch(head) or fold(head) == own):
        wanted = [(None, Scalar(table.place.line, "sum"))]
    totals: list[int] = []
    for name, parts in wanted:
        heads = [fold(head.bare) for head in table.columns]
        spellings = [fold(name.text)] if name else ["total", "totals", own]
        x = next((x for x, head in enumerate(heads) if head in spellings), table.width)
        if isinstance(parts, Scalar) and fold(parts.text) == "sum":
            columns = [n for n in _mostly_numeric(table, read) if n < x and n not in totals]
        else:
            names = attempt(keys.names, parts, source, "row_totals") or []
            columns = all_columns(table.header, names, source)
        if x == table.width:
            usual = worded_cell("Total", source.at(parts.line), source)
            _add_column(table, read_cell(name.text, name.line, source) if name else usual)
        totals.append(x)
        for row in table.rows:
            if row[0].role == "total" and not row[x]:
                row[x] = plain_cell("sum", row[x].place, "total")
            elif not row[0].role:
                cells = [(row[n], read[n]) for n in columns]
                row[x] = _settled((row[x], read[x]), cells, source, is_firm=True)


def _mostly_numeric(table: Table, read: _SummedColumns) -> list[int]:
    """The columns at least half numbers. One slip must be reported, not drop its column."""
    found, body = [], table.body.values()
    for x in range((table.roll_column or 0) + 1, table.width):
        amounts = [_amount(row[x], read[x]) for row in body if not row[x].is_nil]
        if amounts and 2 * amounts.count(None) <= len(amounts):
            found.append(x)
    return found


def _add_column(table: Table, head: Cell) -> None:
    for y, tier in enumerate(table.header):
        tier.append(Cell("", head.place, merged="up") if y else head)
    for row in table.rows:
        row.append(Cell("", row[0].place, merged="left" if row[0].role == "group" else ""))


def _total_row(table: Table, label: str, place: Place, columns: list[int], source: Source) -> Row:
    row = [plain_cell("sum" * (x in columns), place, "total") for x in range(table.width)]
    return row if 0 in columns else [worded_cell(label, place, source, "total"), *row[1:]]


def _add_subtotals(table: Table, read: _SummedColumns, source: Source) -> None:
    rows, columns, is_grouped = [], _mostly_numeric(table, read), False
    for row, following in zip(table.rows, [*table.rows[1:], None], strict=True):
        rows.append(row)
        is_grouped |= row[0].role == "group"
        if is_grouped and not row[0].role and (following is None or following[0].role == "group"):
            rows.append(_total_row(table, "Subtotal", row[0].place, columns, source))
    table.rows = rows


def _add_foot(table: Table, read: _SummedColumns, source: Source) -> Row:
    """The row for `totals`, which is the last row if that is already the total."""
    foot = _total_row(table, "Total", table.place_of("totals"), [], source)
    if table.rows[-1][0].role == "total" and not _is_subtotal(table.rows[-1]):
        foot = table.rows.pop()
    for name, total in table.totals:
        cell = _stated(total, source)
        named = all_columns(table.header, [name], source) if name else None
        for x in _mostly_numeric(table, read) if named is None else named:
            if not (foot[x] and x and _is_sum(cell)):
                foot[x] = replace(cell)
    table.rows.append(foot)
    return foot


def _stated(total: Value, source: Source) -> Cell:
    text = attempt(readers.text, total, source, "totals") or ""
    cell = read_cell("sum" if fold(text) == "sum" else text, total.line, source)
    cell.role = "total"
    return cell


def _is_subtotal(row: Row) -> bool:
    return row[0].text == "Subtotal" or row[0].plain.lower().startswith("sub")


def _total_columns(table: Table, read: _SummedColumns, stated: Row | None, source: Source) -> None:
    """Settle each total row. A subtotal adds the rows since the last one, and any other all."""
    body: list[Row] = []
    start, closed = 0, True
    for row in table.rows:
        if row[0].role == "group":
            closed &= start == len(body)
            start = len(body)
        elif row[0].role != "total":
            body.append(row)
        else:
            ends_group = closed and 0 < start < len(body) and row is not stated
            is_part = _is_subtotal(row) or (ends_group and "grand" not in row[0].plain.lower())
            parts, start = body[start:] if is_part else body, len(body)
            for x, cell in enumerate(row):
                is_label = x == 0 and not _is_sum(cell) and not read_amount(cell.bare)
                if not (cell.is_nil or is_label):
                    cells = [(part[x], read[x]) for part in parts]
                    row[x] = _settled((cell, read[x]), cells, source, row is stated)


def _settled(whole: Part, parts: list[Part], source: Source, is_firm: bool) -> Cell:
    """Compute a total, or check a stated one, and return the cell to print.

    A wrong total is an error if it `is_firm`, which is when a key asked for it. In a row that the
    author merely called "Total" it is a warning, and not even that if it looks like a mean.
    """
    total = whole[0]
    report, is_computed = source.report, _is_sum(total) or not total
    read = [(part, _amount(part, column)) for part, column in parts if not part.is_nil]
    amounts = [amount for _, amount in read if amount]
    for part, amount in read if is_firm or is_computed else ():
        if amount is None:
            message = f'"{excerpt(part.plain)}" is not a number, so it cannot be added up'
            hint = "Write a number or a dash, and put the words in a note."
            report.error("table-total", part.place, message, hint)
    if len(amounts) < len(read):
        return replace(total, role="total")
    units = {unit_of(amount.before, amount.after) for amount in amounts} - {""}
    if len(units) > 1 and (is_firm or is_computed):
        message = f"amounts in {' and '.join(sorted(units))} cannot be added up"
        report.error("table-total", total.place, message, "Name the columns that are to be added.")
    notation, stated = notation_among(amounts, source.language), _amount(*whole)
    right = show_sum(amounts, notation)
    if not is_computed and _adds_up(whole, parts):
        return replace(total, role="total")
    for column in dict.fromkeys(column for _, column in parts):
        column.query(report)
    if is_computed:
        cell = plain_cell(right, total.place, "total")
        return replace(cell, align=total.align, decimal=notation.decimal)
    if is_firm or (stated and amounts and not _is_mean(stated, amounts)):
        message = f"the total is given as {excerpt(total.plain)}, but the cells add up to {right}"
        complain = report.error if is_firm else report.warning
        complain("table-total", total.place, message, 'Mend the figures, or write "sum".')
    return replace(total, role="total")


def _adds_up(whole: Part, parts: list[Part]) -> bool:
    """Whether a stated total is right, by either decimal mark if a column's is unclear."""
    cells = [whole, *((cell, column) for cell, column in parts if not cell.is_nil)]
    readings = [[_amount(cell, column) for cell, column in cells]]
    if any(column.is_unclear for _, column in cells):
        readings += [[read_amount(cell.bare, mark) for cell, _ in cells] for mark in ".,"]
    for stated, *rest in readings:
        amounts = [amount for amount in rest if amount]
        # A spreadsheet adds three thirds up to 1, though it shows each as 0.333333333.
        cut = (a for a in amounts if len(a.figures) == GENERAL and a.places > 3)
        slack = sum(Fraction(1, 10**amount.places) for amount in cut)
        if stated and abs(stated.value - sum(amount.value for amount in amounts)) <= slack:
            return True
    return False


def _is_mean(stated: Amount, amounts: list[Amount]) -> bool:
    """Whether a "total" looks like the rate or the average of the whole."""
    values = [amount.value for amount in amounts]
    return "%" in stated.after or (min(values) <= stated.value <= max(values) and stated.places > 0)

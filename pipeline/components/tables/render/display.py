"""A table on the page: its grid, what is printed round it, and the sizes to try."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from markupsafe import Markup

from pipeline.components.table_measures import PART_PAGE
from pipeline.components.tables.model.read import OPTIONS, table_in_text
from pipeline.components.tables.model.table import Table
from pipeline.components.tables.render.grid import TableGrid, TableRow
from pipeline.components.tables.render.panels import LONG, Panels, column_sizes, roomy_width
from pipeline.components.tables.render.prose import TableProse
from pipeline.render import wording
from pipeline.render.display import PLACING, Display, Trial, check_options, placing
from pipeline.render.text import Text
from pipeline.source import Node, Prose
from pipeline.source.context import Source
from pipeline.source.words import Words

MOST_COLUMNS = 120  # twice what a page on its side can hold
IN_TEXT = 0.4  # of the page: the deepest that panels in one column may be
WHOLE_FORM = 0.7  # of the page: the deepest rows of a form that is kept in one piece
MOST_PANELS = 2  # to a column of the page
MARKED = re.compile(r"(<span[^>]*>)(\*{1,4}|[†‡§¶]{1,3})\s*")


def in_text(text: Text, node: Node) -> Display | None:
    spellings = (*OPTIONS, *(option.replace("-", "_") for option in OPTIONS if "-" in option))
    check_options(text, node, (*PLACING, "id", *spellings))
    notes = text.article.notes if text.article else ()
    source = Source(
        text.file, text.context.report, notes=notes, language=text.language, words=text.context.say
    )
    table = table_in_text(node, source)
    if table is None or _is_too_wide(text, table):
        return None
    notes_under = (child for child in node.children if child.kind == "table_note")
    display = _display(text, table, placing(text, node))
    display.values["notes"] = [
        _note(text.prose(Prose(" ", text.at(note), note.children))) for note in notes_under
    ]
    # The proof finds the text of its cells and notes in the body.
    titles = (table.caption, table.credit, table.column_title, table.row_title)
    display.passages = list(wording.of_prose(*titles))
    return display


def named(text: Text, node: Node, table: Table) -> Display | None:
    check_options(text, node, PLACING)
    if table.results:
        from pipeline.components.winloss.render import standings  # loads all the statistics
        from pipeline.components.winloss.render import table as scenarios

        display = standings.display if table.results.is_rated else scenarios.display
        return display(text, table.results, placing(text, node, table.results))
    return None if _is_too_wide(text, table) else _display(text, table, placing(text, node, table))


def _is_too_wide(text: Text, table: Table) -> bool:
    """Report too many columns at once, since finding it out by trying every size takes minutes."""
    if table.width > MOST_COLUMNS:
        message = f"a table may have {MOST_COLUMNS} columns at most, and this has {table.width:,}"
        text.context.report.error("too-large", table.place, message, "Split it, or turn it about.")
    return table.width > MOST_COLUMNS


def _display(text: Text, table: Table, wishes: dict[str, Any]) -> Display:
    setter = TableProse(text, table)
    values: dict[str, Any] = {"caption": setter.prose(table.caption)}
    grid = TableGrid(table, setter, text.context.theme.text_width)
    alt = table.alt or _summary(table, text.context.say)
    cells: dict[str, Any] = grid.values() | {"alt": alt, "shares": []}
    if table.style:
        shares = table.shares(lambda words: text.context.theme.text_width(words, "label", 700))
        cells["shares"] = [round(100 * share, 2) for share in shares]
        for row in cells["head"]:
            for cell in row.cells:
                cell.share = 0
    values["row_depth"] = table.style and table.row_depth
    values |= {name: cells[name] for name in ("spine", "is_grid", "leaders")}
    values |= {
        "grid": Markup(text.context.theme.render("components/table-grid.html", **cells)),
        "key": [
            (setter.prose(sign), setter.prose(sense), grid.shade(sign.plain))
            for sign, sense in table.key
        ],
        "modifiers_title": setter.prose(table.modifiers_title if table.modifiers else None),
        "modifiers": [(setter.prose(amount), setter.prose(why)) for amount, why in table.modifiers],
        "notes": [_note(setter.prose(note)) for note in table.notes],
        "credit": setter.prose(table.credit),
    }
    passages = setter.close()
    display = Display(
        "components/table.html", values, _trials, passages=passages, stays=True, **wishes
    )
    display.outgrows_column = partial(_outgrows_column, text, table)
    if table.style:  # it is written on, so it is divided only if it is long
        display.whole = len(table.rows) * table.row_depth < WHOLE_FORM * text.context.grid.depth
        values["undivided"] = display.whole
    if text.context.job.defaults >= 2 and _suits_panels(table, cells):
        display.floated_trials = partial(_trials_with_panels, text, table, cells)
    return display


def _outgrows_column(text: Text, table: Table) -> bool:
    needed = roomy_width(column_sizes(table, text.context.theme.text_width), table.chances)
    return needed > text.context.grid.measure(text.columns)


def _suits_panels(table: Table, cells: dict[str, Any]) -> bool:
    """Whether the table is long, and has nothing that must run its length or be printed once."""
    heads = "".join(cell.html for row in cells["head"] for cell in row.cells)
    whole = cells["spine"] or cells["chance_row"] or re.search("<img|<svg", heads)
    return len(table.rows) >= LONG and not (table.side_by_side or table.style or whole)


def _trials_with_panels(
    text: Text, table: Table, cells: dict[str, Any], span: int | None, columns: int
) -> Iterator[Trial]:
    """The usual trials, each after one that sets the table side by side, if its width allows."""
    grid, theme = text.context.grid, text.context.theme
    panels = Panels(table, cells["rows"], column_sizes(table, theme.text_width), grid.gutter)
    is_even = any(cell.share for row in cells["head"] for cell in row.cells)
    shared = cells | {"shares": [] if is_even or table.leaders else panels.shares}

    def panel(rows: list[TableRow]) -> Markup:
        return Markup(theme.render("components/table-grid.html", **shared | {"rows": rows}))

    settled = False  # an earlier trial is sure to fit, so more panels would be wasted work
    for trial in _trials(span, columns):
        # In one column it flows on with the text, unless its panels are short enough to keep whole.
        limit = IN_TEXT if trial.span == 1 < columns else trial.limit
        width = grid.measure(columns, trial.span)
        if trial.values["size"] == "regular" and not (trial.turned or settled):
            tiers = panels.tiers(width, grid.depth, MOST_PANELS * trial.span)
            if tiers and not (limit and tiers[1:]):
                grids = [list(map(panel, tier)) for tier in tiers]
                markup = Markup(theme.render("components/table-panels.html", tiers=grids))
                yield Trial(trial.span, trial.values | {"grid": markup}, limit)
            settled = panels.width <= width and not trial.limit
        yield trial


def _note(html: Markup) -> tuple[str, Markup]:
    """Split a note's HTML into its mark and its words, each still tagged with its line."""
    found = MARKED.match(html)
    if not found:
        return "", html
    return Markup(f"{found[1]}{found[2]}</span>"), Markup(found[1] + str(html)[found.end() :])


def _summary(table: Table, say: Words) -> str:
    heads = ", ".join(dict.fromkeys(head.plain for head in table.columns if head))
    rows = say("table-rows", count=str(len(table.body)))
    size = say("table-rows-under", rows=rows, heads=heads) if heads else rows
    return f"{table.caption.plain if table.caption else say('a-table')}: {size}."


def _trials(span: int | None, columns: int) -> Iterator[Trial]:
    """The sizes to try, in order: more columns, then smaller type, then a turned page."""
    regular = {"size": "regular"}
    for trial in range(span or 1, columns):
        limit = PART_PAGE if trial > 1 and not span else None
        yield Trial(trial, regular, limit, roomy=trial != span)
    for size in ("regular", "small", "smallest"):
        yield Trial(columns, {"size": size})
    for size in ("regular", "smallest", "crammed"):
        yield Trial(columns, {"size": size}, turned=True)

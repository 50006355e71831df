"""Tables, from pipes in the text or from front matter."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from markupsafe import Markup

from pipeline.components import wording
from pipeline.components.display import PLACING, Display, Trial, check_options, placing
from pipeline.source import Node, Prose, Table, plain_text

if TYPE_CHECKING:
    from pipeline.components.text import Text

NUMBER = re.compile(r"[-+−$£€(]*\d[\d,.]*[%)*†]*")
SHORT_CELL = 7  # characters: a column of such codes is centred
PART_PAGE = 0.7  # a wide table deeper than this would leave a ribbon of text beside it


class Cell(NamedTuple):
    html: Markup
    plain: str
    line: int
    align: str = ""


def in_text(text: "Text", node: Node) -> Display:
    check_options(text, node, (*PLACING, "id", "caption", "credit"))
    head: list[list[Cell]] = []
    rows: list[list[Cell]] = []
    notes = []
    caption, credit = text.option(node, "caption"), text.option(node, "credit")
    values: dict[str, Any] = {
        "caption": text.prose(caption),
        "credit": text.prose(credit),
        "key": [],
    }
    for child in node.children:
        if child.kind == "row":
            (head if child.attrs.get("header") else rows).append(
                [
                    _cell(text, cell.children, cell.line, cell.attrs.get("align", ""))
                    for cell in child.children
                ]
            )
        else:
            notes.append(text.prose(Prose(" ", text.at(child), child.children)))
    display = _display(head, rows, values | {"notes": notes}, placing(text, node))
    display.passages += wording.of_prose(caption, credit)
    return display


def named(text: "Text", node: Node, table: Table) -> Display:
    check_options(text, node, PLACING)
    values: dict[str, Any] = {
        "caption": text.prose(table.caption),
        "credit": text.prose(table.credit),
    }
    head, *rows = (
        [_cell(text, cell.nodes, cell.place.line) for cell in row]
        for row in (table.columns, *table.rows)
    )
    values["notes"] = [text.prose(note) for note in table.notes]
    values["key"] = [(text.prose(sign), text.prose(sense)) for sign, sense in table.key]
    display = _display([head], rows, values, placing(text, node, table))
    groups = (table.columns, *table.rows, table.notes, *table.key, (table.caption, table.credit))
    display.passages += (passage for group in groups for passage in wording.of_prose(*group))
    return display


def _cell(text: "Text", nodes: list[Node], line: int, align: str = "") -> Cell:
    return Cell(Markup(text.html(nodes)), plain_text(nodes), line, align)


def _display(
    head: list[list[Cell]], rows: list[list[Cell]], values: dict[str, Any], wishes: dict[str, Any]
) -> Display:
    head = [row for row in head if any(cell.html for cell in row)]
    aligns = [
        _align(column, first=n == 0) for n, column in enumerate(zip(*(rows or head), strict=True))
    ]
    for name, part in (("head", head), ("rows", rows)):
        values[name] = [
            [
                cell._replace(align=cell.align or align)
                for cell, align in zip(row, aligns, strict=True)
            ]
            for row in part
        ]
    return Display("components/table.html", values, trials, stays=True, **wishes)


def _align(column: tuple[Cell, ...], first: bool) -> str:
    filled = [cell.plain for cell in column if any(map(str.isalnum, cell.plain))]
    if first or not filled:
        return "left"
    if sum(bool(NUMBER.fullmatch(text)) for text in filled) >= 0.8 * len(filled):
        return "center" if len(set(map(len, filled))) == 1 else "right"
    return "center" if max(map(len, filled)) <= SHORT_CELL else "left"


def trials(span: int | None, columns: int) -> Iterator[Trial]:
    """More columns, then smaller type, then a turned page."""
    regular = {"size": "regular"}
    for trial in range(span or 1, columns):
        limit = PART_PAGE if trial > 1 and not span else None
        yield Trial(trial, regular, limit, roomy=trial != span)
    for size in ("regular", "small", "smallest"):
        yield Trial(columns, {"size": size})
    for size in ("regular", "smallest", "crammed"):
        yield Trial(columns, {"size": size}, turned=True)

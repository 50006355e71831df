"""Draws a table with `style: form` as one piece, to be cut from a sheet or exported."""

from typing import NamedTuple

from pipeline.components.cutouts import render as cutouts
from pipeline.components.cutouts.render import Cutout
from pipeline.components.tables.model.cells import Cell
from pipeline.components.tables.model.table import Table
from pipeline.render.display import columns_of
from pipeline.render.inline import Inline

RIM, TITLE, HEAD, NOTE = 9, 20, 20, 18  # points: the margin, and the depths of those parts
UNDRAWN = ("key", "modifiers", "column_title", "row_title", "rotate", "leaders", "chances", "tints")


class FormCell(NamedTuple):
    """A cell with those that are merged into it, in points."""

    text: Cell
    x: float
    y: float
    width: float
    depth: float
    kind: str  # "head", "group", "total" or ""
    align: str


def view_of(text: Inline, name: str, table: Table, room: float) -> Cutout:
    """Draw a record sheet as wide as its span, or else as `room`."""
    context, rows = text.context, [*table.header, *table.rows]
    where, hint = "on a record sheet that is cut out", 'Say it in "notes", or show it with ::table.'
    table.warn_ignored(context.report, *UNDRAWN, where=where, hint=hint)
    span = columns_of(table.span, context.grid.columns)
    width = min(room, context.grid.measure(context.grid.columns, span)) if span else room
    shares = table.shares(lambda words: context.theme.text_width(words, "label", 700))
    xs, ys = [float(RIM)], [float(RIM + TITLE * bool(table.caption))]
    for share in shares:
        xs.append(xs[-1] + share * (width - 2 * RIM))
    for y in range(len(rows)):
        ys.append(ys[-1] + (HEAD if y < len(table.header) else table.row_depth))
    cells = []
    for y, row in enumerate(rows):
        for x, cell in ((x, cell) for x, cell in enumerate(row) if not cell.merged):
            right = next((n for n in range(x + 1, len(row)) if row[n].merged != "left"), len(row))
            under = (n for n in range(y + 1, len(rows)) if rows[n][x].merged != "up")
            size = xs[right] - xs[x], ys[next(under, len(rows))] - ys[y]
            kind = "head" if y < len(table.header) else cell.role
            align = cell.align or ("center" if x else "left")
            cells.append(FormCell(cell, xs[x], ys[y], *size, kind, align))
    notes = [*table.notes, *filter(None, [table.credit])]
    depth = ys[-1] + NOTE * len(notes) + RIM
    texts = [table.caption, *(cell.text for cell in cells), *notes]
    face = cutouts.draw(
        context,
        "cutouts/form.html",
        f'the record sheet "{name}"',
        texts,
        table.alt or context.say("record-sheet", words=cutouts.described(*texts)),
        'Shorten it, or give the table a greater "row_depth" or "span".',
        title=table.caption,
        cells=cells,
        notes=notes,
        rim=RIM,
        top=ys[0],
        foot=ys[-1],
        width=width,
        depth=depth,
    )
    return Cutout("form", name, table.place, width, depth, face)

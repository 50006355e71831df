"""Tells tables of facts from those that only arrange a page, and finds those typed with tabs."""

import re
from collections.abc import Iterator
from itertools import groupby

from pipeline.tools.importer.document import (
    Block,
    Box,
    Cell,
    ImportedDocument,
    Paragraph,
    Run,
    SpanningCell,
    Table,
    TableBuilder,
    paragraphs,
    split,
    words_in,
)
from pipeline.tools.importer.editing.outline import TYPED_MARKER
from pipeline.tools.importer.editing.tidying import trimmed

LONGEST_CELL = 1500  # characters; more is a page's text
LONGEST_TABBED = 80
LONGEST_BOX = 3000


def unpacked(blocks: list[Block], document: ImportedDocument) -> Iterator[Block]:
    """Keep tables of facts, make a box of a single cell, and take layout tables apart."""
    for block in blocks:
        if not isinstance(block, Table):
            yield block
            continue
        _drop_empty(block)
        cells = [cell for row in block.rows for cell in row if not _is_empty(cell)]
        within = [inner for cell in cells for inner in cell.blocks]
        if len(block.rows) > 1 and len(cells) > 1 and not any(map(_is_layout, cells)):
            yield block
        elif len(cells) == 1 and len(blocks) > 1 and len(words_in(within)) < LONGEST_BOX:
            yield Box(within)
        elif cells:
            if len(cells) > 1:
                what = "a table that only arranges things was taken apart, cell by cell"
                document.changed(what, words_in(within))
            yield from unpacked(within, document)


def _is_empty(cell: Cell) -> bool:
    return all(isinstance(block, Paragraph) and block.is_blank for block in cell.blocks)


def _drop_empty(table: Table) -> None:
    """Remove the rows and columns that are only there for spacing."""
    table.rows = [row for row in table.rows if not all(_is_empty(c) and not c.merged for c in row)]
    columns = [
        c for c in zip(*table.rows, strict=True) if any(x.merged or not _is_empty(x) for x in c)
    ]
    table.rows = [list(row) for row in zip(*columns, strict=True)]


def _is_layout(cell: Cell) -> bool:
    if not all(isinstance(block, Paragraph) for block in cell.blocks):
        return True
    pictures = (run.picture for block in paragraphs(cell.blocks) for run in block.runs)
    has_figure = any(picture and not picture.is_small for picture in pictures)
    return has_figure or len(words_in(cell.blocks)) > LONGEST_CELL


def from_tabs(blocks: list[Block], document: ImportedDocument) -> list[Block]:
    """Make a table of each run of lines that are typed in columns with tabs."""
    edited: list[Block] = []
    tables = TableBuilder()
    for is_row, group in groupby(blocks, _is_row):
        run = list(group)
        if is_row and len(run) > 1:
            rows = _cells(paragraphs(run))
            table = tables.table(
                [[SpanningCell([Paragraph(cell)]) for cell in row] for row in rows]
            )
            _drop_empty(table)
            edited.append(table)
            document.changed("lines typed in columns became a table", words_in(run))
            continue
        for block in run:
            if isinstance(block, Paragraph) and block.role != "listing":
                block.runs = trimmed(block.runs)
        edited += run
    return edited


def _is_row(block: Block) -> bool:
    if not (isinstance(block, Paragraph) and block.is_plain):
        return False
    cells = re.split(r"\t+", block.text.strip())
    is_item = len(cells) == 2 and TYPED_MARKER.match(f"{cells[0]}\t.")
    return len(cells) > 1 and not is_item and max(map(len, cells)) <= LONGEST_TABBED


def _cells(lines: list[Paragraph]) -> list[list[list[Run]]]:
    """Split lines at their tabs. If the rows differ in length, several tabs count as one."""
    rows = [[trimmed(cell) for cell in split(line.runs, "\t")] for line in lines]
    rows = [[[] if Paragraph(cell).is_blank else cell for cell in row] for row in rows]
    packed = [[cell for cell in row if cell] for row in rows]
    if len({len(row) for row in rows}) == 1:
        return rows
    corner = max(map(len, packed)) - len(packed[0]) if not rows[0][0] else 0
    return [[[] for _ in range(corner)] + packed[0], *packed[1:]]

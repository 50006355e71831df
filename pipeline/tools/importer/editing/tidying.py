"""Undoes what authors do only for layout.

It takes out spacing, takes pictures out of their paragraphs, takes apart the tables that only
arrange a page, and makes real tables of columns that were typed with tabs.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from pipeline.source.markdown.syntax import MARKER
from pipeline.tools.importer.document import (
    INVISIBLE,
    Block,
    Box,
    Cell,
    ImportedDocument,
    Paragraph,
    Rule,
    Run,
    SpanningCell,
    Table,
    TableBuilder,
    Verbatim,
    paragraphs,
    split,
    text_of,
    words_in,
)

_DINKUS = re.compile(r"(?:[-*_=~#•—][ \t\xa0]*){3,}")
_ODD_SPACE = re.compile("[\r\x0b\x0c\u2028\u2029]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")

# A dash or a plus before a number is its sign.
TYPED_MARKER = re.compile(
    rf"(?:(?P<bullet>[•·▪■◦●○\uf0b7]|\*(?=\s)|[-–+](?=\s++[^\d.½¼¾]))\s*+"
    rf"|(?P<number>{MARKER.pattern})\s++)(?=\S)"
)

LONGEST_CELL = 1500  # characters; more is a page's text
LONGEST_TABBED = 80
LONGEST_BOX = 3000


def cleaned(runs: list[Run]) -> list[Run]:
    """Join neighbouring runs of one style, and remove invisible characters."""
    joined: list[tuple[Run, list[str]]] = []
    for run in runs:
        style = replace(run, text="")
        if run.text and joined and joined[-1][1] and joined[-1][0] == style:
            joined[-1][1].append(run.text)
        elif run.text or run.call or run.picture:
            joined.append((style, [run.text] if run.text else []))
    runs = [replace(style, text=_printable("".join(texts))) for style, texts in joined]
    return [run for run in runs if run.text or run.call or run.picture]


def _printable(text: str) -> str:
    text = _ODD_SPACE.sub(" ", INVISIBLE.sub("", text))
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return unicodedata.normalize("NFC", text)


def trimmed(runs: list[Run], spaces: str | None = None) -> list[Run]:
    runs = list(runs)
    while runs and runs[0].text and not runs[0].text.strip(spaces):
        del runs[0]
    while runs and runs[-1].text and not runs[-1].text.strip(spaces):
        del runs[-1]
    if runs:
        runs[0] = replace(runs[0], text=runs[0].text.lstrip(spaces))
        runs[-1] = replace(runs[-1], text=runs[-1].text.rstrip(spaces))
    return runs


def tidied(block: Block) -> list[Block]:
    """Clean a block. It may become several, or none if it is blank."""
    if isinstance(block, Box):
        # Word floats a picture's caption in a box of its own, and authors frame their titles.
        roles = {paragraph.role for paragraph in paragraphs(block.blocks)}
        is_verbatim = any(isinstance(inner, Verbatim) for inner in block.blocks)
        is_frame = (roles <= {"caption"} and not is_verbatim) or "title" in roles
        return block.blocks if is_frame else [block]
    if isinstance(block, Table):
        for paragraph in paragraphs([block]):
            paragraph.runs = trimmed(cleaned(paragraph.runs))
    if not isinstance(block, Paragraph):
        return [block]
    block.runs = cleaned(block.runs)
    if block.role == "listing" and not any(run.call or run.picture for run in block.runs):
        return [] if block.is_blank else [block]
    block.role = "text" if block.role == "listing" else block.role
    return [tidy for part in _parted(block) for tidy in _without_figures(part)]


def _parted(paragraph: Paragraph) -> list[Paragraph]:
    """Split a paragraph wherever it has two line breaks together."""
    parts = [replace(paragraph, runs=[])]
    for line in split(paragraph.runs, "\n"):
        if not Paragraph(line).is_blank:
            parts[-1].runs += [Run("\n"), *line] if parts[-1].runs else line
        elif parts[-1].runs:
            parts.append(replace(paragraph, runs=[]))
    for later in parts[1:] if paragraph.marker else ():
        later.marker, later.continues = "", paragraph.role != "heading"
    return parts


def _without_figures(paragraph: Paragraph) -> list[Block]:
    """Move a paragraph's pictures before or after it, except small ones among words."""
    has_words = bool(paragraph.text.strip())
    kept: list[Run] = []
    before: list[Block] = []
    after: list[Block] = []
    is_opening = True
    for run in paragraph.runs:
        if run.picture and not (run.picture.is_small and has_words):
            (before if is_opening else after).append(run.picture)
        else:
            kept.append(run)
            is_opening = is_opening and not run.text.strip()
    # An empty first cell is a leading tab.
    is_row = paragraph.is_plain and text_of(kept).strip().count("\t") > 0
    paragraph.runs = trimmed(kept, " \n\xa0" if is_row else None)
    if paragraph.is_plain and _DINKUS.fullmatch(paragraph.text) and not any(r.call for r in kept):
        return [*before, Rule(), *after]
    return [*before, *([] if paragraph.is_blank else [paragraph]), *after]


def with_rules_between(blocks: list[Block]) -> list[Block]:
    """Keep only the rules that part two things: none at either end, and no two together."""
    kept: list[Block] = []
    for block in blocks:
        if not isinstance(block, Rule) or (kept and not isinstance(kept[-1], Rule)):
            kept.append(block)
    return kept[:-1] if kept and isinstance(kept[-1], Rule) else kept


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

"""Writes an imported document as an article's Markdown, and names the files of its pictures."""

import re
from dataclasses import replace
from itertools import groupby
from textwrap import indent

from pipeline.source.context import excerpt
from pipeline.source.markdown.syntax import MARKER
from pipeline.tools.importer.document import (
    BULLET,
    Block,
    Box,
    Cell,
    ImportedDocument,
    Paragraph,
    Picture,
    Run,
    Table,
    Verbatim,
    is_all,
    on_one_line,
    paragraphs,
    text_of,
    unmarked,
    words_in,
)
from pipeline.tools.importer.editing.tidying import cleaned
from pipeline.tools.importer.writing.inline import (
    InlineWriter,
    as_cell,
    as_heading,
    as_line,
    as_option,
    as_quoted,
    as_yaml,
    escaped,
)

DEEPEST = 9  # levels of a list

PADDED = 24  # characters, up to which a column's cells are lined up in the file

_MERGES = {"left": "<<", "up": "^^"}


class ArticleWriter:
    """Writes one article. Notes and pictures are numbered as the text comes to them."""

    def __init__(self, document: ImportedDocument, stem: str) -> None:
        self.pictures: dict[bytes, str] = {}  # the name of each one's file
        self._document, self._stem = document, stem
        self._inline = InlineWriter(self._call, self._image, self._lose_link)
        self._called: dict[str, str] = dict(document.labels)
        self._in_note = False

    def article(self) -> str:
        parts = [self._front_matter(), *self._blocks(self._document.blocks, may_box=True)]
        self._in_note = True
        for key, label in self._called.items():
            note = "\n\n".join(self._blocks(self._document.notes[key]))
            parts.append(f"[^{label}]: {indent(note, '    ').lstrip()}")
        return "\n\n".join(parts) + "\n"

    def _front_matter(self) -> str:
        def scalar(runs: list[Run]) -> str:
            for picture in filter(None, (run.picture for run in runs)):
                self._document.blocks.insert(0, picture)
            return as_yaml(self._inline.markdown([run for run in runs if not run.picture]))

        document = self._document
        lines = [f"title: {scalar(document.title)}"] if document.title else []
        if document.deck:
            lines.append(f"deck: {scalar(document.deck)}")
        names = [scalar(author) for author in document.authors]
        if len(names) > 1:
            lines += ["authors:", *(f"  - {name}" for name in names)]
        elif names:
            lines.append(f"author: {names[0]}")
        return "\n".join(["---", *lines, *document.front, "---"])

    def _blocks(self, blocks: list[Block], may_box: bool = False) -> list[str]:
        parts: list[str] = []
        for kind, group in groupby(blocks, _kind):
            alike = list(group)
            lines = [block for block in alike if isinstance(block, Paragraph)]
            if kind == "item":
                parts.append(self._list(lines))
            elif kind == "quotation":
                parts.append("\n>\n".join(f"> {self._quoted(line)}" for line in lines))
            elif kind == "listing":
                parts.append(_listing(lines))
            else:
                parts += (self._block(block, may_box) for block in alike)
        return [part for part in parts if part]

    def _block(self, block: Block, may_box: bool) -> str:
        match block:
            case Paragraph(role="heading"):
                runs = on_one_line(unmarked(block.runs, "strong", "underline"))
                words = self._inline.markdown(_numbered(block.marker, runs))
                return f"{'#' * max(block.level, 2)} {as_heading(words)}"
            case Paragraph(role="label"):
                return self._line([replace(r, marks=r.marks | {"strong"}) for r in block.runs])
            case Paragraph():
                return self._line(block.runs)
            case Picture():
                return self._image(block, is_figure=True)
            case Verbatim():
                return block.markdown
            case Table():
                return "\n".join(table_lines(block, self._inline))
            case Box() if may_box:
                self._document.changed("a box became a sidebar", words_in(block.blocks))
                title, blocks = "", block.blocks
                if (
                    isinstance(first := blocks[0], Paragraph)
                    and first.role == "label"
                    and blocks[1:]
                ):
                    runs = on_one_line(unmarked(first.runs, "strong"))
                    title, blocks = f"[{self._inline.markdown(runs)}]", blocks[1:]
                return "\n\n".join([f"::: sidebar{title}", *self._blocks(blocks), ":::"])
            case Box():
                return "\n\n".join(self._blocks(block.blocks))
        return "* * *"

    def _line(self, runs: list[Run]) -> str:
        return as_line(self._inline.markdown(runs))

    def _quoted(self, paragraph: Paragraph) -> str:
        return as_quoted(self._inline.markdown(unmarked(paragraph.runs, "em")))

    def _list(self, items: list[Paragraph]) -> str:
        """Write list items, each indented under the items that are still open above it."""
        pieces: list[str] = []
        open_items: list[tuple[int, str]] = []  # the level of each, and what it is marked with
        is_quoted = all(item.role == "quotation" for item in items)
        for item in items:
            closed = ""
            while open_items and open_items[-1][0] >= item.level + item.continues:
                closed = open_items.pop()[1]
            margin = " " * sum(len(lead) for _, lead in open_items)
            lead, line = self._item(item)
            if item.role == "listing":
                line = indent(_listing([item]), margin + " " * len(lead)).lstrip()
            elif item.role == "quotation" and not (lead or is_quoted):
                line = f"> {self._quoted(item)}"
            is_next = bool(lead) and closed[-2:] == lead[-2:]
            pieces += ["\n" if is_next else "\n\n", f"{margin}{lead}{line}"]
            if lead and len(open_items) < DEEPEST:
                open_items.append((item.level, lead))
        return indent("".join(pieces[1:]), "> " * is_quoted, lambda line: True)

    def _item(self, item: Paragraph) -> tuple[str, str]:
        """What opens a list item in Markdown, if anything can, and its text."""
        marker = text_of(cleaned([Run(item.marker)]))
        if marker == BULLET:
            return "* ", self._line(item.runs)
        if number := re.fullmatch(r"([0-9]{1,3})([.)]?)", marker):
            return f"{number[1]}{number[2] or '.'} ", self._line(item.runs)
        if MARKER.fullmatch(marker):
            # Unescaped, "+ 1.5" would be taken for a modifier whose sign is lost.
            label = re.sub(r"^([01])\.5$", r"\1\.5", escaped(marker))
            return "+ ", f"{label} {self._inline.markdown(item.runs)}"
        return "", self._line(_numbered(marker, item.runs))

    def _call(self, key: str) -> str:
        if self._in_note and key in self._document.notes:
            self._document.leave_out("a call to one note from within another")
        elif not self._document.notes.get(key):
            self._document.leave_out("the call to a note that is empty or missing")
        else:
            return f"[^{self._called.setdefault(key, str(len(self._called) + 1))}]"
        return ""

    def _image(self, picture: Picture, is_figure: bool = False) -> str:
        name = f"{self._stem}-{len(self.pictures) + 1}{picture.suffix}"
        name = self.pictures.setdefault(picture.data, name)
        options = [f"#{picture.name}"] * bool(picture.name)
        caption = self._inline.markdown(picture.caption)
        alt = text_of(cleaned([Run(picture.description)]))
        if not (alt or caption):
            self._document.check(f"{name}, which has no caption or description: write one")
        if alt and not (caption and alt.endswith(text_of(picture.caption))):
            options.append(f"alt={as_option(alt)}")
        if is_figure:
            options += (f"{key}={value}" for key, value in picture.options.items())
        elif "crop" in picture.options:
            self._document.changed(f"{name}, which is in a sentence, is not cropped")
        return f"![{caption}]({name})" + f"{{{' '.join(options)}}}" * bool(options)

    def _lose_link(self, run: Run) -> None:
        what = f'the link to "{excerpt(run.href[:200])}", which is not to the web or to e-mail'
        self._document.leave_out(what)


def _kind(block: Block) -> str:
    if not isinstance(block, Paragraph) or block.role == "heading":
        return ""
    return "item" if block.marker or block.continues else block.role


def _listing(lines: list[Paragraph]) -> str:
    text = "\n".join(line.text.strip("\n") for line in lines).expandtabs()
    fence = "`" * max([2, *map(len, re.findall("`+", text))]) + "`"
    return f"{fence}\n{text}\n{fence}"


def _numbered(marker: str, runs: list[Run]) -> list[Run]:
    return [*cleaned([Run(f"{marker} ")]), *runs] if marker != BULLET else runs


def table_lines(table: Table, inline: InlineWriter) -> list[str]:
    rows, caption, marked = table.rows, table.caption, table.tiers
    if not (caption or table.name) and _has_title(rows):
        caption, rows, marked = unmarked(_runs(rows[0][0]), "strong"), rows[1:], marked - 1
    title = f"{inline.markdown(caption)} {f'{{#{table.name}}}' * bool(table.name)}".strip()
    tiers = 0 if table.is_headless else _tiers(rows, marked)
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

"""Reads the XML of a Word document's text into blocks and runs.

The reader walks the XML once, with one method for each level: blocks, paragraphs, what a paragraph
holds, and what a run holds. Each level chooses by the element's tag, so a new kind of content is
one more case there. Tracked changes and wrappers are gone before it starts.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from xml.etree.ElementTree import Element

from pipeline.source.context import excerpt
from pipeline.tools.importer import limits
from pipeline.tools.importer.document import (
    Block,
    Box,
    ImportedDocument,
    Mark,
    Paragraph,
    Rule,
    Run,
    SpanningCell,
    Table,
    TableBuilder,
    Verbatim,
    paragraphs,
    unmarked,
)
from pipeline.tools.importer.formulae import house_formula
from pipeline.tools.importer.symbols import in_unicode, symbol
from pipeline.tools.importer.word import drawings, styles
from pipeline.tools.importer.word.equations import EquationWriter
from pipeline.tools.importer.word.fields import Field
from pipeline.tools.importer.word.package import Link, Package, switch, text_in, value
from pipeline.tools.importer.word.styles import Numbering

MOST_COLUMNS = 63  # of a table in Word

_CHARACTERS = {"w_tab": "\t", "w_ptab": "\t", "w_cr": "\n", "w_noBreakHyphen": "-"}


@dataclass
class _Context:
    """What the runs of one paragraph share."""

    inherited: list[Element]  # the paragraph's styles, which format its runs
    is_plain: bool  # if not, the look of those styles is the magazine's affair
    may_display: bool = False  # an equation can have lines of its own here
    anchored: list[Block] = field(default_factory=list)  # text boxes and rules, to follow it


class WordReader:
    """Reads a document's body and then its notes. What it cannot carry over, it reports."""

    def __init__(self, package: Package, main: str, document: ImportedDocument) -> None:
        self._document, self._tables = document, TableBuilder()
        self._styles = styles.Styles(package.beside(main, "styles"))
        self._numbering = Numbering(package.beside(main, "numbering"), self._styles)
        self._drawings = drawings.Drawings(package, document)
        self._comments = {note.get("w_id"): note for note in package.beside(main, "comments")}
        self._links: dict[str, Link] = {}
        self._fields: list[Field] = []  # the open ones, innermost last
        self._open_tables = 0
        self._near = ""  # the last words seen, by which a remark says where

    def read(self, text: Element, links: dict[str, Link]) -> list[Block]:
        """Read the body, a note or a text box. No field reaches into it, or out of it."""
        outer, self._fields, self._links = self._fields, [], links
        blocks = list(self._blocks(text))
        self._fields = outer
        return blocks

    def _blocks(self, parent: Element) -> Iterator[Block]:
        for block in parent:
            match block.tag:
                case "w_p":
                    yield from self._paragraph(block)
                case "w_tbl":
                    self._open_tables += 1
                    table = self._table(block)
                    self._open_tables -= 1
                    yield table
                case "w_altChunk":
                    what = "a document embedded in this one; saving the file in Word merges them"
                    self._document.leave_out(what, self._near)

    def _table(self, table: Element) -> Table:
        """Read a table, in which a cell merged downwards is stored again in each of its rows.

        Each such continuation lengthens the cell above it, unless it holds something: then it
        stays a cell, so that nothing is lost.
        """
        rows: list[list[SpanningCell]] = []
        above: dict[int, SpanningCell] = {}  # the cells that reach the last row, by first column
        for row in table.iterfind("w_tr"):
            rows.append([])
            reaching, column = {}, 0
            for cell, continues in self._cells(row):
                is_blank = all(paragraph.is_blank for paragraph in paragraphs(cell.blocks))
                if continues and is_blank and column in above:
                    reaching[column] = above[column]
                    above[column].down += 1
                else:
                    reaching[column] = cell
                    rows[-1].append(cell)
                column += cell.across
            above = reaching
        headers = [bool(switch(row, "w_trPr/w_tblHeader")) for row in table.iterfind("w_tr")]
        return self._tables.table(rows, [*headers, False].index(False))

    def _cells(self, row: Element) -> list[tuple[SpanningCell, bool]]:
        """Read a row's cells, each with whether it continues the one above."""
        skipped = limits.whole(value(row, "w_trPr/w_gridBefore"), 0, most=MOST_COLUMNS)
        cells = [(SpanningCell([]), False) for _ in range(skipped)]
        for element in row.iterfind("w_tc"):
            if len(cells) == skipped or not _continues(element, "w_hMerge"):
                cells.append((SpanningCell([], across=0), _continues(element, "w_vMerge")))
            cell = cells[-1][0]
            cell.blocks += self._blocks(element)
            cell.across += span_of(element)
        return cells

    def _paragraph(self, paragraph: Element) -> list[Block]:
        """Read a paragraph, followed by the text boxes and rules that are anchored in it."""
        layers, words = self._styles.of(paragraph), text_in(paragraph)
        if any(styles.name_of(layer).startswith("toc") for layer in layers):
            self._document.leave_out("the table of contents")
            self._document.accounted.append(words)
            return []
        self._near = words or self._near
        role, level = self._styles.role(paragraph)
        marker, depth = self._numbering.count(paragraph)
        name = styles.name_of(layers[1]) if layers[1:] else ""
        if marker and not depth and name.startswith("list "):  # List Bullet 2 is a list of its own
            depth = limits.whole(name[-1], 1, 1) - 1
        context = _Context(layers[1:], is_plain=role == "text")
        context.may_display = context.is_plain and not (marker or self._open_tables)
        runs = list(self._inlines(paragraph, context))
        if not context.is_plain and words:
            look = styles.formats(context.inherited)
            runs = unmarked(runs, "em") if styles.is_on(look, "w_i") else runs
            if styles.is_on(look, "w_caps"):
                self._document.changed(f'the All Caps of the style "{name}" is left to the layout')
        blocks: list[Block] = []
        for is_displayed, group in groupby(runs, _is_displayed):
            if is_displayed:
                blocks += (Verbatim(run.text) for run in group)
            else:
                blocks.append(Paragraph(list(group), role, level or depth, marker))
        return [*(blocks or [Paragraph([], role, level or depth, marker)]), *context.anchored]

    def _equation(self, equation: Element, displayed: bool) -> Run:
        def unconverted(what: str) -> None:
            self._document.check(f"an equation with {what}", self._near)

        latex = EquationWriter(unconverted).latex(equation)
        self._document.accounted += (each.text or "" for each in equation.iter())
        if markdown := latex and house_formula(latex, displayed, self._document):
            return Run(markdown, frozenset({"verbatim"}))
        return Run(latex, frozenset({"code"}))

    def _inlines(self, parent: Element, context: _Context) -> Iterator[Run]:
        """Read what a paragraph holds, or a link or other element within one."""
        for child in parent:
            match child.tag:
                case "w_r":
                    yield from self._run(child, context)
                case "m_oMath":
                    yield self._equation(child, displayed=False)
                case "m_oMathPara":
                    for equation in child.iterfind("m_oMath"):
                        yield from (Run("\n"), self._equation(equation, context.may_display))
                    yield Run("\n")
                case "w_hyperlink" if link := self._links.get(child.get("r_id", "")):
                    anchor = child.get("w_anchor", "")
                    self._fields.append(Field(link.target + f"#{anchor}" * bool(anchor)))
                    yield from self._inlines(child, context)
                    yield from self._end_field()
                case "w_fldSimple":
                    self._fields.append(Field(self._href, [child.get("w_instr", "")]))
                    self._fields[-1].begin_result()
                    yield from self._inlines(child, context)
                    yield from self._end_field()
                case tag if tag != "w_pPr":
                    yield from self._inlines(child, context)

    def _run(self, run: Element, context: _Context) -> Iterator[Run]:
        """Read a run, which in Word is any number of texts, signs and drawings in one format."""
        layers = self._styles.of_run(run, context.inherited if context.is_plain else [])
        if styles.is_on(layers, "w_vanish") and (words := text_in(run)):
            self._document.leave_out(f'hidden text: "{excerpt(words)}"')
            self._document.accounted.append(words)
            return
        marks = styles.marks_of(layers)
        if styles.is_on(layers, "w_highlight") and text_in(run):
            self._document.changed("highlighting was taken off", self._near)
        if not context.is_plain and styles.is_on(styles.formats(context.inherited), "w_i"):
            # Among italics, it is the upright words that are emphasized.
            is_italic = styles.is_on(self._styles.of_run(run, context.inherited), "w_i")
            marks = marks - {"em"} if is_italic else marks | {"em"}
        for child in run:
            match child.tag:
                case "w_fldChar" if child.get("w_fldCharType") == "begin":
                    self._fields.append(Field(self._href, form=child.find("w_ffData")))
                case "w_fldChar" if child.get("w_fldCharType") == "separate" and self._fields:
                    self._fields[-1].begin_result()
                case "w_fldChar" if child.get("w_fldCharType") == "end":
                    yield from self._end_field(marks)
                case "w_instrText" if self._fields:
                    self._fields[-1].instruction.append(child.text or "")
                case "w_drawing" | "w_pict" | "w_object":
                    yield from self._drawing(child, context)
                case "w_footnoteReference" | "w_endnoteReference":
                    yield Run(call=note_key(child))
                case "w_ruby":
                    for base in child.iterfind("w_rubyBase"):
                        yield from self._inlines(base, context)
                case "w_commentReference" if child.get("w_id") in self._comments:
                    comment = self._comments.pop(child.get("w_id"))
                    self._document.comment(
                        comment.get("w_author", ""), text_in(comment), self._near
                    )
                case _ if text := _characters(child, layers):
                    if self._fields and not self._fields[-1].result:
                        self._fields[-1].result = text.strip()
                    yield Run(text, marks, self._href)

    @property
    def _href(self) -> str:
        return self._fields[-1].href if self._fields else ""

    def _end_field(self, marks: frozenset[Mark] = frozenset()) -> Iterator[Run]:
        if self._fields and (text := self._fields.pop().ending(self._document, self._near)):
            yield Run(text, marks, self._href)

    def _drawing(self, drawing: Element, context: _Context) -> list[Run]:
        if drawings.is_rule(drawing):
            context.anchored.append(Rule())
        pictures = self._drawings.pictures(drawing, self._links, self._near)
        boxes = (part for part in drawings.elements_of(drawing) if part.tag == "w_txbxContent")
        context.anchored += [Box(self.read(box, self._links)) for box in boxes]
        return [Run(picture=picture) for picture in pictures]


def _characters(element: Element, layers: list[Element]) -> str:
    """The text that a child of a run stands for, if any. `layers` are the run's formats."""
    match element.tag:
        case "w_t":
            text, font = re.sub("\r\n?", "\n", element.text or ""), styles.font_of(layers)
            return in_unicode(text.upper() if styles.is_on(layers, "w_caps") else text, font)
        case "w_br":
            return "\n" if element.get("w_type", "textWrapping") == "textWrapping" else " "
        case "w_sym":
            return symbol(element.get("w_char", ""), element.get("w_font", ""))
    return _CHARACTERS.get(element.tag, "")


def note_key(element: Element) -> str:
    """The key of a note, from the note itself or from its call: "footnote 2"."""
    return f"{element.tag[2:].removesuffix('Reference')} {element.get('w_id')}"


def span_of(cell: Element) -> int:
    return limits.whole(value(cell, "w_tcPr/w_gridSpan"), 1, 1, MOST_COLUMNS)


def _continues(cell: Element, merge: str) -> bool:
    return bool(switch(cell, f"w_tcPr/{merge}")) and value(cell, f"w_tcPr/{merge}") != "restart"


def _is_displayed(run: Run) -> bool:
    return "verbatim" in run.marks and run.text.startswith("$$")

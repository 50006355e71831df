"""Rewrites a document as plain WordprocessingML that mammoth reads without loss.

mammoth knows nothing of styles' properties, list numbers, simple fields, equations or the newer
text boxes, and a bookmark between rows spoils its merging of cells. What it cannot carry is
kept here on a numbered slip, and only the number is passed through it: as a paragraph's or a
run's style, or as a bookmark's name.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from html import escape
from xml.etree.ElementTree import Element

from pipeline.source.context import excerpt
from pipeline.tools.importer import limits
from pipeline.tools.importer.document import ImportedDocument, Mark, Paragraph, Run
from pipeline.tools.importer.symbols import in_unicode
from pipeline.tools.importer.word import drawings, styles
from pipeline.tools.importer.word.equations import in_line
from pipeline.tools.importer.word.numbering import Numbering
from pipeline.tools.importer.word.package import Link, Package, switch, typed, value

BOX, RULE = "box", "rule"  # the styles of a table and a paragraph that stand for these
WIDEST = 63  # columns, in Word

_CHARACTERS = {"w_tab": "\t", "w_ptab": "\t", "w_cr": "\n", "w_noBreakHyphen": "-"}


@dataclass
class SideTable:
    paragraphs: list[Paragraph] = field(default_factory=list)  # without their runs
    marks: list[frozenset[Mark]] = field(default_factory=list)
    runs: list[list[Run]] = field(default_factory=list)


class DocxNormaliser:
    def __init__(self, package: Package, main: str, document: ImportedDocument) -> None:
        self.slips = SideTable()
        self._document = document
        self._styles = styles.Styles(package.beside(main, "styles"))
        self._numbering = Numbering(package.beside(main, "numbering"), self._styles)
        self._drawings = drawings.Drawings(package, document)
        self._comments = {note.get("w_id"): note for note in package.beside(main, "comments")}
        self._links: dict[str, Link] = {}
        self._near = ""  # the last words seen, by which a remark says where

    def of(self, story: Element, links: dict[str, Link]) -> str:
        """`story` is the body, or a note."""
        self._links = links
        return "".join(self._blocks(story))

    def _blocks(self, parent: Element) -> Iterator[str]:
        for block in parent:
            if block.tag == "w_p":
                yield from self._paragraph(block)
            elif block.tag == "w_tbl":
                yield _tag("tbl", map(self._row, block.iterfind("w_tr")))
            elif block.tag == "w_altChunk":
                what = "a document embedded in this one; saving the file in Word merges them"
                self._document.leave_out(what, self._near)

    def _row(self, row: Element) -> str:
        cells = [_property("trPr", "tblHeader", "1") * bool(switch(row, "w_trPr/w_tblHeader"))]
        cells += ["<w:tc/>"] * limits.whole(value(row, "w_trPr/w_gridBefore"), 0, most=WIDEST)
        merged: list[tuple[Element, list[Element]]] = []
        for cell in row.iterfind("w_tc"):
            if merged and _continues(cell, "w_hMerge"):
                merged[-1][1].append(cell)
            else:
                merged.append((cell, [cell]))
        for first, spanned in merged:
            spans = (value(cell, "w_tcPr/w_gridSpan") for cell in spanned)
            across = sum(limits.whole(span, 1, 1, WIDEST) for span in spans)
            # mammoth would drop any words in a cell that continues the one above.
            joins = _continues(first, "w_vMerge") and not typed(first)
            properties = _tag("tcPr", [f'<w:gridSpan w:val="{across}"/>', "<w:vMerge/>" * joins])
            blocks = (block for cell in spanned for block in self._blocks(cell))
            cells.append(_tag("tc", [properties, *blocks]))
        return _tag("tr", cells)

    def _paragraph(self, paragraph: Element) -> Iterator[str]:
        layers, words = self._styles.of(paragraph), typed(paragraph)
        if any(styles.name_of(layer).startswith("toc") for layer in layers):
            self._document.leave_out("the table of contents")
            self._document.accounted.append(words)
            return
        self._near = words or self._near
        role, level = self._styles.role(paragraph)
        marker, depth = self._numbering.count(paragraph)
        name = styles.name_of(layers[1]) if layers[1:] else ""
        if marker and not depth and name.startswith("list "):  # List Bullet 2 is a list of its own
            depth = limits.whole(name[-1], 1, 1) - 1
        style = _property("pPr", "pStyle", len(self.slips.paragraphs))
        self.slips.paragraphs.append(Paragraph([], role, level or depth, marker))
        anchored: list[str] = []
        # The look of a heading, a caption or a quotation is the magazine's affair.
        inherited = layers[1:] if role == "text" else []
        yield _tag("p", [style, *self._phrases(paragraph, inherited, anchored)])
        yield from anchored

    def _phrases(
        self, parent: Element, inherited: list[Element], anchored: list[str]
    ) -> Iterator[str]:
        for child in parent:
            if child.tag == "w_r":
                yield self._run(child, inherited, anchored)
            elif child.tag in ("m_oMath", "m_oMathPara"):
                runs = in_line(child)
                line = excerpt("".join(run.text for run in runs))
                self._document.check(f'the equation "{line}", now a line of text', self._near)
                yield self._slip(runs)
            elif child.tag != "w_pPr":
                within = "".join(self._phrases(child, inherited, anchored))
                link = (
                    self._links.get(child.get("r_id", "")) if child.tag == "w_hyperlink" else None
                )
                if link:
                    anchor = child.get("w_anchor", "")
                    address = (link.target + f"#{anchor}" * bool(anchor)).replace('"', "%22")
                    within = _field(f'HYPERLINK "{address}"', within)
                elif child.tag == "w_fldSimple":
                    within = _field(child.get("w_instr", ""), within)
                yield within

    def _run(self, run: Element, inherited: list[Element], anchored: list[str]) -> str:
        layers = self._styles.of_run(run, inherited)
        if styles.is_on(layers, "w_vanish") and (words := typed(run)):
            self._document.leave_out(f'hidden text: "{excerpt(words)}"')
            self._document.accounted.append(words)
            return ""
        pieces = [_property("rPr", "rStyle", len(self.slips.marks))]
        self.slips.marks.append(styles.marks_of(layers))
        for child in run:
            if child.tag == "w_t":
                pieces.append(_text(in_unicode(child.text or "", styles.font_of(layers))))
            elif child.tag in ("w_drawing", "w_pict", "w_object"):
                pieces.append(self._drawing(child, anchored))
            elif child.tag == "w_ruby":
                bases = child.iterfind("w_rubyBase")
                pieces += (p for base in bases for p in self._phrases(base, inherited, anchored))
            elif child.tag == "w_commentReference":
                if (comment := self._comments.pop(child.get("w_id"), None)) is not None:
                    self._document.comment(comment.get("w_author", ""), typed(comment), self._near)
            else:
                pieces.append(_small_part(child))
        return _tag("r", pieces)

    def _drawing(self, drawing: Element, anchored: list[str]) -> str:
        if drawings.is_rule(drawing):
            anchored.append(_tag("p", _property("pPr", "pStyle", RULE)))
        pictures = self._drawings.pictures(drawing, self._links, self._near)
        for box in drawings.own(drawing):
            if box.tag == "w_txbxContent":
                content = _tag("tr", _tag("tc", self._blocks(box)))
                anchored.append(_tag("tbl", [_property("tblPr", "tblStyle", BOX), content]))
        return self._slip([Run(picture=picture) for picture in pictures])

    def _slip(self, runs: list[Run]) -> str:
        self.slips.runs.append(runs)
        return f'<w:bookmarkStart w:name="{len(self.slips.runs) - 1}"/>'


def _small_part(part: Element) -> str:
    match part.tag:
        case "w_br":
            return _text("\n" if part.get("w_type", "textWrapping") == "textWrapping" else " ")
        case "w_sym":
            return _text(symbol(part))
        case "w_instrText":
            return _tag("instrText", escape(part.text or ""))
        case "w_fldChar":
            return _field_mark(part.get("w_fldCharType", ""))
        case "w_footnoteReference" | "w_endnoteReference":
            return f'<w:{part.tag[2:]} w:id="{escape(part.get("w_id", ""))}"/>'
    return _text(_CHARACTERS.get(part.tag, ""))


def symbol(sym: Element) -> str:
    try:
        sign = chr(int(sym.get("w_char", "")[:4], 16))
    except ValueError:
        sign = ""
    is_sound = sign.isprintable() or "\xa0" <= sign <= "\xff" or "\ue000" <= sign <= "\uf8ff"
    return in_unicode(sign, sym.get("w_font", "")) if is_sound else ""


def _continues(cell: Element, merge: str) -> bool:
    return bool(switch(cell, f"w_tcPr/{merge}")) and value(cell, f"w_tcPr/{merge}") != "restart"


def _tag(name: str, content: Iterable[str]) -> str:
    return f"<w:{name}>{''.join(content)}</w:{name}>"


def _text(text: str) -> str:
    return _tag("t", [escape(text)]) if text else ""


def _property(group: str, name: str, setting: object) -> str:
    return f'<w:{group}><w:{name} w:val="{setting}"/></w:{group}>'


def _field_mark(kind: str) -> str:
    return f'<w:fldChar w:fldCharType="{escape(kind)}"/>'


def _field(instruction: str, result: str) -> str:
    opening = [
        _field_mark("begin"),
        _tag("instrText", escape(instruction)),
        _field_mark("separate"),
    ]
    return _tag("r", opening) + result + _tag("r", _field_mark("end"))

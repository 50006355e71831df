"""Reads Word's .docx files.

First the XML is simplified: tracked changes are accepted, and the wrappers that mean nothing in
print are taken off. `WordReader` then reads what is left.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from xml.etree.ElementTree import Element

from pipeline.source.context import excerpt
from pipeline.tools.importer import limits
from pipeline.tools.importer.document import ImportedDocument
from pipeline.tools.importer.proof import docx_text
from pipeline.tools.importer.word.package import Link, Package, text_in
from pipeline.tools.importer.word.reader import WordReader, note_key, span_of

_WRAPPERS = ("w_smartTag", "w_customXml", "w_sdt", "w_sdtContent", "w_dir", "w_bdo")
_OF_WRAPPERS = ("w_sdtPr", "w_sdtEndPr", "w_smartTagPr", "w_customXmlPr")
_INSERTED, _DELETED = ("w_ins", "w_moveTo"), ("w_del", "w_moveFrom")


def read_word(path: Path, document: ImportedDocument) -> str:
    """Fill `document` from a Word file, and return the text that the proof is to find."""
    with closing(Package(path)) as package:
        main = package.main()
        body = next(package.part(main).iterfind("w_body"))
        limits.no_more_cells(
            list(map(_width, table.iterfind("w_tr"))) for table in body.iter("w_tbl")
        )
        notes, links = _notes(package, main)
        words = docx_text(body, notes)
        limits.no_more_text(words)
        accept_changes([body, *notes.values()], document)
        reader = WordReader(package, main, document)
        document.blocks = reader.read(body, package.links(main))
        document.notes = {key: reader.read(note, links[key]) for key, note in notes.items()}
        _read_surroundings(package, main, document)
    return words


def _width(row: Element) -> int:
    return sum(map(span_of, row.iterfind("w_tc")))


def _notes(package: Package, main: str) -> tuple[dict[str, Element], dict[str, dict[str, Link]]]:
    """The footnotes and endnotes, and the links of the part that each is in, both by key."""
    notes, links = {}, {}
    for kind in ("footnote", "endnote"):
        name = next(iter(package.linked(main, f"{kind}s")), f"word/{kind}s.xml")
        of_part = package.links(name)
        for note in package.part(name):
            if note.get("w_type", "normal") == "normal":
                notes[note_key(note)], links[note_key(note)] = note, of_part
    return notes, links


def _read_surroundings(package: Package, main: str, document: ImportedDocument) -> None:
    """Read the file's properties, and report its page headers and footers as left out."""
    for name in package.linked("", "core-properties")[:1]:
        properties = package.part(name)
        document.properties["title"] = properties.findtext("title", "")
        document.properties["author"] = properties.findtext("creator", "")
    for kind in ("header", "footer"):
        for part in map(package.part, dict.fromkeys(package.linked(main, kind))):
            if any(map(str.isalpha, words := text_in(part))):
                document.leave_out(f'the page {kind}: "{excerpt(words)}"')
            if part.find(".//w_drawing") is not None or part.find(".//w_pict") is not None:
                document.leave_out(f"a picture in the page {kind}")


def accept_changes(parts: list[Element], document: ImportedDocument) -> None:
    """Accept every tracked change in the parts' trees, in place, and report how many."""
    changes = [
        change
        for part in parts
        for change in part.iter()
        if change.tag in (*_INSERTED, *_DELETED) and len(change)
    ]
    if changes:
        counts = Counter(change.tag in _INSERTED for change in changes)
        who = ", ".join(sorted({change.get("w_author", "") for change in changes} - {""})[:10])
        what = f"{counts[True]} inserted, {counts[False]} deleted"
        document.changed(f"tracked changes were accepted ({what}){f', by {who}' * bool(who)}")
    for part in parts:
        part[:] = _joined(list(_accepted(part)))


def _accepted(parent: Element) -> Iterator[Element]:
    """Yield an element's children without deletions, and with insertions and wrappers unwrapped."""
    for child in parent:
        if child.tag == "AlternateContent":
            # The same thing twice, for new programs and for old. Of drawings we read the new.
            forms = [form for form in child if form.find(".//w_drawing") is not None] or child[-1:]
            yield from (inner for form in forms[:1] for inner in _accepted(form))
        elif child.tag in (*_WRAPPERS, *_INSERTED):
            yield from _accepted(child)
        elif child.tag == "w_pPr":
            yield child  # with the sign that its paragraph's end is deleted
        elif not _is_deleted(child):
            child[:] = _joined(list(_accepted(child)))
            yield child


def _is_deleted(element: Element) -> bool:
    if element.tag == "w_tr":
        return element.find("w_trPr/w_del") is not None
    if element.tag == "w_tc":
        return element.find("w_tcPr/w_cellDel") is not None
    return element.tag in (*_DELETED, *_OF_WRAPPERS) or element.tag.endswith("PrChange")


def _joined(elements: list[Element]) -> list[Element]:
    """Join to the next paragraph each one whose end is deleted, or that is only a drop cap."""
    joined: list[Element] = []
    waiting: list[Element] = []
    for element in elements:
        if element.tag == "w_p":
            if _runs_on(element):
                waiting += (child for child in element if child.tag != "w_pPr")
                continue
            element[:0], waiting = waiting, []
        elif element.tag == "w_tbl" and waiting:
            joined.append(_paragraph(waiting))
            waiting = []
        joined.append(element)
    return [*joined, _paragraph(waiting)] if waiting else joined


def _runs_on(paragraph: Element) -> bool:
    frames = paragraph.iterfind("w_pPr/w_framePr")
    is_initial = any(frame.get("w_dropCap", "none") != "none" for frame in frames)
    return is_initial or any(paragraph.find(f"w_pPr/w_rPr/{tag}") is not None for tag in _DELETED)


def _paragraph(runs: list[Element]) -> Element:
    paragraph = Element("w_p")
    paragraph.extend(runs)
    return paragraph

"""Reads Word's .docx files."""

from contextlib import closing
from pathlib import Path
from xml.etree.ElementTree import Element

from pipeline.source.context import excerpt
from pipeline.tools.importer import limits
from pipeline.tools.importer.document import ImportedDocument
from pipeline.tools.importer.proof import docx_text
from pipeline.tools.importer.word.package import Link, Package, text_in
from pipeline.tools.importer.word.reader import WordReader, note_key, span_of
from pipeline.tools.importer.word.revisions import accept_changes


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

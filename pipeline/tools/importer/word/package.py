"""Opens a .docx, which is a zip of XML parts. Nothing is read outside it or past the limits."""

import posixpath
import re
import zlib
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pipeline.tools.importer import kinds, limits

# By the ends of their names, which the Strict and the usual form of the format share.
_PREFIXES = {
    "w": r"wordprocessingml/(?:2006/)?main",
    "r": r"officeDocument/(?:2006/)?relationships",
    "m": r"officeDocument/(?:2006/)?math",
    "a": r"drawingml/(?:2006/)?main",
}
_DIRECTORY_ENTRY = b"PK\x01\x02"


class Link(NamedTuple):
    """A relationship from one part to another, or to an address outside the file."""

    kind: str
    target: str  # a part, unless it is external
    is_external: bool


@lru_cache(maxsize=2000)
def _short(name: str) -> str:
    """Shorten an XML name to the likes of `w_p`. Only namespaces that clash keep a prefix."""
    space, _, local = name.rpartition(" ")
    known = (prefix for prefix, ending in _PREFIXES.items() if re.search(f"{ending}$", space))
    return "_".join((*known, local))


def value(element: Element | None, path: str, default: str = "") -> str:
    """The `w:val` of the element at `path`, which is how Word stores most properties."""
    found = None if element is None else element.find(path)
    return default if found is None else found.get("w_val", default)


def switch(element: Element | None, path: str) -> bool | None:
    """Whether an on-or-off property is on. None if it is not mentioned."""
    if element is None or element.find(path) is None:
        return None
    return value(element, path) not in ("0", "false", "off", "none")


def text_in(element: Element) -> str:
    """An element's text, roughly, to quote in a remark."""
    pieces = (
        inner.text or "" if inner.tag == "w_t" else " " * (inner.tag in ("w_p", "w_tab", "w_br"))
        for inner in element.iter()
    )
    return "".join(pieces).strip()


class Package:
    """An open .docx. Each part is read once, when it is first asked for."""

    def __init__(self, path: Path) -> None:
        limits.no_larger(path.stat().st_size, limits.WORD_BYTES, "it")
        _count_entries(path)
        try:
            self._zip = ZipFile(path)
        except (BadZipFile, ValueError, NotImplementedError) as error:
            raise kinds.damaged() from error
        self._entries = {entry.filename.lower(): entry for entry in self._zip.infolist()}
        self._parts: dict[str, Element] = {}
        self._files: dict[str, bytes] = {}
        self._markup = self._xml_size = 0

    def close(self) -> None:
        self._zip.close()

    def main(self) -> str:
        """The name of the part that holds the text."""
        size = sum(entry.file_size for entry in self._zip.infolist())
        limits.no_larger(size, limits.WORD_BYTES, "unzipped, it")
        name = next(iter(self.linked("", "officeDocument")), "word/document.xml")
        if self.part(name).find("w_body") is None:
            raise kinds.other_archive(self._zip.namelist())
        return name

    def file(self, name: str) -> bytes:
        """The bytes of a picture in the zip; empty if there is no such file."""
        if name not in self._files:
            self._files[name] = self._read(name, limits.PICTURE_BYTES, "a picture in it")
        return self._files[name]

    def part(self, name: str) -> Element:
        """The root of an XML part; an empty element if there is no such part."""
        if name not in self._parts:
            data = self._read(name, limits.XML_BYTES, "its text, as XML,")
            self._xml_size += len(data)
            limits.no_larger(self._xml_size, limits.XML_BYTES, "its text, as XML,")
            self._markup = limits.no_more_markup(data, limits.MARKUP, self._markup)
            self._parts[name] = _parse(data) if data else Element("")
        return self._parts[name]

    def links(self, name: str) -> dict[str, Link]:
        """A part's relationships, by their ids."""
        folder, file = posixpath.split(name)
        links = {}
        for link in self.part(posixpath.join(folder, "_rels", f"{file}.rels")):
            target, is_external = link.get("Target", ""), link.get("TargetMode") == "External"
            if not is_external:
                target = posixpath.normpath(posixpath.join("/", folder, target)).lstrip("/")
            kind = link.get("Type", "").rpartition("/")[2]
            links[link.get("Id", "")] = Link(kind, target, is_external)
        return links

    def linked(self, name: str, kind: str) -> list[str]:
        links = self.links(name).values()
        return [link.target for link in links if link.kind == kind and not link.is_external]

    def beside(self, name: str, kind: str) -> Element:
        """The one part of a kind that belongs to another, as its styles do."""
        return self.part(next(iter(self.linked(name, kind)), f"word/{kind}.xml"))

    def _read(self, name: str, limit: int, what: str) -> bytes:
        entry = self._entries.get(name.lower()) or self._entries.get(unquote(name).lower())
        if entry is None:
            return b""
        if entry.flag_bits & 1:
            raise kinds.locked()
        limits.no_larger(entry.file_size, limit, what)
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # no other can be rationed
            raise kinds.damaged()
        try:
            with self._zip.open(entry) as file:
                return file.read(entry.file_size)  # no more, even if the stated size is a lie
        except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
            raise kinds.damaged() from error


def _count_entries(path: Path) -> None:
    """Refuse a zip of too many files, before zipfile makes an object of each."""
    count = 0
    with path.open("rb") as file:
        while chunk := file.read(limits.MB):
            count += chunk.count(_DIRECTORY_ENTRY)
            limits.at_most(count, limits.ENTRIES, "files zipped in it")


def _parse(data: bytes) -> Element:
    """Parse XML into a tree with short names, refusing a DOCTYPE and deep nesting."""
    parser, builder, depth = expat.ParserCreate(namespace_separator=" "), TreeBuilder(), 0

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        limits.no_deeper(depth := depth + 1)
        builder.start(_short(name), {_short(key): text for key, text in attributes.items()})

    def end(name: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(_short(name))

    def refuse(*declaration: object) -> None:
        hint = f"Word never writes one. If you trust the file, open it in Word, {kinds.AS_DOCX}"
        raise limits.RefusalError("its XML has a DOCTYPE, which can declare entities", hint)

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = builder.data, refuse
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise kinds.damaged() from error
    return builder.close()

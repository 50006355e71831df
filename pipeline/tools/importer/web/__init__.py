"""Reads HTML, as word processors and browsers save it."""

import codecs
import re
from pathlib import Path

from lxml import etree

from pipeline.source.decoding import decode
from pipeline.tools.importer import kinds, limits
from pipeline.tools.importer.document import INVISIBLE, ImportedDocument
from pipeline.tools.importer.proof import html_text
from pipeline.tools.importer.web.asides import Asides
from pipeline.tools.importer.web.css import Element, Stylesheet
from pipeline.tools.importer.web.images import PageImages
from pipeline.tools.importer.web.reader import HtmlReader

_CHARSET = re.compile(rb"""<[^<>]{0,200}?(?:charset|encoding)\s*=\s*["']?([\w-]{1,30})""", re.I)
# A browser reads on past these, and lxml does not.
_ENDS = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)


def read_html(path: Path, document: ImportedDocument, encoding: str | None) -> str:
    """Fill `document` from a page, and return the text that the proof is to find."""
    limits.no_larger(path.stat().st_size, limits.HTML_BYTES, "it")
    images = PageImages(path.parent, document)
    data = images.lift(path.read_bytes())
    limits.no_larger(len(data), limits.PAGE_BYTES, "without its pictures, it")
    limits.no_more_markup(data, limits.HTML_MARKUP)
    html = kinds.decoded(data, document, encoding or _declared(data))
    root = parse(html := _ENDS.sub("", INVISIBLE.sub("", html)))
    limits.no_more_cells(map(_widths, root.iter("table")))
    limits.at_most(len(root.findall(".//img")), limits.ENTRIES, "pictures")
    document.properties["title"] = root.findtext("div/title", "")
    for meta in root.iter("meta"):
        if meta.get("name", "").lower() == "author":
            document.properties["author"] = meta.get("content", "")
    sheet = Stylesheet(root)
    notes = Asides(root, sheet, document).lift()
    limits.no_more_text(
        "".join(text for part in (root, *notes.values()) for text in part.itertext())
    )
    reader = HtmlReader(sheet, images, document)
    document.blocks = reader.blocks(root)
    document.notes = {key: reader.blocks(note) for key, note in notes.items()}
    return html_text(html)


def _widths(table: Element) -> list[int]:
    rows = table.xpath("tr | thead/tr | tbody/tr | tfoot/tr")
    return [sum(limits.whole(cell.get("colspan"), 1, 1, 1000) for cell in row) for row in rows]


def _declared(data: bytes) -> str | None:
    """The encoding that the page states, unless its bytes say otherwise."""
    found = _CHARSET.search(data[:4000])
    name = found[1].decode().lower().removeprefix("x-") if found else ""
    if not kinds.is_encoding(name) or decode(data, "utf-8"):
        return None
    name = codecs.lookup(name).name
    name = "cp1252" if name in ("ascii", "iso8859-1") else name  # as every browser takes them
    return name if not name.startswith("utf") and decode(data, name) else None


def parse(html: str) -> Element:
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True
    )
    root = etree.fromstring(html.encode(), parser) if html.strip() else None
    if root is None:
        return etree.Element("html")
    depth = 0
    for event, _ in etree.iterwalk(root, events=("start", "end")):
        depth += 1 if event == "start" else -1
        limits.no_deeper(depth)
    # Where <body> is not stated, lxml leaves the tags that it does not know in the head.
    for head in root.findall("head"):
        head.tag = "div"
    return root

"""The words of a Word file, read for the proof by other means than those that import them."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from pipeline.tools.importer.symbols import in_unicode, symbol

_GONE = ("w_del", "w_moveFrom", "w_pPr")
_GAPS = ("w_p", "w_tab", "w_ptab", "w_br", "w_cr", "w_noBreakHyphen", "m_r")


def wording(body: Element, notes: dict[str, Element]) -> str:
    """With its text boxes and the notes that it calls, and with its changes accepted."""
    stories, uncalled = [body], dict(notes)

    def pieces(element: Element, font: str) -> Iterator[str]:
        if element.tag in _GONE or element.find("w_trPr/w_del") is not None:
            return
        if element.tag in ("w_footnoteReference", "w_endnoteReference"):
            key = f"{element.tag[2:].removesuffix('Reference')} {element.get('w_id')}"
            stories.extend(uncalled.pop(key, ()))
        elif element.tag == "w_txbxContent":
            stories.extend(element)
            return
        elif element.tag == "w_r":
            font = next((f.get("w_ascii", "") for f in element.iterfind("w_rPr/w_rFonts")), "")
        elif element.tag in ("w_t", "m_t"):
            yield in_unicode(element.text or "", font)
        elif element.tag == "w_sym":
            yield symbol(element.get("w_char", ""), element.get("w_font", ""))
        gap = " " * (element.tag in _GAPS)
        yield gap
        for child in element[-1:] if element.tag == "AlternateContent" else element:
            yield from pieces(child, font)
        yield gap

    return "".join(piece for story in stories for piece in pieces(story, ""))

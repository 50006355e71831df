"""Checks that an imported article has every word of the original.

The original is read a second time, by other code than imports it, so that a reader's fault cannot
hide itself. The article is read back as a build would read it.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from html.parser import HTMLParser
from itertools import groupby, pairwise
from xml.etree.ElementTree import Element

from pipeline.source.article import part
from pipeline.source.context import Source
from pipeline.source.markdown import Body, read_inline
from pipeline.source.model import value_of
from pipeline.source.prose import Node, plain_text
from pipeline.source.readers import items
from pipeline.source.yaml_tree import Scalar
from pipeline.support.diagnostics import Report
from pipeline.tools.importer.document import INVISIBLE
from pipeline.tools.importer.symbols import in_unicode, symbol

LONGEST = 60  # letters of a word
MOST_PARTS = 8  # of the original, that may be one word of the article

# HTML's tags whose text is not shown, and those that do not end a word.
_SILENT = ("script", "style", "template", "title")
_WITHIN_WORDS = """a abbr b bdi big cite code del dfn em font i ins kbd mark nobr q s samp small
span strike strong sub sup time tt u var wbr"""
# Word's tags whose text is not shown, and those that end a word.
_GONE = ("w_del", "w_moveFrom", "w_pPr")
_GAPS = ("w_p", "w_tab", "w_ptab", "w_br", "w_cr", "w_noBreakHyphen", "m_r")


def docx_text(body: Element, notes: dict[str, Element]) -> str:
    """The text of a Word file, with its text boxes and called notes, and its changes accepted."""
    texts, uncalled = [body], dict(notes)

    def pieces(element: Element, font: str) -> Iterator[str]:
        if element.tag in _GONE or element.find("w_trPr/w_del") is not None:
            return
        if element.tag in ("w_footnoteReference", "w_endnoteReference"):
            key = f"{element.tag[2:].removesuffix('Reference')} {element.get('w_id')}"
            texts.extend(uncalled.pop(key, ()))
        elif element.tag == "w_txbxContent":
            texts.extend(element)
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

    return "".join(piece for text in texts for piece in pieces(text, ""))


class _Words(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._silenced_by = ""
        self._within_words = set(_WITHIN_WORDS.split())

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _SILENT or (tag == "del" and {"cite", "datetime"} & dict(attrs).keys()):
            self._silenced_by = self._silenced_by or tag
        is_call = tag == "a" and "#" in (dict(attrs).get("href") or "")
        if is_call or tag not in self._within_words:
            self.pieces.append(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag == self._silenced_by:
            self._silenced_by = ""
        if tag not in self._within_words:
            self.pieces.append(" ")

    def handle_data(self, data: str) -> None:
        if not self._silenced_by:
            self.pieces.append(data)


def html_text(html: str) -> str:
    """The text of a page, by another parser than the one that imports it."""
    words = _Words()
    # Older Pythons raise on a marked section that they do not know.
    words.feed(html.replace("<![", "<!-["))
    words.close()
    return "".join(words.pieces)


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", INVISIBLE.sub("", text)))


def printed_words(article: str) -> list[str]:
    """The words that a build would print from an article's Markdown."""
    source = Source("", Report())
    manuscript = part(article, source)
    body = Body(manuscript.markdown, manuscript.first_line, source)
    fields = (value_of(manuscript.front, key) for key in ("title", "deck", "author", "authors"))
    values = (value for field in fields if field for value in items(field))
    phrases = [read_inline(value.text, 1, source) for value in values if isinstance(value, Scalar)]
    blocks = body.nodes()
    blocks += (block for note in body.notes().values() for block in note)
    for node in [inner for block in blocks for inner in block.walk()]:
        if node.kind == "item":
            node.children.insert(0, Node("text", 1, text=node.attrs.get("marker", "")))
        elif node.kind == "image" or node.name in ("ref", "math"):
            node.kind, node.children = "break", []
        elif node.kind == "container":
            phrases.append(read_inline(node.text, 1, source))
        elif "caption" in node.attrs:
            phrases.append(read_inline(node.attrs["caption"], 1, source))
    return words_of(" ".join(map(plain_text, [*phrases, blocks])))


def missing(original: list[str], printed: list[str], accounted: list[str]) -> list[str]:
    """The passages of `original` that are neither printed nor accounted for.

    Words are compared by count, since notes and boxes change their order. A shortfall is forgiven
    where words were only joined or split. What is left is traced to its likeliest places in the
    original, and neighbours are joined into passages.
    """
    typed = original  # letter case is not compared, since All Caps changes it
    original, printed, excused = (
        [word.upper() for word in words]
        for words in (original, printed, words_of(" ".join(accounted)))
    )
    found = Counter(printed) + Counter(excused)
    wanted = Counter(original)
    lacking, surplus = wanted - found, Counter(printed) - wanted
    # A word that was hyphenated, or had a drop cap, is several in the original.
    for start in range(len(original)) if lacking else ():
        for end in range(start + 2, start + MOST_PARTS + 1):
            parts = original[start:end]
            if surplus[word := "".join(parts)] > 0 and any(lacking[one] > 0 for one in parts):
                surplus[word] -= 1
                lacking.subtract(parts)
                break
    # And a word that touches a deletion, or a note's number, is one with it.
    spare = found - wanted
    for word in +lacking:
        for at in range(1, min(len(word), LONGEST)):
            times = min(lacking[word], spare[word[:at]], spare[word[at:]])
            if times > 0 and not (surplus[word[:at]] > 0 and surplus[word[at:]] > 0):
                lacking[word] -= times
                spare.subtract({word[:at]: times, word[at:]: times})
    # Of a word's occurrences, those are the lost ones whose neighbours have changed most.
    pairs = set(pairwise(["", *printed, ""]))
    kept = [pair in pairs for pair in pairwise(["", *original, ""])]
    lost = set()
    for index in sorted(range(len(original)), key=lambda n: kept[n] + kept[n + 1]):
        if lacking[original[index]] > 0:
            lacking[original[index]] -= 1
            lost.add(index)
    runs = groupby(enumerate(typed), lambda placed: placed[0] in lost)
    return [" ".join(word for _, word in run) for is_lost, run in runs if is_lost]

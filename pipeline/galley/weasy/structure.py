"""What the markup says about a piece of text: its source line, tag, link and anchors.

Templates speak to galley through these attributes:

    data-line      the source line of the text within
    data-anchor    a name that links and page numbers can refer to
    data-outline   an entry in the PDF's outline, with data-level
    data-field     text that only reserves space for a number, which press fills
    data-call      the number of the footnote that is called here
    data-cue       an empty block that marks a place in the story
    data-initial   a drop cap
    data-continued printed only over the later parts of a table
    data-like-text an SVG, drawn 100 units to the em, that takes the text's colour and weight
    aria-hidden    decoration, which is no part of the document's structure

Components put the comments `<!--art NAME-->` and `<!--/art-->` round art that shares its take, so
that the proofs can tell whose it is whatever the templates make of it.
"""

from typing import NamedTuple
from xml.etree.ElementTree import Comment, Element

from pipeline.model.galley import UNTAGGED, Anchor, Tag

SVG = "{http://www.w3.org/2000/svg}svg"
GROUPS = ("Sect", "Div", "BlockQuote")
ROLES = {
    "p": "P",
    "blockquote": "BlockQuote",
    "ul": "L",
    "ol": "L",
    "li": "LI",
    "table": "Table",
    "thead": "THead",
    "tbody": "TBody",
    "tfoot": "TFoot",
    "tr": "TR",
    "th": "TH",
    "td": "TD",
    "caption": "Caption",
    "figcaption": "Caption",
    "img": "Figure",
    SVG: "Figure",
    "a": "Link",
    "pre": "Code",
    "aside": "Sect",
    "figure": "Div",
    **{f"h{level}": f"H{level}" for level in range(1, 7)},
}


class ElementInfo(NamedTuple):
    """What an element's text belongs to. `mark` is the NAME of the art that it is within."""

    line: int = 0
    tag: int = UNTAGGED
    link: str = ""
    call: int = 0
    anchors: tuple[Anchor, ...] = ()
    hidden: bool = False
    mark: str = ""


def read_structure(root: Element) -> tuple[dict[Element, ElementInfo], list[Tag]]:
    """Each element's `ElementInfo`, and the tags of the PDF's structure tree."""
    elements: dict[Element, ElementInfo] = {}
    tags: list[Tag] = []
    stack = [(root, ElementInfo())]
    marks = [""]
    while stack:
        element, (line, tag, link, call, anchors, hidden, _) = stack.pop()
        if element.tag is Comment:  # type: ignore[comparison-overlap]
            _follow(marks, element.text or "")
        get = element.get
        if hidden := hidden or get("aria-hidden") == "true":
            tag = UNTAGGED
        elif role := get("data-role") or ROLES.get(element.tag) or _implied(element, tags, tag):
            tags.append(_tag(element, role, tags, tag))
            tag = len(tags) - 1
        if get("data-anchor") or get("data-outline"):
            level = _number(get("data-level"), 1)
            anchors = (*anchors, Anchor(get("data-anchor", ""), get("data-outline", ""), level))
        if element.tag == "a":
            link = get("href", link)
        line, call = _number(get("data-line"), line), _number(get("data-call"), call)
        info = elements[element] = ElementInfo(line, tag, link, call, anchors, hidden, marks[-1])
        if element.tag != SVG:
            stack.extend((child, info) for child in reversed(element))
    return elements, tags


def _follow(marks: list[str], comment: str) -> None:
    """Open or close a piece of art, if the comment says to."""
    if comment.startswith("art "):
        marks.append(comment[4:])
    elif comment == "/art" and marks[1:]:
        marks.pop()


def _implied(element: Element, tags: list[Tag], parent: int) -> str | None:
    """The role "P", for an element whose text is in no paragraph or the like."""
    loose = parent == UNTAGGED or tags[parent].role in GROUPS
    texts = (element.text, *(child.tail for child in element))
    return "P" if loose and any(text and text.strip() for text in texts) else None


def _tag(element: Element, role: str, tags: list[Tag], parent: int) -> Tag:
    get = element.get
    if role == "Lbl":  # it is set within its first line, but belongs to the item
        while parent != UNTAGGED and tags[parent].role != "LI":
            parent = tags[parent].parent
    scope = ""
    if role == "TH":
        in_head = parent != UNTAGGED and tags[tags[parent].parent].role == "THead"
        scope = "Column" if get("scope", "col" if in_head else "row").startswith("col") else "Row"
    spans = _number(get("colspan"), 1), _number(get("rowspan"), 1)
    numbering = _numbering(element) if role == "L" else ""
    return Tag(parent, role, get("alt") or get("aria-label") or "", scope, *spans, numbering)


def _numbering(listed: Element) -> str:
    """A list's numbering, by its labels. A lone v or x is a letter, unless among Roman numerals."""
    firsts = (item.find(".//*[@data-role='Lbl']") for item in listed)
    labels = ["".join(label.itertext()).strip("()[]. ") for label in firsts if label is not None]
    counts = [label.rpartition(".")[2] for label in labels if label]
    if not counts:
        return "Decimal" if listed.tag == "ol" else "Disc"
    if not counts[0].isalpha():
        return "Decimal"
    roman = all(set(count.lower()) <= set("ivxlc") for count in counts)
    roman = roman and (counts[0] in "iI" or max(map(len, counts)) > 1)
    return ("Upper" if counts[0].isupper() else "Lower") + ("Roman" if roman else "Alpha")


def _number(text: str | None, default: int) -> int:
    return int(text) if text and text.isdecimal() else default

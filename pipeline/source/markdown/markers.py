"""List numbers that Markdown lacks, such as a), IV. and 1.2.3. They follow the bullet `+`."""

import re
from dataclasses import replace

from pipeline.source.tree import Node

_COUNT = r"(?:[A-Za-z]|[ivxlc]{2,7}|[IVXLC]{2,7}|\d{1,3})"
MARKER = re.compile(rf"\(?{_COUNT}\)|\[{_COUNT}\]|{_COUNT}(?:(?:\.{_COUNT})+[.)]?|\.)")


def own_marker(item: Node) -> tuple[str, Node]:
    """The number that an item of a bullet list opens with, if any, and the item without it."""
    paragraph = item.children[0] if item.children and item.attrs.get("marker") == "+" else None
    if not (paragraph and paragraph.kind == "paragraph" and paragraph.children):
        return "", item
    first, *others = paragraph.children
    marker, _, rest = first.text.partition(" ")
    if first.kind != "text" or not MARKER.fullmatch(marker):
        return "", item
    shortened = replace(paragraph, children=[replace(first, text=rest), *others])
    return marker, replace(item, children=[shortened, *item.children[1:]])

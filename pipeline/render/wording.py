"""Lists the text that a source says must be printed, for the proof of text.

It is read from the source, without any template, so that a template which loses some is caught.
"""

from collections.abc import Iterable, Iterator

from pipeline.components import registry
from pipeline.source import BlockProse, Node, Prose

Passage = tuple[int, str]
PRINTS_ARGUMENT = [name for name, phrase in registry.PHRASES.items() if phrase.prints_argument]
HOLDS_TEXT = ("paragraph", "heading", "cell", "table_note", "figure", "item", "listing")


def of_nodes(nodes: Iterable[Node], line: int = 0) -> Iterator[Passage]:
    """The passages of text in these nodes, each with the first source line of its block."""
    for node in nodes:
        own = node.line if node.kind in HOLDS_TEXT else line
        if node.kind in ("text", "code", "listing"):
            yield own, node.text
        elif node.kind == "item" and node.attrs.get("marker", " ")[0].isdigit():
            yield own, node.attrs["marker"]
        if node.kind != "inline_directive" or node.name in PRINTS_ARGUMENT:
            yield from of_nodes(node.children, own)


def of_prose(*fields: Prose | None) -> Iterator[Passage]:
    for prose in filter(None, fields):
        yield from of_nodes(prose.nodes, 0 if isinstance(prose, BlockProse) else prose.place.line)

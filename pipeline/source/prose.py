"""The type of every field that is printed: Markdown that knows where it was typed."""

from dataclasses import dataclass, field

from pipeline.source.tree import Node
from pipeline.support.diagnostics import Place

_BLOCKS = {"paragraph", "heading", "item", "cell", "table_note", "figure", "listing", "break"}


@dataclass
class Prose:
    """A line or phrase. `nodes` are inline. False when empty, as a blank table cell is."""

    text: str
    place: Place
    nodes: list[Node] = field(default_factory=list)

    @property
    def plain(self) -> str:
        return plain_text(self.nodes)

    def __bool__(self) -> bool:
        return bool(self.text)


@dataclass
class BlockProse(Prose):
    """A long field. `nodes` are blocks."""


def plain_text(nodes: list[Node]) -> str:
    """The words without their markup or footnote calls."""
    parts = []
    for top in nodes:
        for node in top.walk():
            if node.kind in _BLOCKS:
                parts.append(" ")
            if node.kind in ("text", "code", "listing"):
                parts.append(node.text)
            elif node.kind == "image":
                parts.append(node.attrs.get("alt", ""))
    return " ".join(word for word in "".join(parts).replace("\n", " ").split(" ") if word)

"""Keeps a subhead, or a paragraph that ends in a colon, with the table or list after it.

Before a list, or a table that stays in the text, it is enough that no column may end between them.
A table that floats takes its introduction along, and stands `here` if there is room, so that the
story still reads in its order.
"""

from collections.abc import Callable
from typing import Protocol, TypeVar

from markupsafe import Markup

from pipeline.render.display import Display, columns_of
from pipeline.render.run_rounds import Column
from pipeline.source import Node, plain_text

COLONS = (":", "\uff1a")
LISTS = ("bullet_list", "ordered_list")


class Body(Column, Protocol):
    """What this module needs of a `Text`."""

    initial: Node | None
    is_paged: bool
    is_outlined: bool

    def blocks(self, nodes: list[Node]) -> str: ...


Within = TypeVar("Within", bound=Body)


def _is_table(node: Node) -> bool:
    return node.kind == "table" or (node.kind, node.name) == ("block_directive", "table")


def _ends_in_colon(node: Node) -> bool:
    return node.kind == "paragraph" and plain_text(node.children).rstrip().endswith(COLONS)


def kept(text: Body, nodes: list[Node], index: int, html: str) -> str:
    """The HTML of a node, marked if it is a paragraph that introduces the next."""
    introduces = any(_is_table(n) or n.kind in LISTS for n in nodes[index + 1 : index + 2])
    applies = text.is_paged and text.context.job.defaults >= 2
    if applies and introduces and _ends_in_colon(nodes[index]):
        return html.replace(">", " data-introduces>", 1)
    return html


class Introduction:
    """The nodes before the table at `index` that may have to float with it, from `start` on."""

    def __init__(self, text: Body, nodes: list[Node], index: int) -> None:
        self.text, self.table = text, nodes[index]
        self.is_current = text.context.job.defaults >= 2
        before = nodes[index - 1]
        self.is_there = before.kind == "heading" or (self.is_current and _ends_in_colon(before))
        # A subhead over nothing but a table is its title, and goes with it whatever its width.
        ends_section = all(node.kind == "heading" for node in nodes[index + 1 : index + 2])
        self.is_title = before.kind == "heading" and ends_section
        self.start = index - self.is_title
        if self.is_current and self.is_there and self._may_float(before):
            self.start = index - 1
            while self.start and nodes[self.start - 1].kind == "heading":
                if not self._may_float(nodes[self.start - 1]):
                    break
                self.start -= 1
        self.nodes = nodes[self.start : index]
        self.taken: list[Node] = []  # those that did float

    def _may_float(self, node: Node) -> bool:
        """Whether a node can leave the text: it is in no list, and has no note or drop cap."""
        text = self.text
        at_top = text.article and any(node is other for other in text.article.body)
        has_note = any(child.kind == "note_call" for child in node.walk())
        return bool(at_top) and not has_note and node is not text.initial

    def led(self, make: Callable[[Within], Display | None], within: Within) -> Display | None:
        """The table's display, under as much of this as must go with it."""
        if not (display := make(within)):
            return None
        floats = self.is_current and self._floats(display)
        self.taken = self.nodes if floats else self.nodes[-1:] * self.is_title
        if floats and not self.is_title:
            display.at = display.at or "here"
        elif not (floats or self.is_title):
            display.floated_trials = None  # panels could not follow it round the foot of a column
        within.is_outlined = self.is_current
        display.introduction = self.taken
        display.values["heading"] = Markup(within.blocks(self.taken))
        return display

    def _floats(self, display: Display) -> bool:
        pinned = {"page", "column"} & self.table.attrs.keys() or display.at in ("top", "bottom")
        wide = display.span and columns_of(display.span, self.text.columns) != 1
        return bool(pinned or wide or display.outgrows_column())


def of_tables(text: Body, nodes: list[Node]) -> dict[int, Introduction]:
    """The introductions among these nodes, by the index of each one's table."""
    if not (text.set_apart and text.is_paged):
        return {}
    tables = (index for index, node in enumerate(nodes) if index and _is_table(node))
    found = {index: Introduction(text, nodes, index) for index in tables}
    return {index: introduction for index, introduction in found.items() if introduction.is_there}

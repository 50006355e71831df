"""Sets rules, interviews and timelines, each through the template of its name."""

from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from pipeline.components.boxes.render import heading_of
from pipeline.render import run_rounds
from pipeline.render.front_matter import Blocks
from pipeline.render.text import Text
from pipeline.source import Node, plain_text


class Entry(NamedTuple):
    """A labelled paragraph and those that follow it. What stands between entries has no `kind`."""

    kind: str
    label: Markup
    plain_label: str
    body: Blocks


def _entry(text: Text, node: Node) -> Entry:
    if node.kind != "item":
        return Entry("", Markup(), "", Blocks(text.blocks([node])))
    label, *blocks = node.children
    words = Markup(text.html(label.children))
    marked = words and Markup('<span data-line="{}">{}</span>').format(node.line, words)
    body = Blocks(text.blocks(blocks), len(plain_text(blocks)))
    return Entry(node.name, marked, plain_text([label]), body)


def _with_wraps_forward(text: Text, nodes: list[Node]) -> list[Node]:
    """The entries, each with any run-round that was typed just before it."""
    found: list[Node] = []
    for node in nodes:
        if node.kind == "item" and found:
            last = found[-1]
            if run_rounds.side_of(text, last):
                node = replace(node, children=[node.children[0], found.pop(), *node.children[1:]])
            elif last.kind == "item" and run_rounds.side_of(text, wrap := last.children[-1]):
                found[-1] = replace(last, children=last.children[:-1])
                node = replace(node, children=[node.children[0], wrap, *node.children[1:]])
        found.append(node)
    return found


def html(text: Text, node: Node) -> str:
    values = heading_of(text, node, ("interviewer",) * (node.name == "interview"))
    entries = [_entry(text, child) for child in _with_wraps_forward(text, node.children)]
    return text.context.theme.render(f"components/{node.name}.html", entries=entries, **values)

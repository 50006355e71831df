"""Sets rules, interviews and timelines, each through the template of its name."""

from typing import NamedTuple

from markupsafe import Markup

from pipeline.components.boxes.render import heading_of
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


def html(text: Text, node: Node) -> str:
    values = heading_of(text, node, ("interviewer",) * (node.name == "interview"))
    entries = [_entry(text, child) for child in node.children]
    return text.context.theme.render(f"components/{node.name}.html", entries=entries, **values)

"""Which component answers to which piece of Markdown. A new one is a line here."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from pipeline.components import boxes, figures, tables
from pipeline.components.display import Display
from pipeline.source import Node

if TYPE_CHECKING:
    from pipeline.components.text import Text

# Plain Markdown that is display matter, by the kind of its node.
IN_TEXT: dict[str, Callable[["Text", Node], Display | None]] = {
    "figure": figures.in_text,
    "table": tables.in_text,
}
# ::name[thing], given the thing from front matter (labels.THINGS says where that is).
NAMED: dict[str, Callable[["Text", Node, Any], Display | None]] = {
    "figure": figures.named,
    "table": tables.named,
}
# ::: name, for those that float.
FLOATING: dict[str, Callable[["Text", Node], Display | None]] = {
    "sidebar": boxes.sidebar,
    "quote": boxes.quote,
}
# ::: name, for those that stay in the text. Each is templates/components/NAME.html.
RUNNING = ("example", "editor", "keep")

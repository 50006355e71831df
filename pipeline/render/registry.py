"""Which component answers to which piece of Markdown. A new one is a line here."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from pipeline.render.display import Display
from pipeline.source import Node

if TYPE_CHECKING:
    from pipeline.render.inline import Inline
    from pipeline.render.text import Text


def _in(name: str) -> Callable[..., Any]:
    """`module:function`, imported only once an article uses it."""
    return lambda *arguments: resolve_name(f"pipeline.{name}")(*arguments)


# Plain Markdown that is display matter, by the kind of its node.
IN_TEXT: dict[str, Callable[["Text", Node], Display | None]] = {
    "figure": _in("components.figures.render:in_text"),
    "table": _in("components.tables.render:in_text"),
}
# ::name[thing] for a display. It is given the thing, which labels.THINGS says where to find.
NAMED: dict[str, Callable[["Text", Node, Any], Display | None]] = {
    "figure": _in("components.figures.render:named"),
    "table": _in("components.tables.render:named"),
    "counter": _in("components.counters.render:named"),
    "map": _in("components.maps.render:named"),
    "chart": _in("components.charts.render:named"),
}
# ::name[thing] for running text, which may put displays among it with `Text.show`.
COMPOSED: dict[str, Callable[["Text", Node, Any], str]] = {
    "sheet": _in("components.sheets.render:named"),
    "scenario": _in("components.scenarios.render:named"),
    "replay": _in("components.replays.render:named"),
    "rule": _in("components.scenarios.render:shared_rule"),
}
# ::: name, for those that float.
FLOATING: dict[str, Callable[["Text", Node], Display | None]] = {
    "sidebar": _in("components.boxes.render:sidebar"),
    "quote": _in("components.boxes.render:quote"),
}
# ::: name, for those that stay in the text.
RUNNING: dict[str, Callable[["Text", Node], str]] = {
    "example": _in("components.boxes.render:running"),
    "editor": _in("components.boxes.render:running"),
    "keep": _in("components.controls.render:keep"),
    "fit": _in("components.controls.render:fit"),
    "voice": _in("components.replays.render:voice"),
    "item": _in("components.backnumbers.render:item"),
}
# ::name, for what names no thing: an instruction to make-up, or a box from the catalogue.
BARE: dict[str, Callable[["Text", Node], str]] = {
    "break": _in("components.controls.render:column_or_page"),
    "jump": _in("components.controls.render:jump"),
    "previously": _in("components.backnumbers.render:previously"),
}
# :name[argument]
PHRASES: dict[str, Callable[["Inline", Node], str]] = {
    "ref": _in("components.references.render:ref"),
    "page": _in("components.references.render:page"),
    "game": _in("components.references.render:game"),
    "nobreak": _in("components.references.render:styled"),
    "smallcaps": _in("components.references.render:styled"),
    "counter": _in("components.counters.render:phrase"),
    "rule": _in("components.scenarios.render:rule"),
    "record": _in("components.winloss.render:phrase"),
}

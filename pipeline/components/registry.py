"""Which component answers to which piece of Markdown. A new one is a line here."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from pipeline.components import (
    backnumbers,
    boxes,
    charts,
    controls,
    counters,
    figures,
    maps,
    references,
    replays,
    scenarios,
    sheets,
    tables,
    winloss,
)
from pipeline.components.display import Display
from pipeline.source import Node

if TYPE_CHECKING:
    from pipeline.components.inline import Inline
    from pipeline.components.text import Text

# Plain Markdown that is display matter, by the kind of its node.
IN_TEXT: dict[str, Callable[["Text", Node], Display | None]] = {
    "figure": figures.in_text,
    "table": tables.in_text,
}
# ::name[thing] for a display. It is given the thing, which labels.THINGS says where to find.
NAMED: dict[str, Callable[["Text", Node, Any], Display | None]] = {
    "figure": figures.named,
    "table": tables.named,
    "counter": counters.named,
    "map": maps.named,
    "chart": charts.named,
}
# ::name[thing] for running text, which may put displays among it with `Text.show`.
COMPOSED: dict[str, Callable[["Text", Node, Any], str]] = {
    "sheet": sheets.named,
    "scenario": scenarios.named,
    "replay": replays.named,
    "rule": scenarios.shared_rule,
}
# ::: name, for those that float.
FLOATING: dict[str, Callable[["Text", Node], Display | None]] = {
    "sidebar": boxes.sidebar,
    "quote": boxes.quote,
}
# ::: name, for those that stay in the text.
RUNNING: dict[str, Callable[["Text", Node], str]] = {
    "example": boxes.running,
    "editor": boxes.running,
    "keep": controls.keep,
    "fit": controls.fit,
    "voice": replays.voice,
    "item": backnumbers.item,
}
# ::name, for what names no thing, such as an instruction to make-up.
CONTROLS: dict[str, Callable[["Text", Node], str]] = {
    "break": controls.column_or_page,
    "jump": controls.jump,
    "previously": backnumbers.previously,
}
# :name[argument]
PHRASES: dict[str, Callable[["Inline", Node], str]] = {
    "ref": references.ref,
    "page": references.page,
    "game": references.game,
    "nobreak": references.styled,
    "smallcaps": references.styled,
    "counter": counters.phrase,
    "rule": scenarios.rule,
    "record": winloss.phrase,
}

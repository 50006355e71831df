"""Display matter: a figure, table or box, which is set apart from the text that mentions it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from pipeline.components.labels import Label
from pipeline.components.wording import Passage
from pipeline.diagnostics import did_you_mean
from pipeline.source import Node

if TYPE_CHECKING:
    from pipeline.components.inline import Inline
    from pipeline.components.text import Text

PLACING = ("span", "at", "page", "column")
SPANS = ("1", "2", "3", "4", "full-width", "full-page", "spread")
EDGES = ("here", "top", "bottom")


class Trial(NamedTuple):
    """One size at which to try it. The template is given `values` besides the display's own."""

    span: int
    values: dict[str, Any]
    limit: float | None = None  # its greatest depth, as a share of the page's
    roomy: bool = False
    turned: bool = False


@dataclass
class Display:
    template: str
    values: dict[str, Any]
    # The sizes to try, given the span that the author asked for and the story's columns.
    trials: Callable[[int | None, int], Iterable[Trial]]
    span: str | None = None
    at: str | None = None
    passages: list[Passage] = field(default_factory=list)  # its text that is not in the body's tree
    whole: bool = False  # is never divided
    stays: bool = False  # in the text, if one column holds it and the author does not say
    optional: bool = False
    spreads: bool = False  # its template can draw the "left" and "right" `half` of it
    leaf: bool = False  # its `half` is "front", then "back": the same depth, on one leaf
    label: Label | None = None  # if it is not the one that its node has


def check_options(text: "Inline", node: Node, known: tuple[str, ...] = ()) -> None:
    for option in node.attrs:
        if option not in known:
            listed = f"Its options: {', '.join(known)}." if known else "It takes no options."
            message = f'"{node.name or node.kind}" has no option "{option}"'
            hint = did_you_mean(option, known, listed)
            text.desk.report.error("unknown-option", text.at(node), message, hint)


def placing(text: "Text", node: Node, thing: Any = None) -> dict[str, Any]:
    """The directive's span and at, or else those given where the thing is defined."""
    found = {}
    for option, known in (("span", SPANS), ("at", EDGES)):
        value = found[option] = node.attrs.get(option, "").lower() or getattr(thing, option, None)
        if value and value not in known:
            hint = did_you_mean(value, known[-3:], f"Write one of: {', '.join(known)}.")
            text.desk.report.error(
                "bad-option", text.at(node), f'{option} cannot be "{value}"', hint
            )
            found[option] = None
    return found

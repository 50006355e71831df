"""Sidebars and pull quotes."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from pipeline.render import wording
from pipeline.render.display import (
    PLACING,
    Display,
    Trial,
    argument_or_option,
    check_options,
    columns_of,
    placing,
)
from pipeline.source import Node, plain_text
from pipeline.source.context import excerpt
from pipeline.source.readers import NO
from pipeline.support.diagnostics import did_you_mean

if TYPE_CHECKING:
    from pipeline.render.text import Text

STYLES = ("tint", "dark", "ruled")
WORDS_A_COLUMN = 170  # that a sidebar holds before it looks better spread over another


def heading_of(text: "Text", node: Node, options: tuple[str, ...] = ()) -> dict[str, Any]:
    """What every container's template is given. Its options must be printed too."""
    check_options(text, node, ("id", "title", "by", *options))
    argument_or_option(text, node, "title")
    title, by = text.option(node, "title", node.text), text.option(node, "by")
    text.passages += wording.of_prose(title, by)
    return {"title": text.prose(title), "by": text.prose(by), "label": text.context.labels.of(node)}


def contents(text: "Text", node: Node, options: tuple[str, ...] = ()) -> dict[str, Any]:
    return heading_of(text, node, options) | {"body": Markup(text.blocks(node.children))}


def running(text: "Text", node: Node) -> str:
    return text.context.theme.render(f"components/{node.name}.html", **contents(text, node))


def sidebar(text: "Text", node: Node) -> Display:
    words = len(plain_text(node.children).split())
    tabular = any(inner.kind in ("table", "block_directive") for inner in node.walk())
    tabular |= any("wrap" in inner.attrs for inner in node.walk())  # it cannot be set in columns
    wishes = placing(text, node)
    # Without a span of its own, it is as wide as any table in it asks to be.
    tables = (inner for inner in node.walk() if "table" in (inner.kind, inner.name))
    asked = (columns_of(table.attrs.get("span"), text.columns) or 1 for table in tables)
    usual = max([words // WORDS_A_COLUMN + 1, *asked])

    def trials(span: int | None, columns: int) -> Iterator[Trial]:
        first = span or min(usual, columns)
        for trial in range(first, (columns if tabular else first) + 1):
            inner = 1 if tabular else trial
            yield Trial(
                trial, {"columns": inner, "size": "regular"}, roomy=tabular and trial < columns
            )
        # In one column it can be continued on the next page.
        for size in ("regular", "smallest", "crammed"):
            yield Trial(trial, {"columns": 1, "size": size})

    # Plain text and pictures run in columns within it.
    within = (wishes["span"] or str(usual)) if tabular else "1"
    values = _floating(text, node, within, wishes["at"], "style")
    return Display(
        "components/sidebar.html", values | {"style": _style(text, node)}, trials, **wishes
    )


def _style(text: "Text", node: Node) -> str:
    if (style := node.attrs.get("style", STYLES[0]).lower()) in STYLES:
        return style
    hint = did_you_mean(style, STYLES, f"Write one of: {', '.join(STYLES)}.")
    message = f'style cannot be "{excerpt(style)}"'
    text.context.report.error("bad-option", text.at(node), message, hint)
    return STYLES[0]


def quote(text: "Text", node: Node) -> Display:
    def trials(span: int | None, columns: int) -> Iterator[Trial]:
        here = node.attrs.get("at") == "here"
        yield Trial(span or (2 if columns > 2 and not here else 1), {})

    optional, wishes = node.attrs.get("optional", "no").lower() not in NO, placing(text, node)
    values = _floating(text, node, wishes["span"], wishes["at"], "optional")
    return Display("components/quote.html", values, trials, optional=optional, **wishes)


def _floating(
    text: "Text", node: Node, span: str | None, at: str | None, *options: str
) -> dict[str, Any]:
    """The contents of a box that floats. What is shown within it gets this span and edge."""
    outer, (text.box_span, text.box_at) = (text.box_span, text.box_at), (span, at)
    values = contents(text, node, (*PLACING, *options))
    text.box_span, text.box_at = outer
    return values

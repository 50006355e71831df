"""Sidebars and pull quotes."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from pipeline.components import wording
from pipeline.components.display import PLACING, Display, Trial, check_options, placing
from pipeline.source import Node, plain_text

if TYPE_CHECKING:
    from pipeline.components.text import Text

WORDS_A_COLUMN = 170  # that a sidebar holds before it looks better spread over another


def contents(text: "Text", node: Node, options: tuple[str, ...] = ()) -> dict[str, Any]:
    """What every container's template is given. Its options must be printed too."""
    check_options(text, node, ("id", "title", "by", *options))
    title, by = text.option(node, "title", node.text), text.option(node, "by")
    text.passages += wording.of_prose(title, by)
    return {
        "title": text.prose(title),
        "by": text.prose(by),
        "body": Markup(text.blocks(node.children)),
        "label": text.desk.labels.of(node),
    }


def running(text: "Text", node: Node) -> str:
    return text.desk.theme.render(f"components/{node.name}.html", **contents(text, node))


def sidebar(text: "Text", node: Node) -> Display:
    words = len(plain_text(node.children).split())
    tabular = any(inner.kind in ("table", "block_directive") for inner in node.walk())

    def trials(span: int | None, columns: int) -> Iterator[Trial]:
        first = span or min(words // WORDS_A_COLUMN + 1, columns)
        for trial in range(first, (columns if tabular else first) + 1):
            inner = 1 if tabular else trial
            yield Trial(
                trial, {"columns": inner, "size": "regular"}, roomy=tabular and trial < columns
            )
        # In one column it can be continued on the next page.
        for size in ("regular", "smallest", "crammed"):
            yield Trial(trial, {"columns": 1, "size": size})

    values = contents(text, node, PLACING)
    return Display("components/sidebar.html", values, trials, **placing(text, node))


def quote(text: "Text", node: Node) -> Display:
    def trials(span: int | None, columns: int) -> Iterator[Trial]:
        here = node.attrs.get("at") == "here"
        yield Trial(span or (2 if columns > 2 and not here else 1), {})

    optional = node.attrs.get("optional", "no").lower() not in ("no", "false", "off")
    values = contents(text, node, (*PLACING, "optional"))
    return Display(
        "components/quote.html", values, trials, optional=optional, **placing(text, node)
    )

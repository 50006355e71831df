"""Phrases that stand for something else: a figure's number, a page, a game's title."""

from html import escape
from typing import TYPE_CHECKING

from pipeline.components.display import check_options
from pipeline.components.fields import field
from pipeline.components.labels import Label
from pipeline.diagnostics import did_you_mean
from pipeline.source import Node

if TYPE_CHECKING:
    from pipeline.components.inline import Inline


def _label(inline: "Inline", node: Node) -> Label | None:
    """What a reference names. None where only a placeholder can be printed."""
    check_options(inline, node)
    desk, name = inline.desk, node.text.strip()
    label = desk.labels.find(name, inline.article)
    if not label and not desk.labels.is_elsewhere(name, inline.article):
        # An author's lone article may cite a page of one that only the editor has.
        lenient = node.name == "page" and not desk.job.issue
        say = desk.report.warning if lenient else desk.report.error
        message = f'nothing that is printed is called "{name}"'
        say("unknown-reference", inline.at(node), message, desk.labels.hint(name, inline.article))
    return label


def ref(inline: "Inline", node: Node) -> str:
    label = _label(inline, node)
    return inline.desk.theme.render("components/reference.html", label=label, name=node.text)


def page(inline: "Inline", node: Node) -> str:
    label = _label(inline, node)
    number = field(f"page:{label.anchor}") if label else None
    return inline.desk.theme.render("components/page-number.html", label=label, number=number)


def game(inline: "Inline", node: Node) -> str:
    check_options(inline, node)
    games, code = inline.desk.job.games, node.text.strip()
    if not (found := games.find(code)):
        hint = did_you_mean(code, games.by_name, "Add it to issues/games.yaml.")
        say = inline.desk.report.error if games.listed else inline.desk.report.warning
        say("unknown-game", inline.at(node), f'unknown game "{code}"', hint)
    return f'<cite class="game">{escape(found.title if found else code)}</cite>'


def styled(inline: "Inline", node: Node) -> str:
    """The argument itself, in a class named after the directive."""
    check_options(inline, node)
    return f'<span class="{node.name}">{inline.html(node.children)}</span>'

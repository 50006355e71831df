"""Phrases that stand for something else: a figure's number, a page, a game's title."""

import re
from html import escape
from typing import TYPE_CHECKING

from pipeline.catalogue import Cited
from pipeline.render.display import check_options
from pipeline.render.labels import Label
from pipeline.render.page_numbers import field
from pipeline.source import Node
from pipeline.support.diagnostics import did_you_mean

if TYPE_CHECKING:
    from pipeline.render.inline import Inline


def _label(inline: "Inline", node: Node) -> Label | None:
    """What a reference names. None where only a placeholder can be printed."""
    check_options(inline, node)
    context, name = inline.context, node.text.strip()
    label = context.labels.find(name, inline.article)
    if not label and not context.labels.is_elsewhere(name, inline.article):
        # An author's lone article may cite a page of one that only the editor has.
        lenient = node.name == "page" and not context.job.issue
        say = context.report.warning if lenient else context.report.error
        message = f'nothing that is printed is called "{name}"'
        hint = context.labels.hint(name, inline.article)
        if context.labels.may_be_past(name, inline.article) and re.search(r"\d[^.]*/", name):
            hint = context.labels.past.finder.hint(name)
            context.report.extend(f for f in context.labels.past.faults if f.severity == "error")
        say("unknown-reference", inline.at(node), message, hint)
    return label


def _cited(inline: "Inline", node: Node) -> Cited | None:
    """What a name such as 28-2/bridge.md means. No other sort of name opens the catalogue."""
    labels, name = inline.context.labels, node.text.strip()
    if not labels.may_be_past(name, inline.article):
        return None
    return labels.past.finder.find(name)


def _citation(inline: "Inline", node: Node, cited: Cited) -> str:
    """:page may leave out the issue, with show=number."""
    check_options(inline, node, ("show",) if node.name == "page" else ())
    report, issue = inline.context.report, cited.issue
    show = node.attrs.get("show", "page") if node.name == "page" else "title"
    if node.name == "page" and show not in ("page", "number"):
        hint = "Write show=number for the page's number without the issue's."
        report.error("bad-option", inline.at(node), f'show cannot be "{show}"', hint)
    page = cited.exhibit.page if cited.exhibit else cited.entry.page
    if not page and (node.name == "page" or issue.state == "unpublished"):
        hint = f"Run hexpress publish {issue.folder}."
        if issue.state != "unpublished":
            hint = 'Give it a row with "pages" in issues/archive.csv, or cite it with :ref.'
        say = report.error if node.name == "page" else report.warning
        say("unknown-page", inline.at(node), f"its page in {issue.name} is not known", hint)
    return inline.context.theme.render(
        "components/citation.html", cited=cited, page=page, show=show
    )


def ref(inline: "Inline", node: Node) -> str:
    if cited := _cited(inline, node):
        return _citation(inline, node, cited)
    label = _label(inline, node)
    if label and label.series and not (label.number or label.title):
        message = f'"{node.text}" has neither a number nor a caption to call it by'
        hint = "Give it a caption, or number=yes; or say where it is, with :page."
        inline.context.report.error("unknown-reference", inline.at(node), message, hint)
        label = None
    return inline.context.theme.render("components/reference.html", label=label, name=node.text)


def page(inline: "Inline", node: Node) -> str:
    if cited := _cited(inline, node):
        return _citation(inline, node, cited)
    label = _label(inline, node)
    number = field(f"page:{label.anchor}") if label else None
    return inline.context.theme.render("components/page-number.html", label=label, number=number)


def game(inline: "Inline", node: Node) -> str:
    check_options(inline, node)
    games, code = inline.context.job.games, node.text.strip()
    if not (found := games.find(code)):
        hint = did_you_mean(code, games.by_name, "Add it to issues/games.yaml.")
        say = inline.context.report.error if games.listed else inline.context.report.warning
        say("unknown-game", inline.at(node), f'unknown game "{code}"', hint)
    return f'<cite class="game">{escape(found.title if found else code)}</cite>'


def styled(inline: "Inline", node: Node) -> str:
    """The argument itself, in a class named after the directive."""
    check_options(inline, node)
    return f'<span class="{node.name}">{inline.html(node.children)}</span>'

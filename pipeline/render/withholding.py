"""Keeps out of the web edition whatever a public article takes from a withheld one."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Protocol, Self, TypeVar

from pipeline.catalogue.record import items_in
from pipeline.components import registry
from pipeline.render.context import RenderContext, Rendered
from pipeline.render.display import Run
from pipeline.render.labels import Label
from pipeline.source import Node
from pipeline.support.diagnostics import Report


class _Markable(Run, Protocol):
    """An `Inline` or a `Text`, which can also be rendered unprinted or marked as withheld."""

    def for_trial(self, context: RenderContext) -> Self: ...
    def marked(self, node: Node, render: Callable[[], str], inline: bool = False) -> str: ...


AnyRun = TypeVar("AnyRun", bound=_Markable)

# The structure role of type that is set, so that nothing moves, and then taken off the page.
ROLE = "Withheld"
MARK = f'data-role="{ROLE}"'
_START_TAG = re.compile(r"(<[a-zA-Z][^>]*?)(/?>)")
_UNTAGGING = re.compile(r' (?:data-role|aria-hidden|data-outline)="[^"]*"')


def marked(html: str, inline: bool = False, serial: str = "") -> str:
    """The same markup, with every element in the withheld role.

    By `serial` it can be found again in what a template made of it.
    """
    html, mark = f"<span>{html}</span>" if inline else str(html), f'{MARK} data-withheld="{serial}"'
    return _START_TAG.sub(lambda tag: f"{_UNTAGGING.sub('', tag[1])} {mark}{tag[2]}", html)


def directive(text: AnyRun, node: Node, render: Callable[[AnyRun], str]) -> str:
    """What `render` makes of a directive, unless that draws on a withheld article.

    Then a PDF gets it marked, and a web page gets a notice in its place.
    """
    withheld = text.context.job.withheld
    if not withheld or not _is_borrowed(text, node, render):
        return render(text)
    inline = node.kind == "inline_directive"
    if withheld.keeps_room:
        return text.marked(node, lambda: render(text), inline)
    anchor = "" if inline else text.context.labels.of(node).anchor
    return text.context.theme.render("web/site/withheld.html", inline=inline, anchor=anchor).strip()


def words(text: Run, file: str, html: str) -> str:
    """A phrase that was typed in `file`. On a web page it is empty if that file is withheld."""
    withheld = text.context.job.withheld
    if not (withheld and html and file in withheld.files):
        return html
    return marked(html, inline=True) if withheld.keeps_room else ""


def _is_borrowed(text: AnyRun, node: Node, render: Callable[[AnyRun], str]) -> bool:
    """Whether a directive draws on a withheld article.

    A map or chart may reach another article at any depth, so this renders the directive on trial
    and looks at which things it used.
    """
    job = text.context.job
    assert job.withheld
    if text.article and text.article.file in job.withheld.files:
        return False  # the whole of it is left out
    if node.name == "ref":
        return _quotes_subhead(text, text.context.labels.find(node.text.strip(), text.article))
    lenders = (job.articles[file] for file in job.withheld.files & job.articles.keys())
    if not any(article.things(kind.key) for article in lenders for kind in registry.SHOWN.values()):
        return False
    # A new scope has nothing memoised, so every use of a thing is noted.
    unmarked = replace(job, withheld=replace(job.withheld, keeps_room=False))
    context = replace(text.context.new_scope(Report()), job=unmarked)
    trial = context.with_noted(Rendered(render(text.for_trial(context))))
    return any(file in job.withheld.files for file, _, _ in trial.uses)


def _quotes_subhead(text: Run, label: Label | None) -> bool:
    """Whether a reference would print a withheld article's subhead.

    The titles of an article, its items and its scenarios are in the index, and so are public.
    """
    job = text.context.job
    assert job.withheld
    for file in job.withheld.files & job.articles.keys():
        if label and not label.number and label.anchor.startswith((f"{file}#", f"{file}/")):
            article = job.articles[file]
            listed = (*article.indexed_things(), *(item.name for item in items_in(article)))
            return label.anchor not in (f"{file}/{name}" for name in listed)
    return False

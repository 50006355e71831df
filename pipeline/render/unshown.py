"""Checks the things that are defined but not shown, which a build has no cause to look at."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from pipeline.render.context import RenderContext
from pipeline.render.floats import Floats
from pipeline.render.inline import Inline
from pipeline.render.labels import Use, unused
from pipeline.render.text import Text
from pipeline.source import Node
from pipeline.support.diagnostics import Diagnostic, Report

if TYPE_CHECKING:
    from pipeline.components.counters.render import CounterView


def check_unshown(context: RenderContext, uses: Collection[Use]) -> None:
    """`uses` is from `prepare`. A fault is an error if it would stop `hexpress counters`.

    Any other stops nothing until its thing is shown, and so is a warning.
    """
    job, exported = context.job, context.new_scope(Report())
    if job.magazine.counters or any(a.counters or a.sheets for a in job.articles.values()):
        list(every_counter(exported))
    context.report.extend(_errors(exported))
    known = {(found.place, found.message) for found in _errors(context)}
    others = context.new_scope(Report())
    for article in (*job.articles.values(), *job.fillers):
        floats = Floats(others, article, article.columns or context.grid.columns)
        text = Text(others, article.file, article, floats.set_apart)
        for directive, name, place in unused(article, uses):
            text.blocks([Node("block_directive", place.line, text=name, name=directive)])
    faults = (found for found in _errors(others) if (found.place, found.message) not in known)
    context.report.extend(replace(found, severity="warning") for found in faults)


def _errors(context: RenderContext) -> list[Diagnostic]:
    return [found for found in context.report.diagnostics if found.severity == "error"]


def every_counter(context: RenderContext) -> Iterator[tuple[str, "CounterView", float]]:
    """Each with its article's stem, and at the size of each sheet that it is on."""
    from pipeline.components.counters.render import view_of
    from pipeline.components.sheets.render import pieces_of

    shown = set()
    for article in context.job.articles.values():
        text = Inline(context, article.file, article)
        for sheet in article.sheets.values():
            for counter, size, _ in pieces_of(text, sheet):
                shown.add((counter.place, counter.url))
                yield article.stem, counter, size
    for owner in (*context.job.articles.values(), None):
        holder = owner or context.job.magazine
        text = Inline(context, holder.place.file, owner)
        for name, described in holder.counters.items():
            counter = view_of(text, name, described)
            if (counter.place, counter.url) not in shown:
                yield owner.stem if owner else "", counter, counter.size

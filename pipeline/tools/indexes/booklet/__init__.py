"""The cumulative index as a booklet, set, proved and pasted as an issue is."""

import gc
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import chain

from pipeline import makeup
from pipeline.galley import Typesetter, early_pool
from pipeline.model.copy import Take
from pipeline.model.flatplan import Box, Flatplan, Page
from pipeline.model.galley import Galley
from pipeline.press import editions
from pipeline.press.input import Imprint, PressInput
from pipeline.render import RenderContext
from pipeline.render.font_checks import check_fonts
from pipeline.support.diagnostics import Report
from pipeline.tools.indexes.booklet.columns import ColumnFiller
from pipeline.tools.indexes.booklet.sections import sections
from pipeline.tools.indexes.booklet.takes import BookletMarkup
from pipeline.tools.indexes.context import context_for
from pipeline.tools.indexes.request import IndexRequest


@contextmanager
def _seldom_collected() -> Iterator[None]:
    """Collect garbage seldom: every line lives to the end, so searching for cycles is wasted."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000, 10, 10)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@_seldom_collected()
def make(request: IndexRequest) -> bytes | None:
    with early_pool(request.jobs) as pool:
        context = context_for(request, Report())
        style = context.theme.house_style()
        typesetter = Typesetter(style, context.cache, request.jobs, request.progress, pool=pool)
        with closing(typesetter):
            check_fonts(context, style)
            booklet = BookletMarkup(context, request.catalogue, list(sections(request.catalogue)))
            press_input = _make_up(context, booklet, typesetter)
    pdf = editions.screen(press_input, context.report) if press_input else None
    context.cache.trim()
    found = context.report.diagnostics
    request.report.extend(replace(one, place=booklet.placed(one.place)) for one in found)
    return None if request.report.failed else pdf


def _make_up(
    context: RenderContext, booklet: BookletMarkup, typesetter: Typesetter
) -> PressInput | None:
    report, magazine = context.report, context.job.magazine
    takes = _started(chain(booklet.lists(), booklet.front()), typesetter)
    galleys = {} if report.failed else typesetter.set(takes, report)
    if report.failed:
        return None
    filler = _filled(context, booklet, typesetter, galleys)
    plan = Flatplan(context.grid, filler.pages)
    guides = filler.guides
    heads = _started(
        (booklet.running_head(p, guides.get(p.folio)) for p in plan.pages[1:]), typesetter
    )
    repeats = _started(
        (booklet.continued(part, row) for _, _, part, row in filler.continuations), typesetter
    )
    galleys |= typesetter.set(dict.fromkeys((*heads, *repeats)), report)
    makeup.add_furniture(plan, [None, *(head.name for head in heads)], galleys)
    for (page, box, _, _), take in zip(filler.continuations, repeats, strict=True):
        page.frames.append(makeup.pasted_whole("", "furniture", take.name, box, galleys))
    makeup.prove_layout(plan, galleys, magazine.place, report)
    makeup.prove_text(booklet.wordings(), plan, galleys, report)
    if report.failed:
        return None
    name = magazine.title.plain
    imprint = Imprint(f"{name}: {booklet.title}", magazine.language, name)
    places = {take.name: take.place for take in takes}
    return PressInput(
        plan, galleys, typesetter.style, imprint, places, context.cache, typesetter.jobs
    )


def _started(takes: Iterable[Take], typesetter: Typesetter) -> list[Take]:
    """Start typesetting each take as it comes, while the next is being marked up."""
    made = []
    for take in takes:
        typesetter.start_early(take)
        made.append(take)
    return made


def _filled(
    context: RenderContext,
    booklet: BookletMarkup,
    typesetter: Typesetter,
    galleys: dict[str, Galley],
) -> ColumnFiller:
    """Lay out the cover, the key, and each list under its banner."""
    grid = context.grid
    trim = Box(0, 0, grid.page_width, grid.page_height)
    cover = Page("1", "right", [makeup.pasted_whole("cover", "ad", "cover", trim, galleys)])
    # Every repeated heading is one line, so any will show how deep they are.
    samples = [
        booklet.continued(part, next(iter(part.takes.values()))[0]) for part in booklet.sections
    ]
    depths = (galley.height for galley in typesetter.set(samples, context.report).values())
    filler = ColumnFiller(grid, galleys, booklet.columns, max(depths, default=0), [cover])
    filler.banner("key", "key")
    for section in booklet.sections:
        filler.skip()
        filler.banner(section.name, section.name)
        filler.fill(section)
    return filler

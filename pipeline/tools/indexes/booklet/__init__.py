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
from pipeline.tools.indexes.booklet.pouring import Pourer
from pipeline.tools.indexes.booklet.sections import sections
from pipeline.tools.indexes.booklet.takes import BookletMarkup
from pipeline.tools.indexes.context import desk_for
from pipeline.tools.indexes.formats import IndexRequest


@contextmanager
def _seldom_collected() -> Iterator[None]:
    """Every line lives to the end, and searching them all for cycles took a third of the time."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000, 10, 10)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@_seldom_collected()
def make(order: IndexRequest) -> bytes | None:
    with early_pool(order.jobs) as pool:
        context = desk_for(order, Report())
        style = context.theme.house_style()
        room = Typesetter(style, context.cache, order.jobs, order.progress, pool=pool)
        with closing(room):
            check_fonts(context, style)
            copy = BookletMarkup(context, order.catalogue, list(sections(order.catalogue)))
            press_input = _make_up(context, copy, room)
    pdf = editions.screen(press_input, context.report) if press_input else None
    context.cache.trim()
    found = context.report.diagnostics
    order.report.extend(replace(one, place=copy.placed(one.place)) for one in found)
    return None if order.report.failed else pdf


def _make_up(context: RenderContext, copy: BookletMarkup, room: Typesetter) -> PressInput | None:
    report, magazine = context.report, context.job.magazine
    takes = _in_hand(chain(copy.lists(), copy.front()), room)
    galleys = {} if report.failed else room.set(takes, report)
    if report.failed:
        return None
    pourer = _poured(context, copy, room, galleys)
    plan = Flatplan(context.grid, pourer.pages)
    guides = pourer.guides
    heads = _in_hand((copy.running_head(p, guides.get(p.folio)) for p in plan.pages[1:]), room)
    repeats = _in_hand((copy.continued(part, row) for _, _, part, row in pourer.carried), room)
    galleys |= room.set(dict.fromkeys((*heads, *repeats)), report)
    makeup.add_furniture(plan, [None, *(head.name for head in heads)], galleys)
    for (page, box, _, _), take in zip(pourer.carried, repeats, strict=True):
        page.frames.append(makeup.pasted_whole("", "furniture", take.name, box, galleys))
    makeup.prove_layout(plan, galleys, magazine.place, report)
    makeup.prove_text(copy.wordings(), plan, galleys, report)
    if report.failed:
        return None
    name = magazine.title.plain
    imprint = Imprint(f"{name}: {copy.title}", magazine.language, name)
    places = {take.name: take.place for take in takes}
    return PressInput(plan, galleys, room.style, imprint, places, context.cache, room.jobs)


def _in_hand(takes: Iterable[Take], room: Typesetter) -> list[Take]:
    """Each can then be set while the next is being marked up."""
    made = []
    for take in takes:
        room.start_early(take)
        made.append(take)
    return made


def _poured(
    context: RenderContext, copy: BookletMarkup, room: Typesetter, galleys: dict[str, Galley]
) -> Pourer:
    grid = context.grid
    trim = Box(0, 0, grid.page_width, grid.page_height)
    cover = Page("1", "right", [makeup.pasted_whole("cover", "ad", "cover", trim, galleys)])
    # Every repeated heading is one line, so any will show how deep they are.
    samples = [copy.continued(part, next(iter(part.takes.values()))[0]) for part in copy.sections]
    depths = (galley.height for galley in room.set(samples, context.report).values())
    pourer = Pourer(grid, galleys, copy.columns, max(depths, default=0), [cover])
    pourer.banner("key", "key")
    for section in copy.sections:
        pourer.skip()
        pourer.banner(section.name, section.name)
        pourer.pour(section)
    return pourer

"""The cumulative index as a booklet, set, proved and pasted as an issue is."""

import gc
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import chain

from pipeline import makeup
from pipeline.galley import ComposingRoom, standing_by
from pipeline.model.copy import Take
from pipeline.model.flatplan import Box, Flatplan, Page
from pipeline.model.galley import Galley
from pipeline.press import editions
from pipeline.press.input import Forme, Imprint
from pipeline.render import Desk
from pipeline.render.glyphs import check_fonts
from pipeline.support.diagnostics import Report
from pipeline.tools.indexes.booklet.pouring import Pourer
from pipeline.tools.indexes.booklet.sections import sections
from pipeline.tools.indexes.booklet.takes import Copy
from pipeline.tools.indexes.context import desk_for
from pipeline.tools.indexes.request import Order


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
def make(order: Order) -> bytes | None:
    with standing_by(order.jobs) as crew:
        desk = desk_for(order, Report())
        style = desk.theme.house_style()
        room = ComposingRoom(style, desk.cache, order.jobs, order.progress, crew=crew)
        with closing(room):
            check_fonts(desk, style)
            copy = Copy(desk, order.catalogue, list(sections(order.catalogue)))
            forme = _make_up(desk, copy, room)
    pdf = editions.screen(forme, desk.report) if forme else None
    desk.cache.trim()
    found = desk.report.diagnostics
    order.report.extend(replace(one, place=copy.placed(one.place)) for one in found)
    return None if order.report.failed else pdf


def _make_up(desk: Desk, copy: Copy, room: ComposingRoom) -> Forme | None:
    report, magazine = desk.report, desk.job.magazine
    takes = _in_hand(chain(copy.lists(), copy.front()), room)
    galleys = {} if report.failed else room.set(takes, report)
    if report.failed:
        return None
    pourer = _poured(desk, copy, room, galleys)
    plan = Flatplan(desk.grid, pourer.pages)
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
    return Forme(plan, galleys, room.style, imprint, places, desk.cache, room.jobs)


def _in_hand(takes: Iterable[Take], room: ComposingRoom) -> list[Take]:
    """Each can then be set while the next is being marked up."""
    made = []
    for take in takes:
        room.put_in_hand(take)
        made.append(take)
    return made


def _poured(desk: Desk, copy: Copy, room: ComposingRoom, galleys: dict[str, Galley]) -> Pourer:
    grid = desk.grid
    trim = Box(0, 0, grid.page_width, grid.page_height)
    cover = Page("1", "right", [makeup.pasted_whole("cover", "ad", "cover", trim, galleys)])
    # Every repeated heading is one line, so any will show how deep they are.
    samples = [copy.continued(part, next(iter(part.takes.values()))[0]) for part in copy.sections]
    depths = (galley.height for galley in room.set(samples, desk.report).values())
    pourer = Pourer(grid, galleys, copy.columns, max(depths, default=0), [cover])
    pourer.banner("key", "key")
    for section in copy.sections:
        pourer.skip()
        pourer.banner(section.name, section.name)
        pourer.pour(section)
    return pourer

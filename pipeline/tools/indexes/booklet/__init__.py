"""The cumulative index as a booklet, set, proved and pasted as an issue is."""

import gc
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import NamedTuple

from pipeline import makeup
from pipeline.galley import Typesetter, early_pool
from pipeline.makeup.column import Column, Slot, cut
from pipeline.makeup.flow import Cursor, Flow, Notes, parts_of
from pipeline.model.copy import Take
from pipeline.model.flatplan import Box, Flatplan, Frame, Galleys, Page
from pipeline.model.galley import Galley
from pipeline.model.grid import Grid, side_of
from pipeline.press import editions
from pipeline.press.input import Imprint, PressInput
from pipeline.render import RenderContext
from pipeline.render.font_checks import check_fonts
from pipeline.support.diagnostics import Report
from pipeline.tools.indexes import IndexRequest
from pipeline.tools.indexes.booklet.sections import Guide, IndexRow, Section, sections
from pipeline.tools.indexes.booklet.takes import BookletMarkup
from pipeline.tools.indexes.context import context_for

LEAST_LINES = 10  # under a banner, or else its list starts a new page
SHALLOWEST = 5  # lines: a list that is no longer is not spread over columns
GAP = 2  # lines between one list and the next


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
    link = magazine.phrasebook.of()("go-to-page", page="{page}")
    imprint = Imprint(f"{name}: {booklet.title}", magazine.language, name, link=link)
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
) -> "ColumnFiller":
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


class Continuation(NamedTuple):
    """A column that opens part-way through a heading's entries."""

    page: Page
    box: Box
    section: Section
    row: IndexRow


@dataclass
class ColumnFiller:
    """Adds banners and lists to `pages` in turn. With no floats or jumps, it needs no search."""

    grid: Grid
    galleys: Galleys
    columns: int
    continued: float  # the depth to leave for a repeated heading
    pages: list[Page]
    guides: dict[str, Guide] = field(default_factory=dict)  # by folio
    continuations: list[Continuation] = field(default_factory=list)
    _y: float = field(default=float("inf"), init=False)  # how much of the last page is used

    def banner(self, story: str, take: str) -> None:
        """Put a banner across the page, or on a new page if too few lines would fit under it."""
        grid, depth = self.grid, self.galleys[take].height
        if self._y + depth + LEAST_LINES * grid.leading > grid.depth:
            self._turn()
        page = self.pages[-1]
        box = Box(grid.left(page.side), grid.top + self._y, grid.width, depth)
        page.frames.append(makeup.pasted_whole(story, "opener", take, box, self.galleys))
        self._y += depth

    def skip(self) -> None:
        self._y += GAP * self.grid.leading

    def fill(self, section: Section) -> None:
        """Flow a list a band of columns at a time, and balance the last band."""
        parts = (part for take in section.takes for part in parts_of(take, self.galleys))
        flow = Flow(parts, Notes(None, None, self.galleys, self.grid), self.grid)
        cursor = Cursor()
        while True:
            depth_left = self.grid.depth - self._y
            band = list(self._band(section, flow, cursor, depth_left))
            if ends := bool(band) and flow.finished(band[-1][1].end):
                band = self._balanced(section, flow, cursor, depth_left) or band
            elif not band and not self._y:
                return  # a line deeper than the page, which the proof will report
            self._paste(section, flow, band)
            if ends:
                self._y += max(column.depth for _, column in band)
                return
            cursor = band[-1][1].end if band else cursor
            self._turn()

    def _turn(self) -> None:
        number = len(self.pages) + 1
        self.pages.append(Page(str(number), side_of(number)))
        self._y = 0

    def _band(
        self, section: Section, flow: Flow, cursor: Cursor, depth_left: float, forcing: bool = True
    ) -> Iterator[tuple[Cursor, Column]]:
        """Cut a band of columns, each with its start. A depth includes any repeated heading."""
        for _ in range(self.columns):
            if flow.finished(cursor):
                return
            above = self._above(section, flow, cursor)
            slot = Slot(depth_left - above, len(flow.parts), last_resort=forcing and not self._y)
            if not (column := cut(flow, cursor, slot, {})).runs:
                return
            yield cursor, column._replace(depth=above + column.depth)
            cursor = column.end

    def _balanced(
        self, section: Section, flow: Flow, cursor: Cursor, depth_left: float
    ) -> list[tuple[Cursor, Column]]:
        """Find, by bisection, the shallowest columns that hold the rest of the list."""
        best: list[tuple[Cursor, Column]] = []
        short, enough = SHALLOWEST * self.grid.leading, depth_left
        while enough - short > 1:
            middle = (short + enough) / 2
            band = list(self._band(section, flow, cursor, middle, forcing=False))
            if band and flow.finished(band[-1][1].end):
                best, enough = band, middle
            else:
                short = middle
        return best

    def _above(self, section: Section, flow: Flow, cursor: Cursor) -> float:
        return self.continued if _row(section, flow, cursor.block).kind == "entry" else 0

    def _paste(self, section: Section, flow: Flow, band: list[tuple[Cursor, Column]]) -> None:
        grid, page = self.grid, self.pages[-1]
        width, top = grid.measure(self.columns), grid.top + self._y
        for number, (start, column) in enumerate(band):
            x = grid.left(page.side) + grid.offset(self.columns, number)
            if above := self._above(section, flow, start):
                row = _row(section, flow, start.block)
                self.continuations.append(
                    Continuation(page, Box(x, top, width, above), section, row)
                )
            box = Box(x, top + above, width, column.depth - above)
            page.frames.append(Frame(section.name, "text", box, column.pastes(flow), number))
        if band:
            blocks = band[0][0].block, band[-1][1].runs[-1].block
            guide = Guide(section, *(_row(section, flow, block) for block in blocks))
            self.guides.setdefault(page.folio, guide)


def _row(section: Section, flow: Flow, block: int) -> IndexRow:
    part = flow.parts[block]
    rows = section.takes[part.take]
    return rows[min(max(part.block.settings[0].slugs[0].line, 1), len(rows)) - 1]

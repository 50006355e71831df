"""Plans an issue: the main pages, then the insert bound into their centre."""

from collections import Counter

from pipeline.diagnostics import Report
from pipeline.makeup import copyfit, demands, ending
from pipeline.makeup.binding import INSERT_PREFIX, bound, centre
from pipeline.makeup.costs import COSTS
from pipeline.makeup.draft import Charge, Draft, Laid
from pipeline.makeup.frames import pages_of, pasted_whole
from pipeline.makeup.search import Search
from pipeline.model.flatplan import Box, Flatplan, Galleys, Jump, Page
from pipeline.model.schedule import Schedule, Story


def plan(schedule: Schedule, galleys: Galleys, report: Report) -> Flatplan | None:
    """The cheapest flatplan found, or None when the editor's demands cannot all be met."""
    try:
        flatplan = _main(schedule, galleys, report)
        if schedule.insert:
            flatplan.pages = bound(flatplan.pages, _insert(schedule, galleys))
    except demands.ImpossibleError as impossible:
        report.extend(impossible.diagnostics)
        return None
    copyfit.report_blanks(flatplan.pages, schedule, report)
    return flatplan


def _main(schedule: Schedule, galleys: Galleys, report: Report) -> Flatplan:
    demands.check(schedule.entries, schedule, schedule.extent)
    search = Search(schedule.entries, galleys, schedule.grid, tight=schedule.extent is not None)
    pager = search.pager
    room = (schedule.extent or 0) - len(schedule.closing)
    finished = []
    for draft in (ended for best in search.drafts() for ended in ending.endings(pager, best)):
        used = draft.page
        least = max(used, room)
        covers = len(schedule.closing)
        ending.make_up_to(pager, draft, least + (least + covers) % 2 * bool(covers))
        draft.charge("split-spread", bool(schedule.insert and _at_centre(draft, covers)))
        draft.charge("over-extent", max(draft.page - room, 0) if schedule.extent else 0)
        finished.append((draft, used))
    draft, used = min(finished, key=lambda option: option[0].cost)
    for cover in schedule.closing:
        ending.add_cover(pager, draft, cover)
    if schedule.insert and (story := _at_centre(draft, 0)):
        message = f"the insert falls between the two halves of a spread in {story.name}"
        hint = "Move the figure, or start the story on another page."
        report.warning("insert-in-spread", story.place, message, hint)
    copyfit.report_extent(draft, used, schedule, report)
    copyfit.report_unmet(draft, schedule, report)
    ending.plug(pager, draft, schedule)
    pages = pages_of(draft, pager)
    return Flatplan(schedule.grid, pages, _jumps(draft), _costs(draft), len(schedule.closing))


def _insert(schedule: Schedule, galleys: Galleys) -> list[Page]:
    demands.check(schedule.insert, schedule, None)
    search = Search(schedule.insert, galleys, schedule.grid, tight=False)
    drafts = [ended for draft in search.drafts() for ended in ending.endings(search.pager, draft)]
    for draft in drafts:  # a leaf has two sides
        ending.make_up_to(search.pager, draft, draft.page + draft.page % 2)
    return pages_of(min(drafts, key=lambda draft: draft.cost), search.pager, INSERT_PREFIX)


def _at_centre(draft: Draft, more_pages: int) -> Story | None:
    """The story whose art crosses the gutter at the centre, if any."""
    page = centre(draft.page + more_pages) + 1
    for laid in draft.events():
        if isinstance(laid, Laid) and laid.page == page:
            floats = (stood.waiting.spec for _, band in laid.fill.bands for stood in band.floats)
            if any(spec.completes for spec in floats):
                return laid.cast.story
    return None


def add_furniture(flatplan: Flatplan, takes: list[str | None], galleys: Galleys) -> None:
    """Paste each page's running head and folio."""
    trim = Box(0, 0, flatplan.grid.page_width, flatplan.grid.page_height)
    for page, take in zip(flatplan.pages, takes, strict=True):
        page.frames = [frame for frame in page.frames if frame.role != "furniture"]
        if take:
            page.frames.append(pasted_whole("", "furniture", take, trim, galleys))


def _jumps(draft: Draft) -> list[Jump]:
    laid = [event for event in draft.events() if isinstance(event, Laid)]
    tails = {event.cast.story.name: event.page for event in laid if event.tail and event.heading}
    origins = ((event.cast.story.name, event.page) for event in laid if event.jumps)
    return [Jump(name, str(page), str(tails[name])) for name, page in origins]


def _costs(draft: Draft) -> dict[str, float]:
    amounts: Counter[str] = Counter()
    for event in draft.events():
        charges = event.fill.charges if isinstance(event, Laid) else ()
        for name, amount in [event] if isinstance(event, Charge) else charges:
            amounts[name] += round(COSTS[name] * amount)
    return {name: total for name, total in amounts.most_common() if total > 0}

"""Plans an issue: the main pages, then the insert bound into their centre."""

from collections import Counter

from pipeline.diagnostics import Report
from pipeline.makeup import copyfit, demands, ending
from pipeline.makeup.costs import COSTS
from pipeline.makeup.draft import Charge, Draft, Laid
from pipeline.makeup.frames import pages_of, pasted_whole
from pipeline.makeup.search import Search
from pipeline.model.flatplan import Box, Flatplan, Galleys, Jump, Page
from pipeline.model.schedule import Schedule

INSERT_PREFIX = "I-"


def plan(schedule: Schedule, galleys: Galleys, report: Report) -> Flatplan | None:
    """The cheapest flatplan found, or None when the editor's demands cannot all be met."""
    try:
        flatplan = _main(schedule, galleys, report)
        if schedule.insert:
            _bind_in(_insert(schedule, galleys), flatplan, schedule, report)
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
        pages = max(used, room)
        ending.make_up_to(pager, draft, pages + pages % 2 * bool(schedule.closing))
        draft.charge("over-extent", max(draft.page - room, 0) if schedule.extent else 0)
        finished.append((draft, used))
    draft, used = min(finished, key=lambda option: option[0].cost)
    for cover in schedule.closing:
        ending.add_cover(pager, draft, cover)
    copyfit.report_extent(draft, used, schedule, report)
    copyfit.report_unmet(draft, schedule, report)
    ending.plug(pager, draft, schedule)
    return Flatplan(schedule.grid, pages_of(draft, pager), _jumps(draft), _costs(draft))


def _insert(schedule: Schedule, galleys: Galleys) -> list[Page]:
    demands.check(schedule.insert, schedule, None)
    search = Search(schedule.insert, galleys, schedule.grid, tight=False)
    drafts = [ended for draft in search.drafts() for ended in ending.endings(search.pager, draft)]
    for draft in drafts:  # a leaf has two sides
        ending.make_up_to(search.pager, draft, draft.page + draft.page % 2)
    return pages_of(min(drafts, key=lambda draft: draft.cost), search.pager, INSERT_PREFIX)


def _bind_in(insert: list[Page], flatplan: Flatplan, schedule: Schedule, report: Report) -> None:
    """The centre of a stitched magazine is the middle of its innermost sheet of four pages."""
    pages, grid = flatplan.pages, flatplan.grid
    centre = min(-(-len(pages) // 4) * 2, len(pages))
    if centre % 2:  # an issue of one page
        pages.append(Page(str(centre := centre + 1), "left"))
    for frame in pages[centre - 1].frames if centre else ():
        if frame.role == "float" and frame.box.width > grid.width + grid.inside / 2:
            message = f"the insert falls between the two halves of a spread in {frame.story}"
            hint = "Move the figure, or start the story on another page."
            report.warning("insert-in-spread", schedule.place, message, hint)
    pages[centre:centre] = insert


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

"""Tells the editor what a plan could not give: the extent, a full page, an ad's place."""

from pipeline.makeup.partial_plan import PartialPlan, PlacedAd, PlacedShare
from pipeline.model.flatplan import Page
from pipeline.model.grid import Grid
from pipeline.model.schedule import Ad, Schedule, Story
from pipeline.support.diagnostics import Report

NAMED = 3


def report_extent(plan: PartialPlan, used: int, schedule: Schedule, report: Report) -> None:
    """`used` is the number of pages that the copy needs, before the closing covers."""
    grid, extent = schedule.grid, schedule.extent
    if extent is None or used == (room := extent - len(schedule.closing)):
        return
    events = plan.events()
    laid = [event for event in events if isinstance(event, PlacedShare) and event.page <= used]
    place = schedule.extent_place or schedule.place
    saving = "Nearest to saving a page: " + (_nearest(laid) or "no article") + "."
    if used > room:
        lines = sum(_lines(event, grid) for event in laid if event.page > room)
        lines += sum(
            _area(e, grid) for e in events if isinstance(e, PlacedAd) and room < e.page <= used
        )
        over = _count(lines, "line")
        message = f"the copy is over by {over}: it makes {plan.page} pages, not {extent}"
        report.warning("over-extent", place, message, saving)
    else:
        taken = sum(_lines(event, grid) for event in laid if event.page == used)
        taken += sum(_area(e, grid) for e in events if isinstance(e, PlacedAd) and e.page == used)
        lines = (room - used + 1) * grid.lines * grid.columns - taken
        total = _count(used + len(schedule.closing), "page")
        message = f"the copy is short by {_count(lines, 'line')}: it makes {total}, not {extent}"
        hint = f"Add copy, ads or fillers. Or lower the extent, and cut to fit it. {saving}"
        report.warning("under-extent", place, message, hint)


def _count(number: float, thing: str) -> str:
    return f"{round(number)} {thing}{'s' * (round(number) != 1)}"


def _lines(laid: PlacedShare, grid: Grid) -> float:
    head = laid.heading.box.height if laid.heading else 0
    return laid.fill.lines + grid.snap(head) / grid.leading * grid.columns


def _area(placed_ad: PlacedAd, grid: Grid) -> float:
    width, height = placed_ad.box[2:] if placed_ad.box else (grid.width, grid.depth)
    return width / grid.width * grid.columns * height / grid.leading


def _nearest(laid: list[PlacedShare]) -> str:
    """The articles with the fewest lines on their last page. One-page ones are a last resort."""
    last = {event.cast.story.name: event for event in laid if event.fill.done}
    ends = sorted(
        (bool(event.heading) and not event.tail, round(event.fill.lines), name)
        for name, event in last.items()
        if name.endswith(".md")
    )
    named = sorted(end[1:] for end in ends[:NAMED])
    return ", ".join(f"{name} (cut {_count(lines, 'line')})" for lines, name in named)


def report_blanks(pages: list[Page], schedule: Schedule, report: Report) -> None:
    if blank := [page.folio for page in pages if not page.frames]:
        which = f"page {blank[0]} is" if len(blank) == 1 else f"pages {', '.join(blank)} are"
        hint = "Put an ad there, add fillers to the pool, or relax a start, on_page or extent."
        report.warning("blank-page", schedule.place, f"{which} blank", hint)


def report_unmet(pages: list[Page], schedule: Schedule, report: Report) -> None:
    """Warn of `near` and `start: run-on`, which are met only where there is room."""
    frames = [(n, frame) for n, page in enumerate(pages, 1) for frame in page.frames]
    for entries in (schedule.entries, schedule.insert):
        stories = [entry for entry in entries if isinstance(entry, Story)]
        for ad in (entry for entry in entries if isinstance(entry, Ad) and entry.near):
            spreads = {n // 2 for n, frame in frames if frame.story == ad.near}
            for n in (n for n, frame in frames if any(p.take == ad.take for p in frame.pastes[:1])):
                if n // 2 not in spreads:
                    message = (
                        f"{ad.name} is on page {pages[n - 1].folio}, out of sight of {ad.near}"
                    )
                    hint = "Give it a smaller size, or a page with on_page."
                    report.warning("ad-not-near", ad.place, message, hint)
        for story in (story for story in stories[1:] if story.start == "run-on"):
            tops = (f.box.y for _, f in frames if f.story == story.name and f.role == "opener")
            if next(tops, None) == schedule.grid.top:
                message = f"{story.name} starts a new page, having no room to run on"
                hint = "Take out its start, or cut copy."
                report.warning("no-run-on", story.place, message, hint)

"""Checks the finished plan against each manual control, so that none is passed over in silence."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from pipeline.makeup.partial_plan import PartialPlan, PlacedShare
from pipeline.model.schedule import Control
from pipeline.support.diagnostics import Place, Report

Fault = tuple[Place, str, str]


class BlockPlace(NamedTuple):
    """The column that holds some of a block."""

    page: int
    band: int
    column: int
    heads_column: bool
    heads_page: bool


def report_controls(plan: PartialPlan, prefix: str, report: Report) -> None:
    stories: dict[str, list[PlacedShare]] = defaultdict(list)
    for event in plan.events():
        if isinstance(event, PlacedShare):
            stories[event.cast.story.name].append(event)
    for pages in stories.values():
        for place, message, hint in (
            *_unmet_in_text(pages),
            *_unmet_by_floats(pages, prefix),
            *_unmet_by_jump(pages),
        ):
            report.warning("not-honoured", place, message, hint)


def _block_places(pages: list[PlacedShare]) -> dict[int, list[BlockPlace]]:
    spots: dict[int, list[BlockPlace]] = defaultdict(list)
    for share in pages:
        first = share is not pages[0]
        for band, (_, filled) in enumerate(share.fill.bands):
            for poured in filled.columns:
                for index, run in enumerate(poured.text.runs):
                    spots[run.block].append(
                        BlockPlace(share.page, band, poured.column, not index, first)
                    )
                    first = False
    return spots


def _unmet_in_text(pages: list[PlacedShare]) -> Iterator[Fault]:
    controls = pages[0].cast.story.controls
    spots = _block_places(pages) if controls else {}
    for control in controls:
        if reason := _refusal(control, pages, spots):
            yield control.place, *reason


def _refusal(
    control: Control, pages: list[PlacedShare], spots: dict[int, list[BlockPlace]]
) -> tuple[str, str] | None:
    story_flow = pages[0].cast.story_flow
    start = story_flow.marks.get(control.cue, 0)
    blocks = range(start, story_flow.marks.get(control.until, start))
    match control.kind:
        case "keep" if len({spot[:3] for block in blocks for spot in spots.get(block, ())}) > 1:
            return "this is too long to keep in one column", "Keep less of it together."
        case "fit" if (achieved := story_flow.fitted.get(control.cue, 0)) != control.lines:
            way = "shorter" if control.lines < 0 else "longer"
            message = f"this is set {abs(achieved)} of the {abs(control.lines)} lines {way}"
            return message, "Let the fit take in more paragraphs of plain text, or edit them."
        case "jump":
            ends = (share.fill.end.text[:2] for share in pages if share.jumps)
            if (start, 0) not in ends:
                return "the story cannot jump from here", "Put ::jump between two paragraphs."
        case "column" | "page":
            floated = control.kind == "page" and any(queued.overleaf for queued in story_flow.queue)
            spot = next(iter(spots.get(start, ())), None)
            made = spot and (spot.heads_page if control.kind == "page" else spot.heads_column)
            if not (start and (made or (floated and not spot))):
                hint = "Put it between two paragraphs; start: new-page moves a whole story."
                return f"the {control.kind} cannot be broken here", hint
    return None


def _unmet_by_floats(pages: list[PlacedShare], prefix: str) -> Iterator[Fault]:
    seen = set()
    for share in pages:
        for placed in share.fill.floats:
            spec = placed.queued.spec
            if spec.take in seen or not spec.place:
                continue
            seen.add(spec.take)
            if spec.on_page not in (None, share.page):
                span = ", ".join(f"{prefix}{other.page}" for other in pages)
                message = f"this is on page {prefix}{share.page}, not {prefix}{spec.on_page}"
                hint = f"Its story is on {span}. Floats keep their order, and must fit the page."
                yield spec.place, message, hint
            if spec.span and placed.queued.span > spec.span:
                message = f"this needs {placed.queued.span} columns, so its span is not {spec.span}"
                yield spec.place, message, "Make it narrower, or take out its span."
            if spec.column not in (None, placed.column + 1):
                message = f"this starts in column {placed.column + 1}, not {spec.column}"
                yield (
                    spec.place,
                    message,
                    f"It is {placed.queued.span} wide: change one of the two.",
                )


def _unmet_by_jump(pages: list[PlacedShare]) -> Iterator[Fault]:
    story = pages[0].cast.story
    landed = next((share.page for share in pages if share.tail), None)
    if story.jump_to and landed != story.jump_to:
        went = f"jumps to page {landed}" if landed else "does not jump"
        hint = "Name a later page that is not fixed, and see that the story is over a page long."
        yield story.place, f"{story.name} {went}, though jump_to is {story.jump_to}", hint
    before = sum(not share.tail for share in pages)
    if story.jump_after and before != story.jump_after and (landed or before > story.jump_after):
        went = f"jumps after page {before} of its own" if landed else "does not jump"
        hint = "A story jumps only from running text, and not where its pages are locked."
        yield story.place, f"{story.name} {went}, though jump_after is {story.jump_after}", hint

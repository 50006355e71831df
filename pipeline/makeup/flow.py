"""Galleys joined end to end, as the one run of blocks that a story's columns are cut from.

`story_flow_of` joins a story's text with what stays in it, queues its floats, and finds its manual
controls.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from pipeline.model.flatplan import Galleys, Paste
from pipeline.model.galley import Block
from pipeline.model.grid import Grid
from pipeline.model.schedule import Float, Story

LONG_NOTES = 0.4  # of the page's depth: beyond this, footnotes carry over to the next column
INLINE_GAP = 0.6  # lines above and below a table or figure that stays in the text
SHORT_TABLE = 0.4  # of the page's depth: a deeper one may as well be continued


class Cursor(NamedTuple):
    """How far a flow has been placed."""

    block: int = 0
    slug: int = 0
    setting: int = 0
    note: int = 0  # footnote slugs placed
    calls: int = 0  # footnotes called


class Part(NamedTuple):
    """A block of a flow, with the take that it came from."""

    take: str
    number: int  # within its galley
    block: Block
    space: float
    headers: tuple[float, ...]  # the heights of its galley's repeated headers
    calls: int


class NoteSlug(NamedTuple):
    block: int
    slug: int
    top: float
    bottom: float


def parts_of(take: str, galleys: Galleys) -> list[Part]:
    galley = galleys[take]
    headers = tuple(header.bottom for header in galley.headers)
    return [
        Part(
            take, number, block, block.space, headers, max(s.calls for s in block.settings[0].slugs)
        )
        for number, block in enumerate(galley.blocks)
    ]


class Notes:
    """A story's footnotes as one run of slugs. Its galley has a cue at the end of each note."""

    def __init__(
        self, take: str | None, rule: str | None, galleys: Galleys, grid: Grid, whole: bool = False
    ) -> None:
        """`whole` forbids dividing a note only to fill a column."""
        self.whole = whole
        self.take, self.rule = take or "", rule
        self.rule_height = galleys[rule].height if rule else 0.0
        self.cap = LONG_NOTES * grid.depth
        self.slugs: list[NoteSlug] = []
        self.ends = [0]
        if take:
            y, counts = 0.0, [0]
            for number, block in enumerate(galleys[take].blocks):
                y += block.space
                for index, slug in enumerate(block.settings[0].slugs):
                    self.slugs.append(NoteSlug(number, index, y + slug.top, y + slug.bottom))
                y += block.settings[0].height
                counts.append(len(self.slugs))
            self.ends += [counts[blocks] for blocks in sorted(galleys[take].cues.values())]

    def due(self, calls: int) -> int:
        """How many slugs the first `calls` footnotes have."""
        return self.ends[min(calls, len(self.ends) - 1)]

    def height(self, start: int, stop: int) -> float:
        if stop <= start:
            return 0.0
        return self.rule_height + self.slugs[stop - 1].bottom - self.slugs[start].top

    def needed(self, start: int, calls: int, cap: float) -> float:
        """The room to keep for notes: all of them or, past `cap`, enough to begin the last."""
        due = self.due(calls)
        whole = self.height(start, due)
        if whole <= cap:
            return whole
        return max(cap, self.height(start, min(self.due(calls - 1) + 2, due)))

    def pastes(self, start: int, stop: int) -> list[Paste]:
        origin = self.slugs[start].top - self.rule_height
        return [
            Paste(self.take, note.block, 0, note.slug, note.slug + 1, note.top - origin)
            for note in self.slugs[start:stop]
        ]


class Flow:
    """The blocks of a story or a float in reading order, and the settings chosen for them."""

    def __init__(
        self, parts: Iterable[Part], notes: Notes, grid: Grid, leading: float | None = None
    ) -> None:
        """With a `leading` of its own, its lines have their own grid, from the top of each band.

        The bands themselves stay on the page's, and so does whatever shares the page.
        """
        self.parts = list(parts)
        self.notes = notes
        self.grid = grid
        self.baselines = replace(grid, leading=leading) if leading else grid
        self.picks: dict[int, int] = {}  # blocks that take another setting than their best
        self.settled: set[int] = set()  # blocks whose setting the editor has chosen
        self.column_breaks: list[int] = []  # blocks that must head a column
        self.page_breaks: list[int] = []  # and those that must wait for another page
        heights = (part.space + part.block.settings[0].height for part in self.parts)
        self._tops = [0.0, *accumulate(heights)]

    def between(self, cursor: Cursor, stop: int) -> float:
        """About how deep the text is from the cursor up to a block."""
        if cursor.block >= stop:
            return 0.0
        part = self.parts[cursor.block]
        passed = part.space + part.block.settings[cursor.setting].slugs[cursor.slug].top
        return self._tops[stop] - self._tops[cursor.block] - passed

    def stop(self, cursor: Cursor, stops: list[int], otherwise: int) -> int:
        """The first of the blocks `stops` after the cursor, or `otherwise` if that is sooner."""
        return min([otherwise, *(block for block in stops if block > cursor.block)])

    def finished(self, cursor: Cursor, stop: int | None = None) -> bool:
        """Whether the text up to `stop` is placed, with every footnote that it calls."""
        stop = len(self.parts) if stop is None else stop
        return cursor.block >= stop and cursor.note >= self.notes.due(cursor.calls)

    def options(self, block: int) -> list[tuple[float, int, int]]:
        """A block's other settings: how much worse each is, its index and the lines it adds."""
        settings = self.parts[block].block.settings
        now = self.picks.get(block, 0)
        return [
            (setting.strain + 0.2, index, len(setting.slugs) - len(settings[now].slugs))
            for index, setting in enumerate(settings)
            if index != now and block not in self.settled
        ]


class QueuedFloat(NamedTuple):
    """A float, with what make-up needs of its galley."""

    spec: Float
    after: int  # the blocks of text that come before its mention
    flow: Flow
    span: int
    turned: bool
    overleaf: bool = False  # it comes straight after a page break
    least: float = 0  # the two halves of a pair are given one depth, so that their tops meet

    @property
    def takes_page(self) -> bool:
        return self.spec.page or self.turned


@dataclass
class StoryFlow:
    """One version of a story, ready to be cut into columns."""

    flow: Flow
    queue: list[QueuedFloat] = field(default_factory=list)
    short: set[str] = field(default_factory=set)  # in the text, and best kept whole
    movable: set[str] = field(default_factory=set)  # in the text, but not by the author's wish
    marks: dict[str, int] = field(default_factory=dict)  # the block that follows each cue
    fitted: dict[str, int] = field(default_factory=dict)  # the lines that each fit came to
    jump_at: int | None = None


def story_flow_of(
    story: Story, galleys: Galleys, grid: Grid, quotes: int, moved: frozenset[str]
) -> StoryFlow:
    """Splice one-column inline floats into the text at their cues, and queue the others.

    Only the first `quotes` optional floats are used. Those in `moved` are queued even if inline.
    """
    body, cues = parts_of(story.body, galleys), galleys[story.body].cues
    spare = [spec for spec in story.floats if spec.optional][quotes:]
    floats = {spec.take: spec for spec in story.floats if spec not in spare}
    break_cues = {control.cue for control in story.controls if control.kind in ("page", "jump")}
    no_notes = Notes(None, None, galleys, grid)
    story_flow = StoryFlow(Flow([], no_notes, grid))
    parts: list[Part] = []
    taken, last_break = 0, -1
    for cue in [*(take for take in floats if take not in cues), *cues]:
        parts += body[taken : (taken := cues.get(cue, 0))]
        story_flow.marks[cue] = len(parts)
        last_break = len(parts) if cue in break_cues else last_break
        if cue not in floats or not (own := parts_of(cue, galleys)):
            continue
        spec, galley = floats[cue], galleys[cue]
        fits_column = galley.span == 1 and not (spec.page or galley.turned)
        if spec.inline and cue not in moved and fits_column:
            if galley.height <= SHORT_TABLE * grid.depth:
                story_flow.short.add(cue)
            if not spec.at and _may_move(galley.height, taken, body, cues):
                story_flow.movable.add(cue)
            gap = INLINE_GAP * grid.leading
            parts += [own[0]._replace(space=gap), *own[1:]]
            body[taken : taken + 1] = [
                part._replace(space=max(part.space, gap)) for part in body[taken : taken + 1]
            ]
        else:
            flow, after = Flow(own, no_notes, grid), len(parts)
            story_flow.queue.append(
                QueuedFloat(spec, after, flow, galley.span, galley.turned, after == last_break)
            )
    notes = Notes(story.notes, story.note_rule, galleys, grid, story.whole_notes)
    story_flow.flow = Flow([*parts, *body[taken:]], notes, grid, story.leading)
    for n, (first, second) in enumerate(pairwise(story_flow.queue)):
        if first.spec.leads:
            depth = max(galleys[half.spec.take].height for half in (first, second))
            story_flow.queue[n : n + 2] = [half._replace(least=depth) for half in (first, second)]
    _apply_controls(story, story_flow)
    _pass_backlogs(story_flow, story.columns * grid.depth, galleys)
    return story_flow


def _pass_backlogs(story_flow: StoryFlow, page: float, galleys: Galleys) -> None:
    """Move each elastic photograph ahead of over a `page` of tables that come just before it.

    They would keep it pages from its mention. The first keeps its turn, and the rest now follow it.
    """
    queue, flow = story_flow.queue, story_flow.flow

    def is_passed(other: QueuedFloat, mention: int) -> bool:
        spec = other.spec
        is_held = spec.figure or spec.photo or spec.side or spec.on_page or other.overleaf
        breaks = any(other.after <= block <= mention for block in flow.page_breaks)
        return not (is_held or breaks) and flow.between(Cursor(other.after), mention) < page / 2

    for n, queued in enumerate(list(queue)):
        first = n
        while queued.spec.is_elastic and first and is_passed(queue[first - 1], queued.after):
            first -= 1
        backlog = queue[first:n]
        if sum(galleys[each.spec.take].height * each.span for each in backlog) > page:
            passed = (each._replace(after=queued.after) for each in backlog[1:])
            queue[first + 1 : n + 1] = [queued, *passed]


def _may_move(depth: float, cue: int, body: list[Part], cues: dict[str, int]) -> bool:
    """Whether an inline float may leave the text: no subhead leads to it, and enough follows."""
    if cue and body[cue - 1].block.settings[0].slugs[-1].keep:
        return False
    later = sorted(at for at in cues.values() if at >= cue)[1:]
    following = body[cue : min(later, default=len(body))]
    return sum(part.block.settings[0].height for part in following) >= depth


def _apply_controls(story: Story, story_flow: StoryFlow) -> None:
    flow = story_flow.flow
    for control in story.controls:
        if (block := story_flow.marks.get(control.cue)) is None:
            continue
        if control.kind == "column":
            flow.column_breaks.append(block)
        elif control.kind == "page":
            flow.page_breaks.append(block)
        elif control.kind == "jump" and 0 < block < len(flow.parts):
            flow.page_breaks.append(block)
            story_flow.jump_at = block
        elif control.kind == "fit":
            blocks = range(block, story_flow.marks.get(control.until, block))
            story_flow.fitted[control.cue] = _fit(flow, blocks, control.lines)


def _fit(flow: Flow, blocks: range, lines: int) -> int:
    """Reset paragraphs a line at a time, the least strained first. Gives the lines achieved."""
    step, achieved = 1 if lines > 0 else -1, 0
    while achieved != lines and (
        offers := [
            (strain, block, setting)
            for block in blocks
            for strain, setting, added in flow.options(block)
            if added == step
        ]
    ):
        _, block, flow.picks[block] = min(offers)
        achieved += step
    flow.settled.update(blocks)
    return achieved

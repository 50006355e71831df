"""A story's text joined with what stays in it, its floats queued, and its manual controls found."""

from dataclasses import dataclass, field
from itertools import pairwise

from pipeline.makeup.band import QueuedFloat
from pipeline.makeup.flow import Flow, Notes, Part, parts_of
from pipeline.model.flatplan import Galleys
from pipeline.model.grid import Grid
from pipeline.model.schedule import Story

INLINE_GAP = 0.6  # lines above and below a table or figure that stays in the text
SHORT_TABLE = 0.4  # of the page's depth: a deeper one may as well be continued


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
    story_flow.flow = Flow([*parts, *body[taken:]], notes, grid)
    for n, (first, second) in enumerate(pairwise(story_flow.queue)):
        if first.spec.leads:
            depth = max(galleys[half.spec.take].height for half in (first, second))
            story_flow.queue[n : n + 2] = [half._replace(least=depth) for half in (first, second)]
    _apply_controls(story, story_flow)
    return story_flow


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

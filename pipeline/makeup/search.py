"""The search for the best flatplan: entry by entry, keeping the most promising drafts."""

from collections.abc import Iterator
from functools import partial
from math import ceil

from pipeline.makeup.candidates import Candidates
from pipeline.makeup.costs import COSTS
from pipeline.makeup.demands import ImpossibleError, conflict, fixed_ads
from pipeline.makeup.free_space import FreeSpace
from pipeline.makeup.lock_layout import Held
from pipeline.makeup.pager import Pager
from pipeline.makeup.partial_plan import PartialPlan
from pipeline.model.flatplan import Galleys
from pipeline.model.grid import Grid
from pipeline.model.schedule import Ad, Story

BEAM = 24  # drafts kept for their cost alone
PAGE_COUNTS = 16  # under a fixed page or extent, the best draft of so many lengths is kept too


class Search:
    def __init__(self, held: Held, galleys: Galleys, grid: Grid, tight: bool) -> None:
        """`tight` says that the number of pages matters as well as their quality."""
        entries = self.entries = held.entries
        self.held, self.grid = held, grid
        fixed = fixed_ads(entries, grid, held.fixed)
        self.pager = Pager(grid, galleys, fixed, held.with_text, held.ads_only)
        self.tight = tight or any(isinstance(e, Story) and e.on_page for e in entries)

    def drafts(self) -> list[PartialPlan]:
        """The best drafts that hold every entry; tails and ads may still be waiting."""
        drafts = [PartialPlan()]
        for laid in self.held.laid:
            drafts[0].trail = (laid, drafts[0].trail)
        before: Story | None = None
        stories = {entry.name for entry in self.entries if isinstance(entry, Story)}
        for entry in self.entries:
            if isinstance(entry, Ad):
                for draft in drafts if not (entry.on_page or entry.near in stories) else ():
                    draft.ads = (*draft.ads, entry)
                continue
            options = Candidates(self.pager, entry, self.entries)
            after = partial(self._resumed, options) if entry.locked else options.after
            found = [option for draft in drafts for option in after(draft)]
            if not found:
                raise ImpossibleError(conflict(*options.blame(before, drafts)), story=entry.name)
            drafts, before = self._best(found), entry
        return drafts

    def _resumed(self, options: Candidates, draft: PartialPlan) -> Iterator[PartialPlan]:
        """The draft past a locked story's frames, with whatever of it goes on to free pages."""
        page, frames, going_on, target = self.held.rests[options.story.name]
        self.pager.pass_over(draft := draft.copy(), page)
        draft.ads = (*draft.ads, *options.near)
        if going_on:
            draft.room = FreeSpace()
            if not going_on.jumps:
                yield from options.resume(draft, going_on, frames)
                return
            draft.send_on(going_on, target)
        yield draft

    def _best(self, drafts: list[PartialPlan]) -> list[PartialPlan]:
        """Drafts that stand alike have the same future, so only the cheapest of them is kept."""

        def outlook(draft: PartialPlan) -> float:
            # About half of the room left on the page will stay blank.
            missed = sum(tail.origin < (tail.target or 0) < draft.page for tail in draft.tails)
            blank = draft.room.lines(self.grid) / 2 if draft.room else 0
            return draft.cost + blank + missed * COSTS["unmet"]

        distinct: dict[object, PartialPlan] = {}
        for draft in sorted(drafts, key=outlook):
            waiting = tuple(tail.cast.story.name for tail in draft.tails)
            top = draft.room and draft.room.top // (3 * self.grid.leading)
            distinct.setdefault((draft.page, top, waiting, len(draft.ads)), draft)
        kept = list(distinct.values())
        best, rest = kept[:BEAM], kept[BEAM:]
        if self.tight:
            lengths = {(d.page, round(sum(t.pages for t in d.tails))): d for d in reversed(rest)}
            spread = [lengths[key] for key in sorted(lengths)]
            best += spread[:: ceil(len(spread) / PAGE_COUNTS) or 1]
        return best

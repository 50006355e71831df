"""The search for the cheapest flatplan: a beam search over the running order.

A state is a `PartialPlan`: the page reached, the space left on it, the tails and ads that wait for
a place, and the cost so far (see `costs`). Each story in turn extends every kept plan in all the
ways that `Candidates` offers. An ad only joins each plan's queue, from which `Pager` places it.

The new plans are then pruned. They are ranked by their cost, plus a guess at what they have yet to
pay. Plans on the same page, with about the same space left and the same things waiting, have much
the same future, so only the first of them is kept; and of those, the best `BEAM`. Under an extent
or a fixed page, a dear plan may be the only one of the right length, so the best plans of other
lengths are kept too. The search is repeatable, but not exhaustive.
"""

from collections.abc import Iterator
from functools import partial
from math import ceil

from pipeline.makeup import costs
from pipeline.makeup.candidates import Candidates
from pipeline.makeup.demands import ImpossibleError, conflict, fixed_ads
from pipeline.makeup.lock_layout import Held
from pipeline.makeup.pager import Pager
from pipeline.makeup.partial_plan import FreeSpace, PartialPlan
from pipeline.model.flatplan import Galleys
from pipeline.model.grid import Grid
from pipeline.model.schedule import Ad, Story

BEAM = 24  # plans kept for their cost alone
PAGE_COUNTS = 16  # under a fixed page or extent, the best plan of so many lengths is kept too


class Search:
    """One run of the search, over the main book or the insert."""

    def __init__(self, held: Held, galleys: Galleys, grid: Grid, tight: bool) -> None:
        """`tight` says that the number of pages matters as well as their quality."""
        entries = self.entries = held.entries
        self.held, self.grid = held, grid
        fixed = fixed_ads(entries, grid, held.fixed)
        self.pager = Pager(grid, galleys, fixed, held.with_text, held.ads_only)
        self.tight = tight or any(isinstance(e, Story) and e.on_page for e in entries)

    def plans(self) -> list[PartialPlan]:
        """The best plans that hold every story; tails and ads may still be waiting."""
        plans = [PartialPlan()]
        for share in self.held.laid:
            plans[0].history = (share, plans[0].history)
        before: Story | None = None
        stories = {entry.name for entry in self.entries if isinstance(entry, Story)}
        for entry in self.entries:
            if isinstance(entry, Ad):
                for plan in plans if not (entry.on_page or entry.near in stories) else ():
                    plan.ads = (*plan.ads, entry)
                continue
            options = Candidates(self.pager, entry, self.entries)
            after = partial(self._resumed, options) if entry.locked else options.after
            found = [option for plan in plans for option in after(plan)]
            if not found:
                raise ImpossibleError(conflict(*options.blame(before, plans)), story=entry.name)
            plans, before = self._best(found), entry
        return plans

    def _resumed(self, options: Candidates, plan: PartialPlan) -> Iterator[PartialPlan]:
        """The plan past a locked story's frames, with any of it that runs on to free pages."""
        page, frames, continuing, target = self.held.resumptions[options.story.name]
        self.pager.pass_over(plan := plan.copy(), page)
        plan.ads = (*plan.ads, *options.near)
        if continuing:
            plan.room = FreeSpace()
            if not continuing.jumps:
                yield from options.resume(plan, continuing, frames)
                return
            plan.lay_with_jump(continuing, target)
        yield plan

    def _best(self, plans: list[PartialPlan]) -> list[PartialPlan]:
        """Prune the plans to those worth extending."""

        def outlook(plan: PartialPlan) -> float:
            # About half of the room left on the page will stay blank.
            missed = sum(tail.origin < (tail.target or 0) < plan.page for tail in plan.tails)
            blank = plan.room.lines(self.grid) / 2 if plan.room else 0
            return plan.cost + blank + missed * costs.UNMET.weight

        distinct: dict[object, PartialPlan] = {}
        for plan in sorted(plans, key=outlook):
            waiting = tuple(tail.cast.story.name for tail in plan.tails)
            top = plan.room and plan.room.top // (3 * self.grid.leading)
            distinct.setdefault((plan.page, top, waiting, len(plan.ads)), plan)
        kept = list(distinct.values())
        best, rest = kept[:BEAM], kept[BEAM:]
        if self.tight:
            lengths = {(d.page, round(sum(t.pages for t in d.tails))): d for d in reversed(rest)}
            spread = [lengths[key] for key in sorted(lengths)]
            best += spread[:: ceil(len(spread) / PAGE_COUNTS) or 1]
        return best

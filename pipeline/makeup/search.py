"""The search for the cheapest flatplan: a beam search over the running order.

A state is a `PartialPlan`: the page reached, the space left on it, the tails and ads that wait for
a place, and the cost so far (see `costs`). Each story in turn extends every kept plan in all the
ways that `Candidates` offers. An ad only joins each plan's queue, from which `Pager` places it.
A part-page ad that the next story could not keep company is also tried one story early.

The new plans are then pruned. They are ranked by their cost, plus a guess at what they have yet to
pay. Plans on the same page, with about the same space left and the same things waiting, have much
the same future, so only the first of them is kept; and of those, the best `BEAM`. How much white
is left in the end depends on how far a plan has got, so the best at other stages are kept as well.
Under an extent or a fixed page, a dear plan may be the only one of the right length, so the best
plans of other lengths are kept too. The search is repeatable, but not exhaustive.

If the best plan is too long or too short for the extent, the search is run again (`steered`). The
first run shows how much room the stories still to come would take, so each plan can now be charged
for the pages by which it is on course to miss. That shares the difference among all the stories.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from functools import partial
from math import ceil, inf
from operator import itemgetter

from pipeline.makeup import copyfit, costs
from pipeline.makeup.candidates import OUTSIDE_CHANCE, STAGE, Candidates
from pipeline.makeup.demands import ImpossibleError, conflict, fixed_ads
from pipeline.makeup.lock_layout import Held
from pipeline.makeup.pager import NEVER, Pager
from pipeline.makeup.partial_plan import FreeSpace, PartialPlan
from pipeline.model.flatplan import Galleys
from pipeline.model.schedule import Ad, Schedule, Story

BEAM = 24  # plans kept for their cost alone
NARROW_BEAM = 8  # which is enough beside the stages, unless pages are demanded
STAGES = 40  # and plans kept because no cheaper one has got about as far
PAGE_COUNTS = 16  # under a fixed page or extent, the best plan of so many lengths is kept too
NEAR_EXTENT = 0.2  # of a page: a plan that is no shorter than its extent by this is left alone
OFF_COURSE = 600  # the outlook for missing the extent by a page, with no pages to come to mend it


class Search:
    """The search over the main book or the insert."""

    def __init__(self, held: Held, galleys: Galleys, schedule: Schedule, tight: bool) -> None:
        """`tight` says that the number of pages matters as well as their quality."""
        entries = self.entries = held.entries
        self.held, self.grid = held, schedule.grid
        fixed = fixed_ads(entries, self.grid, held.fixed)
        self.pager = Pager(schedule, galleys, fixed, held.with_text, held.ads_only)
        self.tight = tight or any(isinstance(e, Story) and e.on_page for e in entries)
        stories = [entry for entry in entries if isinstance(entry, Story)]
        floats = [spec for story in stories for spec in story.floats]
        pins = (*(spec.on_page for spec in floats), *(story.jump_to for story in stories))
        # Photographs give each story many lengths. Unless a page number matters, plans that differ
        # by whole spreads have the same future, and would crowd the rest out of the beam.
        is_free = schedule.is_elastic and not (self.tight or any(pins) or schedule.lock)
        self.last_fixed = max(fixed, default=0) if is_free else NEVER
        self._candidates: dict[str, Candidates] = {}

    def steered(self, first: PartialPlan, pages: int) -> list[PartialPlan]:
        """More plans, aimed at so many pages, if the best of the `first` search is not near it."""
        length = first.length(self.grid)
        growing = [each for each in self._candidates.values() if each.casts[0].layout]
        is_filled = pages - length < NEAR_EXTENT or (self.pager.has_fillers and not growing)
        if not self.pager.copyfits or (length <= pages and is_filled):
            return []
        for options in growing if length < pages else ():
            options.may_grow, options.sequels = True, {}
        to_come = [length - so_far for so_far in first.lengths]
        try:
            return self.plans([(pages - NEAR_EXTENT / 2 - later, later) for later in to_come])
        except ImpossibleError:  # it has lost the only plans that meet a fixed page
            return []

    def plans(self, course: Sequence[tuple[float, float]] = ()) -> list[PartialPlan]:
        """The best plans that hold every story; tails and ads may still be waiting.

        A `course` has the length to aim at after each story, and the pages that are then to come.
        """
        plans = [PartialPlan()]
        for share in self.held.laid:
            plans[0].history = (share, plans[0].history)
        plans[0].coupons = self._fixed_coupons()
        stories = [entry for entry in self.entries if isinstance(entry, Story)]
        plans[0].ads, *queues = self._queues(stories)
        for n, (story, queue) in enumerate(zip(stories, queues, strict=True)):
            if not (options := self._candidates.get(story.name)):
                options = Candidates(self.pager, story, self.entries, self.last_fixed)
                self._candidates[story.name] = options
            after = partial(self._resumed, options) if story.locked else options.after
            found = [option for plan in plans for option in after(plan)]
            if not found and options.misses:
                miss = copyfit.missed_pages(story, min(options.misses, key=abs), self.pager.galleys)
                raise ImpossibleError(miss, story=story.name)
            if not found:
                blame = options.blame(stories[n - 1] if n else None, plans)
                raise ImpossibleError(conflict(*blame), story=story.name)
            early = self._early(options, plans, queue, stories[n + 1 :])
            for plan in found:
                if any(ad.facing for ad in plan.ads):
                    plan.charge(costs.LATE_SPREAD, 1)
                if queue:
                    plan.ads = (*plan.ads, *queue)
            wide = not (self.pager.has_fillers or all(s.feature for s in stories[n + 1 : n + 2]))
            plans = self._best(found, course[n] if course else None, wide) + early
            for plan in plans if self.tight else ():
                plan.lengths += (plan.length(self.grid),)
        return plans

    def _fixed_coupons(self) -> tuple[tuple[int, str], ...]:
        ads, fixed = self.pager.ads, (ad for on in self.pager.fixed.values() for ad in on)
        found = [(ad.page, ad.take) for ad in fixed if ad.take in ads and ads[ad.take].coupon]
        laid = ((share.page, share.cast.story) for share in self.held.laid)
        return (*found, *((page, story.name) for page, story in laid if story.coupon))

    def _queues(self, stories: list[Story]) -> list[tuple[Ad, ...]]:
        """The ads that start to wait before the first story, and those that do after each."""
        names = {story.name for story in stories}
        queues: list[tuple[Ad, ...]] = [()]
        for entry in self.entries:
            if isinstance(entry, Story):
                queues.append(())
            elif not (entry.on_page or entry.near in names):
                queues[-1] += (entry,)
        return queues

    def _early(
        self,
        options: Candidates,
        plans: list[PartialPlan],
        queue: tuple[Ad, ...],
        later: list[Story],
    ) -> list[PartialPlan]:
        """Plans in which a story takes in the part-page ads that follow it.

        They are wanted only where those ads might be left a page of their own: at the end of the
        book, or before a story that may pass a page over or will not share one.
        """
        small = tuple(ad for ad in queue if ad.size)
        aloof = all(s.start in ("left", "right") or s.on_page or s.alone for s in later[:1])
        story = options.story
        if not (small and aloof and self.pager.minds_ads) or story.locked or story.alone:
            return []
        options = copy(options)
        options.early, options.starts, options.sequels = small, {}, {}
        found = self._best([option for plan in plans for option in options.after(plan)])
        for plan in found:
            plan.charge(costs.EARLY_AD)
            plan.ads = (*plan.ads, *(ad for ad in queue if not ad.size))
        return found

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

    def _best(
        self, plans: list[PartialPlan], aim: tuple[float, float] | None = None, wide: bool = False
    ) -> list[PartialPlan]:
        """Prune the plans to those worth extending.

        More are kept if `wide`: a department is next, which has little leeway to close a hole.
        """

        def outlook(plan: PartialPlan) -> float:
            # About half of the room left on the page will stay blank.
            missed = sum([t.origin < t.target < plan.page for t in plan.tails if t.target])
            blank = plan.room.lines(self.grid) / 2 if plan.room else 0
            astray = (plan.length(self.grid) - aim[0]) ** 2 / (1 + max(aim[1], 0)) if aim else 0
            return plan.cost + blank + missed * costs.UNMET.weight + astray * OFF_COURSE

        ranked = sorted([(outlook(plan), plan) for plan in plans], key=itemgetter(0))
        copyfits, steps = self.pager.copyfits, self.grid.lines / STAGE * self.pager.copyfits
        beam = NARROW_BEAM if copyfits and not self.tight else BEAM
        hopeless = ranked[0][0] + OUTSIDE_CHANCE * (1 + wide) if ranked and copyfits else -inf
        best: list[PartialPlan] = []
        rest: list[PartialPlan] = []
        kinds: set[object] = set()
        stages: set[object] = set()
        for rank, plan in ranked:
            if rank >= hopeless and len(best) >= beam and (aim or not self.tight):
                break
            waiting = [(t.cast.story.name, round(t.pages * steps)) for t in plan.tails]
            top = plan.room and plan.room.top // (3 * self.grid.leading)
            backed = bool(plan.coupons) and plan.backs_coupon(plan.page + 1, "")
            kind = (_page(plan, self.last_fixed), top, len(plan.ads), backed, *waiting)
            if kind in kinds:
                continue
            kinds.add(kind)
            stage = self._stage(plan)
            is_first = rank < hopeless and stage not in stages
            has_room = len(best) < beam + STAGES * (1 + 2 * wide)
            (best if len(best) < beam or (is_first and has_room) else rest).append(plan)
            stages.add(stage)
        if self.tight and not aim:
            lengths = {(d.page, round(sum(t.pages for t in d.tails))): d for d in reversed(rest)}
            spread = [lengths[key] for key in sorted(lengths)]
            best += spread[:: ceil(len(spread) / PAGE_COUNTS) or 1]
        return best

    def _stage(self, plan: PartialPlan) -> tuple[int, int, int]:
        """How far a plan has got, roughly: its page, the depth reached, and the tails to come."""
        step = STAGE * self.grid.leading
        tails = sum([tail.pages for tail in plan.tails]) * self.grid.depth
        return (
            _page(plan, self.last_fixed),
            round((plan.room.top if plan.room else 0) / step),
            ceil(tails / step),
        )


def _page(plan: PartialPlan, last_fixed: int) -> int:
    """A plan's page, or past `last_fixed` just its side, which is then all that can matter."""
    return plan.page if plan.page <= last_fixed else -(plan.page % 2)

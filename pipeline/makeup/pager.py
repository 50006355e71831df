"""The moves that a partial plan can make: turn the page, place an ad or a tail, lay a story."""

from collections.abc import Collection, Iterator, Sequence

from pipeline.makeup import costs
from pipeline.makeup.band import Space, State
from pipeline.makeup.castoff import CastOff
from pipeline.makeup.demands import ImpossibleError
from pipeline.makeup.partial_plan import (
    FreeSpace,
    Heading,
    PartialPlan,
    PlacedAd,
    PlacedShare,
    Tail,
)
from pipeline.model.flatplan import Box, Galleys
from pipeline.model.grid import centre, side_of
from pipeline.model.schedule import Ad, Head, Schedule
from pipeline.support.diagnostics import Diagnostic

NEVER = 10**9
LEAST_UNDER_HEAD = 2  # lines
LEAST_ABOVE_TAIL = 16  # lines
LEAST_HOLE = 4  # lines deep: less is only the end of a story
LEAST_START = 6  # lines of text under an opener that starts part-way down a page
IDLE_PAGES = 4
LEAST_FOR_COPY = 0.25  # of a page that has several ads
FACING_STEP = 0.1  # of a page: facing photographs that differ by less share their answers
LONE_SHARE = 0.1  # of a page that is free beside its ads, before they look to stand alone
WHOLE_PAGE = FreeSpace()


class Pager:
    """Makes moves on any plan of one book. It knows what is fixed on each page beforehand."""

    def __init__(
        self,
        schedule: Schedule,
        galleys: Galleys,
        fixed: dict[int, list[PlacedAd]],
        with_text: Collection[int] = (),
        ads_only: Collection[int] = (),
    ) -> None:
        """Locked stories stand on the pages `with_text`, and run past those that are `ads_only`."""
        self.grid, self.galleys, self.fixed = schedule.grid, galleys, fixed
        listed = (*schedule.entries, *schedule.insert, *schedule.closing)
        self.ads = {entry.take: entry for entry in listed if isinstance(entry, Ad)}
        # Whether ads are kept in the company of copy, and away from between an opener and its text.
        self.minds_ads = schedule.defaults >= 2
        self.copyfits = schedule.defaults >= 2  # whether stories use all their leeway, unasked
        self.has_fillers = bool(schedule.fillers or schedule.house_ads)
        # The page that the insert will follow, if that is known before the plan is finished.
        self.centre = centre(schedule.extent) if schedule.insert and schedule.extent else None
        self.with_text, self.ads_only = with_text, ads_only
        self.taken = {page for page, ads in fixed.items() if any(not ad.box for ad in ads)}
        self.rooms_closed = 0  # how often it has had room to offer to waiting tails
        # Many plans leave the same room, so what a room offers is worked out once.
        self._spaces: dict[object, tuple[Heading | None, float, Space] | None] = {}

    def turn(
        self, plan: PartialPlan, ads_before: int = NEVER, tails: bool = True, midway: bool = False
    ) -> None:
        """Go to the next page that can take text. Waiting full-page ads take those on the way.

        `midway` through a story, no tail may take a whole page, for it would part the story.
        """
        self.close(plan)
        while plan.room is None:
            self._enter(plan, ads_before)
            for tail in plan.tails if tails and ads_before else ():
                if tail.target == plan.page and tail in plan.tails:
                    self._place_due_tail(plan, tail, midway)

    def pass_over(self, plan: PartialPlan, page: int) -> None:
        """Advance to the end of a page, leaving those on the way to whatever is waiting."""
        self.close(plan)
        while plan.page < page:
            self._enter(plan, NEVER)
            self.close(plan)

    def _enter(self, plan: PartialPlan, ads_before: int) -> None:
        """Step to the next page. The plan has no room there if an ad or a lock takes all of it."""
        plan.page += 1
        if plan.page in self.taken:
            return
        boxes = tuple(placed_ad.box for placed_ad in self.fixed.get(plan.page, ()) if placed_ad.box)
        wanted = any(tail.target == plan.page for tail in plan.tails)
        free = plan.ads and not (boxes or wanted) and plan.page < ads_before
        if free and (ad := self._full_page_ad(plan, ads_before)):
            self._place_waiting_ad(plan, ad, None)
            if other := next((half for half in plan.ads if half.take == ad.facing), None):
                plan.page += 1
                self._place_waiting_ad(plan, other, None)
            return
        plan.room = FreeSpace(0, boxes)
        if plan.page in self.ads_only:
            self.place_small_ads(plan)
            plan.room = None

    def _full_page_ad(self, plan: PartialPlan, ads_before: int) -> Ad | None:
        """The waiting ad to take this page. Ads keep their order; a left one faces a right one."""
        queue = [ad for ad in plan.ads if not (ad.size or ad.near)]
        facing = plan.page + 1
        if [ad.side for ad in queue[:2]] == ["left", "right"] and (
            facing >= ads_before
            or facing in self.fixed
            or any(tail.target == facing for tail in plan.tails)
            or (queue[1].coupon and plan.backs_coupon(facing, queue[1].take))
        ):
            queue = []
        ready = (ad for ad in self._waiting(plan) if not ad.size and (ad.near or ad in queue[:1]))
        return next(ready, None)

    def _place_due_tail(self, plan: PartialPlan, tail: Tail, midway: bool) -> None:
        """Put a tail that was sent to this page at the bottom of it, or on all of it if long."""
        grid, room, heads = self.grid, plan.room, tail.cast.story.jump_heads
        if not room or not (share := self.offer(plan, tail.cast, tail.state, heads, tail=True)):
            return
        spare = room.floor(grid, 0, grid.width) - grid.snap(share.top + share.fill.depth)
        if share.fill.done and spare >= LEAST_ABOVE_TAIL * grid.leading:
            plan.room = FreeSpace(spare - grid.leading, room.ads)
            if self.fit_tail(plan, tail):
                plan.room = FreeSpace(0, (*room.ads, Box(0, spare, grid.width, grid.depth - spare)))
                return
            plan.room = room
        if not midway and (placed := self.run_tail(plan, tail)):
            plan.adopt(placed)
            self.close(plan)

    def run_tail(self, plan: PartialPlan, tail: Tail, deadline: int = NEVER) -> PartialPlan | None:
        """The plan with a tail that starts in its room and runs over as many pages as it needs."""
        if plan.page < (tail.target or 0) or plan.page == tail.origin:
            return None
        plan = plan.copy()
        plan.start_tail(tail)
        share = self.offer(plan, tail.cast, tail.state, tail.cast.story.jump_heads, tail=True)
        if not share or not plan.room:
            return None
        shallow = share.fill.depth < LEAST_START * self.grid.leading or share.fill.end == tail.state
        if shallow and not share.fill.done and plan.room.top:
            return None
        *_, last = self.follow(plan, share, deadline)
        return plan if last.fill.done else None

    def next_obstacle(self, plan: PartialPlan) -> int | None:
        """The next page that a locked story or a long tail has, which no story can run past."""
        share = 1 - LEAST_ABOVE_TAIL / self.grid.lines
        pages = (*self.with_text, *(tail.target or 0 for tail in plan.tails if tail.pages > share))
        return min((page for page in pages if page > plan.page), default=None)

    def close(self, plan: PartialPlan) -> None:
        """Give what is left of the page to waiting ads and tails; the rest is a hole."""
        if plan.room is None or plan.page in self.taken:
            plan.room = None
            return
        self.place_small_ads(plan)
        self.rooms_closed += 1
        for tail in plan.tails:
            self.fit_tail(plan, tail)
        if plan.room == WHOLE_PAGE:  # rather than a blank page, an ad that waits behind another
            for ad in [ad for ad in self._waiting(plan) if not (ad.size or ad.side)][:1]:
                self._place_waiting_ad(plan, ad, None)
        if room := plan.room:
            self.charge_hole(plan, room, 1)
            if room.top <= self.grid.depth - LEAST_HOLE * self.grid.leading:
                plan.holes = (*plan.holes, (plan.page, room))
        plan.room = None

    def charge_hole(self, plan: PartialPlan, room: FreeSpace, sign: int) -> None:
        """Charge the plan for leaving this space blank, or with a `sign` of -1 refund it."""
        lines = room.lines(self.grid)
        plan.charge(costs.HOLE, sign * lines)
        deep = max(lines - costs.SMALL_HOLE, 0) * (costs.FILLABLE if self.has_fillers else 1)
        plan.charge(costs.DEEP_HOLE, sign * self.copyfits * deep)
        plan.charge(costs.BLANK_PAGE, sign * (room == WHOLE_PAGE))
        if self.minds_ads and room.ads and not room.top:
            plan.charge(costs.LONE_AD, sign * (self._share_free(room) > LONE_SHARE))

    def place_small_ads(
        self, plan: PartialPlan, near: str | None = None, before_copy: bool = False
    ) -> None:
        """Place each waiting part-page ad that fits, or only those to be `near` a story.

        `before_copy` comes to the page, a second ad waits rather than crowd that out.
        """
        for ad in self._waiting(plan) if plan.ads else ():
            if plan.room and ad.size and near in (None, ad.near):
                box = plan.room.box_for_ad(self.grid, ad, side_of(plan.page))
                if box and not (before_copy and self._crowds(plan.room, box)):
                    self._place_waiting_ad(plan, ad, box)

    def _crowds(self, room: FreeSpace, box: Box) -> bool:
        left = self._share_free(room._replace(ads=(*room.ads, box)))
        return self.minds_ads and bool(room.ads) and left < LEAST_FOR_COPY

    def _share_free(self, room: FreeSpace) -> float:
        return room.lines(self.grid) / (self.grid.lines * self.grid.columns)

    def all_ads(self, plan: PartialPlan) -> list[PlacedAd]:
        """The ads that the plan placed, and those that were fixed beforehand."""
        return [ad for ads in (plan.placed_ads(), *self.fixed.values()) for ad in ads if ad.take]

    def _waiting(self, plan: PartialPlan) -> list[Ad]:
        page = plan.page
        ads = (ad for ad in plan.ads if ad.side in (None, side_of(page)) and page >= ad.earliest)
        return [
            ad
            for ad in ads
            if not (ad.coupon and (plan.amid_coupon or plan.backs_coupon(page, ad.take)))
        ]

    def _place_waiting_ad(self, plan: PartialPlan, ad: Ad, box: Box | None) -> None:
        plan.place_ad(ad.name, ad.take, box)
        if ad.coupon:
            plan.add_coupon(ad.take)
        plan.ads = tuple(other for other in plan.ads if other is not ad)

    def fit_tail(self, plan: PartialPlan, tail: Tail) -> bool:
        """Put a tail into the room that is left, if all of it fits."""
        room, grid = plan.room, self.grid
        if not room or tail.pages * grid.depth > grid.depth - room.top + grid.leading:
            return False
        if tail.target not in (None, plan.page) or tail.origin == plan.page:
            return False
        heads = tail.cast.story.jump_heads
        share = self.offer(plan, tail.cast, tail.state, heads, tail=True, goal=0)
        if not share or not share.fill.done:
            return False
        plan.lay(share)
        plan.start_tail(tail)
        return True

    def offer(
        self,
        plan: PartialPlan,
        cast: CastOff,
        state: State,
        heads: Sequence[Head] = (),
        *,
        tail: bool = False,
        jumps: bool = False,
        goal: float | None = None,
    ) -> PlacedShare | None:
        """What the story would come to in the plan's free space. The plan is not changed.

        A `goal` is the area from here on, in lines, that its photographs should make it just fill.
        """
        room, story = plan.room, cast.story
        if room is None:
            return None
        jump_line = story.jump_line if jumps else None
        key = (room, story.columns, jump_line, *(head.take for head in heads))
        if key not in self._spaces:
            self._spaces[key] = self._space(room, heads, story.columns, jump_line)
        if not (found := self._spaces[key]):
            return None
        heading, top, space = found
        if cast.has_pin:
            space = space._replace(page=plan.page)
        if cast.has_bleed:
            space = space._replace(outer=side_of(plan.page))
        if cast.has_photographs(state):
            ahead = goal and goal - space.lines(cast.flow.baselines.leading)
            facing = max(plan.facing, heading.picture if heading else 0)
            facing = round(facing / FACING_STEP) * FACING_STEP
            space = space._replace(outer=side_of(plan.page), facing=facing, ahead=ahead)
        if cast.has_pair and not room.ads:
            space = space._replace(
                side=side_of(plan.page), next_free=plan.page + 1 not in self.fixed
            )
        return PlacedShare(
            plan.page, top, cast, cast.fill(state, space), heading, tail, space, room.ads, jumps
        )

    def _space(
        self, room: FreeSpace, heads: Sequence[Head], columns: int, jump_line: str | None
    ) -> tuple[Heading | None, float, Space] | None:
        """The first head that fits highest, the top of the text under it, and what is left."""
        grid = self.grid
        heading, top = None, room.below(grid)
        if heads:
            headings = self._headings(room, top, heads, columns)
            if not (heading := min(headings, key=lambda found: found.box.y, default=None)):
                return None
            top = grid.snap(heading.box.bottom)
        jump = grid.snap(self.galleys[jump_line].height) if jump_line else 0
        space = Space(room.depths(grid, columns, top), not (top or room.ads), jump=jump)
        return heading, top, space._replace(tops=room.tops(grid, columns, top))

    def _headings(
        self, room: FreeSpace, top: float, heads: Sequence[Head], columns: int
    ) -> Iterator[Heading]:
        grid = self.grid
        for head in heads:
            galley = self.galleys[head.take]
            slugs = (slug for block in galley.blocks for slug in block.settings[0].slugs)
            art = (art for slug in slugs for art in slug.art if not art.decorative)
            picture = max((each.seen.size for each in art), default=0)
            box = Box(0, top, galley.width, grid.depth if head.size == "page" else galley.height)
            for column in range(columns - galley.span + 1) if galley.fits else ():
                x = grid.offset(columns, column)
                box = box._replace(x=x, y=max(top, room.ceiling(grid, x, box.width)))
                under = LEAST_UNDER_HEAD * grid.leading if top or room.ads else 0
                if grid.snap(box.bottom) + under <= room.floor(grid, box.x, box.width):
                    yield Heading(head.take, box, column, picture / grid.width / grid.depth)

    def follow(
        self, plan: PartialPlan, share: PlacedShare, deadline: int = NEVER
    ) -> Iterator[PlacedShare]:
        """Lay a story page by page, yielding each share just before it is laid.

        It stops at the deadline, and where another story would come between two of its pages.
        """
        idle, opening = 0, self.minds_ads and bool(share.heading) and not share.tail
        while True:
            yield share
            plan.lay(share)
            if share.fill.done:
                return
            cast, state = share.cast, share.fill.end
            halfway = cast.is_halfway(state)
            plan.charge(costs.SPLIT_SPREAD, halfway and self.copyfits and plan.page == self.centre)
            # After a whole page of opener, the text must follow at once.
            unbegun = not any(state.text) and cast.story.opens_with_page
            self.close(plan)
            passed, tails = plan.page + 1, len(plan.tails)
            self.turn(
                plan, 0 if halfway else passed if opening or unbegun else deadline, midway=True
            )
            plan.charge(costs.CUT_OPENER, (opening and plan.page > passed) * (3 if unbegun else 1))
            opening = opening and (unbegun or (halfway and bool(share.heading)))
            if plan.page >= deadline or any(n in self.with_text for n in range(passed, plan.page)):
                return
            if not (halfway or unbegun):
                self.place_small_ads(plan, before_copy=True)
            following = self.offer(plan, cast, state, tail=share.tail, goal=share.space.ahead)
            assert following and plan.room
            share = following
            if share.fill.end == state and (plan.page in self.with_text or len(plan.tails) < tails):
                return
            idle = idle + (not plan.room.ads) if share.fill.end == state else 0
            if idle > IDLE_PAGES + len(self.fixed):
                story = cast.story
                message = f"part of {story.name} is too deep for any page"
                hint = "Shorten its largest figure, table row or footnote."
                raise ImpossibleError(Diagnostic("error", "too-deep", story.place, message, hint))

"""The moves that a draft can make: turn the page, place an ad, lay a story on the page."""

from collections.abc import Collection, Iterator, Sequence

from pipeline.makeup.band import Space, State
from pipeline.makeup.castoff import CastOff
from pipeline.makeup.demands import ImpossibleError
from pipeline.makeup.free_space import FreeSpace
from pipeline.makeup.partial_plan import Heading, PartialPlan, PlacedAd, PlacedShare, Tail
from pipeline.model.flatplan import Box, Galleys
from pipeline.model.grid import Grid, side_of
from pipeline.model.schedule import Ad, Head
from pipeline.support.diagnostics import Diagnostic

NEVER = 10**9
LEAST_UNDER_HEAD = 2  # lines
LEAST_ABOVE_TAIL = 16  # lines
LEAST_HOLE = 4  # lines deep: less is only the end of a story
LEAST_START = 6  # lines of text under an opener that starts part-way down a page
IDLE_PAGES = 4


class Pager:
    def __init__(
        self,
        grid: Grid,
        galleys: Galleys,
        fixed: dict[int, list[PlacedAd]],
        with_text: Collection[int] = (),
        ads_only: Collection[int] = (),
    ) -> None:
        """Locked stories stand on the pages `with_text`, and run past those that are `ads_only`."""
        self.grid, self.galleys, self.fixed = grid, galleys, fixed
        self.with_text, self.ads_only = with_text, ads_only
        self.taken = {page for page, on in fixed.items() if any(not stuck.box for stuck in on)}
        # Many drafts leave the same room, so what a room offers is worked out once.
        self._spaces: dict[object, tuple[Heading | None, float, Space] | None] = {}

    def turn(
        self, draft: PartialPlan, ads_before: int = NEVER, tails: bool = True, midway: bool = False
    ) -> None:
        """Go to the next page that can take text. Waiting full-page ads take those on the way.

        `midway` through a story, no tail may take a whole page, for it would part the story.
        """
        self.close(draft)
        while draft.room is None:
            self._enter(draft, ads_before)
            for tail in draft.tails if tails and ads_before else ():
                if tail.target == draft.page and tail in draft.tails:
                    self._keep_appointment(draft, tail, midway)

    def pass_over(self, draft: PartialPlan, page: int) -> None:
        """Go to the end of a page, leaving those on the way to whatever is waiting."""
        self.close(draft)
        while draft.page < page:
            self._enter(draft, NEVER)
            self.close(draft)

    def _enter(self, draft: PartialPlan, ads_before: int) -> None:
        draft.page += 1
        if draft.page in self.taken:
            return
        boxes = tuple(stuck.box for stuck in self.fixed.get(draft.page, ()) if stuck.box)
        wanted = any(tail.target == draft.page for tail in draft.tails)
        free = draft.ads and not (boxes or wanted) and draft.page < ads_before
        if free and (ad := self._full_page_ad(draft, ads_before)):
            self._stick(draft, ad, None)
            return
        draft.room = FreeSpace(0, boxes)
        if draft.page in self.ads_only:
            self.stand_ads(draft)
            draft.room = None

    def _full_page_ad(self, draft: PartialPlan, ads_before: int) -> Ad | None:
        """The one for this page. They keep their order, and a left one faces a right one."""
        queue = [ad for ad in draft.ads if not (ad.size or ad.near)]
        facing = draft.page + 1
        if [ad.side for ad in queue[:2]] == ["left", "right"] and (
            facing >= ads_before
            or facing in self.fixed
            or any(tail.target == facing for tail in draft.tails)
        ):
            queue = []
        ready = (ad for ad in self._waiting(draft) if not ad.size and (ad.near or ad in queue[:1]))
        return next(ready, None)

    def _keep_appointment(self, draft: PartialPlan, tail: Tail, midway: bool) -> None:
        """A tail that is sent to this page stands on its foot; a long one takes all of it."""
        grid, room, heads = self.grid, draft.room, tail.cast.story.jump_heads
        if not room or not (laid := self.offer(draft, tail.cast, tail.state, heads, tail=True)):
            return
        spare = room.floor(grid, 0, grid.width) - grid.snap(laid.top + laid.fill.depth)
        if laid.fill.done and spare >= LEAST_ABOVE_TAIL * grid.leading:
            draft.room = FreeSpace(spare - grid.leading, room.ads)
            if self.take_tail(draft, tail):
                draft.room = FreeSpace(
                    0, (*room.ads, Box(0, spare, grid.width, grid.depth - spare))
                )
                return
            draft.room = room
        if not midway and (placed := self.run_tail(draft, tail)):
            draft.adopt(placed)
            self.close(draft)

    def run_tail(self, draft: PartialPlan, tail: Tail, deadline: int = NEVER) -> PartialPlan | None:
        """The draft with a tail that starts in its room and runs over as many pages as it needs."""
        if draft.page < (tail.target or 0) or draft.page == tail.origin:
            return None
        draft = draft.copy()
        draft.claim(tail)
        laid = self.offer(draft, tail.cast, tail.state, tail.cast.story.jump_heads, tail=True)
        if not laid or not draft.room:
            return None
        shallow = laid.fill.depth < LEAST_START * self.grid.leading or laid.fill.end == tail.state
        if shallow and not laid.fill.done and draft.room.top:
            return None
        *_, last = self.follow(draft, laid, deadline)
        return draft if last.fill.done else None

    def next_obstacle(self, draft: PartialPlan) -> int | None:
        """The next page that a locked story or a long tail has, which no story can run past."""
        share = 1 - LEAST_ABOVE_TAIL / self.grid.lines
        pages = (*self.with_text, *(tail.target or 0 for tail in draft.tails if tail.pages > share))
        return min((page for page in pages if page > draft.page), default=None)

    def close(self, draft: PartialPlan) -> None:
        """Give what is left of the page to waiting ads and tails; the rest is a hole."""
        if draft.room is None or draft.page in self.taken:
            draft.room = None
            return
        self.stand_ads(draft)
        for tail in draft.tails:
            self.take_tail(draft, tail)
        if draft.room == FreeSpace():  # rather than a blank page, an ad that waits behind another
            for ad in [ad for ad in self._waiting(draft) if not (ad.size or ad.side)][:1]:
                self._stick(draft, ad, None)
        if room := draft.room:
            self.charge_hole(draft, room, 1)
            if room.top <= self.grid.depth - LEAST_HOLE * self.grid.leading:
                draft.holes = (*draft.holes, (draft.page, room))
        draft.room = None

    def charge_hole(self, draft: PartialPlan, room: FreeSpace, sign: int) -> None:
        draft.charge("hole", sign * room.lines(self.grid))
        draft.charge("blank-page", sign * (room == FreeSpace()))

    def stand_ads(self, draft: PartialPlan, near: str | None = None) -> None:
        for ad in self._waiting(draft) if draft.ads else ():
            if draft.room and ad.size and near in (None, ad.near):
                box = draft.room.stand(self.grid, ad.size, side_of(draft.page))
                if box:
                    self._stick(draft, ad, box)

    def _waiting(self, draft: PartialPlan) -> list[Ad]:
        page = draft.page
        return [ad for ad in draft.ads if ad.side in (None, side_of(page)) and page >= ad.earliest]

    def _stick(self, draft: PartialPlan, ad: Ad, box: Box | None) -> None:
        draft.stick(ad.name, ad.take, box)
        draft.ads = tuple(other for other in draft.ads if other is not ad)

    def take_tail(self, draft: PartialPlan, tail: Tail) -> bool:
        """Put a tail into the room that is left, if all of it fits."""
        room = draft.room
        if (
            not room
            or tail.pages * self.grid.depth > self.grid.depth - room.top + self.grid.leading
        ):
            return False
        if tail.target not in (None, draft.page) or tail.origin == draft.page:
            return False
        laid = self.offer(draft, tail.cast, tail.state, tail.cast.story.jump_heads, tail=True)
        if not laid or not laid.fill.done:
            return False
        draft.lay(laid)
        draft.claim(tail)
        return True

    def offer(
        self,
        draft: PartialPlan,
        cast: CastOff,
        state: State,
        heads: Sequence[Head] = (),
        *,
        tail: bool = False,
        jumps: bool = False,
    ) -> PlacedShare | None:
        """What the story would come to in the draft's room, under the first head that fits."""
        room, story = draft.room, cast.story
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
            space = space._replace(page=draft.page)
        if cast.has_pair and not room.ads:
            space = space._replace(
                side=side_of(draft.page), next_free=draft.page + 1 not in self.fixed
            )
        return PlacedShare(
            draft.page, top, cast, cast.fill(state, space), heading, tail, space, room.ads, jumps
        )

    def _space(
        self, room: FreeSpace, heads: Sequence[Head], columns: int, jump_line: str | None
    ) -> tuple[Heading | None, float, Space] | None:
        """The first head that fits the room, the top of the text under it, and what is left."""
        grid = self.grid
        heading, top = None, room.below(grid)
        if heads:
            if not (heading := next(self._headings(room, top, heads, columns), None)):
                return None
            top = grid.snap(heading.box.bottom)
        jump = grid.snap(self.galleys[jump_line].height) if jump_line else 0
        return (
            heading,
            top,
            Space(room.depths(grid, columns, top), not (top or room.ads), jump=jump),
        )

    def _headings(
        self, room: FreeSpace, top: float, heads: Sequence[Head], columns: int
    ) -> Iterator[Heading]:
        grid = self.grid
        for head in heads:
            galley = self.galleys[head.take]
            box = Box(0, top, galley.width, galley.height)
            for column in range(columns - galley.span + 1) if galley.fits else ():
                box = box._replace(x=grid.offset(columns, column))
                under = LEAST_UNDER_HEAD * grid.leading if top or room.ads else 0
                if grid.snap(box.bottom) + under <= room.floor(grid, box.x, box.width):
                    yield Heading(head.take, box, column)

    def follow(
        self, draft: PartialPlan, laid: PlacedShare, deadline: int = NEVER
    ) -> Iterator[PlacedShare]:
        """Each page of a story in turn, offered before it is laid.

        It stops at the deadline, and where another story would come between two of its pages.
        """
        idle = 0
        while True:
            yield laid
            draft.lay(laid)
            if laid.fill.done:
                return
            cast, state = laid.cast, laid.fill.end
            halfway = cast.is_halfway(state)
            self.close(draft)
            passed, tails = draft.page + 1, len(draft.tails)
            self.turn(draft, 0 if halfway else deadline, midway=True)
            if draft.page >= deadline or any(
                n in self.with_text for n in range(passed, draft.page)
            ):
                return
            if not halfway:
                self.stand_ads(draft)
            following = self.offer(draft, cast, state, tail=laid.tail)
            assert following and draft.room
            laid = following
            if laid.fill.end == state and (
                draft.page in self.with_text or len(draft.tails) < tails
            ):
                return
            idle = idle + (not draft.room.ads) if laid.fill.end == state else 0
            if idle > IDLE_PAGES + len(self.fixed):
                story = cast.story
                message = f"part of {story.name} is too deep for any page"
                hint = "Shorten its largest figure, table row or footnote."
                raise ImpossibleError(Diagnostic("error", "too-deep", story.place, message, hint))

"""The back of the book: the last tails and ads, the stated extent, the covers, and the plugs."""

from collections.abc import Iterator

from pipeline.makeup.band import State
from pipeline.makeup.castoff import CastOff
from pipeline.makeup.demands import ImpossibleError
from pipeline.makeup.free_space import FreeSpace
from pipeline.makeup.pager import Pager
from pipeline.makeup.partial_plan import PartialPlan, PlacedShare
from pipeline.model.grid import side_of
from pipeline.model.schedule import Ad, Entry, HouseAd, Schedule
from pipeline.support.diagnostics import Diagnostic


def endings(pager: Pager, draft: PartialPlan) -> Iterator[PartialPlan]:
    """The draft with nothing left waiting: with every tail sent forwards, and with some back."""
    for backwards in (False, True) if draft.tails and draft.holes else (False,):
        ended = draft.copy()
        if backwards:
            _send_back(pager, ended)
        while ended.tails:
            placed = (pager.run_tail(ended, tail) for tail in ended.tails)
            if option := next(filter(None, placed), None):
                ended = option
            else:
                pager.turn(ended, tails=False)
        pager.stand_ads(ended)
        if (last := max(pager.fixed, default=0)) > ended.page:
            pager.pass_over(ended, last)
        while ended.ads:
            pager.turn(ended)
            pager.stand_ads(ended)
        if ended.room == FreeSpace():  # turned to, but never used
            ended.page, ended.room = ended.page - 1, None
        pager.close(ended)
        yield ended


def _send_back(pager: Pager, draft: PartialPlan) -> None:
    page, room = draft.page, draft.room
    for tail in draft.tails:
        for hole in sorted(draft.holes, key=lambda hole: -hole[1].top):
            draft.page, draft.room = hole
            if pager.take_tail(draft, tail):
                draft.holes = tuple(other for other in draft.holes if other is not hole)
                draft.charge("backward-jump")
                pager.charge_hole(draft, hole[1], -1)
                waiting, draft.tails, draft.ads = (draft.tails, draft.ads), (), ()
                pager.close(draft)
                draft.tails, draft.ads = waiting
                break
    draft.page, draft.room = page, room


def add_cover(pager: Pager, draft: PartialPlan, entry: Entry | None) -> None:
    pager.turn(draft)
    if isinstance(entry, Ad):
        draft.stick(entry.name, entry.take, None)
    elif entry:
        cast = CastOff(entry, pager.galleys, pager.grid)
        laid = pager.offer(draft, cast, State(), entry.heads)
        if not laid or not laid.fill.done:
            message = f"{entry.name} is on a cover, but is longer than one page"
            hint = "Cut it, or move it into the running order."
            raise ImpossibleError(
                Diagnostic("error", "impossible-plan", entry.place, message, hint)
            )
        draft.lay(laid)
    pager.close(draft)


def plug(pager: Pager, draft: PartialPlan, schedule: Schedule, used: set[str]) -> None:
    """Fill the holes from the pool, in rounds so that each has a share. Nothing is used twice."""
    grid, last = pager.grid, draft.page
    fillers = [
        CastOff(story, pager.galleys, grid) for story in schedule.fillers if story.name not in used
    ]
    house_ads = [house_ad for house_ad in schedule.house_ads if house_ad.name not in used]
    holes = dict(draft.holes)
    unused = -1
    while unused != (unused := len(fillers) + len(house_ads)):
        smallest_first = sorted(holes, key=lambda page: holes[page].lines(grid))
        for page in smallest_first:
            draft.page, draft.room = page, holes[page]
            if laid := _largest_filler(pager, draft, fillers):
                fillers.remove(laid.cast)
                draft.lay(laid)
                holes[page] = draft.room
        for page in reversed(smallest_first):
            draft.page, draft.room = page, holes[page]
            if house_ad := _largest_house_ad(pager, draft, house_ads):
                house_ads.remove(house_ad)
                holes[page] = draft.room
    for page, hole in draft.holes:
        pager.charge_hole(draft, hole, -1)
        pager.charge_hole(draft, holes[page], 1)
    draft.page, draft.room = last, None


def _largest_filler(pager: Pager, draft: PartialPlan, fillers: list[CastOff]) -> PlacedShare | None:
    offers = (pager.offer(draft, cast, State(), cast.story.heads) for cast in fillers)
    fitting = [laid for laid in offers if laid and laid.fill.done]
    return max(fitting, key=lambda laid: laid.top + laid.fill.depth, default=None)


def _largest_house_ad(pager: Pager, draft: PartialPlan, house_ads: list[HouseAd]) -> HouseAd | None:
    """Place the one that covers the most of the draft's room."""
    assert draft.room
    grid = pager.grid
    places = [
        (box, house_ad, take)
        for house_ad in house_ads
        for take in house_ad.takes
        if (galley := pager.galleys[take]).fits
        and (box := draft.room.stand(grid, (galley.width, galley.height), side_of(draft.page)))
    ]
    if not places:
        return None
    box, house_ad, take = max(places, key=lambda place: place[0].width * place[0].height)
    draft.stick(house_ad.name, take, box)
    return house_ad

"""Writes a plan down as a lock."""

from collections import defaultdict
from dataclasses import astuple, fields, is_dataclass
from hashlib import sha256

import msgspec

from pipeline.makeup.pager import Pager
from pipeline.makeup.partial_plan import PartialPlan, PlacedAd, PlacedShare
from pipeline.model.flatplan import Galleys
from pipeline.model.grid import HAIR, Grid
from pipeline.model.lock import FORMAT, HeldAd, HeldFrame, HeldStory, Lock
from pipeline.model.schedule import Schedule
from pipeline.support.diagnostics import Place


def measurements(grid: Grid) -> tuple[float, ...]:
    return tuple(round(length, 3) for length in astuple(grid))


def digest(schedule: Schedule, galleys: Galleys) -> str:
    """A hash of all that planning depends on. While it holds, a lock's whole plan is still good."""

    def plain(value: object) -> object:
        if isinstance(value, Place | Lock):
            return None
        if is_dataclass(value):
            return [plain(getattr(value, field.name)) for field in fields(value)]
        if isinstance(value, tuple):
            return list(map(plain, value))
        return (
            (value, galleys[value].shape())
            if isinstance(value, str) and value in galleys
            else value
        )

    return sha256(msgspec.json.encode(plain(schedule))).hexdigest()[:24]


def record(plan: PartialPlan, pager: Pager, prefix: str, covers: int = 0) -> Lock:
    """With every page held but the closing covers, which stand last whatever comes before."""
    last = plan.page - covers
    events = [*plan.events(), *(placed_ad for ads in pager.fixed.values() for placed_ad in ads)]
    laid = [event for event in events if isinstance(event, PlacedShare) and event.page <= last]
    ads = [e for e in events if isinstance(e, PlacedAd) and e.take and e.page <= last]
    pages: dict[str, list[PlacedShare]] = defaultdict(list)
    for share in laid:
        pages[share.cast.story.name].append(share)
    stories = {
        name: HeldStory(
            tuple(_frame(share, laid, ads, prefix, pager.grid) for share in shares),
            shares[0].cast.quotes,
            tuple(sorted(take.removeprefix(name) for take in shares[0].cast.moved)),
            len(shares[0].cast.tighter),
            shares[0].cast.tighter,
            bool(shares[0].cast.story.notes) and not shares[0].cast.story.whole_notes,
        )
        for name, shares in sorted(
            pages.items(), key=lambda item: (item[1][0].page, item[1][0].top)
        )
    }
    held = (
        HeldAd(f"{prefix}{ad.page}", ad.take, ad.box and (*ad.box,))
        for ad in sorted(ads, key=lambda ad: (ad.page, ad.take))
    )
    folios = tuple(f"{prefix}{page}" for page in range(1, last + 1))
    return Lock(FORMAT, folios, measurements(pager.grid), stories, tuple(held))


def joined(main: Lock, insert: Lock) -> Lock:
    stories, ads = main.stories | insert.stories, main.ads + insert.ads
    return Lock(FORMAT, main.pages + insert.pages, main.grid, stories, ads)


def _start(laid: PlacedShare) -> float:
    return laid.heading.box.y if laid.heading else laid.top


def _frame(
    laid: PlacedShare, others: list[PlacedShare], ads: list[PlacedAd], prefix: str, grid: Grid
) -> HeldFrame:
    tops = [_start(other) for other in others if other.page == laid.page]
    tops += [ad.box.y for ad in ads if ad.page == laid.page and ad.box and ad.box not in laid.ads]
    below = [top for top in tops if top > _start(laid) and top >= laid.top + laid.fill.depth - HAIR]
    story, space = laid.cast.story, laid.space
    return HeldFrame(
        page=f"{prefix}{laid.page}",
        top=_start(laid),
        floors=tuple(laid.top + depth for depth in space.depths),
        foot=-grid.snap(grid.leading - min(below)) if below else None,
        heading=laid.heading.take.removeprefix(story.name) if laid.heading else "",
        column=laid.heading.column if laid.heading else 0,
        fresh=space.fresh,
        pairs=bool(space.side),
        next_free=space.next_free,
        tail=laid.tail,
        jumps=laid.jumps,
    )

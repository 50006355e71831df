"""Writes a plan down as a lock, and brings a lock's names up to date when files are renamed.

For each story, a lock records the version that was chosen and the space that it was offered on each
page. Casting off is a pure function of those, so `lock_layout` gets the same columns again.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import astuple, fields, is_dataclass
from hashlib import sha256

from msgspec import json
from msgspec.structs import replace

from pipeline.makeup.pager import Pager
from pipeline.makeup.pages import INSERT_PREFIX
from pipeline.makeup.partial_plan import PartialPlan, PlacedAd, PlacedShare
from pipeline.model.copy import TakeName
from pipeline.model.flatplan import Galleys
from pipeline.model.grid import HAIR, Grid, side_of
from pipeline.model.lock import FORMAT, HeldAd, HeldFrame, HeldStory, Lock
from pipeline.model.schedule import Ad, Entry, Schedule, Story, key_of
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
        is_take = isinstance(value, str) and value in galleys
        return (value, galleys[str(value)].shape()) if is_take else value

    return sha256(json.encode(plain(schedule))).hexdigest()[:24]


def record(plan: PartialPlan, pager: Pager, prefix: str, covers: int = 0) -> Lock:
    """The plan as a lock of every page but the closing covers, which always stand last."""
    last = plan.page - covers
    laid = [share for share in plan.shares() if share.page <= last]
    ads = [ad for ad in pager.all_ads(plan) if ad.page <= last]
    stories = {}
    for whole in sorted(plan.stories().values(), key=lambda own: (own[0].page, own[0].top)):
        if shares := [share for share in whole if share.page <= last]:
            frames = tuple(_frame(share, laid, ads, prefix, pager.grid) for share in shares)
            cast, story = shares[0].cast, shares[0].cast.story
            moved = tuple(sorted(TakeName.parse(take).in_file("") for take in cast.moved))
            split_notes = bool(story.notes) and not story.whole_notes
            made = sorted(cast.adjustments)
            tighter = tuple(each.target for each in made for _ in range(-each.lines))
            looser = tuple(each.target for each in made for _ in range(each.lines))
            stories[story.name] = HeldStory(
                frames, cast.quotes, moved, len(tighter), tighter, split_notes, looser
            )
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
    """The record of one share. Its `foot` is a line above whatever was later put under it."""
    tops = [_start(other) for other in others if other.page == laid.page]
    tops += [ad.box.y for ad in ads if ad.page == laid.page and ad.box and ad.box not in laid.ads]
    below = [top for top in tops if top > _start(laid) and top >= laid.top + laid.fill.depth - HAIR]
    space = laid.space
    return HeldFrame(
        page=f"{prefix}{laid.page}",
        top=_start(laid),
        floors=tuple(laid.top + depth for depth in space.depths),
        foot=-grid.snap(grid.leading - min(below)) if below else None,
        heading=TakeName.parse(laid.heading.take).in_file("") if laid.heading else "",
        column=laid.heading.column if laid.heading else 0,
        fresh=space.fresh,
        pairs=bool(space.side),
        next_free=space.next_free,
        tail=laid.tail,
        jumps=laid.jumps,
        tiles=tuple(t._replace(take=TakeName.parse(t.take).in_file("")) for t in laid.fill.tiles),
    )


def with_current_names(lock: Lock, schedule: Schedule) -> Lock:
    """The lock, carried over to files that were renamed or replaced since it was made.

    A new entry takes over the place of one that is gone if both follow the same story in the
    running order. An ad must also have the old one's size, and suit its page.
    """
    for entries, inserted in ((schedule.entries, False), (schedule.insert, True)):
        lock = _renamed(lock, _renamed_stories(lock, schedule, entries, inserted))
        lock = _renamed(lock, _renamed_ads(lock, entries, inserted))
    return lock


def _renamed(lock: Lock, names: dict[str, str]) -> Lock:
    return replace(
        lock,
        stories={names.get(name, name): story for name, story in lock.stories.items()},
        ads=tuple(replace(ad, take=names.get(ad.take, ad.take)) for ad in lock.ads),
        order=tuple(names.get(key, key) for key in lock.order),
    )


def _predecessors(order: Iterable[str], stories: set[str]) -> dict[str, str]:
    """For each key in the order, the last of these stories that comes before it."""
    found, last = {}, ""
    for key in order:
        found[key], last = last, key if key in stories else last
    return found


def _renamed_stories(
    lock: Lock, schedule: Schedule, entries: Sequence[Entry], inserted: bool
) -> dict[str, str]:
    """The new name of each locked story that has been replaced, by its old name."""
    listed = {entry.name for entry in (*schedule.entries, *schedule.insert, *schedule.fillers)}
    old = [
        name
        for name, story in lock.stories.items()
        if name in (lock.order or lock.stories)
        and any(frame.page.startswith(INSERT_PREFIX) == inserted for frame in story.frames)
    ]
    new = [entry.name for entry in entries if isinstance(entry, Story)]
    was, now = (_predecessors(order, {*old} & {*new}) for order in (old, new))
    names: dict[str, str] = {}
    for name in (name for name in new if name not in lock.stories):
        gone = (o for o in old if o not in listed and o not in names and was[o] == now[name])
        if former := next(gone, None):
            names[former] = name
    return names


def _renamed_ads(lock: Lock, entries: Sequence[Entry], inserted: bool) -> dict[str, str]:
    """The new take of each locked ad that has been replaced, by its old take.

    A take's name counts the uses of its file, so if their number changes, all are matched anew.
    """
    ads = [entry for entry in entries if isinstance(entry, Ad) and TakeName.parse(entry.take).is_ad]
    slots = [
        slot
        for slot in lock.ads
        if TakeName.parse(slot.take).is_ad and slot.page.startswith(INSERT_PREFIX) == inserted
    ]
    had, has = Counter(map(_file, slots)), Counter(ad.name for ad in ads)
    free = [slot for slot in slots if had[_file(slot)] != has[_file(slot)]]
    stories = lock.stories.keys() & {entry.name for entry in entries}
    was, now = (_predecessors(order, stories) for order in (lock.order, map(key_of, entries)))
    # The use that is gone must not be taken for the one that now has its number.
    names = {slot.take: str(TakeName(_file(slot), "gone")) for slot in free}

    def suits(slot: HeldAd, ad: Ad) -> bool:
        page, story = _number(slot.page), lock.stories.get(now[ad.take])
        if ad.size != (slot.box and slot.box[2:]) or ad.side not in (None, side_of(page)):
            return False
        if ad.on_page or ad.near:
            return ad.on_page in (None, page)
        if lock.order:
            return was.get(slot.take) == now[ad.take]
        return not story or all(_number(first.page) <= page for first in story.frames[:1])

    for ad in (ad for ad in ads if had[ad.name] != has[ad.name]):
        offers = [slot for slot in free if suits(slot, ad)]
        if offers := [slot for slot in offers if _file(slot) == ad.name] or offers:
            names[offers[0].take] = ad.take
            free.remove(offers[0])
    # An ad that stays in the order, and has moved in it, must still answer to its slot.
    unmatched = {ad.take for ad in ads} - {*names.values()}
    return names | {slot.take: slot.take for slot in free if slot.take in unmatched}


def _file(slot: HeldAd) -> str:
    return TakeName.parse(slot.take).file


def _number(folio: str) -> int:
    digits = folio.removeprefix(INSERT_PREFIX)
    return int(digits) if digits.isdecimal() else 0

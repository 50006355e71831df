"""Carries a lock over to files that were renamed, or replaced in their place, since it was made."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from pipeline.makeup.binding import INSERT_PREFIX
from pipeline.model.grid import side_of
from pipeline.model.lock import HeldAd, Lock
from pipeline.model.schedule import Ad, Entry, Schedule, Story, key_of


def with_current_names(lock: Lock, schedule: Schedule) -> Lock:
    """A new entry takes over from one that is gone if both follow the same story."""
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
    """For each in the order, the last of these stories that comes before it."""
    found, last = {}, ""
    for key in order:
        found[key], last = last, key if key in stories else last
    return found


def _renamed_stories(
    lock: Lock, schedule: Schedule, entries: Sequence[Entry], inserted: bool
) -> dict[str, str]:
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
    """A take counts the uses of its file, so all uses are matched anew when their number moves."""
    ads = [entry for entry in entries if isinstance(entry, Ad) and ":ad-" in entry.take]
    slots = [
        slot
        for slot in lock.ads
        if ":ad-" in slot.take and slot.page.startswith(INSERT_PREFIX) == inserted
    ]
    had, has = Counter(map(_file, slots)), Counter(ad.name for ad in ads)
    free = [slot for slot in slots if had[_file(slot)] != has[_file(slot)]]
    stories = lock.stories.keys() & {entry.name for entry in entries}
    was, now = (_predecessors(order, stories) for order in (lock.order, map(key_of, entries)))
    # The use that is gone must not be taken for the one that now has its number.
    names = {slot.take: f"{_file(slot)}:gone" for slot in free}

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
    return slot.take.rpartition(":")[0]


def _number(folio: str) -> int:
    digits = folio.removeprefix(INSERT_PREFIX)
    return int(digits) if digits.isdecimal() else 0

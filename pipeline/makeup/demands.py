"""The editor's fixed demands, and the pairs of them that cannot both be met."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pipeline.makeup.partial_plan import FreeSpace, PlacedAd
from pipeline.model.grid import Grid, side_of
from pipeline.model.schedule import Ad, Entry, Schedule, Story
from pipeline.support.diagnostics import Diagnostic, Place

CHANGE_ONE = "Change one of the two."


class Demand(NamedTuple):
    text: str
    place: Place


class ImpossibleError(Exception):
    """No plan can meet the editor's demands. Its diagnostics say why."""

    def __init__(self, *diagnostics: Diagnostic, story: str = "") -> None:
        """`story` is the one for which the search found no place."""
        self.diagnostics, self.story = diagnostics, story


def conflict(first: Demand, second: Demand, hint: str = CHANGE_ONE) -> Diagnostic:
    message = f"{first.text}, but {second.text}"
    if second.place != first.place:
        message += f" ({second.place})"
    return Diagnostic("error", "impossible-plan", first.place, message, hint)


def pinned(entry: Entry) -> Demand:
    """The demand that an entry makes by its `on_page`, or by being locked."""
    if isinstance(entry, Story) and entry.locked:
        return Demand(f"{entry.name} is on locked pages", entry.place)
    return Demand(f"{entry.name} must be on page {entry.on_page} (on_page)", entry.place)


def fixed_ads(
    entries: Sequence[Entry], grid: Grid, held: dict[int, list[PlacedAd]]
) -> dict[int, list[PlacedAd]]:
    """What is fixed on each page: what a lock holds, and the ads that have an `on_page`."""
    pages = {page: list(placed_ad) for page, placed_ad in held.items()}
    owners: dict[int, Ad] = {}
    ads = [entry for entry in entries if isinstance(entry, Ad)]
    for ad in sorted(ads, key=_hardest_first):
        if page := ad.on_page:
            others = [placed_ad.box for placed_ad in pages.get(page, ())]
            room = FreeSpace(0, tuple(filter(None, others)))
            box = ad.size and room.box_for_ad(grid, ad, side_of(page))
            if others and (not box or None in others):
                locked = Demand("a locked story is there", ad.place)
                other = pinned(owners[page]) if page in owners else locked
                raise ImpossibleError(conflict(pinned(ad), other))
            owners[page] = ad
            pages.setdefault(page, []).append(PlacedAd(page, ad.name, ad.take, box or None))
    return pages


def _hardest_first(ad: Ad) -> tuple[bool, float]:
    """An ad that bleeds has only one place on its page, and a large one has few."""
    return not ad.bleeds, -ad.size[0] * ad.size[1] if ad.size else 0


def sharing_pages(entries: Sequence[Entry], all_that_may: bool) -> list[Entry]:
    """The entries, with a story running on if it is fixed to the same page as an earlier one.

    With `all_that_may`, so does any fixed story that would have run on if it were not fixed.
    """
    shared: list[Entry] = []
    pages = set()
    for entry in entries:
        if isinstance(entry, Story) and entry.on_page:
            may = entry.on_page in pages or (all_that_may and not entry.feature)
            pages.add(entry.on_page)
            if may and not (entry.start or entry.alone):
                entry = replace(entry, start="run-on")
        shared.append(entry)
    return shared


def check(entries: Sequence[Entry], schedule: Schedule, extent: int | None) -> None:
    """Raise ImpossibleError for demands that conflict whatever the length of the copy."""
    found = []
    owners: dict[int, Entry] = {}
    earlier: Story | None = None
    stated = f"the issue has {extent} pages (extent)"
    extent_place = schedule.extent_place or schedule.place
    for entry in entries:
        if not (page := entry.on_page) or (isinstance(entry, Story) and entry.locked):
            continue
        demand = pinned(entry)
        side = entry.side if isinstance(entry, Ad) else entry.start
        if side in ("left", "right") and side != side_of(page):
            found.append(conflict(demand, Demand(f"it must be on a {side}-hand page", entry.place)))
        if isinstance(entry, Story) and entry.backs and page % 2:
            text = "it backs another page, so it must be on a left-hand one (backs)"
            found.append(conflict(demand, Demand(text, entry.place)))
        if extent and page > extent - len(schedule.closing):
            covers = ("", ", the last a cover", ", the last two covers")[len(schedule.closing)]
            found.append(conflict(demand, Demand(stated + covers, extent_place)))
        if isinstance(entry, Story) or not entry.size:
            runs_on = isinstance(entry, Story) and entry.start == "run-on"
            if page in owners and not (runs_on and owners[page] is earlier):
                found.append(conflict(demand, pinned(owners[page])))
            elif isinstance(entry, Story) and earlier and page < (earlier.on_page or 0):
                text = (
                    f"it comes after {earlier.name}, which is on page {earlier.on_page} (on_page)"
                )
                found.append(conflict(demand, Demand(text, earlier.place)))
            owners[page] = entry
            earlier = entry if isinstance(entry, Story) else earlier
    if extent and extent % 2 and schedule.closing:
        odd = Demand(stated, extent_place)
        found.append(conflict(odd, Demand("a back cover needs an even number", schedule.place)))
    if found:
        raise ImpossibleError(*found)

"""Shares out a page's last few spare lines between its pieces, so that the page ends flush."""

from collections import defaultdict
from operator import attrgetter

from pipeline.makeup.balancing import raggedness
from pipeline.makeup.band import State
from pipeline.makeup.free_space import FreeSpace
from pipeline.makeup.pager import Pager
from pipeline.makeup.partial_plan import PartialPlan, PlacedAd, PlacedShare
from pipeline.model.grid import Grid

MOST_WHITE = 2  # spare lines under a piece's shortest column, with those that are added


def space_out(pager: Pager, plan: PartialPlan) -> None:
    events = plan.events()
    pages: dict[int, list[PlacedShare]] = defaultdict(list)
    ads: dict[int, list[PlacedAd]] = defaultdict(list, {n: [*on] for n, on in pager.fixed.items()})
    tails: dict[str, State] = {}
    for event in events:
        if isinstance(event, PlacedAd):
            ads[event.page].append(event)
        elif isinstance(event, PlacedShare):
            pages[event.page].append(event)
            if event.jumps:
                tails[event.cast.story.name] = event.fill.end
    moved: dict[int, PlacedShare] = {}
    for page, pieces in pages.items():
        if all(ad.take for ad in ads[page]):  # or else something on it is locked
            room = FreeSpace(0, tuple(ad.box for ad in ads[page] if ad.box))
            moved |= _spaced(pager, sorted(pieces, key=attrgetter("top")), room, tails)
    plan.history = None
    for event in events:
        plan.history = (moved.get(id(event), event), plan.history)


def _spaced(
    pager: Pager, pieces: list[PlacedShare], room: FreeSpace, tails: dict[str, State]
) -> dict[int, PlacedShare]:
    """The pieces in their lower places, by identity. There are none unless all can be moved."""
    grid, last = pager.grid, pieces[-1]
    spare = room.floor(grid, 0, grid.width) - grid.snap(last.top + last.fill.depth)
    lines = round(spare / grid.leading)
    above_gaps = pieces if room.ads else pieces[:-1]
    # Each gap has a first line before any has a second, and the lower ones come first.
    turns = sorted(
        (turn, -gap) for gap, share in enumerate(above_gaps) for turn in range(_give(share, grid))
    )
    if not (last.fill.done and 0 < lines <= len(turns)):
        return {}
    moved = {}
    for number, share in enumerate(pieces[1:], 1):
        drop = sum(-gap < number for _, gap in turns[:lines]) * grid.leading
        space = share.space._replace(depths=tuple(max(d - drop, 0) for d in share.space.depths))
        start = tails[share.cast.story.name] if share.tail else State()
        # A lock will pour it into this smaller room, and must get the same columns.
        if not share.heading or share.cast.fill(start, space).bands != share.fill.bands:
            return {}
        heading = share.heading._replace(
            box=share.heading.box._replace(y=share.heading.box.y + drop)
        )
        moved[id(share)] = share._replace(top=share.top + drop, heading=heading, space=space)
    return moved


def _give(share: PlacedShare, grid: Grid) -> int:
    """The lines that may be added under a piece. More under a ragged one would make a hole."""
    _, band = share.fill.bands[-1]
    return MOST_WHITE - round(raggedness(band) / grid.leading)

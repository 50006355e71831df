"""A flatplan in the making, cheap to copy so that many can be tried."""

from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from pipeline.makeup.band import Space, State
from pipeline.makeup.castoff import CastOff, Fill
from pipeline.makeup.costs import COSTS, Cost
from pipeline.makeup.free_space import FreeSpace
from pipeline.model.flatplan import Box
from pipeline.model.schedule import Ad


class Heading(NamedTuple):
    """An opener or a jump head, in its place in the type area."""

    take: str
    box: Box
    column: int


class PlacedShare(NamedTuple):
    """A story's share of a page."""

    page: int
    top: float
    cast: CastOff
    fill: Fill
    heading: Heading | None
    tail: bool
    space: Space
    ads: tuple[Box, ...]  # that were on the page before it
    jumps: bool = False


class PlacedAd(NamedTuple):
    """An ad on its page. One without a box is the whole page."""

    page: int
    name: str
    take: str
    box: Box | None


class Charge(NamedTuple):
    name: Cost
    amount: float


class Tail(NamedTuple):
    cast: CastOff
    state: State
    pages: float  # about how much of it there is
    origin: int  # the page it jumps from
    target: int | None = None  # and the one that it must go to


Event = PlacedShare | PlacedAd | Charge
Trail = tuple[Event, "Trail"] | None


@dataclass(slots=True)
class PartialPlan:
    page: int = 0
    room: FreeSpace | None = None  # what is left of that page
    tails: tuple[Tail, ...] = ()  # waiting for a place
    ads: tuple[Ad, ...] = ()  # likewise
    holes: tuple[tuple[int, FreeSpace], ...] = ()
    cost: float = 0.0
    trail: Trail = None

    def copy(self) -> "PartialPlan":
        return PartialPlan(
            self.page, self.room, self.tails, self.ads, self.holes, self.cost, self.trail
        )

    def adopt(self, other: "PartialPlan") -> None:
        """Become a copy of this draft that has gone further."""
        for name in self.__slots__:
            setattr(self, name, getattr(other, name))

    def charge(self, name: Cost, amount: float = 1) -> None:
        if amount:
            self.cost += COSTS[name] * amount
            self.trail = (Charge(name, amount), self.trail)

    def lay(self, laid: PlacedShare) -> None:
        assert self.room
        self.cost += laid.fill.cost
        self.trail = (laid, self.trail)
        shared = laid.fill.rests and not laid.cast.story.alone
        self.room = FreeSpace(laid.top + laid.fill.depth, self.room.ads) if shared else None

    def send_on(self, laid: PlacedShare, target: int | None) -> Tail:
        """Lay a story's share that ends in a jump line, and set its tail waiting."""
        self.lay(laid)
        tail = Tail(laid.cast, laid.fill.end, laid.cast.left(laid.fill.end), self.page, target)
        self.tails = tuple(sorted((*self.tails, tail), key=attrgetter("pages"), reverse=True))
        return tail

    def claim(self, tail: Tail) -> None:
        """Stop a tail waiting, because it starts on this page."""
        self.tails = tuple(other for other in self.tails if other is not tail)
        self.charge("needless-jump", self.page == tail.origin + 1 and not tail.cast.must_jump)
        self.charge("unmet", tail.target not in (None, self.page))

    def stick(self, name: str, take: str, box: Box | None) -> None:
        self.trail = (PlacedAd(self.page, name, take, box), self.trail)
        self.room = FreeSpace(self.room.top, (*self.room.ads, box)) if self.room and box else None

    def events(self) -> list[Event]:
        found, trail = [], self.trail
        while trail:
            event, trail = trail
            found.append(event)
        return found[::-1]

"""Where everything goes: what makeup hands to press."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Literal, NamedTuple

from pipeline.model.galley import Area, Galley, Setting, Slug
from pipeline.model.grid import Grid, Side
from pipeline.model.lock import Lock

Role = Literal["opener", "text", "notes", "float", "jump-line", "jump-head", "ad", "furniture"]
Galleys = Mapping[str, Galley]
PAGE_RANGE = re.compile(r"(I-)?(\d{1,6})(?:-(?:\1)?(\d{1,6}))?")


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def of(cls, area: Area) -> "Box":
        return cls(area.left, area.top, area.width, area.height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def area(self) -> Area:
        return Area(self.x, self.y, self.right, self.bottom)


class Paste(NamedTuple):
    """Consecutive slugs of one setting, the first of them `y` below the top of its frame."""

    take: str
    block: int
    setting: int
    start: int
    stop: int
    y: float
    header: int = -1  # repeated just above them

    def setting_in(self, galleys: Galleys) -> Setting:
        return galleys[self.take].blocks[self.block].settings[self.setting]

    def slugs(self, galleys: Galleys) -> tuple[Slug, ...]:
        return self.setting_in(galleys).slugs[self.start : self.stop]


class Cropping(NamedTuple):
    """How a frame shows a picture at another size than the one at which it was set."""

    window: Area  # of the page, outside which nothing is painted: the frame, and any bleed
    x: float  # where the top left corner of the picture's slug falls on the page
    y: float
    scale: float


class Frame(NamedTuple):
    """A rectangle of a page, and the slugs that are pasted in it."""

    story: str
    role: Role
    box: Box  # on the page
    pastes: tuple[Paste, ...]
    column: int = 0
    turned: bool = False  # its top runs up the left edge of the box
    cropping: Cropping | None = None

    @property
    def key(self) -> str:
        """That of the entry in the schedule which it belongs to."""
        return self.pastes[0].take if self.role == "ad" and self.pastes else self.story

    def point(self, x: float, y: float) -> tuple[float, float]:
        """Where a point falls on the page, that is so far across and down what is pasted here."""
        if crop := self.cropping:
            return crop.x + x * crop.scale, crop.y + y * crop.scale
        if self.turned:
            return self.box.x + y, self.box.bottom - x
        return self.box.x + x, self.box.y + y

    def shows(self, area: Area) -> Area:
        """Where an area of what is pasted here is seen on the page."""
        (a, b), (c, d) = self.point(*area[:2]), self.point(*area[2:])
        shown = Area(min(a, c), min(b, d), max(a, c), max(b, d))
        return shown.within(self.cropping.window) if self.cropping else shown


@dataclass(slots=True)
class Page:
    folio: str
    side: Side
    frames: list[Frame] = field(default_factory=list)
    holes: list[Box] = field(default_factory=list)


class Jump(NamedTuple):
    story: str
    origin: str  # folios
    target: str


@dataclass(slots=True)
class Flatplan:
    """The pages of an issue, in binding order."""

    grid: Grid
    pages: list[Page]
    jumps: list[Jump] = field(default_factory=list)
    costs: dict[str, float] = field(default_factory=dict)
    covers: int = 0  # how many of the last pages are covers
    record: Lock | None = None  # how to lay it again

    def slugs(self, galleys: Galleys) -> Iterator[tuple[Page, Frame, Paste, Slug]]:
        for page in self.pages:
            for frame in page.frames:
                for paste in frame.pastes:
                    for slug in paste.slugs(galleys):
                        yield page, frame, paste, slug

    def numbers(self, galleys: Galleys) -> dict[str, str]:
        """The true value of every page and column field."""
        values: dict[str, str] = {}
        advertisers: dict[str, list[str]] = {}
        for page, frame, _, slug in self.slugs(galleys):
            for anchor in slug.anchors:
                if frame.role == "ad":
                    advertisers.setdefault(anchor.name, []).append(page.folio)
                values.setdefault(f"page:{anchor.name}", page.folio)
                values.setdefault(f"column:{anchor.name}", str(frame.column + 1))
        # An advertiser has a field for each page booked, counted from the last. Each but that has
        # its own comma, so that if two ads share a page, the spare field can be left empty.
        for name, folios in advertisers.items():
            distinct = list(dict.fromkeys(folios))[::-1]
            for n, (_, folio) in enumerate(zip_longest(folios, distinct, fillvalue="")):
                values[f"ad-{n}:{name}"] = folio and folio + "," * bool(n)
        return values


class NoSuchPageError(Exception):
    """A list of pages is malformed or names a missing page. The message is for the user."""


def select(ranges: str, folios: Collection[str]) -> set[str]:
    """The folios that a list such as "3, 14-15, I-2" names."""
    chosen: set[str] = set()
    for part in ranges.upper().replace("–", "-").replace(" ", "").split(","):
        if not (found := PAGE_RANGE.fullmatch(part)):
            raise NoSuchPageError(f'"{part}" is not a page or a range of pages')
        prefix, first, last = found[1] or "", int(found[2]), int(found[3] or found[2])
        for end in (f"{prefix}{first}", f"{prefix}{last}"):
            if end not in folios:
                raise NoSuchPageError(f"there is no page {end}")
        if last < first:
            raise NoSuchPageError(f'"{part}" runs backwards')
        chosen.update(f"{prefix}{number}" for number in range(first, last + 1))
    return chosen


def in_ranges(folios: Iterable[str]) -> str:
    """The folios written with ranges, as "3, 14–15, I-2"."""
    runs: list[list[str]] = []
    for folio in folios:
        prefix = folio.rstrip("0123456789")
        if runs and runs[-1][-1] == f"{prefix}{int(folio.removeprefix(prefix)) - 1}":
            runs[-1].append(folio)
        else:
            runs.append([folio])
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else run[0] for run in runs)

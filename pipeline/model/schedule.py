"""What an issue must hold and the editor's demands on it: what components hands to makeup.

Anything that has been set is known here only by the name of its take.
"""

from dataclasses import dataclass
from typing import Literal

from pipeline.model.grid import Grid, Side
from pipeline.model.lock import DEFAULTS, Lock
from pipeline.support.diagnostics import Place

Start = Literal["right", "left", "new-page", "run-on"]
At = Literal["here", "top", "bottom"]
MOST_TRIM = 0.15  # of a photograph, that make-up may crop away to fit it


@dataclass(frozen=True, slots=True)
class Head:
    """One size of a story's opener, or of the line over its tail.

    A "page" is the whole page, to the trim. A "banner" is as wide as that, and starts at the top
    margin. If a story has either, its first float may be the other half of it, as a spread.
    """

    take: str
    size: Literal["regular", "compact", "grand", "run-on", "page", "banner"] = "regular"


@dataclass(frozen=True, slots=True)
class Photo:
    """A picture to which make-up gives a rectangle and a crop. It is its float's first slug."""

    focus: tuple[float, float] = (0.5, 0.5)  # as shares of its width and depth
    bleed: float = 0  # how far past the trim it runs, at the edges that it stands at
    widest: float = 0  # if make-up chooses its size: the width of the whole that its pixels allow
    trim: float = 0  # and the share of it that may be cropped away


@dataclass(frozen=True, slots=True)
class Float:
    """A figure, table or box. The body's galley has a cue of the same name at its mention."""

    take: str
    at: At | None = None
    inline: bool = False  # stays in the text if it is one column wide
    page: bool = False  # takes a page to itself
    side: Side | None = None  # for one half of a spread, or one side of a leaf
    leads: bool = False  # the next float is its other half: on the very next page, at the same edge
    optional: bool = False
    on_page: int | None = None  # where the editor wants it
    column: int | None = None
    place: Place | None = None
    span: int | None = None  # the columns that were asked for; its galley may have needed more
    figure: bool = False  # a picture, map or chart, which the reader wants by its mention
    photo: Photo | None = None

    @property
    def bleeds(self) -> bool:
        return bool(self.photo and self.photo.bleed)

    @property
    def is_elastic(self) -> bool:
        return bool(self.photo and self.photo.widest)

    @property
    def completes(self) -> bool:
        """Whether it is the other half of something on the page before."""
        return bool(self.side) and not self.leads


@dataclass(frozen=True, slots=True)
class Control:
    """An editor's instruction, at a cue of the body's galley or between two of them."""

    kind: Literal["column", "page", "jump", "keep", "fit"]
    place: Place
    cue: str
    until: str = ""
    lines: int = 0  # that a fit adds


@dataclass(frozen=True, slots=True)
class Story:
    """An article or department as make-up sees it: its takes, and the demands on its place."""

    name: str
    place: Place  # its line in the running order
    body: str
    columns: int = 3
    heads: tuple[Head, ...] = ()
    floats: tuple[Float, ...] = ()
    notes: str | None = None
    note_rule: str | None = None
    jump_line: str | None = None  # None if it must not jump
    jump_heads: tuple[Head, ...] = ()
    feature: bool = False
    start: Start | None = None
    on_page: int | None = None
    jump_after: int | None = None
    backs: bool = False  # printed on the overleaf of the entry before it
    alone: bool = False  # nothing else may share its pages
    jump_to: int | None = None
    controls: tuple[Control, ...] = ()
    locked: bool = False
    leading: float | None = None  # of its text, if that is not the page's
    whole_notes: bool = False  # a footnote is not divided to fill a column
    pages: int | None = None  # that it must run to, exactly
    defaults: int = DEFAULTS  # the version of the automatic choices
    coupon: bool = False  # it has a form that the reader cuts out
    bare: bool = False  # its pages have no running head or folio

    @property
    def opens_with_page(self) -> bool:
        """Whether its opener takes a whole page, and leaves its text to start on a later one."""
        return any(head.size == "page" for head in self.heads)


@dataclass(frozen=True, slots=True)
class Ad:
    """A design of fixed size. Without a size it is the whole page, to the trim."""

    name: str
    place: Place
    take: str
    size: tuple[float, float] | None = None
    side: Side | None = None
    on_page: int | None = None
    near: str | None = None
    earliest: int = 0  # the page of a locked ad that it must not pass
    top: bool = False  # it stands at the head of the page, and not at the foot
    bleeds: bool = False  # it stands in an outer corner; `size` is its part within the margins
    coupon: bool = False
    facing: str | None = None  # the take of the other half of its spread


@dataclass(frozen=True, slots=True)
class HouseAd:
    """The magazine's own ad, which fills a hole in the largest of its sizes that fits."""

    name: str
    takes: tuple[str, ...]


Entry = Story | Ad


def key_of(entry: Entry) -> str:
    """An entry's unique key. An ad's name will not do, as a file may be used twice."""
    return entry.take if isinstance(entry, Ad) else entry.name


@dataclass(frozen=True, slots=True)
class Schedule:
    grid: Grid
    place: Place
    entries: tuple[Entry, ...]
    closing: tuple[Entry | None, ...] = ()  # the inside back and back covers
    insert: tuple[Entry, ...] = ()
    fillers: tuple[Story, ...] = ()
    house_ads: tuple[HouseAd, ...] = ()
    extent: int | None = None
    extent_place: Place | None = None
    lock: Lock | None = None
    lock_place: Place | None = None
    defaults: int = DEFAULTS  # the version of the automatic choices

    @property
    def stories(self) -> list[Story]:
        """All of them, wherever they are listed."""
        entries = (*self.entries, *self.insert, *self.closing, *self.fillers)
        return [entry for entry in entries if isinstance(entry, Story)]

    @property
    def is_elastic(self) -> bool:
        """Whether it has a photograph whose size is for make-up to choose."""
        return any(spec.is_elastic for story in self.stories for spec in story.floats)

"""A plan written down, so that its approved pages can be laid again exactly as they were."""

from typing import Literal, NamedTuple

from msgspec import Struct

FORMAT = 1
# The version of the choices that Hexpress makes unasked, such as where to hyphenate and how large a
# photograph is. A locked issue keeps the version that it was locked with, and so keeps its pages.
DEFAULTS = 2

Edge = Literal["top", "bottom"]


class Tile(NamedTuple):
    """A row of photographs, or a float among them, at the size and place that it was given."""

    take: str  # of its first float; in a lock, without the story's name
    floats: int
    span: int
    lines: int  # deep, with its captions
    edge: Edge
    column: int


class _Stored(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The base of what `issue.lock` stores. Depths are points from the top of the type area."""


class HeldFrame(_Stored, frozen=True):
    """The space that a story was given on one page."""

    page: str
    top: float  # of its heading, or else of its text
    floors: tuple[float, ...]  # how far down each column might have reached
    foot: float | None = None  # where it must end, because something else stands below
    heading: str = ""  # the take, without the story's name
    column: int = 0  # in which the heading starts
    fresh: bool = False
    pairs: bool = False  # it may hold half of a spread or a leaf
    next_free: bool = True
    tail: bool = False
    jumps: bool = False
    tiles: tuple[Tile, ...] = ()


class HeldStory(_Stored, frozen=True):
    """A story's frames, and which version of it was laid in them."""

    frames: tuple[HeldFrame, ...]  # in reading order
    quotes: int = 0
    moved: tuple[str, ...] = ()
    squeezed: int = 0
    tighter: tuple[int, ...] = ()  # the blocks that were squeezed, once for each line
    split_notes: bool = False  # a footnote may be divided to fill a column
    looser: tuple[int, ...] = ()  # the blocks that were spread out, once for each line


class HeldAd(_Stored, frozen=True):
    page: str
    take: str
    box: tuple[float, float, float, float] | None = None


class Lock(_Stored, frozen=True):
    """A record of the whole plan, of which only `pages` are locked."""

    format: int
    pages: tuple[str, ...]
    grid: tuple[float, ...]
    stories: dict[str, HeldStory]
    ads: tuple[HeldAd, ...]
    words: dict[str, int] = {}  # the lengths by which layouts and cover lines were chosen
    order: tuple[str, ...] = ()  # the running order, by each entry's key
    digest: str = ""  # of all that the plan was made from
    titles: dict[str, str] = {}  # those by which dresses and generated art were chosen
    defaults: int = 1  # see DEFAULTS

"""Galleys joined end to end, as the one run of blocks that a story's columns are cut from."""

from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from pipeline.model.flatplan import Galleys, Paste
from pipeline.model.galley import Block
from pipeline.model.grid import Grid

LONG_NOTES = 0.4  # of the page's depth: beyond this, footnotes carry over to the next column


class Cursor(NamedTuple):
    """How far a flow has been placed."""

    block: int = 0
    slug: int = 0
    setting: int = 0
    note: int = 0  # footnote slugs placed
    calls: int = 0  # footnotes called


class Part(NamedTuple):
    """A block of a flow, with the take that it came from."""

    take: str
    number: int  # within its galley
    block: Block
    space: float
    headers: tuple[float, ...]  # the heights of its galley's repeated headers
    calls: int


class NoteSlug(NamedTuple):
    block: int
    slug: int
    top: float
    bottom: float


def parts_of(take: str, galleys: Galleys) -> list[Part]:
    galley = galleys[take]
    headers = tuple(header.bottom for header in galley.headers)
    return [
        Part(
            take, number, block, block.space, headers, max(s.calls for s in block.settings[0].slugs)
        )
        for number, block in enumerate(galley.blocks)
    ]


class Notes:
    """A story's footnotes as one run of slugs. Its galley has a cue at the end of each note."""

    def __init__(
        self, take: str | None, rule: str | None, galleys: Galleys, grid: Grid, whole: bool = False
    ) -> None:
        """`whole` forbids dividing a note only to fill a column."""
        self.whole = whole
        self.take, self.rule = take or "", rule
        self.rule_height = galleys[rule].height if rule else 0.0
        self.cap = LONG_NOTES * grid.depth
        self.slugs: list[NoteSlug] = []
        self.ends = [0]
        if take:
            y, counts = 0.0, [0]
            for number, block in enumerate(galleys[take].blocks):
                y += block.space
                for index, slug in enumerate(block.settings[0].slugs):
                    self.slugs.append(NoteSlug(number, index, y + slug.top, y + slug.bottom))
                y += block.settings[0].height
                counts.append(len(self.slugs))
            self.ends += [counts[blocks] for blocks in sorted(galleys[take].cues.values())]

    def due(self, calls: int) -> int:
        """How many slugs the first `calls` footnotes have."""
        return self.ends[min(calls, len(self.ends) - 1)]

    def height(self, start: int, stop: int) -> float:
        if stop <= start:
            return 0.0
        return self.rule_height + self.slugs[stop - 1].bottom - self.slugs[start].top

    def needed(self, start: int, calls: int, cap: float) -> float:
        """The room to keep for notes: all of them or, past `cap`, enough to begin the last."""
        due = self.due(calls)
        whole = self.height(start, due)
        if whole <= cap:
            return whole
        return max(cap, self.height(start, min(self.due(calls - 1) + 2, due)))

    def pastes(self, start: int, stop: int) -> list[Paste]:
        origin = self.slugs[start].top - self.rule_height
        return [
            Paste(self.take, note.block, 0, note.slug, note.slug + 1, note.top - origin)
            for note in self.slugs[start:stop]
        ]


class Flow:
    """The blocks of a story or a float in reading order, and the settings chosen for them."""

    def __init__(self, parts: Iterable[Part], notes: Notes, grid: Grid) -> None:
        self.parts = list(parts)
        self.notes = notes
        self.grid = grid
        self.picks: dict[int, int] = {}  # blocks that take another setting than their best
        self.settled: set[int] = set()  # blocks whose setting the editor has chosen
        self.column_breaks: list[int] = []  # blocks that must head a column
        self.page_breaks: list[int] = []  # and those that must wait for another page
        heights = (part.space + part.block.settings[0].height for part in self.parts)
        self._tops = [0.0, *accumulate(heights)]

    def between(self, cursor: Cursor, stop: int) -> float:
        """About how deep the text is from the cursor up to a block."""
        if cursor.block >= stop:
            return 0.0
        part = self.parts[cursor.block]
        passed = part.space + part.block.settings[cursor.setting].slugs[cursor.slug].top
        return self._tops[stop] - self._tops[cursor.block] - passed

    def stop(self, cursor: Cursor, stops: list[int], otherwise: int) -> int:
        """The first of the blocks `stops` after the cursor, or `otherwise` if that is sooner."""
        return min([otherwise, *(block for block in stops if block > cursor.block)])

    def finished(self, cursor: Cursor, stop: int | None = None) -> bool:
        """Whether the text up to `stop` is placed, with every footnote that it calls."""
        stop = len(self.parts) if stop is None else stop
        return cursor.block >= stop and cursor.note >= self.notes.due(cursor.calls)

    def options(self, block: int) -> list[tuple[float, int, int]]:
        """A block's other settings: how much worse each is, its index and the lines it adds."""
        settings = self.parts[block].block.settings
        now = self.picks.get(block, 0)
        return [
            (setting.strain + 0.2, index, len(setting.slugs) - len(settings[now].slugs))
            for index, setting in enumerate(settings)
            if index != now and block not in self.settled
        ]

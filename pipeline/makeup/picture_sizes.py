"""The sizes that a story's elastic photographs can have, alone or side by side, and their costs.

A `Row` is one photograph, or a few in order, across some columns. They share a depth, which may be
any whole number of lines that crops none of them too much and shows none too large for its pixels.
A plain table or box among them is a row with one depth, so that a page is designed as a whole.

A `Sizing` divides a run of floats into rows. Those of a run are built from those of the shorter
runs, keeping only the best for each area. None of this depends on the page, so it is done once.

Each photograph has an area that it would like, which follows a rhythm of large and small. Lengths
are lines, and areas are lines of one of the story's columns, unless a name says points.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate
from math import ceil, floor, log
from typing import NamedTuple

from pipeline.makeup import costs
from pipeline.makeup.flow import Cursor, StoryFlow
from pipeline.model.flatplan import Galleys
from pipeline.model.galley import Galley
from pipeline.model.grid import HAIR
from pipeline.model.schedule import MOST_TRIM, Photo

RHYTHM = (0.3, 0.13, 0.2, 0.45, 0.1, 0.24, 0.15)  # shares of a page, for one after another
CROWDED, SMALL = 0.1, 0.1  # with less of a page of text between them, most would like so much
MOST_IN_ROW = 4
LEAST_POINTS = 100  # the width of a photograph in a row
LEAST_LINES = 5
SECOND = 0.6  # of the largest picture's area: the most for another that is not to rival it
STEPS = 5  # areas for which a sizing is kept, each time that they grow by a factor of e


class Cell(NamedTuple):
    """A photograph's place in its row, in points."""

    left: float
    width: float
    setting: int  # of its caption


class Row(NamedTuple):
    """Floats from the `first` of the queue on. It has no cells if it is not of photographs."""

    first: int
    span: int
    least: int
    natural: int
    most: int
    cells: tuple[Cell, ...] = ()
    caption_points: float = 0  # the depth of its deepest caption
    most_points: float = 0  # that of its pictures, when they can grow no more

    @property
    def stop(self) -> int:
        return self.first + (len(self.cells) or 1)

    def area(self, lines: int) -> int:
        """What it takes from the text at this depth, with the line between them."""
        return self.span * (lines + 1)


class Sizing(NamedTuple):
    """A run of floats as rows. Its cost and its two largest pictures are at natural depths."""

    rows: tuple[Row, ...] = ()
    cost: float = 0
    least: int = 0
    natural: int = 0
    most: int = 0
    largest: tuple[float, float] = (0, 0)  # as shares of a page
    span: int = 0  # of its widest row
    lines: int = 0  # the least depth of its deepest


@lru_cache(4096)
def rivalry(*shares: float) -> float:
    """From 0 to 1, how far the largest picture of a spread is from dominating it."""
    second, first = sorted((0, 0, *shares))[-2:]
    return max(second / first - SECOND, 0) / (1 - SECOND) if first else 0


class PictureSizes:
    """The rows and sizings of one version of a story."""

    def __init__(self, story_flow: StoryFlow, columns: int, galleys: Galleys) -> None:
        grid = story_flow.flow.baselines
        self.queue, self.flow = story_flow.queue, story_flow.flow
        self.columns, self.galleys, self.grid = columns, galleys, grid
        self.page = columns * grid.lines
        self._sizings: dict[tuple[int, int], list[Sizing]] = {}
        self._costs: dict[tuple[int, int, int, int], float] = {}
        self.photographs = list(filter(self._is_elastic, range(len(self.queue))))
        self.rows = [list(self._rows(first)) for first in range(len(self.queue))]
        self._by_shape = {(it.first, it.stop, it.span): it for row in self.rows for it in row[::-1]}
        self.wanted = {n: self._wanted(turn) for turn, n in enumerate(self.photographs)}
        ranges = [self._range(n) for n in reversed(range(len(self.queue)))]
        # The least, wanted and greatest area of all the floats from each one on.
        sums = ([*accumulate((each[k] for each in ranges), initial=0.0)][::-1] for k in range(3))
        self.remaining: list[tuple[float, ...]] = list(zip(*sums, strict=True))

    def within(self, first: int, area: float) -> int:
        """The most of an area that the floats from one on can take, or else the least they need."""
        totals = self._totals[first]
        return ((totals & (2 << max(int(area), 0)) - 1) or totals & -totals).bit_length() - 1

    @cached_property
    def _totals(self) -> list[int]:
        """For the floats from each one on, a number whose bits are the areas that they can have."""
        totals = [0] * len(self.queue) + [1]
        for n in reversed(range(len(self.queue))):
            for row in self.rows[n]:
                for lines in range(row.least, row.most + 1):
                    totals[n] |= totals[row.stop] << row.area(lines)
            totals[n] = totals[n] or totals[n + 1] << int(self._range(n)[0])
        return totals

    def row(self, first: int, count: int, span: int) -> Row | None:
        return self._by_shape.get((first, first + count, span))

    def _rows(self, first: int) -> Iterator[Row]:
        """The rows that start with a float. There are none if its place is not free to choose."""
        queued, grid = self.queue[first], self.grid
        spec, galley = queued.spec, self.galleys[queued.spec.take]
        if first not in self.photographs:
            displaced = spec.inline and queued.span == 1  # it must not stand before its place
            special = queued.takes_page or spec.side or spec.bleeds or displaced
            lines = round(grid.snap(galley.height) / grid.leading)
            if not (special or spec.on_page or spec.column) and 2 * lines <= grid.lines:
                yield from [Row(first, queued.span, lines, lines, lines)] * (spec.at != "here")
            return
        for stop in range(first + 1, min(first + MOST_IN_ROW, len(self.queue)) + 1):
            last = self.queue[stop - 1]
            if stop - 1 not in self.photographs or last.spec.at != spec.at:
                break
            if stop > first + 1 and last.overleaf:
                break
            for span in range(1, self.columns + 1):
                if row := self._row(first, stop, span) or self._row(first, stop, span, True):
                    yield row

    def _is_elastic(self, n: int) -> bool:
        """Whether a float is a bare photograph, with the pixels and shape for a column at least."""
        spec = self.queue[n].spec
        galley = self.galleys[spec.take]
        if not (spec.photo and galley.elastic and galley.blocks[0].settings[0].slugs[0].art):
            return False
        return any(self._row(n, n + 1, span) for span in range(1, self.columns + 1))

    def _row(self, first: int, stop: int, span: int, equal: bool = False) -> Row | None:
        """Photographs across a span, if they can be: as wide as their shapes ask, or `equal`."""
        grid, run = self.grid, self.queue[first:stop]
        galleys = [self.galleys[queued.spec.take] for queued in run]
        seen = [galley.blocks[0].settings[0].slugs[0].art[0].seen for galley in galleys]
        ratios = [area.width / area.height for area in seen]
        room = grid.measure(self.columns, span) - grid.gutter * (len(run) - 1)
        cells, left, caption, least, most, natural = (
            [],
            0.0,
            0.0,
            0.0,
            grid.depth,
            room / sum(ratios),
        )
        for queued, galley, ratio in zip(run, galleys, ratios, strict=True):
            width, photo = (
                room / len(run) if equal else natural * ratio,
                queued.spec.photo or Photo(),
            )
            setting = _caption_within(galley, width)
            if setting is None or width > photo.widest or (run[1:] and width < LEAST_POINTS):
                return None
            cells.append(Cell(left, width, setting))
            left += width + grid.gutter
            words = (block.space + block.settings[setting].height for block in galley.blocks[1:])
            caption = max(caption, sum(words))
            least = max(least, width / ratio * (1 - photo.trim))
            most = min(most, width / ratio / (1 - photo.trim), photo.widest / ratio)
        fewest = ceil((least + caption - HAIR / 10) / grid.leading)
        if least > most + HAIR / 10 or not LEAST_LINES <= fewest <= grid.lines:
            return None
        deepest = min(max(floor((most + caption) / grid.leading), fewest), grid.lines)
        usual = min(max(round((natural + caption) / grid.leading), fewest), deepest)
        return Row(first, span, fewest, usual, deepest, tuple(cells), caption, most)

    def _wanted(self, turn: int) -> float:
        """The area that a photograph would like. In a run, only the leading ones are large."""
        share = RHYTHM[(turn + len(self.photographs)) % len(RHYTHM)]
        near = [self.queue[n].after for n in self.photographs[max(turn - 1, 0) : turn + 2]]
        between = self.flow.between(Cursor(near[0]), near[-1]) / self.grid.leading
        is_crowded = len(near) > 2 and between < 2 * CROWDED * self.page
        return self.page * (SMALL if is_crowded and share < RHYTHM[0] else share)

    def _range(self, n: int) -> tuple[float, float, float]:
        """The least, wanted and greatest area of a float."""
        queued = self.queue[n]
        if n not in self.wanted:
            lines = self.galleys[queued.spec.take].height / self.grid.leading + 1
            return (self.page if queued.takes_page else lines * queued.span,) * 3
        alone = [row for row in self.rows[n] if row.stop == n + 1]
        likely = min(alone, key=lambda row: self.cost(row, row.natural))
        least, most = alone[0].area(alone[0].least), alone[-1].area(alone[-1].most)
        return least, likely.area(likely.natural), most

    def shares(self, row: Row, lines: int) -> list[float]:
        """How much of a page each photograph of a row covers."""
        return [cell.width / self.grid.width * lines / self.grid.lines for cell in row.cells]

    def cost(self, row: Row, lines: int) -> float:
        """What it costs that a row's photographs are cropped, and not the size that they want."""
        key = (row.first, row.stop, row.span, lines)
        if (cost := self._costs.get(key)) is None:
            shares = enumerate(self.shares(row, lines), row.first)
            missed = sum(log(share * self.page / self.wanted[n]) ** 2 for n, share in shares)
            cropped = len(row.cells) * (log(lines / row.natural) / MOST_TRIM) ** 2
            cost = self._costs[key] = missed + costs.FULL_CROP * cropped
        return cost

    def sizings(self, first: int, stop: int) -> list[Sizing]:
        """The best ways to make rows of a run of floats, that a page might hold."""
        if first == stop:
            return [Sizing()]
        if (first, stop) not in self._sizings:
            best: dict[tuple[int, int], tuple[float, Sizing]] = {}
            starts = range(max(first, stop - MOST_IN_ROW), stop)
            for row in (row for start in starts for row in self.rows[start] if row.stop == stop):
                for sizing in self._extended(self.sizings(first, row.first), row):
                    rank = sizing.cost * costs.PICTURE_SIZE.weight
                    rank += rivalry(*sizing.largest) * costs.RIVAL_PICTURE.weight
                    key = round(STEPS * log(sizing.natural)), sizing.span
                    if key not in best or rank < best[key][0]:
                        best[key] = rank, sizing
            self._sizings[first, stop] = [sizing for _, sizing in best.values()]
        return self._sizings[first, stop]

    def _extended(self, sizings: list[Sizing], row: Row) -> Iterator[Sizing]:
        least, natural, most = map(row.area, (row.least, row.natural, row.most))
        cost, shares = self.cost(row, row.natural), self.shares(row, row.natural)
        for before in sizings:
            if before.least + least <= self.page + self.columns:
                *_, second, largest = sorted((*before.largest, *shares))
                yield Sizing(
                    (*before.rows, row),
                    before.cost + cost,
                    before.least + least,
                    before.natural + natural,
                    before.most + most,
                    (largest, second),
                    max(before.span, row.span),
                    max(before.lines, row.least),
                )


def _caption_within(galley: Galley, width: float) -> int | None:
    """The widest setting of a photograph's caption that a width holds, if there is one."""
    if not galley.blocks[1:]:
        return 0
    settings = enumerate(galley.blocks[1].settings)
    fitting = [(setting.width, n) for n, setting in settings if setting.width <= width + HAIR]
    return max(fitting)[1] if fitting else None

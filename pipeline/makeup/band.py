"""Fills a band, a strip across a story's columns: floats at its top and foot, and text between.

Floats are placed greedily, in the order of their mentions. A float is *due* if its mention came
before this band. Otherwise the text is poured on trial, to see whether it reaches the mention. Each
edge and column is then tried, best first (`_places`): the floats are stacked (`arrange`) and the
text is poured again round them. A place is taken if the floats fit, leave no gap in mid-story, and
do not push the mention off the page. A long float may be divided (`_heights`). The first float that
finds no place waits for the next band, and so do all those after it.

Elastic photographs, and the plain floats among them, are instead placed several at once, as the
*tiles* that `picture_layout` designs. The text is then poured round those, to check its estimate.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple, cast

from pipeline.makeup.column import Column, Slot, cut, cut_flush, ease
from pipeline.makeup.flow import Cursor, Flow, QueuedFloat
from pipeline.makeup.picture_layout import LEAST_TEXT, PictureLayout, Room
from pipeline.model.copy import FACING, TakeName
from pipeline.model.grid import HAIR, Grid, Side
from pipeline.model.lock import Edge, Tile
from pipeline.model.schedule import Float

FLOAT_GAP = 0.7  # lines between a float and the text

MOST_DESIGNS = 3  # of a band's tiles, while the text falls short of the last one's mention
LEAST_PART = 8  # lines worth starting a long float in


class PlacedFloat(NamedTuple):
    """A float, or a part of one, in its place."""

    queued: QueuedFloat
    part: Column
    edge: Edge
    column: int
    y: float = 0.0
    tile: Tile | None = None  # it may be a row of several floats, of which `queued` is the first

    @property
    def columns(self) -> set[int]:
        return set(range(self.column, self.column + self.queued.span))


def arrange(
    floats: list[PlacedFloat], space: "Space", grid: Grid
) -> tuple[list[PlacedFloat], bool]:
    """The floats stacked at their edges (none, if they do not fit), and whether a gap is left."""
    ragged, stacked = False, list(floats)
    edges = edges_left([], space, grid)
    order = [n for n, placed in enumerate(floats) if placed.edge == "top"]
    order += [n for n, placed in enumerate(floats) if placed.edge == "bottom"][::-1]
    for n in order:
        placed = floats[n]
        covered = slice(placed.column, placed.column + placed.queued.span)
        tops, bottoms = edges[0][covered], edges[1][covered]
        level = tops if placed.edge == "top" else bottoms
        if max(tops) + placed.part.depth > min(bottoms) + HAIR:
            return [], False
        ragged |= max(level) - min(level) > HAIR
        y = max(tops) if placed.edge == "top" else min(bottoms) - placed.part.depth
        stacked[n] = placed._replace(y=y)
        _make_way(stacked[n], *edges, grid)
    return stacked, ragged


def edges_left(
    floats: list[PlacedFloat], space: "Space", grid: Grid
) -> tuple[list[float], list[float]]:
    """The top and the foot of what the floats leave of each column."""
    tops = [grid.snap(top) for top in space.tops] if space.tops else [0.0] * len(space.depths)
    bottoms = list(space.depths)
    for placed in floats:
        _make_way(placed, tops, bottoms, grid)
    return tops, bottoms


def _make_way(placed: PlacedFloat, tops: list[float], bottoms: list[float], grid: Grid) -> None:
    """Move the edges of a float's columns clear of it."""
    gap, is_top = FLOAT_GAP * grid.leading, placed.edge == "top"
    edge = grid.snap(placed.y + placed.part.depth + gap) if is_top else -grid.snap(gap - placed.y)
    for n in range(placed.column, placed.column + placed.queued.span):
        if is_top:
            tops[n] = max(tops[n], edge)
        else:
            bottoms[n] = min(bottoms[n], edge)


def squared_up(
    floats: tuple[PlacedFloat, ...],
    text_columns: set[int],
    tops: tuple[float, ...],
    depth: float | None,
) -> tuple[PlacedFloat, ...]:
    """Floats whose columns have no text, moved so that they line up with the text beside them.

    One that is alone rises to the head of the band. The last of a pile sinks to its foot, if the
    story goes on and so gives the band a `depth`.
    """
    squared = []
    for placed in floats:
        spec, columns = placed.queued.spec, placed.columns
        pile = [other for other in floats if other.columns & columns]
        if not (columns & text_columns or spec.at or spec.side):
            if len(pile) == 1:
                placed = placed._replace(y=max(tops[placed.column : max(columns) + 1], default=0.0))
            elif depth and all(other.edge == "top" for other in pile) and placed is pile[-1]:
                spare = depth - placed.y - placed.part.depth
                placed = placed._replace(y=placed.y + spare * (spare < placed.part.depth / 4))
        squared.append(placed)
    return tuple(squared)


class State(NamedTuple):
    """How far a story has been placed: its text, its whole floats, and `part` of the next."""

    text: Cursor = Cursor()
    floats: int = 0
    part: Cursor = Cursor()
    edge: Edge | None = None  # where the first half of a pair stood, if the second is to come


class Space(NamedTuple):
    """The space that a page offers a story. Depths run from the top of the band."""

    depths: tuple[float, ...]
    fresh: bool = False  # the whole type area, with no opener
    side: Side | None = None  # stated where it may hold half of a spread or a leaf
    next_free: bool = True  # nothing is fixed on the page after it
    jump: float = 0.0  # room to keep for a jump line
    page: int = 0  # stated where a float asks for one
    outer: Side | None = None  # the side away from the spine, stated where photographs need it
    tops: tuple[float, ...] = ()  # where each column starts, if an ad stands over some of them
    facing: float = 0  # the largest photograph that the spread has so far, as a share of a page
    ahead: float | None = None  # lines past this space at which the story should end, if any
    tiles: tuple[Tile, ...] | None = None  # stated where they are already chosen

    def lines(self, leading: float) -> int:
        """Its area, in lines of one column."""
        return round((sum(self.depths) - sum(map(min, self.tops, self.depths))) / leading)

    def tops_below(self, drop: float) -> tuple[float, ...]:
        """The `tops` of a band that starts so much lower."""
        return tuple(max(top - drop, 0) for top in self.tops)


class PlacedColumn(NamedTuple):
    column: int
    y: float
    height: float
    text: Column
    note: int  # its first footnote slug

    @property
    def foot(self) -> float:
        """Where it would end if its footnotes closed up to its text."""
        return self.y + self.text.depth + self.text.notes


class Band(NamedTuple):
    """A filled band, and the state of the story after it."""

    floats: tuple[PlacedFloat, ...]
    columns: tuple[PlacedColumn, ...]
    end: State
    depth: float

    @property
    def text_columns(self) -> set[int]:
        """The columns that hold some text."""
        return {poured.column for poured in self.columns if poured.text.runs or poured.text.notes}

    @property
    def tiles(self) -> tuple[Tile, ...]:
        return tuple(placed.tile for placed in self.floats if placed.tile)

    @property
    def raggedness(self) -> float:
        """The difference between the most and the least space left under its columns."""
        spare = [poured.y + poured.height - poured.foot for poured in self.columns]
        return max(spare) - min(spare) if spare else 0

    def finishes(self, flow: Flow, stop: int, floats: int) -> bool:
        """Whether it takes the text up to a block, and so many of the story's floats."""
        return self.end.floats >= floats and flow.finished(self.end.text, stop)


@dataclass
class BandFiller:
    """One attempt at a band. Text stops at `stop`, and no column of it passes `text_depth`."""

    flow: Flow
    queue: list[QueuedFloat]
    start: State
    space: Space
    stop: int
    text_depth: float
    layout: PictureLayout | None
    poured: dict[object, list[PlacedColumn]]  # a memo, for this flow
    avoids_gaps: bool  # even at the story's end, if a float can go to the foot instead
    placed: list[PlacedFloat] = field(default_factory=list)

    def fill(self) -> Band:
        _, index, part, _ = self.start
        text = None
        while index < len(self.queue):
            if self.layout and self.layout.designs(index):
                count, text = self._tile(self.layout, index) or (0, text)
                index += count
                if not count or any(self.layout.sizes.rows[index : index + 1]):
                    break
                continue
            queued = self.queue[index]
            due = queued.after <= self.start.text.block
            if wanted := queued.spec.on_page:
                text = self._pour([]) if text is None else text
                if wanted > self.space.page and not self.flow.finished(self._reached(text)):
                    break
                due = due or wanted == self.space.page
            if not due:
                if queued.overleaf:
                    break
                text = self._pour([]) if text is None else text
                here = queued.spec.at == "here" and not queued.spec.side
                if here or self._reached(text).block < queued.after:
                    break
            if queued.takes_page:
                if due and self._may_take_page(queued):
                    return self._whole_page(queued, index, part)
                break
            if (found := self._place(queued, part, due, text)) is None:
                break
            self.placed, text = found
            part = self.placed[-1].part.end
            if not queued.flow.finished(part):
                break
            index, part = index + 1, Cursor()
            if queued.spec.side:  # nothing may be stacked with it, and shift it
                break
        text = self._pour(self.placed) if text is None else text
        leads = self.placed and self.placed[-1].queued.spec.leads
        end = State(self._reached(text), index, part, self.placed[-1].edge if leads else None)
        return Band(tuple(self.placed), tuple(text), end, max(self.space.depths))

    def _reached(self, text: list[PlacedColumn]) -> Cursor:
        return text[-1].text.end if text else self.start.text

    def _tile(self, layout: PictureLayout, first: int) -> tuple[int, list[PlacedColumn]] | None:
        """Place tiles from the `first` float on. Gives how many floats, and the text round them."""
        space, grid = self.space, self.flow.baselines
        if space.tiles is not None:
            held = self._stacked(layout, first, space.tiles)
            self.placed = held[0] if held else self.placed
            return held and (held[1], self._pour(self.placed))
        tops, bottoms = edges_left(self.placed, space, grid)
        room = Room(
            self.start.text,
            self.stop,
            tuple(round(top / grid.leading) for top in tops),
            tuple(int((bottom + HAIR) / grid.leading) for bottom in bottoms),
            space.jump / grid.leading,
            space.fresh and not self.placed,
            space.outer,
            space.facing,
            space.ahead,
        )
        for _ in range(MOST_DESIGNS):
            if not (found := self._stacked(layout, first, layout.choose(first, room))):
                return None
            placed, count = found
            poured = self._pour(placed)
            short = self.flow.between(self._reached(poured), self.queue[first + count - 1].after)
            if not short:
                self.placed = placed
                return count, poured
            # Footnotes or a kept block have left the text less room than was thought.
            room_left = sum(column.height for column in poured)
            read = self.flow.between(self.start.text, self.queue[first + count - 1].after) - short
            room = room._replace(lost=max(room.lost + 2, round((room_left - read) / grid.leading)))
        return None

    def _stacked(
        self, layout: PictureLayout, first: int, tiles: tuple[Tile, ...]
    ) -> tuple[list[PlacedFloat], int] | None:
        """The floats with those of the tiles that follow on and fit, and how many were added."""
        if self.placed:
            return self._stack(layout, first, tiles)
        if (key := (first, tiles, self.space.depths, self.space.tops)) not in layout.stacks:
            layout.stacks[key] = self._stack(layout, first, tiles)
        return cast("tuple[list[PlacedFloat], int] | None", layout.stacks[key])

    def _stack(
        self, layout: PictureLayout, first: int, tiles: tuple[Tile, ...]
    ) -> tuple[list[PlacedFloat], int] | None:
        grid, steps, index = self.flow.baselines, [], first
        floats = list(self.placed)
        for tile in tiles:
            if (row := layout.row_of(tile)) and row.first == index:
                queued = self.queue[index]._replace(span=tile.span)
                part = Column([], Cursor(), tile.lines * grid.leading, 0, 0)
                if not row.cells:
                    part = cut(queued.flow, Cursor(), Slot(grid.depth, len(queued.flow.parts)), {})
                floats.append(PlacedFloat(queued, part, tile.edge, tile.column, tile=tile))
                steps.append((len(floats), (index := row.stop) - first))
        for length, count in reversed(steps):
            if placed := arrange(floats[:length], self.space, grid)[0]:
                return placed, count
        return None

    def _may_take_page(self, queued: QueuedFloat) -> bool:
        return self.space.fresh and not self.placed and self._suits(queued.spec)

    def _suits(self, spec: Float) -> bool:
        """Whether this page will do for a float that is half of a spread or a leaf."""
        return not spec.side or (
            spec.side == self.space.side and (self.space.next_free or not spec.leads)
        )

    def _whole_page(self, queued: QueuedFloat, index: int, part: Cursor) -> Band:
        grid = self.flow.grid
        height = grid.width if queued.turned else grid.depth
        if TakeName.parse(queued.spec.take).part == FACING:
            height = grid.page_height
        column = cut(queued.flow, part, Slot(height, len(queued.flow.parts), True), {})
        done = queued.flow.finished(column.end)
        end = State(self.start.text, index + done, Cursor() if done else column.end)
        end = end._replace(edge="top" if queued.spec.leads else None)
        return Band((PlacedFloat(queued, column, "top", 0),), (), end, grid.depth)

    def _place(
        self, queued: QueuedFloat, part: Cursor, due: bool, text: list[PlacedColumn] | None
    ) -> tuple[list[PlacedFloat], list[PlacedColumn]] | None:
        """The floats with this one added, and the text poured round them; None if it must wait."""
        if not self._suits(queued.spec) or (queued.spec.side and self.placed):
            return None
        blocks = len(queued.flow.parts)
        for height in self._heights(queued, part, due):
            last_resort = due and self.space.fresh and not self.placed
            column = cut(queued.flow, part, Slot(height, blocks, last_resort), {})
            if not column.runs:
                return None
            column = column._replace(depth=max(column.depth, queued.least))
            gapped = None
            for edge, first in self._places(queued, None if due else text):
                if gapped and edge == "top":  # there it might be read before an earlier float
                    continue
                floats = [*self.placed, PlacedFloat(queued, column, edge, first)]
                placed, ragged = arrange(floats, self.space, self.flow.baselines)
                if not placed:
                    continue
                poured = self._pour(placed)
                reached = self._reached(poured)
                # A gap beside a float is white that only the end of a story can afford.
                if ragged and not self.flow.finished(reached):
                    continue
                if not due and reached.block < queued.after:
                    break  # any other place would leave the text no more room
                if not (ragged and self.avoids_gaps):
                    return placed, poured
                gapped = gapped or (placed, poured)
            if gapped:
                return gapped
        return None

    def _heights(self, queued: QueuedFloat, part: Cursor, due: bool) -> Iterator[float]:
        """The heights to try: the whole float; then, if it may be divided, ever less of it."""
        grid, flow = self.flow.grid, queued.flow
        whole = cut(flow, part, Slot(grid.depth, len(flow.parts)), {})
        fits_page = flow.finished(whole.end)
        if fits_page:
            yield whole.depth
        tops, bottoms = edges_left(self.placed, self.space, self.flow.baselines)
        free = [max(bottom - top, 0) for top, bottom in zip(tops, bottoms, strict=True)]
        text_left = self.flow.between(self.start.text, len(self.flow.parts))
        if fits_page and (whole.depth < grid.depth / 2 or text_left > sum(free) / 2):
            return  # it can wait for the next page, and text will fill this one
        before = self.flow.between(self.start.text, queued.after)
        height = min(max(free), (sum(free) - before) / queued.span)
        for _ in range(4):
            if height >= min(LEAST_PART * grid.leading, grid.depth) - HAIR:
                yield height
            height -= 2 * grid.leading

    def _places(
        self, queued: QueuedFloat, text: list[PlacedColumn] | None
    ) -> list[tuple[Edge, int]]:
        """Edges and first columns, best first: the nearest that follows the mention."""
        firsts = range(len(self.space.depths) - queued.span + 1)
        if (column := (queued.spec.column or 0) - 1) in firsts:
            firsts = range(column, column + 1)
        elif queued.spec.bleeds:  # in the outer columns it is sure of one edge of the page
            firsts = firsts[:1] if self.space.outer == "left" else firsts[-1:]
        mention = next((p.column for p in text or () if p.text.end.block >= queued.after), -1)
        at = self.start.edge if self.start.edge and not self.placed else queued.spec.at
        edges: list[Edge] = ["bottom" if at == "bottom" else "top"] if at else ["top", "bottom"]
        if queued.spec.side and not self.space.fresh:  # only the foot is level on both pages
            edges = [edge for edge in edges if edge == "bottom"]

        following = self._following(queued)
        beside = following and following.span + queued.span <= len(self.space.depths)
        displaced = queued.spec.inline and queued.span == 1
        ending = self.flow.finished(self._reached(text or []))
        if queued.spec.bleeds and not (self.space.fresh or queued.spec.on_page or at == "here"):
            # The top of this band is not the page's, so it takes the foot or waits, if it can.
            edges = [edge for edge in edges if edge == "bottom" or ending]
        leftmost = (
            at == "here" or queued.spec.inline or beside or self.flow.finished(self.start.text)
        )

        def rank(place: tuple[str, int]) -> tuple[bool, bool, bool, bool, int]:
            edge, first = place
            early = first <= mention if edge == "top" else first + queued.span <= mention
            # Under an opener a picture is better at the foot, where it does not fight the headline.
            worse_edge = (edge == "top") != bool(self.space.fresh or mention < 0 or following)
            level = [placed for placed in self.placed if placed.edge == edge]
            disordered = (edge == "top" and len(level) < len(self.placed)) or any(
                first + queued.span <= placed.column for placed in level[-1:]
            )
            stacked = any(first < placed.column + placed.queued.span for placed in level[-1:])
            return early, disordered, worse_edge, stacked and ending, first if leftmost else -first

        places = sorted(((edge, first) for edge in edges for first in firsts), key=rank)
        # What was taken out of the text may be read later than its place there, but not sooner.
        places = [place for place in places if not (displaced and rank(place)[0])]
        # Rather than stand above an earlier float, it waits for a page that text will fill anyway.
        patient = not (at or ending or queued.spec.on_page or queued.spec.column)
        return [place for place in places if not (patient and rank(place)[1])]

    def _following(self, queued: QueuedFloat) -> QueuedFloat | None:
        """The next float, if it is mentioned so soon after that it may share the page."""
        later = (other for before, other in pairwise(self.queue) if before is queued)
        following = next(later, None)
        apart = self.flow.between(Cursor(queued.after), following.after) if following else 0
        return following if apart < self.flow.grid.depth / 2 else None

    def _pour(self, floats: list[PlacedFloat]) -> list[PlacedColumn]:
        """Cut a column of text for each stretch that these floats leave, from left to right."""
        grid = self.flow.baselines
        rooms = []
        tops, bottoms = edges_left(floats, self.space, grid)
        for n, (top, bottom) in enumerate(zip(tops, bottoms, strict=True)):
            squeezed = top > 0 or bottom < self.space.depths[n]
            height = min(bottom, self.text_depth) - top
            if height >= (LEAST_TEXT if squeezed else 1) * grid.leading - HAIR:
                rooms.append((n, top, height))
        key = (self.start.text, self.stop, self.space.jump, *rooms)
        if key not in self.poured:
            self.poured[key] = self._columns(rooms)
        return self.poured[key]

    def _columns(self, rooms: list[tuple[int, float, float]]) -> list[PlacedColumn]:
        """The text in these rooms, each a column with its top and height."""
        slots: list[Slot] = []
        columns: list[Column] = []
        starts = [self.start.text]
        for n, _, height in rooms:
            if self.flow.finished(starts[-1], self.stop):
                break
            slot, column = self._cut(starts[-1], height, last=n == rooms[-1][0])
            slots.append(slot)
            columns.append(column)
            # The column before may mend a short one; and the one before that, a very short one.
            for back in (2, 3) if not self.flow.column_breaks else ():
                if len(columns) >= back and columns[-1].short >= back - 1:
                    columns[-back:] = ease(self.flow, starts[-back], slots[-back:], columns[-back:])
            starts[1:] = [column.end for column in columns]
        return [
            PlacedColumn(n, top, slot.height, column, start.note)
            for (n, top, _), slot, column, start in zip(rooms, slots, columns, starts, strict=False)
        ]

    def _cut(self, start: Cursor, height: float, last: bool) -> tuple[Slot, Column]:
        flow, jump = self.flow, self.space.jump
        height -= jump * last
        full = height >= flow.grid.depth - jump - HAIR
        slot = Slot(height, flow.stop(start, flow.column_breaks, self.stop), full, last)
        column = cut_flush(flow, start, slot)
        if jump and not last and column.end.block >= self.stop:
            slot = slot._replace(height=height - jump)  # the jump line will stand in this column
            column = cut_flush(flow, start, slot)
        return slot, column

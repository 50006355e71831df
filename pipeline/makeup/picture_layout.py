"""Designs the pictures of one band: how many of the waiting ones it takes, how large, and where.

It works on areas alone, since pouring text is slow. The more room the pictures take, the less far
the text reaches, so sizes decide which mentions fall on the page. A picture may be placed only if
its mention does, and one whose mention does should not be left for overleaf. So a photograph is
made smaller to stay by its mention, or an earlier one larger to send the mention on.

If the story has a goal (`Room.ahead`), the lines that it would leave blank or run over are shared
between these pictures and the later ones. Each page corrects the errors of those before it.

Every count and `Sizing` is given a rough cost. The cheapest few are stacked at the top and foot of
the columns, in an order of corners that changes from page to page, and then costed exactly.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from math import inf, log
from operator import itemgetter
from typing import NamedTuple

from pipeline.makeup import costs
from pipeline.makeup.costs import Cost
from pipeline.makeup.flow import Cursor
from pipeline.makeup.picture_sizes import PictureSizes, Row, Sizing, rivalry
from pipeline.model.grid import Side
from pipeline.model.lock import Edge, Tile

LEAST_TEXT = 3  # lines worth setting above or below a float
SLIVER = 6  # fewer lines than this look lost between pictures
NEARLY_LEVEL = 2  # lines by which neighbours differ so little that it looks like a mistake
MARGIN = 2  # lines that text may lose on a page, by the way that its columns break
RELIABLE = 0.8  # of what later photographs could give or take, as their pages may not allow it
MOST_STACKED = 8  # sizings that are stacked, before the best so far is taken
WHITE = 3  # the cost of a blank line, as a guess: later pages or stories may yet use it
OVERRUN = 40  # the cost of passing a goal at all, since the least excess takes another page
HIDDEN_START = 25  # that of leaving the first column no room for the first words
# The edge of the first picture, and whether the upper and the lower ones keep to the right.
CORNERS: tuple[tuple[Edge, bool, bool], ...] = (
    ("top", True, False),
    ("bottom", True, False),
    ("top", False, True),
    ("top", True, True),
    ("bottom", False, True),
)


class Room(NamedTuple):
    """What a band offers its pictures, in lines."""

    text: Cursor
    stop: int  # the block before which its text must stop
    tops: tuple[int, ...]
    bottoms: tuple[int, ...]
    lost: float  # of its area, which neither text nor pictures can have
    fresh: bool
    side: Side | None
    facing: float  # the largest photograph that the spread has so far, as a share of a page
    ahead: (
        float | None
    )  # the area past this band at which the story should end; negative, within it


class _Stack(NamedTuple):
    """Rows in their places, and what they leave of each column."""

    places: list[tuple[Row, int, Edge, int]]  # each with its lines, edge and column
    free: list[int]


class PictureLayout:
    """Chooses tiles for one version of a story. The answers are memoised."""

    def __init__(self, sizes: PictureSizes) -> None:
        self.sizes = sizes
        self.index = {queued.spec.take: n for n, queued in enumerate(sizes.queue)}
        self._chosen: dict[tuple[int, Room], tuple[Tile, ...]] = {}
        self.stacks: dict[object, object] = {}  # the memo of `BandFiller._stacked`

    def row_of(self, tile: Tile) -> Row | None:
        """A tile's row. A lock's tile has none if its pictures have since been changed."""
        first = self.index.get(tile.take)
        row = None if first is None else self.sizes.row(first, tile.floats, tile.span)
        return row if row and row.least <= tile.lines <= row.most else None

    def has_photographs(self, first: int) -> bool:
        """Whether any is still to come, once so many floats are placed."""
        return first <= self.sizes.photographs[-1]

    def designs(self, first: int) -> bool:
        """Whether a float is one that it places. Those after the last photograph are not."""
        return self.has_photographs(first) and bool(self.sizes.rows[first])

    def choose(self, first: int, room: Room) -> tuple[Tile, ...]:
        """The tiles for the floats from the `first` that is waiting."""
        if (first, room) not in self._chosen:
            self._chosen[first, room] = _Design(self.sizes, first, room).best()
        return self._chosen[first, room]

    def shares(self, tiles: Sequence[Tile]) -> list[float]:
        """The share of a page that each of their photographs covers."""
        rows = ((self.row_of(tile), tile.lines) for tile in tiles)
        return [share for row, lines in rows if row for share in self.sizes.shares(row, lines)]

    def charges(self, tiles: Sequence[Tile], facing: float) -> Iterator[tuple[Cost, float]]:
        rows = ((self.row_of(tile), tile.lines) for tile in tiles)
        yield costs.PICTURE_SIZE, sum(self.sizes.cost(row, lines) for row, lines in rows if row)
        yield costs.RIVAL_PICTURE, rivalry(*self.shares(tiles), facing)


class _Design:
    """The choice of tiles for one band."""

    def __init__(self, sizes: PictureSizes, first: int, room: Room) -> None:
        self.sizes, self.first, self.room = sizes, first, room
        flow, leading = sizes.flow, sizes.grid.leading
        self.free = [max(foot - top, 0) for top, foot in zip(room.tops, room.bottoms, strict=True)]
        self.area: float = sum(self.free) - room.lost
        self.text = flow.between(room.text, room.stop) / leading
        self.all_text = flow.between(room.text, len(flow.parts)) / leading
        self.mentions: list[float] = []  # how far down the text, of those that it might reach
        self.last = first  # the floats before this one belong with the text up to the stop
        for queued in sizes.queue[first:]:
            down = flow.between(room.text, queued.after) / leading
            is_here = queued.spec.at == "here" and queued.after == room.stop < len(flow.parts)
            if queued.after > room.stop or (queued.overleaf and down) or is_here:
                break
            self.last += 1
            if down > self.area:
                break
            if queued.spec.at != "here":
                self.mentions.append(down)
            if not sizes.rows[self.last - 1]:
                break

    def best(self) -> tuple[Tile, ...]:
        # With no text to fill it, a whole page must take something, or the story would never end.
        least = inf if self.room.fresh and not self.text else self._outlook(0, self.area)
        found = None
        offers = sorted(self._offers(least), key=itemgetter(0))
        for tried, (rough, sizing, area) in enumerate(offers):
            if rough >= least or (found and tried >= MOST_STACKED):
                break
            for fault, stack in self._stacks(sizing, area):
                if (cost := fault + self._cost(stack)) < least:
                    least, found = cost, stack
                if cost < rough + fault + 2:
                    break
        places = sorted(found.places, key=lambda place: place[0].first) if found else []
        return tuple(
            Tile(
                self.sizes.queue[row.first].spec.take,
                row.stop - row.first,
                row.span,
                lines,
                edge,
                column,
            )
            for row, lines, edge, column in places
        )

    def _offers(self, limit: float) -> Iterator[tuple[float, Sizing, float]]:
        """Each sizing that might fit, with its rough cost and area. It must be under `limit`."""
        sizes, room, columns = self.sizes, self.room, sum(map(bool, self.free))
        deepest = max(self.free)
        for count, mention in enumerate(self.mentions, 1):
            stop = self.first + count
            most = self.area - mention - MARGIN if mention else self.area + columns
            sizings = sizes.sizings(self.first, stop) if sizes.rows[stop - 1] else []
            if not any(sizing.least <= most for sizing in sizings):
                return
            # With so much area they keep the next mention off the page.
            enough = self.area - min(self.mentions[count:], default=inf) + MARGIN
            low, _, high = sizes.remaining[stop]
            for sizing in sizings:
                if sizing.least > most or sizing.span > columns or sizing.lines > deepest:
                    continue
                base = sizing.cost * costs.PICTURE_SIZE.weight
                base += rivalry(*sizing.largest, room.facing) * costs.RIVAL_PICTURE.weight
                if base >= limit:
                    continue
                area: float = sizing.natural
                if room.ahead is not None:
                    give = sizing.most - sizing.least
                    spare = self._spare(stop, self.area - area)
                    area += spare * give // ((give + RELIABLE * (high - low)) or 1)
                elif stop < self.last and self.area - area > self.text:
                    area = self.area - self.text
                if area < enough <= min(sizing.most, most):
                    area = enough
                area = max(min(area, most, sizing.most), sizing.least)
                cropped = (area - sizing.natural) / (sizing.most - sizing.least + 1)
                cost = base + 4 * costs.FULL_CROP * count * cropped**2 * costs.PICTURE_SIZE.weight
                if self._ends(stop, self.area - area) and room.ahead is None:
                    cost += WHITE * max(sizing.lines * columns - area - self.text, 0)
                if cost < limit:
                    yield cost + self._outlook(count, self.area - area), sizing, area

    def _ends(self, stop: int, for_text: float) -> bool:
        return stop == self.last and for_text >= self.text

    def _spare(self, stop: int, for_text: float) -> float:
        """What the story would fall short of its goal by, if later floats had their likely size."""
        ahead = self.room.ahead or 0
        lost = MARGIN * (1.5 + max(ahead, 0) / self.sizes.page)
        return ahead + for_text - lost - self.all_text - self.sizes.remaining[stop][1]

    def _outlook(self, count: int, for_text: float) -> float:
        """The cost of all else, if so many floats are placed and leave so much room for text."""
        stop, cost = self.first + count, 0.0
        for mention in self.mentions[count:]:
            if mention > for_text:
                break
            cost += costs.LATE_FLOAT.weight
            cost += costs.TURNED_FLOAT.weight * ((self.room.side == "right") + (not mention))
        if stop < self.last:
            cost += WHITE * max(for_text - self.text, 0)
        if self.room.ahead is None:
            return cost
        low, later, high = self.sizes.remaining[stop]
        spare = self._spare(stop, min(for_text, self.text) if stop < self.last else for_text)
        taken = max(min(spare, RELIABLE * (high - later)), RELIABLE * (low - later))
        taken = self.sizes.within(stop, later + taken) - later
        if later:
            photographs = len(self.sizes.photographs) - bisect_left(self.sizes.photographs, stop)
            cost += 2 * costs.PICTURE_SIZE.weight * photographs * log(1 + taken / later) ** 2
        return cost + WHITE * abs(spare - taken) + OVERRUN * (spare < taken - 1)

    def _stacks(self, sizing: Sizing, area: float) -> Iterator[tuple[float, _Stack]]:
        """The ways to stack a sizing at about this area, each with a cost for not being first."""
        rows, room = sizing.rows, self.room
        lines, wanted = [], area - sizing.natural
        reach = (sizing.most if wanted > 0 else sizing.least) - sizing.natural
        for row in rows:
            own = (row.most if wanted > 0 else row.least) - row.natural
            more = (
                max(min(int(wanted * own / reach // 1), max(own, 0)), min(own, 0)) if reach else 0
            )
            wanted, reach = wanted - more * row.span, reach - own * row.span
            lines.append(row.natural + more)
        edge, upper, lower = CORNERS[(self.first + len(self.sizes.queue)) % len(CORNERS)]
        if not room.fresh:  # it keeps away from the headline, or else from an ad at the foot
            edge = "bottom" if room.text == Cursor() else "top"
        usual = (len(rows) + 1) // 2 if edge == "top" else len(rows) // 2 * room.fresh
        asked = [self.sizes.queue[row.first].spec.at for row in rows]
        splits = (
            n for n in range(len(rows) + 1) if "bottom" not in asked[:n] and "top" not in asked[n:]
        )
        for split in sorted(splits, key=lambda n: abs(n - usual))[:3]:
            for turned in (False, True):
                rights = (upper != turned, lower != turned)
                if stack := self._stacked(rows, lines, split, rights):
                    yield abs(split - usual) + turned / 2, stack

    def _stacked(
        self, rows: Sequence[Row], depths: list[int], split: int, rights: tuple[bool, bool]
    ) -> _Stack | None:
        """The rows before `split` hung from the top, and the rest piled up from the foot.

        Each stands on level columns, so that it leaves no gap, and they can be read in order.
        """
        tops, bottoms = list(self.room.tops), list(self.room.bottoms)
        places: list[tuple[Row, int, Edge, int]] = []
        halves: tuple[tuple[Edge, list[int], int, range], ...] = (
            ("top", tops, 1, range(split)),
            ("bottom", bottoms, -1, range(len(rows) - 1, split - 1, -1)),
        )
        for (edge, level, way, order), right in zip(halves, rights, strict=True):
            last = (-inf, 0)
            for n in order:
                row, span, offers = rows[n], rows[n].span, []
                for column in range(len(tops) - span + 1):
                    end, at = column + span, (way * level[column], way * column)
                    free = min(bottoms[column:end]) - max(tops[column:end])
                    is_level = level[column:end] == [level[column]] * span
                    if free >= row.least and is_level and (at > last or at[1] > last[1]):
                        offers.append((at[0], -column if right else column, column, free))
                if not offers:
                    return None
                *_, column, free = min(offers)
                beside = level[max(column - 1, 0) : column] + level[column + span :][:1]
                steps = [way * (other - level[column]) - 1 for other in beside]
                lines = _fitted(row, depths[n], free, steps)
                last = (way * level[column], way * column)
                level[column : column + span] = [level[column] + way * (lines + 1)] * span
                places.append((row, lines, edge, column))
        return _Stack(places, [foot - top for top, foot in zip(tops, bottoms, strict=True)])

    def _cost(self, stack: _Stack) -> float:
        sizes, room = self.sizes, self.room
        stop = max(row.stop for row, *_ in stack.places)
        for_text = sum(free for free in stack.free if free >= LEAST_TEXT)
        mention = self.mentions[stop - self.first - 1]
        if mention and mention > for_text - room.lost:
            return inf
        shares = [share for row, lines, *_ in stack.places for share in sizes.shares(row, lines)]
        cost = sum(sizes.cost(row, lines) for row, lines, *_ in stack.places)
        cost *= costs.PICTURE_SIZE.weight
        cost += rivalry(*shares, room.facing) * costs.RIVAL_PICTURE.weight
        cost += self._outlook(stop - self.first, for_text - room.lost)
        if room.text == Cursor() and for_text:  # a story should begin where the reader looks
            hides = any(edge == "top" and not column for _, _, edge, column in stack.places)
            cost += HIDDEN_START * (stack.free[0] < SLIVER <= self.free[0]) + SLIVER * hides
        if self._ends(stop, for_text - room.lost):
            return cost + self._white_at_end(stack) * (WHITE if room.ahead is None else 0.5)
        return cost + sum(free + 3 for free in stack.free if 0 < free < SLIVER)

    def _white_at_end(self, stack: _Stack) -> float:
        """The white beside the pictures, once the story's last columns are balanced."""
        room = self.room
        used = [had - left for had, left in zip(self.free, stack.free, strict=True)]
        columns = list(zip(room.tops, room.bottoms, used, strict=True))
        for depth in range(max(top + own - 1 for top, _, own in columns), max(room.bottoms) + 1):
            left = [max(min(depth, foot) - top - own, 0) for top, foot, own in columns]
            if sum(lines for lines in left if lines >= LEAST_TEXT) >= self.text:
                return max(sum(left) - self.text - len(left), 0)
        return 0


def _fitted(row: Row, lines: int, free: int, steps: list[int]) -> int:
    """A row's depth, changed to end level with a neighbour, and to leave no sliver of text."""
    level = (step for step in steps if abs(step - lines) <= NEARLY_LEVEL)
    lines = next((step for step in level if row.least <= step <= row.most), lines)
    if free - lines > SLIVER:
        return lines
    if row.most < free and row.least < free - SLIVER:
        return free - SLIVER - 1
    return min(row.most, free)

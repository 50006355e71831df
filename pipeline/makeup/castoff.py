"""Casts off a story: works out how much of it fits a given space, and at what cost.

The search offers a story the same few spaces again and again, so each answer is memoised. The
answers outlast a plan (`cast_off`), since after an edit the preview asks most of them again.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from functools import cached_property

from pipeline.makeup import costs
from pipeline.makeup.band import (
    Band,
    BandFiller,
    PlacedColumn,
    PlacedFloat,
    Space,
    State,
    squared_up,
)
from pipeline.makeup.costs import Cost
from pipeline.makeup.flow import Cursor, story_flow_of
from pipeline.makeup.leeway import Adjustment, cheapest, of_text
from pipeline.makeup.picture_layout import PictureLayout
from pipeline.makeup.picture_sizes import PictureSizes
from pipeline.model.flatplan import Galleys
from pipeline.model.grid import HAIR, Grid
from pipeline.model.lock import Tile
from pipeline.model.schedule import Story

RAGGED = 3  # lines by which a story's last columns may differ, and not be noticed
SHORTFALL = (0, 1, 4, 7)  # how bad a column looks that is so many lines short, or more


@dataclass(frozen=True)
class Fill:
    """What a story puts in a space: one band, or several if a wide float is set `here`."""

    bands: tuple[tuple[float, Band], ...]  # each with its top
    end: State
    depth: float
    done: bool
    leaves_room: bool  # it ends here or at a break, and leaves the rest of the page
    lines: float  # column lines that it covers
    charges: tuple[tuple[Cost, float], ...]
    awkward: frozenset[str]  # what stands in the text, and would be better floated
    largest: float = 0  # of its photographs, as a share of a page

    @property
    def floats(self) -> list[PlacedFloat]:
        return [placed for _, band in self.bands for placed in band.floats]

    @property
    def tiles(self) -> tuple[Tile, ...]:
        return tuple(tile for _, band in self.bands for tile in band.tiles)

    @cached_property
    def cost(self) -> float:
        return sum(cost.weight * amount for cost, amount in self.charges)


class CastOff:
    """One version of a story. `moving` and `fitted` give other versions."""

    def __init__(
        self,
        story: Story,
        galleys: Galleys,
        grid: Grid,
        quotes: int = 0,
        moved: frozenset[str] = frozenset(),
    ) -> None:
        """`quotes` is how many optional floats to use; `moved`, what to take out of the text."""
        self.story, self.galleys, self.grid = story, galleys, grid
        self.quotes, self.moved = quotes, moved
        self.copyfits = story.defaults >= 2
        self.story_flow = story_flow_of(story, galleys, grid, quotes, moved)
        self.flow, self.queue = self.story_flow.flow, self.story_flow.queue
        self.has_pair = any(queued.spec.side for queued in self.queue)
        self.has_pin = any(queued.spec.on_page for queued in self.queue)
        self.has_bleed = any(queued.spec.bleeds for queued in self.queue)
        self.has_here = any(queued.spec.at == "here" for queued in self.queue)
        sizes = PictureSizes(self.story_flow, story.columns, galleys)
        self.layout = PictureLayout(sizes) if sizes.photographs else None
        self.must_jump = bool(story.jump_after or story.jump_to or self.story_flow.jump_at)
        self.adjustments: frozenset[Adjustment] = frozenset()
        self.added = 0  # the lines that they come to
        self.charges: dict[Cost, float] = {}  # and what they cost
        self._fills: dict[tuple[State, Space], Fill] = {}
        self._poured: dict[object, list[PlacedColumn]] = {}
        self._left: dict[State, float] = {}
        self._moving: dict[frozenset[str], CastOff] = {}
        self._fitted: dict[int, CastOff] = {}
        self._adjusted: dict[frozenset[Adjustment], CastOff] = {self.adjustments: self}

    def is_halfway(self, state: State) -> bool:
        """Whether the next page is owed the other half of a spread or a leaf."""
        return state.floats < len(self.queue) and self.queue[state.floats].spec.completes

    def has_photographs(self, state: State) -> bool:
        """Whether elastic photographs are still to be placed."""
        return bool(self.layout and self.layout.has_photographs(state.floats))

    def left(self, state: State) -> float:
        """About how many pages remain from here."""
        if (pages := self._left.get(state)) is None:
            pages = self._left[state] = self._measure(state)
        return pages

    def _measure(self, state: State) -> float:
        depth = self.flow.between(state.text, len(self.flow.parts))
        if self.layout:
            depth += self.layout.sizes.remaining[state.floats][1] * self.flow.baselines.leading
        for queued in () if self.layout else self.queue[state.floats :]:
            whole = queued.takes_page
            own = queued.flow.between(Cursor(), len(queued.flow.parts))
            depth += self.grid.depth * self.story.columns if whole else own * queued.span
        return depth / (self.grid.depth * self.story.columns)

    def moving(self, takes: frozenset[str]) -> "CastOff":
        """The story with these floated too."""
        if takes not in self._moving:
            moved = self.moved | takes
            self._moving[takes] = CastOff(self.story, self.galleys, self.grid, self.quotes, moved)
        return self._moving[takes]

    @cached_property
    def leeway(self) -> list[Adjustment]:
        """All the ways in which the story can give or take lines."""
        return list(of_text(self.story_flow.flow))

    def fitted(self, lines: int) -> "CastOff":
        """The story made so many lines longer or shorter, as nearly and cheaply as it can be."""
        if lines not in self._fitted:
            self._fitted[lines] = self.adjusted(cheapest(self.leeway, lines))
        return self._fitted[lines]

    def adjusted(self, adjustments: Iterable[Adjustment]) -> "CastOff":
        """The story with just these of its `leeway`."""
        if (chosen := frozenset(adjustments)) not in self._adjusted:
            other = self._adjusted[chosen] = copy(self)
            other.adjustments, other._fills, other._poured = chosen, {}, {}
            other.flow = copy(self.story_flow.flow)
            other.flow.picks = other.flow.picks | {made.target: made.choice for made in chosen}
            other.added = sum(made.lines for made in chosen)
            other.charges = defaultdict(float)
            for made in sorted(chosen):
                other.charges[made.cost] += made.amount
        return self._adjusted[chosen]

    def fill(self, state: State, space: Space) -> Fill:
        """Fill a space from `state` on. It is a pure function, so a lock can repeat a page."""
        elastic = self.has_photographs(state)
        if self.layout and not elastic:  # so that spaces which differ only in these share an answer
            outer = space.outer if self.has_bleed else None
            space = space._replace(outer=outer, facing=0, ahead=None, tiles=None)
        if (fill := self._fills.get((state, space))) is None:
            fill = None if elastic else self._ending(state, space)
            fill = fill or self._summed(list(self._bands(state, space)), state, space)
            if elastic and self.has_here and space.tiles is None:  # as a lock will lay its bands
                fill = self.fill(state, space._replace(tiles=fill.tiles))
            self._fills[state, space] = fill
        return fill

    def _ending(self, state: State, space: Space) -> Fill | None:
        """The story's end as cast off for a whole page, if this space is deep enough for that."""
        whole = Space((self.grid.depth,) * self.story.columns, space.fresh, outer=space.outer)
        room = min(space.depths)
        if space == whole or space.jump or space.side or space.page or space.tops:
            return None
        if self.left(state) * self.grid.depth > room:
            return None
        fill = self.fill(state, whole)
        return fill if fill.done and fill.depth <= room + HAIR else None

    def _bands(self, state: State, space: Space, top: float = 0) -> Iterator[tuple[float, Band]]:
        """Fill the space, giving each band with its top. Text that ends in it is balanced.

        At a float that is set `here`, the text before it is balanced as a band of its own, and the
        space below is filled afresh, if the float fits there.
        """
        end = self.flow.stop(state.text, self.flow.page_breaks, len(self.flow.parts))
        band = self._band(state, space, end, self.grid.depth)
        if band.finishes(self.flow, len(self.flow.parts), len(self.queue)):
            yield top, band if space.jump else self._balanced(state, space, end, band)
            return
        for index in range(band.end.floats, min(band.end.floats + 1, len(self.queue))):
            here = self.queue[index]
            reached = state.text.block < here.after <= band.end.text.block
            if here.spec.at == "here" and not here.spec.side and reached:
                plain = space._replace(jump=0.0, ahead=None)
                upper = self._band(state, plain, here.after, self.grid.depth)
                if not upper.finishes(self.flow, here.after, index):
                    break
                upper = self._balanced(state, plain, here.after, upper)
                drop = upper.depth + self.grid.leading
                depths = tuple(max(depth - drop, 0) for depth in space.depths)
                rest = Space(depths, jump=space.jump, page=space.page, outer=space.outer)
                rest = rest._replace(tops=space.tops_below(drop), tiles=space.tiles)
                rest = rest._replace(facing=space.facing, ahead=space.ahead)
                lower = list(self._bands(upper.end, rest, top + drop))
                if lower[0][1].floats:
                    yield from [(top, upper), *lower]
                    return
        text_ends = band.columns and band.finishes(self.flow, end, 0)
        level = text_ends and band.end.part == Cursor()
        level = level and (not space.jump or end == self.story_flow.jump_at)
        yield top, self._balanced(state, space, end, band) if level else band

    def _band(self, state: State, space: Space, stop: int, text_depth: float) -> Band:
        return BandFiller(
            self.flow,
            self.queue,
            state,
            space,
            stop,
            text_depth,
            self.layout,
            self._poured,
            self.copyfits,
        ).fill()

    def _balanced(self, state: State, space: Space, stop: int, full: Band) -> Band:
        """The shallowest band that holds as much as the `full` one, so that its columns end level.

        The area that it covers, divided among the columns, is about the least depth that could hold
        it. The band is filled again at that depth, and then a line deeper each time, until it holds
        as much as before without splitting a short table, unless that would leave too much white.
        """
        if any(placed.queued.takes_page for placed in full.floats):
            return full
        grid, space = self.grid, space._replace(tiles=full.tiles)
        # What the author sent to the foot of the page stays there.
        footed = any(
            placed.queued.spec.at == "bottom"
            or (placed.queued.spec.side and placed.edge == "bottom")
            for placed in full.floats
        )
        covered = sum(poured.text.depth + poured.text.notes for poured in full.columns)
        tallest = 0.0
        if not footed:
            covered += sum(placed.part.depth * placed.queued.span for placed in full.floats)
            tallest = max((placed.part.depth for placed in full.floats), default=0)
        depth = grid.snap(max(covered / len(space.depths) - grid.leading / 2, tallest))
        fallback = None
        while depth < full.depth - HAIR:
            depths = space.depths if footed else tuple(min(d, depth) for d in space.depths)
            band = self._band(state, shallow := space._replace(depths=depths), stop, depth)
            if band.finishes(self.flow, stop, full.end.floats):
                if not self._split_tables(band):
                    return self._levelled(state, shallow, stop, band)
                fallback = fallback or band
            depth += grid.leading
            if fallback and self.copyfits and self._is_dearer_than_split(depth, fallback):
                return fallback
        return fallback if fallback and self._split_tables(full) else full

    def _is_dearer_than_split(self, depth: float, split: Band) -> bool:
        """Whether the white of a band so deep is worse than the parted table of a shallow one."""
        foot = max(poured.foot for poured in split.columns)
        white = (depth - foot) / self.grid.leading * self.story.columns
        return white * costs.HOLE.weight > costs.SPLIT_TABLE.weight

    def _levelled(self, state: State, space: Space, stop: int, band: Band) -> Band:
        """Level the text beside a float that is deeper than it, by shortening its columns."""
        if any(
            placed.edge == "bottom" for placed in band.floats if placed.columns & band.text_columns
        ):
            return band
        while band.floats and band.raggedness >= RAGGED * self.grid.leading:
            deepest = self.grid.snap(max(poured.foot for poured in band.columns))
            other = self._band(state, space, stop, deepest - self.grid.leading)
            same = (other.floats, other.end) == (band.floats, band.end)
            if not same or self._split_tables(other):
                break
            band = other
        return band

    def _split_tables(self, band: Band) -> list[str]:
        """The short tables within which a column ends."""
        parts, short = self.flow.parts, self.story_flow.short
        if not short:
            return []
        ends = (poured.text.end for poured in band.columns if poured.text.runs)
        within = ((end, parts[end.block]) for end in ends if end.block < len(parts))
        return [p.take for end, p in within if p.take in short and (end.slug or p.number)]

    def _pushed_on(self, band: Band) -> list[str]:
        """The takes that could not start at the foot of a column, and so left it well short."""
        ends = (poured.text.end for poured in band.columns if poured.text.short > 2)
        return [part.take for end in ends for part in self.flow.parts[end.block : end.block + 3]]

    def _summed(self, bands: list[tuple[float, Band]], state: State, space: Space) -> Fill:
        """The bands as a Fill: how far they got, and the charges for their faults."""
        top, last = bands[-1]
        grid, depth = self.grid, top + last.depth
        done = last.finishes(self.flow, len(self.flow.parts), len(self.queue))
        columns = [poured.text for _, band in bands for poured in band.columns]
        broken = last.end.text.block in self.flow.page_breaks and not last.end.text.slug
        leaves_room = done or (broken and bool(columns))
        covered = sum(column.depth + column.notes for column in columns)
        for _, band in bands:
            for placed in band.floats:
                whole = placed.queued.takes_page
                own = (placed.part.depth + grid.leading) * placed.queued.span
                covered += sum(space.depths) if whole else own
        # Lines are counted as on the magazine's own grid, whatever the story's columns.
        scale = grid.columns / self.story.columns / grid.leading
        offered = sum(min(d, depth) if leaves_room else d for d in space.depths)
        blank = offered - covered - space.jump - sum(min(top, depth) for top in space.tops)
        split = [take for _, band in bands for take in self._split_tables(band)]
        movable = self.story_flow.movable
        shunned = [take for _, band in bands if movable for take in self._pushed_on(band)]
        ragged = max(last.raggedness / grid.leading - RAGGED, 0) if done else 0
        # A table that is kept whole may be what holds one column so much deeper than another.
        runs = (run for poured in last.columns for run in poured.text.runs) if ragged else ()
        within = (self.flow.parts[run.block].take for run in runs)
        awkward = frozenset(movable.intersection((*split, *shunned, *within)))
        late = sum(queued.after <= last.end.text.block for queued in self.queue[last.end.floats :])
        pins = (placed.queued.spec.on_page for _, band in bands for placed in band.floats)
        charges: tuple[tuple[Cost, float], ...] = (
            (costs.HOLE, max(blank * scale, 0)),
            (costs.DEEP_HOLE, max(blank * scale - costs.SMALL_HOLE, 0) * self.copyfits),
            (costs.SHORT_COLUMN, sum(SHORTFALL[min(column.short, 3)] for column in columns)),
            (costs.NOT_FLUSH, sum(column.short > 1 for column in columns) * self.copyfits),
            (costs.RAGGED_END, ragged),
            (costs.FORCED_BREAK, sum(column.forced for column in columns)),
            (costs.STRAIN, sum(column.strain for column in columns)),
            (costs.LATE_FLOAT, late),
            (costs.SPLIT_TABLE, len(split)),
            (costs.UNMET, sum(page not in (None, space.page) for page in pins)),
        )
        largest = 0.0
        if self.layout and self.has_photographs(state):
            tiles = [tile for _, band in bands for tile in band.tiles]
            again = sum(
                queued.after <= state.text.block for queued in self.queue[last.end.floats :]
            )
            turned = late * (space.outer == "right") + again
            charges += (*self.layout.charges(tiles, space.facing), (costs.TURNED_FLOAT, turned))
            largest = max(self.layout.shares(tiles), default=0)
        foot = None if leaves_room else min(space.depths) - top
        if last.floats:
            floats = squared_up(last.floats, last.text_columns, space.tops_below(top), foot)
            last = last._replace(floats=floats)
        squared = (*bands[:-1], (top, last))
        return Fill(
            squared, last.end, depth, done, leaves_room, covered * scale, charges, awkward, largest
        )


_kept: dict[tuple[str, int], CastOff] = {}


def cast_off(story: Story, galleys: Galleys, grid: Grid, quotes: int = 0) -> CastOff:
    """A story's plainest version, with all that is known of it if it is as it was last time."""
    takes = (story.body, story.notes, story.note_rule, *(spec.take for spec in story.floats))
    own = {take: galleys[take] for take in takes if take and take in galleys}
    cast = _kept.get((story.name, quotes))
    if not cast or (cast.story, cast.grid, cast.galleys) != (story, grid, own):
        cast = _kept[story.name, quotes] = CastOff(story, own, grid, quotes)
    return cast


def forget_all_but(stories: Iterable[Story]) -> None:
    """Let go of other issues' stories, and their galleys."""
    names = {story.name for story in stories}
    for key in [key for key in _kept if key[0] not in names]:
        _kept.pop(key, None)

"""Casts off a story: works out how much of it fits a given space, and at what cost.

The search offers a story the same few spaces again and again, so each answer is memoised.
"""

from collections.abc import Collection, Iterator
from copy import copy
from dataclasses import dataclass
from functools import cached_property

from pipeline.makeup.balancing import RAGGED, Balancer, raggedness, split_tables
from pipeline.makeup.band import Band, BandFiller, PlacedFloat, Space, State, squared_up
from pipeline.makeup.costs import COSTS, Cost
from pipeline.makeup.flow import Cursor
from pipeline.makeup.story_flow import story_flow_of
from pipeline.model.flatplan import Galleys
from pipeline.model.grid import HAIR, Grid
from pipeline.model.schedule import Story

SHORTFALL = (0, 1, 4, 7)  # how bad a column looks that is so many lines short, or more
MOST_SQUEEZED = 14  # lines that tighter settings may save in one story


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

    @property
    def floats(self) -> list[PlacedFloat]:
        return [placed for _, band in self.bands for placed in band.floats]

    @cached_property
    def cost(self) -> float:
        return sum(COSTS[name] * amount for name, amount in self.charges)


class CastOff:
    """One version of a story. `moving` and `squeezed` give other versions."""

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
        self.story_flow = story_flow_of(story, galleys, grid, quotes, moved)
        self.flow, self.queue = self.story_flow.flow, self.story_flow.queue
        self.has_pair = any(queued.spec.side for queued in self.queue)
        self.has_pin = any(queued.spec.on_page for queued in self.queue)
        self.must_jump = bool(story.jump_after or story.jump_to or self.story_flow.jump_at)
        self.strain = 0.0
        self.tighter: tuple[int, ...] = ()  # the blocks that are squeezed
        self._fills: dict[tuple[State, Space], Fill] = {}
        self._left: dict[State, float] = {}
        self._moving: dict[frozenset[str], CastOff] = {}
        self._squeezed: dict[int, CastOff | None] = {}

    def is_halfway(self, state: State) -> bool:
        """Whether the next page is owed the other half of a spread or a leaf."""
        return state.floats < len(self.queue) and self.queue[state.floats].spec.completes

    def left(self, state: State) -> float:
        """About how many pages remain from here."""
        if (pages := self._left.get(state)) is None:
            pages = self._left[state] = self._measure(state)
        return pages

    def _measure(self, state: State) -> float:
        depth = self.flow.between(state.text, len(self.flow.parts))
        for queued in self.queue[state.floats :]:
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

    def squeezed(self, lines: int) -> "CastOff | None":
        """The story with that many paragraphs set a line shorter, if it has so many."""
        if lines not in self._squeezed:
            offers = self._tighter_settings()[:lines]
            enough = len(offers) == lines <= MOST_SQUEEZED
            self._squeezed[lines] = self._tightened(offers) if enough else None
        return self._squeezed[lines]

    def squeezed_at(self, blocks: Collection[int]) -> "CastOff":
        """The story with those of these paragraphs that can be set a line shorter."""
        return self._tightened([offer for offer in self._tighter_settings() if offer[1] in blocks])

    def _tighter_settings(self) -> list[tuple[float, int, int]]:
        """The strain, block and setting of each: the least strained first, and then the latest."""
        offers = (
            (strain, block, setting)
            for block in range(len(self.flow.parts))
            for strain, setting, added in self.flow.options(block)
            if added == -1
        )
        return sorted(offers, key=lambda offer: (offer[0], -offer[1]))

    def _tightened(self, offers: list[tuple[float, int, int]]) -> "CastOff":
        other = copy(self)
        other.flow, other._fills = copy(self.flow), {}
        other.flow.picks = self.flow.picks | {block: setting for _, block, setting in offers}
        other.strain = sum(strain for strain, _, _ in offers)
        other.tighter = tuple(sorted(block for _, block, _ in offers))
        return other

    def fill(self, state: State, space: Space) -> Fill:
        """Fill a space from `state` on. It is a pure function, so a lock can repeat a page."""
        if (fill := self._fills.get((state, space))) is None:
            fill = self._ending(state, space) or self._summed(
                list(self._bands(state, space)), space
            )
            self._fills[state, space] = fill
        return fill

    def _ending(self, state: State, space: Space) -> Fill | None:
        """The story's end as cast off for a whole page, if this space is deep enough for that."""
        whole = Space((self.grid.depth,) * self.story.columns, space.fresh)
        room = min(space.depths)
        if space == whole or space.jump or space.side or space.page:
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
        band = BandFiller(self.flow, self.queue, state, space, end, self.grid.depth).fill()
        if band.finishes(self.flow, len(self.flow.parts), len(self.queue)):
            yield top, band if space.jump else self._balanced(state, space, end, band)
            return
        for index in range(band.end.floats, min(band.end.floats + 1, len(self.queue))):
            here = self.queue[index]
            if (
                here.spec.at == "here"
                and not here.spec.side
                and state.text.block < here.after <= band.end.text.block
            ):
                plain = space._replace(jump=0.0)
                upper = BandFiller(
                    self.flow, self.queue, state, plain, here.after, self.grid.depth
                ).fill()
                if not upper.finishes(self.flow, here.after, index):
                    break
                upper = self._balanced(state, plain, here.after, upper)
                drop = upper.depth + self.grid.leading
                depths = tuple(max(depth - drop, 0) for depth in space.depths)
                rest = Space(depths, jump=space.jump, page=space.page)
                lower = list(self._bands(upper.end, rest, top + drop))
                if lower[0][1].floats:
                    yield from [(top, upper), *lower]
                    return
        text_ends = band.columns and band.finishes(self.flow, end, 0)
        level = text_ends and band.end.part == Cursor()
        level = level and (not space.jump or end == self.story_flow.jump_at)
        yield top, self._balanced(state, space, end, band) if level else band

    def _balanced(self, state: State, space: Space, stop: int, full: Band) -> Band:
        return Balancer(self.story_flow, self.flow, state, space, stop).balanced(full)

    def _pushed_on(self, band: Band) -> list[str]:
        """The takes that could not start at the foot of a column, and so left it well short."""
        ends = (poured.text.end for poured in band.columns if poured.text.short > 2)
        return [part.take for end in ends for part in self.flow.parts[end.block : end.block + 3]]

    def _summed(self, bands: list[tuple[float, Band]], space: Space) -> Fill:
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
        blank = (
            sum(min(d, depth) if leaves_room else d for d in space.depths) - covered - space.jump
        )
        split = [take for _, band in bands for take in split_tables(self.story_flow, band)]
        shunned = [take for _, band in bands for take in self._pushed_on(band)]
        ragged = max(raggedness(last) / grid.leading - RAGGED, 0) if done else 0
        # A table that is kept whole may be what holds one column so much deeper than another.
        runs = (run for poured in last.columns for run in poured.text.runs) if ragged else ()
        within = (self.flow.parts[run.block].take for run in runs)
        awkward = frozenset(self.story_flow.movable.intersection((*split, *shunned, *within)))
        late = sum(queued.after <= last.end.text.block for queued in self.queue[last.end.floats :])
        pins = (placed.queued.spec.on_page for _, band in bands for placed in band.floats)
        charges: tuple[tuple[Cost, float], ...] = (
            ("hole", max(blank * scale, 0)),
            ("short-column", sum(SHORTFALL[min(column.short, 3)] for column in columns)),
            ("ragged-end", ragged),
            ("forced-break", sum(column.forced for column in columns)),
            ("strain", sum(column.strain for column in columns)),
            ("late-float", late),
            ("split-table", len(split)),
            ("unmet", sum(page not in (None, space.page) for page in pins)),
        )
        foot = None if leaves_room else min(space.depths) - top
        last = last._replace(floats=squared_up(last.floats, last.text_columns, foot))
        squared = (*bands[:-1], (top, last))
        return Fill(squared, last.end, depth, done, leaves_room, covered * scale, charges, awkward)

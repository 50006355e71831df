"""Makes the last columns of a story, or those above a wide float, end level.

The band is first filled to its full depth. The area that it covers, divided among the columns, is
about the least depth that could hold it. The band is filled again at that depth, and then a line
deeper each time, until it holds as much as before without splitting a short table.
"""

from dataclasses import dataclass

from pipeline.makeup.band import Band, BandFiller, Space, State
from pipeline.makeup.flow import Flow
from pipeline.makeup.story_flow import StoryFlow
from pipeline.model.grid import HAIR

RAGGED = 3  # lines by which a story's last columns may differ, and not be noticed


@dataclass(frozen=True)
class Balancer:
    """Balances the band that holds the text from `start` up to the block `stop`."""

    story_flow: StoryFlow
    flow: Flow  # the script's, perhaps with some paragraphs set tighter
    start: State
    space: Space
    stop: int

    def balanced(self, full: Band) -> Band:
        """The shallowest band that still holds as much."""
        if any(placed.queued.takes_page for placed in full.floats):
            return full
        grid, space = self.flow.grid, self.space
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
            band = self._band(depths, depth)
            if band.finishes(self.flow, self.stop, full.end.floats):
                if not split_tables(self.story_flow, band):
                    return self._levelled(depths, band)
                fallback = fallback or band
            depth += grid.leading
        return fallback if fallback and split_tables(self.story_flow, full) else full

    def _levelled(self, depths: tuple[float, ...], band: Band) -> Band:
        """Level the text beside a float that is deeper than it, by shortening its columns."""
        if any(
            placed.edge == "bottom" for placed in band.floats if placed.columns & band.text_columns
        ):
            return band
        grid = self.flow.grid
        while band.floats and raggedness(band) >= RAGGED * grid.leading:
            deepest = grid.snap(max(poured.foot for poured in band.columns))
            other = self._band(depths, deepest - grid.leading)
            same = (other.floats, other.end) == (band.floats, band.end)
            if not same or split_tables(self.story_flow, other):
                break
            band = other
        return band

    def _band(self, depths: tuple[float, ...], text_depth: float) -> Band:
        space = self.space._replace(depths=depths)
        return BandFiller(
            self.flow, self.story_flow.queue, self.start, space, self.stop, text_depth
        ).fill()


def raggedness(band: Band) -> float:
    """The difference between the most and the least space left under the band's columns."""
    spare = [poured.y + poured.height - poured.foot for poured in band.columns]
    return max(spare) - min(spare) if spare else 0


def split_tables(story_flow: StoryFlow, band: Band) -> list[str]:
    """The short tables within which a column ends."""
    parts = story_flow.flow.parts
    ends = (poured.text.end for poured in band.columns if poured.text.runs)
    within = ((end, parts[end.block]) for end in ends if end.block < len(parts))
    return [
        part.take
        for end, part in within
        if part.take in story_flow.short and (end.slug or part.number)
    ]

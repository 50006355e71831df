"""Makes the last columns of a story, or those above a wide float, end level."""

from dataclasses import dataclass

from pipeline.makeup.band import Band, BandFiller, Space, State
from pipeline.makeup.flow import Flow
from pipeline.makeup.story_flow import StoryFlow
from pipeline.model.grid import HAIR

RAGGED = 3  # lines by which a story's last columns may differ, and not be noticed


@dataclass(frozen=True)
class Balancer:
    """For the text from `start` up to the block `stop`."""

    script: StoryFlow
    flow: Flow  # the script's, perhaps with some paragraphs set tighter
    start: State
    space: Space
    stop: int

    def balanced(self, full: Band) -> Band:
        """The shallowest band that still holds as much."""
        if any(stood.waiting.takes_page for stood in full.floats):
            return full
        grid, space = self.flow.grid, self.space
        # What the author sent to the foot of the page stays there.
        footed = any(
            stood.waiting.spec.at == "bottom"
            or (stood.waiting.spec.side and stood.edge == "bottom")
            for stood in full.floats
        )
        covered = sum(poured.text.depth + poured.text.notes for poured in full.columns)
        tallest = 0.0
        if not footed:
            covered += sum(stood.part.depth * stood.waiting.span for stood in full.floats)
            tallest = max((stood.part.depth for stood in full.floats), default=0)
        depth = grid.snap(max(covered / len(space.depths) - grid.leading / 2, tallest))
        fallback = None
        while depth < full.depth - HAIR:
            depths = space.depths if footed else tuple(min(d, depth) for d in space.depths)
            band = self._band(depths, depth)
            if band.finishes(self.flow, self.stop, full.end.floats):
                if not split_tables(self.script, band):
                    return self._levelled(depths, band)
                fallback = fallback or band
            depth += grid.leading
        return fallback if fallback and split_tables(self.script, full) else full

    def _levelled(self, depths: tuple[float, ...], band: Band) -> Band:
        """Beside a float that is deeper than it needs, the text ends level, short of the foot."""
        if any(stood.edge == "bottom" for stood in band.floats if stood.columns & band.worded):
            return band
        grid = self.flow.grid
        while band.floats and raggedness(band) >= RAGGED * grid.leading:
            deepest = grid.snap(max(poured.foot for poured in band.columns))
            other = self._band(depths, deepest - grid.leading)
            same = (other.floats, other.end) == (band.floats, band.end)
            if not same or split_tables(self.script, other):
                break
            band = other
        return band

    def _band(self, depths: tuple[float, ...], text_depth: float) -> Band:
        space = self.space._replace(depths=depths)
        return BandFiller(
            self.flow, self.script.queue, self.start, space, self.stop, text_depth
        ).fill()


def raggedness(band: Band) -> float:
    """The most that one column of text falls shorter of its room than another."""
    spare = [poured.y + poured.height - poured.foot for poured in band.columns]
    return max(spare) - min(spare) if spare else 0


def split_tables(script: StoryFlow, band: Band) -> list[str]:
    """The short tables within which a column ends."""
    parts = script.flow.parts
    ends = (poured.text.end for poured in band.columns if poured.text.runs)
    within = ((end, parts[end.block]) for end in ends if end.block < len(parts))
    return [
        part.take for end, part in within if part.take in script.short and (end.slug or part.number)
    ]

"""Finds art that reaches the trim but does not run on to the bleed."""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import NamedTuple

from pipeline.preflight.findings import Findings, Location, points
from pipeline.preflight.geometry import SIDES, Box, margins, overlap

TOUCH = 0.5  # points: art as near as this to an edge reaches it
LEAST_GAP = 0.2  # points along the edge


class Reach(NamedTuple):
    """Art at one edge: from where to where along it, and how far beyond the trim."""

    start: float
    end: float
    beyond: float
    location: Location


@dataclass
class Edges:
    trim: Box
    wanted: Box  # the bleed at each side
    short: list[list[Reach]] = field(default_factory=lambda: [[] for _ in SIDES])
    bled: list[list[Reach]] = field(default_factory=lambda: [[] for _ in SIDES])

    def add(self, art: Box, location: Location) -> None:
        for side, inside in enumerate(margins(art, self.trim)):
            if inside > TOUCH:
                continue
            along = 1 - side % 2
            start, end = (
                max(art[along], self.trim[along]),
                min(art[along + 2], self.trim[along + 2]),
            )
            reach = Reach(start, end, -inside, location)
            if reach.beyond >= self.wanted[side] - TOUCH:
                depth = art[side % 2 + 2] - art[side % 2]
                if depth >= reach.beyond - TOUCH:
                    self.bled[side].append(reach)
            elif overlap(art, self.trim):
                self.short[side].append(reach)

    def report(self, findings: Findings) -> None:
        for side, name in enumerate(SIDES):
            if self.wanted[side] <= TOUCH:
                continue
            covered = _joined(self.bled[side])
            starts = [start for start, _ in covered]
            for start, end, beyond, location in self.short[side]:
                after = bisect_right(starts, start + LEAST_GAP)
                if end - (max(start, covered[after - 1][1]) if after else start) > LEAST_GAP:
                    stops = f"{points(beyond)} beyond it" if beyond > TOUCH else "there"
                    message = (
                        f"art that reaches the trim must run {points(self.wanted[side])} "
                        f"beyond it, and at the {name} it stops {stops}"
                    )
                    findings.note("short-bleed", location, message, -beyond)


def _joined(reaches: list[Reach]) -> list[tuple[float, float]]:
    spans: list[tuple[float, float]] = []
    for start, end in sorted(reach[:2] for reach in reaches if reach.start < reach.end):
        if spans and start <= spans[-1][1] + LEAST_GAP:
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((start, end))
    return spans

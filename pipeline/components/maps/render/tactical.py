"""The shapes of tactical ground: contours round hill levels, and roofs over buildings."""

from cmath import phase, rect
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from math import degrees, pi, radians
from typing import NamedTuple

from pipeline.components.maps.render import curves
from pipeline.components.maps.render.curves import UNITS
from pipeline.render.geometry import Rect
from pipeline.wargame.hexes import Corner, Hex, Hexside, Lie

SWELL = 0.1  # makes up for what smoothing takes off a hill
TERRACE = 0.055  # from one contour to the next, where both follow the same hexsides


def contour(loop: Sequence[Corner], lie: Lie, terrace: int) -> str:
    """A closed curve along an outline of hexes, without its zigzag. Higher ones lie further in."""
    points = [complex(*lie.corner(corner)) for corner in loop]
    eased = curves.relaxed([points[-1], *points, points[0]], 0.5)[1:-1]
    outward = (1j if lie.pointed else -1j) * (SWELL - TERRACE * min(terrace, 3))
    threes = zip([eased[-1], *eased], eased, [*eased[1:], eased[0]], loop, strict=False)
    return curves.rounded(
        [b + curves.heading(a, c) * outward + curves.wobble(0.03, *at) for a, b, c, at in threes]
    )


class Roof(NamedTuple):
    """A rectangle about its centre, in the templates' units. Its ridge runs along its length."""

    x: float
    y: float
    length: float
    breadth: float
    angle: float

    def cover(self) -> Iterator[Rect]:
        """Squares along its ridge, in hexes, for hex numbers to keep off."""
        side, reach = self.breadth / UNITS, (self.length - self.breadth) / UNITS
        middle, way = complex(self.x, self.y) / UNITS, rect(1, radians(self.angle))
        steps = 1 + int(2 * reach / side)
        for step in range(steps + 1):
            yield Rect.around(curves.point(middle + way * reach * (step / steps - 0.5)), side, side)


def _roof(a: complex, b: complex, overhang: float, breadth: float) -> Roof:
    middle, length = (a + b) / 2 * UNITS, (abs(b - a) + 2 * overhang) * UNITS
    angle = (degrees(phase(b - a)) + 91) % 180 - 91  # so that all are lit from the same side
    return Roof(*(round(n, 1) for n in (middle.real, middle.imag, length, breadth * UNITS, angle)))


def _buildings(cells: Collection[Hex], joins: Collection[Hexside], lie: Lie) -> Iterator[list[Hex]]:
    left = set(cells)
    for first in sorted(cells):
        if first in left:
            left.remove(first)
            whole = [first]
            for cell in whole:
                whole += (
                    more := [n for n in lie.neighbours(cell) if n in left and (cell, n) in joins]
                )
                left.difference_update(more)
            yield whole


Wing = tuple[complex, complex]


def _abreast(wings: list[Wing], along: complex) -> list[list[Wing]]:
    """Group the wings that stand half a hex apart between the same two rows."""

    def position(wing: Wing) -> tuple[float, float]:
        middle = sum(wing) / 2 / along
        return round(middle.imag, 3), middle.real

    runs: list[list[Wing]] = []
    for wing in sorted(wings, key=position):
        if runs and abs(sum(wing) - sum(runs[-1][-1])) / 2 < 0.51:
            runs[-1].append(wing)
        else:
            runs.append([wing])
    return runs


def roofs(cells: Collection[Hex], joins: Collection[Hexside], lie: Lie) -> Iterator[Roof]:
    """The roofs of buildings that span the hexsides in `joins`, in the order of painting.

    A building's main roofs run the way that most of its hexes are joined, one for each row. Wings
    at right angles tie the rows together. So the plan is square, as a real one is, and yet crosses
    no hexside but those that it spans.
    """

    def centre(cell: Hex) -> complex:
        return complex(*lie.centre(cell))

    for whole in _buildings(cells, joins, lie):
        if len(whole) == 1:
            way = rect(0.04, pi / 6 * int(6 * curves.chance(*whole[0])))
            yield _roof(centre(whole[0]) - way, centre(whole[0]) + way, 0.25, 0.42)
            continue
        around = {cell: lie.neighbours(cell) for cell in whole}
        links = [
            (cell, near, side)
            for cell, nears in around.items()
            for side, near in enumerate(nears[: len(nears) // 2])
            if near in around and (cell, near) in joins
        ]
        ((main, _),) = Counter(side for _, _, side in links).most_common(1)
        along = centre(around[whole[0]][main]) - centre(whole[0])
        onward = {cell: near for cell, near, side in links if side == main}
        # A hex in the crook of two others has one wing, which meets their roof between them.
        crooks = [
            (cell, a, b)
            for a, b in onward.items()
            for cell in around[a]
            if cell in around and (cell, a) in joins and (cell, b) in joins
        ]
        # Where such wings would stand shoulder to shoulder, one roof between the rows serves.
        wings = [(centre(cell), (centre(a) + centre(b)) / 2) for cell, a, b in crooks]
        for run in (runs := _abreast(wings, along)):
            (gable, middle), last = run[0], run[-1]
            if len(run) == 1:
                yield _roof(gable, middle + (gable - middle) * 0.3, 0.26, 0.52)
            else:
                yield _roof((gable + middle) / 2, sum(last) / 2, 0.26, 0.6)
        tied = {frozenset((cell, other)) for cell, *pair in crooks for other in pair}
        for a, b, side in links:
            if side != main and frozenset((a, b)) not in tied:
                shift = along * ((centre(b) - centre(a)) / along).real / 2
                yield _roof(centre(a) + shift, centre(b) - shift, 0.1, 0.46)
        alone = {run[0][0] for run in runs if len(run) == 1}
        winged = {cell for cell in whole if centre(cell) in alone} - set(onward)
        for start in sorted(set(whole) - set(onward.values()) - winged):
            end = start
            while end in onward:
                end = onward[end]
            yield _roof(centre(start) - along * 0.01, centre(end) + along * 0.01, 0.33, 0.52)

"""Matrices, upright boxes and paths: where a shape's parts lie, and how thin they are.

All are plain tuples, since a page has thousands of each.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import hypot, inf, isclose
from typing import NamedTuple

Matrix = tuple[float, float, float, float, float, float]
Box = tuple[float, float, float, float]  # left, bottom, right, top
IDENTITY: Matrix = (1, 0, 0, 1, 0, 0)
FAR = 1e9
EVERYWHERE: Box = (-FAR, -FAR, FAR, FAR)
NOWHERE: Box = (0, 0, 0, 0)
SIDES = ("left", "bottom", "right", "top")
Subpath = list[float]  # x, y, x, y...; a curve is given by its middle and its end
RULE_LENGTH = 3  # points; anything shorter is a dot, or a stroke of an outlined letter
RULE_SHAPE = 8  # a rule is so many times as long as it is thick
SEAM = 0.01  # points; two edges as near as this are one edge, rounded twice


def then(first: Matrix, second: Matrix) -> Matrix:
    a, b, c, d, e, f = first
    g, h, i, j, k, m = second
    x, y = e * g + f * i + k, e * h + f * j + m
    return a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j, x, y


def placed(box: Box, matrix: Matrix) -> Box:
    """The upright box around a transformed one."""
    left, bottom, right, top = box
    a, b, c, d, e, f = matrix
    x0, x1 = (a * left, a * right) if a > 0 else (a * right, a * left)
    x2, x3 = (c * bottom, c * top) if c > 0 else (c * top, c * bottom)
    y0, y1 = (b * left, b * right) if b > 0 else (b * right, b * left)
    y2, y3 = (d * bottom, d * top) if d > 0 else (d * top, d * bottom)
    return x0 + x2 + e, y0 + y2 + f, x1 + x3 + e, y1 + y3 + f


def around(coordinates: Sequence[float]) -> Box:
    """The box around points given as x, y, x, y..."""
    xs, ys = coordinates[::2], coordinates[1::2]
    return min(xs), min(ys), max(xs), max(ys)


def shared(one: Box, other: Box) -> Box:
    left, right = max(one[0], other[0]), min(one[2], other[2])
    bottom, top = max(one[1], other[1]), min(one[3], other[3])
    return (left, bottom, right, top) if left < right and bottom < top else NOWHERE


def overlap(one: Box, other: Box) -> bool:
    return shared(one, other) is not NOWHERE


def grown(box: Box, by: float) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def margins(inner: Box, outer: Box) -> Box:
    """How far within `outer` each side of `inner` lies."""
    return inner[0] - outer[0], inner[1] - outer[1], outer[2] - inner[2], outer[3] - inner[3]


def lengths(matrix: Matrix) -> tuple[float, float]:
    """What becomes of a unit along each axis."""
    return hypot(matrix[0], matrix[1]), hypot(matrix[2], matrix[3])


def thickness(matrix: Matrix, along: tuple[float, float] = (1, 0)) -> float:
    """What becomes of the unit thickness of a band that runs in a direction."""
    a, b, c, d, _, _ = matrix
    x, y = along
    length = hypot(a * x + c * y, b * x + d * y)
    return abs(a * d - b * c) * hypot(x, y) / length if length else 0


class Strip(NamedTuple):
    """A thin filled shape that may be a rule: its long side, its depth and its box."""

    along: tuple[float, float]
    depth: float
    box: Box
    is_side: bool = False  # of a frame, whose other sides may have no thickness at all


class Path(NamedTuple):
    subpaths: list[Subpath]
    even_odd: bool = False
    weight: float | None = None  # of the pen, if it is stroked
    edged: bool = False  # a fill that is then stroked

    def boxes(self, matrix: Matrix) -> Iterator[Box]:
        a, b, c, d, e, f = matrix
        for subpath in self.subpaths:
            points = zip(subpath[::2], subpath[1::2], strict=True)
            box = around([v for x, y in points for v in (a * x + c * y + e, b * x + d * y + f)])
            if self.weight is None:
                yield box
                continue
            half = max(SEAM, self.weight * max(lengths(matrix)) / 2)
            # A straight line gains width from the pen, but little or no length.
            level, upright = box[3] - box[1] < SEAM, box[2] - box[0] < SEAM
            across, up = (0 if level > upright else half), (0 if upright > level else half)
            yield box[0] - across, box[1] - up, box[2] + across, box[3] + up

    def stroke_weight(self, matrix: Matrix) -> float:
        """The thinnest that the stroke prints: a squeezed pen is thinner in some directions."""
        across, up = lengths(matrix)
        if isclose(across, up, rel_tol=0.01):
            return (self.weight or 0) * thickness(matrix)
        steps = (
            (part[n + 2] - part[n], part[n + 3] - part[n + 1])
            for part in self.subpaths
            for n in range(0, len(part) - 2, 2)
        )
        least = min((thickness(matrix, step) for step in steps if any(step)), default=inf)
        return (self.weight or 0) * least

    def rules(self, matrix: Matrix, under: float) -> Iterator[tuple[float, Box]]:
        """The thickness and place of each filled strip that is thinner than `under`."""
        for along, depth, box, is_side in self._strips():
            thick = depth * thickness(matrix, along)
            if thick < under and not (is_side and thick < SEAM):
                x, y = along
                length = hypot(matrix[0] * x + matrix[2] * y, matrix[1] * x + matrix[3] * y)
                if length >= max(RULE_LENGTH, RULE_SHAPE * thick):
                    yield thick, grown(placed(box, matrix), 0 if thick else SEAM)

    def _strips(self) -> Iterable[Strip]:
        """The path's parallelograms; or the four sides left by one shape cut out of another."""
        each = filter(None, map(_strip, self.subpaths))
        if len(self.subpaths) != 2:
            return each
        hole, whole = sorted(self.subpaths, key=lambda part: abs(_area(part)))
        inner, outer = around(hole), around(whole)
        gaps = margins(inner, outer)
        if min(gaps) < -SEAM:
            return each
        is_cut = self.even_odd or _area(hole) * _area(whole) < 0
        if not is_cut or min(inner[2] - inner[0], inner[3] - inner[1]) < SEAM:
            return filter(None, [_strip(whole)])
        left, bottom, right, top = outer
        level, upright = (inner[2] - inner[0], 0), (0, inner[3] - inner[1])
        return [
            Strip(upright, gaps[0], (left, bottom, inner[0], top), True),
            Strip(level, gaps[1], (left, bottom, right, inner[1]), True),
            Strip(upright, gaps[2], (inner[2], bottom, right, top), True),
            Strip(level, gaps[3], (left, inner[3], right, top), True),
        ]


def _strip(part: Subpath) -> Strip | None:
    """The subpath as a strip along its longer side, if it is a parallelogram."""
    if len(part) != 8 and not (len(part) == 10 and part[:2] == part[8:]):
        return None
    x0, y0, x1, y1, x2, y2, x3, y3 = part[:8]
    if abs(x0 + x2 - x1 - x3) + abs(y0 + y2 - y1 - y3) > SEAM:
        return None
    one, other = (x1 - x0, y1 - y0), (x3 - x0, y3 - y0)
    along = one if hypot(*one) > hypot(*other) else other
    area = abs(one[0] * other[1] - one[1] * other[0])
    return Strip(along, area / hypot(*along), around(part)) if any(along) else None


def _area(part: Subpath) -> float:
    """Twice the area, signed by the direction of travel."""
    return sum(part[n - 2] * part[n + 1] - part[n] * part[n - 1] for n in range(0, len(part), 2))

"""Matrices and upright boxes as plain tuples, since a page has thousands of each."""

from collections.abc import Sequence
from math import hypot

Matrix = tuple[float, float, float, float, float, float]
Box = tuple[float, float, float, float]  # left, bottom, right, top
IDENTITY: Matrix = (1, 0, 0, 1, 0, 0)
FAR = 1e9
EVERYWHERE: Box = (-FAR, -FAR, FAR, FAR)
NOWHERE: Box = (0, 0, 0, 0)
SIDES = ("left", "bottom", "right", "top")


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

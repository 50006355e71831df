"""Points as SVG paths, and the smoothing and wobble that make a line look drawn by hand."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from zlib import crc32

from pipeline.wargame.hexes import Point

UNITS = 100  # to a hex, in the templates
Cubic = tuple[complex, complex, complex, complex]
Speck = tuple[float, float, float]


def point(z: complex) -> Point:
    return z.real, z.imag


@lru_cache(1 << 13)  # hexes share their corners
def xy(z: complex) -> str:
    return f"{round(z.real * UNITS, 1):zg} {round(z.imag * UNITS, 1):zg}"


def heading(a: complex, b: complex) -> complex:
    return (b - a) / abs(b - a) if a != b else 1


def chance(*seed: object) -> float:
    """A pseudo-random number from 0 to 1 that depends only on the seed, so builds repeat."""
    return crc32(b"%d" % crc32(repr(seed).encode())) / 2**32


@lru_cache(1 << 13, typed=True)
def wobble(reach: float, *seed: object) -> complex:
    return complex(chance(0, *seed) - 0.5, chance(*seed, 1) - 0.5) * 2 * reach


def polyline(points: Iterable[complex]) -> str:
    return "M" + "L".join(map(xy, points))


def relaxed(points: Sequence[complex], share: float) -> list[complex]:
    """Smooth a line by moving each inner point toward the middle of its neighbours."""
    inner = zip(points, points[1:], points[2:], strict=False)
    return [points[0], *(b + share * ((a + c) / 2 - b) for a, b, c in inner), points[-1]]


def through(points: Sequence[complex]) -> list[Cubic]:
    """A Catmull-Rom curve, as one piece from each point to the next."""
    padded = [points[0], *points, points[-1]]
    fours = zip(padded, padded[1:], padded[2:], padded[3:], strict=False)
    return [(b, b + (c - a) / 6, c - (d - b) / 6, c) for a, b, c, d in fours]


def curve(pieces: Sequence[Cubic]) -> str:
    return f"M{xy(pieces[0][0])}" + "".join(f"C{xy(b)} {xy(c)} {xy(d)}" for _, b, c, d in pieces)


def sampled(pieces: Sequence[Cubic], steps: int = 8) -> list[complex]:
    shares = [step / steps for step in range(1, steps + 1)]
    return [pieces[0][0]] + [
        (1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d
        for a, b, c, d in pieces
        for t in shares
    ]


def rounded(loop: Sequence[complex]) -> str:
    """A closed curve that touches the middle of each side of a polygon."""
    bends = (f"Q{xy(a)} {xy((a + b) / 2)}" for a, b in pairwise([*loop, loop[0]]))
    return f"M{xy((loop[-1] + loop[0]) / 2)}{''.join(bends)}z"


def scalloped(loop: Sequence[complex], outward: complex) -> str:
    """A closed path with bulges, like foliage. `outward` turns its direction to point outside."""
    marks = [
        a + (b - a) * (share + 0.14 * (chance(xy(a), share) - 0.5))
        for a, b in pairwise([*loop, loop[0]])
        for share in (0.17, 0.5, 0.83)
    ]
    bulges = (
        f"Q{xy((a + b) / 2 + (b - a) * outward * (0.35 + 0.3 * chance(xy(a))))} {xy(b)}"
        for a, b in pairwise([*marks, marks[0]])
    )
    return f"M{xy(marks[0])}{''.join(bulges)}z"


@lru_cache(256)  # a texture is drawn again for each weight of line
def scatter(seed: str, side: float, count: int, stray: float = 0.3) -> tuple[Speck, ...]:
    """For templates: `count` staggered rows of points in a square, each with a value of 0 to 1."""
    step, specks = side / count, []
    for row in range(count):
        for column in range(count):
            at = complex(column + 0.25 + row % 2 / 2, row + 0.5) + wobble(stray, seed, row, column)
            x, y = round(at.real * step, 1), round(at.imag * step, 1)
            specks.append((x, y, chance(column, seed, row)))
    return tuple(specks)

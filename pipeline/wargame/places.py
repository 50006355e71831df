"""The geometry of a map of named places, which are points or areas.

A place is known by a `Hex` whose file is its position in the list. Lengths are in the unit of a hex
map, in which a counter is about 0.7 across, so everything that is drawn on hexes fits here too.
"""

import re
import unicodedata
from bisect import bisect_left
from cmath import rect
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise, product
from math import ceil, dist, inf, sin, tau

from pipeline.wargame.hexes import Corner, Hex, Hexside, Lie, Point, joined
from pipeline.wargame.squares import merged

FINE = 1000  # corners to the unit: whole numbers, so that neighbours' corners are equal
SPACING = 2.4  # between near places: room for two stacks, a name and an arrow
LEAST_WIDTH, MOST_WIDTH = 6.5, 80
DISC = 0.68  # the radius of the ground round a place that is only a point
BOW = 0.11  # of an arrow's length
TAIL = 0.26  # from a place to the start of an arrow, which leaves its mark in sight
LONGEST_NAME = 60
Ring = list[Corner]
_STRUCK = str.maketrans("łøđ", "lod")  # their strokes are not accents to Unicode


def spelling(name: str) -> str:
    """A name without its case, accents, spaces and punctuation, none of which tell places apart."""
    bare = re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", name.casefold().translate(_STRUCK)))
    return bare or name


def scale_for(points: Sequence[complex], longer: float) -> float:
    """What to multiply by, so that most places are `SPACING` apart and no two counters overlap."""
    gaps = sorted(min((abs(z - o) for o in points if o != z), default=inf) for z in points)
    wanted = max(SPACING / gaps[len(gaps) // 4], 1.1 / gaps[0])
    return min(max(wanted, LEAST_WIDTH / longer), MOST_WIDTH / longer)


def _corner(z: complex) -> Corner:
    # The odd offset keeps round figures from a tie, which neighbours might break differently.
    return round(z.real * FINE + 0.0137), round(z.imag * FINE + 0.0137)


def _sides(ring: Sequence[complex]) -> Iterator[tuple[complex, complex]]:
    return pairwise([*ring, *ring[:1]])


def _ring(points: Iterable[complex]) -> Ring:
    ring = [corner for corner, _ in groupby(map(_corner, points))]
    return ring[:-1] if ring[0] == ring[-1] and len(ring) > 1 else ring


def _points(ring: Ring) -> list[complex]:
    return [complex(*corner) / FINE for corner in ring]


def gap(z: complex, a: complex, b: complex) -> float:
    share = min(max(((z - a) / (b - a)).real, 0), 1) if a != b else 0
    return abs(z - a - share * (b - a))


def depth(z: complex, ring: Sequence[complex]) -> float:
    """How far a point is inside a polygon; less than 0 if it is outside."""
    crossings = sum(
        (a.imag > z.imag) != (b.imag > z.imag)
        and z.real < a.real + (b - a).real * (z - a).imag / (b - a).imag
        for a, b in _sides(ring)
    )
    return min(gap(z, a, b) for a, b in _sides(ring)) * (1 if crossings % 2 else -1)


def area_of(ring: Sequence[complex]) -> float:
    """A polygon's area, which is negative if it runs anticlockwise on the page."""
    return sum((a.conjugate() * b).imag for a, b in _sides(ring)) / 2


def heart(ring: Sequence[complex]) -> complex:
    """A point well inside a polygon, even one so bent that its centroid is outside."""
    xs, ys = [z.real for z in ring], [z.imag for z in ring]
    low, size = complex(min(xs), min(ys)), complex(max(xs) - min(xs), max(ys) - min(ys))
    steps = product(range(1, 12), repeat=2)
    trials = (low + complex(size.real * x, size.imag * y) / 12 for x, y in steps)
    return max(trials, key=lambda z: depth(z, ring) - 0.05 * abs(z - low - size / 2))


def _nearest_part(own: complex, points: Sequence[complex], ring: list[complex]) -> list[complex]:
    """A Voronoi cell: the part of a convex polygon that is nearer to one point than to others."""
    for other in sorted(points, key=lambda z: abs(z - own))[1:]:
        if abs(other - own) > 2 * max(abs(z - own) for z in ring):
            break
        kept = []
        for a, b in _sides(ring):
            over_a, over_b = (((z - own) / (other - own)).real - 0.5 for z in (a, b))
            kept += [a] if over_a <= 0 else []
            kept += [a + (b - a) * over_a / (over_a - over_b)] if over_a * over_b < 0 else []
        ring = kept
    return ring


# Each wave's height, its direction and frequency, and the way that it pushes.
WAVES = [
    (height, rect(frequency, 2.4 * n + 1.9 * k), rect(1, 2.4 * n + 1.9 * k + tau / 4))
    for n, (height, frequency) in enumerate([(0.15, 1.5), (0.06, 3.9), (0.024, 9.5), (0.01, 21)])
    for k in range(3)
]


def _wandering(ring: Ring) -> Ring:
    """Bend a border as if it followed the land. The whole plane is warped, so neighbours agree."""
    marks = []
    for a, b in _sides(_points(ring)):
        steps = max(ceil(abs(b - a) / 0.09), 1)
        marks += [(a * (steps - n) + b * n) / steps for n in range(steps)]
    return _ring(
        z + sum(height * push * sin((z * wave.conjugate()).real) for height, wave, push in WAVES)
        for z in marks
    )


def areas_round(points: Sequence[complex], size: complex) -> list[Ring]:
    """Share out a map among its places. The areas run on past its edges."""
    low, high = -1 - 1j, size + 1 + 1j
    frame = [low, complex(high.real, low.imag), high, complex(low.real, high.imag)]
    return [_wandering(_ring(_nearest_part(z, points, frame))) for z in points]


def matched(outlines: Sequence[Sequence[complex]]) -> list[Ring]:
    """Authors' outlines, clockwise, with a corner wherever another's corner lies on a side."""
    marks = sorted({z for outline in outlines for z in outline}, key=lambda z: (z.real, z.imag))
    xs, near = [z.real for z in marks], 0.02

    def along(a: complex, b: complex) -> list[complex]:
        left, right = sorted((a.real, b.real))
        top, bottom = sorted((a.imag, b.imag))
        between = marks[bisect_left(xs, left - near) : bisect_left(xs, right + near)]
        level = (z for z in between if top - near < z.imag < bottom + near and z not in (a, b))
        return [a, *sorted((z for z in level if gap(z, a, b) < near), key=lambda z: abs(z - a))]

    turned = (outline if area_of(outline) > 0 else outline[::-1] for outline in outlines)
    return [_ring(z for side in _sides(o) for z in along(*side)) if o else [] for o in turned]


@dataclass(frozen=True)
class Places(Lie):
    """Where the places are. One with an empty ring is only a point."""

    points: Sequence[complex] = ()
    rings: Sequence[Ring] = ()
    links: Sequence[Hexside] = ()
    cell = "place"

    def corner(self, corner: Corner) -> Point:
        return corner[0] / FINE, corner[1] / FINE

    def centre(self, cell: Hex) -> Point:
        return self.points[cell.file].real, self.points[cell.file].imag

    def is_area(self, cell: Hex) -> bool:
        return bool(self.rings[cell.file])

    def as_points(self) -> "Places":
        return replace(self, rings=[[]] * len(self.points))

    def corners(self, cell: Hex) -> Ring:
        disc = (self.points[cell.file] + rect(DISC, tau * n / 32) for n in range(32))
        return self.rings[cell.file] or _ring(disc)

    def hex_at(self, point: Point) -> Hex:
        """The place whose ground holds a point, or else one that is on no map."""
        near = sorted(range(len(self.points)), key=lambda n: abs(self.points[n] - complex(*point)))
        cells = (Hex(n, 0) for n in near[:6])
        held = (cell for cell in cells if depth(complex(*point), _points(self.corners(cell))) > 0)
        return next(held, Hex(-1, 0))

    def room(self, cell: Hex, clear: float) -> Iterator[Point]:
        """Points in staggered rows over an area, so far `clear` of its border."""
        ring = _points(self.corners(cell))
        xs, ys = [z.real for z in ring], [z.imag for z in ring]
        for row in range(ceil(min(ys) / 0.62), ceil(max(ys) / 0.62)):
            for column in range(int(min(xs) / 0.9) - 1, ceil(max(xs) / 0.9)):
                z = complex(0.9 * (column + row % 2 / 2), 0.62 * row)
                if depth(z, ring[:: len(ring) // 40 + 1]) > clear:
                    yield z.real, z.imag

    @cached_property
    def _borders(self) -> dict[Hexside, list[Ring]]:
        rings = enumerate(self.rings)
        owners = {side: n for n, ring in rings for side in pairwise([*ring, *ring[:1]])}
        shared: dict[Hexside, list[Ring]] = {}
        for (a, b), own in owners.items():
            if (other := owners.get((b, a), own)) != own:
                shared.setdefault((Hex(own, 0), Hex(other, 0)), []).append([a, b])
        return {side: joined(runs) for side, runs in shared.items()}

    def border(self, side: Hexside) -> list[Ring]:
        """The runs of corners that two areas share."""
        return self._borders.get(side, [])

    @cached_property
    def _neighbours(self) -> dict[Hex, set[Hex]]:
        found: dict[Hex, set[Hex]] = {}
        for a, b in (*self._borders, *self.links):
            found.setdefault(a, set()).add(b)
            found.setdefault(b, set()).add(a)
        return found

    def neighbours(self, cell: Hex) -> tuple[Hex, ...]:
        return tuple(sorted(self._neighbours.get(cell, ())))

    def distance(self, a: Hex, b: Hex) -> int:
        """In lengths of the unit, not in steps."""
        return ceil(dist(self.centre(a), self.centre(b)))

    def within(self, centre: Hex, reach: int) -> list[Hex]:
        """The places so many links or borders away, or fewer."""
        found, edge = {centre}, {centre}
        for _ in range(reach):
            edge = {near for cell in edge for near in self.neighbours(cell)} - found
            found |= edge
        return sorted(found)

    def line(self, a: Hex, b: Hex) -> list[Hex]:
        return [a, b]

    def outlines(self, region: Collection[Hex]) -> Iterator[Ring]:
        return iter(merged(region, self.corners))

    def track(self, cells: Sequence[Hex]) -> list[Point]:
        """An arrow bows to its left, clear of the link and of any that comes the other way."""
        stops = [self.points[cell.file] for cell in cells]
        bowed = (z for a, b in pairwise(stops) for z in ((a + b) / 2 - (b - a) * BOW * 1j, b))
        first, *rest = bowed
        tail = stops[0] + (first - stops[0]) * min(TAIL / abs(first - stops[0] or 1), 0.5)
        return [(z.real, z.imag) for z in (tail, first, *rest)]


@dataclass(frozen=True)
class Gazetteer:
    """A map's places by name. It stands where a hex map has its grid."""

    lie: Places
    names: dict[Hex, str]
    size: complex  # its width and depth

    @cached_property
    def _spelt(self) -> dict[str, Hex]:
        return {spelling(name): cell for cell, name in self.names.items()}

    def find(self, name: str) -> Hex | None:
        return self._spelt.get(spelling(name))

    def block(self, a: Hex, b: Hex) -> list[Hex]:
        return [a, b]

    def split(self, typed: str) -> list[str]:
        """The names in a line. What parts names elsewhere may be within one: `Stow-on-the-Wold`."""
        if self.find(typed):
            return [typed]
        for joint in (r"[,;]", r"->|[→>]|\.\.+", r" (?:[-–—]|to) ", r"[–—]"):
            if len(parts := re.split(joint, typed)) > 1:
                return [name for part in parts if part.strip() for name in self.split(part.strip())]
        for joint in "- ":
            if all(map(self.find, parts := typed.split(joint))):
                return parts
        return self.halves(typed, "-") or [typed]

    def halves(self, typed: str, joints: str) -> list[str]:
        """The two names that one of these characters parts, if it does. They may have it too."""
        cuts = (n for n, letter in enumerate(typed[: LONGEST_NAME + 2]) if letter in joints)
        pairs = ([typed[:n].strip(), typed[n + 1 :].strip()] for n in cuts)
        return next((pair for pair in pairs if all(map(self.find, pair))), [])

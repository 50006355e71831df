"""A map with every name on it resolved, as figures, scenarios and replays see it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import atan2, degrees
from typing import Any, NamedTuple

from pipeline.components.counters.render import CounterView
from pipeline.components.counters.render.sides import SideView
from pipeline.components.maps.model import HexMap
from pipeline.components.maps.model.marks import MapLabel
from pipeline.components.maps.model.places import MapPlace
from pipeline.render.context import Picture
from pipeline.render.geometry import Rect
from pipeline.source import Prose
from pipeline.source.context import excerpt
from pipeline.source.model import fold
from pipeline.support.diagnostics import Place, Report, did_you_mean
from pipeline.wargame.grids import Extent, Geomorphic, Grid
from pipeline.wargame.hexes import Corner, Hex, Hexside
from pipeline.wargame.places import Gazetteer

WATERS = ("stream", "river")
WAYS = ("trail", "road", "railway")  # run through hexes; other routes more often follow hexsides
# Each point of the compass as a hexside or a corner, where hexes are flat and where pointed.
COMPASS = {
    "n": (0, 0),
    "ne": (60, 30),
    "e": (90, 90),
    "se": (120, 150),
    "s": (180, 180),
    "sw": (240, 210),
    "w": (270, 270),
    "nw": (300, 330),
    "nne": (30, 30),
    "ene": (60, 60),
    "ese": (120, 120),
    "sse": (150, 150),
    "ssw": (210, 210),
    "wsw": (240, 240),
    "wnw": (300, 300),
    "nnw": (330, 330),
}
POINTS = "n nne ne ene e ese se sse s ssw sw wsw w wnw nw nnw".split()  # noqa: SIM905
SIDES = {"hex": 6, "square": 4}


def spellings(name: str) -> set[str]:
    """The keys that a name in the legend may mean, since it may be typed in either number."""
    key = fold(name)
    return {key, f"{key}s", key.removesuffix("s"), key.replace("ies", "y")}


class PlacedUnit(NamedTuple):
    hex: Hex
    counter: CounterView
    facing: float | None = None  # in degrees, clockwise from the top of the page
    flipped: bool = False
    note: Prose | None = None


class Arrow(NamedTuple):
    hexes: Sequence[Hex]
    kind: str = "move"  # or "attack", "retreat" or "sight"
    side: SideView | None = None
    number: str = ""
    label: Prose | None = None
    range: str = ""  # of a line of sight, as it is printed
    blocked: tuple[Hex, ...] = ()  # the hex that stops it, or the two of a hexside


class HexArea(NamedTuple):
    """Hexes of one kind of terrain, or a highlighted zone."""

    hexes: frozenset[Hex]
    name: Prose | str
    pattern: str = ""
    colour: str | None = None
    key: str = ""  # by which the author may reword it in the legend
    joins: frozenset[Hexside] = frozenset()  # that buildings span, each both ways round


class Route(NamedTuple):
    """A line that runs through `hexes`, or along hexsides from one of `corners` to the next."""

    kind: str
    hexes: Sequence[Hex] = ()
    corners: Sequence[Corner] = ()


class Backdrop(NamedTuple):
    picture: Picture
    matrix: tuple[float, ...]  # from the picture, as a unit square, to the field of hexes
    lines: bool


class Window(NamedTuple):
    """The part of a map of places that a detail shows."""

    box: Rect
    cells: frozenset[Hex]

    def holds(self, cell: Hex) -> bool:
        return cell in self.cells


@dataclass
class MapBoard:
    """A map's grid and all that is on it, with typed names resolved to hexes."""

    name: str
    model: HexMap  # a detail's has what it inherits, too
    grid: Grid
    report: Report
    crop: Extent | Window | None = None
    sites: Sequence[MapPlace] = ()  # of a map of places, in its order
    backdrop: Backdrop | None = None
    terrain: list[HexArea] = field(default_factory=list)
    zones: list[HexArea] = field(default_factory=list)
    routes: list[Route] = field(default_factory=list)
    bridges: list[Hexside] | None = None  # None: wherever a road or railway crosses a river
    labels: list[tuple[Hex, MapLabel]] = field(default_factory=list)
    units: list[PlacedUnit] = field(default_factory=list)
    arrows: list[Arrow] = field(default_factory=list)
    callouts: list[tuple[Hex, MapLabel]] = field(default_factory=list)
    fanned: Collection[Hex] = ()
    # Each crop's `Groundwork`. Copies with the same ground share them, as a replay's turns do.
    groundworks: dict[Extent | Window | None, Any] = field(default_factory=dict, repr=False)

    @cached_property
    def hexes(self) -> dict[Hex, str]:
        """The hexes that are shown, with their names."""
        crop, names = self.crop, self.grid.names
        return {cell: name for cell, name in names.items() if not crop or crop.holds(cell)}

    @property
    def corners(self) -> str:
        first, *_, last = 2 * list(self.hexes.values())
        return f"{first} to {last}"

    @property
    def numbered(self) -> bool:
        """Whether to print hex numbers. By default a scan gets none, since it has its own."""
        if self.sites:
            return False
        return not self.backdrop if self.model.numbers is None else self.model.numbers

    def name_of(self, cell: Hex) -> str:
        return self.grid.names[cell]

    def locate(self, hex_id: str, place: Place) -> Hex | None:
        """The hex of that name, or None and an error."""
        typed = " ".join(hex_id.split())
        cell = self.grid.find(typed)
        if cell in self.hexes:
            return cell
        if isinstance(self.grid, Gazetteer):
            self._no_place(typed, place, is_cropped=cell is not None)
            return None
        kind = self.grid.lie.cell
        hint = f"Its {'hexes' if kind == 'hex' else 'squares'} run from {self.corners}."
        if isinstance(self.grid, Geomorphic) and not self.crop:
            boards = ", ".join(panel.name for panel in self.grid.panels)
            last = self.grid.notation.write(*self.grid.last)
            hint = f"Write the board ({boards}), then a hex from A1 to {last}."
        if cell is not None:
            message = f'{kind} {typed} is off the map "{self.name}"'
            self.report.error("off-map", place, message, hint)
            return None
        if self.grid.find(f"0{typed}") in self.hexes:
            hint = f'Did you mean "0{typed}"?'
        message = f'"{excerpt(typed)}" is not a {kind} of the map "{self.name}"'
        self.report.error("bad-hex", place, message, hint)
        return None

    def _no_place(self, typed: str, place: Place, is_cropped: bool) -> None:
        shown = list(self.hexes.values())
        hint = f"Its places: {', '.join(shown[:12])}{', …' * (len(shown) > 12)}."
        if is_cropped:
            self.report.error("off-map", place, f'{typed} is off the map "{self.name}"', hint)
        else:
            message = f'"{excerpt(typed)}" is not a place on the map "{self.name}"'
            self.report.error("unknown-place", place, message, did_you_mean(typed, shown, hint))

    def facing(self, typed: str, cell: Hex, place: Place) -> float | None:
        """A point of the compass, a hexside from 1 to 6 or a hex to face, in degrees."""
        lie, point = self.grid.lie, typed.lower().replace("-", "").replace(" ", "")
        for word in ("north", "east", "south", "west"):
            point = point.replace(word, word[0])
        north, sides = self.model.north or 0, SIDES.get(lie.cell, 0)
        if point in COMPASS and lie.cell == "hex":
            return (COMPASS[point][lie.pointed] + 30 * round(north / 30)) % 360
        if point in POINTS:
            return (22.5 * POINTS.index(point) + north) % 360
        if point in set("123456"[:sides]):
            return 360 // sides * (int(point) - 1) + 30 * lie.pointed
        if (faced := self.grid.find(typed)) in self.grid.names and faced != cell:
            return lie.bearing(cell, faced)
        pair = [self.grid.find(name.strip()) for name in typed.split("/")]
        if len(pair) == 2 and (a := pair[0]) and (b := pair[1]) and len({a, b, cell}) == 3:
            shared = set(lie.corners(cell)).intersection(lie.corners(a), lie.corners(b))
            if shared:
                (x, y), (to_x, to_y) = lie.centre(cell), lie.corner(shared.pop())
                return round(degrees(atan2(to_x - x, y - to_y)), 6) % 360
        side = f"a {'hexside' if sides == 6 else 'side'} from 1 to {sides}, " if sides else ""
        hint = f"Write a point of the compass such as NE, {side}or a {lie.cell} to face."
        if "/" in typed:
            hint = "For a corner, write the two neighbours that meet there, as in 0302/0303."
        self.report.error("bad-facing", place, f'a unit cannot face "{excerpt(typed)}"', hint)
        return None

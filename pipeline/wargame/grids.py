"""Which hexes a map has, and how games write their names: `0507`, or `CC8` and `JJ-6`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Literal, NamedTuple

from pipeline.wargame.hexes import Hex, Lie
from pipeline.wargame.places import Gazetteer

_LETTERED = re.compile(r"(([A-Z])\2{0,5})[- ]?([0-9]{1,3})")
Pair = tuple[int, int]  # a hex's coordinates, in the order in which they are written
# Which files are set half a hex further along; or which way a number slants across the files.
Stagger = Literal["even", "odd", "back", "forward"]


def row_letters(index: int) -> str:
    """1 is A, 26 is Z, 27 is AA, 28 is BB and 53 is AAA."""
    repeats, letter = divmod(index - 1, 26)
    return chr(ord("A") + letter) * (repeats + 1)


def row_number(letters: str) -> int:
    return 26 * (len(letters) - 1) + ord(letters[0]) - ord("A") + 1


@dataclass(frozen=True)
class Figures:
    """Two numbers run together, each padded to the same width."""

    width: int = 2

    def read(self, name: str) -> tuple[int, int] | None:
        parted = re.fullmatch(rf"([0-9]{{{self.width}}})[.]?([0-9]{{{self.width}}})", name)
        return (int(parted[1]), int(parted[2])) if parted else None

    def parts(self, first: int, second: int) -> tuple[str, str]:
        return f"{first:0{self.width}}", f"{second:0{self.width}}"

    def write(self, first: int, second: int) -> str:
        return "".join(self.parts(first, second))


@dataclass(frozen=True)
class Letters:
    """A letter, which doubles and then triples after Z, and a number."""

    joint: str = ""

    def read(self, name: str) -> tuple[int, int] | None:
        if not (parted := _LETTERED.fullmatch(name.upper())):
            return None
        return row_number(parted[1]), int(parted[3])

    def parts(self, first: int, second: int) -> tuple[str, str]:
        return row_letters(first), str(second)

    def write(self, first: int, second: int) -> str:
        return self.joint.join(self.parts(first, second))


Notation = Figures | Letters


class Extent(NamedTuple):
    """A rectangle of hexes, by its first and last files and levels."""

    files: Pair
    levels: Pair

    @classmethod
    def of(cls, cells: Iterable[Hex]) -> "Extent":
        files, levels = zip(*((cell.file, cell.level) for cell in cells), strict=True)
        return cls((min(files), max(files)), (min(levels), max(levels)))

    def holds(self, cell: Hex) -> bool:
        return (
            self.files[0] <= cell.file <= self.files[1]
            and self.levels[0] <= cell.level <= self.levels[1]
        )


def _between(a: Pair, b: Pair) -> Iterator[Pair]:
    firsts, seconds = (range(min(ends), max(ends) + 1) for ends in zip(a, b, strict=True))
    return product(firsts, seconds)


@dataclass(frozen=True)
class Sheet:
    """One grid, numbered from corner to corner. It counts backwards if `last` is the lower."""

    lie: Lie
    notation: Notation
    first: Pair
    last: Pair
    stagger: Stagger = "even"
    file_first: bool = True  # the first coordinate names a straight file of hexes
    squared: bool = False  # a slanted grid is cut to the rectangle between its corners

    @property
    def slanted(self) -> bool:
        return self.stagger in ("back", "forward")

    def place(self, pair: Pair) -> Hex:
        order = 1 if self.file_first else -1
        file, number = pair[::order]
        ways = [1 if a <= b else -1 for a, b in zip(self.first, self.last, strict=True)]
        across, along = ways[::order]
        if self.slanted:
            shift = -file * along if self.stagger == "back" else file * along
        else:
            shift = (file % 2) * (-1 if self.stagger == "even" else 1)
        return Hex.at(file * across, 2 * number * along + shift)

    @cached_property
    def pairs(self) -> dict[Hex, Pair]:
        placed = {self.place(pair): pair for pair in _between(self.first, self.last)}
        if not (self.slanted and self.squared):
            return placed
        corners = Extent.of([self.place(self.first), self.place(self.last)])
        return {cell: pair for cell, pair in placed.items() if corners.holds(cell)}

    @cached_property
    def names(self) -> dict[Hex, str]:
        return {cell: self.notation.write(*pair) for cell, pair in self.pairs.items()}

    def find(self, name: str) -> Hex | None:
        """The hex of this name, which may be off the map; None if no hex is written so here."""
        pair = self.notation.read(name)
        return self.place(pair) if pair else None

    def block(self, a: Hex, b: Hex) -> list[Hex]:
        """The hexes whose coordinates both lie between those of two on the map."""
        cells = map(self.place, _between(self.pairs[a], self.pairs[b]))
        return [cell for cell in cells if cell in self.pairs]


class Panel(NamedTuple):
    """A geomorphic board, and where it lies among the others."""

    name: str
    column: int = 0
    row: int = 0
    inverted: bool = False


@dataclass(frozen=True)
class Geomorphic:
    """Boards that butt together and share the half hexes along their edges.

    File A holds hexes 1 to 10, and file B holds 0 to 10, of which the first and last are halves.
    """

    lie: Lie
    panels: tuple[Panel, ...]
    last: Pair = (33, 10)
    notation: Letters = Letters()

    def extent(self, panel: Panel) -> Extent:
        """A board's extent from edge to edge. Its edges pass through the centres of hexes."""
        across, along = (panel.column, panel.row)[:: -1 if self.lie.pointed else 1]
        files, levels = self.last[0] - 1, 2 * self.last[1]
        return Extent(
            (1 + across * files, 1 + (across + 1) * files), (along * levels, (along + 1) * levels)
        )

    def place(self, panel: Panel, pair: Pair) -> Hex:
        files, levels = self.extent(panel)
        file, level = pair[0] - 1, 2 * pair[1] - pair[0] % 2
        # A board on end is turned a quarter clockwise, not mirrored, so it counts from the right.
        backwards = panel.inverted != self.lie.pointed
        return Hex.at(
            files[1] - file if panel.inverted else files[0] + file,
            levels[1] - level if backwards else levels[0] + level,
        )

    def _has(self, pair: Pair) -> bool:
        return pair[0] <= self.last[0] and pair[0] % 2 <= pair[1] <= self.last[1]

    @cached_property
    def _pairs(self) -> dict[Panel, dict[Hex, Pair]]:
        pairs = list(filter(self._has, _between((1, 0), self.last)))
        return {panel: {self.place(panel, pair): pair for pair in pairs} for panel in self.panels}

    @cached_property
    def names(self) -> dict[Hex, str]:
        """Each hex's name. One that boards share is named by the first of them."""
        names: dict[Hex, str] = {}
        for panel, pairs in self._pairs.items():
            for cell, pair in pairs.items():
                names.setdefault(cell, panel.name + self.notation.write(*pair))
        return names

    def find(self, name: str) -> Hex | None:
        """The hex of this name, which may be off the map; None if no hex is written so here."""
        # Beside a board 4b, 4bB1 is on that board and 4BB1 is on board 4.
        for panel in sorted(self.panels, key=lambda p: -len(p.name) * name.startswith(p.name)):
            named = name.casefold().startswith(panel.name.casefold())
            pair = self.notation.read(name[len(panel.name) :].lstrip("- ")) if named else None
            if pair := pair or (self.notation.read(name) if len(self.panels) == 1 else None):
                # Beyond its own board a hex is nowhere, not on the next one.
                return self.place(panel, pair) if self._has(pair) else Hex(-1, 0)
        return None

    def block(self, a: Hex, b: Hex) -> list[Hex]:
        """The hexes between two: by letter and number on one board, or else a rectangle."""
        for panel, pairs in self._pairs.items():
            if a in pairs and b in pairs:
                between = list(_between(pairs[a], pairs[b]))
                # From row 1 of several files, the half hexes of row 0 are meant too.
                halves = [(file, 0) for file, n in between if n == 1 and a.file != b.file]
                return [self.place(panel, pair) for pair in filter(self._has, between + halves)]
        return list(filter(Extent.of([a, b]).holds, self.names))


Grid = Sheet | Geomorphic | Gazetteer

"""Turns the hexes, ranges and routes that an author typed into places on a board."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise, starmap, takewhile

from pipeline.components.maps.model.marks import JOINT, Typed
from pipeline.components.maps.render.board import WAYS, MapBoard, Route
from pipeline.source.context import excerpt
from pipeline.support.diagnostics import Place
from pipeline.wargame import hexes
from pipeline.wargame.hexes import Hex, Hexside

_WITHIN = re.compile(r"within (\d{1,2}) (?:hex(?:es)? )?of (\S+)", re.IGNORECASE)
# Ranges on a butted board are short for these: 4A1-C3 ends at 4C3.
_BOARD = re.compile(r"[0-9]+(?=[A-Za-z])")
# A short range can stand for a whole map, so what they add up to is limited.
MOST_COVERED = 200_000
STEP_COST = 20  # a step of a route or an arrow takes as long to draw as so many hexes of terrain


class PlaceResolver:
    """Resolves typed hexes against one board, reporting those that are not on it."""

    def __init__(self, board: MapBoard, prefix: str = "") -> None:
        """`prefix` is the geomorphic board whose own description is being read."""
        self.board, self.prefix = board, prefix
        self._covered = 0

    def hex(self, typed: Typed) -> Hex | None:
        bare = self.prefix and self.board.grid.notation.read(typed.text)
        return self.board.locate(self.prefix + typed.text if bare else typed.text, typed.place)

    def _within_limit(self, count: int, place: Place) -> bool:
        before, self._covered = self._covered, self._covered + count
        if before <= MOST_COVERED < self._covered:
            message = f'the ranges and routes of the map "{self.board.name}" cover too many hexes'
            self.board.report.error("too-large", place, message, "Remove those that repeat others.")
        return self._covered <= MOST_COVERED

    def _parts(self, typed: Typed) -> list[Typed]:
        names = [typed.text] if self.board.grid.find(typed.text) else JOINT.split(typed.text)
        if board := _BOARD.match(names[0]):
            names = [board[0] + name if name[:1].isalpha() else name for name in names]
        return [Typed(name, typed.place) for name in names]

    def _chain(self, typed: Typed) -> list[Hex]:
        """Resolve one hex, or the stops of a range. Empty if any is wrong."""
        found = list(map(self.hex, self._parts(typed)))
        return [] if None in found else list(filter(None, found))

    def _blocks(self, listed: Iterable[Typed]) -> Iterator[tuple[list[Hex], Place]]:
        for typed in listed:
            if within := _WITHIN.fullmatch(typed.text):
                centre = self.hex(Typed(within[2], typed.place))
                yield hexes.within(centre, int(within[1])) if centre else [], typed.place
                continue
            yield (chain := self._chain(typed)), typed.place
            yield from ((self.board.grid.block(a, b), typed.place) for a, b in pairwise(chain))

    def area(self, listed: Iterable[Typed]) -> frozenset[Hex]:
        blocks = takewhile(
            lambda item: self._within_limit(len(item[0]), item[1]), self._blocks(listed)
        )
        return frozenset(cell for cells, _ in blocks for cell in cells if cell in self.board.hexes)

    def waypoints(self, listed: list[Typed], what: str) -> list[Hex]:
        chains = [self._chain(typed) for typed in listed]
        cells = [cell for cell, _ in groupby(cell for chain in chains for cell in chain)]
        if len(cells) < 2 and all(chains) and listed:
            hint = "List the hexes that it passes through, from first to last."
            self._error(listed[0].place, f"{what} needs two hexes at least", hint)
        if len(cells) < 2 or not all(chains):
            return []
        return cells if self._line_within_limit(cells, listed[0].place) else []

    def _line_within_limit(self, stops: list[Hex], place: Place) -> bool:
        return self._within_limit(STEP_COST * sum(starmap(hexes.distance, pairwise(stops))), place)

    def hexside(self, typed: Typed) -> Hexside | None:
        names = self._parts(Typed(typed.text.replace("/", ".."), typed.place))
        if len(names) != 2:
            hint = "Write the two hexes that it parts, as in 0403/0503."
            self._error(typed.place, f'"{excerpt(typed.text)}" is not a hexside', hint)
            return None
        a, b = map(self.hex, names)
        if a and b and hexes.distance(a, b) != 1:
            beside = (self.board.hexes.get(cell) for cell in hexes.neighbours(a))
            hint = f"Next to {names[0].text} are {', '.join(sorted(filter(None, beside)))}."
            self._error(typed.place, f"{names[0].text} and {names[1].text} share no hexside", hint)
            return None
        return (a, b) if a and b else None

    def routes(self, kind: str, typed: list[list[Typed]]) -> list[Route]:
        """Resolve routes, filling gaps between hexes or hexsides by the straightest way."""
        through, along = [], []
        for listed in typed:
            if any("/" in item.text for item in listed):
                along.append(self._hexsides(listed))
            elif stops := self.waypoints(listed, f"a {kind}"):
                cells = stops[:1] + [c for a, b in pairwise(stops) for c in hexes.line(a, b)[1:]]
                if len(cells) == 2 and kind not in WAYS:  # the side between the two
                    along.append([(cells[0], cells[1])])
                else:
                    through.append(Route(kind, hexes=cells))
        runs = [hexes.course(sides) for sides in along if sides]
        return [*through, *(Route(kind, corners=run) for run in hexes.joined(runs))]

    def _hexsides(self, listed: list[Typed]) -> list[Hexside]:
        names = [Typed(name, item.place) for item in listed for name in JOINT.split(item.text)]
        sides = [side for name in names if (side := self.hexside(name))]
        whole = len(sides) == len(names)
        return (
            sides
            if whole and self._line_within_limit([a for a, _ in sides], listed[0].place)
            else []
        )

    def _error(self, place: Place, message: str, hint: str) -> None:
        self.board.report.error("bad-route", place, message, hint)

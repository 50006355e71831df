"""Turns the hexes, ranges and routes that an author typed into places on a board."""

import re
from collections.abc import Iterable
from itertools import groupby, pairwise

from pipeline.components.maps.board import Board, Route
from pipeline.diagnostics import Place
from pipeline.source.things.hexmap.marks import Typed
from pipeline.wargame import hexes
from pipeline.wargame.hexes import Hex, Hexside

_WITHIN = re.compile(r"within (\d{1,4}) (?:hex(?:es)? )?of (\S+)", re.IGNORECASE)
# Ranges on a butted board are short for these: 4A1-C3 ends at 4C3.
_BOARD = re.compile(r"[0-9]+(?=[A-Za-z])")


class Gazetteer:
    def __init__(self, board: Board, prefix: str = "") -> None:
        """`prefix` is the geomorphic board whose own description is being read."""
        self.board, self.prefix = board, prefix

    def hex(self, typed: Typed) -> Hex | None:
        name = typed.text
        if not name.startswith(self.prefix) or self.board.grid.find(self.prefix + name):
            name = self.prefix + name
        return self.board.locate(name, typed.place)

    def _chain(self, typed: Typed) -> list[Hex]:
        """One hex, or all those that are joined by `..` or hyphens; none if any is wrong."""
        names = typed.text.split("..")
        if len(names) == 1 and not self.board.grid.find(self.prefix + typed.text):
            names = re.split(r"(?<=[0-9])-", typed.text)
        if board := _BOARD.match(names[0]):
            names = [board[0] + name if name[:1].isalpha() else name for name in names]
        found = [self.hex(Typed(name, typed.place)) for name in names]
        return [] if None in found else list(filter(None, found))

    def area(self, listed: Iterable[Typed]) -> frozenset[Hex]:
        cells: set[Hex] = set()
        for typed in listed:
            if within := _WITHIN.fullmatch(typed.text):
                if centre := self.hex(Typed(within[2], typed.place)):
                    reach = int(within[1])
                    cells |= {c for c in self.board.hexes if hexes.distance(c, centre) <= reach}
                continue
            chain = self._chain(typed)
            cells.update(chain, *(self.board.grid.block(a, b) for a, b in pairwise(chain)))
        return frozenset(cells)

    def waypoints(self, listed: list[Typed], what: str) -> list[Hex]:
        chains = [self._chain(typed) for typed in listed]
        cells = [cell for cell, _ in groupby(cell for chain in chains for cell in chain)]
        if len(cells) < 2 and all(chains) and listed:
            hint = "List the hexes that it passes through, from first to last."
            self._error(listed[0].place, f"{what} needs two hexes at least", hint)
        return cells if len(cells) > 1 and all(chains) else []

    def hexside(self, typed: Typed) -> Hexside | None:
        names = typed.text.split("/")
        if len(names) != 2:
            hint = "Write the two hexes that it parts, as in 0403/0503."
            self._error(typed.place, f'"{typed.text}" is not a hexside', hint)
            return None
        a, b = (self.hex(Typed(name, typed.place)) for name in names)
        if a and b and hexes.distance(a, b) != 1:
            beside = (self.board.hexes.get(cell) for cell in hexes.neighbours(a))
            hint = f"Next to {names[0]} are {', '.join(sorted(filter(None, beside)))}."
            self._error(typed.place, f"{names[0]} and {names[1]} share no hexside", hint)
            return None
        return (a, b) if a and b else None

    def route(self, kind: str, listed: list[Typed]) -> Route | None:
        """Any gap between one hex or hexside and the next is filled by the straightest way."""
        if any("/" in typed.text for typed in listed):
            names = [
                Typed(name, typed.place) for typed in listed for name in typed.text.split("..")
            ]
            sides = [self.hexside(name) for name in names]
            whole = None not in sides
            return Route(kind, corners=hexes.course(list(filter(None, sides)))) if whole else None
        stops = self.waypoints(listed, f"a {kind}")
        cells = stops[:1] + [cell for a, b in pairwise(stops) for cell in hexes.line(a, b)[1:]]
        return Route(kind, hexes=cells) if cells else None

    def _error(self, place: Place, message: str, hint: str) -> None:
        self.board.report.error("bad-route", place, message, hint)

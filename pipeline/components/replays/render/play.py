"""Plays a replay through on its map, to find how each turn ends."""

import re
from dataclasses import dataclass, field

from pipeline.components.counters import render as counters
from pipeline.components.counters.model import units as typed
from pipeline.components.counters.render.views import counter_name
from pipeline.components.maps import render as maps
from pipeline.components.maps.render import Arrow, MapBoard, PlacedUnit
from pipeline.components.replays.model import Attack, Move, Replay, Turn
from pipeline.render.inline import Inline
from pipeline.support.diagnostics import Place
from pipeline.wargame.hexes import Hex
from pipeline.wargame.position import Position

MOST_STACKED = 99


@dataclass
class TurnState:
    """What a turn's map shows."""

    board: MapBoard
    units: list[PlacedUnit] = field(default_factory=list)
    arrows: list[Arrow] = field(default_factory=list)
    losses: list[Hex] = field(default_factory=list)


def play(text: Inline, replay: Replay) -> list[TurnState | None]:
    """Play the replay through. Return the start and each turn's end; None where there is no map."""
    board = maps.find(text, replay.map, replay.place_of("map")) if replay.map else None
    game = _Game(text, board) if board else None
    if game and replay.position is not None:
        game.restate(replay.position)
    scenes = [game.scene(game.board) if game else None]
    for turn in replay.turns:
        shown = maps.find(text, turn.map, turn.place_of("map")) if turn.map else None
        if shown and not (game and shown.grid is game.board.grid and shown.model.units is None):
            game = _Game(text, shown)
        scenes.append(game.turn(turn, shown or game.board) if game else None)
    return scenes


class _Game:
    """The position on one map, carried from turn to turn.

    A turn applies any restated position, then moves, attacks, losses, retreats and advances, and
    collects the arrows and loss marks for its map. A unit that is not where the log says gets a
    warning, and is taken from wherever it is.
    """

    def __init__(self, text: Inline, board: MapBoard) -> None:
        self.text, self.board = text, board
        self.position: Position[PlacedUnit] = Position()
        self.arrows: list[Arrow] = []
        self.losses: list[Hex] = []
        for unit in board.units:
            self.position.put(unit.counter.name, unit.hex, unit)

    def scene(self, board: MapBoard) -> TurnState:
        units = [unit._replace(hex=at) for at, unit in self.position if at in board.hexes]
        arrows = [arrow for arrow in self.arrows if any(at in board.hexes for at in arrow.hexes)]
        losses = [at for at in dict.fromkeys(self.losses) if at in board.hexes]
        return TurnState(board, units, arrows, losses)

    def turn(self, turn: Turn, board: MapBoard) -> TurnState:
        self.arrows, self.losses = [], []
        if turn.position is not None:
            self.restate(turn.position)
        for move in turn.moves:
            self._move(move, "move")
        for attack in turn.attacks:
            self._attack(attack)
        for attack in turn.attacks:
            self._casualties(attack)
        self._casualties(turn)
        for kind, moves in (("retreat", turn.retreats), ("move", turn.advances)):
            for move in moves:
                self._move(move, kind)
        return self.scene(board)

    def restate(self, units: list[typed.Unit]) -> None:
        """Replace the whole position."""
        existing, self.position = self.position, Position()
        for unit in units:
            name = self._name(self._typed(unit), existing)
            piece = self._fresh(name, unit.place_of("counter"), existing)
            if not unit.at:
                message, hint = f'"{name}" has no hex', 'Add "at: 0303".'
                self.text.context.report.error("missing-key", unit.place, message, hint)
            for at in self._hexes(unit.at, unit.place_of("at")) or ():
                count = min(max((unit.count or 1) // len(unit.at), 1), MOST_STACKED)
                for each in [piece._replace(note=unit.note)] * count if piece else ():
                    self.position.put(name, at, each)

    def _typed(self, unit: typed.Unit) -> str:
        return counter_name(self.text, unit) or (unit.text.plain if unit.text else "")

    def _name(self, word: str, position: Position[PlacedUnit] | None = None) -> str:
        """The counter's name for a word, which may be that or the designation printed on it."""
        if word in self.text.context.labels.things("counters", self.text.article):
            return word
        pieces = (unit.counter for _, unit in position or self.position)
        called = {piece.name for piece in pieces if word in (piece.id, piece.label)}
        return called.pop() if len(called) == 1 else word

    def _fresh(self, name: str, place: Place, position: Position[PlacedUnit]) -> PlacedUnit | None:
        """A new unit of that name: with the counter of one on the map, or else by looking it up."""
        existing = (unit.counter for _, unit in position if unit.counter.name == name)
        counter = next(existing, None) or counters.find(self.text, name, place)
        return PlacedUnit(next(iter(self.board.hexes)), counter) if counter else None

    def _hexes(self, names: list[str], place: Place) -> list[Hex] | None:
        cells = [self.board.locate(name, place) for name in names]
        return None if None in cells else [cell for cell in cells if cell is not None]

    def _take(
        self, name: str, at: Hex | None, count: int, place: Place, hint: str
    ) -> list[tuple[Hex, PlacedUnit]]:
        """Lift units from the hex given, or else from wherever they are. A mismatch is reported."""
        found = self.position.hexes_of(name)
        where = " and ".join(map(self.board.name_of, found))
        total = sum(self.position.count(name, cell) for cell in found)
        if at is not None and at not in found:
            message = f'"{name}" is not in {self.board.name_of(at)}'
            message += f", but in {where}" if found else ", nor anywhere on the map"
        elif not found:
            message = f'"{name}" is not on the map'
        elif at is None and len(found) > 1 and total > count:
            message, hint = f'"{name}" is in {where}', "Give the hex of the one that is meant."
        elif (there := total if at is None else self.position.count(name, at)) < count:
            message = f'{count} of "{name}" are wanted, but only {there} can be found'
        else:
            message = ""
        if message:
            self.text.context.report.warning("not-there", place, message, hint)
        taken: list[tuple[Hex, PlacedUnit]] = []
        for cell in [at] if at in found else found:
            taken += ((cell, unit) for unit in self.position.take(name, cell, count - len(taken)))
        return taken

    def _move(self, move: Move, kind: str) -> None:
        name = self._name(move.counter)
        fresh = self._fresh(name, move.place_of("counter"), self.position)
        path = self._hexes(move.hexes, move.place_of("path" if move.path else "to"))
        if fresh is None or path is None:
            return
        count = min(move.count, MOST_STACKED)
        pieces = [fresh] * count
        if not move.enters:
            # With only a destination, the unit is looked for.
            stated = bool(move.start or (move.path and (len(path) > 1 or move.exits)))
            hint = 'Check its earlier moves. For a reinforcement, add "enters: yes".'
            taken = self._take(name, path[0] if stated else None, count, move.place, hint)
            pieces = [unit for _, unit in taken] or pieces
            path = path if stated or not taken else [taken[0][0], *path]
        if not move.exits and path:
            for piece in pieces:
                self.position.put(name, path[-1], piece)
        if len(set(path)) > 1:
            self._add_arrow(Arrow(tuple(path), kind, fresh.counter.side))

    def _add_arrow(self, arrow: Arrow) -> None:
        if arrow not in self.arrows:
            self.arrows.append(arrow)

    def _hexes_of(self, party: list[typed.Unit]) -> list[Hex]:
        """Where a party to an attack is: as stated, or as its names tell beyond doubt."""
        found: list[Hex] = []
        for unit in party:
            if unit.at:
                found += self._hexes(unit.at, unit.place_of("at")) or ()
                continue
            for word in re.split(r"[,;&+]|\band\b", self._typed(unit)):
                cells = self.position.hexes_of(self._name(word.strip()))
                found += cells if len(cells) == 1 else ()
        return list(dict.fromkeys(found))

    def _attack(self, attack: Attack) -> None:
        origins = self._hexes(attack.origins, attack.place_of("from"))
        targets = self._hexes([attack.at] if attack.at else [], attack.place_of("at"))
        sides = {at: unit.counter.side for at, unit in self.position}
        targets = targets or self._hexes_of(attack.defenders)
        for origin in origins or self._hexes_of(attack.attackers):
            for target in targets:
                if origin != target:
                    self._add_arrow(Arrow((origin, target), "attack", sides.get(origin)))

    def _casualties(self, outcome: Attack | Turn) -> None:
        for unit in outcome.reduced:
            for at, piece in self._take_casualties(unit):
                piece.counter.check_back(self.text.context, unit.place, 'list it under "losses"')
                turned = piece._replace(flipped=bool(piece.counter.back))
                self.position.put(piece.counter.name, at, turned)
        for unit in outcome.losses:
            self.losses += (at for at, _ in self._take_casualties(unit))

    def _take_casualties(self, unit: typed.Unit) -> list[tuple[Hex, PlacedUnit]]:
        """Lift the units that an entry of `losses` or `reduced` names."""
        name = self._name(self._typed(unit))
        cells = self._hexes(unit.at, unit.place_of("at"))
        if cells is None or not self._fresh(name, unit.place_of("counter"), self.position):
            return []
        count = max((unit.count or 1) // (len(cells) or 1), 1)
        hint = "Check its moves, and any earlier losses."
        places: list[Hex | None] = [*cells] or [None]
        return [one for at in places for one in self._take(name, at, count, unit.place, hint)]

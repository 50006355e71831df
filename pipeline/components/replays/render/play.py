"""Plays a replay through, to find how each turn ends and to check each attack's odds and result."""

import re
from dataclasses import dataclass
from fractions import Fraction

from pipeline.components.counters import render as counters
from pipeline.components.counters.model.units import Unit
from pipeline.components.counters.render.views import counter_name
from pipeline.components.maps import render as maps
from pipeline.components.maps.render import Arrow, MapBoard, PlacedUnit
from pipeline.components.replays.model import Attack, Move, Replay, Turn
from pipeline.components.tables.model.table import Table
from pipeline.render.inline import Inline
from pipeline.support.diagnostics import Place
from pipeline.wargame.hexes import Hex
from pipeline.wargame.odds import SURROUNDED, Columns, find_column, name_odds, parse_odds, rounded
from pipeline.wargame.position import Position

MOST_STACKED = 99


@dataclass
class TurnState:
    """What a turn's map shows."""

    board: MapBoard
    units: list[PlacedUnit]
    arrows: list[Arrow]
    losses: list[Hex]
    logged: list[PlacedUnit]  # the units that its log names, where they ended or were lost
    numbers: list[str]  # of its attacks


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
        self.lost: list[PlacedUnit] = []
        self.named: set[str] = set()
        self.numbers: list[str] = []
        for unit in board.units:
            self.position.put(unit.counter.name, unit.hex, unit)

    def scene(self, board: MapBoard) -> TurnState:
        units = [unit._replace(hex=at) for at, unit in self.position if at in board.hexes]
        arrows = [a for a in dict.fromkeys(self.arrows) if any(at in board.hexes for at in a.hexes)]
        losses = [at for at in dict.fromkeys(self.losses) if at in board.hexes]
        logged = [unit for unit in units if unit.counter.name in self.named] + self.lost
        is_called = self.text.context.job.defaults >= 2
        return TurnState(board, units, arrows, losses, logged if is_called else [], self.numbers)

    def turn(self, turn: Turn, board: MapBoard) -> TurnState:
        self.arrows, self.losses, self.lost, self.named = [], [], [], set()
        self.numbers = self._numbers(turn)
        if turn.position is not None:
            self.restate(turn.position)
        for move in turn.moves:
            self._move(move, "move")
        for attack, number in zip(turn.attacks, self.numbers, strict=True):
            self._attack(attack, number)
        for attack in turn.attacks:
            self._casualties(attack)
        self._casualties(turn)
        for kind, moves in (("retreat", turn.retreats), ("move", turn.advances)):
            for move in moves:
                self._move(move, kind)
        return self.scene(board)

    def _numbers(self, turn: Turn) -> list[str]:
        """Each attack's own number, or where there are several the next that is not taken."""
        if self.text.context.job.defaults < 2 or len(turn.attacks) < 2 or turn.picture:
            return [attack.number for attack in turn.attacks]
        taken = {attack.number for attack in turn.attacks}
        free = (str(n) for n in range(1, len(turn.attacks) + 1) if str(n) not in taken)
        return [attack.number or next(free) for attack in turn.attacks]

    def restate(self, units: list[Unit]) -> None:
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

    def _typed(self, unit: Unit) -> str:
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
        if move.note:
            self.named.add(name)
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
            self.arrows.append(Arrow(tuple(path), kind, fresh.counter.side))

    def _hexes_of(self, party: list[Unit]) -> list[Hex]:
        """Where a party to an attack is: as stated, or as its names tell beyond doubt."""
        found: list[Hex] = []
        for unit in party:
            if unit.at:
                found += self._hexes(unit.at, unit.place_of("at")) or ()
                continue
            for name in self._names(unit):
                cells = self.position.hexes_of(name)
                found += cells if len(cells) == 1 else ()
        return list(dict.fromkeys(found))

    def _names(self, unit: Unit) -> list[str]:
        return [self._name(word.strip()) for word in re.split(r"[,;&+]|\band\b", self._typed(unit))]

    def _attack(self, attack: Attack, number: str) -> None:
        self.named.update(*map(self._names, (*attack.attackers, *attack.defenders)))
        origins = self._hexes(attack.origins, attack.place_of("from"))
        targets = self._hexes([attack.at] if attack.at else [], attack.place_of("at"))
        sides = {at: unit.counter.side for at, unit in self.position}
        targets = targets or self._hexes_of(attack.defenders)
        for origin in origins or self._hexes_of(attack.attackers):
            for target in targets:
                if origin != target:
                    self.arrows.append(Arrow((origin, target), "attack", sides.get(origin), number))
                elif self.board.sites:
                    self.arrows.append(Arrow((target,), "attack", None, number))

    def _casualties(self, outcome: Attack | Turn) -> None:
        for unit in outcome.reduced:
            for at, piece in self._take_casualties(unit):
                piece.counter.check_back(self.text.context, unit.place, 'list it under "losses"')
                turned = piece._replace(flipped=bool(piece.counter.back))
                self.position.put(piece.counter.name, at, turned)
                self.named.add(piece.counter.name)
        for unit in outcome.losses:
            for at, piece in self._take_casualties(unit):
                self.losses.append(at)
                self.lost.append(piece._replace(hex=at))

    def _take_casualties(self, unit: Unit) -> list[tuple[Hex, PlacedUnit]]:
        """Lift the units that an entry of `losses` or `reduced` names."""
        name = self._name(self._typed(unit))
        cells = self._hexes(unit.at, unit.place_of("at"))
        if cells is None or not self._fresh(name, unit.place_of("counter"), self.position):
            return []
        count = max((unit.count or 1) // (len(cells) or 1), 1)
        hint = "Check its moves, and any earlier losses."
        places: list[Hex | None] = [*cells] or [None]
        return [one for at in places for one in self._take(name, at, count, unit.place, hint)]


_ROLL = re.compile(r"(-?[0-9]{1,4})(?: ?\(?([-+]) ?([0-9]{1,3})\)?(?: ?= ?-?[0-9]+)?)?")


def odds_of(attack: Attack, table: Table | None) -> Fraction | None:
    """The odds that an attack's factors give. A table may have columns such as 3:2 as well."""
    if not attack.factors:
        return None
    strength, defence = attack.factors
    column = Columns(table.heads if table else ()).reached(strength / defence)
    whole = rounded(strength, defence)
    return column if column and whole < column <= strength / defence else whole


def check_attack(text: Inline, attack: Attack, table: Table | None) -> None:
    """Warn if an attack's odds do not follow from its factors, or its result from the table."""
    typed = attack.odds.plain if attack.odds else ""
    stated, computed = parse_odds(typed), odds_of(attack, table)
    columns = Columns(table.heads if table else (), bool(stated and stated[1] == SURROUNDED))
    shift = attack.shift
    if stated and computed and attack.factors and stated[0] != computed:
        reached = columns.reached(computed)
        if reached and stated[0] == columns.shifted(reached, shift):
            shift = 0  # the author has made it
        elif stated[0] != reached and (table or not shift):
            factors = " to ".join(f"{float(strength):g}" for strength in attack.factors)
            message = f"{factors} is {name_odds(computed, typed)}, not {typed}"
            hint = 'Odds are rounded in the defender\'s favour. Give any column "shift".'
            text.context.report.warning("wrong-odds", attack.place_of("odds"), message, hint)
    ratio = stated[0] if stated else None if typed else computed
    if not table or not (typed or ratio):
        return
    if ratio and columns.ratios:
        if column := columns.reached(ratio):  # poorer odds are for the game's rules to judge
            _check_result(text, attack, table, columns.heads[columns.shifted(column, shift)])
    elif (index := find_column(table.heads, typed)) is not None:
        index = min(max(index + shift, 0), len(table.heads) - 1)
        _check_result(text, attack, table, table.heads[index])
    else:
        message = f'the table has no column "{typed or name_odds(ratio or Fraction())}"'
        hint = f"Its columns: {', '.join(table.heads)}."
        text.context.report.warning("wrong-odds", attack.place_of("odds"), message, hint)


def _check_result(text: Inline, attack: Attack, table: Table, head: str) -> None:
    found = _ROLL.fullmatch(attack.roll.plain.replace("−", "-")) if attack.roll else None
    if not found:
        return
    natural = int(found[1])
    modifier = attack.modifier + (int(found[2] + found[3]) if found[2] else 0)
    # A modifier cannot take a roll off the table.
    back = range(natural + modifier, natural, -1 if modifier > 0 else 1)
    cells = (table.result(head, roll) for roll in (*back, natural))
    cell = next((cell for cell in cells if cell is not None), None)
    rolled = f"a roll of {natural}" + (f" {modifier:+}" if modifier else "")
    if cell is None:
        message, hint = f"the table has no row for {rolled}", "Check the roll and the table."
        text.context.report.warning("wrong-result", attack.place_of("roll"), message, hint)
    elif attack.result and _named(attack.result.plain, table) not in (None, _bare(cell)):
        message = f'{rolled} at {head} gives "{cell}", not "{attack.result.plain}"'
        hint = 'Check the roll and the odds, and give any "modifier" or "shift".'
        text.context.report.warning("wrong-result", attack.place_of("result"), message, hint)


def _bare(result: str) -> str:
    return " ".join(result.casefold().split()).rstrip("*†‡.")


def _named(result: str, table: Table) -> str | None:
    """Which of the table's results free text begins with, by its code or by its meaning."""
    names = {_bare(cell.plain): _bare(cell.plain) for row in table.rows for cell in row[1:]}
    names |= {_bare(sense.plain): _bare(sign.plain) for sign, sense in table.key}
    said = _bare(result)
    for name in sorted(filter(None, names), key=len, reverse=True):
        # A code of one letter is too easily the start of a sentence.
        ending = r"$|[,;:.]| [(–—-]" if len(name) == 1 else r"$|[ ,;:.(]"
        if re.match(rf"{re.escape(name)}(?:{ending})", said):
            return names[name]
    return None

"""A turn of a replay as its template sees it. docs/replays.md lists the names."""

from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from pipeline.components.counters import render as counters
from pipeline.components.counters.model.units import Unit
from pipeline.components.replays.model import Attack, Move, Turn
from pipeline.components.replays.render.combat import odds_of
from pipeline.components.tables.model import Table
from pipeline.render.front_matter import ProseSetter
from pipeline.wargame.odds import name_odds


class LoggedUnit(NamedTuple):
    """A unit in an attack, or in a list of moves or losses."""

    name: Markup
    times: int
    hexes: list[str]
    note: Markup
    enters: bool = False
    exits: bool = False


@dataclass(frozen=True)
class AttackView:
    attackers: list[LoggedUnit]
    defenders: list[LoggedUnit]
    at: str
    factors: list[str]
    odds: Markup
    shift: int
    roll: Markup
    modifier: int
    result: Markup
    disposition: Markup


def attack_view(setter: ProseSetter, attack: Attack, table: Table | None) -> AttackView:
    computed = odds_of(attack, table)
    return AttackView(
        _party(setter, attack.attackers),
        _party(setter, attack.defenders),
        attack.at or "",
        [f"{float(strength):g}" for strength in attack.factors or ()],
        setter.line(attack.odds) or Markup.escape(name_odds(computed) if computed else ""),
        attack.shift,
        setter.line(attack.roll),
        attack.modifier,
        setter.line(attack.result),
        setter.line(attack.disposition),
    )


def _called(setter: ProseSetter, name: str) -> Markup | None:
    """What is printed on the counter of that name."""
    text = setter.text
    known = text.context.labels.things("counters", text.article)
    counter = counters.find(text, name, known[name].place) if name in known else None
    return Markup.escape(counter.label) if counter else None


def _move(setter: ProseSetter, move: Move) -> LoggedUnit:
    name = _called(setter, move.counter) or Markup.escape(move.counter)
    return LoggedUnit(name, move.count, move.hexes, setter.line(move.note), move.enters, move.exits)


def _entry(setter: ProseSetter, unit: Unit) -> LoggedUnit:
    """Bare words are free text, unless they are the very name of a counter."""
    words = _called(setter, unit.text.text) if unit.bare and unit.text else None
    words = words or setter.line(unit.text) or _called(setter, unit.counter or "")
    name = words or Markup.escape(unit.counter or "")
    return LoggedUnit(name, unit.count or 1, unit.at, setter.line(unit.note))


def _party(setter: ProseSetter, units: list[Unit]) -> list[LoggedUnit]:
    for unit in units:
        if unit.counter:
            counters.find(setter.text, unit.counter, unit.place_of("counter"))
    return [_entry(setter, unit) for unit in units]


def entries(setter: ProseSetter, turn: Turn, drawn: bool) -> dict[str, list[LoggedUnit]]:
    """Moves that a map has `drawn` are listed only for the sake of a note."""
    moves = {"moves": turn.moves, "retreats": turn.retreats, "advances": turn.advances}
    found = {
        kind: [_move(setter, move) for move in own if move.note or move.exits or not drawn]
        for kind, own in moves.items()
    }
    outcomes: list[Attack | Turn] = [*turn.attacks, turn]
    for kind in ("reduced", "losses"):
        found[kind] = [_entry(setter, unit) for own in outcomes for unit in getattr(own, kind)]
    return found

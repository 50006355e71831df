"""A turn of a replay as its template sees it. docs/replays.md lists the names."""

from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from pipeline.components import counters
from pipeline.components.front_matter import Setter
from pipeline.components.replays.combat import odds_of
from pipeline.components.units import counter_name
from pipeline.source import Prose, Table
from pipeline.source.things.replay import Attack, Move, Turn
from pipeline.source.things.units import Unit
from pipeline.wargame.odds import name_odds


@dataclass(frozen=True)
class AttackView:
    attackers: list[Markup]
    defenders: list[Markup]
    at: str
    factors: list[str]
    odds: Markup
    shift: int
    roll: Markup
    modifier: int
    result: Markup
    disposition: Markup


class Entry(NamedTuple):
    """A unit in a list of moves or losses."""

    name: Markup
    times: int
    hexes: list[str]
    note: Markup
    enters: bool = False
    exits: bool = False


def attack_view(setter: Setter, attack: Attack, table: Table | None) -> AttackView:
    computed = odds_of(attack, table)
    return AttackView(
        [_party(setter, name) for name in attack.attackers],
        [_party(setter, name) for name in attack.defenders],
        attack.at or "",
        [f"{float(strength):g}" for strength in attack.factors or ()],
        setter.line(attack.odds) or Markup.escape(name_odds(computed) if computed else ""),
        attack.shift,
        setter.line(attack.roll),
        attack.modifier,
        setter.line(attack.result),
        setter.line(attack.disposition),
    )


def _called(setter: Setter, name: str) -> Markup | None:
    """What is printed on the counter of that name."""
    text = setter.text
    known = text.desk.labels.things("counters", text.article)
    counter = counters.find(text, name, known[name].place) if name in known else None
    return Markup.escape(counter.label) if counter else None


def _party(setter: Setter, name: Prose) -> Markup:
    return (name.text.islower() and _called(setter, name.text)) or setter.line(name)


def _move(setter: Setter, move: Move) -> Entry:
    name = _called(setter, move.counter) or Markup.escape(move.counter)
    return Entry(name, move.count, move.hexes, setter.line(move.note), move.enters, move.exits)


def _casualty(setter: Setter, unit: Unit) -> Entry:
    name = counter_name(setter.text, unit)
    words = setter.line(None if name and unit.bare else unit.text)
    words = words or _called(setter, name or "") or Markup.escape(name or "")
    return Entry(words, unit.count or 1, unit.at, setter.line(unit.note))


def entries(setter: Setter, turn: Turn, drawn: bool) -> dict[str, list[Entry]]:
    """Moves that a map has `drawn` are listed only for the sake of a note."""
    moves = {"moves": turn.moves, "retreats": turn.retreats, "advances": turn.advances}
    found = {
        kind: [_move(setter, move) for move in own if move.note or move.exits or not drawn]
        for kind, own in moves.items()
    }
    outcomes: list[Attack | Turn] = [*turn.attacks, turn]
    for kind in ("reduced", "losses"):
        found[kind] = [_casualty(setter, unit) for own in outcomes for unit in getattr(own, kind)]
    return found

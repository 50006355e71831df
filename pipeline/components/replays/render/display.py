"""`::replay[name]{turn=1}`: a turn's heading, its map and its log."""

import re
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from markupsafe import Markup

from pipeline.components.counters import render as counters
from pipeline.components.counters.model.units import Unit
from pipeline.components.counters.render import sides
from pipeline.components.figures import render as figures
from pipeline.components.maps import render as maps
from pipeline.components.maps.render.layout import bounds
from pipeline.components.replays.model import Attack, Move, Replay, Turn
from pipeline.components.replays.render.play import TurnState, check_attack, odds_of, play
from pipeline.components.tables.model.table import Table
from pipeline.model.copy import Exhibit
from pipeline.render import exhibits
from pipeline.render.context import ScopedMemo
from pipeline.render.display import PLACING, Display, Trial, check_options, warn_ignored
from pipeline.render.front_matter import ProseSetter, in_file, not_within_itself
from pipeline.render.labels import Label
from pipeline.render.text import Text
from pipeline.source import Node
from pipeline.source.model import fold
from pipeline.support.diagnostics import did_you_mean
from pipeline.wargame.odds import name_odds

PARTS = ("heading", "map", "log", "moves")
START = ("0", "start", "setup", "set_up")

_played: ScopedMemo[int, list[TurnState | None]] = ScopedMemo()


@not_within_itself
def named(text: Text, node: Node, replay: Replay) -> str:
    check_options(text, node, (*PLACING, "turn", "show"))
    home, played = in_file(text, replay.place.file), _played.of(text.context)
    if id(replay) not in played:
        played[id(replay)] = play(home, replay)
        for attack in (attack for turn in replay.turns for attack in turn.attacks):
            check_attack(home, attack, _table(home, replay, attack))
        _warn_of_unshown(text, replay)
    parts, chosen = _parts(text, node), _chosen(replay, node)
    if not chosen and "turn" in node.attrs:
        wanted = node.attrs["turn"]
        labels = [turn.label.plain for turn in replay.turns if turn.label]
        hint = f"Its turns run from 1 to {len(replay.turns)}, and turn=start shows the set-up."
        hint = hint if wanted.isdecimal() else did_you_mean(wanted, labels, hint)
        message = f'the replay has no turn "{wanted}"'
        text.context.report.error("unknown-turn", text.at(node), message, hint)
    scenes, pictures = played[id(replay)], [None, *(turn.picture for turn in replay.turns)]
    if chosen and not ("map" in parts and any(scenes[n] or pictures[n] for n in chosen)):
        usual = {"span": "1", "at": "here"}
        options = (option for option in PLACING if node.attrs.get(option) != usual.get(option))
        hint = "The heading and the log run in the text. Take it out."
        warn_ignored(text, node, *options, where="where no map is shown", hint=hint)
    anchors = [text.context.labels.of(node).anchor, *[""] * len(chosen)]
    return "".join(
        _turn(home, node, replay, index, scenes[index], parts, anchor)
        for index, anchor in zip(chosen, anchors, strict=False)
    )


def _table(text: Text, replay: Replay, attack: Attack) -> Table | None:
    owner = attack if attack.table else replay
    return text.thing("tables", owner.table, owner.place_of("table")) if owner.table else None


def _parts(text: Text, node: Node) -> list[str]:
    parts = re.findall(r"[^\s,]+", node.attrs.get("show", "").lower()) or list(PARTS[:3])
    for part in parts:
        if part not in PARTS:
            hint = did_you_mean(part, PARTS, f"Write some of: {', '.join(PARTS)}.")
            text.context.report.error("bad-option", text.at(node), f'show cannot be "{part}"', hint)
    return parts


def _chosen(replay: Replay, node: Node) -> list[int]:
    """The indexes of the turns to show, by number, label or else position. 0 is the start."""
    turns = dict(enumerate(replay.turns, 1))
    if not (wanted := fold(node.attrs.get("turn", ""))):
        return list(turns) or [0]
    found = [
        index
        for index, turn in turns.items()
        if wanted == str(turn.number)
        or (turn.label and fold(turn.label.plain) in (wanted, f"turn_{wanted}"))
    ]
    counted = [index for index, turn in turns.items() if wanted == str(index) and not turn.number]
    return found or counted or [0] * (wanted in START)


def _warn_of_unshown(text: Text, replay: Replay) -> None:
    home = text.context.job.articles.get(replay.place.file)
    if not home:
        return
    name = next(name for name, other in home.things("replays").items() if other is replay)
    elsewhere = (f"{home.stem}/{name}", f"{home.stem}.md/{name}")
    shown = {
        index
        for article in text.context.job.articles.values()
        for node in text.context.labels.directives(article.file)
        if node.name == "replay"
        and (node.text.strip() in elsewhere or (article is home and node.text.strip() == name))
        for index in _chosen(replay, node)
    }
    for index, turn in enumerate(replay.turns, 1):
        # A turn of moves alone may be there only to carry the position forward.
        if index not in shown and (turn.attacks or turn.text or turn.caption or turn.picture):
            hint = f"Put ::replay[{name}]{{turn={turn.number or index}}} in the text."
            text.context.report.warning("never-shown", turn.place, "this turn is never shown", hint)


def _turn(
    text: Text,
    node: Node,
    replay: Replay,
    index: int,
    scene: TurnState | None,
    parts: list[str],
    anchor: str,
) -> str:
    turn, setter = replay.turns[index - 1] if index else Turn(), ProseSetter(text)
    name: dict[str, Any] = {
        "number": index if turn.number is None else turn.number,
        "side": sides.find(text, turn.side, turn.place_of("side")) if turn.side else None,
    }
    cue = ""
    if "map" in parts and (scene or turn.picture):
        cue = text.show(node, partial(illustrate, node=node, turn=turn, scene=scene, name=name))
    drawn = bool(scene and not turn.picture) and "moves" not in parts
    logged = turn if {"log", "moves"} & set(parts) else Turn()
    attacks = logged.attacks if "log" in parts else []
    return text.context.theme.render(
        "replays/turn.html",
        numbers=scene.numbers if scene else [attack.number for attack in attacks],
        anchor=anchor,
        width=text.context.grid.measure(text.columns),
        headed="heading" in parts,
        title=setter.line(turn.label if "heading" in parts else None),
        text=setter.blocks(turn.text if "heading" in parts else None),
        figure=Markup(cue),
        caption=setter.line(turn.caption if "map" in parts and not cue else None),
        attacks=[attack_view(setter, own, _table(text, replay, own)) for own in attacks],
        **entries(setter, logged, drawn),
        **name,
    )


LEAST_HEX = 22  # points: a hex that still shows its number and its counter's factors
UNNUMBERED = Label("")


def illustrate(
    text: Text, node: Node, turn: Turn, scene: TurnState | None, name: dict[str, Any]
) -> Display | None:
    """A turn's figure: its map, or a picture. One that fits a column stays under its heading."""
    placed = replace(node, attrs={key: node.attrs[key] for key in PLACING if key in node.attrs})
    own = turn.picture or (scene.board.model if scene and turn.map else None)
    fields = (turn.label, turn.caption, own.caption if own else None)
    title, *words = map(ProseSetter(text).line, fields)
    caption = Markup(
        text.context.theme.render("replays/caption.html", title=title, words=words, **name)
    )
    if turn.picture:
        alt = turn.picture.alt or caption.striptags()
        uncaptioned = turn.picture.model_copy(update={"caption": None, "alt": alt})
        display = figures.named(text, placed, uncaptioned)
    else:
        assert scene
        display = _map(text, placed, scene, caption)
    if not display:
        return None
    values = display.values | {"caption": caption}
    shown, passages = display.exhibits, exhibits.caption(*fields)

    def wanted(trial: Trial, half: str | None) -> list[Exhibit]:
        return [replace(exhibit, caption=passages) for exhibit in shown(trial, half)]

    return replace(display, values=values, label=UNNUMBERED, stays=True, exhibits=wanted)


def _map(text: Text, node: Node, scene: TurnState, caption: Markup) -> Display:
    grid, board = text.context.grid, scene.board
    measure = grid.measure(text.columns)
    # There is a map for every turn, so a small one takes no more room than it needs.
    if not board.model.span and bounds(board.grid, board.hexes).width * LEAST_HEX <= measure:
        node = replace(node, attrs={"span": "1"} | node.attrs)
    position = maps.Scene(text, board, scene.units, scene.arrows, scene.losses, scene.logged)
    return maps.display(node, position, caption)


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
    """The label of the counter of that name, if there is one."""
    text = setter.text
    known = text.context.labels.things("counters", text.article)
    counter = counters.find(text, name, known[name].place) if name in known else None
    return Markup.escape(counter.label) if counter else None


def _move(setter: ProseSetter, move: Move) -> LoggedUnit:
    name = _called(setter, move.counter) or Markup.escape(move.counter)
    return LoggedUnit(name, move.count, move.hexes, setter.line(move.note), move.enters, move.exits)


def _entry(setter: ProseSetter, unit: Unit) -> LoggedUnit:
    """A unit for the log. Bare words are free text, unless they are exactly a counter's name."""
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
    """A turn's moves and losses for the log. Moves `drawn` on the map need a note or an exit."""
    moves = {"moves": turn.moves, "retreats": turn.retreats, "advances": turn.advances}
    found = {
        kind: [_move(setter, move) for move in own if move.note or move.exits or not drawn]
        for kind, own in moves.items()
    }
    outcomes: list[Attack | Turn] = [*turn.attacks, turn]
    for kind in ("reduced", "losses"):
        found[kind] = [_entry(setter, unit) for own in outcomes for unit in getattr(own, kind)]
    return found

"""`::replay[name]{turn=1}`: a turn's heading, its map and its log."""

import re
from functools import partial
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from markupsafe import Markup

from pipeline.components.counters.render import sides
from pipeline.components.replays.model import Attack, Replay, Turn
from pipeline.components.replays.render import combat, views
from pipeline.components.replays.render.figure import illustrate
from pipeline.components.replays.render.play import TurnState, play
from pipeline.components.tables.model import Table
from pipeline.render.display import PLACING, check_options, warn_ignored
from pipeline.render.front_matter import ProseSetter, in_file, not_within_itself
from pipeline.source import Node
from pipeline.source.model import fold
from pipeline.support.diagnostics import did_you_mean

if TYPE_CHECKING:
    from pipeline.render.context import RenderContext
    from pipeline.render.text import Text

PARTS = ("heading", "map", "log", "moves")
START = ("0", "start", "setup", "set_up")

_played: WeakKeyDictionary["RenderContext", dict[int, list[TurnState | None]]] = WeakKeyDictionary()


@not_within_itself
def named(text: "Text", node: Node, replay: Replay) -> str:
    check_options(text, node, (*PLACING, "turn", "show"))
    home, played = in_file(text, replay.place.file), _played.setdefault(text.context, {})
    if id(replay) not in played:
        played[id(replay)] = play(home, replay)
        for attack in (attack for turn in replay.turns for attack in turn.attacks):
            combat.check(home, attack, _table(home, replay, attack))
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


def _table(text: "Text", replay: Replay, attack: Attack) -> Table | None:
    owner = attack if attack.table else replay
    return text.thing("tables", owner.table, owner.place_of("table")) if owner.table else None


def _parts(text: "Text", node: Node) -> list[str]:
    parts = re.findall(r"[^\s,]+", node.attrs.get("show", "").lower()) or list(PARTS[:3])
    for part in parts:
        if part not in PARTS:
            hint = did_you_mean(part, PARTS, f"Write some of: {', '.join(PARTS)}.")
            text.context.report.error("bad-option", text.at(node), f'show cannot be "{part}"', hint)
    return parts


def _chosen(replay: Replay, node: Node) -> list[int]:
    """Turns by number or label, or failing that by position. They count from 1; 0 is the start."""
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


def _warn_of_unshown(text: "Text", replay: Replay) -> None:
    home = text.context.job.articles.get(replay.place.file)
    if not home:
        return
    name = next(name for name, other in home.replays.items() if other is replay)
    elsewhere = (f"{home.stem}/{name}", f"{home.stem}.md/{name}")
    shown = {
        index
        for article in text.context.job.articles.values()
        for top in article.body
        for node in top.walk()
        if (node.kind, node.name) == ("block_directive", "replay")
        and (node.text.strip() in elsewhere or (article is home and node.text.strip() == name))
        for index in _chosen(replay, node)
    }
    for index, turn in enumerate(replay.turns, 1):
        # A turn of moves alone may be there only to carry the position forward.
        if index not in shown and (turn.attacks or turn.text or turn.caption or turn.picture):
            hint = f"Put ::replay[{name}]{{turn={turn.number or index}}} in the text."
            text.context.report.warning("never-shown", turn.place, "this turn is never shown", hint)


def _turn(
    text: "Text",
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
        anchor=anchor,
        width=text.context.grid.measure(
            (text.article and text.article.columns) or text.context.grid.columns
        ),
        headed="heading" in parts,
        title=setter.line(turn.label if "heading" in parts else None),
        text=setter.blocks(turn.text if "heading" in parts else None),
        figure=Markup(cue),
        caption=setter.line(turn.caption if "map" in parts and not cue else None),
        attacks=[views.attack_view(setter, own, _table(text, replay, own)) for own in attacks],
        **views.entries(setter, logged, drawn),
        **name,
    )

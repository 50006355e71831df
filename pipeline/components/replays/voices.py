"""`::: voice {who=...}`: one of those who tell a game, each in a face of its own."""

import re
from itertools import cycle
from typing import TYPE_CHECKING

from pipeline.components import sides
from pipeline.components.display import check_options
from pipeline.components.front_matter import Blocks, Setter
from pipeline.diagnostics import did_you_mean
from pipeline.source import Article, Node
from pipeline.source.model import fold
from pipeline.source.things.replay import FACES, Voice

if TYPE_CHECKING:
    from pipeline.components.text import Text

NEUTRAL = re.compile(r"\b(neutral|judge|commenta(tor|ry)|umpire|referee|observer|gm)\b", re.I)


def _who(node: Node) -> str:
    return node.attrs.get("who", node.text).strip()


def _casts(text: "Text", article: Article) -> list[dict[str, Voice]]:
    """The voices of the replays that the article shows, or else whoever speaks in it."""
    nodes = [node for top in article.body for node in top.walk()]
    shown = {n.text.strip(): n for n in nodes if (n.kind, n.name) == ("block_directive", "replay")}
    others = [text.thing("replays", name, text.at(n)) for name, n in shown.items() if "/" in name]
    casts = [replay.voices for replay in (*article.replays.values(), *filter(None, others))]
    if any(casts):
        return casts
    spoken = (_who(node) for node in nodes if (node.kind, node.name) == ("container", "voice"))
    return [{fold(who): Voice() for who in spoken}]


def _faces(cast: dict[str, Voice], is_side: dict[str, bool]) -> dict[str, str]:
    """The italics are the commentators'. Beside two sides, the one who is neither is neutral."""
    outsiders = [key for key in cast if not is_side[key]]
    lone = outsiders if len(outsiders) == 1 and len(cast) > 2 else []
    free = [face for face in FACES if face not in {voice.face for voice in cast.values()}]
    turns = {
        italic: cycle(
            [face for face in free if ("italic" in face) == italic]
            or [face for face in FACES if ("italic" in face) == italic]
        )
        for italic in (True, False)
    }
    faces = {}
    for key, voice in cast.items():
        words = f"{key.replace('_', ' ')} {voice.name.plain if voice.name else ''}"
        neutral = not is_side[key] and (key in lone or bool(NEUTRAL.search(words)))
        faces[key] = voice.face or next(turns[neutral if voice.neutral is None else voice.neutral])
    return faces


def _speaker(text: "Text", node: Node) -> tuple[str, dict[str, Voice]] | None:
    who = _who(node)
    casts = _casts(text, text.article) if text.article else [{fold(who): Voice()}]
    for cast in casts if who else ():
        for key, own in cast.items():
            if fold(who) in (fold(key), fold(own.name.plain if own.name else key)):
                return key, cast
    known = [key for cast in casts for key in cast if key]
    if not who:
        hint = f"Write ::: voice {{who={known[0] if known else 'german'}}}."
        text.desk.report.error("unknown-voice", text.at(node), "whose voice is this?", hint)
    elif not (text.article and text.article.unread):
        hint = did_you_mean(who, known, f"The replay's voices: {', '.join(known)}.")
        text.desk.report.error("unknown-voice", text.at(node), f'no voice is called "{who}"', hint)
    return None


def voice(text: "Text", node: Node) -> str:
    check_options(text, node, ("who", "id"))
    body = Blocks(text.blocks(node.children))
    if not (found := _speaker(text, node)):
        return body.html
    key, cast = found
    own = cast[key]
    is_side = {k: bool(other.side or sides.lookup(text, k)) for k, other in cast.items()}
    side = sides.find(text, own.side, own.place_of("side")) if own.side else sides.lookup(text, key)
    who = _who(node)
    name = Setter(text).line(own.name) or (side.name if side else who[0].upper() + who[1:])
    values = {"name": name, "side": side, "face": _faces(cast, is_side)[key], "body": body}
    return text.desk.theme.render("replays/voice.html", label=text.desk.labels.of(node), **values)

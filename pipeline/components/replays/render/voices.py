"""`::: voice {who=...}`: one of those who tell a game, each in a face of its own."""

import re
from itertools import cycle

from markupsafe import Markup

from pipeline.components.counters.render import sides
from pipeline.components.counters.render.sides import SideView
from pipeline.components.replays.model import FACES, Voice
from pipeline.render import withholding
from pipeline.render.context import ScopedMemo
from pipeline.render.display import argument_or_option, check_options
from pipeline.render.front_matter import Blocks, ProseSetter
from pipeline.render.text import Text
from pipeline.source import Article, Node
from pipeline.source.model import fold
from pipeline.support.diagnostics import did_you_mean

NEUTRAL = re.compile(r"\b(neutral|judge|commenta(tor|ry)|umpire|referee|observer|gm)\b", re.I)
Cast = dict[str, Voice]

_known: ScopedMemo[str, list[Cast]] = ScopedMemo()


def _who(node: Node) -> str:
    return node.attrs.get("who", node.text).strip()


def _voice_lists(text: Text, article: Article) -> list[Cast]:
    """The voices of the replays that the article shows, or else whoever speaks in it."""
    nodes = [node for top in article.body for node in top.walk()]
    shown = {n.text.strip(): n for n in nodes if (n.kind, n.name) == ("block_directive", "replay")}
    others = [text.thing("replays", name, text.at(n)) for name, n in shown.items() if "/" in name]
    casts = [
        replay.voices for replay in (*article.things("replays").values(), *filter(None, others))
    ]
    if any(casts):
        return casts
    spoken = (_who(node) for node in nodes if (node.kind, node.name) == ("container", "voice"))
    return [{fold(who): Voice() for who in spoken}]


def _side(text: Text, key: str, voice: Voice) -> SideView | None:
    if voice.side:
        return sides.find(text, voice.side, voice.place_of("side"))
    return None if NEUTRAL.fullmatch(key) else sides.lookup(text, key)


def _faces(cast: Cast, playing: dict[str, SideView | None]) -> dict[str, str]:
    """Give each voice a typeface. Neutral voices get the italics, as does a third by two sides."""
    outsiders = [key for key in cast if not playing[key]]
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
        neutral = not playing[key] and (key in lone or bool(NEUTRAL.search(words)))
        faces[key] = voice.face or next(turns[neutral if voice.neutral is None else voice.neutral])
    return faces


def _speaker(text: Text, node: Node) -> tuple[str, Cast] | None:
    """Find the key of the voice that a container names, and its cast; or report an error."""
    who = _who(node)
    by_file = _known.of(text.context)
    if text.article and text.file not in by_file:
        by_file[text.file] = _voice_lists(text, text.article)
    casts = by_file.get(text.file) or [{fold(who): Voice()}]
    for cast in casts if who else ():
        for key, own in cast.items():
            if fold(who) in (fold(key), fold(own.name.plain if own.name else key)):
                return key, cast
    known = [key for cast in casts for key in cast if key]
    if not who:
        hint = f"Write ::: voice {{who={known[0] if known else 'german'}}}."
        text.context.report.error("unknown-voice", text.at(node), "whose voice is this?", hint)
    elif not (text.article and text.article.unread):
        hint = did_you_mean(who, known, f"The replay's voices: {', '.join(known)}.")
        text.context.report.error(
            "unknown-voice", text.at(node), f'no voice is called "{who}"', hint
        )
    return None


def voice(text: Text, node: Node) -> str:
    check_options(text, node, ("who", "id"))
    argument_or_option(text, node, "who")
    body = Blocks(text.blocks(node.children))
    if not (found := _speaker(text, node)):
        return body.html
    key, cast = found
    own = cast[key]
    playing = {k: _side(text, k, other) for k, other in cast.items()}
    side = playing[key]
    who = _who(node)
    stated = Markup(withholding.words(text, own.place.file, ProseSetter(text).line(own.name)))
    name = stated or (side.name if side else who[0].upper() + who[1:])
    values = {"name": name, "side": side, "face": _faces(cast, playing)[key], "body": body}
    return text.context.theme.render(
        "replays/voice.html", label=text.context.labels.of(node), **values
    )

"""Series Replays: games that are told turn by turn, in several voices."""

from typing import TYPE_CHECKING

from pipeline.components.declaration import Block, BlockHtml, Component, Reading, ThingHtml, Things

if TYPE_CHECKING:
    from pipeline.components.replays.model import Replay


def _reading() -> Reading["Replay"]:
    from pipeline.components.replays.model import Replay, read_replay
    from pipeline.source.readers import named

    return Replay, named(read_replay, "game: {turns: ...}")


def _named() -> ThingHtml["Replay"]:
    from pipeline.components.replays.render import named

    return named


def _voice() -> BlockHtml:
    from pipeline.components.replays.render import voice

    return voice


REPLAYS = Component(
    Things("replays", "replay", _reading, html=_named, also_shows=("maps",)),
    Block("container", "voice", html=_voice),
)

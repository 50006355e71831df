"""Series Replay: a game told turn by turn, in several voices."""

from pipeline.components.replays.render.display import named
from pipeline.components.replays.render.voices import voice

__all__ = ["named", "voice"]

"""Series Replay: a game told turn by turn, in several voices."""

from pipeline.components.replays.showing import named
from pipeline.components.replays.voices import voice

__all__ = ["named", "voice"]

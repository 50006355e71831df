"""Tracks: rows of boxes along which a marker counts turns or points."""

from typing import TYPE_CHECKING

from pipeline.components.declaration import Component, Reading, ThingDisplay, Things

if TYPE_CHECKING:
    from pipeline.components.tracks.model import Track


def _reading() -> Reading["Track"]:
    from pipeline.components.tracks.model import Track, read_track
    from pipeline.source.readers import named

    return Track, named(read_track, "turn: {title: Game Turn, boxes: 1-10}")


def _named() -> ThingDisplay["Track"]:
    from pipeline.components.tracks.render import named

    return named


TRACKS = Component(
    Things("tracks", "track", _reading, display=_named, series="figure", shared=True)
)

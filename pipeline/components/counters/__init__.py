"""Counters, and the sides that they belong to."""

from typing import TYPE_CHECKING

from pipeline.components.declaration import (
    Component,
    Phrase,
    PhraseHtml,
    Reading,
    ThingDisplay,
    Things,
)

if TYPE_CHECKING:
    from pipeline.components.counters.model.counter import Counter, Side


def _counters() -> Reading["Counter"]:
    from pipeline.components.counters.model.counter import Counter
    from pipeline.components.counters.model.roster import read_counters

    return Counter, read_counters


def _sides() -> Reading["Side"]:
    from pipeline.components.counters.model.counter import Side, read_side
    from pipeline.source.readers import named

    return Side, named(read_side, "german: {colour: ...}")


def _named() -> ThingDisplay["Counter"]:
    from pipeline.components.counters.render import named

    return named


def _phrase() -> PhraseHtml:
    from pipeline.components.counters.render import phrase

    return phrase


COUNTERS = Component(
    Things("counters", "counter", _counters, display=_named, series="figure", shared=True),
    Things("sides", "side", _sides, shared=True),
    Phrase("counter", _phrase, is_art=True),
)

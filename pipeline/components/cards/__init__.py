"""Playing cards, with their backs."""

from typing import TYPE_CHECKING

from pipeline.components.declaration import Component, Reading, ThingDisplay, Things

if TYPE_CHECKING:
    from pipeline.components.cards.model import Card


def _reading() -> Reading["Card"]:
    from pipeline.components.cards.model import Card, read_card
    from pipeline.source.readers import named

    return Card, named(read_card, "ambush: {title: Ambush, text: ...}")


def _named() -> ThingDisplay["Card"]:
    from pipeline.components.cards.render import named

    return named


CARDS = Component(Things("cards", "card", _reading, display=_named, series="figure", shared=True))

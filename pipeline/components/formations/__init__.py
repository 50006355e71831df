"""Formations: orders of battle, drawn as trees of counters."""

from typing import TYPE_CHECKING

from pipeline.components.declaration import Component, Drawn, Reading, ThingDisplay, Things

if TYPE_CHECKING:
    from pipeline.components.formations.model import Formation


def _reading() -> Reading["Formation"]:
    from pipeline.components.formations.model import Formation, read_formation
    from pipeline.source.readers import named

    return Formation, named(read_formation, "corps: {name: I Corps, units: [...]}")


def _display() -> ThingDisplay["Formation"]:
    from pipeline.components.formations.render import display

    return display


FORMATIONS = Component(
    Things("formations", "formation", _reading, display=_display, series="figure"),
    Drawn("formations/", ("text", "phone")),
)

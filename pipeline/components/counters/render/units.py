"""Which entries of a list of units are counters, and which only words."""

from typing import TYPE_CHECKING

from pipeline.components.counters.model.units import Unit
from pipeline.support.diagnostics import did_you_mean

if TYPE_CHECKING:
    from pipeline.render.inline import Inline


def counter_name(text: "Inline", unit: Unit) -> str | None:
    """A bare word that only looks like a counter's name is taken for one, so a slip is reported."""
    if unit.counter or not (unit.bare and unit.text):
        return unit.counter
    typed, known = unit.text.text, text.context.labels.things("counters", text.article)
    if typed in known or ".md/" in typed:
        return typed
    if " " in typed or not known:
        return None
    return typed if typed[0].islower() or did_you_mean(typed, known, "") else None

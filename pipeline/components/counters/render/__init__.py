"""Counters. One definition serves in a sentence, as a figure, and on a card, a map or a sheet."""

from pipeline.components.counters.render.views import (
    CounterView,
    at_home,
    find,
    named,
    phrase,
    view_of,
)

__all__ = ["CounterView", "at_home", "find", "named", "phrase", "view_of"]

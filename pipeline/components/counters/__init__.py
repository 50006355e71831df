"""Counters. One definition serves in a sentence, as a figure, and on a card, a map or a sheet."""

from pipeline.components.counters.showing import named, phrase
from pipeline.components.counters.views import CounterView, find

__all__ = ["CounterView", "find", "named", "phrase"]

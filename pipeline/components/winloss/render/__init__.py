"""Win-loss records: as tables, in a sentence, and on a scenario's card."""

from pipeline.components.winloss.render.quoting import Standing, of_card, phrase
from pipeline.components.winloss.render.table import display

__all__ = ["Standing", "display", "of_card", "phrase"]

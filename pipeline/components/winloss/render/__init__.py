"""Win-loss records: as tables, in a sentence, and on a scenario's card."""

from pipeline.components.winloss.render.quoting import QuotedRecord, of_card, phrase
from pipeline.components.winloss.render.table import display

__all__ = ["QuotedRecord", "display", "of_card", "phrase"]

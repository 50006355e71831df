"""Win-loss records: as tables, in a sentence, and on a scenario's card."""

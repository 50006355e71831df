"""Tournament results, from spreadsheets, YAML files or front matter, as a win-loss ledger."""

from pipeline.source.things.results.collating import collate
from pipeline.source.things.results.files import Batch, read_file
from pipeline.source.things.results.model import Results, narrow
from pipeline.source.things.results.sides import Sides

__all__ = ["Batch", "Results", "Sides", "collate", "narrow", "read_file"]

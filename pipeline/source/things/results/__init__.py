"""Tournament results, from spreadsheets, YAML files or front matter, as a win-loss ledger."""

from pipeline.source.things.results.collating import collate
from pipeline.source.things.results.files import Batch, read_file, report_repeat
from pipeline.source.things.results.model import Results, narrow
from pipeline.source.things.results.sides import Sides, read_pair

__all__ = [
    "Batch",
    "Results",
    "Sides",
    "collate",
    "narrow",
    "read_file",
    "read_pair",
    "report_repeat",
]

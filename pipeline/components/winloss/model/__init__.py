"""Tournament results, from spreadsheets, YAML files or front matter, as a win-loss ledger."""

from pipeline.components.winloss.model.collating import collate
from pipeline.components.winloss.model.files import Batch, read_file, report_repeat
from pipeline.components.winloss.model.results import Results, narrow
from pipeline.components.winloss.model.sides import Sides, read_pair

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

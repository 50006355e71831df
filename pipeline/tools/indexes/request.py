"""What the maker of an index is given."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from pipeline.catalogue import Catalogue
from pipeline.support.diagnostics import Report


@dataclass(frozen=True)
class IndexRequest:
    catalogue: Catalogue  # already narrowed
    root: Path
    report: Report
    jobs: int = 1
    progress: Callable[[int, int], None] = lambda done, total: None

"""What every format of `hexpress index` is made from."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from pipeline.support.diagnostics import Report

if TYPE_CHECKING:
    from pipeline.catalogue import Catalogue


@dataclass(frozen=True)
class IndexRequest:
    """What the maker of an index is given."""

    catalogue: "Catalogue"  # already narrowed
    root: Path
    report: Report
    jobs: int = 1
    progress: Callable[[int, int], None] = lambda done, total: None

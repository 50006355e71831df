"""`hexpress index`: the formats of the indexes, and the request from which each is made.

`hexpress --help` imports this module, so it imports none of the work.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pipeline.support.diagnostics import Report

if TYPE_CHECKING:
    from pipeline.catalogue import Catalogue


class Format(NamedTuple):
    kind: str
    name: str = ""  # of its file or folder in build/; without one it goes to standard output
    is_folder: bool = False
    unpublished: bool = True  # whether it lists issues that are not yet published


FORMATS = {
    "text": Format("text"),
    "csv": Format("csv"),
    "json": Format("json"),
    "pdf": Format("pdf", "index.pdf"),
    "html": Format("html", "site", is_folder=True, unpublished=False),
}


@dataclass(frozen=True)
class IndexRequest:
    """What the maker of an index is given."""

    catalogue: "Catalogue"  # already narrowed
    root: Path
    report: Report
    jobs: int = 1
    progress: Callable[[int, int], None] = lambda done, total: None

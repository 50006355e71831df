"""What a move will do. Files are named by their paths from the magazine's folder."""

from dataclasses import dataclass, field
from pathlib import Path

from pipeline.support.diagnostics import Report


@dataclass(frozen=True)
class Transfer:
    origin: str
    target: str
    content: bytes | None = None  # if its paths were mended
    is_there: bool = False  # the target already has the same content
    kept_for: str = ""  # a file that still needs the original


@dataclass
class Plan:
    root: Path
    is_dry_run: bool  # nothing will move, so the report names files and lines as they are now
    transfers: list[Transfer] = field(default_factory=list)  # the article's is the first
    edits: dict[str, bytes] = field(default_factory=dict)  # of files that stay where they are
    remarks: list[str] = field(default_factory=list)
    report: Report = field(default_factory=Report)

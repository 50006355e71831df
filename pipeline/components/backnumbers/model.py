"""The part of the catalogue that a department, such as the list of back issues, prints."""

from dataclasses import dataclass

from pipeline.support.diagnostics import Place


@dataclass(frozen=True)
class Selection:
    places: dict[str, Place]  # of its settings
    volumes: str
    games: tuple[str, ...]
    types: tuple[str, ...]
    this_issue: bool | None
    key: bool
    top: int | None
    by: tuple[str, ...]

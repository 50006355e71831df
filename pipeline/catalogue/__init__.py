"""The catalogue of all that the magazine has printed, from which every index is made."""

from pipeline.catalogue.citing import Cited, citation
from pipeline.catalogue.filtering import NarrowingError, narrow
from pipeline.catalogue.groupings import (
    Heading,
    by_author,
    by_contest,
    by_game,
    by_issue,
    by_scenario,
    by_series,
    coverage,
    notation,
    survey,
)
from pipeline.catalogue.model import Catalogue, Entry, Issue, Narrowing
from pipeline.catalogue.reading import curl, read

__all__ = [
    "Catalogue",
    "Cited",
    "Entry",
    "Heading",
    "Issue",
    "Narrowing",
    "NarrowingError",
    "by_author",
    "by_contest",
    "by_game",
    "by_issue",
    "by_scenario",
    "by_series",
    "citation",
    "coverage",
    "curl",
    "narrow",
    "notation",
    "read",
    "survey",
]

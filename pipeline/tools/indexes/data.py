"""The index as JSON: a list of issues, each with its entries."""

from typing import Any

import msgspec

from pipeline.catalogue import Catalogue, Entry, Issue, notation
from pipeline.tools.indexes.request import IndexRequest


def make(order: IndexRequest) -> bytes:
    issues = [_issue(order.catalogue, issue) for issue in order.catalogue.issues]
    return msgspec.json.format(msgspec.json.encode(issues)) + b"\n"


def _issue(catalogue: Catalogue, issue: Issue) -> dict[str, Any]:
    return {
        "issue": issue.name,
        **_fields(issue, "volume", "number", "title", "state", "stock", "featured"),
        "date": issue.date.label if issue.date else "",
        "year": issue.date.year if issue.date else None,
        "notation": notation(catalogue, issue),
        "entries": list(map(_entry, issue.entries)),
    }


def _entry(entry: Entry) -> dict[str, Any]:
    def cited(others: list[Entry]) -> list[dict[str, Any]]:
        return [_fields(other, "issue", "title", "games", "pages") for other in others]

    return {
        **_fields(entry, "kind", "title", "authors", "games", "types", "pages"),
        **_fields(entry, "file", "within", "deck", "series", "part"),
        "contest": entry.number if entry.is_contest else None,
        "scenarios": [_fields(s, "title", "number", "authors", "pages") for s in entry.scenarios],
        "corrects": cited(entry.corrects),
        "corrected_by": cited(entry.corrections),
    }


def _fields(holder: Issue | Entry, *names: str) -> dict[str, Any]:
    return {name: getattr(holder, name) for name in names}

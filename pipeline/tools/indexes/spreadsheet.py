"""The index as CSV: a row an entry, under the heads that archive.csv takes."""

import csv
import re
from io import StringIO

from pipeline.catalogue import Entry, Issue, citation
from pipeline.tools.indexes.request import IndexRequest

HEADS = (
    *("volume", "number", "title", "author", "games", "types", "pages", "date", "kind"),
    *("series", "part", "contest", "scenarios", "corrects", "corrected_by"),
)
_FORMULA = re.compile(r"\s*[-=+@＝＋－＠]|[\t\r]")


def make(order: IndexRequest) -> bytes:
    writer = csv.writer(text := StringIO(), lineterminator="\n")
    writer.writerow(HEADS)
    for issue in order.catalogue.issues:
        writer.writerows(map(_inert, _row(issue, entry)) for entry in issue.entries)
    return text.getvalue().encode()


def _row(issue: Issue, entry: Entry) -> tuple[str, ...]:
    return (
        issue.volume,
        issue.number,
        entry.title,
        "; ".join(entry.authors),
        ", ".join(entry.games),
        ", ".join(entry.types),
        ", ".join(entry.pages),
        issue.date.label if issue.date else "",
        entry.kind,
        entry.series,
        entry.part,
        entry.number,
        "; ".join(scenario.title for scenario in entry.scenarios),
        "; ".join(map(citation, entry.corrects)),
        "; ".join(map(citation, entry.corrections)),
    )


def _inert(cell: str) -> str:
    """A spreadsheet takes what follows an apostrophe for text."""
    return f"'{cell}" if _FORMULA.match(cell) else cell

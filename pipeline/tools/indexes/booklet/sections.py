"""The booklet's lists, as runs of rows that are cut into takes."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pipeline import catalogue as lists
from pipeline.catalogue import Catalogue, Entry, Heading, Issue
from pipeline.support.diagnostics import Place

LISTS: dict[str, Callable[[Catalogue], list[Heading]]] = {
    "game": lists.by_game,
    "author": lists.by_author,
    "scenario": lists.by_scenario,
    "contest": lists.by_contest,
    "series": lists.by_series,
    "issue": lists.by_issue,
}
LETTERED = 40  # headings: a shorter list needs no letters to find a place by
ROWS_A_TAKE = 200  # enough to be worth a process's while, and few enough to share out evenly


class IndexRow(NamedTuple):
    kind: Literal["letter", "heading", "entry"]
    heading: Heading
    entry: Entry | None = None
    issue: Issue | None = None  # that a heading stands for

    @property
    def place(self) -> Place:
        first = self.entry or self.issue or self.heading.entries[0]
        return first.place

    @property
    def is_tied(self) -> bool:
        """Whether it stays with the row above, so that no column has one entry of several alone."""
        entries = self.heading.entries
        return len(entries) > 1 and (self.entry is entries[1] or self.entry is entries[-1])

    def words(self) -> list[str]:
        """What must reach a page, whatever the template makes of it."""
        if not self.entry:
            return [self.heading.title] if self.kind == "heading" else []
        corrections = (correction.issue for correction in self.entry.corrections)
        return [self.entry.title, self.entry.folios, *corrections]


@dataclass(frozen=True)
class Section:
    name: str
    headings: int
    takes: dict[str, list[IndexRow]]  # a row's line is its number in its take, from 1

    @property
    def entries(self) -> int:
        return sum(row.kind == "entry" for rows in self.takes.values() for row in rows)


class Guide(NamedTuple):
    """The first and last rows of the list that heads a page."""

    section: Section
    first: IndexRow
    last: IndexRow


def sections(catalogue: Catalogue) -> Iterator[Section]:
    """The booklet's lists, less those that are empty."""
    for name, grouping in LISTS.items():
        if headings := grouping(catalogue):
            rows = _issues(catalogue, headings) if name == "issue" else _filed(headings)
            takes = {f"{name}-{number}": take for number, take in enumerate(_divided(rows))}
            yield Section(name, len(headings), takes)


def _divided(rows: Iterable[IndexRow]) -> Iterator[list[IndexRow]]:
    """Cut rows into takes, but never at a tie, which holds only within a take."""
    take: list[IndexRow] = []
    for row in rows:
        if len(take) >= ROWS_A_TAKE and not row.is_tied:
            yield take
            take = []
        take.append(row)
    yield take


def _filed(headings: list[Heading]) -> Iterator[IndexRow]:
    letter = ""
    for heading in headings:
        if len(headings) >= LETTERED and heading.title and heading.letter != letter:
            letter = heading.letter
            yield IndexRow("letter", heading)
        yield IndexRow("heading", heading)
        yield from (IndexRow("entry", heading, entry) for entry in heading.entries)


def _issues(catalogue: Catalogue, headings: list[Heading]) -> Iterator[IndexRow]:
    for issue, heading in zip(catalogue.issues, headings, strict=True):
        yield IndexRow("heading", heading, issue=issue)
        yield from (IndexRow("entry", heading, entry) for entry in heading.entries)

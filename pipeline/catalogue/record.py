"""`published.json`: what an issue really printed."""

import json
import posixpath
import re
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from pipeline.catalogue.model import Entry, Exhibit, Issue
from pipeline.source import IssueDate, parse_date
from pipeline.source.context import Source
from pipeline.source.model import BadValueError
from pipeline.support.diagnostics import Place

RECORD = "published.json"
FORMAT = 1
_MEND = "Restore it from version control, or run hexpress publish --force on the issue."


class PrintedArticle(Struct, omit_defaults=True, kw_only=True, forbid_unknown_fields=True):
    """An article, or a signed item or scenario within one."""

    file: str = ""  # from the issue's folder
    name: str = ""
    title: str
    number: str = ""
    deck: str = ""
    layout: str = ""
    series: str = ""
    part: str = ""
    authors: tuple[str, ...] = ()
    games: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    pages: tuple[str, ...] = ()
    corrects: tuple[str, ...] = ()
    items: "list[PrintedArticle]" = []
    scenarios: "list[PrintedArticle]" = []
    exhibits: dict[str, Exhibit] = {}


class PublishedRecord(Struct, omit_defaults=True, kw_only=True, forbid_unknown_fields=True):
    format: int
    volume: str
    number: str
    date: str = ""
    title: str = ""
    featured: str = ""
    pages: int = 0
    articles: list[PrintedArticle]


class _Version(Struct):
    format: int


def dump(record: PublishedRecord) -> bytes:
    """A fact to a line, so that a change of one is a change of one line."""
    return (_laid_out(msgspec.to_builtins(record), "") + "\n").encode()


def _laid_out(value: Any, margin: str) -> str:
    inner = margin + "  "
    if isinstance(value, dict) and value:
        lines = (f"{inner}{_laid_out(k, '')}: {_laid_out(v, inner)}" for k, v in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{margin}}}"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + ",\n".join(inner + _laid_out(v, inner) for v in value) + f"\n{margin}]"
    return json.dumps(value, ensure_ascii=False)


def _stated_format(text: str) -> int | None:
    try:
        return msgspec.json.decode(text, type=_Version).format
    except (msgspec.DecodeError, RecursionError):
        return None


def load(text: str, source: Source) -> PublishedRecord | None:
    if (version := _stated_format(text) or FORMAT) > FORMAT:
        message = f"the record is in format {version}, and this version reads {FORMAT}"
        line = text.count("\n", 0, max(text.find('"format"'), 0)) + 1
        source.error("format", line, message, "Install a newer Hexpress.")
        return None
    try:
        return msgspec.json.decode(text, type=PublishedRecord)
    except (msgspec.DecodeError, RecursionError) as error:
        byte = re.search(r"\(byte (\d+)\)", str(error))
        line = text.encode().count(b"\n", 0, int(byte[1])) + 1 if byte else 1
        source.error("bad-record", line, f"the record cannot be read: {error}", _MEND)
        return None


def issue_of(record: PublishedRecord, text: str, source: Source) -> Issue:
    issue = Issue(record.volume, record.number, "published", source.folder, place=source.at(1))
    issue.title, issue.featured, issue.date = record.title, record.featured, _date(record, source)
    # Only an article's "file" is so indented, which spares a parser that counts lines.
    lines = (n for n, line in enumerate(text.split("\n"), 1) if line.startswith('      "file"'))
    for piece in record.articles:
        issue.entries += entries_of(piece, source.folder, source.at(next(lines, 1)))
    return issue


def _date(record: PublishedRecord, source: Source) -> IssueDate | None:
    try:
        return parse_date(record.date) if record.date else None
    except BadValueError as error:
        source.error("bad-record", 1, f'"date" {error.message}', _MEND)
        return None


def entries_of(piece: PrintedArticle, folder: str, place: Place) -> Iterator[Entry]:
    """An article, then its items."""
    file = posixpath.normpath(posixpath.join(folder, piece.file))

    def entry(kind: Any, part: PrintedArticle, games: tuple[str, ...]) -> Entry:
        return Entry(
            kind,
            part.title,
            part.authors,
            games,
            part.types,
            part.pages,
            file=file,
            name=part.name,
            within="" if part is piece else piece.title,
            deck=part.deck,
            layout=part.layout,
            series=part.series,
            part=part.part,
            number=part.number,
            exhibits=part.exhibits,
            cites=part.corrects,
            place=place,
        )

    article = entry("article", piece, piece.games)
    article.scenarios = [entry("scenario", scenario, piece.games) for scenario in piece.scenarios]
    yield article
    yield from (entry("item", item, item.games) for item in piece.items)

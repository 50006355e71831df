"""`published.json`, the record of what an issue printed, and the summary of an article in it."""

import json
import posixpath
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from pipeline.catalogue.model import Entry, Exhibit, Issue
from pipeline.components import registry
from pipeline.source import (
    Article,
    Games,
    IssueDate,
    Node,
    Prose,
    parse_date,
    parse_inline,
    plain_text,
)
from pipeline.source.context import Source
from pipeline.source.model import BadValueError, fold, value_of
from pipeline.source.yaml_tree import Scalar
from pipeline.support.diagnostics import Place, Report
from pipeline.wargame.names import contest_number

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
    """The record as JSON with a fact to a line, so that one change alters one line."""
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


class SignedItem(NamedTuple):
    name: str
    node: Node


def items_in(article: Article) -> Iterator[SignedItem]:
    """Each `::: item`, named by its id or else by its place among them."""
    items = [node for node in article.structure if node.name == "item" and node.kind == "container"]
    for number, node in enumerate(items, 1):
        yield SignedItem(node.attrs.get("id") or f"item-{number}", node)


def option(node: Node, *spellings: str) -> str:
    return next((node.attrs[name] for name in spellings if name in node.attrs), "")


def codes(node: Node, *spellings: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split("[,;]", option(node, *spellings)))))


def plain(nodes: list[Node], games: Games) -> str:
    """The plain text of nodes, with a game's title in place of its code."""
    for node in (node for top in nodes for node in top.walk() if node.name == "game"):
        if game := games.find(node.text.strip()):
            node.children = [Node("text", node.line, text=game.title)]
    return " ".join(plain_text(nodes).split())


def summary_of(article: Article, games: Games, folder: str) -> PrintedArticle:
    """What the catalogue keeps of an article. Its pages are filled in when it is published."""

    def words(prose: Prose | None) -> str:
        return plain(prose.nodes, games) if prose else ""

    piece = PrintedArticle(
        file=article.file.removeprefix(f"{folder}/"),
        title=words(article.title),
        deck=words(article.deck),
        layout=fold(article.layout).replace("_", "-") if article.layout else "",
        series=words(article.series),
        part=words(article.part),
        authors=tuple(words(author.name) for author in article.authors),
        games=tuple(article.games),
        types=tuple(article.types),
        corrects=tuple(article.corrects),
        items=[_item(item, article, games) for item in items_in(article)],
    )
    if piece.file == article.file:
        piece.file = posixpath.relpath(article.file, folder or ".")
    if piece.layout == "contest":
        stated = value_of(article.data, "number")
        piece.number = stated.text if isinstance(stated, Scalar) else contest_number(piece.title)
    for key, indexed in registry.INDEXED.items():
        for name, thing in article.things(key).items():
            title, number, author = indexed.entry(thing)
            authors = (words(author),) if author else ()
            piece.scenarios.append(
                PrintedArticle(name=name, title=words(title), number=words(number), authors=authors)
            )
    return piece


def _item(item: SignedItem, article: Article, games: Games) -> PrintedArticle:
    """Summarise an item. What it does not state comes from its opening subhead, or its article."""
    node = item.node

    def words(typed: str) -> str:
        place = Place(article.file, node.line)
        return plain(parse_inline(typed, place, Report(), article.notes), games)

    heading = [child for child in node.children[:1] if child.kind == "heading"]
    title = words(option(node, "title") or node.text) or plain(heading, games)
    author = words(option(node, "by", "author", "authors"))
    return PrintedArticle(
        name=item.name,
        title=title or plain(article.title.nodes, games),
        authors=(author,) if author else tuple(a.name.plain for a in article.authors),
        games=codes(node, "games", "game") or tuple(article.games),
        types=codes(node, "types", "type") or tuple(article.types),
        corrects=codes(node, "corrects"),
    )

"""Reads an issue's folder: its record if it is published, and else its articles' front matter."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from pipeline.catalogue import record, scan_keys
from pipeline.catalogue.model import Issue
from pipeline.catalogue.numbering import parted, tidy
from pipeline.catalogue.record import items_in, plain, summary_of
from pipeline.components import registry
from pipeline.source import Article, Games
from pipeline.source import Issue as Described
from pipeline.source.article import Manuscript, part
from pipeline.source.assets import AssetFinder, is_article
from pipeline.source.context import Source
from pipeline.source.decoding import MAX_BYTES, clean, read_text, text_of
from pipeline.source.issue import POOL
from pipeline.source.locate import ISSUE
from pipeline.source.markdown import Body
from pipeline.source.model import attempt, fold, value_of
from pipeline.source.parse_cache import ParseCache
from pipeline.source.yaml_tree import Mapping, Scalar, Sequence, Value, parse_yaml
from pipeline.support import reads
from pipeline.support.diagnostics import Place, Report

_OF_ISSUE = ("volume", "number", "date", "title", "stock", "featured")
_OF_ARTICLE = (
    *("title", "deck", "series", "part", "author", "authors", "game", "games", "types"),
    *("layout", "data", "corrects"),
)
_HEAD = re.compile(rb"---\r?\n(?:.*\n)+?---\r?\n")
_FRONT_MATTER = re.compile(r"\s*+---.*\n(?>(?!---|\.\.\.).*\n)*+(?=---|\.\.\.)")
_TOP_LEVEL = re.compile(r"^(\w[\w-]{0,30}):.*\n(?>(?![\w\"']).*\n)*+", re.MULTILINE)
_ANCHOR = re.compile(r"[:-] +&\w")
_ITEM = re.compile(r"::: *item\b")
_ITEM_IN_BYTES = re.compile(_ITEM.pattern.encode())
_NOTE = re.compile(r"^ {0,3}\[\^([^\s\[\]]+)\]:", re.MULTILINE)
_WORDS = r"\w[\w.&'/-]*+(?> [\w&][\w.&'/-]*+)*+"
_PLAIN_PAIR = re.compile(rf"(\w+): ({_WORDS}(?>, {_WORDS})*+|\[({_WORDS}(?>, {_WORDS})*+)\])")


def issue_folders(finder: AssetFinder) -> Iterator[str]:
    """The folders that are issues. One such as "drafts" has articles but no number, so is not."""
    for folder in (f"issues/{name}" for name in finder.names_in("issues")):
        names = finder.names_in(folder) if folder != POOL else []
        is_numbered = re.search(r"\d", folder) and any(map(is_article, names))
        if ISSUE in names or record.RECORD in names or is_numbered:
            yield folder


def is_published(finder: AssetFinder, folder: str) -> bool:
    return record.RECORD in finder.names_in(folder)


def numbers_of(described: Described, folder: str) -> tuple[str, str]:
    """An issue's volume and number: from issue.yaml, or else from the folder's name."""
    volume, number = parted(posixpath.basename(folder))
    if "volume" in described.places:
        volume = tidy(described.volume)
    return volume, tidy(described.number) if "number" in described.places else number


def published(finder: AssetFinder, folder: str, report: Report) -> Issue | None:
    source = Source(f"{folder}/{record.RECORD}", report, finder)
    text = text_of(source)
    if text is None or not (found := record.load(text, source)):
        return None
    issue = record.issue_of(found, text, source)
    # Stock runs out long after an issue is published, so it is no part of the record. Nor is a
    # PDF, which may be scanned or have pages withheld years later.
    source = Source(f"{folder}/{ISSUE}", report, finder)
    text = text_of(replace(source, report=Report())) if ISSUE in finder.names_in(folder) else ""
    for number, line in enumerate((text or "").split("\n"), 1):
        if line[:5].lower() == "stock":
            issue.stock = _described(parse_yaml(line, number, source), source).stock
    issue.scan = scan_keys.in_yaml(text or "", source)
    return issue


class Unpublished:
    """An issue that has no record yet.

    Its `issue` has a number at once, so that it can be put in order before it is `read`.
    """

    def __init__(self, finder: AssetFinder, folder: str, games: Games) -> None:
        self.finder, self.folder, self.games = finder, folder, games
        source = self._source = Source(f"{folder}/{ISSUE}", Report(), finder)
        text = text_of(source) if ISSUE in finder.names_in(folder) else ""
        self._value = parse_yaml(text, 1, source) if text else None
        described = _described(self._value, source)
        self.issue = Issue(
            *numbers_of(described, folder),
            "unpublished",
            folder,
            described.date,
            plain(described.title.nodes, games) if described.title else "",
            described.featured,
            described.stock,
            place=source.at(1),
            scan=scan_keys.in_yaml(text or "", source),
        )
        if self.issue.scan and not any(self._files()):
            self.issue.state = "archive"  # it has nothing to publish

    def read(self, report: Report, kept: ParseCache | None = None) -> Issue:
        """With `kept`, an article that is unchanged is not read again, nor its faults reported."""
        folder, ordinary = self.finder.root / self.folder, self._ordinary_files()
        for name, line in dict(self._files()).items():
            source = Source(f"{self.folder}/{name}", report, self.finder)
            if name in ordinary:
                path = folder / name
            elif asset := self._source.find(name, line, POOL):
                source.file, path = asset.file, asset.path
            else:
                continue
            make = partial(skim, path, source)
            if article := kept.get(("skimmed", source.file), make) if kept else make():
                self._enter(article)
        report.extend(self._source.report.diagnostics)
        return self.issue

    def _ordinary_files(self) -> set[str]:
        """The files that are not links, and so need no check that they are within the magazine."""
        entries = reads.Folder(self.finder.root / self.folder).entries()
        return {name for name, kind in entries.items() if kind == "file"}

    def _enter(self, article: Article) -> None:
        piece = summary_of(article, self.games, self.folder)
        entry, *items = record.entries_of(piece, self.folder, article.place_of("title"))
        entry.places = article.places
        for item, (_, node) in zip(items, items_in(article), strict=True):
            item.place = Place(article.file, node.line)
        self.issue.entries += (entry, *items)

    def _files(self) -> Iterator[tuple[str, int]]:
        covers = list(_articles_in(value_of(self._value, "covers")))
        if order := value_of(self._value, "running_order"):
            yield from _articles_in(order)
        else:
            yield from ((n, 1) for n in filter(is_article, self.finder.names_in(self.folder)))
        yield from covers


def _articles_in(value: Value | None) -> Iterator[tuple[str, int]]:
    if isinstance(value, Scalar):
        names = (value.text.strip(), value.text.partition(" #")[0].strip())
        yield from [(name, value.line) for name in names if is_article(name)][:1]
    elif isinstance(value, Sequence):
        for item in value.items:
            yield from _articles_in(item)
    elif isinstance(value, Mapping):
        for key, item in value.pairs:
            if fold(key.text) in ("file", "insert", "inside_front", "inside_back", "back"):
                yield from _articles_in(item)


def _described(value: Value | None, source: Source) -> Described:
    found = attempt(Described.read, only(_OF_ISSUE, value), source, ISSUE) if value else None
    return found or Described()


def only(keys: tuple[str, ...], value: Value) -> Value:
    if not isinstance(value, Mapping):
        return value
    return Mapping(value.line, [pair for pair in value.pairs if fold(pair[0].text) in keys])


def _needed(path: Path, source: Source) -> str | None:
    """The front matter alone, unless the body has signed items or a note that it calls."""
    with suppress(OSError, UnicodeDecodeError):
        data = reads.read_bytes(path, MAX_BYTES + 1)
        head = _HEAD.match(data) if len(data) <= MAX_BYTES else None
        if head and b"[^" not in head[0] and not _ITEM_IN_BYTES.search(data):
            return clean(head[0].decode(), source)
    return read_text(path, source)


def _abridged(text: str) -> str:
    """Blank out the keys that are not indexed, which may run to hundreds of lines."""
    found = _FRONT_MATTER.match(text)
    if not found or _ANCHOR.search(found[0]):
        return text
    wanted = {*_OF_ARTICLE, *registry.INDEXED}
    if "contest" not in found[0].lower():
        wanted.remove("data")

    def kept(entry: re.Match[str]) -> str:
        return entry[0] if fold(entry[1]) in wanted else "\n" * entry[0].count("\n")

    return _TOP_LEVEL.sub(kept, found[0]) + text[found.end() :]


def _plain(text: str) -> Manuscript | None:
    """Parse front matter that is only plain pairs, as most is, without the slow YAML reader."""
    if not (found := _FRONT_MATTER.match(text)) or not text.startswith("---\n"):
        return None
    pairs: dict[str, tuple[Scalar, Value]] = {}
    for line, typed in enumerate(found[0].split("\n")[1:-1], 2):
        if not typed:
            continue
        if not (pair := _PLAIN_PAIR.fullmatch(typed)) or pair[1] in pairs:
            return None
        value: Value = Scalar(line, pair[2])
        if pair[3]:
            value = Sequence(line, [Scalar(line, word) for word in pair[3].split(", ")], pair[2])
        pairs[pair[1]] = Scalar(line, pair[1]), value
    if not pairs or not text.startswith("---\n", found.end()):
        return None
    first = min(key.line for key, _ in pairs.values())
    closing = found[0].count("\n") + 1
    return Manuscript(Mapping(first, list(pairs.values())), text[found.end() + 3 :], closing)


def skim(path: Path, source: Source) -> Article | None:
    """Read only what is indexed of an article, so that a fault elsewhere in it does not matter.

    The result has a body only if that has signed items.
    """
    if (text := _needed(path, source)) is None:
        return None
    text = _abridged(text)
    manuscript = _plain(text) or part(text, source)
    if (front := manuscript.front) is None:
        return None
    if "[^" in text:
        source.notes = _NOTE.findall(manuscript.markdown)
    kept = only(_OF_ARTICLE, front)
    for key, indexed in registry.INDEXED.items():
        if isinstance(kept, Mapping) and isinstance(things := value_of(front, key), Mapping):
            pairs = [(name, only(indexed.keys, thing)) for name, thing in things.pairs]
            kept.pairs.append((Scalar(things.line, key), Mapping(things.line, pairs)))

    def read(value: Value, source: Source) -> Article:
        return Article.read(value, source, file=source.file, stem="")

    article = attempt(read, kept, source, "front matter")
    if article and _ITEM.search(manuscript.markdown):
        own_report = replace(source, report=Report())
        article.body = Body(manuscript.markdown, manuscript.first_line, own_report).nodes()
    return article

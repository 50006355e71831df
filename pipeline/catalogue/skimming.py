"""Reads only those parts of an article that are indexed, so a fault elsewhere does not matter."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pipeline.source import Article
from pipeline.source.article import Manuscript, part
from pipeline.source.context import Source
from pipeline.source.decoding import MAX_BYTES, clean, read_text
from pipeline.source.markdown import Body
from pipeline.source.model import attempt, fold, value_of
from pipeline.source.yaml_tree import Mapping, Scalar, Sequence, Value
from pipeline.support.diagnostics import Report

_OF_ARTICLE = (
    *("title", "deck", "series", "part", "author", "authors", "game", "games", "types"),
    *("layout", "data", "corrects"),
)
_OF_SCENARIO = ("title", "id", "number", "designer", "author")
_HEAD = re.compile(rb"---\r?\n(?:.*\n)+?---\r?\n")
_FRONT_MATTER = re.compile(r"\s*+---.*\n(?>(?!---|\.\.\.).*\n)*+(?=---|\.\.\.)")
_TOP_LEVEL = re.compile(r"^(\w[\w-]{0,30}):.*\n(?>(?![\w\"']).*\n)*+", re.MULTILINE)
_ANCHOR = re.compile(r"[:-] +&\w")
_ITEM = re.compile(r"::: *item\b")
_ITEM_IN_BYTES = re.compile(_ITEM.pattern.encode())
_NOTE = re.compile(r"^ {0,3}\[\^([^\s\[\]]+)\]:", re.MULTILINE)
_WORDS = r"\w[\w.&'/-]*+(?> [\w&][\w.&'/-]*+)*+"
_PLAIN_PAIR = re.compile(rf"(\w+): ({_WORDS}(?>, {_WORDS})*+|\[({_WORDS}(?>, {_WORDS})*+)\])")


def only(keys: tuple[str, ...], value: Value) -> Value:
    if not isinstance(value, Mapping):
        return value
    return Mapping(value.line, [pair for pair in value.pairs if fold(pair[0].text) in keys])


def _needed(path: Path, source: Source) -> str | None:
    """The front matter alone, unless the body has signed items or a note that it calls."""
    with suppress(OSError, UnicodeDecodeError), path.open("rb", buffering=0) as file:
        data = file.read() if os.fstat(file.fileno()).st_size <= MAX_BYTES else b""
        head = _HEAD.match(data)
        if head and b"[^" not in head[0] and not _ITEM_IN_BYTES.search(data):
            return clean(head[0].decode(), source)
    return read_text(path, source)


def _abridged(text: str) -> str:
    """With blank lines for the keys that are not indexed, which may run to hundreds of lines."""
    found = _FRONT_MATTER.match(text)
    if not found or _ANCHOR.search(found[0]):
        return text
    wanted = {*_OF_ARTICLE, "scenarios"} - (set() if "contest" in found[0].lower() else {"data"})

    def kept(entry: re.Match[str]) -> str:
        return entry[0] if fold(entry[1]) in wanted else "\n" * entry[0].count("\n")

    return _TOP_LEVEL.sub(kept, found[0]) + text[found.end() :]


def _plain(text: str) -> Manuscript | None:
    """Most front matter is so plain that the YAML reader, which is the slow part, is spared."""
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
    """With a body only if that has signed items."""
    if (text := _needed(path, source)) is None:
        return None
    text = _abridged(text)
    manuscript = _plain(text) or part(text, source)
    if (front := manuscript.front) is None:
        return None
    if "[^" in text:
        source.notes = _NOTE.findall(manuscript.markdown)
    kept = only(_OF_ARTICLE, front)
    if isinstance(kept, Mapping) and isinstance(cards := value_of(front, "scenarios"), Mapping):
        pairs = [(name, only(_OF_SCENARIO, card)) for name, card in cards.pairs]
        kept.pairs.append((Scalar(cards.line, "scenarios"), Mapping(cards.line, pairs)))

    def read(value: Value, source: Source) -> Article:
        return Article.read(value, source, file=source.file, stem="")

    article = attempt(read, kept, source, "front matter")
    if article and _ITEM.search(manuscript.markdown):
        aside = replace(source, report=Report())
        article.body = Body(manuscript.markdown, manuscript.first_line, aside).nodes()
    return article

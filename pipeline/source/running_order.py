"""The entries of an issue's running order."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal
from unicodedata import normalize

from pipeline.source import readers
from pipeline.source.assets import PICTURES, Asset, is_article
from pipeline.source.context import Source, excerpt
from pipeline.source.model import BadValueError, Key, Model, fold, value_of
from pipeline.source.prose import Prose
from pipeline.source.yaml_tree import Mapping, Scalar, Value
from pipeline.support.diagnostics import did_you_mean

_FURNITURE = ("cover", "contents", "masthead")
_page = readers.whole(1, 9999)
_start = readers.one_of("right", "left", "new-page", "run-on", recto="right", verso="left")
_size = readers.one_of("full", "half-wide", "half-tall", "third", "sixth", full_page="full")
_never = readers.one_of("never", no="never", off="never", false="never")
_PAGES = re.compile(
    r"(\d{1,3}(?:[.,]\d{1,4})?|\.\d{1,4})??\s*(?:(?<!\d)(\d)[/⁄]([1-9]\d?))?\s*(?:pages?|pp?)?"
)
SHORTEST, LONGEST = 0.1, 64  # pages that may be kept for one piece of copy


def _pages(value: Value, source: Source) -> float:
    typed = readers.word(value, source)
    plain = normalize("NFKC", re.sub("(?=[¼-¾⅓⅔])", " ", typed)).lower().strip()
    pages = 0.0
    if found := _PAGES.fullmatch(plain):
        pages = float((found[1] or "0").replace(",", ".")) + int(found[2] or 0) / int(found[3] or 1)
    if not SHORTEST <= pages <= LONGEST:
        message = f'must be from {SHORTEST} to {LONGEST} pages, not "{excerpt(typed)}"'
        raise BadValueError(message, "Write a number such as 2, 1.5 or 1/3.")
    return pages


class Furniture(Model):
    kind: Literal["cover", "contents", "masthead"]


class ArticleEntry(Model):
    required = ("file",)

    file: Annotated[Asset, Key(readers.article_file)]
    start: Annotated[Literal["right", "left", "new-page", "run-on"] | None, Key(_start)] = None
    on_page: Annotated[int | None, Key(_page)] = None
    jump_after: Annotated[int | None, Key(_page)] = None
    jump_to: Annotated[int | None, Key(_page)] = None
    jump: Annotated[Literal["never"] | None, Key(_never)] = None
    backs: Annotated[Asset | None, Key(readers.listed_article)] = None


class AdEntry(Model):
    required = ("ad",)

    ad: Annotated[Asset, Key(readers.picture)]
    size: Annotated[Literal["full", "half-wide", "half-tall", "third", "sixth"], Key(_size)] = (
        "full"
    )
    side: Annotated[Literal["left", "right"] | None, Key(readers.one_of("left", "right"))] = None
    on_page: Annotated[int | None, Key(_page)] = None
    near: Annotated[Asset | None, Key(readers.listed_article)] = None
    alt: Annotated[str, Key(readers.text)] = ""
    due: Annotated[bool, Key(readers.flag)] = False


def _awaited(value: Value, source: Source) -> Asset:
    """Where the art will be, so that a lock knows it when it comes. It is never read."""
    name = readers.file_name(value, source).replace("\\", "/")
    file = posixpath.normpath(posixpath.join(source.folder, name))
    return Asset(Path(file), file, source.at(value.line))


class _DueAd(AdEntry):
    ad: Annotated[Asset, Key(_awaited)]


class PlaceholderEntry(Model):
    required = ("placeholder",)

    placeholder: Annotated[Prose, Key(readers.prose)]
    length: Annotated[float, Key(_pages, "pages")] = 1
    start: Annotated[Literal["right", "left", "new-page", "run-on"] | None, Key(_start)] = None
    on_page: Annotated[int | None, Key(_page)] = None
    name: str = ""  # of its story, once the job has given it one


Piece = ArticleEntry | AdEntry | PlaceholderEntry


def _insert_item(value: Value, source: Source) -> Piece:
    entry = None if value_of(value, "insert") else read_entry(value, source)
    if not isinstance(entry, Piece):
        raise BadValueError("may hold only articles and ads", "Move this out of the insert.")
    return entry


class InsertEntry(Model):
    required = ("insert",)

    insert: Annotated[list[Piece], Key(readers.many(_insert_item, "insert"))] = []


Entry = Furniture | Piece | InsertEntry


def read_entry(value: Value, source: Source) -> Entry:
    """Read one entry, whose kind is known by its keys or, if it is bare, by its name."""
    if isinstance(value, Scalar):
        return _bare_entry(value, source)
    if not isinstance(value, Mapping) or not value.pairs:
        raise BadValueError("must list one thing to a line", 'Write "- name.md" for each article.')
    keys = {fold(key.text): key for key, _ in value.pairs}
    if "placeholder" in keys:
        kept = PlaceholderEntry.read(value, source)
        message = f'"{excerpt(kept.placeholder.plain)}" is still a placeholder'
        source.warning("placeholder", value.line, message, "Put its article in place of this line.")
        return kept
    if "insert" in keys:
        return InsertEntry.read(value, source)
    if "ad" in keys:
        return _ad(value, source)
    if "file" in keys:
        entry = ArticleEntry.read(value, source)
        if entry.jump and (entry.jump_after or entry.jump_to):
            other = "jump_after" if entry.jump_after else "jump_to"
            message = f'"{other}" and "jump: never" contradict each other'
            source.error("running-order", entry.place_of("jump").line, message, "Keep one.")
        return entry
    first = value.pairs[0][0].text
    hint = did_you_mean(
        first, ("file", "ad", "insert", "placeholder"), 'Start it with "file: name.md".'
    )
    if is_article(first):
        hint = f'Write "- file: {excerpt(first)}", with its other keys lined up under "file".'
    raise BadValueError('has an entry with no "file", "ad" or "insert"', hint, "running-order")


def _ad(value: Value, source: Source) -> AdEntry:
    due = value_of(value, "due")
    if not (isinstance(due, Scalar) and readers.word(due, source).lower() in readers.YES):
        return AdEntry.read(value, source)
    entry = _DueAd.read(value, source)
    message = f"the ad {excerpt(entry.ad.path.name)} is still due"
    hint = 'When its art has come, take out "due".'
    source.warning("ad-due", entry.place_of("due").line, message, hint)
    return entry


def _bare_entry(value: Scalar, source: Source) -> Entry:
    place = source.at(value.line)
    word = readers.word(value, source)
    if word.lower() in _FURNITURE:
        return Furniture.model_validate({"kind": word.lower(), "place": place})
    name = readers.file_name(value, source)
    if "." not in name:
        files = source.finder.names_in(source.folder) if source.finder else []
        hint = "Write cover, contents, masthead or the name of a file."
        hint = did_you_mean(name, [*_FURNITURE, *filter(is_article, files)], hint)
        raise BadValueError(f'cannot hold "{excerpt(name)}"', hint, "running-order")
    if name.lower().endswith(PICTURES):
        return AdEntry(place=place, ad=readers.picture(value, source))
    return ArticleEntry(place=place, file=readers.article_file(value, source))


def pieces(order: list[Entry]) -> Iterator[Piece]:
    """The articles, ads and placeholders, those of the insert among them."""
    for entry in order:
        if isinstance(entry, InsertEntry):
            yield from entry.insert
        elif not isinstance(entry, Furniture):
            yield entry


def check_order(order: list[Entry], source: Source) -> None:
    """Report furniture that is repeated or misplaced, and `backs` or `near` that name no entry."""

    def complain(line: int, message: str, hint: str) -> None:
        source.error("running-order", line, message, hint)

    once: dict[str, int] = {}
    for position, entry in enumerate(order):
        if isinstance(entry, Furniture | InsertEntry):
            kind, line = entry.kind if isinstance(entry, Furniture) else "insert", entry.place.line
            if kind in once:
                complain(line, f"the {kind} is already on line {once[kind]}", "Keep one of them.")
            elif kind == "cover" and position:
                complain(line, "the cover must come first", "Move it to the top of the list.")
            once.setdefault(kind, line)
    files = {piece.file.file for piece in pieces(order) if isinstance(piece, ArticleEntry)}
    for piece in pieces(order):
        if isinstance(piece, PlaceholderEntry):
            continue
        other = piece.backs if isinstance(piece, ArticleEntry) else piece.near
        if other and other.file not in files:
            message = f"{other.path.name} is not in the running order"
            complain(other.place.line, message, "Add it, or name an article that is.")
        elif other and isinstance(piece, ArticleEntry) and other.file == piece.file.file:
            complain(other.place.line, "an article cannot back itself", "Name another article.")

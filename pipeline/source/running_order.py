"""The entries of an issue's running order."""

import posixpath
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Annotated, Literal
from unicodedata import normalize

from pipeline.model.rate_card import size_names
from pipeline.source import readers
from pipeline.source.assets import PICTURES, Asset, is_article
from pipeline.source.context import Source, excerpt
from pipeline.source.model import BadValueError, Key, Model, ReportedError, attempt, fold, value_of
from pipeline.source.prose import Prose
from pipeline.source.yaml_tree import Mapping, Scalar, Value
from pipeline.support.diagnostics import did_you_mean

_FURNITURE = ("cover", "contents", "masthead", "blank")
_page = readers.whole(1, 9999)
_start = readers.one_of("right", "left", "new-page", "run-on", recto="right", verso="left")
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
    kind: Literal["cover", "contents", "masthead", "blank"]


class ArticleEntry(Model):
    required = ("file",)

    file: Annotated[Asset, Key(readers.article_file)]
    start: Annotated[Literal["right", "left", "new-page", "run-on"] | None, Key(_start)] = None
    on_page: Annotated[int | None, Key(_page)] = None
    jump_after: Annotated[int | None, Key(_page)] = None
    jump_to: Annotated[int | None, Key(_page)] = None
    jump: Annotated[Literal["never"] | None, Key(_never)] = None
    pages: Annotated[int | None, Key(readers.whole(1, LONGEST))] = None
    backs: Annotated[Asset | None, Key(readers.listed_article)] = None


def size_name(typed: str) -> str:
    """The usual spelling of an ad's size. Which sizes there are depends on the magazine."""
    name = fold(typed).replace("_", "-")
    return "full" if name == "full-page" else name


def _size(value: Value, source: Source) -> str:
    return size_name(readers.word(value, source))


def _first_file(value: Value) -> Value:
    files = readers.items(value)
    if len(files) not in (1, 2):
        raise BadValueError(
            "must name one file, or two for a spread", "Write [left.pdf, right.pdf]."
        )
    return files[0]


def _art(value: Value, source: Source) -> Asset:
    return readers.picture(_first_file(value), source)


class AdEntry(Model):
    required = ("ad",)

    ad: Annotated[Asset, Key(_art)]
    size: Annotated[str, Key(_size)] = "full"
    side: Annotated[Literal["left", "right"] | None, Key(readers.one_of("left", "right"))] = None
    on_page: Annotated[int | None, Key(_page)] = None
    near: Annotated[Asset | None, Key(readers.listed_article)] = None
    alt: Annotated[str, Key(readers.text)] = ""
    due: Annotated[bool, Key(readers.flag)] = False
    bleed: Annotated[bool | None, Key(readers.flag, "bleeds")] = None
    at: Annotated[Literal["top", "bottom"] | None, Key(readers.one_of("top", "bottom"))] = None
    advertiser: Annotated[Prose | None, Key(readers.prose)] = None
    coupon: Annotated[bool, Key(readers.flag)] = False
    facing: Asset | None = None  # the right half of a spread that comes in two files

    @property
    def anchor(self) -> str:
        """What marks the pages of its advertiser, whatever the letter case of the name."""
        name = self.advertiser.plain.casefold() if self.advertiser else ""
        return name and f"advertiser-{name.encode().hex()}"


def _awaited(value: Value, source: Source) -> Asset:
    """Where the art will be, so that a lock knows it when it comes. It is never read."""
    name = readers.file_name(_first_file(value), source).replace("\\", "/")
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


def _insert_item(value: Value, source: Source) -> Piece | Furniture:
    entry = None if value_of(value, "insert") else read_entry(value, source)
    if isinstance(entry, Piece) or (isinstance(entry, Furniture) and entry.kind == "blank"):
        return entry
    raise BadValueError("may hold only articles and ads", "Move this out of the insert.")


class InsertEntry(Model):
    required = ("insert",)

    insert: Annotated[list[Piece | Furniture], Key(readers.many(_insert_item, "insert"))] = []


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
        return read_ad(value, source)
    if "file" in keys:
        entry = ArticleEntry.read(value, source)
        other = "jump_after" if entry.jump_after else "jump_to" if entry.jump_to else None
        if other and entry.pages:
            message = f'"{other}" asks for a jump, but "pages" holds the story together'
            source.error("running-order", entry.place_of("pages").line, message, "Keep one.")
        if other and entry.jump:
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


def read_ad(value: Value, source: Source) -> AdEntry:
    stated, files = value_of(value, "due"), readers.items(value_of(value, "ad") or value)
    due = isinstance(stated, Scalar) and readers.word(stated, source).lower() in readers.YES
    entry = (_DueAd if due else AdEntry).read(value, source)
    if files[1:]:
        entry.facing = attempt(_awaited if due else _art, files[1], source, "ad")
        if not entry.facing:
            raise ReportedError
        if "size" in entry.places and entry.size != "spread":
            message = f'two files make a spread, but the size is "{excerpt(entry.size)}"'
            source.error("running-order", entry.place_of("size").line, message, "Name one file.")
        entry.size = "spread"
    if due:
        message = f"the ad {excerpt(entry.ad.path.name)} is still due"
        hint = 'When its art has come, drop it on the window of hexpress edit, or take out "due".'
        source.warning("ad-due", entry.place_of("due").line, message, hint)
    return entry


def check_size(entry: AdEntry, own: Collection[str], source: Source) -> None:
    """Report a size that is neither ours nor among the magazine's `own`, and give a full page."""
    if entry.size not in (sizes := size_names(own)):
        hint = f"Write one of {', '.join(sizes)}; or add it to ad_sizes in magazine.yaml."
        message, hint = (
            f'"size" cannot be "{excerpt(entry.size)}"',
            did_you_mean(entry.size, sizes, hint),
        )
        source.error("bad-value", entry.place_of("size").line, message, hint)
        entry.size = "full"


def _bare_entry(value: Scalar, source: Source) -> Entry:
    place = source.at(value.line)
    word = readers.word(value, source)
    if word.lower() in _FURNITURE:
        return Furniture(kind=word.lower(), place=place)
    name = readers.file_name(value, source)
    if "." not in name:
        files = source.finder.names_in(source.folder) if source.finder else []
        hint = "Write cover, contents, masthead, blank or the name of a file."
        hint = did_you_mean(name, [*_FURNITURE, *filter(is_article, files)], hint)
        raise BadValueError(f'cannot hold "{excerpt(name)}"', hint, "running-order")
    if name.lower().endswith(PICTURES):
        return AdEntry(place=place, ad=readers.picture(value, source))
    return ArticleEntry(place=place, file=readers.article_file(value, source))


def pieces(order: list[Entry]) -> Iterator[Piece]:
    """The articles, ads and placeholders, those of the insert among them."""
    for entry in order:
        if isinstance(entry, InsertEntry):
            yield from (inner for inner in entry.insert if not isinstance(inner, Furniture))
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
            if kind in once and kind != "blank":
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

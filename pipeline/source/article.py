"""An article: YAML front matter, then Markdown."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field, SkipValidation

from pipeline.caching.tracking import Tracker
from pipeline.components import registry
from pipeline.source import readers
from pipeline.source.authors import Author, read_author
from pipeline.source.context import Source, excerpt
from pipeline.source.figure import Figure, read_figure
from pipeline.source.games import Games
from pipeline.source.magazine import MIN_MEASURE, Magazine, leading_faults
from pipeline.source.markdown import Body
from pipeline.source.markdown.foreign import IMPORT_IT, without_remarks
from pipeline.source.model import Key, Model, attempt, fold, is_blank, value_of
from pipeline.source.named_things import ArticleThings
from pipeline.source.opener import Design, read_opener, read_setting
from pipeline.source.prose import Node, Prose, plain_text
from pipeline.source.yaml_tree import Mapping, Scalar, Value, parse_yaml
from pipeline.support import reads
from pipeline.support.diagnostics import Report, did_you_mean

TIGHTEST = 1.1  # the least leading, over the text size, that an article is left with unasked
_OPENING = re.compile(r"\s*?^ *-{3,} *$", re.MULTILINE)
_CLOSING = re.compile(r"^(?:-{3,}|\.\.\.) *$", re.MULTILINE)
HEADLINE = re.compile(r"\s*?^# +(\S.*?)(?: +#+)? *$", re.MULTILINE)
# The keys of blogs and notebooks that mean nothing here, each with ours that is nearest, if any.
_BLOG_KEYS = {
    **dict.fromkeys(("date", "lastmod", "updated", "created", "modified", "last_modified_at"), ""),
    **dict.fromkeys(("tags", "tag", "categories", "category", "keywords", "aliases", "toc"), ""),
    **dict.fromkeys(("slug", "permalink", "url", "weight", "comments", "math", "cssclasses"), ""),
    **dict.fromkeys(("subtitle", "description", "summary", "excerpt"), "deck"),
    **dict.fromkeys(("image", "cover", "featured_image"), "art"),
    **dict.fromkeys(("draft", "published", "publish"), "status"),
    "lang": "language",
}
_REFERENCE = re.compile(r"(?<!\\):ref\[([^\[\]]+)\]", re.IGNORECASE)


class _OwnKeys(Model):
    """The keys that are no component's. They are a base so that hints list them first."""

    file: str
    stem: str
    title: Annotated[Prose, Key(readers.prose)]
    deck: Annotated[Prose | None, Key(readers.prose)] = None
    short_title: Annotated[Prose | None, Key(readers.prose)] = None
    department: Annotated[Prose | None, Key(readers.prose)] = None
    series: Annotated[Prose | None, Key(readers.prose)] = None
    part: Annotated[Prose | None, Key(readers.prose)] = None
    authors: Annotated[list[Author], Key(readers.many(read_author, "author"), "author")] = []
    author_notes: Annotated[bool, Key(readers.flag)] = True
    games: Annotated[list[str], Key(readers.words, "game")] = []
    types: Annotated[list[str], Key(readers.words)] = []
    status: Annotated[Literal["draft", "ready"], Key(readers.one_of("draft", "ready"))] = "ready"
    web: Annotated[bool, Key(readers.flag)] = True
    coupon: Annotated[bool | None, Key(readers.flag)] = None
    corrects: Annotated[list[str], Key(readers.many(readers.word, "corrects"))] = []
    layout: Annotated[str | None, Key(readers.word)] = None
    opener: Annotated[Design | str | None, Key(read_opener)] = None
    setting: Annotated[str | None, Key(read_setting)] = None
    columns: Annotated[int | None, Key(readers.whole(1, 4))] = None
    accent: Annotated[str | None, Key(readers.colour)] = None
    text_size: Annotated[float | None, Key(readers.length(4, 72))] = None
    leading: Annotated[float | None, Key(readers.length(4, 144))] = None
    language: Annotated[str | None, Key(readers.language)] = None
    drop_cap: Annotated[bool | None, Key(readers.flag)] = None
    numbering: Annotated[Literal["arabic", "roman"] | None, Key(readers.numbering)] = None
    numbered: Annotated[Literal["all", "cited", "none"] | None, Key(readers.numbered)] = None
    # Left as it was typed, since its meaning depends on the layout.
    data: Annotated[SkipValidation[Value | None], Key(lambda value, source: value)] = None
    # Read last, because it may name one of the figures.
    art: Annotated[Figure | None, Key(lambda value, source: None)] = None


class Article(ArticleThings, _OwnKeys):
    """An article as read: its front matter, with the things that it names, and its text."""

    required = ("title",)

    body: SkipValidation[list[Node]] = Field(default_factory=list, repr=False)
    notes: SkipValidation[dict[str, list[Node]]] = Field(default_factory=dict, repr=False)
    cites: set[str] = set()  # the name in each :ref, whether in its text, an option or a key
    digest: str = ""  # of its text
    front_digest: str = ""  # of its front matter, and any footnotes that are called from there
    locked_words: int | None = None  # its length when the issue was locked
    locked_title: str | None = None
    unread: set[str] = set()  # names of things whose errors are reported
    # The read that the use of each field amounts to, with that of any other field under "".
    tracked: SkipValidation[dict[str, reads.Read]] = Field(default_factory=dict, repr=False)

    if not TYPE_CHECKING:  # mypy would take any name for an attribute

        def __getattribute__(self, name):
            """Record each use of a field, so that a cache knows what was seen of this article."""
            held = object.__getattribute__(self, "__dict__")
            is_field = name == "__dict__" or (name in held and name not in ("file", "stem"))
            if is_field and (tracked := held.get("tracked")):
                reads.note(tracked.get(name) or tracked[""])
            return object.__getattribute__(self, name)

    def track(self, tracker: Tracker, named_files: str) -> None:
        """Have each use of a field recorded, as a read of its front matter or of all of it.

        `named_files` is the fingerprint of the other files that were read with it.
        """
        self.tracked = {}
        front = tracker.declare("front matter", self.file, self.front_digest + named_files)
        whole = tracker.declare("article", self.file, self.digest + named_files)
        self.tracked = dict.fromkeys(_front_fields(), front) | {"": whole}

    @cached_property
    def structure(self) -> list[Node]:
        """Each node of its text in order, except plain words. Every build looks through these."""
        return [node for top in self.body for node in top.walk() if node.kind != "text"]

    @cached_property
    def words(self) -> int:
        """The number of words in its text, without the tables."""
        return len(plain_text([node for node in self.body if node.kind != "table"]).split())


@cache
def _front_fields() -> list[str]:
    """The fields of an article that come from its front matter alone."""
    return [*Article.yaml_keys(), "place", "places", "unread"]


@dataclass
class Manuscript:
    """A file parted into front matter (None if beyond reading) and Markdown."""

    front: Value | None
    markdown: str
    first_line: int


def part(text: str, source: Source) -> Manuscript:
    """Split an article into its front matter, parsed, and its Markdown."""
    opening = _OPENING.match(text)
    if opening is None and HEADLINE.match(text):
        return _with_headline(Manuscript(Mapping(1), text, 1))
    if opening is None:
        hint = 'Begin the file with three lines: "---", "title: The Title" and "---".'
        if text.lstrip().startswith(("+++", "{", "% ")):
            hint = f"Its settings are for another tool. {IMPORT_IT.format(source.file)}"
        source.error("front-matter", 1, "an article must begin with front matter", hint)
        return Manuscript(None, text, 1)
    line = text.count("\n", 0, opening.end()) + 1
    closing = _CLOSING.search(text, opening.end())
    if closing:
        end, resume = closing.span()
    else:
        hint = 'Put "---" on a line of its own after the last key.'
        source.error("front-matter", line, "the front matter is never closed", hint)
        gap = re.compile(r"\n *\n(?=\S)(?![\w-]+:\s)").search(text, opening.end())
        end = resume = gap.start() if gap else len(text)
    front = parse_yaml(text[opening.end() : end], line, source)
    return _with_headline(Manuscript(front, text[resume:], text.count("\n", 0, resume) + 1))


def body_of(manuscript: Manuscript, source: Source) -> Body:
    """An article's Markdown, parsed as a build does it: without its private remarks."""
    markdown = without_remarks(manuscript.markdown, manuscript.first_line, source)
    return Body(markdown, manuscript.first_line, source)


def _with_headline(manuscript: Manuscript) -> Manuscript:
    """Take an opening `# Title` for the title, if the front matter has none."""
    front, markdown = manuscript.front, manuscript.markdown
    found = HEADLINE.match(markdown)
    if not found or not isinstance(front, Mapping) or value_of(front, "title"):
        return manuscript
    line = manuscript.first_line + found[0].count("\n")
    front.pairs.append((Scalar(line, "title"), Scalar(line, found[1])))
    return Manuscript(front, markdown[found.end() :], line)


def _pass_over_blog_keys(front: Mapping, source: Source) -> None:
    """Take the usual keys of blogs out of the front matter, with one warning for them all."""
    if not (keys := [key for key, _ in front.pairs if fold(key.text) in _BLOG_KEYS]):
        return
    front.pairs = [pair for pair in front.pairs if fold(pair[0].text) not in _BLOG_KEYS]
    names = excerpt(", ".join(f'"{key.text}"' for key in keys), 200)
    nearest = ((key.text, _BLOG_KEYS[fold(key.text)]) for key in keys)
    ours = "".join(dict.fromkeys(f'For "{key}" write "{own}". ' for key, own in nearest if own))
    message = f"{names} {'are keys' if keys[1:] else 'is a key'} for another tool, and passed over"
    source.warning("foreign-key", keys[0].line, message, ours + IMPORT_IT.format(source.file))


def read_article(text: str, magazine: Magazine, games: Games, source: Source) -> Article | None:
    """Read an article, and report all its problems. Returns None if it has no title."""
    manuscript = part(text, source)
    # Blocks come first, so that the front matter can call the body's footnotes.
    body = body_of(manuscript, source)
    front, stem = manuscript.front, PurePosixPath(source.file).stem
    if isinstance(front, Mapping):
        _pass_over_blog_keys(front, source)
    if front and (data := value_of(front, "data")):
        for use in registry.DATA_USES:
            use.lend(front, data)
    source.language = language_in(front, magazine.language)
    source.words = magazine.phrasebook.of(source.language)

    def read(value: Value, source: Source) -> Article:
        return Article.read(value, source, file=source.file, stem=stem)

    article = attempt(read, front, source, "front matter") if front else None
    art = _art(front, article, source)
    calls_notes = bool(source.called)  # so far, from the front matter or a file that it names
    nodes, notes = body.nodes(), body.notes()
    _check_codes(front, magazine, games, source)
    if article is None:
        return None
    article.art, article.body, article.notes = art, nodes, notes
    article.cites = {name.strip() for name in _REFERENCE.findall(text)}
    article.digest = reads.digest(text.encode(errors="replace"))
    typed = text[: len(text) - len(manuscript.markdown)]
    calls_notes |= "[^" in typed
    article.front_digest = article.digest if calls_notes else reads.digest(ascii(typed).encode())
    article.games = [game.code if (game := games.find(code)) else code for code in article.games]
    _name_games(article, games)
    article.types = [_type(code, magazine) or code for code in article.types]
    article.unread = readers.unread(front, article)
    if article.columns and magazine.measure(article.columns) < MIN_MEASURE:
        message = f"{article.columns} columns would be narrower than {MIN_MEASURE}pt"
        source.error("page-geometry", article.place_of("columns").line, message, "Use fewer.")
    _settle_type(article, magazine, source)
    return article


def _settle_type(article: Article, magazine: Magazine, source: Source) -> None:
    """Check the article's own text size and leading. Open the leading if its text needs that."""
    size = article.text_size or magazine.text_size
    if not article.leading and size > max(magazine.text_size, magazine.leading / TIGHTEST):
        article.leading = round(2 * size * magazine.leading / magazine.text_size) / 2
    if not article.leading:
        return
    line = article.place_of("leading" if "leading" in article.places else "text_size").line
    for message, hint, _ in leading_faults(magazine, size, article.leading):
        source.error("page-geometry", line, message, hint)


def language_in(front: Value | None, otherwise: str) -> str:
    """The article's language, before the keys that depend on it are read."""
    value = value_of(front, "language")
    return (value and attempt(readers.language, value, Source("", Report()), "")) or otherwise


def _name_games(article: Article, games: Games) -> None:
    """Put each game's title in place of its code, for plain text such as the outline."""
    titles = (prose.nodes for prose in (article.title, article.short_title) if prose)
    in_titles = (inner for nodes in titles for top in nodes for inner in top.walk())
    for node in (*in_titles, *article.structure):
        if node.name == "game" and (game := games.find(node.text.strip())):
            node.children = [Node("text", node.line, text=game.title)]


def _art(front: Value | None, article: Article | None, source: Source) -> Figure | None:
    value = value_of(front, "art")
    if value is None or is_blank(value):
        return None
    figures = readers.names_in(value_of(front, "figures"))
    if isinstance(value, Scalar) and not value.broken:
        name = readers.word(value, source)
        if name in figures:
            return article.things("figures").get(name) if article else None
        if "." not in value.text:
            hint = did_you_mean(name, figures, "Name a picture file, or one of the figures.")
            source.error("unknown-figure", value.line, f'there is no figure "{name}"', hint)
            return None
    return attempt(read_figure, value, source, "art")


def _type(code: str, magazine: Magazine) -> str | None:
    if code in magazine.types:
        return code
    alike = (key for key, name in magazine.types.items() if fold(code) in (fold(key), fold(name)))
    return next(alike, None)


def _check_codes(front: Value | None, magazine: Magazine, games: Games, source: Source) -> None:
    def codes(*keys: str) -> list[tuple[str, int]]:
        values = [item for key in keys if (v := value_of(front, key)) for item in readers.items(v)]
        scalars = (value for value in values if isinstance(value, Scalar))
        return [code for scalar in scalars for code in readers.placed_words(scalar, source)]

    for code, line in codes("games", "game") if games.listed else []:
        if games.find(code) is None:
            titled = [
                game.code for game in games.by_name.values() if fold(game.title) == fold(code)
            ]
            hint = did_you_mean(
                titled[0] if titled else code, games.by_name, "Add it to games.yaml."
            )
            source.warning("unknown-game", line, f'unknown game "{code}"', hint)
    for code, line in codes("types"):
        if _type(code, magazine) is None:
            hint = did_you_mean(code, magazine.types, f"The types: {', '.join(magazine.types)}.")
            source.warning("unknown-type", line, f'unknown article type "{code}"', hint)

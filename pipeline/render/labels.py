"""Numbers every figure and table, and finds what a reference names."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import Any

from pipeline.catalogue.reading import Past
from pipeline.catalogue.record import items_in
from pipeline.components import registry
from pipeline.source import Article, Job, Node, parse_inline, plain_text
from pipeline.source.readers import NO, YES
from pipeline.source.words import Words
from pipeline.support import reads
from pipeline.support.diagnostics import Place, Report, did_you_mean
from pipeline.support.numerals import to_roman

Use = tuple[str, str, str]  # of a thing: the file that defines it, its key there, and its name


@dataclass(frozen=True)
class Label:
    """Something that can be referred to. It has a number, or else a title.

    A figure or table that goes without its number keeps its series, and its title is its caption.
    """

    anchor: str
    series: str = ""
    number: str = ""
    title: str = ""


def _nodes(article: Article) -> Iterator[Node]:
    yield from article.structure
    for top in (node for note in article.notes.values() for node in note):
        yield from top.walk()


def series_of(node: Node) -> str:
    """The series in which what a node shows would be numbered, if any."""
    if node.kind == "block_directive" and node.name in registry.SHOWN:
        return registry.SHOWN[node.name].series
    if node.kind == "container" and (block := registry.BLOCKS.get((node.kind, node.name))):
        return block.series
    return node.kind if node.kind in ("figure", "table") else ""


def _asks_for_number(node: Node, thing: object, place: Place, report: Report) -> bool | None:
    """What the `number` of a directive says, or else that of its thing. None if neither has one."""
    typed = node.attrs.get("number", "").lower()
    if typed and typed not in YES + NO:
        report.error("bad-option", place, f'number cannot be "{typed[:40]}"', "Write yes or no.")
    return typed in YES if typed else getattr(thing, "number", None)


def _typed_caption(node: Node) -> str:
    """A caption that is given as an option, or as the argument of a container."""
    return node.attrs.get("caption") or (node.text if node.kind == "container" else "")


def _caption(node: Node, thing: object, say: Words) -> str:
    """The first sentence of a figure's or table's caption, as plain text."""
    own = getattr(thing, "caption", None)
    words = plain_text(node.children) if node.kind == "figure" else own.plain if own else ""
    if typed := _typed_caption(node):
        words = plain_text(parse_inline(typed, Place(""), Report(), (), say))
    return re.split(r"(?<=\w{4})\.(?: |$)", words)[0]


def _directives(article: Article) -> list[Node]:
    """Copies of an article's block directives, without the lines that any edit would change."""
    found = (node for node in _nodes(article) if node.kind == "block_directive")
    return [replace(node, line=0, children=[]) for node in found]


def unused(article: Article, uses: Collection[Use]) -> Iterator[tuple[str, str, Place]]:
    """The directive, name and place of each thing that an article defines and nothing shows."""
    for directive, kind in registry.SHOWN.items():
        for name, thing in article.things(kind.key).items():
            # A spreadsheet may list a whole order of battle, of which a few are shown.
            is_own = thing.place.file == article.file
            if is_own and thing is not article.art and (article.file, kind.key, name) not in uses:
                yield directive, name, thing.place


class Labels:
    def __init__(self, job: Job, report: Report) -> None:
        self.job, self.past = job, Past(job)
        every = {article.file: article for article in job.every_article}
        named: dict[str, dict[str, Label]] = {}
        # These are tracked, so that an article can use them without depending on another's text.
        self._named = job.tracker.track("labels", named.__getitem__)

        def label_at(key: str) -> Label | None:
            file, _, name = key.partition("\0")
            return named.get(file, {}).get(name)

        self._label_at = job.tracker.track("label", label_at)
        self.directives = job.tracker.track("directives", lambda file: _directives(every[file]))
        self._of_node: dict[int, Label] = {}
        self._articles = {
            name: article
            for article in job.articles.values()
            for name in (article.stem, article.file.rpartition("/")[2])
        }
        cited = {self._anchor(name, a) for a in every.values() for name in a.cites}
        for file, article in every.items():
            named[file] = self._number(article, cited, report)
            if article.corrects or any("corrects" in i.node.attrs for i in items_in(article)):
                report.extend(self.past.miscitings(article.file))

    @property
    def numbered(self) -> dict[str, tuple[str, str]]:
        """By its anchor, the series of each figure or table, and its number if it has one."""
        articles = self.job.every_article
        labels = (label for article in articles for label in self.within(article).values())
        return {label.anchor: (label.series, label.number) for label in labels if label.series}

    def of(self, node: Node) -> Label:
        return self._of_node.get(id(node), Label(""))

    def within(self, article: Article) -> dict[str, Label]:
        return self._named(article.file)

    def _anchor(self, name: str, within: Article) -> str:
        """The anchor of the figure or table that a reference names, if there is such a thing."""
        file, _, inner = self._shortened(name).partition("/")
        other = self._articles.get(file) if inner else None
        return f"{other.file}/{inner}" if other else f"{within.file}/{name}"

    def _shortened(self, name: str) -> str:
        """A name without this issue's folder."""
        return re.sub(rf"^(?:\.\./)?{re.escape(self.job.name)}/(?=.*\.md)", "", name)

    def _number(self, article: Article, cited: set[str], report: Report) -> dict[str, Label]:
        """Label an article's nodes. `cited` has the anchors that the issue's references name."""
        policy = article.numbered or self.job.magazine.numbered
        named: dict[str, Label] = {}
        counts: Counter[str] = Counter()
        style = to_roman if (article.numbering or self.job.magazine.numbering) == "roman" else str
        say = self.job.magazine.phrasebook.of(article.language)
        subheads: dict[str, Label] = {}
        items = {id(node): name for name, node in items_in(article)}
        # The pictures of a gallery that has a number, or refuses one. Only a named one prints a
        # number of its own, such as 3b.
        parts: dict[int, str] = {}
        for node in _nodes(article):
            if node.kind == "text":
                continue
            name = items.get(id(node)) or node.attrs.get("id", "")
            series, title = series_of(node), node.attrs.get("title", node.text)
            if node.kind == "heading":
                title = plain_text(node.children)
                slug = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
                if slug not in subheads:
                    subheads[slug] = self._of_node[id(node)] = Label(
                        f"{article.file}#{slug}", title=title
                    )
                continue
            thing = None
            if node.kind == "block_directive" and node.name in registry.SHOWN:
                name = node.text.strip()
                thing = self.thing(registry.SHOWN[node.name].key, name, article)
                own = self.things(registry.SHOWN[node.name].key, article).get(name)
                title = own.title.plain if own and getattr(own, "title", None) else title
            elif not series and (node.kind != "container" or not name):
                continue
            place, number = Place(article.file, node.line), ""
            asked = _asks_for_number(node, thing, place, report) if series else None
            if node.kind == "block_directive" and name in named:  # shown a second time
                number = named[name].number if asked is not False else ""
                self._of_node[id(node)] = Label("", series, number)
                continue
            if asked is False:
                parts |= dict.fromkeys(map(id, node.children), "")
            captioned = node.children if node.kind == "figure" else _typed_caption(node)
            if series and not (captioned or name or asked):
                continue
            anchor = f"{article.file}/{name}" if name else ""
            usual = policy == "all" or (policy == "cited" and anchor in cited)
            usual = usual and (id(node) not in parts or bool(name and parts[id(node)]))
            if series and (usual if asked is None else asked):
                counts[series] += not parts.get(id(node))
                number = parts.get(id(node)) or style(counts[series])
                lettered = zip(node.children, ascii_lowercase, strict=False)
                parts |= {id(child): number + letter for child, letter in lettered}
            title = _caption(node, thing, say) if series and not number else title or name
            label = Label(anchor, series, number, title)
            self._of_node[id(node)] = label
            if name and named.setdefault(name, label) is not label:
                message, hint = f'two things are called "{name}"', "Give each a name of its own."
                report.error("duplicate-name", place, message, hint)
        named = subheads | named
        for name, figure in article.things("figures").items():
            if figure is article.art:
                named.setdefault(name, Label(article.file, title=name))
        return named

    def things(self, key: str, within: Article | None) -> dict[str, Any]:
        """The article's own, over those that the magazine shares."""
        return self.job.magazine.things(key) | (within.things(key) if within else {})

    def showing(self, thing: object, within: Article | None) -> list[Node]:
        """The directives that show a named thing: those of `within`, and of every other article."""
        others = (a for a in self.job.every_article if a is not within)
        return [
            node
            for article in filter(None, (within, *others))
            for node in (_nodes(article) if article is within else self.directives(article.file))
            if node.kind == "block_directive"
            and node.name in registry.SHOWN
            and self.thing(registry.SHOWN[node.name].key, node.text.strip(), article) is thing
        ]

    def thing(self, key: str, name: str, within: Article | None) -> Any:
        """A name is looked up whole; failing that, `other.md/name` reaches into another article."""
        file, _, inner = name.partition("/")
        own = self.things(key, within).get(name)
        return own or getattr(self._articles.get(file), key, {}).get(inner)

    def is_unread(self, name: str, within: Article | None) -> bool:
        """Whether it names a thing that could not be read, which needs no second error."""
        file, _, inner = name.partition("/")
        if (other := self._articles.get(file)) and inner in other.unread:
            return True
        return name in self.job.magazine.unread or bool(within and name in within.unread)

    def warn_of_unused(self, uses: Collection[Use], report: Report) -> None:
        for article in self.job.every_article:
            self._warn_of_unused_data(article, uses, report)
            for directive, name, place in unused(article, uses):
                hint = f"Put ::{directive}[{name}] in the text where it belongs, or remove it."
                report.warning("never-shown", place, f'"{name}" is never shown', hint)

    def _warn_of_unused_data(self, article: Article, uses: Collection[Use], report: Report) -> None:
        """Most often the `layout` that would list it has been forgotten."""
        is_read = article.file in self.job.listings or (article.file, "data", "") in uses
        if not article.data or is_read or article.unread or report.failed:
            return
        if not any(use.is_used(article) for use in registry.DATA_USES):
            where = "here: no department, win-loss table, chart or record reads it"
            hint = 'Name a department, as in "layout: letters"; or take it out.'
            article.warn_ignored(report, "data", where=where, hint=hint)

    def find(self, name: str, within: Article | None) -> Label | None:
        """A name in this article, another article, or `other.md/name`."""
        if within and (label := self._named(within.file).get(name)):
            return label
        name = self._shortened(name)
        if article := self._articles.get(name):
            return Label(article.file, title=(article.short_title or article.title).plain)
        file, _, inner = name.partition("/")
        article = self._articles.get(file)
        return self._label_at(f"{article.file}\0{inner}") if article else None

    def may_be_past(self, name: str, within: Article | None) -> bool:
        """Whether it could name something in an earlier issue."""
        first, stroke, _ = name.partition("/")
        is_own = first in self._articles or first.endswith(".md") or self.find(name, within)
        return bool(stroke) and not is_own

    def is_elsewhere(self, name: str, within: Article | None) -> bool:
        """Whether it names an article that this build does not hold, and need not."""
        file = name.partition("/")[0]
        stem = file.removesuffix(".md")
        if stem in self.job.unread or self.is_unread(name, within):
            return True
        if self.job.issue or not within or stem == within.stem:
            return False
        beside = (self.job.root / within.file).with_name
        return ".md" in name or reads.is_file(beside(f"{stem or '_'}.md"))

    def hint(self, name: str, within: Article | None) -> str:
        own = self._named(within.file) if within else {}
        others = [
            f"{file}/{inner}"
            for file, a in self._articles.items()
            if file.endswith(".md")
            for inner in self._named(a.file)
        ]
        otherwise = "Name a figure or table that is shown, a subhead, or an article of this issue."
        return did_you_mean(name, [*own, *self._articles, *others], otherwise)

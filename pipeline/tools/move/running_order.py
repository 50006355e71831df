"""Takes an article out of an issue's lists, and puts it in another's."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pipeline.source import readers
from pipeline.source.assets import AssetFinder, is_article
from pipeline.source.context import Source
from pipeline.source.editing import EditableFile, RefusedError
from pipeline.source.editing.yaml_edits import Route, YamlEditor, children
from pipeline.source.issue import POOL
from pipeline.source.model import fold, value_of
from pipeline.source.yaml_tree import Mapping, Scalar, Sequence, Value
from pipeline.support.diagnostics import Place, Report

LISTS = ("running_order", "fillers", "covers")
PORTABLE_KEYS = ("start", "pages", "jump", "jump_after")  # the rest speak of one issue alone


class Listed(NamedTuple):
    """Where an issue.yaml names the article."""

    route: Route
    keys: tuple[str, ...]  # that lead there, folded
    line: int

    @property
    def is_entry(self) -> bool:
        return self.keys[-1] not in ("backs", "near")


@dataclass
class EntryOptions:
    """The options of the article's entry in the issue that it leaves."""

    was_filler: bool = False
    options: dict[str, str] = field(default_factory=dict)
    dropped: list[str] = field(default_factory=list)


class RunningOrder:
    """One issue.yaml, open for editing the entries of one article."""

    def __init__(self, finder: AssetFinder, editable: EditableFile, article: str) -> None:
        self.finder, self.file, self.article = finder, editable.file, article
        self.document = YamlEditor(editable)

    def require_valid(self) -> None:
        tree = self.document.tree
        lists = [value_of(tree, key) for key in LISTS]
        if not isinstance(tree, Mapping) or any(isinstance(v, Scalar) and v.broken for v in lists):
            hint = "Mend it first: hexpress check shows where."
            raise RefusedError(f"the YAML of {self.file} is at fault, so it cannot be edited", hint)

    def route_of(self, key: str) -> Route | None:
        tree = self.document.tree
        pairs = tree.pairs if isinstance(tree, Mapping) else []
        return next(((n,) for n, (name, _) in enumerate(pairs) if fold(name.text) == key), None)

    def mentions(self) -> list[Listed]:
        routes = ((key, self.route_of(key)) for key in LISTS)
        return [found for key, route in routes if route for found in self._within(route, (key,))]

    def entries(self) -> list[Listed]:
        return [listed for listed in self.mentions() if listed.is_entry]

    def entry_options(self) -> EntryOptions:
        entry_options = EntryOptions()
        for listed in self.entries()[:1]:
            entry_options.was_filler = listed.keys[0] == "fillers"
            entry = self.document.at(listed.route[:-1])
            for key, value in entry.pairs if isinstance(entry, Mapping) else []:
                if fold(key.text) in PORTABLE_KEYS and isinstance(value, Scalar):
                    entry_options.options[key.text] = readers.word(
                        value, Source(self.file, Report())
                    )
                elif listed.keys[-1] == "file" and fold(key.text) != "file":
                    entry_options.dropped.append(key.text)
        return entry_options

    def take_out(self, keep_comment: bool) -> str:
        """Remove the article's entries. Returns the comment on its line, unless that is to stay."""
        comment = ""
        while entries := self.entries():
            route, keys = entries[0].route, entries[0].keys
            route = route[:-1] if keys[-1] in ("file", "ad") else route
            holder = self.document.at(route[:-1])
            if "insert" in keys and (isinstance(holder, Mapping) or len(children(holder)) == 1):
                route = route[:2]  # nothing is left of the insert
            if len(route) == 1:
                self.document.empty(route)
            else:
                comment += self.document.remove(route, keep_comment or bool(comment))
        return comment

    def put_in(self, key: str, name: str, options: dict[str, str], comment: str) -> bool:
        """Add the article to the list `key`. Returns whether the comment could be added too."""
        route = self.route_of(key)
        assert route
        entry = {"file": name, **options} if options else name
        return self.document.append(route, entry, comment)

    def rename(self, name: str) -> None:
        for listed in self.mentions():
            self.document.retype(listed.route, name)

    def is_empty(self) -> bool:
        order = value_of(self.document.tree, "running_order")
        return isinstance(order, Sequence) and not order.items

    def _within(self, route: Route, keys: tuple[str, ...]) -> Iterator[Listed]:
        value: Value = self.document.at(route)
        if isinstance(value, Mapping):
            for index, (key, _) in enumerate(value.pairs):
                if fold(key.text) not in ("lines", "alt", "placeholder"):
                    yield from self._within((*route, index), (*keys, fold(key.text)))
        elif isinstance(value, Sequence):
            for index in range(len(value.items)):
                yield from self._within((*route, index), keys)
        elif is_article(name := readers.file_name(value, Source(self.file, Report()))):
            folders = [posixpath.dirname(self.file), *[POOL] * (keys[0] == "fillers")]
            asset = self.finder.find(name, folders, Place(self.file), Report())
            if asset and asset.file == self.article:
                yield Listed(route, keys, value.line)

"""Standing matter: an article's takes are kept, and it goes through its templates only if it must.

An article can see very little of the others: their front matter, labels, subheads and
directives. So its takes hold for as long as its own text, that much of the others, and
every other file of the magazine and of Hexpress are unchanged.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, TypeVar

import msgspec

from pipeline.caching.inventory import Inventory, contents, is_idle
from pipeline.caching.store import Store
from pipeline.model.schedule import HouseAd, Story
from pipeline.render.context import RenderContext, Rendered
from pipeline.render.labels import IN_TEXT
from pipeline.source import Article, plain_text
from pipeline.support.diagnostics import Diagnostic
from pipeline.support.resources import digest

Made = TypeVar("Made", Story, HouseAd)


class _Entry(msgspec.Struct, Generic[Made], array_like=True):
    """What is cached of an article: its result, and what was reported while it was rendered."""

    rendered: Rendered[Made]
    diagnostics: list[Diagnostic]


class ArticleCache:
    def __init__(self, context: RenderContext, kept: tuple[Inventory, Store] | None) -> None:
        """Without `kept`, every article is made afresh, in the same way."""
        self._context, self._salt = context, ""
        self._articles = {a.file: a for a in (*context.job.articles.values(), *context.job.fillers)}
        self._store: Store | None = None
        self._inventory, self._named = kept[0] if kept else None, set(context.job.files)
        # A draft's stand-ins quote the errors of other files.
        if (
            kept
            and not context.report.draft
            and kept[0].covers(context.job.root, context.job.files)
        ):
            self._store = kept[1]
            self._salt = digest(ascii((self._other_files(*kept), self._on_view())).encode())

    def _other_files(self, inventory: Inventory, store: Store) -> tuple[str, dict[str, str]]:
        """The first build to find them in this state says which were too new to be trusted."""
        own = {str(inventory.root / file) for file in self._articles}
        own |= inventory.bystanders(self._context.job.files)
        states = inventory.states(but=own)
        with suppress(ValueError, TypeError):
            if (recent := json.loads(store.get(states) or b"")) == contents(recent):
                return states, recent
        store.put(states, json.dumps(recent := inventory.recent(but=own)).encode())
        return states, recent

    def _on_view(self) -> object:
        job, labels = self._context.job, self._context.labels
        return job.name, [
            (file, article.front_digest, labels.within(article), _skeleton(article))
            for file, article in self._articles.items()
        ]

    def get(
        self,
        kind: type[Made],
        article: Article,
        request: object,
        make: Callable[[RenderContext], Rendered[Made]],
    ) -> Rendered[Made]:
        """What `make` returns, from the cache if it is there. `request` is what `make` is told."""
        key = digest(ascii((self._salt, article.file, article.digest, kind, request)).encode())
        work: _Entry[Made] | None = self._recall(kind, key)
        if work is None:
            work = self._do(make)
            if self._store and self._will_hold(work, article):
                with suppress(TypeError, UnicodeError):
                    self._store.put(key, msgspec.msgpack.encode(work))
                # A whole number comes back as a float, and galleys are keyed on the difference.
                work = self._recall(kind, key) or work
        self._context.report.extend(work.diagnostics)
        return work.rendered

    def _recall(self, kind: type[Made], key: str) -> _Entry[Any] | None:
        with suppress(msgspec.DecodeError):
            if self._store and (packed := self._store.get(key)):
                return msgspec.msgpack.decode(packed, type=_Entry[kind])  # type: ignore[valid-type]
        return None

    def _do(self, make: Callable[[RenderContext], Rendered[Made]]) -> _Entry[Made]:
        """Render in a new scope, so as to rely on nothing memoised for another article."""
        context = self._context.new_scope()
        with context.report.overheard() as diagnostics:
            return _Entry(context.with_noted(make(context)), diagnostics)

    def _will_hold(self, work: _Entry[Made], article: Article) -> bool:
        """Not if it speaks of a line in another article, or uses what is not on view or watched."""
        others = self._articles.keys() - {article.file}
        moving = any(found.place.file in others for found in work.diagnostics)
        borrowed = any(file in others and key == IN_TEXT for file, key, _ in work.rendered.uses)
        return (
            not (moving or borrowed or self._context.report.failed) and self._watches_late_files()
        )

    def _watches_late_files(self) -> bool:
        """Those that a component opened for itself, after the sources were read."""
        inventory, job = self._inventory, self._context.job
        late = job.files - self._named
        return bool(inventory and inventory.covers(job.root, late) and not any(map(is_idle, late)))


def _skeleton(article: Article) -> list[object]:
    """With what each container opens with, since a subhead there is an item's title."""
    return [
        (node.name, node.text, node.attrs, [first.kind for first in node.children[:1]])
        if node.name
        else plain_text(node.children)
        for top in article.body
        for node in top.walk()
        if node.name or node.kind == "heading"
    ]

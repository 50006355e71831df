"""The parse cache: a process that builds again and again reads only the sources that changed."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar, cast

from pipeline.caching.tracking import Tracker
from pipeline.source.article import Article, read_article
from pipeline.source.assets import Asset
from pipeline.source.context import Source
from pipeline.source.decoding import read_text
from pipeline.source.games import Games
from pipeline.source.magazine import Magazine
from pipeline.support import reads
from pipeline.support.diagnostics import Diagnostic

T = TypeVar("T")


class Parsed(NamedTuple):
    article: Article | None
    diagnostics: list[Diagnostic]
    named_files: str  # the fingerprint of what was read for it, besides its own text


class ParseCache:
    def __init__(self) -> None:
        self._settings, self._checker = "", reads.Checker()
        self._made: reads.Memo[Any] = reads.Memo()
        self._listings: tuple[object, reads.Memo[Any]] = None, reads.Memo()

    def start_build(self, settings: reads.Record) -> None:
        """`settings` is the record of reading the magazine and games that `parse` will be given."""
        if (fingerprint := reads.fingerprint(settings)) != self._settings:
            self._settings, self._made = fingerprint, reads.Memo()
        self._checker = reads.Checker()

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` makes of some files, under these settings. It must not be changed."""
        return cast(T, self._made.get(key, make, self._checker))

    def listings(self, version: object, make: Callable[[], T], tracker: Tracker) -> T:
        """Likewise for the departments' listings, which may also read the articles.

        `version` is all else that they depend on.
        """
        if self._listings[0] != (self._settings, version):
            self._listings = (self._settings, version), reads.Memo()
        return cast(T, self._listings[1].get((), make, reads.Checker(tracker.again)))

    def parse(self, asset: Asset, magazine: Magazine, games: Games, source: Source) -> Parsed:
        def make() -> Parsed:
            with source.report.overheard() as diagnostics:
                text = read_text(asset.path, source)
                with reads.recording() as named:
                    article = None if text is None else read_article(text, magazine, games, source)
            return Parsed(article, diagnostics, reads.fingerprint(named))

        parsed = self.get((asset.file, magazine.phrasebook.translated), make)
        source.report.extend(parsed.diagnostics)
        return parsed

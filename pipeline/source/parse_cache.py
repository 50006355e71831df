"""The parse cache: a process that builds again and again parses only the articles that changed."""

from typing import NamedTuple

from pipeline.source.article import Article, read_article
from pipeline.source.assets import Asset
from pipeline.source.context import Source
from pipeline.source.decoding import read_text
from pipeline.source.games import Games
from pipeline.source.magazine import Magazine
from pipeline.support import reads
from pipeline.support.diagnostics import Diagnostic


class Parsed(NamedTuple):
    article: Article | None
    diagnostics: list[Diagnostic]
    named_files: str  # the fingerprint of what was read for it, besides its own text


class ParseCache:
    def __init__(self) -> None:
        self._settings, self._checker = "", reads.Checker()
        self._parsed: reads.Memo[Parsed] = reads.Memo()

    def start_build(self, settings: reads.Record) -> None:
        """`settings` is the record of reading the magazine and games that `parse` will be given."""
        if (fingerprint := reads.fingerprint(settings)) != self._settings:
            self._settings, self._parsed = fingerprint, reads.Memo()
        self._checker = reads.Checker()

    def parse(self, asset: Asset, magazine: Magazine, games: Games, source: Source) -> Parsed:
        def make() -> Parsed:
            with source.report.overheard() as diagnostics:
                text = read_text(asset.path, source)
                with reads.recording() as named:
                    article = None if text is None else read_article(text, magazine, games, source)
            return Parsed(article, diagnostics, reads.fingerprint(named))

        parsed = self._parsed.get((asset.file, magazine.phrasebook.translated), make, self._checker)
        source.report.extend(parsed.diagnostics)
        return parsed

"""Articles as they were last read, for a process that builds again and again."""

from dataclasses import replace
from typing import NamedTuple

from pipeline.source.article import Article, read_article
from pipeline.source.context import Source
from pipeline.source.games import Games
from pipeline.source.magazine import Magazine
from pipeline.support.diagnostics import Diagnostic


class _Parsed(NamedTuple):
    text: str
    article: Article | None
    diagnostics: list[Diagnostic]
    files: set[str]


class ParseCache:
    """They hold only while nothing but articles changes; after that, begin new ones."""

    def __init__(self) -> None:
        self._by_file: dict[str, _Parsed] = {}

    def article(
        self, text: str, magazine: Magazine, games: Games, source: Source
    ) -> Article | None:
        assert source.finder
        last = self._by_file.get(source.file)
        # A file that was missing may have come, without being one that is watched.
        if last and last.text == text and all(d.severity != "error" for d in last.diagnostics):
            source.report.extend(last.diagnostics)
        else:
            finder = replace(source.finder, found=set())
            with source.report.overheard() as diagnostics:
                article = read_article(text, magazine, games, replace(source, finder=finder))
            last = self._by_file[source.file] = _Parsed(text, article, diagnostics, finder.found)
        source.finder.found |= last.files
        return last.article

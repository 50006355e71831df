"""What a department's reader is given, and what it may hand to its template."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from pipeline.components.departments.model.data import Data, Shape
from pipeline.components.departments.model.earlier import BackNumber, Instalment, Volumes, text_of
from pipeline.source.article import Article, read_article
from pipeline.source.context import Source
from pipeline.source.games import Games
from pipeline.source.issue import Issue
from pipeline.source.locate import is_issue
from pipeline.source.magazine import Magazine
from pipeline.source.prose import BlockProse, Prose
from pipeline.support.diagnostics import Report


@dataclass(frozen=True)
class Mention:
    """Another article's title or byline, which is proved where that article prints it."""

    prose: Prose


@dataclass(frozen=True)
class Reprint:
    """Text from an earlier issue, which may show the maps and tables of its own article."""

    prose: BlockProse
    article: Article | None


@dataclass(frozen=True)
class Withheld:
    """Text for a later issue. It is checked now, but no template is given it."""

    prose: BlockProse


class IssueContext:
    """What all the departments of a build share. An article built alone still sees its issue."""

    def __init__(
        self,
        magazine: Magazine,
        games: Games,
        volumes: Volumes,
        issue: Issue | None,
        articles: dict[str, Article],
    ) -> None:
        self.magazine, self.games, self.volumes = magazine, games, volumes
        self._issue, self._articles = issue, articles

    @cached_property
    def issue(self) -> Issue | None:
        volumes = self.volumes
        if self._issue or not volumes.folder or not is_issue(volumes.finder, volumes.folder):
            return self._issue
        return volumes.issue(volumes.folder)[0]

    def article(self, file: str) -> Article | None:
        """Get any article, reading it if need be. Its faults are left for its own build."""
        if file in self._articles:
            return self._articles[file]
        source = Source(file, Report(), self.volumes.finder)
        text = text_of(source)
        return None if text is None else read_article(text, self.magazine, self.games, source)


@dataclass
class DepartmentInput:
    """What one department's `read` is given."""

    article: Article
    layout: str
    shape: Shape
    data: Data
    context: IssueContext

    def back_numbers(self) -> Iterator[BackNumber]:
        return self.context.volumes.back_numbers(self.article.file, self.layout, self.shape)

    def report_faults(self, old: Instalment, need: str) -> None:
        """Report an earlier issue's faults, at their own lines, as errors of this build."""
        for fault in old.faults:
            hint = f"{fault.hint} {self.article.file} takes {need} from here."
            self.data.settings.source.report.error(fault.code, fault.place, fault.message, hint)

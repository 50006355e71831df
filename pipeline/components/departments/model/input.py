"""What a department's reader is given: its own data, its issue, and its earlier instalments."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from pathlib import PurePosixPath

from pipeline.components.departments.model.data import Data, Shape, read_data
from pipeline.source import readers
from pipeline.source.article import Article, language_in, part, read_article
from pipeline.source.assets import AssetFinder, is_article
from pipeline.source.context import Source
from pipeline.source.decoding import text_of
from pipeline.source.figure import Figure
from pipeline.source.games import Games
from pipeline.source.issue import Issue, read_issue
from pipeline.source.locate import ISSUE, is_issue, seniority
from pipeline.source.magazine import Magazine
from pipeline.source.model import attempt, fold, is_blank, value_of
from pipeline.source.prose import BlockProse, Prose
from pipeline.source.yaml_tree import Mapping, Scalar, Value, parse_yaml
from pipeline.support.diagnostics import Diagnostic, Report

_LAYOUT = re.compile(r"""layout["']?\s*:\s*["']?([\w -]+)""", re.IGNORECASE)
_PLAIN = ("", "department")


@dataclass
class Instalment:
    """A department as one earlier issue had it. Its problems are in a report of its own."""

    source: Source
    games: list[str]
    data: Data
    is_namesake: bool = True  # has the file name of the article being built
    is_plain: bool = False  # has no data, so its list was typed by hand
    web: bool = True

    @property
    def faults(self) -> list[Diagnostic]:
        return [found for found in self.source.report.diagnostics if found.severity == "error"]


@dataclass
class BackNumber:
    """An earlier issue, with its instalments of one department."""

    name: str
    age: int  # 1 for the issue before
    instalments: list[Instalment]  # that of the same file name first


class Volumes:
    """The magazine's issues, seen from the folder of the one being built."""

    def __init__(self, finder: AssetFinder, folder: str, language: str = "en") -> None:
        self.finder, self.folder, self.language = finder, folder, language
        self._issues: dict[str, tuple[Issue | None, Report]] = {}

    @cached_property
    def earlier(self) -> list[str]:
        """The folder names of the issues before this one, newest first."""
        finder, (parent, own) = self.finder, posixpath.split(self.folder)
        names = [name for name in finder.names_in("issues") if is_issue(finder, f"issues/{name}")]
        if parent != "issues" or own not in names:
            return []
        # A folder such as "drafts" has articles but no number, so it has no place in the run.
        order = {name: seniority(finder, name) for name in names}
        dated = (n for n in names if re.search(r"\d", n) or ISSUE in finder.names_in(f"issues/{n}"))
        return sorted((n for n in dated if order[n] < order[own]), key=order.__getitem__)[::-1]

    def issue(self, folder: str) -> tuple[Issue | None, Report]:
        """Read a folder's issue.yaml, with its faults. The issue is None if it is unreadable."""
        if folder not in self._issues:
            report = Report()
            self._issues[folder] = self._read_issue(folder, report), report
        return self._issues[folder]

    def _read_issue(self, folder: str, report: Report) -> Issue | None:
        source = Source(f"{folder}/{ISSUE}", report, self.finder)
        value: Value | None = Mapping(1)
        if ISSUE in self.finder.names_in(folder):
            text = text_of(source)
            value = None if text is None else parse_yaml(text, 1, source)
        return read_issue(value, posixpath.basename(folder), source) if value else None

    def back_numbers(self, file: str, layout: str, shape: Shape) -> Iterator[BackNumber]:
        """Each earlier issue that has the department. None is opened before it is asked for."""
        own = posixpath.basename(file)
        # A file whose name is still in use goes on as that article, not as this one.
        taken = set(self.finder.names_in(self.folder)) - {own}
        for age, name in enumerate(self.earlier, 1):
            folder = f"issues/{name}"
            files = [n for n in self.finder.names_in(folder) if is_article(n) and n not in taken]
            files.sort(key=lambda other: other != own)
            sources = (
                Source(f"{folder}/{other}", Report(), self.finder, language=self.language)
                for other in files
            )
            found = [old for s in sources if (old := _instalment(s, own, layout, shape))]
            if printed := self._printed(found, folder, own, shape):
                yield BackNumber(name, age, printed)

    def _printed(
        self, found: list[Instalment], folder: str, own: str, shape: Shape
    ) -> list[Instalment]:
        """Keep the instalments in the running order. If that has errors about them, add those."""
        issue, report = self.issue(folder)
        files = {asset.file for asset in issue.article_files} if issue else set()
        names = [own, *(posixpath.basename(old.source.file) for old in found)]
        faults = [
            fault
            for fault in report.diagnostics
            if fault.severity == "error" and (not files or _is_about(fault, names))
        ]
        if printed := [old for old in found if old.source.file in files]:
            return printed
        if not faults or not (found or any(_is_about(fault, names) for fault in faults)):
            return []
        source = Source(f"{folder}/{own}", Report(), self.finder)
        doubtful = found or [Instalment(source, [], read_data(None, source, shape, 1))]
        for old in doubtful:
            old.source.report.extend(faults)
        return doubtful


def _is_about(fault: Diagnostic, names: list[str]) -> bool:
    return any(f'"{name}"' in fault.message + fault.hint for name in names)


def _is_like(typed: str, layout: str) -> bool:
    return bool(get_close_matches(fold(typed), [fold(layout)], cutoff=0.85))


def _instalment(source: Source, own: str, layout: str, shape: Shape) -> Instalment | None:
    """Read the department from an earlier article. Errors outside its `data` do not matter."""
    is_namesake = PurePosixPath(source.file).name == own
    text = text_of(source) or ""
    if not is_namesake and not any(_is_like(typed, layout) for typed in _LAYOUT.findall(text)):
        return None
    aside = Source(source.file, Report(), source.finder)
    front = part(text, aside).front
    source.language = language_in(front, source.language)
    stated, value = value_of(front, "layout"), value_of(front, "data")
    typed = readers.word(stated, aside) if isinstance(stated, Scalar) else ""
    games = value_of(front, "games") or value_of(front, "game")
    codes = attempt(readers.words, games, aside, "games") if games else None
    old = Instalment(source, codes or [], read_data(None, source, shape, 1), is_namesake)
    if web := value_of(front, "web"):
        old.web = is_blank(web) or bool(attempt(readers.flag, web, aside, "web"))
    if not isinstance(front, Mapping):
        source.report.extend(aside.report.diagnostics)
    elif not _is_like(typed, layout) and not (is_namesake and fold(typed) in _PLAIN):
        return None
    elif value is None:
        old.is_plain = True
    elif stated is None or fold(typed) != fold(layout):
        line = (stated or value).line
        source.error("unknown-layout", line, f'the layout is not "{layout}"', "Correct it.")
    else:
        start = next(key.line for key, item in front.pairs if item is value)
        end = min((key.line for key, _ in front.pairs if key.line > start), default=10**9)
        source.report.extend(d for d in aside.report.diagnostics if start <= d.place.line < end)
        old.data = read_data(value, source, shape, start)
    return old


@dataclass(frozen=True)
class Mention:
    """Another article's title or byline, which is proved where that article prints it."""

    prose: Prose


@dataclass(frozen=True)
class Inset:
    """A picture in a listing. `where` is for messages, and `alt` describes it if it has none."""

    figure: Figure
    where: str
    alt: str


@dataclass(frozen=True)
class Reprint:
    """Text from an earlier issue, which may show the maps and tables of its own article."""

    prose: BlockProse
    article: Article | None


@dataclass(frozen=True)
class Withheld:
    """Text for a later issue. It is checked now, but no template is given it."""

    prose: BlockProse


@dataclass
class IssueContext:
    """What all the departments of a build share. An article built alone still sees its issue."""

    magazine: Magazine
    games: Games
    volumes: Volumes
    _issue: Issue | None
    _articles: dict[str, Article]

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

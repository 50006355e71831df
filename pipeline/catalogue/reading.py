"""Gathers the catalogue from the archive and the folders: all of it, or what an issue knew."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath

from pipeline.catalogue import folders
from pipeline.catalogue.archive import read_notation, read_sheet
from pipeline.catalogue.citing import Finder, link_corrections
from pipeline.catalogue.model import Catalogue, Issue
from pipeline.catalogue.names import Register
from pipeline.catalogue.numbering import in_order, parted, rank
from pipeline.source import Games, Job, Magazine, spreadsheet
from pipeline.source.assets import AssetFinder
from pipeline.source.context import Source
from pipeline.source.decoding import text_of
from pipeline.source.issue import Stock
from pipeline.source.markdown.typography import curl_quotes
from pipeline.source.reading import read_game_list, read_settings
from pipeline.support import reads
from pipeline.support.diagnostics import Diagnostic, Report, did_you_mean
from pipeline.support.interpreter import uncollected
from pipeline.support.reads import Memo

_HINT = 'Name an issue (17-4), a volume (17) or a run of either ("14-3 to 16-1").'
_LISTS: dict[str, Stock] = {"in_stock": "in", "reprints": "reprint", "out_of_stock": "out"}


def read(root: Path, report: Report, unpublished: bool = True) -> Catalogue | None:
    """Every issue of the magazine in `root`, or None if there are errors."""
    finder = AssetFinder(reads.real_path(root))
    if (magazine := read_settings(finder, report)) is None:
        return None
    games = read_game_list(finder, report)
    report.grades = magazine.house_rules.grades
    catalogue = gather(finder, magazine, games, report, unpublished=unpublished)
    return None if report.failed else catalogue


@uncollected()
def gather(
    finder: AssetFinder,
    magazine: Magazine,
    games: Games,
    report: Report,
    latest: Issue | None = None,
    unpublished: bool = True,
) -> Catalogue:
    """Merge the archive with the folders, give each game and author one name, and link corrections.

    With `latest`, this is the catalogue as that issue knew it: later folders are left out.
    """
    register = Register(magazine, games, report)
    issues: dict[str, Issue] = {}
    for issue in _archive(finder, register, report):
        if (earlier := issues.setdefault(issue.name.casefold(), issue)) is not issue:
            _merge(earlier, issue, register, report)
    in_folders, left_out = _folders(finder, games, report, latest, unpublished)
    for issue in in_folders:
        _replace(issues, issue, report)
    for draft in (issue for issue in left_out if issue.scan and not latest):
        if listed := issues.get(draft.name.casefold()):
            listed.scan += draft.scan
        else:
            hint = "Run hexpress publish on the issue. Until then it is not on the site."
            report.no_effect(draft.scan[0].place, "pdf", "in an issue that is not published", hint)
    run = in_order([issue for issue in issues.values() if issue is not latest])
    run += [latest] if latest else []
    for issue in run:
        name = issue.name
        for entry in issue.entries:
            for piece in entry.with_scenarios:
                piece.issue = name
            register.enter(entry)
        featured = issue.featured and register.code(issue.featured, issue.place, name)
        issue.featured = featured or next((e.games[0] for e in issue.entries if e.games), "")
    register.warn_of_near_names()
    _set_stock(run + left_out, magazine, report)
    catalogue = Catalogue(
        magazine.title.plain,
        run,
        register.titles,
        magazine.type_names(words := magazine.phrasebook.of()),
        register.variants,
        register.aliases,
        register.joint,
        words=words,
        spellings=magazine.authors,
    )
    link_corrections(catalogue, report)
    return catalogue


def _archive(finder: AssetFinder, register: Register, report: Report) -> Iterator[Issue]:
    """The archive's issues. The printed list comes first, since it says which game was featured."""
    names = [PurePosixPath(name) for name in finder.names_in("issues")]
    names = [name for name in names if name.stem.casefold() == "archive"]
    for name in sorted(names, key=lambda name: name.suffix.lower() != ".txt"):
        source = Source(f"issues/{name}", report, finder)
        if name.suffix.lower() == ".txt":
            yield from read_notation(text_of(source) or "", register, source)
        elif name.suffix.lower() in spreadsheet.ENDINGS and (asset := source.find(name.name, 1)):
            yield from read_sheet(asset.path, asset.file, register, report)


def _merge(issue: Issue, other: Issue, register: Register, report: Report) -> None:
    """Merge `other` into `issue`. A spreadsheet's articles replace the listings that they cover."""
    is_listed = all(entry.kind == "listing" for entry in issue.entries)
    if issue.place.file == other.place.file or not is_listed:
        message = f"{issue.name} is already listed ({issue.place}), so the two are merged"
        report.warning("duplicate-issue", other.place, message, "Check its volume and number.")
    issue.date, issue.stock = other.date or issue.date, other.stock or issue.stock
    issue.scan += other.scan
    first = next((entry.games[0] for entry in issue.entries if entry.games), "")
    issue.featured = other.featured or issue.featured or first
    if issue.place.file == other.place.file:
        issue.entries += other.entries
        return
    told = {
        (register.game(game) or game, register.type(code) or code)
        for entry in other.entries
        for game in entry.games
        for code in ("", *entry.types)
    }
    titles = {entry.title for entry in other.entries}
    kept = []
    for entry in issue.entries:
        if entry.kind == "listing" and entry.games:
            game = register.game(entry.games[0]) or entry.games[0]
            entry.types = tuple(c for c in entry.types if (game, register.type(c) or c) not in told)
            kept += [entry] if entry.types or (game, "") not in told else []
        elif entry.title not in titles:
            kept.append(entry)
    issue.entries = other.entries + kept


def _folders(
    finder: AssetFinder, games: Games, report: Report, latest: Issue | None, unpublished: bool
) -> tuple[list[Issue], list[Issue]]:
    """The issues that are wanted, and the rest. Only the faults of the first are reported."""
    faults: dict[Issue, Report] = {}
    drafts: dict[Issue, folders.Unpublished] = {}
    for folder in folders.issue_folders(finder):
        if latest and folder == latest.folder:
            continue
        own_report = Report()
        is_published = folders.is_published(finder, folder)
        if not is_published or not (issue := folders.published(finder, folder, own_report)):
            draft = folders.Unpublished(finder, folder, games)
            issue = draft.issue
            drafts |= {} if is_published else {issue: draft}
        faults[issue] = own_report
    run = in_order([*faults, *filter(None, [latest])])
    wanted = run[: run.index(latest) + 1] if latest else run
    wanted = [
        issue for issue in wanted if unpublished or issue not in drafts or issue.state == "archive"
    ]
    for issue in wanted:
        if issue in drafts:
            drafts[issue].read(report)
        elif issue in faults:
            report.extend(faults[issue].diagnostics)
    return wanted, list(set(run) - set(wanted))


def _replace(issues: dict[str, Issue], issue: Issue, report: Report) -> None:
    """Let a folder overrule the archive. One without articles only describes its issue."""
    other = issues.get(issue.name.casefold())
    issues[issue.name.casefold()] = issue
    if not other:
        return
    if other.folder:
        message = f"{other.folder} and {issue.folder} are both issue {issue.name}"
        report.error("duplicate-issue", issue.place, message, "Correct the number of one.")
    elif issue.entries:
        message = f"{issue.name} is indexed from {issue.folder}, so this is passed over"
        hint = f"If they are one issue, delete this. If not, renumber this or {issue.folder}."
        report.warning("duplicate-issue", other.place, message, hint)
    else:
        issue.entries, issue.state = other.entries, "archive"
        issue.featured = issue.featured or other.featured
    issue.date, issue.stock = issue.date or other.date, issue.stock or other.stock
    issue.scan += other.scan


def _set_stock(issues: list[Issue], magazine: Magazine, report: Report) -> None:
    """Mark which issues can still be had, by the lists in magazine.yaml.

    The lists overrule what an issue says of itself, and a later list an earlier.
    """
    for issue in issues:
        issue.stock = issue.stock or ("out" if magazine.in_stock else "in")
    for key, stock in _LISTS.items():
        for name in getattr(magazine, key):
            if not (named := _named(name, issues)):
                hint = did_you_mean(name, (issue.name for issue in issues), _HINT)
                message = f'"{key}" names "{name}", and there is no such issue'
                report.warning("unknown-issue", magazine.place_of(key), message, hint)
            for issue in named:
                issue.stock = stock


def _named(name: str, issues: list[Issue]) -> list[Issue]:
    """The issues that a name covers: one issue, a volume, or a run such as "14-3 to 16-1"."""
    ends = [parted(end) for end in re.split(r" to | ?\.\. ?", name, maxsplit=1)]

    def position(issue: Issue, end: tuple[str, str]) -> int:
        """Before the end, at it or after it. A lone figure is a volume, where there are any."""
        is_volume = not end[0] and issue.volume and end[1].isdecimal()
        own = rank("", issue.volume) if is_volume else rank(issue.volume, issue.number)
        return (own > rank(*end)) - (own < rank(*end))

    return [i for i in issues if position(i, ends[0]) >= 0 >= position(i, ends[-1])]


def curl(catalogue: Catalogue) -> None:
    """Curl the straight quotes of a catalogue that is to be printed or shown.

    An article's were curled as it was read, but not those of the archive or of games.yaml.

    Codes stay as they are, and so does the title of a game that is known only by its code.
    """
    curled = partial(curl_quotes, words=catalogue.words)
    catalogue.types = {code: curled(name) for code, name in catalogue.types.items()}
    catalogue.games = {
        code: title if title == code else curled(title) for code, title in catalogue.games.items()
    }
    wanted = catalogue.narrowing
    catalogue.narrowing = replace(wanted, authors=tuple(map(curled, wanted.authors)))
    for issue in catalogue.issues:
        issue.title = curled(issue.title)
    for entry in catalogue.entries:
        for piece in (entry, *entry.scenarios, *entry.corrects, *entry.corrections):
            piece.title, piece.within = curled(piece.title), curled(piece.within)
            piece.series, piece.authors = curled(piece.series), tuple(map(curled, piece.authors))


_INDEXERS_OWN = ("near-match", "unknown-reference")


class Past:
    """The catalogue as the issue being built knows it. Nothing is read until it is asked for."""

    def __init__(self, job: Job) -> None:
        self.job, self._assets = job, AssetFinder(job.root)
        file = job.issue.place.file if job.issue else next(iter(job.articles), "")
        self._folder = posixpath.dirname(file)
        # It is tracked, so that an index does not depend on the text of the articles beside it.
        self._unpublished = job.tracker.track("issue", self._read_unpublished)
        self._gathered: Memo[tuple[Catalogue, Report]] = Memo()
        self._finder: Memo[Finder] = Memo()

    def _read_unpublished(self, folder: str) -> Issue | None:
        if not self.job.issue and folder not in folders.issue_folders(self._assets):
            return None
        issue = folders.Unpublished(self._assets, folder, self.job.games)
        return issue.read(Report(), self.job.parse_cache)

    def _gather(self) -> tuple[Catalogue, Report]:
        job, report = self.job, Report()
        catalogue = gather(self._assets, job.magazine, job.games, report, self.latest)
        curl(catalogue)
        return catalogue, report

    @property
    def latest(self) -> Issue | None:
        """The issue that is being built. An article of the pool has none."""
        return self._unpublished(self._folder)

    @property
    def catalogue(self) -> Catalogue:
        return self._gathered.get((), self._gather)[0]

    @property
    def finder(self) -> Finder:
        return self._finder.get((), lambda: Finder(self.catalogue))

    def miscitings(self, file: str) -> list[Diagnostic]:
        """The warnings for what an article says that it corrects, but which cannot be found."""
        is_indexed = any(entry.file == file for entry in self.catalogue.entries)
        faults = (fault for fault in self.faults if is_indexed and fault.place.file == file)
        return [fault for fault in faults if fault.code == "unknown-reference"]

    @property
    def faults(self) -> list[Diagnostic]:
        """The catalogue's faults, less those that the build finds for itself."""
        return [
            fault
            for fault in self._gathered.get((), self._gather)[1].diagnostics
            if fault.code in _INDEXERS_OWN or fault.place.file not in self.job.articles
        ]

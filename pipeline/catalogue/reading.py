"""Gathers the catalogue from the archive and the issues' folders."""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from pipeline.catalogue import folders
from pipeline.catalogue.archive import read_sheet
from pipeline.catalogue.citing import link_corrections
from pipeline.catalogue.model import Catalogue, Issue
from pipeline.catalogue.numbering import in_order
from pipeline.catalogue.pasted import read_notation
from pipeline.catalogue.register import Register
from pipeline.catalogue.stock import take_stock
from pipeline.source import Games, Magazine, spreadsheet
from pipeline.source.assets import AssetFinder
from pipeline.source.context import Source
from pipeline.source.games import read_games
from pipeline.source.job import GAMES, read_settings
from pipeline.source.locate import exists
from pipeline.source.model import attempt
from pipeline.source.yaml_tree import parse_yaml
from pipeline.support.diagnostics import Report
from pipeline.support.interpreter import uncollected


def read(root: Path, report: Report, unpublished: bool = True) -> Catalogue | None:
    """Every issue of the magazine in `root`, or None if there are errors."""
    finder = AssetFinder(root.resolve())
    if (magazine := read_settings(finder, report)) is None:
        return None
    source = Source(GAMES, report, finder)
    text = folders.text_of(source) if exists(root / GAMES) else None
    value = None if text is None else parse_yaml(text, 1, source)
    games = (attempt(read_games, value, source, "games.yaml") if value else None) or Games()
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
    """With `latest`, the catalogue as that issue knew it: later folders are left out."""
    register = Register(magazine, games, report)
    issues: dict[str, Issue] = {}
    for issue in _archive(finder, register, report):
        if (earlier := issues.setdefault(issue.name.casefold(), issue)) is not issue:
            _merge(earlier, issue, register, report)
    shelved, left_out = _folders(finder, games, report, latest, unpublished)
    for issue in shelved:
        _replace(issues, issue, report)
    run = in_order([issue for issue in issues.values() if issue is not latest])
    run += [latest] if latest else []
    for issue in run:
        name = issue.name
        for entry in issue.entries:
            for piece in (entry, *entry.scenarios):
                piece.issue = name
            register.enter(entry)
        featured = issue.featured and register.code(issue.featured, issue.place, name)
        issue.featured = featured or next((e.games[0] for e in issue.entries if e.games), "")
    register.query_authors()
    take_stock(run + left_out, magazine, report)
    catalogue = Catalogue(
        magazine.title.plain,
        run,
        register.titles,
        magazine.types,
        register.variants,
        register.aliases,
        register.joint,
    )
    link_corrections(catalogue, report)
    return catalogue


def _archive(finder: AssetFinder, register: Register, report: Report) -> Iterator[Issue]:
    """The printed list comes first, since it says which game was featured."""
    names = [PurePosixPath(name) for name in finder.names_in("issues")]
    names = [name for name in names if name.stem.casefold() == "archive"]
    for name in sorted(names, key=lambda name: name.suffix.lower() != ".txt"):
        source = Source(f"issues/{name}", report, finder)
        if name.suffix.lower() == ".txt":
            yield from read_notation(folders.text_of(source) or "", register, source)
        elif name.suffix.lower() in spreadsheet.ENDINGS and (asset := source.find(name.name, 1)):
            yield from read_sheet(asset.path, asset.file, register, report)


def _merge(issue: Issue, other: Issue, register: Register, report: Report) -> None:
    """A spreadsheet's articles take the place of the listings that they account for."""
    is_listed = all(entry.kind == "listing" for entry in issue.entries)
    if issue.place.file == other.place.file or not is_listed:
        message = f"{issue.name} is already listed ({issue.place}), so the two are merged"
        report.warning("duplicate-issue", other.place, message, "Check its volume and number.")
    issue.date, issue.stock = other.date or issue.date, other.stock or issue.stock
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
    """The issues that are wanted, and those that are not, whose faults are nobody's concern."""
    faults: dict[Issue, Report] = {}
    drafts: dict[Issue, folders.Unpublished] = {}
    for folder in folders.issue_folders(finder):
        if latest and folder == latest.folder:
            continue
        aside = Report()
        is_published = folders.is_published(finder, folder)
        if not is_published or not (issue := folders.published(finder, folder, aside)):
            draft = folders.Unpublished(finder, folder, games)
            issue = draft.issue
            drafts |= {} if is_published else {issue: draft}
        faults[issue] = aside
    run = in_order([*faults, *filter(None, [latest])])
    wanted = run[: run.index(latest) + 1] if latest else run
    wanted = [issue for issue in wanted if unpublished or issue not in drafts]
    for issue in wanted:
        if issue in drafts:
            drafts[issue].read(report)
        elif issue in faults:
            report.extend(faults[issue].diagnostics)
    return wanted, list(set(run) - set(wanted))


def _replace(issues: dict[str, Issue], issue: Issue, report: Report) -> None:
    """A folder overrules the archive; but one without articles only describes its issue."""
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

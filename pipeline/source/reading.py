"""Reads all that one build needs into a `Job`."""

import posixpath
import re
from pathlib import Path, PurePosixPath

from pipeline.caching.tracking import RecordedMapping
from pipeline.components import registry
from pipeline.model.copy import DEFAULT_LANGUAGE
from pipeline.source import lock
from pipeline.source.article import Article, language_in, part
from pipeline.source.assets import ABSENT, Asset, AssetFinder, is_article
from pipeline.source.context import Source
from pipeline.source.decoding import lines_of, read_text, text_of
from pipeline.source.games import Games, read_games
from pipeline.source.inspection import inspect
from pipeline.source.issue import POOL, read_issue
from pipeline.source.job import Gap, Job
from pipeline.source.locate import (
    ISSUE,
    default_issue,
    exists,
    is_folder,
    is_issue,
    root_for,
    target_of,
    what_to_name,
)
from pipeline.source.magazine import Magazine, read_magazine
from pipeline.source.model import attempt, fold, value_of
from pipeline.source.parse_cache import ParseCache
from pipeline.source.phrasebook import Phrasebook
from pipeline.source.prose import Node, Prose
from pipeline.source.running_order import PlaceholderEntry, check_size, pieces
from pipeline.source.yaml_tree import Mapping, Scalar, Sequence, Value, parse_yaml
from pipeline.support import reads
from pipeline.support.diagnostics import Diagnostic, Place, Report
from pipeline.support.resources import DEFAULT_THEME, MAGAZINE, themes

GAMES = "issues/games.yaml"
CHARACTER_EMS = 0.5  # with its share of short lines and subheads
OPENER = DISPLAY = 0.2  # pages
UNKNOWN = 1.0  # pages
_TITLE = re.compile(r"""^title:[ \t]*["']?(\w.{0,120}?)["' \t]*$""", re.MULTILINE | re.IGNORECASE)
_DISPLAY = re.compile(r"^(?:!\[|::(?!break|jump)[a-z])", re.MULTILINE)


def read(
    path: Path | None,
    report: Report,
    every_rule: bool = False,
    parse_cache: ParseCache | None = None,
) -> Job | None:
    """An issue or a lone article, as far as it can be read. Its problems go in the report.

    `every_rule` adds the house rules that the magazine has left at their defaults.
    """
    target, root = target_of(path), root_for(path)
    file = "" if target == root else target.relative_to(root).as_posix()
    if not exists(target):
        report.error("missing-file", Place(file), f'there is no "{path}"', what_to_name(target))
        return None
    finder = AssetFinder(root)
    with reads.recording() as settings:
        magazine, games = read_settings(finder, report), None
        if in_magazine := exists(root / MAGAZINE):
            games = read_game_list(finder, report)
            _warn_of_misplaced_folders(root, report)
    if magazine is None:
        return None
    report.grades |= magazine.house_rules.grades
    job = Job(root, target.stem, magazine, games or Games())
    job.parse_cache = parse_cache or job.parse_cache
    job.parse_cache.start_build(settings)
    if not is_folder(target) and is_article(file):
        asset = finder.find(file, [""], Place(file), report)
        article = _article(asset, job, finder, report) if asset else None
        job.articles = {article.file: article} if article else {}
        _read_listings(posixpath.dirname(file), job, finder, report)
        inspect(job, finder, report, every_rule)
        if asset and not article and report.draft:
            stand_in_for(asset, job)
        return job if job.articles else None
    if in_magazine and file in ("", "issues") and not exists(target / ISSUE):
        folder = default_issue(finder, magazine, report)
    elif is_issue(finder, file):
        folder = file
    else:
        message = f'"{target.name}" is not an issue or an article'
        report.error("no-issue", Place(file or "."), message, what_to_name(target))
        return None
    if folder is None:
        return None
    with reads.recording() as issue:
        _read_issue(folder, job, finder, report)
    # The articles were parsed apart, and only their list, which is in the key, depends on them.
    job.record = reads.of_files(settings | issue)
    _read_listings(folder, job, finder, report)
    inspect(job, finder, report, every_rule)
    _fill_gaps(job, report)
    return job


def _warn_of_misplaced_folders(root: Path, report: Report) -> None:
    for name in ("templates", "fonts"):
        if is_folder(root / "issues" / name) and not exists(root / name):
            hint = f"Move it up, so that {name} stands beside issues."
            report.warning("file-name", Place(f"issues/{name}"), "this folder is not read", hint)


def read_settings(finder: AssetFinder, report: Report, translated: bool = True) -> Magazine | None:
    """Read magazine.yaml: the defaults where there is none, and None for a later format."""
    source = Source(MAGAZINE, report, finder)
    value = _load(source) if (is_there := exists(finder.root / MAGAZINE)) else None
    # The words come first, since the settings' own prose takes its quotes from them.
    phrasebook = Phrasebook(language_in(value, DEFAULT_LANGUAGE), translated)
    theme = value_of(value, "theme")
    named = theme.text if isinstance(theme, Scalar) else ""
    phrasebook.read(finder.root, named if named in themes(finder.root) else DEFAULT_THEME, report)
    source.words = phrasebook.of()
    if magazine := read_magazine(value, source) if is_there else Magazine():
        magazine.phrasebook = phrasebook
    return magazine


def settings_in(root: Path) -> Magazine:
    """A magazine's settings as far as they can be read, with nothing reported."""
    return read_settings(AssetFinder(root), Report()) or Magazine()


def read_game_list(finder: AssetFinder, report: Report) -> Games:
    """Read games.yaml. Where it is missing or unreadable, no game is listed."""
    source = Source(GAMES, report, finder)
    value = _load(source) if exists(finder.root / GAMES) else None
    return (attempt(read_games, value, source, "games.yaml") if value else None) or Games()


def _read_issue(folder: str, job: Job, finder: AssetFinder, report: Report) -> None:
    job.name = (job.root / folder).name
    job.lock_file = posixpath.join(folder, lock.NAME)
    job.lock = lock.read_lock(job.lock_file, finder, report)
    if job.defaults < 2:
        job.magazine = read_settings(finder, Report(), translated=False) or job.magazine
    source = Source(
        posixpath.join(folder, ISSUE), report, finder, words=job.magazine.phrasebook.of()
    )
    value = _load(source) if exists(job.root / source.file) else Mapping(1)
    if exists(job.root / (misnamed := posixpath.join(folder, "issue.yml"))):
        report.warning("file-name", Place(misnamed), "issue.yml is not read", f"Call it {ISSUE}.")
    issue = job.issue = read_issue(value, job.name, source)
    for ad in issue.ads:
        check_size(ad, job.magazine.ad_sizes, source)
    for asset in {asset.file: asset for asset in issue.article_files}.values():
        if article := _article(asset, job, finder, report):
            job.articles[article.file] = article
            article.locked_words = job.lock.words.get(article.file) if job.lock else None
            article.locked_title = job.lock.titles.get(article.file) if job.lock else None
    fillers = job.tracker.apart(lambda: _pool(finder)) if issue.fillers is None else issue.fillers
    placed = {asset.file for asset in issue.article_files}
    job.house_ads = job.magazine.house_ads + [asset for asset in fillers if not asset.is_article]
    for asset in fillers:
        if asset.is_article and asset.file not in placed:
            job.fillers += filter(None, [_article(asset, job, finder, report)])
    read = {article.stem.casefold() for article in job.every_article}
    job.unread |= {stem for stem in _stems_named(value) if stem.casefold() not in read}


def _fill_gaps(job: Job, report: Report) -> None:
    assert job.issue
    for asset in job.issue.article_files if report.draft else ():
        if asset.file not in job.articles:
            stand_in_for(asset, job)
    for entry in pieces(job.issue.running_order):
        if isinstance(entry, PlaceholderEntry):
            add_placeholder(entry, job)


def _read_listings(folder: str, job: Job, finder: AssetFinder, report: Report) -> None:
    def make() -> tuple[dict[str, object], list[Diagnostic]]:
        with report.overheard() as diagnostics:
            read_listing = registry.LISTINGS.model().listing_reader(job, finder, folder)
            return {
                article.file: listing
                for article in job.every_article
                if (listing := read_listing(article, Source(article.file, report, finder)))
            }, diagnostics

    version = folder, reads.fingerprint(job.record), [article.file for article in job.every_article]
    # One record serves them all, since they share what is remembered of earlier issues.
    with reads.recording() as record:
        listings, diagnostics = job.parse_cache.listings(version, make, job.tracker)
    report.extend(diagnostics)
    job.listings = RecordedMapping(listings, record)


def _load(source: Source) -> Value | None:
    text = text_of(source)
    return None if text is None else parse_yaml(text, 1, source)


def _article(asset: Asset, job: Job, finder: AssetFinder, report: Report) -> Article | None:
    source = Source(asset.file, report, finder)

    def parse() -> Article | None:
        article, _, named_files = job.parse_cache.parse(asset, job.magazine, job.games, source)
        if article:
            article.track(job.tracker, named_files)
        return article

    article = None if asset.file.startswith(ABSENT) else job.tracker.apart(parse)
    if article is None:
        job.unread.add(asset.path.stem)
    elif article.status == "draft":
        message, line = f"{asset.path.name} is still a draft", article.place_of("status").line
        source.warning("draft-status", line, message, 'When it is done, write "status: ready".')
    return article


def _pool(finder: AssetFinder) -> list[Asset]:
    """The pool's fillers. Its other articles are unfinished, so their faults go unreported."""
    fillers = []
    for name in filter(is_article, finder.names_in(POOL)):
        source = Source(f"{POOL}/{name}", Report(), finder)
        asset = source.find(name, 1)
        text = read_text(asset.path, source) if asset else None
        if asset and text and re.search("filler|house", text, re.IGNORECASE):
            front = part(text, source).front
            is_filler = _setting(front, "layout") in ("filler", "house_ad")
            if is_filler and _setting(front, "status") != "draft":
                fillers.append(asset)
    return fillers


def _setting(front: Value | None, key: str) -> str:
    value = value_of(front, key)
    return fold(value.text.partition(" #")[0]) if isinstance(value, Scalar) else ""


def _stems_named(value: Value | None) -> set[str]:
    """The stem of every article that issue.yaml names, whether or not it was found."""
    stems = set()
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, Scalar) and is_article(value.text):
            stems.add(PurePosixPath(value.text).stem)
        elif isinstance(value, Sequence):
            waiting += value.items
        elif isinstance(value, Mapping):
            waiting += [item for _, item in value.pairs]
    return stems


def add_placeholder(entry: PlaceholderEntry, job: Job) -> None:
    """Add a placeholder to the job, named after its title so that `:page[]` and a lock find it."""
    slug = re.sub(r"\W+", "-", entry.placeholder.plain.lower()).strip("-") or "placeholder"
    entry.name = posixpath.join(posixpath.dirname(entry.place.file), slug)
    while entry.name in job.articles:
        entry.name += "+"
    job.articles[entry.name] = _headline_only(entry.name, entry.placeholder)
    job.gaps[entry.name] = Gap(entry.length)


def stand_in_for(asset: Asset, job: Job) -> None:
    """Add a gap to the job, about as long as the article that could not be read."""
    text = "\n".join(lines_of(job.root, asset.file))
    title = found[1] if (found := _TITLE.search(text)) else asset.path.name
    place = Place(asset.file) if text else asset.place
    prose = Prose(title, place, [Node("text", place.line, text=title)])
    job.articles[asset.file] = _headline_only(asset.file, prose)
    pages = estimated_pages(len(" ".join(text.split())), len(_DISPLAY.findall(text)), job.magazine)
    job.gaps[asset.file] = Gap(pages if text else UNKNOWN, broken=True)


def _headline_only(file: str, title: Prose) -> Article:
    return Article(place=title.place, file=file, stem=PurePosixPath(file).stem, title=title)


def estimated_pages(characters: int, displays: int, magazine: Magazine) -> float:
    """About how many pages an article would fill, with so much text and so many displays."""
    depth = magazine.paper[1] - magazine.margins.top - magazine.margins.bottom
    page = magazine.measure(magazine.columns) * magazine.columns * depth / magazine.leading
    return OPENER + characters * CHARACTER_EMS * magazine.text_size / page + DISPLAY * displays

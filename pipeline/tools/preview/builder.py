"""The preview's build process: it builds, and renders the pages that have changed."""

import gc
import re
import sys
from collections import Counter
from collections.abc import Callable, Collection
from functools import lru_cache, partial
from pathlib import Path
from typing import TypeVar

from pipeline import render, source
from pipeline.builder.build import BuildOptions, planned
from pipeline.builder.making_up import PlannedIssue
from pipeline.caching.store import Memory
from pipeline.galley import NoPangoError
from pipeline.galley.typesetter import KeptGalleys
from pipeline.model.copy import Wording
from pipeline.model.flatplan import Page
from pipeline.model.galley import Galley
from pipeline.press import editions
from pipeline.press.input import PressInput
from pipeline.press.page_content import PageContent
from pipeline.source.parse_cache import ParseCache
from pipeline.support import reads
from pipeline.support.cores import cores
from pipeline.support.diagnostics import Place, Report
from pipeline.support.interpreter import with_headroom
from pipeline.tools.preview.records import (
    IssueOutline,
    Outcome,
    OutlineEntry,
    OutlinePage,
    PageUpdate,
    Problem,
)
from pipeline.tools.preview.snapshot import GoodBuild, Snapshot, SnapshotMaker

T = TypeVar("T")
WARM_UP = 25_000  # characters of markup: enough to meet most of the common words
WORD = re.compile(r"\w\S*")
COMPOUND = re.compile(r"\b(?=(\w+-\w+))")
# On Windows, typesetting workers would outlive a worker that is killed.
CORES = 1 if sys.platform == "win32" else cores()


class PreviewBuilder:
    """Lives in a worker process, so that templates, fonts and galleys stay cached in memory."""

    def __init__(self) -> None:
        self._updater, self._parse_cache, self._articles = PageUpdater(), ParseCache(), Memory()
        self._galleys: KeptGalleys = {}
        self._made: PlannedIssue | None = None
        self._keys: list[str] = []
        self._texts: dict[str, list[str]] = {}
        self._lines: reads.Memo[list[str]] = reads.Memo()
        self._snapshots = SnapshotMaker()
        self._tidied = False
        # Box trees live until their take is set, so `tidy` does most of the collecting.
        gc.set_threshold(700_000, 10, 10)

    @with_headroom
    def build(self, target: Path, held: Collection[str], text_only: bool) -> Outcome:
        """Build `target`, and render the pages whose keys the server does not hold.

        `text_only` says that only articles have changed since the last build.
        """
        report = Report()
        # One warm typesetter sets an article sooner than several could start.
        jobs = 1 if text_only and self._made else CORES
        with reads.recording() as record:
            lines = partial(self._lines_of, source.root_for(target), reads.Checker())
            made = self._plan(target, report, BuildOptions(jobs, previous=self._galleys))
            keys, update = (
                self._updater.update(made.press_input, held, report) if made else ([], PageUpdate())
            )
            problems = [
                Problem(found, "".join(lines(found.place.file)[found.place.line - 1 :][:1]))
                for found in report.diagnostics
            ]
        if not made or report.failed:
            return Outcome(problems, reads.of_files(record))
        press_input = made.press_input
        used = {wording.file for wording in made.wordings}
        used |= {place.file for place in press_input.places.values()}
        self._texts = {file: lines(file) for file in used}
        self._made, self._keys = made, keys
        return Outcome(problems, reads.of_files(record), _outline(made, keys), update)

    def _lines_of(self, root: Path, checker: reads.Checker, file: str) -> list[str]:
        return self._lines.get((root, file), partial(source.lines_of, root, file), checker)

    def _plan(self, target: Path, report: Report, options: BuildOptions) -> PlannedIssue | None:
        try:
            if job := source.read(target, report, parse_cache=self._parse_cache):
                with planned(job, report, options, self._articles) as made:
                    return made
        except NoPangoError as error:
            report.error("no-pango", Place(target.name), *error.args)
        return None

    def tidy(self) -> None:
        """Trim the caches, warm up and collect garbage, once the new pages are on their way."""
        self._articles.trim()
        if made := self._made:
            made.press_input.cache.trim()
            takes = made.takes.values()
            made.typesetter.warm_up(
                min(takes, key=lambda take: abs(len(take.specs[0].markup) - WARM_UP))
            )
        gc.collect()
        if made and not self._tidied:
            self._tidied = True
            gc.freeze()  # the libraries, which later collections then pass over

    def snapshot(self) -> Snapshot:
        """A copy of the last good build, less the takes that the copy before it had."""
        made = self._made
        assert made
        pages = dict(zip(self._keys, made.press_input.flatplan.pages, strict=True))
        job = made.context.job
        headlines = [
            (prose.place, prose.plain)
            for a in job.every_article
            for prose in (a.title, a.short_title, a.deck, a.department)
            if prose
        ]
        wordings = list(made.wordings)
        build = GoodBuild(made.press_input, made.schedule, pages, wordings, headlines, self._texts)
        return self._snapshots.make(build, frozenset().union(*map(_compounds_in, wordings)))

    def consult(self, question: Callable[..., T], *arguments: object) -> T | None:
        """Put a question to the last good build. It must be a module's own function."""
        return question(self._made, *arguments) if self._made else None


@lru_cache(512)
def _words_in(wording: Wording) -> int:
    return len(WORD.findall(" ".join(text for _, text in wording.passages)))


@lru_cache(512)
def _compounds_in(wording: Wording) -> frozenset[str]:
    hyphenated = (word for _, text in wording.passages for word in text.split() if "-" in word)
    return frozenset(COMPOUND.findall(" ".join(hyphenated).lower()))


def _outline(made: PlannedIssue, keys: list[str]) -> IssueOutline:
    job, flatplan = made.context.job, made.press_input.flatplan
    grid = flatplan.grid
    pages = [
        OutlinePage(
            key,
            page.folio,
            page.side,
            (grid.left(page.side), grid.top, grid.width, grid.depth),
            list(dict.fromkeys(frame.story for frame in page.frames if frame.story)),
            [frame.box for frame in page.frames if frame.story],
            [frame.story for frame in page.frames if frame.story],
            list(page.holes),
        )
        for key, page in zip(keys, flatplan.pages, strict=True)
    ]
    articles = {article.file: article for article in job.every_article}
    words: Counter[str] = Counter()
    for wording in made.wordings:
        words[wording.file] += _words_in(wording)
    jumps = {jump.story: (jump.origin, jump.target) for jump in flatplan.jumps}
    entries = [
        OutlineEntry(name, article.title.plain, words[name], jumps.get(name))
        if (article := articles.get(name))
        else OutlineEntry(name, name.rpartition("/")[2], None, None)
        for name in dict.fromkeys(story for page in pages for story in page.stories)
    ]
    size = (grid.page_width, grid.page_height, grid.leading)
    return IssueOutline(render.title_of(job), job.name, bool(job.issue), *size, pages, entries)


class PageUpdater:
    """Digests each page's content, and renders only the pages that the server lacks."""

    def __init__(self) -> None:
        # By folio: what it was made from, and its key.
        self._last: dict[str, tuple[object, str]] = {}
        # Keys that are rendered every time, so that press repeats its warnings.
        self._faulty: set[str] = set()

    def update(
        self, press_input: PressInput, held: Collection[str], report: Report
    ) -> tuple[list[str], PageUpdate]:
        """The key of every page, and a PDF of those that are not `held`."""
        pages, numbers = (
            press_input.flatplan.pages,
            press_input.flatplan.numbers(press_input.galleys),
        )
        known = {page.folio: self._keyed(page, press_input, numbers) for page in pages}
        self._last, keys = known, [known[page.folio][1] for page in pages]
        wanted = {
            key: page
            for key, page in zip(keys, pages, strict=True)
            if key not in held or key in self._faulty
        }
        if not wanted:
            return keys, PageUpdate()
        remarks = Report()
        pdf = editions.previewed(press_input, list(wanted.values()), remarks)
        places = {found.place for found in remarks.diagnostics}
        self._faulty = {
            key
            for key, page in wanted.items()
            if places.intersection(map(press_input.place_of, _galleys(page, press_input)))
        }
        report.extend(remarks.diagnostics)
        return keys, PageUpdate(list(wanted), pdf)

    def _keyed(
        self, page: Page, press_input: PressInput, numbers: dict[str, str]
    ) -> tuple[object, str]:
        """What a page is made from, and its key: a digest of all that is painted on it."""
        grid, galleys = press_input.flatplan.grid, _galleys(page, press_input)
        # A page names a photograph by its file, whatever the file holds.
        files = {used.file for galley in galleys.values() for used in galley.resources.values()}
        paths = filter(None, map(press_input.style.locate, sorted(files - {""})))
        pictures = list(map(reads.digest_of, paths))
        # Galleys kept from the last build are the very same objects, so comparing these is quick.
        inputs = (grid, page, galleys, numbers, pictures)
        if (last := self._last.get(page.folio)) and last[0] == inputs:
            return inputs, last[1]
        content = PageContent(page, 0, grid.page_height, galleys, numbers).paste_all()
        return inputs, reads.digest(content + repr((grid, pictures)).encode())


def _galleys(page: Page, press_input: PressInput) -> dict[str, Galley]:
    takes = (paste.take for frame in page.frames for paste in frame.pastes)
    return {take: press_input.galleys[take] for take in takes}

"""The five stages, in order."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from io import BytesIO
from pathlib import Path
from time import perf_counter
from typing import Literal

from pikepdf import Pdf

from pipeline import makeup, render, source
from pipeline.builder import editions, plan_cache
from pipeline.builder.drafts import DraftPlanner, excused
from pipeline.caching.store import Cache, Store
from pipeline.galley import Progress, Typesetter, WorkerPool
from pipeline.galley.typesetter import KeptGalleys
from pipeline.model.copy import Take, Wording
from pipeline.model.flatplan import Flatplan
from pipeline.model.galley import Galley
from pipeline.model.printer import DEFAULT_PRINTER, printer_named
from pipeline.model.schedule import Schedule
from pipeline.press.input import UNDATED, Imprint, PressInput
from pipeline.support.diagnostics import Report

Stage = Literal["makeup", "press"]  # those that follow the setting of type


@dataclass(frozen=True)
class BuildOptions:
    jobs: int = 1
    cache: bool = True
    progress: Progress = lambda done, total: None
    purpose: editions.Purpose = "screen"
    printer: str = DEFAULT_PRINTER
    extract: editions.Extract = field(default_factory=editions.Extract)
    previous: KeptGalleys | None = None  # kept by a process that builds again and again
    pool: WorkerPool | None = None  # started ahead of the build
    on_stage: Callable[[Stage], None] = lambda stage: None


@dataclass
class Edition:
    """The result of a build: an edition's files, and what they were made from."""

    name: str
    files: dict[str, bytes]  # by what is added to the name
    flatplan: Flatplan
    galleys: dict[str, Galley]
    context: render.RenderContext
    planning_seconds: float
    schedule: Schedule

    @property
    def pdf(self) -> bytes:
        """The file that holds the pages."""
        return next(iter(self.files.values()))

    @property
    def file_name(self) -> str:
        """The usual name of the file that holds the pages."""
        return f"{self.name}{next(iter(self.files))}.pdf"

    def beside(self, target: Path) -> dict[Path, bytes]:
        """The other files, such as a separate cover, named after the one that holds the pages."""
        first, *others = self.files
        return {
            target.with_stem(target.stem + other.removeprefix(first)): self.files[other]
            for other in others
        }

    def extent(self) -> str:
        """Its length in words, such as "36 pages". A booklet has sides."""
        with Pdf.open(BytesIO(self.pdf)) as pdf:
            count = len(pdf.pages)
        unit = "side" if "-booklet" in next(iter(self.files)) else "page"
        return f"{count} {unit}{'s' * (count != 1)}"


@dataclass
class PlannedIssue:
    """Pages that are planned and proved, and what they were made from."""

    press_input: PressInput
    schedule: Schedule
    context: render.RenderContext
    typesetter: Typesetter
    planning_seconds: float
    takes: dict[str, Take]  # as they were finally set, with the running heads
    wordings: Sequence[Wording]


def build(
    path: Path | None, report: Report, options: BuildOptions = BuildOptions()
) -> Edition | None:
    """The finished PDFs, or None if errors halt the report. Nothing is written but the cache."""
    if options.purpose == "print":
        report.refuse_unfinished()
    if not (job := source.read(path, report)):
        return None
    printer = printer_named(options.printer, job.magazine.printers)
    with planned(job, report, options, Cache.of(job.root) if options.cache else None) as made:
        if not made:
            return None
        press_input, set_type = made.press_input, partial(made.typesetter.set, report=report)
        options.on_stage("press")
        run = editions.PressRun(press_input, made.context, set_type)
        files = run.files(options.purpose, printer, options.extract)
    press_input.cache.trim()
    if report.halted:
        return None
    galleys = dict(press_input.galleys)
    seconds = made.planning_seconds
    return Edition(
        job.name, files, press_input.flatplan, galleys, made.context, seconds, made.schedule
    )


@contextmanager
def planned(
    job: source.Job,
    report: Report,
    options: BuildOptions,
    article_store: Store | None = None,
) -> Iterator[PlannedIssue | None]:
    """Render, set and plan a job. The typesetter stays open, as press may need more type."""
    cache = Cache.of(job.root) if options.cache else Cache(None)
    context = render.RenderContext.of(job, report, cache)
    style = context.theme.house_style()
    typesetter = Typesetter(
        style, cache, options.jobs, options.progress, options.previous, options.pool
    )
    with closing(typesetter):
        folios = {} if report.draft else render.likely_folios(job)
        takes: dict[str, Take] = {}

        def start(take: Take) -> None:
            takes[take.name] = render.with_likely_fields(take, folios)
            typesetter.start_early(takes[take.name])

        prepared = render.prepare(context, article_store, start)
        yield None if report.halted else _make_up(context, prepared, takes, typesetter, options)


def _make_up(
    context: render.RenderContext,
    prepared: render.Prepared,
    takes: dict[str, Take],
    typesetter: Typesetter,
    options: BuildOptions,
) -> PlannedIssue | None:
    """Set the takes, plan the pages, add the running heads, and run the proofs."""
    report, schedule = context.report, prepared.schedule
    galleys = {} if report.draft else typesetter.set(takes.values(), report)
    options.on_stage("makeup")
    guessed = {name: take for name, take in prepared.takes.items() if take is not takes[name]}
    planner = _Planner(takes, typesetter, galleys, guessed)
    if report.draft:
        draft = DraftPlanner(context, takes, galleys, typesetter.set, dict(context.job.gaps))
        flatplan = draft.plan(schedule, planner.settle)
        context = replace(context, job=replace(context.job, gaps=draft.gaps))
    else:
        flatplan = planner.settle(schedule, report)
    if not flatplan:
        return None
    heads = render.running_heads(context, flatplan, schedule)
    takes |= {head.name: head for head in heads if head}
    galleys |= typesetter.set(dict.fromkeys(filter(None, heads)), report)
    makeup.add_furniture(flatplan, [head.name if head else None for head in heads], galleys)
    makeup.prove_layout(flatplan, galleys, schedule.place, report)
    faulty = excused(context)
    wordings = [wording for wording in prepared.wordings if wording.file not in faulty]
    makeup.prove_text(wordings, flatplan, galleys, report)
    makeup.prove_art(schedule, takes, wordings, flatplan, galleys, report, faulty)
    if report.halted:
        return None
    places = {name: take.place for name, take in takes.items()}
    press_input = PressInput(
        flatplan,
        galleys,
        typesetter.style,
        _imprint(context.job),
        places,
        context.cache,
        typesetter.jobs,
        takes,
    )
    return PlannedIssue(
        press_input, schedule, context, typesetter, planner.seconds, takes, prepared.wordings
    )


def _imprint(job: source.Job) -> Imprint:
    title, magazine = render.title_of(job), job.magazine
    link = job.words("go-to-page", page="{page}")
    if not job.issue:
        (article,) = job.articles.values()
        authors = ", ".join(author.name.plain for author in article.authors)
        return Imprint(
            title, magazine.language, authors, article.deck.plain if article.deck else "", link=link
        )
    about, when = job.issue.title or magazine.tagline, job.issue.date
    day = date(when.year, when.month or 1, when.day or 1) if when else UNDATED
    return Imprint(
        title, magazine.language, magazine.title.plain, about.plain if about else "", day, link
    )


@dataclass
class _Planner:
    takes: dict[str, Take]
    typesetter: Typesetter
    galleys: dict[str, Galley]
    guessed: dict[str, Take]  # as they were rendered, before their fields were widened on a guess
    seconds: float = field(default=0, init=False)

    def settle(self, schedule: Schedule, report: Report) -> Flatplan | None:
        """Plan the pages, widening any page-number field that is too narrow, until none is.

        Fields that were widened on a guess are first put right, or back if there is no plan.
        The plan is made again only if a galley that was reset has changed its shape.
        """
        flatplan = None
        while not report.halted:
            if flatplan is None:
                remarks, started = Report(), perf_counter()
                flatplan = plan_cache.plan(schedule, self.galleys, self.typesetter.store, remarks)
                self.seconds += perf_counter() - started
            numbers = flatplan.numbers(self.galleys) if flatplan else {}
            takes, self.guessed = self.takes | self.guessed, {}
            takes |= {it.name: it for it in render.widen_fields(takes, self.galleys, numbers)}
            if not (changed := [it for name, it in takes.items() if it != self.takes[name]]):
                report.extend(remarks.diagnostics)
                return flatplan
            self.takes |= takes
            for name, galley in self.typesetter.set(changed, report).items():
                flatplan = flatplan if galley.shape() == self.galleys[name].shape() else None
                self.galleys[name] = galley
        return None

"""The five stages, in order."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from pathlib import Path
from time import perf_counter

from pipeline import makeup, render, source
from pipeline.builder import editions
from pipeline.builder.drafts import Salvage, excused, provable
from pipeline.caching.inventory import Inventory
from pipeline.caching.store import Cache, Store
from pipeline.galley import ComposingRoom, Crew, Progress
from pipeline.model.flatplan import Flatplan
from pipeline.model.galley import Galley
from pipeline.model.printer import DEFAULT_PRINTER, printer_named
from pipeline.model.schedule import Schedule
from pipeline.press.input import UNDATED, Forme, Imprint
from pipeline.support.diagnostics import Report


@dataclass(frozen=True)
class Options:
    jobs: int = 1
    cache: bool = True
    progress: Progress = lambda done, total: None
    purpose: editions.Purpose = "screen"
    printer: str = DEFAULT_PRINTER
    extract: editions.Extract = field(default_factory=editions.Extract)
    standing: dict[str, Galley] | None = None  # kept by a process that builds again and again
    crew: Crew | None = None  # started ahead of the build


@dataclass
class Edition:
    name: str
    files: dict[str, bytes]  # by what is added to the name
    flatplan: Flatplan
    galleys: dict[str, Galley]
    desk: render.Desk
    planning_seconds: float
    schedule: Schedule

    @property
    def pdf(self) -> bytes:
        """The file that holds the pages."""
        return next(iter(self.files.values()))


@dataclass
class LockUp:
    """Pages that are planned and proved, and what they were made from."""

    forme: Forme
    schedule: Schedule
    desk: render.Desk
    room: ComposingRoom
    planning_seconds: float


def build(path: Path | None, report: Report, options: Options = Options()) -> Edition | None:
    """The finished PDFs, or None if errors halt the report. Nothing is written but the cache."""
    if options.purpose == "print":
        report.refuse_unfinished()
    root = source.find_root(path or Path()) if options.cache else None
    kept = (Inventory(root), Cache.of(root)) if root else None
    if not (job := source.read(path, report)):
        return None
    printer = printer_named(options.printer, job.magazine.printers)
    with locked_up(job, report, options, kept) as made:
        if not made:
            return None
        forme, set_type = made.forme, partial(made.room.set, report=report)
        run = editions.PressRun(forme, made.desk, set_type)
        files = run.print_off(options.purpose, printer, options.extract)
    forme.cache.trim()
    if report.halted:
        return None
    galleys = dict(forme.galleys)
    seconds = made.planning_seconds
    return Edition(job.name, files, forme.flatplan, galleys, made.desk, seconds, made.schedule)


@contextmanager
def locked_up(
    job: source.Job, report: Report, options: Options, kept: tuple[Inventory, Store] | None = None
) -> Iterator[LockUp | None]:
    """Every stage between source and press. The room stays open, since press may want more type."""
    cache = Cache.of(job.root) if options.cache else Cache(None)
    desk = render.Desk(job, report, cache)
    style = desk.theme.house_style()
    room = ComposingRoom(
        style, cache, options.jobs, options.progress, options.standing, options.crew
    )
    with closing(room):
        desk.send_down = room.put_in_hand
        schedule, _ = render.prepare(desk, kept)
        yield None if report.halted else _make_up(desk, schedule, room)


def _make_up(desk: render.Desk, schedule: Schedule, room: ComposingRoom) -> LockUp | None:
    report = desk.report
    galleys = {} if report.draft else room.set(desk.takes.values(), report)
    planner = _Planner(desk, room, galleys)
    if report.draft:
        flatplan = Salvage(desk, galleys, room.set).plan(schedule, planner.settle)
    else:
        flatplan = planner.settle(schedule, report)
    if not flatplan:
        return None
    heads = render.running_heads(desk, flatplan, schedule)
    desk.takes |= {head.name: head for head in heads if head}
    galleys |= room.set(dict.fromkeys(filter(None, heads)), report)
    makeup.add_furniture(flatplan, [head.name if head else None for head in heads], galleys)
    makeup.prove_layout(flatplan, galleys, schedule.place, report)
    wordings, faulty = provable(desk), excused(desk)
    makeup.prove_text(wordings, flatplan, galleys, report)
    makeup.prove_art(schedule, desk.takes, wordings, flatplan, galleys, report, faulty)
    if report.halted:
        return None
    places = {name: take.place for name, take in desk.takes.items()}
    forme = Forme(flatplan, galleys, room.style, _imprint(desk.job), places, desk.cache, room.jobs)
    return LockUp(forme, schedule, desk, room, planner.seconds)


def _imprint(job: source.Job) -> Imprint:
    title, magazine = render.title_of(job), job.magazine
    if not job.issue:
        (article,) = job.articles.values()
        authors = ", ".join(author.name.plain for author in article.authors)
        return Imprint(
            title, magazine.language, authors, article.deck.plain if article.deck else ""
        )
    about, when = job.issue.title or magazine.tagline, job.issue.date
    day = date(when.year, when.month or 1, when.day or 1) if when else UNDATED
    return Imprint(
        title, magazine.language, magazine.title.plain, about.plain if about else "", day
    )


@dataclass
class _Planner:
    desk: render.Desk
    room: ComposingRoom
    galleys: dict[str, Galley]
    seconds: float = field(default=0, init=False)

    def settle(self, schedule: Schedule, report: Report) -> Flatplan | None:
        """Plan, then reset whatever needs more room for a page number, until nothing does."""
        flatplan = None
        while not report.halted:
            if flatplan is None:
                remarks, started = Report(), perf_counter()
                flatplan = makeup.plan(schedule, self.galleys, remarks)
                self.seconds += perf_counter() - started
            wider = flatplan and render.widen_fields(
                self.desk.takes, self.galleys, flatplan.numbers(self.galleys)
            )
            if not wider:
                report.extend(remarks.diagnostics)
                return flatplan
            self.desk.takes |= {take.name: take for take in wider}
            for name, galley in self.room.set(wider, report).items():
                flatplan = flatplan if galley.shape() == self.galleys[name].shape() else None
                self.galleys[name] = galley
        return None

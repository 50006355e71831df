"""The five stages, in order."""

from contextlib import closing
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from pathlib import Path
from time import perf_counter

from pipeline import components, editions, makeup, source
from pipeline.cache import Cache
from pipeline.diagnostics import Report, did_you_mean
from pipeline.galley import ComposingRoom, Progress
from pipeline.model.flatplan import Flatplan
from pipeline.model.galley import Galley
from pipeline.model.printer import DEFAULT_PRINTER, Printer
from pipeline.model.schedule import Schedule
from pipeline.press.forme import UNDATED, Forme, Imprint


@dataclass(frozen=True)
class Options:
    jobs: int = 1
    cache: bool = True
    progress: Progress = lambda done, total: None
    purpose: editions.Purpose = "screen"
    printer: str = DEFAULT_PRINTER


class UnknownPrinterError(Exception):
    """Its arguments are a message and a hint."""


@dataclass
class Edition:
    name: str
    files: dict[str, bytes]  # by what is added to the name
    flatplan: Flatplan
    galleys: dict[str, Galley]
    desk: components.Desk
    planning_seconds: float

    @property
    def pdf(self) -> bytes:
        """The file that holds the pages."""
        return next(iter(self.files.values()))


def build(path: Path | None, report: Report, options: Options = Options()) -> Edition | None:
    """The finished PDFs, or None if there are errors. Nothing is written but the cache."""
    if not (job := source.read(path, report)):
        return None
    printer = _printer(job, options.printer)
    cache = Cache(job.root / "build" / "cache" if options.cache else None)
    desk = components.Desk(job, report, cache)
    schedule, style = components.prepare(desk)
    if report.failed:
        return None
    with closing(ComposingRoom(style, cache, options.jobs, options.progress)) as room:
        galleys = room.set(desk.takes.values(), report)
        planner = _Planner(schedule, desk, room, galleys)
        if report.failed or not (flatplan := planner.settle(report)):
            return None
        heads = components.running_heads(desk, flatplan, schedule)
        desk.takes |= {head.name: head for head in heads if head}
        galleys |= room.set(dict.fromkeys(filter(None, heads)), report)
        makeup.add_furniture(flatplan, [head.name if head else None for head in heads], galleys)
        makeup.prove_layout(flatplan, galleys, schedule.place, report)
        makeup.prove_text(desk.wordings, flatplan, galleys, report)
        if report.failed:
            return None
        places = {name: take.place for name, take in desk.takes.items()}
        forme = Forme(flatplan, galleys, style, _imprint(job), places, cache, options.jobs)
        set_type = partial(room.set, report=report)
        files = editions.print_off(options.purpose, printer, forme, desk, set_type)
    cache.trim()
    if report.failed:
        return None
    return Edition(job.name, files, flatplan, galleys, desk, planner.seconds)


def _printer(job: source.Job, name: str) -> Printer:
    printers = {known.casefold(): printer for known, printer in job.magazine.printers.items()}
    if not (printer := printers.get({"gray": "grey"}.get(name, name).casefold())):
        known = job.magazine.printers
        hint = did_you_mean(name, known, f"The printers: {', '.join(known)}.")
        raise UnknownPrinterError(f'no printer is called "{name}"', hint)
    return printer


def _imprint(job: source.Job) -> Imprint:
    title, magazine = components.title_of(job), job.magazine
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
    schedule: Schedule
    desk: components.Desk
    room: ComposingRoom
    galleys: dict[str, Galley]
    seconds: float = field(default=0, init=False)

    def settle(self, report: Report) -> Flatplan | None:
        """Plan, then reset whatever needs more room for a page number, until nothing does."""
        flatplan = None
        while not report.failed:
            if flatplan is None:
                remarks, started = Report(), perf_counter()
                flatplan = makeup.plan(self.schedule, self.galleys, remarks)
                self.seconds += perf_counter() - started
            wider = flatplan and components.widen_fields(
                self.desk.takes, flatplan.numbers(self.galleys)
            )
            if not wider:
                report.extend(remarks.diagnostics)
                return flatplan
            self.desk.takes |= {take.name: take for take in wider}
            for name, galley in self.room.set(wider, report).items():
                flatplan = flatplan if galley.shape() == self.galleys[name].shape() else None
                self.galleys[name] = galley
        return None

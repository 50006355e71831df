"""The five stages, in order."""

from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter

from pipeline import components, makeup, press, source
from pipeline.cache import Cache
from pipeline.diagnostics import Report
from pipeline.galley import ComposingRoom, Progress
from pipeline.model.flatplan import Flatplan
from pipeline.model.galley import Galley
from pipeline.model.schedule import Schedule


@dataclass(frozen=True)
class Options:
    jobs: int = 1
    cache: bool = True
    progress: Progress = lambda done, total: None


@dataclass
class Edition:
    name: str
    pdf: bytes
    flatplan: Flatplan
    galleys: dict[str, Galley]
    desk: components.Desk
    planning_seconds: float


def build(path: Path | None, report: Report, options: Options = Options()) -> Edition | None:
    """The finished PDF, or None if there are errors. Nothing is written but the cache."""
    if not (job := source.read(path, report)):
        return None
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
        galleys |= room.set(dict.fromkeys(filter(None, heads)), report)
    cache.trim()
    makeup.add_furniture(flatplan, [head.name if head else None for head in heads], galleys)
    makeup.prove_layout(flatplan, galleys, schedule.place, report)
    makeup.prove_text(desk.wordings, flatplan, galleys, report)
    if report.failed:
        return None
    imprint = press.Imprint(components.title_of(job), job.magazine.language)
    pdf = press.print_issue(flatplan, galleys, style, imprint, report)
    return (
        None if report.failed else Edition(job.name, pdf, flatplan, galleys, desk, planner.seconds)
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

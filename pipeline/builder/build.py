"""The five stages, in order."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pipeline import render, source
from pipeline.builder.extract import Extract, Purpose
from pipeline.caching.store import Cache, Store
from pipeline.galley import Progress, Typesetter, WorkerPool
from pipeline.galley.typesetter import KeptGalleys
from pipeline.model.copy import Take
from pipeline.model.flatplan import Flatplan
from pipeline.model.galley import Galley
from pipeline.model.printer import DEFAULT_PRINTER, printer_named
from pipeline.model.schedule import Schedule
from pipeline.support.diagnostics import Report

if TYPE_CHECKING:
    from pipeline.builder.making_up import PlannedIssue

Stage = Literal["makeup", "press"]  # those that follow the setting of type


@dataclass(frozen=True)
class BuildOptions:
    jobs: int = 1
    cache: bool = True
    progress: Progress = lambda done, total: None
    purpose: Purpose = "screen"
    printer: str = DEFAULT_PRINTER
    extract: Extract = field(default_factory=Extract)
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
        from pikepdf import Pdf

        with Pdf.open(BytesIO(self.pdf)) as pdf:
            count = len(pdf.pages)
        unit = "side" if "-booklet" in next(iter(self.files)) else "page"
        return f"{count} {unit}{'s' * (count != 1)}"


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
        from pipeline.builder.editions import PressRun

        press_input, set_type = made.press_input, partial(made.typesetter.set, report=report)
        options.on_stage("press")
        run = PressRun(press_input, made.context, set_type)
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
) -> Iterator["PlannedIssue | None"]:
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
        # Make-up and press are slow to import, so that is done while the workers set type.
        import_module("pipeline.builder.editions")
        from pipeline.builder.making_up import make_up

        on_set = partial(options.on_stage, "makeup")
        yield None if report.halted else make_up(context, prepared, takes, typesetter, on_set)

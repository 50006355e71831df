"""`hexpress build`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pipeline.caching.build_cache import BuildCache
from pipeline.cli import messages
from pipeline.cli.common import ELSEWHERE, Jobs, Sources, Strict, output_option, write
from pipeline.support import reads
from pipeline.support.cores import cores
from pipeline.support.diagnostics import Report
from pipeline.support.files import keep_previous

if TYPE_CHECKING:
    from pipeline.builder.build import BuildOptions, Edition

INTERRUPTED = 130
KEPT = "The previous PDF is as it was."


class Purpose(StrEnum):
    SCREEN = "screen"
    PROOF = "proof"
    PRINT = "print"
    BOOKLET = "booklet"


def build(
    context: typer.Context,
    path: Sources = None,
    purpose: Annotated[
        Purpose | None,
        typer.Option("--for", help="The edition. By default screen, or print with --printer."),
    ] = None,
    printer: Annotated[
        str | None, typer.Option(help="x4 (the default), x1a, rgb, grey, or the magazine's own.")
    ] = None,
    pages: Annotated[
        str | None, typer.Option(help="Only these pages, such as 14-15 or 3,I-1.")
    ] = None,
    only: Annotated[Path | None, typer.Option(help="Only the pages of this article.")] = None,
    output: Annotated[Path | None, output_option("The PDF. By default, build/NAME.pdf.")] = None,
    jobs: Jobs = None,
    no_cache: Annotated[bool, typer.Option("--no-cache", help="Set everything afresh.")] = False,
    strict: Strict = False,
    draft: Annotated[
        bool, typer.Option("--draft", help="Make a watermarked PDF in spite of errors.")
    ] = False,
    flatplan: Annotated[
        bool, typer.Option("--flatplan", help="Also draw the flatplan, as SVG beside the PDF.")
    ] = False,
) -> None:
    """Make the PDF of an issue, or of one article."""
    if output and output.suffix.lower() != ".pdf" and not output.is_dir():
        messages.fail(f"{output} is not the name of a PDF", "End the name with .pdf.", 2)
    if printer and purpose in (Purpose.SCREEN, Purpose.PROOF):
        messages.fail(f"the {purpose} edition has no printer", "Write --for print.", 2)
    purpose = purpose or (Purpose.PRINT if printer else Purpose.SCREEN)
    if draft and purpose == Purpose.PRINT:
        messages.fail(
            "a draft cannot go to the printer", "Leave out --draft, or use --for proof.", 2
        )
    kept, started = context.obj or (None, None)
    # A proof tells the time, and a draft may have failed.
    build_cache: BuildCache | None = None if no_cache or draft or purpose == Purpose.PROOF else kept
    from pipeline.galley import early_pool

    jobs = jobs or cores()
    workers = nullcontext(started) if started else early_pool(jobs)
    with _interruptible(), workers as pool, reads.recording() as record:
        from pipeline.builder.build import BuildOptions
        from pipeline.builder.extract import Extract

        options = BuildOptions(jobs, not no_cache, purpose=purpose.value, pool=pool)
        options = replace(options, printer=printer or options.printer, extract=Extract(pages, only))
        edition = make(path, report := Report(strict, draft=draft), options)
    with messages.transcribed() as said, reads.recording() as quoted:
        written = _deliver(edition, report, path, output, flatplan)
    if build_cache:
        build_cache.save(said, record | quoted, written)
    raise typer.Exit(int(report.failed))


def _deliver(
    edition: "Edition | None", report: Report, path: Path | None, output: Path | None, drawn: bool
) -> list[Path]:
    """Say what was found, and write the files. `drawn` asks for the flatplan's picture."""
    from pipeline.render import flatplan_in_brief, flatplan_picture
    from pipeline.source import root_for

    picture = flatplan_picture(edition.context, edition.flatplan) if edition and drawn else ""
    messages.show(report, root := root_for(path))
    if edition is None or report.halted:
        raise typer.Exit(1)
    target = Path.cwd() / output if output else root / "build"
    if not output or target.is_dir():
        target /= edition.file_name
    messages.say(flatplan_in_brief(edition.flatplan))
    beside = {target.with_suffix(".flatplan.svg"): picture.encode()} if picture else {}
    beside |= edition.beside(target)
    for file, data in beside.items():
        write(file, data, hint=f"{ELSEWHERE} {KEPT}")
    if not output:
        keep_previous(target, edition.pdf)
    write(target, edition.pdf, f": {edition.extent()}", f"{ELSEWHERE} {KEPT}")
    return [*beside, target]


def make(path: Path | None, report: Report, options: "BuildOptions") -> "Edition | None":
    from pipeline.builder import build as stages
    from pipeline.model.flatplan import NoSuchPageError
    from pipeline.model.printer import UnknownPrinterError

    try:
        with typesetting("Setting type") as progress:
            return stages.build(path, report, replace(options, progress=progress))
    except UnknownPrinterError as error:
        messages.fail(error.args[0], error.args[1], 2)
    except NoSuchPageError as error:
        messages.fail(str(error), "A build without --pages and --only lists the pages.", 2)


@contextmanager
def _interruptible() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        messages.fail("the build was interrupted", KEPT, INTERRUPTED)


@contextmanager
def typesetting(label: str) -> Iterator[Callable[[int, int], None]]:
    """Show progress, and end the command with a message if typesetting stops."""
    from concurrent.futures import BrokenExecutor

    from pipeline.galley import NoPangoError

    try:
        with _interruptible(), messages.progress(label) as progress:
            yield progress
    except BrokenExecutor:
        messages.fail("a process that was setting type died", f"Try --jobs 1. {KEPT}")
    except NoPangoError as error:
        messages.fail(*error.args)

"""`hexpress lock`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pipeline.cli import messages
from pipeline.cli.build import make
from pipeline.cli.common import IN_PLACE, write
from pipeline.support.cores import cores
from pipeline.support.diagnostics import Report

if TYPE_CHECKING:
    from pipeline.model.lock import Lock


def lock(
    issue: Annotated[Path | None, typer.Argument(help="By default, the current issue.")] = None,
    pages: Annotated[
        str | None, typer.Option(help="Such as 14-15 or 3,I-1. By default, all.")
    ] = None,
    release: Annotated[bool, typer.Option("--release", help="Let them move again.")] = False,
) -> None:
    """Hold approved pages still, so that edits move no other story."""
    from msgspec.structs import replace

    from pipeline import source
    from pipeline.model.flatplan import in_ranges
    from pipeline.source.lock import lock_text

    # A lock must be releasable while the issue is overset, or otherwise will not build.
    report, root = Report(), source.root_for(issue)
    job = source.read(issue, report)
    if job and not job.issue:
        messages.fail("only an issue can be locked", "Name the folder that has its issue.yaml.", 2)
    if job is None or (release and pages and not job.lock and _is_damaged(report)):
        messages.stop(report, root)
    path, held = root / job.lock_file, set(job.lock.pages if job.lock else ())
    if release:
        kept = job.lock
        held -= _named(pages, _folios(kept)) if kept and pages else held
    else:
        from pipeline.builder.build import BuildOptions
        from pipeline.makeup.lock_record import digest
        from pipeline.render.template_variables import title_in, words_in

        edition = make(issue, report := Report(), BuildOptions(cores()))
        messages.show(report, root)
        if edition is None:
            raise typer.Exit(1)
        words = {file: words_in(article) for file, article in job.articles.items()}
        made_from, record = digest(edition.schedule, edition.galleys), edition.flatplan.record
        titles = {file: title_in(article) for file, article in job.articles.items()}
        kept = record and replace(
            record, words=words, titles=titles, digest=made_from, defaults=job.defaults
        )
        held |= _named(pages, [page.folio for page in edition.flatplan.pages])
    order = [folio for folio in (kept.pages if kept else ()) if folio in held]
    if kept and order:
        text = lock_text(replace(kept, pages=tuple(order)))
        locked = f": page{'s' * (len(order) > 1)} {in_ranges(order)} locked"
        write(path, text.encode(), locked, IN_PLACE)
        return
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        messages.fail(f"{messages.nearby(path)} cannot be removed: {error.strerror}", "Delete it.")
    messages.say("No page is locked.")


def _is_damaged(report: Report) -> bool:
    return any(found.place.file.endswith(".lock") for found in report.diagnostics)


def _folios(kept: "Lock") -> list[str]:
    """Every page of the plan that was locked, and the two covers that may follow them."""
    frames = (frame.page for story in kept.stories.values() for frame in story.frames)
    known = {*kept.pages, *frames, *(ad.page for ad in kept.ads)}
    last = max((int(folio) for folio in known if folio.isdecimal()), default=0)
    return [*known, *map(str, range(1, last + 3))]


def _named(pages: str | None, folios: list[str]) -> set[str]:
    from pipeline.model.flatplan import NoSuchPageError, select

    try:
        return select(pages, folios) if pages else set(folios)
    except NoSuchPageError as error:
        messages.fail(str(error), "Write --pages 14-15, or a list such as 3,I-1.", 2)

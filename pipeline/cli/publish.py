"""`hexpress publish`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pipeline.cli import messages
from pipeline.cli.build import make
from pipeline.cli.common import IN_PLACE, Jobs, Strict, write
from pipeline.support.cores import cores
from pipeline.support.diagnostics import Report

if TYPE_CHECKING:
    from pipeline.catalogue.record import PublishedRecord


def publish(
    issue: Annotated[Path, typer.Argument(help="The issue's folder.", show_default=False)],
    force: Annotated[bool, typer.Option("--force", help="Replace an earlier record.")] = False,
    jobs: Jobs = None,
    strict: Strict = False,
) -> None:
    """Record an issue's final pages, for the indexes."""
    from pipeline.builder.build import BuildOptions
    from pipeline.catalogue.publishing import changes, record_of
    from pipeline.catalogue.record import RECORD, dump
    from pipeline.source import root_for

    if issue.suffix.lower() in (".md", ".markdown"):
        messages.fail("only an issue can be published", "Name its folder.", 2)
    report, root = Report(strict), root_for(issue)
    report.refuse_unfinished()
    edition = make(issue, report, BuildOptions(jobs or cores()))
    if edition is None or not (job := edition.context.job).issue:
        messages.stop(report, root)
    path = (root / job.issue.place.file).with_name(RECORD)
    old = _earlier(path, root, report, force)
    messages.show(report, root)
    if report.failed:
        raise typer.Exit(1)
    new = record_of(job, edition.flatplan, edition.galleys, edition.context.labels.numbered)
    if old == new:
        messages.say(f"{job.name} is already published, and nothing has changed.")
        return
    if old:
        messages.say(f"Since {job.name} was published:")
        for change in changes(old, new):
            messages.say(f"  {change}")
        if not force:
            hint = "If these are the pages that were printed, run it again with --force."
            messages.fail(f"{job.name} is already published, with other contents", hint)
    count = len(new.articles)
    write(path, dump(new), f": {count} article{'s' * (count != 1)}", IN_PLACE)


def _earlier(path: Path, root: Path, report: Report, force: bool) -> "PublishedRecord | None":
    """Read the existing record. `force` passes over damage, but never a later format."""
    from pipeline.catalogue.record import load
    from pipeline.source.assets import AssetFinder
    from pipeline.source.context import Source
    from pipeline.source.decoding import text_of

    source = Source(path.relative_to(root).as_posix(), Report(), AssetFinder(root))
    text = text_of(source) if os.path.lexists(path) else None
    old = None if text is None else load(text, source)
    faults = source.report.diagnostics
    report.extend(fault for fault in faults if not force or fault.code == "format")
    return old

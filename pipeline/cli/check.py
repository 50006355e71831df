"""`hexpress check`."""

import json

import typer

from pipeline.cli import messages
from pipeline.cli.common import JsonList, Sources, Strict
from pipeline.support.diagnostics import Report


def check(
    path: Sources = None,
    as_json: JsonList = False,
    strict: Strict = False,
) -> None:
    """List every problem in the sources, without typesetting."""
    from pipeline import render, source
    from pipeline.render.unshown import check_unshown

    report = Report(strict)
    if job := source.read(path, report, every_rule=True):
        context = render.RenderContext.of(job, report)
        check_unshown(context, render.prepare(context).uses)
    root = source.root_for(path)
    if as_json:
        listed = [
            {
                "severity": found.severity,
                "code": found.code,
                "file": messages.nearby(root / found.place.file),
                "line": found.place.line,
                "message": found.message,
                "hint": found.hint,
            }
            for found in report.diagnostics
        ]
        typer.echo(json.dumps(listed, indent=2))
    elif report.diagnostics:
        messages.show(report, root)
    else:
        messages.say("No problems found.")
    raise typer.Exit(int(report.failed))

"""What commands say on standard error: diagnostics and progress."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from time import monotonic
from typing import NoReturn

import typer

from pipeline.support.diagnostics import Report

COLOURS = {"error": "red", "warning": "yellow"}
QUOTED = 160  # characters of the source line
QUIET_SECONDS = 2
_transcripts: list[list[str]] = []


def say(text: str) -> None:
    typer.echo(text, err=True)
    for transcript in _transcripts:
        transcript.append(text)


@contextmanager
def transcribed() -> Iterator[list[str]]:
    """Collect all that is said within the block."""
    _transcripts.append([])
    try:
        yield _transcripts[-1]
    finally:
        _transcripts.pop()


def fail(message: str, hint: str, status: int = 1) -> NoReturn:
    say(f"{typer.style('error', 'red', bold=True)}: {message}\n  hint: {hint}")
    raise typer.Exit(status)


def nearby(path: Path) -> str:
    """A path as short as the user could type it."""
    return os.path.relpath(path) if path.is_relative_to(Path.cwd()) else str(path)


def show(report: Report, root: Path, anywhere: bool = False) -> None:
    """Print each diagnostic with its line. `anywhere` quotes files from outside `root` too."""
    from pipeline.source import lines_of

    @cache
    def lines(file: str) -> list[str]:
        path = (root / file).resolve()
        return lines_of(path.parent, path.name) if anywhere else lines_of(root, file)

    for found in report.diagnostics:
        file, line = found.place.file, found.place.line
        severity = typer.style(found.severity, COLOURS[found.severity], bold=True)
        say(f"{nearby(root / file)}:{line}: {severity}: {found.message}")
        if quoted := "".join(lines(file)[line - 1 : line]).rstrip():
            say(f"  {line:>4} | {quoted[:QUOTED]}{'…' if len(quoted) > QUOTED else ''}")
        say(f"  hint: {found.hint}")
    counts = [(sum(d.severity == kind for d in report.diagnostics), kind) for kind in COLOURS]
    if summary := [f"{count} {kind}{'s' * (count > 1)}" for count, kind in counts if count]:
        say(", ".join(summary))


def stop(report: Report, root: Path) -> NoReturn:
    """End the command with the diagnostics that keep it from going on."""
    show(report, root)
    raise typer.Exit(1)


@contextmanager
def progress(doing: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal; in a log, a line every few seconds."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import Progress

        # No thread refreshes it, because workers are forked while it shows.
        with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
            task = bar.add_task(doing)
            yield lambda done, total: bar.update(task, completed=done, total=total, refresh=True)
        return
    last = monotonic()

    def log(done: int, total: int) -> None:
        nonlocal last
        if monotonic() - last > QUIET_SECONDS:
            say(f"{doing}: {done / total:.0%}")
            last = monotonic()

    yield log

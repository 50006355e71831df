"""`hexpress preview`."""

import errno
import os
from contextlib import suppress
from pathlib import Path
from time import strftime
from typing import TYPE_CHECKING, Annotated

import typer

from pipeline.cli import messages
from pipeline.cli.common import Sources
from pipeline.support.diagnostics import Report

if TYPE_CHECKING:
    from pipeline.tools.preview.records import Outcome


def preview(
    path: Sources = None,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="By default 8642, or the next that is free."),
    ] = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Do not open a browser.")] = False,
) -> None:
    """Show the pages in a browser, and remake them at every save."""
    with suppress(KeyboardInterrupt):
        _serve(path, port, not no_open)
    messages.say("The preview has stopped.")


def _serve(path: Path | None, port: int | None, opening: bool) -> None:
    import webbrowser
    from threading import Thread

    from pipeline import source
    from pipeline.source.locate import target_of
    from pipeline.tools.preview import server

    if not os.path.lexists(target := target_of(path)):
        source.read(path, report := Report())
        messages.stop(report, source.root_for(path))
    try:
        listener = server.listen(port)
    except OSError as error:
        reason = (
            "it is in use" if error.errno == errno.EADDRINUSE else os.strerror(error.errno or 0)
        )
        if port is None:
            messages.fail(f"no port could be opened: {reason}", "Name a free one with --port.")
        hint = "Name another, or leave out --port to get one that is free."
        messages.fail(f"port {port} cannot be opened: {reason}", hint)

    def on_build(outcome: "Outcome") -> None:
        (report := Report()).extend(problem.found for problem in outcome.problems)
        pages = len(outcome.outline.pages) if outcome.outline else 0
        result = f"{pages} page{'s' * (pages != 1)}" if pages else "the pages could not be made"
        with suppress(OSError):  # the preview outlives whatever was reading its messages
            messages.show(report, source.root_for(target))
            messages.say(f"{strftime('%H:%M:%S')}  {result}")

    address = f"http://{server.HOST}:{listener.getsockname()[1]}/"
    messages.say(f"Previewing {messages.nearby(target)} at {address}\nPress Ctrl-C to stop.")
    if opening:  # some browsers do not return until they are closed
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
    server.serve(target, listener, on_build)

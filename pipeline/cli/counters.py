"""`hexpress counters`."""

from pathlib import Path
from typing import Annotated

import typer

from pipeline.cli import messages
from pipeline.cli.build import typesetting
from pipeline.cli.common import Sources, Strict, output_option, writing
from pipeline.support.diagnostics import Report


def counters(
    path: Sources = None,
    output: Annotated[
        Path | None, output_option("The folder. By default, build/NAME-counters.")
    ] = None,
    dpi: Annotated[int, typer.Option(min=30, max=1200, help="Pixels to the inch.")] = 300,
    strict: Strict = False,
) -> None:
    """Write a PNG of each counter face, for virtual tabletops."""
    from pipeline.source import root_for
    from pipeline.support.files import write_atomically
    from pipeline.tools import tabletop

    if output and output.is_file():
        messages.fail(f"{output} is a file", "Name a folder.", 2)
    report, root = Report(strict), root_for(path)
    with typesetting("Drawing"):
        export = tabletop.export(path, report, dpi)
    messages.show(report, root)
    if export is None:
        raise typer.Exit(1)
    folder = Path.cwd() / output if output else root / "build" / f"{export.name}-counters"
    written = 0
    for name, picture in export.pictures:
        with writing(folder / name, "Name another folder with -o."):
            write_atomically(folder / name, picture, durable=False)
        written += 1
    messages.say(f"Wrote {written} picture{'s' * (written != 1)} to {messages.nearby(folder)}")

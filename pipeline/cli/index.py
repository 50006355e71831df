"""`hexpress index`."""

import os
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from pipeline.cli import messages
from pipeline.cli.arguments import Strict
from pipeline.diagnostics import Report, did_you_mean
from pipeline.indexes.registry import FORMATS

MANIFEST = ".hexpress-files"
_BY_ENDING = {".csv": "csv", ".json": "json", ".pdf": "pdf"}
Several = list[str] | None


def index(
    path: Annotated[
        Path | None, typer.Argument(help="Anywhere in the magazine.", show_default=False)
    ] = None,
    form: Annotated[
        str | None, typer.Option("--format", help=f"{', '.join(FORMATS)}. By default, text.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="By default, standard output or else build/."),
    ] = None,
    game: Annotated[Several, typer.Option(help="Only this game. May be repeated.")] = None,
    author: Annotated[Several, typer.Option(help="Only this author. May be repeated.")] = None,
    kind: Annotated[
        Several, typer.Option("--type", help="Only this type of article. May be repeated.")
    ] = None,
    volumes: Annotated[str, typer.Option(help="Only these volumes, such as 17-20.")] = "",
    jobs: Annotated[
        int | None, typer.Option("--jobs", "-j", min=1, help="Processes. By default, one a core.")
    ] = None,
    strict: Strict = False,
) -> None:
    """Make the index of every issue, from the archive to the one in hand."""
    from pipeline import catalogue
    from pipeline.indexes.order import Order

    name = (form or _BY_ENDING.get(output.suffix.lower() if output else "", "text")).lower()
    if not (chosen := FORMATS.get(name)):
        hint = did_you_mean(name, FORMATS, f"The formats: {', '.join(FORMATS)}.")
        messages.fail(f'there is no format "{name}"', hint, 2)
    report, root, made = Report(strict), _root(path), None
    asked = catalogue.Narrowing(tuple(game or ()), tuple(author or ()), tuple(kind or ()), volumes)
    if whole := catalogue.read(root, report, chosen.unpublished):
        try:
            narrowed = catalogue.narrow(whole, asked)
        except catalogue.NarrowingError as error:
            messages.fail(error.args[0], error.args[1], 2)
        with messages.progress("Indexing") as progress:
            order = Order(narrowed, root, report, jobs or os.cpu_count() or 1, progress)
            made = import_module(chosen.module).make(order)
        if not narrowed.issues:
            messages.say("No issue has anything that fits." if whole.issues else "No issues yet.")
    messages.show(report, root)
    if made is None or report.failed:
        raise typer.Exit(1)
    if (str(output) == "-" and isinstance(made, bytes)) or not (output or chosen.name):
        typer.echo(made, nl=False)
        return
    target = Path.cwd() / output if output else root / "build" / chosen.name
    if isinstance(made, bytes) and target.is_dir():
        target /= chosen.name or f"index.{name.replace('text', 'txt')}"
    _write(target, made)


def _root(path: Path | None) -> Path:
    from pipeline.source import find_root

    if path and not os.path.lexists(path):
        messages.fail(f'there is no "{path}"', "Name the magazine's folder, or anything in it.")
    if not (root := find_root(path or Path.cwd())):
        hint = "Run it in a folder that holds issues/magazine.yaml, or name one."
        messages.fail("there is no magazine here to index", hint)
    return root


def _write(target: Path, made: bytes | dict[str, bytes]) -> None:
    from pipeline.cache import write_atomically

    try:
        if isinstance(made, bytes):
            write_atomically(target, made)
        else:
            _withdraw(target, made)
            for name, data in (made | {MANIFEST: "\n".join(made).encode()}).items():
                write_atomically(target / name, data)
    except OSError as error:
        hint = "Close it if another program has it open, or name another with -o."
        messages.fail(f"{messages.nearby(target)} cannot be written: {error.strerror}", hint)
    messages.say(f"Wrote {messages.nearby(target)}")


def _withdraw(folder: Path, made: dict[str, bytes]) -> None:
    """Removes what was written last time and is no longer wanted, and nobody else's files."""
    manifest = folder / MANIFEST
    for name in manifest.read_text("utf-8", "replace").splitlines() if manifest.is_file() else []:
        path = folder / name
        if name not in made and path.is_file() and path.resolve().is_relative_to(folder.resolve()):
            path.unlink()

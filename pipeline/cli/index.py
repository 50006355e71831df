"""`hexpress index`."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pipeline.cache import write_atomically
from pipeline.cli import messages
from pipeline.cli.arguments import Strict
from pipeline.cli.build import typesetting
from pipeline.diagnostics import Report, did_you_mean
from pipeline.indexes.folder import NotOursError, replacing
from pipeline.indexes.registry import FORMATS

if TYPE_CHECKING:
    from pipeline.indexes.order import Order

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
    report, root = Report(strict), _root(path)
    asked = catalogue.Narrowing(tuple(game or ()), tuple(author or ()), tuple(kind or ()), volumes)
    if not (whole := catalogue.read(root, report, chosen.unpublished)):
        messages.show(report, root)
        raise typer.Exit(1)
    try:
        order = Order(catalogue.narrow(whole, asked), root, report, jobs or os.cpu_count() or 1)
    except catalogue.NarrowingError as error:
        messages.fail(error.args[0], error.args[1], 2)
    if not order.catalogue.issues:
        messages.say("No issue has anything that fits." if whole.issues else "No issues yet.")
    maker, is_piped = import_module(chosen.module), str(output) == "-"
    target = Path.cwd() / output if output else root / "build" / chosen.name
    if chosen.is_folder:
        if is_piped:
            messages.fail(f"{name} is a folder of files", "Name a folder with -o.", 2)
        with _writing(target), replacing(target) as draft:
            _carry_out(partial(maker.write, folder=draft), order)
        return
    made = _carry_out(maker.make, order)
    if is_piped or not (output or chosen.name):
        typer.echo(made, nl=False)
        return
    if target.is_dir():
        target /= chosen.name or f"index.{name.replace('text', 'txt')}"
    with _writing(target):
        write_atomically(target, made)


def _root(path: Path | None) -> Path:
    from pipeline.source import find_root

    if path and not os.path.lexists(path):
        messages.fail(f'there is no "{path}"', "Name the magazine's folder, or anything in it.")
    if not (root := find_root(path or Path.cwd())):
        hint = "Run it in a folder that holds issues/magazine.yaml, or name one."
        messages.fail("there is no magazine here to index", hint)
    return root


def _carry_out(make: Callable[["Order"], Any], order: "Order") -> Any:
    """What it made, if the report has no errors."""
    with typesetting("Indexing") as progress:
        made = make(replace(order, progress=progress))
    messages.show(order.report, order.root)
    if order.report.failed:
        raise typer.Exit(1)
    return made


@contextmanager
def _writing(target: Path) -> Iterator[None]:
    try:
        yield
    except NotOursError as error:
        messages.fail(*error.args)
    except OSError as error:
        hint = "Close it if another program has it open, or name another with -o."
        messages.fail(f"{messages.nearby(target)} cannot be written: {error.strerror}", hint)
    messages.say(f"Wrote {messages.nearby(target)}")

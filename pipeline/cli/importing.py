"""`hexpress import`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pipeline.cli import messages
from pipeline.cli.new import advise

if TYPE_CHECKING:
    from pipeline.tools.importer import Imported

LISTED = 200  # remarks of one kind, or missing passages
HEADS = {"left out": "Left out", "changed": "Changed", "check": "Check", "comment": "Comments"}


def import_(
    file: Annotated[Path, typer.Argument(help="A Word (.docx), HTML or plain text file.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write to.")
    ] = Path(),
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="Of text or HTML, if it is misjudged.")
    ] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Write nothing if anything is left out or missing.")
    ] = False,
) -> None:
    """Turn a submission into an article, with its pictures beside it."""
    from pipeline.support.files import TakenError, create_all
    from pipeline.tools.importer import RefusalError, import_file
    from pipeline.tools.scaffold import next_steps

    if not os.path.isfile(file):  # noqa: PTH113 (Path.is_file raises if access is denied)
        messages.fail(f'there is no file "{file}"', "Name a Word (.docx), HTML or plain text file.")
    if os.path.isfile(output) or output.suffix.lower() == ".md":  # noqa: PTH113
        messages.fail(f"{output} is not a folder", "Name the folder for the article.", 2)
    try:
        imported = import_file(file, encoding)
    except RefusalError as error:
        messages.fail(f"{file} cannot be imported: {error.message}", error.hint)
    except OSError as error:
        message = f"{error.filename or file} cannot be read: {error.strerror}"
        messages.fail(message, "Check its permissions.")
    if strict and (imported.missing or any(r.kind == "left out" for r in imported.remarks)):
        _report(imported)
        messages.fail(f"{file} cannot be imported whole", "Without --strict, the rest is written.")
    try:
        create_all(imported.files(output))
    except TakenError as error:
        hint = (
            "Move it, rename the submission, or name another folder with -o. Nothing was written."
        )
        messages.fail(f"{error} already exists", hint)
    except OSError as error:
        hint = "Name another folder with -o. Nothing was written."
        messages.fail(f"{output} cannot be written: {error.strerror}", hint)
    _report(imported)
    count = len(imported.pictures)
    pictures = f" and {count} picture{'s' * (count > 1)}" * bool(count)
    messages.say(f"Wrote {(path := output / imported.name)}{pictures}")
    advise("See its pages: hexpress preview", path, next_steps(path))


def _report(imported: "Imported") -> None:
    for kind, head in HEADS.items():
        remarks = ((r, count) for r, count in imported.remarks.items() if r.kind == kind)
        _list(f"{head}:", [r.text + f" ({count} times)" * (count > 1) for r, count in remarks])
    if lost := sum(len(passage.split()) for passage in imported.missing):
        warning = typer.style("warning", messages.COLOURS["warning"], bold=True)
        passages = [f'"{passage[: messages.QUOTED]}"' for passage in imported.missing]
        _list(f"{warning}: the article lacks {lost:,} of {imported.words:,} words:", passages)
    else:
        messages.say(f"All {imported.words:,} words of the original are accounted for.")


def _list(head: str, lines: list[str]) -> None:
    if lines:
        more = [f"and {len(lines) - LISTED:,} more"] * (len(lines) > LISTED)
        messages.say("\n  - ".join([head, *lines[:LISTED], *more]))

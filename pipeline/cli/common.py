"""What several commands share: their arguments, and writing files with a message."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from pipeline.cli import messages

Sources = Annotated[
    Path | None,
    typer.Argument(
        help="An issue folder or one article. By default, the current issue or else the newest.",
        show_default=False,
    ),
]
Jobs = Annotated[
    int | None, typer.Option("--jobs", "-j", min=1, help="Processes. By default, one a core.")
]
Strict = Annotated[bool, typer.Option("--strict", help="Treat warnings as errors.")]
JsonList = Annotated[bool, typer.Option("--json", help="Print a JSON list.")]
ELSEWHERE = "Close it if another program has it open, or name another with -o."
IN_PLACE = "Close it if another program has it open, and see that its folder can be written."


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


def output_option(meaning: str) -> Any:
    return typer.Option("--output", "-o", help=meaning)


@contextmanager
def writing(target: Path, hint: str = ELSEWHERE) -> Iterator[None]:
    """End the command with a message if `target` cannot be written."""
    try:
        yield
    except OSError as error:
        messages.fail(f"{messages.nearby(target)} cannot be written: {error.strerror}", hint)


def write(target: Path, data: bytes, remark: str = "", hint: str = ELSEWHERE) -> None:
    from pipeline.support.files import write_atomically

    with writing(target, hint):
        write_atomically(target, data)
    messages.say(f"Wrote {messages.nearby(target)}{remark}")


def aligned(rows: list[dict[str, str]]) -> str:
    """Plain columns, which are never cut to the terminal's width. Empty ones are left out.

    Each heading starts with < or >, for the side to which its column is set.
    """
    from rich.cells import cell_len

    columns = []
    for head in rows[0] if rows else ():
        cells = [row[head] for row in rows]
        if any(cells):
            width = max(map(cell_len, [head[1:], *cells]))
            gaps = (
                (cell, " " * (width - cell_len(cell))) for cell in (head[1:], "-" * width, *cells)
            )
            columns.append([cell + gap if head[0] == "<" else gap + cell for cell, gap in gaps])
    return "".join("  ".join(line).rstrip() + "\n" for line in zip(*columns, strict=True))

"""`hexpress corrections`."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pipeline.cli import messages
from pipeline.cli.build import INTERRUPTED
from pipeline.cli.common import JsonList

if TYPE_CHECKING:
    from pipeline.tools.corrections import Correction

UNTOUCHED = "No file was changed."
LONGEST = 200  # characters of marked words that are shown


def corrections(
    pdf: Annotated[Path, typer.Argument(help="The proof, with its marks.")],
    sources: Annotated[
        Path | None,
        typer.Argument(
            help="An issue folder or one article. By default, the issue with its words."
        ),
    ] = None,
    apply: Annotated[
        bool, typer.Option("--apply", help="Make the corrections that are beyond doubt.")
    ] = False,
    as_json: JsonList = False,
) -> None:
    """List the marks on a returned proof, and make them."""
    from pipeline.source.editing import RefusedError
    from pipeline.source.editing.transaction import RollbackError, carry_out
    from pipeline.tools.corrections import plan_corrections

    try:
        listed, changes = plan_corrections(pdf, sources)
        if apply and changes.edits:
            carry_out(changes)
    except RefusedError as error:
        messages.fail(*error.args)
    except KeyboardInterrupt:
        messages.fail("the corrections were interrupted", UNTOUCHED, INTERRUPTED)
    except OSError as error:
        messages.fail(f"the corrections cannot be made: {error.strerror}", UNTOUCHED)
    except RollbackError as error:
        hint = f"Nothing is lost: put back what is in {messages.nearby(error.args[0])}."
        messages.fail(f"the corrections failed, and could not be undone: {error.__cause__}", hint)
    for each in listed:
        each.status = "applied" if apply and each.status == "ready" else each.status
    if as_json:
        typer.echo(json.dumps([asdict(each) for each in listed], indent=2))
    else:
        for line in (line for each in listed for line in _lines(each, changes.root)):
            typer.echo("".join(c if c.isprintable() else " " for c in line))
    messages.say(_summary(listed, pdf))


def _lines(each: "Correction", root: Path) -> Iterator[str]:
    place = f"{messages.nearby(root / each.file)}:{each.line}: " if each.file else ""
    by = f" by {each.author}" if each.author else ""
    yield f"{place}{each.kind} on page {each.page}{by}: {each.status}"
    words = each.words if len(each.words) <= LONGEST else f"{each.words[:LONGEST]}…"
    if each.replacement is not None:
        words = f"{words} → {each.replacement}" if words and each.replacement else words
        words = words or f"+{each.replacement}"
    if each.before or words or each.after:
        yield f"  {each.before}[{words}]{each.after}"
    remarks = [("note", each.note), *(("reply", reply) for reply in each.replies)]
    yield from (f"  {name}: {text}" for name, text in (*remarks, ("why", each.reason)) if text)


def _summary(listed: list["Correction"], pdf: Path) -> str:
    if not listed:
        return f"{pdf} has no marks. If you can see some, it was printed to PDF: ask for it saved."
    counts = Counter(each.status for each in listed)
    parts = ", ".join(f"{count} {status}" for status, count in sorted(counts.items()))
    advice = " Add --apply to make those that are ready." * ("ready" in counts)
    return f"{len(listed)} mark{'s' * (len(listed) > 1)}: {parts}.{advice}"

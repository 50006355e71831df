"""`hexpress move`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pipeline.cli import messages
from pipeline.cli.build import INTERRUPTED

if TYPE_CHECKING:
    from pipeline.tools.move import Plan

UNTOUCHED = "Everything is where it was."


def move(
    file: Annotated[Path, typer.Argument(help="The article.")],
    issue: Annotated[str, typer.Argument(help="An issue's folder, such as 28-4, or pool.")],
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Say what would be done, and do nothing.")
    ] = False,
) -> None:
    """Take an article and its files to another issue, or the pool."""
    from pipeline.tools.move import RefusedError, RollbackError, carry_out, plan_move

    try:
        plan = plan_move(file, issue, dry_run)
        if not dry_run:
            carry_out(plan)
    except RefusedError as error:
        messages.fail(*error.args)
    except KeyboardInterrupt:
        messages.fail("the move was interrupted", UNTOUCHED, INTERRUPTED)
    except OSError as error:
        names = (name for name in (error.filename, error.filename2) if name)
        where = "".join(f" ({name})" for name in names if ".moving-" not in str(name))
        messages.fail(f"{file.name} cannot be moved: {error.strerror}{where}", UNTOUCHED)
    except RollbackError as error:
        hint = f"Nothing is lost: put back what is in {messages.nearby(error.args[0])}."
        messages.fail(f"the move failed, and could not be undone: {error.__cause__}", hint)
    _print_plan(plan, dry_run)


def _print_plan(plan: "Plan", dry_run: bool) -> None:
    moved, copied = ("Would move", "Would copy") if dry_run else ("Moved", "Copied")
    for transfer in plan.transfers:
        line = f"{copied if transfer.kept_for else moved} {transfer.origin} to {transfer.target}"
        line += ", which is already the same" * transfer.is_there
        messages.say(line + f" ({transfer.kept_for} needs it too)" * bool(transfer.kept_for))
    for remark in plan.remarks:
        messages.say(remark)
    messages.show(plan.report, plan.root)
    if dry_run:
        messages.say("Nothing was changed.")

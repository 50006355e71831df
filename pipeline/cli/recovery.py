"""Before any command, clears up after one that was killed."""

import os
from pathlib import Path
from typing import Any

from typer.core import TyperGroup

from pipeline.cli import messages
from pipeline.support.files import clear_unfinished, leftovers
from pipeline.support.resources import magazine_above


class Commands(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        """Any word may be a path into a magazine, even to a file that a move has taken away."""
        if not ctx.resilient_parsing:
            paths = (Path(os.path.realpath(word)) for word in (".", *args[1:]) if "\0" not in word)
            for root in dict.fromkeys(filter(None, map(magazine_above, paths))):
                _recover(root)
        return super().resolve_command(ctx, args)


def _recover(root: Path) -> None:
    for path in leftovers(root):
        if path.name.startswith(".moving-"):
            from pipeline.tools.move.journal import recover

            for remark in recover(path):
                messages.say(remark)
        else:
            clear_unfinished(path)

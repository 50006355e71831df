"""The `hexpress` command. Each command imports its work when it runs, so `--help` is quick."""

import os
from pathlib import Path
from typing import Any

import typer
from typer.core import TyperGroup

from pipeline import __version__
from pipeline.cli import messages
from pipeline.cli.ads import ads
from pipeline.cli.build import build
from pipeline.cli.check import check, preflight
from pipeline.cli.corrections import corrections
from pipeline.cli.counters import counters
from pipeline.cli.diff import diff
from pipeline.cli.doctor import doctor, explain
from pipeline.cli.index import index
from pipeline.cli.lock import lock
from pipeline.cli.move import move
from pipeline.cli.new import import_, init, new
from pipeline.cli.preview import edit, preview
from pipeline.cli.publish import publish
from pipeline.cli.schema import schema
from pipeline.cli.stats import stats
from pipeline.support.files import clear_unfinished, leftovers
from pipeline.support.resources import magazine_above


class Commands(TyperGroup):
    """Before any command, clears up after one that was killed."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        """Recover each magazine that an argument leads into, even by a file that is gone."""
        if not ctx.resilient_parsing:
            paths = (Path(os.path.realpath(word)) for word in (".", *args[1:]) if "\0" not in word)
            for root in dict.fromkeys(filter(None, map(magazine_above, paths))):
                _recover(root)
        return super().resolve_command(ctx, args)


def _recover(root: Path) -> None:
    for path in leftovers(root):
        if path.name.startswith(".moving-"):
            from pipeline.source.editing.transaction import recover

            for remark in recover(path):
                messages.say(remark)
        else:
            clear_unfinished(path)


app = typer.Typer(
    cls=Commands,
    help="Markdown in, made-up magazine pages out.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
# In the order of an issue's life, which is how --help lists them.
app.command()(init)
app.command("import")(import_)
STAGES = (check, preview, edit, build, corrections, lock, diff, move, preflight, publish, index)
for stage in STAGES:
    app.command()(stage)
for tool in (ads, stats, counters, schema, doctor):
    app.command()(tool)
app.add_typer(new, name="new")


def _version(asked: bool) -> None:
    if asked:
        typer.echo(f"hexpress {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: bool = typer.Option(
        False, "--version", callback=_version, is_eager=True, help="Print the version."
    ),
) -> None:
    pass


def main(build_cache: object = None, pool: object = None) -> None:
    """`build` may be given its cache and its workers, which are best made before it is loaded."""
    try:
        app(prog_name="hexpress", obj=(build_cache, pool))
    except ImportError as error:
        explain(error)

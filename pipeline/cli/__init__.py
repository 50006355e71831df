"""The `hexpress` command. Each command imports its work when it runs, so `--help` is quick."""

import typer

from pipeline import __version__
from pipeline.cli.build import build
from pipeline.cli.check import check
from pipeline.cli.counters import counters
from pipeline.cli.diff import diff
from pipeline.cli.doctor import doctor, explain
from pipeline.cli.importing import import_
from pipeline.cli.index import index
from pipeline.cli.init import init
from pipeline.cli.lock import lock
from pipeline.cli.move import move
from pipeline.cli.new import new
from pipeline.cli.preflight import preflight
from pipeline.cli.preview import preview
from pipeline.cli.publish import publish
from pipeline.cli.recovery import Commands
from pipeline.cli.schema import schema
from pipeline.cli.stats import stats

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
for stage in (check, preview, build, lock, diff, move, preflight, publish, index):
    app.command()(stage)
for tool in (stats, counters, schema, doctor):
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


def main(receipt: object = None) -> None:
    try:
        app(prog_name="hexpress", obj=receipt)
    except ImportError as error:
        explain(error)

"""`hexpress new` and `hexpress init`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pipeline.cli import messages

if TYPE_CHECKING:
    from pipeline.tools.scaffold import Starter

new = typer.Typer(
    help="Write a commented starting file, which builds as it is.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


def _issue_names(incomplete: str) -> list[str]:
    from pipeline.source import find_root

    root = find_root(Path.cwd())
    folders = sorted(root.glob("issues/*/issue.yaml")) if root else []
    names = [*(path.parent.name for path in folders), "pool"]
    return [name for name in names if name.startswith(incomplete)]


Title = Annotated[str, typer.Argument(help="Its title, or the name of its file.")]
ForIssue = Annotated[
    str | None,
    typer.Option(
        "--issue",
        help="An issue, or pool. By default, the one you are in or else the current one.",
        autocompletion=_issue_names,
    ),
]


@new.command()
def issue(
    name: Annotated[
        str | None, typer.Argument(help="Such as 28-3. By default, the next.", show_default=False)
    ] = None,
) -> None:
    """Start an issue, with a cover, a contents page and an editorial."""
    from pipeline.tools import scaffold

    _print_written(write_starter(lambda: scaffold.issue(name, Path.cwd().resolve())))


@new.command()
def article(name: Title = "New Article", for_issue: ForIssue = None) -> None:
    """Start an article. It needs no magazine."""
    _start_article("article", name, for_issue)


@new.command()
def scenario(name: Title = "New Scenario", for_issue: ForIssue = None) -> None:
    """Start a scenario card, with its counters and its map."""
    _start_article("scenario", name, for_issue)


def _start_article(kind: str, name: str, for_issue: str | None) -> None:
    from pipeline.tools import scaffold

    here = Path.cwd().resolve()
    _print_written(write_starter(lambda: scaffold.article(kind, name, for_issue, here)))


def write_starter(plan: Callable[[], "Starter"]) -> "Starter":
    """Write the files, or end the command with the reason."""
    from pipeline.tools.scaffold import StarterError

    try:
        starter = plan()
        starter.write()
    except StarterError as error:
        messages.fail(*error.args)
    return starter


def _print_written(starter: "Starter") -> None:
    for path in starter.files:
        messages.say(f"Wrote {messages.nearby(path)}")
    advise("Edit it, and see its pages: hexpress build", starter.subject, starter.advice)


def advise(command: str, subject: Path, more: list[str]) -> None:
    name = messages.nearby(subject)
    first = f'{command} "{name}"' if " " in name else f"{command} {name}"
    messages.say("\n  ".join(["Next:", first, *more]))


def init(folder: Annotated[Path, typer.Argument(help="Where the magazine is to be.")]) -> None:
    """Start a magazine, with a first issue that builds as it is."""
    from pipeline.tools import scaffold

    write_starter(lambda: scaffold.magazine(folder))
    messages.say(f"Started a magazine in {folder}. Go there and run: hexpress build")

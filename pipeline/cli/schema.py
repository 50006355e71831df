"""`hexpress schema`."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from pipeline.cli import messages
from pipeline.cli.common import output_option, write

# Where each schema applies, as the YAML language server wants to be told.
FILES = {
    "magazine": "issues/magazine.yaml",
    "games": "issues/games.yaml",
    "issue": "issues/*/issue.yaml",
}


class Kind(StrEnum):
    MAGAZINE = "magazine"
    GAMES = "games"
    ISSUE = "issue"
    ARTICLE = "article"


def schema(
    kind: Annotated[
        Kind | None, typer.Argument(help="Print only this one.", show_default=False)
    ] = None,
    output: Annotated[
        Path | None, output_option("A folder. By default, the magazine's schemas/.")
    ] = None,
) -> None:
    """Write JSON Schemas, for text editors that check YAML."""
    from pipeline.source import find_root
    from pipeline.source.schema import schema_of

    root = find_root(Path.cwd()) or Path.cwd()
    kinds = [kind] if kind else list(Kind)
    texts = {name: json.dumps(schema_of(name, root), indent=2) + "\n" for name in kinds}
    if kind and not output:
        typer.echo(texts[kind], nl=False)
        return
    folder = Path.cwd() / output if output else root / "schemas"
    settings = {}
    for name, text in texts.items():
        write(path := folder / f"{name}.schema.json", text.encode())
        if name in FILES:
            is_near = path.is_relative_to(root)
            address = f"./{path.relative_to(root).as_posix()}" if is_near else path.as_uri()
            settings[address] = FILES[name]
    if settings:
        messages.say(
            "Give your editor's YAML language server this setting (.vscode/settings.json):"
        )
        messages.say(json.dumps({"yaml.schemas": settings}, indent=2))

"""`hexpress init`."""

from pathlib import Path
from typing import Annotated

import typer

from pipeline.cli import messages
from pipeline.cli.new import begin


def init(folder: Annotated[Path, typer.Argument(help="Where the magazine is to be.")]) -> None:
    """Start a magazine, with a first issue that builds as it is."""
    from pipeline.tools import scaffold

    begin(lambda: scaffold.magazine(folder))
    messages.say(f"Started a magazine in {folder}. Go there and run: hexpress build")

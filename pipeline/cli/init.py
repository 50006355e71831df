"""`hexpress init`."""

from pathlib import Path
from typing import Annotated

import typer

from pipeline.cli import messages


def init(folder: Annotated[Path, typer.Argument(help="Where the magazine is to be.")]) -> None:
    """Start a magazine, with a first issue that builds as it is."""
    from pipeline.resources import BUNDLED

    starter = BUNDLED / "templates" / "starter"
    files = {
        folder / "issues" / path.relative_to(starter): path.read_bytes()
        for path in sorted(starter.rglob("*"))
        if path.is_file()
    }
    try:
        if taken := [path for path in files if path.exists() or path.is_symlink()]:
            messages.fail(f"{taken[0]} already exists", "Name a new folder; nothing was changed.")
        if not (folder / ".gitignore").exists():
            files[folder / ".gitignore"] = b"/build/\n"
        for path, data in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
    except OSError as error:
        messages.fail(f"{folder} cannot be written: {error.strerror}", "Name another folder.")
    messages.say(f"Started a magazine in {folder}. Go there and run: hexpress build")

"""A folder of output, which changes all at once or not at all."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pipeline.support.files import replacing_folder

MANIFEST = ".hexpress-site.json"  # every file that we wrote, and so may remove


class NotOursError(Exception):
    """Its arguments are a message and a hint."""


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """An empty folder, which takes the place of `target` unless something is raised.

    Whatever else was put into an earlier site, such as a CNAME or a .git, is carried over.
    """
    target = target.resolve()
    with replacing_folder(target) as draft:
        written = _written(target)
        yield draft
        files = (path for path in draft.rglob("*") if path.is_file())
        names = sorted(path.relative_to(draft).as_posix() for path in files)
        (draft / MANIFEST).write_text(json.dumps(names, indent=0), "utf-8")
        if target.exists():
            _carry_over(target, draft, written)
            shutil.copymode(target, draft)


def _written(target: Path) -> set[str]:
    """The files of the earlier site, and its folders."""
    if not target.exists() or (target.is_dir() and not any(target.iterdir())):
        return set()
    try:
        files = [Path(name) for name in json.loads((target / MANIFEST).read_text("utf-8"))]
    except (OSError, ValueError, TypeError) as error:
        message = f"{target} is there already, and is not a site that Hexpress wrote"
        raise NotOursError(message, "Name a new or an empty folder with -o.") from error
    return {MANIFEST, *(path.as_posix() for file in files for path in (file, *file.parents))}


def _carry_over(old: Path, new: Path, written: set[str], within: str = "") -> None:
    """By copying, so that the earlier site is whole until the last moment."""
    for path in (old / within).iterdir():
        name = path.relative_to(old).as_posix()
        is_folder, copy = path.is_dir() and not path.is_symlink(), new / name
        if is_folder and (name in written or copy.is_dir()):
            _carry_over(old, new, written, name)
        elif name not in written:
            if copy.exists():
                message = f"{path} was not written by Hexpress, and the site needs its name"
                raise NotOursError(message, "Move it, or give it another name.")
            copy.parent.mkdir(parents=True, exist_ok=True)
            if is_folder:
                shutil.copytree(path, copy, symlinks=True)
            else:
                shutil.copy2(path, copy, follow_symlinks=False)

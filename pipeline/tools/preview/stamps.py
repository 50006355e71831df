"""Which files a build used, and whether any of them has changed since."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pipeline.caching.inventory import is_litter
from pipeline.source.assets import PICTURES
from pipeline.support.resources import BUNDLED, PACKAGE
from pipeline.tools.preview.records import Stamps

OWN_FOLDERS = ("issues", "templates", "fonts")
SOURCES = (".md", ".markdown", ".yaml", ".csv", ".tsv", ".xlsx", ".xls", ".ods", *PICTURES)
READS = ("open", "os.listdir", "os.scandir")


def stamp(path: str) -> object:
    """What differs once a file is saved or a folder's entries change. None if it is not there."""
    try:
        found = os.stat(path)  # noqa: PTH116 (this runs for every file, at every save)
        if not stat.S_ISDIR(found.st_mode):
            return found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino
        with os.scandir(path) as entries:
            return {
                entry.name: entry.is_symlink() and os.path.realpath(entry)
                for entry in entries
                if not (is_litter(entry.name) or entry.name in ("build", "__pycache__"))
            }
    except (OSError, ValueError):
        return None


def stamps_of(paths: Iterable[str | Path]) -> Stamps:
    return {str(path): stamp(str(path)) for path in paths}


def changed(stamps: Stamps) -> list[str]:
    return [path for path, was in stamps.items() if stamp(path) != was]


def landmarks(target: Path, root: Path) -> list[Path]:
    """What decides a build without being read, if only by not being there yet."""
    settings = (folder / "issues" / "magazine.yaml" for folder in (target, *target.parents))
    return [target, root, *(root / name for name in OWN_FOLDERS), *settings]


def suspects(target: Path, root: Path) -> list[Path]:
    """A build that crashes or hangs cannot say what it read. These are the likeliest to mend it."""
    folder = target if os.path.isdir(target) else target.parent  # noqa: PTH112 (it never raises)
    sources = (path for path in folder.glob("[!.]*") if path.suffix.lower() in SOURCES)
    return [*sources, *root.glob("templates/**/[!.]*"), *root.glob("fonts/[!.]*")]


class Tracer:
    """Stamps each source as it is opened, so that no reader has to say what it read."""

    def __init__(self) -> None:
        self._stamps: Stamps | None = None
        self._within: tuple[str, ...] = ()
        self._without: tuple[str, ...] = ()
        sys.addaudithook(self._hear)

    @contextmanager
    def tracing(self, root: Path) -> Iterator[Stamps]:
        self._within = _prefixes(root, BUNDLED / "templates", BUNDLED / "fonts")
        ours = (root / "build", PACKAGE, Path(sys.prefix), Path(sys.base_prefix))
        self._without = _prefixes(*(path for path in ours if not root.is_relative_to(path)))
        self._stamps = {}
        try:
            yield self._stamps
        finally:
            self._stamps = None

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        stamps = self._stamps
        if event not in READS or stamps is None or not isinstance(arguments[0], str | Path):
            return
        path = str(arguments[0])
        prefix = path + os.sep
        if path not in stamps and prefix.startswith(self._within):
            if prefix.startswith(self._without):
                return
            stamps[path] = None  # stamping a folder lists it, which is heard too
            stamps[path] = stamp(path)


def _prefixes(*folders: Path) -> tuple[str, ...]:
    return tuple(str(folder).rstrip(os.sep) + os.sep for folder in folders)

"""The state of every file that a build could read, found without reading them."""

import os
import re
import sys
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from pipeline.support.resources import BUNDLED, PACKAGE, digest

MOST_FILES = 30_000  # to look at more would take as long as a cached build
# A file can be saved twice within one tick of a disk's clock, so a recent one is also read.
RECENT_SECONDS = 3
TOOLS = re.compile(r"\.(git|hg|svn|verapdf|hypothesis|\w+_cache)|__pycache__|node_modules|\.?venv")


def state_of(stat: os.stat_result) -> list[int]:
    return [stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_ino]


def is_litter(name: str) -> bool:
    """What editors leave beside the sources."""
    return name.startswith((".", "~$", "#")) or name.endswith(("~", ".swp", ".tmp"))


def is_idle(path: str) -> bool:
    """Litter, or a PDF such as a build's own: it matters only if the sources name it."""
    return path.endswith(".pdf") or is_litter(path.replace(os.sep, "/").rpartition("/")[2])


def _files(folder: str, spared: str = "") -> Iterator[tuple[str, os.stat_result]]:
    with suppress(OSError), os.scandir(folder) as listing:
        for entry in sorted(listing, key=lambda entry: entry.name):
            if not entry.is_dir(follow_symlinks=False):
                with suppress(OSError):
                    yield entry.path, entry.stat()
            elif entry.path != spared and not TOOLS.fullmatch(entry.name):
                yield from _files(entry.path)


def contents(paths: Iterable[str]) -> dict[str, str]:
    found = {}
    for path in map(Path, paths):
        with suppress(OSError):
            found[str(path)] = digest(path.read_bytes()) if path.is_file() else ""
    return found


class Inventory:
    """Of a magazine and of Hexpress. Take it before the sources are read."""

    def __init__(self, root: Path) -> None:
        self.root = root
        files = list(islice(_files(str(root), str(root / "build")), MOST_FILES))
        self._complete = len(files) < MOST_FILES
        for folder in (PACKAGE, BUNDLED / "templates", BUNDLED / "fonts"):
            files += _files(str(folder))
        # Installing or upgrading a library touches the folder that holds it.
        libraries = [path for path in map(Path, sys.path) if path.name.endswith("-packages")]
        self._files = files + [(str(path), path.stat()) for path in libraries if path.exists()]
        since = time.time() - RECENT_SECONDS
        self._recent = contents(path for path, stat in files if stat.st_mtime > since)

    def states(self, but: Collection[str] = ()) -> str:
        """A digest. While it and the `recent` files are the same, so is every file."""
        states = [(path, state_of(stat)) for path, stat in self._files if path not in but]
        return digest(ascii(states).encode())

    def recent(self, but: Collection[str] = ()) -> dict[str, str]:
        return {path: held for path, held in self._recent.items() if path not in but}

    def bystanders(self, read: Iterable[str]) -> set[str]:
        """The idle files, but for those that the sources name."""
        idle = {path for path, _ in self._files if is_idle(path)}
        return idle - {str(self.root / file) for file in read}

    def covers(self, root: Path, read: Iterable[str]) -> bool:
        """Whether these files of a magazine were among those looked at."""
        folders = (file.split("/")[:-1] for file in read)
        return (
            root == self.root
            and self._complete
            and not any(
                parts[:1] == ["build"] or any(map(TOOLS.fullmatch, parts)) for parts in folders
            )
        )

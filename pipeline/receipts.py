"""Knows that a build would change nothing, without importing what it would take to find out.

A receipt holds the state of every file of the magazine and of Hexpress when a build began, the
state of what it wrote, and what it said.
"""

import json
import os
import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from pipeline.cache import Cache
from pipeline.resources import BUNDLED, PACKAGE, digest

MOST_FILES = 30_000  # to look at more would take as long as a cached build
# A file can be saved twice within one tick of a disk's clock, so a recent one is also read.
RECENT_SECONDS = 3
TOOLS = re.compile(r"\.(git|hg|svn|verapdf|hypothesis|\w+_cache)|__pycache__|node_modules|\.?venv")


def _state(stat: os.stat_result) -> tuple[int, ...]:
    return stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_ino


def _files(folder: str, spared: str = "") -> Iterator[tuple[str, os.stat_result]]:
    with suppress(OSError), os.scandir(folder) as listing:
        for entry in sorted(listing, key=lambda entry: entry.name):
            if not entry.is_dir(follow_symlinks=False):
                with suppress(OSError):
                    yield entry.path, entry.stat()
            elif entry.path != spared and not TOOLS.fullmatch(entry.name):
                yield from _files(entry.path)


def magazine_of(path: Path) -> Path | None:
    start = Path(os.path.realpath(path))
    with suppress(OSError):
        above = (start, *start.parents)
        return next(
            (folder for folder in above if (folder / "issues/magazine.yaml").exists()), None
        )
    return None


class Receipt:
    def __init__(self, root: Path, request: str) -> None:
        """Take it before the sources are read. `request` is all else that decides the result."""
        self.root, self.cache = root, Cache(root / "build" / "cache")
        self.key = digest(f"receipt {request}".encode(errors="replace"))
        files = list(islice(_files(str(root), str(root / "build")), MOST_FILES))
        self._complete = len(files) < MOST_FILES
        for folder in (PACKAGE, BUNDLED / "templates", BUNDLED / "fonts"):
            files += _files(str(folder))
        # Installing or upgrading a library touches the folder that holds it.
        libraries = [path for path in map(Path, sys.path) if path.name.endswith("-packages")]
        files += [(str(path), path.stat()) for path in libraries if path.exists()]
        self._inputs = digest(ascii([(path, _state(stat)) for path, stat in files]).encode())
        since = time.time() - RECENT_SECONDS
        self._recent = _contents(path for path, stat in files if stat.st_mtime > since)

    def earlier(self) -> list[str] | None:
        """What the same build said, if what it wrote is still there and still right."""
        with suppress(OSError, ValueError, KeyError, TypeError):
            kept = json.loads(self.cache.get(self.key) or b"")
            outputs = {path: list(_state(Path(path).stat())) for path in kept["outputs"]}
            same = kept["inputs"] == self._inputs and kept["outputs"] == outputs
            if same and kept["recent"] == _contents(kept["recent"]):
                return list(map(str, kept["said"]))
        return None

    def sign(self, said: list[str], written: list[Path], read: Iterable[str]) -> None:
        """`read` is the pictures that the build used, which must all have been seen."""
        folders = (Path(file).parent.parts for file in read)
        unseen = any(
            parts[:1] == ("build",) or any(map(TOOLS.fullmatch, parts)) for parts in folders
        )
        if self._complete and not unseen:
            with suppress(OSError):
                outputs = {str(path): _state(path.stat()) for path in written}
                kept = {"inputs": self._inputs, "recent": self._recent, "outputs": outputs}
                self.cache.put(self.key, json.dumps(kept | {"said": said}).encode())


def _contents(paths: Iterable[str]) -> dict[str, str]:
    found = {}
    for path in map(Path, paths):
        with suppress(OSError):
            found[str(path)] = digest(path.read_bytes()) if path.is_file() else ""
    return found

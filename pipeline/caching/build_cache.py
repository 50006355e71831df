"""Knows that a build would change nothing, without importing what it would take to find out.

A receipt holds the inventory with which a build began, the state of what it wrote, and what it
said.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pipeline.caching.inventory import Inventory, contents, state_of
from pipeline.caching.store import Cache
from pipeline.support.resources import digest


class BuildCache:
    def __init__(self, root: Path, request: str) -> None:
        """Take it before the sources are read. `request` is all else that decides the result."""
        self.cache = Cache.of(root)
        self.key = digest(f"receipt {request}".encode(errors="replace"))
        self._inventory = Inventory(root)

    def earlier(self) -> list[str] | None:
        """What the same build said, if what it wrote is still there and still right."""
        with suppress(OSError, ValueError, KeyError, TypeError):
            kept = json.loads(self.cache.get(self.key) or b"")
            outputs = {path: state_of(Path(path).stat()) for path in kept["outputs"]}
            same = kept["inputs"] == self._inventory.states() and kept["outputs"] == outputs
            if same and kept["recent"] == contents(kept["recent"]):
                return list(map(str, kept["said"]))
        return None

    def sign(self, said: list[str], written: list[Path], root: Path, read: Iterable[str]) -> None:
        """`read` is the files of the magazine that the build used."""
        if self._inventory.covers(root, read):
            with suppress(OSError):
                outputs = {str(path): state_of(path.stat()) for path in written}
                kept = {"inputs": self._inventory.states(), "recent": self._inventory.recent()}
                self.cache.put(
                    self.key, json.dumps(kept | {"outputs": outputs, "said": said}).encode()
                )

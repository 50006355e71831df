"""What the warm process keeps from one build for the next, while only articles change."""

import os
from pathlib import Path

from pipeline.caching.inventory import Inventory, contents
from pipeline.caching.store import Memory
from pipeline.source import Job, find_root
from pipeline.source.parse_cache import ParseCache
from pipeline.tools.preview.records import Stamps
from pipeline.tools.preview.stamps import stamps_of


class WarmCache:
    def __init__(self) -> None:
        self.readings, self.matter = ParseCache(), Memory()
        self.inventory: Inventory | None = None
        self._stamps: Stamps = {}
        self._articles: set[str] = set()
        self._named: set[str] = set()

    def renewed(self, target: Path) -> "WarmCache":
        """Itself if it still holds, and else an empty one. Ask before the sources are read."""
        stamps = stamps_of(self._stamps)
        root = find_root(target) if os.path.isdir(target) else None  # noqa: PTH112 (never raises)
        now, then = Inventory(root) if root else None, self.inventory
        if now and then and self._is_unchanged(then, now):
            self.inventory, self._stamps = now, stamps
            return self
        fresh = WarmCache()
        fresh.inventory = now
        return fresh

    def _is_unchanged(self, then: Inventory, now: Inventory) -> bool:
        but = self._articles | then.bystanders(self._named) | now.bystanders(self._named)
        recent = then.recent(but)
        return now.states(but) == then.states(but) and contents(recent) == recent

    def note(self, job: Job) -> None:
        """Which files are articles. Nothing is carried over if it names one that is not watched."""
        self._articles = {str(job.root / file) for file in job.articles}
        self._named = job.files
        if self.inventory and not self.inventory.covers(job.root, job.files):
            self.inventory = None

    def with_earlier(self, stamps: Stamps) -> Stamps:
        """What is carried over opens no files, but still depends on those it was made from."""
        self._stamps = stamps | self._stamps
        return self._stamps

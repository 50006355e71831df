"""The build cache: finds that a build would change nothing, without importing the stages."""

import json
from collections.abc import Iterable
from pathlib import Path

from pipeline.caching.entries import key_for, pack, recall
from pipeline.caching.store import Cache
from pipeline.support import reads


class BuildCache:
    """The messages of one command, kept with the record of all that it read and wrote."""

    def __init__(self, root: Path, request: object) -> None:
        """`request` is all that decides the result, besides the code and what will be read."""
        self._cache, self._key = Cache.of(root), key_for("build", request)

    def messages(self) -> list[str]:
        """What the same build said, or nothing if its sources or its outputs have changed."""
        kept = recall(self._cache.get(self._key), reads.Checker())
        return list(json.loads(kept)) if kept else []

    def save(self, messages: list[str], record: reads.Record, written: Iterable[Path]) -> None:
        files = {*reads.of_files(record), *map(reads.stamp, written)}
        self._cache.put(self._key, pack(files, json.dumps(messages).encode()))

"""Keeps compiled templates, since compiling one takes far longer than rendering it.

They are code, so they never go in a magazine's `build/cache`, which may have come from a stranger.
The built-in ones are kept with Python's bytecode of this package, and trusted as far as that is.
A magazine's own are kept only in memory.
"""

import os
from importlib.util import cache_from_source
from pathlib import Path
from types import CodeType

from jinja2.bccache import Bucket, BytecodeCache

from pipeline.caching.entries import key_for
from pipeline.caching.store import Cache
from pipeline.support.reads import digest
from pipeline.support.resources import BUNDLED


class CompiledTemplates(BytecodeCache):
    """Jinja takes an entry only if the same code and libraries made it, of the same text."""

    def __init__(self, built_in: Path, folder: Path) -> None:
        self._built_in, self._disk = f"{built_in}{os.sep}", Cache(folder)
        self._memory: dict[str, tuple[str, CodeType | None]] = {}  # with its checksum
        self._lasting: set[str] = set()

    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        key = super().get_cache_key(name, filename)
        if filename and filename.startswith(self._built_in):
            self._lasting.add(key)
        return key

    def get_source_checksum(self, source: str) -> str:
        return key_for(digest(source.encode()))

    def load_bytecode(self, bucket: Bucket) -> None:
        if (known := self._memory.get(bucket.key)) and known[0] == bucket.checksum:
            bucket.code = known[1]
        elif bucket.key in self._lasting:
            bucket.bytecode_from_string(self._disk.get(bucket.key) or b"")
            self._memory[bucket.key] = bucket.checksum, bucket.code

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._memory[bucket.key] = bucket.checksum, bucket.code
        if bucket.key in self._lasting:
            self._disk.put(bucket.key, bucket.bytecode_to_string())


COMPILED = CompiledTemplates(
    BUNDLED / "templates", Path(cache_from_source(__file__)).with_suffix("")
)

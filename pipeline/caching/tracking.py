"""Records reads of values that are in memory, such as what one article sees of another.

A cached article could depend on the files from which the others were parsed, but then every edit
would invalidate every article. So a value that many use is *tracked*: its user records only a
fingerprint of the value itself, and stays valid if an edit leaves that value as it was.
"""

import pickle
from collections.abc import Callable, Iterator, Mapping
from contextvars import copy_context
from functools import cache
from io import BytesIO
from typing import TypeVar

from pipeline.support.reads import Read, Record, digest, note, replay

T = TypeVar("T")


class Tracker:
    """The tracked values of one build."""

    def __init__(self) -> None:
        self._outside = copy_context()
        self._sources: dict[str, Callable[[str], Read]] = {}
        self._declared: dict[tuple[str, str], Read] = {}

    def apart(self, make: Callable[[], T]) -> T:
        """Call `make` so that only the recordings that enclose the whole build hear its reads."""
        return self._outside.copy().run(make)

    def track(self, kind: str, make: Callable[[str], T]) -> Callable[[str], T]:
        """`make`, called once for each key, with every use of its result recorded."""

        @cache
        def made(key: str) -> tuple[T, Read]:
            value = self.apart(lambda: make(key))
            return value, Read(kind, key, "", _fingerprint(value))

        def get(key: str) -> T:
            value, read = made(key)
            note(read)
            return value

        self._sources[kind] = lambda key: made(key)[1]
        return get

    def declare(self, kind: str, key: str, fingerprint: str) -> Read:
        """The read to `note` at each use of a value whose fingerprint is known already."""
        read = self._declared[kind, key] = Read(kind, key, "", fingerprint)
        return read

    def again(self, read: Read) -> Read:
        """An earlier build's read of a value, with this build's answer."""
        if source := self._sources.get(read.kind):
            return source(read.subject)
        return self._declared.get(read[:2], read._replace(answer=""))


def _fingerprint(value: object) -> str:
    """A pickle leaves nothing out, as a repr may. It is only hashed, and never loaded."""
    pickler = pickle.Pickler(packed := BytesIO())
    pickler.fast = True  # or it would tell equal strings from identical ones
    pickler.dump(value)
    return digest(packed.getvalue())


class RecordedMapping(Mapping[str, T]):
    """Values that were made together. To use one is to repeat the reads that made them.

    Its keys are not recorded, so a cache must have those in its own key.
    """

    def __init__(self, items: dict[str, T], record: Record) -> None:
        self._items, self._record = items, record

    def __getitem__(self, key: str) -> T:
        value = self._items[key]
        replay(self._record)
        return value

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

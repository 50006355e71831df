"""The key and the layout of a cache entry, which is a result with the record of what it read."""

import json
import os
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from pipeline.support import reads
from pipeline.support.resources import PACKAGE


def key_for(*request: object) -> str:
    """The key of the result that today's code makes of `request`, whose repr must say all of it."""
    return reads.digest(ascii((_code(), request)).encode())


def pack(record: reads.Record, data: bytes) -> bytes:
    return json.dumps(list(record)).encode() + b"\n" + data


def unpack(entry: bytes) -> tuple[reads.Record, bytes]:
    head, _, data = entry.partition(b"\n")
    return {reads.Read(*read) for read in json.loads(head)}, data


def recall(entry: bytes | None, checker: reads.Checker) -> bytes | None:
    """An entry's result, if its record is still valid. The open recordings then get that record."""
    try:
        record, data = unpack(entry or b"")
    except (ValueError, TypeError):
        return None
    return data if checker.accept(record) else None


@cache
def _code() -> str:
    """The fingerprint of Hexpress's own files and of its libraries."""
    # Installing or upgrading a library touches the folder that holds it.
    libraries = [reads.stamp(path) for path in sys.path if path.endswith("-packages")]
    return reads.digest(ascii((libraries, sorted(_stamps(str(PACKAGE))))).encode())


def _stamps(folder: str) -> Iterator[tuple[str, str, bytes]]:
    """The path and stamp of each file, and the bytes of one that is too recent for a stamp."""
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.startswith((".", "__pycache__")):
                continue
            if entry.is_dir():
                yield from _stamps(entry.path)
            elif entry.is_file():
                recent = Path(entry).read_bytes() if reads.is_recent(entry.stat()) else b""
                yield entry.path, reads.stamp_of(entry.stat()), recent

"""Unpacks streams, none beyond a stated size."""

from typing import Any

from pikepdf import Stream, StreamDecodeLevel

from pipeline.press.preflight.objects import DamageError

MEGABYTE = 1 << 20


def unpacked(stream: Any, most: int = 16 * MEGABYTE) -> bytes:
    if not isinstance(stream, Stream):
        raise DamageError("a stream is missing")
    return stream.read_bytes(StreamDecodeLevel.specialized)[:most]

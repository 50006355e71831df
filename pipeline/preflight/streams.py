"""Unpacks streams, and bounds the work that one file can ask for."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from pikepdf import PikepdfError, Stream, StreamDecodeLevel
from pikepdf.settings import set_qpdf_limits

from pipeline.preflight import objects
from pipeline.preflight.objects import DamageError

MEGABYTE = 1 << 20
LZW_GAIN = 1400  # the most that LZW can expand; qpdf has no limit for it
LZW = {"LZWDecode", "LZW"}
TEXT_CODINGS = {"ASCII85Decode", "A85", "ASCIIHexDecode", "AHx"}
MOST_STEPS = 20_000_000  # some twenty times what a 64-page issue takes


@dataclass
class WorkBudget:
    """A step is about one operator read, or one shape judged."""

    steps: int = MOST_STEPS

    def spend(self, steps: int) -> None:
        if steps > self.steps:
            raise DamageError("the drawing is too intricate to inspect")
        self.steps -= steps


@contextmanager
def bounded(most: int) -> Iterator[None]:
    before = set_qpdf_limits(
        flate_max_memory=most, png_max_memory=most, run_length_max_memory=most, tiff_max_memory=most
    )
    try:
        yield
    finally:
        set_qpdf_limits(**before)  # type: ignore[arg-type]


def filters(stream: Any) -> list[str]:
    return [objects.name(coding) for coding in objects.members(objects.entry(stream, "/Filter"))]


def unpacked(stream: Any, most: int = 32 * MEGABYTE) -> bytes:
    if not isinstance(stream, Stream):
        raise DamageError("a stream is missing")
    try:
        packings = [coding for coding in filters(stream) if coding not in TEXT_CODINGS]
        if LZW.intersection(packings) and (
            len(packings) > 1 or len(stream.read_raw_bytes()) * LZW_GAIN > 512 * MEGABYTE
        ):
            raise DamageError("a stream is packed with LZW, and is too large to inspect")
        with bounded(most):
            return stream.read_bytes(StreamDecodeLevel.specialized)
    except (PikepdfError, RuntimeError) as error:
        raise DamageError("a stream is corrupt, or unpacks to an unreasonable size") from error

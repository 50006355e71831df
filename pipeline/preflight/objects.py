"""Reads PDF objects that may be missing, or of any type at all."""

from decimal import Decimal
from typing import Any

from pikepdf import Array, Dictionary, Name, PikepdfError, Stream

from pipeline.preflight.geometry import IDENTITY, Box, Matrix, around

LONGEST_NAME = 60


class DamageError(Exception):
    """The message says what cannot be read."""


# What comes of taking a damaged file at its word.
MALFORMED = (
    PikepdfError,
    ArithmeticError,
    AttributeError,
    LookupError,
    RuntimeError,
    TypeError,
    ValueError,
)


def entry(holder: Any, *keys: str) -> Any:
    """The value at the end of a chain of keys, or None."""
    for key in keys:
        if not isinstance(holder, Dictionary | Stream):
            return None
        holder = holder.get(key)
    return holder


def members(value: Any) -> list[Any]:
    """An array's items, or else the one value that stands for an array of one."""
    if isinstance(value, Array):
        return list(value.as_list())
    return [] if value is None else [value]


def number(value: Any, default: float = 0) -> float:
    return float(value) if isinstance(value, int | float | Decimal) else default


def numbers(value: Any) -> list[float]:
    return [number(item) for item in members(value)]


def pairs(value: Any) -> list[tuple[float, float]]:
    listed = numbers(value)
    return list(zip(listed[::2], listed[1::2], strict=False))


def name(value: Any) -> str:
    """Without its slash, and fit to be quoted; empty for anything but a name."""
    if not isinstance(value, Name):
        return ""
    return printable(bytes(value)[1:].decode(errors="replace"))


def printable(text: str) -> str:
    shown = "".join(filter(str.isprintable, text[:LONGEST_NAME]))
    return shown + "…" * (len(text) > LONGEST_NAME)


def box(value: Any) -> Box | None:
    corners = numbers(value)
    return around(corners) if len(corners) == 4 else None


def matrix(value: Any) -> Matrix:
    if len(listed := numbers(value)) != 6:
        return IDENTITY
    a, b, c, d, e, f = listed
    return a, b, c, d, e, f

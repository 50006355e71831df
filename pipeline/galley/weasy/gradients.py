"""Stops an SVG's repeating gradients before they use up the memory.

WeasyPrint writes out every repeat. How many there are depends on the box of the shape that is
filled, which nothing knows until it is painted, so `pictures` can only estimate it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import hypot
from typing import Any

from weasyprint.logger import LOGGER

from pipeline.pictures.svg import MAX_ELEMENTS

_left: ContextVar[list[float]] = ContextVar("stops")


@contextmanager
def budget() -> Iterator[None]:
    """Allow a drawing so many gradient stops, which the drawings within it share."""
    token = _left.set(_left.get([MAX_ELEMENTS]))
    try:
        yield
    finally:
        _left.reset(token)


def linear(spread: str, positions: list[float], colours: list[Any], *geometry: Any) -> str:
    """The spread, or "pad" if it costs too much. The arguments are `spread_linear_gradient`'s."""
    if spread not in ("repeat", "reflect"):
        return spread
    x1, y1, x2, y2, (left, top, width, height), matrix = geometry
    (x, y), (far_x, far_y) = matrix.transform_point(x1, y1), matrix.transform_point(x2, y2)
    across, down = far_x - x, far_y - y
    reach = max(
        abs((left + right - x) * across + (top + below - y) * down)
        for right in (0, width)
        for below in (0, height)
    )
    return _within_budget(spread, len(colours) * 2 * reach / hypot(across, down) ** 2)


def radial(spread: str, positions: list[float], colours: list[Any], *geometry: Any) -> str:
    """The spread, or "pad" if it costs too much. The arguments are `spread_radial_gradient`'s."""
    if spread not in ("repeat", "reflect"):
        return spread
    x, y, inner, _, _, outer, width, height, matrix = geometry
    far_x, far_y = matrix.invert.transform_point(width, height)
    reach = hypot(abs(x) + abs(far_x), abs(y) + abs(far_y)) + abs(inner) + abs(outer)
    return _within_budget(spread, len(colours) * reach / abs(outer - inner))


def _within_budget(spread: str, stops: float) -> str:
    left = _left.get([MAX_ELEMENTS])
    if stops <= left[0]:
        left[0] -= stops
        return spread
    LOGGER.error(f"a drawing's gradients may repeat to {MAX_ELEMENTS:,} stops at most")
    return "pad"

"""The smallest type that a component may print without a word of warning."""

from math import floor
from typing import TYPE_CHECKING

from pipeline.diagnostics import Place

if TYPE_CHECKING:
    from pipeline.components.desk import Desk

LEAST_TYPE = 5  # points


def warn_if_tiny(desk: "Desk", place: Place, what: str, points: float, hint: str) -> None:
    if round(points, 2) < LEAST_TYPE:
        size = floor(points * 10) / 10
        message = (
            f"{what} would print at {size:g} pt, and type under {LEAST_TYPE} pt is hard to read"
        )
        desk.report.warning("tiny-type", place, message, hint)

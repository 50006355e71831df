"""Warns of what a reader could not make out: tiny type, and pictures with no description."""

from math import floor
from typing import TYPE_CHECKING

from pipeline.support.diagnostics import Place

if TYPE_CHECKING:
    from pipeline.render.context import Picture, RenderContext

LEAST_TYPE = 5  # points


def warn_if_tiny(
    context: "RenderContext", place: Place, what: str, points: float, hint: str
) -> None:
    if round(points, 2) < LEAST_TYPE:
        size = floor(points * 10) / 10
        message = (
            f"{what} would print at {size:g} pt, and type under {LEAST_TYPE} pt is hard to read"
        )
        context.report.warning("tiny-type", place, message, hint)


def warn_if_undescribed(context: "RenderContext", picture: "Picture | None", place: Place) -> None:
    if picture and not picture.alt.strip():
        message = "this picture has no description, so a screen reader can say nothing of it"
        hint = (
            "Give it a caption or an alt: ![A stone bridge](bridge.jpg), or alt: in front matter."
        )
        context.report.warning("no-description", place, message, hint)

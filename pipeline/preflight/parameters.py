"""Changes to the graphics state. A page makes the same few over and over, so they are cached."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from pikepdf import Dictionary, Name

from pipeline.preflight import objects, syntax
from pipeline.preflight.colour import ColourSpace
from pipeline.preflight.elements import Pen, State
from pipeline.preflight.fonts import Font

PLAIN_BLENDS = ("Normal", "Compatible")
PenChange = tuple[float | None, bool | None]  # alpha and overprint, where they are stated


class Parameters(NamedTuple):
    """An ExtGState dictionary."""

    general: dict[str, Any]
    fill: PenChange
    stroke: PenChange
    features: list[str]

    def apply(self, state: State) -> None:
        vars(state).update(self.general)
        state.fill = _changed(state.fill, *self.fill)
        state.stroke = _changed(state.stroke, *self.stroke)


def read_parameters(stated: Any, font: Callable[[Any], Font]) -> Parameters:
    general: dict[str, Any] = {}
    if "/LW" in stated:
        general["weight"] = objects.number(stated.LW)
    if "/SMask" in stated:
        general["soft_mask"] = isinstance(stated.SMask, Dictionary)
    if modes := [objects.name(mode) for mode in objects.members(stated.get("/BM"))]:
        general["blend"] = "" if modes[0] in PLAIN_BLENDS else modes[0]
    if chosen := objects.members(stated.get("/Font")):
        general["font"], general["size"] = font(chosen[0]), objects.number(chosen[1])
    fill = _change(stated.get("/ca"), stated.get("/op", stated.get("/OP")))
    return Parameters(
        general, fill, _change(stated.get("/CA"), stated.get("/OP")), _features(stated)
    )


def _features(stated: Any) -> list[str]:
    """A name in place of a curve or a halftone leaves the matter to the printer."""
    curves = [curve for key in ("/TR", "/TR2") for curve in objects.members(stated.get(key))]
    halftone = stated.get("/HT")
    found = {
        "transfer curves": any(not isinstance(curve, Name) for curve in curves),
        "special halftones": "/HTP" in stated
        or objects.entry(halftone, "/HalftoneName") is not None
        or objects.entry(halftone, "/HalftoneType") not in (None, 1, 5),
    }
    return [feature for feature, used in found.items() if used]


def _change(alpha: Any, overprint: Any) -> PenChange:
    return (
        None if alpha is None else objects.number(alpha, 1),
        overprint if isinstance(overprint, bool) else None,
    )


@lru_cache(maxsize=256)
def _changed(pen: Pen, alpha: float | None, overprint: bool | None) -> Pen:
    return pen._replace(
        alpha=pen.alpha if alpha is None else alpha,
        overprint=pen.overprint if overprint is None else overprint,
    )


@lru_cache(maxsize=256)
def inked(pen: Pen, space: ColourSpace, operands: bytes) -> Pen:
    return pen._replace(space=space, colour=space.colour(syntax.floats(operands)), tile=None)

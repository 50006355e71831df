"""The colours that a gradient passes through."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from pipeline.preflight import objects
from pipeline.preflight.colour import Colour, ColourSpace, worst_of
from pipeline.preflight.functions import Bits, between, read_function, stops
from pipeline.preflight.objects import DamageError, entry
from pipeline.preflight.streams import WorkBudget, unpacked

STEPS = 32  # samples between the ends, besides those at a gradient's own stops
FIELD, LATTICE, COONS, TENSOR = 1, 5, 6, 7
PATCH_POINTS = {COONS: 12, TENSOR: 16}


def shading_colour(shading: Any, space: ColourSpace, budget: WorkBudget) -> Colour:
    if not (space.plates or space.base):  # within any ink limit, whatever its tones
        return space.initial
    kind = int(objects.number(entry(shading, "/ShadingType")))
    stated = objects.members(entry(shading, "/Function"))
    tones: list[Sequence[float]]
    if stated:
        functions = [read_function(function, budget) for function in stated]
        inputs = _inputs(shading, kind, stated)
        budget.spend(len(inputs) * len(functions) * 4)
        tones = [[tone for function in functions for tone in function(at)] for at in inputs]
    else:
        tones = list(set(_corners(shading, kind, space.channels, budget)))
    if background := objects.numbers(entry(shading, "/Background")):
        tones.append(background)
    return worst_of(map(space.colour, tones))


def _inputs(shading: Any, kind: int, functions: list[Any]) -> list[tuple[float, ...]]:
    spans = objects.pairs(entry(shading, "/Domain")) or objects.pairs(entry(shading, "/Decode"))[2:]
    spans = (spans or [(0, 1), (0, 1)])[: 2 if kind == FIELD else 1]
    axes = [{between(span, step / STEPS) for step in range(STEPS + 1)} for span in spans]
    if kind != FIELD:
        low, high = sorted(spans[0])
        axes[0] |= {at for function in functions for at in stops(function) if low <= at <= high}
    return list(product(*axes))


def _corners(
    mesh: Any, kind: int, channels: int, budget: WorkBudget
) -> Iterator[tuple[float, ...]]:
    """The colour at each vertex of a mesh. Those between are mixtures of these."""
    flag, coordinate, component = (
        int(objects.number(entry(mesh, f"/BitsPer{key}")))
        for key in ("Flag", "Coordinate", "Component")
    )
    spans = objects.pairs(entry(mesh, "/Decode"))[2:]
    if len(spans) != channels or coordinate <= 0:
        raise DamageError("a gradient has no colours")
    bits = Bits(unpacked(mesh))
    budget.spend(bits.left // (2 * coordinate))
    while bits.left >= 2 * coordinate + channels * component:
        joined = kind != LATTICE and round(bits.share(flag) * ((1 << flag) - 1)) & 3 > 0
        points, corners = 1, 1
        if kind in PATCH_POINTS:
            points, corners = PATCH_POINTS[kind] - 4 * joined, 4 - 2 * joined
        bits.at += 2 * coordinate * points
        for _ in range(corners):
            yield tuple(between(span, bits.share(component)) for span in spans)
        bits.at += -bits.at % 8

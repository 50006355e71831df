"""The four kinds of PDF function, which give a gradient its colours."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import pairwise, product
from math import prod
from typing import Any

from pipeline.preflight import objects
from pipeline.preflight.calculator import compile_program
from pipeline.preflight.objects import DamageError, entry
from pipeline.preflight.streams import WorkBudget, unpacked

Function = Callable[[Sequence[float]], list[float]]
DEEPEST_FUNCTION = 16
NUDGE = 1e-9


class Bits:
    """Reads numbers of any width from packed data."""

    def __init__(self, data: bytes, at: int = 0) -> None:
        self.data, self.at = data, at

    @property
    def left(self) -> int:
        return len(self.data) * 8 - self.at

    def share(self, width: int) -> float:
        """The next number, as a fraction of the greatest that its width can hold."""
        start, self.at = self.at, self.at + width
        if not 0 < width <= 32 or self.left < 0:
            raise DamageError("a gradient's data is cut short")
        most = (1 << width) - 1
        whole = int.from_bytes(self.data[start // 8 : (self.at + 7) // 8])
        return (whole >> -self.at % 8 & most) / most


def between(span: tuple[float, float], share: float) -> float:
    return span[0] + (span[1] - span[0]) * share


def _share(span: tuple[float, float], value: float) -> float:
    return (value - span[0]) / (span[1] - span[0]) if span[1] != span[0] else 0


def _within(spans: list[tuple[float, float]], values: Sequence[float]) -> list[float]:
    return [min(high, max(low, value)) for (low, high), value in zip(spans, values, strict=False)]


def stops(function: Any, depth: int = 0) -> list[float]:
    """The inputs at which a function of one variable may change its course."""
    found = objects.numbers(entry(function, "/Domain"))[:2]
    if depth < 2 and len(found) == 2:
        edges = [found[0], *objects.numbers(entry(function, "/Bounds")), found[1]]
        parts = objects.members(entry(function, "/Functions"))
        codings = objects.pairs(entry(function, "/Encode"))
        for span, part, coding in zip(pairwise(edges), parts, codings, strict=False):
            found += [between(span, _share(coding, stop)) for stop in stops(part, depth + 1)]
        found += [edge - NUDGE for edge in edges[1:]]
    if size := min(4096, int(sum(objects.numbers(entry(function, "/Size"))[:1]))):
        found += [between((found[0], found[1]), n / max(1, size - 1)) for n in range(size)]
    return found


def read_function(function: Any, budget: WorkBudget, depth: int = 0) -> Function:
    budget.spend(200)
    if depth > DEEPEST_FUNCTION:
        raise DamageError("a gradient is defined by itself")
    domain, limits = (objects.pairs(entry(function, key)) for key in ("/Domain", "/Range"))
    match entry(function, "/FunctionType"):
        case 0:
            inner = _sampled(function, domain, limits, budget)
        case 2:
            inner = _exponential(function)
        case 3:
            parts = objects.members(entry(function, "/Functions"))
            read = [read_function(part, budget, depth + 1) for part in parts]
            inner = _stitched(function, domain[0], read)
        case 4:
            inner = compile_program(unpacked(function), len(limits), budget)
        case _:
            raise DamageError("a gradient has no colours")

    def evaluate(inputs: Sequence[float]) -> list[float]:
        outputs = inner(_within(domain, inputs))
        return _within(limits, outputs) if limits else outputs

    return evaluate


def _exponential(function: Any) -> Function:
    starts = objects.numbers(entry(function, "/C0")) or [0]
    ends = objects.numbers(entry(function, "/C1")) or [1]
    spans, power = list(zip(starts, ends, strict=True)), objects.number(entry(function, "/N"), 1)
    return lambda inputs: [between(span, inputs[0] ** power) for span in spans]


def _stitched(function: Any, domain: tuple[float, float], parts: list[Function]) -> Function:
    bounds = objects.numbers(entry(function, "/Bounds"))
    spans = list(pairwise([domain[0], *bounds, domain[1]]))
    codings = objects.pairs(entry(function, "/Encode"))

    def evaluate(inputs: Sequence[float]) -> list[float]:
        n = bisect_right(bounds, inputs[0])
        return parts[n]([between(codings[n], _share(spans[n], inputs[0]))])

    return evaluate


def _sampled(
    function: Any,
    domain: list[tuple[float, float]],
    limits: list[tuple[float, float]],
    budget: WorkBudget,
) -> Function:
    """Each output is a mean of the samples around the input, weighted by their nearness."""
    sizes = [int(size) for size in objects.numbers(entry(function, "/Size"))]
    width, data = int(objects.number(entry(function, "/BitsPerSample"))), unpacked(function)
    codings = objects.pairs(entry(function, "/Encode")) or [(0, size - 1) for size in sizes]
    spans = objects.pairs(entry(function, "/Decode")) or limits

    def evaluate(inputs: Sequence[float]) -> list[float]:
        axes = []
        for axis, value in enumerate(inputs):
            at = max(0, min(sizes[axis] - 1, between(codings[axis], _share(domain[axis], value))))
            stride, past = prod(sizes[:axis]), at % 1
            sides = (int(at) * stride, 1 - past), ((int(at) + 1) * stride, past)
            axes.append(sides if past else sides[:1])
        budget.spend(prod(map(len, axes)))
        outputs = [0.0] * len(spans)
        for corner in product(*axes):
            bits = Bits(data, sum(index for index, _ in corner) * len(spans) * width)
            weight = prod(share for _, share in corner)
            for n, span in enumerate(spans):
                outputs[n] += weight * between(span, bits.share(width))
        return outputs

    return evaluate

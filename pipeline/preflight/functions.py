"""Evaluates the four kinds of PDF function, and finds the colours that they give a gradient."""

import math
import operator
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product
from math import prod
from typing import Any

from pipeline.preflight import objects
from pipeline.preflight.colour import Colour, ColourSpace, worst_of
from pipeline.preflight.objects import DamageError, WorkBudget, entry, unpacked

Function = Callable[[Sequence[float]], list[float]]
Spans = list[tuple[float, float]]
DEEPEST_FUNCTION = 16
NUDGE = 1e-9
DEEPEST_STACK = 100  # as the PDF specification has it
UNARY: dict[bytes, Callable[[Any], Any]] = {
    b"abs": abs,
    b"neg": operator.neg,
    b"ceiling": math.ceil,
    b"floor": math.floor,
    b"round": lambda x: math.floor(x + 0.5),
    b"truncate": math.trunc,
    b"cvi": math.trunc,
    b"cvr": float,
    b"sqrt": math.sqrt,
    b"sin": lambda x: math.sin(math.radians(x)),
    b"cos": lambda x: math.cos(math.radians(x)),
    b"ln": math.log,
    b"log": math.log10,
    b"not": lambda x: not x if isinstance(x, bool) else ~int(x),
}
BINARY: dict[bytes, Callable[[Any, Any], Any]] = {
    b"add": operator.add,
    b"sub": operator.sub,
    b"mul": lambda x, y: float(x) * y,
    b"div": operator.truediv,
    b"idiv": lambda x, y: math.trunc(x / y),
    b"mod": math.fmod,
    b"exp": math.pow,
    b"atan": lambda y, x: math.degrees(math.atan2(y, x)) % 360,
    b"and": lambda x, y: _whole(x) & _whole(y),
    b"or": lambda x, y: _whole(x) | _whole(y),
    b"xor": lambda x, y: _whole(x) ^ _whole(y),
    b"bitshift": lambda x, by: math.floor(math.ldexp(x, int(by))),
    **{name.encode(): getattr(operator, name) for name in ("eq", "ne", "gt", "ge", "lt", "le")},
}
STEPS = 32  # samples between the ends, besides those at a gradient's own stops
FIELD, LATTICE, COONS, TENSOR = 1, 5, 6, 7
PATCH_POINTS = {COONS: 12, TENSOR: 16}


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


def _within(spans: Spans, values: Sequence[float]) -> list[float]:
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
    """A PDF function as a Python one, which clamps its inputs and outputs."""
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


def _sampled(function: Any, domain: Spans, limits: Spans, budget: WorkBudget) -> Function:
    """A sampled function, which interpolates between the samples around its input."""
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


def _whole(value: float) -> int:
    return value if isinstance(value, bool) else int(value)


def compile_program(source: bytes, outputs: int, budget: WorkBudget) -> Function:
    """A function that is written in PDF's subset of PostScript."""
    words = re.findall(rb"[{}]|[^\s{}]+", re.sub(rb"%[^\r\n]*", b"", source))
    blocks: list[list[Any]] = [[]]
    for word in words:
        if word == b"{":
            blocks.append([])
        elif word == b"}":
            blocks[-2].append(blocks.pop())
        elif word in (b"true", b"false"):
            blocks[-1].append(word == b"true")
        else:
            blocks[-1].append(word if word.isalpha() else float(word))

    def evaluate(inputs: Sequence[float]) -> list[float]:
        budget.spend(len(words) // 8)
        _run(blocks[0][0], stack := list(inputs))
        return [float(value) for value in stack[-outputs:]]

    return evaluate


def _run(block: list[Any], stack: list[Any]) -> None:
    for word in block:
        if not isinstance(word, bytes):
            stack.append(word)
        elif word in UNARY:
            stack.append(UNARY[word](stack.pop()))
        elif word in BINARY:
            stack[-2:] = [BINARY[word](stack[-2], stack[-1])]
        elif word in (b"if", b"ifelse"):
            otherwise = stack.pop() if word == b"ifelse" else []
            then = stack.pop()
            _run(then if stack.pop() else otherwise, stack)
        else:
            _shuffle(word, stack)
        if len(stack) > DEEPEST_STACK:
            raise DamageError("a gradient's program overflows its stack")


def _shuffle(word: bytes, stack: list[Any]) -> None:
    top = stack.pop()
    match word:
        case b"pop":
            pass
        case b"dup":
            stack += [top, top]
        case b"exch":
            stack.insert(-1, top)
        case b"copy":
            stack += stack[len(stack) - int(top) :]
        case b"index":
            stack.append(stack[-1 - int(top)])
        case b"roll":
            if count := int(stack.pop()):
                rolled, turn = stack[-count:], -int(top) % count
                stack[-count:] = rolled[turn:] + rolled[:turn]
        case _:
            raise DamageError("a gradient's program is garbled")


def shading_colour(shading: Any, space: ColourSpace, budget: WorkBudget) -> Colour:
    """The worst of a gradient's colours, sampled at even steps and at its own stops."""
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


def domain_of(shading: Any) -> Spans:
    """The span of each input of a gradient's function."""
    spans = objects.pairs(entry(shading, "/Domain")) or objects.pairs(entry(shading, "/Decode"))[2:]
    return (spans or [(0, 1), (0, 1)])[: 2 if entry(shading, "/ShadingType") == FIELD else 1]


def _inputs(shading: Any, kind: int, functions: list[Any]) -> list[tuple[float, ...]]:
    spans = domain_of(shading)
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

"""The little PostScript in which a PDF function may be written."""

import math
import operator
import re
from collections.abc import Callable, Sequence
from typing import Any

from pipeline.preflight.objects import DamageError
from pipeline.preflight.streams import WorkBudget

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


def _whole(value: float) -> int:
    return value if isinstance(value, bool) else int(value)


def compile_program(
    source: bytes, outputs: int, budget: WorkBudget
) -> Callable[[Sequence[float]], list[float]]:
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

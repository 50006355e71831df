"""The operators that save the graphics state, move the axes, and build, clip and paint paths."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain

from pikepdf import Object

from pipeline.preflight import objects
from pipeline.preflight.elements import Drawing, Element, Pen, Shape, State
from pipeline.preflight.geometry import NOWHERE, Box, Matrix, around, grown, placed, shared, then
from pipeline.preflight.objects import DamageError
from pipeline.preflight.paths import SEAM, Path, Subpath
from pipeline.preflight.syntax import floats

Operator = Callable[[bytes], object]
DEEPEST_SAVE = 10_000
# Whether each painting operator closes the path, fills it and strokes it.
PAINTERS = {
    b"n": (False, False, False),
    b"S": (False, False, True),
    b"s": (True, False, True),
    **dict.fromkeys((b"f", b"F", b"f*"), (False, True, False)),
    **dict.fromkeys((b"B", b"B*"), (False, True, True)),
    **dict.fromkeys((b"b", b"b*"), (True, True, True)),
}


class Canvas:
    def __init__(self, state: State) -> None:
        self.state, self.drawing = state, Drawing()
        self.mark = ""
        self.saved: list[dict[str, object]] = []
        self.subpaths: list[Subpath] = []
        self.clipping = False

    def operators(self) -> dict[bytes, Operator]:
        return {
            b"q": self._save,
            b"Q": self._restore,
            b"cm": self._transform,
            b"w": lambda operands: setattr(self.state, "weight", float(operands)),
            b"MP": self._mark,
            b"m": self._move,
            b"l": self._line,
            b"c": lambda operands: self._curve(*floats(operands)),
            b"v": lambda operands: self._curve(*self.subpaths[-1][-2:], *floats(operands)),
            b"y": lambda operands: self._curve(*floats(operands), *floats(operands)[2:]),
            b"h": self._close,
            b"re": self._rectangle,
            **dict.fromkeys((b"W", b"W*"), lambda _: setattr(self, "clipping", True)),
            **{
                operator: partial(self._paint, *does, operator.endswith(b"*"))
                for operator, does in PAINTERS.items()
            },
        }

    def add(self, shape: Shape, box: Box, matrix: Matrix, pen: Pen, outline: bool = False) -> None:
        state, drawing = self.state, self.drawing
        drawing.elements.append(
            Element(shape, box, matrix, state.clip, pen, state.effect, self.mark, outline)
        )
        drawing.size += 1 + (shape.size if isinstance(shape, Drawing) else 0)
        if isinstance(shape, Path):
            drawing.size += sum(map(len, shape.subpaths)) // 16
        if pen.tile:
            drawing.size += pen.tile.drawing.size

    def fault(self, message: str) -> None:
        self.drawing.faults.setdefault(self.mark, message)

    def uses(self, features: Iterable[str]) -> None:
        for feature in features:
            self.drawing.features.setdefault(self.mark, {})[feature] = None

    def _mark(self, operands: bytes) -> None:
        tag = operands.strip()[1:]
        self.mark = tag.decode() if tag.isalnum() else objects.name(Object.parse(operands.strip()))

    def _save(self, _: bytes) -> None:
        if len(self.saved) > DEEPEST_SAVE:
            raise DamageError("the graphics state is saved without end")
        self.saved.append(self.state.__dict__.copy())

    def _restore(self, _: bytes) -> None:
        if self.saved:
            self.state.__dict__ = self.saved.pop()

    def _transform(self, operands: bytes) -> None:
        a, b, c, d, e, f = map(float, operands.split())
        self.state.matrix = then((a, b, c, d, e, f), self.state.matrix)

    def _move(self, operands: bytes) -> None:
        x, y = operands.split()
        self.subpaths.append([float(x), float(y)])

    def _line(self, operands: bytes) -> None:
        x, y = operands.split()
        self.subpaths[-1] += float(x), float(y)

    def _curve(self, x1: float, y1: float, x2: float, y2: float, x3: float, y3: float) -> None:
        x0, y0 = self.subpaths[-1][-2:]
        self.subpaths[-1] += (x0 + 3 * (x1 + x2) + x3) / 8, (y0 + 3 * (y1 + y2) + y3) / 8, x3, y3

    def _close(self, _: bytes) -> None:
        if self.subpaths and (last := self.subpaths[-1])[:2] != last[-2:]:
            last += last[:2]

    def _rectangle(self, operands: bytes) -> None:
        x, y, width, height = map(float, operands.split())
        self.subpaths.append([x, y, x + width, y, x + width, y + height, x, y + height, x, y])

    def _paint(self, close: bool, fill: bool, stroke: bool, even_odd: bool, _: bytes) -> None:
        if close:
            self._close(b"")
        state, subpaths = self.state, [part for part in self.subpaths if len(part) > 2]
        box = around(list(chain.from_iterable(subpaths))) if subpaths else NOWHERE
        if fill and subpaths:
            self.add(Path(subpaths, even_odd, edged=stroke), box, state.matrix, state.fill)
        if stroke and subpaths:
            weight = abs(state.weight)
            path = Path(subpaths, weight=weight)
            self.add(path, grown(box, weight / 2 + SEAM), state.matrix, state.stroke)
        if self.clipping:
            state.clip = shared(state.clip, placed(box, state.matrix))
        self.subpaths, self.clipping = [], False

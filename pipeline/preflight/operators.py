"""The content-stream operators for the graphics state, paths and text."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from itertools import chain
from typing import Any, NamedTuple

from pikepdf import Dictionary, Name, Object

from pipeline.preflight import geometry, objects, syntax
from pipeline.preflight.colour import NO_INK, ColourSpace
from pipeline.preflight.elements import Drawing, Element, Pen, Shape, State, Tile
from pipeline.preflight.fonts import Font, GlyphBoxes
from pipeline.preflight.geometry import IDENTITY, NOWHERE, SEAM, Box, Matrix, Path, Subpath, then
from pipeline.preflight.objects import DamageError
from pipeline.preflight.syntax import TOKEN, floats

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
SETTINGS = {b"Tc": "tracking", b"Tw": "word_space", b"TL": "leading", b"Ts": "rise"}
FILLING, STROKING, CLIPPING = (0, 2, 4, 6), (1, 2, 5, 6), (4, 5, 6, 7)
PLAIN_BLENDS = ("Normal", "Compatible")
PenChange = tuple[float | None, bool | None]  # alpha and overprint, where they are stated


class Canvas:
    """The graphics state and current path of one stream, and the drawing that it paints."""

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
        """Note the tag of a marked-content point, by which a build traces a finding's source."""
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
        """Add a Bézier curve to the path, as its midpoint and its end."""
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
        box = geometry.around(list(chain.from_iterable(subpaths))) if subpaths else NOWHERE
        if fill and subpaths:
            self.add(Path(subpaths, even_odd, edged=stroke), box, state.matrix, state.fill)
        if stroke and subpaths:
            weight = abs(state.weight)
            path = Path(subpaths, weight=weight)
            self.add(path, geometry.grown(box, weight / 2 + SEAM), state.matrix, state.stroke)
        if self.clipping:
            state.clip = geometry.shared(state.clip, geometry.placed(box, state.matrix))
        self.subpaths, self.clipping = [], False


class TextOperators:
    """Follows the text matrices, and adds each string that is shown to the canvas."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas, self.state = canvas, canvas.state
        self.line: Matrix = IDENTITY
        self.pen: Matrix = IDENTITY
        self.window: list[float] = []  # the corners of the text that is to become a clip
        self.glyphs: dict[Font, Drawing] = {}

    def operators(self) -> dict[bytes, Operator]:
        state = self.state
        return {
            **{operator: partial(self._set, key) for operator, key in SETTINGS.items()},
            b"Tz": lambda operands: setattr(state, "stretch", float(operands) / 100),
            b"Tr": lambda operands: setattr(state, "rendering", int(float(operands))),
            b"BT": self._begin,
            b"ET": self._end,
            b"Tm": self._set_matrix,
            b"Td": lambda operands: self._move(*floats(operands)),
            b"TD": self._move_and_lead,
            b"T*": lambda _: self._move(0, -state.leading),
            b"Tj": self._show,
            b"TJ": self._show,
            b"'": self._show_below,
            b'"': self._space_and_show_below,
        }

    def _set(self, key: str, operands: bytes) -> None:
        setattr(self.state, key, float(operands))

    def _begin(self, _: bytes) -> None:
        self.line = self.pen = IDENTITY

    def _end(self, _: bytes) -> None:
        if self.window:
            self.state.clip, self.window = (
                geometry.shared(self.state.clip, geometry.around(self.window)),
                [],
            )

    def _set_matrix(self, operands: bytes) -> None:
        a, b, c, d, e, f = map(float, operands.split())
        self.line = self.pen = a, b, c, d, e, f

    def _move(self, x: float, y: float) -> None:
        self.line = self.pen = then((1, 0, 0, 1, x, y), self.line)

    def _move_and_lead(self, operands: bytes) -> None:
        x, y = floats(operands)
        self.state.leading = -y
        self._move(x, y)

    def _show_below(self, operands: bytes) -> None:
        self._move(0, -self.state.leading)
        self._show(operands)

    def _space_and_show_below(self, operands: bytes) -> None:
        word_space, tracking, text = TOKEN.findall(operands)
        self.state.word_space, self.state.tracking = float(word_space), float(tracking)
        self._show_below(text)

    def _show(self, operands: bytes) -> None:
        state = self.state
        font, size = state.font, state.size
        if font is None:
            raise DamageError("text is shown in no font")
        if not size:
            return
        tokens = TOKEN.findall(operands)
        lettering = GlyphBoxes(font, tokens, state.tracking / size, state.word_space / size)
        box, advance = lettering.extent()
        self.canvas.drawing.size += len(operands) // 8
        width = size * state.stretch
        matrix = then(then((width, 0, 0, size, 0, state.rise), self.pen), state.matrix)
        x, y = (0, advance * size) if font.vertical else (advance * width, 0)
        self.pen = then((1, 0, 0, 1, x, y), self.pen)
        if filled := state.rendering in FILLING:
            pen = state.fill
            if font.drawn and (glyphs := self.glyphs.get(font)) and glyphs.elements:
                pen = pen._replace(tile=Tile(glyphs, None))
            self.canvas.add(lettering, box, matrix, pen)
        if state.rendering in STROKING:
            self.canvas.add(lettering, box, matrix, state.stroke, outline=filled)
        if state.rendering in CLIPPING:
            self.window += geometry.placed(box, matrix)
            if not font.embedded:
                self.canvas.add(lettering, box, matrix, Pen(colour=NO_INK))


class Parameters(NamedTuple):
    """The changes that an ExtGState dictionary makes to the graphics state."""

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
    """What an ExtGState uses that PDF/X forbids. A name in place of a curve is allowed."""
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
    """The pen with a new colour. A page sets the same few over and over, so they are cached."""
    return pen._replace(space=space, colour=space.colour(syntax.floats(operands)), tile=None)

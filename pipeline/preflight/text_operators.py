"""The operators that place and show text."""

from functools import partial

from pipeline.preflight.canvas import Canvas, Operator
from pipeline.preflight.colour import NO_INK
from pipeline.preflight.elements import Drawing, Pen, Tile
from pipeline.preflight.fonts import Font
from pipeline.preflight.geometry import IDENTITY, Matrix, around, placed, shared, then
from pipeline.preflight.glyph_boxes import GlyphBoxes
from pipeline.preflight.objects import DamageError
from pipeline.preflight.syntax import TOKEN, floats

SETTINGS = {b"Tc": "tracking", b"Tw": "word_space", b"TL": "leading", b"Ts": "rise"}
FILLING, STROKING, CLIPPING = (0, 2, 4, 6), (1, 2, 5, 6), (4, 5, 6, 7)


class TextOperators:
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
            self.state.clip, self.window = shared(self.state.clip, around(self.window)), []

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
            self.window += placed(box, matrix)
            if not font.embedded:
                self.canvas.add(lettering, box, matrix, Pen(colour=NO_INK))

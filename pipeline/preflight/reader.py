"""Interprets a content stream, and lists what it paints.

`syntax` splits the stream into operators with unparsed operands, and each is looked up in one
table. Most only change the graphics state. One that paints appends an `Element` (the shape, its
box, matrix, clip and pen) to a `Drawing`. Paths and text are handled in `operators`; here are those
that need resources: colours, fonts, gradients, pictures and forms.

A form or pattern is read by a new reader into a `Drawing` in its own coordinates, once for each
graphics state that it inherits, so one that is placed a thousand times is read once. A bad operator
is noted as a fault and skipped, so that the rest of the page is still checked.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

from pikepdf import Object, Pdf

from pipeline.preflight import objects, syntax
from pipeline.preflight.colour import (
    CMYK,
    GREY,
    NAMED,
    NO_INK,
    RGB,
    Colour,
    ColourSpace,
    read_space,
)
from pipeline.preflight.elements import Drawing, Pen, State, Tile
from pipeline.preflight.fonts import Font
from pipeline.preflight.functions import shading_colour
from pipeline.preflight.geometry import EVERYWHERE, IDENTITY, then
from pipeline.preflight.objects import MALFORMED, DamageError, WorkBudget, entry, unpacked
from pipeline.preflight.operators import Canvas, Operator, TextOperators, inked, read_parameters
from pipeline.preflight.pictures import Picture, features_of, read_picture

BYTES_A_STEP = 8
PIXELS_A_STEP = 500
STEPS_A_STREAM = 100
MOST_FAULTS = 100  # after which a stream is taken to be noise
UNIT_SQUARE = (0, 0, 1, 1)
IGNORED = b"J j M d ri i BMC BDC EMC DP BI d0 d1".split()
INLINE_KEYS = {"/W": "/Width", "/H": "/Height", "/BPC": "/BitsPerComponent", "/D": "/Decode"}
DEEPEST_FORM = 40
KINDS = {
    "/ColorSpace": "colour space",
    "/ExtGState": "graphics state",
    "/Font": "font",
    "/Pattern": "pattern",
    "/Shading": "gradient",
    "/XObject": "picture or form",
}
T = TypeVar("T")
INLINE_KEYS |= {"/CS": "/ColorSpace", "/F": "/Filter", "/DP": "/DecodeParms", "/IM": "/ImageMask"}
GARBLED = "the drawing instructions are garbled"


def identity(value: Any) -> Hashable:
    if not isinstance(value, Object):
        return None
    return value.objgen if value.is_indirect else value.unparse()


@dataclass
class FileResources:
    """A cache of what has been read from one file, which also detects cycles."""

    ink_limit: int | None  # None if the ink of pictures does not matter
    budget: WorkBudget = field(default_factory=WorkBudget)
    scratch: Pdf = field(default_factory=Pdf.new)  # owns the streams of inline pictures
    _read: dict[Hashable, Any] = field(default_factory=dict)
    _open: list[Hashable] = field(default_factory=list)

    def once(self, kind: str, value: Any, read: Callable[[], T], setting: Hashable = None) -> T:
        """Memoise `read`, even if it fails. `setting` is whatever else the result depends on."""
        which = kind, identity(value)
        if (which, setting) not in self._read:
            if which in self._open:
                raise DamageError(f"a {kind} contains itself")
            if len(self._open) >= DEEPEST_FORM:
                raise DamageError(f"forms are nested more than {DEEPEST_FORM} deep")
            self._open.append(which)
            try:
                self._read[which, setting] = read()
            except DamageError as error:
                self._read[which, setting] = DamageError(str(error))
            except MALFORMED:
                self._read[which, setting] = DamageError(f"a {kind} is malformed")
            finally:
                self._open.pop()
        found: T = self._read[which, setting]
        if isinstance(found, DamageError):
            raise DamageError(str(found))
        return found


class Resources:
    """What the names in one content stream stand for."""

    def __init__(self, dictionary: Any) -> None:
        self.dictionary = dictionary
        self._known: dict[tuple[str, bytes], Any] = {}

    def find(self, category: str, name: bytes) -> Any:
        listed = entry(self.dictionary, category)
        found = None if listed is None else listed.get(Object.parse(name))
        if found is None:
            raise DamageError(f"a {KINDS[category]} is missing")
        return found

    def colour_space(self, value: Any) -> Any:
        """The definition of a colour space that is given by name; any other is its own."""
        is_listed = (named := objects.name(value)) and named not in NAMED
        return self.find("/ColorSpace", value.unparse()) if is_listed else value

    def within(self, owner: Any) -> "Resources":
        """The resources of a form, pattern or font. One that has none borrows these."""
        own = entry(owner, "/Resources")
        return self if own is None else Resources(own)

    def get(self, category: str, name: bytes, read: Callable[[Any], T]) -> T:
        if (category, name) not in self._known:
            self._known[category, name] = read(self.find(category, name))
        found: T = self._known[category, name]
        return found


def read_page(page: Any, resources: Any, file: FileResources) -> Drawing:
    reader = ContentReader(file, Resources(resources), State())
    return reader.read(objects.members(entry(page, "/Contents")), entry(page, "/Group"))


class ContentReader:
    """Reads the content of one page, form, pattern cell or drawn (Type 3) font."""

    def __init__(self, file: FileResources, resources: Resources, state: State) -> None:
        self.file, self.resources, self.state = file, resources, state
        self.canvas = Canvas(state)
        self.text_operators = TextOperators(self.canvas)
        self.lenient = False  # between BX and EX, where unknown operators are allowed
        self.header = b""  # of an inline picture
        self.operators: dict[bytes, Operator] = {
            **dict.fromkeys(IGNORED, len),
            **self.canvas.operators(),
            **self.text_operators.operators(),
            b"BX": lambda _: setattr(self, "lenient", True),
            b"EX": lambda _: setattr(self, "lenient", False),
            b"ID": partial(setattr, self, "header"),
            b"EI": self._inline_picture,
            b"Tf": self._select_font,
            b"gs": self._set_parameters,
            b"sh": self._shade,
            b"Do": self._place,
        }
        for pen, spelt in (("fill", bytes.lower), ("stroke", bytes.upper)):
            for operator, space in ((b"g", GREY), (b"rg", RGB), (b"k", CMYK)):
                self.operators[spelt(operator)] = partial(self._set_colour, pen, space)
            self.operators[spelt(b"cs")] = partial(self._set_space, pen)
            self.operators[spelt(b"sc")] = partial(self._set_colour, pen, None)
            self.operators[spelt(b"scn")] = partial(self._set_colour, pen, None)

    def read(self, streams: list[Any], group: Any = None) -> Drawing:
        drawing = self.canvas.drawing
        try:
            if objects.name(entry(group, "/S")) == "Transparency":
                space = entry(group, "/CS")
                drawing.group = NO_INK if space is None else self._space(space).initial
            self._follow(b"\n".join(map(self._unpacked, streams)))
        except DamageError as error:
            self.canvas.fault(str(error))
        return drawing

    def _unpacked(self, stream: Any) -> bytes:
        self.file.budget.spend(STEPS_A_STREAM)
        content = unpacked(stream)
        self.file.budget.spend(len(content) // BYTES_A_STEP)
        return content

    def _follow(self, content: bytes) -> None:
        operators, faults = self.operators, 0
        for operator, operands in syntax.operations(content):
            try:
                operators[operator](operands)
            except (DamageError, *MALFORMED) as error:
                if operator in operators or not self.lenient:
                    self.canvas.fault(str(error) if isinstance(error, DamageError) else GARBLED)
                    if (faults := faults + 1) > MOST_FAULTS:
                        return

    def _space(self, value: Any) -> ColourSpace:
        value = self.resources.colour_space(value)
        return self.file.once("colour space", value, lambda: read_space(value))

    def _set_space(self, which: str, operands: bytes) -> None:
        name = operands.strip()
        space = NAMED.get(name[1:].decode("latin-1"))
        space = space or self.resources.get("/ColorSpace", name, self._space)
        colour = NO_INK if space.is_pattern else space.initial
        pen = getattr(self.state, which)._replace(space=space, colour=colour, tile=None)
        setattr(self.state, which, pen)

    def _set_colour(self, which: str, space: ColourSpace | None, operands: bytes) -> None:
        pen: Pen = getattr(self.state, which)
        space = space or pen.space
        pen = self._patterned(pen, operands) if space.is_pattern else inked(pen, space, operands)
        setattr(self.state, which, pen)

    def _patterned(self, pen: Pen, operands: bytes) -> Pen:
        tints, slash, name = operands.strip().partition(b"/")
        pattern = self.resources.find("/Pattern", slash + name)
        if entry(pattern, "/PatternType") == 2:
            return pen._replace(colour=self._gradient(entry(pattern, "/Shading")), tile=None)
        ink = inked(Pen(), pen.space.base, tints) if pen.space.base and tints else Pen()
        cell = self._drawing("pattern", pattern, State(fill=ink, stroke=ink))
        tile = Tile(cell, objects.matrix(entry(pattern, "/Matrix")))
        return pen._replace(colour=Colour(), tile=tile)

    def _gradient(self, shading: Any) -> Colour:
        def read() -> Colour:
            space = self._space(entry(shading, "/ColorSpace"))
            return shading_colour(shading, space, self.file.budget)

        return self.file.once("gradient", shading, read)

    def _shade(self, operands: bytes) -> None:
        shading = self.resources.find("/Shading", operands.strip())
        pen = self.state.fill._replace(colour=self._gradient(shading), tile=None)
        box = objects.box(entry(shading, "/BBox"))
        self.canvas.add(None, box or EVERYWHERE, self.state.matrix if box else IDENTITY, pen)

    def _font(self, font: Any) -> Font:
        return self.file.once("font", font, lambda: Font(font))

    def _select_font(self, operands: bytes) -> None:
        name, size = operands.split()
        font = self.resources.get("/Font", name, self._font)
        self.state.font, self.state.size = font, float(size)
        if font.open_type:
            self.canvas.uses(["OpenType fonts"])
        if font.drawn and font not in self.text_operators.glyphs:
            self.text_operators.glyphs[font] = self._glyphs(font.source)

    def _glyphs(self, font: Any) -> Drawing:
        """A drawing of those glyphs of a drawn font that set their own colours."""

        def read() -> Drawing:
            glyphs = [glyph for _, glyph in font.CharProcs.items()]
            painted = [glyph for glyph in glyphs if b"d0" in self._unpacked(glyph)[:80]]
            return self._reader(font, State()).read(painted)

        return self.file.once("drawn font", font, read)

    def _set_parameters(self, operands: bytes) -> None:
        read = partial(read_parameters, font=self._font)
        parameters = self.resources.get("/ExtGState", operands.strip(), read)
        parameters.apply(self.state)
        self.canvas.uses(parameters.features)

    def _place(self, operands: bytes) -> None:
        placed = self.resources.find("/XObject", operands.strip())
        kind = objects.name(entry(placed, "/Subtype"))
        self.canvas.uses(self.file.once("stream", placed, lambda: features_of(placed)))
        if kind == "Image":
            self._picture(self.file.once("picture", placed, lambda: self._read_picture(placed)))
        elif kind == "Form":
            state = replace(self.state, matrix=IDENTITY, clip=EVERYWHERE)
            form = self._drawing("form", placed, state)
            matrix = then(objects.matrix(entry(placed, "/Matrix")), self.state.matrix)
            box = objects.box(entry(placed, "/BBox")) or EVERYWHERE
            self.canvas.add(form, box, matrix, self.state.fill._replace(tile=None))
        else:
            raise DamageError("something is placed that is neither a picture nor a form")

    def _reader(self, owner: Any, state: State) -> "ContentReader":
        return ContentReader(self.file, self.resources.within(owner), state)

    def _drawing(self, kind: str, stream: Any, state: State) -> Drawing:
        """Read a form or pattern cell, once for each graphics state that it inherits."""
        borrowed = None if "/Resources" in stream else identity(self.resources.dictionary)

        def read() -> Drawing:
            return self._reader(stream, state).read([stream], entry(stream, "/Group"))

        return self.file.once(kind, stream, read, (*vars(state).values(), borrowed))

    def _read_picture(self, stream: Any) -> Picture:
        space = None if (stated := entry(stream, "/ColorSpace")) is None else self._space(stated)
        picture = read_picture(stream, space, self.file.ink_limit)
        self.file.budget.spend(picture.width * picture.height // PIXELS_A_STEP)
        return picture

    def _inline_picture(self, samples: bytes) -> None:
        self.file.budget.spend(STEPS_A_STREAM)
        stream = self.file.scratch.make_stream(samples)
        for key, value in Object.parse(b"<<%s>>" % self.header).items():
            if key != "/Length":
                stream[INLINE_KEYS.get(key, key)] = value
        self.canvas.uses(features_of(stream))
        self._picture(self._read_picture(stream))

    def _picture(self, picture: Picture) -> None:
        pen = self.state.fill
        if picture.colour:
            pen = pen._replace(colour=picture.colour, tile=None)
        self.canvas.add(picture, UNIT_SQUARE, self.state.matrix, pen)

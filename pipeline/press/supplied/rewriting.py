"""Rewrites a supplied page in other colours, leaving its type and shapes as they are.

The page's operators are followed into its forms, patterns and drawn fonts. Each of those is
copied, with only the resources that it uses: a spot colour that is merely listed is still a
plate to some programs. Subclasses say which colours change, and into what.
"""

import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from pikepdf import Array, Dictionary, Name, Object, Pdf, Stream
from PIL import Image

from pipeline.preflight import objects, syntax
from pipeline.preflight.functions import between, domain_of, read_function
from pipeline.preflight.objects import MALFORMED, DamageError, entry, filters, unpacked
from pipeline.preflight.pictures import UNREADABLE, bands_of
from pipeline.preflight.reader import BYTES_A_STEP, INLINE_KEYS, FileResources, Resources, identity
from pipeline.press.profiles import ProfileError
from pipeline.press.supplied import spaces
from pipeline.press.supplied.spaces import GREY, SuppliedSpace, Values, packed

# What a rewriter raises, for a page that is damaged or beyond it.
FAILURES = (DamageError, ProfileError, *MALFORMED, *UNREADABLE)
DEVICE = {"L": "/DeviceGray", "RGB": "/DeviceRGB", "CMYK": "/DeviceCMYK"}
OPERATORS = {"L": b"g", "RGB": b"rg", "CMYK": b"k"}
SET_BY = {b"g": GREY, b"rg": spaces.RGB, b"k": spaces.CMYK}
CATEGORIES = {b"Do": "/XObject", b"sh": "/Shading", b"gs": "/ExtGState", b"Tf": "/Font"}
PACKING = ("/Length", "/Filter", "/DecodeParms")
# Each points at other art, or is of use only to the program that wrote it.
LEFT_OUT = ("/OPI", "/Alternates", "/Ref", "/PieceInfo", "/Metadata")
INLINE_NAMES = {"G": "/DeviceGray", "RGB": "/DeviceRGB", "CMYK": "/DeviceCMYK", "I": "/Indexed"}
INLINE_NAMES |= {"AHx": "/ASCIIHexDecode", "A85": "/ASCII85Decode", "LZW": "/LZWDecode"}
INLINE_NAMES |= {"Fl": "/FlateDecode", "RL": "/RunLengthDecode", "DCT": "/DCTDecode"}
INLINE_NAMES |= {"CCF": "/CCITTFaxDecode"}
SAMPLES = {1: 256, 2: 48}  # along each axis of a gradient, by how many axes it has
MOST_MIXTURES = 1 << 16  # of a picture's colours, where each must be worked out alone
Pens = tuple[SuppliedSpace, SuppliedSpace]  # for fills and strokes


@dataclass
class Scope:
    """The resources that a stream has, and those that its copy needs."""

    given: Resources
    used: dict[str, dict[str, Any]] = field(default_factory=dict)
    _names: dict[Hashable, str] = field(default_factory=dict)

    def use(self, category: str, value: Any) -> bytes:
        """The name by which the copy knows it."""
        listed = self.used.setdefault(category, {})
        name = self._names.setdefault(identity(value), f"/R{len(self._names)}")
        listed[name] = value
        return name.encode()

    def written(self) -> Dictionary:
        found = Dictionary({category: Dictionary(named) for category, named in self.used.items()})
        if (properties := entry(self.given.dictionary, "/Properties")) is not None:
            found.Properties = properties
        return found


class ColourRewriter(ABC):
    def __init__(self, pdf: Pdf, mode: str, press: Path) -> None:
        self.press = press  # the printer's profile
        self.pdf, self.mode = pdf, mode  # the mode of the colours that it writes
        self.file = FileResources(None)
        self.spots: dict[str, None] = {}  # the names of those that it has met

    @abstractmethod
    def changes(self, space: SuppliedSpace) -> bool: ...

    @abstractmethod
    def colour(self, values: Values) -> Values: ...

    @abstractmethod
    def picture(self, stream: Any, space: SuppliedSpace) -> Any:
        """The replacement for a picture that is not a stencil."""

    @abstractmethod
    def adjust_state(self, state: Any, scope: Scope) -> None:
        """Change the copy of an ExtGState."""

    @abstractmethod
    def adjust_group(self, group: Any, scope: Scope) -> None:
        """Change the copy of a transparency group's dictionary."""

    def rewrite_page(self) -> None:
        """Rewrite the first page. If that fails part-way, the page is unchanged."""
        page = self.pdf.pages[0].obj
        scope = Scope(Resources(page.get("/Resources")))
        content = b"\n".join(map(unpacked, objects.members(page.get("/Contents"))))
        content = self._start() + self._content(content, scope, (GREY, GREY))
        self._regroup(page, scope)
        page.Contents, page.Resources = self.pdf.make_stream(content), scope.written()

    def _start(self) -> bytes:
        """Operators that set black, the default colour, if that is to be rewritten."""
        return self._set(GREY, (0,), 0) + self._set(GREY, (0,), 1) if self.changes(GREY) else b""

    def _regroup(self, holder: Any, scope: Scope) -> None:
        if isinstance(holder.get("/Group"), Dictionary):
            self.adjust_group(group := _copy(holder.Group), scope)
            holder.Group = group

    def _once(
        self, kind: str, value: Any, make: Callable[[], Any], setting: Hashable = None
    ) -> Any:
        return self.file.once(kind, value, lambda: self.pdf.make_indirect(make()), setting)

    def space(self, value: Any, scope: Scope) -> SuppliedSpace:
        value, budget = scope.given.colour_space(value), self.file.budget
        read = partial(spaces.read_space, value, self.press, budget)
        space = self.file.once("colour space", value, read)
        self.spots |= dict.fromkeys(space.spots)
        return space

    def _content(self, content: bytes, scope: Scope, inherited: Pens) -> bytes:
        self.file.budget.spend(len(content) // BYTES_A_STEP)
        pens, saved, header, written = list(inherited), [], b"", []
        for operator, operands in syntax.operations(content):
            step, stroke = operands + operator, int(operator.isupper())
            match operator:
                case b"q":
                    saved.append(pens.copy())
                case b"Q" if saved:
                    pens = saved.pop()
                case b"cs" | b"CS":
                    pens[stroke], step = self._choose_space(operands.strip(), scope, stroke)
                case b"g" | b"G" | b"rg" | b"RG" | b"k" | b"K" | b"sc" | b"SC" | b"scn" | b"SCN":
                    space = pens[stroke] = SET_BY.get(operator.lower(), pens[stroke])
                    if space.pattern:
                        step = self._choose_pattern(operands, space, scope) + b" " + operator
                    elif self.changes(space):
                        step = self._set(space, syntax.floats(operands), stroke)
                case b"Do" | b"sh" | b"gs" | b"Tf":
                    name, *size = operands.split()
                    name = self._resource(operator, name, scope, (pens[0], pens[1]))
                    step = b" ".join([name, *size, operator])
                case b"BI" | b"ID":
                    header, step = operands, b""
                case b"EI":
                    step = self._inline_picture(header, operands, scope)
            written.append(step)
        return b"\n".join(written)

    def _numbers(self, space: SuppliedSpace, numbers: Sequence[float]) -> bytes:
        if len(numbers) != len(space.spans):
            raise DamageError("a colour does not fit its colour space")
        return b" ".join(b"%.4f" % value for value in self.colour(space.values(numbers)))

    def _set(self, space: SuppliedSpace, numbers: Sequence[float], stroke: int) -> bytes:
        operator = OPERATORS[self.mode].upper() if stroke else OPERATORS[self.mode]
        return b"%s %s " % (self._numbers(space, numbers), operator)

    def _choose_space(self, name: bytes, scope: Scope, stroke: int) -> tuple[SuppliedSpace, bytes]:
        space = self.space(stated := Object.parse(name), scope)
        if space.spans and self.changes(space):
            if not space.pattern:
                return space, self._set(space, space.initial, stroke)
            name = scope.use("/ColorSpace", Array([Name.Pattern, Name(DEVICE[self.mode])]))
        elif objects.name(stated) not in spaces.NAMED:
            name = scope.use("/ColorSpace", scope.given.find("/ColorSpace", name))
        return space, name + (b" CS" if stroke else b" cs")

    def _choose_pattern(self, operands: bytes, space: SuppliedSpace, scope: Scope) -> bytes:
        tints, slash, name = operands.strip().partition(b"/")
        if tints and self.changes(space):
            tints = self._numbers(space, syntax.floats(tints))
        pattern = scope.given.find("/Pattern", slash + name)

        def make() -> Any:
            if isinstance(pattern, Stream):
                start = self._start() if pattern.get("/PaintType") == 1 else b""
                return self.drawing(pattern, scope, (GREY, GREY), start)
            copy = _copy(pattern)
            copy.Shading = self._gradient(pattern.Shading, scope)
            return copy

        return tints + b" " + scope.use("/Pattern", self._once("pattern", pattern, make))

    def _resource(self, operator: bytes, name: bytes, scope: Scope, pens: Pens) -> bytes:
        given = scope.given.find(category := CATEGORIES[operator], name)
        if operator == b"sh":
            made = self._gradient(given, scope)
        elif operator == b"gs":
            made = self._once("graphics state", given, lambda: self._state(given, scope))
        elif operator == b"Tf":
            made = self._once("font", given, lambda: self._font(given, scope))
        elif given.Subtype == Name.Form:
            setting = (pens, "/Resources" in given or identity(scope.given.dictionary))
            made = self._once("form", given, lambda: self.drawing(given, scope, pens), setting)
        else:
            made = self._once("picture", given, lambda: self._picture(given, scope))
        return scope.use(category, made)

    def drawing(self, stream: Any, outer: Scope, pens: Pens, start: bytes = b"") -> Stream:
        """The copy of a form or of a pattern's cell."""
        scope = Scope(outer.given.within(stream))
        content = start + self._content(unpacked(stream), scope, pens)
        copy = self.pdf.make_stream(content, _copy(stream, *PACKING))
        self._regroup(copy, scope)
        copy.Resources = scope.written()
        return copy

    def _state(self, given: Any, scope: Scope) -> Any:
        self.adjust_state(state := _copy(given), scope)
        return state

    def _font(self, font: Any, outer: Scope) -> Any:
        if font.get("/Subtype") != Name.Type3:
            return font
        scope = Scope(outer.given.within(font))
        copy = _copy(font)
        copy.CharProcs = Dictionary()
        for name, glyph in font.CharProcs.items():
            content = self._content(unpacked(glyph), scope, (GREY, GREY))
            copy.CharProcs[name] = self.pdf.make_stream(content)
        copy.Resources = scope.written()
        return copy

    def _gradient(self, shading: Any, scope: Scope) -> Any:
        return self._once("gradient", shading, lambda: self._resampled(shading, scope))

    def _resampled(self, shading: Any, scope: Scope) -> Any:
        """The gradient with its function replaced by samples in the new colours."""
        if not self.changes(space := self.space(shading.ColorSpace, scope)):
            return shading
        copy = self.duplicate(shading) if isinstance(shading, Stream) else _copy(shading)
        copy.ColorSpace = Name(DEVICE[self.mode])
        if self.keeps_numbers(space):
            return copy
        stated = objects.members(shading.get("/Function"))
        if not (functions := [read_function(it, self.file.budget) for it in stated]):
            raise DamageError("a mesh gradient cannot be recoloured")
        axes = 2 if shading.ShadingType == 1 else 1
        spans, count = domain_of(shading), SAMPLES[axes]
        # The first axis varies fastest.
        steps = [[between(span, n / (count - 1)) for n in range(count)] for span in spans[::-1]]
        tones = ([tone for part in functions for tone in part(at[::-1])] for at in product(*steps))
        copy.Function = self.pdf.make_stream(
            samples := b"".join(packed(self.colour(space.values(tone))) for tone in tones),
            FunctionType=0,
            BitsPerSample=8,
            Size=[count] * axes,
            Domain=[end for span in spans for end in span],
            Range=[0, 1] * (len(samples) // count**axes),
        )
        if background := objects.numbers(shading.get("/Background")):
            copy.Background = list(self.colour(space.values(background)))
        return copy

    def keeps_numbers(self, space: SuppliedSpace) -> bool:
        """Whether only the name of the colour space changes."""
        return False

    def _inline_picture(self, header: bytes, samples: bytes, scope: Scope) -> bytes:
        stated = Object.parse(b"<<%s>>" % header)
        head = {INLINE_KEYS.get(key, key): _spelt_out(value) for key, value in stated.items()}
        if head.get("/ImageMask") is True and b"LZW" not in header:
            return b"BI %s ID %sEI" % (header, samples)
        kept = {key: value for key, value in head.items() if key not in ("/Length", "/L", "/I")}
        stream = self.pdf.make_stream(samples, Dictionary({**kept, "/Subtype": Name.Image}))
        if "/ColorSpace" in stream:
            stream.ColorSpace = scope.given.colour_space(stream.ColorSpace)
        return scope.use("/XObject", self._picture(stream, scope)) + b" Do"

    def _picture(self, stream: Any, scope: Scope) -> Any:
        if stream.Subtype != Name.Image:
            raise DamageError("something is placed that is neither a picture nor a form")
        if stream.get("/ImageMask") is True:
            return self.duplicate(stream)
        if "/ColorSpace" in stream:
            return self.picture(stream, self.space(stream.ColorSpace, scope))
        return self.picture(stream, spaces.BY_CHANNELS[len(bands_of(stream, None, 8))])

    def duplicate(self, stream: Any) -> Stream:
        """A copy of a stream, unpacked if it is in LZW, which no PDF/X allows."""
        if "LZWDecode" in filters(stream):
            return self.pdf.make_stream(unpacked(stream), _copy(stream, *PACKING))
        return self.pdf.make_stream(stream.read_raw_bytes(), _copy(stream, "/Length"))

    def with_pixels(self, stream: Any, image: Image.Image) -> Stream:
        """A picture like `stream`, with these pixels."""
        if isinstance(stream.get("/Mask"), Array) or entry(stream, "/SMask", "/Matte") is not None:
            raise DamageError("a picture's mask depends on its colours")
        if stream.get("/SMaskInData"):
            raise DamageError("a picture's mask is among its pixels")
        head = _copy(stream, *PACKING, "/Decode")
        head.ColorSpace, head.BitsPerComponent = Name(DEVICE[image.mode]), 8
        head.Filter, (head.Width, head.Height) = Name.FlateDecode, image.size
        return self.pdf.make_stream(zlib.compress(image.tobytes(), 3), head)

    def with_palette(self, stream: Any, space: SuppliedSpace) -> Stream:
        """A picture of one channel, recoloured by a palette so that its data is kept."""
        bits = int(stream.BitsPerComponent)
        ((low, high),) = _decoding(stream, space)
        levels = ([between((low, high), n / ((1 << bits) - 1))] for n in range(1 << bits))
        palette = b"".join(packed(self.colour(space.values(level))) for level in levels)
        copy = self.duplicate(stream)
        copy.ColorSpace = [Name.Indexed, Name(DEVICE[self.mode]), (1 << bits) - 1, palette]
        copy.Decode = [0, (1 << bits) - 1]
        return copy


def has_palette_depth(stream: Any, space: SuppliedSpace) -> bool:
    deep = stream.get("/BitsPerComponent") == 16 or "JPXDecode" in filters(stream)
    return len(space.spans) == 1 and not deep


def pixels(stream: Any, space: SuppliedSpace) -> Image.Image:
    """A picture in its space's mode, at eight bits. A direct space's profile is not applied."""
    spans = _decoding(stream, space)
    bands = bands_of(stream, len(spans), int(stream.get("/BitsPerComponent", 8)))
    levels = [[between(span, level / 255) for level in range(256)] for span in spans]
    if space.direct:
        tables = (list(packed(tones)) for tones in levels)
        return Image.merge(space.mode, list(map(Image.Image.point, bands, tables)))
    mixtures: dict[tuple[int, ...], bytes] = {}
    data = bytearray()
    for pixel in zip(*(band.tobytes() for band in bands), strict=True):
        if pixel not in mixtures:
            if len(mixtures) == MOST_MIXTURES:
                raise DamageError("a picture has too many mixtures of inks to recolour")
            tones = [tone[level] for tone, level in zip(levels, pixel, strict=True)]
            mixtures[pixel] = packed(space.values(tones))
        data += mixtures[pixel]
    return Image.frombytes(space.mode, bands[0].size, data)


def _decoding(stream: Any, space: SuppliedSpace) -> Sequence[tuple[float, float]]:
    """The values that the least and greatest sample of each channel stand for."""
    stated = objects.pairs(stream.get("/Decode"))
    if len(stated) == len(space.spans):
        return stated
    bits = int(stream.get("/BitsPerComponent", 8))
    return [(0, (1 << bits) - 1)] if space.indexed else space.spans


def _copy(holder: Any, *without: str) -> Any:
    dropped = (*LEFT_OUT, *without)
    return Dictionary({k: v for k, v in holder.items() if k not in dropped and v is not None})


def _spelt_out(value: Any) -> Any:
    if isinstance(value, Array):
        return Array(map(_spelt_out, value.as_list()))
    return Name(INLINE_NAMES[name]) if (name := objects.name(value)) in INLINE_NAMES else value

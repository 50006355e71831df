"""Fonts: whether one is embedded, how wide its glyphs are, and where a string's letters fall."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile
from statistics import median
from typing import Any, Generic, NamedTuple, TypeVar

from pikepdf import Array, Dictionary, Stream

from pipeline.preflight import objects, syntax
from pipeline.preflight.geometry import Box
from pipeline.preflight.objects import MEGABYTE, DamageError, entry, unpacked

USUAL_WIDTH = 0.5  # ems; the fourteen standard fonts need not state theirs
PROGRAMS = ("/FontFile", "/FontFile2", "/FontFile3")
LATIN = {"WinAnsiEncoding": "cp1252", "MacRomanEncoding": "mac_roman"}
CMAP_TOKEN = re.compile(rb"<[0-9A-Fa-f\s]*+>|\d{1,9}|[\[\]]")
T = TypeVar("T")
# Glyph outlines are not read: letters are taken to have a book face's proportions.
CAPITAL, SMALL, DESCENDER = 0.7, 0.45, -0.2
SHORT = frozenset("acegmnopqrsuvwxyz.,:;-–—")
DESCENDING = frozenset("gjpqy,;()[]")
WORD_GAP = 0.15


class Ranges(Generic[T]):
    """Values for runs of codes, which may be far too long to list."""

    def __init__(self, runs: list[tuple[int, int, T]]) -> None:
        self.runs = sorted(runs, key=lambda run: run[0])
        self.firsts = [run[0] for run in self.runs]

    def find(self, code: int) -> tuple[T, int] | None:
        """The value of a code's run, and the code's place in it."""
        if after := bisect_right(self.firsts, code):
            first, last, value = self.runs[after - 1]
            if code <= last:
                return value, code - first
        return None


class Font:
    """A PDF font's widths and encoding. Lengths are in units of the font size."""

    def __init__(self, font: Any) -> None:
        if not isinstance(font, Dictionary):
            raise DamageError("a font is missing")
        self.source = font
        kind = objects.name(entry(font, "/Subtype"))
        self.composite, self.drawn = kind == "Type0", kind == "Type3"
        face = objects.members(entry(font, "/DescendantFonts"))[0] if self.composite else font
        descriptor = entry(face, "/FontDescriptor")
        self.name = re.sub(r"^[A-Z]{6}\+", "", objects.name(entry(font, "/BaseFont")))
        self.embedded = self.drawn or any(
            isinstance(entry(descriptor, key), Stream) for key in PROGRAMS
        )
        self.open_type = objects.name(entry(descriptor, "/FontFile3", "/Subtype")) == "OpenType"
        encoding = entry(font, "/Encoding")
        self.vertical = objects.name(encoding).endswith("-V") or entry(encoding, "/WMode") == 1
        self.cmap = unpacked(encoding, 4 * MEGABYTE) if isinstance(encoding, Stream) else b""
        self.em = 1.0
        if self.composite:
            self._read_cid_widths(face)
        else:
            self._read_widths(font, descriptor)
        self._measured: dict[bytes, tuple[float, int, int]] = {}

    def _read_widths(self, font: Any, descriptor: Any) -> None:
        matrix = objects.matrix(entry(font, "/FontMatrix"))
        unit = matrix[0] if self.drawn else 0.001
        widths = [width * unit for width in objects.numbers(entry(font, "/Widths"))]
        first = int(objects.number(entry(font, "/FirstChar")))
        self.widths = Ranges([(code, code, width) for code, width in enumerate(widths, first)])
        missing = objects.number(entry(descriptor, "/MissingWidth")) * unit
        self.default = missing if widths else USUAL_WIDTH
        # A drawn font may count in any unit, so its size is judged by its letters.
        typical = median([abs(width) for width in widths if width] or [USUAL_WIDTH])
        if self.drawn and not 0.2 < typical < 1.5:
            self.em = typical / USUAL_WIDTH

    def _read_cid_widths(self, face: Any) -> None:
        runs: list[tuple[int, int, float]] = []
        self.default = objects.number(entry(face, "/DW"), 1000) / 1000
        listed = iter([] if self.vertical else objects.members(entry(face, "/W")))
        for first, second in zip(listed, listed, strict=False):
            if isinstance(second, Array):
                widths = enumerate(objects.numbers(second), int(first))
                runs += [(cid, cid, width / 1000) for cid, width in widths]
            else:
                runs.append((int(first), int(second), objects.number(next(listed, 0)) / 1000))
        self.widths = Ranges(runs)
        if self.vertical:
            self.default = (objects.numbers(entry(face, "/DW2"))[1:] or [-1000])[0] / 1000

    def measure(self, token: bytes) -> tuple[float, int, int]:
        """A string's width, its count of glyphs, and how many of them take word spacing."""
        if not (known := self._measured.get(token)):
            codes = self.codes(token)
            known = sum(map(self.width, codes)), len(codes), codes.count(b" ")
            self._measured[token] = known
        return known

    def codes(self, token: bytes) -> list[bytes]:
        return self._code.findall(syntax.string(token))

    def width(self, code: bytes) -> float:
        number = int.from_bytes(code)
        if self.cmap:
            cid = self._cids.find(number)
            number = int(cid[0]) + cid[1] if cid else number
        found = self.widths.find(number)
        return found[0] if found else self.default

    def character(self, code: bytes) -> str:
        """The text that a code stands for; empty if the font does not say."""
        if found := self._characters.find(int.from_bytes(code)):
            text = syntax.string(found[0]).decode("utf-16-be", "ignore")
            return text and text[:-1] + chr(min(0xFFFF, ord(text[-1]) + found[1]))
        if self.composite or self.drawn:
            return ""
        encoding = objects.name(entry(self.source, "/Encoding"))
        return code.decode(LATIN.get(encoding, "ascii"), "ignore")

    @cached_property
    def _code(self) -> re.Pattern[bytes]:
        """Matches one character code."""
        bounds = [syntax.string(token) for token in _section(self.cmap, b"codespacerange")][:200]
        shapes = [
            b"".join(
                rb"[\x%02x-\x%02x]" % (min(ends), max(ends)) for ends in zip(low, high, strict=True)
            )
            for low, high in zip(bounds[::2], bounds[1::2], strict=False)
            if low
        ]
        return re.compile(b"|".join([*shapes, b".." if self.composite else b"."]), re.DOTALL)

    @cached_property
    def _cids(self) -> Ranges[bytes]:
        return _mapping(self.cmap, b"cid")

    @cached_property
    def _characters(self) -> Ranges[bytes]:
        cmap = entry(self.source, "/ToUnicode")
        return _mapping(unpacked(cmap, 4 * MEGABYTE) if isinstance(cmap, Stream) else b"", b"bf")


def _section(cmap: bytes, kind: bytes) -> Iterator[bytes]:
    for part in cmap.split(b"begin" + kind)[1:]:
        yield from CMAP_TOKEN.findall(part.partition(b"end" + kind)[0])


def _mapping(cmap: bytes, kind: bytes) -> Ranges[bytes]:
    """The single codes and ranges that a CMap maps, to CIDs (`cid`) or to text (`bf`)."""

    def code(token: bytes) -> int:
        return int.from_bytes(syntax.string(token))

    tokens = _section(cmap, kind + b"char")
    runs = [(code(one), code(one), value) for one, value in zip(tokens, tokens, strict=False)]
    tokens = _section(cmap, kind + b"range")
    for first, last, value in zip(tokens, tokens, tokens, strict=False):
        if value == b"[":
            listed = takewhile(b"]".__ne__, tokens)
            runs += [(one, one, item) for one, item in enumerate(listed, code(first))]
        else:
            runs.append((code(first), code(last), value))
    return Ranges(runs)


class GlyphBoxes(NamedTuple):
    """Where the letters of one text-showing operator fall, in units of the font size."""

    font: Font
    tokens: list[bytes]  # strings, and the kerns between them
    tracking: float
    word_space: float

    def extent(self) -> tuple[Box, float]:
        """A box that holds every letter, and how far the pen moves."""
        measure, tracking, word_space = self.font.measure, self.tracking, self.word_space
        pen, stops = 0.0, [0.0]
        for token in self.tokens:
            if token[0] in b"<(":
                width, glyphs, spaces = measure(token)
                pen += width + glyphs * tracking + spaces * word_space
            else:
                pen -= float(token) / 1000
            stops.append(pen)
        return self._box(min(stops), max(stops) + max(0, -tracking), DESCENDER, CAPITAL), pen

    def _box(self, start: float, end: float, foot: float, head: float) -> Box:
        start, end = min(start, end), max(start, end)
        if self.font.vertical:
            return -0.5, start, 0.5, end
        return start, foot * self.font.em, end, head * self.font.em

    def _letters(self) -> Iterator[tuple[str, float, float]]:
        pen = 0.0
        for token in self.tokens:
            if not syntax.is_string(token):
                pen -= float(token) / 1000
                continue
            for code in self.font.codes(token):
                width = self.font.width(code)
                yield self.font.character(code), pen, pen + width
                pen += width + self.tracking + self.word_space * (code == b" ")

    def boxes(self) -> Iterator[Box]:
        """The box of each letter that leaves ink."""
        for letter, start, end in self._letters():
            if not letter.isspace():
                foot = DESCENDER if letter in DESCENDING else 0
                yield self._box(start, end, foot, SMALL if letter in SHORT else CAPITAL)

    @property
    def called(self) -> str:
        """How a message refers to it."""
        letters, last = [], 0.0
        for letter, start, end in self._letters():
            letters.append(" " * (start - last - self.tracking > WORD_GAP) + letter)
            last = end
        words = objects.printable(" ".join("".join(letters).split()))
        return f'the text "{words}"' if words else "text"

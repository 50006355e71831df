"""Where the letters of one text-showing operator fall, in units of the font size."""

from collections.abc import Iterator
from typing import NamedTuple

from pipeline.preflight import objects, syntax
from pipeline.preflight.fonts import Font
from pipeline.preflight.geometry import Box

# Glyph outlines are not read: letters are taken to have a book face's proportions.
CAPITAL, SMALL, DESCENDER = 0.7, 0.45, -0.2
SHORT = frozenset("acegmnopqrsuvwxyz.,:;-–—")
DESCENDING = frozenset("gjpqy,;()[]")
WORD_GAP = 0.15


class GlyphBoxes(NamedTuple):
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
        """Of each letter that leaves ink."""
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

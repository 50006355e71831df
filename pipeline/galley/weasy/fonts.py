"""Fonts, and the shaping of words into glyphs.

Pango shapes each word once for each font, and the result is kept as a width and PDF operators.
Lines are then measured and painted from these words, without Pango.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import accumulate
from locale import getencoding
from pathlib import Path
from string import ascii_letters, digits, punctuation
from struct import Struct
from sys import platform
from typing import Any, NamedTuple

import msgspec
from weasyprint.css import Style
from weasyprint.text.ffi import FROM_UNITS, ffi, fontconfig, pango, pangoft2
from weasyprint.text.fonts import (
    FontConfiguration,
    get_hb_object_data,
    get_pango_font_hb_face,
    get_pango_font_key,
)
from weasyprint.text.line_break import Layout, _font_style_cache_key, strut

from pipeline.galley.hyphenation import (
    SOFT_HYPHEN,
    ZERO_WIDTH_SPACE,
    BreakKind,
    Hyphenator,
    divisions,
)
from pipeline.galley.line_breaking import Justification
from pipeline.galley.weasy import NoPangoError
from pipeline.support.faces import Face

INVISIBLE = dict.fromkeys(map(ord, f"{SOFT_HYPHEN}{ZERO_WIDTH_SPACE}\u2060\ufe0e\ufe0f"))
# How much of its width a character may hang outside a justified line.
HANGS_RIGHT = {"-": 0.6, "‐": 0.6, ".": 0.6, ",": 0.6, "’": 0.5, "”": 0.4, ";": 0.3, ":": 0.3}
HANGS_LEFT = {"‘": 0.5, "“": 0.4}
GLYPH = Struct("I3i4x")  # a PangoGlyphInfo: glyph, width, x and y offsets

# If Pango makes one item of all these, it would make the same of any plain word.
PLAIN = f"x{ascii_letters}{digits}{punctuation}‘’“”"
PLAIN_WORD = re.compile(r"[!-@\[-`{-~‘’“”]*[A-Za-z][!-~‘’“”]*")  # a letter gives it its script

ffi.cdef("""
    FcConfig *FcConfigReference(FcConfig *);
    FcBool FcConfigSetCurrent(FcConfig *);
    PangoItem *pango_item_copy(PangoItem *);
    void pango_item_free(PangoItem *);
    PangoGlyphString *pango_glyph_string_new(void);
    void pango_glyph_string_free(PangoGlyphString *);
    void pango_shape_with_flags(char *, int, char *, int, PangoAnalysis *, PangoGlyphString *, int);
""")


def font_config_of(files: Iterable[Path]) -> Any:
    """A WeasyPrint `FontConfiguration` with these font files added.

    Raises NoPangoError if a sound one cannot be opened: Pango would use another, or crash.
    """
    config = FontConfiguration()
    for path in files:
        # On Windows fontconfig opens files by the system's code page, and not by UTF-8.
        name = str(path).encode(getencoding(), "replace") if platform == "win32" else bytes(path)
        is_added = fontconfig.FcConfigAppFontAddFile(config._config, name)
        if not is_added and Face.at(path).face.glyph_count:  # a damaged one has been reported
            hint = "Move it to a folder whose whole path is in unaccented Latin letters."
            raise NoPangoError(f"Pango cannot open the font {path}", hint)
    pangoft2.pango_fc_font_map_config_changed(ffi.cast("PangoFcFontMap *", config.font_map))
    return config


def default_config() -> Any:
    """Fontconfig's default configuration for the process, which is loaded on first use."""
    return ffi.gc(fontconfig.FcConfigReference(ffi.NULL), fontconfig.FcConfigDestroy)


@contextmanager
def as_default(config: Any) -> Iterator[None]:
    """Make a `FontConfiguration` the default, from which Pango takes aliases and fallbacks."""
    before = default_config()
    fontconfig.FcConfigSetCurrent(config._config)
    try:
        yield
    finally:
        fontconfig.FcConfigSetCurrent(before)


class Word(msgspec.Struct, eq=False, gc=False):
    """A shaped word. `missing` has the characters that no font could supply."""

    width: float
    ops: str  # the inside of a TJ array
    glyphs: tuple[tuple[str, int, str], ...]  # font, glyph and the text it stands for
    missing: str


# A place where a word may be divided: its offset, the width up to it with any added hyphen, how
# much of the word's width the next line skips, and its kind.
Division = tuple[int, float, float, BreakKind]


def actual_text(text: str) -> str:
    """The operator that opens a span whose glyphs are to be read as `text`."""
    return f"/Span<</ActualText<feff{text.encode('utf-16-be').hex()}>>>BDC"


def switched_on(style: Style, name: str) -> bool:
    """Whether a stylesheet says `--name: on`."""
    tokens = style[f"__{name}"]
    return bool(tokens) and any(getattr(token, "value", None) == "on" for token in tokens)


class FontCache:
    """The fonts in use, kept for as long as the process sets type in one house style."""

    def __init__(self, exceptions: tuple[str, ...], justification: Justification) -> None:
        self.exceptions, self.justification = exceptions, justification
        self.fonts: dict[str, SizedFont] = {}
        self._faces: dict[int, Face] = {}

    def font(self, style: Style) -> "SizedFont":
        # An attribute, and not a key, since WeasyPrint copies a style's keys before changing some.
        font: SizedFont | None = getattr(style, "sized_font", None)
        if font is None:
            key = _font_style_cache_key(style, include_size=True) + repr(
                [style[name] for name in SizedFont.PROPERTIES]
            )
            if key not in self.fonts:
                self.fonts[key] = SizedFont(style, self)
            font = style.sized_font = self.fonts[key]
        return font

    def face(self, pango_font: Any) -> tuple[Face, float]:
        """The face that Pango has chosen, and its size."""
        key, _, size = get_pango_font_key(pango_font)
        if key not in self._faces:
            self._faces[key] = Face(get_hb_object_data(get_pango_font_hb_face(pango_font)))
        return self._faces[key], size


class SizedFont:
    """A face at one size, with its spacing, its hyphenation and the words shaped in it so far."""

    PROPERTIES = (
        "letter_spacing",
        "word_spacing",
        "font_kerning",
        "hyphens",
        "hyphenate_limit_chars",
        "hyphenate_character",
    )

    def __init__(self, style: Style, font_cache: FontCache) -> None:
        self._font_cache = font_cache
        self.word: Callable[[str], Word] = cache(self._shape)
        self.divisions: Callable[[str], list[Division]] = cache(self._divisions)
        self._fonts: dict[Any, _ShapedTokens] = {}
        self.size: float = style["font_size"]
        self.tracking: float = 0 if style["letter_spacing"] == "normal" else style["letter_spacing"]
        self.height, self.baseline = strut(style)
        self.hyphen: str = style["hyphenate_character"]
        self._hyphenator = None
        if style["hyphens"] == "auto" and style["lang"]:
            limits = style["hyphenate_limit_chars"]
            self._hyphenator = Hyphenator(style["lang"], limits, font_cache.exceptions)
        # Capitals set as small capitals share their glyphs with the lower case.
        self._folds = "all-" in style["font_variant_caps"] or "c2sc" in str(
            style["font_feature_settings"]
        )
        # Spacing is added when a line is painted, so words are shaped without it.
        bare = style.copy()
        bare.update(letter_spacing="normal", word_spacing=0, overflow_wrap="normal")
        if self.tracking > 0:
            bare["font_variant_ligatures"] = "none"
        self._layout = Layout(bare)
        self._layout.style = None  # it would keep a whole document alive
        self._plain: tuple[Any, Any, _ShapedTokens] | None = None
        (item, _, tokens), *others = self._runs(PLAIN)
        face, size = tokens.face, tokens.size
        if not others and style["font_variant_caps"] == "normal":
            string = ffi.gc(pango.pango_glyph_string_new(), pango.pango_glyph_string_free)
            item = ffi.gc(pango.pango_item_copy(item), pango.pango_item_free)
            self._plain, self._analysis = (item, string, tokens), ffi.addressof(item, "analysis")
        if size != self.size and style["font_variant_caps"] != "normal":
            size = self.size  # Pango faked small capitals with a smaller font
        self.select = f"/{face.name} {self.size:.4g} Tf"
        self._main = (face, size)
        self.space = self.word(" ").width + style["word_spacing"]
        self.families = style["font_family"]

    def hang(self, character: str, shares: dict[str, float]) -> float:
        """How far a character may hang outside the measure."""
        return shares[character] * self.word(character).width if character in shares else 0.0

    def _divisions(self, text: str) -> list[Division]:
        points = divisions(text, self._hyphenator)
        return self.divide(text, points) if points else []

    def divide(self, text: str, points: list[tuple[int, BreakKind]]) -> list[Division]:
        """Measure a word's divisions roughly, letter by letter. The chosen line is exact."""
        reach = list(accumulate([letter.width for letter in map(self.word, text)], initial=0.0))
        scale = self.word(text).width / (reach[-1] or 1)
        hyphen = self.word(self.hyphen).width
        return [
            (at, reach[at] * scale + hyphen * (kind == BreakKind.HYPHEN), reach[at] * scale, kind)
            for at, kind in points
        ]

    def _runs(self, text: str) -> list[tuple[Any, Any, "_ShapedTokens"]]:
        """Pango's item and glyphs for each part of a word that has its own face, with its tokens.

        A plain word is shaped by the item of another, which is quicker than laying it out.
        """
        data = text.encode()
        if self._plain and PLAIN_WORD.fullmatch(text):
            item, string, _ = self._plain
            item.length = size = len(data)
            pango.pango_shape_with_flags(data, size, data, size, self._analysis, string, 0)
            return [self._plain]
        pango.pango_layout_set_text(self._layout.layout, data, -1)
        runs, run = [], pango.pango_layout_get_line_readonly(self._layout.layout, 0).runs
        while run:
            if (font := run.data.item.analysis.font) not in self._fonts:
                self._fonts[font] = _ShapedTokens(*self._font_cache.face(font))
            runs.append((run.data.item, run.data.glyphs, self._fonts[font]))
            run = run.next
        return runs

    def _shape(self, text: str) -> Word:
        """Shape a word with Pango, which gives a run of glyphs for each face that it needs.

        Each glyph is paired with the text that it stands for. If those do not spell the word, the
        operators are wrapped in an ActualText span, so that it can still be searched for and
        copied.
        """
        text = text if text.isascii() else text.translate(INVISIBLE)
        ops, missing, read, width = "", "", "", 0.0
        glyphs: list[tuple[str, int, str]] = []
        for item, string, tokens in self._runs(text):
            shown, count = "", string.num_glyphs
            shaped = GLYPH.iter_unpack(ffi.buffer(string.glyphs, count * GLYPH.size))
            for index, placed in enumerate(shaped):
                advance, showing, glyph, lacking = tokens[placed]
                width += advance
                shown += showing
                if glyph is None:
                    missing += lacking
                    continue
                if not glyph[2]:
                    stop = string.log_clusters[index + 1] if index + 1 < count else item.length
                    reads = text.encode()[item.offset :][string.log_clusters[index] : stop].decode()
                    glyph = (*glyph[:2], reads.lower() if self._folds else reads)
                glyphs.append(glyph)
                read += glyph[2]
            if tokens.face is not self._main[0] or abs(tokens.size - self.size) > 0.01:
                shown = f"]TJ /{tokens.face.name} {tokens.size:.4g} Tf[{shown}]TJ {self.select}["
            ops += shown
        ops = ops.replace("><", "")
        if read != text and text.strip() and read.split() != text.split():
            ops = f"]TJ {actual_text(text)}[{ops}]TJ EMC["
        return Word(width + self.tracking * len(glyphs), ops, tuple(glyphs), missing)


class ShapedToken(NamedTuple):
    """A glyph as Pango placed it; or, with no glyph, a gap."""

    advance: float
    ops: str  # within a TJ array, with its kerning and any offset of an accent
    glyph: tuple[str, int, str] | None = None  # as in a Word; with no text if that depends on it
    missing: str = ""


class _ShapedTokens(dict[tuple[int, ...], ShapedToken]):
    """A cache of one font's tokens, by Pango's glyph, width and offsets."""

    def __init__(self, face: Face, size: float) -> None:
        self.face, self.size = face, size

    def __missing__(self, placed: tuple[int, ...]) -> ShapedToken:
        return self.setdefault(placed, self._encode(*placed))

    def _encode(self, glyph: int, width: int, x_offset: int, y_offset: int) -> ShapedToken:
        advance, empty = width * FROM_UNITS, glyph == pango.PANGO_GLYPH_EMPTY
        if empty or glyph & pango.PANGO_GLYPH_UNKNOWN_FLAG:
            missing = "" if empty else chr(glyph - pango.PANGO_GLYPH_UNKNOWN_FLAG)
            return ShapedToken(advance, f" {-advance * 1000 / self.size:.0f} ", missing=missing)
        scale = FROM_UNITS * 1000 / self.size
        shift = round(x_offset * scale)
        kern = round(self.face.advance(glyph) - width * scale) + shift
        ops = f"{' ' * bool(shift)}{-shift or ''}<{glyph:04x}>{kern or ''}"
        if y_offset:
            ops = f"]TJ {-y_offset * FROM_UNITS:.2f} Ts[{ops}]TJ 0 Ts["
        reads = self.face.characters.get(glyph, "")
        return ShapedToken(advance, ops, (self.face.name, glyph, reads))

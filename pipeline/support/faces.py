"""Reads a font file's names, metrics and characters, with HarfBuzz."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from unicodedata import category, normalize

import uharfbuzz as hb

from pipeline.support import reads

FAMILY_NAMES = (1, 16)
_faces: reads.Memo["Face"] = reads.Memo()


def font_name(data: bytes) -> str:
    """The name by which painted fragments know a face."""
    return "F" + reads.digest(data)


class Face:
    """One font file: a family in one weight and slant."""

    def __init__(self, data: bytes, name: str = "") -> None:
        self.name = name or font_name(data)
        self.face = hb.Face(data)
        self.font = hb.Font(self.face)

    @classmethod
    def at(cls, path: Path) -> "Face":
        """The face in a file, which a process reads again only if it changes."""

        def read() -> Face:
            return cls(reads.read_bytes(path), "F" + reads.digest_of(path))

        return _faces.get(path, read, reads.Checker())

    def per_mille(self, units: float) -> int:
        return round(units * 1000 / int(self.face.upem))

    def advance(self, glyph: int) -> int:
        return self.per_mille(self.font.get_glyph_h_advance(glyph))

    def called(self, *name_ids: int) -> str:
        """The first of these entries that the font's naming table has."""
        return next((str(name) for key in name_ids if (name := self.face.get_name(key))), "")

    @cached_property
    def cut(self) -> tuple[bool, float]:
        """Whether it slants, and its weight."""
        value = self.font.get_style_value
        return bool(value(hb.StyleTag.SLANT_ANGLE)), value(hb.StyleTag.WEIGHT)

    @cached_property
    def codes(self) -> frozenset[int]:
        return frozenset(self.face.unicodes)

    @cached_property
    def families(self) -> set[str]:
        return {self.called(key) for key in FAMILY_NAMES} - {""}

    def width(self, text: str) -> float:
        """Measure text, in ems. A character that the face lacks counts as one em."""
        buffer = hb.Buffer()
        buffer.add_str(text)
        buffer.guess_segment_properties()
        hb.shape(self.font, buffer)
        glyphs = zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True)
        return sum(
            at.x_advance / self.face.upem if glyph.codepoint else 1.0 for glyph, at in glyphs
        )

    @cached_property
    def characters(self) -> dict[int, str]:
        """The text that each encoded glyph stands for, whichever word used it first."""
        found: dict[int, str] = {}
        # The lowest code wins, but an apostrophe's glyph is also that of the rare letter ʼ.
        for code in sorted(self.face.unicodes, key=lambda n: (category(chr(n)) != "Lm", -n)):
            character = chr(code)
            if category(character) not in ("Cc", "Co"):
                ligature = 0xFB00 <= code <= 0xFB06
                text = normalize("NFKC", character) if ligature else character
                found[self.font.get_nominal_glyph(code)] = text
        return found


def nearest(faces: list[Face], family: str, weight: int, italic: bool) -> Face:
    """The face that a style asking for these will be given."""

    def distance(face: Face) -> tuple[bool, bool, float]:
        slanted, heavier = face.cut[0], face.cut[1] - weight
        stranger = family.casefold() not in map(str.casefold, face.families)
        return stranger, slanted != italic, abs(heavier - (1 if weight > 500 else -1))

    return min(faces, key=distance)


def unprintable(text: Iterable[str], faces: Iterable[Face]) -> list[str]:
    """The characters that need a glyph and have none in any face, each once, in order."""
    sets = [face.codes for face in faces]

    def is_covered(character: str) -> bool:
        return any(ord(character) in codes for codes in sets)

    def printable(character: str) -> bool:
        unseen = category(character) in ("Cf", "Zs", "Zl", "Zp") or character in "\t\n\ufe0e\ufe0f"
        return unseen or is_covered(character) or all(map(is_covered, normalize("NFD", character)))

    return [character for character in dict.fromkeys(text) if not printable(character)]


def lack_of(characters: list[str]) -> tuple[str, str]:
    """The message and the hint for characters that no font has."""
    first, others = characters[0], characters[1:]
    message = f'no bundled font has "{first}" (U+{ord(first):04X})'
    if others:
        message += f", nor {len(others):,} more: {' '.join(others[:12])}{' …' * (len(others) > 12)}"
    fonts = " and ".join(_fonts_for(characters)[:4])
    such = f", such as {fonts}," * bool(fonts)
    return message, f"Put a font{such} in the magazine's fonts/, or use other characters."


def _fonts_for(characters: list[str]) -> list[str]:
    """The free Noto families that would have these characters. Each is named after its script."""
    from fontTools.unicodedata import script, script_name

    def family(character: str) -> str:
        code, name = ord(character), script_name(script(character))
        if name in ("Han", "Hiragana", "Katakana", "Hangul", "Bopomofo") or (
            0x3000 <= code < 0x3400 or 0xFF00 <= code < 0xFFF0
        ):
            return "Noto Sans CJK"
        if category(character) == "Sm" or 0x1D400 <= code < 0x1D800:
            return "Noto Sans Math"
        if name == "Common" and category(character) in ("So", "Sk"):
            return "Noto Emoji"
        if name in ("Common", "Latin", "Greek", "Cyrillic"):
            return "Noto Sans"
        return "" if name in ("Unknown", "Inherited") else f"Noto Sans {name}"

    return list(filter(None, dict.fromkeys(map(family, characters))))

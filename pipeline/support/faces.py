"""Reads a font file's names, metrics and characters, with HarfBuzz."""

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
        for code in sorted(self.face.unicodes, reverse=True):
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

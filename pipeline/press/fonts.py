"""Embeds each face once, cut down to the glyphs that were painted."""

import re
from base64 import b32encode
from hashlib import blake2b

import uharfbuzz as hb
from pikepdf import Array, Dictionary, Name, Object, Pdf, String

from pipeline.support.faces import Face

POSTSCRIPT_NAME = 6
SYMBOLIC, ITALIC = 4, 64
CMAP = """/CIDInit /ProcSet findresource begin
12 dict begin
begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def
/CMapType 2 def
1 begincodespacerange
<0000> <ffff>
endcodespacerange
{}endcmap
CMapName currentdict /CMap defineresource pop
end
end"""


def embed(pdf: Pdf, face: Face, glyphs: dict[int, str]) -> Object:
    """The PDF font for these glyphs. The subset keeps their numbers, since fragments use those."""
    program = _subset(face, glyphs)
    tag = re.sub("[2-7]", "X", b32encode(blake2b(program).digest()[:5]).decode()[:6])
    name = Name(f"/{tag}+{face.called(POSTSCRIPT_NAME) or 'Font'}")
    extents = face.font.get_font_extents("ltr")
    ascent, descent = face.per_mille(extents.ascender), face.per_mille(extents.descender)
    slant = face.font.get_style_value(hb.StyleTag.SLANT_ANGLE)
    head = face.face.reference_table("head").data
    bounds = [int.from_bytes(head[at : at + 2], signed=True) for at in range(36, 44, 2)]
    cap_height = face.font.get_metric_position_with_fallback(hb.OTMetricsTag.CAP_HEIGHT)
    descriptor = Dictionary(
        Type=Name.FontDescriptor,
        FontName=name,
        Flags=SYMBOLIC | (ITALIC if slant else 0),
        FontBBox=[face.per_mille(bound) for bound in bounds],
        ItalicAngle=round(slant),
        Ascent=ascent,
        Descent=descent,
        CapHeight=face.per_mille(cap_height),
        StemV=80,
    )
    font = Dictionary(
        Type=Name.Font,
        BaseFont=name,
        CIDSystemInfo=Dictionary(
            Registry=String("Adobe"), Ordering=String("Identity"), Supplement=0
        ),
        W=[part for glyph in sorted(glyphs) for part in (glyph, Array([face.advance(glyph)]))],
    )
    if program.startswith(b"OTTO"):
        outlines = hb.Face(program).reference_table("CFF ").data
        descriptor.FontFile3 = pdf.make_stream(outlines, Subtype=Name.CIDFontType0C)
        font.Subtype = Name.CIDFontType0
    else:
        descriptor.FontFile2 = pdf.make_stream(program, Length1=len(program))
        font.Subtype, font.CIDToGIDMap = Name.CIDFontType2, Name.Identity
    font.FontDescriptor = pdf.make_indirect(descriptor)
    return pdf.make_indirect(
        Dictionary(
            Type=Name.Font,
            Subtype=Name.Type0,
            BaseFont=name,
            Encoding=Name("/Identity-H"),
            DescendantFonts=[pdf.make_indirect(font)],
            ToUnicode=pdf.make_stream(_to_unicode(glyphs)),
        )
    )


def _subset(face: Face, glyphs: dict[int, str]) -> bytes:
    wanted = hb.SubsetInput()
    wanted.glyph_set.update(glyphs)
    flags = hb.SubsetFlags
    wanted.flags = (
        flags.RETAIN_GIDS | flags.NO_HINTING | flags.NO_LAYOUT_CLOSURE | flags.DESUBROUTINIZE
    )
    wanted.drop_table_tag_set.update(int.from_bytes(tag) for tag in (b"GSUB", b"GPOS", b"GDEF"))
    return bytes(hb.subset(face.face, wanted).blob.data)


def _to_unicode(glyphs: dict[int, str]) -> bytes:
    pairs = [
        f"<{glyph:04x}> <{text.encode('utf-16-be').hex()}>\n"
        for glyph, text in sorted(glyphs.items())
        if text
    ]
    groups = (pairs[start : start + 100] for start in range(0, len(pairs), 100))
    body = "".join(f"{len(group)} beginbfchar\n{''.join(group)}endbfchar\n" for group in groups)
    return CMAP.format(body).encode()

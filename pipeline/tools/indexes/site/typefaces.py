"""The magazine's faces as web fonts, cut down to the characters that are used."""

from base64 import b64encode
from collections.abc import Iterable
from io import BytesIO
from typing import NamedTuple

import uharfbuzz as hb

from pipeline.support.faces import Face

FAMILY = (16, 1)  # the names in a font's table that give its family, the better first


class WebFont(NamedTuple):
    family: str
    weight: int
    style: str
    data: bytes


def web_font(face: Face, characters: Iterable[str], every_feature: bool = True) -> WebFont:
    from fontTools.ttLib import TTFont

    wanted = hb.SubsetInput()
    wanted.unicode_set.update(map(ord, characters))
    wanted.flags = hb.SubsetFlags.NO_HINTING
    if every_feature:  # small capitals and old-style figures are not among the usual ones
        wanted.layout_feature_tag_set.clear()
        wanted.layout_feature_tag_set.invert()
    subset = bytes(hb.subset(face.face, wanted).blob.data)
    font = TTFont(BytesIO(subset), recalcBBoxes=False, recalcTimestamp=False)
    font.flavor = "woff"
    font.save(packed := BytesIO())
    slanted = face.font.get_style_value(hb.StyleTag.SLANT_ANGLE)
    weight = round(face.font.get_style_value(hb.StyleTag.WEIGHT))
    return WebFont(
        face.called(*FAMILY), weight, "italic" if slanted else "normal", packed.getvalue()
    )


def quoted(families: str) -> str:
    """A browser, unlike WeasyPrint, will not take `Source Sans 3` without quotes."""
    names = (name.strip() for name in families.split(","))
    return ", ".join(
        f"'{name}'" if " " in name and name[0] not in "'\"" else name for name in names
    )


def font_face(font: WebFont, url: str = "") -> str:
    """Its rule for a stylesheet. Without an address, the rule holds the font itself."""
    url = url or f"data:font/woff;base64,{b64encode(font.data).decode()}"
    family = "".join(letter for letter in font.family if letter not in '"\\\n')
    return (
        f'@font-face {{ font-family: "{family}"; font-weight: {font.weight}; '
        f"font-style: {font.style}; font-display: swap; src: url({url}) }}\n"
    )

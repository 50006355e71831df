"""The printed page's styles and fonts, for a browser.

Rules are confined to an article, and their lengths are in a point that scales. Fonts are cut down
to the characters that are used.
"""

import re
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from io import BytesIO
from typing import NamedTuple
from urllib.parse import urljoin

import tinycss2
import uharfbuzz as hb

from pipeline.model.copy import HouseStyle
from pipeline.support.faces import Face

SCOPE = ".copy"
POINTS = re.compile(r"(?<![\w#.+/-])(-?\d*\.?\d+(?:e-?\d+)?)pt\b")
URL = re.compile(r"""url\(\s*["']?(?!#)([^"')]+)["']?\s*\)""")
ROOTS = (":root", "html", "body")
FAMILY = (16, 1)  # the names in a font's table that give its family, the better first


def scaled(declarations: str) -> str:
    """Restate points in `--pt`, a point on the screen, which a figure lowers until it fits."""
    return POINTS.sub(r"calc(\1 * var(--pt))", declarations)


def for_browsers(style: HouseStyle, picture: Callable[[str], str]) -> str:
    """Convert the print stylesheets. `picture` gives the site's address for a picture in them."""
    rules = []
    for file, css in style.sheets:

        def moved(found: re.Match[str], base: str = f"/{file}") -> str:
            return f"url({picture(urljoin(base, found[1]))})"

        for selectors, declarations in _confined_rules(css):
            rules.append(f"{selectors} {{ {scaled(URL.sub(moved, declarations))} }}\n")
    return "".join(rules)


@lru_cache(256)
def _confined_rules(css: str) -> list[tuple[str, str]]:
    """The selectors and declarations of each rule."""
    return [
        (
            ", ".join(map(_confined, _selectors(rule.prelude))),
            " ".join(tinycss2.serialize(rule.content).split()),
        )
        for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True)
        if rule.type == "qualified-rule"
    ]


def _selectors(prelude: list[object]) -> Iterator[str]:
    start = 0
    for index, token in enumerate([*prelude, ","]):
        if token == ",":
            yield tinycss2.serialize(prelude[start:index]).strip()
            start = index + 1


def _confined(selector: str) -> str:
    """Confine a selector to an article, without adding to its specificity.

    Lengths on the root are stated again wherever `--pt` may change.
    """
    first, _, rest = selector.partition(" ")
    if first in ROOTS and not rest:
        return f":where({SCOPE}, {SCOPE} .fitted)" if first == ":root" else f":where({SCOPE})"
    return f":where({SCOPE}) {rest if first in ROOTS else selector}"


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
    font.save(packed := BytesIO(), reorderTables=None)  # which would compress each table twice
    slanted = face.font.get_style_value(hb.StyleTag.SLANT_ANGLE)
    weight = round(face.font.get_style_value(hb.StyleTag.WEIGHT))
    return WebFont(
        face.called(*FAMILY), weight, "italic" if slanted else "normal", packed.getvalue()
    )


def quoted(families: str) -> str:
    """Quote font families: a browser, unlike WeasyPrint, will not take a bare `Source Sans 3`."""
    names = (name.strip() for name in families.split(","))
    return ", ".join(
        f"'{name}'" if " " in name and name[0] not in "'\"" else name for name in names
    )


def font_face(font: WebFont, url: str = "") -> str:
    """A font's `@font-face` rule. Without an address, the rule holds the font itself."""
    url = url or f"data:font/woff;base64,{b64encode(font.data).decode()}"
    family = "".join(letter for letter in font.family if letter not in '"\\\n')
    return (
        f'@font-face {{ font-family: "{family}"; font-weight: {font.weight}; '
        f"font-style: {font.style}; font-display: swap; src: url({url}) }}\n"
    )

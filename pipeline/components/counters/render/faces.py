"""Draws one face of a counter, through the template of its style."""

import re
from dataclasses import dataclass
from html import unescape
from typing import TYPE_CHECKING, Any

from pipeline.components.counters.model.counter import EQUIVALENTS, Face
from pipeline.components.counters.model.legend import plain
from pipeline.components.counters.render import sides
from pipeline.components.counters.render.lettering import LegendFitter
from pipeline.components.counters.render.symbols import Emblem, emblem_of
from pipeline.model.copy import Wording, drawing_key
from pipeline.render.contrast import contrast, ink_for, legible_on, luminance, named_colour
from pipeline.render.theme import art_url

if TYPE_CHECKING:
    from pipeline.render.inline import Inline

UNITS = 100  # to a counter's edge, in its templates
CORNERS = ("top_left", "top_right", "bottom_left", "bottom_right")
LEGENDS = ("name", "id", "parent", "factors", *CORNERS)
TYPE = re.compile(r'<text[^<>]* font-size="(\d+\.?\d*)"[^<>]*>([^<]*)')


@dataclass(frozen=True)
class FaceView:
    url: str
    colour: str  # of its ground, as printed
    stripe: str | None  # and of the band across it
    rule: str  # and of the lines along which it is cut
    alt: str
    kind: str  # "infantry division"
    side: sides.SideView | None
    smallest: float  # its smallest type, as a share of its edge
    smallest_text: str
    key: str  # by which the proofs know it


def draw(text: "Inline", face: Face, reduced: bool = False) -> FaceView:
    """A face that is `reduced` has a stripe, unless it says otherwise or is not operational."""
    context, palette = text.context, text.context.theme.palette
    side = sides.find(text, face.side, face.place_of("side")) if face.side else None
    emblem = emblem_of(context, face, side)
    style = face.style or emblem.style or _style(face, emblem)
    colour, wanted, fill = (
        named_colour(context, getattr(face, key), face.place_of(key))
        for key in ("colour", "ink", "fill")
    )
    ground = colour or (side.colour if side else palette["khaki"])
    ink = ink_for(context, ground, wanted, face.place_of("ink"))
    ink = side.ink if side and not (colour or wanted) else ink
    letterer, echelon = LegendFitter(context.theme.text_width), face.echelon or ""
    values: dict[str, Any] = {
        "face": face.model_copy(update={"echelon": EQUIVALENTS.get(echelon, face.echelon)}),
        "style": style,
        "lettered": bool(face.echelon) or any(getattr(face, key) for key in LEGENDS),
        "side": side,
        "emblem": emblem,
        "colour": context.theme.printed(ground),
        "ink": ink,
        "dark": luminance(ink) > luminance(context.theme.printed(ground)),
        "fill": fill and context.theme.printed(fill),
        "striped": reduced and style == "operational" if face.stripe is None else face.stripe,
    }
    drawn = context.theme.module(
        "counters/face.html", fit=letterer.fit, legible_on=legible_on, contrast=contrast, **values
    )
    svg, legends = str(drawn or ""), [key for key in LEGENDS if getattr(face, key)]
    sizes = ((float(size), words) for size, words in TYPE.findall(svg))
    smallest, words = min(sizes, default=(UNITS, ""))
    url = art_url(svg)
    drawing = drawing_key(url)
    typed = [(face.place_of(key), plain(getattr(face, key))) for key in legends]
    for file in dict.fromkeys(place.file for place, _ in typed):
        passages = tuple((place.line, legend) for place, legend in typed if place.file == file)
        context.wordings.append(Wording(file, frozenset(), passages, True, drawing))
    kind = " ".join(filter(None, (emblem.name, echelon.replace("-", " "))))
    kind = echelon if emblem.name == echelon else kind
    return FaceView(
        url,
        values["colour"],
        getattr(drawn, "stripe", None),
        getattr(drawn, "rule", ink),
        _alt(face, side, kind or ("marker" if style == "marker" else "counter")),
        kind,
        side,
        smallest / UNITS,
        unescape(words),
        drawing,
    )


def _style(face: Face, emblem: Emblem) -> str:
    if emblem.picture:
        return "tactical"
    return "operational" if face.echelon or face.id or face.parent or face.factors else "marker"


def _alt(face: Face, side: sides.SideView | None, kind: str) -> str:
    what = f"{side.name} {kind}" if side else kind[0].upper() + kind[1:]
    legends = (getattr(face, key) for key in LEGENDS)
    return " ".join(", ".join([what, *map(plain, filter(None, legends))]).split())

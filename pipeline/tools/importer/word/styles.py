"""Works out the role of a paragraph and the look of a run from Word's styles.

A property may be set on the text itself, in its style, or in a style that that is based on. These
are its *layers*. They are listed nearest first, and the first to mention a property decides it.
"""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from pipeline.tools.importer.document import Mark, Role, role_of
from pipeline.tools.importer.limits import whole
from pipeline.tools.importer.word.package import switch, value

LONGEST_CHAIN = 20
BODY_LEVEL = 9  # the outline level of what is not a heading

_SWITCHES: dict[str, Mark] = {
    "w_b": "strong",
    "w_i": "em",
    "w_u": "underline",
    "w_strike": "strike",
    "w_dstrike": "strike",
    "w_smallCaps": "smallcaps",
}
_SHIFTS: dict[str, Mark] = {"superscript": "sup", "subscript": "sub"}


class Styles:
    def __init__(self, part: Element) -> None:
        self._styles = {style.get("w_styleId"): style for style in part.iterfind("w_style")}

    def chain(self, name: str) -> Iterator[Element]:
        """A style, then those it is based on."""
        for _ in range(LONGEST_CHAIN):
            if (style := self._styles.get(name)) is None:
                return
            yield style
            name = value(style, "w_basedOn")

    def of(self, paragraph: Element) -> list[Element]:
        """A paragraph's layers: itself, and then its styles."""
        return [paragraph, *self.chain(value(paragraph, "w_pPr/w_pStyle"))]

    def role(self, paragraph: Element) -> tuple[Role, int]:
        """A paragraph's role, and its level if it is a heading."""
        for layer in self.of(paragraph):
            name = name_of(layer)
            if found := re.fullmatch(r"heading ?([1-9])", name):
                return "heading", int(found[1])
            if role := role_of(name):
                return role, 0
            if (level := whole(value(layer, "w_pPr/w_outlineLvl"), -1)) >= 0:
                return ("heading", level + 1) if level < BODY_LEVEL else ("text", 0)
        return "text", 0

    def of_run(self, run: Element, inherited: list[Element]) -> list[Element]:
        """The `w:rPr` of each of a run's layers. `inherited` are its paragraph's styles."""
        layers = (run, *self.chain(value(run, "w_rPr/w_rStyle")), *inherited)
        return [found for layer in layers if (found := layer.find("w_rPr")) is not None]


def name_of(layer: Element) -> str:
    """A style's name, in lower case. One that the file does not define goes by its id."""
    return (value(layer, "w_name") or value(layer, "w_pPr/w_pStyle")).lower()


def is_on(layers: list[Element], name: str) -> bool:
    return next((on for layer in layers if (on := switch(layer, name)) is not None), False)


def marks_of(layers: list[Element]) -> frozenset[Mark]:
    marks = {mark for name, mark in _SWITCHES.items() if is_on(layers, name)}
    shift = next(filter(None, (value(layer, "w_vertAlign") for layer in layers)), "")
    return frozenset(marks | ({_SHIFTS[shift]} if shift in _SHIFTS else set()))


def font_of(layers: list[Element]) -> str:
    fonts = (font.get("w_ascii") for layer in layers for font in layer.iterfind("w_rFonts"))
    return next(filter(None, fonts), "")

"""Separation: turns the sRGB that pages are designed in into a printer's inks.

Galleys are painted once, in sRGB, for all editions. Here each colour operator in their content is
replaced. A theme's ink, or a tint of it, gets the stated CMYK values, and a grey is black ink
alone, so that type and rules stay sharp. Any other colour goes through the printer's ICC profile,
and its cyan, magenta and yellow are scaled down if it would pass the ink limit. The same pass
follows the fill colour through saves and restores, and turns overprinting on for solid black text
alone, so that no white shows round it when the plates are out of register.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from pikepdf import Array, Dictionary, Name, Object

from pipeline.model.copy import Cmyk
from pipeline.model.printer import Printer, luma

if TYPE_CHECKING:
    from PIL.ImageCms import ImageCmsTransform

Rgb = tuple[int, ...]
SPACES = {"rgb": Name.DeviceRGB, "cmyk": Name.DeviceCMYK, "grey": Name.DeviceGray}
BLACK = (0.0, 0.0, 0.0, 1.0)
# Only the fill overprints, so the pale stroke of a label's halo still knocks out.
STATES: dict[str, dict[str, int]] = {
    "/Over": {"/OP": False, "/op": True, "/OPM": 1},
    "/Knock": {"/OP": False, "/op": False},
}
_NUMBER = rb"(\d[\d.e-]*)\s+"
# Fragments hold no literal strings, so whatever looks like an operator is one.
_OPERATOR = re.compile(rb"(?<!\S)(?:(q|Q|BT|ET)|" + 3 * _NUMBER + rb"(rg|RG))(?!\S)")


class Separation:
    def __init__(self, printer: Printer, inks: Mapping[str, Cmyk]) -> None:
        self.printer = printer
        self.space = SPACES[printer.colour]
        self._inks = [(tuple(bytes.fromhex(rgb[1:])), cmyk) for rgb, cmyk in inks.items()]
        self._known: dict[bytes, tuple[bytes, bool]] = {}

    def inks_for(self, colour: Sequence[float]) -> tuple[float, ...]:
        """An sRGB colour as four inks, or as one grey level for a printer with black only."""
        rgb = tuple(round(255 * min(max(float(level), 0), 1)) for level in colour)
        light = luma(rgb) / 255
        if self.printer.colour == "grey":
            return (round(light, 4),)
        for ink, cmyk in self._inks:
            if rgb == ink:
                return tuple(percent / 100 for percent in cmyk)
        if max(rgb) - min(rgb) <= 1:
            return (0, 0, 0, round(1 - light, 2))
        for ink, cmyk in self._inks:
            if share := _share_of(ink, rgb):
                return tuple(round(percent * share / 100, 4) for percent in cmyk)
        return self._through_profile(rgb)

    def _through_profile(self, rgb: Rgb) -> tuple[float, ...]:
        from PIL import Image

        pixel, inks = Image.new("RGB", (1, 1), rgb), Image.new("CMYK", (1, 1))
        # The transform's own `apply` would also write out the whole profile, for each colour.
        self._transform.transform.apply(pixel.getim(), inks.getim())
        *colours, black = (level / 255 for level in inks.tobytes())
        # A plate is eight bits deep, so the limit itself could round to just over it.
        room = (self.printer.ink_limit - 1) / 100 - black
        scale = min(1, room / (sum(colours) or 1))
        return (*(round(level * scale, 4) for level in colours), round(black, 4))

    @cached_property
    def _transform(self) -> "ImageCmsTransform":
        from pipeline.press.profiles import to_press

        return to_press(self.printer.profile, "RGB", None)

    def recolour(self, ops: bytes) -> bytes:
        """The same painting in the printer's inks, with black text overprinting."""
        if self.printer.colour == "rgb":
            return ops
        overprints = self.printer.colour == "cmyk"
        black, saved, in_text, over = True, [], False, False

        def switch(wanted: bool) -> bytes:
            nonlocal over
            if over == (over := wanted and overprints):
                return b""
            return b" /Over gs" if over else b" /Knock gs"

        def replace(found: re.Match[bytes]) -> bytes:
            nonlocal black, in_text
            match found[1]:
                case None:
                    colour, is_black = self._colour(found)
                    black = is_black if found[5] == b"rg" else black
                    return colour + switch(black and in_text)
                case b"q":
                    saved.append(black)
                case b"Q":
                    black = saved.pop() if saved else black
                case _:
                    in_text = found[1] == b"BT"
                    return found[0] + switch(black and in_text)
            return found[0]

        return _OPERATOR.sub(replace, ops)

    def _colour(self, found: re.Match[bytes]) -> tuple[bytes, bool]:
        if found[0] not in self._known:
            inks = self.inks_for([float(level) for level in found.group(2, 3, 4)])
            operator = b"k" if len(inks) == 4 else b"g"
            numbers = b" ".join(b"%g" % level for level in inks)
            self._known[found[0]] = (
                b"%s %s" % (numbers, operator if found[5] == b"rg" else operator.upper()),
                inks == BLACK,
            )
        return self._known[found[0]]

    def recolour_head(self, head: Object) -> None:
        """Change the colours in the dictionary of a form, pattern or gradient."""
        if self.printer.standard == "x1a" and "/Group" in head:
            del head.Group  # whatever within it is really translucent is left for preflight
        elif "/Group" in head and "/CS" in head.Group:
            head.Group.CS = self.space
        if head.get("/ColorSpace") == Name.DeviceRGB and self.printer.colour != "rgb":
            head.ColorSpace = self.space
            self._recolour_blend(head.Function)

    def _recolour_blend(self, function: Object) -> None:
        for part in function.get("/Functions", Array()).as_list():
            self._recolour_blend(part)
        for key in ("/C0", "/C1"):
            if key in function:
                function[key] = Array(self.inks_for([float(n) for n in function[key].as_list()]))


def overprint_states(ops: bytes) -> dict[str, Object]:
    used = (name for name in STATES if name.encode() + b" gs" in ops)
    return {name: Dictionary(STATES[name]) for name in used}


def _share_of(ink: Rgb, rgb: Rgb) -> float:
    """How much of the ink on white paper gives this colour; 0 if none does."""
    full, seen = [255 - level for level in ink], [255 - level for level in rgb]
    share = sum(seen) / (sum(full) or 1)
    near = all(abs(level * share - other) < 1 for level, other in zip(full, seen, strict=True))
    return round(share, 2) if near and share < 1 else 0

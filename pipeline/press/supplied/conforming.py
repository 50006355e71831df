"""Changes a supplied page as little as will fit it to a printer's inks and standard.

`ColourRewriter` walks the page, and `Conformer` decides what changes. A spot colour becomes the
process mix that the file gives for it. Colour with a profile is separated as our own is. Plain CMYK
and grey keep their values. Halftone settings and straight transfer curves are dropped, and pictures
in a coding that the standard forbids are repacked.
"""

from typing import Any

from pikepdf import Dictionary, Name, Pdf, Stream
from PIL import Image

from pipeline.model.printer import Printer, luma
from pipeline.preflight import objects
from pipeline.preflight.functions import read_function
from pipeline.preflight.pictures import features_of
from pipeline.preflight.standard import forbidden
from pipeline.press import images, profiles
from pipeline.press.separation import Separation
from pipeline.press.supplied import spaces
from pipeline.press.supplied.rewriting import (
    DEVICE,
    FAILURES,
    ColourRewriter,
    Scope,
    has_palette_depth,
    pixels,
)
from pipeline.press.supplied.spaces import GREY, SuppliedSpace, Values
from pipeline.support import reads

MODES = {"cmyk": "CMYK", "rgb": "RGB", "grey": "L"}
SCREENING = ("/HT", "/HTP", "/HTO")  # the printer's to choose
TRANSFERS = ("/TR", "/TR2")
STRAIGHT = 0.005  # a transfer curve that strays no further changes nothing


def conform(source: Pdf, printer: Printer) -> list[str]:
    """Conform the page, and return the spot colours converted. On failure it is left as it was."""
    conformer = Conformer(source, printer)
    try:
        conformer.rewrite_page()
    except FAILURES:
        return []
    if printer.standard == "x1a" and "/Group" in (page := source.pages[0].obj):
        del page.Group  # whatever on it is really translucent is left for preflight
    return list(conformer.spots)


class Inks:
    """Gives any colour or picture in a printer's colours. Greys and inks stay on their plates."""

    def __init__(self, printer: Printer) -> None:
        self.printer, self.mode = printer, MODES[printer.colour]
        self._separation = Separation(printer, {})

    def colour(self, values: Values) -> Values:
        match self.mode, values:
            case "CMYK", (grey,):
                return (0, 0, 0, 1 - grey)
            case "RGB", (grey,):
                return (grey,) * 3
            case "CMYK" | "L", (_, _, _):
                return self._separation.inks_for(values)
            case "L", (*colours, black) if colours:
                return (max(0, 1 - luma(colours) - black),)
            case "RGB", (_, _, _, _):
                shown = self.picture(Image.frombytes("CMYK", (1, 1), spaces.packed(values)), None)
                return tuple(level / 255 for level in shown.tobytes())
        return values

    def picture(self, image: Image.Image, profile: bytes | None) -> Image.Image:
        if image.mode == "CMYK" and self.mode == "RGB":
            transform = profiles.to_srgb("CMYK", reads.read_bytes(self.printer.profile))
            return transform.apply(image) if transform else image.convert("RGB")
        return images.in_inks(image, profile, self.printer)


class Conformer(ColourRewriter):
    """The rewriter that fits a page to a printer. It leaves untagged RGB, for preflight."""

    def __init__(self, pdf: Pdf, printer: Printer, only_spots: bool = False) -> None:
        self.printer, self.inks = printer, Inks(printer)
        super().__init__(pdf, self.inks.mode, printer.profile)
        self.only_spots = only_spots or printer.colour == "rgb"
        # A soft mask's colours are never printed: they only say how much shows through.
        self._masks = self if self.only_spots else Conformer(pdf, printer, only_spots=True)

    def changes(self, space: SuppliedSpace) -> bool:
        if space.spots or self.only_spots:
            return bool(space.spots)
        if space.inks:
            unfit = space.described_in_rgb or (space.tagged and self.printer.standard == "x1a")
            return unfit and set(space.inks) != {"None"}
        return space.tagged

    def keeps_numbers(self, space: SuppliedSpace) -> bool:
        return space.direct and space.mode == self.mode and not space.profile

    def colour(self, values: Values) -> Values:
        return self.inks.colour(values)

    def picture(self, stream: Any, space: SuppliedSpace) -> Any:
        barred = forbidden(features_of(stream := self.duplicate(stream)), self.printer)
        if not self.changes(space):
            if not barred or stream.get("/BitsPerComponent") == 1:
                return stream
            if space.direct:
                return self.with_pixels(stream, pixels(stream, space))
        elif ((space.direct and space.mode == "L") or self.keeps_numbers(space)) and not barred:
            stream.ColorSpace = Name(DEVICE[space.mode])
            return stream
        elif self._may_stay(stream, space):
            return stream
        if has_palette_depth(stream, space):
            return self.with_palette(stream, space)
        image = self.inks.picture(pixels(stream, space), space.profile if space.direct else None)
        if (space.mode == "RGB" or space.profile) and image.mode == "CMYK":
            image = images.limited(image, self.printer.ink_limit)
        return self.with_pixels(stream, image)

    def _may_stay(self, stream: Any, space: SuppliedSpace) -> bool:
        """Whether a tagged picture can be left to a PDF/X-4 printer, within the ink limit."""
        if self.printer.standard != "x4" or self.mode != "CMYK" or not space.direct:
            return False
        image = pixels(stream, space)
        separated = profiles.to_press(self.printer.profile, space.mode, space.profile).apply(image)
        return images.most_ink(separated) <= self.printer.ink_limit

    def adjust_state(self, state: Any, scope: Scope) -> None:
        if self.printer.standard != "none":
            straight = [key for key in TRANSFERS if self._is_straight(state.get(key))]
            for key in {*SCREENING, *straight} & set(state.keys()):
                del state[key]
        if isinstance(mask := objects.entry(state, "/SMask", "/G"), Stream):
            drawn = self._masks.file.once(
                "soft mask", mask, lambda: self._masks.drawing(mask, scope, (GREY, GREY))
            )
            state.SMask = Dictionary({**dict(state.SMask.items()), "/G": drawn})

    def _is_straight(self, transfer: Any) -> bool:
        stated = (curve for curve in objects.members(transfer) if not isinstance(curve, Name))
        curves = [read_function(curve, self.file.budget) for curve in stated]
        levels = [level / 51 for level in range(52)]
        return all(abs(curve([at])[0] - at) < STRAIGHT for curve in curves for at in levels)

    def adjust_group(self, group: Any, scope: Scope) -> None:
        if "/CS" in group and self.changes(self.space(group.CS, scope)):
            group.CS = Name(DEVICE[self.mode])

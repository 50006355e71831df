"""Changes a supplied page as little as will fit it to a printer's inks and standard.

`ColourRewriter` walks the page, and `Conformer` decides what changes. A spot colour becomes the
process mix that the file gives for it. Colour with a profile is separated as our own is. Plain CMYK
and grey keep their values. Halftone settings and straight transfer curves are dropped, and pictures
in a coding that the standard forbids are repacked.

A page that still will not do is `rasterised`. PDFium paints only in RGB, from which black would
come back on all four plates. So for a press each plate is written as a grey page of its own
(`PlateWriter`), and painted apart.
"""

from io import BytesIO
from math import sqrt
from typing import Any

from msgspec.structs import replace
from pikepdf import Array, Dictionary, Name, Pdf, Stream
from PIL import Image, ImageChops

from pipeline.model.printer import Printer, luma
from pipeline.pictures import PictureError, open_pdf, page_boxes
from pipeline.preflight import objects
from pipeline.preflight.functions import read_function
from pipeline.preflight.objects import DamageError
from pipeline.preflight.pictures import features_of
from pipeline.preflight.structure import forbidden
from pipeline.press import images, profiles
from pipeline.press.images import PreparedImage
from pipeline.press.separation import Separation
from pipeline.press.supplied import flatten_annotations, spaces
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
from pipeline.support.lengths import POINTS_PER_INCH

MODES = {"cmyk": "CMYK", "rgb": "RGB", "grey": "L"}
SCREENING = ("/HT", "/HTP", "/HTO")  # the printer's to choose
TRANSFERS = ("/TR", "/TR2")
STRAIGHT = 0.005  # a transfer curve that strays no further changes nothing
FINER = 1.5  # times the resolution of photographs, for the sake of its type
MOST_PIXELS = 30e6
KEY = 3  # the black plate
ACROSS_PLATES = ("Hue", "Saturation", "Color", "Luminosity")  # blend modes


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


def rasterised(data: bytes, placed: tuple[float, float] | None, printer: Printer) -> PreparedImage:
    """A picture of the page's bleed box, unrotated: by plates if it can be, or else from RGB."""
    if printer.colour != "rgb":
        try:
            return _by_plates(data, placed, printer)
        except FAILURES:
            pass
    with _opened(data) as source:
        prepared = images.encoded(_painted(source, placed, printer), printer)
    spread = "Its black is on all four plates" if prepared.mode == "CMYK" else "Its black is paler"
    return prepared if printer.colour == "rgb" else replace(prepared, caveat=spread)


def _by_plates(data: bytes, placed: tuple[float, float] | None, printer: Printer) -> PreparedImage:
    inks, plates, caveat = Inks(printer), [], ""
    for plate in range(4) if printer.colour == "cmyk" else [KEY]:
        with _opened(data) as source:
            (writer := PlateWriter(source, inks, plate)).rewrite_page()
            plates.append(_painted(source, placed, printer).getchannel(0))
        if writer.has_rgb_pictures:
            caveat = "Black within its RGB pictures is on all four plates"
    if printer.colour == "grey":
        return images.encoded(plates[0], printer)
    image = Image.merge("CMYK", list(map(ImageChops.invert, plates)))
    return replace(images.encoded(image, printer), caveat=caveat)


def _opened(data: bytes) -> Pdf:
    flatten_annotations(source := open_pdf(data))
    return source


def _painted(source: Pdf, placed: tuple[float, float] | None, printer: Printer) -> Image.Image:
    import pypdfium2

    page = source.pages[0]
    trim, bleed, unit = page_boxes(page)
    page.CropBox, page.Rotate, page.UserUnit = bleed.as_array(), 0, 1
    source.save(plain := BytesIO(), compress_streams=False)
    enlarged = max(placed) / max(trim.width, trim.height) if placed else unit
    scale = enlarged * FINER * printer.resolution / POINTS_PER_INCH
    try:
        with pypdfium2.PdfDocument(plain) as document:
            scale = min(scale, sqrt(MOST_PIXELS / (bleed.width * bleed.height)))
            image: Image.Image = document[0].render(scale=scale).to_pil().convert("RGB")
    except pypdfium2.PdfiumError as error:
        raise PictureError("it is a damaged PDF") from error
    return image


class PlateWriter(ColourRewriter):
    """The rewriter that turns a page into one of its plates, in grey: black is solid ink."""

    def __init__(self, pdf: Pdf, inks: Inks, plate: int) -> None:
        super().__init__(pdf, "L", inks.printer.profile)
        self.inks, self.plate = inks, plate
        self.has_rgb_pictures = False

    def changes(self, space: SuppliedSpace) -> bool:
        return set(space.inks) != {"None"}

    def colour(self, values: Values) -> Values:
        mixed = self.inks.colour(values)
        return mixed if len(mixed) == 1 else (1 - mixed[self.plate],)

    def picture(self, stream: Any, space: SuppliedSpace) -> Any:
        if has_palette_depth(stream, space):
            return self.with_palette(stream, space)
        image = self.inks.picture(pixels(stream, space), space.profile if space.direct else None)
        if image.mode == "CMYK":
            self.has_rgb_pictures |= space.mode == "RGB"
            image = ImageChops.invert(image.getchannel(self.plate))
        elif self.plate != KEY:
            image = Image.new("L", image.size, 255)
        return self.with_pixels(stream, image)

    def adjust_state(self, state: Any, scope: Scope) -> None:
        if any(objects.name(mode) in ACROSS_PLATES for mode in objects.members(state.get("/BM"))):
            raise DamageError("a blend mode mixes the plates")
        for key in TRANSFERS:
            if isinstance(state.get(key), Array):
                state[key] = state[key][self.plate]

    def adjust_group(self, group: Any, scope: Scope) -> None:
        if "/CS" in group:
            del group.CS

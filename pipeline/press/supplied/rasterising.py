"""Makes a picture of a supplied page that an edition cannot take as it is.

PDFium paints only in RGB, from which black would come back on all four plates. So for a press
each plate is written as a grey page of its own, and painted apart.
"""

from io import BytesIO
from math import sqrt
from typing import Any

from msgspec.structs import replace
from pikepdf import Array, Pdf
from PIL import Image, ImageChops

from pipeline.model.printer import Printer
from pipeline.pictures import PictureError, open_pdf, page_boxes
from pipeline.preflight import objects
from pipeline.preflight.objects import DamageError
from pipeline.press import images
from pipeline.press.images import PreparedImage
from pipeline.press.supplied import flatten_annotations
from pipeline.press.supplied.conforming import TRANSFERS, Inks
from pipeline.press.supplied.rewriting import (
    FAILURES,
    ColourRewriter,
    Scope,
    has_palette_depth,
    pixels,
)
from pipeline.press.supplied.spaces import SuppliedSpace, Values
from pipeline.support.lengths import POINTS_PER_INCH

FINER = 1.5  # times the resolution of photographs, for the sake of its type
MOST_PIXELS = 30e6
KEY = 3  # the black plate
ACROSS_PLATES = ("Hue", "Saturation", "Color", "Luminosity")  # blend modes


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

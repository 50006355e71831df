"""Tells a photograph from line art, a screenshot or a cut-out, by its tones."""

from functools import reduce

from pipeline.pictures.contour import small_raster
from pipeline.pictures.errors import PictureError

JPEG = b"\xff\xd8"
SAMPLES = 64  # across and down
INKS, GREYS, FLAT = (
    8,
    3,
    0.55,
)  # so many colours, or greys, cover less than this share of a photograph
PAPER, WHITE = 0.4, 232  # and less than this share of it is so light in every channel


def is_photograph(data: bytes) -> bool:
    """Whether a raster is opaque, and has neither a few flat colours nor a ground of white paper.

    In doubt it says no, since that only keeps a picture whole. But a JPEG, the usual file of a
    photograph, is given the benefit if it has too few colours to hold any lines or lettering.
    """
    from PIL import Image, ImageChops

    try:
        image = small_raster(data, SAMPLES).resize((SAMPLES, SAMPLES), Image.Resampling.NEAREST)
    except (PictureError, OSError):  # galley will report it
        return False
    pixels = (image := image.convert("RGBA")).tobytes()
    colours = image.getcolors(SAMPLES**2) or []
    is_grey = pixels[0::4] == pixels[1::4] == pixels[2::4]
    flat = sum(sorted([count for count, _ in colours])[-(GREYS if is_grey else INKS) :])
    darkest = reduce(ImageChops.darker, image.split())
    paper = sum(darkest.histogram()[WHITE:])
    if data.startswith(JPEG) and len(colours) <= INKS:
        flat = 0
    return min(pixels[3::4]) == 255 and flat < FLAT * SAMPLES**2 and paper < PAPER * SAMPLES**2

"""Tells a photograph from line art, a screenshot or a cut-out, by its tones."""

from collections import Counter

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
    from PIL import Image

    try:
        image = small_raster(data, SAMPLES).resize((SAMPLES, SAMPLES), Image.Resampling.NEAREST)
    except (PictureError, OSError):  # galley will report it
        return False
    pixels = image.convert("RGBA").tobytes()
    colours = Counter(zip(*(pixels[channel::4] for channel in range(4)), strict=True))
    is_grey = pixels[0::4] == pixels[1::4] == pixels[2::4]
    flat = sum(count for _, count in colours.most_common(GREYS if is_grey else INKS))
    paper = sum(count for colour, count in colours.items() if min(colour) >= WHITE)
    if data.startswith(JPEG) and len(colours) <= INKS:
        flat = 0
    return min(pixels[3::4]) == 255 and flat < FLAT * SAMPLES**2 and paper < PAPER * SAMPLES**2

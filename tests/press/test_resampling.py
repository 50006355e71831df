"""Scaling a picture down gives what Pillow's Lanczos filter would, in every mode."""

import zlib
from random import Random

import pytest
from PIL import Image, ImageChops

from pipeline.model.printer import Printer
from pipeline.pictures import PictureError
from pipeline.press import images
from tests.support import saved

SCREEN = Printer("", "none", "rgb", bleed=0, marks=False, resolution=72)


def mottled(mode, size):
    cells = Image.frombytes(mode, (40, 30), Random(0).randbytes(1200 * len(mode)))
    return cells.resize(size, Image.Resampling.BILINEAR)


# Pillow keeps a picture of over 16 MB in several blocks.
@pytest.mark.parametrize(
    ("mode", "size"),
    [("L", (401, 300)), ("CMYK", (401, 300)), ("RGBA", (401, 300)), ("RGB", (2500, 1900))],
)
def test_each_mode_is_within_rounding_of_pillow(mode, size):
    image = mottled(mode, size)
    ours = images._resampled(image, (131, 98))
    theirs = image.resize((131, 98), Image.Resampling.LANCZOS)
    assert ours.mode == mode
    if mode == "RGBA":  # the colour of a nearly clear pixel is of no account
        ours, theirs = ours.convert("RGBa"), theirs.convert("RGBa")
    assert max(band.getextrema()[1] for band in ImageChops.difference(ours, theirs).split()) <= 3


def test_the_colour_of_clear_pixels_does_not_run_into_an_outline():
    image = Image.new("RGBA", (400, 400), (255, 0, 0, 0))
    image.paste((0, 0, 255, 255), (101, 101, 299, 299))
    prepared = images.prepare(saved(image, "PNG"), (50, 50), SCREEN)
    assert prepared.size == (100, 100)
    assert max(zlib.decompress(prepared.data)[::3]) == 0


@pytest.mark.parametrize("placed", [(400, 300), (100, 75)])
@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_file_that_is_cut_short_is_refused_whether_or_not_it_is_scaled(kind, placed):
    data = saved(mottled("RGB", (400, 300)), kind)
    with pytest.raises(PictureError, match="damaged"):
        images.prepare(data[: len(data) * 3 // 4], placed, SCREEN)

"""A picture that a camera or scanner saved on its side prints upright, in its true shape."""

from functools import cache
from io import BytesIO

import pytest
from PIL import Image

from pipeline.model.printer import PRINTERS
from pipeline.pictures import ORIENTATION, size_of
from pipeline.press.images import prepare
from pipeline.tools.indexes.site.images import photograph

T = Image.Transpose
# What a camera does to the upright scene, for each orientation that it then states.
STORED = {
    1: None,
    2: T.FLIP_LEFT_RIGHT,
    3: T.ROTATE_180,
    4: T.FLIP_TOP_BOTTOM,
    5: T.TRANSPOSE,
    6: T.ROTATE_90,
    7: T.TRANSVERSE,
    8: T.ROTATE_270,
}
FORMATS = {
    "jpeg": {"format": "JPEG"},
    "png": {"format": "PNG"},
    "webp": {"format": "WEBP"},
    "tiff": {"format": "TIFF"},
    "lzw": {"format": "TIFF", "compression": "tiff_lzw"},
    "tiff-jpeg": {"format": "TIFF", "compression": "jpeg"},
}


@cache
def scene(size):
    """A light picture whose top left quarter is black."""
    image = Image.merge("RGB", [Image.effect_noise(size, 9).point(lambda n: n + 90) for _ in "rgb"])
    image.paste("black", (0, 0, size[0] // 2, size[1] // 2))
    return image


def saved(orientation, kind, size=(150, 100), mode="RGB"):
    image = scene(size)
    if STORED[orientation] is not None:
        image = image.transpose(STORED[orientation])
    options = FORMATS.get(kind)
    if options:
        (exif := Image.Exif())[ORIENTATION] = orientation
        options = options | {"exif": exif}
    else:
        xmp = b'<rdf:Description tiff:Orientation="%d"/>' % orientation
        options = {"format": "TIFF", "tiffinfo": {700: xmp}}
    image.convert(mode).save(data := BytesIO(), **options)
    return data.getvalue()


def dark_quarters(image):
    return [level < 100 for level in image.convert("L").resize((2, 2), Image.BOX).tobytes()]


@pytest.mark.parametrize("mode", ["RGB", "L"])
@pytest.mark.parametrize("kind", [*FORMATS, "tiff-xmp"])
def test_every_orientation_is_upright_for_the_press_and_the_site(kind, mode):
    for orientation in STORED:
        data = saved(orientation, kind, mode=mode)
        assert size_of(data) == (150, 100), orientation
        made = [photograph(data, 75).data]
        for placed in (None, (9, 6)):  # as it is, and scaled down
            prepared = prepare(data, placed, next(iter(PRINTERS.values())))
            assert prepared.size[0] / prepared.size[1] == pytest.approx(1.5, 0.04), orientation
            made += [prepared.data] * prepared.jpeg
        for image in map(Image.open, map(BytesIO, made)):
            assert image.width > image.height, orientation
            assert dark_quarters(image) == [True, False, False, False], orientation


@pytest.mark.parametrize("purpose", ["screen", "print"])
def test_a_tiff_on_its_side_has_its_true_shape_on_the_page(magazine, purpose):
    magazine.write("p.tif", saved(6, "tiff", (1200, 800)))
    printed = magazine.print("It crossed.\n\n![A square](p.tif){span=1}", purpose=purpose)
    (area,) = printed.pictures
    assert area.width / area.height == pytest.approx(1.5, 0.01)
    box = (area.left, area.top, area.left + area.width, area.top + area.height)
    assert dark_quarters(printed.image(1).crop(box)) == [True, False, False, False]

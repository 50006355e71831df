"""HEIC and AVIF, as phones save them.

sideways.heic is 600 by 400, red on the left and blue on the right. It is marked to be turned
clockwise, and its profile exchanges red and green. It is a file because Hexpress has no encoder.
"""

from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from pipeline import pictures
from pipeline.tools.indexes.site.images import photograph
from tests.support import saved

HEIC = Path(__file__).with_name("sideways.heic").read_bytes()


def avif():
    image = Image.new("RGB", (600, 400), "blue")
    image.paste("red", (0, 0, 300, 400))
    (exif := Image.Exif())[pictures.ORIENTATION] = 6
    profile = pictures.open_raster(HEIC).info["icc_profile"]
    return saved(image, "AVIF", exif=exif, icc_profile=profile)


def assert_green_over_blue(image):
    assert image.size == (400, 600)
    assert image.getpixel((200, 100))[:3] == pytest.approx((0, 255, 0), abs=30)
    assert image.getpixel((200, 500))[:3] == pytest.approx((0, 0, 255), abs=30)


@pytest.mark.parametrize(
    ("name", "data"), [("p.HEIC", HEIC), ("p.avif", avif())], ids=["heic", "avif"]
)
def test_it_is_upright_and_in_its_own_colours(magazine, name, data):
    magazine.folder.mkdir(parents=True, exist_ok=True)
    (magazine.folder / name).write_bytes(data)
    printed = magazine.print(f"![The ford]({name})")
    (image,) = (o for o in printed.document[0].get_objects() if hasattr(o, "get_bitmap"))
    assert_green_over_blue(image.get_bitmap().to_pil().convert("RGB"))
    assert_green_over_blue(Image.open(BytesIO(photograph(data, 1000).data)))


@pytest.mark.parametrize("data", [HEIC, avif()], ids=["heic", "avif"])
@pytest.mark.parametrize("kept", [40, -30])
def test_one_that_is_cut_short_is_refused(data, kept, monkeypatch):
    monkeypatch.setitem(*pictures.refusing_truncated_files())
    with pytest.raises(pictures.PictureError, match="damaged"):
        pictures.check_complete(data[:kept])

"""Photographs come out upright and in their colours, whatever they were saved as."""

import pytest
from PIL import Image

from tests.support import picture, saved

RED, BLUE, WHITE, GREY = (220, 30, 30), (30, 30, 220), (255, 255, 255), (128, 128, 128)


def halves(left=RED, right=BLUE, mode="RGB"):
    image = Image.new(mode, (600, 300), left)
    image.paste(Image.new(mode, (300, 300), right), (300, 0))
    return image


def on_its_side():
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(halves().rotate(90, expand=True), "JPEG", exif=exif)


PICTURES = {
    "plain.jpg": (saved(halves(), "JPEG"), RED, BLUE),
    "turned.jpg": (on_its_side(), RED, BLUE),
    "cmyk.jpg": (saved(halves().convert("CMYK"), "JPEG"), RED, BLUE),
    "cmyk.tif": (saved(halves().convert("CMYK"), "TIFF"), RED, BLUE),
    "palette.png": (saved(halves().quantize(), "PNG"), RED, BLUE),
    "deep.png": (saved(halves(0x8000, 0xFFFF, "I;16"), "PNG"), GREY, WHITE),
    "clear.png": (saved(halves((*RED, 255), (0, 0, 0, 0), "RGBA"), "PNG"), RED, WHITE),
    "keyed.png": (saved(halves().quantize(), "PNG", transparency=1), None, None),
    "photo.webp": (saved(halves(), "WEBP"), RED, BLUE),
    "misnamed.png": (saved(halves(), "JPEG"), RED, BLUE),
    "page.pdf": (saved(halves(), "PDF"), RED, BLUE),
}


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_is_upright_and_in_its_colours(magazine, name):
    data, *wanted = PICTURES[name]
    magazine.write(name, data)
    printed = magazine.print(f"![]({name}){{span=3}}")
    (box,) = (f.box for f in printed.edition.flatplan.pages[0].frames if f.role == "float")
    assert box.width / box.height == pytest.approx(2, abs=0.05)
    page = printed.image(1)
    seen = [page.getpixel((box.x + box.width * x, box.y + box.height / 2)) for x in (0.25, 0.75)]
    if name == "keyed.png":
        assert seen in ([RED, WHITE], [WHITE, BLUE])
    else:
        assert [*seen[0], *seen[1]] == pytest.approx([*wanted[0], *wanted[1]], abs=8)


def test_a_jpeg_is_embedded_as_it_came(magazine):
    magazine.write("a.jpg", data := PICTURES["plain.jpg"][0])
    assert data in magazine.print("![](a.jpg){span=3}").pdf


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"not a picture",
        picture()[:200],
        PICTURES["plain.jpg"][0][:1500],
        b"%PDF-1.4 and no more",
        b"<svg",
        b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 nan inf"/>',
        b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><use id="a" href="#a"/></svg>',
    ],
    ids=lambda data: repr(data[-20:]),
)
def test_a_damaged_picture_is_an_error_at_the_line_that_uses_it(magazine, data):
    magazine.write("a.png", data)
    printed = magazine.print("Words.\n\n![](a.png)")
    assert printed.edition is None
    assert {str(found.place) for found in printed.report.diagnostics} == {"issues/1-1/trial.md:8"}

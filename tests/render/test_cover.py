"""The logo, the ISSN, the bar code and the crop of the cover."""

import shutil
import subprocess

import pytest
import zxingcpp
from PIL import Image

from tests.support import article, picture

ISSN = "issn: 0317-8471"
DRAWING = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 100">
<rect width="400" height="100" fill="#3060c0"/></svg>"""


def issue(magazine, settings, more="", **edition):
    magazine.settings(settings)
    magazine.write("a.md", article("A Long Way Round the Northern Flank", "Words."))
    magazine.order("cover", "masthead", "a.md", "contents", more=more)
    return magazine.build(**edition)


def scanned(image):
    (found,) = zxingcpp.read_barcodes(image, ean_add_on_symbol=zxingcpp.EanAddOnSymbol.Require)
    return found


@pytest.mark.parametrize(
    ("settings", "more", "digits"),
    [
        ("", "covers: {barcode: yes}", "977031784700101"),
        ("theme: seventies\npaper: a4", "number: 112\ncovers: {barcode: yes}", "977031784700112"),
        ("paper: a5\ncolumns: 2", "number: 6/7\ncovers: {barcode: yes}", "977031784700106"),
        ("", "covers: {barcode: {variant: 05, add_on: 7}}", "977031784705607"),
    ],
)
def test_the_bar_code_scans_and_is_of_one_size(magazine, settings, more, digits):
    printed = issue(magazine, f"{ISSN}\n{settings}", more)
    assert printed.codes == []
    cover = printed.image(1, 4).convert("L")
    assert scanned(cover).text.replace(" ", "") == digits
    assert printed.pictures == []
    bars = zxingcpp.read_barcodes(cover)[0].position
    module = (bars.top_right.x - bars.top_left.x) / 4 / 95 * 25.4 / 72
    assert module == pytest.approx(0.3, abs=0.005)
    assert "ISSN 0317-8471" in printed.texts[1]


@pytest.mark.skipif(not shutil.which("gs"), reason="needs Ghostscript")
def test_the_bar_code_is_on_the_black_plate_alone(magazine, tmp_path):
    printed = issue(magazine, ISSN, "covers: {barcode: yes}", purpose="print")
    (tmp_path / "print.pdf").write_bytes(printed.pdf)
    command = ["gs", "-q", "-sDEVICE=tiffsep", "-sCompression=none", "-r288", "-dLastPage=1"]
    command += ["-o", "p.tif", "print.pdf"]
    subprocess.run(command, cwd=tmp_path, check=True)
    black = Image.open(tmp_path / "p(Black).tif")
    assert scanned(black).text.startswith("9770317847001")
    bars, module = zxingcpp.read_barcodes(black)[0].position, 0.85 * 4
    left, top, bottom = bars.top_left.x, bars.top_left.y, bars.bottom_left.y
    assert black.crop((left - 11 * module, top, left - 2, top + 40)).getextrema() == (255, 255)
    assert black.crop((left, top, left + 95 * module, bottom)).getextrema() == (0, 255)
    for ink in ("Cyan", "Magenta", "Yellow"):
        plate = Image.open(tmp_path / f"p({ink}).tif")
        area = (left - 11 * module, top, left + 129 * module, bottom)
        assert plate.crop(area).getextrema() == (255, 255), ink


@pytest.mark.parametrize("typed", ["2434-561x", "ISSN 2434 561X", "2434561X", "2434–561X"])
def test_an_issn_may_be_typed_in_any_usual_way(magazine, typed):
    assert "ISSN 2434-561X" in issue(magazine, f"issn: {typed}").texts[1]


@pytest.mark.parametrize("typed", ["0317-8472", "0371-8471", "0317-847", "none"])
def test_a_wrong_issn_is_one_error(magazine, typed):
    printed = issue(magazine, f"issn: {typed}", "covers: {barcode: yes}")
    assert (printed.codes, printed.only("bad-value").place.line) == (["bad-value"], 2)


def test_a_bar_code_that_cannot_be_printed_is_reported(magazine):
    assert issue(magazine, "", "covers: {barcode: yes}").only("missing-key").place.line == 6
    magazine.write("../../templates/furniture/cover.html", "<p>Ours</p>")
    assert issue(magazine, ISSN, "covers: {barcode: yes}").only("not-honoured").place.line == 6


@pytest.mark.parametrize("theme", ["default", "seventies"])
@pytest.mark.parametrize("file", ["logo.svg", "logo.png", "logo.pdf"])
def test_the_logo_stands_for_the_name_on_the_cover_and_in_the_masthead(magazine, theme, file):
    kind = file[-3:].upper()
    magazine.write(f"../{file}", DRAWING if kind == "SVG" else picture((2400, 600), kind=kind))
    printed = issue(magazine, f"theme: {theme}\nlogo: {file}")
    assert printed.codes == []
    assert "QUARTERLY" not in printed.texts[0].upper()
    for page, least in ((1, 400), (2, 90)):
        red, _, blue = printed.image(page).crop((0, 0, 612, 200)).split()
        mask = Image.new("1", red.size)
        pairs = zip(red.tobytes(), blue.tobytes(), strict=True)
        mask.putdata([abs(r - 0x30) < 4 and abs(b - 0xC0) < 4 for r, b in pairs])
        left, top, right, bottom = mask.getbbox()
        assert right - left > least
        assert (right - left) / (bottom - top) == pytest.approx(4, abs=0.3)


def test_the_cover_is_cropped_about_its_focus(magazine):
    halves = Image.new("RGB", (1200, 400), "red")
    halves.paste("blue", (600, 0, 1200, 400))
    magazine.write("a.md", "# A\n\nWords.\n")
    halves.save(magazine.folder / "wide.png")
    for framing, ink in (("focus: left", 0), ("focus: right", 2), ("crop: 60% 0% 100% 100%", 2)):
        magazine.order("cover", "a.md", more=f"covers: {{art: wide.png, {framing}}}")
        page = magazine.build().image(1)
        assert all(page.getpixel((x, 400))[ink] > 150 for x in (10, 600)), framing
    magazine.order("cover", "a.md", more="covers: {focus: left}")
    assert magazine.build().codes == ["not-honoured"]

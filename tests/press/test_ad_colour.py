"""What becomes of a supplied PDF's colours and features, judged from the plates."""

import re
from functools import cached_property
from io import BytesIO

import pikepdf
import pytest
from pikepdf import Array, Dictionary, Name
from PIL import Image

from pipeline.model.printer import PRESS_PROFILE, PRINTERS
from pipeline.preflight import inspect
from tests.preflight.support import parsed
from tests.press.ghostscript import plates
from tests.press.support import GROUND, SRGB, Advert, inks_at, most_ink
from tests.support import saved

SIZE = (288, 360)
PATCH, PLACE = "100 100 40 40 re f", "q 40 0 0 40 100 100 cm /P Do Q"
BLACK, ORANGE, HALF_ORANGE = [0, 0, 0, 100], [0, 60, 100, 0], [0, 30, 50, 0]
RAMP = "<< /FunctionType 2 /Domain [0 1] /N 1 /C0 [{}] /C1 [{}] >>"
TINT = RAMP.format("0 0 0 0", "0 .6 1 0")
SPOT = f"[/Separation /PANTONE#20151 /DeviceCMYK {TINT}]"
AXIAL = "<< /ShadingType 2 /ColorSpace {} /Coords [100 0 140 0] /Function {} >>"
VEIL = "q /Half gs 0 1 0 0 k 200 100 40 40 re f Q"


class Result:
    def __init__(self, printed, printer):
        self.printed, self.codes = printed, printed.codes
        (self.page,) = plates(printed.pdf, dpi=144)
        self.edge = 9 if printer == "rgb" else 33

    def at(self, x=120, y=120):
        """The inks at a point of the ad, in its own coordinates."""
        return inks_at(self.page, 2 * x, 2 * (SIZE[1] - y), 2 * self.edge)

    @property
    def is_live(self):
        """Its type is still type, and its black is on one plate."""
        return "Advertised" in self.printed.text and self.at(40, 320) == BLACK

    @cached_property
    def plain(self):
        options = {"qdf": True, "object_stream_mode": pikepdf.ObjectStreamMode.disable}
        return saved(self.printed.objects, **options)


@pytest.fixture
def ad():
    return Advert(SIZE).add("ExtGState", "Half", "<< /ca 0.5 >>")


@pytest.fixture
def press(magazine):
    def build(data, printer="x4"):
        magazine.write("ad.pdf", data)
        rules = f"printers: {{{printer}: {{page_multiple: 1, resolution: 100}}}}"
        magazine.settings(f"paper: 4in x 5in\ncolumns: 1\n{rules}")
        magazine.order("ad.pdf")
        return Result(magazine.build(purpose="print", printer=printer), printer)

    return build


def near(inks):
    return pytest.approx(inks, abs=2)


def encoded(mode, colour, kind):
    return saved(Image.new(mode, (200, 200), colour), kind)


def with_spots(ad):
    """Many ways to paint the patch in half a spot colour."""
    mix = ad.stream(
        "{ exch 0 exch dup .6 mul exch 4 -1 roll }",
        "/FunctionType 4 /Domain [0 1 0 1] /Range [0 1 0 1 0 1 0 1]",
    )
    duo = Array([Name.DeviceN, [Name.Orange, Name.Black], Name.DeviceCMYK, mix])
    table = "/FunctionType 0 /Domain [0 1] /Range [0 1 0 1 0 1 0 1] /Size [2] /BitsPerSample 8"
    sampled = ad.stream(bytes([0, 0, 0, 0, 0, 153, 255, 0]), table)
    ad.add("ColorSpace", "Spot", SPOT).add("ColorSpace", "Duo", duo)
    ad.add("ColorSpace", "Table", Array([Name.Separation, Name.Orange, Name.DeviceCMYK, sampled]))
    ad.add("ColorSpace", "List", f"[/Indexed {SPOT} 1 <0080>]")
    ad.add("ColorSpace", "Tinted", f"[/Pattern {SPOT}]")
    fade = parsed(AXIAL.format(SPOT, RAMP.format(0, 1)))
    ad.add("Shading", "S", fade).add("Pattern", "Fade", Dictionary(PatternType=2, Shading=fade))
    cell = "/PatternType 1 /TilingType 1 /BBox [0 0 9 9] /XStep 8 /YStep 8 /PaintType"
    solid = ad.stream("/Spot cs .5 scn 0 0 9 9 re f", f"{cell} 1", Resources=ad.resources)
    ad.add("Pattern", "Solid", solid)
    ad.add("Pattern", "Bare", ad.stream("0 0 9 9 re f", f"{cell} 2", Resources=Dictionary()))
    ad.form("Heir", f".5 scn {PATCH}")
    glyph = Dictionary(a=ad.stream("1 0 d0 /Spot cs .5 scn 0 0 1 1 re f"))
    keys = "/Subtype /Type3 /FirstChar 97 /LastChar 97 /Widths [1] /FontMatrix [1 0 0 1 0 0]"
    keys += " /Type /Font /FontBBox [0 0 1 1] /Encoding << /Differences [97 /a] >>"
    ad.add("Font", "Drawn", parsed(f"<< {keys} >>"))
    ad.resources.Font.Drawn.CharProcs = glyph
    pictures = {
        "Tone": ([128], parsed(SPOT)),
        "Duotone": ([128, 0], duo),
        "Listed": ([1], ad.resources.ColorSpace.List),
    }
    for name, (pixel, space) in pictures.items():
        ad.swatch(pixel, ColorSpace=space).add("XObject", name, ad.resources.XObject.P)
    photo = encoded("L", 64, "JPEG")
    ad.picture(photo, (200, 200), f"/Filter /DCTDecode /Decode [.67 0] /ColorSpace {SPOT}")
    return [
        "/Spot cs .5 scn " + PATCH,
        "/Spot CS .5 SCN 40 w 100 120 m 140 120 l S",
        "/Spot cs q 1 0 0 0 k Q .5 scn " + PATCH,
        "/Duo cs .5 0 scn " + PATCH,
        "/Table cs .5 scn " + PATCH,
        "/List cs 1 sc " + PATCH,
        "100 100 40 40 re W n /S sh",
        "/Pattern cs /Solid scn " + PATCH,
        "/Tinted cs .5 /Bare scn " + PATCH,
        "/Spot cs /Heir Do",
        "BT /Drawn 40 Tf 100 100 Td (a) Tj ET",
        "40 0 0 40 100 100 cm BI /W 1 /H 1 /BPC 8 /CS /Spot /F /AHx ID 80> EI",
        PLACE,
        *(PLACE.replace("/P ", f"/{name} ") for name in pictures),
    ]


@pytest.mark.parametrize(("printer", "veiled"), [("x4", False), ("x1a", False), ("x1a", True)])
def test_a_spot_colour_is_printed_by_its_alternate_wherever_it_is(ad, press, printer, veiled):
    ways = with_spots(ad)
    moves = [(50 * (n % 4) - 90, 50 * (n // 4) - 50) for n in range(len(ways))]
    content = " ".join(
        f"q 1 0 0 1 {x} {y} cm {way} Q" for (x, y), way in zip(moves, ways, strict=True)
    )
    fade = "q /Pattern cs /Fade scn 70 -20 40 40 re f Q"  # a pattern ignores the page's matrix
    result = press(ad.drawn(f"{content} q 1 0 0 1 0 20 cm {fade} Q {VEIL * veiled}"), printer)
    assert [result.at(120 + x, 120 + y) for x, y in moves] == [near(HALF_ORANGE)] * len(ways)
    assert result.at(90, 20) == near(HALF_ORANGE) and result.at(40, 320) == near(BLACK)
    assert b"PANTONE" not in result.plain and b"Orange" not in result.plain
    if veiled:
        assert result.codes == ["rasterised"]
    else:
        assert result.is_live and result.codes == ["spot-colour"]
        assert '"PANTONE 151", "Orange"' in result.printed.only("spot-colour").message


@pytest.mark.parametrize("printer", ["x4", "x1a", "rgb"])
def test_a_spot_colour_that_is_described_in_lab_keeps_its_hue(ad, press, printer):
    lab = "[/Lab << /WhitePoint [.96 1 .82] /Range [-128 127 -128 127] >>]"
    ad.add("ColorSpace", "Spot", f"[/Separation /Red {lab} {RAMP.format('100 0 0', '48 68 48')}]")
    result = press(ad.drawn(f"/Spot cs {PATCH} 0 scn 200 100 40 40 re f"), printer)
    cyan, magenta, yellow, black = result.at()
    assert max(cyan, black) < 12 and min(magenta, yellow) > 85
    assert result.at(220) == [0] * 4 and "spot-colour" in result.codes


def test_all_none_and_process_names_are_not_spots(ad, press):
    for name in ("All", "None", "Magenta"):
        ad.add("ColorSpace", name, f"[/Separation /{name} /DeviceCMYK {TINT}]")
    ad.add("ColorSpace", "Unused", SPOT)
    content = f"/Magenta cs .7 scn {PATCH} /None cs {PATCH} /All cs .5 scn 200 100 40 40 re f"
    result = press(ad.drawn(content))
    assert result.codes == [] and result.is_live
    assert (result.at(), result.at(220)) == (near([0, 70, 0, 0]), near([50] * 4))


def test_a_spot_mesh_is_rasterised_and_the_warning_owns_to_its_black(ad, press):
    corners = bytes([0, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255])
    keys = "/ShadingType 4 /BitsPerFlag 8 /BitsPerCoordinate 8 /BitsPerComponent 8"
    ad.add(
        "Shading", "M", ad.stream(corners, f"{keys} /Decode [99 199 99 199 0 1] /ColorSpace {SPOT}")
    )
    result = press(ad.drawn("/M sh"))
    assert "black is on all four plates" in result.printed.only("rasterised").message
    assert result.at() == pytest.approx(ORANGE, abs=12)


def test_x4_takes_a_tagged_rgb_picture_as_it_is(ad, press):
    data = ad.swatch([200, 30, 30], ColorSpace=ad.tagged()).drawn(PLACE)
    result = press(data)
    assert result.codes == [] and result.is_live and b"/ICCBased" in result.plain
    assert result.at()[1] > 80 > 30 > result.at()[0]
    assert "rgb" not in [
        found.code for found in inspect(pikepdf.open(BytesIO(data)), PRINTERS["x4"])
    ]


@pytest.mark.parametrize("printer", ["x4", "x1a"])
def test_tagged_colour_keeps_black_on_one_plate_and_within_the_ink_limit(ad, press, printer):
    swapped = re.sub(b"[rg]XYZ", lambda tag: b"gXYZ" if tag[0] == b"rXYZ" else b"rXYZ", SRGB)
    ad.add("ColorSpace", "Light", ad.tagged(swapped))
    ad.add("ColorSpace", "Inks", ad.tagged(PRESS_PROFILE.read_bytes(), 4))
    ad.picture(b"\0\0\0\0\0\x20" * 20000, (200, 200), "", ColorSpace=ad.tagged())
    content = f"""{PLACE} /Light cs 0 0 0 scn 20 20 20 20 re f 1 0 0 scn 50 20 20 20 re f
        /Inks cs .1 .2 .3 .4 scn 80 20 20 20 re f"""
    result = press(ad.drawn(content), printer)
    assert result.codes == [] and result.is_live and b"/ICCBased" not in result.plain
    assert (result.at(30, 30), result.at(90, 30)) == (BLACK, [10, 20, 30, 40])
    assert result.at(60, 30)[0] > 50 > 10 > result.at(60, 30)[1], "the profile makes it green"
    assert 280 < most_ink([plate.crop((66, 66, 640, 780)) for plate in result.page]) <= 300


@pytest.mark.parametrize("printer", ["x4", "x1a"])
def test_inks_for_another_press_are_converted_but_black_is_not(ad, press, printer):
    other = PRESS_PROFILE.read_bytes() + bytes(4)
    ad.add("ColorSpace", "Inks", ad.tagged(other, 4))
    ad.swatch([0, 0, 0, 128], ColorSpace=ad.tagged(other, 4))
    content = f"{PLACE} /Inks cs 0 0 0 .5 scn 20 20 20 20 re f .5 .4 .4 0 scn 50 20 20 20 re f"
    result = press(ad.drawn(content), printer)
    assert result.codes == [] and result.is_live and result.at(30, 30) == [0, 0, 0, 50]
    assert result.at(60, 30)[3] > 5 and result.at()[0] > 5
    assert (b"/ICCBased" in result.plain) == (printer == "x4")


@pytest.mark.parametrize(("printer", "codes"), [("x4", []), ("x1a", ["rasterised"])])
def test_transparency_gives_the_same_plates_live_or_flattened(ad, press, printer, codes):
    ad.picture(
        encoded("CMYK", (0, 153, 255, 0), "JPEG"),
        (200, 200),
        "/Filter /DCTDecode",
        ColorSpace=Name.DeviceCMYK,
        Decode=[1, 0] * 4,
    )
    result = press(ad.drawn(f"{VEIL} {PLACE} 20 20 20 20 re f"), printer)
    assert result.codes == codes
    assert (result.at(220), result.at()) == (near([30, 50, 10, 0]), near(ORANGE))
    assert [result.at(40, 320), result.at(30, 30), result.at(-8, -8)] == [BLACK, BLACK, GROUND]


def test_a_turned_page_is_rasterised_the_right_way_up(press):
    ad = Advert(SIZE, rotate=90, unit=4, origin=(-70, 9))
    result = press(ad.drawn(f"0 0 0 rg {PATCH}"))
    assert (
        result.codes == ["rasterised"] and "plates" not in result.printed.only("rasterised").message
    )
    assert [result.at(), result.at(22, 338), result.at(18, 342), result.at(296, 368)] == [
        BLACK,
        BLACK,
        GROUND,
        GROUND,
    ]


def test_the_warning_says_that_black_in_an_rgb_picture_is_on_four_plates(ad, press):
    result = press(ad.swatch([0, 0, 20], "/ColorSpace /DeviceRGB").drawn(PLACE))
    assert "RGB pictures is on all four plates" in result.printed.only("rasterised").message
    assert min(result.at()) > 30 and result.at(40, 320) == BLACK


def test_a_grey_printer_gets_solid_black_from_a_colour_ad(ad, press):
    result = press(ad.drawn(), "grey")
    assert (result.at(40, 320), result.at()) == (BLACK, near([0, 0, 0, 20]))


@pytest.mark.parametrize("printer", ["x4", "x1a", "rgb"])
@pytest.mark.parametrize("colour", ["0 1 0 0 k", "1 0 1 rg"])
def test_only_annotations_that_print_are_printed(ad, press, printer, colour):
    ad.annotate(f"{colour} 0 0 40 40 re f", 4).annotate(
        "1 0 1 rg 0 0 40 40 re f", 0, (200, 100, 240, 140)
    )
    result = press(ad.drawn(), printer)
    assert result.at()[1] > 60 and result.at(220) == near(GROUND)
    assert ("rasterised" in result.codes) == ("rg" in colour and printer != "rgb")
    assert b"/Annots" not in result.plain


def test_a_printing_annotation_with_no_drawing_is_reported(ad, press):
    del ad.annotate("", 4).page.Annots[0].AP
    assert "Stamp" in press(ad.drawn()).printed.only("annotation").message


def lzw(data):
    """Every byte as a code of its own, with the table cleared before codes would widen."""
    codes = [code for at in range(0, len(data), 200) for code in (256, *data[at : at + 200])]
    bits = "".join(f"{code:09b}" for code in (*codes, 257))
    return int(bits.ljust(-len(bits) // 8 * -8, "0"), 2).to_bytes(-(-len(bits) // 8))


def use(ad, feature):
    """Paints the patch orange."""
    inks, pixel = "/ColorSpace /DeviceCMYK", [0, 153, 255, 0]
    match feature:
        case "JPEG 2000":
            data = encoded("CMYK", tuple(pixel), "JPEG2000")
            ad.picture(data, (200, 200), f"{inks} /Filter /JPXDecode")
        case "16-bit":
            ad.swatch([0, 0, 153, 153, 255, 255, 0, 0], f"{inks} /BitsPerComponent 16")
        case "LZW":
            ad.picture(lzw(bytes(pixel) * 40000), (200, 200), f"{inks} /Filter /LZWDecode")
        case "OPI":
            ad.swatch(pixel, f"{inks} /OPI << /2.0 << /F (big.tif) >> >>")
        case "halftones":
            ad.add("ExtGState", "G", "<< /HT << /HalftoneType 1 /HalftoneName (Dot) >> >>")
            return f"/G gs 0 .6 1 0 k {PATCH}"
        case "transfer":
            ad.add("ExtGState", "G", f"<< /TR {RAMP.format(0, 1)} >>")
            return f"/G gs 0 .6 1 0 k {PATCH}"
    return PLACE


@pytest.mark.parametrize("feature", ["JPEG 2000", "16-bit", "LZW", "OPI", "halftones", "transfer"])
def test_what_x1a_forbids_is_found_by_preflight_and_converted_by_a_build(ad, press, feature):
    data = ad.drawn(use(ad, feature))

    def said(printer):
        findings = inspect(ad.pdf, PRINTERS[printer])
        return [found.message for found in findings if found.code == "not-pdfx"]

    assert feature in said("x1a")[0] and not said("rgb")
    assert bool(said("x4")) == (feature not in ("JPEG 2000", "16-bit"))
    result = press(data, "x1a")
    assert result.codes == [] and result.is_live and result.at() == near(ORANGE)
    assert not re.search(rb"/JPXDecode|Component 16|/LZW|/OPI |/HT |/TR ", result.plain)


@pytest.mark.parametrize("printer", ["x4", "x1a"])
def test_a_transfer_curve_is_applied_and_not_passed_on(ad, press, printer):
    same, inverted = RAMP.format(0, 1), RAMP.format(1, 0)
    ad.add("ExtGState", "G", f"<< /TR [{inverted} {same} {same} {same}] >>")
    result = press(ad.drawn(f"/G gs .8 .5 0 0 k {PATCH}"), printer)
    assert "transfer curves" in result.printed.only("rasterised").message
    assert result.at() == near([20, 50, 0, 0]) and b"/TR " not in result.plain

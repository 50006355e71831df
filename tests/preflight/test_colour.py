"""Preflight's rules about colour and ink: a file that breaks each, and one that just keeps it."""

import random
from io import BytesIO

import pytest
from pikepdf import Array, Dictionary, Name
from PIL import Image

from tests.preflight.support import SQUARE, Proof, parsed, text

PLACE = "q 1 0 0 1 50 50 cm /P Do Q"
RAMP = "<< /FunctionType 2 /Domain [0 1] /N 1 /C0 [{}] /C1 [{}] >>"
SPOT = f"[/Separation /Gold#20871 /DeviceCMYK {RAMP.format('0 0 0 0', '0 .2 .8 .3')}]"
ALL = SPOT.replace("Gold#20871", "All")
LAB = "[/Lab << /WhitePoint [1 1 1] >>]"


def axial(function, space="/DeviceCMYK"):
    shading = parsed(f"<< /ShadingType 2 /Coords [0 0 1 0] /ColorSpace {space} >>")
    shading.Function = parsed(function)
    return shading


def shaded(proof, shading):
    return proof.add("Shading", "S", shading).findings("50 50 20 20 re W n /S sh")


def inks(findings):
    assert {found.code for found in findings} <= {"total-ink"}, findings
    return [found.message.rpartition(" ")[2] for found in findings]


@pytest.mark.parametrize("printer", ["x4", "x1a", "rgb", "grey"])
def test_a_plain_page_passes(printer):
    assert Proof().findings(f"{text()} .5 g {SQUARE}", printer) == []


@pytest.mark.parametrize(
    "content",
    [
        f"1 0 0 rg {SQUARE}",
        "0 0 0 RG 50 50 m 90 90 l S",
        f"0 0 0 rg {text()}",
        f"0 0 0 RG 1 Tr {text()}",
        f"/DeviceRGB cs {SQUARE}",
        f"/Lab cs 50 0 0 sc {SQUARE}",
        f"/Profiled cs 0 0 0 scn {SQUARE}",
        f"/Palette cs 0 sc {SQUARE}",
        f"/Pattern cs /Fade scn {SQUARE}",
        f"/Pattern cs /Check scn {SQUARE}",
        f"/Tinted cs 1 0 0 /Stencil scn {SQUARE}",
        "50 50 9 9 re W n /S sh",
        PLACE,
        "1 0 0 1 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /RGB ID abc EI",
        "1 0 0 1 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /Profiled ID abc EI",
        "1 0 0 rg 1 0 0 1 50 50 cm BI /W 1 /H 1 /IM true ID a EI",
        "/Plain Do 1 0 0 rg /Plain Do",
        "/Blended Do",
        "BT /Emoji 10 Tf 50 50 Td (a) Tj ET",
    ],
)
def test_rgb_is_found_wherever_it_is_painted(content):
    proof = Proof().add("ColorSpace", "Lab", LAB)
    proof.add("ColorSpace", "Profiled", Array([Name.ICCBased, proof.stream("", N=3)]))
    proof.add("ColorSpace", "Palette", "[/Indexed /DeviceRGB 0 <102030>]")
    proof.add("ColorSpace", "Tinted", "[/Pattern /DeviceRGB]")
    fade = axial(RAMP.format("0 0 0", "1 1 1"), "/DeviceRGB")
    proof.add("Shading", "S", fade).add("Pattern", "Fade", Dictionary(PatternType=2, Shading=fade))
    proof.add("Pattern", "Check", proof.stream("1 0 0 rg 0 0 2 2 re f", "/PatternType 1"))
    proof.add("Pattern", "Stencil", proof.stream("0 0 2 2 re f", "/PatternType 1 /PaintType 2"))
    proof.picture(b"abc", (1, 1), "/ColorSpace /DeviceRGB").form("Plain", SQUARE)
    proof.form("Blended", SQUARE, "/Group << /S /Transparency /CS /DeviceRGB >>")
    glyphs = Dictionary(a=proof.stream("1 0 d0 1 0 0 rg 0 0 .01 1 re f"))
    proof.font("Emoji", "/Subtype /Type3 /FirstChar 97 /Widths [1]", CharProcs=glyphs)
    assert proof.only("rgb", content).severity == "error"
    assert proof.codes(content, "rgb") == []
    assert proof.codes(content, "grey", standard="x4") == ["colour"]


def test_rgb_that_paints_nothing_is_no_fault():
    content = f"q 1 0 0 rg Q {SQUARE} 1 0 0 RG {SQUARE} 1 0 0 rg 0 0 9 9 re n 3 Tr {text()}"
    assert Proof().codes(content) == []


def test_a_page_may_not_be_blended_in_rgb():
    proof = Proof()
    proof.page.Group = parsed("<< /S /Transparency /CS /DeviceRGB >>")
    assert proof.only("rgb").message == "the page is blended in RGB"
    proof.page.Group.CS = Name.DeviceCMYK
    assert proof.codes() == []


def test_a_grey_printer_takes_black_ink_alone():
    proof = Proof().add("ColorSpace", "Spot", SPOT).add("ColorSpace", "All", ALL)
    assert proof.codes(f"0 0 0 .6 k {SQUARE} /All CS -25 0 m -12 0 l S", "grey") == []
    for content in (f".02 0 0 .6 k {SQUARE}", f"/Spot cs {SQUARE}", f"/All cs {SQUARE}"):
        assert proof.only("colour", content, "grey").severity == "error"
    for pixel, codes in ((b"\0\0\0\x80", []), (b"\0\x09\0\0", ["colour"])):
        proof.picture(b"\0\0\0\xff" + pixel, (2, 1), "/ColorSpace /DeviceCMYK")
        assert proof.codes(PLACE, "grey") == codes


def test_cmyk_is_a_warning_for_an_rgb_printer():
    assert Proof().only("colour", f"1 1 1 1 k {SQUARE}", "rgb").severity == "warning"


@pytest.mark.parametrize(
    ("state", "codes"),
    [
        ("/ca .99", ["transparency"]),
        ("/BM /Multiply", ["transparency"]),
        ("/BM [/Screen /Normal]", ["transparency"]),
        ("/SMask << /S /Alpha >>", ["transparency"]),
        ("/ca 1 /CA .5 /BM /Normal /SMask /None", []),
    ],
)
def test_x1a_allows_no_transparency(state, codes):
    proof = Proof().add("ExtGState", "G", f"<< {state} >>").form("Form", SQUARE)
    assert proof.codes(f"/G gs {SQUARE}", "x1a") == proof.codes("/G gs /Form Do", "x1a") == codes
    assert proof.codes(f"q /G gs Q {SQUARE}", "x1a") == proof.codes(f"/G gs {SQUARE}") == []


def test_soft_masked_pictures_and_groups_are_transparency():
    proof = Proof().form("Group", SQUARE, "/Group << /S /Transparency >>")
    proof.picture(b"a", (1, 1), "/ColorSpace /DeviceGray", SMask=proof.stream("a"))
    assert "soft mask" in proof.only("transparency", PLACE, "x1a").message
    assert "group" in proof.only("transparency", "/Group Do", "x1a").message
    proof.picture(b"a", (1, 1), "/ColorSpace /DeviceGray /Mask [0 0]")
    assert proof.codes(PLACE, "x1a") == []


def test_total_ink_of_fills_and_strokes():
    proof = Proof()
    assert inks(proof.findings(f"1 1 1 0 k {SQUARE}")) == []
    assert inks(proof.findings(f"1 1 1 .01 k {SQUARE}")) == ["301%"]
    worse = f"1 1 1 .1 k {SQUARE} 1 1 1 .4 K 50 50 m 60 60 l S 1 1 1 .2 k {SQUARE}"
    assert inks(proof.findings(worse)) == ["340%"]
    assert inks(proof.findings(worse, ink_limit=340)) == []


def test_registration_colour_belongs_outside_the_bleed():
    proof = Proof().add("ColorSpace", "All", ALL)
    marks = "/All CS .25 w -30 0 m -9 0 l 209 300 m 230 300 l"
    assert proof.codes(f"{marks} S /All cs {text(0, -22, 6)}") == []
    assert inks(proof.findings(f"{marks} -30 9 m -5 9 l S")) == ["400%"]


def test_total_ink_within_a_gradient():
    proof = Proof()
    assert inks(shaded(proof, axial(RAMP.format("1 1 1 0", "0 1 1 1")))) == []
    rise, fall = RAMP.format("0 0 0 0", "1 1 1 .2"), RAMP.format("1 1 1 .2", "0 0 0 0")
    peak = "<< /FunctionType 3 /Domain [0 1] /Bounds [.013] /Encode [0 1 0 1] /Functions [{} {}] >>"
    assert inks(shaded(proof, axial(peak.format(rise, fall)))) == ["320%"]
    each = "[" + RAMP.format(0, 0.9) * 4 + "]"
    assert inks(shaded(proof, axial(each))) == ["360%"]
    spans = "/Domain [0 1] /Range [0 1 0 1 0 1 0 1]"
    samples = bytes(4 * 77) + b"\xff\xff\xff\x33" + bytes(4 * 22)
    table = proof.stream(samples, f"/FunctionType 0 {spans} /Size [100] /BitsPerSample 8")
    assert inks(shaded(proof, axial(table))) == ["320%"]
    source = "{ dup .5 gt { 1 exch sub } if 2 mul dup 2 copy .3 mul 4 1 roll }"
    assert inks(shaded(proof, axial(proof.stream(source, f"/FunctionType 4 {spans}")))) == ["330%"]


@pytest.mark.parametrize(("black", "found"), [(0, []), (51, ["320%"])])
def test_total_ink_at_the_corners_of_a_mesh(black, found):
    keys = """/ColorSpace /DeviceCMYK /BitsPerFlag 8 /BitsPerCoordinate 8 /BitsPerComponent 8
        /Decode [0 1 0 1 0 1 0 1 0 1 0 1]"""
    proof, dark, point = Proof(), bytes([255, 255, 255, black]), b"\xff\xff"
    triangle = b"".join(b"\0" + point + colour for colour in (bytes(4), bytes(4), dark))
    patches = b"\0" + point * 12 + bytes(16) + b"\1" + point * 8 + bytes(4) + dark
    assert inks(shaded(proof, proof.stream(triangle, keys, ShadingType=4))) == found
    assert inks(shaded(proof, proof.stream(patches, keys, ShadingType=6))) == found


@pytest.mark.parametrize("seed", range(5))
def test_the_heaviest_pixel_is_found_exactly(seed):
    data = random.Random(seed).randbytes(4 * 600)
    most = max(sum(data[at : at + 4]) for at in range(0, len(data), 4))
    proof = Proof().picture(data, (30, 20), "/ColorSpace /DeviceCMYK")
    assert inks(proof.findings(PLACE)) == [f"{most / 2.55:.0f}%"]


@pytest.mark.parametrize(("black", "found"), [(0, []), (51, ["320%"])])
def test_one_pixel_is_enough_however_the_picture_is_stored(black, found):
    dark, cmyk = bytes([255, 255, 255, black]), "/ColorSpace /DeviceCMYK"
    palette = f"/ColorSpace [/Indexed /DeviceCMYK 2 <00000000{dark.hex()}ffffffff>]"
    plates = "/ColorSpace [/DeviceN [/Cyan /Magenta /Yellow /Black /None] /DeviceCMYK null]"
    for data, size, keys in (
        (bytes(4 * 600 * 600 - 4) + dark, (600, 600), cmyk),
        (bytes(255 - ink for ink in dark), (1, 1), f"{cmyk} /Decode [1 0 1 0 1 0 1 0]"),
        (bytes(ink for ink in dark for _ in "ab"), (1, 1), f"{cmyk} /BitsPerComponent 16"),
        (bytes([255, 240 + black // 17]), (1, 1), f"{cmyk} /BitsPerComponent 4"),
        (b"\0\1", (2, 1), palette),
        (b"\x1f", (2, 1), f"{palette} /BitsPerComponent 2"),
        (dark + b"\xff", (1, 1), plates),
    ):
        assert inks(Proof().picture(data, size, keys).findings(PLACE)) == found, keys
    inline = f"1 0 0 1 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /CMYK /F /AHx ID {dark.hex()}> EI"
    assert inks(Proof().findings(inline)) == found


def test_a_jpeg_is_read_through_its_decode_array():
    # Pillow writes CMYK inverted, as Photoshop does.
    Image.new("CMYK", (16, 16), (204,) * 4).save(jpeg := BytesIO(), "JPEG", quality=100)
    keys = "/ColorSpace /DeviceCMYK /Filter /DCTDecode"
    assert inks(Proof().picture(jpeg.getvalue(), (16, 16), keys).findings(PLACE)) == []
    proof = Proof().picture(jpeg.getvalue(), (16, 16), f"{keys} /Decode [1 0 1 0 1 0 1 0]")
    assert inks(proof.findings(PLACE)) == ["320%"]


def test_white_must_knock_out():
    proof = Proof().add("ExtGState", "Over", "<< /OP true /OPM 1 >>")
    proof.add("ExtGState", "Lines", "<< /OP true /op false >>")
    for content in (f"0 0 0 0 k {text()}", f"1 g {SQUARE}", "0 0 0 0 K 50 50 m 60 60 l S"):
        assert proof.codes(f"/Over gs {content}") == ["white-overprint"]
        assert proof.codes(f"q /Over gs Q {content}") == []
    assert proof.codes(f"/Over gs 0 0 0 .02 k {SQUARE} /Lines gs 1 g {SQUARE}") == []


def test_spot_colours_are_named():
    proof = Proof().add("ColorSpace", "Spot", SPOT)
    proof.add("ColorSpace", "Black", SPOT.replace("Gold#20871", "Black"))
    assert '"Gold 871"' in proof.only("spot-colour", f"/Spot cs 1 scn {SQUARE}").message
    assert proof.codes(f"/Black cs 1 scn {SQUARE}") == []


def test_small_black_type_keeps_to_one_plate():
    proof = Proof()
    assert "13.9 pt" in proof.only("rich-black-text", f".4 0 0 1 k {text(size=13.9)}").message
    assert proof.codes(f".65 0 0 .88 k {text()}") == []
    assert proof.codes(f".75 .68 .67 .9 k {text()}") == ["rich-black-text"]
    assert (
        proof.codes(f".4 0 0 1 k {text(size=14)} 0 0 0 1 k {text()} .75 .3 .2 .8 k {text()}") == []
    )


def test_x1a_allows_no_icc_colour():
    proof = Proof()
    proof.add("ColorSpace", "Profiled", Array([Name.ICCBased, proof.stream("", N=4)]))
    assert proof.codes(f"/Profiled cs {SQUARE}") == []
    assert proof.only("standard", f"/Profiled cs {SQUARE}", "x1a").page == 1

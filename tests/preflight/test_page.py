"""Preflight's rules about the file, its boxes, and where and how large things are painted."""

from io import BytesIO

import pikepdf
import pytest
from pikepdf import Dictionary, Name

from pipeline.galley.weasy.loader import load_weasyprint
from pipeline.model.printer import PRINTERS
from pipeline.preflight import inspect
from tests.preflight.support import SQUARE, XMP, Proof, parsed, text


@pytest.mark.parametrize(
    ("key", "box", "said"),
    [
        ("/TrimBox", None, "no TrimBox"),
        ("/TrimBox", [5, 5, 5, 5], "empty"),
        ("/BleedBox", [-9, -9, 208.5, 309], "at the right it is 8.5 pt"),
        ("/BleedBox", [1, -9, 209, 309], "the TrimBox reaches outside the BleedBox"),
        ("/BleedBox", [-31, -9, 209, 309], "the BleedBox reaches outside the MediaBox"),
        ("/CropBox", [0, 0, 200, 300], "the BleedBox reaches outside the CropBox"),
    ],
)
def test_boxes(key, box, said):
    proof = Proof()
    if box:
        proof.page[key] = box
    else:
        del proof.page[key]
    assert said in proof.only("boxes").message


def test_with_no_bleed_box_the_paper_round_the_trim_is_bleed():
    proof = Proof()
    del proof.page.BleedBox
    proof.page.MediaBox = [209, 309, -9, -9]
    assert (proof.codes(), proof.codes(bleed=10)) == ([], ["boxes"])


def test_pages_are_of_one_size_as_they_are_shown():
    proof = Proof(4)
    proof.page.TrimBox, proof.page.BleedBox = [0, 0, 150, 100], [-4.5, -4.5, 154.5, 104.5]
    proof.page.UserUnit = 2
    found = proof.only("boxes")
    assert (found.page, found.message) == (
        4,
        "the page trims to 300 × 200 pt, and others to 200 × 300 pt",
    )
    proof.page.Rotate = -90
    assert proof.codes() == []


def test_page_count():
    assert [Proof(pages).codes() for pages in (1, 4, 8)] == [[]] * 3
    assert Proof(6).only("page-count").page == 0
    assert Proof(6).codes("", "rgb") == []


def test_annotations_keep_outside_the_bleed():
    proof = Proof()
    proof.page.Annots = parsed("[<< /Subtype /Link /Rect [-20 0 -8 9] >>]")
    assert "a link" in proof.only("annotation").message
    assert proof.codes("", "rgb") == []
    proof.page.Annots = parsed(
        "[<< /Subtype /Link /Rect [-20 0 -9 9] >> << /Subtype /TrapNet /Rect [0 0 99 99] >>]"
    )
    assert proof.codes() == []


def test_encryption():
    locked = Proof().saved(encryption=pikepdf.Encryption(owner="key", R=4))
    assert [found.code for found in inspect(pikepdf.open(BytesIO(locked)), PRINTERS["x4"])] == [
        "encrypted"
    ]


@pytest.mark.parametrize(
    ("printer", "spoil", "said"),
    [
        ("x4", lambda p: p.pdf.Root.Metadata.write(XMP.replace(b"X-4", b"X-3")), "is PDF/X-3"),
        ("x4", lambda p: p.pdf.Root.Metadata.write(XMP.replace(b"Trial", b" ")), "no title"),
        ("x4", lambda p: p.pdf.Root.Metadata.write(XMP.replace(b"False", b"Unknown")), "Trapped"),
        ("x4", lambda p: setattr(p.pdf.Root, "Version", Name("/1.7")), "1.6 at most"),
        ("x4", lambda p: delattr(p.pdf.Root, "OutputIntents"), "no output intent"),
        ("x4", lambda p: p.pdf.Root.OutputIntents.append(p.intent), "more than one"),
        ("x4", lambda p: delattr(p.intent, "DestOutputProfile"), "no ICC profile"),
        ("x4", lambda p: delattr(p.intent, "OutputConditionIdentifier"), "no printing condition"),
        (
            "x4",
            lambda p: p.intent.DestOutputProfile.write(bytes(12) + b"mntrRGB "),
            "kind of press",
        ),
        ("x1a", lambda p: delattr(p.pdf.docinfo, "GTS_PDFXVersion"), "no PDF/X identification"),
        ("x1a", lambda p: delattr(p.pdf.docinfo, "Title"), "no title"),
        ("x1a", lambda p: setattr(p.pdf.docinfo, "Trapped", Name.Unknown), "Trapped"),
        ("x1a", lambda p: setattr(p.pdf.Root, "Version", Name("/1.5")), "1.4 at most"),
    ],
)
def test_the_labels_of_the_standard(printer, spoil, said):
    spoil(proof := Proof())
    assert said in proof.only("standard", "", printer).message
    assert proof.codes("", printer, standard="none") == []


def test_fonts_that_print_are_embedded():
    proof = Proof().add("Font", "H", "<< /Subtype /Type1 /BaseFont /Helvetica >>")
    shown = text().replace("/F", "/H")
    assert proof.only("font", shown).message == 'the font "Helvetica" is not embedded'
    assert proof.codes(f"7 Tr {shown}") == ["font"]
    assert proof.codes(f"/H 9 Tf {text()} 3 Tr {shown}") == []


def test_resolution_is_judged_at_the_placed_size():
    proof = Proof().picture(bytes(266 * 300), (266, 300), "/ColorSpace /DeviceGray")
    proof.form("Form", "36 0 0 36 0 0 cm /P Do", "/Matrix [0 2 -2 0 150 50]")
    assert proof.codes("q 72 0 0 72 50 50 cm /P Do Q /Form Do") == []
    assert "263 ppi" in proof.only("resolution", "1.01 0 0 1.01 0 0 cm /Form Do").message
    assert "200 ppi" in proof.only("resolution", "9 0 0 108 50 50 cm /P Do").message
    assert proof.codes("/Form Do", resolution=350) == ["resolution"]
    proof.page.UserUnit = 2
    assert "133 ppi" in proof.only("resolution", "/Form Do").message


def test_inline_and_tiled_pictures_have_a_resolution_but_a_swatch_has_none():
    proof = Proof()
    inline = "BI /W 4 /H 4 /BPC 8 /CS /G ID  EI Q Q Q Q Q Q \nEI"
    assert "72 ppi" in proof.only("resolution", f"4 0 0 4 50 50 cm {inline}").message
    proof.add("Pattern", "T", proof.stream(inline, "/PatternType 1 /Matrix [2 0 0 2 0 0]"))
    assert "144 ppi" in proof.only("resolution", f"/Pattern cs /T scn {SQUARE}").message
    assert proof.codes("90 0 0 90 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G ID a EI") == []


@pytest.mark.parametrize(
    ("shown", "width"),
    [
        ("(HHHH) Tj", 20),
        ("(HHHH  ) Tj", 20),
        (r"(\(H\110(H)) Tj", 30),
        ("[(HH) -1000 <4848> 500 (H)] TJ", 30),
        ("(HH) Tj (HH) Tj", 20),
        ("2 Tc 5 Tw (H H) Tj", 24),
        ("150 Tz (HH) Tj", 15),
        ("12 TL (HHH) Tj (HHH) '", 15),
        ('5 2 (H H) "', 24),
        ("5 -12 TD T* (H) Tj", 10),
        ("/Cid 10 Tf <000100020007 0009> Tj", 2 + 3 + 4 + 10),
        ("/Mixed 10 Tf <418001> Tj", 2 + 4),
        ("/Drawn 10 Tf (aa) Tj", 12),
    ],
)
def test_text_is_measured_up_to_the_safe_margin(shown, width):
    proof = Proof()
    face = Dictionary(FontDescriptor=proof.descriptor, W=parsed("[1 [200 300] 5 8 400]"))
    proof.font("Cid", "/Subtype /Type0 /Encoding /Identity-H", DescendantFonts=[face])
    cmap = """2 begincodespacerange <00> <7f> <8000> <ffff> endcodespacerange
        1 begincidchar <41> 1 endcidchar 1 begincidrange <8000> <8002> 5 endcidrange"""
    proof.font("Mixed", "/Subtype /Type0", DescendantFonts=[face], Encoding=proof.stream(cmap))
    drawn = "/Subtype /Type3 /FontMatrix [.1 0 0 .1 0 0] /FirstChar 97 /Widths [6] /CharProcs <<>>"
    proof.font("Drawn", drawn)
    assert proof.codes(text(191 - width, shown=shown)) == []
    found = proof.only("safe-margin", text(192 - width, shown=shown))
    assert found.message.endswith("is 8 pt from the right edge")


def test_the_safe_margin_on_every_side():
    proof = Proof()
    assert proof.codes(text(9, 9) + " " + text(9, 284)) == []
    assert (
        '"gap" is 7 pt from the bottom'
        in proof.only("safe-margin", text(9, 9, 10, "(gap) Tj")).message
    )
    assert "8 pt from the top" in proof.only("safe-margin", f"1 Ts {text(9, 284)}").message
    assert "crosses the left" in proof.only("safe-margin", text(-8)).message
    assert "from the top" in proof.only("safe-margin", f"0 1 -1 0 150 275 cm {text(0, 0)}").message
    proof.page.Rotate = 90
    assert "from the top" in proof.only("safe-margin", text(5)).message


def test_text_that_does_not_print_may_lie_anywhere():
    proof = Proof().add("ExtGState", "Clear", "<< /ca 0 >>")
    proof.form("Window", text(2), "/BBox [40 40 60 60]")
    for hidden in (
        text(10, -20),
        f"40 40 20 20 re W n {text(2)}",
        f"3 Tr {text(2)}",
        f"/Clear gs {text(2)}",
        text(2, shown="( ) Tj"),
        "/Window Do",
    ):
        assert proof.codes(hidden) == [], hidden
    assert proof.codes(f"q 40 40 20 20 re W n Q {text(2)}") == ["safe-margin"]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("0 50 60 20 re f", "at the left it stops there"),
        ("50 250 20 55 re f", "at the top it stops 5 pt beyond it"),
        ("-9 250 60 50 re f", "at the top it stops there"),
        ("0 0 200 300 re W n -9 50 60 20 re f", "left"),
        ("50 50 m 200 50 l S", "right"),
        ("0 50 60 20 re f -9 50 9 10 re f", "left"),
        ("1 g -9 -9 218 318 re f 0 g 0 50 60 20 re f", "left"),
        ("9 0 0 9 50 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID a EI", "bottom"),
        ("-9 50 60 20 re f -9 -9 218 30 re f", None),
        ("1 50 60 20 re f", None),
        ("0 50 60 20 re f -9 50 9 10 re f -9 60 9 10 re f", None),
        ("1 g 0 0 200 300 re f", None),
        ("-9 50 20 20 re 50 280 20 29 re f", None),
        ("-30 0 m -12 0 l 0 -30 m 0 -12 l S", None),
    ],
)
def test_art_at_the_trim_runs_on_to_the_bleed(content, said):
    if said:
        assert said in Proof().only("short-bleed", content).message
    else:
        assert Proof().codes(content) == []


@pytest.mark.parametrize(
    "content",
    [
        "{w} w 50 50 m 90 50 l S",
        ".5 0 0 .5 0 0 cm {twice} w 150 150 m 160 190 180 190 190 150 c S",
        ".1 0 0 1 0 0 cm {w} w 500 50 m 900 50 l S",
        "/Weight gs 50 50 20 20 re S",
        "{w} w /Line Do",
        "50 50 40 {w} re f",
        ".6 .8 -.8 .6 90 50 cm 0 0 m {w} 0 l {w} 40 l 0 40 l h f",
        "50 50 40 20 re 50 {raised} 40 {rest} re f*",
        "50 50 40 20 re 90 {raised} -40 {rest} re f",
    ],
)
def test_hairlines(content):
    def codes(w):
        proof = Proof().add("ExtGState", "Weight", f"<< /LW {w} >>")
        proof.form("Line", "50 50 m 90 50 l S")
        drawn = content.format(w=w, twice=2 * w, raised=50 + w, rest=20 - w)
        return [(found.code, found.message[-7:]) for found in proof.findings(drawn)]

    assert (codes(0.24), codes(0.25)) == ([("hairline", "0.24 pt")], [])


@pytest.mark.parametrize(("weight", "found"), [(0.2, True), (0.25, False)])
def test_borders_as_weasyprint_draws_them(weight, found):
    load_weasyprint()  # a plain import would leave Pillow accepting truncated files
    from weasyprint import HTML

    for style in ("border-top:{}", "border:{}", "border:{};border-radius:4pt"):
        page = HTML(string=f'<p style="{style.format(f"{weight}pt solid")}">&nbsp;').write_pdf()
        codes = {found.code for found in inspect(pikepdf.open(BytesIO(page)), PRINTERS["rgb"])}
        assert ("hairline" in codes) == found, style


def test_what_is_not_a_hairline():
    assert Proof().codes("0 w 50 50 m 90 50 l S") == ["hairline"]
    for content in (
        "0 w 0 -20 m 90 -20 l S",
        "50 50 .2 .2 re f",
        "50 50 40 0 re 50 50 40 .5 re f*",
        "50 60 40 10 re W n 50 50 40 20 re 50 50.1 40 18.9 re f*",
        "50 50 40 20 re 50 50.1 40 19.9 re f",
    ):
        assert Proof().codes(content) == [], content


def test_reversed_type_is_judged_at_its_printed_size():
    proof = Proof()
    assert proof.codes(f"1 g {text(size=8)} .5 g {text(size=5)}") == []
    assert "7.9 pt" in proof.only("reversed-type", f"1 g {text(size=7.9)}").message
    shrunk = f"0 .05 .2 0 k .75 0 0 .75 0 0 cm {text()}"
    assert "7.5 pt" in proof.only("reversed-type", shrunk).message
    assert proof.codes(f"1 g 50 Tz {text(size=8)} 1 G 0 g 2 Tr {text(size=5)}") == []


def test_findings_carry_the_last_mark_and_tell_of_forms():
    proof = Proof().form("Counter", f"/Inner MP 1 g {text(size=5)}")
    small = f"1 g {text(size=7)}"
    content = f"{small} /S1 MP /Counter Do /Counter Do /S2 MP /Counter Do {small} {text(size=6)}"
    assert [(f.mark, f.in_form, f.message[-4:]) for f in proof.findings(content)] == [
        ("", False, "7 pt"),
        ("S1", True, "5 pt"),
        ("S2", False, "6 pt"),
    ]

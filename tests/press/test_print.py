"""The print edition, as a printer's RIP sees it: Ghostscript separates the plates."""

import re
import shutil
from functools import cache
from io import BytesIO

import pikepdf
import pytest
from PIL import Image, ImageCms

from pipeline.model.printer import PRESS_PROFILE, PRINTERS
from pipeline.preflight import inspect
from pipeline.press.profiles import description, is_srgb
from tests.press.ghostscript import plates
from tests.press.support import SRGB, inks_at, most_ink, plates_of
from tests.support import GALLERY, Magazine, article, picture, prose, saved

COARSE_PAGE = (765, 990)  # pixels
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 50">{}</svg>'


@cache
def photograph(size=(1500, 1000), **options):
    """Deep shadows beside bright colour, which is where JPEG overshoots."""
    bands = [Image.effect_mandelbrot(size, (-2 + n / 9, -1, 1, 1), 30 + 9 * n) for n in range(3)]
    return saved(Image.merge("RGB", bands), "JPEG", **options)


def images(printed):
    streams = (found for found in printed.objects.objects if isinstance(found, pikepdf.Stream))
    return [found for found in streams if found.get("/Subtype") == "/Image"]


def figure_box(printed):
    (box,) = (f.box for f in printed.edition.flatplan.pages[0].frames if f.role == "float")
    return box


def painted(magazine, colours, **edition):
    """The inks that each colour is printed in."""
    width = 100 / len(colours)
    bars = (
        f'<rect x="{n * width}" width="{width}" height="50" fill="{c}"/>'
        for n, c in enumerate(colours)
    )
    magazine.write("a.svg", SVG.format("".join(bars)))
    printed = magazine.print("![Bars](a.svg){span=3}", purpose="print", **edition)
    box, page = figure_box(printed), plates_of(printed)
    return [
        inks_at(page, box.x + (n + 0.5) * box.width / len(colours), box.y + 50)
        for n in range(len(colours))
    ]


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    """Gives an issue with every kind of art for a printer or, with none, for the screen."""
    magazine = Magazine(tmp_path_factory.mktemp("everything"))
    magazine.settings("""
        printers:  # coarse ones, so that a whole page is a small photograph
          x4: {resolution: 150}
          rgb: {resolution: 150}
          uncoated: {like: x1a, resolution: 150, ink_limit: 260}""")
    shutil.copytree(GALLERY, magazine.folder, dirs_exist_ok=True)
    magazine.write("night.jpg", photograph())
    magazine.write("page.jpg", photograph((1275, 1650)))
    body = f"{prose(2600)}\n\n![Night](night.jpg)\n\nSee [the web](https://example.org)."
    magazine.write("a.md", article("Feature", body, "art: {file: page.jpg, alt: Night}"))
    magazine.order(
        "cover", "contents", "a.md", "{ad: page.jpg}", "counters.md", "maps.md", "charts.md"
    )

    @cache
    def edition(printer=None):
        options = {"purpose": "print", "printer": printer} if printer else {}
        return magazine.build(cache=True, **options)

    return edition


@pytest.mark.parametrize(("printer", "limit"), [("x4", 300), ("uncoated", 260)])
def test_text_is_on_the_black_plate_and_no_spot_is_over_the_limit(everything, printer, limit):
    printed = everything(printer)
    assert set(printed.codes) <= {"blank-page", "unlisted-article"}
    pages = plates(printed.pdf, dpi=144)
    bleed = (48, 48, 1308, 1668)
    heaviest = max(most_ink([plate.crop(bleed) for plate in page]) for page in pages)
    assert limit - 30 < heaviest <= limit
    *colours, black = (plate.crop((146, 174, 1210, 1500)) for plate in pages[3])
    assert [plate.getbbox() for plate in colours] == [None] * 3
    assert black.getextrema() == (0, 255)


@pytest.mark.parametrize(
    ("printer", "version", "label"), [("x4", "1.6", "PDF/X-4"), ("uncoated", "1.3", "PDF/X-1:2001")]
)
def test_the_file_is_labelled_boxed_and_free_of_rgb_and_links(everything, printer, version, label):
    printed = everything(printer)
    pdf = printed.objects
    assert (pdf.pdf_version, pdf.docinfo.GTS_PDFXVersion, pdf.docinfo.Trapped) == (
        version,
        label,
        "/False",
    )
    with pdf.open_metadata() as xmp:
        assert label in dict(xmp).values() and xmp["pdf:Trapped"] == "False"
    (intent,) = pdf.Root.OutputIntents
    assert (intent.S, intent.DestOutputProfile.read_bytes()) == (
        "/GTS_PDFX",
        PRESS_PROFILE.read_bytes(),
    )
    assert len(pdf.pages) % 4 == 0
    for page in pdf.pages:
        assert (page.TrimBox, page.BleedBox) == ([33, 33, 645, 825], [24, 24, 654, 834])
        assert "/Annots" not in page
    pdf.save(plain := BytesIO(), qdf=True, object_stream_mode=pikepdf.ObjectStreamMode.disable)
    assert not re.search(rb"DeviceRGB|[\d.]+ [\d.]+ [\d.]+ (rg|RG)\s", plain.getvalue())
    assert printer == "x4" or not re.search(rb"/SMask|/Transparency|/ca 0", plain.getvalue())


def test_every_edition_has_the_same_folios(everything):
    def folios(printed):
        return {printed.objects.pages[n - 1].label for n in printed.pages_with("Figure 1")}

    assert folios(everything()) == folios(everything("x4")) == folios(everything("rgb")) != set()


def test_art_at_the_trim_bleeds_and_marks_stand_outside(everything):
    printed = everything("x4")
    (ad,) = (
        n
        for n, page in enumerate(printed.edition.flatplan.pages)
        if page.frames[0].role == "ad" and n
    )
    cover, opener, advert = plates(printed.pdf, pages=(1, 3, ad + 1))
    for page in (cover, advert):
        for x, y in ((-8, -8), (619, -8), (-8, 799), (619, 799), (300, 799)):
            assert sum(inks_at(page, x, y)) > 20
        assert inks_at(page, -11, 300) == inks_at(page, 300, -11) == [0] * 4
        assert all(plate.crop((3, 31, 21, 35)).getextrema()[1] for plate in page), "a crop mark"
    assert sum(inks_at(opener, 300, -8)) > 20, "the opener's picture"
    slug = [word for word in printed.words[3] if word.baseline > 33 + 792 + 12]
    assert " ".join(word.text for word in slug) == "Test Quarterly 1-1 · x4 · page 4"


def test_inks_are_as_stated_greys_are_black_and_the_rest_is_profiled(magazine):
    palette = 'signal: {rgb: "#c80000", cmyk: [10, 100, 80, 0]}\nolive: "#7d8b55"'
    magazine.write("../../templates/palette.yaml", palette)
    colours = ["#c80000", "#e48080", "#000000", "#808080", "#ffffff", "#7d8b55"]
    *exact, olive = painted(magazine, colours)
    assert exact == [[10, 100, 80, 0], [5, 50, 40, 0], [0, 0, 0, 100], [0, 0, 0, 50], [0] * 4]
    back = ImageCms.buildTransform(
        str(PRESS_PROFILE), ImageCms.createProfile("sRGB"), "CMYK", "RGB", 1, flags=0x2000
    )
    proof = back.apply(Image.new("CMYK", (1, 1), tuple(round(2.55 * ink) for ink in olive)))
    assert proof.getpixel((0, 0)) == pytest.approx((0x7D, 0x8B, 0x55), abs=5)


def test_a_grey_printer_gets_one_plate(magazine):
    inks = painted(magazine, ["#ff0000", "#000000"], printer="grey")
    assert [ink[:3] for ink in inks] == [[0, 0, 0]] * 2 and 60 < inks[0][3] < inks[1][3] == 100


def test_black_text_overprints_and_white_text_knocks_out(magazine):
    texts = (
        f'<text x="{x}" y="45" font-size="60" fill="{ink}">H</text>'
        for x, ink in ((0, "#000"), (50, "#fff"))
    )
    magazine.write(
        "a.svg", SVG.format('<rect width="100" height="50" fill="#0af"/>' + "".join(texts))
    )
    printed = magazine.print(
        "![Letters](a.svg){span=3}\n\n::: sidebar\n# HHH\n\nHHHH\n:::", purpose="print"
    )
    page = plates_of(printed, dpi=216)
    art, box = (f.box for f in printed.edition.flatplan.pages[0].frames if f.role == "float")

    def crop(plate, left, top, width, height):
        return page[plate].crop(
            [3 * (33 + edge) for edge in (left, top, left + width, top + height)]
        )

    assert crop(3, art.x + 2, art.y + 2, 250, 250).getextrema() == (0, 255)
    assert crop(0, art.x + 2, art.y + 2, 250, 250).getextrema()[0] > 100
    assert crop(0, art.x + 270, art.y + 2, 250, 250).getextrema()[0] == 0
    lowest = (box.x + 2, box.bottom - 18, box.width - 4, 14)
    assert crop(3, *lowest).getextrema()[1] == 255 and crop(2, *lowest).getextrema()[0] > 0


def test_a_gradient_is_separated(magazine):
    stops = '<stop stop-color="#000"/><stop offset="1" stop-color="#fff"/>'
    art = f'<linearGradient id="a">{stops}</linearGradient>'
    art += '<rect width="100" height="50" fill="url(#a)"/>'
    magazine.write("a.svg", SVG.format(art))
    printed = magazine.print("![Fade](a.svg){span=3}", purpose="print", printer="x1a")
    box, page = figure_box(printed), plates_of(printed)
    assert inks_at(page, box.x + box.width / 2, box.y + 50) == pytest.approx([0, 0, 0, 50], abs=2)


def test_x1a_flattens_pictures_and_names_what_it_cannot(magazine):
    disc = Image.new("RGBA", (900, 900), (0, 0, 0, 0))
    disc.paste((200, 0, 0, 255), (300, 300, 600, 600))
    disc.save(magazine.folder / "a.png")
    printed = magazine.print("![Cut out](a.png){span=1}", purpose="print", printer="x1a")
    box, page = figure_box(printed), plates_of(printed)
    assert inks_at(page, box.x + 9, box.y + 9) == [0] * 4
    assert inks_at(page, box.x + 84, box.y + 84)[1] > 80
    magazine.write("b.svg", SVG.format('<rect width="50" height="50" opacity="0.5"/>'))
    body = "Words.\n\n![Veiled](b.svg)"
    assert magazine.print(body, purpose="print").edition
    found = magazine.print(body, purpose="print", printer="x1a").only("transparency")
    assert (str(found.place), found.severity) == ("issues/1-1/trial.md:8", "error")
    assert found.message.startswith("on page 1, ")


def test_photographs_are_resampled_or_reported(magazine):
    magazine.write("big.jpg", picture((1600, 1200), kind="JPEG"))
    magazine.write("small.jpg", picture((400, 300), kind="JPEG"))
    body = "![Big](big.jpg){span=1}\n\n![Small](small.jpg){span=1}"
    printed = magazine.print(body, purpose="print")
    assert sorted(image.Width for image in images(printed)) == pytest.approx(
        [400, 169 / 72 * 300], abs=6
    )
    assert printed.only("resolution").place.line == 8
    screen = magazine.print(body)
    assert max(image.Width for image in images(screen)) < 450


def test_an_embedded_profile_is_honoured(magazine):
    """The profile says that the first channel is green and the second red."""
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = re.sub(b"[rg]XYZ", lambda tag: b"gXYZ" if tag[0] == b"rXYZ" else b"rXYZ", profile)
    Image.new("RGB", (900, 600), (230, 20, 20)).save(magazine.folder / "a.jpg", icc_profile=swapped)
    printed = magazine.print("![Green](a.jpg){span=1}", purpose="print")
    box = figure_box(printed)
    cyan, magenta, *_ = inks_at(plates_of(printed), box.x + 50, box.y + 50)
    assert cyan > 50 > 10 > magenta
    red, green, _ = (
        magazine.print("![Green](a.jpg){span=1}").image(1).getpixel((box.x + 50, box.y + 50))
    )
    assert green > 200 > 50 > red


def test_a_black_and_white_photograph_is_on_the_black_plate(magazine):
    Image.open(BytesIO(photograph())).convert("L").convert("RGB").save(magazine.folder / "a.jpg")
    printed = magazine.print("![Grey](a.jpg){span=1}", purpose="print")
    (image,) = images(printed)
    assert image.ColorSpace == "/DeviceGray"


def test_a_supplied_pdf_goes_in_whole_or_as_a_picture(magazine):
    magazine.settings("paper: 4in x 5in\ncolumns: 1")
    magazine.write("cmyk.pdf", magazine.print("Advertised.", purpose="print").first_page)
    magazine.write("rgb.pdf", magazine.print("Other.").first_page)
    magazine.order("{ad: cmyk.pdf}", "{ad: rgb.pdf}", more="extent: 4")
    printed = magazine.build(purpose="print")
    assert printed.pages_with("Advertised") == [1] and printed.pages_with("Other") == []
    found = printed.only("rasterised")
    assert found.place.line == 3 and "rgb.pdf" in found.message and "RGB" in found.message
    assert magazine.build().pages_with("Other") == [2]


def test_pages_are_made_up_before_the_inside_back_cover(magazine):
    magazine.write("a.md", article("A", "Story. See page :page[b]."))
    magazine.write("b.md", article("B", "Inside."))
    magazine.write("back.png", picture(COARSE_PAGE))
    magazine.order("cover", "contents", "a.md", more="covers: {inside_back: b.md, back: back.png}")
    assert len(magazine.build().texts) == 6
    printed = magazine.build(purpose="print")
    assert (len(printed.texts), printed.pages_with("Inside.")) == (8, [7])
    said = [found.message for found in printed.report.diagnostics]
    assert any(message.startswith("2 blank pages are added after page 4") for message in said)


def test_the_cover_can_be_a_spread_with_a_spine(magazine):
    magazine.settings("printers: {bound: {spine: 18pt, page_multiple: 2}}")
    magazine.write("a.md", article("A", prose(1900)))
    magazine.write("back.png", picture(COARSE_PAGE, "#ffff00"))
    magazine.order("cover", "contents", "a.md", more="covers: {back: back.png}")
    printed = magazine.build(purpose="print", printer="bound")
    assert list(printed.edition.files) == ["-bound", "-bound-cover"]
    assert printed.objects.pages[0].label == "3" and len(printed.texts) % 2 == 0
    cover = printed.edition.files["-bound-cover"]
    assert [page.TrimBox for page in pikepdf.open(BytesIO(cover)).pages] == [
        [33, 33, 33 + 1242, 825]
    ] * 2
    outside, inside = plates(cover)
    back, spine, front = (inks_at(outside, x, 4) for x in (610, 621, 900))
    assert back[2] > 80 > 20 > back[0] and spine == [65, 0, 0, 88] and sum(front)
    assert inks_at(inside, 621, 400) == [0] * 4
    assert printed.only("blank-page")


def test_print_on_demand_gets_srgb_with_bleed_and_no_marks(magazine):
    pdf = magazine.print("Words.", purpose="print", printer="rgb").objects
    assert (pdf.pages[0].MediaBox, pdf.pages[0].TrimBox) == ([0, 0, 630, 810], [9, 9, 621, 801])
    assert (
        pdf.Root.OutputIntents[0].DestOutputProfile.N == 3 and "/GTS_PDFXVersion" not in pdf.docinfo
    )


def test_a_wider_bleed_is_filled(magazine):
    magazine.settings("printers: {wide: {bleed: 6mm, marks: no, page_multiple: 1}}")
    magazine.order("cover")
    printed = magazine.build(purpose="print", printer="wide")
    assert printed.codes == [] and sum(inks_at(plates_of(printed), 0, 0, edge=0)) > 20


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ("{standard: x3}", "x4, x1a or none"),
        ("{ink_limt: 280}", "ink_limit"),
        ("{ink_limit: 30%}", "200"),
        ("{colour: rgb, standard: x4}", "like: rgb"),
        ("{page_multiple: 3}", "even"),
        ("{profile: magazine.yaml}", "CMYK output profile"),
        ("{profile: cut.icc}", "again"),
    ],
)
def test_a_printer_that_makes_no_sense_is_an_error(magazine, rules, said):
    magazine.write("../cut.icc", PRESS_PROFILE.read_bytes()[:300])
    magazine.settings(f"printers:\n  acme: {rules}")
    printed = magazine.print("Words.", purpose="print", printer="acme")
    (found,) = (found for found in printed.report.diagnostics if found.severity == "error")
    assert found.place.line == 3 and said in found.message + found.hint


def test_a_printer_may_want_no_bleed_at_the_spine(magazine):
    magazine.settings("printers: {demand: {like: rgb, spine_bleed: no, resolution: 72}}")
    magazine.write("page.png", picture(COARSE_PAGE))
    magazine.order("cover", "page.png")
    printed = magazine.build(purpose="print", printer="demand")
    right, left = printed.objects.pages
    assert printed.codes == []
    assert right.MediaBox == right.BleedBox == left.MediaBox == left.BleedBox == [0, 0, 621, 810]
    assert (right.TrimBox, left.TrimBox) == ([0, 9, 612, 801], [9, 9, 621, 801])
    for page in plates(printed.pdf):
        assert all(sum(inks_at(page, x, y, edge=0)) > 20 for x in (0, 620) for y in (0, 809))
    first = magazine.build(purpose="print", printer="rgb").words[0][0]
    assert printed.words[0][0].left == pytest.approx(first.left - 9, abs=0.01)


def test_x1a_refuses_a_version_4_profile(magazine):
    profile = bytearray(PRESS_PROFILE.read_bytes())
    profile[8] = 4
    magazine.write("../new.icc", bytes(profile))
    magazine.settings("printers: {old: {like: x1a, profile: new.icc}, new: {profile: new.icc}}")
    found = magazine.print("Words.", purpose="print", printer="old").only("printer")
    assert found.severity == "error" and "version 4" in found.message
    pdf = magazine.print("Words.", purpose="print", printer="new").objects
    assert any("must be version 2" in found.message for found in inspect(pdf, PRINTERS["x1a"]))


def test_a_profile_is_judged_by_what_it_does_and_not_by_its_name():
    swapped = re.sub(b"[rg]XYZ", lambda tag: b"gXYZ" if tag[0] == b"rXYZ" else b"rXYZ", SRGB)
    renamed = SRGB.replace("sRGB".encode("utf-16-be"), "Mine".encode("utf-16-be"))
    assert "sRGB" in description(swapped) and not is_srgb(swapped)
    assert "sRGB" not in description(renamed) and is_srgb(renamed)
    assert not is_srgb(PRESS_PROFILE.read_bytes() + b"sRGB")

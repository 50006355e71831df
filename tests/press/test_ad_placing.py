"""Where a supplied PDF lands, and at what size, judged from the plates."""

import pytest

from tests.press.ghostscript import plates
from tests.press.support import GROUND, Advert, inks_at, plates_of
from tests.support import article, prose, run

BLACK, PAPER = [0, 0, 0, 100], [0] * 4
IN_BLEED = [(x, y) for x in (-8, 300, 619) for y in (-8, 400, 799) if (x, y) != (300, 400)]


def assert_true_to_size(page, edge=33):
    assert [inks_at(page, *at, edge) for at in IN_BLEED] == [GROUND] * 8
    assert [inks_at(page, at, at, edge) for at in (18, 21, 58, 61)] == [
        GROUND,
        BLACK,
        BLACK,
        GROUND,
    ]


def full_page(magazine, data, printer="x4"):
    magazine.write("ad.pdf", data)
    magazine.settings(f"printers: {{{printer}: {{page_multiple: 1}}}}")
    magazine.order("ad.pdf")
    return magazine.build(purpose="print", printer=printer)


@pytest.mark.parametrize("printer", ["x4", "x1a"])
def test_an_issue_with_paid_ads_passes_strictly_with_ink_to_the_bleed(magazine, printer):
    for name in ("page", "inside-front", "inside-back", "back"):
        magazine.write(f"{name}.pdf", Advert().drawn())
    magazine.write("half.pdf", Advert((531, 330)).drawn())
    magazine.write("a.md", article("Feature", prose(1700)))
    covers = "inside_front: inside-front.pdf, inside_back: inside-back.pdf, back: back.pdf"
    half = "{ad: half.pdf, size: half-wide}"
    magazine.order("cover", "a.md", half, "page.pdf", more=f"covers: {{{covers}}}")
    done = run("build", magazine.folder, "--for", "print", "--printer", printer, "--strict", "-j1")
    assert done.exit_code == 0, done.output
    pages = plates((magazine.root / "build" / f"1-1-{printer}.pdf").read_bytes())
    whole = [n for n, page in enumerate(pages, 1) if inks_at(page, 300, 400) == GROUND]
    assert len(pages) == 8 and len(whole) == 4 and {2, 7, 8} < set(whole)
    for number in whole:
        assert_true_to_size(pages[number - 1])
        assert inks_at(pages[number - 1], -11, 300) == PAPER
    (shared,) = (
        p for n, p in enumerate(pages, 1) if n not in whole and inks_at(p, 300, 600)[0] == 60
    )
    tinted = shared[0].crop((33, 400, 645, 800)).point(lambda ink: 255 * (ink == 153)).getbbox()
    assert (tinted[2] - tinted[0], tinted[3] - tinted[1]) == pytest.approx((531, 330), abs=1)


@pytest.mark.parametrize(
    ("stored", "printer"),
    [
        ({"rotate": 90}, "x4"),
        ({"rotate": 180, "origin": (-500, 77)}, "x1a"),
        ({"rotate": -90, "unit": 10, "origin": (5, -40)}, "x4"),
        ({"unit": 0.5, "bleed": 20}, "x1a"),
        ({"rotate": 270, "unit": 2}, "rgb"),
    ],
    ids=str,
)
def test_however_a_page_is_stored_it_prints_the_same(magazine, stored, printer):
    printed = full_page(magazine, Advert(**stored).drawn(), printer)
    assert printed.codes == ["colour"] * (printer == "rgb")
    assert_true_to_size(plates_of(printed), 9 if printer == "rgb" else 33)


@pytest.mark.parametrize("boxes", ["no bleed box", "art box", "no boxes", "bleed past the paper"])
def test_bleed_is_found_whichever_boxes_state_it(magazine, boxes):
    ad = Advert()
    page = ad.page
    if boxes == "art box":
        page.ArtBox = page.TrimBox
        del page.TrimBox
    elif boxes == "bleed past the paper":
        page.MediaBox, page.BleedBox = page.BleedBox, page.MediaBox
    else:
        if boxes == "no boxes":
            page.MediaBox = page.BleedBox
            del page.TrimBox
        del page.BleedBox
    printed = full_page(magazine, ad.drawn())
    assert printed.codes == []
    assert_true_to_size(plates_of(printed))


def test_a_drawing_that_stops_at_the_trim_is_mirrored_and_not_enlarged(magazine):
    shapes = '<rect width="612" height="792" fill="#0cf"/><path d="M2 20h9v40h-9z"/>'
    words = '<text x="30" y="400" font-size="40">Kestrel</text>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 612 792">{shapes}{words}</svg>'
    magazine.write("ad.svg", svg)
    magazine.settings("printers: {x4: {page_multiple: 1}}")
    magazine.order("ad.svg")
    printed = magazine.build(purpose="print")
    (page,) = plates(printed.pdf)
    assert printed.codes == [] and inks_at(page, 300, 300) != PAPER
    assert [inks_at(page, *at) for at in IN_BLEED] == [inks_at(page, 300, 300)] * 8
    assert page[3].crop((33, 33, 100, 200)).getbbox() == pytest.approx((2, 20, 11, 60), abs=1)
    assert magazine.build().text.count("Kestrel") == 1


def test_an_ad_with_no_bleed_is_reported(magazine):
    assert full_page(magazine, Advert(bleed=0).drawn()).codes == ["short-bleed"]


@pytest.mark.parametrize("bleed", [9, 0])
def test_the_front_cover_is_enlarged_only_if_it_has_no_bleed(magazine, bleed):
    magazine.write("front.pdf", Advert(bleed=bleed).drawn("0 1 0 0 k 570 400 20 20 re f"))
    magazine.settings("printers: {x4: {page_multiple: 1}}")
    magazine.order("cover", more="covers: {front: front.pdf}")
    printed = magazine.build(purpose="print")
    (page,) = plates(printed.pdf)
    assert printed.codes == [] and inks_at(page, 619, 400) == inks_at(page, -8, 300) == GROUND
    left = page[1].crop((33, 400, 645, 420)).getbbox()[0]
    assert left == pytest.approx(570 if bleed else 578, abs=1)


def test_bleed_and_marks_do_not_show_beside_an_ad_that_is_fitted_whole(magazine):
    printed = full_page(magazine, Advert((400, 300)).drawn())
    cyan = plates_of(printed)[0].crop((33, 33, 645, 825)).getbbox()
    assert printed.codes == ["ad-shape"]
    assert (cyan[2] - cyan[0]) / (cyan[3] - cyan[1]) == pytest.approx(4 / 3, abs=0.01)


@pytest.mark.parametrize(
    ("size", "space", "said"),
    [
        ((617, 384), "half-wide", "617 × 384 pt, so it is printed at 86% of its size"),
        ((510, 317), "half-wide", "printed at 104%"),
        ((540, 335), "half-wide", None),
        ((531, 310), "half-wide", None),
        ((595, 842), "full", "printed at 103% of its size and cropped by 9%"),
        ((612, 828), "full", "so it is cropped by 4%"),
        ((603, 783), "full", None),
    ],
)
def test_an_ad_that_is_resized_by_over_two_percent_is_reported(magazine, size, space, said):
    magazine.write("ad.pdf", Advert(size).drawn())
    magazine.write("a.md", article("A", "Words."))
    magazine.order("a.md", f"{{ad: ad.pdf, size: {space}}}")
    printed = magazine.build()
    assert said in printed.only("ad-size").message if said else printed.codes == []

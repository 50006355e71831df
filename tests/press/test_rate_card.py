"""Each size and key of an ad, read back from the PDF."""

import csv
import json
import re
from io import BytesIO, StringIO

import pikepdf
import pytest
from pypdfium2 import PdfDocument

from tests.press.ghostscript import plates
from tests.press.support import GROUND, Advert, inks_at, plates_of
from tests.support import article, picture, prose, run

PAPER, BLACK = [0] * 4, [0, 0, 0, 100]
COUPON = "layout: coupon\ndata: [Name, Address]"


def listed(magazine, *options):
    done = run("ads", magazine.folder, "--format", "json", "--unit", "pt", *options)
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


def art(magazine, name, size):
    magazine.write(name, picture((round(size[0] * 2), round(size[1] * 2))))


@pytest.mark.parametrize(
    "settings", ["", "paper: a4\ncolumns: 4", "paper: a5\ncolumns: 2\ntheme: seventies"]
)
def test_art_made_to_the_rate_card_prints_at_that_size_beside_text(magazine, settings):
    magazine.settings(settings + "\nad_sizes: {Island: {width: 70mm, height: 90mm}}")
    magazine.write("a.md", article("Long", prose(3600)))
    magazine.order("a.md")
    card = {row["size"]: row for row in listed(magazine) if not row["bleeds"]}
    sizes = ("two-thirds", "half-upright", "quarter", "strip", "island")
    trims = [(card[size]["trim_width"], card[size]["trim_height"]) for size in sizes]
    for size, trim in zip(sizes, trims, strict=True):
        art(magazine, f"{size}.png", trim)
    magazine.order(*(f"{{ad: {size}.png, size: {size}}}" for size in sizes), "a.md")
    printed = magazine.build()
    assert printed.codes == []
    found = sorted((round(shown.width), round(shown.height)) for shown in printed.pictures)
    assert sum(found, ()) == pytest.approx(
        sum(sorted((round(w), round(h)) for w, h in trims), ()), abs=1
    )
    for shown in printed.pictures:
        assert printed.words[shown.page - 1]
        assert not any(
            shown.left - 3 < word.right and word.left < shown.left + shown.width + 3
            and shown.top < word.baseline < shown.top + shown.height + 6
            for word in printed.words[shown.page - 1]
        )  # fmt: skip
    printed.assert_sound()


def two_pages(*files):
    pdf, sources = pikepdf.new(), [pikepdf.open(BytesIO(data)) for data in files]
    for source in sources:
        pdf.pages.extend(source.pages)
    pdf.save(joined := BytesIO())
    return joined.getvalue()


@pytest.mark.parametrize(
    ("files", "printer"), [("wide.pdf", "x4"), ("two.pdf", "x1a"), ("[l.pdf, r.pdf]", "x4")]
)
def test_a_spread_has_two_facing_pages_with_ink_to_the_bleed(magazine, files, printer):
    mark = "0 1 0 0 k {} 392 20 20 re f"
    left, right = Advert().drawn(), Advert().drawn(mark.format(300))
    magazine.write("wide.pdf", Advert((1224, 792)).drawn(mark.format(912)))
    magazine.write("two.pdf", two_pages(left, right))
    magazine.write("l.pdf", left), magazine.write("r.pdf", right)
    for name in "ab":
        magazine.write(f"{name}.md", article(name, "Words."))
    magazine.order("a.md", f"{{ad: {files}, size: spread}}", "b.md")
    printed = magazine.build(purpose="print", printer=printer)
    assert printed.codes == []
    assert len(printed.document) == 4
    verso, recto = plates(printed.pdf, pages=(2, 3))
    assert inks_at(verso, 40, 40) == BLACK and inks_at(verso, 310, 390) == GROUND
    assert inks_at(recto, 310, 390) == [0, 100, 0, 0]
    for page in (verso, recto):
        assert [inks_at(page, *at) for at in ((-8, -8), (619, 799), (619, 300))] == [GROUND] * 3


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("at", ["top", "bottom"])
def test_a_part_page_ad_bleeds_off_its_corner_and_nowhere_else(magazine, side, at):
    height = 330 + (54 if at == "top" else 56)
    magazine.settings("printers: {x4: {page_multiple: 1}}")
    magazine.write("ad.pdf", Advert((390.5, height)).drawn())
    magazine.write("a.md", article("Long", prose(3600)))
    magazine.order(f"{{ad: ad.pdf, size: third, bleed: yes, at: {at}, side: {side}}}", "a.md")
    printed, number = magazine.build(cache=True, purpose="print"), 2 if side == "left" else 3
    assert printed.codes == []
    page = plates_of(printed, number)

    def ink(across, down):
        return inks_at(
            page, across if side == "left" else 611 - across, down if at == "top" else 791 - down
        )

    assert [ink(-8, -8), ink(-8, 200), ink(200, -8), ink(388, height - 3)] == [GROUND] * 4
    assert ink(394, 10) == ink(20, height + 3) == PAPER
    words = magazine.build(cache=True).words[number - 1]
    assert any(word.text == str(number) for word in words) == (at == "top")
    assert any(word.text.casefold() == "long" for word in words) == (at == "bottom")


def test_text_runs_beside_and_under_an_ad_at_the_top_and_a_lock_keeps_it(magazine):
    art(magazine, "ad.png", (169, 330))
    magazine.write("a.md", article("Long", prose(3000)))
    magazine.order("{ad: ad.png, size: sixth, at: top}", "a.md")
    printed = magazine.build(cache=True)
    (shown,) = printed.pictures
    assert shown[:3] == pytest.approx((2, 40.5, 54), abs=0.5)
    assert [round(column[0][0].baseline) // 11 for column in printed.columns(2)] == [36, 5, 5]
    assert run("lock", magazine.folder).exit_code == 0
    assert magazine.build(cache=True).texts == printed.texts
    magazine.order("{ad: ad.png, size: sixth}", "a.md")
    assert magazine.build(cache=True).pictures == printed.pictures


@pytest.mark.parametrize(
    ("pixels", "said"),
    [((1224, 1584), None), ((1260, 1620), None), ((1224, 1700), "cropped by 7%")],
)
def test_a_photograph_that_is_cropped_to_fill_its_page_is_reported(magazine, pixels, said):
    magazine.write("ad.png", picture(pixels))
    magazine.order("ad.png")
    printed = magazine.build()
    assert said in printed.only("ad-size").message if said else printed.codes == []


def test_the_last_ad_moves_up_into_the_copy_rather_than_stand_alone(magazine):
    art(magazine, "ad.png", (531, 330))
    magazine.write("a.md", article("Long", prose(2300)))
    magazine.order("a.md", "{ad: ad.png, size: half-wide}")
    printed = magazine.build()
    assert len(printed.body(printed.pictures[0].page)) > 100


def test_two_half_pages_do_not_crowd_out_the_copy(magazine):
    art(magazine, "ad.png", (531, 330))
    magazine.write("a.md", article("Long", prose(3600)))
    magazine.order(*["{ad: ad.png, size: half-wide}"] * 2, "a.md")
    assert [shown.page for shown in magazine.build().pictures] == [2, 3]


def test_a_draft_has_a_box_on_each_page_of_a_spread_that_is_missing(magazine):
    magazine.write("a.md", article("A", "Words."))
    magazine.order("a.md", "{ad: gone.pdf, size: spread}")
    printed = magazine.build(draft=True)
    assert printed.codes == ["missing-file"] and printed.pages_with("gone.pdf") == [2, 3]


def test_a_full_page_ad_waits_until_the_story_has_left_its_opener(magazine):
    art(magazine, "ad.png", (612, 792))
    magazine.write("a.md", article("Long", prose(5200)))
    magazine.order("{ad: ad.png, side: left}", "a.md")
    assert {shown.page for shown in magazine.build().pictures} == {4}


def test_coupons_are_kept_off_each_others_backs(magazine):
    art(magazine, "ad.png", (612, 792))
    magazine.write("a.md", article("Subscribe", "Today.", COUPON))
    magazine.write("b.md", article("Renew", "Now.", COUPON))
    magazine.write("c.md", article("News", prose(300)))
    magazine.order("a.md", "{file: b.md, start: new-page}")
    assert magazine.build().pages_with("Renew") == [3]
    magazine.order("a.md", "{ad: ad.png, coupon: yes}", "{file: c.md, start: new-page}")
    printed = magazine.build()
    assert "coupons-back" not in printed.codes
    assert {shown.page for shown in printed.pictures} == {3}
    magazine.order("a.md", "{file: b.md, on_page: 2}")
    assert "pages 1 and 2" in magazine.build().only("coupons-back").message


def test_the_index_gives_each_advertiser_its_true_pages_once(magazine):
    for name, size in {"page": (612, 792), "wide": (1224, 792), "small": (169, 330)}.items():
        art(magazine, f"{name}.png", size)
    magazine.write("a.md", article("Long", prose(9000)))
    magazine.write("index.md", article("Our Advertisers", front="layout: ad-index"))
    magazine.order(
        "{ad: page.png, on_page: 11, advertiser: Zephyr}",
        *["{ad: small.png, size: sixth, on_page: 3, advertiser: The Mill}"] * 2,
        "{ad: wide.png, size: spread, on_page: 6, advertiser: zephyr}",
        "a.md",
        "index.md",
        more="covers: {back: {ad: page.png, advertiser: Able & Co <b>}}",
    )
    printed = magazine.build()
    wanted = f"Able & Co <b> {len(printed.texts)} The Mill 3 Zephyr 6, 7, 11"
    assert wanted in re.sub(r"\s+", " ", printed.text)


def test_a_blank_page_stands_where_it_is_listed_with_nothing_on_it(magazine):
    for name in "ab":
        magazine.write(f"{name}.md", article(name, "Words."))
    magazine.order("contents", "a.md", "blank", "blank", "b.md", "insert: [blank, blank]")
    printed = magazine.build()
    assert printed.codes == []
    assert [bool(text) for text in printed.texts] == [True, True, *[False] * 4, True]
    assert printed.image(3).getcolors() == [(612 * 792, (255, 255, 255))]


def test_the_list_of_bookings_keeps_names_as_text(magazine):
    art(magazine, "in.png", (531, 220))
    magazine.order(
        "{ad: in.png, size: third, advertiser: =Sum Games, on_page: 1}",
        "{ad: late.pdf, size: half-wide, bleed: yes, due: yes}",
    )
    received, due = (row for row in listed(magazine) if row["kind"] == "booking")
    assert (received["advertiser"], received["trim_width"]) == ("=Sum Games", 531)
    assert [due[key] for key in ("status", "trim_height", "bleed_height", "safe_height")] == [
        "due", 396, 414, 378
    ]  # fmt: skip
    rows = list(csv.DictReader(StringIO(run("ads", magazine.folder, "--format", "csv").stdout)))
    assert (rows[-2]["advertiser"], rows[-1]["trim_width"]) == ("'=Sum Games", "8.5")
    assert "2 booked, with 1 still to come" in run("ads", magazine.folder).stdout


@pytest.mark.parametrize(
    ("entry", "code"),
    [
        ("{ad: p.png, size: quater}", "bad-value"),
        ("{ad: p.png, size: wide}", "bad-value"),
        ("{ad: [p.png, p.png, p.png]}", "bad-value"),
        ("{ad: [p.png, p.png], size: third}", "running-order"),
        ("{ad: [p.png, p.png], on_page: 3}", "impossible-plan"),
        ("{ad: [p.png, p.png], side: right}", "not-honoured"),
        ("{ad: p.png, at: top}", "not-honoured"),
        ("{ad: p.png, bleed: no}", "not-honoured"),
    ],
)
def test_a_booking_that_cannot_be_honoured_is_reported_at_its_line(magazine, entry, code):
    magazine.settings("ad_sizes: {wide: {width: 8.5in, height: 11cm}}")
    art(magazine, "p.png", (612, 792))
    magazine.write("a.md", article("A", "Words."))
    magazine.order("a.md", entry)
    found = [found for found in magazine.build().report.diagnostics if found.code == code]
    assert found and found[0].place.line == 3


def test_a_spread_does_not_wait_out_every_story_that_opens_on_the_right(magazine):
    """Each of these would have two pages, and no left-hand one but that after its opener."""
    magazine.write("wide.pdf", Advert((1224, 792)).drawn())
    for n, words in enumerate((2450, 2000, 2100, 2000, 2100)):
        magazine.write(f"{n}.md", article(f"Story {n}", prose(words, max(n - 1, 0))))
    magazine.order("0.md", "{ad: wide.pdf, size: spread}", *(f"{n}.md" for n in range(1, 5)))
    texts = [page.get_textpage().get_text_range() for page in PdfDocument(magazine.build().pdf)]
    last = next(n for n, text in enumerate(texts) if "STORY 4" in text.upper())
    assert next(n for n, text in enumerate(texts) if len(text) < 100) < last

"""Pictures that bleed, read back from the pages' pixels."""

import random
from io import BytesIO

import pytest
from PIL import Image

from pipeline.makeup.proofs import layout_faults
from tests.support import article, picture, prose, run, seeds

BLUE, RED = (0, 60, 220), (220, 20, 20)


@pytest.fixture
def magazine(magazine):
    magazine.write("p.png", picture((1500, 1000), BLUE))
    return magazine


def is_blue(pixel):
    return pixel[2] > pixel[0] + 60 and pixel[2] > pixel[1] + 30


def edges(printed, page):
    """The edges of the paper that the picture reaches, along at least a tenth of their length."""
    image = printed.image(page)
    width, height = image.size
    strips = {
        "left": (0, 0, 1, height),
        "top": (0, 0, width, 1),
        "right": (width - 2, 0, width - 1, height),
        "bottom": (0, height - 2, width, height - 1),
    }
    pixels = {name: image.crop(box).tobytes() for name, box in strips.items()}
    return {name for name, data in pixels.items() if data.count(bytes(BLUE)) > len(data) / 30}


def with_figure(magazine, options, before=900, front="layout: department", **edition):
    body = f"{prose(before)}\n\n![Captioned words](p.png){{bleed {options}}}\n\n{prose(1500, 1)}"
    return magazine.print(body, front, **edition)


def assert_words_clear(printed, page):
    """No word stands on the picture."""
    image = printed.image(page)
    for word in printed.words[page - 1]:
        assert image.getpixel((word.left + 1, word.baseline + 1.5)) != BLUE, word.text


@pytest.mark.parametrize("seed", seeds(4))
def test_a_picture_bleeds_off_the_outer_edge_and_its_own_on_either_page(magazine, seed):
    chance = random.Random(seed)
    magazine.settings(chance.choice(("", "theme: seventies")) + "\npaper: A4" * (seed % 2))
    span, at = chance.choice(("1", "2", "full-width")), chance.choice(("top", "bottom"))
    printed = with_figure(magazine, f"span={span} at={at}", chance.randint(100, 2200))
    assert printed.codes == []
    (area,) = printed.pictures
    outer = {"left", "right"} if span == "full-width" else {"right" if area.page % 2 else "left"}
    assert edges(printed, area.page) == {at, *outer}
    assert area.width / area.height == pytest.approx(1.5, rel=0.002)
    assert printed.find("Captioned")[0] == area.page
    assert str(area.page) in [word.text for word in printed.words[area.page - 1]]
    assert_words_clear(printed, area.page)


@pytest.mark.parametrize(
    ("options", "wanted"),
    [
        ("span=full-page", [{"left", "top", "right", "bottom"}]),
        ("span=spread", [{"left", "top", "right", "bottom"}] * 2),
        ("span=spread at=bottom", [{"left", "right", "bottom"}] * 2),
    ],
)
def test_a_page_or_a_spread_is_filled_and_its_caption_is_legible(magazine, options, wanted):
    printed = with_figure(magazine, options)
    assert printed.codes == []
    assert [edges(printed, area.page) for area in printed.pictures] == wanted
    first, last = printed.pictures[0], printed.pictures[-1]
    assert printed.find("Captioned")[0] == first.page
    assert_words_clear(printed, first.page)
    if wanted[1:]:  # the halves meet at the fold
        assert (first.page % 2, last.page) == (0, first.page + 1)
        assert (last.left + 612, *last[2:]) == pytest.approx(first[1:], abs=0.05)


@pytest.mark.parametrize(("focus", "colour"), [("left", RED), ("right", BLUE)])
def test_it_is_cropped_about_its_focus(magazine, focus, colour):
    image = Image.new("RGB", (1800, 800), BLUE)
    image.paste(RED, (0, 0, 900, 800))
    image.save(data := BytesIO(), "PNG")
    magazine.write("q.png", data.getvalue())
    front = f"figures: {{q: {{file: q.png, alt: Q, bleed: yes, span: page, focus: {focus}}}}}"
    printed = magazine.print(f"{prose(50)}\n\n::figure[q]", front)
    assert printed.codes == []
    assert {printed.image(2).getpixel((x, 300)) for x in (2, 300, 609)} == {colour}


@pytest.mark.parametrize("printer", ["x4", "x1a", "wide"])
def test_ink_reaches_the_bleed_box_and_resolution_is_judged_at_the_real_size(magazine, printer):
    magazine.settings("printers: {wide: {bleed: 36pt, spine_bleed: no}}")
    printed = with_figure(magazine, "span=full-page", 10, purpose="print", printer=printer)
    assert set(printed.codes) <= {"resolution", "blank-page"}
    found = printed.only("resolution")
    assert "prints at 83 ppi" in found.message and found.place.line == 8
    page = printed.objects.pages[1]
    left, bottom, right, top = map(float, page.BleedBox)
    image, height = printed.image(2), float(page.MediaBox[3])
    for x in (left + 1.5, right - 1.5):
        assert all(is_blue(image.getpixel((x, height - y))) for y in (bottom + 1.5, top - 1.5))
    assert not is_blue(image.getpixel((right + 2, height / 2)))


def test_a_photograph_keeps_the_pixels_that_its_enlargement_needs(magazine):
    magazine.write("p.png", picture((3000, 2000), BLUE))
    printed = with_figure(magazine, "span=full-page", 10)
    (image,) = printed.objects.pages[1].Resources.XObject.values()
    assert image.Width * 72 / printed.pictures[0].width > 165


def test_a_running_head_that_does_not_make_way_is_left_off(magazine):
    magazine.write("../../templates/furniture/running-head.html", "<p>Ownhead {{ folio }}</p>")
    printed = with_figure(magazine, "at=top")
    others = set(range(1, len(printed.texts) + 1)) - {printed.pictures[0].page}
    assert set(printed.pages_with("Ownhead")) == others


def test_a_lock_keeps_its_place_and_crop(magazine):
    text = f"{prose(900)}\n\n![A](p.png){{bleed}}\n\n{prose(2500, 1)}"
    magazine.write("a.md", article("A", text))
    magazine.order("a.md")
    before = magazine.build().pictures
    assert run("lock", magazine.folder, "--pages", "1-2").exit_code == 0
    magazine.write("a.md", article("A", f"{text}\n\n{prose(300, 2)}"))
    assert magazine.build().pictures == before and before[0].page <= 2


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (f"{prose(99)}\n\n![A](p.png){{bleed span=1 column=2 at=here}}\n\n{prose(99)}", "no edge"),
        ("::: sidebar\n![A](p.png){bleed}\n:::", '"bleed" has no effect'),
        ("::: gallery\n![A](p.png){bleed}\n![B](p.png)\n:::", '"bleed" has no effect'),
        (f"![A](p.png){{bleed wrap=left}}\n\n{prose(130)}", '"bleed" has no effect'),
        ("![A](p.png){bleed width=50%}", '"width" has no effect'),
        ("![A](p.png){bleed span=full-page lines=9}", '"lines" has no effect'),
    ],
    ids=range(6),
)
def test_a_bleed_that_cannot_be_is_reported(magazine, body, said):
    printed = magazine.print(body, "layout: department")
    found = printed.only("not-honoured")
    assert said in found.message and printed.edition
    assert "bleed" in (magazine.folder / "trial.md").read_text().split("\n")[found.place.line - 1]


def test_the_proofs_see_a_picture_that_is_hidden_or_falls_short_of_its_bleed(magazine):
    edition = with_figure(magazine, "span=full-page", 10).edition
    frames = edition.flatplan.pages[1].frames
    frames[0] = frames[0]._replace(cropping=frames[0].cropping._replace(y=0))
    assert len(layout_faults(edition.flatplan, edition.galleys)) == 1
    magazine.write("../../templates/styles/99.css", ".photograph img { visibility: hidden }")
    assert with_figure(magazine, "span=full-page", 10).codes == ["lost-picture"]

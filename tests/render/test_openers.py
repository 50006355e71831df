"""Openers: their sizes, whole pages, designers' files, lead photographs and generated art."""

import json
import random
import re
from functools import cache
from itertools import combinations

import pikepdf
import pytest
from PIL import Image, ImageChops, ImageFilter

from pipeline.render import inks
from tests.support import VOCABULARY, article, picture, prose, run, saved

THEMES = ("default", "seventies")
SIGNED = "author: Ann Able\n"
RED, BLUE, PAPER = (255, 0, 0), (0, 0, 255), (255, 255, 255)


@cache
def photo(size=(900, 1200), low=0, high=255, grain=8, kind="JPEG", band=None):
    """Blotches of every tone from `low` to `high`; `band` is a flat box and its tone."""
    small = size[0] // grain, size[1] // grain
    image = Image.frombytes("L", small, random.Random(0).randbytes(small[0] * small[1]))
    image = image.point(lambda level: low + level * (high - low) // 255).resize(size)
    if band:
        image.paste(band[1], band[0])
    return saved(image.convert("RGB"), kind)


def design(width, height, bleed=9, inks=("1 0 0 rg",), boxed=True):
    """A PDF with a page in each ink, which has a blue square an inch in from its top left."""
    pdf = pikepdf.new()
    for ink in inks:
        page = pdf.add_blank_page(page_size=(width + 2 * bleed, height + 2 * bleed))
        blue = "0 0 1 rg" if "rg" in ink else "1 1 0 0 k"
        square = f"{bleed + 72} {bleed + height - 108} 36 36"
        page.Contents = pdf.make_stream(f"{ink} 0 0 9000 9000 re f {blue} {square} re f".encode())
        if boxed:
            page.TrimBox = [bleed, bleed, width + bleed, height + bleed]
    return saved(pdf)


def frames(printed, role="opener"):
    pages = enumerate(printed.edition.flatplan.pages, 1)
    return [(n, frame) for n, page in pages for frame in page.frames if frame.role == role]


def tags(printed, role):
    found = (each for each in printed.objects.objects if isinstance(each, pikepdf.Dictionary))
    return [each for each in found if each.get("/S") == f"/{role}"]


def blue_square(image):
    masks = [
        band.point(lambda v, w=w: 255 * (abs(v - w) < 60))
        for band, w in zip(image.split(), BLUE, strict=True)
    ]
    return ImageChops.darker(ImageChops.darker(*masks[:2]), masks[2]).getbbox()


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("more", ["", "setting: none", "art: {file: a.png, alt: A}"])
def test_an_opener_has_the_size_that_is_asked_for(magazine, theme, more):
    magazine.settings(f"theme: {theme}")
    magazine.write("a.png", picture())
    depths = []
    for size in ("compact", "regular", "grand"):
        printed = magazine.print(prose(60), f"{SIGNED}opener: {size}\n{more}", "The Bridge at Dawn")
        assert not printed.codes
        depths.append(min(word.baseline for word in printed.body(1)))
    assert depths[0] < depths[1] < depths[2]


@pytest.mark.parametrize(
    ("front", "code"),
    [
        ("opener: huge", "bad-value"),
        ("opener: grand\nlayout: department", "not-honoured"),
        ("opener: compact\nart: {file: a.png, alt: A, span: full-page}", "not-honoured"),
        ("opener: {file: a.pdf, depth: 270mm}", "bad-value"),
        ("opener: {depth: 90mm}", "missing-key"),
        ("opener: gone.pdf", "missing-file"),
        ("opener: three.pdf", "bad-picture"),
        ("setting: swamp", "bad-value"),
    ],
)
def test_what_cannot_be_had_is_reported_at_its_line(magazine, front, code):
    magazine.write("a.png", picture())
    magazine.write("a.pdf", design(612, 792))
    magazine.write("three.pdf", design(612, 792, inks=["1 0 0 rg"] * 3))
    printed = magazine.print(prose(60), front)
    assert printed.codes == [code] and printed.only(code).place.line == 3


GROUNDS = {
    "dark": ({"high": 70}, "light"),
    "light": ({"low": 190}, "dark"),
    "busy": ({}, "flag"),
    "busy but for its foot": ({"band": ((0, 700, 900, 1200), 20)}, "light"),
    "busy but for its head": ({"band": ((0, 0, 900, 450), 235)}, "dark"),
}


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("ground", GROUNDS)
def test_a_headline_on_a_whole_page_can_be_read(magazine, theme, ground):
    magazine.settings(f"theme: {theme}\npaper: {'A4' if theme == 'seventies' else 'letter'}")
    tones, manner = GROUNDS[ground]
    magazine.write("a.jpg", photo(**tones))
    front = f"{SIGNED}deck: Why the weather won\nart: {{file: a.jpg, span: full-page, alt: Sky}}"
    printed = magazine.print(prose(200), front, "Storm Front")
    assert not printed.codes
    assert printed.texts[0].upper() == "STORM FRONT WHY THE WEATHER WON BY ANN ABLE"
    assert printed.body(2) and not printed.body(1)
    (area,), (width, height) = printed.pictures, printed.document[0].get_size()
    assert area.left <= -9 and area.left + area.width >= width + 8.9
    assert area.top <= -9 and area.top + area.height >= height + 8.9

    # The page is drawn again without its type, to see what each word stands on.
    inked, page = printed.image(1, 2), printed.document[0]
    for text in list(page.get_objects([1])):
        page.remove_obj(text)
    page.gen_content()
    bare = page.render(scale=2).to_pil().convert("RGB")
    changed = ImageChops.difference(inked, bare).convert("L").point(lambda level: 255 * (level > 8))
    solid = changed.filter(ImageFilter.MinFilter(5))
    left, top, right, bottom = solid.getbbox()
    letter = next(
        p
        for p in ((x, y) for y in range(top + 6, bottom) for x in range(left, right))
        if solid.getpixel(p)
    )
    ink = "#{:02x}{:02x}{:02x}".format(*inked.getpixel(letter))
    under = [level for level, count in enumerate(bare.convert("L").histogram(changed)) if count]
    assert min(inks.contrast(ink, "#" + f"{level:02x}" * 3) for level in under) >= 4.5
    assert (inks.luminance(ink) > 0.5) == (manner != "dark")
    # A flag flies from the edge of the page, and is in the ink `midnight`.
    edge = bare.crop((0, top, 40, bottom)).getcolors(1)
    assert (bool(edge) and edge[0][1] in ((24, 48, 60), (0, 0, 0))) == (manner == "flag")


def test_a_grand_spread_fills_both_pages_and_its_text_follows(magazine):
    magazine.write("a.jpg", photo((1800, 1200), high=60))
    art = "art: {file: a.jpg, span: spread, caption: Night falls, credit: B. Baker}"
    magazine.write("a.md", article("First", prose(40)))
    magazine.write("b.md", article("Night Attack", prose(200), f"opener: grand\n{art}"))
    magazine.order("a.md", "b.md")
    printed = magazine.build()
    assert not printed.codes
    left, right = printed.pictures
    assert (left.page, right.page, left.left - right.left) == (2, 3, pytest.approx(612))
    assert left.top <= -9 and left.left <= -9 and right.left + right.width >= 621
    assert [text.upper() for text in printed.texts[1:3]] == ["NIGHT ATTACK", "NIGHT FALLS B. BAKER"]
    assert printed.body(4)


def test_text_faces_a_whole_page_on_the_left_though_an_ad_is_waiting(magazine):
    magazine.write("a.jpg", photo(high=60))
    magazine.write("ad.pdf", design(612, 792))
    magazine.write("a.md", article("First", prose(40)))
    magazine.write("b.md", article("Dusk", prose(200), "art: {file: a.jpg, span: page, alt: A}"))
    magazine.order("a.md", "{ad: ad.pdf, near: b.md}", "{file: b.md, start: left}")
    printed = magazine.build()
    assert printed.texts[1] == "DUSK" and printed.body(3)
    magazine.order("a.md", "{file: b.md, start: run-on}")
    assert magazine.build().codes == ["impossible-plan"]


SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" {} viewBox="-9 -9 630 810"><path fill="red" '
    'd="M-9-9h630v810H-9z"/><path fill="blue" d="M72 72h36v36H72z"/></svg>'
)
DESIGNS = {
    "page": ("a.pdf", design(612, 792), "", 1, 792),
    "page whose bleed has no box": ("a.pdf", design(612, 792, boxed=False), "", 1, 792),
    "drawing": ("a.svg", SVG.format('width="8.75in" height="11.25in"'), "", 1, 792),
    "drawing of no size": ("a.svg", SVG.format(""), "", 1, 792),
    "part": ("a.pdf", design(612, 300), ", depth: 300pt", 1, 300),
    "part that gives no depth": ("a.pdf", design(612, 300), "", 1, 300),
    "wide page": ("a.pdf", design(1224, 792), "", 2, 792),
    "two pages": ("a.pdf", design(612, 792, inks=["1 0 0 rg"] * 2), "", 2, 792),
    "part of a spread": ("a.pdf", design(1224, 300), ", depth: 300pt", 2, 300),
}


@pytest.mark.parametrize("kind", DESIGNS)
def test_a_designers_opener_is_printed_as_it_is_and_keeps_its_title(magazine, kind):
    file, data, more, pages, depth = DESIGNS[kind]
    theme = "seventies" if "spread" in kind else "default"  # its folio is in the top margin
    magazine.settings(f"margins: {{inside: 60, outside: 30}}\ntheme: {theme}")
    magazine.write(file, data)
    front = f"{SIGNED}deck: A deck\nopener: {{file: {file}{more}}}"
    magazine.write("a.md", article("Winter War", prose(1900), front))
    magazine.order("contents", "a.md")
    printed = magazine.build()
    assert not printed.codes
    assert blue_square(printed.image(2)) == pytest.approx((72, 72, 108, 108), abs=1)
    for number in range(2, 2 + pages):
        image = printed.image(number)
        assert {image.getpixel((x, y)) for x in (0, 611) for y in (0, depth - 2)} == {RED}
        if depth == 792:
            assert printed.texts[number - 1] == ""
        else:
            assert image.getpixel((2, depth + 2)) == PAPER
            assert min(word.baseline for word in printed.words[number - 1]) > depth
            assert depth + 11 < min(word.baseline for word in printed.body(number)) < depth + 33
    assert printed.pages_with("Winter War") == [1, *range(2 + pages, len(printed.texts) + 1)]
    with printed.objects.open_outline() as outline:
        assert [item.title for item in outline.root] == ["Contents", "Winter War"]
    assert "Winter War" in [tag.get("/Alt") for tag in tags(printed, "H1")]


@pytest.mark.parametrize("printer", ["x4", "x1a"])
def test_openers_bleed_on_the_press(magazine, printer):
    magazine.settings(f"printers: {{{printer}: {{resolution: 100}}}}")
    magazine.write("a.pdf", design(612, 792, inks=["0 1 1 0 k"] * 2))
    magazine.write("b.pdf", design(612, 300, inks=["0 1 1 0 k"]))
    magazine.write("c.jpg", photo(grain=40))
    fronts = {
        "c": "art: {file: c.jpg, span: page, alt: A}",
        "b": "opener: b.pdf",
        "a": "opener: a.pdf",
    }
    for name, front in fronts.items():
        magazine.write(f"{name}.md", article("Thaw", prose(99), front))
    magazine.order("c.md", "b.md", "a.md")
    printed = magazine.build(purpose="print", printer=printer)
    assert set(printed.codes) == {"blank-page"}
    for number in (1, 3, 4, 5):
        left, _, _, top = printed.document[number - 1].get_bleedbox()
        height = printed.document[number - 1].get_height()
        assert printed.image(number).getpixel((left + 1, height - top + 1)) != PAPER


@pytest.mark.parametrize(
    ("size", "more", "said"),
    [
        ((306, 396), "", "is 306 × 396 pt, so it is printed at 200%"),
        ((595, 842), "", "printed at 94% and does not fill its space"),
        ((612, 792), ", depth: 300pt", "its lowest 492 pt are cut off"),
    ],
)
def test_a_design_is_never_scaled_or_cropped_in_silence(magazine, size, more, said):
    magazine.write("a.pdf", design(*size))
    found = magazine.print(prose(99), f"opener: {{file: a.pdf{more}}}").only("opener-size")
    assert said in found.message and found.place.line == 3


def test_an_ad_does_not_squeeze_an_opener_that_is_asked_to_be_grand(magazine):
    def width(opener):
        magazine.write("a.md", article("Winter War", prose(1500), f"{SIGNED}opener: {opener}"))
        magazine.order("a.md", "{ad: ad.pdf, size: half-upright, on_page: 1}")
        ((_, frame),) = frames(magazine.build())
        return frame.box.width

    magazine.write("ad.pdf", design(260, 682, bleed=0))
    assert width("regular") < 200 and width("grand") == pytest.approx(531)


def test_a_design_for_letter_is_not_taken_for_a4_with_bleed(magazine):
    magazine.settings("paper: a4")
    magazine.write("a.pdf", design(612, 340))
    printed = magazine.print(prose(99), "opener: a.pdf")
    assert "printed at 97%" in printed.only("opener-size").message and printed.body(1)
    assert blue_square(printed.image(1)) == pytest.approx((70, 70, 105, 105), abs=1)


@pytest.mark.parametrize(
    ("front", "code", "place"),
    [
        ("art: {file: small.jpg, alt: A}", "resolution", ("a.md", 4)),
        ("art: {file: small.jpg, alt: A, span: full-page}", "resolution", ("a.md", 4)),
        ("opener: rgb.pdf", "rasterised", ("a.md", 4)),
        ("layout: review\ndata:\n  box: small.jpg", "resolution", ("a.md", 6)),
        ("authors: [{name: Bo, photo: small.jpg}]", "resolution", ("a.md", 4)),
        ("author: Ann Able", "resolution", ("magazine.yaml", 3)),
    ],
)
def test_the_press_reports_a_picture_at_the_line_that_names_it(magazine, front, code, place):
    regular = f"contributors:\n  Ann Able: {{photo: {magazine.folder.name}/small.jpg}}"
    magazine.settings(f"{regular}\nprinters: {{x4: {{page_multiple: 1}}}}")
    magazine.write("small.jpg", photo((64, 64)))
    magazine.write("rgb.pdf", design(612, 300))
    magazine.write("a.md", article("Trial", prose(99), f"deck: A deck\n{front}"))
    magazine.order("a.md")
    found = magazine.build(purpose="print").only(code).place
    assert (found.file.rpartition("/")[2], found.line) == place


def test_a_magazines_own_layout_may_take_the_whole_page(magazine):
    magazine.write(
        "../../templates/layouts/plate.html",
        """{% extends "layouts/_base.html" %}{% set sizes = ["page"] %}{% block opener %}
        <div style="height: {{ page.page_height }}pt; background: red">
        <h1 style="padding: 700pt 20pt 0">{{ article.title }}</h1></div>{% endblock %}""",
    )
    printed = magazine.print(prose(99), "layout: plate")
    assert not printed.codes and printed.texts[0] == "TRIAL" and printed.body(2)
    assert printed.image(1).getpixel((0, 0)) == printed.image(1).getpixel((611, 791)) == RED


def illustrated(magazine, data, before=60, options="", file="a.jpg", front=""):
    magazine.write(file, data)
    figure = f'![The far bank]({file}){{#bank credit="B. Baker" {options}}}'
    body = f"{prose(before)}\n\nSee :ref[bank] on page :page[bank].\n\n{figure}\n\n{prose(700, 1)}"
    return magazine.print(body, SIGNED + front)


@pytest.mark.parametrize("theme", THEMES)
def test_a_feature_opens_with_a_photograph_that_its_first_page_mentions(magazine, theme):
    magazine.settings(f"theme: {theme}")
    printed = illustrated(magazine, photo((2400, 1600), grain=40))
    (area,) = printed.pictures
    assert not printed.codes and area.page == 1 and area.width > 500
    assert area.top < printed.find("TRIAL")[1].baseline < printed.body(1)[0].baseline
    assert printed.text.upper().count("FIGURE 1 THE FAR BANK B. BAKER") == 1
    assert "See Figure 1 on page 1." in printed.running_text.replace("\xa0", " ")


@pytest.mark.parametrize(
    "why",
    [
        {"data": photo((1200, 800))},
        {"data": photo((2400, 3000), grain=40)},
        {"data": photo((2400, 1600), grain=40), "before": 900},
        {"data": photo((2400, 1600), grain=40), "options": "span=1"},
        {"data": picture((2400, 1600)), "file": "a.png"},
        {"data": photo((2400, 1600), grain=40), "front": "web: false"},
    ],
    ids=["blurred", "upright", "late", "placed", "diagram", "withheld"],
)
def test_otherwise_it_opens_with_type_alone(magazine, why):
    printed = illustrated(magazine, **why)
    assert not printed.codes and len(printed.pictures) == 1 and drawings(printed) == []


def drawings(printed):
    """The art in each opener."""
    galleys = printed.edition.galleys
    slugs = (s for _, f in frames(printed) for p in f.pastes for s in p.slugs(galleys))
    return [art.source for slug in slugs for art in slug.art]


def test_the_contents_show_an_articles_own_photograph_and_no_art_for_it(magazine):
    magazine.write("small.jpg", photo((300, 200)))
    magazine.write("large.jpg", photo((2800, 2000), grain=40))
    body = f"{prose(700)}\n\n![Small](small.jpg)\n\n![Large](large.jpg)"
    magazine.write("a.md", article("Pictured", body, SIGNED))
    magazine.order("contents", "a.md")
    assert [area.page for area in magazine.build().pictures].count(1) == 1
    magazine.write("large.jpg", photo((300, 200)))
    printed = magazine.build()
    slugs = (
        s
        for _, f, _, s in printed.edition.flatplan.slugs(printed.edition.galleys)
        if f.story == "contents"
    )
    assert max(art.seen.size for slug in slugs for art in slug.art) < 500  # the flag's point


def test_a_lone_story_with_no_large_picture_fills_the_contents_with_its_headline(magazine):
    magazine.write("modest.jpg", photo((1000, 750)))
    magazine.write("a.md", article("Our First Meeting", "Words.\n\n![Us](modest.jpg)", SIGNED))
    magazine.order("contents", "a.md")
    printed = magazine.build()
    assert printed.codes == []
    assert [area.page for area in printed.pictures] == [1, 2]
    panel = printed.image(1).crop((50, 120, 560, 300))
    gold = sum(panel.getchannel("R").histogram()[200:])
    assert 0.1 < gold / (panel.width * panel.height) < 0.6


def test_a_review_with_art_opens_with_it(magazine):
    magazine.write("art.jpg", photo((2800, 2000), grain=40))
    front = "layout: review\nart: {file: art.jpg, alt: Dusk}\ndata: {score: 8/10}"
    printed = magazine.print(prose(80), front)
    assert printed.codes == []
    assert PAPER not in (printed.image(1).getpixel((x, 2)) for x in (2, 300, 609))


@pytest.mark.parametrize(("features", "shown"), [(5, 4), (6, 3)])
def test_a_place_left_over_in_the_contents_shows_another_photograph(magazine, features, shown):
    magazine.write("large.jpg", photo((2800, 2000), grain=40))
    for n in range(features):
        magazine.write(
            f"{n}.md", article(f"Story {n}", "Words.\n\n![Large](large.jpg)", "layout: feature")
        )
    magazine.order("contents", *(f"{n}.md" for n in range(features)))
    edition = magazine.build().edition
    slugs = (s for _, f, _, s in edition.flatplan.slugs(edition.galleys) if f.story == "contents")
    assert sum("large.jpg" in art.source for slug in slugs for art in slug.art) == shown


def test_a_reviews_box_is_its_photograph(magazine):
    def build(data):
        front = f"{SIGNED}layout: review\ndata: {data}"
        magazine.write("a.md", article("Reviewed", prose(1300), front))
        magazine.order("contents", "a.md")
        return magazine.build()

    magazine.write("box.jpg", photo((2800, 2000), grain=40))
    assert drawings(build("{score: 8/10}"))
    boxed = build("{score: 8/10, box: box.jpg}")
    assert drawings(boxed) == [] and [area.page for area in boxed.pictures] == [1, 2]


@pytest.mark.parametrize("theme", THEMES)
def test_generated_art_follows_the_article_then_its_game_then_the_magazine(magazine, theme):
    def art(front="", settings=""):
        magazine.settings(f"theme: {theme}\n{settings}")
        printed = magazine.print(prose(40), f"layout: feature-night\nopener: regular\n{front}")
        assert not printed.codes
        return tuple(drawings(printed))

    magazine.write(
        "../games.yaml", "FT: {title: Flat Top, setting: sea}\nN: {title: N, setting: Normandy}"
    )
    drawn = {name: art(f"setting: {name}") for name in ("land", "sea", "air", "space", "none")}
    assert len(set(drawn.values())) == 5 and drawn["none"] == ()
    assert art("game: N") == drawn["land"]
    assert art("game: FT", "setting: space") == drawn["sea"]
    assert art("game: FT\nsetting: air") == drawn["air"]
    assert art("", "setting: space") == drawn["space"]
    assert art("game: FT", "setting: none") == ()
    magazine.write("../games.yaml", "FT: {title: Flat Top, setting: spcae}")
    assert '"space"' in magazine.print("Text.").only("not-honoured").hint


def test_a_subject_that_is_asked_for_is_drawn_whatever_the_title(magazine):
    for title in headlines(8, 3, (4,)):
        assert drawings(magazine.print(prose(40), "opener: grand\nsetting: sea", title)), title


def headlines(count, seed, lengths=(2, 3, 4)):
    chance, long = random.Random(seed), [word for word in VOCABULARY if len(word) > 4]
    return [" ".join(chance.sample(long, chance.choice(lengths))).title() for _ in range(count)]


@pytest.mark.parametrize("theme", THEMES)
def test_art_never_repeats_and_a_dress_owes_nothing_to_other_articles(magazine, theme):
    magazine.settings(f"theme: {theme}")
    names = [f"{n}.md" for n in range(10)]
    for name, title in zip(names, headlines(10, 1), strict=True):
        magazine.write(name, article(title, prose(40), "opener: regular"))

    def heads(*order):
        magazine.order(*order)
        printed = magazine.build()
        assert len(set(art := drawings(printed))) == len(art)
        return {
            f.story: printed.image(n).crop((0, 54, 612, f.box.bottom)) for n, f in frames(printed)
        }

    whole = heads(*names)
    assert len({image.getpixel((45, 12)) for image in whole.values()}) > 1
    assert all(one != other for one, other in combinations(whole.values(), 2))
    assert all(image == whole[name] for name, image in heads(*names[:3:-1]).items())


def test_a_locked_article_keeps_its_dress_when_its_title_is_mended(magazine):
    def art(title):
        magazine.write("a.md", article(title, prose(40), "layout: feature-night"))
        return drawings(magazine.build())

    magazine.order("a.md")
    before = art("The Brigde")
    assert art("The Bridge") != before == art("The Brigde")
    assert run("lock", magazine.folder).exit_code == 0
    assert json.loads((magazine.folder / "issue.lock").read_text())["titles"]
    assert art("The Bridge") == before


LAYOUTS = [f"layout: feature-{dress}" for dress in ("night", "dune", "classic", "poster")]
LAYOUTS = [f"{layout}\nopener: {size}" for layout in LAYOUTS for size in ("regular", "grand")]
LAYOUTS += ["layout: department\ndeck: Short", "art: {file: a.png, alt: A}"]
LAYOUTS += ["art: {file: a.png, alt: A, span: full-page}"]


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("beside_ad", [False, True])
def test_a_long_headline_is_never_a_pile_of_single_words(magazine, theme, beside_ad):
    magazine.settings(f"theme: {theme}")
    magazine.write("a.png", picture())
    magazine.write("ad.png", picture((350, 682)))
    order, titles = [], headlines(2 * len(LAYOUTS), theme, (5, 5, 6, 7, 9, 14))
    for n, (title, front) in enumerate(zip(titles, LAYOUTS * 2, strict=True)):
        if not (beside_ad and ("full-page" in front or "grand" in front)):
            magazine.write(f"{n}.md", article(title, "Text.", front))
            ad = f"{{ad: ad.png, size: half-tall, on_page: {len(order) // 2 + 1}}}"
            place = f"on_page: {len(order) // 2 + 1}" if beside_ad else "start: new-page"
            order += [f"{{file: {n}.md, {place}}}", *[ad] * beside_ad]
    magazine.order(*order)
    printed = magazine.build()
    assert len(frames(printed)) == len(order) // (1 + beside_ad)
    for number, frame in frames(printed):
        title = titles[int(frame.story.rpartition("/")[2][:-3])]
        words = [w for w in printed.words[number - 1] if w.baseline < frame.box.bottom]
        words = [w for w in words if w.text.lower() in title.lower().split()]
        lines = {round(word.baseline) for word in words}
        assert len(words) == len(title.split()), title  # none is broken
        assert len(lines) <= 4 or len(words) >= 2 * len(lines), (title, len(lines))


def test_the_site_shows_a_design_under_the_title_and_a_lead_photograph_once(magazine, tmp_path):
    magazine.write("a.pdf", design(612, 792, inks=["1 0 0 rg", "0 1 0 rg"]))
    magazine.write("b.jpg", photo((2400, 1600), grain=40))
    magazine.write("a.md", article("Designed", prose(40), "opener: a.pdf"))
    magazine.write("b.md", article("Pictured", f"![Far](b.jpg)\n\n{prose(40)}", "opener: regular"))
    magazine.order("b.md", "a.md")
    assert run("publish", magazine.folder).exit_code == 0
    assert run("index", magazine.root, "--format", "html", "-o", tmp_path / "site").exit_code == 0
    pages = [path.read_text() for path in (tmp_path / "site").rglob("*.html")]
    for title, count in (("Designed", 2), ("Pictured", 1)):
        (page,) = (page for page in pages if re.search(f"<h1>(<span[^>]*>)?{title}", page))
        shown = re.findall(r'src="[./]*(art/\w+.webp)"', page)
        assert len(shown) == len(set(shown)) == count

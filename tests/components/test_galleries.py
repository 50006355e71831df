"""Galleries, read back from the PDF."""

import random
import re
from itertools import combinations, groupby, pairwise
from math import log
from xml.etree import ElementTree

import pytest
from pikepdf import Dictionary
from PIL import Image

from pipeline.model.rows import justified_rows
from tests.support import article, picture, prose, run

LEFT, WIDTH = 40.5, 531
SHAPES = ((360, 240), (240, 360), (320, 320), (600, 200), (400, 300), (200, 440))


def gallery(magazine, shapes, options="", captioned=False):
    lines = []
    for n, size in enumerate(shapes):
        magazine.write(f"p{n}.png", picture(size, (n * 12, 90, 160)))
        lines.append(f"![{f'Shot{n}x of the hall' * captioned}](p{n}.png)")
    return "\n".join([f"::: gallery {{{options}}}", *lines, ":::"])


def rows_of(printed):
    return [list(row) for _, row in groupby(printed.pictures, lambda a: (a.page, round(a.top)))]


def assert_justified(rows, left=LEFT, width=WIDTH):
    for row in rows:
        assert row[0].left == pytest.approx(left, abs=0.1)
        assert row[-1].left + row[-1].width == pytest.approx(left + width, abs=0.1)
        for one, other in pairwise(row):
            assert one.height == pytest.approx(other.height, abs=0.1)
            assert 2 < other.left - one.left - one.width < 12


@pytest.mark.parametrize("seed", range(5))
def test_pictures_of_any_shapes_make_justified_rows_in_their_order(magazine, seed):
    chance = random.Random(seed)
    shapes = chance.choices(SHAPES, k=chance.randint(3, 20))
    source = gallery(magazine, shapes, 'caption="Common words"', captioned=seed % 2)
    printed = magazine.print(f"{prose(chance.randint(50, 900))}\n\n{source}\n\n{prose(300, 1)}")
    assert printed.codes == []
    assert_justified(rows_of(printed))
    for n, (area, (width, height)) in enumerate(zip(printed.pictures, shapes, strict=True)):
        assert area.width / area.height == pytest.approx(width / height, rel=0.005)
        if seed % 2:
            page, word = printed.find(f"Shot{n}x")
            assert page == area.page and area.left - 1 < word.left < area.left + area.width
            assert 0 < word.baseline - area.top - area.height < 25
    assert printed.find("Common")[0] == printed.pictures[-1].page


@pytest.mark.parametrize(("count", "lengths"), [(6, [3, 3]), (4, [2, 2]), (7, [3, 2, 2])])
def test_columns_are_pictures_to_a_row_and_none_is_left_alone(magazine, count, lengths):
    printed = magazine.print(gallery(magazine, SHAPES[:1] * count, "columns=3 caption=All"))
    assert list(map(len, rows_of(printed))) == lengths
    assert_justified(rows_of(printed))


def test_a_long_gallery_continues_and_its_caption_stays_with_the_last_row(magazine):
    printed = magazine.print(gallery(magazine, SHAPES[:1] * 20, "columns=2 caption=Common"))
    assert printed.codes == [] and len({area.page for area in printed.pictures}) > 2
    assert list(map(len, rows_of(printed))) == [2] * 10
    (page, word), last = printed.find("Common"), printed.pictures[-1]
    assert page == last.page and 0 < word.baseline - last.top - last.height < 20


def test_members_are_cropped_credited_described_and_may_be_named(magazine):
    magazine.write("a.png", picture())
    body = '::: gallery {caption="Both" span=2}\n![](a.png){crop=1:1 credit=Ann}\n::figure[b]\n:::'
    printed = magazine.print(body, "figures: {b: {file: a.png, alt: A blue field}}")
    assert printed.codes == [] and "Ann" in printed.text
    square, whole = printed.pictures
    assert square.height == pytest.approx(whole.height, abs=0.1)
    assert whole.left + whole.width - LEFT == pytest.approx(350, abs=0.1)
    figures = [o for o in printed.objects.objects if isinstance(o, Dictionary) and "/Alt" in o]
    assert {"Both", "A blue field"} <= {str(figure.Alt) for figure in figures}


def test_a_gallery_in_a_sidebar_fits_it(magazine):
    source = gallery(magazine, SHAPES[:3], "caption=Boxed")
    printed = magazine.print(f"{prose(200)}\n\n:::: sidebar[Box]\n{source}\n::::")
    assert printed.codes == []
    assert_justified(rows_of(printed), printed.pictures[0].left, 169 - 16)


def test_each_coarse_picture_is_reported_at_its_own_line(magazine):
    shapes = [(90, 60), (2400, 1600), (60, 60)]
    source = gallery(magazine, shapes, "columns=3", captioned=True)
    printed = magazine.print(source, purpose="print")
    lines = [d.place.line for d in printed.report.diagnostics if d.code == "resolution"]
    assert sorted(lines) == [7, 9]


@pytest.mark.parametrize(
    ("inside", "options", "code", "line"),
    [
        ("![A](a.png)", "", "bad-gallery", 6),
        ("![A](a.png)\n" * 21, "", "bad-gallery", 6),
        ("![A](a.png)\n![B](a.png)\n\nWords.", "", "bad-gallery", 10),
        ("![A](a.png)\n" * 8, "columns=8 span=1", "span", 7),
        ("![A](a.png)\n![B](a.png)", "columns=0", "bad-option", 6),
        ("![A](a.png)\n![B](a.png)", "span=spread", "bad-option", 6),
        ("![A](a.png)\n![B](a.png){at=top}", "", "not-honoured", 8),
    ],
)
def test_what_a_gallery_cannot_do_is_reported(magazine, inside, options, code, line):
    magazine.write("a.png", picture())
    printed = magazine.print(f"::: gallery {{{options}}}\n{inside}\n:::")
    assert printed.only(code).place.line == line


def test_no_other_breaks_give_rows_nearer_the_depth_wanted():
    for seed in range(40):
        chance = random.Random(seed)
        ratios = [chance.uniform(0.4, 3) for _ in range(chance.randint(2, 9))]

        def cost(edges, ratios=ratios):
            depths = ((500 - 5 * (b - a - 1)) / sum(ratios[a:b]) for a, b in pairwise(edges))
            return sum(log(depth / 120) ** 2 for depth in depths)

        inner = range(1, len(ratios))
        every = (breaks for n in range(len(ratios)) for breaks in combinations(inner, n))
        least = min(cost((0, *breaks, len(ratios))) for breaks in every)
        rows = justified_rows(ratios, 500, 5, 120)
        assert cost((0, *(row.stop for row in rows))) == pytest.approx(least, abs=1e-4)


@pytest.mark.parametrize(
    ("options", "printed_as"),
    [
        ("caption=Both id=g", "One Figure 1b Two Figure 1 Both Figure 2 Last"),
        ("", "Figure 1 One Figure 2 Two Figure 3 Last"),
        ("caption=Both number=no", "One Two Both Figure 1 Last"),
    ],
)
def test_a_gallery_is_one_figure_or_else_each_of_its_pictures_is(magazine, options, printed_as):
    magazine.write("a.png", picture())
    source = f"::: gallery {{{options}}}\n![One](a.png)\n![Two](a.png){{id=b}}\n:::"
    cited = "See :ref[g] and :ref[b]." * ("id" in options)
    printed = magazine.print(f"{cited}\n\n{source}\n\n![Last](a.png){{span=3 lines=8}}")
    assert printed.codes == [] and printed_as.casefold() in printed.text.casefold()
    assert not cited or "See Figure 1 and Figure 1b" in printed.text


def test_the_site_has_every_picture_of_a_gallery_as_it_is_cropped(magazine, tmp_path):
    magazine.write("a.png", picture())
    magazine.write("b.svg", '<svg viewBox="0 0 90 30"><path d="M0 0h90v30H0z"/></svg>')
    inside = "![A](a.png){crop=1:1 focus=left}\n![B](b.svg){crop=2:1 focus=right}"
    magazine.write("a.md", article("A", f"::: gallery\n{inside}\n:::"))
    magazine.order("a.md", more="volume: 1\nnumber: 1\ndate: 2020-01")
    assert run("publish", magazine.folder).exit_code == 0
    assert run("index", magazine.root, "--format=html", "-o", tmp_path / "site").exit_code == 0
    page = tmp_path / "site/issues/1-1/a.html"
    row = page.read_text("utf-8").partition('class="gallery"')[2]
    photograph, drawing = (page.parent / src for src in re.findall(r'<img[^>]* src="(.*?)"', row))
    assert Image.open(photograph).size == (600, 600)
    assert ElementTree.parse(drawing).getroot().get("viewBox") == "29.997 0 60.003 30"

"""Text that runs round a picture, a counter or a map, read back from the PDF."""

import random
import re
from collections import Counter
from itertools import pairwise

import pytest
from PIL import Image, ImageDraw

from tests.support import picture, prose, saved, seeds

PLAIN = "layout: department"
LEFT, COLUMN, PITCH, LEADING = 40.5, 169, 181, 11
THINGS = """
counters: {c: {side: german, symbol: armor, factors: 8-6}}
maps: {m: {grid: {to: 0303}, numbers: no}}
"""


def paragraph(words, seed=0):
    return prose(words, seed).replace("\n\n", " ")


def beside(printed, area):
    """The words of running text that are level with a picture, and in its column."""
    start = LEFT + (area.left - LEFT + 1) // PITCH * PITCH
    return [
        word
        for word in printed.body(area.page)
        if start - 4 < word.left < start + COLUMN
        and area.top - 2 < word.baseline < area.top + area.height + 6.5
    ]


def assert_clear(printed, area):
    """No word is on the picture, or within 3 pt of its sides."""
    over = [
        word
        for word in beside(printed, area)
        if word.right > area.left - 3 and word.left < area.left + area.width + 3
    ]
    assert over == [], area


def assert_on_grid(printed):
    pages = range(1, len(printed.words) + 1)
    baselines = [w.baseline for page in pages for w in printed.body(page) if w.text != "•"]
    lines = [(y - baselines[0]) / LEADING for y in baselines]
    assert [n for n in lines if abs(n - round(n)) > 0.02] == []


def assert_all_printed(printed, body):
    """Each word is there as often as it was typed, and nothing is overprinted or off the page."""
    # Furniture may come between the halves of a word, which only the running text joins.
    texts = [
        "".join(filter(str.isalpha, t.casefold())) for t in (printed.text, printed.running_text)
    ]
    typed = Counter(re.findall("[a-z]{4,}", re.sub("!.*|:::.*", "", body.casefold())))
    assert [
        word for word, count in typed.items() if all(t.count(word) < count for t in texts)
    ] == []
    printed.assert_clean()


@pytest.fixture
def stocked(magazine):
    magazine.write("p.png", picture((900, 900)))
    magazine.write("tall.png", picture((400, 1000)))
    return magazine


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("front", [PLAIN, "drop_cap: yes"])
def test_a_paragraph_runs_round_and_closes_under_it(stocked, side, front):
    body = f"![A ford](p.png){{width=40% wrap={side}}}\n\n{paragraph(110)}\n\n{prose(500, 1)}"
    printed = stocked.print(body, front)
    (area,) = printed.pictures
    assert printed.codes == []
    assert area.width == pytest.approx(0.4 * COLUMN, abs=0.1)
    assert area.left == pytest.approx(LEFT + (side == "right") * 0.6 * COLUMN, abs=0.1)
    assert len({round(word.baseline) for word in beside(printed, area)}) >= 6
    assert_clear(printed, area)
    under = printed.columns(1)[0][10]
    assert under[-1].right - under[0].left == pytest.approx(COLUMN, abs=4)
    assert_on_grid(printed)
    assert_all_printed(printed, body)


def test_short_paragraphs_go_on_beside_it_and_a_subhead_clears_it(stocked):
    body = "![](tall.png){wrap=left alt=Ford}\n\nAlpha.[^n]\n\n1. Bravo.\n\nCharlie.\n\n"
    printed = stocked.print(f"{body}### Delta\n\n{prose(600)}\n\n[^n]: Echo.", PLAIN)
    (area,) = printed.pictures
    for word in ("Alpha", "1.", "Bravo", "Charlie"):
        assert printed.find(word)[1].left > area.left + area.width + 3
    assert printed.find("Delta")[1].baseline > area.top + area.height + LEADING
    assert printed.pages_with("Echo") == [1]


def test_a_table_stays_in_its_place_under_it(stocked):
    table = "| Key | Value |\n|---|---|\n| Delta | 2 |"
    body = f"![](p.png){{wrap=right lines=9 alt=Ford}}\n\nAlpha.\n\n{table}\n\nZulu {prose(600)}"
    printed = stocked.print(body, PLAIN)
    foot = printed.pictures[0].top + 99
    assert foot < printed.find("Delta")[1].baseline < printed.find("Zulu")[1].baseline


def test_at_the_end_it_stands_beside_the_last_paragraph(stocked):
    printed = stocked.print(f"{paragraph(60)}\n\n![A ford](p.png){{wrap=right}}", PLAIN)
    assert printed.codes == []
    assert len(beside(printed, printed.pictures[0])) > 10
    assert_clear(printed, printed.pictures[0])


def test_in_a_box(stocked):
    box = f"::: sidebar\n![A ford](p.png){{wrap=left}}\n\nAlpha {prose(260)}\n:::"
    printed = stocked.print(body := f"{box}\n\n{prose(500, 2)}", PLAIN)
    (area,), (_, first) = printed.pictures, printed.find("Alpha")
    assert area.left + area.width + 3 < first.left < area.left + area.width + 12
    assert area.top < first.baseline < area.top + LEADING
    assert_all_printed(printed, body)


@pytest.mark.parametrize(
    "setting",
    [
        "Words.[^a]\n\n[^a]: A note.\n\n    {}\n\n    Alpha {}",
        "::: interview\nAnn: Why?\n\n{}\n\nAlpha: {}\n:::",
        "- {}\n\n  Alpha {}",
    ],
)
def test_in_a_note_an_interview_or_a_list(stocked, setting):
    printed = stocked.print(setting.format("![Ford](p.png){wrap=left}", paragraph(60)), PLAIN)
    (area,), (_, first) = printed.pictures, printed.find("Alpha")
    assert printed.codes == []
    assert area.left + area.width + 3 < first.left < area.left + area.width + 20
    assert area.top < first.baseline < area.top + LEADING


def test_text_that_weasyprint_breaks_runs_round_too(stocked):
    body = f"![A ford](p.png){{wrap=left}}\n\nAlpha \u200f{paragraph(90)}\n\n{prose(400, 1)}"
    printed = stocked.print(body, PLAIN)
    assert len(beside(printed, printed.pictures[0])) > 10
    assert_clear(printed, printed.pictures[0])


@pytest.mark.parametrize(("shown", "width"), [("::counter[c]{", 50), ("::map[m]{width=45% ", 76)])
def test_round_a_counter_or_a_map(magazine, shown, width):
    body = f"{shown}wrap=left}}\n\nAlpha {paragraph(400)}"
    printed = magazine.print(body, PLAIN + THINGS)
    assert printed.codes == ["never-shown"]
    assert printed.find("Alpha")[1].left == pytest.approx(LEFT + width + 7, abs=1)


def wedge(kind):
    """A triangle whose right angle is at the bottom left."""
    if kind == "svg":
        shape = '<g transform="scale(2)"><path d="M0 0V90H45z"/></g>'
        return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 180">{shape}</svg>'
    image = Image.new("RGBA" if kind == "png" else "RGB", (450, 900), "#fcfcfc00")
    ImageDraw.Draw(image).polygon([(0, 0), (0, 900), (450, 900)], "#3060c0")
    return saved(image, kind)


@pytest.mark.parametrize("kind", ["png", "jpeg", "svg", "pdf"])
def test_text_follows_a_contour(magazine, kind):
    magazine.write(f"w.{kind}", wedge(kind))
    body = f"![](w.{kind}){{width=77pt wrap=left contour alt=Wedge}}\n\n{paragraph(600)}"
    printed = magazine.print(body, PLAIN)
    assert printed.codes == []
    starts = [line[0].left - LEFT for line in printed.columns(1)[0][:14]]
    gaps = [start - (n + 1) * LEADING / 2 for n, start in enumerate(starts)]
    assert all(4 < gap < 11 for gap in gaps), gaps


@pytest.mark.parametrize("options", ["", "{wrap=left contour}"])
def test_a_picture_whose_pixels_cannot_be_examined_is_reported(magazine, options):
    head, mark, pixels = wedge("avif").partition(b"mdat")
    magazine.write("w.avif", head + mark + b"\xff" * len(pixels))
    body = f"![Wedge](w.avif){options}\n\n{prose(99)}"
    errors = [d for d in magazine.print(body, PLAIN).report.diagnostics if d.severity == "error"]
    assert any("it is damaged" in found.message for found in errors)


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ("wrap=centre", "bad-option"),
        ("wrap=left lines=60", "too-deep"),
        *((f"wrap=left {o}", "not-honoured") for o in ("contour", "span=2", "at=top", "page=1")),
        ("contour", "not-honoured"),
        ("wrap=left width=60%", "narrow-text"),
        ("wrap=left width=100%", "narrow-text"),
    ],
)
def test_what_cannot_be_had_is_reported(stocked, options, code):
    printed = stocked.print(f"![A ford](p.png){{{options}}}\n\n{prose(99)}", PLAIN)
    assert [(found.code, found.place.line) for found in printed.report.diagnostics] == [(code, 6)]


def test_the_width_that_is_advised_will_do(stocked):
    body = "![A ford](p.png){wrap=left width=%s}\n\n" + prose(99)
    hint = stocked.print(body % "70%").only("narrow-text").hint
    assert "31mm wide at most (width=53%)" in hint
    assert stocked.print(body % "53%").codes == stocked.print(body % "31mm").codes == []


def test_too_few_pixels_are_reported_at_its_line(magazine):
    magazine.write("p.png", picture((150, 150)))
    body = f"{prose(30)}\n\n![](p.png){{wrap=left width=1in alt=Ford}}\n\n{prose(99)}"
    found = magazine.print(body, PLAIN, purpose="print").only("resolution")
    assert (found.place.line, "150 ppi" in found.message) == (8, True)


@pytest.mark.parametrize("subhead", ["", "### Delta\n\n"])
def test_at_the_foot_of_a_column_it_leaves_no_hole(stocked, subhead):
    lines = "\n\n".join(["A line."] * 44)
    shown = f"{subhead}![](tall.png){{wrap=left alt=Ford}}"
    printed = stocked.print(f"{lines}\n\n{shown}\n\n{prose(1500)}", PLAIN)
    first, second, _ = printed.columns(1)
    assert printed.pictures[0].left == pytest.approx(LEFT + PITCH, abs=0.1)
    assert first[-1][0].baseline == pytest.approx(second[-1][0].baseline, abs=0.1)
    assert_clear(printed, printed.pictures[0])


@pytest.mark.parametrize("seed", seeds(3))
def test_any_story_with_sized_pictures(stocked, seed):
    chance, parts, sizes = random.Random(seed), [], []
    for number in range(16):
        parts += [f"### Part {number}"] * (chance.random() < 0.25)
        for _ in range(chance.choice([0, 1, 1, 1, 2])):
            width = chance.randint(45, 88)
            wrap = chance.choice(["wrap=left", "wrap=right"] * 3 + ["fixed"])
            caption = chance.choice(["", "A ford", "The ford under the mill, in flood"])
            parts.append(f"![{caption}](p.png){{width={width}pt {wrap} alt=Ford}}")
            sizes.append(width)
        for _ in range(chance.randint(1, 3)):
            words = paragraph(chance.choice([4, 15, 60, 120]), chance.random())
            parts.append(chance.choice(["", "", "", "", "- ", "> "]) + words)
        parts += ["| A | B |\n|---|---|\n| 1 | 2 |"] * (chance.random() < 0.15)
    stocked.write("p.png", picture((400, 400)))  # enough for these widths, and quicker to scale
    theme = "seventies" if seed % 2 else "default"
    stocked.settings(f"theme: {theme}")
    printed = stocked.print(body := "\n\n".join(parts))
    assert printed.codes == []
    shown = [area for area in printed.pictures if area.width < 90]
    assert sorted(round(area.width) for area in shown) == sorted(sizes)
    for area in shown:
        assert_clear(printed, area)
    for upper, lower in pairwise(sorted(shown)):
        assert upper[:2] != lower[:2] or upper.top + upper.height < lower.top
    assert_on_grid(printed)
    assert_all_printed(printed, body)

"""What the planner does with a running order, read back from the PDF."""

import re
from io import BytesIO

import pikepdf
import pytest

from tests.support import Magazine, article, picture, prose, saved

SIGNED = "author: The Staff"
PAGE = 1150  # words, about


def feature(magazine, name, pages, front="", before=""):
    body = f"{before}Opens{name} {prose(int(pages * PAGE), ord(name))} Closes{name}"
    magazine.write(f"{name}.md", article(f"Tale{name}", body, f"{SIGNED}\ndrop_cap: no\n{front}"))


def note(magazine, name, words, folder="", front=""):
    body = f"Opens{name} {prose(words, ord(name))} Closes{name}"
    magazine.write(f"{folder}{name}.md", article(f"Note{name}", body, front))


def opens(printed, name):
    return printed.find(f"Opens{name}")[0]


def closes(printed, name):
    return printed.find(f"Closes{name}")[0]


def links(printed, page):
    """Each link's rectangle, and the page it leads to."""
    pages = {other.objgen: n for n, other in enumerate(printed.objects.pages, 1)}
    found = printed.objects.pages[page - 1].get("/Annots", [])
    return [([float(edge) for edge in link.Rect], pages[link.Dest[0].objgen]) for link in found]


def leads_to(printed, page, word):
    x, y = (word.left + word.right) / 2, 792 - word.baseline + 2
    return {to for (x0, y0, x1, y1), to in links(printed, page) if x0 < x < x1 and y0 < y < y1}


def phrases(printed, pattern):
    """The page, first word and match of each occurrence of a phrase."""
    for page, words in enumerate(printed.words, 1):
        for n, word in enumerate(words):
            if found := re.match(pattern, " ".join(w.text for w in words[n : n + 6]), re.I):
                yield page, word, found


@pytest.fixture(scope="module")
def issue(tmp_path_factory):
    magazine = Magazine(tmp_path_factory.mktemp("issue"))
    lengths = {"a": 1.25, "b": 2.45, "c": 1.2, "d": 3.3, "e": 1.4, "f": 2.2}
    for name, pages in lengths.items():
        feature(magazine, name, pages)
    note(magazine, "g", 200)
    note(magazine, "h", 150)
    entries = [f"{name}.md" for name in "abcdefgh"]
    entries[0], entries[3] = "{file: a.md, jump_after: 1}", "{file: d.md, jump_after: 2}"
    magazine.order("cover", "contents", "masthead", *entries)
    return magazine.build()


def test_every_jump_line_is_true_and_linked(issue):
    departures = list(phrases(issue, r"Continued on page (\d+), column (\d)"))
    arrivals = list(phrases(issue, r"Continued from page (\d+), column (\d)"))
    assert len(departures) == len(arrivals) >= 2
    titles = []
    for origin, word, found in departures:
        target, column = int(found[1]), int(word.left - 35) // 181 + 1
        ((_, head, _),) = (
            a for a in arrivals if (a[0], *a[2].groups()) == (target, str(origin), str(column))
        )
        (title,) = (
            w
            for w in issue.words[target - 1]
            if abs(w.baseline - head.baseline) < 3 and re.match("(?i)tale|note", w.text)
        )
        name = title.text[4].lower()
        titles.append(name)
        assert opens(issue, name) <= origin and closes(issue, name) >= target
        assert int(found[2]) == (title.left - 35) // 181 + 1
        assert leads_to(issue, origin, word) == {target}
        assert leads_to(issue, target, head) == {origin}
        # The words on either side of the jump follow one another in the source.
        before = [w.text for w in issue.columns(origin)[column - 1][-1]]
        after = next(line for line in issue.columns(target)[0] if line[0].baseline > head.baseline)
        source = " ".join((issue.folder / f"{name}.md").read_text().split())
        assert " ".join([*before[1:], *(w.text for w in after[:-1])]) in source
    assert len(set(titles)) == len(titles)
    assert [origin for origin, _, _ in departures if origin == opens(issue, "a")]
    assert [origin for origin, _, _ in departures if origin == opens(issue, "d") + 1]
    issue.assert_sound()


def test_every_page_number_in_the_contents_is_true_and_linked(issue):
    words = issue.words[1]
    numbers = [word for word in words if word.text.isdigit() and leads_to(issue, 2, word)]
    for number in numbers:
        assert leads_to(issue, 2, number) == {int(number.text)}
    for name in "abcdefgh":
        titles = [word for word in words if re.fullmatch(f"(?i)(tale|note){name}", word.text)]
        assert {to for word in titles for to in leads_to(issue, 2, word)} == {opens(issue, name)}
        assert str(opens(issue, name)) in [number.text for number in numbers]


def test_features_open_on_a_fresh_page_and_the_outline_lists_them(issue):
    for name in "abcdef":
        page, word = issue.find(f"Opens{name}")
        assert word is issue.body(page)[0]
    with issue.objects.open_outline() as outline:
        listed = {item.title: pikepdf.Page(item.destination[0]).index + 1 for item in outline.root}
    assert {f"Tale{name}": opens(issue, name) for name in "abcdef"}.items() <= listed.items()
    assert issue.hole_percent < 10


def test_short_pieces_run_on_unless_told_not_to(magazine):
    for name in "abc":
        note(magazine, name, 150)
    magazine.order("a.md", "b.md", "{file: c.md, start: new-page}")
    printed = magazine.build()
    assert [opens(printed, name) for name in "abc"] == [1, 1, 2]


def test_sides_and_fixed_pages_are_kept(magazine):
    for name in "abcd":
        note(magazine, name, 150)
    magazine.order(
        "a.md",
        "{file: b.md, start: right}",
        "{file: c.md, start: left}",
        "{file: d.md, on_page: 7}",
    )
    printed = magazine.build()
    assert opens(printed, "b") == 3 and opens(printed, "c") in (4, 6) and opens(printed, "d") == 7
    assert "are blank" in printed.only("blank-page").message


@pytest.mark.parametrize(
    ("settings", "entry"), [("jumps: no", "a.md"), ("", "{file: a.md, jump: never}")]
)
def test_jumps_can_be_turned_off(magazine, settings, entry):
    feature(magazine, "a", 1.05)
    feature(magazine, "b", 1.2)
    magazine.order("a.md", "b.md")
    assert magazine.build().pages_with("Continued on page") == [1]
    magazine.settings(settings)
    magazine.order(entry, "{file: b.md, jump: never}")
    assert magazine.build().pages_with("Continued") == []


def test_a_story_jumps_to_keep_out_of_a_fixed_page(magazine):
    feature(magazine, "a", 3.5)
    note(magazine, "b", 300)
    magazine.order("a.md", "{file: b.md, on_page: 3}")
    printed = magazine.build()
    assert (printed.pages_with("Continued on page"), opens(printed, "b")) == ([2], 3)
    printed.assert_sound()


@pytest.mark.parametrize(
    ("entries", "more", "named"),
    [
        (["{file: a.md, on_page: 2}", "{file: b.md, on_page: 2}"], "", ["a.md", "b.md"]),
        (["{file: a.md, on_page: 5}", "{file: b.md, on_page: 2}"], "", ["a.md", "b.md"]),
        (["{file: a.md, jump: never}", "{file: b.md, on_page: 2}"], "", ["a.md", "b.md"]),
        (["{file: a.md, on_page: 2, start: right}", "b.md"], "", ["on_page", "right-hand"]),
        (["a.md", "{file: b.md, on_page: 9}"], "extent: 8", ["on_page", "extent"]),
        (["cover", "{file: a.md, on_page: 1}", "b.md"], "", ["a.md", "cover"]),
        (["a.md", "{file: b.md, backs: a.md, on_page: 2}"], "", ["a.md", "b.md"]),
    ],
)
def test_an_impossible_plan_names_both_demands(magazine, entries, more, named):
    feature(magazine, "a", 1.9)
    note(magazine, "b", 50)
    magazine.order(*entries, more=more)
    printed = magazine.build()
    found = printed.only("impossible-plan")
    assert printed.edition is None and found.place.file.endswith("issue.yaml")
    assert all(word in found.message for word in named), found.message


def test_the_cut_that_an_overrun_asks_for_is_enough(magazine):
    def build(lines):
        magazine.write("a.md", article("Lines", "\n\n".join(["A line."] * lines)))
        return magazine.build()

    magazine.order("a.md", more="extent: 2")
    over = build(400).only("over-extent")
    lines = int(re.search(r"over by (\d+) lines: it makes 3 pages, not 2", over.message)[1])
    assert f"a.md (cut {lines} lines)" in over.hint
    assert build(400 - lines).codes == []
    assert build(401 - lines).codes == ["over-extent"]
    short = build(100)
    assert f"short by {300 - lines} lines" in short.only("under-extent").message
    assert len(short.texts) == 2


def test_holes_are_plugged_from_the_pool(magazine):
    feature(magazine, "a", 1.3, "layout: department")
    magazine.order("a.md")
    bare = magazine.build()
    note(magazine, "f", 80, "../pool/", "layout: filler")
    note(magazine, "g", 2000, "../pool/", "layout: filler")
    note(magazine, "h", 12, "../pool/", "layout: house-ad")
    note(magazine, "u", 20, "../pool/")
    plugged = magazine.build()
    assert len(bare.texts) == len(plugged.texts) == 2
    assert [plugged.pages_with(f"Closes{name}") for name in "fghu"] == [[2], [], [2], []]
    assert bare.hole_percent > 30 and plugged.hole_percent < 15
    plugged.assert_sound()


def test_an_optional_pull_quote_is_used_only_if_there_is_room(magazine):
    def quoted(lines):
        half = "\n\n".join(["A line."] * (lines // 2))
        body = f"{half}\n\n::: quote {{optional}}\nQuotable words\n:::\n\n{half}"
        printed = magazine.print(body)
        assert len(printed.texts) == 1
        return bool(printed.pages_with("Quotable"))

    room = len(magazine.print("\n\n".join(["A line."] * 300)).body(1)) // 2
    assert quoted(room - 40) and not quoted(room - 2)


def supplied_pdf(magazine):
    """A red Letter page with an eighth of an inch of bleed, and live text."""
    pdf = pikepdf.open(
        BytesIO(magazine.print("Supplied", purpose="print", printer="rgb").first_page)
    )
    pdf.pages[0].contents_add(b"q 1 0 0 rg 0 0 630 810 re f Q", prepend=True)
    return saved(pdf)


def test_ads_take_their_sizes_places_and_covers(magazine):
    feature(magazine, "a", 4)
    feature(magazine, "b", 2)
    shapes = {
        "half-wide": (531, 330),
        "half-tall": (350, 506),
        "third": (169, 682),
        "sixth": (169, 330),
    }
    for size, shape in shapes.items():
        magazine.write(f"{size}.png", picture(shape))
    magazine.write("page.pdf", supplied_pdf(magazine))
    for n, cover in enumerate(("front", "inside", "back")):
        magazine.write(f"{cover}.png", picture((612, 792), (0, 80 * n, 200)))
    magazine.order(
        "cover",
        "{ad: half-wide.png, size: half-wide, on_page: 4}",
        "a.md",
        "{ad: half-tall.png, size: half-tall, side: left}",
        "{ad: page.pdf, side: right}",
        "{ad: third.png, size: third, near: b.md}",
        "{ad: sixth.png, size: sixth}",
        "b.md",
        more="covers: {inside_front: front.png, inside_back: inside.png, back: back.png}",
    )
    printed = magazine.build()
    placed = {(round(area.width), round(area.height)): area.page for area in printed.pictures}
    assert set(shapes.values()) <= set(placed)
    assert placed[531, 330] == 4 and placed[350, 506] % 2 == 0
    assert opens(printed, "b") // 2 <= placed[169, 682] // 2 <= closes(printed, "b") // 2
    page, word = printed.find("Supplied")
    assert page % 2 and word.left == pytest.approx(40.5, abs=0.2)
    assert printed.image(page).getpixel((0, 0)) == (255, 0, 0)
    last = len(printed.texts)
    corners = [printed.image(n).getpixel((611, 791)) for n in (2, last - 1, last)]
    assert last % 2 == 0 and corners == [(0, 80 * n, 200) for n in range(3)]
    printed.assert_clean()


def test_the_insert_has_its_own_folios_and_its_leaves_back_each_other(magazine):
    feature(magazine, "a", 6.5, before="Card :page[c] and ballot :page[d].\n\n")
    magazine.write("c.md", article("Card", "Opensc, from page :page[a]."))
    note(magazine, "d", 40)
    magazine.order("a.md", "{insert: [c.md, {file: d.md, backs: c.md}]}", more="extent: 8")
    printed = magazine.build()
    labels = [page.label for page in printed.objects.pages]
    assert labels == [*"1234", "I-1", "I-2", *"5678"]
    assert (opens(printed, "c"), opens(printed, "d")) == (5, 6)
    assert "Card I-1 and ballot I-2." in printed.texts[0] and "from page 1." in printed.texts[4]
    assert "I-2" in printed.texts[5]


def test_the_two_sides_of_a_leaf_hold_nothing_else(magazine):
    for name in "abcd":
        note(magazine, name, 60)
    magazine.order("a.md", "b.md", "c.md", "{file: d.md, backs: b.md}")
    printed = magazine.build()
    assert [opens(printed, name) for name in "abdc"] == [1, 3, 4, 5]


@pytest.mark.parametrize("opener", [False, True])
def test_art_crosses_the_gutter(magazine, opener):
    magazine.write("wide.png", picture((3000, 1000)))
    if opener:
        feature(magazine, "a", 2, "art: {file: wide.png, span: spread}")
    else:
        feature(magazine, "a", 3, before="![Wide](wide.png){span=spread}\n\n")
    magazine.order("a.md")
    left, right = magazine.build().pictures
    assert (left.page, right.page) == (2, 3)
    assert (left.left, left.top) == pytest.approx((right.left + 612, right.top), abs=0.05)
    assert left.left + left.width / 2 == pytest.approx(612, abs=0.05)

"""The editor's manual controls, each read back from the PDF."""

from io import BytesIO

import pytest
from PIL import Image

from tests.support import article, picture, prose

RED, GREEN, BLUE, GOLD = (200, 0, 0), (0, 160, 0), (0, 0, 200), (220, 180, 0)


def spot(printed, start):
    """The page and column of a word, and whether it heads that column."""
    page, word = printed.find(start)
    column = int(word.left - 35) // 181 + 1
    above = [w for w in printed.body(page) if int(w.left - 35) // 181 + 1 == column]
    return page, column, word.baseline == min(w.baseline for w in above)


def issue(magazine, body, entry="a.md", *others):
    magazine.write("a.md", article("Alpha", body, "layout: department"))
    for n, name in enumerate("bcd"):
        if any(f"{name}.md" in other for other in others):
            text = f"Opens{name} {prose(1500, n)}"
            magazine.write(f"{name}.md", article(name, text, "layout: department"))
    magazine.order(entry, *others)
    return magazine.build()


def test_a_column_break_and_a_page_break(magazine):
    parts = [
        prose(100),
        "::break[column]",
        f"Second {prose(1500, 1)}",
        "::break[page]",
        "Third words.",
    ]
    printed = magazine.print("\n\n".join(parts))
    assert (spot(printed, "Second"), spot(printed, "Third")) == ((1, 2, True), (3, 1, True))
    assert printed.codes == []
    printed.assert_sound()


def test_a_page_break_holds_back_the_figure_after_it(magazine):
    magazine.write("a.png", picture())
    printed = magazine.print(f"{prose(100)}\n\n::break[page]\n\n![Plan](a.png)")
    assert ([area.page for area in printed.pictures], printed.codes) == ([2], [])


def test_a_story_jumps_from_where_it_is_told(magazine):
    body = f"{prose(300)} Leaves.\n\n::jump\n\nResumes {prose(200, 1)}"
    printed = issue(magazine, body, "a.md", "b.md")
    (page, last), (line_page, line) = printed.find("Leaves"), printed.find("Continued")
    assert (page, line_page) == (1, 1) and 0 < line.baseline - last.baseline < 23
    assert printed.find("Resumes")[0] == printed.pages_with("Continued from page 1")[0] > 1
    assert printed.codes == []
    printed.assert_sound()


@pytest.mark.parametrize(("words", "target"), [(1500, 3), (1500, 4), (1500, 8), (4200, 4)])
def test_a_tail_goes_to_the_page_that_is_named(magazine, words, target):
    entry = f"{{file: a.md, jump_after: 1, jump_to: {target}}}"
    printed = issue(magazine, prose(words, 9), entry, "b.md", "c.md", "d.md")
    assert printed.pages_with("Continued from page 1") == [target]
    assert printed.pages_with(f"Continued on page {target}")[0] == 1
    assert set(printed.codes) <= {"blank-page"}
    printed.assert_sound()


def test_text_is_kept_in_one_column(magazine):
    kept, head = f"Begins {prose(260, 1)} Ends.", "layout: department"
    free = magazine.print(f"{prose(280)}\n\n{kept}\n\n{prose(1200, 2)}", head)
    assert spot(free, "Begins")[1] != spot(free, "Ends")[1]
    held = magazine.print(f"{prose(280)}\n\n::: keep\n{kept}\n:::\n\n{prose(1200, 2)}", head)
    assert spot(held, "Begins")[:2] == spot(held, "Ends")[:2] and held.codes == []


@pytest.mark.parametrize("lines", [-2, -1, 1, 3])
def test_a_fit_changes_the_length_by_so_many_lines(magazine, lines):
    def length(body):
        printed = magazine.print(body, "columns: 3")
        assert printed.codes == []
        return sum(map(len, printed.columns(1)))

    words = prose(420, 4)
    assert length(f"::: fit {{lines={lines}}}\n{words}\n:::") == length(words) + lines


def test_nobreak_and_soft_hyphens_decide_where_a_line_ends(magazine):
    def line_ends(phrase):
        printed = magazine.print("\n\n".join(f"{'it ' * n}{f'{phrase} ' * 7}so" for n in range(14)))
        return {
            line[-1].text.strip("\x02\ufffe-") for column in printed.columns(1) for line in column
        }

    assert "Hill" in line_ends("Hill 621") and "Hill" not in line_ends(":nobreak[Hill 621]")
    assert line_ends("recon&shy;naissance") - {"reconnaissance", "naissance", "it", "so", "⬢"} == {
        "recon"
    }


@pytest.mark.parametrize(("page", "column"), [(1, 1), (2, 2), (3, 1), (3, 3)])
def test_a_float_takes_its_page_and_column(magazine, page, column):
    magazine.write("a.png", picture((600, 600)))
    figure = f"![Plan](a.png){{page={page} column={column}}}"
    printed = magazine.print(f"{prose(1500)}\n\n{figure}\n\n{prose(2200, 1)}")
    (area,) = printed.pictures
    assert (area.page, round((area.left - 40.5) / 181) + 1, printed.codes) == (page, column, [])


def test_a_table_can_be_placed_too(magazine):
    table = "Table: Odds {page=2 column=3 at=bottom}\n\n| A | B |\n|---|---|\n| Cell | d |"
    page, word = magazine.print(f"{prose(100)}\n\n{table}\n\n{prose(2600)}").find("Cell")
    assert page == 2 and word.left > 400 and word.baseline > 700


def quarters(magazine):
    image = Image.new("RGB", (1200, 1200), RED)
    for colour, corner in ((GREEN, (600, 0)), (BLUE, (0, 600)), (GOLD, (600, 600))):
        image.paste(colour, (*corner, corner[0] + 600, corner[1] + 600))
    image.save(data := BytesIO(), "PNG")
    magazine.write("a.png", data.getvalue())


def shown(printed, width, height, left=None, top=None):
    """The colours within a picture's corners."""
    if left is None:
        left, top, *_ = next(
            f.box for f in printed.edition.flatplan.pages[0].frames if f.role == "float"
        )
    page = printed.image(1)
    return [
        page.getpixel((left + x * width, top + y * height)) for y in (0.1, 0.9) for x in (0.1, 0.9)
    ]


@pytest.mark.parametrize(
    ("options", "depth", "corners"),
    [
        ('crop="50% 0% 100% 100%"', 338, [GREEN, GREEN, GOLD, GOLD]),
        ("crop=2:1 focus=bottom", 84.5, [BLUE, GOLD, BLUE, GOLD]),
        ('crop=1:2 focus="10% 50%"', 338, [RED, RED, BLUE, BLUE]),
    ],
)
def test_a_picture_is_cropped(magazine, options, depth, corners):
    quarters(magazine)
    printed = magazine.print(f"![Plan](a.png){{span=1 at=top {options}}}")
    assert shown(printed, 169, depth) == corners and printed.codes == []
    box = next(f.box for f in printed.edition.flatplan.pages[0].frames if f.role == "float")
    assert depth < box.height < depth + 22


@pytest.mark.parametrize(("focus", "colours"), [("top", {RED, GREEN}), ("[50, 100]", {BLUE, GOLD})])
def test_an_opener_is_cropped_about_its_focus(magazine, focus, colours):
    quarters(magazine)
    printed = magazine.print(prose(1500), f"art: {{file: a.png, alt: Art, focus: {focus}}}")
    assert set(shown(printed, 612, 60, left=0, top=120)) == colours


@pytest.mark.parametrize(
    ("body", "line", "said"),
    [
        ("::break[page]\n\nWords.", 6, "cannot be broken"),
        ("Words.\n\n::break[column]", 8, "cannot be broken"),
        ("::: sidebar\nWords.\n\n::break[column]\n:::", 9, "no effect"),
        ("::: keep\n{long}\n:::", 6, "too long"),
        ("::: fit {{lines=-3}}\nTwo words.\n:::", 6, "0 of the 3 lines shorter"),
        ("Words.\n\n![A](a.png){{page=7}}", 8, "page 1, not 7"),
        ("Words.\n\n![A](a.png){{span=2 column=3}}", 8, "not 3"),
        ("![A](a.png){{focus=top}}", 6, "no effect"),
        ("Words.\n\n::jump", 8, "cannot jump"),
    ],
)
def test_a_control_that_cannot_be_honoured_is_reported(magazine, body, line, said):
    magazine.write("a.png", picture())
    found = issue(magazine, body.format(long=prose(600))).only("not-honoured")
    assert found.place.line == line and said in found.message


def test_a_jump_to_that_cannot_be_honoured_is_reported(magazine):
    assert (
        "does not jump"
        in issue(magazine, "Words.", "{file: a.md, jump_to: 3}").only("not-honoured").message
    )


@pytest.mark.parametrize(
    "body",
    [
        "::break[row]",
        "::jump[4]",
        "::: fit\nA.\n:::",
        "![A](a.png){column=4}",
        "![A](a.png){crop=wide}",
    ],
)
def test_a_control_that_makes_no_sense_is_an_error(magazine, body):
    magazine.write("a.png", picture())
    assert magazine.print(body).only("bad-option").place.line == 6

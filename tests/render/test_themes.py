"""The built-in themes, and what a magazine may put in their place."""

import re

import pytest
from fontTools.ttLib import TTFont
from PIL import ImageChops

from pipeline.support import resources
from tests.support import article, picture, prose

THEMES = ["default", "seventies"]
TEMPLATES = resources.BUNDLED / "templates"
LONG_TITLE = "A Very Long Title About the Campaign in the Western Desert, With Remarks on Supply"
BOXES = """
## A subhead

A note.[^a]

::: sidebar {title="Aside"}
In a box.
:::

::: quote
Pulled out.
:::

::: example
For instance.
:::

| Die | Result |
|-----|--------|
| 1   | Miss   |
| 2   | Hit    |

[^a]: At the foot.
"""


def own(magazine, name, content):
    return magazine.write(f"../../{name}", content)


def colours(printed, page=1):
    return {colour for _, colour in printed.image(page, 2).getcolors(1 << 24)}


def has_hue(image):
    red, green, blue = image.split()
    return any(ImageChops.difference(red, other).getbbox() for other in (green, blue))


def fill_issue(magazine, settings, features):
    """Every kind of furniture, opener and box, and no supplied picture."""
    magazine.settings(f"{settings}\ntagline: A journal\nmasthead: {{Editor: The Staff}}")
    front = "layout: feature\ndeck: What it is about\nauthor: The Staff\ntypes: [S]"
    titles = ["Go", LONG_TITLE, "Counterrevolutionaries", "Fourth", "Fifth"][:features]
    for number, title in enumerate(titles):
        magazine.write(f"{number}.md", article(title, prose(120, number) + "\n" + BOXES, front))
    magazine.write("letters.md", article("Letters", prose(60), "department: Post"))
    magazine.write("../pool/ad.md", article("Subscribe", "Do it today.", "layout: house-ad"))
    magazine.write("../pool/odds.md", article("Odds", prose(30), "layout: filler"))
    pieces = (f"{{file: {number}.md, start: new-page}}" for number in range(features))
    magazine.order("cover", "contents", "masthead", *pieces, "letters.md")


def test_the_seventies_theme_has_no_colour(magazine):
    fill_issue(magazine, "theme: seventies", 3)
    printed = magazine.build()
    assert printed.codes == []
    assert printed.pages_with("Do it today")
    printed.assert_sound()
    assert [n for n in range(1, len(printed.texts) + 1) if has_hue(printed.image(n))] == []


def test_the_default_theme_holds_on_another_page(magazine):
    fill_issue(magazine, "paper: a4\ncolumns: 4\nmargins: {inside: 64, outside: 26}", 5)
    printed = magazine.build()
    assert printed.codes == []
    printed.assert_sound()
    assert all(has_hue(printed.image(n, 0.3)) for n in range(1, len(printed.texts) + 1))


@pytest.mark.parametrize("theme", THEMES)
def test_a_crowded_cover_and_contents_keep_to_their_pages(magazine, theme):
    name = "The Journal of the Society of Ancient and Medieval Wargamers"
    magazine.write("../magazine.yaml", f"title: {name}\ntheme: {theme}\nmasthead: Printed here.")
    for number in range(25):
        magazine.write(f"{number}.md", article(f"Column {number}x", "Brief."))
    magazine.write("art.png", picture(colour="#00ff00"))
    lines = "".join(f"    - Cover line number {n}, which is rather long\n" for n in range(8))
    pieces = (f"{number}.md" for number in range(25))
    covers = f"covers:\n  art: art.png\n  lines:\n{lines}"
    magazine.order("cover", "contents", "masthead", *pieces, more=covers)
    printed = magazine.build()
    printed.assert_sound()
    assert printed.pages_with("which is rather long") == [1]
    assert printed.image(1).getpixel((306, 300)) == (0, 255, 0)
    assert all(2 in printed.pages_with(f"Column {number}x") for number in range(25))
    assert printed.pages_with("Printed here") == [2]
    assert printed.pages_with("Brief")[0] == 3


def test_the_cover_leads_with_the_first_signed_feature(magazine):
    magazine.write("a.md", article("Editorial", "Brief.", "layout: feature"))
    magazine.write("b.md", article("Signed", "Brief.", "layout: feature\nauthor: The Staff"))
    magazine.write("c.md", article("Subscribe", "Do it today.", "layout: house-ad"))
    magazine.order("cover", "a.md", "b.md", "c.md")
    sizes = {word.text.lower(): word.size for word in magazine.build().words[0]}
    assert sizes["signed"] > 2 * sizes["editorial"]
    assert "subscribe" not in sizes


def test_a_title_is_fitted_to_its_opener(magazine):
    def size(title):
        return magazine.print("Text.", "layout: feature-night", title).find("GO")[1].size

    assert size("Go") > 2 * size(f"Go: {LONG_TITLE}") > 30


@pytest.mark.parametrize("face", ["Barlow Condensed", "League Spartan", "Source Serif 4"])
def test_a_drop_cap_stands_on_the_third_line_in_any_face(magazine, face):
    own(magazine, "templates/styles/house.css", f':root {{ --display-face: "{face}" }}')
    printed = magazine.print(f"I {prose(200)}", "layout: feature")
    cap = printed.find("I")[1]
    lines = sorted({round(w.baseline, 1) for w in printed.words[0] if 8.9 < w.size < 9.1})
    assert cap.size > 30
    assert cap.baseline == pytest.approx([y for y in lines if y > cap.baseline - 28][2], abs=0.3)


@pytest.mark.parametrize("theme", ["default", "seventies"])
@pytest.mark.parametrize(("pixels", "shown"), [(900, False), (2800, True)])
def test_the_contents_enlarge_only_a_figure_that_can_bear_it(magazine, theme, pixels, shown):
    magazine.settings(f"theme: {theme}")
    magazine.write("view.png", picture((pixels, pixels * 3 // 4)))
    magazine.write("a.md", article("Tale", "Brief.\n\n![A view](view.png)", "layout: feature"))
    magazine.order("contents", "a.md")
    printed = magazine.build()
    (paste, *_) = printed.edition.flatplan.pages[0].frames[0].pastes
    blocks = printed.edition.galleys[paste.take].blocks
    art = [art for block in blocks for slug in block.settings[0].slugs for art in slug.art]
    widths = [each.seen.width for each in art if each.source.endswith("view.png")]
    assert any(width > 500 for width in widths) == shown
    assert all(pixels / width * 72 >= 266 for width in widths)


@pytest.mark.parametrize(("theme", "least"), [("default", 24), ("seventies", 33)])
def test_a_margin_with_no_room_for_folios_is_named(magazine, theme, least):
    magazine.settings(f"theme: {theme}\nmargins: 14pt")
    warning = magazine.print(prose(1800)).only("page-geometry")
    assert warning.message == f"folios need a bottom margin of {least}pt, and it is 14pt"
    assert warning.place.file.endswith("magazine.yaml")
    magazine.settings(f"theme: {theme}\nmargins: {{top: 14pt, bottom: {least}pt}}")
    printed = magazine.print(prose(1800))
    assert printed.codes == [] and printed.faults["off_page_words"] == 0


def test_colours_come_only_from_the_palette():
    folders = ("layouts", "furniture", "ornaments", "styles", "themes")
    files = [path for folder in folders for path in (TEMPLATES / folder).rglob("*.*")]
    literal = re.compile(r"#[0-9a-fA-F]{3,6}\b|\b(?:rgb|hsl)a?\(")
    # The flatplan is a diagram for the screen, and no part of a page.
    # A bar code must be black on white, whatever the palette.
    exempt = ("palette.yaml", "flatplan.html", "barcode.html")
    printed = [path for path in files if path.name not in exempt]
    assert len(printed) > 20
    assert [path.name for path in printed if literal.search(path.read_text())] == []


def test_a_magazines_own_files_win(magazine):
    own(magazine, "templates/components/example.html", "<aside><p>Exemplum</p>{{ body }}</aside>")
    own(magazine, "templates/palette.yaml", 'midnight: "#123456"\nplum: "#803070"')
    own(magazine, "templates/styles/00-house.css", "h2 { color: var(--plum); font-size: 31pt }")
    printed = magazine.print(BOXES)
    assert printed.codes == []
    assert "Exemplum For instance." in printed.text
    assert printed.find("SUBHEAD")[1].size == pytest.approx(31, abs=0.1)
    found = colours(printed)
    assert {(0x12, 0x34, 0x56), (0x80, 0x30, 0x70), (0xF2, 0xEB, 0xD9)} <= found
    assert (0x18, 0x30, 0x3C) not in found


def test_a_magazines_files_win_over_its_own_theme(magazine):
    magazine.settings("theme: house")
    for folder, word in (("themes/house/", "Themed"), ("", "Local")):
        own(magazine, f"templates/{folder}components/example.html", f"<p>{word}</p>{{{{ body }}}}")
    own(magazine, "templates/themes/house/components/editor.html", "<p>Aside</p>{{ body }}")
    printed = magazine.print("::: example\nOne.\n:::\n\n::: editor\nTwo.\n:::")
    assert re.search("Local One.*Aside Two", printed.text)


def test_the_layout_in_the_manual_works(magazine):
    manual = (resources.BUNDLED / "docs" / "templates.md").read_text()
    own(
        magazine, "templates/layouts/review.html", re.search(r"```jinja\n(.*?)```", manual, re.S)[1]
    )
    printed = magazine.print("Text.", "layout: review\ndeck: A deck")
    assert printed.codes == []
    assert printed.find("TRIAL")[1].size == pytest.approx(30, abs=0.1)


def test_a_magazines_own_font_is_used(magazine):
    font = TTFont(resources.BUNDLED / "fonts" / "SourceCodePro-Regular.ttf")
    for record in font["name"].names:
        if record.nameID in (1, 4, 6, 16):
            record.string = "Typewriter"
    font.save(own(magazine, "fonts/Typewriter.ttf", b""))
    own(magazine, "templates/styles/house.css", ':root { --text-face: "Typewriter" }')
    printed = magazine.print("iiii mmmm and so on.")
    narrow, wide = (printed.find(word)[1] for word in ("iiii", "mmmm"))
    assert printed.codes == []
    assert narrow.right - narrow.left == pytest.approx(wide.right - wide.left, abs=1.5)


@pytest.mark.parametrize(
    ("name", "content", "code", "line"),
    [
        ("templates/components/example.html", "{{ body }}\n{% if %}", "template", 2),
        ("templates/components/example.html", "{{ body }}\n\n{{ titel }}", "template", 3),
        ("templates/components/example.html", b"\x80{{ body }}", "template", 1),
        ("templates/palette.yaml", 'ink: "#000"\nsignal: #ff0000', "palette", 2),
        ("templates/palette.yaml", "signal: [", "palette", 1),
        (
            "templates/styles/house.css",
            '\nh2 { font-family: "Barlow Condnsed" }',
            "unknown-font",
            2,
        ),
        ("templates/styles/house.css", "\n\nh2 { colour: red }", "style-ignored", 3),
        ("fonts/Broken.ttf", b"not a font", "bad-font", None),
    ],
)
def test_a_broken_file_is_named(magazine, name, content, code, line):
    own(magazine, name, content)
    found = magazine.print("::: example\nOne.\n:::").only(code)
    assert found.place.file == name
    assert line is None or found.place.line == line
    assert found.hint


def test_a_template_that_drops_text_fails_the_build(magazine):
    own(magazine, "templates/components/example.html", "<p>Nothing</p>")
    printed = magazine.print("::: example\nIrreplaceable.\n:::")
    assert printed.edition is None
    assert any("Irreplaceable" in found.message for found in printed.report.diagnostics)


def test_a_misspelt_theme_gets_a_suggestion(magazine):
    magazine.settings("theme: sevnties")
    assert "seventies" in magazine.print("Text.").only("unknown-theme").hint

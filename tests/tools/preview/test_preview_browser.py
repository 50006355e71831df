"""An author's sitting, in Chromium."""

from base64 import b64decode
from io import BytesIO
from itertools import pairwise

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from tests.support import Magazine, article, prose
from tests.tools.preview.driving import LAPTOP, SETTLED, Preview, browser_tab, until

TITLE = "Tags & <b>Traps"
ENDING = "The last word is Zeitgeist."
LONG = article(TITLE.replace("<", "\\<"), f"{prose(1000)}\n\n{ENDING}")
ORDER = ("short.md", "{file: long.md, start: new-page}")  # one page, then four
# Gives the zoom after each click, and stops at one that changed nothing.
CLICK_UNTIL = """(button, wanted) => {
  const fit = document.getElementById("fit"), zooms = [fit.textContent];
  button.focus();
  while (zooms.at(-1) !== wanted && zooms.at(-1) !== zooms.at(-2)) {
    button.click();
    zooms.push(fit.textContent);
  }
  return zooms;
}"""


@pytest.fixture(scope="module")
def sitting(tmp_path_factory):
    magazine = Magazine(tmp_path_factory.mktemp("magazine"))
    magazine.settings("jumps: no\ntext_size: 16\nleading: 20")  # a browser is slow with many words
    magazine.write("short.md", article("Short", prose(100, seed=1)))
    magazine.write("long.md", LONG)
    magazine.order(*ORDER)
    with Preview(magazine.folder, "--port", "0") as preview, browser_tab() as tab:
        yield magazine, preview, tab


@pytest.fixture
def tab(sitting):
    _, preview, tab = sitting
    faults, asked = [], []
    tab.on("pageerror", lambda error: faults.append(error))
    tab.on("request", lambda request: asked.append(request.url))
    tab.goto("about:blank")
    tab.goto(preview.address)
    expect(tab.locator("#status")).to_have_text("Up to date")
    yield tab
    assert not faults
    assert all(url.startswith(preview.address) for url in asked)


def seen(tab):
    until(lambda: tab.evaluate(SETTLED))
    # Playwright's own screenshot takes long to compress.
    asked = {"clip": tab.locator("#viewport").bounding_box() | {"scale": 1}}
    tools = tab.context.new_cdp_session(tab)
    shot = tools.send("Page.captureScreenshot", asked | {"optimizeForSpeed": True})
    tools.detach()
    return Image.open(BytesIO(b64decode(shot["data"]))).convert("RGB")


def differ(one, other):
    return ImageChops.difference(one, other).getbbox() is not None


def picture_of(tab, folio):
    return tab.get_by_alt_text(f"Page {folio}", exact=True)


def paper_of(tab, folio):
    box = "(n) => document.querySelectorAll('.paper')[n].getBoundingClientRect().toJSON()"
    return tab.evaluate(box, folio - 1)


def test_edit_break_and_mend(sitting, tab):
    magazine, preview, _ = sitting
    tab.keyboard.press("End")
    expect(tab.locator("#folio")).to_have_text("4–5 of 5")
    before, words = seen(tab), int(tab.inner_text("#words").replace(",", ""))
    assert 1100 < words < 1120

    magazine.write("long.md", edited := LONG.replace("Zeitgeist", "now quite another"))
    expect(tab.locator("#words")).to_have_text(f"{words + 2:,}")
    after = seen(tab)
    assert differ(before, after)
    expect(tab.locator("#folio")).to_have_text("4–5 of 5")

    tab.keyboard.press("Home")
    tab.get_by_role("button", name="Page 5 changed").click()
    expect(tab.locator("#folio")).to_have_text("4–5 of 5")
    expect(tab.locator(".changed figcaption b")).to_have_text(["5changed"])

    magazine.write("long.md", edited.replace("\n\n---", "\ndek: <img src=x>\n---", 1))
    problem = tab.locator("#problem-list li")
    expect(problem.locator(".place")).to_have_text("issues/1-1/long.md:3")
    expect(problem.locator(".quoted .text")).to_have_text("dek: <img src=x>")
    expect(problem.locator(".hint")).to_have_text('Did you mean "deck"?')
    expect(picture_of(tab, 5)).to_be_in_viewport()
    assert 'long.md:3: error: unknown key "dek"' in until(
        lambda: "1 error" in preview.said and preview.said
    )

    magazine.write("long.md", edited)
    expect(tab.locator("#problems")).to_be_hidden()
    until(lambda: not differ(after, seen(tab)))
    magazine.write("long.md", LONG)
    expect(tab.locator("#words")).to_have_text(f"{words:,}")


def test_the_reader_moves_with_the_story_and_is_there_after_a_reload(sitting, tab):
    magazine, _, _ = sitting
    tab.keyboard.press("ArrowRight")
    expect(tab.locator("#folio")).to_have_text("2–3 of 5")
    original = (magazine.folder / "short.md").read_text()
    magazine.write("short.md", article("Short", prose(800, seed=1)))
    expect(tab.locator("#folio")).to_have_text("4–5 of 7")
    tab.reload()
    expect(tab.locator("#folio")).to_have_text("4–5 of 7")
    magazine.write("short.md", original)
    expect(tab.locator("#folio")).to_have_text("2–3 of 5")


def test_a_click_shows_the_source(sitting, tab):
    magazine, _, _ = sitting
    tab.keyboard.press("ArrowRight")
    seen(tab)
    paper = paper_of(tab, 3)
    tab.mouse.click(paper["x"] + paper["width"] / 2, paper["y"] + paper["height"] / 2)
    expect(tab.locator("#origin")).to_be_visible()
    file, line = tab.inner_text("#origin-place").split(":")
    quoted = tab.text_content("#origin-text")
    assert quoted and quoted == (magazine.root / file).read_text().split("\n")[int(line) - 1]
    tab.keyboard.press("Escape")
    expect(tab.locator("#origin")).to_be_hidden()


def test_the_controls(sitting, tab):
    _, preview, _ = sitting
    assert not picture_of(tab, 5).get_attribute("src"), "it is out of view"
    tab.get_by_label("Next", exact=True).click()
    lines = preview.json("/cut?story=issues/1-1/long.md")
    expect(tab.locator("#saving")).to_have_text(f"Cut {lines} lines to save a page of {TITLE}")

    plain = seen(tab)
    for key in "gm":
        tab.keyboard.press(key)
        assert differ(plain, seen(tab))
        tab.keyboard.press(key)
        assert not differ(plain, seen(tab))

    def width():
        return paper_of(tab, 2)["width"]

    fitted = width()
    while (zoom := tab.inner_text("#fit")) != "100%":
        tab.keyboard.press("+")
        expect(tab.locator("#fit")).not_to_have_text(zoom)
    assert width() == 816  # 8.5 inches
    tab.keyboard.press("0")
    assert width() == fitted

    tab.get_by_role("button", name="Flatplan").click()
    for folio in range(1, 6):
        expect(picture_of(tab, folio)).to_be_in_viewport()
    expect(tab.locator("figcaption li")).to_have_text(["Short", *[TITLE] * 4])
    tab.locator(".paper").nth(4).click()
    expect(tab.locator("#folio")).to_have_text("4–5 of 5")

    with tab.expect_download() as download:
        tab.get_by_text("Download PDF").click()
    assert download.value.suggested_filename == "1-1.pdf"

    tab.set_viewport_size({"width": 360, "height": 640})
    expect(tab.locator("#folio")).to_have_text("5 of 5")
    assert tab.evaluate("document.documentElement.scrollWidth") == 360
    tab.set_viewport_size(LAPTOP)


def zoom_to(tab, wanted):
    """In one go, so that the pages are not drawn at every size on the way."""
    zooms = tab.get_by_label("Zoom in").evaluate(CLICK_UNTIL, wanted)
    assert zooms[-1] == wanted, zooms


def scrolled(tab):
    return tab.locator("#viewport").evaluate("(box) => [box.scrollLeft, box.scrollTop]")


def is_read(tab, folio):
    """Whether the page's top is in the window, and the page is at the middle of it."""
    paper = paper_of(tab, folio)
    return paper["x"] < LAPTOP["width"] / 2 < paper["x"] + paper["width"] and 50 < paper["y"] < 100


def test_going_to_a_page_when_zoomed_and_coming_back_after_a_reload(tab):
    zoom_to(tab, "150%")
    for key in ("f", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        tab.keyboard.press(key)
    expect(tab.locator(".page:focus figcaption b")).to_have_text("3")
    tab.keyboard.press("Enter")
    assert is_read(tab, 3)
    tab.keyboard.press("Home")
    assert is_read(tab, 1)

    tab.keyboard.type("p9f\n")
    expect(tab.locator(".notice")).to_contain_text("There is no page 9f")
    expect(tab.locator("#flatplan")).to_have_attribute("aria-pressed", "false")
    tab.keyboard.type("p5\n")
    assert is_read(tab, 5)
    tab.evaluate("location.hash = '#3'")
    until(lambda: is_read(tab, 3))

    tab.keyboard.press("PageDown")
    place = paper_of(tab, 3)
    tab.reload()
    expect(tab.locator("#fit")).to_have_text("150%")
    assert paper_of(tab, 3) == pytest.approx(place, abs=1)

    tab.keyboard.type("0s")
    expect(tab.locator("#folio")).to_have_text("3 of 5")
    tab.keyboard.press("ArrowRight")
    expect(tab.locator("#folio")).to_have_text("4 of 5")
    tab.keyboard.press("?")
    expect(tab.get_by_role("dialog")).to_contain_text("Single pagesS")


@pytest.mark.parametrize("key", ["PageDown", "ArrowRight"])
def test_keys_show_every_corner_of_a_spread_before_they_turn_it(tab, key):
    zoom_to(tab, "200%")
    tab.keyboard.type("p2\n")
    tab.get_by_label("Zoom in").focus()
    _, top = scrolled(tab)
    tab.keyboard.press("ArrowDown")
    assert scrolled(tab)[1] > top
    tab.keyboard.press("ArrowUp")
    window = tab.locator("#viewport").bounding_box()
    unseen = {(folio, x / 4, y / 4) for folio in (2, 3) for x in range(5) for y in range(5)}
    while tab.url.endswith(("#2", "#3")):
        papers = {folio: paper_of(tab, folio) for folio in (2, 3)}
        unseen -= {
            (folio, x, y)
            for folio, x, y in unseen
            if 0 <= papers[folio]["x"] + x * papers[folio]["width"] <= window["width"]
            and 0
            <= papers[folio]["y"] + y * papers[folio]["height"] - window["y"]
            <= window["height"]
        }
        tab.keyboard.press(key)
        tab.evaluate("new Promise(requestAnimationFrame)")
    assert not unseen
    assert is_read(tab, 4)


def test_the_wheel_zooms_about_the_pointer_and_a_drag_pans(tab):
    tab.keyboard.press("ArrowRight")
    zoom_to(tab, "80%")
    tab.get_by_label("Zoom in").click()
    expect(tab.locator("#fit")).to_have_text("100%")

    def under_the_pointer():
        paper = paper_of(tab, 3)
        return (1000 - paper["x"]) / paper["width"], (300 - paper["y"]) / paper["height"]

    before = under_the_pointer()
    tab.mouse.move(1000, 300)
    tab.keyboard.down("Control")
    tab.mouse.wheel(0, -120)
    tab.keyboard.up("Control")
    expect(tab.locator("#fit")).to_have_text("122%")
    assert under_the_pointer() == pytest.approx(before, abs=0.003)

    gutter, (left, top) = paper_of(tab, 3)["x"], scrolled(tab)
    tab.mouse.move(gutter, 400)
    tab.mouse.down()
    tab.mouse.move(gutter - 70, 350, steps=2)
    tab.mouse.up()
    assert scrolled(tab) == [left + 70, top + 50]


def test_text_is_found_selected_and_copied(sitting, tab):
    magazine, preview, _ = sitting
    tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    key = preview.state()["outline"]["pages"][2]["key"]
    words = preview.json(f"/pages/{key}/words")
    broken = next(a["text"] + b["text"] for a, b in pairwise(words) if a["after"] == "\xad")
    broken = broken.strip(".,").lower()
    times = (LONG + (magazine.folder / "short.md").read_text()).lower().count(broken)

    tab.keyboard.press("Control+f")
    tab.keyboard.type(broken.upper())
    expect(tab.locator("#find-count")).to_have_text(f"1 of {times}")
    tab.keyboard.press("Shift+Enter")
    expect(tab.locator("#find-count")).to_have_text(f"{times} of {times}")
    tab.get_by_role("textbox", name="Find").fill("(.*")
    expect(tab.locator("#find-count")).to_have_text("No matches")

    original = (magazine.folder / "short.md").read_text()
    tab.get_by_role("textbox", name="Find").fill('"officer\'s  first" cafe')
    magazine.write("short.md", f'{original}\n\nThe "officer\'s first" café.')
    expect(tab.locator("#find-count")).to_have_text("1 of 1")
    magazine.write("short.md", original)
    expect(tab.locator("#find-count")).to_have_text("No matches")

    tab.get_by_role("textbox", name="Find").fill("last word is zeitgeist.")
    expect(tab.locator("#folio")).to_have_text("4–5 of 5")
    first, *_, last = (mark.bounding_box() for mark in tab.locator(".match").all())
    tab.keyboard.press("Escape")
    expect(tab.locator(".match")).to_have_count(0)
    expect(tab.locator(".words").nth(4)).to_contain_text("Zeitgeist")
    place = scrolled(tab)
    tab.mouse.move(first["x"] + 1, first["y"] + first["height"] / 2)
    tab.mouse.down()
    tab.mouse.move(last["x"] + last["width"] - 1, last["y"] + last["height"] / 2, steps=3)
    tab.mouse.up()
    tab.keyboard.press("Control+c")
    assert tab.evaluate("navigator.clipboard.readText()") == "last word is Zeitgeist."
    assert scrolled(tab) == place


def test_the_window_follows_a_right_hand_story_and_counts_an_insert(sitting, tab):
    magazine, _, _ = sitting
    for name in ("left", "right", "loose"):
        magazine.write(f"{name}.md", article(name, prose(60)))
    left, right = (f"{{file: {name}.md, start: new-page}}" for name in ("left", "right"))
    magazine.order("short.md", left, right, ORDER[1])
    expect(tab.locator("#pages")).to_have_text("7")
    tab.keyboard.press("Home")
    tab.keyboard.press("ArrowRight")
    expect(tab.locator("#folio")).to_have_text("2–3 of 7")
    magazine.order("short.md", left, ORDER[1], right)
    expect(tab.locator("#folio")).to_have_text("6–7 of 7")

    magazine.order(*ORDER, "insert: [loose.md]")
    expect(tab.get_by_alt_text("Page I-1")).to_be_attached()
    tab.keyboard.press("End")
    expect(tab.locator("#folio")).to_have_text("I-2, 5 (6–7 of 7)")
    magazine.order(*ORDER)
    expect(tab.locator("#pages")).to_have_text("5")
    for name in ("left", "right", "loose"):  # or later tests would be warned that they are unlisted
        (magazine.folder / f"{name}.md").unlink()

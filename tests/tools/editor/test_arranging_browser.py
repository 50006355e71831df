"""Arranging a picture and the running order, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support import Magazine, article, picture, prose
from tests.tools.corrections.marking import Pen
from tests.tools.editor.acting import Editor
from tests.tools.editor.uploading import ad, drop
from tests.tools.preview.driving import browser_tab, until

MARKED = "Sappers had to cross the river by night, and the café was soon theirs."
SHOP = "{ad: shop.pdf, size: strip, on_page: 1}"
ORDER = f"running_order:\n  - a.md  # lead\n  - {SHOP}\n  - {{file: b.md, start: new-page}}\n\n"
FILES = {
    "p.png": picture(),
    "shop.pdf": ad(531, 66),
    "a.md": article("Alpha", f"![The bridge](p.png)\n\n{prose(80)}\n\nFinis.").encode(),
    "b.md": article("Beta", f"{prose(40, seed=1)}\n\n{MARKED}").encode(),
    "issue.yaml": ORDER.encode(),
}


def furnish(magazine):
    """A file that is as it should be is left alone, or the editor might catch it half written."""
    for name, data in FILES.items():
        if not (path := magazine.folder / name).exists() or path.read_bytes() != data:
            magazine.write(name, data)


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    furnish(magazine := Magazine(tmp_path_factory.mktemp("arranging")))
    with Editor(magazine.root) as editor, browser_tab() as tab:
        faults = []
        tab.on("pageerror", lambda error: faults.append(error))
        yield magazine, editor, tab
        assert not faults


@pytest.fixture
def sitting(running):
    """The issue as it first was, in a window that has just opened, whichever test came before."""
    magazine, editor, tab = running
    tab.goto("about:blank")
    furnish(magazine)
    files = [f"issues/1-1/{name}" for name in ("a.md", "b.md", "issue.yaml")]
    saved = {file: editor.json(f"/edit/source?file={file}")["digest"] for file in files}
    editor.state(lambda state: saved.items() <= state["editor"]["digests"].items())
    tab.goto(editor.address)
    expect(tab.locator(".arrangeable")).to_have_count(1)
    return magazine, tab


def says(magazine, tab, name, text):
    """Wait until a file has some text, and the window has reported on the build."""
    until(lambda: tab.evaluate("1") and text in (magazine.folder / name).read_text())
    expect(tab.locator(".outcome.busy")).to_have_count(0)


def test_a_picture_is_sized_cropped_and_replaced(sitting, tmp_path):
    magazine, tab = sitting
    tab.keyboard.press("i")
    expect(tab.locator(".arranged")).to_contain_text("The bridge")
    tab.get_by_label("Width").fill("wide")
    tab.keyboard.press("Enter")
    expect(tab.locator(".outcome.error")).to_contain_text('"width" must be a length')

    tab.get_by_label("On page").fill("30")
    tab.keyboard.press("Enter")
    expect(tab.locator("#notices")).to_contain_text("Its story is on 1.")
    expect(tab.get_by_label("On page")).to_have_value("")

    tab.get_by_label("Size", exact=True).select_option("full-width")
    expect(tab.locator(".outcome")).to_contain_text("too few pixels for this size: 122 to the inch")
    says(magazine, tab, "a.md", "(p.png){span=full-width}\n")
    assert tab.locator(".arrangeable").evaluate("box => box.style.getPropertyValue('--w')") == "531"
    tab.locator(".outcome").get_by_role("button", name="Undo").click()
    expect(tab.get_by_label("Size", exact=True)).to_have_value("")

    tab.get_by_role("button", name="Crop and focus").click()
    tab.get_by_label("The crop's left", exact=True).hover()
    whole = tab.locator(".crop-stage").bounding_box()
    tab.mouse.down()
    tab.mouse.move(whole["x"] + whole["width"] / 4, whole["y"])
    tab.mouse.up()
    tab.get_by_label("The crop's bottom", exact=True).press("Shift+ArrowUp")
    tab.keyboard.press("Enter")
    says(magazine, tab, "a.md", '(p.png){crop="25% 0% 100% 90%"}\n')

    (tmp_path / "New one.png").write_bytes(picture(colour="red"))
    drop(tab, tab.locator(".arrangeable"), tmp_path / "New one.png")
    expect(tab.locator(".outcome")).to_contain_text("That does away with its crop.")
    says(magazine, tab, "a.md", "![The bridge](new-one.png)\n")


def test_a_picture_is_dragged_to_a_paragraph_and_deleted(sitting):
    magazine, tab = sitting
    before = (file := magazine.folder / "a.md").read_text()
    tab.keyboard.press("i")
    words = tab.locator(".words span", has_text="Finis")
    tab.locator(".arrangeable").drag_to(words.first, steps=3)
    expect(tab.locator(".outcome")).to_contain_text("It now belongs to that paragraph.")
    figure = "![The bridge](p.png)"
    assert file.read_text().rstrip().endswith(f"Finis.\n\n{figure}")
    tab.keyboard.press("Delete")
    expect(tab.locator(".arrangeable")).to_have_count(0)
    assert file.read_text().split() == before.replace(figure, "").split()
    tab.locator("#notices").get_by_role("button", name="Undo").click()
    expect(tab.locator(".arrangeable")).to_have_count(1)


def test_a_marked_proof_is_dropped_and_the_ticked_marks_are_made(sitting, tmp_path):
    magazine, tab = sitting
    before = (file := magazine.folder / "b.md").read_text()
    pen = Pen(magazine.build(file).pdf)
    pen.change("cross the [river] by", "canal")
    pen.change("by [night], and", "ugh")
    pen.over("the [café] was", "Highlight", "Which one?")
    drop(tab, tab.locator("#stage"), pen.save(tmp_path / "marked.pdf"))
    marks = tab.locator("#marks")
    expect(marks.locator("li").last).to_contain_text("Which one?")
    marks.get_by_label("Make this").last.uncheck()
    marks.get_by_role("button", name="Make 1 correction").click()
    expect(marks.locator("li").first).to_contain_text("Made")
    assert file.read_text() == before.replace("the river by", "the canal by")
    tab.locator("#undo").click()
    expect(marks.get_by_label("Make this")).to_have_count(2)
    assert file.read_text() == before
    marks.get_by_role("button", name="Close").click()


def test_the_running_order_is_dragged_and_keyed(sitting):
    magazine, tab = sitting
    tab.get_by_role("button", name="Flatplan").click()
    rows = tab.locator(".order-entry > span")
    expect(rows).to_have_text(["Alpha", "shop.pdf", "Beta"])
    beta = tab.locator("figcaption li", has_text="Beta")
    beta.drag_to(tab.locator(".paper").first, target_position={"x": 9, "y": 40})
    expect(tab.locator(".outcome")).to_contain_text("It now starts on page 1.")
    says(magazine, tab, "issue.yaml", "start: new-page}\n  - a.md  # lead\n  - {ad")

    tab.locator("figcaption li", has_text="shop.pdf").click()
    tab.keyboard.press("Alt+ArrowUp")
    expect(tab.locator(".outcome")).to_contain_text("shop.pdf is pinned to page 1")
    expect(rows).to_have_text(["Beta", "shop.pdf", "Alpha"])
    tab.get_by_role("textbox", name="On page").fill("")
    tab.keyboard.press("Enter")
    says(magazine, tab, "issue.yaml", "size: strip}")

    rows.last.click()
    tab.get_by_role("textbox", name="On page").fill("1")
    tab.get_by_label("Starts").select_option("left")
    expect(tab.locator(".outcome.error")).to_contain_text("The pages cannot be made like that.")
    tab.get_by_label("Starts").select_option("")
    expect(tab.locator("#status")).to_have_text("Up to date")

    tab.get_by_role("button", name="Hold over…").click()
    tab.get_by_role("button", name="Hold over", exact=True).click()
    expect(tab.locator(".outcome")).to_contain_text("Alpha is now in issue 1-2.")
    assert (magazine.root / "issues/1-2/p.png").exists()
    expect(rows).to_have_text(["Beta", "shop.pdf"])  # although this is no longer the newest issue
    tab.locator(".outcome").get_by_role("button", name="Undo").click()
    expect(rows).to_have_count(3)
    assert not (magazine.root / "issues/1-2").exists()


def test_an_ad_is_booked_and_its_art_moves_no_story_that_was_dragged_before(sitting, tmp_path):
    magazine, tab = sitting
    tab.get_by_role("button", name="Flatplan").click()
    rows = tab.locator(".order-entry")
    rows.last.drag_to(rows.first, target_position={"x": 60, "y": 3})
    expect(rows.locator("> span")).to_have_text(["Beta", "Alpha", "shop.pdf"])
    tab.locator("#issue-menu").click()
    tab.get_by_role("menuitem", name="Keep room for an ad").click()
    dialog = tab.get_by_role("dialog")
    dialog.get_by_label("Advertiser").fill("HexCon")
    dialog.get_by_label("Place").select_option("")
    dialog.get_by_label("Size").select_option("strip")
    dialog.get_by_role("button", name="Keep room").click()
    expect(rows).to_have_count(4)
    booked = (file := magazine.folder / "issue.yaml").read_text()
    assert "- {ad: hexcon.pdf, size: strip, advertiser: HexCon, due: yes}\n" in booked

    (tmp_path / "Final.pdf").write_bytes(ad(531, 66))
    drop(tab, rows.last, tmp_path / "Final.pdf", at=(0.5, 0.9))
    expect(dialog.get_by_label("Add as")).to_have_value("issues/1-1/hexcon.pdf#1")
    dialog.get_by_role("button", name="Add").click()
    says(magazine, tab, "issue.yaml", "final.pdf")
    assert file.read_text() == booked.replace("hexcon", "final").replace(", due: yes", "")
    assert not tab.locator("[data-drop]").count()

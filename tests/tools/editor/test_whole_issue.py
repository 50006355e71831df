"""A newcomer makes a whole issue in a real browser, with no other command."""

import random
from io import BytesIO

import pikepdf
import pypdfium2 as pdfium
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support import prose, saved
from tests.tools.editor.acting import Editor, everything_in
from tests.tools.editor.uploading import ad, drop
from tests.tools.importer.documents import docx, para, photo
from tests.tools.preview.driving import browser_tab, until

PARAGRAPHS = prose(450).split("\n\n")
WORD = docx(
    para("Holding the Bridge", style="Title"),
    para("By Ann Archer"),
    *map(para, PARAGRAPHS),
    para(photo("lost")),
)


def photograph(seed, size):
    blots = Image.frombytes("RGB", (12, 8), random.Random(seed).randbytes(12 * 8 * 3))
    return saved(blots.resize(size, Image.Resampling.BICUBIC), "JPEG")


@pytest.fixture(scope="module")
def sitting(tmp_path_factory):
    desk, folder = tmp_path_factory.mktemp("desk"), tmp_path_factory.mktemp("empty")
    files = {
        "The Bridge.docx": WORD,
        "IMG 1.JPG": photograph(1, (700, 500)),
        "IMG 2.JPG": photograph(2, (300, 400)),
        "shop.pdf": ad(531, 330),
        "old.doc": b"\xd0\xcf\x11\xe0" + bytes(600),
    }
    for name, data in files.items():
        (desk / name).write_bytes(data)
    with Editor(folder) as editor, browser_tab() as tab:
        faults = []
        tab.on("pageerror", lambda error: faults.append(error))
        tab.goto(editor.address)
        yield desk, folder, editor, tab
        assert not faults


def shown(editor, tab, story):
    """Wait for the window to have the newest pages, and return the first that has a story."""

    def pages_with(state):
        return [page for page in state["outline"]["pages"] if story in page["stories"]]

    page = pages_with(editor.state(lambda state: state["outline"] and pages_with(state)))[0]
    return tab.locator(f'.page[data-key="{page["key"]}"] .paper').first


def test_from_an_empty_folder_to_a_print_pdf(sitting):
    desk, folder, editor, tab = sitting
    dialog, issue = tab.get_by_role("dialog"), folder / "issues/1-1"

    # One manuscript can be looked at, and Undo brings the offer back.
    tab.get_by_label("Name", exact=True).wait_for()
    drop(tab, tab.locator("#offer"), desk / "The Bridge.docx")
    expect(tab.locator("#title")).to_have_text("Holding the Bridge")
    tab.locator("#undo").click()
    tab.get_by_label("Name", exact=True).fill("River Notes")
    assert not everything_in(folder)
    tab.get_by_role("button", name="Start the magazine").click()
    expect(tab.locator("#invitation")).to_be_visible()

    with tab.expect_file_chooser() as chooser:
        tab.get_by_role("button", name="Add", exact=True).click()
    chooser.value.set_files(desk / "The Bridge.docx")
    report = tab.locator("#import-report")
    expect(report).to_contain_text("words of the original are accounted for")
    expect(report).to_contain_text("Left out")

    # A photograph goes by the paragraph on which it is dropped.
    page = shown(editor, tab, "issues/1-1/the-bridge.md")
    page.scroll_into_view_if_needed()
    x, y, line = editor_spot(editor, "issues/1-1/the-bridge.md")
    drop(tab, page, desk / "IMG 1.JPG", at=(x, y))
    dialog.get_by_label("Caption").fill("The bridge at dawn")
    tab.keyboard.press("Enter")
    until(lambda: (issue / "img-1.jpg").exists())
    editor.state(lambda state: "issues/1-1/img-1.jpg" in state["editor"]["digests"])
    lines = (issue / "the-bridge.md").read_text().splitlines()
    assert lines[line + 1] == "![The bridge at dawn](img-1.jpg)"

    drop(tab, tab.locator("#stage"), desk / "IMG 2.JPG", desk / "shop.pdf", desk / "old.doc")
    expect(dialog.get_by_role("alert")).to_contain_text("old.doc cannot be added")
    dialog.get_by_label("Add as").first.select_option("cover")
    booking = dialog.get_by_role("group", name="shop.pdf")
    expect(booking.get_by_label("Size")).to_have_value("half-wide")
    booking.get_by_label("Advertiser").fill("The Dice Tower")
    booking.get_by_label("Place").select_option("back")
    dialog.get_by_role("button", name="Add").click()
    expect(dialog.get_by_role("alert").first).to_contain_text("takes only a full page")
    booking.get_by_label("Place").select_option("")
    dialog.get_by_role("button", name="Add").click()
    shown(editor, tab, "issues/1-1/shop.pdf").wait_for()

    tab.locator("#issue-menu").click()
    tab.get_by_role("menuitem", name="Settings").click()
    dialog.get_by_label("Date").fill("May 2027")
    dialog.get_by_label("Cover lines").fill("A bridge too near")
    dialog.get_by_role("button", name="Save").click()

    tab.locator("#lock-menu").click()
    tab.get_by_role("menuitem", name="Lock every page").click()
    tab.get_by_role("button", name="Flatplan").click()
    tab.get_by_role("button", name="Page 2 is locked").click()
    expect(tab.locator(".page.locked")).to_have_count(tab.locator(".page").count() - 1)
    expect(tab.get_by_role("button", name="Page 1 is locked")).to_be_visible()

    tab.locator("#editions").click()
    tab.get_by_role("button", name="The printer’s settings").click()
    dialog.get_by_label("Bleed").fill("3mm")
    tab.keyboard.press("Enter")
    editor.state(lambda _: "3mm" in (folder / "issues/magazine.yaml").read_text())
    tab.get_by_role("button", name="Make the print PDF").click()
    tab.get_by_role("button", name="Cancel").click()
    expect(tab.locator("#make-pdf")).to_be_visible()
    assert not list(folder.glob("build/*.pdf"))
    tab.locator("#make-pdf").click()
    with tab.expect_download() as download:
        tab.get_by_role("link", name="1-1-x4.pdf").click()

    # The cover's picture has too few pixels, and is marked on its page.
    finding = tab.locator("#findings li", has_text="On page 1,")
    number = finding.locator(".finding-number").inner_text()
    expect(tab.locator(".page").first.locator(".finding-mark")).to_contain_text(number)

    data = download.value.path().read_bytes()
    assert data == (folder / "build/1-1-x4.pdf").read_bytes()
    with pikepdf.open(BytesIO(data)) as pdf:
        assert (len(pdf.pages), pdf.Root.OutputIntents[0].S) == (4, "/GTS_PDFX")
        first = pdf.pages[0]
        assert float(first.TrimBox[0] - first.BleedBox[0]) == pytest.approx(8.5, abs=0.01)
        streams = [each for each in pdf.objects if isinstance(each, pikepdf.Stream)]
        assert sum(each.get("/ColorSpace") == "/DeviceCMYK" for each in streams) == 2
        forms = (each for each in streams if each.get("/Subtype") == "/Form")
        assert any(b"1 0 0 0 k" in each.read_bytes() for each in forms)
    text = "".join(page.get_textpage().get_text_range() for page in pdfium.PdfDocument(data))
    letters = "".join(filter(str.isalnum, text.lower()))
    for words in ("River Notes", "May 2027", "A bridge too near", "Ann Archer", "bridge at dawn"):
        assert words.lower().replace(" ", "") in letters
    assert "".join(filter(str.isalnum, PARAGRAPHS[-1].lower()))[-25:] in letters
    assert "yourname" not in letters

    # The next issue is started, and the first is opened again.
    tab.locator("#issue-menu").click()
    tab.get_by_role("menuitem", name="Start the next issue").click()
    tab.keyboard.press("Enter")
    expect(tab.locator("#target")).to_have_text("1-2")
    expect(tab.locator("#invitation")).to_be_visible()
    tab.locator("#issue-menu").click()
    tab.get_by_role("menuitemcheckbox", name="Issue 1-1").click()
    expect(tab.locator("#target")).to_have_text("1-1")


def editor_spot(editor, story):
    """A spot in a story's text, in shares of its first page, and the source line that is there."""
    outline = editor.state()["outline"]
    page = next(page for page in outline["pages"] if story in page["stories"])
    left, top, width, height = page["frames"][-1]
    x, y = left + width / 2, top + height / 2
    line = editor.json(f"/pages/{page['key']}/origin?x={x}&y={y}")["line"]
    return x / outline["width"], y / outline["height"], line


def test_an_upload_past_the_limit_or_without_the_secret_is_refused_unread(sitting):
    editor = sitting[2]
    status, refusal = editor.post("/edit/uploads?name=a.jpg", b"", Content_Length=str(10**9))
    assert (status, refusal["message"]) == (413, "that is more than 250 MB")
    assert editor.post("/edit/uploads?name=a.txt", b"Words.", secret="")[0] == 403
    assert editor.get("/edit/edition/file?name=../issues/magazine.yaml").status == 404
    assert editor.post("/edit/show", {"path": ".."})[0] == 422

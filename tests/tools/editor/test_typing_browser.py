"""Typing on the page and in the pane, in a real browser. The tests follow on from each other."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support import Magazine
from tests.tools.editor.acting import Editor
from tests.tools.preview.driving import browser_tab, until

MARKUP = "<img src=x onerror=alert(1)>"
WORDS = "Sappers crossed the river by night, and the café was déjà theirs."
TEXT = f"---\ntitle: The Bridge\n---\n\n{WORDS}\n\nThe end.\n"
BOX, PANE = "#in-place textarea", "#source-text"
# Ctrl with each key, before the server can have answered the first.
PRESS_AT_ONCE = """(target, keys) => [...keys].forEach((key) => {
  target.dispatchEvent(new KeyboardEvent("keydown", { key, ctrlKey: true, bubbles: true }));
})"""


def saved(text):
    return text.replace("\n", "\r\n").encode("cp1252")


def faulty():
    return saved(TEXT + f"\n::tabel[{MARKUP}]\n")


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    magazine = Magazine(tmp_path_factory.mktemp("typing") / "magazine")
    path = magazine.write("a.md", faulty())
    with browser_tab() as tab:
        now = SimpleNamespace(tab=tab, path=path, editor=Editor(path), faults=[])
        tab.on("pageerror", now.faults.append)
        tab.goto(now.editor.address)
        yield now
        now.editor.__exit__()


@pytest.fixture
def now(running):
    yield running
    assert not running.faults


def holds(now, data):
    until(lambda: now.path.read_bytes() == data)


def open_first_word(now, data):
    """Save the file, and double-click the start of its first paragraph once the pages show it."""
    now.path.write_bytes(data)
    digest = now.editor.json("/edit/source?file=issues/1-1/a.md")["digest"]
    state = now.editor.state(lambda state: digest in state["editor"]["digests"].values())
    outline, page = state["outline"], state["outline"]["pages"][0]
    left, top, *_ = page["frames"][1]
    paper = now.tab.locator(f'.page[data-key="{page["key"]}"] .paper')
    scale = paper.bounding_box()["width"] / outline["width"]
    paper.dblclick(position={"x": (left + 18) * scale, "y": (top + 6) * scale})
    expect(now.tab.locator(BOX)).to_be_focused()


def press(tab, name):
    tab.get_by_role("button", name=name, exact=True).click()


def test_a_problem_leads_to_its_line_though_no_build_has_succeeded(now):
    tab = now.tab
    if now.editor.state()["outline"]:  # another test came first
        now.editor.__exit__()
        now.path.write_bytes(faulty())
        now.editor = Editor(now.path)
        tab.goto(now.editor.address)
    tab.click("#problem-list .message")
    expect(tab.locator(PANE)).to_be_focused()
    expect(tab.locator(".numbered-rows > .error")).to_have_text(f"::tabel[{MARKUP}]")
    expect(tab.locator("#source option")).to_have_text(["a.md", "magazine.yaml"])
    assert not tab.locator("#source img, #problems img").count()
    for key in ("Control+Shift+End", "Delete", "Backspace", "Control+s"):
        tab.keyboard.press(key)
    holds(now, saved(TEXT))
    expect(tab.locator("#source [role=status]")).to_have_text("Saved")
    now.path.write_bytes(saved(TEXT + "\nMore.\n"))
    expect(tab.locator(PANE)).to_have_value(TEXT + "\nMore.\n")
    tab.keyboard.press("Escape")


def test_a_word_is_made_bold_in_place_and_that_is_undone_and_redone(now):
    tab = now.tab
    open_first_word(now, saved(TEXT))
    for key, start in (("b", "**Sappers** "), ("i", "***Sappers*** "), ("b", "*Sappers* ")):
        tab.keyboard.press(f"Control+{key}")
        assert tab.input_value(BOX) == WORDS.replace("Sappers ", start)
    tab.keyboard.press("Control+Enter")
    holds(now, changed := saved(TEXT.replace("Sappers", "*Sappers*")))
    expect(tab.locator(BOX)).to_be_hidden()  # until then, Undo may stand for an earlier step
    tab.locator("#viewport").evaluate(PRESS_AT_ONCE, "zy")
    expect(tab.locator("#notices")).to_contain_text("Redone: typing in a.md")
    assert now.path.read_bytes() == changed
    press(tab, "Undo typing in a.md")
    holds(now, saved(TEXT))
    expect(tab.locator("#redo")).to_be_enabled()
    tab.keyboard.press("Control+y")
    holds(now, changed)
    expect(tab.locator("#redo")).to_be_disabled()
    tab.keyboard.press("Control+z")
    holds(now, saved(TEXT))


def test_bold_and_italic_go_on_and_off_as_in_word(now):
    """A selection is between [ and ], and a caret is both."""
    cases = [
        ("a wo[]rd", "**", "a **[word]**"),
        ("a [word ]here", "*", "a *[word]* here"),
        ("a []", "**", "a **[]**"),
        ("a **[]**", "**", "a []"),
        ("a **word[]**", "**", "a **word**[]"),
        ("[**word**]", "**", "[word]"),
        ("**one [two], three**", "**", "**one** [two], **three**"),
        ("*[one] two*", "*", "[one] *two*"),
        ("_one [two]_", "*", "_one_ [two]"),
        ("**one [two] three**", "*", "**one *[two]* three**"),
        ("*one* [and] *two*", "*", "*one* *[and]* *two*"),
        ("[- one\n- two]", "**", "[- **one**\n- **two**]"),
    ]
    script = r"""async (cases) => {
      const { emphasise } = await import("/editor/emphasis.js");
      const area = document.body.appendChild(document.createElement("textarea"));
      const results = cases.map(([text, mark]) => {
        area.value = text.replace(/[[\]]/g, "");
        area.setSelectionRange(text.indexOf("["), text.indexOf("]") - 1);
        emphasise(area, mark);
        const { value, selectionStart: start, selectionEnd: stop } = area;
        return `${value.slice(0, start)}[${value.slice(start, stop)}]${value.slice(stop)}`;
      });
      area.remove();
      return results;
    }"""
    assert now.tab.evaluate(script, cases) == [result for *_, result in cases]


def test_typing_outlives_a_save_from_another_editor_and_both_are_kept(now):
    tab = now.tab
    open_first_word(now, saved(TEXT))
    tab.keyboard.type("Łódź")
    now.path.write_bytes(saved(theirs := TEXT.replace("The Bridge", "Ford\ndeck: <b>Wet</b>")))
    expect(tab.locator("#title")).to_contain_text("Ford")
    tab.keyboard.press("Control+s")
    expect(tab.locator(".versions td").first).to_contain_text("deck: <b>Wet</b>")
    expect(tab.locator(".versions td").last).to_contain_text("Łódź crossed")
    assert now.path.read_bytes() == saved(theirs)
    press(tab, "Keep both")
    press(tab, "Save as UTF-8")
    holds(now, theirs.replace("Sappers", "Łódź").replace("\n", "\r\n").encode())
    expect(tab.locator(BOX)).to_be_hidden()


def test_typing_outlives_a_slip_of_esc_a_reload_and_restarts_on_other_ports(now):
    tab, kept = now.tab, now.path.parents[2] / "build/unsaved"
    open_first_word(now, TEXT.encode())
    tab.keyboard.type("Miners")
    tab.keyboard.press("Escape")
    press(tab, "Bring it back")
    expect(tab.locator(BOX)).to_have_value(typed := WORDS.replace("Sappers", "Miners"))
    tab.reload()
    expect(tab.locator(BOX)).to_have_value(typed)
    assert tab.locator(BOX).evaluate("box => box.selectionStart") == len("Miners")
    until(lambda: any("Miners" in path.read_text() for path in kept.glob("*.json")))
    old, now.editor = now.editor, Editor(now.path)
    old.__exit__()
    assert now.editor.get("/state", secret=old.secret).status == 403

    other = tab.context.browser.new_page()
    other.goto(now.editor.address.replace(now.editor.secret, old.secret))
    expect(other.locator("#waiting")).to_contain_text("Open the whole address")
    other.goto(now.editor.address)
    expect(other.locator(BOX)).to_have_value(typed)
    other.close()

    tab.fill(BOX, typed := f"{typed} Typed while it was stopped.")
    press(tab, "Carry on at the new address…")
    tab.get_by_label("Address", exact=True).fill(now.editor.address)
    press(tab, "Carry on")
    tab.wait_for_url(f"{now.editor.address}**")
    expect(tab.locator(BOX)).to_have_value(typed)
    now.path.unlink()
    press(tab, "Save")
    press(tab, "Write it again")
    until(lambda: not list(kept.glob("*")))
    assert now.path.read_text() == TEXT.replace(WORDS, typed)


def test_the_numbered_rows_of_a_long_text_follow_every_edit(now):
    wrong = now.tab.evaluate("""async () => {
      const box = (await import("/editor/numbered.js")).numberedBox({});
      const lines = [], wrong = [];
      const edits = [[0, 0, 700], [149, 3, 1], [10, 1, 1], [300, 0, 400], [99, 500, 2],
                     [9999, 0, 1], [0, 0, 1], [0, 9999, 1]];
      for (const [n, [at, cut, added]] of edits.entries()) {
        lines.splice(at, cut, ...Array.from({ length: added }, (_, k) => `${n} ${k}`));
        box.setText(lines.join("\\n"));
        const rows = [...box.element.querySelectorAll("p")].map((row) => row.textContent);
        if (String(rows) !== String(lines)) wrong.push(n);
      }
      return wrong;
    }""")
    assert wrong == []

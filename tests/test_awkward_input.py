"""What authors really type, followed from the file to the page, or to the message."""

import pytest

from pipeline import render, source
from pipeline.support.diagnostics import Report
from tests.support import Magazine, article, picture
from tests.workbooks import ods, xlsx

FRONT = """tables:
  scalars:
    caption: Contest #116
    header: [3:1, 0145, 13.50, +1, NO, 1E5]
    rows: [[a, b, c, d, e, f]]
    notes:
      - G.I.: Anvil of Victory
      - '44 was worse
      - *Panzer* Leader
      - [8.3] Supply
      - >6 misses
      - &c and more
      - !Attack now
      - Rules apply (EXC: the crew)
      - on Board 4: {SAN: 3}
      - Take Exit #1. By 0800
"""
FROM_YAML = [
    *("Contest #116", "3:1 0145 13.50 +1 NO 1E5", "G.I.: Anvil of Victory", "’44 was worse"),
    *("Panzer Leader", "[8.3] Supply", ">6 misses", "&c and more", "!Attack now"),
    *("Rules apply (EXC: the crew)", "on Board 4: {SAN: 3}", "Take Exit #1. By 0800"),
]
AS_TYPED = [
    *("(c) (r) +-1 1..6", "1776. It was", ">6 is a miss", "[8.3]: Supply", "[8.3](a)"),
    *("2*3*4 and 75* and 88*", "$9.00 and $14.00", "{{ x }} {SAN: 3} [ELR: 4] <unit name>"),
]
FROM_MARKDOWN = {
    **{text: text for text in AS_TYPED},
    "In '44 give 'em a 5\" gun": "In ’44 give ’em a 5″ gun",
    "1. Move\n2. Fire\n2. Rout\n7. Rally": "1. Move 2. Fire 2. Rout 7. Rally",
    "Then:\n\n    An *indented* paragraph": "An indented paragraph",
    "Hex | Cost\n---|---\nWoods | 2\nDouble in snow": "Hex Cost Woods 2 Double in snow",
    "Unit\tRange\nMortar\t13": "Unit Range Mortar 13",
}


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    """Saved as Notepad saves it, in a folder with a space and an accent."""
    magazine = Magazine(tmp_path_factory.mktemp("awkward") / "Mein Büro")
    body = "\n\n".join(["Mine[^1]", *FROM_MARKDOWN, "::table[scalars]", "[^1]: First note."])
    text = f"\n\n---\nTitle: Köln\t\n{FRONT}...\n{body}\n"
    magazine.write("a.md", text.replace("\n", "\r\n").encode("utf-16"))
    second = article("Café", "Yours[^1]\n\n![Ferry](my fähre.png)\n\n[^1]: Second “note”.")
    magazine.write("b é.md", second.replace("\n", "\r").encode("cp1252"))
    magazine.write("my fähre.png", picture())
    magazine.order("a.md", "{file: b é.md, start: new-page}")
    return magazine.build()


@pytest.mark.parametrize("text", [*FROM_YAML, *FROM_MARKDOWN.values()])
def test_it_prints_as_the_author_meant(printed, text):
    assert printed.codes == []
    assert text in printed.text.replace("1 First note. ", "")


def test_each_article_keeps_its_own_footnote_and_picture(printed):
    assert (printed.pages_with("First note"), printed.pages_with("Second “note”")) == ([1], [2])
    assert [area.page for area in printed.pictures] == [2]


CLEAN = [["Unit", "Cost"], ["Jäger", "1.5"], ["Guns", "2"]]
SHEETS = {
    "semicolons.csv": "Prices\n\nUNIT;cost\n;\nJäger;1,5\nGuns;2\n".encode("cp1252"),
    "book.xlsx": xlsx({"S": [["Prices"], [], CLEAN[0], ["Jäger", (1.5, "0.0")], CLEAN[2]]}),
    "book.ods": ods({"S": [CLEAN[0], [], ["Jäger", (1.5, "1,5")], CLEAN[2]]}),
}


@pytest.mark.parametrize("name", SHEETS)
def test_a_spreadsheet_adds_up_however_it_was_saved(magazine, name):
    magazine.write(name, SHEETS[name])
    front = f"tables: {{t: {{data: {name}, select: [Unit, Cost], totals: sum}}}}"
    printed = magazine.print("::table[t]", front)
    assert printed.codes == [] and "Jäger 1.5 Guns 2 Total 3.5" in printed.text.replace(",", ".")


def card(keys):
    return f"scenarios:\n  s:\n    title: S\n    {keys}"


COUNTER = "counters: {rifles: {factors: 1-1}}"
RECORD = "tables: {t: {type: win-loss, data: FILE}}"
# Front matter from line 3, the text, and the one problem: its severity, file, line and words.
SAID = [
    ("tables: {t: {rows: [[Armor, 1,200, 32]]}}", "", "error a.md:3", "1,200"),
    (
        "figures: {f: {file: a.png, caption: Guns, Germs}}",
        "::figure[f]",
        "error a.md:3",
        "Guns, Germs",
    ),
    ("deck: A\ndeck: B", "", "error a.md:4", "lines 3 and 4"),
    ("dekc: A", "", "error a.md:3", 'Did you mean "deck"?'),
    (COUNTER, ":counter[rifles] :counter[rifels]", "error a.md:6", 'Did you mean "rifles"?'),
    ("", ":game[WS&M]", "error a.md:6", 'Did you mean "WS&IM"?'),
    ("games: [WS&M]", "", "warning a.md:3", 'Did you mean "WS&IM"?'),
    ("", "## Supply\n\n:ref[suply]", "error a.md:8", 'Did you mean "supply"?'),
    (card("date: 1944-06-31"), "::scenario[s]", "error a.md:6", "a date that exists"),
    (card("date: 3/12/41"), "::scenario[s]", "error a.md:6", "3 December or 12 March"),
    (RECORD.replace("FILE", "dated.csv"), "::table[t]", "error dated.csv:2", "spreadsheet changed"),
    (RECORD.replace("FILE", "near.csv"), "::table[t]", "warning near.csv:4", "Night Fery"),
    ("", "![A map](A.PNG)", "warning a.md:6", "letter case"),
    ("", "![A map](.\\a.png)", "warning a.md:6", "backslash"),
    ("", "- 1 for woods", "warning a.md:6", '"-1"'),
    ("", "+ 1 to the die", "warning a.md:6", '"+1"'),
    ("", "A | B\n---|---\n1 | 2 | 3", "warning a.md:8", "All are printed"),
    ("", "Text.\n\n[^1]: Never called.", "warning a.md:8", "never called"),
    ("", "One line,\nand 戦.", "error a.md:7", "U+6226"),
]


@pytest.mark.parametrize(("front", "body", "where", "words"), SAID)
def test_what_cannot_be_printed_as_meant_is_said_once(magazine, front, body, where, words):
    magazine.write("../games.yaml", "WS&IM: Wooden Ships & Iron Men")
    magazine.write("a.png", picture())
    magazine.write("dated.csv", "scenario,record\nDawn,9-Oct\n")
    magazine.write(
        "near.csv", "scenario,record\nNight Ferry,1-0\nnight  FERRY,1-0\nNight Fery,1-0\n"
    )
    report = Report()
    job = source.read(magazine.write("a.md", article("T", body, front)), report)
    render.prepare(render.RenderContext.of(job, report))
    (found,) = report.diagnostics
    assert f"{found.severity} {str(found.place).removeprefix('issues/1-1/')}" == where
    assert words in f"{found.message} {found.hint}"


def test_surplus_cells_are_printed(magazine):
    assert "Woods 2 halved" in magazine.print("Hex | Cost\n---|---\nWoods | 2 | halved").text


def test_a_key_under_a_bare_file_name_is_shown_the_long_form(magazine):
    magazine.write("a.md", article("T", "Words."))
    magazine.order("a.md\n    start: right")
    found = magazine.build().only("yaml-indent")
    assert found.place.line == 3 and '"- file: a.md"' in found.hint


def test_a_no_break_space_after_the_hashes_still_makes_a_subhead(magazine):
    printed = magazine.print("Words.\n\n##\xa0The Ford\n\nMore words.")
    assert "#" not in printed.text and "the ford" in printed.text.lower()

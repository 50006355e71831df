"""Publishing an issue, and what later issues print from the catalogue."""

import csv
import json
import re
import shutil

import pytest

from pipeline.catalogue import reading
from tests.catalogue.support import read, shelve
from tests.components.departments.support import assert_in_order, checked, department, faults
from tests.support import FACTS, Magazine, article, prose, run

BRIDGE = """
author: Ann Able
games: RC
types: S
tables: {crt: {caption: Results, rows: [[a, b], [1, 2]]}}
scenarios: {dawn: {title: Dawn Patrol, turns: 6, victory: Hold the bridge.}}
"""


def item(title, words):
    return f'::: item {{title="{title}" by="Cy Cole" games=MD}}\n{prose(words, words)}\n:::\n\n'


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    magazine = Magazine(tmp_path_factory.mktemp("published"))
    body = f"{prose(1900)}\n\n::table[crt]\n\n::scenario[dawn]\n\n{prose(300, 1)}"
    shelve(magazine, {"1-1/bridge.md": article("Holding the Bridge", body, BRIDGE)})
    items = item("Smoke Screens", 900) + item("Night Moves", 700)
    magazine.write("clinic.md", article("The Clinic", items, "author: The Staff"))
    magazine.write("card.md", article("Reader Card", prose(80)))
    magazine.order("{file: bridge.md, jump_after: 1}", "clinic.md", "{insert: [card.md]}")
    magazine.write("notes.txt", "Not ours to touch.")
    done = run("publish", magazine.folder, "-j", 1)
    assert done.exit_code == 0, done.stderr
    return magazine


@pytest.fixture
def later(published, tmp_path):
    return Magazine(shutil.copytree(published.root, tmp_path / "later"))


def test_every_indexed_title_is_on_its_indexed_page(published):
    printed = published.build(cache=True)
    folios = [page.folio for page in printed.edition.flatplan.pages]
    found, problems = read(published, {})
    pieces = {p.title: p for entry in found.entries for p in (entry, *entry.scenarios)}
    assert (len(pieces), problems) == (6, [])
    for title, piece in pieces.items():
        assert folios.index(piece.page) + 1 in printed.pages_with(title), title
    (jump,) = (jump for jump in printed.edition.flatplan.jumps if "bridge" in jump.story)
    first, rest = pieces["Holding the Bridge"].pages
    assert (first, rest.partition("-")[0]) == (jump.origin, jump.target)
    assert pieces["Reader Card"].pages == ("I-1",)
    assert pieces["Smoke Screens"].page != pieces["Night Moves"].page
    ends = (pieces[title].pages[-1].rpartition("-")[2] for title in ("Night Moves", "The Clinic"))
    assert len(set(ends)) == 1
    assert (pieces["Night Moves"].authors, pieces["Night Moves"].games) == (("Cy Cole",), ("MD",))


def test_publishing_again_shows_what_changed_and_asks_for_force(later):
    record = later.folder / "published.json"
    before = record.read_text()
    assert "nothing has changed" in run("publish", later.folder, "-j", 1).stderr
    later.write("card.md", article("Reply Card", prose(80)))
    assert "Reader Card" in run("index", later.root, "--format", "csv").stdout
    done = run("publish", later.folder, "-j", 1)
    assert (done.exit_code, record.read_text()) == (1, before)
    assert_in_order(done.stderr, ["card.md: title: Reader Card → Reply Card", "--force"])
    others = {path: path.read_bytes() for path in later.folder.iterdir() if path != record}
    assert run("publish", later.folder, "-j", 1, "--force").exit_code == 0
    assert set(record.read_text().split("\n")) - set(before.split("\n")) == {
        '      "title": "Reply Card",'
    }
    assert all(path.read_bytes() == data for path, data in others.items())


def test_a_record_that_cannot_be_read_is_an_error(later):
    record = later.folder / "published.json"
    sound = record.read_text()
    record.write_text(newer := json.dumps({"format": 2, "pieces": []}, indent=1))
    assert read(later, {}) == (None, ["error format 1-1/published.json:2"])
    done = run("publish", later.folder, "-j", 1, "--force")
    assert (done.exit_code, record.read_text()) == (1, newer)
    record.write_text(sound.replace('  "number"', '<<<<<<< ours\n  "number"', 1))
    assert read(later, {}) == (None, ["error bad-record 1-1/published.json:4"])
    assert run("publish", later.folder, "-j", 1, "--force").exit_code == 0
    assert record.read_text() == sound


def test_a_later_issue_cites_lists_and_corrects_it(later):
    text = (
        "See :ref[1-1/bridge.md], :ref[1-1/bridge/crt], :ref[0-1/RC] and page "
        ":page[1-1/clinic.md/item-2], or just :page[1-1/bridge.md]{show=number}. "
        "Also :ref[1-2/i.md]."
        "\n\n::previously{limit=2}"
    )
    shelve(
        later,
        {
            "archive.txt": "0-1 (reprint): RC - H\n0-2 (sold out): RC - V; TLD - A\n0-3: MD - Q",
            "1-2/a.md": article("Amends", text, "games: RC\ncorrects: 1-1/bridge.md"),
            "1-2/b.md": department("back-issues", title="For Sale"),
            "1-2/i.md": department("volume-index", "{by: [game, scenarios]}", "Index"),
            "1-2/issue.yaml": "running_order: [a.md, b.md, i.md]",
            "1-3/a.md": "A later issue, which is not yet fit to be read.",
        },
    )
    found, _ = read(later, {"1-3/a.md": article("Soon")})
    page = {entry.title: entry.page for entry in found.entries}
    table = next(entry for entry in found.entries if entry.exhibits).exhibits["crt"]
    later.write("../1-3/a.md", "Not yet fit to be read.")
    printed = later.build(later.root / "issues" / "1-2")
    assert printed.codes == []
    words = re.sub(r"\s+", " ", printed.text)
    for phrase in (
        "“Holding the Bridge” (Vol. 1, No. 1, page 1)",
        f"Table 1 of “Holding the Bridge” (Vol. 1, No. 1, page {table.page})",
        f"Vol. 0, No. 1 and page {page['Night Moves']} of Vol. 1, No. 1, or just 1. Also “Index”",
        "And 1 more, back to 0-1.",
        "RC – S corrected in 1-2",
        "marks a reprint",
        "Q Questions",
        "Dawn Patrol",
    ):
        assert phrase.replace(" ", "") in words.replace(" ", ""), phrase
    assert words.count("Corrected in 1-2, p. 1") == 2  # in the box, and in the volume index
    assert "TLD" not in words


def test_the_survey_of_1983_gives_its_percentages(magazine):
    rows = list(csv.DictReader((FACTS / "contents-survey-1983.csv").read_text().splitlines()))
    issues, leads = [[] for _ in range(21)], iter(range(21))
    for n, row in sorted(enumerate(rows), key=lambda pair: pair[1]["featured"]):
        first = next(leads) if row["featured"] == "1" else n
        for step in range(int(row["issues"])):
            at = 0 if row["featured"] == "1" and not step else 99
            issues[(first + step) % 21].insert(at, f"G{n} - S")
    pasted = "".join(f"17-{n}: {'; '.join(games)}\n" for n, games in enumerate(issues, 1))
    games = "".join(f'G{n}: "{row["title"]}"\n' for n, row in enumerate(rows))
    shelve(magazine, {"archive.txt": pasted, "games.yaml": games})
    printed = magazine.print("", "layout: contents-survey")
    assert printed.codes == []
    words = "".join(printed.text.split())
    for row in rows:
        line = row["title"] + "★" * int(row["featured"]) + row["issues"] + row["printed_percent"]
        assert line.replace(" ", "") + "%" in words.replace("’", "'"), row


def test_a_build_that_uses_none_of_it_leaves_the_past_unread(magazine, monkeypatch):
    monkeypatch.setattr(reading, "gather", lambda *_: pytest.fail("the catalogue was read"))
    monkeypatch.setattr(
        reading.folders, "issue_folders", lambda *_: pytest.fail("issues were listed")
    )
    body = "## 28/110\n\n::: item {#a/b}\nSee :ref[a/b] and :page[b.md/part].\n:::"
    magazine.write("a.md", article("A", body))
    magazine.write("b.md", article("B", "## Part\n\nText."))
    assert checked(magazine.folder)[1].codes == []


@pytest.mark.parametrize(
    ("body", "front", "fault", "hint"),
    [
        (":ref[1-1/brige.md]", "", "error unknown-reference", '"1-1/bridge.md"?'),
        (":ref[1-7/bridge.md]", "", "error unknown-reference", '"1-1/bridge.md"?'),
        (":ref[1-2/draft.md]", "", "warning unknown-page", "publish issues/1-2"),
        (":page[1-2/draft.md]", "", "error unknown-page", "publish issues/1-2"),
        (":page[1-1/bridge.md]{show=all}", "", "error bad-option", "show=number"),
        ("Text.", "corrects: 1-1/clinik.md", "warning unknown-reference", '"1-1/clinic.md"?'),
        ("::previously", "", "error bad-value", "::previously[RC]"),
        ("::previously[Midwey]", "", "error unknown-name", '"Midway"?'),
        ("::previously[TLD]", "", "warning no-rows", "Take out"),
        ("::previously[RC]{limit=0}", "", "error bad-option", "all"),
        ("::: item {games=WSIN}\nText.\n:::", "", "warning unknown-game", '"WSIM"?'),
        ("::: item {types=Z}\nText.\n:::", "", "warning unknown-type", "The types"),
        ("::: item {auther=Al}\nText.\n:::", "", "error unknown-option", '"author"?'),
        ("", "layout: back-issues\ndata: {volumes: soon}", "error bad-value", "17-20"),
        ("", "layout: volume-index\ndata: {by: autor}", "error bad-value", '"author"?'),
        ("", "layout: contents-survey\ndata: {volumes: 9}", "warning no-rows", "archive.txt"),
    ],
)
def test_faults(later, body, front, fault, hint):
    shelve(later, {"1-2/draft.md": article("Draft"), "1-3/a.md": article("A", body, front)})
    _, printed = checked(later.root / "issues" / "1-3")
    assert [found.rpartition(" ")[0] for found in faults(printed)] == [fault]
    assert hint in printed.report.diagnostics[0].hint

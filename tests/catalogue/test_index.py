"""The catalogue of issues that are not yet published, its groupings, and `hexpress index`."""

import json

import pytest

from pipeline import catalogue
from pipeline.catalogue.folders import skim
from pipeline.catalogue.record import items_in, summary_of
from pipeline.source import Games, Magazine
from pipeline.source.article import read_article
from pipeline.source.context import Source
from pipeline.support.diagnostics import Report
from tests.catalogue.support import lines, read, shelve
from tests.support import article, run

ITEM = '::: item {title="Smoke *Screens*" by="Cy Cole" games=MD types=V}\nText.\n:::'
RUN = {
    "archive.txt": "1-1: TLD - H; Games Guide",
    "2-1/issue.yaml": "date: 2027-01\nrunning_order: [cover, b.md, {insert: [{file: a.md}]}]",
    "2-1/a.md": article(
        "The Bridge",
        ITEM,
        """
        author: Ann B. Able
        games: [RC, WSIM]
        types: S
        series: The Clinic
        tables: {broken: [}
        scenarios:
          zulu: {title: Zero Hour, turns: never}
          dawn: {title: The Dawn, id: G1, designer: Di van Dyke}
        """,
    ),
    "2-1/b.md": article("Contest 12", front="layout: contest\ngames: TLD\ntypes: Q"),
    "2-1/unused.md": article("Left Out", front="games: B-17"),
    "3-1/issue.yaml": "featured: MD",
    "3-1/a.md": article("Errata", front="author: A. Able\ngames: RC\ncorrects: 2-1/a.md"),
    "3-1/b.md": article("Carriers", front="author: ANN B ABLE\ngames: MD\nseries: clinic"),
    "drafts/a.md": article("Not in the Run", front="games: RC"),
}


@pytest.fixture
def root(magazine):
    magazine.settings("authors: {Ann B. Able: [A. Able]}")
    shelve(magazine, RUN)
    return magazine.root


def titles(headings):
    return [(heading.title, [entry.title for entry in heading.entries]) for heading in headings]


def test_unpublished_issues_are_indexed_from_their_front_matter(root):
    done = run("index", root)
    assert (done.exit_code, done.stderr) == (0, "")
    assert done.stdout.splitlines() == [
        "1-1: TLD - H; Games Guide",
        "2-1: TLD - Q; RC - S (corrected in 3-1); WS&IM - S (corrected in 3-1); MD - V",
        "3-1: MD; RC",
    ]
    _, issue, _ = json.loads(run("index", root, "--format", "json").stdout)
    contest, bridge, item = issue["entries"]
    assert (issue["state"], issue["year"], contest["contest"]) == ("unpublished", 2027, "12")
    assert (bridge["pages"], bridge["corrected_by"][0]["title"]) == ([], "Errata")
    assert (item["title"], item["within"]) == ("Smoke Screens", "The Bridge")


def test_the_groupings_file_without_the(magazine, root):
    found, _ = read(magazine, {})
    assert titles(catalogue.by_game(found)) == [
        ("The Longest Day", ["", "Contest 12"]),
        ("Midway", ["Smoke Screens", "Carriers"]),
        ("River Crossing", ["The Bridge", "Errata"]),
        ("Wooden Ships & Iron Men", ["The Bridge"]),
    ]
    assert titles(catalogue.by_author(found)) == [
        ("Able, Ann B.", ["The Bridge", "Errata", "Carriers"]),
        ("Cole, Cy", ["Smoke Screens"]),
        ("van Dyke, Di", ["The Dawn"]),
    ]
    assert titles(catalogue.by_scenario(found))[0] == ("River Crossing", ["The Dawn", "Zero Hour"])
    assert titles(catalogue.by_contest(found)) == [("The Longest Day", ["Contest 12"])]
    assert titles(catalogue.by_series(found)) == [("The Clinic", ["The Bridge", "Carriers"])]


@pytest.mark.parametrize(
    ("options", "listed"),
    [
        (["--game", "wsim"], ["2-1: WS&IM - S (corrected in 3-1)"]),
        (["--game", "Midway", "--game", "TLD", "--volumes", "3-"], ["3-1: MD"]),
        (["--author", "cole"], ["2-1: MD - V"]),
        (["--author", "A. Able", "--volumes", "3"], ["3-1: MD; RC"]),
        (["--type", "history,V"], ["1-1: TLD - H", "2-1: MD - V"]),
        (["--game", "B-17"], []),
    ],
)
def test_narrowing(root, options, listed):
    done = run("index", root, *options)
    assert (done.exit_code, done.stdout.splitlines()) == (0, listed)


@pytest.mark.parametrize(
    ("options", "hint"),
    [
        (["--game", "Midwey"], '"Midway"?'),
        (["--author", "Cy Coal"], '"Cy Cole"?'),
        (["--type", "varient"], '"Variant"?'),
        (["--volumes", "3-1"], '"17-20"'),
        (["--format", "jsn"], '"json"?'),
    ],
)
def test_what_cannot_be_asked_for_is_wrong_usage(root, options, hint):
    done = run("index", root, *options)
    assert (done.exit_code, done.stdout) == (2, "")
    assert hint in done.stderr


def test_an_error_leaves_the_last_index_as_it_was(magazine, root):
    target = root / "out.csv"
    run("index", root, "-o", target)
    written = target.read_text()
    assert written.startswith("volume,number,title")
    _, faults = read(magazine, {"3-1/b.md": "---\ndeck: No title\n---\n", "2-1/b.md": b"%PDF-"})
    assert faults == ["error not-text 2-1/b.md:1", "error missing-key 3-1/b.md:2"]
    assert (run("index", root, "-o", target).exit_code, target.read_text()) == (1, written)


def test_names_that_are_nearly_alike_are_queried_until_they_are_settled(magazine):
    names = ("Rex A. Martin", "Rex Martin", "Jon Mishcon", "Jon Mishcom", "Roy Martin")
    sheet = {"archive.csv": "issue,title,author\n" + "".join(f"1-1,T,{n}\n" for n in names)}
    found, faults = read(magazine, sheet)
    assert faults == ["warning near-match archive.csv:3", "warning near-match archive.csv:5"]
    assert len(catalogue.by_author(found)) == 5
    magazine.settings("authors:\n  Rex A. Martin: Rex Martin\n  Jon Mishcon: []\n  Jon Mishcom: []")
    found, faults = read(magazine, sheet)
    assert (len(catalogue.by_author(found)), faults) == (4, [])


def test_folders_overrule_the_archive_unless_they_have_no_articles(magazine):
    files = {
        "archive.txt": "2-1: RC - S\n2-3/4: RC - V",
        "2-1/issue.yaml": "date: 1990",
        "2-3-4/a.md": article("Double", front="games: MD\ncorrects: 2-1/Nothing"),
    }
    found, faults = read(magazine, files)
    assert (lines(found), found.issues[0].date.year) == (["2-1: RC - S", "2-3/4: MD"], 1990)
    assert faults == [
        "warning unknown-reference 2-3-4/a.md:4",
        "warning duplicate-issue archive.txt:2",
    ]
    _, faults = read(magazine, {"other/issue.yaml": "volume: 2\nnumber: 1"})
    assert "error duplicate-issue 2-1/issue.yaml:1" in faults


def test_stock(magazine):
    magazine.settings("in_stock: [1-2 to 3]\nreprints: 2\nout_of_stock: [2-2, 9-9]")
    pasted = "1-1: RC\n1-2: RC\n2-1: RC\n2-2: RC\n3-6: RC\n4-1 (reprint): RC\n4-2: RC"
    found, faults = read(magazine, {"archive.txt": pasted, "5-1/issue.yaml": "stock: yes"})
    stock = " ".join(issue.stock for issue in found.issues)
    assert stock == "out in reprint out in reprint out in"
    assert faults == ["warning unknown-issue magazine.yaml:4"]


@pytest.mark.parametrize(
    "front",
    [
        "title: Fire & Movement, Part 2\n\nauthors: [Ann B. Able, Bo O'Hara]\ngames: [WS&IM, 1776]",
        "title: 'Odds: 3:1'\nauthor: Ann # who else\ntypes: S, V",
        "short_title: &name Odds\ntitle: *name\ndeck: >\n  Two\n  lines",
        "counters:\n  a: {id: 1}\n# A remark.\nauthors:\n- Ann\n- Bo\ntitle: Late",
        "title: Zoë’s Turn[^a]",
    ],
)
@pytest.mark.parametrize("body", [ITEM, "Café.\n\n---\n\n[^a]: A note."])
@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8", "\n"), ("cp1252", "\r\n"), ("utf-16", "\n")]
)
def test_skimming_reads_front_matter_as_a_build_does(tmp_path, front, body, encoding, end):
    def indexed(found):
        items = [node.line for _, node in items_in(found)]
        return summary_of(found, Games(), ""), found.place_of("title"), items

    text = f"---\n{front}\n---\n{body}"
    (path := tmp_path / "a.md").write_text(text, encoding, newline=end)
    whole = read_article(text, Magazine(), Games(), Source("a.md", Report()))
    assert indexed(skim(path, Source("a.md", Report()))) == indexed(whole)

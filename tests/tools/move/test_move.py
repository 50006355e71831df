"""`hexpress move`, judged by the files that it leaves."""

import errno
import os
import signal
from itertools import count, cycle
from pathlib import Path

import pytest

from tests import support
from tests.support import article, picture
from tests.workbooks import xlsx

A = "issues/1-1/a.md"
NEXT = "running_order:\n  - z.md\n"


def drawing(href):
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 60">'
        f'<image href="{href}" width="90" height="60"/></svg>'
    )


def contents(root):
    return {
        path.relative_to(root).as_posix(): path.read_bytes() if path.is_file() else None
        for path in root.rglob("*")
    }


def files(folder):
    return {name for name, data in contents(folder).items() if data is not None}


@pytest.fixture
def run(magazine, monkeypatch):
    monkeypatch.chdir(magazine.root)
    magazine.write("a.md", article("A", "Words."))
    magazine.write("b.md", article("B", "Words."))
    magazine.order("a.md", "b.md")
    magazine.write("../1-2/z.md", article("Z", "Words."))
    magazine.write("../1-2/issue.yaml", NEXT)
    return support.run


@pytest.fixture
def illustrated(magazine):
    front = """
        art: art/opener.png
        tables:
          losses: {data: data/losses.csv}
        """
    body = "![Map](<art/my map.svg>)\n\n![Both](both.png)\n\n![Flag](../art/flag.png)\n\n"
    magazine.write("a.md", article("A", body + "::table[losses]", front))
    magazine.write("b.md", article("B", "![Both](both.png)"))
    magazine.write("art/my map.svg", drawing("scans/sheet%201.png"))
    magazine.write("data/losses.csv", "Unit,Picture\nGuns,![Gun](gun.png)\n")
    for name in ("art/opener", "art/scans/sheet 1", "both", "../art/flag", "data/gun", "spare"):
        magazine.write(f"{name}.png", picture())


def errors(run, issue):
    return [line for line in run("check", issue).stderr.splitlines() if ": error:" in line]


def test_art_and_data_travel_to_another_issue_the_pool_and_back(magazine, run, illustrated):
    before = contents(magazine.folder)
    result = run("move", A, "1-2")
    assert "Copied issues/1-1/both.png to issues/1-2/both.png (issues/1-1/b.md" in result.stderr
    assert set(contents(magazine.folder)) == {"b.md", "both.png", "spare.png", "issue.yaml"}
    taken = {"a.md", "art/opener.png", "art/my map.svg", "art/scans/sheet 1.png", "both.png"}
    taken |= {"data/losses.csv", "data/gun.png"}
    assert files(magazine.root / "issues/1-2") == taken | {"z.md", "issue.yaml"}
    assert errors(run, "issues/1-1") == errors(run, "issues/1-2") == []
    assert run("move", "issues/1-2/a.md", "pool").exit_code == 0
    assert files(magazine.root / "issues/pool") == taken
    assert (magazine.root / "issues/1-2/issue.yaml").read_text() == NEXT
    assert run("move", "issues/pool/a.md", "issues/1-1/").exit_code == 0
    order = b"running_order:\n  - b.md\n  - a.md\n\n"
    assert contents(magazine.folder) == before | {"issue.yaml": order}


def test_a_dry_run_says_the_same_and_changes_nothing(magazine, run, illustrated):
    before = contents(magazine.root)
    said = run("move", A, "1-2", "--dry-run").stderr
    assert contents(magazine.root) == before
    said = said.replace("Would move", "Moved").replace("Would copy", "Copied")
    assert said == run("move", A, "1-2").stderr + "Nothing was changed.\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("issue.yaml", "covers: {art: x.png}\nrunning_order: [a.md, b.md]"),
        ("../magazine.yaml", "title: T\nhouse_ads: [1-1/x.png]"),
        ("../pool/p.md", article("P", "![X](../1-1/x.png)")),
        ("unlisted.md", "No front matter, but ![X](x.png)"),
    ],
)
def test_a_file_that_anything_else_needs_is_copied(magazine, run, name, text):
    magazine.write("a.md", article("A", "![X](x.png)"))
    magazine.write("x.png", picture())
    magazine.write(name, text)
    run("move", A, "1-2")
    assert "x.png" in files(magazine.folder) & files(magazine.root / "issues/1-2")


def test_a_clash_is_renamed_and_every_path_to_it_is_mended(magazine, run):
    body = "See x.png.\n\n![x.png](x.png)\n\n![D][d]\n\n![Own](../1-1/y.png)\n\n[d]: d.svg"
    magazine.write("a.md", article("A", body, "art: 'x.png'").replace("\n", "\r\n"))
    magazine.write("d.svg", drawing("x.png"))
    magazine.write("../1-2/d.svg", drawing("x.png"))
    magazine.write("x.png", picture())
    magazine.write("y.png", picture())
    theirs = magazine.write("../1-2/X.png", picture(colour="red"))
    run("move", A, "1-2")
    found = contents(theirs.parent)
    body = "See x.png.\n\n![x.png](x-2.png)\n\n![D][d]\n\n![Own](y.png)\n\n[d]: d-2.svg"
    assert found["a.md"].decode() == article("A", body, "art: 'x-2.png'").replace("\n", "\r\n")
    assert (found["X.png"], found["x-2.png"]) == (picture(colour="red"), picture())
    assert (found["d.svg"], found["d-2.svg"]) == tuple(
        drawing(name).encode() for name in ("x.png", "x-2.png")
    )


def test_a_workbook_brings_its_pictures_unless_one_would_need_a_new_name(magazine, run):
    magazine.write("a.md", article("A", "::table[t]", "tables: {t: {data: t.xlsx}}"))
    magazine.write("t.xlsx", xlsx({"Units": [["Unit", "Face"], ["Guns", "![Gun](x.png)"]]}))
    magazine.write("x.png", picture())
    magazine.write("../1-2/x.png", picture(colour="red"))
    assert '"x.png" would have to become "x-2.png"' in run("move", A, "1-2").stderr
    run("move", A, "pool")
    assert files(magazine.root / "issues/pool") == {"a.md", "t.xlsx", "x.png"}


def test_a_path_is_mended_when_the_article_leaves_its_subfolder(magazine, run):
    magazine.write("features/f.md", article("F", "![A](../../art/a%20b.png)\n\n![B](../b.png)"))
    magazine.write("../art/a b.png", picture())
    magazine.write("b.png", picture())
    (magazine.root / "issues/1-2/issue.yaml").unlink()
    run("move", "issues/1-1/features/f.md", "1-2")
    text = (magazine.root / "issues/1-2/f.md").read_text()
    assert text == article("F", "![A](../art/a%20b.png)\n\n![B](b.png)")
    assert errors(run, "issues/1-2") == []


def test_an_article_with_errors_takes_its_files(magazine, run):
    front = "---\nfigurs:\n  m: my map.png\ntables: {t: {data: t.csv}\n# not: old.png\n---\n"
    magazine.write("a.md", front + "![X](x.png)\n\n![Gone](gone.png)\n")
    for name in ("my map.png", "x.png", "t.csv", "old.png"):
        magazine.write(name, "A,B\n")
    assert run("move", A, "pool").exit_code == 0
    assert files(magazine.root / "issues/pool") == {"a.md", "my map.png", "x.png", "t.csv"}


LEAVING = [
    (
        "title: G.I.: Anvil\nrunning_order:\n# first\n- 'a.md'  # lead\n\n# last\n- b.md",
        "title: G.I.: Anvil\nrunning_order:\n# first\n# lead\n\n# last\n- b.md",
    ),
    (
        "running_order:\n\t- b.md\n\t- file: a.md\n\t  # why\n\t  start: right # so\nextent: 8\n",
        "running_order:\n\t- b.md\n\t# why\n\t# so\nextent: 8\n",
    ),
    (
        "running_order:\n  -\n    start: left\n    file: a.md\n  - b.md\n",
        "running_order:\n  - b.md\n",
    ),
    ("running_order: [a.md, b.md] # all\n", "running_order: [b.md] # all\n"),
    ('running_order: [ b.md, {file: "a.md", start: left} ]', "running_order: [ b.md ]"),
    ("running_order: [cover,a.md,b.md]", "running_order: [cover,b.md]"),
    (
        "running_order: [\n  cover,  # one, two\n  a.md,\n  b.md,\n]\n",
        "running_order: [\n  cover,  # one, two\n  b.md,\n]\n",
    ),
    (
        "running_order: [\n  b.md,  # b\n  a.md  # a\n]\n",
        "running_order: [\n  b.md  # b\n  # a\n]\n",
    ),
    ("running_order:\n  - insert: [b.md, a.md]\n", "running_order:\n  - insert: [b.md]\n"),
    ("running_order:\n  - insert:\n    - a.md\n  - b.md\n", "running_order:\n  - b.md\n"),
    ("running_order:\n  - b.md\n  - insert: a.md\n", "running_order:\n  - b.md\n"),
    ("covers:\n  back: a.md\n  lines: [a.md]\n", "covers:\n  lines: [a.md]\n"),
    ("covers:  # four\n  back: {file: ./a.md}\n", "covers: {}  # four\n"),
    ("covers: {inside_back: b.md, back: a.md}\n", "covers: {inside_back: b.md}\n"),
    ("fillers: a.md # short\n", "fillers: [] # short\n"),
    ("Fillers:\n  - a.md\nextent: 4\n", "Fillers: []\nextent: 4\n"),
]
JOINING = [
    (
        "running_order:\n-   z.md # z\n\n# end\nextent: 8",
        "running_order:\n-   z.md # z\n-   a.md\n\n# end\nextent: 8",
    ),
    (
        "running_order:\n    - file: 'z.md'\n      start: left",
        "running_order:\n    - file: 'z.md'\n      start: left\n    - 'a.md'",
    ),
    ('running_order: [cover, "z.md"] # all\n', 'running_order: [cover, "z.md", "a.md"] # all\n'),
    ("running_order: [\n  z.md  # z\n]\n", "running_order: [\n  z.md,  # z\n  a.md\n]\n"),
    ("running_order: [\n  z.md,\n]\n", "running_order: [\n  z.md,\n  a.md,\n]\n"),
    ("running_order: []\n", "running_order: [a.md]\n"),
    ("running_order:  # soon\n", "running_order: [a.md]  # soon\n"),
    ("running_order: z.md\n", "running_order: [z.md, a.md]\n"),
    ("running_order: [../1-1/a.md, z.md]\n", "running_order: [a.md, z.md]\n"),
    ("extent: 8\n", "extent: 8\n"),
]
SAVED = [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]


def test_yaml_is_edited_in_its_own_style(magazine, run):
    def saved(text, encoding, line_end):
        return f"# Été’s\n{text}".replace("\n", line_end).encode(encoding)

    for cases, folder, destination in ((LEAVING, ".", "pool"), (JOINING, "../1-2", "1-2")):
        for (before, after), (encoding, line_end) in zip(cases, cycle(SAVED)):
            magazine.write("a.md", article("A"))
            order = magazine.write(f"{folder}/issue.yaml", saved(before, encoding, line_end))
            result = run("move", A, destination)
            assert order.read_bytes() == saved(after, encoding, line_end), result.stderr
            (magazine.root / "issues" / destination / "a.md").unlink()


def test_an_entry_brings_its_comment_and_the_keys_that_still_apply(magazine, run):
    magazine.write("Late, #2.md", article("Late"))
    magazine.order('{file: "Late, #2.md", start: right, on_page: 7}  # the lead', "b.md")
    assert "loses on_page" in run("move", "issues/1-1/Late, #2.md", "1-2").stderr
    added = '  - file: "Late, #2.md"  # the lead\n    start: right\n'
    assert (magazine.root / "issues/1-2/issue.yaml").read_text() == NEXT + added
    assert (magazine.folder / "issue.yaml").read_text() == "running_order:\n  - b.md\n\n"
    assert errors(run, "issues/1-2") == []


def test_a_filler_stays_a_filler_and_other_issues_that_want_it_are_named(magazine, run):
    magazine.write("../pool/p.md", article("P"))
    magazine.order("b.md", more="fillers: [a.md, p.md]")
    order = magazine.write("../1-2/issue.yaml", f"{NEXT}fillers: [p.md]\n")
    run("move", A, "1-2")
    result = run("move", "issues/pool/p.md", "1-2")
    assert order.read_text() == f"{NEXT}fillers: [p.md, a.md]\n"
    assert 'issues/1-1/issue.yaml:3: warning: "fillers" names p.md' in result.stderr


def test_broken_references_are_reported_in_both_directions(magazine, run):
    body = ":ref[b]\n\n[It](b.md#crt)\n\n::table[b.md/crt]\n\n`:ref[b]` :ref[c]\n\n# C"
    magazine.write("a.md", article("A", body, "maps: {m: {of: b.md/m}}\ndeck: On :page[b.md]"))
    magazine.write("b.md", article("B", "Words.[^n]\n\n[^n]: :page[a.md/m] and [this](#a)"))
    magazine.write("c.md", article("C", ":ref[b]"))
    lines = "covers:\n  lines: ['See :page[a]']"
    magazine.order("a.md", "{file: b.md, backs: a.md}", "{ad: x.pdf, near: a.md}", more=lines)
    lines = [line for line in run("move", A, "1-2").stderr.splitlines() if ": warning:" in line]
    assert [(line.split(": ")[0], line.split('"')[1]) for line in lines] == [
        ("issues/1-1/b.md:8", "a.md/m"),
        ("issues/1-1/b.md:8", "a"),
        ("issues/1-1/issue.yaml:2", "backs"),
        ("issues/1-1/issue.yaml:3", "near"),
        ("issues/1-1/issue.yaml:5", "a"),
        ("issues/1-2/a.md:3", "b.md/m"),
        ("issues/1-2/a.md:4", "b.md"),
        ("issues/1-2/a.md:7", "b"),
        ("issues/1-2/a.md:9", "b.md/crt"),
        ("issues/1-2/a.md:11", "b.md/crt"),
    ]


@pytest.mark.parametrize(
    ("name", "text", "arguments", "said"),
    [
        ("published.json", "{}", (A, "pool"), "issues/1-1 is published"),
        ("../1-2/published.json", "{}", (A, "1-2"), "issues/1-2 is published"),
        ("../1-2/A.md", "Theirs", (A, "1-2"), "issues/1-2/A.md already exists"),
        ("../1-2/issue.yaml", "running_order: [z.md", (A, "1-2"), "cannot be edited"),
        ("x.png", "", ("issues/1-1/x.png", "1-2"), "is not an article"),
        ("x.png", "", ("issues/1-1/aa.md", "1-2"), 'Did you mean "a.md"?'),
        ("x.png", "", (A, "pol"), 'Did you mean "pool"?'),
        ("x.png", "", (A, ".."), 'no issue is ".."'),
        ("x.png", "", (A, "1-1"), "already in issues/1-1"),
    ],
)
def test_a_refusal_changes_nothing(magazine, run, name, text, arguments, said):
    magazine.write(name, text)
    before = contents(magazine.root)
    result = run("move", *arguments)
    assert (result.exit_code, contents(magazine.root)) == (1, before)
    assert said in result.stderr


def test_a_lock_is_warned_of(magazine, run):
    magazine.write("../1-2/issue.lock", "{}")
    result = run("move", A, "1-2")
    assert result.exit_code == 0 and "warning: issues/1-2 has locked pages" in result.stderr


def _disk_is_full():
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def _interrupt():
    signal.raise_signal(signal.SIGINT)


@pytest.mark.parametrize(("mishap", "status"), [(_disk_is_full, 1), (_interrupt, 130)])
def test_a_failure_at_any_step_leaves_everything_where_it_was(
    magazine, run, monkeypatch, mishap, status
):
    magazine.write("a.md", article("A", "![X](art/x.png)"))
    magazine.write("art/x.png", picture())

    def failing(name, calls, step):
        real = getattr(os, name)

        def call(*arguments, **options):
            if name == "mkdir" and Path(arguments[0]).exists():
                return real(*arguments, **options)
            number = next(calls)
            # An anxious editor goes on pressing Ctrl-C while the move is being undone.
            if number == step or (number > step and mishap is _interrupt):
                mishap()
            return real(*arguments, **options)

        return call

    before = contents(magazine.root)
    for step in count():
        with monkeypatch.context() as patched:
            calls = count()
            for name in ("mkdir", "fsync", "chmod", "rename", "replace"):
                patched.setattr(os, name, failing(name, calls, step))
            result = run("move", A, "1-2")
        if result.exit_code == 0:
            break
        assert (result.exit_code, contents(magazine.root)) == (status, before)
        assert "Everything is where it was." in result.stderr
    assert step > 20 and not Path(A).exists()


def test_a_failure_that_cannot_be_undone_keeps_the_originals(magazine, run, monkeypatch):
    real, calls = os.replace, count()
    # The journal and one running order are written; the other, and the undoing, fail.
    monkeypatch.setattr(
        os, "replace", lambda *both: _disk_is_full() if next(calls) > 1 else real(*both)
    )
    result = run("move", A, "1-2")
    (kept,) = magazine.root.glob("issues/.moving-*/old")
    assert result.exit_code == 1 and str(kept.relative_to(magazine.root)) in result.stderr
    assert (kept / "issues/1-2/issue.yaml").read_text() == NEXT and Path(A).exists()

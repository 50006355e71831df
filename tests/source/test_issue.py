import pytest

from pipeline.source import find_root, read, root_for
from pipeline.support.diagnostics import Place, Report

ARTICLE = "---\ntitle: T\n---\n"
ISSUE = """\
date: January 2027
extent: 48  # wanted
covers:
  front: x.png
  lines:
    - Inside: the Bulge
  inside_front: {ad: x.pdf}
  back: d.md
running_order:
  - cover
  - a.md  # lead
  - file: b.md
    Start: new page
    backs: a.md
  - {ad: x.pdf, size: third, near: b.md}
  - insert: [c.md, x.pdf]
"""


def test_an_issue(reader):
    job = reader.issue(ISSUE, ["a.md", "b.md", "c.md", "d.md", "x.png", "x.pdf"])
    issue = job.issue
    assert (job.name, job.root, reader.problems) == ("1-1", reader.root, [])
    assert (issue.volume, issue.number, issue.extent, issue.date.month) == ("1", "1", 48, 1)
    assert list(job.articles) == [f"issues/1-1/{stem}.md" for stem in "abcd"]
    assert [line.text for line in issue.covers.lines] == ["Inside: the Bulge"]
    assert (issue.covers.art.path.name, issue.covers.inside_front.ad.path.name) == (
        "x.png",
        "x.pdf",
    )
    cover, first, second, ad, insert = issue.running_order
    assert (cover.kind, first.place.line, second.start) == ("cover", 11, "new-page")
    assert second.place_of("backs") == Place("issues/1-1/issue.yaml", 14)
    assert (ad.size, ad.near.file) == ("third", second.file.file)
    assert [type(item).__name__ for item in insert.insert] == ["ArticleEntry", "AdEntry"]


def test_the_default_order(reader):
    job = reader.issue("covers: {back: z.md}", ["10.md", "9.md", "z.md", "._9.md", "x.png"])
    cover, contents, *entries = job.issue.running_order
    assert (cover.kind, contents.kind) == ("cover", "contents")
    assert [entry.file.path.name for entry in entries] == ["9.md", "10.md"]


@pytest.mark.parametrize(
    ("entries", "problem", "said"),
    [
        ("- a.md\n  start: right", "3 error yaml-indent", '"- file: a.md"'),
        ("- a.md:\n    start: right", "2 error running-order", '"- file: a.md"'),
        ("- a.md\n- insert: [./a.md]", "3 error running-order", "on line 2"),
        ("- a.md\n- cover", "3 error running-order", "first"),
        ("- insert: a.md\n- insert: b.md", "3 error running-order", "already"),
        ("- insert: [cover]", "2 error bad-value", "only articles and ads"),
        ("- {file: a.md, backs: b.md}", "2 error running-order", "b.md is not in"),
        ("- {ad: x.pdf, near: b.md}", "2 error running-order", "b.md is not in"),
        ("- content", "2 error running-order", 'Did you mean "contents"?'),
        ("- {file: a.md, start: rihgt}", "2 error bad-value", 'Did you mean "right"?'),
        ("- {ad: y.pdf, due: no}", "2 error missing-file", "y.pdf"),
        ("- {placeholdr: Soon}", "2 error running-order", 'Did you mean "placeholder"?'),
        ("", "1 error running-order", "empty"),
    ],
)
def test_problems_of_the_running_order(reader, entries, problem, said):
    reader.issue(f"running_order:\n{entries}", ["a.md", "b.md", "x.pdf"])
    assert reader.problems == [problem]
    assert said in reader.said


def test_broken_and_missing_articles_are_unread(reader):
    reader.write({"issues/1-1/b.md": "No front matter"})
    job = reader.issue("running_order: [a.md, b.md, gone.md]", ["a.md"])
    assert (list(job.articles), job.unread) == (["issues/1-1/a.md"], {"b", "gone"})


POOL = {
    "issues/magazine.yaml": "title: M\nhouse_ads: [pool/sub.pdf]",
    "issues/pool/sub.pdf": "",
    "issues/pool/quiz.md": "---\ntitle: Q\nlayout: filler\n---\n",
    "issues/pool/shop.md": "---\ntitle: S\nLayout: House Ad\n---\n",
    "issues/pool/draft.md": "---\ntitel: [filler\n---\n:::",
    "issues/pool/word.md": b"PK\x03\x04",
}


@pytest.mark.parametrize(
    ("text", "fillers", "ads"),
    [
        ("", ["quiz", "shop"], ["sub"]),
        ("fillers: []", [], ["sub"]),
        ("fillers: [shop.md, own.png]", ["shop"], ["sub", "own"]),
        ("running_order: [../pool/quiz.md]", ["shop"], ["sub"]),
    ],
)
def test_fillers(reader, text, fillers, ads):
    reader.write(POOL)
    job = reader.issue(text, ["own.png"])
    assert [article.stem for article in job.fillers] == fillers
    assert ([asset.path.stem for asset in job.house_ads], reader.problems) == (ads, [])


SHELF = {
    "issues/magazine.yaml": "title: M",
    "issues/9-6/issue.yaml": "",
    "issues/9-6/art/x.png": "",
    "issues/9-6/a.md": ARTICLE,
    "issues/10-1/issue.yaml": "",
    "issues/special/issue.yaml": "volume: 9\nnumber: 7\nbroken: [",
}


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("", "10-1"),
        ("issues", "10-1"),
        ("issues/magazine.yaml", "10-1"),
        ("issues/9-6", "9-6"),
        ("issues/9-6/issue.yaml", "9-6"),
        ("issues/9-6/a.md", "a"),
    ],
)
def test_what_a_path_means(reader, path, name):
    reader.write(SHELF)
    assert (reader.read(path).name, reader.problems) == (name, [])
    assert root_for(reader.root / path) == find_root(reader.root / path) == reader.root


@pytest.mark.parametrize(("folder", "name"), [("issues/9-6/art", "9-6"), ("issues", "10-1")])
def test_no_path_means_the_working_folder(reader, monkeypatch, folder, name):
    reader.write(SHELF)
    monkeypatch.chdir(reader.root / folder)
    assert (read(None, Report()).name, root_for(None)) == (name, reader.root)


def test_current_wins_over_newest(reader):
    reader.write(SHELF | {"issues/magazine.yaml": "title: M\ncurrent: 9-6"})
    assert reader.read().name == "9-6"


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("gone", "missing-file"),
        ("issues/9-6/art", "no-issue"),
        ("issues/9-6/art/x.png", "no-issue"),
    ],
)
def test_a_path_that_means_nothing(reader, path, code):
    reader.write(SHELF)
    assert (reader.read(path), reader.problems) == (None, [f"1 error {code}"])


def test_an_issue_without_a_magazine(reader):
    reader.write({"28-3/issue.yaml": "", "28-3/a.md": ARTICLE})
    job = reader.read("28-3")
    assert (job.root, list(job.articles)) == (reader.root / "28-3", ["a.md"])
    assert (job.issue.volume, job.issue.number, job.magazine.columns) == ("28", "3", 3)
    assert reader.problems == []


@pytest.mark.parametrize(
    "text",
    [
        "running_order:\n\t- file: a.md\n\t\tstart: left",
        "running_order:\n\t- file: a.md\n\t  start: left",
        "running_order:\n  - cover\n\t- file: a.md\n    start: left",
        "```yaml\n---\nrunning_order:\n- file: a.md\n  start: left\n```",
    ],
)
def test_pasted_and_tabbed_yaml(reader, text):
    assert (reader.issue(text, ["a.md"]).issue.running_order[-1].start, reader.problems) == (
        "left",
        [],
    )

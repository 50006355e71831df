"""The commands, as an editor runs them."""

import json
from xml.etree import ElementTree

import pytest

from tests import support
from tests.support import article, prose


@pytest.fixture
def run(magazine, monkeypatch):
    monkeypatch.chdir(magazine.root)
    return support.run


def test_build_writes_the_newest_issue_and_prints_its_flatplan(magazine, run):
    magazine.write("a.md", article("Long", prose(2500)))
    magazine.write("b.md", article("Short", prose(200)))
    magazine.order("{file: a.md, jump_after: 1}", "{file: b.md, start: new-page}")
    magazine.write("../0-9/old.md", article("Old", "Words."))
    result = run("build", "-j1", "--flatplan")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "a.md  (jumps from 1 to 2)" in result.stderr
    assert (magazine.root / "build" / "1-1.pdf").read_bytes().startswith(b"%PDF-")
    drawing = ElementTree.parse(magazine.root / "build" / "1-1.flatplan.svg")
    assert {"a", "b"} <= {text.strip() for text in drawing.getroot().itertext()}


def test_a_lone_article_builds_with_the_defaults(tmp_path, run):
    (path := tmp_path / "lone.md").write_text(article("Lone", "See page :page[other.md]."))
    result = run("build", str(path), "-o", "lone.pdf", "--strict")
    assert result.exit_code == 0 and "Wrote lone.pdf: 1 page\n" in result.stderr


def test_strict_makes_a_warning_an_error(magazine, run):
    magazine.write("a.md", article("A", "Words.\n\n[^unused]: A note."))
    assert run("build", "--strict").exit_code == 1
    assert not (magazine.root / "build" / "1-1.pdf").exists()
    assert (run("check").exit_code, run("check", "--strict").exit_code) == (0, 1)


def test_check_reports_every_problem_in_one_run(magazine, run):
    magazine.write("a.md", article("A", ":ref[nowhere]\n\n::tabel[x]", "colums: 2"))
    magazine.order("a.md", "gone.md")
    result = run("check", "--json")
    found = json.loads(result.stdout)
    assert result.exit_code == 1
    assert [(entry["file"], entry["line"]) for entry in found] == [
        *(("issues/1-1/a.md", line) for line in (3, 6, 8)),
        ("issues/1-1/issue.yaml", 3),
    ]
    assert list(found[0]) == ["severity", "code", "file", "line", "message", "hint"]
    shown = run("check").stderr
    assert "issues/1-1/a.md:3: error: " in shown and "3 | colums: 2" in shown
    assert 'hint: Did you mean "columns"?' in shown


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["build", "--jobs", "0"], 2),
        (["build", "--for", "telly"], 2),
        (["build", "-o", "issues/1-1/a.md"], 2),
        (["build", "nowhere"], 1),
        (["build", "-o", "issues/1-1/a.md/x.pdf"], 1),
        (["init", "."], 1),
    ],
)
def test_wrong_usage_is_refused_and_harms_nothing(magazine, run, arguments, status):
    source = magazine.write("a.md", text := article("A", "Words."))
    result = run(*arguments)
    assert result.exit_code == status and "rror" in result.stderr
    assert source.read_text() == text

"""What users stored with a release goes on working.

Each folder here is a magazine as that release left it: locked, published, with templates of its
own and a program on the API. `pages.json` and `program.json` are what that release made of it.
Never edit or regenerate one; add a folder for a release that brings a new format.
"""

import json
import runpy
import shutil
from pathlib import Path

import pytest

from pipeline.builder import build
from pipeline.support.diagnostics import Report
from tests.support import Printed, run

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/pages.json"))


@pytest.fixture(scope="module", params=RELEASES, ids=lambda path: path.name)
def stored(request, tmp_path_factory):
    return shutil.copytree(request.param, tmp_path_factory.mktemp("stored") / "magazine")


def built(stored, issue):
    folder, report = stored / "issues" / issue, Report(strict=True)
    return Printed(build.build(folder, report), report, folder)


@pytest.mark.parametrize("issue", ["1-1", "1-2"], ids=["locked", "partly locked"])
def test_a_locked_issue_keeps_every_story_on_its_pages(stored, issue):
    printed = built(stored, issue)
    assert printed.codes == []
    pages = {
        page.folio: sorted({frame.story.rpartition("/")[2] for frame in page.frames} - {""})
        for page in printed.edition.flatplan.pages
    }
    assert pages == json.loads((stored / "pages.json").read_text())[issue]


def test_the_magazines_own_templates_are_used(stored):
    printed = built(stored, "1-1")
    assert printed.pages_with("Old Stock 1/1 notice: Worth the crossing")
    assert printed.pages_with("Please turn to 6") == [3]


def test_the_published_record_still_agrees_with_its_issue(stored):
    record = stored / "issues" / "1-1" / "published.json"
    before = record.read_bytes()
    assert run("publish", record.parent).exit_code == 0
    assert record.read_bytes() == before


def within(old, new):
    """Whether `new` has all that `old` has. It may have more keys."""
    if isinstance(old, dict):
        return all(key in new and within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


def test_a_program_on_the_api_gets_the_same_answers(stored, monkeypatch, capsys):
    monkeypatch.chdir(stored)
    runpy.run_path("program.py", run_name="__main__")
    answers = json.loads(capsys.readouterr().out)
    assert within(json.loads((stored / "program.json").read_text()), answers)
    assert "The Bridge" in "".join(page.read_text() for page in stored.glob("site/**/*.html"))

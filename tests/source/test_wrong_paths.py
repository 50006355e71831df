"""What a newcomer names in place of an issue or an article."""

from pathlib import Path

import pytest

from pipeline import source
from pipeline.support.diagnostics import Report
from tests.support import article


@pytest.fixture
def root(magazine, monkeypatch):
    magazine.write("ferry.md", article("Ferry"))
    monkeypatch.chdir(magazine.root)
    return magazine.root


def hint_for(path):
    job = source.read(path and Path(path), report := Report())
    (found,) = [] if job else report.diagnostics
    return found.hint


@pytest.mark.parametrize(("typed", "name"), [("1-1", "1-1"), ("1-1/ferry.md", "ferry")])
def test_the_folder_of_issues_may_be_left_out(root, typed, name):
    assert source.read(Path(typed), Report()).name == name


def test_an_article_without_its_folder_is_pointed_out(root):
    assert hint_for("ferry.md") == f'Did you mean "{Path("issues/1-1/ferry.md")}"?'


def test_a_word_file_is_sent_to_import(root):
    (root / "My Ferry.docx").touch()
    assert hint_for("My Ferry.docx").endswith('hexpress import "My Ferry.docx"')


def test_a_folder_with_no_magazine_is_sent_to_init(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert hint_for(None).endswith("hexpress init FOLDER")

"""What `hexpress index` says to someone who has a spreadsheet and nothing else."""

import pytest

from tests.catalogue.support import shelve
from tests.support import run


def test_a_spreadsheet_with_no_magazine_is_told_where_to_go(tmp_path):
    (sheet := tmp_path / "Old Issues.XLSX").touch()
    done = run("index", sheet)
    assert done.exit_code == 1 and "Copy the file to issues/archive.xlsx" in done.stderr


def test_an_empty_index_names_the_files_that_it_would_read(magazine):
    shelve(magazine, {"old.csv": "number,games\n1,RC\n"})
    assert "issues/archive.txt, .csv" in run("index", magazine.root).stderr


@pytest.mark.parametrize("name", ["index.xlsx", "index.html", "index.docx"])
def test_text_is_not_written_under_the_name_of_another_kind_of_file(magazine, tmp_path, name):
    done = run("index", magazine.root, "-o", tmp_path / name)
    assert done.exit_code == 2 and not (tmp_path / name).exists()

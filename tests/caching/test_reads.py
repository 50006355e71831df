"""Every read of a magazine goes through one door, and a record says truly whether it holds."""

import ast
import os
import re
import sys
import time

import pytest

from pipeline.support import reads
from pipeline.support.resources import PACKAGE

STAGES = "source render components catalogue galley makeup press builder pictures model".split()  # noqa: SIM905
METHODS = {"read_text", "exists", "is_file", "is_dir", "is_symlink", "iterdir", "glob", "rglob"}
METHODS |= {"stat", "lstat", "resolve", "readlink", "samefile", "open", "read_bytes"}
OF_OS = {"listdir", "scandir", "walk", "stat", "lstat", "fstat", "access", "readlink", "open"}
OF_OS_PATH = {"exists", "lexists", "isfile", "isdir", "islink", "realpath", "getsize", "getmtime"}
HARMLESS = {"reads", "form"}  # a form is a stream of a PDF that is in memory
# Code with none of these words need not be parsed.
SUSPECT = re.compile(rf"\b(?:os|{'|'.join(METHODS)})\b")
EXCUSED = {
    "components/registry.py": "it lists files of the package, which count as code",
    "source/schema/__init__.py": "it reads a file of the package, which counts as code",
    "source/editing/__init__.py": "it serves the commands that rewrite sources, not a build",
    "source/editing/transaction.py": "the same",
    "galley/hyphenation.py": "it reads a file of a library, which counts as code",
    "galley/weasy/layout.py": "it parses the built-in stylesheets ahead, keyed by their text",
}


def ways_round(code):
    """The lines on which code asks the disk for itself."""
    for node in ast.walk(ast.parse(code)) if SUSPECT.search(code) else ():
        if isinstance(node, ast.Attribute):
            if node.attr in {"os": OF_OS, "os.path": OF_OS_PATH}.get(ast.unparse(node.value), ()):
                yield node.lineno
        elif isinstance(node, ast.ImportFrom) and node.module in ("os", "os.path", "glob"):
            yield node.lineno
        elif isinstance(node, ast.Call):
            owner, _, name = ast.unparse(node.func).rpartition(".")
            # Other objects have methods of these names too, but those are given what to work on.
            is_of_path = "glob" in name or all(isinstance(arg, ast.Constant) for arg in node.args)
            is_method = owner and owner not in HARMLESS and name in METHODS and is_of_path
            if is_method or (owner, name) in (("", "open"), ("io", "open")):
                yield node.lineno


@pytest.mark.parametrize(
    "code", ["open(p)", "asset.path.read_bytes()", "(a / b).exists()", "f = os.path.isdir"]
)
def test_a_way_round_the_door_is_noticed(code):
    assert list(ways_round(code)) == [1]


def test_no_stage_asks_the_disk_for_itself():
    """A failure here means: use the function of pipeline.support.reads that does the same."""
    found = {
        path.relative_to(PACKAGE).as_posix(): lines
        for stage in STAGES
        for path in (PACKAGE / stage).rglob("*.py")
        if (lines := list(ways_round(path.read_text("utf-8"))))
    }
    assert {file: lines for file, lines in found.items() if file not in EXCUSED} == {}


def is_valid(record):
    return reads.Checker().accept(record)


def test_a_second_save_within_one_tick_of_the_clock_is_noticed(tmp_path, monkeypatch):
    monkeypatch.setattr(reads, "stamp_of", lambda status: "a coarse clock")
    (path := tmp_path / "a.md").write_text("one")
    with reads.recording() as record:
        reads.read_bytes(path)
    assert is_valid(record)
    path.write_text("two")
    assert not is_valid(record)


def test_a_file_that_is_saved_between_two_reads_is_never_valid(tmp_path):
    path = tmp_path / "a.md"
    with reads.recording() as record:
        for text in ("one", "two"):
            path.write_text(text)
            reads.read_bytes(path)
    for text in ("two", "one"):
        path.write_text(text)
        assert not is_valid(record)


def test_an_old_file_is_known_by_its_stamp_and_a_touched_one_by_its_bytes(tmp_path, monkeypatch):
    (path := tmp_path / "a.png").write_text("one")
    os.utime(path, (time.time() - 60,) * 2)
    with reads.recording() as record:
        reads.read_bytes(path)
    with monkeypatch.context() as patch:
        patch.setattr(reads, "digest_of", None)
        assert is_valid(record)
    path.touch()
    assert is_valid(record)


def test_a_lookup_depends_on_its_name_alone_and_a_miss_is_a_read(tmp_path):
    with reads.recording() as record:
        assert reads.Folder(tmp_path).lookup("map.png") == []
    (tmp_path / "other.png").touch()
    assert is_valid(record)
    (tmp_path / "MAP.png").touch()
    assert not is_valid(record)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no named pipes")
def test_a_pipe_in_the_place_of_a_file_is_not_opened(tmp_path):
    (path := tmp_path / "a.md").write_text("one")
    with reads.recording() as record:
        reads.read_bytes(path)
    path.unlink()
    os.mkfifo(path)
    assert not is_valid(record)


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_a_folder_that_becomes_a_link_is_noticed(tmp_path):
    (folder := tmp_path.resolve() / "art").mkdir()
    with reads.recording() as record:
        reads.real_path(folder / "a.png")
    assert is_valid(record)
    folder.symlink_to(folder.rename(tmp_path / "elsewhere"))
    assert not is_valid(record)

import gc
import os
import signal
from functools import cache
from importlib import import_module

import pytest
import typer.main
import typer.testing
from hypothesis import settings

from pipeline.support.diagnostics import Report
from tests import sharing
from tests.source.support import SourceReader
from tests.support import Magazine

# These test how galleys and pictures are made, kept or confined, so they make every one themselves.
UNSHARED = ("caching/", "galley/weasy/", "galley/test_takes.py", "galley/test_drawings.py")
UNSHARED += ("test_api.py", "test_confinement.py", "test_trust.py")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Typer would work out every command's options again for each one that is run.
typer.testing._get_command = cache(typer.main.get_command)
# Only a power cut could tell the difference, and each file that is saved would wait for the disk.
os.fsync = lambda descriptor: None
# A shell's background jobs ignore Ctrl-C, and so would the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
# A pool's workers take seconds to start. Tests of pools ask for one, or run the real command.
for command in ("build", "index", "lock", "publish"):
    import_module(f"pipeline.cli.{command}").cores = lambda: 1
import_module("pipeline.tools.preview.builder").CORES = 1
sharing.share_built_in_files()


def pytest_collection_finish():
    """Or the tests and their libraries would be searched for garbage over and over."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(100_000, 10, 10)


@pytest.fixture(autouse=True)
def shared_work(request):
    """The patch by which this test is given what earlier ones made."""
    with pytest.MonkeyPatch.context() as patch:
        if not request.node.nodeid.removeprefix("tests/").startswith(UNSHARED):
            sharing.share_galleys(patch)
            sharing.share_boards(patch)
            sharing.share_pictures(patch)
            sharing.share_setters(patch)
        yield patch


@pytest.fixture
def monkeypatch(shared_work):
    """A patch might change what a take or a picture gives, so nothing is shared after it."""

    class Patch(pytest.MonkeyPatch):
        def setattr(self, *arguments, **options):
            shared_work.undo()
            super().setattr(*arguments, **options)

        def setitem(self, *arguments):
            shared_work.undo()
            super().setitem(*arguments)

    with Patch.context() as patch:
        yield patch


@pytest.fixture
def magazine(tmp_path):
    return Magazine(tmp_path / "magazine")


@pytest.fixture
def reader(tmp_path):
    root = tmp_path.resolve() / "magazine"
    root.mkdir()
    return SourceReader(root, Report())

import gc
from functools import cache

import pytest
import typer.main
import typer.testing
from hypothesis import settings

from pipeline.support.diagnostics import Report
from tests.source.support import SourceReader
from tests.support import Magazine

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Typer would work out every command's options again for each one that is run.
typer.testing._get_command = cache(typer.main.get_command)


def pytest_collection_finish():
    """Or the tests and their libraries would be searched for garbage over and over."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(100_000, 10, 10)


@pytest.fixture
def magazine(tmp_path):
    return Magazine(tmp_path / "magazine")


@pytest.fixture
def reader(tmp_path):
    root = tmp_path.resolve() / "magazine"
    root.mkdir()
    return SourceReader(root, Report())

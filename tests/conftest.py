import pytest
from hypothesis import settings

from tests.support import Magazine

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def magazine(tmp_path):
    return Magazine(tmp_path / "magazine")

"""The one spelling of a take's name."""

import pytest

from pipeline.model.copy import TakeName


@pytest.mark.parametrize("file", ["issues/1-1/a.md", "a:b#c.md", "x:ad-1.png"])
def test_a_name_is_read_back_whatever_its_file_is_called(file):
    house, paid = TakeName(file, "house-0"), TakeName.of_ad(file, 2)
    assert (str(house), str(paid)) == (f"{file}:house-0", f"{file}:ad-2")
    assert TakeName.parse(str(house)) == house and not TakeName.parse(str(house)).is_ad
    assert TakeName.parse(str(paid)).is_ad
    assert house.in_file("other.md") == "other.md:house-0"


def test_a_take_that_comes_from_no_file_is_not_a_paid_ad():
    assert not TakeName.parse("ad-2").is_ad
    assert TakeName("", "text").in_file("a.md") == "a.md:text"

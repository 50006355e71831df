"""The sample issue, which `make` builds."""

import re

import pytest

from pipeline import build, resources
from pipeline.diagnostics import Report
from tests.support import Printed

ISSUE = resources.BUNDLED / "issues" / "1-1"


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    report = Report()
    edition = build.build(ISSUE, report, build.Options(1, False))
    return Printed(edition, report, tmp_path_factory.mktemp("sample"))


def test_it_makes_its_extent_without_a_warning(sample):
    assert sample.codes == []
    assert len(sample.texts) == 12
    assert all(sample.texts)


def test_its_pages_are_clean_and_full(sample):
    measured = sample.measured
    assert (measured["off_page_words"], measured["overprinted"]) == (0, 0)
    assert measured["hole_pct"] <= 5


def test_the_masthead_says_what_it_is(sample):
    assert sample.pages_with("its bylines are pen names") == [2]


@pytest.mark.parametrize(
    ("title", "opening"),
    [
        ("The Sea Was a Road", "had the best moat in Europe"),
        ("A Wind from the North", "could not leave well alone"),
        ("How Much Will It Bear?", "goes the same way"),
        ("Two Crossings", "had watched the ice grow"),
    ],
)
def test_the_contents_are_true(sample, title, opening):
    listed = re.findall(rf"(\d+) {re.escape(title)}", sample.texts[1])
    assert list(map(int, listed)) == sample.pages_with(opening) != []


def test_it_jumps_and_plugs_a_hole(sample):
    (origin,) = sample.pages_with("Continued on page")
    (target,) = sample.pages_with(f"Continued from page {origin},")
    assert f"Continued on page {target}," in sample.texts[origin - 1]
    assert sample.pages_with("Your Campaign Here") or sample.pages_with("Hold the Line")


def test_a_picture_crosses_the_gutter(sample):
    left, right = sample.image(4), sample.image(5)
    for height in (20, 150, 300):
        inner, facing = left.getpixel((left.width - 2, height)), right.getpixel((1, height))
        assert inner != (255, 255, 255)
        assert inner == pytest.approx(facing, abs=16)

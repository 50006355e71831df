"""A story is set with room for the page numbers that it may cite, and a wrong guess is mended."""

from collections import Counter

import pytest

from pipeline import makeup, render
from pipeline.galley import Typesetter
from tests.support import article


@pytest.fixture
def settings(magazine, monkeypatch):
    """The different ways in which each take has been set."""
    seen, stock = set(), Typesetter.set

    def watched(self, takes, report):
        seen.update(takes := list(takes))
        return stock(self, takes, report)

    monkeypatch.setattr(Typesetter, "set", watched)
    magazine.write("a.md", article("Alpha", "See page :page[b] for the rest of it."))
    magazine.write("b.md", article("Beta", "Words."))
    return lambda: Counter(take.name for take in seen)["issues/1-1/a.md:text"]


@pytest.mark.parametrize(
    ("entry", "folio"),
    [("b.md", "1"), ("{file: b.md, on_page: 10}", "10"), ("{insert: [b.md]}", "I-1")],
)
def test_a_story_that_cites_a_page_is_set_once(magazine, settings, entry, folio):
    magazine.order("a.md", entry)
    assert f"page {folio} for" in magazine.build().text
    assert settings() == 1


@pytest.mark.parametrize(("page", "guess"), [(2, "12"), (2, "I-1"), (10, "2"), (10, "120")])
def test_a_wrong_guess_gives_the_pages_that_no_guess_would(
    magazine, settings, monkeypatch, page, guess
):
    magazine.order("a.md", f"{{file: b.md, on_page: {page}}}")
    monkeypatch.setattr(render, "likely_folios", lambda job: {"issues/1-1/b.md": guess})
    guessed = magazine.build()
    assert settings() == 2
    monkeypatch.setattr(render, "likely_folios", lambda job: {})
    assert guessed.pdf == magazine.build().pdf


def test_a_guess_that_leaves_no_plan_is_taken_back(magazine, settings, monkeypatch):
    def plan(schedule, galleys, report, stock=makeup.plan):
        return stock(schedule, galleys, report) if settings() > 1 else None

    magazine.order("a.md", "b.md")
    monkeypatch.setattr(render, "likely_folios", lambda job: {"issues/1-1/b.md": "12"})
    monkeypatch.setattr(makeup, "plan", plan)
    assert "page 1 for" in magazine.build().text

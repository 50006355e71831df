"""Proofs, an author's own pages, and replacement pages."""

from pathlib import Path

import pytest

from pipeline.builder.extract import Extract
from tests.support import Magazine, article, prose


@pytest.fixture(scope="module")
def issue(tmp_path_factory):
    magazine = Magazine(tmp_path_factory.mktemp("proofs"))
    magazine.write("a.md", article("Alpha", f"See page :page[b].\n\nSecond {prose(1500)}"))
    magazine.write("b.md", article("Beta", prose(4000, 1)))
    magazine.order("cover", "contents", "{file: a.md, jump_after: 1}", "b.md")
    return magazine


def labels(printed):
    return [page.label for page in printed.objects.pages]


def test_a_proof_adds_lines_files_and_the_date_to_the_same_pages(issue, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1800000000")
    screen, proof = issue.build(cache=True), issue.build(cache=True, purpose="proof")
    assert list(proof.edition.files) == ["-proof"] and proof.running_text == screen.running_text
    assert all("PROOF · 2027-01-15 08:00" in text for text in proof.texts)
    assert proof.pages_with("a.md")[0] == 3 and proof.pages_with("b.md")[0] == 4
    _, second = proof.find("Second")
    beside = [
        w.text for w in proof.words[2] if abs(w.baseline - second.baseline) < 2 and w.right < 40
    ]
    assert beside == ["8"]
    assert {"5", "30", "60"} <= {word.text for word in proof.words[2] if word.left > 575}


def test_an_author_gets_their_own_pages_with_the_real_folios(issue):
    whole = issue.build(cache=True)
    tail = whole.pages_with("Continued from page 3")[0]
    own = issue.build(cache=True, extract=Extract(only=Path("a.md")))
    assert labels(own) == ["3", str(tail)] and list(own.edition.files) == ["-a"]
    assert own.texts == [whole.texts[2], whole.texts[tail - 1]]


@pytest.mark.parametrize("purpose", ["screen", "print"])
def test_replacement_pages_are_those_of_the_whole_edition(issue, purpose):
    whole = issue.build(cache=True, purpose=purpose)
    some = issue.build(cache=True, purpose=purpose, extract=Extract("4-5"))
    assert labels(some) == ["4", "5"] and "page-count" not in some.codes
    assert [some.image(n) for n in (1, 2)] == [whole.image(n) for n in (4, 5)]


def test_a_replacement_page_of_a_booklet_is_its_whole_sheet(issue):
    whole = issue.build(cache=True, purpose="booklet")
    assert (
        issue.build(cache=True, purpose="booklet", extract=Extract("4")).texts == whole.texts[2:4]
    )

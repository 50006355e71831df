"""A thing that cannot be read has one error, where it is described, and none where it is used."""

import pytest

from tests.components.departments.support import checked
from tests.support import article

BROKEN = [
    ("maps: {it: {grid: {to: nowhere}}}", "::map[it] \n\nSee :ref[it].", ""),
    ("boards: {it: {north: up}}", "::map[part]", "maps: {part: {of: it, around: 0101}}"),
    ("counters: {it: [a, b]}", "One :counter[it].", ""),
    ("sides: {it: [a, b]}", "One :counter[own].", "counters: {own: {side: it}}"),
    ("rules: {it: {title: No Text}}", "::rule[it]\n\nBy :rule[it].", ""),
]


def files_at_fault(magazine):
    found = checked(magazine.folder)[1].report.diagnostics
    return [each.place.file for each in found if each.severity == "error"]


@pytest.mark.parametrize(("shared", "body", "front"), BROKEN)
def test_shared_by_the_magazine(magazine, shared, body, front):
    magazine.settings(shared)
    magazine.write("a.md", article("A", body, front))
    assert files_at_fault(magazine) == ["issues/magazine.yaml"]


def test_in_another_article(magazine):
    magazine.write("a.md", article("A", "::map[b.md/it]"))
    magazine.write("b.md", article("B", "Text.", BROKEN[0][0]))
    assert files_at_fault(magazine) == ["issues/1-1/b.md"]


def test_a_key_under_its_other_spelling_hides_no_error(magazine):
    front = "boards: {it: {grid: {to: 0202}}}"
    magazine.write("a.md", article("A", "::map[it]\n\nOne :counter[it].", front))
    assert files_at_fault(magazine) == ["issues/1-1/a.md"]

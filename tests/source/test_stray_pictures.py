"""A picture that is all but alone on its line is a figure, or there is a message."""

import pytest

from pipeline import source
from pipeline.support.diagnostics import Report
from tests.support import article, picture


def read(magazine, body):
    magazine.write("b.jpg", picture(kind="JPEG"))
    magazine.write("die.png", picture((64, 64)))
    job = source.read(magazine.write("a.md", article("A", body)), report := Report())
    (own,) = job.articles.values()
    return [node.kind for node in own.body], [(d.code, d.place.line) for d in report.diagnostics]


@pytest.mark.parametrize(
    "line",
    [
        "![Cup](b.jpg) <!-- ask Ann -->",
        "![Cup](b.jpg)\\",
        "![Cup](b.jpg)<br>",
        "![Cup](b.jpg)   {span=2}",
        "\xa0![Cup](b.jpg)\u200b",
    ],
)
def test_what_prints_nothing_does_not_spoil_a_figure(magazine, line):
    assert read(magazine, f"Text.\n{line}\nMore.") == (["paragraph", "figure", "paragraph"], [])


@pytest.mark.parametrize(
    "line",
    [
        "![Cup](b.jpg){.small}",
        "![Cup](b.jpg) {: .small}",
        "![Cup](b.jpg){.small span=2",
        "![Cup](b.jpg).",
        "**![Cup](b.jpg)**",
        "[![Cup](b.jpg)](https://example.org/cup)",
        "<center>![Cup](b.jpg)</center>",
        "![Cup](b.jpg) ![Saucer](b.jpg)",
        "![Cup] (b.jpg)",
        "! [Cup](b.jpg)",
        "![Cup](b.jpg",
        "[Cup](b.jpg)",
        "![[b.jpg]]",
    ],
)
@pytest.mark.parametrize("before", ["Text.\n\n", "Some\ntext.\n"])
def test_a_near_miss_is_reported_at_its_line(magazine, before, line):
    assert ("not-a-figure", 8) in read(magazine, before + line)[1]


@pytest.mark.parametrize(
    "body",
    [
        "Roll until you see\n![a six](b.jpg).",
        "![A six](b.jpg) wins.",
        "![One](die.png) + ![Two](die.png)",
        "| Die |\n|---|\n| ![One](b.jpg) |",
        "Type `![Cup](b.jpg){.small}`\n\n\\![Cup] (b.jpg)",
        "[The map](https://example.org/b.jpg)",
    ],
)
def test_a_symbol_among_words_or_its_fellows_is_no_near_miss(magazine, body):
    assert read(magazine, body)[1] == []

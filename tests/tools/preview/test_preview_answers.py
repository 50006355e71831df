"""What the preview says of the pages, checked against real builds."""

import gc
import random
import textwrap

import pytest

from pipeline.tools.preview.builder import PreviewBuilder
from pipeline.tools.preview.rasteriser import PageRasteriser
from tests.support import article, prose


@pytest.fixture(scope="module")
def builder():
    thresholds = gc.get_threshold()
    yield PreviewBuilder()
    gc.set_threshold(*thresholds)


def lines_in(printed):
    galley = printed.edition.galleys["issues/1-1/trial.md:text"]
    return sum(len(block.settings[0].slugs) for block in galley.blocks)


def cut_to(magazine, paragraphs, lines, chance):
    """Take words from all over until the text has just so many lines."""
    while True:
        printed = magazine.print("\n\n".join(map(" ".join, paragraphs)), "layout: feature")
        if (over := lines_in(printed) - lines) <= 0:
            return printed
        for _ in range(over):
            del chance.choice([words for words in paragraphs if len(words) > 20])[-7:-1]


@pytest.mark.parametrize(("words", "seed"), [(1150, 1), (2300, 3)])
def test_the_stated_cut_saves_a_page_and_much_less_does_not(magazine, builder, words, seed):
    whole = magazine.print(text := prose(words, seed), "layout: feature")
    builder.build(magazine.folder / "trial.md", (), True)
    while (cut := builder.cut("issues/1-1/trial.md")) is ...:
        pass
    paragraphs, chance = [part.split() for part in text.split("\n\n")], random.Random(seed)
    # Paragraphs that happen to set tighter can give a few lines more.
    for lines, saved in ((cut - 12, 0), (cut, 1)):
        shorter = cut_to(magazine, paragraphs, lines_in(whole) - lines, chance)
        assert len(shorter.document) == len(whole.document) - saved


def test_a_single_page_has_no_cut(magazine, builder):
    builder.build(magazine.write("trial.md", article("Trial", prose(50))), (), True)
    assert builder.cut("issues/1-1/trial.md") is None


def test_only_the_pages_that_changed_go_to_press(magazine, builder):
    text = article("Trial", prose(2500) + " Finis.")
    path = magazine.write("trial.md", text)
    first = builder.build(path, (), True)
    assert len(first.update.keys) == len(first.outline.pages) > 2
    path.write_text(text.replace("Finis", "Ende"))
    second = builder.build(path, first.update.keys, True)
    assert second.update.keys == [second.outline.pages[-1].key]
    assert second.outline.pages[:-1] == first.outline.pages[:-1]


def test_a_word_is_traced_to_its_own_line(magazine, builder):
    marked = ["Aardvark", "Bittern", "Cormorant", "Dunlin", "Eider", "Fulmar", "Gannet"]
    wrapped = textwrap.fill(f"{prose(34)} *Cormorant* {prose(34, 1)} Dunlin {prose(20)}", 50)
    body = f"{wrapped}\n\n| Bird | Count |\n|---|---|\n| Tern | 1 |\n| Eider | 2 |\n\n"
    body += "- One\n- Fulmar too[^n]\n\n[^n]: A Gannet here."
    printed = magazine.print(body, "deck: Of the Bittern\nlayout: feature-night", "The Aardvark")
    outcome = builder.build(path := magazine.folder / "trial.md", (), True)
    lines, headline = path.read_text().split("\n"), {"Aardvark": "AARDVARK"}
    for name in marked:
        page, word = printed.find(headline.get(name, name))
        spot = ((word.left + word.right) / 2, word.baseline - 2)
        hit = PageRasteriser().hit_test(outcome.update.pdf, page - 1, *spot)
        origin = builder.origin(outcome.update.keys[page - 1], *spot, hit)
        (line,) = (number for number, text in enumerate(lines, 1) if name in text)
        assert (origin.file, origin.line) == ("issues/1-1/trial.md", line), name
        assert origin.quoted == lines[line - 1]
    assert builder.origin(outcome.update.keys[0], 5, 780, None) is None

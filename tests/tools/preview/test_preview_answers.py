"""What the preview says of the pages, checked against real builds."""

import gc
import random
import textwrap

import pytest

from pipeline.tools.preview.builder import PreviewBuilder
from pipeline.tools.preview.rasteriser import PageRasteriser
from pipeline.tools.preview.snapshot import SlowJobs
from tests.support import article, picture, prose


@pytest.fixture
def builder():
    thresholds = gc.get_threshold()
    yield PreviewBuilder()
    gc.set_threshold(*thresholds)


class Pages:
    """A first build, read and clicked as the window would."""

    def __init__(self, builder, target):
        outcome = builder.build(target, (), True)
        assert outcome.outline, outcome.problems
        self.update, self.snapshot = outcome.update, builder.snapshot()
        self.words = [
            PageRasteriser().words(self.update.pdf, index, self.snapshot.compounds)
            for index in range(len(self.update.keys))
        ]

    def origin(self, index, x, y):
        key = self.update.keys[index]
        return PageRasteriser().origin(
            self.update.pdf, index, self.snapshot.of_page(key), key, x, y
        )

    def sources_of(self, text, index):
        """The source line that a click gives for each printing of a word on a page, or None."""
        areas = [word.area for word in self.words[index] if word.text.lower() == text.lower()]
        origins = [self.origin(index, x + width / 3, y + depth / 2) for x, y, width, depth in areas]
        return {origin and (origin.file.rpartition("/")[2], origin.quoted) for origin in origins}


def lines_in(printed):
    galley = printed.edition.galleys["issues/1-1/trial.md:text"]
    return sum(len(block.settings[0].slugs) for block in galley.blocks)


def cut_to(magazine, printed, paragraphs, lines, chance):
    """Take words from all over the printed paragraphs until they have just so many lines."""
    while (over := lines_in(printed) - lines) > 0:
        for _ in range(over):
            del chance.choice([words for words in paragraphs if len(words) > 20])[-7:-1]
        printed = magazine.print("\n\n".join(map(" ".join, paragraphs)), "layout: feature")
    return printed


@pytest.mark.parametrize(("words", "seed"), [(1150, 1), (2300, 3)])
def test_the_stated_cut_saves_a_page_and_much_less_does_not(magazine, builder, words, seed):
    whole = shorter = magazine.print(text := prose(words, seed), "layout: feature")
    builder.build(magazine.folder / "trial.md", (), True)
    cut = SlowJobs().cut(builder.snapshot(), "issues/1-1/trial.md")
    paragraphs, chance = [part.split() for part in text.split("\n\n")], random.Random(seed)
    # Paragraphs that happen to set tighter can give a few lines more.
    for lines, saved in ((cut - 12, 0), (cut, 1)):
        shorter = cut_to(magazine, shorter, paragraphs, lines_in(whole) - lines, chance)
        assert len(shorter.document) == len(whole.document) - saved


def test_the_stated_cut_holds_when_whole_paragraphs_go_from_among_figures(magazine, builder):
    magazine.write("field.png", picture())
    parts = [prose(45, seed).replace("\n\n", " ") for seed in range(30)]
    for at in (4, 11, 18):
        parts.insert(at, f"![Field {at}](field.png){{span=2}}")
    whole = magazine.print("\n\n".join(parts), "layout: feature")
    builder.build(magazine.folder / "trial.md", (), True)
    cut = SlowJobs().cut(builder.snapshot(), "issues/1-1/trial.md")
    blocks = whole.edition.galleys["issues/1-1/trial.md:text"].blocks
    paragraphs = zip((part for part in parts if part[0] != "!"), blocks, strict=True)
    for paragraph, block in list(paragraphs)[1:]:
        if cut > 0:
            parts.remove(paragraph)
            cut -= len(block.settings[0].slugs)
    shorter = magazine.print("\n\n".join(parts), "layout: feature")
    assert len(shorter.document) == len(whole.document) - 1


def test_a_single_page_has_no_cut(magazine, builder):
    builder.build(magazine.write("trial.md", article("Trial", prose(50))), (), True)
    assert SlowJobs().cut(builder.snapshot(), "issues/1-1/trial.md") is None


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
    pages = Pages(builder, path := magazine.folder / "trial.md")
    lines, headline = path.read_text().split("\n"), {"Aardvark": "AARDVARK"}
    for name in marked:
        page, word = printed.find(headline.get(name, name))
        spot = ((word.left + word.right) / 2, word.baseline - 2)
        origin = pages.origin(page - 1, *spot)
        (line,) = (number for number, text in enumerate(lines, 1) if name in text)
        assert (origin.file, origin.line) == ("issues/1-1/trial.md", line), name
        assert origin.quoted == lines[line - 1]
    assert pages.origin(0, 5, 780) is None


def test_quoted_and_generated_words_give_their_true_source_or_none(magazine, builder):
    front = "layout: feature\ndeck: Of the Bittern\nmaps:\n"
    front += "  fen: {grid: {from: 0101, to: 0403}, terrain: {marsh: [0202]}}"
    magazine.write("fen.md", article("Aardvark", f"{prose(30)}\n\n::map[fen]", front))
    ballot = "layout: ballot\ndata: {send_to: votes@example.org}"
    magazine.write("vote.md", article("Vote", "", ballot))
    magazine.order("cover", "contents", "fen.md", "{file: vote.md, start: new-page}")
    pages, title = Pages(builder, magazine.folder), ("fen.md", "title: Aardvark")
    nameplate = max(pages.words[0], key=lambda word: word.area[3])
    assert pages.sources_of(nameplate.text, 0) == {None}
    assert pages.sources_of("Contents", 1) == {None}
    assert pages.sources_of("Aardvark", 1) == pages.sources_of("Aardvark", 3) == {title}
    assert pages.sources_of("Bittern", 1) == {("fen.md", "deck: Of the Bittern")}
    assert pages.sources_of("Marsh", 2) == {("fen.md", "::map[fen]")}


def test_the_words_of_a_page_read_as_they_were_typed(magazine, builder):
    paragraphs = [" ".join(["The two-step battalion outflanked fortifications."] * 12), "Finis."]
    path = magazine.write("trial.md", article("Trial", "\n\n".join(paragraphs), "drop_cap: no"))
    (words,) = Pages(builder, path).words
    assert {"\xad", ""} <= {word.after for word in words}, "lines end at both kinds of hyphen"
    text = "".join(word.text + word.after for word in words).replace("\xad", "")
    assert "\n".join(paragraphs) in text


def test_a_turned_table_is_read_and_traced_upright(magazine, builder):
    rows = ["|".join(f"Cell{row}x{column}" for column in range(22)) for row in range(3)]
    table = "\n".join([rows[0], "|".join(["---"] * 22), *rows[1:]])
    pages = Pages(builder, magazine.write("trial.md", article("Trial", f"Wide.\n\n{table}")))
    turned = [word for word in pages.words[1] if word.turns == 1]
    assert [word.text for word in turned] == "|".join(rows).split("|")
    assert all(word.area[3] > 2 * word.area[2] for word in turned)
    assert pages.sources_of("Cell1x7", 1) == {("trial.md", rows[1])}

"""Where galley takes a shorter way than WeasyPrint or Pyphen would, it comes to the same place."""

import random
import re

import pyphen
import pytest

from pipeline.galley.hyphenation import Hyphenator
from pipeline.galley.weasy.loader import load_weasyprint
from pipeline.galley.weasy.svg_paths import trace
from tests.support import article, prose

SELECTORS = """
p + p { color: #102030 } p:first-child em, li:last-child p { color: #804020 }
[data-line="9"] { color: #204080 } [data-line] > strong { font-size: 1.3em }
#none p, blockquote p:not(.opening) { letter-spacing: 0.1em }
li:nth-child(2) p::after { content: "!" }
td:has(em) { background: #ddd } :lang(en) h2 { margin-left: 10vw } h2 ~ blockquote { color: red }
"""
BODY = f"""{prose(60)} *one* **two**

{prose(40, 1)} *three*

## A subhead

> Quoted words.

- first
- second
- third

| a | b |
|---|---|
| *c* | d |
"""


def test_styles_shared_among_takes_are_those_that_weasyprint_gives_each(magazine, monkeypatch):
    load_weasyprint()
    from weasyprint import DEFAULT_OPTIONS
    from weasyprint.document import Document

    from pipeline.galley.weasy.cascade import Cascade

    def stock(self, html, fonts):
        options = {**DEFAULT_OPTIONS, "stylesheets": [self.sheet]}
        return Document._build_layout_context(html, fonts, self.counters, {}, options)

    magazine.write("a.md", article("Alpha", BODY))
    magazine.write("b.md", article("Beta", BODY, "columns: 2\nauthor: A. Writer\nlayout: feature"))
    magazine.order("cover", "contents", "a.md", "b.md")
    plain = magazine.build().pdf
    magazine.write("../../templates/styles/90-own.css", SELECTORS)
    ours = magazine.build().pdf
    monkeypatch.setattr(Cascade, "context", stock)
    assert plain != ours == magazine.build().pdf


def test_a_bad_value_behind_a_variable_is_reported_at_its_line_in_every_build(magazine):
    magazine.write("../../templates/styles/90-own.css", "\np { --m: red; margin-top: var(--m) }")
    for words in ("First words.", "Other words."):
        (found,) = magazine.print(words).report.diagnostics
        assert (found.code, str(found.place)) == ("style-ignored", "templates/styles/90-own.css:2")


def random_path(rng):
    def number():
        return rng.choice(["{:.2f}", "{:.0f}", "{:+.1e}"]).format(rng.uniform(-50, 50))

    counts = {"m": 2, "l": 2, "h": 1, "v": 1, "c": 6, "q": 4, "z": 0}
    path = ""
    for letter in "m" + "".join(rng.choices(list(counts), k=8)):
        numbers = (number() for _ in range(counts[letter] * rng.randint(1, 2)))
        path += rng.choice([letter, letter.upper()]) + rng.choice([" ", ","]).join(numbers)
    return path


def test_paths_are_traced_as_weasyprint_traces_them():
    load_weasyprint()
    from collections import deque
    from types import SimpleNamespace

    import pydyf
    from weasyprint.svg.path import path as stock

    class Node(dict):
        def __init__(self, d):
            self["d"], self.vertices = d, deque()

    def operands(ops):
        return [word if word.isalpha() else float(word) for word in ops.decode().split()]

    rng = random.Random(0)
    for typed in (random_path(rng) for _ in range(200)):
        svg = SimpleNamespace(stream=pydyf.Stream(), point=lambda x, y, _: (float(x), float(y)))
        stock(svg, Node(d=typed), 10)
        assert operands(trace(typed)) == operands(b"\n".join(svg.stream.stream)), typed


@pytest.mark.parametrize(
    "typed", ["", "L1 1", "M0 0a1 1 0 0 0 2 2", "M0 0L1", "M0 0 1em 2", "M0 0z1"]
)
def test_any_other_path_is_left_to_weasyprint(typed):
    assert trace(typed) is None


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en-US", prose(3000) + " reconnaissance counterattacking Luftwaffe"),
        ("hu", "asszonnyal összefoglalás kulissza hosszú megszentségteleníthetetlen"),
    ],
)
def test_words_are_divided_where_pyphen_divides_them(language, text):
    ours, theirs = Hyphenator(language, (5, 2, 3), ()), pyphen.Pyphen(lang=language, right=3)
    words = set(re.findall(r"\w{5,}", text))
    wanted = {word: [at for at in theirs.positions(word) if not at.data] for word in words}
    assert any(wanted.values()) and {word: ours.positions(word) for word in words} == wanted


def test_a_style_within_one_take_does_not_reach_the_next(magazine):
    counter = "@counter-style own { system: cyclic; symbols: Q }"
    magazine.write("../../templates/components/reference.html", f"<style>{counter}</style>")
    magazine.write("../../templates/styles/90-own.css", "h2::after { content: counter(n, own) }")
    before = magazine.print("## Subhead\n\nWords.").pdf
    assert "Q" in magazine.print("## Subhead\n\nWords :ref[subhead].").text
    assert magazine.print("## Subhead\n\nWords.").pdf == before


def test_overflow_on_the_root_clips_nothing_in_any_take(magazine):
    own = "body { border-radius: 3em }"
    magazine.write("../../templates/styles/90-own.css", own)
    plain = magazine.print(BODY).pdf
    magazine.write("../../templates/styles/90-own.css", own + "html, body { overflow: hidden }")
    assert plain == magazine.print(BODY).pdf == magazine.print(BODY).pdf


@pytest.mark.parametrize("draft", [False, True])
def test_a_style_that_weasyprint_fails_on_is_an_error_of_the_article(magazine, draft):
    css = "li { display: list-item } li::marker { content: '+' }"
    magazine.write("../../templates/styles/90-own.css", css)
    printed = magazine.print("- first", draft=draft)
    found = next(found for found in printed.report.diagnostics if found.code == "not-painted")
    assert found.place.file == "issues/1-1/trial.md" and "stylesheet" in found.hint
    assert bool(printed.edition) == draft

"""Whatever is typed, reading ends without an exception, and no word goes without a message."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline.source import Games, Magazine
from pipeline.source.article import read_article
from pipeline.source.context import Source
from pipeline.source.decoding import clean
from pipeline.source.yaml_tree import Scalar, Sequence, parse_yaml
from pipeline.support.diagnostics import Report

quick = settings(max_examples=300, derandomize=True, database=None, deadline=None)

WORD = "WORD"
COMMON = [WORD] * 12 + [" ", "\n"] * 4 + ["\n\n", "\n  ", "\n- ", *"\t\\\"'*[]{}|>:,-!&"]
MARKDOWN = [
    *COMMON,
    *("**", "_", "~~", "`", "\n```", "\n# ", "\n1. ", "\n> ", "\n---\n", "\n|-|-|\n", "(", ")"),
    *("<b>", "</b>", "<i>", "<br>", "[^a]", "\n[^a]: ", "]: ", "](", "![", ":a[", "\n::a["),
    *("\n::: a\n", "\n:::\n", "\nTable: ", "=", "#", "<", "1776. "),
]
YAML = [*COMMON, ": ", ":\n  ", ": |\n  ", ", ", "\n    ", "?", "%", "<<: ", "\n---\n", "x #1"]
KEYS = ["\ntitle: ", "\nauthors: ", "\nart: ", "\ntables:\n t:\n  rows: ", "\n  key: ", "\ngames: "]


def texts(pieces):
    def numbered(chosen):
        return "".join(f"w{n}w" if piece == WORD else piece for n, piece in enumerate(chosen))

    return st.lists(st.sampled_from(pieces), min_size=4, max_size=40).map(numbered)


def words(text):
    return set(re.findall(r"w\d+w", text.lower()))


@quick
@given(texts(MARKDOWN))
def test_markdown_loses_no_word(text):
    source = Source("a.md", Report())
    article = read_article(f"---\ntitle: T\n---\n{text}", Magazine(), Games(), source)
    blocks = article.body + [block for note in article.notes.values() for block in note]
    kept = " ".join(f"{n.text} {n.name} {n.attrs}" for block in blocks for n in block.walk())
    said = {found.code for found in source.report.diagnostics}
    assert (
        words(text) <= words(kept) or source.report.failed or said & {"unused-note", "unused-link"}
    )


def scalars(value):
    if isinstance(value, Scalar):
        return value.text
    children = value.items if isinstance(value, Sequence) else sum(value.pairs, ())
    return " ".join(map(scalars, children))


@quick
@given(texts(YAML))
def test_yaml_loses_no_word(text):
    source = Source("a.yaml", Report())
    value = parse_yaml(f"key: {text}", 1, source)
    assert source.report.failed or words(text) <= words(scalars(value))


@quick
@given(st.one_of(st.text(), texts(YAML + KEYS * 2)), st.text())
def test_any_text_gives_an_article_or_an_error(front, body):
    source = Source("a.md", Report())
    text = clean(f"---\n{front}\n---\n{body}", source)
    assert read_article(text, Magazine(), Games(), source) or source.report.failed
    for found in source.report.diagnostics:
        assert 1 <= found.place.line <= text.count("\n") + 1
        assert found.hint

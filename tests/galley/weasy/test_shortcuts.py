"""Where galley takes a shorter way than WeasyPrint or Pyphen would, it comes to the same place."""

import random
import re

import pyphen
import pytest

from pipeline.galley.hyphenation import Hyphenator
from pipeline.galley.weasy.loader import load_weasyprint
from tests.support import article, prose

SELECTORS = """
p + p { color: #102030 } p:first-child em, li:last-child p { color: #804020 }
[data-line="9"] { color: #204080 } [data-line] > strong { font-size: 1.3em }
#none p, blockquote p:not(.opening) { letter-spacing: 0.1em }
li:nth-child(2) p::after { content: "!" }
td:has(em) { background: #ddd } :lang(en) h2 { margin-left: 10vw } h2 ~ blockquote { color: red }
blockquote { padding-inline-start: 3em; margin-block: 2em; text-decoration: underline }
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


def test_words_and_boxes_measure_what_they_would_the_long_way(magazine, monkeypatch):
    load_weasyprint()
    from pipeline.galley.weasy import fonts, hooks, loader

    css = """em { font-variant-numeric: oldstyle-nums; letter-spacing: 1pt }
    strong { font-variant-caps: small-caps } li { font-feature-settings: "c2sc", "smcp" }
    blockquote { direction: rtl; margin: 5% -2%; padding: 3%; box-sizing: border-box; width: 90% }
    td { padding: 2%; min-width: 3em } td em { border: 1pt solid } h2 { margin-bottom: -4pt }
    table { border-collapse: collapse } th { border: 3pt solid }"""
    words = "“Office’s (AVA) 4-6-7s, f/j T.V. x1!” 1984 #1a café ‘Tο’ W\\*A fi\xadne "
    body = f"{words} *{words}.* **{words}.**\n\n> {words}\n\n- {words}\n\n{BODY}"
    magazine.write("../../templates/styles/90-own.css", css)
    ours = magazine.print(body)
    monkeypatch.setattr(loader, "_setters", {})
    monkeypatch.setattr(fonts, "PLAIN_WORD", re.compile("(?!)"))
    quick = ("resolve_percentages", "collapse_margin", "split_first_line")
    monkeypatch.setattr(hooks, "PATCHES", [it for it in hooks.PATCHES if it[1] not in quick])
    assert "AVA" in ours.text and ours.pdf == magazine.print(body).pdf


def test_a_bad_value_behind_a_variable_is_reported_at_its_line_in_every_build(magazine):
    magazine.write("../../templates/styles/90-own.css", "\np { --m: red; margin-top: var(--m) }")
    for words in ("First words.", "Other words."):
        (found,) = magazine.print(words).report.diagnostics
        assert (found.code, str(found.place)) == ("style-ignored", "templates/styles/90-own.css:2")


def random_path(rng):
    def number():
        return rng.choice(["{:.2f}", "{:.0f}", "{:+.1e}"]).format(rng.uniform(-50, 50))

    counts = {"m": 2, "l": 2, "h": 1, "v": 1, "c": 6, "q": 4, "z": 0, "a": 2}
    path = ""
    for letter in "m" + "".join(rng.choices(list(counts), k=8)):
        numbers = [number() for _ in range(counts[letter] * rng.randint(1, 2))]
        if letter == "a":
            numbers = ["9", "30.5", number(), *rng.choices("01", k=2), *numbers[:2]]
        path += rng.choice([letter, letter.upper()]) + rng.choice([" ", ","]).join(numbers)
    return path


def test_paths_are_traced_as_weasyprint_traces_them():
    load_weasyprint()
    from collections import deque
    from types import SimpleNamespace

    import pydyf
    from weasyprint.svg.path import path as stock

    from pipeline.galley.weasy.svg_paths import trace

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
    "typed",
    [
        "",
        "L1 1",
        "M0 0s1 1 2 2",
        "M0 0L1",
        "M0 0 1em 2",
        "M0 0z1",
        "M0 0a1 1 0 002 2 3 4",
        "M0 0LL",
    ],
)
def test_any_other_path_is_left_to_weasyprint(typed):
    load_weasyprint()
    from pipeline.galley.weasy.svg_paths import trace

    assert trace(typed) is None


def random_drawing(rng):
    """Shapes and words, whose paints recur in every order and within each kind of effect."""
    choices = [
        *(f'fill="{ink}"' for ink in ("red", "#08f", "none", "url(#g)", "currentColor")),
        *(f'stroke="{ink}"' for ink in ("blue", "blue", "#0f08")),
        *('stroke-width="0.05"', 'stroke-width="2%"', 'stroke-dasharray="3 1"'),
        *('fill-rule="evenodd"', 'opacity=".5"', 'clip-path="url(#c)"', 'visibility="hidden"'),
        *('transform="scale(.5)"', 'transform="rotate(9)"', 'style="fill: teal"', 'class="k"'),
        *('font-size="9"', 'font-weight="bold"', 'font-family="serif"', 'letter-spacing="2"'),
        *('text-anchor="middle"', 'dy="4"', 'marker-end="url(#m)"', 'fill-opacity=".4"'),
    ]  # fmt: skip

    def element(depth):
        chosen = {each.partition("=")[0]: each for each in rng.sample(choices, rng.randint(0, 2))}
        given, x, y = " ".join(chosen.values()), rng.randint(0, 180), rng.randint(10, 180)
        if depth and rng.random() < 0.3:
            return f"<g {given}>{''.join(element(depth - 1) for _ in range(4))}</g>"
        if rng.random() < 0.6:
            return f'<path {given} d="M{x} {y}h20l-15 12 5-20 5 20za4 4 0 1 0 .1 0"/>'
        words = rng.choice(
            ["0412", "fi é ★", 'a<tspan dx="3">b</tspan> c<tspan x="5" y="9">d</tspan>']
        )
        return f'<text {given} x="{x}" y="{y}">{words}</text>'

    return f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 200" color="olive">
    {rng.choice(["", "<style>.k { stroke: orange }</style>"])}
    <linearGradient id="g"><stop offset="0"/><stop offset="1" stop-color="red"/></linearGradient>
    <clipPath id="c"><path d="M0 0h150v150z"/></clipPath>
    <marker id="m"><path d="M0 0h3v3z"/></marker>
    {"".join(element(2) for _ in range(14))}</svg>"""


def test_drawings_are_painted_as_weasyprint_paints_them(magazine, monkeypatch):
    load_weasyprint()
    from weasyprint.svg import SVG

    from pipeline.galley.weasy import art

    def painted():
        printed = magazine.print("\n\n".join(f"![Shapes]({n}.svg){{span=1}}" for n in range(8)))
        galleys = printed.edition.galleys.values()
        slugs = [s for galley in galleys for b in galley.blocks for s in b.settings[0].slugs]
        pages = [printed.image(n + 1, 2).tobytes() for n in range(len(printed.document))]
        return pages, printed.text, [slug.art for slug in slugs], printed.codes

    for n in range(8):
        magazine.write(f"{n}.svg", random_drawing(random.Random(n)))
    ours = painted()
    monkeypatch.setattr(art, "Painter", SVG)
    assert "0412" in ours[1] and ours == painted()


def test_markup_is_parsed_as_tinyhtml5_parses_it():
    load_weasyprint()
    from xml.etree.ElementTree import tostring

    import tinyhtml5

    from pipeline.galley.weasy.hooks import PATCHES
    from pipeline.support.interpreter import patched

    pieces = ["<p>", "</p>", '<P Class="a">', '<b id="1" ID="2" hidden>', "</b>", "</b >", "<br/>"]
    pieces += ["<td>", "<table\n>", "</table>", '<a href="?a&amp;b">', "<a title='x' b=c>", "<"]
    pieces += ['<svg viewBox="0 0 1 1">', '<path d="M0\r\n0" />', "</svg>", "<style>", "</style>"]
    pieces += ["<textarea>", "<!-- <i> -->", "words &lt; ", '<i a="<b>"b="\0">', "\1", "<img a=>"]
    rng = random.Random(0)
    for length in (*[12] * 200, 3000):
        markup = "".join(rng.choices(pieces if length < 99 else pieces[:2], k=length))
        with patched(*PATCHES):
            ours = tostring(tinyhtml5.parse(markup))
        assert ours == tostring(tinyhtml5.parse(markup)), markup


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

"""An article cannot become markup, style or template code."""

import json
import os
from html import unescape

import pytest

from pipeline.render.theme import art_url
from tests.markup import BAIT, injections, prepared
from tests.oversized import SVG
from tests.support import picture

# Wherever a file can have a name: Windows allows neither " < > nor :
FILE = (
    "q' zz='1;{{7}}&amp;#%41?\"><zz>.png" if os.name == "posix" else "q' zz='1;{{7}}&amp;#%41.png"
)

# @ stands for the bait, and $ for the picture that has a bait for a name.
FLOAT = "caption: @, credit: @"
THINGS = f"""
title: @
deck: @
short_title: @
department: @
series: @
part: @
authors: [{{name: @, role: @}}]
games: [G]
types: [T]
art: {{file: $, alt: @, {FLOAT}}}
figures: {{@f: {{file: $, alt: @, {FLOAT}}}}}
sides: {{@s: {{colour: olive, name: @, mark: $}}}}
counters:
  @c: {{side: @s, symbol: armor, id: @, parent: @, name: @, factors: @, top_left: @, top_right: @,
    bottom_left: @, bottom_right: @, back: {{name: @}}, {FLOAT}}}
  @m: @
  c: {{symbol: $, alt: @}}
sheets: {{@h: {{counters: {{@c: 2, @m: 1}}, alt: @, {FLOAT}}}}}
tables:
  @t: {{header: [@, @], rows: [[@, @]], column_title: @, row_title: @, notes: [@], key: {{@: @}},
    modifiers: {{@: @}}, modifiers_title: @, alt: @, rotate: yes, {FLOAT}}}
  @d: {{data: table.csv}}
  @w: {{type: win-loss, data: results.csv, by: event, sides: [@a, @b], notes: [@], {FLOAT}}}
  crt: {{die: d6, header: [Die, @], rows: [[1-6, @]], tints: yes}}
charts:
  @1: {{type: bar, labels: [@], series: {{@a: [1], @b: [2]}}, subtitle: @, x_title: @, y_title: @,
    notes: [@], {FLOAT}}}
  @2: {{type: line, labels: [@a, @b], series: {{@: [1, 2]}}, alt: @}}
  @3: {{type: scatter, columns: [@, @a, @b], rows: [[@a, 1, 2], [@b, 3, 4]]}}
  @4: {{type: crt-odds, table: crt}}
  @5: {{type: win-loss, data: results.csv, sides: [@a, @b]}}
  @6: {{type: funnel, data: results.csv, sides: [@a, @b]}}
maps:
  @p:
    grid: {{to: 0404}}
    terrain: {{@: [0101], woods: {{hexes: 0102, name: @}}}}
    labels: {{0202: @}}
    zones: {{@: [0303]}}
    units: [{{counter: @c, at: 0101, note: @}}, {{text: @, side: @s, at: 0404}}]
    scale: @
    caption: @
  scan: {{grid: {{to: 0404}}, image: $, alt: @}}
rules: {{@r: {{number: @, title: @, text: @}}}}
scenarios:
  @k: &card
    {{title: @, id: @, place: @, date: @, introduction: @, picture: {{file: $, {FLOAT}}},
    boards: [{{id: @}}], playable: @, turns: [@, @], moves_first: @s, victory: {{@s: @}},
    victory_points: {{@: @}}, balance: {{@s: @}}, aftermath: @, designer: @,
    record: {{@a: 2, @b: 1}}, special_rules: [{{rule: @r}}, {{name: @, title: @, text: @}}],
    forces: [{{side: @s, formation: @, setup: @, ratings: {{@: @}}, replacements: @, note: @,
      units: [{{counter: @c, note: @}}, {{text: @}}]}}]}}
  @b: {{<<: *card, sections: [{{number: @, name: @n, title: @, text: @}}]}}
replays:
  @y:
    map: @p
    voices: {{@v: {{name: @, side: @s}}}}
    turns:
      - {{label: @, text: @, caption: @, moves: [{{counter: @c, to: 0102, note: @}}],
        attacks: [{{attackers: [{{text: @}}], defenders: [{{text: @}}], odds: @, roll: @,
          result: @, disposition: @}}]}}
"""
SHOWN = """figure f, counter c, counter m, sheet h, table t, table d, table w, map p, rule r,
    scenario k, scenario b, replay y"""
TEXT = """
Text @ *@* `@` [@](<https://example.org/@>) :nobreak[@] :smallcaps[@] :game[G] :ref[@t] :page[@t]
:counter[@c] :counter[c] :rule[@k/@r] ![@](<$>) a[^1]

## @

- @
7. @

> @

```@
@
```

![@](<$> 'T @'){id=% credit=% alt=%}

| @ | b |
|---|---|
| @ | c |
@
Table: @ {id=%2}

::: sidebar {title=% by=% id=%3}
@
:::

::: quote {by=%}
@
:::

::: example {title=%}
@
:::

::: editor {by=%}
@
:::

::: voice[@v]
@
:::

::map[scan]

[^1]: @
"""
ROWS = {
    "player-ratings": "[{player: @, rating: 1500, qualifier: @, game: @}]",
    "most-played": "[{title: @, publisher: @, frequency: 5}]",
    "buyers-guide": "[{game: @, overall: 2.5, @: 3, sample: 99, publisher: @}]",
    "article-ratings": "{issue: @, rows: [{article: @, points: 9}]}",
    "question-box": "[{game: @, rule: @, question: @, answer: @}, {erratum: @}]",
    "letters": "[{text: @, name: @, place: @, salutation: @, reply: @, title: @}]",
    "calendar": "[{name: @, dates: 6 June 2044, site: @, contact: @, city: @, text: @, web: @}]",
    "opponents-wanted": "[{text: @, name: @, address: @, city: @, state: @, phone: @, email: @}]",
    "contest": "{puzzle: @, prize: @, solution: @, previous_solution: @, fields: [@], note: @}",
    "news": "[{text: @, title: @, place: @, source: @}]",
    "directory": "[{region: @, city: @, name: @, text: @, address: @, meets: @, email: @, web: @}]",
    "ballot": "{add: [@], send_to: @, deadline: @}",
    "coupon": "{fields: [{label: @, options: [@]}], offers: [{item: @, price: @}], send_to: @}",
}


def in_yaml(text):
    """`@a` is the bait with an "a" after it, in quotes."""
    head, *rest = text.replace("$", json.dumps(FILE)).split("@")
    ends = ((part[:1], part[1:]) if part[:1].isalnum() else ("", part) for part in rest)
    return head + "".join(json.dumps(BAIT + end) + after for end, after in ends)


def in_markdown(text):
    quoted = '"' + BAIT.replace('"', '\\"')
    text = text.replace("%2", "\0two\1").replace("%3", "\0three\1").replace("%", "\0\1")
    text = text.replace("<$>", FILE).replace(
        "<https://example.org/@>", "https://example.org/'\"zz="
    )
    return text.replace("@", BAIT).replace("\0", quoted).replace("\1", '"')


@pytest.mark.parametrize("theme", ["default", "seventies"])
def test_no_field_name_option_or_file_name_is_taken_for_markup(magazine, theme):
    def csv(text):
        return text.replace("@", '"' + BAIT.replace('"', '""') + '"')

    settings = "title: @\ntagline: @\nprice: @\nmasthead: {@: @, text: @}\ntypes: {T: @}\n"
    magazine.write("../magazine.yaml", in_yaml(f"{settings}theme: {theme}"))
    magazine.write("../games.yaml", in_yaml("G: @"))
    magazine.write(FILE, picture())
    magazine.write("table.csv", csv("@,b\n@,2\n"))
    magazine.write("results.csv", csv("scenario,event,wins,losses\n@,@,3,2\n"))
    shown = [pair.split() for pair in SHOWN.split(",")] + [("chart", n) for n in range(1, 7)]
    body = TEXT + "".join(f"\n::{kind}[@{name}]\n" for kind, name in shown)
    stem = FILE.removesuffix(".png")
    magazine.write(f"{stem}.md", f"---{in_yaml(THINGS)}---\n{in_markdown(body)}")
    for layout, data in ROWS.items():
        front = f"title: @\nlayout: {layout}\ndata: {data}"
        magazine.write(f"{layout}.md", in_yaml(f"---\n{front}\n---\n"))
    for layout in ("feature", "filler", "house-ad", "cards"):
        front = f"title: @\ndeck: @\nauthor: @\nlayout: {layout}"
        magazine.write(f"{layout}.md", in_yaml(f"---\n{front}\n---\n@\n"))
    order = ["cover", "contents", "masthead", json.dumps(f"{stem}.md"), "feature.md", "cards.md"]
    order += [*(f"{layout}.md" for layout in ROWS), "{ad: $, alt: @}"]
    issue = "volume: @\nnumber: @\ntitle: @\ncovers: {art: $, lines: [@]}\n"
    issue += f"fillers: [filler.md, house-ad.md]\nrunning_order: [{', '.join(order)}]"
    magazine.write("issue.yaml", in_yaml(issue))

    markups, errors = prepared(magazine.folder)
    assert errors == []
    assert sum(unescape(markup).count("{{7*191}}") for markup in markups) > 300
    assert [fault for markup in markups for fault in injections(markup)] == []


@pytest.mark.parametrize(
    "markup",
    [
        *(
            f"<p>{BAIT}</p>",
            f'<p title="{BAIT}">',
            f"<p title='{BAIT}'>",
            '<p style="color: a;zz:1">',
        ),
        *("<p>zz 1337</p>", "<style>zz</style>", f'<img src="{art_url(SVG.format(BAIT))}">'),
    ],
)
def test_an_injection_would_be_seen(markup):
    assert injections(markup)


@pytest.mark.parametrize(
    ("front", "body"),
    [
        *((f"{key}: @", "") for key in ("layout", "language", "columns", "numbering")),
        ("layout: ../furniture/cover", ""),
        ("sides: {a: {colour: @}}", ""),
        (
            "sides: {a: {colour: olive, mark: @}}\ncounters: {c: {side: a, symbol: mark}}",
            "::counter[c]",
        ),
        *(
            (f"counters: {{c: {{{key}: @}}}}", "::counter[c]")
            for key in ("colour", "ink", "fill", "symbol", "side")
        ),
        ("counters: {c: {colour: red zz}}", "::counter[c]"),
        *(
            (
                f"maps: {{m: {{grid: {{to: 0202}}, terrain: {{a: {{hexes: 0101, {key}: @}}}}}}}}",
                "::map[m]",
            )
            for key in ("colour", "pattern")
        ),
        *(("", f"::: sidebar {{{key}=%}}\na\n:::") for key in ("span", "at", "style", "class")),
        *(("", f"![a](a.png){{{key}=%}}") for key in ("crop", "focus", "src")),
    ],
)
def test_a_setting_that_reaches_a_style_or_names_a_template_must_be_a_known_one(
    magazine, front, body
):
    magazine.write("a.png", picture())
    path = magazine.write("a.md", f"---\ntitle: T\n{in_yaml(front)}\n---\n{in_markdown(body)}\n")
    _, errors = prepared(path)
    assert errors and {found.place.file for found in errors} == {"issues/1-1/a.md"}

"""An article cannot become markup, style or template code, or reach outside its magazine."""

import json
import os
from base64 import b64encode
from html import unescape

import pytest

from pipeline import components, source
from pipeline.components.theme import art_url
from pipeline.diagnostics import Report
from tests.markup import BAIT, injections
from tests.oversized import SVG
from tests.support import picture
from tests.test_trust import local_server  # noqa: F401 (a fixture)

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


def prepared(path):
    report = Report()
    desk = components.Desk(source.read(path, report), report)
    components.prepare(desk)
    markups = {spec.markup for take in desk.takes.values() for spec in take.specs}
    return markups, [found for found in report.diagnostics if found.severity == "error"]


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


NAMING = [
    ("png", "art: ?", ""),
    ("png", "", "![a](?) and ![b][c]\n\n[c]: a.png"),
    ("png", "figures: {f: {file: ?}}", ""),
    ("png", "counters: {c: {symbol: ?}}", ""),
    ("png", "sides: {s: {mark: ?}}", ""),
    ("png", "maps: {m: {grid: {to: 0202}, image: ?}}", ""),
    ("png", "scenarios: {s: {title: S, picture: ?}}", ""),
    ("png", "replays: {r: {turns: [{picture: ?}]}}", ""),
    ("csv", "counters: ?", ""),
    ("csv", "sheets: {s: {data: ?}}", ""),
    ("csv", "tables: {t: {data: ?}}", ""),
    ("csv", "tables: {t: {type: win-loss, data: ?}}", ""),
    ("csv", "charts: {c: {type: bar, data: ?}}", ""),
    ("csv", "scenarios: {s: {title: S, record: ?}}", ""),
    ("csv", "layout: news\ndata: ?", ""),
    ("yaml", "layout: news\ndata: ?", ""),
]


@pytest.fixture
def ways_out(magazine, tmp_path):
    """For each ending, the names that lead to a file of that kind beside the magazine."""

    def names(ending):
        (tmp_path / f"secret.{ending}").write_bytes(
            picture() if ending == "png" else b"text\nSecret"
        )
        found = [f"../../../secret.{ending}", f"{tmp_path.as_posix()}/secret.{ending}"]
        found += [f"%2e%2e/%2e%2e/%2e%2e/secret.{ending}", f"{tmp_path.as_uri()}/secret.{ending}"]
        if os.name == "posix":
            (magazine.folder / f"link.{ending}").symlink_to(tmp_path / f"secret.{ending}")
            (magazine.folder / "up").symlink_to(tmp_path)
            found += [f"link.{ending}", f"up/secret.{ending}"]
        return found

    return names


@pytest.mark.parametrize(("ending", "front", "body"), NAMING)
def test_no_key_names_a_file_outside(magazine, ways_out, ending, front, body):
    magazine.write("a.png", picture())
    for name in ways_out(ending):
        report = Report()
        text = f"---\ntitle: T\n{front}\n---\n{body}".replace("?", name)
        source.read(magazine.write("a.md", text), report)
        assert "outside" in [found.code for found in report.diagnostics], name
        assert "Secret" not in str(report.diagnostics)


def test_check_finds_a_drawing_that_reaches_outside(magazine, ways_out, tmp_path):
    def held(svg):
        return f'<image href="data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"/>'

    names = ways_out("png")
    drawings = [SVG.format(f'<image href="{name}"/>') for name in names]
    drawings += [SVG.format(held(drawings[1])), SVG.format('<image href="0.svg"/>')]
    drawings += [SVG.format(f'<use href="{names[0]}#a"/>')]
    drawings += [SVG.format(f'<style>@import "{names[3]}";</style>')]
    for declared in (f'a SYSTEM "{names[3]}">', f'% a SYSTEM "{names[3]}"> %a;'):
        drawings.append(f"<!DOCTYPE svg [<!ENTITY {declared}]>" + SVG.format("<text>&a;</text>"))
    for number, drawing in enumerate(drawings):
        magazine.write(f"{number}.svg", drawing)
    body = "".join(f"![a]({number}.svg)\n" for number in range(len(drawings)))
    _, errors = prepared(magazine.write("a.md", f"---\ntitle: T\n---\n{body}"))
    assert [(found.code, found.place.line) for found in errors] == [
        ("bad-picture", 4 + number) for number in range(len(drawings))
    ]


def test_what_may_name_an_address_does_not_call_it(magazine, local_server):  # noqa: F811
    address, requests = local_server
    content = f"""<style>@font-face {{ font-family: F; src: url({address}/f.ttf) }}</style>
        <a href="{address}/a"><rect width="9" height="9" fill="url({address}/p.svg#p)"/></a>
        <filter id="f"><feImage href="{address}/i.png"/></filter><script href="{address}/s.js"/>
        <rect width="9" height="9" filter="url(#f)" mask="url({address}/m.svg#m)"/>"""
    prologue = f'<?xml-stylesheet href="{address}/s.css"?><!DOCTYPE svg SYSTEM "{address}/d.dtd">'
    magazine.write("a.svg", prologue + SVG.format(content))
    html = f'<img src="{address}/h.png"> <link rel="attachment" href="{address}/l">'
    printed = magazine.print(f"[A link]({address}/l) <{address}/m> {html}\n\n![D](a.svg)")
    assert "<link rel=" in printed.text and requests == []

"""An option is obeyed or reported; and one that only says what happens anyway is let be.

In each case the option stands between « and ». The article is templated with it and without it.
"""

import re

import pytest

from pipeline import render, source
from pipeline.support.diagnostics import Report
from tests.support import article, picture, prose, run
from tests.workbooks import xlsx

OBEYED, SILENT, WARNED = "obeyed", "silent", "warning not-honoured"

ART = "art:\n  file: p.png\n  alt: A bridge\n  «{}»"
FIGURE = "figures:\n  f:\n    file: p.png\n    alt: A bridge\n    «{}»"
BOX = "::: sidebar {}\n\n{}\n\n:::"
PIPES = "| A | B |\n|---|---|\n| 1 | 2 |"
ROWS = "columns: [Year, A, B], rows: [[1941, 3, 4], [1942, 9, 2]]"
GRID = "grid: {to: 0606}"
COUNTERS = "counters: {a: {side: german, factors: 4-4}, b: {side: russian, factors: 1-1}}\n"
BOTH = ":counter[a] :counter[b]\n\n"
RESULTS = "scenario,year,wins,losses\nZed,1990,17,6\nAbe,1991,10,29\n"


def thing(kind, keys, option, before="", text=""):
    """A named thing with the option on a line of its own, and the directive that shows it."""
    return f"{before}{kind}s:\n  it: {{{keys}\n    «, {option}»}}", f"{text}::{kind}[it]"


def chart(kind, option, numbers=ROWS):
    return thing("chart", f"type: {kind}, {numbers}", option)


def grid(keys, option):
    return f"maps:\n  it: {{grid: {{{keys}\n    «, {option}»}}}}", "::map[it]"


def unit(stack):
    return f"{COUNTERS}maps:\n  it: {{{GRID}, units: {{0303:\n    {stack}}}}}", f"{BOTH}::map[it]"


def card_map(option, text=""):
    maps = f"maps:\n  m: {{{GRID}\n    «, {option}»}}\n"
    return maps + "scenarios: {it: {title: Dawn, map: m}}", f"::scenario[it]\n\n{text}"


def rulebook(option, text=""):
    keys = "title: Dawn, style: rulebook, map: m"
    return thing("scenario", keys, option, f"maps: {{m: {{{GRID}}}}}\n", text)


def department(layout, data):
    return f"layout: {layout}\ndata:\n  " + data.replace("\n", "\n  "), ""


REPLAY = f"maps: {{m: {{{GRID}}}}}\nreplays: {{it: {{map: m, turns: [One]}}}}"
MEANS = "rows: [{game: A, overall: 2.5}, {game: B, overall: 3.5}]\n"
BALLOTS = "ballots: [[Alpha, Omega], [Alpha]]\n"

CASES = [
    # An opener's art
    (OBEYED, ART.format("span: full-page"), ""),
    (OBEYED, FIGURE.format("span: full-page") + "\nart: f", ""),
    (OBEYED, FIGURE.format("span: full-page") + "\nart: f", "::figure[f]"),
    (OBEYED, ART.format("span: spread"), ""),
    *(
        (WARNED, f"layout: {layout}\n" + ART.format("span: spread"), "")
        for layout in ("feature", "feature-dune", "department", "filler", "house-ad", "cards")
    ),
    (WARNED, ART.format("span: 2"), ""),
    (SILENT, ART.format("span: 3"), ""),
    (SILENT, "columns: 2\n" + ART.format("span: 2"), ""),
    (SILENT, ART.format("span: full-width"), ""),
    (WARNED, ART.format("at: bottom"), ""),
    (SILENT, ART.format("at: top"), ""),
    (SILENT, "layout: own\n" + ART.format("span: 1"), ""),
    # Other front matter
    (OBEYED, "«drop_cap: yes»", prose(80)),
    (WARNED, "«drop_cap: yes»", "Too short."),
    (WARNED, "«drop_cap: yes»", f"## Subhead\n\n{prose(80)}"),
    (SILENT, "«drop_cap: no»", "Too short."),
    (WARNED, "«data: r.csv»", "Words."),
    (WARNED, "layout: feature\n«data: r.csv»", "Words."),
    (SILENT, "layout: own\n«data: r.csv»", "Words."),
    (OBEYED, "«data: r.csv»", "It stands at :record[Zed]."),
    (OBEYED, "«data: r.csv»\ntables: {it: {type: win-loss}}", "::table[it]"),
    (OBEYED, "«data: r.csv»\ncharts: {it: {type: funnel}}", "::chart[it]"),
    (OBEYED, "«data: r.csv»\nscenarios: {it: {title: Zed, record: yes}}", "::scenario[it]"),
    # What cannot float
    *(
        (WARNED, "", BOX.format("", f"![A bridge](p.png)«{{{option}}}»"))
        for option in ("span=2", "span=full-page", "span=spread", "at=top", "page=1", "column=1")
    ),
    (SILENT, "", BOX.format("", "![A bridge](p.png)«{span=1 at=here}»")),
    (SILENT, "", BOX.format("{at=top}", "![A bridge](p.png)«{at=top}»")),
    (SILENT, "", BOX.format("{span=3}", f"Table: T «{{span=full-width}}»\n\n{PIPES}")),
    (WARNED, "", BOX.format("{span=1}", f"Table: T «{{span=2}}»\n\n{PIPES}")),
    (OBEYED, "", BOX.format("", f"Table: T «{{span=2}}»\n\n{PIPES}")),
    (WARNED, FIGURE.format("span: 2"), BOX.format("", "::figure[f]")),
    (OBEYED, FIGURE.format("span: 3"), "::figure[f]\n\n" + BOX.format("", "::figure[f]")),
    (WARNED, FIGURE.format("at: top"), "Words.[^a]\n\n[^a]: A note.\n\n    ::figure[f]"),
    (WARNED, "", BOX.format("", "::: quote «{optional}»\nWords.\n:::")),
    (WARNED, "", BOX.format("", "«::break[page]»\n\nWords.")),
    # Other directives
    (WARNED, "", "![A bridge](p.png){span=spread «at=here»}"),
    (OBEYED, "", "![A bridge](p.png){span=spread «at=bottom»}"),
    (WARNED, "", "![A bridge](p.png)«{focus=top}»"),
    *(
        (WARNED, "", f"A sign ![a star](p.png)«{{{option}}}» in a sentence.")
        for option in ("span=2", "crop=1:1", "credit=Ann", "#star")
    ),
    (OBEYED, "", "A sign ![a star](p.png)«{alt=Star}» in a sentence."),
    (WARNED, "", "::: sidebar«[One]»{title=Two}\nWords.\n:::"),
    (SILENT, "", "::: sidebar«[One]»{title=One}\nWords.\n:::"),
    (WARNED, "", "::: item«[One]»{title=Two}\nWords.\n:::"),
    (WARNED, "", "::: voice«[judge]»{who=german}\nWords.\n:::"),
    (SILENT, "", "::: quote «{optional=never}»\nWords.\n:::"),
    # Tables
    *(
        (WARNED, *thing("table", ROWS, option))
        for option in ("modifiers_title: Shifts", "subtotals: yes", "sheet: 1944")
    ),
    (SILENT, *thing("table", ROWS, "subtotals: no")),
    (WARNED, "", f"Table: T «{{subtotals}}»\n\n{PIPES}"),
    (WARNED, *thing("table", "rows: [[a, b]]", "rotate: yes")),
    (WARNED, *thing("table", "rows: [[a], [b]]", "tints: yes")),
    (WARNED, *thing("table", "data: r.csv", "sheet: 1944")),
    (SILENT, *thing("table", "data: r.csv", "sheet: 1")),
    (OBEYED, *thing("table", "data: r.xlsx", "sheet: Later")),
    (WARNED, "tables:\n  it: {data: {file: r.csv\n    «, sheet: 1944»}}", "::table[it]"),
    (WARNED, *thing("table", "type: win-loss, data: r.csv", "sheet: 1944")),
    (OBEYED, *thing("table", "type: win-loss, data: [r.csv, r.xlsx]", "sheet: Later")),
    # Charts
    *(
        (WARNED, *chart(kind, option))
        for kind in ("bar", "line")
        for option in ("names: no", "labels: [a, b]", "sheet: 1944", "height: 700")
    ),
    (OBEYED, *chart("line", "height: 500")),
    (WARNED, *chart("bar", "x: A", f"{ROWS}, label: Year")),
    (WARNED, *chart("scatter", "x: [Year, A]", f"{ROWS}, y: B")),
    (WARNED, *chart("stacked-bar", "stacked: no")),
    (SILENT, *chart("bar", "stacked: no")),
    (WARNED, *chart("line", "highlight: 1942")),
    (OBEYED, *chart("line", "highlight: A")),
    (WARNED, *chart("bar", "series: {A: [5, 6]}", "labels: [a, b], values: [1, 2]")),
    (WARNED, *chart("bar", "columns: [Unit, Cost]", "labels: [a, b], values: [1, 2]")),
    (WARNED, *chart("bar", "rows: [[c, 3]]", "labels: [a, b], series: {A: [1, 2]}")),
    (WARNED, *chart("bar", "series: {A: [5, 6]}", "data: r.csv")),
    (WARNED, *chart("funnel", "pool: yes", "data: r.csv")),
    (WARNED, *chart("funnel", "sort: name", "data: r.csv")),
    (SILENT, *chart("funnel", "sort: none", "data: r.csv")),
    (WARNED, *chart("win-loss", "sort: name", "data: r.csv, pool: yes")),
    (
        WARNED,
        *thing(
            "chart",
            "type: win-loss, table: t",
            "data: r.xlsx",
            "tables: {t: {type: win-loss, data: r.csv}}\n",
        ),
    ),
    # Counters and maps
    (WARNED, *thing("counter", "factors: 1-2", "fill: red")),
    (WARNED, *thing("counter", "symbol: p.png", "fill: red")),
    (OBEYED, *thing("counter", "factors: 1-2, back: {symbol: armor}", "fill: red")),
    (WARNED, *thing("map", GRID, "radius: 1")),
    (WARNED, f"maps: {{it: {{{GRID}}}}}", "::map[it]«{radius=1}»"),
    (OBEYED, f"maps: {{it: {{{GRID}}}}}", "::map[it]{around=0303 «radius=1»}"),
    (OBEYED, *grid("to: 0606", "stagger: odd")),
    (WARNED, *grid("to: F6, numbering: slanted", "stagger: odd")),
    (WARNED, *grid("numbering: geomorphic, to: C2", "stagger: odd")),
    (WARNED, *grid("numbering: geomorphic, to: C2", "slant: forward")),
    (WARNED, *grid("to: 0606", "shape: parallelogram")),
    (SILENT, *grid("to: 0606", "shape: rectangle")),
    (WARNED, *unit("{counter: a«, side: russian»}")),
    (SILENT, *unit("{counter: a«, side: Germans»}")),
    (WARNED, *unit("{counter: a«, text: Guards»}")),
    (WARNED, *unit("[b, {counter: a«, facing: 2»}]")),
    (SILENT, *unit("[{counter: b, facing: 2}, {counter: a«, facing: 2»}]")),
    # Scenarios and replays
    *((WARNED, *card_map(option)) for option in ("legend: yes", "scale: 2 km", "credit: Ann")),
    (SILENT, *card_map("arrows: [0101, 0303]")),  # a card draws its own set-up, as it says
    (SILENT, *card_map("legend: no")),
    *((WARNED, *card_map(option)) for option in ("width: 50%", "wrap: left")),
    (OBEYED, *card_map("scale: 2 km", "::map[m]")),
    (WARNED, *rulebook("size: half")),
    (WARNED, *rulebook("at: top")),
    (SILENT, *rulebook("at: here")),
    (OBEYED, *rulebook("north: left")),
    (WARNED, *rulebook("north: left", "::map[m]\n\n")),
    (WARNED, *thing("scenario", "title: Dawn", "north: left")),
    (WARNED, "scenarios:\n  it: {title: D, picture: {file: p.png«, span: 2»}}", "::scenario[it]"),
    (WARNED, "scenarios:\n  it: {title: D, picture: {file: p.png«, at: top»}}", "::scenario[it]"),
    (
        WARNED,
        "data: r.csv\nscenarios:\n  it: {title: D, record: {scenario: Zed«, sides: [A, B]»}}",
        "::scenario[it]",
    ),
    (OBEYED, REPLAY, "::replay[it]«{span=3}»"),
    (WARNED, REPLAY, "::replay[it]{show=log «span=3»}"),
    (WARNED, "replays: {it: {turns: [One]}}", "::replay[it]«{at=top}»"),
    (WARNED, *thing("replay", "turns: [One]", "position: {0101: [a]}", COUNTERS, BOTH)),
    (
        WARNED,
        f"{COUNTERS}maps: {{m: {{{GRID}}}}}\n"
        "replays: {it: {map: m, position: [{counter: a, at: 0101«, enters: 2»}]}}",
        f"{BOTH}::replay[it]",
    ),
    (OBEYED, "replays: {it: {turns: [{attacks: [{attackers: A«, shift: 1R»}]}]}}", "::replay[it]"),
    # Departments
    (WARNED, *department("contest", "form: no\n«deadline: 1 May»")),
    (WARNED, *department("contest", "form: no\n«fields: [Answer]»")),
    (WARNED, *department("coupon", "fields: [{label: I play, options: [A, B]«, lines: 2»}]")),
    (WARNED, *department("coupon", "fields: [{label: Your ad, words: 9«, lines: 2»}]")),
    (WARNED, *department("coupon", "items: [{item: Shirt, price: $9«, options: [S, M]»}]")),
    (WARNED, *department("most-played", BALLOTS + "«titles: 9»")),
    (SILENT, *department("most-played", BALLOTS + "«titles: 2»")),
    (WARNED, *department("buyers-guide", MEANS + "«minimum: 20»")),
    (WARNED, *department("buyers-guide", "rows: [{game: A, overall: 2.5}]\n«table: yes»")),
    (SILENT, *department("buyers-guide", MEANS + "«table: yes»")),
    (WARNED, *department("news", "rows: [Words.]\n«sheet: Later»")),
    (OBEYED, *department("news", "rows: [n.xlsx]\n«sheet: Later»")),
]


@pytest.fixture
def stocked(magazine):
    magazine.write("p.png", picture())
    magazine.write("r.csv", RESULTS)
    head = ["scenario", "wins", "losses"]
    sheets = {"Early": [head, ["Yak", "1", "2"]], "Later": [head, ["Elk", "3", "4"]]}
    magazine.write("r.xlsx", xlsx(sheets))
    magazine.write("n.xlsx", xlsx({"Early": [["text"], ["Old"]], "Later": [["text"], ["New"]]}))
    magazine.write("../../templates/layouts/own.html", '{% extends "layouts/department.html" %}')
    return magazine


def templated(path):
    """All that make-up and galley would be given, and the messages."""
    job = source.read(path, report := Report())
    made = render.prepare(render.RenderContext.of(job, report))
    return (made.schedule, [take.specs for take in made.takes.values()]), report.diagnostics


def outcome(magazine, name, text, built=None):
    """What comes of the marked option in a file. `built` is the path to build, if not that file."""
    path = magazine.write(name, re.sub("«.*»", "", text))
    without, _ = templated(built or path)
    magazine.write(name, re.sub("[«»]", "", text))
    made, found = templated(built or path)
    if not found:
        return SILENT if made == without else OBEYED
    (message,) = found
    line = text[: text.index("«")].count("\n") + 1
    line += 2 * ("Table: T «" in text)  # a table in the text is known by its first row
    assert (message.place.file, message.place.line) == (f"issues/1-1/{name}", line)
    assert message.hint
    return f"{message.severity} {message.code}"


@pytest.mark.parametrize(("result", "front", "body"), CASES)
def test_in_an_article(stocked, result, front, body):
    text = f"---\ntitle: Trial\n{front}\n---\n\n{body}\n"
    assert outcome(stocked, "a.md", text) == result


@pytest.mark.parametrize(("result", "layout"), [(OBEYED, "art-led"), (WARNED, "feature")])
def test_a_spread_in_the_other_theme(stocked, result, layout):
    stocked.settings("theme: seventies")
    text = article("Trial", front=f"layout: {layout}\n" + ART.format("span: spread"))
    assert outcome(stocked, "a.md", text) == result


def test_a_layout_that_makes_no_spread_opens_once(stocked):
    front = "layout: feature\nart: {file: p.png, alt: A bridge, span: spread}"
    printed = stocked.print("Words.", front, title="Zebra")
    assert (printed.codes, printed.pages_with("zebra")) == (["not-honoured"], [1])


@pytest.mark.parametrize("key", ["art: p.png", "lines: [Big news]"])
@pytest.mark.parametrize(("result", "order"), [(OBEYED, "cover, a.md"), (WARNED, "a.md")])
def test_on_the_cover(stocked, key, result, order):
    stocked.write("a.md", article("Trial", "Words."))
    text = f"running_order: [{order}]\ncovers:\n  «{key}»\n"
    assert outcome(stocked, "issue.yaml", text, stocked.folder) == result


@pytest.mark.parametrize(
    ("result", "front", "body"),
    [
        (WARNED, ART.format("span: spread"), "Words."),
        (WARNED, "layout: house-ad\n«columns: 2»", "Words."),
        (SILENT, "layout: house-ad\n«columns: 1»", "Words."),
        (SILENT, "layout: house-ad", "![A bridge](p.png)«{span=full-width}»"),
        (WARNED, "layout: house-ad", "![A bridge](p.png)«{at=top}»"),
    ],
)
def test_on_a_filler(stocked, result, front, body):
    stocked.write("a.md", article("Trial", "Words."))
    stocked.order("a.md", more="fillers: [f.md]")
    text = f"---\ntitle: Filler\n{front}\n---\n\n{body}\n"
    assert outcome(stocked, "f.md", text, stocked.folder) == result


@pytest.mark.parametrize(("files", "status"), [(["r.csv"], 1), (["r.csv", "r.xlsx"], 0)])
def test_the_sheet_for_stats(stocked, files, status):
    paths = [stocked.folder / name for name in files]
    result = run("stats", *paths, "--sheet", "Later", "--strict")
    assert (result.exit_code, "has no effect" in result.output) == (status, bool(status))


@pytest.mark.parametrize(("span", "lines"), [("{span=1}", [8]), ("{span=3}", []), ("", [])])
def test_a_table_that_needs_more_than_its_span(magazine, span, lines):
    table = "\n".join("|" + cell * 9 for cell in ("Header|", "---|", "word|"))
    found = magazine.print(f"Table: Wide {span}\n\n{table}").report.diagnostics
    assert [(each.code, each.place.line) for each in found] == [("not-honoured", n) for n in lines]

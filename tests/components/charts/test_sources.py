"""What a chart takes its numbers from, and what is said when it cannot."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline import source
from pipeline.components.charts.model.dataset import read_dataset, read_outcomes
from pipeline.components.charts.model.numbers import parse_number
from pipeline.components.charts.render.points import spread
from pipeline.components.charts.render.scale import Range, fit_scale, percent, spell
from pipeline.support.diagnostics import Report
from tests.components.charts.support import checked
from tests.support import article

CRT = "die: 1d6, columns: [Die, 1:1, 2:1], rows: [[1-2, AE, EX], [3-5, EX, DE], [6, DE, DE]]"
RESULTS = "[{scenario: Dawn, wins: 7, losses: 6}]"


def read(magazine, keys):
    report = Report()
    path = magazine.write("trial.md", article("Trial", "::chart[c]", f"charts:\n  c: {{{keys}}}"))
    (found,) = source.read(path, report).articles.values()
    assert report.diagnostics == []
    return found.charts["c"]


def numbers(magazine, keys):
    chart = read(magazine, f"type: bar, {keys}")
    data = read_dataset(chart, chart.own, Report())
    return [name.plain for name in data.names], [
        (entry.label.plain, *(n and n.value for n in entry.numbers)) for entry in data.entries
    ]


@pytest.mark.parametrize(
    "keys",
    [
        'columns: [Arm, Red, Blue], rows: [[Foot, "1,200", −3], [Horse, 2½, "-"]]',
        "rows: [[Arm, Red, Blue], [Foot, 1 200, -3], [Horse, 2.5]]",
        'labels: [Foot, Horse], series: {Red: [1200, 2.5], Blue: [-3, "-"]}',
        "labels: [Foot, Horse], series: [{name: Red, values: [1.2E3, 2.5]}, {Blue: [-3, n/a]}]",
        "data: {Foot: {Red: 1200, Blue: -3}, Horse: {Red: 2.5}}",
        "data: [{Arm: Foot, Red: 1200, Blue: -3}, {Arm: Horse, Red: 2.5}]",
        "columns: [Arm, Red, Blue], data: {Foot: [1200, -3], Horse: [2.5]}",
        "transpose: yes, rows: [[Side, Foot, Horse], [Red, 1200, 2.5], [Blue, -3]]",
        "data: wide.csv",
        "columns: [Red, Blue, Arm], rows: [[1200, -3, Foot], ['', '-', ''], [2.5, '', Horse]]",
        "data: long.csv",
        "data: long.csv, x: Arm, y: Men, series: Side",
    ],
)
def test_every_way_of_giving_numbers_gives_the_same(magazine, keys):
    wide = "Strengths\n\nArm;Remark;Red;Blue\nFoot;slow;1200;-3\nHorse;;2,5;\nTotal;;1202,5;-3\n"
    magazine.write("wide.csv", wide)
    magazine.write("long.csv", "Arm,Side,Men\nFoot,Red,1200\nFoot,Blue,-3\nHorse,Red,2.5\n")
    rows = [("Foot", 1200, -3), ("Horse", 2.5, None)]
    assert numbers(magazine, keys) == (["Red", "Blue"], rows)


def test_a_row_without_numbers_is_a_gap_and_sorts_last(magazine):
    magazine.write("a.csv", "Arm,Red,Blue\nFoot,1,2\nGuns,,\nHorse,3,0\nAir,9,9\n")
    _, rows = numbers(magazine, "data: a.csv, sort: descending")
    assert rows == [("Air", 9, 9), ("Foot", 1, 2), ("Horse", 3, 0), ("Guns", None, None)]


@pytest.mark.parametrize(
    ("keys", "first", "second"),
    [
        (CRT, {"AE": 2, "EX": 3, "DE": 1}, {"EX": 2, "DE": 4}),
        (f"{CRT}, modifier: +2", {"EX": 3, "DE": 3}, {"DE": 6}),
        (f"{CRT}, modifier: -9", {"AE": 6}, {"EX": 6}),
        (
            "die: 1d6, columns: [Range, 1-3, 4-5, 6], rows: [[Near, 1, 2*, 2], [Far, –, –, 1]]",
            {"1": 3, "2": 3},
            {"–": 5, "1": 1},
        ),
    ],
)
def test_outcomes_are_counted_in_sixths_and_put_in_order(magazine, keys, first, second):
    chart = read(magazine, f"type: crt-odds, {keys}")
    found = read_outcomes(chart, chart.own, Report())
    sixths = [{name: 6 * p for name, p in chances.items()} for _, chances in found.columns]
    assert sixths == [first, second]
    order = ["AE", "EX", "DE", "–", "1", "2"]
    assert found.results == [name for name in order if name in first | second]


@pytest.mark.parametrize(
    ("keys", "code", "said"),
    [
        ("caption: C", "missing-key", '"type" is needed'),
        ("type: scater", "bad-value", 'Did you mean "scatter"?'),
        ("type: bar", "missing-key", "has no numbers"),
        ("type: bar, table: crtt", "unknown-name", 'Did you mean "crt"?'),
        ("type: bar, table: crt, data: {A: 1}", "bad-value", "one place only"),
        ("type: bar, rows: [[A], [B]]", "no-numbers", "too few columns"),
        ("type: bar, data: {A: 1, B: 1O}", "bad-number", '"1O" is not in the same unit'),
        ("type: bar, data: {A: 1, B: nan}", "bad-number", '"nan" is not a number'),
        ("type: bar, data: {A: 1, B: 1e999}", "bad-number", "not a number"),
        ("type: bar, labels: [A, B], values: [1,200, 3]", "table-cells", "3 numbers for 2"),
        ("type: bar, series: {A: [1, 2]}", "missing-key", '"labels" is needed'),
        ("type: bar, columns: [Arm, Men], rows: [[A, 1]], y: Man", "unknown-column", '"Men"'),
        ("type: bar, data: {Armor: 1}, highlight: Armour", "unknown-name", '"Armor"?'),
        ("type: bar, data: {A: 5}, min: 2", "bad-value", "start at zero"),
        ("type: bar, data: {A: 5}, max: 2", "bad-number", "5 is outside"),
        ("type: bar, data: {A: 5}, log: y", "bad-value", '"log" cannot be used'),
        ("type: bar, data: {A: -5}, percent: yes", "bad-number", "share of a whole"),
        ("type: bar, data: {A: 5}, text_size: 4.5", "tiny-type", "4.5 pt"),
        ("type: column, data: {A ☃\u0f00: 5}", "missing-glyph", "U+0F00"),
        ("type: line, data: {1: 0, 2: 5}, log: y", "bad-number", "above zero"),
        (f"type: line, data: {{A: {list(range(16))}}}", "too-large", "16 series"),
        ("type: line, rows: [[1, A, 2], [1, A, 3]], series: 2", "duplicate-row", "two rows"),
        ("type: scatter, rows: [[A, 1, 2], [B, 3]]", "left-out", "has no point"),
        ("type: dice", "missing-key", '"dice" or "table"'),
        ("type: dice, dice: 2x6", "bad-value", "must be dice"),
        ("type: dice, dice: 2d6, highlight: 13", "bad-value", "not a roll"),
        ("type: crt-odds, columns: [Die, A], rows: [[1-6, X]]", "not-a-dice-table", "which dice"),
        ("type: crt-odds, die: d6, rows: [[1-4, X], [4-6, Y]]", "not-a-dice-table", "roll of 4"),
        ("type: win-loss, table: crt", "no-numbers", "needs a win-loss table"),
        (f"type: win-loss, by: year, data: {RESULTS}", "bad-value", "do not give their year"),
        (f"type: funnel, by: event, data: {RESULTS}", "bad-value", "one point for each"),
    ],
    ids=lambda value: value[:40],
)
def test_problems(magazine, keys, code, said):
    front = f"charts:\n  c: {{{keys}}}\ntables:\n  crt: {{{CRT}}}"
    (found,) = checked(magazine, front, "::chart[c]\n\n::table[crt]")
    assert (found.code, found.place.line) == (code, 4)
    assert said in f"{found.message} {found.hint}"


def test_every_bad_number_is_an_error_at_its_own_row(magazine):
    magazine.write("a.csv", "Turn,Red,Blue\n1,4,x\n2,5,6\n3,many,7\n")
    found = checked(magazine, "charts:\n  c: {type: line, data: a.csv}")
    assert [(d.code, str(d.place)) for d in found] == [
        ("bad-number", f"issues/1-1/a.csv:{line}") for line in (2, 4)
    ]


def test_what_is_not_drawn_is_warned_of(magazine):
    magazine.write("a.csv", "Armor,4\nInfantry,12\n")
    magazine.write("r.csv", "scenario,year,wins,losses\nDawn,1992,3,4\nDawn,,2,1\n")
    front = "charts:\n  c: {type: bar, data: a.csv}\n  d: {type: win-loss, by: year, data: r.csv}"
    found = checked(magazine, front, "::chart[c]\n\n::chart[d]")
    assert [(d.code, d.place.line) for d in found] == [("no-header", 1), ("left-out", 3)]


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        *(
            ("1200", "1200"),
            ("1,200", "1,200"),
            ("2½", "2½"),
            ("-3.50", "−3.50"),
            ("$9.00", "$9.00"),
            ("40%", "40%"),
        ),
        *(("0.333333333", "0.3333"), ("12345678", "12.3m"), ("999999999", "1bn"), ("-0", "0")),
        *(("4.5E+18", "4.5×10¹⁸"), ("0.000000012", "1.2×10⁻⁸"), ("12 pts", "12")),
    ],
)
def test_numbers_are_printed_as_typed_unless_too_long(typed, printed):
    assert spell(parse_number(typed)) == printed


def test_no_chance_is_rounded_to_nothing_or_to_certainty():
    chances = (0, Fraction(1, 1296), Fraction(1, 8), Fraction(1295, 1296), 1)
    assert list(map(percent, chances)) == ["0%", "<1%", "12%", ">99%", "100%"]


@settings(max_examples=100)
@given(
    st.lists(st.integers(-(10**6), 10**6), min_size=2, max_size=2),
    st.integers(-30, 30),
    st.tuples(st.booleans(), st.booleans()),
    st.booleans(),
)
def test_a_scale_holds_its_values_and_no_two_ticks_read_alike(ends, power, fixed, log):
    low, high = sorted((abs(end) + 1 if log else end) * 10.0**power for end in ends)
    scale = fit_scale(Range(low, high, log=log, fixed=fixed), 150, lambda labels: 20)
    places = [scale(value) for value in (low, high, *(value for value, _ in scale.ticks))]
    assert all(-1e-6 <= place <= 1 + 1e-6 for place in places)
    assert 0 < len(scale.ticks) == len({label for _, label in scale.ticks}) <= 12


@given(st.lists(st.tuples(st.integers(0, 100), st.integers(5, 10)), min_size=1, max_size=10))
def test_spread_labels_keep_their_order_and_clear_each_other(labels):
    centres, depths = zip(*labels, strict=True)
    tops, edge = spread(centres, depths, 0, 100), 0
    for index in sorted(range(len(labels)), key=centres.__getitem__):
        assert tops[index] >= edge - 1e-9
        edge = tops[index] + depths[index]
    assert edge <= 100 + 1e-9


def test_names_are_sorted_as_they_are_filed(magazine):
    keys = "sort: name, data: {Hill 10: 1, Ferry: 2, Hill 9: 3, The Dawn: 4, Échelon: 5}"
    names = [row[0] for row in numbers(magazine, keys)[1]]
    assert names == ["The Dawn", "Échelon", "Ferry", "Hill 9", "Hill 10"]


def test_a_chart_of_a_table_may_lower_the_least_games_to_none(magazine):
    front = f"tables: {{t: {{type: win-loss, data: {RESULTS}}}}}\n"
    front += "charts: {c: {type: win-loss, table: t, view: most-played, min_games: 0}}"
    assert checked(magazine, front) == []

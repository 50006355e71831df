import csv

import pytest

from tests.support import FACTS
from tests.workbooks import xlsx


def table(reader, *lines):
    """The first of the lines is line 5."""
    return reader.article("\n    ".join(["title: T\ntables:\n  t:", *lines])).tables.get("t")


def block(*rows):
    return ("rows: |", *(f"  {row}" for row in rows))


def drawn(rows):
    marks = {"left": "<<", "up": "^^"}
    return [" ".join(marks.get(cell.merged) or cell.plain or "." for cell in row) for row in rows]


@pytest.mark.parametrize(
    "lines",
    [
        ("columns: [Unit, {Fire: [Near, Far]}]", "rows: a"),
        ("columns:", "  - Unit", "  - Fire: [Near, Far]", "rows: a"),
        ("columns: [[Unit, Fire, <<], [^^, Near, Far]]", "rows: a"),
        ("columns: |", "  Unit | Fire |", "  | | Near | Far", "rows: a"),
        block("Unit | Fire | <<", "^^ | Near | Far", "---|---|---", "a"),
        ("data: tiers.csv", "header_rows: 2"),
        ("data: tiers.csv",),
        ("data: tiers.xlsx",),
    ],
)
def test_two_tiers(reader, lines):
    rows = [["Unit", "Fire", "<<"], ["^^", "Near", "Far"], ["a", "1", "2"]]
    reader.write({"tiers.csv": "Unit,Fire,\n,Near,Far\na,1,2", "tiers.xlsx": xlsx({"S": rows})})
    assert drawn(table(reader, *lines).header) == ["Unit Fire <<", "^^ Near Far"]
    assert reader.problems == []


@pytest.mark.parametrize(
    "lines",
    [
        ("rows:", "- group: Foot", "- [a, 1, 2]"),
        ("rows:", "- {group: Foot, rows: [[a, 1, 2]]}"),
        ("rows:", "- Foot:", "  - [a, 1, 2]"),
        ("rows:", "  Foot: |", "    a | 1 | 2"),
        block("Foot", "a | 1 | 2"),
        block("## Foot", "a | 1 | 2"),
        block("**Foot** | |", "a | 1 | 2"),
        ("columns: [A, B, C, D]", "group_by: d", *block("a | 1 | 2 | Foot")),
    ],
)
def test_groups(reader, lines):
    found = table(reader, *lines)
    assert (drawn(found.rows), reader.problems) == (["Foot << <<", "a 1 2"], [])
    assert [row[0].role for row in found.rows] == ["group", ""]


@pytest.mark.parametrize(
    ("cells", "total"),
    [
        ("1,200 | 900 | –", "2,100"),
        ("0.1 | 0.2 | 1.25*", "1.55"),
        ("$9.00 | $14.00", "$23.00"),
        ("2½ | 1 1/4", "3¾"),
        ("+2 | −5", "−3"),
        ("40% | 60%", "100%"),
    ],
)
def test_sums_keep_the_style_of_their_parts(reader, cells, total):
    found = table(reader, *block(f"a | {cells}"), "row_totals: sum")
    assert (found.rows[0][-1].plain, reader.problems) == (total, [])


def test_totals_both_ways_and_by_group(reader):
    rows = block("Blue", "a | 1 | 2", "b | 3 | 4", "Red", "c | 5 | 6")
    keys = ("subtotals: yes", "row_totals: sum", "totals: {X: sum, Total: 21}")
    found = table(reader, "columns: [Unit, X, Y]", *rows, *keys)
    assert drawn([found.rows[n] for n in (1, 3, 6, 7)]) == [
        "a 1 2 3",
        "Subtotal 4 6 10",
        "Subtotal 5 6 11",
        "Total 9 . 21",
    ]
    assert reader.problems == []


def test_a_total_that_ends_each_group(reader):
    rows = block(
        "Blue", "a | 1", "b | 3", "Total | 4", "Red", "c | 5", "Total | sum", "Total | sum"
    )
    assert (drawn(table(reader, *rows).rows[-2:]), reader.problems) == (
        ["Total 5", "Total 9"],
        [],
    )


AB = "columns: [A, B]"


@pytest.mark.parametrize(
    ("lines", "problem", "words"),
    [
        ((AB, "totals: {B: 4}", *block("a | 1", "b | 2")), "6 error table-total", "add up to 3"),
        ((AB, "totals: {B: sum}", *block("a | 1", "b | 2O x")), "9 error table-total", "2O x"),
        ((AB, "totals: {C: sum}", *block("a | 1")), "6 error unknown-column", "A, B"),
        ((AB, "totals: sum", *block("a | $1", "b | 2%")), "6 error table-total", "$ and %"),
        ((AB, *block("a | 1", "b | 2", "Total | 4")), "9 warning table-total", "add up to 3"),
        (
            ("columns: [A, B, C, Total]", "row_totals: sum", *block("a | 1 | 2 | 4")),
            "8 error table-total",
            "add up to 3",
        ),
        (("die: 1d6", *block("1-2 | a", "4+ | b")), "7 warning dice-table", "a roll of 3"),
        (("die: 1d6", *block("1-3 | a", "3-6 | b")), "8 warning dice-table", "a roll of 3"),
        (("die: d6", "columns: [A, 1-4, 6]", "rows: a"), "6 warning dice-table", "a roll of 5"),
        (("die: d6", "rows: a"), "5 warning dice-table", "no column"),
        (("die: 2x6", "rows: a"), "5 error bad-value", "2d6"),
        (("chances: yes", "rows: a"), "5 error missing-key", "die"),
        (("tints: [AEE]", *block("1 | AE")), "5 error unknown-result", 'mean "AE"'),
        (("align: [left, right]", "rows: a"), "5 error bad-value", "1 columns"),
        (("data: d.csv", "rows: a"), "5 error bad-value", "not both"),
        (("data: e.csv",), "5 error missing-file", "d.csv"),
        (("data: d.csv", "columns: [X, Y, Z]"), "6 error table-cells", "Roll, Side"),
        (("data: d.csv", "where: {side: Bleu}"), "6 error no-rows", "Blue"),
        (("data: dated.csv",), "2 error spreadsheet-date", "3-Jan"),
        (("data: timed.csv", "die: 1d6"), "1 error spreadsheet-date", "3:01"),
    ],
)
def test_problems(reader, lines, problem, words):
    reader.write({"d.csv": "Roll,Side\n1-3,Blue\n4-6,Red", "timed.csv": "Roll,3:01\n1-6,DE"})
    reader.write({"dated.csv": "Roll,Side\n3-Jan,Blue\n4-6,Red"})
    table(reader, *lines)
    assert reader.problems == [problem]
    assert words in reader.said


@pytest.mark.parametrize(
    "lines",
    [
        ("columns: [Roll, A, Roll, B]", *block("1-2 | a | 5 | c", "3-4 | b | 6 | d")),
        ("columns: [Turn, Die, Event]", *block("1 | 1-3 | a", "^^ | 4-6 | b", "2 | 1-6 | c")),
        ("columns: [Sky, May, June]", *block("Clear | 1-3 | 1-6", "Rain | 4-6 | –")),
        ("columns: [Month, Clear, Rain]", *block("May | 1-3 | 4-6", "June | 1-4 | 5-6")),
        block("Day", "1-3 | a", "4-6 | b", "Night", "≤5 | a", "6+ | b"),
    ],
)
def test_sound_dice_tables_of_every_layout(reader, lines):
    assert table(reader, "die: 1d6", *lines).rolls
    assert reader.problems == []


@pytest.mark.parametrize(
    "lines",
    [
        ("columns: [Die, 1-1, 3-1]", *block("1-3 | AE | EX", "4+ | ^^ | DE")),
        ("die: d6", "columns: [Odds, 1-3, 4+]", *block("1:1 | AE | <<", "3:1 | EX | DE")),
    ],
)
def test_results_are_looked_up(reader, lines):
    found = table(reader, *lines)
    asked = [("3:1", 2), ("3 to 1", 9), ("1:1", 5), ("2:1", 1), ("3:1", 0)]
    assert [found.result(*each) for each in asked] == ["EX", "DE", "AE", None, None]
    assert len(found.heads) == 2


def test_the_twenty_d6d8_tables(reader):
    text = (FACTS / "d6d8-tables.csv").read_text()
    reader.write({"d.csv": text})
    said = {}
    for name in (names := {row["table"] for row in csv.DictReader(text.splitlines())}):
        table(reader, "data: d.csv", "die: d6d8", f"where: {{table: {name}}}")
        said[name] = [f"{found.place}: {found.message}" for found in reader.report.diagnostics]
    assert len(names) == 20
    assert said.pop("I_inside_left") == [
        "d.csv:22: the table has more than one result for a roll of 12"
    ]
    assert said.pop("VII_1") == ["d.csv:173: the table has no result for a roll of 53"]
    assert 'd.csv:41: "16-2" is not a roll or a range of rolls' in said.pop("I_inside_right")
    assert not any(said.values())


def test_a_spreadsheet_is_chosen_from_and_merged(reader):
    reader.write({"d.csv": (FACTS / "balance-of-forces.csv").read_text()})
    keys = ("select: [type, side, t8]", "columns: [Type, Side, Last]", "merge: type")
    found = table(reader, "data: d.csv", *keys, "totals: sum")
    assert drawn([found.columns, *found.rows[:2], found.rows[-1]]) == [
        "Type Side Last",
        "Infantry Blue 37",
        "^^ Red 35",
        "Total . 136",
    ]


def test_a_list_of_rolls_is_no_decimal(reader):
    reader.write({"d.csv": "Die;Loss\n1,2;0,5\n3-6;1,5"})
    found = table(reader, "data: d.csv", "die: 1d6")
    assert (drawn(found.rows), reader.problems) == (["1,2 0,5", "3-6 1,5"], [])


def test_a_spreadsheet_gives_its_title_and_notes(reader):
    reader.write({"d.csv": "Losses\nA,B\nx,1*\n* At night"})
    found = table(reader, "data: d.csv")
    assert (found.caption.plain, found.notes[0].plain) == ("Losses", "* At night")
    assert drawn(found.rows) == ["x 1*"]


@pytest.mark.parametrize(
    "value", ["[+1 in woods]", "{+1: in woods}", "{in woods: +1}", "[[+1, in woods]]"]
)
def test_modifiers(reader, value):
    ((amount, reason),) = table(reader, "rows: a", f"modifiers: {value}").modifiers
    assert (amount.plain, reason.plain) == ("+1", "in woods")


def test_results_are_put_in_order_for_their_tints(reader):
    found = table(reader, "tints: yes", *block("1 | EX | DE | DE", "2 | AE | EX* | DE"))
    assert found.kinds == [["AE"], ["EX"], ["DE"]]


def test_heads_over_numbers_are_a_second_tier(reader):
    reader.write({"a.csv": "Who,,Size,\nUnit,Side,Men,Guns\nFoot,Red,900,2\nHorse,Blue,400,0"})
    assert drawn(table(reader, "data: a.csv").header) == ["Who << Size <<", "Unit Side Men Guns"]


def test_spaced_thousands_and_eighths_add_up(reader):
    found = table(reader, "totals: sum", *block("a | 12 500 | ⅜", "b | 1 200 | ¼"))
    assert (drawn(found.rows)[-1], reader.problems) == ("Total 13\xa0700 ⅝", [])

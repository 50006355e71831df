"""Cells print as they were typed, and are read as numbers column by column."""

import pytest

from pipeline.source.numbers import Column, read_amount
from tests.workbooks import ods, xlsx

SUMMED = "tables:\n  t: {data: t.csv, totals: sum}"


def column(cells, language="en", said=""):
    read = Column(((cell, said) for cell in cells.split()), language)
    values = [float(read_amount(cell, read.mark_for(said)).value) for cell in cells.split()]
    return values, bool(read.unclear)


@pytest.mark.parametrize(
    ("cells", "language", "said", "values", "is_unclear"),
    [
        ("1,200 300", "en", "", [1200, 300], False),
        ("1,200 300", "en", ";", [1200, 300], False),
        ("1.200E+03 3", "de", "", [1200, 3], False),
        ("1.250 2", "en", "", [1.25, 2], False),
        ("1.250 2.125", "en", ";", [1.25, 2.125], False),
        ("1.200 300 0.5", "en", "", [1.2, 300, 0.5], False),
        ("1.200 300 1.000.000", "en", "", [1200, 300, 1e6], False),
        ("1.200 3,25", "en", "", [1200, 3.25], False),
        ("1.200 300", "en", ",", [1200, 300], False),
        ("1.200 300", "en", ".", [1.2, 300], False),
        ("1.200 300", "de", "", [1200, 300], False),
        ("1.200 300", "de-CH", "", [1200, 300], True),
        ("1,255 300", "pt-BR", ";", [1.255, 300], False),
        ("2.125 3.5", "de", "", [2.125, 3.5], False),
        ("1,200 300", "tlh", "", [1200, 300], False),
        ("1.840 985", "en", "", [1840, 985], True),
        ("2.567 12", "en", ";", [2567, 12], True),
        ("1,200 600", "de", "", [1200, 600], True),
        ("1,200 1.200", "en", "", [1200, 1.2], True),
        ("1,200 2,1", "en", "", [1.2, 2.1], True),
    ],
)
def test_a_column_is_read_by_its_cells_its_file_and_its_language(
    cells, language, said, values, is_unclear
):
    assert column(cells, language, said) == (values, is_unclear)


@pytest.mark.parametrize("text", ["1.2.3", "7.5.2.10", "1,2,3", "1.200,5,0", ",5", "10-9", "3:1"])
def test_what_is_no_number(text):
    assert read_amount(text) is None


@pytest.mark.parametrize("delimiter", "\t;|")
def test_lists_and_rule_numbers_print_as_typed(magazine, delimiter):
    rows = "Unit Turns Rule Cost\nVelo 1,3 12.100 1.200,5\nMira 2,4 8.210 2\n"
    magazine.write("t.csv", rows.replace(" ", delimiter))
    printed = magazine.print("::table[t]", "tables:\n  t: {data: t.csv}")
    assert "Velo 1,3 12.100 1.200,5 Mira 2,4 8.210 2" in printed.text
    assert printed.codes == []


@pytest.mark.parametrize(
    ("language", "cells", "total"),
    [
        ("de", ("1.200", "300"), "1.500"),
        ("de", ("1.200,50 €", "3,25 €"), "1.203,75 €"),
        ("de", ("1,5", "2"), "3,5"),
        ("fr", ("1 200,5", "900"), "2 100,5"),
        ("en", ("1.5E+03", "2"), "1502"),
        ("en", ("1,200", "300.5"), "1,500.5"),
    ],
)
def test_a_total_is_in_the_notation_of_its_column(magazine, language, cells, total):
    table = "Table: P {{totals=sum}}\n\n| A | B |\n|---|---|\n| x | {} |\n| y | {} |".format(*cells)
    printed = magazine.print(table, f"language: {language}")
    word = "Summe" if language == "de" else "Total"
    assert f"x {cells[0]} y {cells[1]} {word} {total}" in " ".join(printed.text.split())
    assert printed.codes == []


def test_a_list_of_turns_is_not_added_up(magazine):
    magazine.write("t.csv", 'Unit,Turns,Men\nVelo,"1,3",5\nMira,"2,4",6\n')
    assert "Total 11" in magazine.print("::table[t]", SUMMED).text


def test_an_unclear_sum_is_queried_unless_its_stated_total_settles_it(magazine):
    magazine.write("t.csv", rows := "Unit;Men\nVelo;2.567\nMira;850\nTado;1.200\n")
    printed = magazine.print("::table[t]", SUMMED)
    assert ("Total 4.617" in printed.text, printed.codes) == (True, ["unclear-number"])
    magazine.write("t.csv", f"{rows}Total;4.617\n")
    assert magazine.print("::table[t]", SUMMED).codes == []


@pytest.mark.parametrize(("language", "codes"), [("de", []), ("en", ["unclear-number"])])
def test_ratings_with_points_in_their_thousands(magazine, language, codes):
    magazine.write("r.csv", "player;rating\nVelo;1.840\nMira;2.105\nTado;985\n")
    printed = magazine.print("", f"layout: player-ratings\ndata: r.csv\nlanguage: {language}")
    places = [printed.text.index(row) for row in ("Mira 2.105", "Velo 1.840", "Tado 985")]
    assert (places, printed.codes) == (sorted(places), codes)


def test_a_chart_sorts_by_value_and_prints_as_typed(magazine):
    chart = "{type: bar, sort: descending, data: {Tado: 985, Mira: 2.105, Velo: '1.840,5'}}"
    text = magazine.print("::chart[c]", f"language: de\ncharts:\n  c: {chart}").text
    places = [text.index(row) for row in ("Mira 2.105", "Velo 1.840,5", "Tado 985")]
    assert places == sorted(places)


@pytest.mark.parametrize(
    ("language", "shown"),
    [("en", "x 0.666666667 y 1,200.25 Total 1,200.916666667"), ("de", "x 0,666666667 y 1.200,25")],
)
def test_a_workbook_prints_as_it_shows_in_the_articles_language(magazine, language, shown):
    rows = [["A", "B"], ["x", (2 / 3, "General")], ["y", (1200.25, "#,##0.00")]]
    magazine.write("t.csv", xlsx({"S": rows}))
    printed = magazine.print("::table[t]", f"language: {language}\n{SUMMED}")
    assert (shown in printed.text, printed.codes) == (True, [])


def test_thirds_that_a_spreadsheet_added_up_are_not_queried(magazine):
    third = ["x", (1 / 3, "0,333333333333333")]
    magazine.write("t.csv", ods({"S": [["A", "B"], third, third, third, ["Total", (1, "1")]]}))
    printed = magazine.print("::table[t]", SUMMED)
    assert ("x 0,333333333 Total 1" in printed.text, printed.codes) == (True, [])


PLAYERS = [
    ["Player", "Mail", "Rating"],
    ["Velo", "v@x.org", "9"],
    ["Mira", "m@x.org", "8"],
    ["Tado", "t@x.org", "7"],
]


@pytest.mark.parametrize("book", [xlsx, ods])
@pytest.mark.parametrize(
    ("front", "body", "warnings"),
    [
        ("tables:\n  t: {data: t.xlsx}", "::table[t]", 2),
        ("tables:\n  t: {data: t.xlsx, select: [player, rating]}", "::table[t]", 1),
        ("tables:\n  t: {data: t.xlsx, where: {mail: [m@x.org, t@x.org]}}", "::table[t]", 1),
        ("charts:\n  t: {type: bar, data: t.xlsx}", "::chart[t]", 2),
        ("layout: player-ratings\ndata: t.xlsx", "", 2),
    ],
)
def test_hidden_rows_and_columns_are_left_out(magazine, book, front, body, warnings):
    magazine.write("t.xlsx", book({"S": PLAYERS}, hidden_rows=[2], hidden_columns=[2]))
    printed = magazine.print(body, front)
    assert "Mira 8" in printed.text and "Velo" not in printed.text and "@" not in printed.text
    assert printed.codes == ["hidden-cells"] * warnings

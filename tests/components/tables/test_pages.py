from itertools import pairwise

import pytest

CRT = """
tables:
  t:
    caption: Combat
    die: 2d6
    chances: yes
    tints: yes
    column_title: Odds
    row_title: Dice
    columns: [Roll, 1:1, 2:1, 3:1]
    rows: |
      ≤6   | AE | AR | EX
      7    | AR | EX | DR
      8-12 | EX | DR | DE*
    modifiers: [+1 uphill]
    notes: {"*": Advance.}
"""


@pytest.mark.parametrize("theme", ["default", "seventies"])
def test_a_combat_table_has_chances_and_tints_that_differ_in_grey(magazine, theme):
    magazine.settings(f"theme: {theme}")
    printed = magazine.print("::table[t]", CRT)
    assert printed.codes == []
    assert "AE AR EX 41.7% 7 AR EX DR 16.7%" in printed.text
    grey, greys = printed.image(1, 2).convert("L"), []
    for result in ("AE", "AR", "EX", "DR", "DE*"):
        word = printed.find(result)[1]
        greys.append(grey.getpixel((int(2 * word.left) - 6, int(2 * word.baseline) - 4)))
    greys.sort()
    assert min(lighter - darker for darker, lighter in pairwise(greys)) >= 6
    alts = [tag.alt for galley in printed.edition.galleys.values() for tag in galley.tags]
    assert "Combat: 3 rows under Roll, 1:1, 2:1, 3:1." in alts


def test_a_pipe_table_takes_marks_and_options(magazine):
    body = """
Table: Stores {row-totals=sum rotate=Ammunition}

| Depot | Held       | <<    |
| ^^    | Ammunition | Fuel  |
|-------|------------|-------|
| ## North                   |
| Kiev  | 1,200      | 3.125 |
| Orel  | 7*         | 41.5  |
| Total | sum        | sum   |
"""
    printed = magazine.print(body)
    assert printed.codes == []
    assert "Total 1,207 44.625 1,251.625" in printed.text
    assert not {"<<", "^^", "##", "sum"} & set(printed.text.split())
    long, short = printed.find("3.125")[1], printed.find("41.5")[1]
    figure = (long.right - short.right) / 2
    assert long.left - short.left == pytest.approx(figure, abs=0.5)
    assert figure == pytest.approx(3.7, abs=0.4)


def test_a_long_table_repeats_both_tiers(magazine):
    rows = "".join(f"unit{n},{n},{n % 7}\n" for n in range(260))
    magazine.write("d.csv", f"Name,Strength,\n,Full,Reduced\n{rows}")
    printed = magazine.print("::table[t]", "tables: {t: {data: d.csv, totals: sum}}")
    assert (printed.codes, len(printed.texts)) == ([], 2)
    parts = printed.text.count("continued") + 1
    assert printed.text.count("Strength") == printed.text.count("Reduced") == parts > 3
    assert all(f"unit{n} {n} " in printed.text for n in range(260))
    assert "Total 33670" in printed.texts[-1]


def test_wide_tables_take_columns_then_smaller_type_then_turn(magazine):
    def table(letter, count):
        cells = "|".join(f"{letter}00000{n:02}" for n in range(count))
        return f"|{cells}|\n|{cells}|"

    widths = {"a": 3, "b": 8, "c": 17, "d": 22}
    printed = magazine.print("\n\nText.\n\n".join(table(*each) for each in widths.items()))
    tables = [galley for take, galley in printed.edition.galleys.items() if ":float" in take]
    assert [(t.span, t.turned) for t in tables] == [(1, 0), (2, 0), (3, 0), (3, 1)]
    assert 6 <= printed.find("c00000")[1].size < printed.find("b00000")[1].size
    printed.assert_clean()


def test_a_spreadsheet_is_proved_and_its_faults_are_its_own(magazine):
    front = "tables: {t: {data: d.csv}}"
    magazine.write("d.csv", "A,B\nx,1\n漢,2\ny,:gaem[z]")
    found = magazine.print("::table[t]", front).report.diagnostics
    places = {(each.code, str(each.place)) for each in found}
    assert ("missing-glyph", "issues/1-1/d.csv:3") in places
    assert ("unknown-directive", "issues/1-1/d.csv:4") in places
    magazine.write("d.csv", "A,B\nx,1\ny,2")
    magazine.write("../../templates/styles/90-own.css", "tr.striped { display: none }")
    assert magazine.print("::table[t]", front).codes == ["lost-text"]


def test_a_slim_chance_is_neither_impossible_nor_certain(magazine):
    front = "tables: {t: {die: 5d6, chances: yes, rows: [[5, Rout], [6-30, Hold]]}}"
    assert "Rout <0.1% 6-30 Hold >99.9%" in magazine.print("::table[t]", front).text

"""Departments on the page."""

import csv
import re

import pytest

from tests.components.departments.support import assert_in_order, department, faults
from tests.support import FACTS, GALLERY, article


def plain(printed):
    return " ".join(re.sub("[▲▼]", " ", printed.text).replace("’", "'").split())


def print_facts(magazine, layout, name, order_by=None):
    """The rows as printed, and what comes of them without their ranks and in another order."""
    with (FACTS / name).open(newline="") as file:
        rows = list(csv.DictReader(file))
    # Worst first, but with ties still in their printed order.
    jumbled = sorted(rows, key=order_by)
    with magazine.write("facts.csv", "").open("w", newline="") as file:
        heads = [head for head in rows[0] if head != "rank"]
        writer = csv.DictWriter(file, heads, extrasaction="ignore")
        writer.writeheader()
        writer.writerows(jumbled)
    printed = magazine.build(magazine.write("d.md", department(layout, "facts.csv")))
    assert printed.codes == []
    return rows, plain(printed)


def test_the_ratings_of_1983(magazine):
    rows, text = print_facts(
        magazine, "player-ratings", "player-ratings-1983.csv", lambda row: int(row["rating"])
    )
    line = "{rank} {player} {rating} {qualifier} {0} {times_on_list}"
    assert_in_order(text, [line.format(row["previous_rank"] or "NEW", **row) for row in rows])


def test_the_most_played_of_1983(magazine):
    rows, text = print_facts(
        magazine, "most-played", "most-played-1983.csv", lambda row: float(row["freq_ratio"])
    )
    line = "{rank} {title} {publisher} {freq_ratio} {0} {times_on_list}"
    assert_in_order(text, [line.format(row["last_rank"] or "NEW", **row) for row in rows])


def test_the_buyers_guide_of_1983(magazine):
    rows, text = print_facts(
        magazine, "buyers-guide", "buyers-guide-1983.csv", lambda row: -float(row["overall_value"])
    )
    assert_in_order(text, ["Overall Value Components", *(" ".join(row.values()) for row in rows)])


def test_the_article_ratings_of_two_issues(magazine):
    rows, text = print_facts(
        magazine,
        "article-ratings",
        "article-ratings.csv",
        lambda row: (row["rated_issue"], int(row["points"])),
    )
    lines = ["{article} {points}".format(**row) for row in rows]
    assert_in_order(text, ["26-6", *lines[:15], "Total 1,177", "28-1", *lines[15:], "Total 1,200"])


def test_three_issues_carry_ranks_streaks_and_the_contest_over(magazine):
    issues = {
        "9-5": ("Abel,1900,7,12\nBaker,1800,2,3\nClark,1700,,1", ["Ash,Oak", "Ash"], "Alpha"),
        "9-6": ("Abel,1900\nClark,1950\nDunn,1600", ["Oak,Elm", "Oak"], "Bravo"),
        "10-1": ("Baker,2000\nabel,1990\nDunn,1700\nClark,1500", ["Elm,Ash,Oak", "Elm"], "Coda"),
    }
    for number, (name, (players, ballots, word)) in enumerate(issues.items(), 41):
        files = {
            "top.csv": f"player,rating,previous,times\n{players}\n",
            "top.md": department("player-ratings", "{file: top.csv, top: 3}"),
            f"played-{name}.md": department("most-played", str([b.split(",") for b in ballots])),
            "contest.md": department(
                "contest",
                f"solution: Answer{word}\nwinners: [{{name: Winner{word}, place: Erie}}]",
                f"Contest {number}",
                f"Puzzle{word}",
            ),
            "issue.yaml": f"running_order: [top.md, played-{name}.md, contest.md]",
        }
        for file, text in files.items():
            magazine.write(f"../{name}/{file}", text)
    built = [magazine.build(magazine.root / "issues" / name) for name in issues]
    assert [printed.codes for printed in built] == [[], [], []]
    first, second, third = map(plain, built)
    assert "1 Abel 1900 7 12 2 Baker 1800 2 3 3 Clark 1700 NEW 1" in first
    assert "1 Clark 1950 3 2 2 Abel 1900 1 13 3 Dunn 1600 NEW 1" in second
    assert "1 Baker 2000 NEW 1 2 abel 1990 2 14 3 Dunn 1700 3 2" in third
    assert_in_order(third, ["1 Elm 100.0% 2 2", "2 Ash 50.0% NEW 1", "3 Oak 50.0% 1 3"])
    assert [re.findall(r"(?:Answer|Winner)[A-Z]\w+", text) for text in (first, second, third)] == [
        [],
        ["AnswerAlpha"],
        ["AnswerBravo", "WinnerAlpha"],
    ]
    assert_in_order(third, ["Solution CONTEST 42", "Winners CONTEST 41", "WinnerAlpha Erie"])


def test_a_solution_brings_its_table_from_its_own_issue(magazine):
    table = "tables: {odds: {columns: [Attack, Chance], rows: [[Northern, Certain]]}}"
    data = "solution: |\n  Go north.\n\n  ::table[odds]"
    first = magazine.build(magazine.write("c.md", department("contest", data, front=table)))
    second = magazine.build(magazine.write("../1-2/c.md", department("contest")))
    assert first.codes == second.codes == []
    assert "north" not in first.text.lower()
    assert_in_order(second.text, ["Go north.", "Northern Certain"])


@pytest.mark.parametrize("settings", ["theme: seventies", "paper: A5\ncolumns: 2"])
def test_every_department_prints_in_one_issue(magazine, settings):
    magazine.settings(settings)
    magazine.write("../games.yaml", "TI: Thin Ice\nWG: Weather Gauge\nSAP: Sap and Parallel")
    for path in GALLERY.glob("departments*"):
        magazine.write(path.name, path.read_bytes())
    magazine.write("lead.md", article("The Lead Story", "Words.", "author: A. Writer"))
    names = sorted(path.name for path in GALLERY.glob("departments*.md"))
    # The three coupons are kept well apart, since two on one leaf are rightly warned of.
    for name, at in (("contest", len(names)), ("coupon", len(names) // 2 - 1)):
        names.insert(at, names.pop(names.index(f"departments-{name}.md")))
    magazine.order("lead.md", *names)
    printed = magazine.build()
    assert printed.codes == []
    printed.assert_clean()
    text = plain(printed)
    assert_in_order(text, ["March 6 - April 18", "March 19-21", "May 1 ", "May 15 & 16"])
    assert_in_order(text, ["Your article on the bearing", "MARIT SOLBERG", "Sea ice is weaker"])
    ballot = text.partition("THE BEST THREE ARTICLES")[2].partition("THE ISSUE AS A WHOLE")[0]
    assert_in_order(ballot, ["The Lead Story A. Writer", "How We Did", "Top Players"])
    assert "Place Your Ad" not in ballot


def test_a_long_listing_runs_on_in_small_type(magazine):
    rows = [f"Seeks a game of anything with sails,Reader{n:03},Town{n:03},OH" for n in range(150)]
    rows[7] += ",a-very-long-address-that-has-nowhere-" + "to" * 30 + "@example.org"
    magazine.write("ads.csv", "\n".join(["ad,name,city,state,email", *reversed(rows)]))
    printed = magazine.build(magazine.write("d.md", department("opponents-wanted", "ads.csv")))
    assert printed.codes == []
    assert re.findall(r"Reader\d+", printed.text) == [f"Reader{n:03}" for n in range(150)]
    assert len(printed.texts) == 2
    assert printed.find("Seeks")[1].size == 7


def test_a_template_that_leaves_data_out_is_caught_at_the_row(magazine):
    template = "{% for letter in letters %}{{ letter.text }}{% endfor %}"
    magazine.write("../../templates/departments/letters.html", template)
    magazine.write("post.csv", "text,name\nFirst,Ann\n\nSecond,Bob\n")
    printed = magazine.build(magazine.write("d.md", department("letters", "post.csv")))
    assert faults(printed) == ["error lost-text post.csv:2", "error lost-text post.csv:4"]


def test_a_magazines_own_layout_is_given_plain_rows(magazine):
    layout = """{% extends "layouts/department.html" %}
        {% block body %}{% for row in rows %}
        <p>{{ row.item }} at {{ row.unit_price or "no" }} cost</p>
        {% endfor %}{% endblock %}"""
    magazine.write("../../templates/layouts/prices.html", layout)
    magazine.write("p.csv", "Item,Unit Price,Unused\n*Dice*,$2,x\nAdvice,,y\n")
    printed = magazine.build(magazine.write("d.md", department("prices", "p.csv")))
    assert printed.codes == []
    assert_in_order(printed.text, ["Dice at $2 cost", "Advice at no cost"])

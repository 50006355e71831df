"""Win-loss figures on the page and in the terminal."""

import csv
import json
import os
import re
import subprocess
import sys

import pytest

from pipeline import render, source
from pipeline.support.diagnostics import Report
from tests.support import FACTS, article, hexpress, prose, run

RESULTS = FACTS / "win-loss-1992.csv"
PRINTED = list(csv.reader((FACTS / "win-loss-1992-printed.csv").read_text().splitlines()))[1:]
SMALL = """scenario,id,event,wins,losses,draws
Dawn at the Bridge,RC 1,Spring Open,7,6,1
Dawn at the Bridge,RC 1,Autumn Cup,4,5,0
The Long Retreat,RC 2,Spring Open,11,1,0
Night Ferry,RC 3,Autumn Cup,0,0,2
"""


def assert_as_printed(rows):
    """Rows of equal balance may come in any order."""
    assert sorted(rows) == sorted(PRINTED)
    assert [max(row[-1].split("-")) for row in rows] == [max(row[-1].split("-")) for row in PRINTED]


def stats(*arguments):
    return run("stats", *arguments)


def test_the_most_played_table_of_1992_is_as_it_was_printed(magazine):
    magazine.write("r.csv", RESULTS.read_bytes())
    front = "tables:\n  t: {type: win-loss, view: most-played, data: r.csv}"
    printed = magazine.print("Even games.\n\n::table[t]", front)
    rows = re.findall(r"((?:D?ASL |GEN |RB)\w+) .+?" + r" (\d+-\d+)" * 4, printed.text)
    assert_as_printed(list(map(list, rows)))
    assert "Liberation of Tulle 14-13 9-11 23-24 49-51 35–63 47 No clear edge" in printed.text
    assert printed.codes == []


def test_stats_gives_the_printed_rows_of_1992():
    def rows(*more):
        said = stats(RESULTS, "--format", "json", "--details", *more).stdout
        return {row["id"]: row for row in json.loads(said)}

    events = [rows("--where", f"event={event}") for event in ("AvalonCon", "Oktoberfest")]
    found = []
    for name, row in rows("--min-games", 20).items():
        records = ("{wins}-{losses}".format(**part) for part in (*(e[name] for e in events), row))
        found.append([name, *records, f"{row['percent']:.0f}-{100 - row['percent']:.0f}"])
    assert_as_printed(found)


def test_stats_in_each_format(tmp_path):
    (path := tmp_path / "r.csv").write_text(SMALL)
    dawn, retreat, ferry = json.loads(stats(path, "--format", "json").stdout)
    assert retreat == {
        "scenario": "The Long Retreat",
        "wins": 11,
        "losses": 1,
        "draws": 0,
        "games": 12,
        "percent": pytest.approx(91.6666667),
        "low": pytest.approx(64.612, abs=0.001),
        "high": pytest.approx(98.513, abs=0.001),
        "verdict": "favours-first",
    }
    assert (dawn["games"], dawn["percent"], ferry["percent"]) == (23, 50, None)
    listed = list(csv.DictReader(stats(path, "--format", "csv").stdout.splitlines()))
    assert listed[1] == {name: str(value) for name, value in retreat.items()}
    table = " ".join(stats(path, "--sides", "Blue,Red").stdout.split())
    assert "RC 1 Dawn at the Bridge Blue v. Red 11-11-1 23 50-50 30.7-69.3 No clear edge" in table
    assert json.loads(stats(path, "--format", "json", "--min-games", 99).stdout) == []
    path.write_text(SMALL.replace("Night Ferry", "=Night Ferry"))
    assert "'=Night Ferry" in stats(path, "--format", "csv").stdout


def test_stats_reports_every_file_and_prints_no_figures_after_an_error(tmp_path):
    (path := tmp_path / "r.csv").write_text("scenario,record\nDawn,9-Oct\n")
    done = stats(path, tmp_path / "absent.csv", RESULTS)
    assert (done.exit_code, done.stdout) == (1, "")
    assert f"{path}:2: error" in done.stderr
    assert "2 | Dawn,9-Oct" in done.stderr
    assert "there is no file" in done.stderr
    assert [stats(RESULTS, *bad).exit_code for bad in (["--where", "x"], ["--sides", "A,a"])] == [
        2,
        2,
    ]


def test_stats_loads_nothing_that_sets_type(tmp_path):
    done = hexpress("stats", RESULTS, cwd=tmp_path, PYTHONPROFILEIMPORTTIME=1)
    assert "Rachi Ridge" in done.stdout
    loaded = set(re.findall(r"\| +(\w+)", done.stderr))
    assert "typer" in loaded
    assert loaded.isdisjoint({"weasyprint", "pikepdf", "jinja2"})


def test_the_full_table_records_and_cards(magazine):
    magazine.write("r.csv", SMALL)
    magazine.write("late.csv", "scenario,sides,record\nThe Long Retreat,Russian vs German,3-1\n")
    front = """
    data: late.csv
    tables:
      t: {type: win-loss, data: r.csv, sides: [German, Russian], totals: yes, note: By post.}
      u: {type: win-loss, data: r.csv, where: {event: Autumn Cup}, span: 1, key: no}
    scenarios:
      a: {title: Another Name, id: rc1, record: yes}
      b: {title: Dusk, style: rulebook, record: {Blue: 2, Red: 15}}
    """
    quoted = (
        "[dawn at the bridge]",
        '[RC 1]{event="Autumn Cup"}',
        "[RC 1]{show=games}",
        "[RC 1]{from=u show=percent}",
        "[RC 2]",
        "[The Long Retreat]{show=verdict}",
    )
    sentence = "; ".join(f":record{each}" for each in quoted)
    shown = "\n\n".join(["::table[t]", "::table[u]", "::scenario[a]", "::scenario[b]"])
    printed = magazine.print(f"It is {sentence}.\n\n{shown}", front)
    assert printed.codes == []
    assert "11-11-1; 4-5; 23; 44%; 12-4; too few games." in printed.running_text
    for words in (
        "RC 1 Dawn at the Bridge 7-6-1 4-5 11-11-1 50-50 31–69 23 No clear edge",
        "11-1 92-8 65–99 12 Favors German",
        "0-0-2 0-0-2 – – 2 Too few games",
        "All scenarios 18-7-1 4-5-2 22-12-3 65-35 37",
        "German wins are listed first, draws third.",
        "19–73% in 9 games. Too few games",
        "Record: German 11, Russian 11, drawn 1.",
        "Record: Blue 2, Red 15.",
        "By post.",
    ):
        assert words in printed.text.replace("\xa0", " ")


def test_many_events_and_scenarios_fit_and_continue(magazine):
    events = [f"Grand Tournament {year}" for year in range(1970, 1996)]
    rows = [
        (f"Module {n // 10}", f"Hill {n}", events[k], f"{n + 1}-{k + 100}")
        for n in range(45)
        for k in range(n % 3, len(events), 3)
    ]
    magazine.write(
        "r.csv", "\n".join(map(",".join, [("module", "scenario", "event", "record"), *rows]))
    )
    printed = magazine.print(
        f"{prose(60)}\n\n::table[t]", "tables:\n  t: {type: win-loss, data: r.csv}"
    )
    assert printed.codes == []
    assert {record for *_, record in rows} <= set(printed.text.split())
    assert all("Table 1, continued" in text.replace("\xa0", " ") for text in printed.texts[1:])
    assert len(printed.texts) > 1
    assert printed.faults["off_page_words"] == 0


@pytest.mark.parametrize(
    ("front", "body", "code", "said"),
    [
        ("", ":record[RC 1]", "no-results", "data: results.csv"),
        ("data: r.csv", ":record[Nite Ferry]", "unknown-scenario", 'mean "Night Ferry"?'),
        ("data: r.csv", ':record[RC 2]{event="Autumn Cup"}', "no-rows", "Spring Open"),
        ("data: r.csv", ":record[RC 3]{show=percent}", "no-rows", "show=record"),
        ("data: r.csv", ":record[RC 1]{show=game}", "bad-option", 'mean "games"?'),
        ("data: twins.csv", ":record[Dusk]", "ambiguous-scenario", "One or Two"),
        ("data: absent.csv", ":record[RC 1]", "missing-file", "absent.csv"),
        ("tables: {t: {type: win-loss, data: x.csv}}", ":record[RC 1]", "missing-file", "x.csv"),
        (
            "tables: {t: {type: win-loss, data: odd.csv}}",
            "::table[t]",
            "missing-glyph",
            "odd.csv:2",
        ),
        (
            "scenarios: {s: {title: Dusk, record: r.csv}}",
            "::scenario[s]",
            "unknown-scenario",
            "Dusk",
        ),
        (
            "scenarios: {s: {title: Dusk, record: 9-Oct}}",
            "::scenario[s]",
            "spreadsheet-date",
            "9-Oct",
        ),
    ],
)
def test_check_finds_what_cannot_be_quoted(magazine, front, body, code, said):
    magazine.write("r.csv", SMALL)
    magazine.write("twins.csv", "module,scenario,record\nOne,Dusk,1-0\nTwo,Dusk,0-1\n")
    magazine.write("odd.csv", "scenario,record\nHill \U00013000,1-0\n")
    report = Report()
    job = source.read(magazine.write("a.md", article("T", body, front)), report)
    render.prepare(render.RenderContext.of(job, report))
    assert {found.code for found in report.diagnostics} == {code}
    assert said in " ".join(f"{d.place} {d.message} {d.hint}" for d in report.diagnostics)


@pytest.mark.parametrize("column", ["balance=Blue", "verdict=fair", "winner=Blue", "second=Red"])
def test_any_column_can_choose_the_results(tmp_path, column):
    (path := tmp_path / "r.csv").write_text(
        "scenario,first,second,winner,balance,verdict\n"
        "Ford,Blue,Red,Blue,Blue,fair\nMill,Blue,Green,Green,none,\n"
    )
    (row,) = json.loads(stats(path, "--format", "json", "--where", column).stdout)
    assert (row["scenario"], row["wins"]) == ("Ford", 1)


def test_rows_that_differ_only_in_their_module_are_told_apart(magazine):
    rows = "North,A1,Ford,12,12\nSouth,A1,Ford,15,9\nSouth,A2,Ford,20,9\n"
    magazine.write("r.csv", f"module,id,scenario,wins,losses\n{rows}")
    front = "tables:\n  t: {type: win-loss, view: most-played, data: r.csv}"
    text = magazine.print("::table[t]", front).text
    for row in ("A1 Ford (North) 12-12", "A1 Ford (South) 15-9", "A2 Ford 20-9"):
        assert row in text


def test_redirected_output_is_utf8_whatever_the_code_page(tmp_path):
    (path := tmp_path / "r.csv").write_bytes("scenario,wins,losses\nŁódź,10,10\n".encode())
    command = [sys.executable, "-m", "pipeline", "stats", path]
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    said = subprocess.run(command, env=env, capture_output=True, check=True).stdout.decode()
    assert "Łódź" in said and "No clear edge" in said

"""Results as people keep them, read through a table's keys."""

import pytest

from pipeline.wargame.names import near_matches
from tests.workbooks import ods, xlsx


def read(reader, files=None, keys="", data=None):
    """The table is on line 4."""
    files = {"r.csv": files} if isinstance(files, str) else files or {}
    reader.write(files)
    data = data or f"[{', '.join(files)}]"
    article = reader.article(f"title: T\ntables:\n  t: {{type: win-loss, data: {data}, {keys}}}")
    return article.tables["t"].results.ledger if "t" in article.tables else None


def summed(ledger):
    return {scenario.title: str(record) for scenario, record in ledger.by_scenario().items()}


TALLIES = [
    ["Scenario", "Wins", "Losses", "Draws"],
    ["Dawn", "2", "1", "1"],
    ["Ferry", "0", "1", ""],
]
GAMES = "Dawn,German\ndawn ,RUSSIAN\nFerry,Russian\nDawn,Draw\nDAWN,german\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("r.csv", "scenario,wins,losses,draws\nDawn,2,1,1\nFerry,0,1,\n"),
        ("r.csv", "Our Results\n\nTitle;Won;Lost;Tied\nDawn;2,0;1;1\n\nFerry;0;1;-\nTotal;2;2;1\n"),
        ("r.csv", "scenario,record\nDawn,2–1–1\nFerry,'0-1\n"),
        ("r.csv", "scenario,record,draws\nDawn,2 - 1,1\nFerry,0-1,0\n"),
        ("r.csv", "scenario,German wins,Russian wins,draws\nDawn,2,1,1\nFerry,0,1,0\n"),
        ("r.csv", "scenario,Open,Cup,total,balance\nDawn,2-0,0-1-1,2-1-1,67-33\nFerry,-,0-1,,\n"),
        ("r.csv", f"scenario,winner\n{GAMES}"),
        ("r.csv", "scenario,result\nDawn,first\nDawn,2\nDawn,1-0\nDawn,tie\nFerry,second\n"),
        ("r.xlsx", xlsx({"Results": TALLIES})),
        ("r.ods", ods({"Results": TALLIES})),
        ("r.yaml", "- {scenario: Dawn, record: 2-1-1}\n- {Scenario: Ferry, wins: 0, losses: 1}"),
        ("r.yaml", "Dawn: 2-1-1\nFerry: {wins: 0, losses: 1}"),
        ("r.yaml", "event: Open\nresults: |\n  scenario | record\n  Dawn | 2-1-1\n  Ferry | 0-1"),
        ("r.yaml", "- [scenario, record]\n- [Dawn, 2-1-1]\n- [Ferry, 0-1]"),
        (
            "r.yml",
            "- {event: A, games: {Dawn: 2-1}}\n- {event: B, games: {Dawn: 0-0-1, Ferry: 0-1}}",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 8 else "",
)
def test_every_form_gives_the_same_records(reader, name, content):
    assert summed(read(reader, {name: content})) == {"Dawn": "2-1-1", "Ferry": "0-1"}
    assert reader.problems == []


def test_rows_may_stand_in_the_front_matter_beside_files(reader):
    data = "[{file: r.csv, event: Open 1992}, {scenario: dawn, record: 1-1, event: Cup}]"
    ledger = read(reader, "scenario,record\nDawn,3-0\n", data=data)
    assert {event: str(r) for event, r in ledger.by_event().items()} == {
        "Open 1992": "3-0",
        "Cup": "1-1",
    }
    assert list(ledger.by_year()) == [1992]


def test_a_table_without_data_takes_the_articles(reader):
    reader.write({"r.csv": "scenario,record\nDawn,3-0\n"})
    article = reader.article("title: T\ndata: r.csv\ntables:\n  t: {type: win-loss}")
    assert summed(article.tables["t"].results.ledger) == {"Dawn": "3-0"}


SIDED = {
    "a.csv": "scenario,first,second,wins,losses\nDawn,German,Russian,5,1\n",
    "b.csv": "scenario,sides,record\nDawn,russian vs German,2-0\n",
    "c.csv": "scenario,winner\nDawn,Russian\n",
    "d.csv": "scenario,side 1,side 2,player 1,player 2,winner\nDawn,Russian,German,P1,P2,P2\n",
}


@pytest.mark.parametrize(
    ("keys", "sides", "record"),
    [
        ("", ("German", "Russian"), "6-4"),
        ("sides: [Russian, German]", ("Russian", "German"), "4-6"),
        ("sides: Russian", ("Russian", "German"), "4-6"),
        ("sides: [Italian, German]", ("Russian", "German"), "4-6"),
        ("sides: {dawn: Russian / German}", ("Russian", "German"), "4-6"),
    ],
)
def test_sides_keep_one_order_across_files(reader, keys, sides, record):
    ledger = read(reader, SIDED, keys)
    assert (ledger.sides, str(ledger.total), reader.problems) == (sides, record, [])


@pytest.mark.parametrize(
    ("rows", "keys", "record"),
    [
        ("scenario,winner\nDawn,A\nDawn,D\nDawn,D", "", "1-2"),
        ("scenario,winner\nDawn,Second\nDawn,Second", "sides: [Second, Third]", "2-0"),
        ("scenario,side,result\nDawn,Red,W\nDawn,Blue,L\nDawn,Blue,D", "", "2-0-1"),
        ("scenario,winner,loser\nDawn,Red,Blue", "sides: Blue", "0-1"),
        ("scenario,winner,loser,winning side\nDawn,P1,P2,Red\nDawn,P3,P1,Blue", "", "1-1"),
        ("scenario,attacker,defender,winner\nDawn,Red,Blue,Defender", "", "0-1"),
        ("scenario,Red,Blue,winner\nDawn,P1,P2,P2\nDawn,P2,P1,Blue", "sides: [Blue, Red]", "2-0"),
        ("scenario,Red,Blue\nDawn,4,3", "sides: [Blue, Red]", "3-4"),
    ],
)
def test_a_winner_may_be_a_side_a_player_or_a_result(reader, rows, keys, record):
    assert (summed(read(reader, rows, keys)), reader.problems) == ({"Dawn": record}, [])


def test_tallies_without_sides_are_not_silently_matched_to_named_winners(reader):
    files = {"a.csv": "scenario,record\nDawn,5-0\n", "b.csv": "scenario,winner\nDawn,Russian\n"}
    read(reader, files)
    assert reader.problems == ["2 warning sides-guessed"]
    assert summed(read(reader, files, "sides: [German, Russian]")) == {"Dawn": "5-1"}
    assert reader.problems == []


def test_a_scenario_is_known_by_module_and_id_else_by_title(reader):
    files = {
        "a.csv": "scenario,record\nhill  621,1-0\nB2,0-5\nCommissar’s House,1-1\n",
        "b.csv": "module,id,scenario,record\nOne,A 1,Hill 621,2-0\nTwo,A 1,The Ford,0-1\n"
        "ONE,a1,,4-0\nTwo,B2,Dusk,0-1\nTwo,B3,Dusk,7-7\nTwo,,Commissar's House,1-0\n",
    }
    found = [(s.module, s.id, str(r)) for s, r in read(reader, files).by_scenario().items()]
    assert found == [
        ("One", "A 1", "7-0"),
        ("Two", "B2", "0-6"),
        ("Two", "", "2-1"),
        ("Two", "A 1", "0-1"),
        ("Two", "B3", "7-7"),
    ]
    assert reader.problems == []


@pytest.mark.parametrize(
    ("rows", "problems", "said"),
    [
        (
            "scenario,wins,losses\nA,1,1\nB,-1,2\nC,x,2.5",
            "3 error bad-count;4 error bad-count;4 error bad-count",
            'not "-1"',
        ),
        ("scenario,wins,losses\nA,1,", "2 error bad-count", '"losses" is blank'),
        ("scenario,wins,losses,record\nA,1,2,2-1", "2 error bad-count", "the record is 2-1"),
        ("scenario,record\nA,10-9\nB,9-Oct", "3 error spreadsheet-date", "a spreadsheet changed"),
        (
            "scenario,record\nA,10/9/2026\nB,46304\nC,10-09",
            ";".join(f"{n} error spreadsheet-date" for n in (2, 3, 4)),
            "apostrophe",
        ),
        ("scenario,Open,Cup\nA,14-13,Oct-09", "2 error spreadsheet-date", "Oct-09"),
        ("scenario,record\nA,-3-2", "2 error bad-count", "Write 10-9"),
        ("scenario,record\n,3-2", "2 error no-name", "names no scenario"),
        (
            "scenario,winner\nA,Germna\nA,German\nA,Russian\nA,German\nA,Russian",
            "2 error unknown-side",
            'Did you mean "German"?',
        ),
        ("scenario,first,second,winner\nA,Red,Blue,Green", "2 error unknown-side", "Red and Blue"),
        ("scenario,sides,record\nA,Red/Blue,1-0\nA,Red/Grey,1-0", "3 error unknown-side", '"Grey"'),
        ("scenario,sides,record\nA,Red v red,1-0", "2 error bad-sides", "both sides"),
        (
            "scenario,sides,record\nA,Rde/Blue,1-0\nA,Red/Blue,1-0\nA,Blue/Red,1-0",
            "2 error unknown-side",
            'mean "Red"?',
        ),
        ("scenario,winner,loser\nA,Red,red", "2 error bad-sides", "both the winner"),
        ("scenario,winner\nA,Red\nA,?", "3 error bad-count", "no result"),
        ("scenario,winner,round\nA,,1", "2 error bad-count", "no result"),
        ("scenario,winner,date\nA,Red,3/12/1992\nA,Red,1944-06-31", "3 error bad-date", "exists"),
        ("scenario,wins,loses\nA,1,2", "1 error missing-column", 'headed "loses"'),
        ("scenario,wins,losses", "1 error no-results", "no results"),
        ("id,scenario,record\n1,A,1-0\n2,A,1-0\n,A,1-0", "4 error ambiguous-scenario", "1 or 2"),
        ("scenario,wins,losses,drwas\nA,1,2,3", "1 warning unknown-column", '"draws"?'),
        ("scenario,wins,losses,games\nA,1,2,4", "2 warning wrong-total", "adds up to 3"),
        ("id,scenario,record\n1,Dawn,1-0\n1,Dusk,1-0", "3 warning two-titles", "r.csv:2"),
        ("scenario,record\nNight Ferry,1-0\nNight Fery,1-0", "3 warning near-match", "r.csv:2"),
        (
            "scenario,event,record\nA,Oktoberfest,1-0\nA,Octoberfest,1-0",
            "3 warning near-match",
            "event",
        ),
        (
            "scenario,players,winner\nA,Wellesley v Ney,1\nA,NEY v Wellsley,1",
            "3 warning near-match",
            "player",
        ),
    ],
)
def test_problems_are_reported_at_their_rows(reader, rows, problems, said):
    ledger = read(reader, rows)
    assert reader.problems == problems.split(";")
    assert {found.place.file for found in reader.report.diagnostics} == {"r.csv"}
    assert said in reader.said
    assert (ledger is None) == ("error" in problems)


def test_a_workbook_that_holds_a_record_as_a_date_is_refused(reader):
    read(reader, {"r.xlsx": xlsx({"S": [["scenario", "record"], ["Dawn", (46304, "d-mmm")]]})})
    assert reader.problems == ["2 error spreadsheet-date"]


def test_a_wrong_column_does_not_bury_the_report(reader):
    read(reader, "scenario,record\n" + "Dawn,x\n" * 500)
    assert len(reader.problems) == 101
    assert "399 more" in reader.said


@pytest.mark.parametrize(
    ("one", "other", "is_near"),
    [
        ("Dawn at the Bridge", "Dawn at the Brigde", True),
        ("The Long Retreat", "Long Retreat", True),
        ("Silence that Gun!", "Silence That Gun", True),
        ("Blücher, Gebhard", "Gebhard Blucher", True),
        ("Fighting Withdrawal", "Fighting Withdrawl", True),
        ("Bread Factory #2", "Bread Factory #3", False),
        ("Scenario L", "Scenario M", False),
        ("Kursk II", "Kursk III", False),
        ("Dawn", "Down", False),
        ("North Ridge", "South Ridge", False),
    ],
)
def test_near_matches(one, other, is_near):
    assert list(near_matches([one, other])) == [(1, 0)] * is_near


LOG = """module,scenario,event,date,round,record
One,"Red Star, Red Sun",Open,1991-05-01,1,1-0
One,Dawn,Open,June 1992,2,2-0
Two,Ferry,Cup,3/4/1993,1,0-4
"""


@pytest.mark.parametrize(
    ("keys", "total"),
    [
        ("where: {event: open}", "3-0"),
        ("where: {event: Open 1992}", "2-0"),
        ("where: {year: 1992-93}", "2-4"),
        ("where: {module: [One, Two], round: 1}", "1-4"),
        ("where: {scenario: 'Red Star, Red Sun'}", "1-0"),
        ("min_games: 2", "2-4"),
    ],
)
def test_where_and_min_games_narrow(reader, keys, total):
    assert str(read(reader, LOG, keys).total) == total


@pytest.mark.parametrize(
    ("keys", "code", "said"),
    [
        ("where: {event: Opne}", "no-rows", 'Did you mean "Open"?'),
        ("where: {evnt: Open}", "unknown-column", 'Did you mean "event"?'),
        ("view: most-played", "no-rows", "the most played has 4"),
        ("view: ful", "bad-value", 'Did you mean "full"?'),
        ("sides: [A, B, C]", "bad-sides", "two different sides"),
        ("sides: {Dwan: [A, B]}", "unknown-scenario", 'Did you mean "Dawn"?'),
    ],
)
def test_problems_with_the_keys(reader, keys, code, said):
    read(reader, LOG, keys)
    assert reader.problems == [f"4 error {code}"]
    assert said in reader.said


def test_a_file_named_twice_is_counted_once(reader):
    assert str(read(reader, LOG, data="[r.csv, ./r.csv]").total) == "3-4"
    assert reader.problems == ["4 warning duplicate-file"]


def test_counts_as_other_countries_write_them(reader):
    ledger = read(reader, {"r.xlsx": xlsx({"S": [TALLIES[0], ["Dawn", "1 204", "2,0", "0"]]})})
    assert summed(ledger) == {"Dawn": "1204-2"}
    assert read(reader, "scenario,wins,losses\nDawn,1.000,2") is None
    assert reader.problems == ["2 error bad-count"]


def test_totals_among_the_rows_are_not_scenarios(reader):
    csv = "scenario,record\nDawn,2-1\nSub-total:,2-1\nFerry,0-1\nGrand Total,2-2"
    assert summed(read(reader, csv)) == {"Dawn": "2-1", "Ferry": "0-1"}


def test_a_date_that_has_lost_its_format(reader):
    read(reader, "scenario,record,date\nDawn,2-1,33349")
    assert "how a spreadsheet counts days" in reader.said

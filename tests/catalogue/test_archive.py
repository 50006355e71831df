"""The archive, pasted or in a spreadsheet."""

import csv
import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline import catalogue
from pipeline.catalogue.archive import read_notation
from pipeline.catalogue.names import Register
from pipeline.source import Game, Games, Magazine
from pipeline.source.context import Source
from pipeline.source.magazine import TYPES
from pipeline.support.diagnostics import Report
from tests.catalogue.support import lines, read, shelve
from tests.support import FACTS, run
from tests.workbooks import xlsx

CODES = ("FE", "B-17", "BB'81", "FP:G", "1776", "WS&IM", "3R", "SC", "GUNG HO!", "D-Day", "SL/COI")


def test_the_printed_list_of_1993_gives_what_it_means(magazine):
    meant = list(csv.DictReader((FACTS / "back-issues-1993-read.csv").read_text().splitlines()))
    codes = dict.fromkeys(json.dumps(row["game"]) for row in meant if row["codes"])
    games = "".join(f"{code}: Game {n}\n" for n, code in enumerate(codes))
    pasted = (FACTS / "back-issues-1993.txt").read_bytes()
    found, faults = read(magazine, {"games.yaml": games, "archive.txt": pasted})
    assert [
        (issue.name, str(n), "".join(entry.games) or entry.title, " ".join(entry.types))
        for issue in found.issues
        for n, entry in enumerate(issue.entries, 1)
    ] == [tuple(row.values()) for row in meant]
    assert faults == ["warning unknown-type archive.txt:25"]
    done = run("index", magazine.root)
    assert 'unknown article type "D" in 27-2' in done.stderr
    assert "\n27-2: 3F - V, Sc, A; 6F - S; 2F - V; EIA - S, Q; ASL - S, D, Q;" in done.stdout


@pytest.mark.parametrize(
    ("pasted", "meant"),
    [
        ("1-1: wsim – v; rc—SC", "1-1: WS&IM - V; RC - Sc"),
        ("1-1: RC - S MD - V Q", "1-1: RC - S; MD - V, Q"),
        ("1-1: RC - S,\nV; MD\n- A.", "1-1: RC - S, V; MD - A"),
        ("1-1 RC: S; MD V", "1-1: RC - S; MD - V"),
        ("1-1: RC - S; B-17; RC - V, S", "1-1: RC - S, V; B-17"),
        ("1-1: Midway - Series Replay; B-17, Queen of the Skies - V", "1-1: MD - SR; B-17 - V"),
        (
            "# Typed in 1993\n- Vol. 1, No. 1: RC - S, A Guide to Clubs",
            "1-1: RC - S; A Guide to Clubs",
        ),
        ("01-03 & 04: RC/MD - Q", "1-3/4: RC/MD - Q"),
        ("Winter Special: RC - V (corrected in 2-1)", "Winter Special: RC - V"),
        ("112: RC - V", "112: RC - V"),
    ],
)
def test_slips_are_read_as_they_were_meant(magazine, pasted, meant):
    found, faults = read(magazine, {"archive.txt": pasted})
    assert (lines(found), faults) == ([meant], [])


def test_what_is_doubtful_is_kept_and_queried(magazine):
    pasted = "Back issues\n1-1: RC - S;\nB17 - V; ZZ - X\n1-1: MD - A\n1-2: " + "word " * 50
    found, faults = read(magazine, {"archive.txt": pasted})
    assert lines(found) == ["1-1: RC - S; B17 - V; ZZ - X; MD - A", "1-2:" + " word" * 50]
    assert sorted(faults) == [
        "warning archive archive.txt:1",
        "warning archive archive.txt:5",
        "warning duplicate-issue archive.txt:4",
        *["warning unknown-game archive.txt:3"] * 2,
        "warning unknown-type archive.txt:3",
    ]
    assert 'Did you mean "B-17"?' in run("index", magazine.root).stderr
    assert run("index", magazine.root, "--strict").exit_code == 1


def test_issues_sort_by_number_with_doubles_and_specials_among_them(magazine):
    names = ["Annual", "10-1 (Jan 1991)", "9-Special", "9-6 (Nov 1990)", "9-10", "9-3/4", "9-2"]
    pasted = "".join(f"{name}: RC - S\n" for name in (*names, "Xmas Special (Dec 1990)"))
    found, _ = read(magazine, {"archive.txt": pasted})
    assert [issue.name for issue in found.issues] == [
        *("9-2", "9-3/4", "9-6", "9-10", "9-Special", "Xmas Special", "10-1", "Annual")
    ]


def parsed(text):
    games = Games(by_name={code: Game(code=code, title=f"Game {code}") for code in CODES})
    source = Source("archive.txt", Report())
    return read_notation(text, Register(Magazine(), games, source.report), source), source.report


@settings(max_examples=150)
@given(st.integers().map(Random))
def test_no_slip_of_punctuation_changes_a_list(chance):
    issues = [
        [
            (code, chance.sample(list(TYPES), chance.randint(1, 4)))
            for code in chance.sample(CODES, 5)
        ]
        for _ in range(3)
    ]

    def slip(*forms):
        return chance.choice(forms)

    text = ""
    for number, terms in enumerate(issues, 1):
        text += slip("{}:", "**{}:**", "**{}**:").format(f"17-{number}") + slip(" ", "\n")
        for code, (first, *others) in terms:
            text += slip("{}", "*{}*", "_{}_").format(code) + slip(" - ", "-", " -", "–", " -\n")
            text += first + "".join(slip(", ", ",", ". ", "; ", ", -", ",\n") + t for t in others)
            text += slip("; ", ", ", ";\n", ". ", " ", "\n")
    found, report = parsed(text)
    assert [[(*e.games, list(e.types)) for e in issue.entries] for issue in found] == issues
    assert not report.diagnostics


SCRAPS = (*CODES, *TYPES, *"-–;,.:*_()/+\n ", "17-4:", "Special:", "Guide", "é", " - ")


@settings(max_examples=150)
@given(st.lists(st.sampled_from(SCRAPS) | st.text(max_size=3), max_size=30), st.integers(0, 30))
def test_any_text_is_read_and_no_word_in_it_is_lost(scraps, at):
    text = "1-1: " + "".join([*scraps[:at], "; Keepsake;", *scraps[at:]]).replace("#", "")
    found, _ = parsed(text)
    entries = [entry for issue in found for entry in issue.entries]
    kept = [word for entry in entries for word in (entry.title, *entry.games, *entry.types)]
    assert "Keepsake" in " ".join([*kept, *(issue.title for issue in found)])
    assert all(1 <= entry.place.line <= text.count("\n") + 1 for entry in entries)


ROWS = [
    ["Volume", "No.", "Title", "Author", "Games", "Types", "Pages"],
    ["10", "1", "The Long Way", "Able, Ann", "WSIM; Midway", "S V", "5 – 9, 46"],
    ["", "", "=1+1", "Ann Able and Bo Baker, Jr.", "RC", "Analysis", "12"],
    ["9", "6", "Odds", "", "MD", "A", "pp. 3-4"],
]


@pytest.mark.parametrize("name", ["archive.csv", "archive.xlsx"])
def test_a_spreadsheet_gives_a_row_an_article(magazine, name):
    text = "\n".join("\t".join(map(str, row)) for row in ROWS)
    found, faults = read(magazine, {name: text if name.endswith("csv") else xlsx({"A": ROWS})})
    assert faults == []
    assert [(e.issue, e.title, e.authors, e.games, e.types, e.folios) for e in found.entries] == [
        ("9-6", "Odds", (), ("MD",), ("A",), "3–4"),
        ("10-1", "The Long Way", ("Ann Able",), ("WS&IM", "MD"), ("S", "V"), "5–9, 46"),
        ("10-1", "=1+1", ("Ann Able", "Bo Baker, Jr."), ("RC",), ("A",), "12"),
    ]


def test_a_wordy_head_stands_for_its_column_unless_the_sheet_has_the_plain_one(magazine):
    heads = "Vol.,Issue No.,Article Title,Writer,Author,Game Title,Type of article,Page #"
    found, faults = read(magazine, {"archive.csv": f"Index\n{heads}\n1,2,Dawn,Bo,Ann,RC,S,5"})
    (e,) = found.entries
    assert (e.issue, e.title, e.authors, e.page, faults) == ("1-2", "Dawn", ("Ann",), "5", [])
    assert lines(found) == ["1-2: RC - S"]


def test_a_further_sheet_of_issues_is_not_passed_over_in_silence(magazine):
    sheets = {"17": [["issue", "pdf"], ["17-1", "a.pdf"]], "Key": [["code", "game"], ["A", "B"]]}
    assert read(magazine, {"archive.xlsx": xlsx(sheets)})[1] == []
    sheets["Ads"] = [["issue", "withhold"], ["17-1", "4"]]
    found, (fault,) = read(magazine, {"archive.xlsx": xlsx(sheets)})
    assert fault.startswith("warning other-sheet")
    assert "no PDF is offered" in found.issues[0].scan[-1].message


def test_a_spreadsheets_faults_are_reported_at_their_rows(magazine):
    sheet = "volume,number,title,autor,date,stock\n1,,A,,,\n1,2,B,Ann,Smarch,few\nn/a,3,C,,,\n"
    assert read(magazine, {"archive.csv": sheet}) == (
        None,
        [
            "warning unknown-column archive.csv:1",
            "error missing-key archive.csv:2",
            "warning archive archive.csv:3",
            "warning bad-date archive.csv:3",
            "warning archive archive.csv:4",
        ],
    )


def test_heads_may_have_plurals_in_brackets_and_an_indexer_columns_of_their_own(magazine):
    sheet = "Issue,Title,Author(s),Game(s),Type(s),Page(s),Notes\n1-1,Dawn,Ann Able,RC,S,4,Torn"
    found, faults = read(magazine, {"archive.csv": sheet})
    (entry,) = found.entries
    assert (entry.authors, entry.games, entry.types) == (("Ann Able",), ("RC",), ("S",))
    assert (entry.pages, faults) == (("4",), [])


@pytest.mark.parametrize(
    ("day", "labels"),
    [("29738", ["May 1981", "June 1981"]), ("29752", ["1 May 1981", "15 June 1981"])],
)
def test_dates_that_are_all_the_first_of_a_month_are_months(magazine, day, labels):
    rows = [["issue", "date"], ["1-1", ("29707", "dd/mm/yyyy")], ["1-2", (day, "dd/mm/yyyy")]]
    found, faults = read(magazine, {"archive.xlsx": xlsx({"A": rows})})
    assert ([issue.date.label for issue in found.issues], faults) == (labels, [])


def test_rows_take_the_place_of_the_listings_that_they_account_for(magazine):
    sheet = "issue,title,games,types\n1-1,Dawn,RC,S\n1-1,Dusk,MD,V"
    found, faults = read(magazine, {"archive.txt": "1-1: MD - V; RC - S, Q", "archive.csv": sheet})
    assert (lines(found), faults) == (["1-1: MD - V; RC - S, Q"], [])
    midway, crossing = catalogue.by_game(found)
    assert [entry.title for entry in midway.entries + crossing.entries] == ["Dusk", "Dawn", ""]


def test_the_csv_index_holds_no_formula_and_reads_back_as_an_archive(magazine):
    sheet = "volume,number,title,author,games,corrects\n1,1,=SUM(A1),@ann,RC,\n"
    shelve(magazine, {"archive.csv": sheet + "1,2,-1 DRM,+Bo,RC,1-1/=SUM(A1)"})
    exported = run("index", magazine.root, "--format", "csv").stdout
    first, second = csv.DictReader(exported.splitlines())
    assert (first["title"], first["author"]) == ("'=SUM(A1)", "'@ann")
    assert (second["title"], second["author"]) == ("'-1 DRM", "'+Bo")
    assert first["corrected_by"] == "1-2/-1 DRM"
    found, faults = read(magazine, {"archive.csv": exported})
    assert ([entry.title for entry in found.entries], faults) == (["=SUM(A1)", "-1 DRM"], [])
    assert run("index", magazine.root, "--format", "csv").stdout == exported


def test_the_index_is_not_written_over_the_archive(magazine):
    shelve(magazine, {"archive.csv": (sheet := "issue,title,my notes\n1-2,Dawn,Lent to Bo")})
    archive = magazine.root / "issues/archive.csv"
    assert run("index", magazine.root, "-o", archive).exit_code == 2
    assert archive.read_text() == sheet


def test_the_csv_index_keeps_each_pdf_and_what_it_withholds(magazine):
    sheet = "issue,title,pdf,first page,withhold\n1-1,Dawn,a.pdf,3,sheet 2\n,,,,46\n1-2,,b.pdf,,"
    folder = "volume: 1\nnumber: 3\npdf: c.pdf\nwithhold: 7"
    shelve(magazine, {"archive.csv": sheet, "1-3/issue.yaml": folder})
    exported = run("index", magazine.root, "--format", "csv").stdout
    (magazine.root / "issues/1-3/issue.yaml").unlink()
    found, faults = read(magazine, {"archive.csv": exported})
    said = [[each.text for each in issue.scan] for issue in found.issues]
    assert said == [["a.pdf", "3", "sheet 2", "46"], ["b.pdf"], ["1-3/c.pdf", "7"]]
    assert ([entry.title for entry in found.entries], faults) == (["Dawn"], [])
    shelve(magazine, {"archive.csv": sheet.replace("withhold", "withold")})
    doubtful = run("index", magazine.root, "--format", "csv")
    assert (doubtful.exit_code, doubtful.stdout) == (1, "")
    assert 'Did you mean "withhold"?' in doubtful.stderr


@pytest.mark.parametrize(
    ("numbers", "names", "warned"),
    [
        ("11 12-13 14 15", "11 12/13 14 15", False),
        ("15 14 12–13 11", "11 12/13 14 15", False),
        ("1-2 3-4 5-6", "1/2 3/4 5/6", False),
        ("40-42 43", "40/42 43", False),
        ("1-2 3 4", "1/2 3 4", True),
        ("1-1 1-2 3 2-3 4", "1-1 1-2 1-3 2-3 2-4", False),
        ("1-2 2-3", "1-2 2-3", False),
    ],
)
def test_a_double_issue_is_not_taken_for_a_volume(magazine, numbers, names, warned):
    rows = "".join(f"{number},Title\n" for number in numbers.split())
    found, faults = read(magazine, {"archive.csv": f"number,title\n{rows}"})
    assert ([issue.name for issue in found.issues], bool(faults)) == (names.split(), warned)


def test_a_double_issue_under_its_volume(magazine):
    found, faults = read(magazine, {"archive.csv": "volume,number\n9,2\n,3-4\n,5\n"})
    assert ([issue.name for issue in found.issues], faults) == (["9-2", "9-3/4", "9-5"], [])


@pytest.mark.parametrize(
    ("dates", "labels", "warnings"),
    [
        ("8/1/2017 4/15/2017", ["1 August 2017", "15 April 2017"], 0),
        ("8/1/17 15/4/81", ["8 January 2017", "15 April 1981"], 0),
        ("May-81 Jun-05", ["May 1981", "June 2005"], 0),
        ("8/1/2017 9/2/2018", ["2017", "2018"], 1),
    ],
)
def test_the_column_settles_the_order_of_day_and_month(magazine, dates, labels, warnings):
    rows = "".join(f"{n},{date},Title\n" * 2 for n, date in enumerate(dates.split(), 1))
    found, faults = read(magazine, {"archive.csv": f"number,date,title\n{rows}"})
    assert ([issue.date.label for issue in found.issues], len(faults)) == (labels, warnings)

from pathlib import Path

import pytest

from pipeline.source.numbers import read_amount
from pipeline.source.spreadsheet import read_worksheet, records
from pipeline.source.spreadsheet.formats import show_number
from pipeline.support.diagnostics import Place, Report
from tests.workbooks import ods, xlsx

CLEAN = [["Unit", "Cost"], ["Jäger", "1.5"], ["Guns, towed", "1,200.25"]]


@pytest.fixture
def read(tmp_path):
    def read(content, sheet=None):
        (path := tmp_path / "data").write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        read.report = Report()
        return read_worksheet(path, "data", read.report, sheet)

    return read


def texts(sheet):
    return [[cell.text for cell in row] for row in sheet.rows]


def problems(report):
    return [(found.place.line, found.code) for found in report.diagnostics]


COMMAS = 'Unit,Cost\nJäger,1.5\n"Guns, towed","1,200.25"\n'
SEMICOLONS = "Unit;Cost\nJäger;1,5\nGuns, towed;1.200,25\n"


@pytest.mark.parametrize(
    "content",
    [
        COMMAS,
        COMMAS.replace("\n", "\r\n").encode("utf-8-sig"),
        COMMAS.replace("\n", "\r").encode("cp1252"),
        COMMAS.replace('",', '" , '),
        f"```csv\n{COMMAS}```\n",
        f"Prices\nPrinted today,\n\n{COMMAS}",
        SEMICOLONS,
        SEMICOLONS.replace("1.200", "1\xa0200"),
        f"sep=;\n{SEMICOLONS}",
        f"Prices, 1944\n\n{SEMICOLONS}\n;\n".replace("Cost\n", "Cost\n;\n"),
        "\tUnit\tCost\n\tJäger\t1.5\n\tGuns, towed\t1,200.25\n".encode("utf-16"),
        xlsx(
            {"Empty": [], "S": [["Prices"], [], *CLEAN[:2], [CLEAN[2][0], (1200.25, "#,##0.00")]]}
        ),
        ods({"S": [CLEAN[0], [], ["Jäger", (1.5, "1,5")], ["Guns, towed", (1200.25, "1.200,25")]]}),
        ods({"S": [CLEAN[0], ["Jäger", (1.5, "1.5")], ["Guns, towed", (1200.25, "1,200.25")]]}),
    ],
    ids=range(14),
)
def test_however_it_was_saved(read, content):
    head, *rows = read(content).rows
    assert [cell.text for cell in head] == CLEAN[0]
    values = [(name.text, read_amount(cost.text).value) for name, cost in rows]
    assert values == [("Jäger", 1.5), ("Guns, towed", 1200.25)]
    assert problems(read.report) == []


def test_cells_know_their_lines(read):
    sheet = read('Title\n\na,b\n"two\nlines",1\n\nc,2\n')
    assert [row[1].place for row in sheet.rows] == [Place("data", n) for n in (3, 4, 7)]
    assert sheet.titles[0][0].text == "Title"


def test_a_lone_comma_before_three_figures_stays(read):
    assert texts(read("a;b\nx;1,200\ny;7.500"))[1:] == [["x", "1,200"], ["y", "7.500"]]


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.1 + 0.2, "", "0.3"),
        (12.0, "", "12"),
        (1200.0, "", "1200"),
        (2 / 3, "", "0.666666667"),
        (-200 / 3, "General", "-66.66666667"),
        (9781234567897, "", "9781234567897"),
        (1 / 3e6, "", "0.000000333333"),
        (2.675, "0.00", "2.68"),
        (304, "0000", "0304"),
        (0.256, "0.0%", "25.6%"),
        (-1234.5, "$#,##0.00;($#,##0.00)", "($1,234.50)"),
        (2, "+0;-0;0", "+2"),
        (-2, "+0;-0;0", "-2"),
        (0, '0;-0;"–"', "–"),
        (9, '0" MP"', "9 MP"),
        (3.5, "[$£-809]0.00", "£3.50"),
        (2.5, "# ?/?", "2 1/2"),
    ],
)
def test_numbers_are_as_the_sheet_shows_them(value, code, shown):
    assert show_number(value, code) == shown


@pytest.mark.parametrize("book", [xlsx, ods])
def test_merged_cells_and_the_choice_of_sheet(read, book):
    rows = [["Side", "Turn", "<<"], ["Blue", "1", "2"], ["^^", "3", "4"]]
    content = book({"Notes": [["x"]], "Forces": rows})
    for name in ("forces", "2"):
        sheet = read(content, name)
        assert (sheet.rows[0][2].merged, sheet.rows[2][0].merged) == ("left", "up")
    assert [row.text("side") for row in records(sheet, Report(), {"side": []})] == ["Blue"] * 2
    assert read(content, "Forcez") is None
    assert read.report.diagnostics[0].hint == 'Did you mean "Forces"?'


@pytest.mark.parametrize(
    "content",
    [
        "Scenario,W-L\nDawn,9-Oct\nDusk,7-14\n",
        "Scenario,W-L\nDawn,10/9/2024\nDusk,7-14\n",
        xlsx({"S": [["Scenario", "W-L"], ["Dawn", (45574, "d-mmm")], ["Dusk", "7-14"]]}),
    ],
    ids=range(3),
)
def test_a_record_that_became_a_date(read, content):
    found = records(read(content), read.report, {"record": ["w-l"]}, undated=["record"])
    assert [row.text("record") for row in found] == ["7-14"]
    assert problems(read.report) == [(2, "spreadsheet-date")]


def test_records_by_header(read):
    sheet = read(
        "Made,today,by,me\n UNIT ,Qty,Home Hex\nA,1,0101\n UNIT ,Qty,Home Hex\nB,\nTotal,1"
    )
    found = records(sheet, read.report, {"unit": [], "count": ["qty"]}, ["unit"])
    assert [(row.place.line, row.text("count"), row.text("home_hex")) for row in found] == [
        (3, "1", "0101"),
        (5, "", ""),
    ]


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("units,count\nA,1", (1, "missing-column")),
        ("unit,Unit\nA,1", (1, "duplicate-column")),
        ("unit,count\nA,1\nB,1,200", (3, "table-cells")),
    ],
)
def test_header_problems(read, content, problem):
    records(read(content), read.report, {"unit": []}, ["unit"])
    assert problems(read.report) == [problem]


BOOK = xlsx({"S": CLEAN})


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("", (1, "bad-spreadsheet")),
        ('a,b\n1,2\n"open,3\n4,5\n', (3, "bad-spreadsheet")),
        (BOOK[: len(BOOK) // 2], (1, "bad-spreadsheet")),
        (b"\xd0\xcf\x11\xe0" + bytes(600), (1, "bad-spreadsheet")),
        (b"%PDF-1.7", (1, "not-text")),
        (
            xlsx({"S": CLEAN}, '<row r="9"><c r="A9" t="e"><v>#REF!</v></c></row>'),
            (9, "bad-spreadsheet"),
        ),
        (
            xlsx({"S": CLEAN}, '<row r="9"><c r="A9"><f>1+1</f><v/></c></row>'),
            (9, "bad-spreadsheet"),
        ),
        (
            xlsx({"S": CLEAN}, '<row r="999999"><c r="XFD999999"><v>1</v></c></row>'),
            (1, "too-large"),
        ),
        (ods({"S": CLEAN}, repeat=9_000_000), (1, "too-large")),
    ],
    ids=range(9),
)
def test_files_that_cannot_be_read(read, content, problem):
    assert read(content) is None
    assert problems(read.report) == [problem]


def test_a_missing_file_is_reported():
    assert read_worksheet(Path("no such file"), "data", report := Report()) is None
    assert problems(report) == [(1, "unreadable")]


@pytest.mark.parametrize("book", [xlsx, ods])
def test_a_sheet_of_notes_is_not_taken_for_the_data_in_silence(read, book):
    content = book({"Read me": [["Exported on Monday"], ["By Ann"]], "Empty": [], "Forces": CLEAN})
    assert texts(read(content)) == [["Exported on Monday"], ["By Ann"]]
    (found,) = read.report.diagnostics
    assert (found.code, '"sheet: Forces"' in found.hint) == ("other-sheet", True)
    assert read(content, "Read me") and problems(read.report) == []
    assert read(book({"Forces": CLEAN, "More": CLEAN})) and problems(read.report) == []


def test_a_hidden_sheet_is_passed_over(read):
    content = ods({"Workings": [["a", "b"], ["1", "2"]], "Forces": CLEAN}, hidden=["Workings"])
    assert texts(read(content)) == CLEAN


def test_a_formula_that_failed_before_it_was_exported(read):
    read("Unit,Cost\n#1,2\nGuns,#REF!\n")
    assert problems(read.report) == [(3, "failed-formula")]


def test_a_hidden_sheet_is_read_only_by_name(read):
    content = ods({"Mail": CLEAN, "Empty": []}, hidden=["Mail"])
    assert read(content) is None and "sheet: Mail" in read.report.diagnostics[0].hint
    assert texts(read(content, "Mail")) == CLEAN


@pytest.mark.parametrize("book", [xlsx, ods])
def test_a_merged_cell_still_shows_when_its_first_row_is_hidden(read, book):
    rows = [["Side", "Men"], ["Red", "1"], ["Blue", "2"], ["^^", "3"], [], ["Green", "4"]]
    sheet = read(book({"S": rows}, hidden_rows=[3, 5]))
    assert texts(sheet)[1:] == [["Red", "1"], ["Blue", "3"], ["Green", "4"]]
    assert problems(read.report) == [(3, "hidden-cells")]

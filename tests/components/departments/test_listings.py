"""The order and the rules of the departments that are lists, and of the forms."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.components.departments.model.calendar import parse_days
from pipeline.components.departments.model.registry import DEPARTMENTS
from pipeline.source.model import BadValueError
from tests.components.departments.support import checked, department, faults, read
from tests.support import article
from tests.workbooks import ods, xlsx


@pytest.mark.parametrize(
    "rules",
    [
        ["2", "7.5.2.9", "7.5.2.10", "7.10", "12.9", "12.10", "[13.5]", "C1.2", "E3.712", "I2", ""],
        ["IV.A", "V.B.2", "V.B.10", "IX.C.2.f", "X"],
    ],
)
def test_rules_are_in_natural_order(magazine, rules):
    csv = "rule,q,a\n" + "".join(f"{rule},Why?,Because.\n" for rule in reversed(rules))
    listing, _ = read(magazine, "question-box", csv=csv)
    assert [r.rule.text if r.rule else "" for r in listing.games[0].rulings] == rules


def test_questions_are_filed_under_the_games_title(magazine):
    magazine.write("../games.yaml", "A: Zulu\nZ: The Alamo")
    data = """
        - {game: A, rule: 1, erratum: Delete it.}
        - game: Midway
          questions: [{rule: 2, q: "Why?", a: Because.}]
        - {game: Z, rule: 2, erratum: Delete it.}
        - {game: the alamo, rule: 1, erratum: Delete it.}
        - {game: Z, question: Unanswered}
        """
    listing, printed = read(magazine, "question-box", data)
    games = [(game.title.text, len(game.rulings)) for game in listing.games]
    assert games == [("The Alamo", 2), ("Midway", 1), ("Zulu", 1)]
    assert faults(printed) == ["error missing-key d.md:10"]


def test_each_line_of_a_cell_is_a_paragraph_of_its_row(magazine):
    listing, printed = read(
        magazine, "letters", csv='letter,from\n"One.\nTwo :game[].",Ann\nLost,\n'
    )
    assert [(node.kind, node.line) for node in listing.letters[0].text.nodes] == [
        ("paragraph", 2)
    ] * 2
    assert "error missing-key d.csv:4" in faults(printed)


@pytest.mark.parametrize(
    ("typed", "days", "is_range"),
    [
        ("May 15 & 16", "2027-05-15 2027-05-16", False),
        ("Sat 15th - Sun 16th May", "2027-05-15 2027-05-16", False),
        ("March 6 - April 18", "2027-03-06 2027-04-18", True),
        ("May 15, 16 and 17, 2028", "2028-05-15 2028-05-16 2028-05-17", True),
        ("1, 8 & 15 June", "2027-06-01 2027-06-08 2027-06-15", False),
        ("2027-05-15/2027-05-20", "2027-05-15 2027-05-20", True),
        ("Dec. 30 to Jan. 2, 2028", "2027-12-30 2028-01-02", True),
        ("Dec 30 - Jan 2", "2027-12-30 2028-01-02", True),
        ("January 9", "2028-01-09", False),
        ("15-May", "2027-05-15", False),
        ("15-May-27", "2027-05-15", False),
        ("2027-05-15 00:00:00", "2027-05-15", False),
    ],
)
def test_days_as_organizers_write_them(typed, days, is_range):
    expected = list(map(date.fromisoformat, days.split()))
    assert parse_days(typed, date(2027, 3, 1)) == (expected, is_range)


@pytest.mark.parametrize("typed", ["June 31", "May 16-15", "5/6/2027", "May", "soon", "15 -"])
def test_days_that_are_not(typed):
    with pytest.raises(BadValueError):
        parse_days(typed, date(2027, 3, 1))


WORDS = ["May", "dec", "1", "31", "0000", "2027", "-", "&", ",", "2027-05-01", "1/13/27", "²", "٣"]


@given(st.lists(st.sampled_from(WORDS), max_size=7))
def test_any_days_are_in_order_or_refused(words):
    try:
        days = parse_days(" ".join(words), date(2027, 3, 1)).days
    except BadValueError as error:
        assert error.code == "bad-date"
    else:
        assert days == sorted(set(days)) != []


def test_the_calendar_is_by_date_from_the_issues_own(magazine):
    magazine.write("issue.yaml", "date: 2027-11")
    csv = """
        event,start,end,site,contact
        Next,Feb 5,,Hall,Ann
        Soon,2027-12-04,2027-12-05,Hall,Bob
        Gone,2027-10-01,,Hall,Cy
        Vague,2027-12-01,,,
        """
    listing, printed = read(magazine, "calendar", csv=csv)
    months = [(m.name, m.year, m.events[0].name.text) for m in listing.months]
    assert months == [
        ("October", 2027, "Gone"),
        ("December", 2027, "Soon"),
        ("February", 2028, "Next"),
    ]
    assert faults(printed) == ["warning past-event d.csv:4", *["error missing-key d.csv:5"] * 2]


def test_opponents_are_by_full_state_name_then_city_and_abroad_last(magazine):
    places = [
        "Mobile,AL,",
        "Sitka,AK,USA",
        "Tucson,Arizona,",
        "Hope,ar,",
        "Akron,OH,",
        "Dayton,Ohio,",
    ]
    places += ["Perth,WA,Australia", "Guelph,ON,", "Århus,,Denmark", "Nyborg,,Denmark"]
    csv = "text,name,city,state,country\n" + "".join(f"Hi,Ann,{p}\n" for p in reversed(places))
    listing, printed = read(magazine, "opponents-wanted", csv=csv)
    assert faults(printed) == []
    names = " ".join(region.name.text for region in listing.regions)
    assert names == "Alabama Alaska Arizona Arkansas Ohio Australia Canada Denmark"
    cities = [ad.city.text for region in listing.regions for ad in region.ads]
    assert cities == [place.partition(",")[0] for place in places]


def test_an_ad_has_25_words_and_a_state(magazine):
    rows = [f"{'word ' * 25}& -,A,OH", f"{'word ' * 26},B,OH", "Hi,C,Ohoi", "Hi,D,", "Hi,E,England"]
    _, printed = read(magazine, "opponents-wanted", csv="\n".join(["text,name,state", *rows]))
    assert faults(printed) == [
        "error word-limit d.csv:3",
        "error unknown-state d.csv:4",
        "error missing-key d.csv:5",
        "warning unknown-state d.csv:6",
    ]


def test_a_directory_may_be_nested_or_flat(magazine):
    nested = "OH: {Dayton: [Zouaves, Archers], Akron: [Rangers]}\nMidlands: {Derby: [Rams]}"
    flat = "region,city,entry\nOH,Dayton,Zouaves\nOhio,Akron,Rangers\nOH,dayton,Archers\n"
    for data in (nested, "d.csv"):
        listing, printed = read(magazine, "directory", data, flat + "Midlands,Derby,Rams")
        assert faults(printed) == []
        assert [
            (region.name.text, city.name.text, *(entry.text.text for entry in city.entries))
            for region in listing.regions
            for city in region.cities
        ] == [
            ("Midlands", "Derby", "Rams"),
            ("Ohio", "Akron", "Rangers"),
            ("Ohio", "Dayton", "Zouaves", "Archers"),
        ]


def test_a_ballot_built_alone_still_lists_its_issue(magazine):
    for name in "abc":
        magazine.write(f"{name}.md", article(name.upper()))
    magazine.order("c.md", "b.md", "a.md", "{insert: [d.md]}")
    listing, printed = read(magazine, "ballot", "{omit: [b.md, z]}")
    assert [entry.title.prose.text for entry in listing.articles] == ["C", "A"]
    assert faults(printed) == ["error unknown-reference d.md:4"]


def test_a_coupon_that_asks_for_a_name_does_not_ask_twice(magazine):
    listing, _ = read(magazine, "coupon", "[Name, {label: Remarks, lines: 3}]")
    assert [(line[0].label.text, line[0].lines) for line in listing.form.fields] == [
        ("Name", 1),
        ("Remarks", 3),
    ]
    assert not listing.form.address


def contest(magazine, name, data):
    return checked(magazine.write(f"../{name}/c.md", department("contest", data)))


def test_an_issue_without_a_contest_delays_nothing_further(magazine):
    magazine.write("c.csv", "number,solution,winner,place\n7,North.,Ann,Erie\n,,Bob,\n")
    contest(magazine, "1-1", "c.csv")
    magazine.write("../1-2/other.md", article("Other"))
    listing, printed = contest(magazine, "1-3", "{solution: South.}")
    assert faults(printed) == []
    assert (listing.solved.number, listing.solved.solution.prose.text) == ("7", "North.")
    assert [winner.name.text for winner in listing.won[0].winners] == ["Ann", "Bob"]
    listing, printed = contest(magazine, "1-4", "{solution: East.}")
    assert (listing.solved.solution.prose.text, listing.won, faults(printed)) == ("South.", [], [])
    _, printed = contest(magazine, "1-5", "{solution: West.}")
    assert printed.only("contest-due").message.startswith('issues/1-3/c.md has no "winners"')


ODD = [
    "",
    "x",
    "[]",
    "[[], [[1]], {}]",
    "{rows: {rows: 3}}",
    "{file: [{a: b}], top: [1]}",
    "d.yaml",
]


@pytest.mark.parametrize("layout", DEPARTMENTS)
def test_odd_data_is_reported_or_read_but_breaks_no_template(magazine, layout):
    magazine.write("d.yaml", "file: d.yaml")
    columns = DEPARTMENTS[layout]().SHAPE.columns
    filled = [str([dict.fromkeys(columns, value)]) for value in ("1", "-", [["x"]], "<!-- x -->")]
    for data in (*ODD, *filled):
        _, printed = checked(magazine.write("d.md", department(layout, data)))
        assert "template" not in printed.codes
        assert printed.codes or data not in ("x", "d.yaml")


def test_dates_and_figures_from_workbooks(magazine):
    head = ["Event", "Date", "Site", "Contact"]
    magazine.write(
        "c.xlsx",
        xlsx({"Notes": [["x"]], "Events": [head, ["Open", (46513, "m/d/yy"), "Hall", "Ann"]]}),
    )
    listing, printed = read(magazine, "calendar", "{file: c.xlsx, sheet: Events}")
    assert faults(printed) == []
    assert [(day.month, day.day) for day in listing.months[0].events[0].days] == [("May", 6)]
    magazine.write("r.ods", ods({"A": [["Player", "Rating"], ["Ann", (1840, "1,840")]]}))
    listing, _ = read(magazine, "player-ratings", "r.ods")
    assert listing.lists[0].players[0].rating == 1840
    magazine.write("q.xlsx", xlsx({"A": [["Rule", "Erratum"], [(46513, "d-mmm"), "Delete it."]]}))
    assert faults(read(magazine, "question-box", "q.xlsx")[1]) == [
        "error spreadsheet-date q.xlsx:2"
    ]


def test_what_a_spreadsheet_did_to_a_date_or_a_zip_code_is_named(magazine):
    _, printed = read(magazine, "calendar", csv="event,date,site,contact\nOpen,46522,Hall,Ann")
    assert "how a spreadsheet counts days" in printed.only("bad-date").message
    ads = "text,name,state,zip,country\nAny game.,Ann,MA,1970,\nAny time.,Bo,,8001,Switzerland"
    _, printed = read(magazine, "opponents-wanted", csv=ads)
    assert faults(printed) == ["warning short-zip d.csv:2"]
    assert "01970" in printed.only("short-zip").hint


def test_one_date_settles_the_order_of_day_and_month_for_the_calendar(magazine):
    csv = "event,date,site,contact\nOpen,5/6/2027,Hall,Ann\nCup,5/15/2027,Hall,Bob"
    listing, printed = read(magazine, "calendar", csv=csv)
    days = [(day.month, day.day) for event in listing.months[0].events for day in event.days]
    assert (days, faults(printed)) == ([("May", 6), ("May", 15)], [])

"""The cumulative index as a booklet, read back from its PDF."""

import csv
import io
import random
import re
import sys
from types import SimpleNamespace

import pikepdf
import pytest

from pipeline import catalogue
from pipeline.support.diagnostics import Report
from pipeline.tools.indexes import IndexRequest, booklet
from tests.support import VOCABULARY, Magazine, Printed, article, run

GAMES = {"AA": "Alder Assault", "BB": "The Birch Barrage", "CC": "Cedar Crossing"}
COLUMNS = ("volume", "number", "title", "author", "games", "types", "pages")


def write_archive(magazine, rows):
    csv.writer(sheet := io.StringIO()).writerows([COLUMNS, *rows])
    magazine.write("../archive.csv", sheet.getvalue())
    magazine.write("../games.yaml", "".join(f"{code}: {name}\n" for code, name in GAMES.items()))


def indexed(magazine):
    report = Report()
    pdf = booklet.make(IndexRequest(catalogue.read(magazine.root, report), magazine.root, report))
    return Printed(pdf and SimpleNamespace(pdf=pdf), report, magazine.folder)


def columns(printed, page):
    """The text of each column, and that of the running head."""
    found = {}
    for word in printed.words[page - 1]:
        place = "head" if word.baseline < 54 else (word.left - 35) // 181
        if word.baseline < 740:
            found.setdefault(place, []).append(word)
    in_order = {
        at: sorted(ws, key=lambda w: (round(w.baseline), w.left)) for at, ws in found.items()
    }
    return {at: " ".join(word.text for word in words) for at, words in in_order.items()}


@pytest.fixture(scope="module")
def long_run(tmp_path_factory):
    magazine, chance = Magazine(tmp_path_factory.mktemp("run")), random.Random(1)
    rows = [
        (
            *(2 + n // 60, 1 + n // 10 % 6),
            f"Piece{n:03} {' '.join(chance.sample(VOCABULARY, 4))}",
            *(
                chance.choice(["Ann Archer", "Bo Baker"]),
                list(GAMES)[n % 3],
                "S",
                f"{n + 3}-{n + 4}",
            ),
        )
        for n in range(270)
    ]
    write_archive(magazine, rows)
    front = "author: Cy Cole\ngames: AA\nseries: Second Thoughts\npart: 2\ncorrects: 2-1/Piece000"
    front = front.replace("Piece000", rows[0][2])
    scenario = "scenarios:\n  dawn: {title: Dawn Patrol, id: G7}"
    magazine.write("../9-1/a.md", article("Errata <b> & Co", front=f"{front}\n{scenario}"))
    magazine.write("../9-1/b.md", article("Contest 12", front="layout: contest\ngames: BB"))
    magazine.write("../9-1/issue.yaml", "date: May 2030\n")
    return indexed(magazine)


def test_every_article_is_under_its_game_its_author_and_its_issue(long_run):
    assert not long_run.report.failed
    for n in range(1, 270):
        assert long_run.text.count(f"Piece{n:03}") == 3
    assert re.search(r"Piece017 [a-z ]+\(S\) \w+ \w+ 2-2:\s20–21", long_run.text)
    assert "G7: Dawn Patrol" in long_run.text
    assert "Part 2: Errata <b> & Co" in long_run.text


def test_the_contents_and_the_outline_lead_to_each_list(long_run):
    names = ["Games", "Authors", "Scenarios", "Contests", "Series", "Issues"]
    with long_run.objects.open_outline() as outline:
        assert [item.title for item in outline.root][-6:] == names
    for name in names:
        page = int(re.search(rf"{name} (\d+) ", columns(long_run, 2)[0])[1])
        banners = [word.text for word in long_run.words[page - 1] if word.size == 20]
        assert name.upper() in banners


def test_a_column_that_opens_within_a_heading_repeats_it(long_run):
    seen = 0
    for place, text in columns(long_run, 3).items():
        if place != "head" and (first := re.search(r"^(.*?), continued Piece(\d+)", text)):
            assert first[1] == list(GAMES.values())[int(first[2]) % 3]
            seen += 1
    assert seen == 3


def test_no_entry_is_left_alone_at_the_head_or_foot_of_a_column(magazine, monkeypatch):
    monkeypatch.setattr(sys.modules["pipeline.tools.indexes.booklet.sections"], "ROWS_A_TAKE", 7)
    games = [f"G{n}" for n in range(60) for _ in range(2 + n % 2)]
    write_archive(magazine, [(2, 1, "Piece", "", game, "S", "") for game in games])
    page = columns(indexed(magazine), 2)
    assert all("Piece" in page[column] for column in range(3))
    assert not any("continued" in text for text in page.values())


def test_straight_quotes_are_curled(magazine):
    write_archive(magazine, [(2, 1, 'The "Long" War\'s End', "Pat O'Hara", "KK", "DN", "iv-vi")])
    magazine.write("../games.yaml", "KK: King's Keep")
    text = indexed(magazine).text
    assert re.search(r"KING’S KEEP KK The “Long” War’s End \(DN\) Pat O’Hara 2-1:\siv–vi", text)
    assert "Designer’s notes" in text


def test_guide_words_are_the_first_and_last_headings_of_the_page(long_run):
    page = columns(long_run, 3)
    first = page[0].partition(", continued")[0]
    last = list(GAMES.values())[int(re.findall(r"Piece(\d+)", page[2])[-1]) % 3]
    assert first != last
    assert page["head"] == f"GAMES {first} – {last}".upper()


def test_a_correction_stands_under_what_it_corrects(long_run):
    assert len(re.findall(r"3–4 ▸\sCorrected in “Errata <b> & Co” 9-1", long_run.text)) == 3


def test_the_tags_read_each_list_straight_through(long_run):
    games = long_run.objects.Root.StructTreeRoot.K.K[2]
    numbers = {page.obj.objgen: number for number, page in enumerate(long_run.objects.pages)}
    places = [(numbers[kid.Pg.objgen], kid.K[0]) for kid in games.K if "/Pg" in kid]
    assert len(places) > 270
    assert places[2:] == sorted(places[2:])


def test_a_character_that_no_font_has_is_reported_where_it_was_typed(magazine):
    write_archive(magazine, [(2, 1, "Plain", "", "AA", "", ""), (2, 1, "Go 碁", "", "AA", "", "")])
    place = indexed(magazine).only("missing-glyph").place
    assert (place.file, place.line) == ("issues/archive.csv", 3)


def test_a_template_that_drops_titles_fails_the_proof(magazine):
    write_archive(magazine, [(2, 1, "Lost Words", "", "AA", "", "")])
    row = '<p data-line="{{ loop.index }}">{{ row.heading.title }}</p>'
    rows = "{% for row in rows %}" + row + "{% endfor %}"
    magazine.write("../../templates/indexes/rows.html", rows)
    assert "Lost Words" in indexed(magazine).only("lost-text").message


def test_the_command_narrows_a_small_black_booklet(magazine):
    magazine.settings("paper: a5\ncolumns: 2\ntheme: seventies")
    rows = [(2, 1, "Kept " + "long" * 40, "", "AA", "", ""), (2, 1, "Dropped", "", "BB", "", "")]
    write_archive(magazine, rows)
    done = run("index", magazine.root, "--format", "pdf", "--game", "AA", "-j", 1)
    assert done.exit_code == 0, done.stderr
    pdf = (magazine.root / "build" / "index.pdf").read_bytes()
    text = Printed(SimpleNamespace(pdf=pdf), Report(), magazine.folder).text
    assert "Kept" in text
    assert "Dropped" not in text
    assert pikepdf.open(io.BytesIO(pdf)).Root.MarkInfo.Marked

"""Tracks and ruled record sheets, measured in the PDF."""

from itertools import pairwise

import pytest
from PIL import Image

from pipeline import source
from pipeline.support.diagnostics import Report
from tests.components.counters.support import prepared, problems
from tests.support import article, run

FORM = "style: form, columns: [Ship, Hits], rows: [[Merlin], [Osprey], [Petrel]], row_depth: 10mm"


def middle(printed, word):
    found = printed.find(word)[1]
    return (found.left + found.right) / 2, found.baseline


@pytest.mark.parametrize("body", ["::track[t]", "::sheet[s]"])
def test_a_long_track_keeps_its_size_and_goes_on_to_even_rows(magazine, body):
    front = "tracks:\n  t: {boxes: 101-112, size: 1in, notes: {108: Rain}}\n"
    printed = magazine.print(body, front + "sheets: {s: {tracks: [t]}}" * ("sheet" in body))
    assert printed.codes == []
    x, y = middle(printed, "101")
    for n in range(12):
        wanted = (x + n % 6 * 72, y + n // 6 * 72)
        assert middle(printed, str(101 + n)) == pytest.approx(wanted, abs=0.8)
    assert middle(printed, "Rain")[0] == pytest.approx(x + 72, abs=0.8)


@pytest.mark.parametrize(
    ("boxes", "labels"),
    [("3", "1 2 3"), ("1 to -1", "+1 0 −1"), ("0-25 by 10", "0 10 20"), ("[1-2, May]", "1-2 May")],
)
def test_boxes_are_counted_or_listed(magazine, boxes, labels):
    text = prepared(magazine, f"tracks:\n  t: {{boxes: {boxes}}}", "::track[t]")
    assert [box.plain for box in text.article.things("tracks")["t"].boxes] == labels.split()


@pytest.mark.parametrize("body", ["::table[f]", "::sheet[s]"])
def test_the_rows_of_a_form_are_as_deep_as_it_says(magazine, body):
    front = f"tables:\n  f: {{{FORM}, blank_rows: 2, notes: [Pencil]}}\n"
    printed = magazine.print(body, front + "sheets: {s: {tables: [f]}}" * ("sheet" in body))
    assert printed.codes == []
    ys = [middle(printed, word)[1] for word in ("Merlin", "Osprey", "Petrel", "Pencil")]
    *pitches, rest = (after - before for before, after in pairwise(ys))
    assert pitches == pytest.approx([28.35] * 2, abs=0.1)
    assert 2.5 * 28.35 < rest < 3.3 * 28.35


def test_a_table_in_the_text_may_be_a_form(magazine):
    body = "Table: Log {style=form}\n\n| Ship | Hits |\n|---|---|\n| Merlin | |\n| Osprey | |"
    printed = magazine.print(body)
    assert middle(printed, "Osprey")[1] - middle(printed, "Merlin")[1] == pytest.approx(18, abs=0.1)


@pytest.mark.parametrize(
    ("front", "code"),
    [
        ("tracks: {t: {boxes: 0-999999}}", "bad-value"),
        ("tracks: {t: {boxes: several}}", "bad-value"),
        ("tracks: {t: {title: Turn}}", "missing-key"),
        ("tracks: {t: {boxes: 4, notes: {5: Rain}}}", "unknown-name"),
        ("tables: {t: {style: form, columns: [A], blank_rows: 9999}}", "bad-value"),
        ("tables: {t: {rows: [[A]], row_depth: 1in}}", "not-honoured"),
    ],
)
def test_a_bad_key_is_reported_at_its_line(magazine, front, code):
    source.read(magazine.write("a.md", article("A", "Text.", front)), report := Report())
    assert [(found.code, found.place.line) for found in report.diagnostics] == [(code, 3)]


@pytest.mark.parametrize(
    ("front", "body", "code"),
    [
        (f"tracks: {{t: {{boxes: 4, notes: {{2: {'word ' * 40}}}}}}}", "::track[t]", "too-large"),
        ("tracks: {t: {boxes: 30, columns: 30}}", "::track[t]", "sheet-too-wide"),
        ("tables: {t: {rows: [[A]]}}\nsheets: {s: {tables: t}}", "::sheet[s]", "bad-value"),
    ],
)
def test_what_cannot_be_printed_is_reported(magazine, front, body, code):
    assert [found.code for found in problems(prepared(magazine, front, body))] == [code]


def test_export_writes_tracks_and_forms(magazine, tmp_path):
    front = f"tracks: {{t: {{boxes: 3, size: 1in}}}}\ntables: {{f: {{{FORM}}}, g: {{rows: [[A]]}}}}"
    path = magazine.write("one.md", article("One", "::track[t]\n\n::table[f]\n\n::table[g]", front))
    out = tmp_path / "out"
    done = run("counters", path, "-o", out, "--dpi", "72")
    assert done.exit_code == 0, done.stderr
    assert {path.name for path in out.iterdir()} == {"t.png", "f.png"}
    assert Image.open(out / "t.png").size == (3 * 72 + 12, 72 + 12)


def test_a_short_form_is_not_divided_between_columns(magazine):
    printed = magazine.print("Text.\n\n::table[f]", f"tables:\n  f: {{{FORM}, span: 1}}")
    assert len({printed.find(word)[1].left for word in ("Merlin", "Osprey", "Petrel")}) == 1
    assert "continued" not in printed.text


def test_the_site_shows_a_track_that_is_wider_than_its_column(magazine, tmp_path):
    front = "tracks: {t: {boxes: 10, columns: 10}}\nsheets: {s: {tracks: t}}"
    magazine.write("one.md", article("One", "::track[t]\n\n::sheet[s]", front))
    magazine.order("one.md")
    site = ["index", str(magazine.root), "--format", "html", "-o", str(tmp_path / "site")]
    for command in (["publish", str(magazine.folder)], site):
        done = run(*command)
        assert done.exit_code == 0, done.stderr
    pages = "".join(path.read_text("utf-8") for path in (tmp_path / "site").rglob("*.html"))
    assert '"Track: 1. 2.' in pages
    assert "Sheet to cut out: 1 × Track" in pages


def test_blank_rows_go_above_the_total_and_a_blank_label_keeps_its_box(magazine):
    front = "tables: {f: {columns: [A, B], rows: [[x, 1]], totals: yes, blank_rows: 1}}\n"
    read = prepared(magazine, front + "tracks: {t: {boxes: [A, '', B]}}").article
    assert [row[0].plain for row in read.things("tables")["f"].rows] == ["x", "", "Total"]
    assert [box.plain for box in read.things("tracks")["t"].boxes] == ["A", "", "B"]

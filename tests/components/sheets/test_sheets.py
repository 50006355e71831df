"""Counter sheets, measured in the PDF, and their export as pictures."""

import csv
from collections import Counter
from itertools import combinations
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from pipeline.components.sheets.render import SheetArea, SheetCounter, impose
from tests.components.counters.support import legend, prepared, problems, squares
from tests.support import FACTS, article, prose, run

MM = 72 / 25.4
TOLERANCE = 0.1 * MM
SHEET_1974 = FACTS / "counter-sheet-1974.csv"
UNITS = """
counters:
  a: {colour: "#ff8080", factors: 1-1, back: 6-1}
  b: {colour: "#ff8080", factors: 2-2, back: 7-2}
  c: {colour: "#8080ff", factors: 3-3, back: {factors: 8-3, colour: "#80ff80"}}
  d: {colour: "#8080ff", factors: 4-4}
"""
BACKS = {"1-1": "6-1", "2-2": "7-2", "3-3": "8-3"}


def faces(printed, page):
    found = [(legend(printed, page, square), square) for square in squares(printed, page)]
    return [(words, square) for words, square in found if words]


def test_counters_are_true_to_size_with_bleed_and_cut_marks(magazine):
    sizes = {"0.5in": 36, "5/8in": 45, '¾"': 54, "15mm": 15 * MM, "1 1/8 in": 81}
    front = "".join(
        f"  u{n}: {{colour: '#ff8080', factors: {n}-9, size: '{size}'}}\n"
        for n, size in enumerate(sizes)
    )
    listed = "[2 x u0, u1 x 3, {u2: 2}, {counter: u3, count: 4}, u4, blue]"
    front += f"  blue: {{colour: '#8080ff', factors: 9-9, count: 2}}\nsheets:\n  s: {{counters: {listed}}}"  # noqa: E501
    printed = magazine.print("::sheet[s]", f"counters:\n{front}")
    assert printed.codes == []
    found = faces(printed, 1)
    counts = {"0-9": 2, "1-9": 3, "2-9": 2, "3-9": 4, "4-9": 1, "9-9": 2}
    assert Counter(words for words, _ in found) == counts
    assert len({square.design for _, square in found}) == len(counts)  # each is embedded once
    page, true = printed.image(1, 4), dict(zip(counts, [*sizes.values(), 36], strict=True))

    def seen(x, y):
        return page.getpixel((int(4 * x), int(4 * y)))

    for words, square in found:
        assert (square.width, square.height) == pytest.approx((true[words],) * 2, abs=TOLERANCE)
        colour = (128, 128, 255) if words == "9-9" else (255, 128, 128)
        for x in (square.left - 2.5, square.left + square.width + 2.5):
            for y in (square.top - 2.5, square.top + square.height + 2.5):
                assert seen(x, y) == colour
    (single,) = (square for words, square in found if words == "4-9")
    for x in (single.left, single.left + single.width):
        assert max(seen(x, single.top - 6)) < 160 < min(seen(x + 1, single.top - 6))
    for y in (single.top, single.top + single.height):
        assert max(seen(single.left - 6, y)) < 160 < min(seen(single.left - 6, y + 1))


@pytest.mark.parametrize(
    ("page", "width", "words", "count", "leaves"),
    [
        ("", 612, 300, 3, 1),
        ("paper: a4\nmargins: {inside: 30mm, outside: 11mm}", 210 * MM, 1100, 9, 1),
        ("paper: 5in x 6in\ncolumns: 2\nmargins: {inside: 20, outside: 50}", 360, 20, 20, 2),
    ],
)
def test_each_back_lies_behind_its_front(magazine, page, width, words, count, leaves):
    magazine.settings(page)
    lots = f"{{a: {count}, b: {count}, c: {count}, d: 2}}"
    front = f"{UNITS}sheets:\n  s: {{caption: New Units, counters: {lots}}}"
    printed = magazine.print(f"{prose(words)}\n\n::sheet[s]\n\n{prose(words, 1)}", front)
    assert set(printed.codes) <= {"blank-page"}  # a leaf may wait for a right-hand page
    pages = printed.pages_with("Print at 100%")
    assert len(pages) == leaves
    printed_fronts = Counter()
    for number in pages:
        assert number % 2 == 1
        fronts, backs = faces(printed, number), faces(printed, number + 1)
        printed_fronts.update(words for words, _ in fronts)
        backed = [(words, square) for words, square in fronts if words in BACKS]
        assert len(backs) == len(backed)
        for factors, square in backed:
            behind = pytest.approx((width - square.left - 36, square.top), abs=TOLERANCE)
            assert [w for w, back in backs if (back.left, back.top) == behind] == [BACKS[factors]]
    assert printed_fronts == {"1-1": count, "2-2": count, "3-3": count, "4-4": 2}


@pytest.mark.parametrize("defaults", ["", ", defaults: {side: british, symbol: armor}"])
def test_the_sheet_of_1974_has_each_counter_in_its_row_and_column(magazine, defaults):
    magazine.write("1974.csv", SHEET_1974.read_bytes())
    printed = magazine.print("::sheet[s]", f"sheets:\n  s: {{data: 1974.csv{defaults}}}")
    assert printed.codes == []
    found = faces(printed, 1)
    first = found[0][1]
    cells = {
        (round((s.top - first.top) / 36 + 1, 2), round((s.left - first.left) / 36 + 1, 2)): words
        for words, s in found
    }
    rows = list(csv.DictReader(SHEET_1974.read_text().splitlines()))
    assert len(found) == len(rows) == 40
    assert cells == {
        (int(row["row"]), int(row["col"])): "{designation} {combat}-{movement}".format(**row)
        for row in rows
    }


def piece(colour, size, cell=None):
    face = SimpleNamespace(colour=colour)
    return SheetCounter(SimpleNamespace(front=face, back=None), size, size, cell)


@settings(max_examples=40)
@given(
    loose=st.lists(
        st.tuples(st.sampled_from("rgb"), st.sampled_from([36, 45]), st.integers(1, 30))
    ),
    placed=st.dictionaries(st.tuples(st.integers(0, 14), st.integers(0, 4)), st.sampled_from("rg")),
    columns=st.none() | st.integers(1, 9),
    bleed=st.sampled_from([0, 3, 6]),
)
def test_every_counter_is_on_a_leaf_once_and_no_bleed_touches_another_colour(
    loose, placed, columns, bleed
):
    pieces = [piece(colour, size) for colour, size, count in loose[:4] for _ in range(count)]
    pieces += [piece(colour, 36, cell) for cell, colour in placed.items()] or [piece("r", 36)]
    room = SheetArea(300, 330, bleed, True, columns)
    seen = []
    for leaf in impose(pieces, room):
        cells = [(p, b.x + x, b.y + y) for b in leaf.blocks for p, x, y in b.cells]
        seen += [id(p) for p, _, _ in cells]
        for p, x, y in cells:
            assert room.margin - 0.1 < x < room.width - room.margin - p.size + 0.1
            assert room.margin - 0.1 < y < leaf.depth - room.margin - p.size + 0.1 < room.depth
        for (p, px, py), (q, qx, qy) in combinations(cells, 2):
            apart = max(px - qx - q.size, qx - px - p.size, py - qy - q.size, qy - py - p.size)
            assert apart > (0 if room.look(p) == room.look(q) else 2 * bleed) - 0.01
    assert sorted(seen) == sorted(map(id, pieces))


@pytest.mark.parametrize(
    ("sheet", "body", "code", "line"),
    [
        ("{counters: {e: 1}}", "", "unknown-name", 9),
        ("{counters: {a: lots}}", "", "bad-value", 9),
        ("{counters: {a: 0}}", "", "no-counters", 9),
        ("{counters: []}", "", "no-counters", 9),
        ("{counters: {a: 2000, b: 1}}", "", "too-large", 9),
        ("{counters: {d: 30}, columns: 20}", "", "sheet-columns", 9),
        ("{counters: d, defaults: {side: us}}", "", "unused-key", 9),
        ("{counters: a, size: 5mm}", "", "tiny-type", 4),
        ("{data: wide.csv}", "", "sheet-too-wide", 9),
        ("twice.csv", "", "cell-taken", 3),
        ("{counters: a}", "::sheet[s]{span=1}", "span", 12),
        ("{counters: a}", "::: sidebar\n::sheet[s]\n:::", "misplaced-sheet", 13),
    ],
)
def test_a_bad_sheet_is_reported_at_its_line(magazine, sheet, body, code, line):
    magazine.write("wide.csv", "row,col,name\n1,1,Near\n1,30,Far\n")
    magazine.write("twice.csv", "row,col,name,count\n1,1,One,2\n1,2,Two,1\n")
    text = prepared(magazine, f"{UNITS}sheets:\n  s: {sheet}", body or "::sheet[s]")
    assert [(found.code, found.place.line) for found in problems(text)] == [(code, line)]


def test_export_writes_a_picture_of_each_face_under_a_safe_and_distinct_name(magazine, tmp_path):
    odd = "".join(f"  '{name}': {{name: M}}\n" for name in ("../A", "28/110", "NUL", "★"))
    sheet = "sheets:\n  s: {size: 3/4in, counters: [c]}"
    magazine.write("one.md", article("One", "::sheet[s]", UNITS + odd + sheet))
    magazine.write("two.md", article("Two", ":counter[d]", "counters: {d: Other}"))
    magazine.order("one.md", "two.md")
    options = ["-o", str(tmp_path / "out"), "--dpi", "200"]
    done = run("counters", magazine.folder, *options)
    assert done.exit_code == 0, done.stderr
    pictures = {path.name: Image.open(path) for path in (tmp_path / "out").iterdir()}
    names = "a a_back b b_back c c_back d two-d one-a 28-110 counter-nul counter"
    assert set(pictures) == {f"{name}.png" for name in names.split()}
    assert (pictures["a.png"].size, pictures["c.png"].size) == ((100, 100), (150, 150))
    for name, colour in {"c.png": (128, 128, 255), "c_back.png": (128, 255, 128)}.items():
        assert {pictures[name].getpixel(corner) for corner in ((0, 0), (149, 149))} == {colour}
        assert pictures[name].convert("L").getextrema()[0] == 0  # its type is there


def test_export_writes_nothing_if_there_is_an_error(magazine, tmp_path):
    path = magazine.write("one.md", article("One", "Text.", "counters: {a: {side: martian}}"))
    done = run("counters", path, "-o", tmp_path / "out")
    assert done.exit_code == 1
    assert 'one.md:3: error: no side is called "martian"' in done.stderr
    assert not (tmp_path / "out").exists()

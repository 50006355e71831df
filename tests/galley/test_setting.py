"""Where an article's text, floats and footnotes fall on its pages."""

import re
from itertools import pairwise

import pytest

from tests.support import article, picture, prose

LEFTS = (40.5, 221.5, 402.5)
TOP, FOOT = 54, 736


def table(rows, columns, cell="r{row}c{column}"):
    heads = [f"Head{n}" for n in range(columns)]
    lines = [heads, ["---"] * columns]
    lines += [[cell.format(row=r, column=c) for c in range(columns)] for r in range(rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def column_of(word):
    return max(n for n, left in enumerate(LEFTS) if word.left > left - 6)


def test_the_default_page_has_three_justified_columns_of_9_on_11(magazine):
    printed = magazine.print(prose(3000))
    assert printed.document[0].get_size() == (612, 792)
    measured = printed.typography
    assert (measured["body_pt"], measured["measure_pt"], measured["on_grid_pct"]) == (9, 169, 100)
    for column in printed.columns(2):
        assert {round(b[0].baseline - a[0].baseline, 1) for a, b in pairwise(column)} == {11}
        assert len(column) in (61, 62)
    assert [min(line[0].left for line in c) for c in printed.columns(2)] == pytest.approx(
        LEFTS, abs=1
    )
    assert printed.codes == []
    printed.assert_sound()


@pytest.mark.parametrize("columns", [1, 2, 4])
def test_paper_margins_and_columns_are_settings(magazine, columns):
    magazine.settings("paper: a4\nmargins: {inside: 60, outside: 30}\ngutter: 14")
    printed = magazine.print(prose(3200), f"columns: {columns}")
    assert printed.document[0].get_size() == pytest.approx((595.28, 841.89), abs=0.01)
    width = (595.28 - 90 + 14) / columns - 14
    assert printed.typography["measure_pt"] == pytest.approx(width, abs=1.5)
    lefts = [min(word.left for word in printed.body(page)) for page in (2, 3)]
    assert lefts == pytest.approx([30, 60], abs=1)
    printed.assert_sound()


@pytest.mark.parametrize("words", [300, 1700, 2950])
def test_last_columns_are_balanced(magazine, words):
    printed = magazine.print(prose(words, words))
    feet = [column[-1][0].baseline for column in printed.columns(len(printed.texts))]
    assert len(feet) == 3
    assert feet[0] == max(feet) and max(feet) - min(feet) <= 3 * 11


def test_columns_end_flush_with_no_widow_orphan_or_stranded_subhead(magazine):
    sections = [f"## Subhead\n\n{prose(150 + 37 * n % 200, n)}" for n in range(30)]
    printed = magazine.print("\n\n".join(sections))
    short = []
    for page in range(1, len(printed.texts)):
        for left, column in zip(LEFTS, printed.columns(page), strict=True):
            first, last = column[0], column[-1]
            subheads = [w for w in printed.words[page - 1] if w.text.casefold() == "subhead"]
            below = [w for w in subheads if LEFTS[column_of(w)] == left]
            assert all(word.baseline < last[0].baseline - 20 for word in below)
            assert not (first[-1].text.endswith(".") and first[0].text.islower()), "widow"
            assert last[0].left < left + 5, "orphan"
            short.append(round((FOOT - 2.75 - last[0].baseline) / 11))
        assert last[-1].text[-1] not in "-\x02\ufffe", "a page ends in a hyphen"
    assert max(short) <= 1 and sum(short) <= len(short) / 6
    printed.assert_sound()


def test_figures_follow_their_mention_at_the_head_or_foot_of_a_page(magazine):
    magazine.write("a.png", picture())
    options = ["span=1", "span=2 at=top", "span=3 at=bottom", "span=2", "span=full-page"]
    body = "".join(
        f"{prose(900, n)} Mention{n} shows :ref[f{n}] on page :page[f{n}].\n\n"
        f'![Caption{n}](a.png){{#f{n} {option} credit="Credit{n}"}}\n\n'
        for n, option in enumerate(options)
    )
    printed = magazine.print(body + prose(900))
    boxes = printed.pictures
    assert [round(box.width) for box in boxes] == [169, 350, 531, 350, 531]
    for n, box in enumerate(boxes):
        (mentioned,) = printed.pages_with(f"Mention{n}")
        assert mentioned <= box.page <= mentioned + 1
        assert printed.pages_with(f"Figure {n + 1} Caption{n} Credit{n}") == [box.page]
        assert f"shows Figure {n + 1} on page {box.page}." in printed.running_text
        at_foot = printed.find(f"Caption{n}")[1].baseline > FOOT - 11
        assert at_foot or box.top == pytest.approx(TOP, abs=0.5) or box.page == 1 or n == 4
    assert boxes[1].top == pytest.approx(TOP, abs=0.5)
    assert printed.find("Caption2")[1].baseline > FOOT - 11
    assert printed.body(boxes[4].page) == []
    assert printed.faults["overprinted"] == 0


def test_a_wide_figure_set_here_parts_the_text(magazine):
    magazine.write("a.png", picture((2400, 600)))
    body = f"{prose(200)} Before.\n\n![](a.png){{at=here}}\n\nAfter {prose(200, 1)}"
    printed = magazine.print(body)
    (box,) = printed.pictures
    before, after = printed.find("Before")[1], printed.find("After")[1]
    assert before.baseline < box.top < box.top + box.height < after.baseline
    assert (column_of(before), column_of(after)) == (2, 0)


def test_footnotes_stand_at_the_foot_of_the_column_that_calls_them(magazine):
    body = "\n\n".join(f"{prose(330, n)} Call{n}x[^{n}]" for n in range(8))
    notes = "\n\n".join(f"[^{n}]: Note{n}x {prose(9 * n + 3, n)}" for n in range(8))
    printed = magazine.print(f"{body}\n\n{prose(500)}\n\n{notes}")
    for n in range(8):
        (page, call), (note_page, note) = printed.find(f"Call{n}x"), printed.find(f"Note{n}x")
        assert (page, column_of(call)) == (note_page, column_of(note))
        assert note.baseline > printed.columns(page)[column_of(call)][-1][0].baseline
    printed.assert_sound()


def test_a_footnote_longer_than_a_column_carries_over(magazine):
    note = prose(1200, 2).replace("\n\n", " ")
    printed = magazine.print(f"Short.[^a]\n\n{prose(900)}\n\n[^a]: {note} Finis.")
    assert printed.pages_with("Finis")
    printed.assert_sound()


def test_a_long_table_continues_under_its_header(magazine):
    printed = magazine.print(f"{prose(100)}\n\nTable: Everything\n\n{table(330, 3)}")
    assert len(printed.texts) > 1
    assert re.findall(r"r(\d+)c0", printed.text) == [str(n) for n in range(330)]
    for page in printed.words:
        rows = {column_of(word) for word in page if re.fullmatch(r"r\d+c0", word.text)}
        assert rows == {column_of(word) for word in page if word.text.casefold() == "head0"}
    printed.assert_sound()


@pytest.mark.parametrize("before", range(60, 130, 12))
def test_a_short_table_is_not_parted(magazine, before):
    printed = magazine.print(f"{prose(before)}\n\n{table(9, 3)}\n\n{prose(150, 1)}")
    assert printed.text.casefold().count("head0") == 1


def test_a_wide_table_takes_more_columns_then_smaller_type_then_a_turned_page(magazine):
    seen = []
    for columns in (3, 9, 14, 21, 27):
        printed = magazine.print(f"{prose(100)}\n\n{table(4, columns, 'w{row}x{column:02}')}")
        cells = [word for page in printed.words for word in page if re.match(r"w\dx", word.text)]
        assert len(cells) == 4 * columns
        span = (max(w.right for w in cells) - min(w.left for w in cells)) // 181 + 1
        seen.append((span if cells[0].upright else "turned", cells[0].size))
        printed.assert_sound()
    assert [span for span, _ in seen] == [1, 2, 3, 3, "turned"]
    assert seen[0][1] == seen[2][1] > seen[3][1] >= 6 <= seen[4][1]


def test_a_table_too_wide_for_any_page_is_an_error(magazine):
    magazine.settings("paper: a5\ncolumns: 2")
    printed = magazine.print(f"Text.\n\n{table(2, 118)}")
    assert printed.edition is None
    assert printed.only("too-wide").place.line in range(8, 12)


def test_a_phrase_that_may_not_break_and_does_not_fit_is_an_error(magazine):
    printed = magazine.print(f":nobreak[{'never ' * 30}]")
    assert (printed.edition, printed.only("too-wide").place.line) == (None, 6)


def test_a_long_sidebar_continues_and_keeps_its_own_notes(magazine):
    sidebar = f'::: sidebar {{title="Aside"}}\nCalled.[^a]\n\n{prose(2600, 1)}\n:::'
    printed = magazine.print(f"{prose(400)}\n\n{sidebar}\n\n{prose(400, 2)}\n\n[^a]: Boxnote.")
    assert len(printed.pages_with("Boxnote")) == 1
    printed.assert_sound()


@pytest.mark.parametrize(
    "body",
    [
        "",
        "x" * 900,
        "https://example.org/" + "a-long/path?with=query&" * 12,
        "\n\n".join(f"## Heading {n}" for n in range(220)),
        "".join(f"{'  ' * n}- level\n" for n in range(15)),
        "> " * 12 + "deep",
        "```\n" + "listing " * 60 + "\n```",
        f"| {'tall ' * 2500} | b |\n|---|---|\n| c | d |",
        f"| a | b |\n|---|---|\n| {'tall ' * 2500} | d |",
        f"::: keep\n{prose(1500)}\n:::",
        f"::: quote\n{prose(700)}\n:::",
        f"::: sidebar\n{table(90, 8)}\n:::",
    ],
    ids=lambda body: repr(body[:16]),
)
def test_awkward_shapes_lose_nothing(magazine, body):
    printed = magazine.print(body)
    printed.assert_clean()
    wanted = re.sub(r"^:::.*|:nobreak", "", body, flags=re.MULTILINE)
    assert len(re.findall(r"[^\W_]", printed.text)) >= len(re.findall(r"[^\W_]", wanted))


def test_a_very_long_title_is_set_smaller(magazine):
    # Numbered, since pdfium reads two lines that are alike as one.
    title = " ".join(f"An Exceedingly Long Title {n}" for n in range(12))
    printed = magazine.print(prose(1300), f"deck: {'and a deck to match ' * 20}", title)
    assert printed.texts[0].casefold().count("exceedingly") == 12
    printed.assert_sound()


def test_running_heads_and_folios_are_on_the_outer_edge(magazine):
    magazine.write("a.md", article("Bridgehead", prose(4200)))
    magazine.order("a.md")
    printed = magazine.build()
    for page in (2, 3):
        (folio,) = (w for w in printed.words[page - 1] if w.baseline > FOOT and w.text == str(page))
        assert folio.right > 560 if page % 2 else folio.left < 50
        heads = [word.text.casefold() for word in printed.words[page - 1] if word.baseline < TOP]
        assert "bridgehead" in heads


def test_art_pinned_to_the_foot_of_a_box_is_painted_there(magazine):
    magazine.write("a.png", picture())
    box = "position: relative; height: 200pt; border: 1pt solid"
    art = '<img src="/issues/1-1/a.png" style="position: absolute; bottom: 0; width: 60pt">'
    template = f'<aside style="{box}">{{{{ body }}}}{art}</aside>'
    magazine.write("../../templates/components/sidebar.html", template)
    printed = magazine.print("::: sidebar\nBoxed.\n:::")
    (area,) = printed.pictures
    assert area.top + area.height - printed.find("Boxed")[1].baseline == pytest.approx(192, abs=2)


@pytest.mark.parametrize(
    ("body", "last"),
    [("One.\n\n- Two", "Two"), ("One.\n\n```\nTwo\n```", "Two"), ("One.\n\n![](a.png)", "One.")],
)
def test_an_end_mark_closes_the_text(magazine, body, last):
    magazine.write("a.png", picture())
    assert re.search(f"{last} ?⬢", magazine.print(body).text)


def test_list_items_have_one_marker_each_on_their_first_line(magazine):
    printed = magazine.print("- 1) Move\n- Fire\n- 3) Rally\n\nThen:\n\n1. Roll\n7. Score")
    assert "1) Move • Fire 3) Rally Then: 1. Roll 7. Score" in printed.text


def test_a_game_in_a_title_is_named_in_the_outline(magazine):
    magazine.write("../games.yaml", "RC: River Crossing")
    printed = magazine.print("Words.", title="The :game[RC] Opening")
    assert printed.objects.docinfo.Title == "The River Crossing Opening"

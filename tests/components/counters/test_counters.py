"""Counters and sides: what is printed on them, and what is said of bad ones."""

import re
from base64 import b64decode
from itertools import combinations
from math import remainder
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.components.counters import render as counters
from pipeline.components.counters.model.counter import LegendRun, plain, runs
from pipeline.components.counters.render import sides
from pipeline.render import inks
from pipeline.render.inks import contrast, legible_on
from pipeline.support.diagnostics import Place
from tests.components.counters.support import legend, prepared, problems, squares
from tests.support import article, picture, prose

HERE = Place("here")
UNITS = """
counters:
  panzer: {side: german, symbol: armor, echelon: regiment, id: 7 Pz, factors: 8-6, points: 12}
  rifles: {side: russian, symbol: infantry, echelon: XX, id: 45 Gd, factors: 5-4, back: 2-4}
  squad: {side: russian, style: tactical, symbol: squad, factors: 4^1-_4_-7, size: 5/8in}
"""


def drawing(url):
    return ElementTree.fromstring(b64decode(url.partition(",")[2]))


def type_on(url):
    return list(drawing(url).iterfind(".//{*}text"))


def one(magazine, keys):
    text = prepared(magazine, f"counters:\n  unit: {keys}", "::counter[unit]")
    return text, counters.find(text, "unit", HERE)


def test_one_definition_serves_in_a_sentence_and_as_a_figure(magazine):
    sentence = "Then :counter[panzer] meets :counter[rifles]{face=back} on the road. " * 6
    body = f"{prose(40)} {sentence}{prose(40, 1)}\n\n::counter[rifles]\n\n::counter[squad]"
    printed = magazine.print(f"{body}\n\n{prose(200, 2)}", UNITS)
    assert printed.codes == []
    inline = [square for square in squares(printed, 1) if 9 < square.width < 12]
    assert len(inline) == 12
    assert {legend(printed, 1, square)[-3:] for square in inline} == {"8-6", "2-4"}
    baselines = {word.baseline for word in printed.body(1)}
    assert max(abs(remainder(baseline - min(baselines), 11)) for baseline in baselines) < 0.02
    for square in inline:  # clear of the descenders above and the ascenders below
        own = min(baseline for baseline in baselines if baseline > square.top)
        assert own - 11 + 2.2 < square.top < square.top + square.height < own + 11 - 7
    figures = [square for square in squares(printed, 1) if 30 < square.width < 50]
    shown = {(round(s.width, 1), legend(printed, 1, s).replace(" ", "")) for s in figures}
    assert shown == {(36, "45Gd5-4"), (36, "45Gd2-4"), (45, "41-4-7")}


def test_a_large_counter_keeps_its_size_and_its_frame(magazine):
    front = "counters:\n  big: {factors: 4-4, back: 2-4, size: 3in}"
    printed = magazine.print("::counter[big]\n\n::counter[big]{span=1}", front)
    pages = enumerate(printed.edition.flatplan.pages, 1)
    large = [(page, s) for n, page in pages for s in squares(printed, n) if s.width > 100]
    assert [round(square.width, 1) for _, square in large] == [216] * 4
    for page, s in large:
        boxes = [frame.box for frame in page.frames if frame.role == "float"]
        assert any(b.x <= s.left <= b.right - 216 and b.y <= s.top <= b.bottom - 216 for b in boxes)


def test_what_cards_and_maps_are_told(magazine):
    text = prepared(magazine, UNITS)
    panzer, rifles, squad = (counters.find(text, n, HERE) for n in ("panzer", "rifles", "squad"))
    assert panzer.alt == "German armor regiment, 7 Pz, 8-6"
    assert (panzer.label, panzer.points, panzer.back_url) == ("7 Pz", 12, None)
    assert (rifles.side.name, rifles.factors, rifles.back_factors) == ("Russian", "5-4", "2-4")
    assert (squad.label, squad.factors, squad.size) == ("Squad", "4¹-4-7", 45)
    assert min(view.smallest for view in (panzer, rifles, squad)) * 36 >= 5
    assert counters.find(text, "panzer", HERE) is panzer


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        *(
            (t, [LegendRun("4"), LegendRun("1", 1), LegendRun("-6")])
            for t in ("4¹-6", "4^1-6", "4^1^-6")
        ),
        ("4<sup>1</sup>-6", [LegendRun("4"), LegendRun("1", 1), LegendRun("-6")]),
        ("_4²_-6", [LegendRun("4", 0, True), LegendRun("2", 1, True), LegendRun("-6")]),
        ("<u>6</u>₂", [LegendRun("6", 0, True), LegendRun("2", -1)]),
        *((t, [LegendRun(t)]) for t in ("4*-6*", "(3)-4", "75*", "A_1_B", "<6", "^")),
    ],
)
def test_superscripts_and_underlines(typed, expected):
    assert runs(typed) == expected


@given(st.text("ab12 -^_*<>/u¹", max_size=20))
def test_no_figure_of_a_legend_is_lost(typed):
    assert len(re.findall("[ab12¹²]", plain(typed))) == len(re.findall("[ab12¹]", typed))


@pytest.mark.parametrize("style", ["operational", "tactical", "naval", "air", "marker"])
def test_every_style_prints_every_legend_and_none_covers_another(magazine, style):
    keys = ("name", "id", "parent", "factors", "top_left", "top_right", "bottom_left")
    words = ("Brandenburgers", "XLVIII", "4Pz", "10-12", "A", "13", "M8")
    stated = ", ".join(f"{key}: {word}" for key, word in zip(keys, words, strict=True))
    text, counter = one(magazine, f"{{style: {style}, symbol: tank, bottom_right: 9, {stated}}}")
    assert sorted(piece.text for piece in type_on(counter.url)) == sorted([*words, "9"])
    boxes = []
    for piece in drawing(counter.url).iterfind("{*}text"):  # those that are upright
        x, y, size = (float(piece.get(key)) for key in ("x", "y", "font-size"))
        face = piece.get("font-family"), int(piece.get("font-weight"))
        boxes.append(
            (x, y - 0.7 * size, x + size * text.context.theme.text_width(piece.text, *face), y)
        )
    assert all(4 < edge < 96 for box in boxes for edge in box)
    for a, b in combinations(boxes, 2):
        assert a[2] < b[0] or b[2] < a[0] or a[3] < b[1] or b[3] < a[1]


def test_a_long_name_shrinks_and_is_warned_of_except_in_a_sentence(magazine):
    front = "counters:\n  unit: {symbol: tank, name: Panzerkampfwagenabteilung, size: %s}"
    (found,) = problems(prepared(magazine, front % "0.5in", "::counter[unit]"))
    assert (found.code, found.place.line) == ("tiny-type", 4)
    assert '"Panzerkampfwagenabteilung"' in found.message
    assert not problems(prepared(magazine, front % "1in", "::counter[unit]"))
    assert not problems(prepared(magazine, front % "0.5in", "A :counter[unit] here."))


def test_every_symbol_silhouette_and_nation_draws_differently_and_legibly(magazine):
    context = prepared(magazine, "").context
    symbols, silhouettes, nations = (
        sides.drawings(context, table) for table in ("symbols", "silhouettes", "nations")
    )
    keys = [f"symbol: {name}, style: operational" for name in symbols]
    keys += [f"symbol: {name}" for name in silhouettes]
    keys += [f"side: {name}, symbol: mark" for name in nations]
    listed = "".join(f"  u{n}: {{{key}, factors: 4-4}}\n" for n, key in enumerate(keys))
    text = prepared(magazine, f"counters:\n{listed}sheets:\n  all: {{size: ½in}}", "::sheet[all]")
    assert not problems(text)
    views = [counters.find(text, f"u{n}", HERE) for n in range(len(keys))]
    drawn = [view.url for view in views[: -len(nations)]]
    assert len(drawn) - len(set(drawn)) == 2  # mechanized and self-propelled have second names
    for view in views[-len(nations) :]:
        assert contrast(type_on(view.url)[-1].get("fill"), view.side.colour) >= 4.5


def test_symbols_combine_however_they_are_typed(magazine):
    forms = ("airborne infantry", "[airborne, infantry]", "Airborne", "airborne+rifle")
    assert len({one(magazine, f"{{symbol: {form}}}")[1].url for form in forms}) == 1


@given(st.binary(min_size=3, max_size=3))
def test_type_is_legible_on_any_colour(channels):
    ground = "#" + channels.hex()
    assert contrast(legible_on(ground, "#777777"), ground) >= 4.5


def test_contrast_is_the_ratio_of_wcag():
    assert contrast("#000", "#fff") == pytest.approx(21)
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.01)


def test_sides_are_the_articles_then_the_magazines_then_the_usual(magazine):
    magazine.settings("sides:\n  german: navy\n  elves: {colour: '#204020', name: The Elves}")
    text = prepared(magazine, "sides:\n  Germans: {colour: '#ddd'}\n  orcs: olive")
    german, elves, orcs = (sides.lookup(text, name) for name in ("germany", "Elves", "orcs"))
    assert (german.name, german.colour, german.ink) == ("German", "#dddddd", "#000000")
    assert (elves.name, elves.ink) == ("The Elves", "#ffffff")
    assert orcs.colour == text.context.theme.palette["olive"]
    assert [piece.text for piece in type_on(orcs.mark_url)] == ["O"]
    assert sides.lookup(text, "U.S.") is sides.lookup(text, "Americans")
    assert sides.lookup(text, "dwarves") is None
    assert not problems(text)


def test_usual_opponents_differ_in_grey(magazine):
    text = prepared(magazine, "")
    pairs = "german/russian german/american german/british italian/british japanese/american"
    for pair in (*pairs.split(), "union/confederate", "nato/warsaw pact", "axis/allied"):
        greys = (inks.grey(sides.lookup(text, name).colour) for name in pair.split("/"))
        assert contrast(*greys) > 1.35, pair


def test_an_ink_that_cannot_be_read_is_replaced(magazine):
    text, counter = one(magazine, "{name: Pin, colour: yellow, ink: white}")
    assert [found.code for found in problems(text)] == ["low-contrast"]
    assert type_on(counter.url)[0].get("fill") == "#000000"


def test_a_black_only_theme_has_grey_counters(magazine):
    palette = prepared(magazine, "").context.theme.palette
    greys = "".join(f'{name}: "{inks.grey(ink)}"\n' for name, ink in palette.items())
    magazine.write("../../templates/palette.yaml", greys)
    _, counter = one(magazine, "{side: russian, symbol: armor, fill: red, factors: 4, back: 2}")
    urls = (counter.url, counter.back_url, counter.side.mark_url)
    painted = re.findall("#[0-9a-f]{6}", "".join(b64decode(u[26:]).decode() for u in urls))
    assert len(set(painted)) > 3
    assert all(map(inks.is_grey, painted))


def test_an_authors_picture_is_a_symbol_or_the_whole_face(magazine):
    magazine.write("art/red.png", picture((40, 40), "#ff0000"))
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0H9V9H0z" fill="#00f"/></svg>'  # noqa: E501
    magazine.write("blue.svg", svg)
    front = "counters:\n  a: art/red.png\n  b: {side: us, art: blue.svg, factors: 3-3}"
    printed = magazine.print("::counter[a]\n\n::counter[b]", front)
    page = printed.image(1, 2)
    found = {
        tuple(page.getpixel((2 * (s.left + x), 2 * (s.top + y))) for x, y in ((18, 14), (2, 20)))
        for s in squares(printed, 1)
        if round(s.width) == 36
    }
    assert found == {((255, 0, 0), (255, 0, 0)), ((0, 0, 255), (0x8F, 0xA5, 0x58))}


def test_counters_are_shared_by_the_magazine_and_reached_in_other_articles(magazine):
    magazine.settings("counters:\n  pin: Pinned")
    front = "sides: {elves: green}\ncounters:\n  bow: {side: elves, factors: 3-9}"
    magazine.write("one.md", article("One", "See :counter[pin].", front))
    magazine.write("two.md", article("Two", "See :counter[one.md/bow]."))
    magazine.order("one.md", "two.md")
    printed = magazine.build()
    assert printed.codes == []
    assert "Pinned" in printed.text
    assert "3-9" in printed.text


@pytest.mark.parametrize(
    ("keys", "code", "hint"),
    [
        ("{side: germn}", "unknown-side", '"german"'),
        ("{symbol: infantery}", "unknown-symbol", '"infantry"'),
        ("{echelon: divison}", "bad-value", '"division"'),
        ("{size: division}", "bad-value", "echelon: division"),
        ("{size: 0.5}", "bad-value", "0.5in"),
        ("{colour: gren}", "unknown-colour", '"green"'),
        ("{symbol: mark}", "missing-key", "side"),
        ("{symbol: none.svg}", "missing-file", ""),
        ("{factor: 4-4}", "unknown-key", '"factors"'),
        ("{back: {points: 3}}", "unknown-key", ""),
        ("{side: german} x", "bad-value", "key: value"),
        ("{points: many}", "bad-value", "figures"),
        ("{name: 戦車}", "missing-glyph", "fonts/"),
        (f"{{name: {'long ' * 30}}}", "bad-value", "Shorten"),
    ],
)
def test_a_bad_counter_is_an_error_at_its_line(magazine, keys, code, hint):
    found = problems(one(magazine, keys)[0])
    assert {(each.code, each.severity, each.place.line) for each in found} == {(code, "error", 4)}
    assert hint in found[0].hint


def test_bad_directives_and_marks_are_all_reported_in_one_run(magazine):
    front = UNITS + "sides:\n  german: {mark: cros}"
    body = ":counter[panzr]\n\n:counter[panzer]{face=back}\n\n::counter[rifles]{face=edge}"
    found = problems(prepared(magazine, front, body))
    assert [(each.code, each.place.line) for each in found] == [
        ("unknown-mark", 8),
        ("unknown-name", 11),
        ("no-back", 13),
        ("bad-option", 15),
    ]


def test_counters_from_a_spreadsheet_are_those_of_front_matter(magazine):
    rows = "Counter;Side;Type;Echelon;Designation;Move;Combat;Back combat;Notes\n"
    magazine.write("units.csv", rows + "rifles;Russian;infantry;division;45 Gd;4;5.0;2;elite\n")
    typed = counters.find(prepared(magazine, UNITS), "rifles", HERE)
    text = prepared(magazine, "counters:\n  - units.csv\n  - pin: Pinned", ":counter[pin]")
    read = counters.find(text, "rifles", HERE)
    assert (read.url, read.back_url) == (typed.url, typed.back_url)
    assert not problems(text)


def test_faults_in_a_spreadsheet_are_reported_at_their_rows(magazine):
    rows = "key,side,factors,colur\na,german,4-4,red\nb,german,9-Oct,\na,german,1,\nc,martian,2,\n"
    magazine.write("units.csv", rows)
    found = problems(prepared(magazine, "counters: units.csv", ":counter[c]"))
    assert {each.place.file for each in found} == {"issues/1-1/units.csv"}
    assert [(each.place.line, each.code) for each in found] == [
        (1, "unknown-column"),
        (3, "spreadsheet-date"),
        (4, "duplicate-key"),
        (5, "unknown-side"),
    ]


def test_a_battery_is_called_one_and_marked_as_a_company(magazine):
    front = "counters:\n" + "".join(
        f"  {echelon}: {{symbol: artillery, echelon: {echelon}}}\n"
        for echelon in ("battery", "company")
    )
    text = prepared(magazine, front)
    battery, company = (counters.find(text, name, HERE) for name in ("battery", "company"))
    assert (battery.label, battery.url) == ("Artillery battery", company.url)

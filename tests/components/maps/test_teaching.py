"""Teaching diagrams and tactical ground."""

import re
from cmath import rect
from math import radians

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.components.maps.render import tactical, teaching
from pipeline.source.job import Job
from pipeline.wargame import hexes
from pipeline.wargame.hexes import Hex, Lie
from tests.components.maps.support import COUNTERS, GRID, front, names, surveyed
from tests.components.maps.test_map_pages import SCALE, numbers, smallest

SHOWN = "Text.\n\n::map[field]{span=3}"


def centre(printed, name):
    """A hex's centre on the page, reckoned from the numbers of the first two."""
    found = numbers(printed)
    first, size = found["0101"], found["0102"].baseline - found["0101"].baseline
    column, row = int(name[:2]) - 1, int(name[2:]) - 1
    x = (first.left + first.right) / 2 + column * size * hexes.PITCH
    return complex(x, first.baseline + size * (0.37 + row + column % 2 / 2)), size


def away(printed, words, name):
    """How far some words are from a hex, in hexes."""
    (at, size), (_, word) = centre(printed, name), printed.find(words)
    return abs(complex((word.left + word.right) / 2, word.baseline) - at) / size


def alt(printed):
    tags = (tag for galley in printed.edition.galleys.values() for tag in galley.tags)
    return next(tag.alt for tag in tags if tag.role == "Figure" and "map" in tag.alt)


def test_a_lesson_prints_its_numbers_ranges_labels_and_callouts_where_they_belong(magazine):
    keys = f"""{GRID}arrows:
  - {{path: [0202, 0802], kind: sight, number: 7a, blocked_at: 0602}}
  - {{path: [0205, 0305, 0405], number: Q, label: Feint}}
callouts: {{0705: Sniper}}
roads: [0106, 0806]
legend: {{roads: Highway, blocked: Screened}}"""
    printed = magazine.print(SHOWN, front(field=keys))
    assert printed.codes == [] and smallest(printed) >= 5
    printed.assert_sound()
    assert "Range 6" in printed.text and away(printed, "7a", "0502") < 1
    assert away(printed, "Q", "0305") < 0.6 and away(printed, "Feint", "0305") < 1
    assert 0.6 < away(printed, "Sniper", "0705") < 1.5
    assert "Highway" in printed.text and "Screened" in printed.text and "Road" not in printed.text
    assert "Line of sight from 0202 to 0802 (7a, Range 6, blocked at 0602)" in alt(printed)


def test_a_fan_and_a_marker_leave_every_counter_in_sight(magazine):
    keys = GRID + "units: {0303: [panzer, rifles], 0605: [{text: Pin}, {text: Gun, facing: N}]}"
    printed = magazine.print(SHOWN, front(field=keys + "\nfan: 0303"))
    assert printed.codes == []
    assert away(printed, "8-6", "0303") < 0.4 < away(printed, "5-4", "0303") < 1.4
    assert away(printed, "Gun", "0605") < 0.4 < away(printed, "Pin", "0605") < 1.4


def test_a_fan_with_no_room_is_reported_and_its_stack_is_listed(magazine):
    keys = "grid: {from: 0101, to: 0101}\nunits: {0101: [panzer, rifles]}\nfan: yes"
    printed = magazine.print("Text.\n\n::map[field]{span=1}", front(field=keys))
    assert printed.codes == ["not-honoured"] and "5-4" in printed.text


def logged(magazine):
    keys = "grid: {from: 0101, to: 2012}\nunits: {0505: rifles, 0605: panzer, 0909: guns}"
    described = front(field=keys).replace(
        COUNTERS, COUNTERS + "  guns: {side: russian, symbol: artillery, id: 9 Art, factors: 1-1}\n"
    )
    replay = """replays:
  game:
    map: field
    turns:
      - attacks:
          - {attackers: panzer, defenders: rifles}
          - {attackers: panzer, defenders: guns, at: 0909, number: 9z, losses: guns}
"""
    return magazine.print("::replay[game]{span=3}", described + replay)


def test_an_issue_locked_under_the_first_defaults_gains_nothing_unasked(magazine, monkeypatch):
    monkeypatch.setattr(Job, "defaults", 1)
    printed = logged(magazine)
    assert "(lost)" not in printed.text and "(1)" not in alt(printed) and "9z" in printed.text


def test_a_log_is_keyed_to_its_map(magazine):
    printed = logged(magazine)
    assert printed.codes == []
    text = " ".join(printed.text.split())
    for entry in ("0505 45 Gd", "0605 7 Pz", "0909 9 Art (lost)", "1 7 Pz", "9z 7 Pz"):
        assert entry in text
    assert text.count("9z") == 2 and "Attack from 0605 to 0505 (1)" in alt(printed)


@pytest.mark.parametrize(("corner", "angle"), [("0302/0303", 90), ("0201/0302", 30)])
def test_a_unit_faces_a_corner(magazine, corner, angle):
    unit = f"units: {{0202: {{counter: panzer, facing: {corner}}}}}"
    board, found = surveyed(magazine, field=GRID + unit)
    assert not found and board.units[0].facing == angle


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("units: {0202: {counter: panzer, facing: 0302/0402}}", "bad-facing"),
        ("arrows: [{path: [0101, 0303, 0501], kind: sight}]", "bad-route"),
        ("arrows: [{path: [0101, 0105], kind: sight, blocked_at: 0403}]", "bad-route"),
        ("arrows: [{path: [0101, 0103], kind: sight, blocked_at: 0105}]", "bad-route"),
        ("arrows: [{path: [0101, 0105], blocked_at: 0103}]", "not-honoured"),
        ("arrows: [{path: [0101, 0105], number: first}]", "bad-value"),
        ("callouts: {0909: Here}", "off-map"),
        ("legend: {raod: Highway}", "not-honoured"),
        ("levels: {9: 0101}", "bad-value"),
        ("buildings: {glass: 0101}", "bad-value"),
    ],
)
def test_a_mistake_is_reported_at_its_line(magazine, line, code):
    _, found = surveyed(magazine, field=GRID + line)
    assert [(problem.code, typed) for problem, typed in found] == [(code, line)]


def test_a_level_takes_in_those_above_it(magazine):
    board, found = surveyed(magazine, field=GRID + "levels: {1: 0202, 3: 0303, -1: 0606}")
    assert not found
    assert {area.name: names(board, area.hexes) for area in board.terrain} == {
        "Level −1": ["0606"],
        "Level 1": ["0202", "0303"],
        "Level 2": ["0303"],
        "Level 3": ["0303"],
    }


@pytest.mark.parametrize("theme", ["", "theme: seventies"])
def test_higher_ground_is_darker_and_a_building_spans_only_its_own_hexsides(magazine, theme):
    magazine.settings(theme)
    ground = "levels: {1: 0202-0405, 2: 0303-0304}\nbuildings: {stone: [0602-0603, 0604]}\n"
    routes = "hedges: [0701/0801]\ncliffs: [0405/0505]\ngullies: [0805, 0806]\ndots: yes"
    printed = magazine.print(SHOWN, front(field=GRID + ground + routes))
    assert printed.codes == []
    assert re.search("Level 1.*Level 2.*Stone building.*Gully.*Cliff.*Hedge", printed.text, re.S)
    image = printed.image(1, SCALE).convert("L")

    def grey(name, offset):
        at, size = centre(printed, name)
        spot = (at + offset * size) * SCALE
        return image.getpixel((round(spot.real), round(spot.imag)))

    assert grey("0502", 0.2) > grey("0203", 0.2) + 8 > grey("0303", 0.2) + 16
    assert grey("0602", 0.17 + 0.45j) < grey("0603", 0.17 + 0.45j) - 30


cells = st.builds(Hex, st.integers(0, 3), st.integers(0, 3))


@given(st.sets(cells, min_size=1), st.booleans())
def test_roofs_cover_every_centre_of_a_building_and_no_other(plan, pointed):
    lie, joins = Lie(pointed), {(a, b) for a in plan for b in hexes.neighbours(a) if b in plan}
    roofs = list(tactical.roofs(plan, joins, lie))
    for cell in plan.union(*map(hexes.neighbours, plan)):
        at = 100 * complex(*lie.centre(cell))
        seen = [((at - complex(r.x, r.y)) / rect(1, radians(r.angle)), r) for r in roofs]
        under = any(abs(z.real) < r.length / 2 and abs(z.imag) < r.breadth / 2 for z, r in seen)
        assert under == (cell in plan)


@given(cells, cells, st.booleans())
def test_a_line_of_sight_meets_every_hex_on_the_way(a, b, pointed):
    if a != b:
        assert all(teaching.meets(Lie(pointed), (a, b), [cell]) for cell in hexes.line(a, b))


def test_arrows_and_callouts_work_between_named_places(magazine):
    keys = """places: {Aldmark: [15%, 30%], Brenn: [85%, 30%], Corve: [50%, 80%]}
arrows: [{path: [Aldmark, Brenn], kind: attack, number: 7a, label: Feint}]
callouts: {Corve: Depot}"""
    printed = magazine.print(SHOWN, front(field=keys))
    assert printed.codes == []
    west, tag, label, east, south, callout = (
        printed.find(word)[1] for word in ("ALDMARK", "7a", "Feint", "BRENN", "CORVE", "Depot")
    )
    assert west.right < tag.left < east.left and abs(label.left - tag.left) < 60
    assert abs(callout.baseline - south.baseline) < abs(callout.baseline - tag.baseline)

"""Maps without hexes: named places, areas and squares."""

import random
import re
from cmath import rect
from itertools import combinations

import pytest

from pipeline.wargame import places
from pipeline.wargame.hexes import Hex
from pipeline.wargame.squares import Squares, square
from tests.components.counters.support import prepared, problems, rendered
from tests.components.maps.support import COUNTERS, GRID, front, names, surveyed
from tests.support import picture

PLACES = """places:
  Bad Ems: [20%, 30%]
  Saint-Éloi: [60%, 25%]
  12 Road to Ruin: [45%, 75%]
  Ems: [88%, 80%]
"""
LINKS = "links: [[Bad Ems, Saint-Éloi], [Saint-Éloi, 12 Road to Ruin, Ems]]\n"
SQUARES = "grid: {cells: square, from: A1, to: H8}\n"


def middle(printed, text):
    _, word = printed.find(text)
    return complex((word.left + word.right) / 2, word.baseline)


def nearest(printed, text, among):
    return min(among, key=lambda name: abs(middle(printed, name) - middle(printed, text)))


def alt(magazine, keys):
    _, takes = rendered(magazine, front(field=keys), "::map[field]")
    markup = next(take for name, take in takes.items() if "float" in name).specs[0].markup
    return re.search(r' alt="([^"]*)"', markup)[1]


@pytest.mark.parametrize("ground", [LINKS, "", "image: board.png\n"])
def test_counters_stand_at_their_places(magazine, ground):
    magazine.write("board.png", picture((2000, 1500)))
    keys = f"{PLACES}{ground}units: {{Bad Ems: panzer, saint eloi: rifles}}"
    printed = magazine.print("Text.\n\n::map[field]{span=2}", front(field=keys))
    assert printed.codes == []
    printed.assert_sound()
    way = middle(printed, "5-4") - middle(printed, "8-6")
    assert way.imag / way.real == pytest.approx(-0.05 * 3 / 4 / 0.4, abs=0.02)
    known = ["Bad", "Saint-Éloi", "Ruin"] if ground else ["BAD", "SAINT-ÉLOI", "RUIN"]
    assert [nearest(printed, factors, known) for factors in ("8-6", "5-4")] == known[:2]


@pytest.mark.parametrize("across", ["88%", "100%"])
def test_enemies_in_one_place_both_show(magazine, across):
    keys = f"{PLACES.replace('88%', across)}units: {{Ems: [panzer, rifles, rifles]}}"
    printed = magazine.print("Text.\n\n::map[field]{span=2}", front(field=keys))
    assert printed.codes == [] and printed.text.count("5-4") == 1
    way = middle(printed, "5-4") - middle(printed, "8-6")
    assert abs(way.imag) < 1 and 20 < way.real < 45


@pytest.mark.parametrize(
    "typed",
    [
        "[Bad Ems, 12 Road to Ruin]",
        "Bad Ems, 12 Road to Ruin",
        "[[bad-ems, 12 road to ruin]]",
        "Bad Ems → 12 Road to Ruin",
    ],
)
def test_names_with_spaces_are_read_in_any_list(magazine, typed):
    board, found = surveyed(magazine, field=f"{PLACES}arrows: {typed}\nlinks: {typed}")
    assert found == []
    assert [names(board, r.hexes) for r in (*board.routes, *board.arrows)] == [
        ["12 Road to Ruin", "Bad Ems"]
    ] * 2


@pytest.mark.parametrize(
    "typed", ["[Bad Ems - Ems, Saint-Éloi-Ems]", "{Ems: [Bad Ems, Saint-Éloi]}"]
)
def test_pairs_of_names_are_separate_links(magazine, typed):
    board, _ = surveyed(magazine, field=f"{PLACES}links: {typed}")
    assert [names(board, r.hexes) for r in board.routes] == [
        ["Bad Ems", "Ems"],
        ["Ems", "Saint-Éloi"],
    ]


@pytest.mark.parametrize(
    "keys",
    [
        "links: [[Ems, Saint-Elio]]",
        "units: {Saint-Elio: panzer}",
        "arrows: [{path: [Ems, Saint-Elio]}]",
        "terrain: {woods: [Bad Ems, Saint-Elio]}",
        "zones: within 1 of Saint-Elio",
        "rivers: Bad Ems/Saint-Elio",
        "around: Saint-Elio",
    ],
)
def test_an_unknown_place_is_an_error_with_its_nearest_name(magazine, keys):
    _, [(found, line)] = surveyed(magazine, field=PLACES + keys)
    assert (found.code, line, found.hint) == ("unknown-place", keys, 'Did you mean "Saint-Éloi"?')


MANY = ", ".join(f"P{n}: [{n % 20 * 5}%, {n // 20 * 5}%]" for n in range(301))


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ("places: {A: [101%, 5%]}", "bad-place"),
        ("places: {A: [10, 5]}", "bad-place"),
        ("places: {A: [5%, 5%], B: [5%, 5%]}", "bad-place"),
        ("places: {A: [[1%, 1%], [5%, 5%], [9%, 9%]]}", "bad-place"),
        ("places: {A: {at: [50%, 50%], outline: [[1%, 1%], [9%, 1%], [9%, 9%]]}}", "bad-place"),
        ("places: {Éze: [5%, 5%], eze: [9%, 9%]}", "duplicate-key"),
        (f"places: {{{MANY}}}", "too-large"),
        (PLACES + "ratio: 1:0", "bad-value"),
        (PLACES + GRID, "bad-value"),
        (PLACES + LINKS + "rivers: Bad Ems/Saint-Éloi", "bad-route"),
        (PLACES + "links: [Ems]", "bad-route"),
        (GRID + "links: [0101, 0102]", "not-honoured"),
        (GRID + "areas: yes", "not-honoured"),
        ("grid: {cells: square, to: H8, stagger: odd}", "not-honoured"),
        (SQUARES + "rivers: A1/B2", "bad-route"),
        (SQUARES + "terrain: {woods: J1}", "off-map"),
    ],
)
def test_what_cannot_be_drawn_is_reported(magazine, keys, code):
    text = prepared(magazine, front(field=keys), "::map[field]")
    assert [found.code for found in problems(text)] == [code]


def test_reach_and_details_count_links(magazine):
    whole = f"{PLACES}{LINKS}zones: within 2 of Bad Ems\nunits: {{Ems: panzer, Bad Ems: rifles}}"
    board, found = surveyed(magazine, whole=whole, field="of: whole\naround: Bad Ems\nradius: 1")
    assert found == []
    assert names(board, board.zones[0].hexes) == ["12 Road to Ruin", "Bad Ems", "Saint-Éloi"]
    assert names(board, board.hexes) == ["Bad Ems", "Saint-Éloi"]
    assert [unit.counter.name for unit in board.units] == ["rifles"]


def test_outlines_share_a_border_where_a_corner_meets_a_side(magazine):
    keys = """places:
  West: [[0%, 0%], [50%, 0%], [50%, 100%], [0%, 100%]]
  North: [[50%, 0%], [50%, 40%], [100%, 40%], [100%, 0%]]
rivers: West/North"""
    board, found = surveyed(magazine, field=keys)
    (river,), size = board.routes, board.grid.size
    ends = sorted(map(board.grid.lie.corner, river.corners))
    assert found == []
    shares = [share for x, y in ends for share in (x / size.real, y / size.imag)]
    assert shares == pytest.approx([0.5, 0, 0.5, 0.4], abs=0.001)


@pytest.mark.parametrize("seed", range(6))
def test_drawn_areas_hold_their_places_and_leave_no_gap(seed):
    chance = random.Random(seed)
    stray = 0.6 * (seed > 0)  # with none, four areas meet at each corner
    points = [
        complex(x, y) * 2.4 + 1.2 + 1.2j + rect(stray, 7 * chance.random())
        for x in range(4)
        for y in range(3)
    ]
    lie = places.Places(False, points, places.areas_round(points, 9.6 + 7.2j))
    cells = [Hex(n, 0) for n in range(len(points))]
    assert [lie.hex_at(lie.centre(cell)) for cell in cells] == cells
    assert len(list(lie.outlines(cells))) == 1
    assert all(
        bool(lie.border((a, b))) == bool(lie.border((b, a))) for a, b in combinations(cells, 2)
    )


def test_places_are_described_in_words(magazine):
    assert alt(magazine, f"{PLACES}{LINKS}units: {{Ems: panzer}}\narrows: [[Ems, Bad Ems]]") == (
        "Map of Bad Ems, Saint-Éloi, 12 Road to Ruin, Ems. "
        "Links: Bad Ems – Saint-Éloi; Saint-Éloi – 12 Road to Ruin – Ems. "
        "In Ems: German armor regiment, 7 Pz, 8-6. Move from Ems to Bad Ems."
    )
    assert alt(magazine, SQUARES + "terrain: {woods: A1-B1}") == (
        "Map of squares, A1 to H8. Woods: A1, B1."
    )


def test_a_replay_moves_from_place_to_place(magazine):
    keys = front(field=f"{PLACES}{LINKS}span: 2")
    keys += f"""{COUNTERS}replays:
  game:
    map: field
    position: {{Bad Ems: panzer, ems: [rifles]}}
    turns:
      - moves: [{{counter: panzer, path: [Bad Ems, Saint-Éloi, 12 Road to Ruin]}}]
"""
    printed = magazine.print("::replay[game]{turn=1}", keys)
    assert printed.codes == []
    assert nearest(printed, "8-6", ["Bad", "Saint-Éloi", "Road"]) == "Road"


def test_a_battle_within_a_place_has_its_number_on_the_map(magazine):
    keys = front(field=f"{PLACES}span: 2\nunits: {{Ems: [panzer, rifles]}}")
    keys += """replays:
  game: {map: field, turns: [{attacks: [{attackers: panzer, defenders: rifles, number: Q}]}]}
"""
    printed = magazine.print("::replay[game]{turn=1 show=map}", keys)
    assert printed.codes == []
    way = middle(printed, "Q") - middle(printed, "8-6")
    assert way.imag < 0 and abs(way) < 60


@pytest.mark.parametrize(
    ("at", "codes", "is_drawn"),
    [("Bad Ems", [], True), ("any town", [], False), ("Bad Emms", ["unknown-place"], False)],
)
def test_a_scenario_sets_up_by_name(magazine, at, codes, is_drawn):
    keys = COUNTERS + front(field=PLACES)
    keys += f"""scenarios:
  raid:
    title: Raid
    map: field
    forces: [{{side: german, units: [{{counter: panzer, at: {at}}}]}}]
"""
    text, takes = rendered(magazine, keys, "::scenario[raid]")
    assert [found.code for found in problems(text)] == codes
    markup = "".join(spec.markup for take in takes.values() for spec in take.specs)
    assert ("In Bad Ems: German armor" in markup) == is_drawn
    assert ">12 Road to Ruin</span>" in markup


def test_squares_stand_in_rows_and_columns(magazine):
    keys = SQUARES + "units: {B2: panzer, E4: rifles}"
    printed = magazine.print("Text.\n\n::map[field]{span=2}", front(field=keys))
    assert printed.codes == []
    printed.assert_sound()
    side = (middle(printed, "C") - middle(printed, "B")).real
    way = middle(printed, "5-4") - middle(printed, "8-6")
    assert (way.real, way.imag) == pytest.approx((3 * side, 2 * side), abs=1)
    assert middle(printed, "8-6").real == pytest.approx(middle(printed, "B").real, abs=1)


@pytest.mark.parametrize("centre", ["C3", "D3"])
def test_a_detail_of_squares_is_square(magazine, centre):
    board, _ = surveyed(magazine, whole=SQUARES, field=f"of: whole\naround: {centre}\nradius: 1")
    assert set(board.hexes) == set(Squares().within(board.grid.find(centre), 1))


def test_squares_that_touch_at_a_corner_keep_all_their_sides():
    assert sum(map(len, Squares().outlines({square(0, 0), square(1, 1)}))) == 8

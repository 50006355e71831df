import csv
from itertools import pairwise
from math import dist

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.wargame import hexes
from pipeline.wargame.grids import Figures, Geomorphic, Letters, Panel, Sheet, row_letters
from pipeline.wargame.hexes import Hex, Lie, distance, neighbours
from tests.support import FACTS

cells = st.builds(Hex, st.integers(-30, 30), st.integers(-30, 30))
lies = st.builds(Lie, st.booleans())
hexsides = st.builds(lambda cell, n: (cell, neighbours(cell)[n]), cells, st.integers(0, 5))
pairs = st.tuples(st.integers(1, 12), st.integers(1, 12))
sheets = st.builds(
    Sheet,
    lies,
    st.sampled_from([Figures(), Figures(3), Letters(), Letters("-")]),
    pairs,
    pairs,
    st.sampled_from(["even", "odd", "back", "forward"]),
    st.booleans(),
)
SLANTED = Sheet(Lie(pointed=True), Letters(), (1, 1), (78, 60), "back")


def beside(grid, name):
    return {grid.names[cell] for cell in neighbours(grid.find(name)) if cell in grid.names}


def test_every_printed_attack_is_from_an_adjacent_hex():
    with (FACTS / "adjacent-hexes.csv").open() as file:
        rows = list(csv.DictReader(file))
    found = [distance(*map(SLANTED.find, (row["end_hex"], row["attacked_hex"]))) for row in rows]
    assert found == [int(row["distance"]) for row in rows] == [1] * 44


@given(*[st.tuples(st.integers(1, 78), st.integers(1, 60))] * 2)
def test_slanted_distance_is_the_greatest_of_three_differences(a, b):
    rows, columns = a[0] - b[0], a[1] - b[1]
    found = distance(*(SLANTED.find(Letters().write(*pair)) for pair in (a, b)))
    assert found == max(abs(rows), abs(columns), abs(rows - columns))


def test_letters_double_and_triple_after_z():
    assert [row_letters(n) for n in (1, 26, 27, 29, 52, 53, 70)] == "A Z AA CC ZZ AAA RRR".split()  # noqa: SIM905
    read = [Letters().read(name) for name in ("CC8", "jj-6", "RRR54", "AB8", "C", "8C")]
    assert read == [(29, 8), (36, 6), (70, 54), None, None, None]


@pytest.mark.parametrize(
    ("stagger", "around"),
    [("even", "0302 0304 0202 0203 0402 0403"), ("odd", "0302 0304 0203 0204 0403 0404")],
)
def test_the_stagger_says_which_columns_are_low(stagger, around):
    assert beside(Sheet(Lie(), Figures(), (1, 1), (8, 6), stagger), "0303") == set(around.split())


@given(sheets)
def test_each_hex_has_one_name_that_finds_it(sheet):
    across, down = (abs(a - b) + 1 for a, b in zip(sheet.first, sheet.last, strict=True))
    assert len(set(sheet.names.values())) == across * down
    assert all(sheet.find(name) == cell for cell, name in sheet.names.items())
    assert set(sheet.block(sheet.place(sheet.first), sheet.place(sheet.last))) == set(sheet.names)


@given(sheets)
def test_hexes_that_differ_by_one_in_one_coordinate_touch(sheet):
    for cell, (first, second) in sheet.pairs.items():
        others = sheet.place((first + 1, second)), sheet.place((first, second + 1))
        assert [distance(cell, other) for other in others] == [1, 1]


def test_a_grid_that_counts_backwards_still_starts_at_the_top_left():
    sheet = Sheet(Lie(), Figures(), (9, 9), (1, 1))
    (left, top), (right, bottom) = (sheet.lie.centre(sheet.find(n)) for n in ("0909", "0101"))
    assert right > left and bottom > top


def test_butted_boards_share_their_half_hexes():
    grid = Geomorphic(Lie(), (Panel("4"), Panel("2", 1), Panel("3", 0, 1, inverted=True)))
    assert grid.find("4GG5") == grid.find("2A5")
    assert grid.find("4B10") == grid.find("3FF10")
    assert beside(grid, "4AA1") == {"4AA2", "4Z0", "4Z1", "4BB0", "4BB1"}
    assert "3Y10" in beside(grid, "4I10")
    assert grid.find("4HH1") not in grid.names
    assert grid.find("5A1") is grid.find("A1") is None


def test_a_range_on_a_board_goes_by_letter_and_number():
    grid = Geomorphic(Lie(), (Panel("4", inverted=True),))
    block = grid.block(grid.find("C2"), grid.find("E3"))
    assert {grid.names[cell] for cell in block} == {"4C2", "4C3", "4D2", "4D3", "4E2", "4E3"}
    assert set(grid.block(grid.find("A1"), grid.find("GG10"))) == set(grid.names)


def test_a_board_on_end_is_turned_and_not_mirrored():
    flat, upright = (Geomorphic(Lie(pointed), (Panel("1"),)) for pointed in (False, True))
    for name in ("A2", "B1", "GG10"):
        turned = [grid.lie.bearing(grid.find("A1"), grid.find(name)) for grid in (flat, upright)]
        assert turned[1] == pytest.approx(turned[0] + 90)


@given(cells, cells, cells)
def test_distance_is_a_metric(a, b, c):
    assert distance(a, b) == distance(b, a) <= distance(a, c) + distance(c, b)
    assert (distance(a, b) == 0) == (a == b)


@given(cells, cells)
def test_a_line_is_a_shortest_chain(a, b):
    chain = hexes.line(a, b)
    assert (chain[0], chain[-1], len(chain)) == (a, b, distance(a, b) + 1)
    assert all(after in neighbours(before) for before, after in pairwise(chain))


@given(cells, st.integers(0, 6))
def test_within_holds_every_hex_in_reach(centre, reach):
    found = set(hexes.within(centre, reach))
    assert len(found) == 3 * reach * (reach + 1) + 1
    assert max(distance(centre, cell) for cell in found) == reach


@given(cells, lies, st.floats(-0.35, 0.35), st.floats(-0.35, 0.35))
def test_a_point_near_a_centre_is_in_that_hex(cell, lie, dx, dy):
    x, y = lie.centre(cell)
    assert lie.hex_at((x + dx, y + dy)) == cell
    assert [dist((x, y), lie.centre(n)) for n in neighbours(cell)] == pytest.approx([1] * 6)


@given(st.lists(hexsides, min_size=1, max_size=5))
def test_a_course_is_unbroken_and_takes_in_every_hexside(sides):
    steps = list(pairwise(Lie().course(sides)))
    assert all(dist(*map(Lie().corner, step)) == pytest.approx(3**-0.5) for step in steps)
    assert {frozenset(Lie().ends(side)) for side in sides} <= set(map(frozenset, steps))


def test_a_course_between_two_columns_does_not_stray():
    sheet = Sheet(Lie(), Figures(), (1, 1), (8, 9))
    sides = [tuple(map(sheet.find, side)) for side in (("0401", "0501"), ("0409", "0509"))]
    run = Lie().course(sides)
    assert {x for x, _ in run} == {13, 14}
    assert len(run) == len(set(run)) == 18
    assert hexes.joined([run[:2][::-1], run[1:5], run[4:][::-1]]) == [run]


@given(st.sets(st.builds(Hex, st.integers(0, 5), st.integers(0, 5))))
def test_outlines_enclose_just_the_region(region):
    loops = list(hexes.outlines(region))
    steps = [step for loop in loops for step in pairwise([*loop, loop[0]])]
    assert sum(a[0] * b[1] - a[1] * b[0] for a, b in steps) == 12 * len(region)
    assert len(steps) == sum(near not in region for cell in region for near in neighbours(cell))

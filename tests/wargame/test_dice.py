from collections import Counter
from fractions import Fraction
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.wargame.dice import (
    Dice,
    RollRange,
    coverage,
    name_rolls,
    parse_dice,
    parse_rolls,
)
from pipeline.wargame.odds import find_column, parse_odds

summed = st.builds(
    lambda count, sides, modifier: f"{count}d{sides}{modifier:+}",
    st.integers(1, 3),
    st.integers(2, 10),
    st.integers(-9, 9),
)
any_dice = (summed | st.sampled_from(["d6d8", "d66", "1d100", "d10 0-9"])).map(parse_dice)


@pytest.mark.parametrize(
    ("text", "low", "high", "count"),
    [
        ("1d6", 1, 6, 6),
        ("2D6", 2, 12, 11),
        ("d6 − 2", -1, 4, 6),
        ("1d10", 1, 10, 10),
        ("1d10 (0-9)", 0, 9, 10),
        ("d10 0–9", 0, 9, 10),
        ("d%", 1, 100, 100),
        ("d6d8", 11, 68, 48),
        ("d6 and d8", 11, 68, 48),
        ("d66", 11, 66, 36),
    ],
)
def test_dice(text, low, high, count):
    rolls = list(parse_dice(text).chances)
    assert (rolls[0], rolls[-1], len(rolls)) == (low, high, count)


@pytest.mark.parametrize("text", ["", "6", "0d6", "d1", "99d9999", "1d10 (0-8)", "d0d6", "2d6x"])
def test_not_dice(text):
    assert parse_dice(text) is None


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        ("4*", [(4, 4)]),
        ("1–3", [(1, 3)]),
        ("4 thru 6", [(4, 6)]),
        ("−2--1", [(-2, -1)]),
        ("2, 3, or 11-12", [(2, 2), (3, 3), (11, 12)]),
        ("6+", [(6, None)]),
        ("7 or more", [(7, None)]),
        (">6", [(7, None)]),
        ("≤0", [(None, 0)]),
        ("1 or less", [(None, 1)]),
        ("<2", [(None, 1)]),
        ("96-00", [(96, 100)]),
        ("00", [(100, 100)]),
        ("16-2", None),
        ("1:2", None),
        ("", None),
    ],
)
def test_rolls(text, runs):
    assert parse_rolls(text, parse_dice("1d100")) == (runs and tuple(runs))


@pytest.mark.parametrize(("rows", "lowest"), [("0-4 5-9", 0), ("1-5 6-10", 1), ("≤0 1-9 10+", 1)])
def test_a_d10_counts_as_its_rows_do(rows, lowest):
    assert Dice((10,)).as_read_by(list(map(parse_rolls, rows.split()))).lowest == lowest


@given(summed.map(parse_dice))
def test_chances_agree_with_counting_every_throw(dice):
    throws = list(product(*(range(1, sides + 1) for sides in dice.sides)))
    ways = Counter(sum(throw) + dice.modifier for throw in throws)
    assert dice.chances == {roll: Fraction(n, len(throws)) for roll, n in ways.items()}


@given(any_dice, st.data())
def test_a_partition_is_sound_and_any_slip_is_found(dice, data):
    rolls = list(dice.chances)
    cuts = sorted(data.draw(st.sets(st.integers(1, len(rolls) - 1), min_size=1, max_size=8)))
    parts = [rolls[start:stop] for start, stop in pairwise([0, *cuts, len(rolls)])]
    rows = [parse_rolls(f"{part[0]} to {part[-1]}") for part in parts]
    assert sum(map(dice.chance, rows)) == 1
    assert {len(claims) for claims in coverage(dice, rows).values()} == {1}
    n = data.draw(st.integers(0, len(rows) - 1))
    for slipped, count in ((rows[:n] + rows[n + 1 :], 0), ([*rows, rows[n]], 2)):
        found = coverage(dice, slipped)
        assert [roll for roll, claims in found.items() if len(claims) == count] == parts[n]


def test_a_gap_among_modified_rolls():
    found = coverage(Dice((6,)), [(RollRange(None, 6),), (RollRange(8, None),)])
    assert [roll for roll, claims in found.items() if not claims] == [7]


@given(st.text("0123456789d-+:/.,≤<> ()orthu%", max_size=14))
def test_any_text_is_read_or_refused(text):
    dice, rolls, odds = parse_dice(text), parse_rolls(text), parse_odds(text)
    assert dice is None or sum(dice.chances.values()) == 1
    assert rolls is None or all(None in run or run.low <= run.high for run in rolls)
    assert odds is None or odds[0] >= 0


def test_rolls_are_named_briefly():
    assert name_rolls([12, 2, 5, 6, 7, 8, 13]) == "2, 5 to 8, 12, 13"


@pytest.mark.parametrize(
    ("wanted", "index"),
    [("1:4", 0), ("1.5 to 1", 1), ("3:1", 2), ("3:1s", 3), ("7-1", 4), ("2:1", None), ("x", None)],
)
def test_columns_are_matched_as_odds(wanted, index):
    assert find_column(["≤1-2", "3-2", "3-1", "3-1s", "5-1+"], wanted) == index

from fractions import Fraction
from itertools import takewhile

from hypothesis import given
from hypothesis import strategies as st

from pipeline.wargame.rankings import Streak, highest_first, mean, rounded, runs, tally

lists = st.lists(st.sampled_from("abcdef"), unique=True)


@given(lists, st.lists(lists, max_size=6))
def test_a_streak_is_the_unbroken_run_of_lists(names, earlier):
    for run in runs(names, [[Streak(name) for name in listed] for listed in earlier]):
        unbroken = list(takewhile(lambda listed, name=run.name: name in listed, earlier))
        assert run.times == len(unbroken) + 1
        assert run.previous == (unbroken[0].index(run.name) + 1 if unbroken else None)


def test_a_stated_streak_ends_the_search():
    earlier = iter([[Streak("a"), Streak("b", times=4)], [Streak("a", times=30)], [Streak("b")]])
    assert runs(["b", "a"], earlier) == [Streak("b", 2, 5), Streak("a", 1, 32)]
    assert next(earlier) == [Streak("b")]


def test_ties_keep_the_order_of_first_mention():
    points = tally([[("x", 1), ("y", 3)], [("w", 3), ("x", 2)], [("v", 4)]])
    assert highest_first(points, points.get) == ["v", "x", "y", "w"]


def test_halves_are_rounded_up():
    assert str(rounded(mean([Fraction(2)] * 13 + [Fraction(3)] * 27), 2)) == "2.68"
    assert str(rounded(Fraction(17, 8), 2)) == "2.13"
    assert str(rounded(Fraction(3), 2)) == "3.00"
    assert mean([]) is None

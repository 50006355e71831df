from fractions import Fraction
from itertools import product
from math import comb, prod
from random import Random

import numpy as np
import pytest
import scipy
from hypothesis import example, given
from hypothesis import strategies as st

from pipeline.wargame.fisher import differ, p_value
from tests.support import seeds


def scores(most):
    return st.tuples(st.integers(0, most), st.integers(0, most))


@given(scores(25) | scores(2000), scores(25) | scores(2000))
@example((5, 10), (17, 5))
@example((0, 0), (3, 1))
def test_two_records_get_scipys_p(one, other):
    expected = scipy.stats.fisher_exact([one, other]).pvalue
    assert p_value([one, other]) == pytest.approx(expected, abs=1e-6)


@given(st.lists(scores(4), min_size=3, max_size=5))
def test_several_records_get_the_p_of_a_count_of_every_way(records):
    games, wins = [sum(record) for record in records], [record[0] for record in records]
    falls = (fall for fall in product(*(range(n + 1) for n in games)) if sum(fall) == sum(wins))
    ways = [prod(map(comb, games, fall)) for fall in falls]
    seen = prod(map(comb, games, wins))
    assert p_value(records) == pytest.approx(Fraction(sum(n for n in ways if n <= seen), sum(ways)))


@pytest.mark.parametrize(("events", "most"), [(5, 900), (9, 60), (30, 20), (200, 6)])
@pytest.mark.parametrize("seed", seeds(1))
def test_too_many_ways_to_count_give_nearly_the_p_of_a_simulation(events, most, seed):
    chance = Random(seed)
    games = np.array([chance.randint(1, most) for _ in range(events)])
    spread = 0.7 / (most**0.5 * events**0.25)
    draw = np.random.default_rng(seed)
    wins = draw.binomial(games, [0.5 + spread * chance.choice((-1, 1)) for _ in games])
    falls = draw.multivariate_hypergeometric(games, wins.sum(), 20_000)
    log_factorial = scipy.special.gammaln(np.arange(most + 1) + 1)
    rarity = [(log_factorial[w] + log_factorial[games - w]).sum(axis=-1) for w in (falls, wins)]
    simulated = (rarity[0] >= rarity[1] - 1e-7).mean()
    found = p_value(zip(wins.tolist(), (games - wins).tolist(), strict=True))
    assert found == pytest.approx(simulated, rel=0.2, abs=0.005)


def test_one_in_twenty_counts_and_absurd_counts_are_answered():
    assert differ([(1, 0), (0, 19)])
    assert not differ([(1, 0), (0, 18)])
    assert differ([(10**9, 10**8), (10**8, 10**9)])
    assert not differ([(10**9, 10**9)] * 2)
    assert not differ([(1, 0), (0, 1)] * 2000)

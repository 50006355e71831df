"""Whether several records differ by more than luck: Fisher's exact test, for any number of them.

Suppose that one chance of winning lay behind them all. Then the wins could have fallen among the
records in many ways, and p is the chance of a way that is no likelier than the one seen. The ways
are too many to list. So the records are divided into two halves, the ways of each half are merged
where they have the same wins and the same likelihood, and the halves are joined by a binary search.
If a half still has too many, games are plentiful, and Pearson's test gives nearly the same answer.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, count, takewhile
from math import exp, lgamma, log

Score = tuple[int, int]  # wins and losses
# By wins, then by the logarithm of the likelihood in `UNIT`s: the chance of falling so.
Ways = dict[int, dict[int, float]]

LEVEL = 0.05 + 1e-9  # a p of exactly one in twenty counts, however it was rounded
MOST_STEPS = 40_000  # for each half
UNIT = 1e-9
TIE = 200  # units, within which two likelihoods are equal


def differ(scores: Iterable[Score]) -> bool:
    return p_value(scores) <= LEVEL


def p_value(scores: Iterable[Score]) -> float:
    """The two-sided p. It is 1 if there is nothing to compare."""
    return _p_value(tuple(sorted(filter(any, scores), key=lambda score: (sum(score), score))))


@lru_cache(maxsize=1024)
def _p_value(scores: tuple[Score, ...]) -> float:
    wins, games = sum(score[0] for score in scores), sum(map(sum, scores))
    if len(scores) < 2 or wins in (0, games):
        return 1.0
    left = _ways(scores[::2], wins / games)
    right = left and _ways(scores[1::2], wins / games)
    if not left or not right:
        return _pearson(scores, wins, games)
    seen = sum(round(_log_choose(*score) / UNIT) for score in scores) + TIE
    as_rare = every = 0.0
    for won, ways in left.items():
        others = right.get(wins - won, {})
        likelihoods = sorted(others)
        below = [0.0, *accumulate(others[each] for each in likelihoods)]
        for likelihood, chance in ways.items():
            as_rare += chance * below[bisect_right(likelihoods, seen - likelihood)]
            every += chance * below[-1]
    return as_rare / every


def _log_choose(wins: int, losses: int) -> float:
    return lgamma(wins + losses + 1) - (lgamma(wins + 1) + lgamma(losses + 1))


def _ways(scores: Sequence[Score], share: float) -> Ways | None:
    """How wins may fall among these records, or None if that takes too long to work out."""
    ways: Ways = {0: {0: 1.0}}
    steps = 0
    for games in map(sum, scores):
        steps += (games + 1) * sum(map(len, ways.values()))
        if steps > MOST_STEPS:
            return None
        after: Ways = defaultdict(lambda: defaultdict(float))
        for wins in range(games + 1):
            orders = _log_choose(wins, games - wins)
            own = exp(orders + wins * log(share) + (games - wins) * log(1 - share))
            units = round(orders / UNIT)
            for won, before in ways.items():
                into = after[won + wins]
                for likelihood, chance in before.items():
                    into[likelihood + units] += chance * own
        ways = after
    return ways


def _pearson(scores: Sequence[Score], wins: int, games: int) -> float:
    """Pearson's test, on a curve with the statistic's exact mean and variance (Haldane's).

    Unlike the usual chi-squared curve, that one holds where some records have few games.
    """
    n, rows, share = games, len(scores), wins / games
    statistic = sum((w - (w + lost) * share) ** 2 / (w + lost) for w, lost in scores)
    statistic /= share * (1 - share)
    by_row = (n * sum(1 / sum(score) for score in scores) - rows**2) / (n - 2)
    by_side = (n / wins + n / (n - wins) - 4) / (n - 2)
    row_room, side_room = (rows - 1) * (n - rows) / (n - 1), (n - 2) / (n - 1)
    mean = n * (rows - 1) / (n - 1)
    variance = 2 * n / (n - 3) * (row_room - by_row) * (side_room - by_side)
    variance += n * n / (n - 1) * by_row * by_side
    if variance < UNIT or not statistic:  # as when every record is of one game
        return 1.0
    return _gamma_tail(mean * mean / variance, statistic * mean / variance)


def _gamma_tail(shape: float, x: float) -> float:
    """The chance that a gamma variable exceeds x, by the series for the chance that it is less."""
    if x > shape + 10 * shape**0.5 + 40:
        return 0.0
    terms = ((shape + n, exp((shape + n) * log(x) - x - lgamma(shape + n + 1))) for n in count())
    needed = takewhile(lambda term: term[0] < x or term[1] > 1e-15, terms)
    return max(1 - sum(size for _, size in needed), 0.0)

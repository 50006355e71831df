import pytest
import scipy
from hypothesis import example, given
from hypothesis import strategies as st

from pipeline.wargame.winloss import Ledger, Record, Result, Scenario, margin

counts = st.integers(0, 40) | st.integers(0, 100_000)
records = st.builds(Record, counts, counts, counts)


@given(records.filter(lambda record: record.decided))
@example(Record(0, 1))
@example(Record(9, 0, 5))
def test_the_interval_is_scipys_wilson_interval_over_decided_games(record):
    low, high = scipy.stats.binomtest(record.wins, record.decided).proportion_ci(method="wilson")
    assert (record.low, record.high) == pytest.approx((100 * low, 100 * high), abs=1e-9)
    assert 0 <= record.low <= record.percent <= record.high <= 100


@given(records.filter(lambda record: record.decided))
@example(Record(5, 3))
def test_balance_adds_to_100_and_does_not_depend_on_which_side_is_first(record):
    first, second = record.balance
    assert first + second == 100
    assert abs(first - record.percent) <= 0.5 + 1e-9
    assert record.reversed.balance == (second, first)


@pytest.mark.parametrize(
    ("record", "verdict"),
    [
        (Record(3, 0), "too-few"),
        (Record(4, 0), "too-few"),
        (Record(6, 0), "favours-first"),
        (Record(7, 1), "too-few"),
        (Record(1, 11), "favours-second"),
        (Record(10, 9), "too-few"),
        (Record(10, 9, 30), "too-few"),
        (Record(10, 10), "even-so-far"),
        (Record(14, 6), "even-so-far"),
        (Record(15, 5), "favours-first"),
        (Record(0, 0, 25), "too-few"),
    ],
)
def test_verdicts(record, verdict):
    assert record.verdict == verdict


def test_few_games_are_judged_by_scipys_exact_test_and_the_funnel_agrees():
    for games in range(1, 60):
        for wins in range(games + 1):
            record = Record(wins, games - wins, 7)
            if games < 20:
                favoured = "favours-first" if 2 * wins > games else "favours-second"
                is_clear = scipy.stats.binomtest(wins, games).pvalue <= 0.05
                assert record.verdict == (favoured if is_clear else "too-few")
            is_outside = abs(record.percent - 50) > margin(games)
            assert is_outside == record.verdict.startswith("favours")


def test_a_record_of_draws_alone_has_games_but_no_balance():
    record = Record(draws=1) + Record(draws=2)
    assert (str(record), record.games, record.percent, record.balance) == ("0-0-3", 3, None, None)
    assert (record.low, record.high) == (0, 100)


def test_a_ledger_sums_by_scenario_event_and_year():
    dawn, ferry, dusk = (Scenario(t, module=m) for t, m in zip("DFK", "aba", strict=True))
    ledger = Ledger(
        (
            Result(dawn, Record(3, 1), "Open", 1993),
            Result(ferry, Record(2, 2, 1), "Cup", 1992),
            Result(dusk, Record(1, 1), "Open", 1991),
            Result(dawn, Record(0, 1), "Cup", 1992),
        )
    )
    assert list(ledger.by_scenario()) == [dawn, dusk, ferry]
    assert list(ledger.most_even()) == [ferry, dusk, dawn]
    assert list(ledger.by_event().items()) == [
        ("Open 1991", Record(1, 1)),
        ("Cup", Record(2, 3, 1)),
        ("Open 1993", Record(3, 1)),
    ]
    assert list(ledger.by_year()) == [1991, 1992, 1993]
    assert ledger.where("event", ["OPEN"]).total == Record(4, 2)
    assert list(ledger.at_least(5).by_scenario()) == [dawn, ferry]

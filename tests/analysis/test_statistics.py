from math import comb
from random import Random
from statistics import mean, stdev

import pytest

from flagplot.analysis.statistics import Sums, paired_shares, sign_test, student_tail


def summed(values):
    sums = Sums()
    for value in values:
        sums.add(value)
    return sums


@pytest.mark.parametrize(
    ("freedom", "t"),
    [(1, 12.706), (2, 4.303), (3, 3.182), (9, 2.262), (30, 2.042), (1000, 1.962), (10**6, 1.96)],
)
def test_students_tail_matches_the_published_five_per_cent_points(freedom, t):
    assert student_tail(t, freedom) == pytest.approx(0.05, abs=1e-4)


def test_a_mean_has_students_interval():
    values = [3, 1, 4, 1, 5, 9, 2, 6, 0, 0]
    found = summed(filter(None, values)).mean(len(values))
    assert found.value == mean(values)
    assert found.high - found.value == pytest.approx(2.262 * stdev(values) / 10**0.5, rel=1e-3)


def test_one_game_gives_no_interval_and_proves_nothing():
    assert summed([7]).mean(1).low is None
    assert summed([7]).p_value(1) == 1


def test_a_constant_change_is_judged_by_its_sign():
    assert summed([2] * 3).p_value(3) == pytest.approx(1 / 4)


@pytest.mark.parametrize(("gained", "lost"), [(3, 12), (40, 25), (700, 800)])
def test_the_sign_test_is_the_binomial_tail(gained, lost):
    tail = sum(comb(gained + lost, heads) for heads in range(min(gained, lost) + 1))
    assert sign_test(gained, lost) == pytest.approx(2 * tail / 2 ** (gained + lost))


def test_the_interval_of_a_change_in_wins_holds_the_truth_nineteen_times_in_twenty():
    rng, held = Random(1), 0
    for _ in range(1000):
        changes = rng.choices((1, -1, 0), (0.15, 0.05, 0.8), k=60)
        found = paired_shares(changes.count(1), changes.count(-1), 60)
        held += found.low <= 0.1 <= found.high
    assert 930 <= held <= 980

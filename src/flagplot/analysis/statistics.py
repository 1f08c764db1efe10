"""Intervals and tests, from running sums."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import atan, cos, exp, lgamma, log, pi, sin, sqrt
from statistics import NormalDist

from msgspec import Struct

LEVEL = 0.05
_NORMAL = NormalDist()
_Z = _NORMAL.inv_cdf(1 - LEVEL / 2)
# Past this many degrees of freedom, Student's distribution is the normal one to three figures.
_MANY = 2000


class Estimate(Struct, frozen=True):
    """A figure and its 95% interval. One game gives a mean no interval."""

    value: float
    low: float | None = None
    high: float | None = None


def student_tail(t: float, freedom: int) -> float:
    """The chance that Student's t is at least this far from zero, by its finite series.

    >>> round(student_tail(2.228, 10), 3), round(student_tail(12.706, 1), 3)
    (0.05, 0.05)
    """
    if freedom > _MANY:
        return 2 * _NORMAL.cdf(-abs(t))
    angle, odd = atan(abs(t) / sqrt(freedom)), freedom % 2
    total, term = 0.0, cos(angle) if odd else 1.0
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    within = 2 / pi * (angle + sin(angle) * total) if odd else sin(angle) * total
    return max(0.0, 1 - within)


@lru_cache(maxsize=64)
def _student_bound(freedom: int) -> float:
    low, high = _Z, 13.0
    for _ in range(40):
        middle = (low + high) / 2
        low, high = (middle, high) if student_tail(middle, freedom) > LEVEL else (low, middle)
    return low


@dataclass(slots=True)
class Sums:
    """A sample's sum and sum of squares. Zeros need not be added, since the count is given afterwards."""

    total: float = 0
    squares: float = 0

    def add(self, value: float) -> None:
        self.total += value
        self.squares += value * value

    def _standard_error(self, count: int) -> float:
        return sqrt(max(0.0, self.squares - self.total**2 / count) / (count - 1) / count)

    def mean(self, count: int) -> Estimate:
        if count < 2:
            return Estimate(self.total)
        mean, half = self.total / count, _student_bound(count - 1) * self._standard_error(count)
        return Estimate(mean, mean - half, mean + half)

    def p_value(self, count: int) -> float:
        """The p-value of Student's t-test that the mean is zero."""
        if count < 2 or not self.total:
            return 1.0
        if error := self._standard_error(count):
            return student_tail(self.total / count / error, count - 1)
        # Every value is the same, and all that can be judged is their sign.
        return sign_test(count, 0)


def sign_test(gained: int, lost: int) -> float:
    """The p-value of McNemar's exact test of paired wins.

    >>> round(sign_test(9, 1), 4), sign_test(0, 0)
    (0.0215, 1.0)
    """
    return binomial_test(gained, gained + lost, 0.5)


def binomial_test(hits: int, count: int, chance: float) -> float:
    """The two-sided p-value of a number of hits, as twice its own tail.

    >>> round(binomial_test(0, 10, 0.2), 4), round(binomial_test(3, 3, 0.1), 4)
    (0.2147, 0.002)
    """
    if hits > count * chance:
        hits, chance = count - hits, 1 - chance
    logs = (
        lgamma(count + 1)
        - lgamma(k + 1)
        - lgamma(count - k + 1)
        + k * log(chance)
        + (count - k) * log(1 - chance)
        for k in range(hits + 1)
    )
    return min(1.0, 2 * sum(map(exp, logs)))


def paired_shares(gained: int, lost: int, pairs: int) -> Estimate:
    """The change in a share, with the interval of Agresti and Min, which holds for few changes too."""
    up, down, count = gained + 0.5, lost + 0.5, pairs + 2
    centre, half = (up - down) / count, _Z * sqrt(up + down - (up - down) ** 2 / count) / count
    return Estimate((gained - lost) / pairs, max(-1.0, centre - half), min(1.0, centre + half))


def holm(chances: Sequence[float]) -> list[float]:
    """P-values with Holm's correction for multiple tests.

    >>> holm([0.01, 0.04, 0.03])
    [0.03, 0.06, 0.06]
    """
    raised, floor = [1.0] * len(chances), 0.0
    for rank, index in enumerate(sorted(range(len(chances)), key=chances.__getitem__)):
        raised[index] = floor = max(floor, min(1.0, chances[index] * (len(chances) - rank)))
    return raised


def quantile(counts: Counter[int] | dict[int, int], share: float) -> int:
    """The least value with at least this share of the counts at or below it.

    >>> quantile({1: 5, 2: 4, 9: 1}, 0.5), quantile({1: 5, 2: 4, 9: 1}, 1)
    (1, 9)
    """
    wanted, seen = share * sum(counts.values()), 0
    for value in sorted(counts):
        seen += counts[value]
        if seen >= wanted:
            break
    return value

"""Odds of a fight, from the rule that plays it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from typing import Any

from msgspec import Struct

from flagplot.kernel.chance import Chance, FastChance
from flagplot.kernel.exact import Spread, TooManyBranches, ways_through
from flagplot.kernel.scenario import Section


class Result(Struct, frozen=True):
    """How one fight ended, and each party's loss: `Result("fails", (("attacker", 2), ("defender", 0)))`."""

    outcome: str
    losses: tuple[tuple[str, int], ...] = ()


class Odds(Struct, frozen=True):
    """The chance of each outcome, and of each loss to each party. With `samples` it is an estimate."""

    outcomes: dict[str, Fraction]
    losses: dict[str, dict[int, Fraction]]
    assumptions: tuple[str, ...] = ()
    samples: int = 0

    @property
    def exact(self) -> bool:
        return not self.samples

    def interval(self, outcome: str) -> tuple[float, float]:
        """The 95% interval of an outcome's chance, which for exact odds is a point."""
        chance = float(self.outcomes[outcome])
        return wilson(chance, self.samples) if self.samples else (chance, chance)

    def mean_loss(self, party: str) -> Fraction:
        return sum((loss * chance for loss, chance in self.losses[party].items()), Fraction())


def wilson(share: float, samples: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share seen in some samples.

    >>> [round(bound, 3) for bound in wilson(0.5, 100)]
    [0.404, 0.596]
    """
    z2_over_n = 1.959964**2 / samples
    half = sqrt(z2_over_n * share * (1 - share) + z2_over_n**2 / 4)
    low, high = ((share + z2_over_n / 2 + margin) / (1 + z2_over_n) for margin in (-half, half))
    return low if share else 0.0, high if share < 1 else 1.0


def odds_of(
    fight: Callable[[Chance], Result],
    outcomes: Sequence[str] = (),
    assumptions: Sequence[str] = (),
    *,
    budget: int | None = None,
    samples: int = 2000,
) -> Odds:
    """Exact odds or, past `budget` runs of the rule, an estimate that is the same every time.

    `outcomes` come first, in that order, even if they cannot happen.
    """
    try:
        return _tally(ways_through(fight, budget), outcomes, assumptions, 0)
    except TooManyBranches:
        return sampled_odds(fight, outcomes, assumptions, samples=samples)


def sampled_odds(
    fight: Callable[[Chance], Result],
    outcomes: Sequence[str] = (),
    assumptions: Sequence[str] = (),
    *,
    samples: int = 2000,
    seed: str = "odds",
) -> Odds:
    """Odds estimated by playing the fight `samples` times."""
    chance = FastChance(seed)
    seen = Counter(fight(chance) for _ in range(samples))
    return _tally((list(seen.items()), samples), outcomes, assumptions, samples)


def _tally(spread: Spread[Result], names: Sequence[str], assumptions: Sequence[str], samples: int) -> Odds:
    results, total = spread
    outcomes = defaultdict(int, dict.fromkeys(names, 0))
    weights: dict[tuple[str, int], int] = defaultdict(int)
    for result, weight in results:
        outcomes[result.outcome] += weight
        for loss in result.losses:
            weights[loss] += weight
    losses: dict[str, dict[int, Fraction]] = {party: {} for party, _ in weights}
    for party, amount in sorted(weights):
        losses[party][amount] = Fraction(weights[party, amount], total)
    chances = {name: Fraction(weight, total) for name, weight in outcomes.items()}
    return Odds(chances, losses, tuple(assumptions), samples)


class Fight(Struct, frozen=True):
    """One fight whose odds can be worked out: the rule to run, and the other arguments of `odds_of`."""

    play: Callable[[Chance], Result]
    outcomes: Sequence[str] = ()
    assumptions: Sequence[str] = ()
    budget: int | None = None
    samples: int = 2000

    def odds(self) -> Odds:
        return odds_of(self.play, self.outcomes, self.assumptions, budget=self.budget, samples=self.samples)


@dataclass(frozen=True)
class Calculator:
    """An odds calculator that a system offers to `flagplot odds` and the host's page.

    `inputs` is a Section whose fields all have defaults and descriptions. `prepare(scenario, inputs)`
    refuses what makes no sense, or gives the fight. `scenario` names the one whose values are used.
    """

    name: str
    title: str
    scenario: str
    inputs: type[Section]
    prepare: Callable[[Any, Any], Fight]

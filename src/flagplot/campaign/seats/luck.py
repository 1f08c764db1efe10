"""Each side's luck against expectation, from the rolls that a seat has seen."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt

from flagplot.campaign.storage.records import Thrown


@dataclass(frozen=True)
class Luck:
    """A side's luck. `sigma` is its rolls' distance above expectation, in standard deviations."""

    rolls: int
    better: int
    sigma: float

    @property
    def verdict(self) -> str:
        if abs(self.sigma) < 1:
            return "about as expected"
        degree = "a little" if abs(self.sigma) < 2 else "very"
        return f"{degree} {'lucky' if self.sigma > 0 else 'unlucky'}"


def luck_by_side(rolls: Iterable[Thrown]) -> dict[str, Luck]:
    scores: dict[str, list[float]] = {}
    for roll in rolls:
        if roll.side and roll.luck and roll.luck[2]:
            worth, mean, variance = roll.luck
            scores.setdefault(roll.side, []).append((worth - mean) / sqrt(variance))
    return {
        side: Luck(len(each), sum(score > 0 for score in each), sum(each) / sqrt(len(each)))
        for side, each in scores.items()
    }

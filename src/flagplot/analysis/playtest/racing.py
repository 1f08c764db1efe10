"""Successive halving: many plans play a few games, and only the better half plays more."""

from collections.abc import Sequence
from math import ceil, log2
from statistics import fmean

from flagplot.analysis.playtest.trials import Entrant, Trials


def race(
    trials: Trials, entrants: Sequence[Entrant], budget: int, finalists: int = 1, worst: bool = False
) -> dict[Entrant, float]:
    """The best few, or the `worst`, each with its mean gain in merit over unrestricted play, in order.

    It plays about `budget` games. Every entrant has the same seeds.
    """
    left, numbers, played = list(dict.fromkeys(entrants)), list(trials.base), 0
    rounds = max(1, ceil(log2(max(1, len(left)) / finalists)))
    gains: dict[Entrant, float] = {}
    for _ in range(rounds if left else 0):
        played += max(1, budget // (rounds * len(left)))
        wanted = [(entrant, number) for entrant in left for number in numbers[:played]]
        games = trials.play((entrant.setup(number), number) for entrant, number in wanted)
        changes: dict[Entrant, list[float]] = {entrant: [] for entrant in left}
        for (entrant, number), game in zip(wanted, games, strict=True):
            side = entrant.side(number)
            changes[entrant].append(trials.merit(game, side) - trials.merit(trials.base[number], side))
        gains = {entrant: fmean(each) for entrant, each in changes.items()}
        left = sorted(left, key=gains.__getitem__, reverse=not worst)[: max(finalists, ceil(len(left) / 2))]
    return {entrant: gains[entrant] for entrant in left[:finalists]}

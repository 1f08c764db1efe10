"""Sides that win far more or less than their share."""

from collections.abc import Iterator

from flagplot.analysis.playtest.findings import Finding
from flagplot.analysis.playtest.trials import UNRESTRICTED, Trials
from flagplot.analysis.playtest.wording import share_words
from flagplot.analysis.statistics import LEVEL, Estimate, binomial_test, holm
from flagplot.analysis.study import winner
from flagplot.kernel.odds import wilson


def lopsided(trials: Trials) -> Iterator[Finding]:
    """Find the sides that win too much or too little.

    Draws are left out. Between two sides, a finding needs 60% of the wins, and a major one 67%.
    """
    winners = {number: winner(game) for number, game in trials.base.items() if winner(game) in trials.names}
    wins = {side: list(winners.values()).count(side) for side in trials.names}
    games, fair = len(winners), trials.fair
    sides = [max(wins, key=wins.__getitem__)] if len(wins) == 2 else list(trials.sides)
    if len(wins) < 2 or not games:
        return
    for side, p in zip(sides, holm([binomial_test(wins[side], games, fair) for side in sides]), strict=True):
        ratio = (wins[side] + 0.5) / (games - wins[side] + 0.5) * (1 - fair) / fair
        if p < LEVEL and max(ratio, 1 / ratio) >= 1.5:
            share = Estimate(wins[side] / games, *wilson(wins[side] / games, games))
            draws = ", leaving out draws" if games < len(trials.base) else ""
            text = (
                f"The sides are uneven. {trials.who(side)} wins {share_words(wins[side], games, share)}"
                f"{draws}, where a fair share is {fair:.0%}."
            )
            number = next(number for number, won in winners.items() if (won == side) == (ratio > 1))
            game = trials.example(UNRESTRICTED, number)
            yield Finding("lopsided", side, text, max(ratio, 1 / ratio) >= 2, game, side, share)

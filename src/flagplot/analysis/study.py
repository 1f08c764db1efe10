"""A study's results, from running totals. Those grow with the range of the results, not their number."""

from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import zip_longest

from msgspec import Struct

from flagplot.analysis.dispatch import INTERRUPTED
from flagplot.analysis.games import Crash, Ending, Match, Opened
from flagplot.analysis.statistics import Estimate, Sums
from flagplot.kernel import UMPIRE
from flagplot.kernel.game import Played
from flagplot.kernel.odds import wilson

CRASHES_LISTED = 20
DRAW = "draw"
PACE = ("turns", "battles a turn", "decisions a turn", "orders a turn")


class OpeningChoice(Struct, frozen=True):
    """How often a side answered a question so on a game's first date, and how often it then won."""

    side: str
    question: str
    choice: str
    games: int
    wins: int


class Study(Struct, frozen=True, kw_only=True):
    """What a run of games showed. `games` counts results only: a crash is in `crashed`, and nowhere else.

    `shares` has each side's share of the games and that of draws. `means` has `PACE`, each side's score
    and the system's own tallies. `lengths` and `scores` count the games that ended on each figure.
    `series` has each tally's and level's mean in turn 1, turn 2 and so on, among games that lasted so long.
    `notable` has the numbers of games worth a look. `stopped` says why it ended early, if it did.
    """

    games: int
    wins: dict[str, int]
    draws: int
    crashed: int
    requested: int
    stopped: str
    title: str
    seed: str
    settings: dict[str, str]
    sides: dict[str, str]
    bots: dict[str, str]
    shares: dict[str, Estimate]
    means: dict[str, Estimate]
    lengths: dict[int, int]
    scores: dict[str, dict[int, int]]
    series: dict[str, list[float]]
    openings: list[OpeningChoice]
    notable: dict[str, int]
    crashes: list[Crash]

    @property
    def interrupted(self) -> bool:
        return self.stopped == INTERRUPTED


def winner(game: Played) -> str:
    winners = game.outcome.winners
    return winners[0] if len(winners) == 1 else DRAW


def score_of(side: str) -> str:
    return f"score of {side}"


def workload(game: Played) -> tuple[int, int, int]:
    """Battles, decisions and orders. A decision is one player asked once, for an order or a sheet of them."""
    decisions = sum(game.asked.values()) - game.asked.get(UMPIRE, 0)
    orders = sum(game.orders.values()) - game.orders.get(UMPIRE, 0)
    return game.tallies.get("battles", 0), decisions, orders


def measures(game: Played) -> dict[str, float]:
    turns = game.outcome.turns
    rates = [count / max(1, turns) for count in workload(game)]
    found: dict[str, float] = dict(zip(PACE, [turns, *rates], strict=True))
    found |= {score_of(side): score for side, score in game.outcome.scores.items()}
    return found | {f"{name} a game": count for name, count in game.tallies.items()}


def in_order(sums: Collection[str], sides: dict[str, str]) -> list[str]:
    first = [name for name in (*PACE, *map(score_of, sides)) if name in sums]
    return first + sorted(set(sums) - set(first), key=lambda name: (name.lower(), name))


class Totals:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.wins: Counter[str] = Counter()
        self.sums: dict[str, Sums] = defaultdict(Sums)
        self.lengths: Counter[int] = Counter()
        self.scores: dict[str, Counter[int]] = defaultdict(Counter)
        self.series: dict[str, list[float]] = {}
        self.opened: Counter[tuple[str, str, str]] = Counter()
        self.opened_and_won: Counter[tuple[str, str, str]] = Counter()
        self.first_wins: dict[str, int] = {}
        self.first_of_length: dict[int, int] = {}
        self.crashes: list[Crash] = []
        self.crashed = 0

    def add(self, number: int, game: Ending) -> None:
        if isinstance(game, Crash):
            self.crashed += 1
            self.crashes = [*self.crashes, game][:CRASHES_LISTED]
            return
        self.wins[winner(game)] += 1
        self.first_wins.setdefault(winner(game), number)
        self.lengths[game.outcome.turns] += 1
        self.first_of_length.setdefault(game.outcome.turns, number)
        for side, score in game.outcome.scores.items():
            self.scores[side][score] += 1
        for name, value in measures(game).items():
            self.sums[name].add(value)
        if isinstance(game, Opened):
            self.opened.update(game.openings)
            self.opened_and_won.update(each for each in game.openings if each[0] == winner(game))
        for name, values in game.series.items():
            self.series[name] = [*map(sum, zip_longest(self.series.get(name, ()), values, fillvalue=0))]

    def study(self, seed: str, requested: int, stopped: str) -> Study:
        system, games = self.match.system, self.wins.total()
        sides = system.sides()
        shares = {side: self.wins[side] / games for side in (*sides, DRAW) if games}
        return Study(
            games=games,
            wins={side: self.wins[side] for side in sides},
            draws=self.wins[DRAW],
            crashed=self.crashed,
            requested=requested,
            stopped=stopped,
            title=system.scenario.title,
            seed=seed,
            settings=self.match.settings,
            sides=sides,
            bots={side: player.label for side, player in self.match.players.items()},
            shares={side: Estimate(share, *wilson(share, games)) for side, share in shares.items()},
            means={name: self._mean(name, games) for name in in_order(self.sums, sides)},
            lengths=dict(sorted(self.lengths.items())),
            scores={side: dict(sorted(self.scores[side].items())) for side in sides if side in self.scores},
            series=self._mean_series(),
            openings=[
                OpeningChoice(*key, count, self.opened_and_won[key]) for key, count in self.opened.items()
            ],
            notable=self._notable(sides),
            crashes=self.crashes,
        )

    def _mean(self, name: str, games: int) -> Estimate:
        """A measure's mean. Only a score's interval may go below zero."""
        mean = self.sums[name].mean(games)
        if mean.low is None or name in map(score_of, self.scores):
            return mean
        return Estimate(mean.value, max(mean.low, min(mean.value, 0)), mean.high)

    def _mean_series(self) -> dict[str, list[float]]:
        lasted = [
            sum(games for length, games in self.lengths.items() if max(1, length) >= turn)
            for turn in range(1, max([1, *self.lengths]) + 1)
        ]
        return {
            name: [total / games for total, games in zip_longest(self.series[name], lasted, fillvalue=0)]
            for name in in_order(self.series, {})
        }

    def _notable(self, sides: dict[str, str]) -> dict[str, int]:
        kinds = {side: f"A win for {name}" for side, name in sides.items()} | {DRAW: "A draw"}
        found = {words: self.first_wins[side] for side, words in kinds.items() if side in self.first_wins}
        if len(self.lengths) > 1:
            found["The shortest"] = self.first_of_length[min(self.lengths)]
            found["The longest"] = self.first_of_length[max(self.lengths)]
        return found

"""A playtest's games: each played once, paired by seed with a game of unrestricted play."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from random import Random
from statistics import fmean, pstdev
from typing import NamedTuple

from flagplot.analysis.dispatch import Dispatch
from flagplot.analysis.engines import Engine, EngineFailure
from flagplot.analysis.games import Crash, Ending, Match, Task
from flagplot.analysis.plans import Plan
from flagplot.analysis.playtest.findings import Example, Failure, Measured
from flagplot.analysis.simulation import Runner, Simulation
from flagplot.analysis.statistics import Estimate
from flagplot.analysis.study import Totals, winner
from flagplot.analysis.survey import Observed, Survey, observed, surveyed
from flagplot.kernel.odds import wilson

FAILURES_LISTED = 5


class Setup(NamedTuple):
    """How a game differs from unrestricted play: the sides that have a plan or another bot, and settings."""

    sides: tuple[str, ...] = ()
    plan: Plan = Plan()
    settings: tuple[tuple[str, str], ...] = ()
    bot: str = ""


class Entrant(NamedTuple):
    """A plan, or another kind of `bot`, for one side or, with several, for each of them in turn."""

    sides: tuple[str, ...]
    plan: Plan
    bot: str = ""

    def side(self, number: int) -> str:
        return self.sides[number % len(self.sides)]

    def setup(self, number: int) -> Setup:
        return Setup((self.side(number),), self.plan, bot=self.bot)


UNRESTRICTED = Setup()
Games = list[Observed | None]


class Trials:
    """Plays and caches a playtest's games.

    Searches use the games numbered 1 to `games`. What they find is measured on the `games` after those.
    """

    def __init__(self, simulation: Simulation, sides: Sequence[str], engine: Engine, runner: Runner) -> None:
        self.simulation, self.engine, self.runner = simulation, engine, runner
        self.games, self.system = simulation.games, simulation.match.system
        self.names = self.system.sides()
        self.sides = tuple(sides)
        self.fair = 1 / len(self.names)
        self.totals, self.survey = Totals(simulation.match), Survey()
        self.base: dict[int, Observed] = {}
        self.measured: list[Measured] = []
        self.failures: dict[str, Failure] = {}
        self._results: dict[tuple[Setup, int], Observed | None] = {}
        self._matches: dict[tuple[tuple[str, str], ...], Match] = {(): simulation.match}
        self._lead_weight = 0.0
        self._most_batches = 0

    @property
    def played(self) -> int:
        return len(self._results)

    def rng(self, purpose: str) -> Random:
        return Random(f"{self.simulation.seed}|{purpose}")

    def play_base(self) -> None:
        """Play and survey the unrestricted games."""
        numbers = range(1, self.games + 1)
        tasks = [Task(self.simulation.match, self.simulation.seed, number, surveyed) for number in numbers]

        def keep(index: int, game: Ending) -> None:
            self.totals.add(index + 1, game)
            self._results[UNRESTRICTED, index + 1] = game if isinstance(game, Observed) else None
            if isinstance(game, Observed) and game.survey:
                self.base[index + 1] = game
                self.survey.add(game.survey)

        self._dispatch(tasks, keep)
        games = self.base.values()
        # A plan can keep a game from ever ending.
        self._most_batches = 100 + 10 * max((sum(game.asked.values()) for game in games), default=0)
        leads = [_lead(game, side) for game in games for side in self.names]
        by_score = sum(_lead(game, side) > 0 for game in games for side in game.outcome.winners)
        if leads and pstdev(leads) and 2 * by_score > len(games):
            self._lead_weight = 0.5 / pstdev(leads)

    def match_with(self, settings: tuple[tuple[str, str], ...]) -> Match:
        """The match with some settings changed. Raises FlagplotError if the scenario cannot have them."""
        if settings not in self._matches:
            self._matches[settings] = self.simulation.match_changed(dict(settings))
        return self._matches[settings]

    def match(self, setup: Setup) -> Match:
        match = self.match_with(setup.settings)
        if setup.bot:
            return match.played_by(dict.fromkeys(setup.sides, setup.bot))
        return match.held_to(dict.fromkeys(setup.sides, setup.plan))

    def play(self, wanted: Iterable[tuple[Setup, int]], survey: bool = False) -> Games:
        """Each game, by its setup and number, or None if it crashed."""
        wanted = list(wanted)
        new = [key for key in dict.fromkeys(wanted) if key not in self._results]
        play = surveyed if survey else partial(observed, most_batches=self._most_batches)

        def keep(index: int, game: Ending) -> None:
            self._results[new[index]] = game if isinstance(game, Observed) else None
            if isinstance(game, Crash) and not game.error.startswith("Endless"):
                place = game.error.rpartition("(")[2]
                if len(self.failures) < FAILURES_LISTED:
                    self.failures.setdefault(place, Failure(game.error, self.example(*new[index])))

        self._dispatch([Task(self.match(setup), self.simulation.seed, n, play) for setup, n in new], keep)
        return [self._results[key] for key in wanted]

    def _dispatch(self, tasks: Sequence[Task], keep: Callable[[int, Ending], None]) -> None:
        dispatch = Dispatch(self.engine, lambda place: [tasks[place - 1]], len(tasks), self.runner.stop)
        for place, endings in dispatch:
            keep(place - 1, endings[0])
            for watch in self.runner.watchers:
                watch(self.played, endings)
        if dispatch.stopped:
            raise EngineFailure(dispatch.stopped)

    def example(self, setup: Setup, number: int) -> Example:
        match = self.match(setup)
        bots = {side: player.label for side, player in match.players.items() if player.label != "standard"}
        return Example(number, match.settings, bots)

    def merit(self, game: Observed | None, side: str) -> float:
        """How well a side did. Where high scores win, its lead tells plans apart sooner than wins alone."""
        if game is None:
            return -1
        return (1 if winner(game) == side else 0) + self._lead_weight * _lead(game, side)

    def groups(self) -> list[tuple[str, ...]]:
        """The groups of sides to study: each of two by itself, or more than two together."""
        return [(side,) for side in self.sides] if len(self.sides) <= 2 else [self.sides]

    def who(self, side: str) -> str:
        return self.names.get(side, "A side")

    def measure(self, entrant: Entrant, promising: Callable[[Measured], bool]) -> Measured | None:
        """Play an entrant on fresh seeds, a third at a time for as long as it is promising."""
        found = None
        for third in (1, 2, 3):
            numbers = range(self.games + 1, self.games + 1 + -(-self.games * third // 3))
            games = self.play([(setup, n) for n in numbers for setup in (entrant.setup(n), UNRESTRICTED)])
            won = {
                number: (winner(held) == entrant.side(number), winner(free) == entrant.side(number))
                for number, held, free in zip(numbers, games[::2], games[1::2], strict=True)
                if held and free
            }
            found = self.summary(entrant, won) if won else None
            if not (found and promising(found)):
                break
        if found:
            self.measured.append(found)
        return found

    def summary(self, entrant: Entrant, won: Mapping[int, tuple[bool, bool]]) -> Measured:
        """`won` says, for each game by number, whether the entrant won it and whether the usual bot did."""
        pairs = list(won.values())
        wins, usual = map(sum, zip(*pairs, strict=True))
        # The game to look at is one that the plan overturned, and a win unless the plan is a poor one.
        telling = (True, False) if 2 * wins >= usual else (False, True)
        number = max(won, key=lambda number: (won[number][0] == telling[0], won[number] == telling))
        return Measured(
            plan=entrant.bot or entrant.plan.text,
            side="" if entrant.sides[1:] else entrant.sides[0],
            games=len(pairs),
            wins=wins,
            usual_wins=usual,
            gained=pairs.count((True, False)),
            lost=pairs.count((False, True)),
            share=Estimate(wins / len(pairs), *wilson(wins / len(pairs), len(pairs))),
            game=self.example(entrant.setup(number), number),
        )


def _lead(game: Observed, side: str) -> float:
    scores = game.outcome.scores
    others = [score for other, score in scores.items() if other != side]
    return scores[side] - fmean(others) if others and side in scores else 0

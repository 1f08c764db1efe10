"""Many games between bots."""

import secrets
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field

from flagplot.analysis.cluster import Cluster
from flagplot.analysis.dispatch import Dispatch, ctrl_c_sets
from flagplot.analysis.engines import MOST_WORKERS, Engine, InProcess, Pool, cores
from flagplot.analysis.games import Ending, Match, Task
from flagplot.analysis.odds import Source, as_typed
from flagplot.analysis.players import BotChoice
from flagplot.analysis.study import Study, Totals
from flagplot.analysis.survey import check_plans
from flagplot.files import load_scenario
from flagplot.files.text import fold
from flagplot.files.validation.values import text_of
from flagplot.kernel import FlagplotError

Watcher = Callable[[int, Sequence[Ending]], object]


def simulate(
    scenario: Source,
    games: int,
    *,
    seed: str | int | None = None,
    settings: Mapping[str, object] = {},
    bots: Mapping[str, BotChoice] = {},
    workers: int | None = None,
    scheduler: str | None = None,
) -> Study:
    """Play games between bots, by default on every core. With `workers=0` they are played in this process.

    The same seed gives the same study on any engine. Ctrl-C ends it with what has finished.
    """
    return Simulation(scenario, games, seed, settings, bots).run(Runner(workers, scheduler))


@dataclass(frozen=True)
class Runner:
    """Where games are played, and who follows them.

    Each watcher is given every game's number and its ending under each match. `stop` acts as Ctrl-C.
    """

    workers: int | None = None
    scheduler: str | None = None
    watchers: Sequence[Watcher] = ()
    stop: threading.Event = field(default_factory=threading.Event)

    def engine(self, system: str) -> Engine:
        if self.scheduler is not None:
            if self.workers is not None:
                raise FlagplotError("Give a number of workers or a scheduler, not both.")
            return Cluster(self.scheduler, system)
        if self.workers not in (None, *range(MOST_WORKERS + 1)):
            raise FlagplotError(f"There cannot be {self.workers!r} workers. Choose from 1 to {MOST_WORKERS}.")
        return InProcess() if self.workers == 0 else Pool(self.workers or min(cores(), MOST_WORKERS))


class Simulation:
    """A study that has been checked and not yet played.

    Unless `trusted`, no text is taken for a path, and only Flagplot's own bots may play.
    """

    def __init__(
        self,
        scenario: Source,
        games: int,
        seed: str | int | None = None,
        settings: Mapping[str, object] = {},
        bots: Mapping[str, BotChoice] = {},
        trusted: bool = True,
    ) -> None:
        if not isinstance(games, int) or games < 1:
            raise FlagplotError(f"{games} games cannot be played. Ask for a whole number, at least 1.")
        self.scenario, self.games, self.bots, self.trusted = scenario, games, bots, trusted
        # A new seed is short enough to type again.
        self.seed = secrets.token_hex(4) if seed is None else str(seed).encode(errors="replace").decode()
        self.settings = {name.replace("_", "-"): as_typed(value) for name, value in settings.items()}
        self.match = self.match_with(self.settings)
        check_plans(self.match, self.seed)

    def match_with(self, settings: Mapping[str, object], scenario: Source | None = None) -> Match:
        system = load_scenario(scenario or self.scenario, settings, trusted=self.trusted)
        return Match.of(
            system, {name: text_of(value) for name, value in settings.items()}, self.bots, self.trusted
        )

    def match_changed(self, changes: Mapping[str, str]) -> Match:
        """The match with some settings changed, and the others as they are."""
        changed = set(map(fold, changes))
        kept = {name: value for name, value in self.settings.items() if fold(name) not in changed}
        return self.match_with(kept | dict(changes))

    def run(self, runner: Runner) -> Study:
        return self.run_each([self.match], runner)[0]

    def run_each(self, matches: Sequence[Match], runner: Runner) -> list[Study]:
        """The same games under each match."""
        all_totals = [Totals(match) for match in matches]

        def tasks(number: int) -> list[Task]:
            return [Task(match, self.seed, number) for match in matches]

        with ctrl_c_sets(runner.stop), closing(runner.engine(self.match.system_name)) as engine:
            dispatch = Dispatch(engine, tasks, self.games, runner.stop)
            for number, endings in dispatch:
                for totals, ending in zip(all_totals, endings, strict=True):
                    totals.add(number, ending)
                for watch in runner.watchers:
                    watch(number, endings)
        return [totals.study(self.seed, self.games, dispatch.stopped) for totals in all_totals]

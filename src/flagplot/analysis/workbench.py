"""The workbench's background jobs: in other processes, one study at a time, and within limits."""

import logging
import secrets
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from flagplot.analysis.comparison import Sweep
from flagplot.analysis.engines import MOST_WORKERS, TimedOut, TimedWorker, cores
from flagplot.analysis.games import Ending, Match
from flagplot.analysis.odds import Source
from flagplot.analysis.odds_grids import AxisChoice
from flagplot.analysis.playtest.findings import Finding
from flagplot.analysis.playtest.running import Playtester
from flagplot.analysis.reports.comparisons import comparison_figures, comparison_page
from flagplot.analysis.reports.odds import Answer, answer
from flagplot.analysis.reports.page import Figures, Page
from flagplot.analysis.reports.playtests import playtest_figures, playtest_page
from flagplot.analysis.reports.studies import game_columns, game_row, study_page
from flagplot.analysis.saving import record
from flagplot.analysis.simulation import Runner, Simulation
from flagplot.kernel import FlagplotError

T = TypeVar("T")
Work = Simulation | Sweep | Playtester

MOST_GAMES = 20_000
MOST_CELLS = 400
STUDY_MINUTES = 30
ODDS_SECONDS = 25
SAVE_SECONDS = 300
STUDIES_KEPT = 10
_USE_THE_TERMINAL = "The terminal has no such limit."


class Job:
    """A study under way or finished. `token` is that of the request, which may come twice."""

    def __init__(self, plan: Work, token: str) -> None:
        self.plan, self.token, self.id = plan, token, secrets.token_hex(4)
        self.simulation = plan if isinstance(plan, Simulation) else plan.simulation
        self.matches = plan.matches if isinstance(plan, Sweep) else [self.simulation.match]
        self.ways = ["As it stands", *(plan.labels if isinstance(plan, Sweep) else ())]
        self.title: str = self.simulation.match.system.scenario.title
        self.is_playtest = isinstance(plan, Playtester)
        self.findings: list[Finding] = []
        self.played = 0
        self.page: Page | None = None
        self.figures: Figures = ([], [])
        self.problem = ""
        self.saved: dict[tuple[int, int], Path] = {}
        self.stop = threading.Event()
        self.thread = threading.Thread(target=self._work, daemon=True)

    @property
    def running(self) -> bool:
        return not (self.page or self.problem)

    @property
    def games_in_all(self) -> int:
        return (
            self.plan.budget
            if isinstance(self.plan, Playtester)
            else self.simulation.games * len(self.matches)
        )

    @property
    def progress(self) -> tuple[int, str]:
        """How far it has got, out of its simulation's games, and in words."""
        games = self.simulation.games
        if isinstance(self.plan, Playtester):
            return int(
                games * self.plan.done(self.played)
            ), f"{self.plan.stage}: {self.played:,} games played"
        ways = f", each in {len(self.ways)} ways" if self.ways[1:] else ""
        return self.played, f"{self.played:,} of {games:,} games played{ways}"

    def game(self, way: int, number: int) -> tuple[Match, int]:
        """A game to play again: one of a study's, or in a playtest that of the finding with this number."""
        if isinstance(self.plan, Playtester):
            if not 1 <= number <= len(self.findings):
                raise FlagplotError("The playtest has no such finding.")
            example = self.findings[number - 1].game
            return self.plan.match_of(example), example.number
        if not 1 <= number <= self.simulation.games or not 0 <= way < len(self.matches):
            raise FlagplotError(f"The study has no such game. Choose from 1 to {self.simulation.games:,}.")
        return self.matches[way], number

    def _work(self) -> None:
        limit = threading.Timer(60 * STUDY_MINUTES, self.stop.set)
        limit.daemon = True
        limit.start()
        try:
            self.page = self._play(min(MOST_WORKERS, max(1, cores() - 1)))
        except FlagplotError as error:
            self.problem = str(error)
        except Exception as error:
            logging.getLogger("flagplot").error("A study failed: %r", error, exc_info=error)
            self.problem = "The study failed. Please report the fault."
        finally:
            limit.cancel()

    def _count(self, number: int, endings: Sequence[Ending]) -> None:
        self.played += 1

    def _play(self, workers: int) -> Page:
        runner = Runner(workers, watchers=[self._count], stop=self.stop)
        if isinstance(self.plan, Playtester):
            found = self.plan.run(runner)
            self.findings, self.figures = found.findings, playtest_figures(found)
            return playtest_page(found)
        if isinstance(self.plan, Sweep):
            comparison = self.plan.run(runner)
            self.figures = comparison_figures(comparison)
            return comparison_page(comparison)
        sides, seed = list(self.plan.match.players), self.plan.seed
        self.figures = game_columns(sides), []

        def list_game(number: int, endings: Sequence[Ending]) -> None:
            self.figures[1].append(game_row(seed, number, endings[0], sides))

        return study_page(self.plan.run(replace(runner, watchers=[self._count, list_game])))


class Workbench:
    def __init__(self) -> None:
        self.jobs: dict[str, Job] = {}
        self._odds_worker = TimedWorker()
        self._starting, self._asking, self._saving = threading.Lock(), threading.Lock(), threading.Lock()

    def odds(
        self, name: str, keys: Mapping[str, object], axes: Sequence[AxisChoice], scenario: Source
    ) -> Answer:
        """Work out odds in a process that is kept, with its caches, unless it times out."""
        with self._asking:
            untrusted = partial(answer, trusted=False, most_cells=MOST_CELLS)
            return _within(ODDS_SECONDS, self._odds_worker, untrusted, name, keys, axes, scenario)

    def start(self, plan: Work, token: str) -> Job:
        job = Job(plan, token)
        if (games := job.games_in_all) > MOST_GAMES:
            raise FlagplotError(
                f"That is {games:,} games in all, and this page plays at most {MOST_GAMES:,}. "
                + _USE_THE_TERMINAL
            )
        with self._starting:
            for other in self.jobs.values():
                if other.token == token:
                    return other
            if any(other.running for other in self.jobs.values()):
                raise FlagplotError("Another study is being played. Wait for it, or stop it.")
            self.jobs = dict([*self.jobs.items(), (job.id, job)][-STUDIES_KEPT:])
            job.thread.start()
        return job

    def job(self, id: str) -> Job:
        if found := self.jobs.get(id):
            return found
        raise FlagplotError(
            f"That study is no longer here. The last {STUDIES_KEPT} are kept, until the referee stops."
        )

    def save(self, job: Job, way: int, game: int, new_path: Callable[[], Path]) -> Path:
        """One of a study's games as a campaign file. Asking again gives the same file."""
        match, number = job.game(way, game)
        with self._saving:
            if not ((path := job.saved.get((way, game))) and path.exists()):
                path = job.saved[way, game] = new_path()
                with closing(TimedWorker()) as worker:
                    _within(SAVE_SECONDS, worker, record, match, job.simulation.seed, number, path)
        return path

    def close(self) -> None:
        for job in self.jobs.values():
            job.stop.set()
            job.thread.join()
        self._odds_worker.close()


def _within(seconds: int, worker: TimedWorker, work: Callable[..., T], *args: Any) -> T:
    try:
        return worker.run(seconds, work, *args)
    except TimedOut as error:
        raise FlagplotError(f"{error} {_USE_THE_TERMINAL}") from None

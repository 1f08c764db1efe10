"""Sends games to an engine a few at a time, and yields their endings in the order of their numbers."""

import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager

from flagplot.analysis.engines import Engine, EngineFailure
from flagplot.analysis.games import Ending, Task, play_games

INTERRUPTED = "It was stopped early."
# Long enough to hide the cost of sending it, and short enough for the progress bar.
_RUN_SECONDS = 0.2
_LONGEST_RUN = 250
# Runs for each worker that may wait, finished, behind a slow one. This is what bounds the memory.
_RUNS_AHEAD = 16
# A game is at fault once its worker has died this often with nothing else to do.
_MOST_DEATHS = 3

_Run = Future[tuple[list[list[Ending]], float]]


@contextmanager
def ctrl_c_sets(stop: threading.Event) -> Iterator[None]:
    """Make the first Ctrl-C set an event, so that no game is ever half counted."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return

    def ask(*_: object) -> None:
        stop.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    before = signal.signal(signal.SIGINT, ask)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


class Dispatch:
    """An iterator over the endings of `tasks(1)` to `tasks(games)`.

    If it ends early `stopped` says why, unless it fails before any game.
    """

    def __init__(
        self, engine: Engine, tasks: Callable[[int], Sequence[Task]], games: int, stop: threading.Event
    ) -> None:
        self.engine, self.tasks, self.games, self.stop = engine, tasks, games, stop
        self.stopped = ""
        self._given = 0
        self._length = 1
        self._out: dict[_Run, range] = {}
        self._back: dict[int, list[list[Ending]]] = {}
        self._lost: list[range] = []

    def __iter__(self) -> Iterator[tuple[int, list[Ending]]]:
        following = 1
        try:
            while following <= self.games:
                self._step()
                while run := self._back.pop(following, None):
                    yield from enumerate(run, following)
                    following += len(run)
        except EngineFailure as failure:
            if following == 1 and not self._back and not self.stop.is_set():
                raise
            self.stopped = str(failure)
            for first in sorted(self._back):
                yield from enumerate(self._back[first], first)

    def _step(self) -> None:
        if self._lost and not self._out:
            self._play_alone(self._lost.pop())
            return
        workers = self._worker_count()
        while (
            not self._lost
            and self._given < self.games
            and len(self._out) < 2 * workers
            and len(self._back) < _RUNS_AHEAD * workers
        ):
            # Shorter runs towards the end, so that all workers finish together.
            length = min(self._length, (self.games - self._given) // (3 * workers) + 1)
            numbers = range(self._given + 1, self._given + length + 1)
            self._out[self.engine.submit(play_games, [*map(self.tasks, numbers)])] = numbers
            self._given += length
        wait(self._out, 0.1, FIRST_COMPLETED)
        for run in [run for run in self._out if run.done()]:
            numbers = self._out.pop(run)
            if endings := self._endings(run):
                self._back[numbers.start] = endings
            else:
                self._lost.append(numbers)

    def _worker_count(self) -> int:
        if self.stop.is_set():
            raise EngineFailure(INTERRUPTED)
        return self.engine.worker_count()

    def _endings(self, run: _Run) -> list[list[Ending]] | None:
        """What a finished run gave, or None if its worker died."""
        if run.cancelled():
            raise EngineFailure("The games under way were cancelled.")
        if error := run.exception():
            if self.engine.lost_worker(error):
                return None
            if isinstance(error, EngineFailure):
                raise error
            raise EngineFailure(f"A worker cannot play this game: {error}") from error
        endings, seconds = run.result()
        self._length = max(1, min(_LONGEST_RUN, int(_RUN_SECONDS * len(endings) / (seconds or 1e-6))))
        return endings

    def _alone(self, rows: Sequence[Sequence[Task]]) -> list[list[Ending]] | None:
        run = self.engine.submit(play_games, rows)
        while not run.done():
            self._worker_count()
            wait([run], 0.1)
        return self._endings(run)

    def _play_alone(self, numbers: range) -> None:
        """Play a lost run again with nothing else under way. If it is lost again, halve it."""
        if endings := self._alone([*map(self.tasks, numbers)]):
            self._back[numbers.start] = endings
        elif len(numbers) > 1:
            self._lost += [numbers[len(numbers) // 2 :], numbers[: len(numbers) // 2]]
        else:
            self._back[numbers.start] = [[*map(self._retry_alone, self.tasks(numbers.start))]]

    def _retry_alone(self, task: Task) -> Ending:
        for _ in range(_MOST_DEATHS - 1):
            if endings := self._alone([[task]]):
                return endings[0][0]
        if self._alone([]) is None:
            raise EngineFailure(
                "The workers die before they play anything. In a script, start the study under "
                '`if __name__ == "__main__":`, or give workers=0.'
            )
        return task.crash("Its worker died each time.")

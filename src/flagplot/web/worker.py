"""Work done in a process apart, since Python's threads take turns and orders must not wait for it."""

import logging
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any, TypeVar

import msgspec

from flagplot.analysis.engines import TimedWorker
from flagplot.campaign import SeatAccess
from flagplot.campaign.engine.guard import (
    GuardedSheet,
    load_system,
)
from flagplot.campaign.seats.bots import bot_seed
from flagplot.campaign.seats.hints import Hint, hint_from
from flagplot.kernel import Draft, FlagplotError, Request, registry
from flagplot.kernel.game import bot_of_kind
from flagplot.kernel.registry import AnySystem

T = TypeVar("T")
LONGEST_JOB = 300.0
MOST_WORKERS = 8
# A worker that has been borrowed for so many seconds is not waited for.
_SLOW = 1.5


@cache
def _lower_priority() -> None:
    """Lower this process's priority. Bots only: a backup locks the file, so it must be quick."""
    if sys.platform != "win32":
        os.nice(10)


def _attempt(job: Callable[..., T], *args: Any) -> tuple[T | None, str]:
    """Errors go back as text, since not all of them can be pickled."""
    if not os.environ.get("FLAGPLOT_DEBUG"):
        logging.disable()
    try:
        return job(*args), ""
    except FlagplotError as error:
        return None, str(error)


class Worker(TimedWorker):
    """A process for bots' turns, hints and backups."""

    def do(self, job: Callable[..., Any], *args: Any) -> Any:
        result, problem = self.run(LONGEST_JOB, _attempt, job, *args)
        if problem:
            raise FlagplotError(problem)
        return result

    def think(self, access: SeatAccess, kind: str) -> list[Draft]:
        """A bot's orders. Its process is given the seat's view and the scenario, and never the file."""
        drafts: list[Draft] = self.do(_bot_orders, kind, *_known_to(access))
        return drafts

    def hint(self, access: SeatAccess) -> Hint:
        hint: Hint = self.do(_hint, *_known_to(access))
        return hint


def _known_to(access: SeatAccess) -> tuple[str, bytes, bytes, Request, str]:
    sheet, name = access.blank_sheet(), access.current_rules().name
    scenario, view = msgspec.json.encode(sheet.scenario), msgspec.json.encode(sheet.view)
    return name, scenario, view, sheet.request, bot_seed(access)


class WorkerPool:
    """One worker, and another whenever all are slow, so that one campaign's bot stops no other's."""

    def __init__(self) -> None:
        self._idle: list[Worker] = []
        self._busy_since: dict[Worker, float] = {}
        self._lock, self._queue = threading.Condition(), threading.Lock()
        self._closed = False

    def _may_grow(self) -> bool:
        since = self._busy_since.values()
        return len(since) < MOST_WORKERS and all(time.monotonic() - each > _SLOW for each in since)

    @contextmanager
    def borrow(self) -> Iterator[Worker]:
        # With the queue, a campaign that gives a worker back cannot take it again ahead of one that waits.
        with self._queue, self._lock:
            while not (self._closed or self._idle or self._may_grow()):
                self._lock.wait(0.1)
            if self._closed:
                raise FlagplotError("The referee is stopping.")
            worker = self._idle.pop() if self._idle else Worker()
            self._busy_since[worker] = time.monotonic()
        try:
            yield worker
        finally:
            with self._lock:
                del self._busy_since[worker]
                spares, self._idle = self._idle[1:], [*self._idle[:1], worker]
                self._lock.notify()
            for spare in spares:
                spare.close()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            workers = [*self._idle, *self._busy_since]
        for worker in workers:
            worker.close()


@lru_cache(8)
def _rules(name: str, scenario: bytes) -> AnySystem:
    return load_system(registry.system_named(name), msgspec.json.decode(scenario))


def _bot_orders(
    kind: str, name: str, scenario: bytes, view: bytes, request: Request, seed: str
) -> list[Draft]:
    _lower_priority()
    system = _rules(name, scenario)
    return GuardedSheet.blank(system, view, request).filled_by(bot_of_kind(system, kind), seed)


def _hint(name: str, scenario: bytes, view: bytes, request: Request, seed: str) -> Hint:
    _lower_priority()
    system = _rules(name, scenario)
    return hint_from(system, GuardedSheet.blank(system, view, request), seed)

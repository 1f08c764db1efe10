"""A Dask scheduler's workers as an engine."""

import asyncio
import hashlib
import logging
import os
import pickle
import socket
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from flagplot.analysis.engines import Engine, EngineFailure
from flagplot.kernel import FlagplotError, registry
from flagplot.kernel.words import quoted

T = TypeVar("T")

CONNECT_SECONDS = 10
ANSWER_SECONDS = 30
NO_WORKERS_SECONDS = 60


class Cluster(Engine):
    """A Dask client. Each worker needs this process's Flagplot and rule system; the scheduler does not."""

    def __init__(self, address: str, system: str) -> None:
        try:
            import distributed
        except ImportError:
            raise FlagplotError(
                'A scheduler needs Dask. In Flagplot’s folder, run: pip install ".[cluster]"'
            ) from None
        # Given no address, Dask would start a cluster of its own.
        if not address.strip():
            raise FlagplotError("The scheduler's address is blank. It looks like tcp://HOST:8786.")
        self._dask: Any = distributed
        self._name, self._system = f"The scheduler at {quoted(address)}", system
        self._restore_logs = _silence_logs()
        try:
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            self._restore_logs()
            raise FlagplotError(f"{self._name} cannot be reached: {error}") from error
        self._worker_count, self._counted, self._last_had_workers = 0, -float("inf"), time.monotonic()

    def submit(self, work: Callable[..., T], *args: Any) -> Future[T]:
        # Dask unpickles a task on the scheduler, and a worker that cannot unpickle one shuts down.
        # So the task is only bytes, and to unpickle them is to do the work.
        sealed = pickle.dumps(_Call(_with_same_rules, self._system, _rules_digest(self._system), work, *args))

        # Dask's own executor never finishes a future whose result is lost while it is being fetched.
        async def result() -> T:
            with self._answering():
                task = self._client.submit(pickle.loads, sealed, key=f"flagplot-{uuid.uuid4().hex}")
            try:
                found: T = await task
            except (CancelledError, OSError) as error:
                if task.status == "error":
                    raise
                raise EngineFailure(f"{self._name} has gone, or has dropped the games.") from error
            return found

        with self._answering():
            return asyncio.run_coroutine_threadsafe(result(), self._client.loop.asyncio_loop)

    def worker_count(self) -> int:
        now = time.monotonic()
        if now - self._counted > 1:
            with self._answering():
                self._worker_count = sum(self._client.nthreads(callback_timeout=ANSWER_SECONDS).values())
            self._counted = now
        if self._worker_count:
            self._last_had_workers = now
        elif now - self._last_had_workers > NO_WORKERS_SECONDS:
            raise EngineFailure(f"{self._name} has had no workers for {NO_WORKERS_SECONDS} seconds.")
        return max(1, self._worker_count)

    @contextmanager
    def _answering(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            raise EngineFailure(f"{self._name} has stopped answering.") from error

    def lost_worker(self, error: BaseException) -> bool:
        return isinstance(error, self._dask.KilledWorker)

    def close(self) -> None:
        with suppress(Exception):
            self._client.close(timeout=2)
        self._restore_logs()


def _silence_logs() -> Callable[[], None]:
    """Silence Dask's logs of errors that it recovers from, and return a function that restores them."""
    names = () if os.environ.get("FLAGPLOT_DEBUG") else ("distributed", "distributed.client")
    undo = ExitStack()
    for log in map(logging.getLogger, names):
        undo.callback(log.setLevel, log.level)
        log.setLevel(logging.CRITICAL + 1)
    return undo.close


class _Call:
    def __init__(self, work: Callable[..., object], *args: Any) -> None:
        self.work, self.args = work, args

    def __reduce__(self) -> tuple[Callable[..., object], tuple[Any, ...]]:
        return self.work, self.args


def _with_same_rules(system: str, digest: str, work: Callable[..., T], *args: Any) -> T:
    """Run work only if this worker has the same rules. Dask checks only its own packages' versions."""
    if _rules_digest(system) != digest:
        raise EngineFailure(
            f"The worker on {socket.gethostname()} has another version of Flagplot or of {system}. "
            "Install the same on every machine, and start the workers again."
        )
    return work(*args)


@cache
def _rules_digest(system: str) -> str:
    """A hash of the code that decides a game. A version number would not show a designer's edits."""
    flagplot = Path(__file__).parents[1]
    shared = [flagplot / name for name in ("kernel", "geography", "toolkit", "analysis")]
    packages = [*shared, registry.system_named(system).home()]
    lines = (line for each in packages for path in _modules(each) for line in path.read_bytes().splitlines())
    return hashlib.sha256(b"\n".join(lines)).hexdigest()


def _modules(package: Path) -> Iterator[Path]:
    for path in sorted(package.iterdir(), key=lambda path: path.name):
        if path.suffix == ".py":
            yield path
        elif (path / "__init__.py").exists():
            yield from _modules(path)

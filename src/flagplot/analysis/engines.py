"""The interface of an engine that runs work, and two engines: this process, and a process pool."""

import multiprocessing
import os
import signal
import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from flagplot.kernel import FlagplotError

T = TypeVar("T")

# Windows can wait on no more processes than this.
MOST_WORKERS = 61


class EngineFailure(FlagplotError):
    """No more work can be done."""


class Engine(ABC):
    @abstractmethod
    def submit(self, work: Callable[..., T], *args: Any) -> Future[T]: ...

    @abstractmethod
    def worker_count(self) -> int:
        """The number of workers now. Raises EngineFailure if there will never be any again."""

    def lost_worker(self, error: BaseException) -> bool:
        """Whether work failed because its worker died, so that it can be given out again."""
        return False

    def close(self) -> None:  # noqa: B027
        """Abandon whatever is under way."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class InProcess(Engine):
    """Runs work in the calling process, for a debugger or a profiler."""

    def submit(self, work: Callable[..., T], *args: Any) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(work(*args))
        return future

    def worker_count(self) -> int:
        return 1


class Pool(Engine):
    """Processes on this machine. If the pool is closed, or broken by a death, new work opens another."""

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self._open()

    def _open(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._worker_end, self._parent_end = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(self.workers, context, _start_worker, (self._worker_end,))

    def submit(self, work: Callable[..., T], *args: Any) -> Future[T]:
        with _ctrl_c_held_back():
            try:
                return self._pool.submit(work, *args)
            except (RuntimeError, OSError):
                self.close()
                self._open()
                return self._pool.submit(work, *args)

    def worker_count(self) -> int:
        return self.workers

    def lost_worker(self, error: BaseException) -> bool:
        return isinstance(error, BrokenExecutor)

    def close(self) -> None:
        self._parent_end.close()
        self._pool.shutdown()
        self._worker_end.close()


class TimedOut(FlagplotError):
    """A job took longer than it was allowed, and its process was stopped."""


class TimedWorker:
    """One process, started by its first job, and replaced if it dies or times out."""

    def __init__(self) -> None:
        self._pool: Pool | None = None
        self._lock = threading.Lock()
        self._closed = False

    def run(self, seconds: float, work: Callable[..., T], *args: Any) -> T:
        with self._lock:
            if self._closed:
                raise FlagplotError("The referee is stopping.")
            pool = self._pool = self._pool or Pool(1)
            future = pool.submit(work, *args)
        try:
            return future.result(seconds)
        except TimeoutError:
            with self._lock:
                pool.close()
            raise TimedOut(f"That takes more than {seconds:g} seconds.") from None
        except (BrokenExecutor, CancelledError):
            raise FlagplotError("That was not finished: its process was stopped. Try again.") from None

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._pool:
                self._pool.close()


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Block SIGINT. A worker inherits the block, so Ctrl-C prints no traceback while it is starting."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(parent: Connection) -> None:
    """Leave Ctrl-C and standard output to the parent, and exit when it closes the pipe."""

    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            parent.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    threading.Thread(target=end_with_parent, daemon=True).start()

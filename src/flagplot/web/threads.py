"""The threads that answer requests, shared out so that one campaign can never take them all."""

import threading
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar

from litestar.types import ASGIApp, Receive, Scope, Send

T = TypeVar("T")
THREADS = 512
THREADS_A_CAMPAIGN = 24
_campaign: ContextVar[str] = ContextVar("campaign", default="")


def by_campaign(app: ASGIApp) -> ASGIApp:
    """Middleware that notes which campaign a request is for."""

    async def noted(scope: Scope, receive: Receive, send: Send) -> None:
        named = scope["path_params"]
        _campaign.set(named.get("campaign") or named.get("name") or "")
        await app(scope, receive, send)

    return noted


class FairExecutor(ThreadPoolExecutor):
    """Work beyond a campaign's share waits in that campaign's own queue, as when its file is locked."""

    def __init__(self) -> None:
        super().__init__(THREADS)
        self._queues: dict[str, deque[tuple[Future[Any], Callable[[], Any]]]] = {}
        self._running: Counter[str] = Counter()
        self._queues_lock = threading.Lock()

    def submit(self, fn: Callable[..., T], /, *args: Any, **options: Any) -> Future[T]:
        campaign, future = _campaign.get(), Future[T]()
        with self._queues_lock:
            if self._running[campaign] < THREADS_A_CAMPAIGN:
                super().submit(self._work_through, campaign)
                self._running[campaign] += 1
            self._queues.setdefault(campaign, deque()).append((future, partial(fn, *args, **options)))
        return future

    def _work_through(self, campaign: str) -> None:
        while True:
            with self._queues_lock:
                if not self._queues.get(campaign):
                    self._queues.pop(campaign, None)
                    self._running -= Counter([campaign])
                    return
                future, work = self._queues[campaign].popleft()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work())
                except BaseException as error:
                    future.set_exception(error)

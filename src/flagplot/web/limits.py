"""How much may be sent, and how often. docs/hosting.md states each limit.

Rates are counted by link, since a whole hall may share one address.
"""

import math
import sys
import time
from collections import OrderedDict
from collections.abc import Hashable
from contextlib import suppress
from typing import Any, NamedTuple

from litestar.connection import ASGIConnection
from litestar.handlers import BaseRouteHandler

from flagplot.files.limits import MEGABYTE, TOTAL_BYTES
from flagplot.kernel import FlagplotError

SEAT_BODY = 2 * MEGABYTE
HOST_BODY = TOTAL_BYTES + SEAT_BODY
CAMPAIGN_BODY = 200 * MEGABYTE
FORM_FIELDS = 5000
DEEPEST_JSON = 20
_OPEN_FILES = 10_240
TOO_DEEP = f"That request is nested more than {DEEPEST_JSON} deep, so it cannot be read."
_REMEMBERED = 20_000
_LONGEST_KEY = 64


class Rate(NamedTuple):
    name: str
    a_second: float
    at_once: int


PAGES = Rate("pages", 200, 1000)
NEW_LINKS = Rate("links not seen before", 20, 500)
# A route gets one of these in place of PAGES by `opt=`. With "when", only if its query has that name.
LIGHT = {"rate": Rate("pulses and static files", 400, 8000)}
COSTLY = {"rate": Rate("odds, simulations, audits, downloads and messages", 3, 40)}
HEAVY = {"rate": Rate("uploads and restores", 0.2, 10)}


class TooOften(FlagplotError):
    def __init__(self, seconds: float) -> None:
        self.seconds = math.ceil(seconds)
        super().__init__(f"That is being asked for too often. Try again in {self.seconds} s.")


class Allowances:
    """Token buckets, for the event loop's thread alone. Those longest unused are forgotten."""

    def __init__(self) -> None:
        self._askers: OrderedDict[Hashable, dict[Rate, tuple[float, float]]] = OrderedDict()

    def _spend(self, asker: Hashable, rate: Rate, now: float) -> None:
        buckets = self._askers[asker] = self._askers.pop(asker, {})
        if len(self._askers) > _REMEMBERED:
            self._askers.popitem(last=False)
        left, then = buckets.get(rate, (rate.at_once, now))
        left = min(rate.at_once, left + (now - then) * rate.a_second)
        buckets[rate] = (left - 1 if left >= 1 else left, now)
        if left < 1:
            raise TooOften((1 - left) / rate.a_second)

    def spend(self, address: str, key: str, rate: Rate, now: float) -> None:
        """A link's first use counts against its address, so that making links up gains nothing."""
        if key and key not in self._askers:
            self._spend((address,), NEW_LINKS, now)
        self._spend(key or (address,), rate, now)


def check_depth(data: object) -> None:
    """Refuse JSON that is nested deeper than any order could be."""
    level = [data]
    for _ in range(DEEPEST_JSON):
        nested = (
            each.values() if isinstance(each, dict) else each
            for each in level
            if isinstance(each, dict | list)
        )
        level = [item for each in nested for item in each]
    if level:
        raise FlagplotError(TOO_DEEP)


def allow_more_open_files() -> None:
    """Raise this process's limit as far as it may. macOS starts at 256, and each browser takes six."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        if 0 <= soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def bearer_key(connection: ASGIConnection[Any, Any, Any, Any]) -> str:
    return connection.headers.get("authorization", "").removeprefix("Bearer ").strip()


async def within_rate(connection: ASGIConnection[Any, Any, Any, Any], handler: BaseRouteHandler) -> None:
    rate, when = handler.opt.get("rate", PAGES), handler.opt.get("when")
    if when and when not in connection.query_params:
        rate = PAGES
    key = connection.path_params.get("key") or bearer_key(connection)
    address = connection.client.host if connection.client else ""
    connection.app.state.allowances.spend(address, key[:_LONGEST_KEY], rate, time.monotonic())

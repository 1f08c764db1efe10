"""Charts and tables already drawn. A big page is slow to draw, and an order changes little of it."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import lru_cache

import msgspec

from flagplot.campaign import SeatAccess
from flagplot.campaign.engine.guard import (
    decoded,
)
from flagplot.campaign.errors import RuleFault
from flagplot.display import Panel
from flagplot.kernel.registry import AnySystem

_LETTERS_KEPT = 30_000_000
_ENTRY = 500


class Drawings:
    """Each is found by all that it was drawn from, so no seat can be given what it could not have drawn."""

    def __init__(self) -> None:
        self._kept: OrderedDict[Hashable, str] = OrderedDict()
        self._letters = 0
        self._lock = threading.Lock()

    def of(self, rules: Hashable, data: object, draw: Callable[[], str]) -> str:
        key = rules, hashlib.sha256(msgspec.json.encode(data, enc_hook=repr)).digest()
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
                return self._kept[key]
        drawn = draw()
        with self._lock:
            if key not in self._kept:
                self._kept[key] = drawn
                self._letters += len(drawn) + _ENTRY
            while self._letters > _LETTERS_KEPT:
                self._letters -= len(self._kept.popitem(last=False)[1]) + _ENTRY
        return drawn


DRAWINGS = Drawings()


@lru_cache(64)
def _presented(system: AnySystem, view: bytes) -> Sequence[Panel]:
    return tuple(system.present(decoded(view, system.View)))


def panels_of(access: SeatAccess) -> Sequence[Panel]:
    """The seat's panels, which change only with its view."""
    if system := access.rules():
        # After a fault, `access.panels` lists the recorded values instead.
        with suppress(RuleFault):
            return _presented(system, bytes(access.briefing().view))
    return access.panels()

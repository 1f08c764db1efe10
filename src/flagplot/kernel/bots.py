"""The `Bot` protocol, a `Plan`, and the random bot, which can play any system."""

from dataclasses import dataclass
from random import Random
from typing import Any, Protocol

from flagplot.kernel.forms.sheet import Sheet

_TRIES = 200


class Bot(Protocol):
    def play(self, sheet: Sheet[Any], rng: Random) -> None:
        """Write orders on the sheet, which has the seat's view, the request and the scenario.

        A bot remembers nothing between calls, and takes all its chance from `rng`. If it writes no
        order where one is needed, the default is given.
        """


@dataclass(frozen=True)
class Plan:
    """A way to play, for an `Expert` to try. `why` is a sentence for a player who asks for a hint."""

    why: str
    bot: Bot


class RandomBot:
    """Answers each question at random. Only a `rash` one gives reckless orders, such as scuttling."""

    def __init__(self, rash: bool = False) -> None:
        self.rash = rash

    def play(self, sheet: Sheet[Any], rng: Random) -> None:
        if sheet.request.sheet:
            for _ in range(sheet.request.usual):
                sheet.offer_random(rng, rash=self.rash)
        else:
            for _ in range(_TRIES):
                if sheet.offer_random(rng, rash=self.rash):
                    return

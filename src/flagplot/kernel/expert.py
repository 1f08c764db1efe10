"""The `expert` bot: what a system supplies, so that the search can play its game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any, Generic

from flagplot.kernel.bots import Plan
from flagplot.kernel.forms.sheet import Request, Sheet
from flagplot.kernel.system import UMPIRE, S, System, V


class Expert(ABC, Generic[S, V]):
    """A bot that tries plans in imagined worlds, through the real rules, and gives the best one's orders.

    In each trial the plan's bot plays on for the seat's side, and the standard bot for every other.
    Like any bot it remembers nothing between calls, and takes all its chance from `rng`. It leaves the
    umpire's requests to the standard bot.
    """

    def __init__(self, system: System[Any, S, V]) -> None:
        self.system = system

    @abstractmethod
    def plans(self, view: V, request: Request, rng: Random) -> Sequence[Plan]:
        """A handful of ways to play from here. The first is followed unless another proves better."""

    @abstractmethod
    def imagine(self, view: V, request: Request, rng: Random) -> S:
        """A whole state in which the seat has this view and this request, with all that is hidden guessed.

        It may share parts with the view, since it is copied before it is played.
        """

    @abstractmethod
    def far_enough(self, view: V, state: S) -> bool:
        """Whether a trial that began at `view` can stop and be judged. The game's end stops it too."""

    @abstractmethod
    def worth(self, state: S, seat: str) -> float:
        """How well a seat stands where a trial stopped, on any scale. More is better."""

    @abstractmethod
    def budget(self, view: V, request: Request) -> int:
        """The most work for this request: one for each sheet and each order written in a trial.

        With 0 the first plan is followed untried.
        """

    def play(self, sheet: Sheet[V], rng: Random) -> None:
        if sheet.request.seat == UMPIRE:
            self.system.bot().play(sheet, rng)
        else:
            # Odds and standard bots never need it.
            from flagplot.kernel.search import Search

            Search(self, sheet, rng).write()

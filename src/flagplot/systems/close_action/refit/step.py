"""What the steps between battles have in common."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from flagplot import kernel as k
from flagplot.systems.close_action.club import Club, Night
from flagplot.systems.close_action.state import Fleet, State
from flagplot.systems.close_action.view import View


class Step(ABC):
    """A step that one fleet takes. If nobody is asked, it is carried out at once with no orders."""

    kind: ClassVar[str]
    title: ClassVar[str]
    rule: ClassVar[str]
    sheet: ClassVar[bool] = False

    def __init__(self, club: Club) -> None:
        self.club = club

    @abstractmethod
    def deciders(self, state: State, fleet: Fleet) -> list[str]:
        """The seats that have something to decide."""

    @abstractmethod
    def advice(self, fleet: Fleet, seat: str) -> str: ...

    @abstractmethod
    def form(self, view: View, ask: k.Ask) -> Any: ...

    @abstractmethod
    def resolve(self, night: Night, fleet: Fleet, orders: Mapping[str, Sequence[Any]]) -> None:
        """`orders` are those of this fleet's seats."""

    def requests(self, state: State, fleet: Fleet) -> list[k.Request]:
        """CA17: a fleet's requests are a party, so that they do not wait for the enemy's.

        An override may leave nothing to decide in a step already begun. The admiral then closes it.
        """
        return [
            k.Request(
                seat,
                self.kind,
                self.title,
                self.rule,
                self.sheet,
                advice=self.advice(fleet, seat),
                party=fleet.side,
            )
            for seat in self.deciders(state, fleet) or [state.admiral(fleet.side).id]
        ]


def lines_of(orders: Mapping[str, Sequence[Any]]) -> list[Any]:
    return [line for lines in orders.values() for line in lines]

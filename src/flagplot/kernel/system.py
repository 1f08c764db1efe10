"""The interface of a rule system."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, get_args, get_origin

from msgspec import Struct

from flagplot.display import Backdrop, Panel, Printout
from flagplot.kernel import scenario as scenarios
from flagplot.kernel.bots import Bot, RandomBot
from flagplot.kernel.forms.ask import Ask
from flagplot.kernel.forms.fields import Draft
from flagplot.kernel.forms.sheet import Request
from flagplot.kernel.mistakes import Mistake
from flagplot.kernel.odds import Calculator, Result
from flagplot.kernel.table import Audience, Table

if TYPE_CHECKING:
    from flagplot.kernel.expert import Expert

C = TypeVar("C", bound=scenarios.Scenario)
S = TypeVar("S")
V = TypeVar("V")

# `disturb(state, seat, rng)` alters what a seat may not know.
Disturb = Callable[[S, str, Random], None]

UMPIRE = "umpire"
SPECTATOR = "spectator"
# People type these to name an audience, so no seat or side may have one for its id.
RESERVED_IDS = frozenset({UMPIRE, SPECTATOR, "everyone"})


class Seat(Struct, frozen=True):
    """Somebody who gives orders. Seats and sides share one set of ids."""

    id: str
    name: str
    side: str = ""
    role: str = ""

    def hears(self, audience: Audience) -> bool:
        return self.id == UMPIRE or "*" in audience or self.id in audience or self.side in audience


UMPIRE_SEAT = Seat(UMPIRE, "Umpire")
SPECTATOR_SEAT = Seat(SPECTATOR, "Spectator")


class Outcome(Struct, frozen=True):
    """How a game ended. Anything but exactly one winning side is a draw. `turns` is its length."""

    winners: tuple[str, ...]
    text: str
    scores: dict[str, int]
    turns: int


@dataclass(frozen=True)
class Override(Generic[S]):
    """Something the umpire may do outside the rules.

    `act` asks its questions, changes the copy of the state it is given, and says what it did in a sentence.
    With `takes_table` it is also given `table=`, for reports and rolls. See `flagplot.toolkit.Overrides`.
    """

    name: str
    title: str
    act: Callable[..., str]
    takes_table: bool = False

    def carry_out(self, state: S, ask: Ask, table: Table) -> str:
        return self.act(state, ask, table=table) if self.takes_table else self.act(state, ask)


class System(ABC, Generic[C, S, V]):
    """A game's rules, bound to one scenario. An instance keeps nothing else but caches of the scenario.

    Subclass it as `System[Scenario, State, View]`. The last two are Structs of plain JSON data: no sets, and
    only strings as keys.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    credit: ClassVar[str] = ""
    Scenario: ClassVar[type[scenarios.Scenario]]
    State: ClassVar[type]
    View: ClassVar[type]
    version: ClassVar[int] = 1
    """Raise it, and extend `upgrade`, whenever stored scenarios, states or views would no longer do."""
    calculators: ClassVar[Sequence[Calculator]] = ()
    open_roll_call: ClassVar[bool] = False
    """Whether the projector may show who has not ordered yet."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        for base in vars(cls).get("__orig_bases__", ()):
            if get_origin(base) is System:
                cls.Scenario, cls.State, cls.View = get_args(base)

    def __init__(self, scenario: C) -> None:
        self.scenario = scenario

    @property
    def public_scenario(self) -> C:
        """The scenario without its `secret` parts. Sheets, bots and seats' pages get this one."""
        return self.__public_scenario

    @cached_property
    def __public_scenario(self) -> C:
        return scenarios.public_part(self.scenario)

    @classmethod
    def home(cls) -> Path:
        """The folder that holds `rules.md` and `scenarios/`."""
        return Path(inspect.getfile(cls)).parent

    def without_umpire(self) -> Self:
        """The system with which to begin a campaign that has no umpire. Its scenario is the one stored."""
        return self

    # The game

    @abstractmethod
    def sides(self) -> dict[str, str]:
        """Each side's id and name."""

    def seats(self, state: S) -> list[Seat]:
        """The players' seats, which everyone may know. By default, one a side."""
        return [Seat(side, name, side) for side, name in self.sides().items()]

    @abstractmethod
    def setup(self, table: Table) -> S: ...

    @abstractmethod
    def date(self, state: S) -> str:
        """The game's time, in words. It dates reports and fixes dice, so it never returns to an old value."""

    def turn_number(self, state: S) -> int | None:
        """The turn being played, from 1, for studies' series. By default each new date is a turn."""
        return None

    @abstractmethod
    def waiting(self, state: S) -> Sequence[Request] | Outcome:
        """The next batch: at least one request, and at most one a seat. The umpire may have one."""

    @abstractmethod
    def view(self, state: S, seat: str) -> V:
        """What a seat knows, built up from nothing. UMPIRE knows all; SPECTATOR, what everyone does."""

    @abstractmethod
    def form(self, view: V, request: Request, ask: Ask) -> Any:
        """Ask for one order and return it, or raise a Refusal. No other code decides what is legal."""

    @abstractmethod
    def resolve(self, state: S, orders: Mapping[str, Sequence[Any]], table: Table) -> None:
        """Carry out a whole batch, changing the state in place, until somebody has a decision again.

        `orders` has each request's seat, in the batch's order, with what its form returned.
        """

    def asleep(self, state: S, seat: str) -> bool:
        """While true, the seat's view and date stand still and its reports and rolls are held back."""
        return False

    def view_after_orders(self, view: V, orders: Sequence[Any]) -> V:
        """The view that a seat keeps if it falls asleep as its orders resolve. It may be changed in place.

        Enter the orders in it, so that they do not look lost. It must learn nothing else.
        """
        return view

    def invariants(self, state: S) -> Iterable[str]:
        """A sentence for each thing that should never be so, and is."""
        return ()

    def check(self) -> Iterable[Mistake]:
        """The scenario's mistakes of meaning."""
        return ()

    def bot(self) -> Bot:
        """The `standard` bot."""
        return RandomBot()

    def expert(self) -> "Expert[S, V] | None":
        """The `expert` bot, if the system has one. It is asked for often, so making it must be quick."""
        return None

    def overrides(self) -> Sequence[Override[S]]:
        return ()

    @classmethod
    def upgrade(cls, version: int, scenario: dict[str, Any], state: dict[str, Any]) -> None:
        """Change stored data in place from `version` to the next."""
        raise NotImplementedError(f"{cls.name} has no upgrade from version {version}")

    # What people see

    @abstractmethod
    def present(self, view: V) -> Sequence[Panel]: ...

    def order_against(self, view: V, request: Request, draft: Draft, counter: str) -> Draft | None:
        """The order meant by a click on another side's counter, known by its key, while `draft` is written.

        It should be an attack, by whatever `draft` has in hand, and the form then checks it. Raise a Refusal
        to say why there is none. With None, the click picks the highlighted place under the counter, or else
        starts the counter's own draft.
        """
        return None

    def rule_figures(self) -> Mapping[str, object]:
        """What each `{name}` in `rules.md` stands for in this scenario. Everyone may read them."""
        return {}

    def backdrop(self, name: str) -> Backdrop:
        """The map that a Chart names. Return the same object each time, so that it is drawn once."""
        raise KeyError(name)

    def overview(self) -> Sequence[Panel]:
        """The scenario's maps and tables, before any game."""
        return ()

    def printouts(self, view: V) -> Sequence[Printout]:
        """Paper beyond the briefing and the state of play, such as ship sheets and decks."""
        return ()

    # Secrets, declared apart from `view` so that the conformance suite can hold it to them

    def secrets(self) -> Mapping[str, Disturb[S]]:
        """For each kind of secret, `disturb(state, seat, rng)`, which alters what that seat may not know.

        It leaves a valid state, and does nothing where there is no such secret now.
        """
        return {}

    def reveals(self, before: S, after: S, seat: str) -> bool:
        """Whether the rules let a seat learn anything of others' orders, rolls or secrets in one resolution.

        Where this is false, the suite demands that none of those make any difference to what the seat gets.
        """
        return True

    def conceals(self, state: S, order: Any, seat: str) -> bool:
        """Whether the rules hide another's order from a seat, for a game in which every batch reveals some.

        Given only such orders, a seat whose view is unchanged by them must hear nothing of them either.
        """
        return False

    def fight_result(self, before: S, after: S, order: Any, tallies: Mapping[str, int]) -> Result | None:
        """What came of an order resolved by itself, for the suite to hold to the odds that its form shows.

        Give None where those odds rest on something that was not so. An empty outcome is not compared,
        and nor is a party that is left out.
        """
        return None

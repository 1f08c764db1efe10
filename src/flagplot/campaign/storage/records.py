"""What the journal stores. These shapes are the file format: see docs/file-format.md before changing one."""

from dataclasses import dataclass
from typing import Literal

import msgspec
from msgspec import Struct

from flagplot.campaign.errors import Stale
from flagplot.campaign.storage.patch import Patch
from flagplot.campaign.storage.views import Views
from flagplot.kernel import UMPIRE, Audience, Die, Draft, Face, Outcome, Refusal, Request, Seat
from flagplot.kernel.sources import roll_key
from flagplot.kernel.system import SPECTATOR_SEAT
from flagplot.kernel.table import Call

Weight = Literal["alert", "yours", "other"]
# The priority of a game's outcome, which is above any that a rule gives.
VERDICT = 10


class Thrown(Struct, frozen=True, omit_defaults=True):
    """A roll as its audience reads it. `target` is the faces that give this outcome."""

    purpose: str
    actor: str
    name: str
    die: str
    face: Face
    origin: str
    outcome: str
    target: str
    chance: str
    side: str = ""
    luck: tuple[float, float, float] | None = None


class Event(Struct, frozen=True, omit_defaults=True):
    """A line of a log. A `notice` is about the campaign itself, so no rewind strikes it out.

    `alert` and `about` give it a weight for each hearer. They may name a hidden actor, so no seat gets them.
    `side` is the one side that was told a report, if only one was. That is for the umpire alone.
    """

    kind: Literal["report", "roll", "order", "ruling", "notice"]
    date: str
    text: str
    rule: str = ""
    lines: tuple[str, ...] = ()
    places: tuple[str, ...] = ()
    chore: str = ""
    roll: Thrown | None = None
    alert: Audience = ()
    about: Audience = ()
    side: str = ""
    priority: int = 0

    def weight_for(self, seat: Seat) -> Weight:
        names = {"*", seat.id, seat.side}
        if self.kind == "ruling" or names.intersection(self.alert):
            return "alert"
        return "other" if self.about and seat.side and not names.intersection(self.about) else "yours"


def keyed_rolls(events: list[Event], rolls: list[tuple[int, str, int]]) -> dict[str, Thrown]:
    """The rolls of an entry, by `roll_key`."""
    return {roll_key(key, roll.die): roll for index, key, _ in rolls if (roll := events[index].roll)}


class Sealed(Struct, frozen=True):
    """A seat's orders, awaiting the rest of their batch. `by` gave them, if not the seat's holder."""

    drafts: list[Draft]
    texts: list[str]
    by: str = ""


class Wanted(Struct, frozen=True):
    """A real roll that the batch is waiting for."""

    seat: str
    call: Call


class Play(Struct):
    """All of a position but the game's state and the views. docs/file-format.md explains each field."""

    version: int
    scenario: str
    sides: dict[str, str]
    seats: list[Seat] = []
    batch: int = 0
    turns: int = 0
    requests: list[Request] = []
    outcome: Outcome | None = None
    dates: dict[str, str] = {}
    asked: dict[str, int] = {}
    sealed: dict[str, Sealed] = {}
    held: dict[str, list[Event]] = {}
    resigned: list[str] = []
    thrown: dict[str, int] = {}
    typed: dict[str, Face] = {}
    waived: list[str] = []
    wanted: Wanted | None = None
    struck: list[tuple[int, int]] = []
    carried: dict[str, int] = {}
    # A rewind carries these forward.
    rewinds: int = 0
    commitments: list[str] = []
    revealed: int = 0

    @property
    def readers(self) -> list[Seat]:
        return [*self.seats, SPECTATOR_SEAT]

    @property
    def awaited(self) -> list[str]:
        """The seats that play is waiting for."""
        if self.wanted:
            return [self.wanted.seat]
        return [request.seat for request in self.requests if request.seat not in self.sealed]

    def batch_of(self, seat: str) -> int:
        """The batch in which a seat's request was made. Another party may have gone on since."""
        return self.carried.get(seat, self.batch)

    def name_of(self, seat: str) -> str:
        return next(each.name for each in self.readers if each.id == seat)

    def request_of(self, seat: str) -> Request | None:
        return next((request for request in self.requests if request.seat == seat), None)

    def open_request(self, seat: str) -> Request:
        if self.outcome:
            raise Stale("The campaign is over.")
        if request := self.request_of(seat):
            return request
        error = Stale if seat in self.asked else Refusal
        raise error(f"Nothing is wanted of {self.name_of(seat)} just now.")

    def turn_of(self, seat: str) -> str:
        """A token that changes whenever a seat's request does, and counts nothing that is others'."""
        return f"{self.rewinds}.{self.asked.get(seat, 0)}"

    def is_struck(self, entry: int) -> bool:
        return any(first <= entry <= last for first, last in self.struck)


@dataclass(frozen=True)
class Position:
    """A campaign at one moment. The state and the views are JSON."""

    play: Play
    state: bytes
    views: Views

    def parts(self) -> dict[str, bytes]:
        return {"play": msgspec.json.encode(self.play), "state": self.state, **self.views.parts}

    @classmethod
    def of(cls, parts: dict[str, bytes]) -> "Position":
        return cls(msgspec.json.decode(parts["play"], type=Play), parts["state"], Views(parts))


class _Action(Struct, frozen=True, tag_field="act", tag=str.lower):
    pass


class Begin(_Action, frozen=True):
    """The first entry.

    With `host`, there is no umpire: the host plays that seat and sees no more than it does.
    """

    system: str
    title: str
    practice: bool
    host: str = ""

    @property
    def host_seat(self) -> str:
        return self.host or UMPIRE


class Order(_Action, frozen=True):
    seat: str
    request: str
    batch: int
    date: str
    sealed: Sealed


class Withdraw(_Action, frozen=True):
    seat: str
    batch: int


class Throw(_Action, frozen=True):
    """A real roll typed in or, with no face, left to the referee."""

    seat: str
    face: Face | None


class Ruling(_Action, frozen=True):
    """An override, or with no `name` an announcement."""

    name: str
    draft: Draft
    reason: str
    audience: Audience


class Notify(_Action, frozen=True):
    text: str


class Resign(_Action, frozen=True):
    seat: str


class Rewind(_Action, frozen=True):
    to: int
    reason: str
    new_dice: bool


class Upgrade(_Action, frozen=True):
    version: int


Action = Begin | Order | Withdraw | Throw | Ruling | Notify | Resign | Rewind | Upgrade


class Entry(Struct, frozen=True, omit_defaults=True):
    """One act and all that came of it.

    `heard` gives each seat's events by index. `rolls` gives, for each roll, its event's index, its key and
    its die's index in `dice`. `secret` is the index of the dice's secret. `patches` is by part.
    `moved` lists the seats whose views changed, where views are shared and so the patches do not show it.
    """

    at: str
    action: Action
    events: list[Event]
    heard: dict[str, list[int]]
    secret: int
    dice: list[Die]
    rolls: list[tuple[int, str, int]]
    patches: dict[str, Patch]
    moved: list[str] | None = None

"""The seat-scoped interface: all that one seat may read and do. Pages and the terminal go through it."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct

from flagplot.campaign.campaign import Campaign
from flagplot.campaign.engine.event_recorder import Change, roll_title
from flagplot.campaign.engine.referee import Referee, RuleFault, blank_sheet, faults_contained
from flagplot.campaign.hosting import clock
from flagplot.campaign.seats.fallback_view import fallback_panels
from flagplot.campaign.seats.lookup import find_seat
from flagplot.campaign.storage.journal import digest
from flagplot.campaign.storage.records import Event, Position
from flagplot.campaign.storage.store import CampaignFileError
from flagplot.display import Panel, Printout
from flagplot.kernel import (
    SPECTATOR,
    UMPIRE,
    Draft,
    Face,
    FlagplotError,
    Outcome,
    Refusal,
    Request,
    Seat,
    Sheet,
)
from flagplot.kernel.chance import span
from flagplot.kernel.forms.sheet import BadLine
from flagplot.kernel.registry import AnySystem, MissingSystem


class Stale(Refusal):
    """An order written for a request that has since been resolved or rewound."""


def refusal_of(bad: Sequence[BadLine]) -> Refusal:
    """One refusal for all of a text's bad lines. It has the kind and the rule of the last."""
    *others, last = bad
    reasons = [*(f"{line.text}: {line.problem}" for line in others), f"{last.text}: {last.refusal.reason}"]
    return type(last.refusal)("\n".join(reasons), last.refusal.rule)


class RollWanted(Struct, frozen=True):
    """A real roll that a seat is asked for. `token` keeps a stale page from answering the next one."""

    title: str
    die: str
    faces: str
    legend: str
    token: str


class Briefing(Struct, frozen=True):
    """Where a seat stands. `sealed` is the text of the orders it has given, or null if it has given none."""

    seat: Seat
    date: str
    request: Request | None
    sealed: list[str] | None
    roll: RollWanted | None
    outcome: Outcome | None
    view: Any


class Logged(Struct, frozen=True, omit_defaults=True):
    """An event by the seat's own count. Only the umpire's log has `entry`, which counts others' acts."""

    number: int
    event: Event
    struck: bool = False
    entry: int | None = None


class SeatAccess:
    """`by` names whoever is acting, if that is not the seat's own holder."""

    def __init__(self, campaign: Campaign, seat: str, *, by: str = "") -> None:
        self.campaign, self.by = campaign, by
        self.seat = find_seat(campaign.play.readers, seat)
        self.id = self.seat.id

    def _position(self, at: int | None) -> Position:
        position = self.campaign.position if at is None else self.campaign.journal.position_at(at)
        if self.id not in position.views:
            raise FlagplotError(f"{self.seat.name} had no seat at that time.")
        return position

    def briefing(self, *, at: int | None = None) -> Briefing:
        """Where the seat stands now, or stood after an entry."""
        position = self._position(at)
        play = position.play
        sealed, roll = play.sealed.get(self.id), None
        if play.wanted and self.id in (play.wanted.seat, UMPIRE):
            call = play.wanted.call
            title = roll_title(call.purpose, call.actor, call.name)
            token = digest(f"{play.rewinds}|{call.key}")[:12]
            roll = RollWanted(title, call.die.name, span(call.die.possible), call.legend, token)
        return Briefing(
            self.seat,
            play.dates[self.id],
            play.request_of(self.id),
            sealed.texts if sealed else None,
            roll,
            play.outcome,
            msgspec.Raw(position.views[self.id]),
        )

    def view(self, *, at: int | None = None) -> Any:
        """What the seat knows, as plain data in the rule system's own shape."""
        return msgspec.json.decode(self._position(at).views[self.id])

    @property
    def turn(self) -> str:
        """Changes with the seat's request. An act that is given an old one is refused."""
        return self.campaign.play.turn_of(self.id)

    def rules(self, at: int | None = None) -> AnySystem | None:
        """The rules that can show a stored view, if they are installed."""
        try:
            return self.campaign.system_for(self._position(at).play)
        except (MissingSystem, CampaignFileError, RuleFault):
            return None

    def panels(self, *, at: int | None = None) -> Sequence[Panel]:
        """The view as panels. Where the rules cannot show it, the recorded values are shown plainly."""
        view = self._position(at).views[self.id]
        if system := self.rules(at):
            try:
                with faults_contained():
                    return system.present(msgspec.json.decode(view, type=system.View))
            except RuleFault:
                pass
        return fallback_panels(self.view(at=at))

    def printouts(self) -> Sequence[Printout]:
        system = self.campaign.ready()
        with faults_contained():
            return system.printouts(
                msgspec.json.decode(self._position(None).views[self.id], type=system.View)
            )

    @property
    def events_heard(self) -> int:
        return self.campaign.journal.events_heard(self.id)

    def log(self, *, after: int = 0, upto: int | None = None) -> list[Logged]:
        """The seat's events, by its own numbers."""
        play = self.campaign.play
        numbered = self.id == UMPIRE
        return [
            Logged(
                number, event, event.kind != "notice" and play.is_struck(entry), entry if numbered else None
            )
            for number, entry, event in self.campaign.journal.heard(self.id, after, upto)
        ]

    def moments(self) -> list[tuple[int, int]]:
        """The entries that changed this seat's view and still stand, each with the events heard by then.

        Show a player their places in this list, never the entries' numbers.
        """
        play = self.campaign.play
        return [moment for moment in self.campaign.journal.moments(self.id) if not play.is_struck(moment[0])]

    def clock(self) -> clock.Clock | None:
        """The clock, for a seat that it is running against. Its restarts would betray secret turns."""
        found, play = clock.read(self.campaign.store), self.campaign.play
        running = found.on and not play.outcome
        return found if running and (play.request_of(self.id) or self.sees_roll_call) else None

    @property
    def sees_roll_call(self) -> bool:
        """Whether the seat may know who has yet to order."""
        if self.id == SPECTATOR and (system := self.rules()):
            return system.open_roll_call
        return self.id == UMPIRE

    def blank_sheet(self) -> Sheet[Any]:
        system = self.campaign.ready()
        position = self.campaign.position
        request = position.play.open_request(self.id)
        with faults_contained():
            return blank_sheet(system, position, request)

    def check_turn(self, turn: str | None) -> None:
        if turn is not None and turn != self.turn:
            raise Stale("The game has moved on since that was written, so it was not taken.")

    def submit(self, orders: str | Sequence[Draft], *, turn: str | None = None) -> None:
        """Seal orders, given as text or as drafts. With none, the default. One bad order refuses them all."""

        def seal(referee: Referee) -> Change:
            self.check_turn(turn)
            sheet = referee.blank_sheet(self.id)
            if not isinstance(orders, str):
                for draft in orders:
                    sheet.add(draft)
            elif bad := sheet.add_text(orders):
                raise refusal_of(bad)
            self.campaign.store.put_record(f"draft:{self.id}", None)
            return referee.seal(sheet, self.by)

        self.campaign.act(seal)

    def withdraw(self, *, turn: str | None = None) -> None:
        """Take back sealed orders that have not been resolved."""
        with self.campaign.store.writing():
            self.check_turn(turn)
            self.campaign.act(lambda referee: referee.withdraw(self.id))

    def roll(self, face: Face | None = None, *, token: str | None = None, rest: bool = False) -> None:
        """Give the wanted roll. With no face the referee makes it, and with `rest` the turn's others."""

        def throw(referee: Referee) -> Change:
            asked, wanted = self.briefing().roll, referee.play.wanted
            if not asked or not wanted:
                raise Refusal(f"No roll is wanted of {self.seat.name} just now.")
            if token not in (None, asked.token):
                raise Stale("That roll has been made already. Here is the next.")
            return referee.throw(None if face is None else wanted.call.die.read(str(face)), rest)

        self.campaign.act(throw)

    def resign(self) -> None:
        """Leave the seat to a bot or, if only one side is then left, concede."""
        if not self.seat.side:
            raise Refusal("Only a player can resign.")
        self.campaign.act(lambda referee: referee.resign(self.id))

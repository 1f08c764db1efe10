"""The seat boundary: all that one seat may read and do. Nothing public here leads to the campaign."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from flagplot.campaign.campaign import Campaign
from flagplot.campaign.engine.event_recorder import Change, roll_title
from flagplot.campaign.engine.guard import (
    GuardedSheet,
    decoded,
)
from flagplot.campaign.engine.referee import Referee, blank_sheet
from flagplot.campaign.errors import Forbidden, RuleFault, Stale
from flagplot.campaign.hosting import clock
from flagplot.campaign.hosting.clock import Clock
from flagplot.campaign.seats.counters_to_move import Moves, counters_to_move
from flagplot.campaign.seats.drafts import Drafts
from flagplot.campaign.seats.fallback_view import fallback_panels
from flagplot.campaign.seats.hints import Hints
from flagplot.campaign.seats.lookup import find_seat
from flagplot.campaign.seats.messages import Messages
from flagplot.campaign.seats.read_marks import ReadMarks
from flagplot.campaign.seats.rewind_votes import RewindVotes
from flagplot.campaign.storage.journal import Heard, digest
from flagplot.campaign.storage.records import Event, Position, Weight
from flagplot.campaign.storage.store import CampaignFileError
from flagplot.campaign.storage.verify import Audit, verify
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
)
from flagplot.kernel.chance import span
from flagplot.kernel.forms.sheet import BadLine
from flagplot.kernel.registry import AnySystem, MissingSystem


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
    """An event, numbered as its seat heard it.

    Only the umpire's log has `entry`, which counts others' acts.
    """

    number: int
    event: Event
    struck: bool = False
    entry: int | None = None
    weight: Weight = "yours"


class Progress(Struct, frozen=True):
    """A line of the roll call: how far a seat has got with its orders. "changed" is since sending them."""

    seat: Seat
    title: str
    standing: Literal["nothing sent", "drafting", "passed", "sent", "changed"]
    bot: bool


class About(Struct, frozen=True):
    """What every seat may know of a campaign. `seats` ends with the spectators'."""

    title: str
    practice: bool
    umpired: bool
    sides: dict[str, str]
    seats: list[Seat]


class SeatAccess:
    """One seat's way into a campaign. `by` names whoever is acting, if that is not the seat's own holder."""

    def __init__(self, campaign: Campaign, seat: str, *, by: str = "") -> None:
        self._campaign, self.by = campaign, by
        self.seat = find_seat(campaign.play.readers, seat)
        self.id = self.seat.id
        self.drafts = Drafts(campaign, self)
        self.hints = Hints(campaign, self)
        self.messages = Messages(campaign, self)
        self.marks = ReadMarks(campaign, self)
        self.votes = RewindVotes(campaign, self)

    @property
    def about(self) -> About:
        begun, play = self._campaign.beginning, self._campaign.play
        return About(begun.title, begun.practice, not begun.host, dict(play.sides), play.readers)

    @property
    def shares_umpiring(self) -> bool:
        """Whether this is a player with no umpire, who may set the clock and vote on rewinds."""
        return bool(self._campaign.beginning.host and self.seat.side)

    @property
    def sees_everything(self) -> bool:
        """Whether the seat may see all secrets: the umpire always, and everyone once the game is over."""
        return self.id == UMPIRE or self._campaign.play.outcome is not None

    def through(self, seat: str) -> "SeatAccess":
        """Another seat's access, to read from."""
        if seat != self.id and not self.sees_everything:
            raise Forbidden("Others' views are shown once the game is over.")
        return SeatAccess(self._campaign, seat)

    def _position(self, at: int | None) -> Position:
        position = self._campaign.position if at is None else self._campaign.journal.position_at(at)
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
        """A token that changes with the seat's request. An act that is given an old one is refused."""
        return self._campaign.play.turn_of(self.id)

    def rules(self, at: int | None = None) -> AnySystem | None:
        """The rules that can show a stored view, if they are installed."""
        try:
            return self._campaign.system_for(self._position(at).play)
        except (MissingSystem, CampaignFileError, RuleFault):
            return None

    def current_rules(self) -> AnySystem:
        """The rules to play on with. Raises if they are not installed."""
        return self._campaign.ready()

    def panels(self, *, at: int | None = None) -> Sequence[Panel]:
        """The view as panels. Where the rules cannot show it, the recorded values are shown plainly."""
        view = self._position(at).views[self.id]
        if system := self.rules(at):
            try:
                return system.present(decoded(view, system.View))
            except RuleFault:
                pass
        return fallback_panels(self.view(at=at))

    def printouts(self) -> Sequence[Printout]:
        system = self.current_rules()
        return system.printouts(decoded(self._position(None).views[self.id], system.View))

    def counters_to_move(self, back: int = 1) -> Moves:
        return counters_to_move(self._campaign, self.id, back)

    def dice_secrets(self) -> tuple[list[str], list[str]]:
        """The hashes of the dice's secrets, and those of the secrets that have been revealed."""
        play = self._campaign.play
        return list(play.commitments), self._campaign.secrets()[: play.revealed]

    def audit(self) -> Audit | None:
        """The whole file checked, for a seat that may know its count of entries."""
        return verify(self._campaign) if self.sees_everything else None

    @property
    def events_heard(self) -> int:
        return self._campaign.journal.events_heard(self.id)

    def log(self, *, after: int = 0, upto: int | None = None) -> list[Logged]:
        """The seat's events, by its own numbers."""
        return self._logged(self._campaign.journal.heard(self.id, after, upto))

    def standing_log(self, after: int, upto: int) -> list[Logged]:
        """As `log`, without reading the entries that a rewind has set aside, or their notices."""
        campaign = self._campaign
        return self._logged(campaign.journal.heard(self.id, after, upto, campaign.play.is_struck))

    def _logged(self, heard: list[Heard]) -> list[Logged]:
        play = self._campaign.play
        numbered = self.id == UMPIRE
        return [
            Logged(
                number,
                replace(event, alert=(), about=(), side=event.side if numbered else ""),
                event.kind != "notice" and play.is_struck(entry),
                entry if numbered else None,
                event.weight_for(self.seat),
            )
            for number, entry, event in heard
        ]

    def moments(self) -> list[tuple[int, int]]:
        """The entries that changed this seat's view and still stand, each with the events heard by then.

        Show a player their places in this list, never the entries' numbers.
        """
        play = self._campaign.play
        return [moment for moment in self._campaign.journal.moments(self.id) if not play.is_struck(moment[0])]

    def heard_by(self, entry: int) -> int:
        """How many events the seat had heard by an entry."""
        return self._campaign.journal.events_heard(self.id, entry)

    def clock(self) -> Clock | None:
        """The clock, for a seat that it is running against. Its restarts would betray secret turns."""
        found, play = clock.read(self._campaign.store), self._campaign.play
        running = found.on and not play.outcome
        return found if running and (play.request_of(self.id) or self.sees_roll_call) else None

    @property
    def sees_roll_call(self) -> bool:
        """Whether the seat may know who has yet to order."""
        if self.id == SPECTATOR and (system := self.rules()):
            return system.open_roll_call
        return self.id == UMPIRE

    def set_clock(self, change: Callable[[Clock], tuple[Clock, str]]) -> None:
        """Change the clock. `change` gives the new one and a sentence, which is logged if a player acts."""
        if self.id != UMPIRE and not self.shares_umpiring:
            raise Forbidden("The clock is the umpire's.")
        store = self._campaign.store
        with store.writing():
            changed, told = change(clock.read(store))
            if changed.forfeit and self.id != UMPIRE:
                raise Forbidden("With no umpire, a deadline forfeits nothing.")
            clock.write(store, changed)
            if self.id != UMPIRE:
                self._campaign.notify(f"{self.seat.name} {told}.")

    def roll_call(self) -> list[Progress]:
        """How far each seat in the batch has got, if this seat may know."""
        play, bots = self._campaign.play, self._campaign.bots
        requests = play.requests if self.sees_roll_call else []
        return [
            SeatAccess(self._campaign, each.seat)._progress(each.title, each.seat in bots)
            for each in requests
        ]

    def _progress(self, title: str, bot: bool) -> Progress:
        if self.drafts.changes():
            return Progress(self.seat, title, "changed", bot)
        if sealed := self._campaign.play.sealed.get(self.id):
            return Progress(self.seat, title, "sent" if sealed.drafts else "passed", bot)
        return Progress(self.seat, title, "drafting" if self.drafts.stored() else "nothing sent", bot)

    def waiting_for(self) -> list[str]:
        """Whom a seat with nothing to do is waiting for, by name, if the rules let everyone know."""
        play, system = self._campaign.play, self.rules()
        known = self.id == UMPIRE or (system and system.open_roll_call)
        return [play.name_of(seat) for seat in play.awaited] if known and self.id not in play.awaited else []

    @property
    def can_order(self) -> bool:
        """Whether orders are wanted of the seat, and can still be changed."""
        play = self._campaign.play
        return play.request_of(self.id) is not None and not play.wanted

    def blank_sheet(self) -> GuardedSheet:
        system, position = self.current_rules(), self._campaign.position
        return blank_sheet(system, position, position.play.open_request(self.id))

    def order_against(self, draft: Draft, counter: str) -> Draft | None:
        """What the rules make of a click on another side's counter."""
        sheet = self.blank_sheet()
        return self.current_rules().order_against(sheet.view, sheet.request, draft, counter)

    def check_turn(self, turn: str | None) -> None:
        if turn is not None and (turn != self.turn or not self._campaign.play.request_of(self.id)):
            raise Stale("The game has moved on since that was written, so it was not taken.")

    def read_orders(self, orders: str | Sequence[Draft], turn: str | None = None) -> Sequence[Draft]:
        """Orders as drafts. Reading a text can be slow, so call it outside any write."""
        if not isinstance(orders, str):
            return orders
        self.check_turn(turn)
        sheet = self.blank_sheet()
        if bad := sheet.add_text(orders):
            raise refusal_of(bad)
        return [line.draft for line in sheet.lines]

    def submit(self, orders: str | Sequence[Draft], *, turn: str | None = None) -> None:
        """Seal orders, given as text or as drafts. With none, the default. One bad order refuses them all."""
        drafts = self.read_orders(orders, turn)

        def seal(referee: Referee) -> Change:
            self.check_turn(turn)
            sheet = referee.blank_sheet(self.id)
            for draft in drafts:
                sheet.add(draft)
            self._campaign.store.put_record(f"draft:{self.id}", None)
            change = referee.seal(sheet, self.by)
            if referee.play.wanted or referee.play.batch != self._campaign.play.batch:
                self._warn_of_unsent_changes(referee)
            return change

        self._campaign.act(seal)

    def _warn_of_unsent_changes(self, referee: Referee) -> None:
        """Warn the seats whose drafts changed after sending, now that it is too late to send again."""
        for seat in self._campaign.play.sealed:
            if changes := SeatAccess(self._campaign, seat).drafts.changes():
                text = "Your orders went as they were sent. These later changes were not sent in time."
                referee.warn_seat(seat, text, changes)
                self._campaign.store.put_record(f"draft:{seat}", None)

    def withdraw(self, *, turn: str | None = None) -> None:
        """Take back sealed orders that have not been resolved."""
        with self._campaign.store.writing():
            self.check_turn(turn)
            self._campaign.act(lambda referee: referee.withdraw(self.id))

    def roll(self, face: Face | None = None, *, token: str | None = None, rest: bool = False) -> None:
        """Give the wanted roll. With no face the referee makes it, and with `rest` the turn's others."""

        def throw(referee: Referee) -> Change:
            asked, wanted = self.briefing().roll, referee.play.wanted
            if not asked or not wanted:
                error = Refusal if token is None else Stale
                raise error(f"No roll is wanted of {self.seat.name} just now.")
            if token not in (None, asked.token):
                raise Stale("That roll has been made already. Here is the next.")
            return referee.throw(None if face is None else wanted.call.die.read(str(face)), rest)

        self._campaign.act(throw)

    def resign(self) -> None:
        """Leave the seat to a bot or, if only one side is then left, concede."""
        if not self.seat.side:
            raise Refusal("Only a player can resign.")
        self._campaign.act(lambda referee: referee.resign(self.id))

"""The referee works out one act on a copy of a position. It reads and writes no file."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from flagplot.campaign.engine.event_recorder import Change, EventRecorder
from flagplot.campaign.engine.guard import (
    GuardedSheet,
    decoded,
    guard_methods,
)
from flagplot.campaign.errors import Stale
from flagplot.campaign.storage.records import (
    VERDICT,
    Action,
    Begin,
    Event,
    Order,
    Play,
    Position,
    Resign,
    Ruling,
    Sealed,
    Throw,
    Wanted,
    Withdraw,
)
from flagplot.campaign.storage.revealed import REVEALED
from flagplot.campaign.storage.views import Views
from flagplot.kernel import (
    EVERYONE,
    UMPIRE,
    Audience,
    Draft,
    Face,
    Outcome,
    Refusal,
    Request,
    Sheet,
    Table,
    nearest,
)
from flagplot.kernel.chance import FastChance
from flagplot.kernel.forms.sheet import due
from flagplot.kernel.game import Game, copy_of
from flagplot.kernel.registry import AnySystem
from flagplot.kernel.sources import RollNeeded, TypedDice, roll_key
from flagplot.kernel.system import UMPIRE_SEAT
from flagplot.kernel.table import Call, Faces, RecordingTable, Report, Roll


@dataclass(frozen=True)
class Dice:
    """Where rolls come from. `thrower` names the seat that rolls a real die for a call, if any does."""

    faces: Faces
    secrets: Sequence[str]
    thrower: Callable[[Call], str | None] = lambda call: None


def blank_sheet(system: AnySystem, position: Position, request: Request) -> GuardedSheet:
    return GuardedSheet.blank(system, position.views[request.seat], request)


def fill(sheet: Sheet[Any], drafts: Sequence[Draft]) -> list[tuple[int, str]]:
    """Add the drafts that stand, and give the index and the problem of each that does not."""
    fallen = []
    for index, draft in enumerate(drafts):
        try:
            sheet.add(draft)
        except Refusal as refusal:
            fallen.append((index, str(refusal)))
    return fallen


def sealed_from(sheet: Sheet[Any], by: str) -> Sealed:
    return Sealed([line.draft for line in sheet.lines], [line.text for line in sheet.lines], by)


def override_sheet(system: AnySystem, state: Any, name: str, table: Table | None = None) -> Sheet[Any]:
    """A sheet whose one order carries out an override on `state`, and is the sentence that tells of it.

    Without a table it is a trial, which reports nothing and leaves the campaign's dice alone.
    """
    overrides = {each.name: each for each in system.overrides()}
    if name not in overrides:
        raise Refusal(f"There is no override called “{name}”. {nearest(name, overrides)}")
    request = Request(UMPIRE, name, overrides[name].title)
    act, used = overrides[name].carry_out, table or Table(FastChance(""))
    return GuardedSheet(lambda view, _, ask: act(view, ask, used), state, request, system.scenario)


@guard_methods
class Referee:
    """Applies one act to a copy of the position. It returns the Change to append, or raises."""

    def __init__(self, system: AnySystem, position: Position, dice: Dice) -> None:
        self.system, self.dice = system, dice
        self.play: Play = copy_of(position.play)
        self.state_json, self.views = position.state, position.views
        self.recorder = EventRecorder(self.play)

    @property
    def position(self) -> Position:
        return Position(self.play, self.state_json, self.views)

    def state(self) -> Any:
        return msgspec.json.decode(self.state_json, type=self.system.State)

    def done(self, action: Action) -> Change:
        return Change(action, self.position, self.recorder)

    def _tell_seat(self, seat: str, text: str, lines: Sequence[str] = ()) -> None:
        self.recorder.tell((seat,), Event("order", self.play.dates[seat], text, lines=tuple(lines)))

    def warn_seat(self, seat: str, text: str, lines: Sequence[str] = ()) -> None:
        """Warn a seat. It is a ruling, so that it shows among the seat's latest reports."""
        self.recorder.tell((seat,), Event("ruling", self.play.dates[seat], text, lines=tuple(lines)))

    def begin(self, action: Begin) -> Change:
        table = RecordingTable(self.dice.faces)
        game = Game(self.system, table)
        self.play.seats = game.seats
        practice = " This is a practice game: its dice come from a chosen seed." if action.practice else ""
        text = f"The campaign begins. The hash of the dice's secret is {self.play.commitments[0]}.{practice}"
        self.recorder.tell(EVERYONE, Event("notice", "Start", text))
        self.settle(game.state, table.record, new_batch=True)
        return self.done(action)

    def _open_request(self, seat: str) -> Request:
        request = self.play.open_request(seat)
        if self.play.wanted:
            raise Stale("The dice are being rolled, so these orders can no longer be changed.")
        return request

    def blank_sheet(self, seat: str) -> Sheet[Any]:
        return blank_sheet(self.system, self.position, self._open_request(seat))

    def seal(self, sheet: Sheet[Any], by: str = "") -> Change:
        """Take a seat's orders, in place of any it gave before, and resolve the batch if it is now whole."""
        seat = sheet.request.seat
        request = self._open_request(seat)
        sheet.add_default()
        sealed = self.play.sealed[seat] = sealed_from(sheet, by)
        action = Order(seat, request.kind, self.play.batch_of(seat), self.play.dates[seat], sealed)
        given = f"{self.play.name_of(seat)} {'orders' if sheet.lines else 'passes'}"
        self._tell_seat(
            seat,
            f"{given}{f' (by {by})' if by else ''}: {request.title}.",
            [line.words for line in sheet.lines],
        )
        self._resolve_if_whole()
        return self.done(action)

    def withdraw(self, seat: str) -> Change:
        self._open_request(seat)
        if not self.play.sealed.pop(seat, None):
            raise Refusal("There are no orders to take back.")
        self._tell_seat(seat, f"{self.play.name_of(seat)} takes back the orders.")
        return self.done(Withdraw(seat, self.play.batch_of(seat)))

    def throw(self, face: Face | None, rest: bool = False) -> Change:
        """Take the wanted roll. The referee rolls it if there is no face, and with `rest` the others."""
        wanted = self.play.wanted
        assert wanted
        if face is not None:
            self.play.typed[roll_key(wanted.call.key, wanted.call.die.name)] = face
        if face is None or rest:
            self.play.waived.append(wanted.seat if rest else wanted.call.key)
        self._resolve_if_whole()
        return self.done(Throw(wanted.seat, face))

    def resign(self, seat: str) -> Change:
        if self.play.outcome or seat in self.play.resigned or seat == UMPIRE:
            raise Refusal("There is no game for this seat to resign.")
        self.play.resigned.append(seat)
        text = f"{self.play.name_of(seat)} resigns."
        if not self._conceded():
            text += " A bot takes the seat."
        self.recorder.tell(EVERYONE, Event("ruling", "", text))
        self.settle(self.state())
        return self.done(Resign(seat))

    def apply_override(self, name: str, draft: Draft, reason: str, audience: Audience) -> Change:
        """Carry out an override or, with no name, make an announcement."""
        if not name:
            self.recorder.tell(audience, Event("ruling", "", f"The umpire announces: {reason}"))
            return self.done(Ruling(name, {}, reason, audience))
        if self.play.revealed == len(self.play.commitments):
            raise Refusal("The campaign is over. Rewind it first.")
        if self.play.wanted:
            raise Refusal("The dice are being rolled. Finish the rolls first.")
        table = RecordingTable(self.dice.faces, self.play.thrown)
        sheet = override_sheet(self.system, Game(self.system, table, self.state()).state, name, table)
        sheet.add(draft)
        if broken := self._newly_broken(sheet.view):
            raise Refusal(f"That would break the game: {broken}")
        self.play.seats = [UMPIRE_SEAT, *self.system.seats(sheet.view)]
        self.recorder.tell(
            audience, Event("ruling", "", f"The umpire rules: {sheet.orders[0]} Reason: “{reason}”.")
        )
        self.play.thrown = table.thrown_today()
        self.revise(sheet.view, table.record)
        return self.done(Ruling(name, sheet.lines[0].draft, reason, audience))

    def revise(self, state: Any, record: Sequence[Report | Roll] = ()) -> None:
        """Take a state that was changed outside the rules, and keep the sealed orders that still stand."""
        self.settle(state, record)
        self._standing_orders()
        self._resolve_if_whole()

    def _newly_broken(self, state: Any) -> str:
        broken = list(self.system.invariants(state))
        before = set(self.system.invariants(self.state())) if broken and self.state_json else set()
        return " ".join(each for each in broken if each not in before)

    def _standing_orders(self) -> dict[str, list[Any]]:
        """The sealed orders, put through today's form. A seat is told of any that no longer stand."""
        # Not their sheets, each of which holds a whole view.
        orders = {}
        for request in self.play.requests:
            if sealed := self.play.sealed.get(request.seat):
                sheet = blank_sheet(self.system, self.position, request)
                if fallen := fill(sheet, sealed.drafts):
                    lines = [f"{sealed.texts[index]}: {problem}" for index, problem in fallen]
                    self.warn_seat(request.seat, "These orders no longer stand.", lines)
                    self.play.sealed[request.seat] = sealed_from(sheet, sealed.by)
                if sheet.complete:
                    orders[request.seat] = sheet.orders
                else:
                    del self.play.sealed[request.seat]
        return orders

    def _thrower(self, call: Call) -> str | None:
        seat = self.dice.thrower(call)
        return None if seat in self.play.waived or call.key in self.play.waived else seat

    def _resolve_if_whole(self) -> None:
        play = self.play
        play.wanted = None
        if not due(play.requests, play.sealed):
            return
        standing = self._standing_orders()
        orders = {request.seat: standing[request.seat] for request in due(play.requests, standing)}
        if not orders:
            return
        table = RecordingTable(TypedDice(play.typed, self._thrower, self.dice.faces), play.thrown)
        game = Game(self.system, table, self.state())
        try:
            self.system.resolve(game.state, orders, table)
        except RollNeeded as needed:
            play.wanted = Wanted(needed.seat, needed.call)
            return
        except Refusal as refusal:
            # Its words come from the whole state, so they are not for the seat that ordered last.
            raise RuntimeError(f"resolve refused: {refusal}") from refusal
        if broken := self._newly_broken(game.state):
            raise RuntimeError(broken)
        for item in table.record:
            if isinstance(item, Roll):
                play.typed.pop(roll_key(item.call.key, item.call.die.name), None)
        play.sealed = {seat: sealed for seat, sealed in play.sealed.items() if seat not in orders}
        play.waived, play.thrown = [], table.thrown_today()
        self.settle(game.state, table.record, new_batch=True, given=orders)

    def _conceded(self) -> Outcome | None:
        fighting = {seat.side for seat in self.play.seats if seat.side and seat.id not in self.play.resigned}
        if not self.play.resigned or len(fighting) != 1:
            return None
        [side] = fighting
        return Outcome((side,), f"Victory by resignation: {self.play.sides[side]}.", {}, 0)

    def settle(
        self,
        state: Any,
        record: Sequence[Report | Roll] = (),
        new_batch: bool = False,
        given: Mapping[str, Sequence[Any]] = {},
    ) -> None:
        """Store a state, ask what it wants, and bring every seat that is awake up to date."""
        play, system = self.play, self.system
        self.state_json = msgspec.json.encode(state)
        # Read back, so that a state that could not be opened again is never stored.
        state = self.state()
        play.seats = [UMPIRE_SEAT, *system.seats(state)]
        waiting = self._conceded() or system.waiting(state)
        ended = isinstance(waiting, Outcome) and waiting != play.outcome
        self._ask(waiting, new_batch, system.date(state), given)
        asleep = [
            seat.id
            for seat in play.readers
            if not play.outcome
            and seat.id in self.views
            and seat.id != UMPIRE
            and system.asleep(state, seat.id)
        ]
        for seat in play.readers:
            if seat.id not in asleep:
                self.recorder.wake(seat.id)
                play.dates[seat.id] = system.date(state)
        old, encode = dict[str, bytes](), msgspec.json.encode
        for sleeper in asleep:
            old[sleeper] = self.views[sleeper]
            if sleeper in given:
                old[sleeper] = encode(
                    system.view_after_orders(decoded(old[sleeper], system.View), given[sleeper])
                )
        self.views = Views.of(
            (seat.id, seat.side, old[seat.id] if seat.id in asleep else encode(system.view(state, seat.id)))
            for seat in play.readers
        )
        for item in record:
            self.recorder.note(item, asleep)
        if ended and play.outcome:
            self.recorder.tell(
                EVERYONE, Event("report", system.date(state), play.outcome.text, priority=VERDICT)
            )
            play.revealed = len(play.commitments)
            self.recorder.tell(EVERYONE, Event("notice", "", REVEALED, lines=tuple(self.dice.secrets)))

    def _ask(
        self, waiting: Sequence[Request] | Outcome, new_batch: bool, date: str, resolved: Collection[str]
    ) -> None:
        play = self.play
        last = {request.seat: request.kind for request in play.requests}
        # The requests of a party that was not ready go on as they were, in the same turn.
        pending = {seat: kind for seat, kind in last.items() if resolved and seat not in resolved}
        before = pending if new_batch else last
        play.outcome, play.requests = (waiting, []) if isinstance(waiting, Outcome) else (None, list(waiting))
        now = {request.seat: request.kind for request in play.requests}
        # One seat that gives its orders one at a time, on one date, is still taking the same turn.
        going_on = len(now) == 1 and now == last and date == play.dates.get(UMPIRE)
        if new_batch:
            play.carried = {seat: play.batch_of(seat) for seat in pending}
            play.batch += 1
            play.turns += 0 if going_on or pending else 1
        if play.outcome:
            play.wanted = None
        for seat in before | now:
            if before.get(seat) != now.get(seat):
                play.asked[seat] = play.asked.get(seat, 0) + 1
                if play.sealed.pop(seat, None) and not play.outcome:
                    self.warn_seat(seat, "The orders given are no longer wanted.")

"""The umpire's access: a seat's, with the whole campaign and the powers over the turn under way."""

from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from flagplot.campaign.campaign import Campaign
from flagplot.campaign.engine.guard import (
    decoded,
)
from flagplot.campaign.engine.referee import override_sheet
from flagplot.campaign.errors import Stale
from flagplot.campaign.hosting.arrangements import DICE_MODES, dice_mode
from flagplot.campaign.seats.access import SeatAccess
from flagplot.campaign.seats.lookup import audience_of, checked_reason, find_seat
from flagplot.kernel import UMPIRE, Draft, Outcome, Refusal, Seat, Sheet
from flagplot.kernel.game import bot_of_kind


@dataclass(frozen=True)
class Forced:
    """What a late seat gives if the turn is resolved now: its draft, or else the default.

    `left_out` has the draft's lines that cannot be taken, each with the cause.
    """

    seat: Seat
    from_draft: bool
    drafts: list[Draft]
    words: list[str]
    left_out: list[str]


@dataclass(frozen=True)
class Forecast:
    """Where resolving the turn now would lead."""

    late: list[Forced]
    date: str
    awaited: list[str]
    outcome: Outcome | None


def _forced(access: SeatAccess) -> Forced:
    work = access.drafts.working()
    sheet, paper = work.sheet, work.paper
    left_out = [f"{paper.lines[at].text}: {problem}" for at, problem in work.problems.items()]
    if paper.form and not sheet.offer((step := sheet.step(paper.form)).draft):
        left_out.append(f"The order being written: {step.problem or 'it is not finished.'}")
    from_draft = bool(sheet.lines)
    sheet.add_default()
    lines = sheet.lines
    return Forced(
        access.seat, from_draft, [each.draft for each in lines], [each.words for each in lines], left_out
    )


class UmpireAccess(SeatAccess):
    """The umpire's access to a campaign. Each use of a power is an entry in the journal."""

    def __init__(self, campaign: Campaign, *, by: str = "") -> None:
        super().__init__(campaign, UMPIRE, by=by)
        self.campaign = campaign

    @property
    def roller(self) -> str:
        """The name of the seat whose real roll is wanted, if one is."""
        play = self.campaign.play
        return play.name_of(play.wanted.seat) if play.wanted else ""

    @property
    def batch_token(self) -> str:
        return f"{self.campaign.play.rewinds}.{self.campaign.play.batch}"

    def _late(self) -> list[Forced]:
        play = self.campaign.play
        if play.outcome:
            raise Refusal("The campaign is over.")
        if play.wanted:
            raise Refusal("Every order is in. A roll is wanted now.")
        late = [
            each.seat
            for each in self.roll_call()
            if each.seat.side and each.standing not in ("sent", "passed")
        ]
        if not late:
            raise Refusal("No player is late. What is wanted now is the umpire's own to give.")
        # Those who have sent something go first, or the turn would resolve before their changes were in.
        late.sort(key=lambda seat: seat.id not in play.sealed)
        return [_forced(SeatAccess(self.campaign, seat.id)) for seat in late]

    def force(self, token: str | None = None, by: str = "the umpire") -> list[Forced]:
        """Resolve the batch now. A late player gives the good lines of its draft, or its default."""
        with self.campaign.store.writing():
            if token not in (None, self.batch_token):
                raise Stale("That turn has been resolved already.")
            late = self._late()
            for each in late:
                how = f"{by}, from the unsent draft" if each.from_draft else f"{by}, as the default"
                SeatAccess(self.campaign, each.seat.id, by=how).submit(each.drafts)
            for each in late:
                if each.left_out:
                    text = f"The turn was resolved by {by}. This much of your draft could not be taken."
                    self.campaign.notify(text, (each.seat.id,), each.left_out, alert=True)
            return late

    def forecast(self) -> Forecast:
        """What `force` would do, tried on a copy."""
        with self.campaign.fork() as trial:
            late, play = UmpireAccess(trial).force(), trial.play
            return Forecast(
                late, play.dates[UMPIRE], [play.name_of(seat) for seat in play.awaited], play.outcome
            )

    def override_form(self, name: str) -> Sheet[Any]:
        """A sheet for one try at an override, on a copy of the state."""
        system = self.campaign.ready()
        return override_sheet(system, decoded(self.campaign.position.state, system.State), name)

    def override(self, name: str, draft: Draft, reason: str, audience: list[str]) -> None:
        reason, told = checked_reason(reason), audience_of(self.campaign.play, audience)
        self.campaign.act(lambda referee: referee.apply_override(name, draft, reason, told))

    def announce(self, text: str, audience: list[str]) -> None:
        text, told = checked_reason(text, "The announcement"), audience_of(self.campaign.play, audience)
        self.campaign.act(lambda referee: referee.apply_override("", {}, text, told))

    def seat_bot(self, seat: str, kind: str | None, *, keep_orders: bool = True) -> None:
        """Put a bot in a seat or, with None, give the seat back to a person.

        Without `keep_orders`, the seat's sealed orders are taken back, and the bot gives its own.
        """
        with self.campaign.store.writing():
            found, arrangements = find_seat(self.campaign.play.seats, seat), self.campaign.arrangements
            if not kind and found.id in self.campaign.play.resigned:
                raise Refusal(f"{found.name} has resigned. Only a rewind gives the seat back to a person.")
            if kind == arrangements.bots.get(found.id):
                return
            if kind:
                bot_of_kind(self.campaign.ready(), kind)
                arrangements.bots[found.id] = kind
                if not keep_orders and found.id in self.campaign.play.sealed:
                    SeatAccess(self.campaign, found.id).withdraw()
            else:
                del arrangements.bots[found.id]
            self.campaign.store.put_record("arrangements", arrangements)
            change = f"the {kind} bot takes the seat" if kind else "a person takes the seat back"
            self.campaign.notify(f"{found.name}: {change}.")

    def allow_hints(self, allowed: bool) -> None:
        with self.campaign.store.writing():
            if allowed != self.campaign.arrangements.hints:
                self.campaign.store.put_record(
                    "arrangements", replace(self.campaign.arrangements, hints=allowed)
                )
                self.campaign.notify(f"From now on hints are {'allowed' if allowed else 'forbidden'}.")

    def set_dice(self, mode: str) -> None:
        with self.campaign.store.writing():
            chosen = dice_mode(mode)
            if chosen != self.campaign.arrangements.dice:
                self.campaign.store.put_record(
                    "arrangements", replace(self.campaign.arrangements, dice=chosen)
                )
                self.campaign.notify(f"From now on: {DICE_MODES[chosen].lower()}.")

"""The umpire's access: a seat's, with the whole campaign and the powers over the turn under way."""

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
from flagplot.kernel import UMPIRE, Draft, Refusal, Sheet
from flagplot.kernel.game import bot_of_kind


class UmpireAccess(SeatAccess):
    """Each use of a power is an entry in the journal."""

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

    def force(self, token: str | None = None, by: str = "the umpire") -> None:
        """Resolve the batch now. A late player gives the good lines of its draft, or its default."""
        with self.campaign.store.writing():
            if token not in (None, self.batch_token):
                raise Stale("That turn has been resolved already.")
            if self.campaign.play.outcome:
                raise Refusal("The campaign is over.")
            if self.campaign.play.wanted:
                raise Refusal("Every order is in. A roll is wanted now.")
            late = [
                each.seat
                for each in self.campaign.play.requests
                if each.seat not in (*self.campaign.play.sealed, UMPIRE)
            ]
            if not late:
                raise Refusal("No player is late. What is wanted now is the umpire's own to give.")
            for seat in late:
                work = SeatAccess(self.campaign, seat).drafts.working()
                if work.paper.form:
                    work.sheet.offer(work.sheet.step(work.paper.form).draft)
                lines = work.sheet.lines
                how = f"{by}, from the unsent draft" if lines else f"{by}, as the default"
                SeatAccess(self.campaign, seat, by=how).submit([line.draft for line in lines])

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

    def seat_bot(self, seat: str, kind: str | None) -> None:
        """Put a bot in a seat or, with None, give the seat back to a person."""
        with self.campaign.store.writing():
            found, arrangements = find_seat(self.campaign.play.seats, seat), self.campaign.arrangements
            if not kind and found.id in self.campaign.play.resigned:
                raise Refusal(f"{found.name} has resigned. Only a rewind gives the seat back to a person.")
            if kind == arrangements.bots.get(found.id):
                return
            if kind:
                bot_of_kind(self.campaign.ready(), kind)
                arrangements.bots[found.id] = kind
            else:
                del arrangements.bots[found.id]
            self.campaign.store.put_record("arrangements", arrangements)
            self.campaign.notify(
                f"{found.name}: {f'a {kind} bot takes the seat' if kind else 'a person takes the seat back'}."
            )

    def set_dice(self, mode: str) -> None:
        with self.campaign.store.writing():
            chosen = dice_mode(mode)
            if chosen != self.campaign.arrangements.dice:
                self.campaign.store.put_record(
                    "arrangements", replace(self.campaign.arrangements, dice=chosen)
                )
                self.campaign.notify(f"From now on: {DICE_MODES[chosen].lower()}.")

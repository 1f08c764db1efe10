"""Rewinding a campaign that has no umpire: one player proposes it, and all the others must agree."""

from typing import TYPE_CHECKING

from msgspec import Struct

from flagplot.campaign.campaign import Campaign
from flagplot.campaign.engine.rewind import go_back
from flagplot.campaign.errors import Stale
from flagplot.campaign.seats.lookup import checked_reason
from flagplot.campaign.storage.records import Order
from flagplot.kernel import Refusal

if TYPE_CHECKING:
    from flagplot.campaign.seats.access import Logged, SeatAccess


class Proposal(Struct):
    """A proposed rewind. `to` is an entry's number, which players are not shown."""

    to: int = 0
    text: str = ""
    reason: str = ""
    agreed: list[str] = []


class RewindVotes:
    """One seat's part in agreeing on a rewind, as `access.votes`."""

    def __init__(self, campaign: Campaign, access: "SeatAccess") -> None:
        self._campaign, self._access = campaign, access

    def proposal(self) -> Proposal | None:
        found = self._campaign.store.get_record("proposal", Proposal)
        return found if found.to else None

    def own_orders(self) -> list["Logged"]:
        """The seat's recent orders, to just before any of which it may propose to go back."""
        recent = self._access.log(after=max(0, self._access.events_heard - 600))
        told = [each for each in recent if each.event.kind == "order" and not each.struck][-20:]
        return [each for each in told if self._own_order(each.number)]

    def _own_order(self, event: int) -> tuple[int, Order] | None:
        """The entry and the order that an event tells of, if it is the seat's own and still stands."""
        campaign = self._campaign
        for heard in campaign.journal.heard(self._access.id, event - 1, event):
            action = campaign.journal.entry(heard.entry).action
            if (
                isinstance(action, Order)
                and action.seat == self._access.id
                and not campaign.play.is_struck(heard.entry)
            ):
                return heard.entry, action
        return None

    def _check_player(self) -> None:
        if not self._access.shares_umpiring:
            raise Refusal("Only the players of a campaign with no umpire agree on rewinds.")

    def propose(self, event: int, reason: str) -> None:
        """Propose going back to just before one of the seat's own orders, by its number in the seat's log."""
        self._check_player()
        campaign, reason = self._campaign, checked_reason(reason)
        with campaign.store.writing():
            if not (found := self._own_order(event)):
                raise Refusal("Choose one of your own orders to go back to.")
            entry, action = found
            name = self._access.seat.name
            text = f"{name} proposes a rewind to before its orders of {action.date}. Reason: “{reason}”."
            campaign.notify(text)
            campaign.store.put_record("proposal", Proposal(entry - 1, text, reason))
            self.answer(True, text)

    def answer(self, agree: bool, text: str) -> None:
        """Agree to the proposal with this text, or turn it down. The last agreement carries it out."""
        self._check_player()
        campaign = self._campaign
        with campaign.store.writing():
            found = self.proposal()
            if not found or found.text != text:
                raise Stale("That proposal is no longer open.")
            found.agreed.append(self._access.id)
            # Whoever conceded the game has a say in reopening it.
            absent = campaign.arrangements.bots if campaign.play.outcome else campaign.bots
            people = {seat.id for seat in campaign.play.seats if seat.side and seat.id not in absent}
            carried = agree and people <= set(found.agreed)
            campaign.store.put_record("proposal", found if agree and not carried else None)
            if carried:
                go_back(campaign, found.to, found.reason, "The players", new_dice=False, give_back=True)
            elif not agree:
                campaign.notify(f"{self._access.seat.name} turns down the rewind.")

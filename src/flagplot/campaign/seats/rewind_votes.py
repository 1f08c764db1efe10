"""Rewinding a campaign that has no umpire: one player proposes it, and all the others must agree."""

from msgspec import Struct

from flagplot.campaign.campaign import Campaign
from flagplot.campaign.engine.rewind import rewinding
from flagplot.campaign.seats.access import Logged, SeatAccess, Stale
from flagplot.campaign.seats.lookup import checked_reason
from flagplot.campaign.storage.records import Order
from flagplot.kernel import Refusal


class Proposal(Struct):
    """`to` is an entry's number, so it is not for players' eyes."""

    to: int = 0
    text: str = ""
    reason: str = ""
    agreed: list[str] = []


def proposal(campaign: Campaign) -> Proposal | None:
    found = campaign.store.get_record("proposal", Proposal)
    return found if found.to else None


def own_orders(access: SeatAccess) -> list[Logged]:
    """The seat's recent orders, to just before any of which it may propose to go back."""
    recent = access.log(after=max(0, access.events_heard - 600))
    told = [each for each in recent if each.event.kind == "order" and not each.struck][-20:]
    return [each for each in told if _own_order(access, each.number)]


def _own_order(access: SeatAccess, event: int) -> tuple[int, Order] | None:
    """The entry and the order that an event tells of, if it is the seat's own and still stands."""
    campaign = access.campaign
    for heard in campaign.journal.heard(access.id, event - 1, event):
        action = campaign.journal.entry(heard.entry).action
        if (
            isinstance(action, Order)
            and action.seat == access.id
            and not campaign.play.is_struck(heard.entry)
        ):
            return heard.entry, action
    return None


def _check_player(access: SeatAccess) -> None:
    if not access.campaign.beginning.host or not access.seat.side:
        raise Refusal("Only the players of a campaign with no umpire agree on rewinds.")


def propose(access: SeatAccess, event: int, reason: str) -> None:
    """Propose going back to just before one of the seat's own orders, by its number in the seat's log."""
    _check_player(access)
    campaign, reason = access.campaign, checked_reason(reason)
    with campaign.store.writing():
        if not (found := _own_order(access, event)):
            raise Refusal("Choose one of your own orders to go back to.")
        entry, action = found
        text = (
            f"{access.seat.name} proposes a rewind to before its orders of {action.date}. Reason: “{reason}”."
        )
        campaign.notify(text)
        campaign.store.put_record("proposal", Proposal(entry - 1, text, reason))
        answer(access, True, text)


def answer(access: SeatAccess, agree: bool, text: str) -> None:
    """Agree to the proposal with this text, or turn it down. The last agreement carries it out."""
    _check_player(access)
    campaign = access.campaign
    with campaign.store.writing():
        found = proposal(campaign)
        if not found or found.text != text:
            raise Stale("That proposal is no longer open.")
        found.agreed.append(access.id)
        # Whoever conceded the game has a say in reopening it.
        absent = campaign.arrangements.bots if campaign.play.outcome else campaign.bots
        people = {seat.id for seat in campaign.play.seats if seat.side and seat.id not in absent}
        carried = agree and people <= set(found.agreed)
        campaign.store.put_record("proposal", found if agree and not carried else None)
        if carried:
            notice = f"The players rewound the campaign. Reason: “{found.reason}”."
            campaign.append(rewinding(campaign, found.to, found.reason, False, notice))
        elif not agree:
            campaign.notify(f"{access.seat.name} turns down the rewind.")

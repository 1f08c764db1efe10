"""The umpire's powers over the turn under way. Each use of one is an entry."""

from dataclasses import dataclass
from typing import Any, Literal

from msgspec.structs import replace

from flagplot.campaign.campaign import Campaign
from flagplot.campaign.engine.referee import Referee, faults_contained, override_sheet
from flagplot.campaign.hosting.arrangements import DICE_MODES, dice_mode
from flagplot.campaign.seats import drafts
from flagplot.campaign.seats.access import SeatAccess, Stale
from flagplot.campaign.seats.lookup import audience_of, checked_reason, find_seat
from flagplot.kernel import UMPIRE, Draft, Refusal, Seat, Sheet
from flagplot.kernel.game import bot_of_kind

Standing = Literal["nothing sent", "drafting", "passed", "sent"]


@dataclass(frozen=True)
class Mustered:
    seat: Seat
    title: str
    standing: Standing
    bot: bool


def roll_call(campaign: Campaign) -> list[Mustered]:
    """How far each seat in the batch has got."""
    play, bots, found = campaign.play, campaign.bots, []
    for request in play.requests:
        access = SeatAccess(campaign, request.seat)
        standing: Standing = "drafting" if drafts.stored_draft(access) else "nothing sent"
        if sealed := play.sealed.get(request.seat):
            standing = "sent" if sealed.drafts else "passed"
        found.append(Mustered(access.seat, request.title, standing, request.seat in bots))
    return found


def batch_token(campaign: Campaign) -> str:
    return f"{campaign.play.rewinds}.{campaign.play.batch}"


def force(campaign: Campaign, token: str | None = None, by: str = "the umpire") -> None:
    """Resolve the batch now. A late player gives the good lines of its draft, or its default."""
    with campaign.store.writing():
        if token not in (None, batch_token(campaign)):
            raise Stale("That turn has been resolved already.")
        if campaign.play.outcome:
            raise Refusal("The campaign is over.")
        if campaign.play.wanted:
            raise Refusal("Every order is in. A roll is wanted now.")
        late = [
            each.seat for each in campaign.play.requests if each.seat not in (*campaign.play.sealed, UMPIRE)
        ]
        if not late:
            raise Refusal("No player is late. What is wanted now is the umpire's own to give.")
        for seat in late:
            work = drafts.working(SeatAccess(campaign, seat))
            if work.paper.form:
                with faults_contained():
                    work.sheet.offer(work.sheet.step(work.paper.form).draft)
            lines = work.sheet.lines
            how = f"{by}, from the unsent draft" if lines else f"{by}, as the default"
            SeatAccess(campaign, seat, by=how).submit([line.draft for line in lines])


def override_form(campaign: Campaign, name: str) -> Sheet[Any]:
    """A sheet for one try at an override, on a copy of the state."""
    system = campaign.ready()
    with faults_contained():
        return override_sheet(system, Referee(system, campaign.position, campaign.dice()).state(), name)


def override(campaign: Campaign, name: str, draft: Draft, reason: str, audience: list[str]) -> None:
    reason, told = checked_reason(reason), audience_of(campaign.play, audience)
    with campaign.store.writing():
        if campaign.play.revealed == len(campaign.play.commitments):
            raise Refusal("The campaign is over. Rewind it first.")
        campaign.act(lambda referee: referee.apply_override(name, draft, reason, told))


def announce(campaign: Campaign, text: str, audience: list[str]) -> None:
    text, told = checked_reason(text, "The announcement"), audience_of(campaign.play, audience)
    campaign.act(lambda referee: referee.apply_override("", {}, text, told))


def seat_bot(campaign: Campaign, seat: str, kind: str | None) -> None:
    """Put a bot in a seat or, with None, give the seat back to a person."""
    with campaign.store.writing():
        found, arrangements = find_seat(campaign.play.seats, seat), campaign.arrangements
        if not kind and found.id in campaign.play.resigned:
            raise Refusal(f"{found.name} has resigned. Only a rewind gives the seat back to a person.")
        if kind == arrangements.bots.get(found.id):
            return
        if kind:
            bot_of_kind(campaign.ready(), kind)
            arrangements.bots[found.id] = kind
        else:
            del arrangements.bots[found.id]
        campaign.store.put_record("arrangements", arrangements)
        campaign.notify(
            f"{found.name}: {f'a {kind} bot takes the seat' if kind else 'a person takes the seat back'}."
        )


def set_dice(campaign: Campaign, mode: str) -> None:
    with campaign.store.writing():
        chosen = dice_mode(mode)
        if chosen != campaign.arrangements.dice:
            campaign.store.put_record("arrangements", replace(campaign.arrangements, dice=chosen))
            campaign.notify(f"From now on: {DICE_MODES[chosen].lower()}.")

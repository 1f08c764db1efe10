"""Bots taking their turns in a campaign."""

from collections.abc import Callable, Mapping

from flagplot.campaign.campaign import Campaign
from flagplot.campaign.seats.access import SeatAccess
from flagplot.campaign.seats.hints import Hint, hint_from
from flagplot.kernel import Bot, Draft, Refusal
from flagplot.kernel.game import bot_of_kind


def bot_seed(access: SeatAccess) -> str:
    """The seed of a bot's choices, which depends on nothing that other seats have done."""
    campaign = access._campaign
    return f"{campaign.secrets()[-1]}|bot|{access.id}|{campaign.play.asked[access.id]}"


def bot_orders(access: SeatAccess, bot: Bot) -> list[Draft]:
    """What a bot would order."""
    return access.blank_sheet().filled_by(bot, bot_seed(access))


def bot_hint(access: SeatAccess) -> Hint:
    return hint_from(access.current_rules(), access.blank_sheet(), bot_seed(access))


def give_a_hint(campaign: Campaign, think: Callable[[SeatAccess], Hint]) -> bool:
    """Work out one hint that a seat has asked for, if any has."""
    return any(SeatAccess(campaign, each.seat).hints.work_out(think) for each in campaign.play.requests)


def _think(access: SeatAccess, kind: str) -> list[Draft]:
    return bot_orders(access, bot_of_kind(access.current_rules(), kind))


def bot_move(
    campaign: Campaign,
    kinds: Mapping[str, str],
    think: Callable[[SeatAccess, str], list[Draft]] = _think,
) -> bool:
    """Let one of these seats' bots act, if any has something to do. The file is not held while it thinks."""
    play = campaign.play
    if play.wanted:
        if play.wanted.seat in kinds:
            SeatAccess(campaign, play.wanted.seat).roll(rest=True)
        return play.wanted.seat in kinds
    for request in play.requests:
        if request.seat in kinds and request.seat not in play.sealed:
            access = SeatAccess(campaign, request.seat, by=f"the {kinds[request.seat]} bot")
            holder = campaign.bots.get(request.seat)
            try:
                orders = think(access, kinds[request.seat])
                with campaign.store.writing():
                    # While it thought, a person may have ordered for the seat, or taken it back.
                    if request.seat not in campaign.play.sealed and campaign.bots.get(request.seat) == holder:
                        access.submit(orders, turn=play.turn_of(request.seat))
            except Refusal:
                # If someone else acted while it thought, the next call looks again.
                if campaign.play is play:
                    raise
            return True
    return False


def run_bots(campaign: Campaign) -> None:
    """Let the campaign's own bots act until it is a person's turn."""
    while bot_move(campaign, campaign.bots):
        pass


def autoplay(campaign: Campaign, *, bot: str = "standard", entries: int | None = None) -> int:
    """Bots take every seat until the end, or for so many entries. Gives the number added."""
    start = len(campaign.journal)
    bot_of_kind(campaign.ready(), bot)
    while entries is None or len(campaign.journal) - start < entries:
        if not bot_move(campaign, {seat.id: bot for seat in campaign.play.seats}):
            break
    return len(campaign.journal) - start

"""Correcting an old order: a replay under today's rules that keeps the later orders and rolls that stand."""

from collections.abc import Sequence
from typing import Any

from flagplot.campaign.campaign import Campaign
from flagplot.campaign.engine.referee import Dice, blank_sheet
from flagplot.campaign.engine.replay import Past, Preview, Replay
from flagplot.campaign.engine.rewind import check_seen, rewinding
from flagplot.campaign.seats.lookup import checked_reason
from flagplot.campaign.storage.records import Order, Resign, Ruling, Thrown, Withdraw, keyed_rolls
from flagplot.kernel import Draft, Face, FlagplotError, Sheet
from flagplot.kernel.sources import CommittedDice, roll_key
from flagplot.kernel.table import Call, Faces


class _KeptDice:
    def __init__(self, rolled: dict[str, Thrown], otherwise: Faces) -> None:
        self.rolled, self.otherwise = rolled, otherwise

    def face(self, call: Call) -> tuple[Face, str]:
        roll = self.rolled.get(roll_key(call.key, call.die.name))
        if not roll or roll.face not in call.die.possible:
            return self.otherwise.face(call)
        return roll.face, "typed" if roll.origin == "typed" else "kept"


def order_at(campaign: Campaign, number: int) -> Order:
    action = campaign.journal.entry(number).action
    if not isinstance(action, Order) or campaign.play.is_struck(number):
        raise FlagplotError(f"Entry {number} is not an order that still stands, so it cannot be corrected.")
    return action


def correction_form(campaign: Campaign, number: int) -> Sheet[Any]:
    """A blank sheet, as the seat had it just before that entry."""
    order, before = order_at(campaign, number), campaign.journal.position_at(number - 1)
    request = before.play.request_of(order.seat)
    assert request
    return blank_sheet(campaign.system_for(before.play), before, request)


def _history(campaign: Campaign, number: int) -> tuple[list[Past], dict[str, Thrown]]:
    """The acts after an order that still stand, less orders since replaced, and the rolls from it on."""
    play, wrong = campaign.play, order_at(campaign, number)
    acts: dict[object, Past] = {}
    rolled: dict[str, Thrown] = {}
    for each, entry in campaign.journal.entries(number):
        if play.is_struck(each):
            continue
        act = entry.action
        if isinstance(act, Order | Withdraw):
            acts.pop((act.seat, act.batch), None)
        if isinstance(act, Order):
            told = [
                f"{act.date}, {play.name_of(act.seat)}: {line}"
                for line in entry.events[0].lines or ["a pass"]
            ]
            acts[act.seat, act.batch] = Past(act, told)
        elif isinstance(act, Ruling | Resign):
            acts[each] = Past(act, [entry.events[0].text])
        rolled |= keyed_rolls(entry.events, entry.rolls)
    acts.pop((wrong.seat, wrong.batch), None)
    return list(acts.values()), rolled


def correct(
    campaign: Campaign,
    number: int,
    orders: Sequence[Draft],
    reason: str,
    seen: int | None = None,
    *,
    defaults: bool = True,
) -> Preview:
    """Replace an entry's orders and replay what followed, as new entries. To preview it, use a fork.

    Without `defaults`, the replay stops where a player is asked something new.
    """
    reason = checked_reason(reason)
    with campaign.store.writing():
        check_seen(campaign, seen)
        sheet = correction_form(campaign, number)
        for draft in orders:
            sheet.add(draft)
        history, rolled = _history(campaign, number)
        notice = f"The umpire corrected an order, and what followed was played again. Reason: “{reason}”."
        start = rewinding(campaign, number - 1, reason, False, notice)
        secrets = campaign.secrets()
        dice = Dice(_KeptDice(rolled, CommittedDice(secrets[-1])), secrets)
        replay = Replay(campaign.system_for(start.position.play), start, dice, defaults)
        replay.changes.append(replay.referee().seal(sheet, "the umpire, as a correction"))
        replay.play(history)
        for change in replay.changes:
            campaign.append(change)
            for key in keyed_rolls(change.recorder.events, change.recorder.rolls):
                replay.preview.rolls_kept += key in rolled
                replay.preview.rolls_new += key not in rolled
        return replay.preview

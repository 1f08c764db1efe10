"""Correcting an old order or real roll, and replaying the later orders and rolls that still stand."""

from collections.abc import Callable, Sequence
from typing import Any

from flagplot.campaign.campaign import Campaign
from flagplot.campaign.engine.event_recorder import Change
from flagplot.campaign.engine.referee import Dice, Referee, blank_sheet
from flagplot.campaign.engine.replay import Past, Preview, Replay
from flagplot.campaign.engine.rewind import check_seen, explain, rewinding
from flagplot.campaign.errors import at_field
from flagplot.campaign.seats.lookup import checked_reason
from flagplot.campaign.storage.records import (
    Event,
    Order,
    Resign,
    Ruling,
    Throw,
    Thrown,
    Withdraw,
    keyed_rolls,
)
from flagplot.kernel import EVERYONE, Draft, Face, FlagplotError, Sheet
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


def roll_at(campaign: Campaign, number: int) -> tuple[Call, Face]:
    """The real roll that an entry gave: what it was for, and the face typed."""
    action = campaign.journal.entry(number).action
    if not isinstance(action, Throw) or action.face is None or campaign.play.is_struck(number):
        raise FlagplotError(
            f"Entry {number} is not a real roll that still stands, so it cannot be corrected."
        )
    wanted = campaign.journal.position_at(number - 1).play.wanted
    assert wanted
    return wanted.call, action.face


def correction_form(campaign: Campaign, number: int) -> Sheet[Any]:
    """A blank sheet, as the seat had it just before that entry."""
    order, before = order_at(campaign, number), campaign.journal.position_at(number - 1)
    request = before.play.request_of(order.seat)
    assert request
    return blank_sheet(campaign.system_for(before.play), before, request)


def _history(campaign: Campaign, number: int) -> tuple[list[Past], dict[str, Thrown]]:
    """The acts after an entry that still stand, less orders since replaced, and the rolls from it on."""
    play, wrong = campaign.play, campaign.journal.entry(number).action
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
    if isinstance(wrong, Order):
        acts.pop((wrong.seat, wrong.batch), None)
    return list(acts.values()), rolled


def _replace_entry(
    campaign: Campaign, number: int, what: str, act: Callable[[Referee], Change], reason: str, defaults: bool
) -> Preview:
    before, (history, rolled) = campaign.position, _history(campaign, number)
    thrower = campaign.dice().thrower
    start, about_dice = rewinding(campaign, number - 1, reason, False)
    notice = f"The umpire goes back to correct {what}. {about_dice}"
    start.recorder.tell(EVERYONE, Event("notice", "", notice))
    if before.play.wanted and before.play.batch == start.position.play.batch:
        start.position.play.waived = list(before.play.waived)
    secrets = campaign.secrets()
    dice = Dice(
        _KeptDice(rolled, CommittedDice(secrets[-1])),
        secrets,
        lambda call: None if roll_key(call.key, call.die.name) in rolled else thrower(call),
    )
    replay = Replay(campaign.system_for(start.position.play), start, history, dice, defaults)
    replay.changes.append(act(replay.referee()))
    replay.play()
    # Last, so that the reports played again do not bury it.
    text = f"The umpire corrected {what}, and what followed was played again. Reason: “{reason}”."
    explain(campaign, before, replay.changes[-1], text, replay.preview.by_seat)
    keys = [key for each in replay.changes for key in keyed_rolls(each.recorder.events, each.recorder.rolls)]
    replay.preview.rolls_kept = sum(key in rolled for key in keys)
    replay.preview.rolls_new = len(keys) - replay.preview.rolls_kept
    for change in replay.changes:
        campaign.append(change)
    return replay.preview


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
        by = "the umpire, as a correction"
        return _replace_entry(
            campaign, number, "an order", lambda referee: referee.seal(sheet, by), reason, defaults
        )


def correct_roll(
    campaign: Campaign,
    number: int,
    typed: str,
    reason: str,
    seen: int | None = None,
    *,
    defaults: bool = True,
) -> Preview:
    """As `correct`, for a real roll that was mistyped."""
    with campaign.store.writing():
        check_seen(campaign, seen)
        with at_field("face"):
            face = roll_at(campaign, number)[0].die.read(typed)
        reason = checked_reason(reason)
        return _replace_entry(
            campaign, number, "a real roll", lambda referee: referee.throw(face), reason, defaults
        )

"""Going back to an old position. A rewind is a new entry, so nothing is erased."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from flagplot.campaign.campaign import Campaign
from flagplot.campaign.engine.differences import differences
from flagplot.campaign.engine.event_recorder import Change, EventRecorder
from flagplot.campaign.errors import Stale
from flagplot.campaign.seats.drafts import DraftLine, StoredDraft
from flagplot.campaign.seats.lookup import checked_reason
from flagplot.campaign.storage.records import Event, Order, Position, Rewind, Withdraw, keyed_rolls
from flagplot.kernel import EVERYONE
from flagplot.kernel.game import copy_of

_MOST_LINES = 12


def rewinding(
    campaign: Campaign, to: int, reason: str, new_dice: bool, branch: str = ""
) -> tuple[Change, str]:
    """The change that restores an old position, with no event yet, and a sentence about the dice.

    Call it while writing, since it may store a new secret.
    """
    journal, now = campaign.journal, campaign.play
    old = journal.position_at(to)
    play = replace(copy_of(old.play), rewinds=now.rewinds + 1, revealed=now.revealed)
    play.commitments = list(now.commitments)
    play.struck.append((to + 1, len(journal)))
    dice = "The dice stay the same."
    if new_dice or (campaign.secret_is_revealed() and not play.outcome):
        play.commitments.append(campaign.new_secret(branch))
        cause = "The dice are new" if new_dice else "The old secret was revealed, so the dice are new"
        dice = f"{cause}: the hash of their secret is {play.commitments[-1]}."
    if new_dice:
        play.typed = {}
    else:
        for _, entry in journal.entries(to + 1):
            rolled = keyed_rolls(entry.events, entry.rolls)
            play.typed |= {key: roll.face for key, roll in rolled.items() if roll.origin == "typed"}
        play.typed |= now.typed
    return Change(
        Rewind(to, reason, new_dice), Position(play, old.state, old.views), EventRecorder(play)
    ), dice


def _at_most(lines: Sequence[str]) -> list[str]:
    more = len(lines) - _MOST_LINES
    return [*lines[:_MOST_LINES], f"And {more} more changes."] if more > 1 else list(lines)


def explain(
    campaign: Campaign,
    before: Position,
    change: Change,
    text: str,
    notes: Mapping[str, Sequence[str]] = {},
    for_all: Sequence[str] = (),
) -> None:
    """Add an alert that tells each seat how its position differs from `before`, after its `notes`."""
    after, lines = change.position, {}
    for seat in after.play.readers:
        was, date = before.play.dates.get(seat.id), after.play.dates[seat.id]
        moved = (
            [f"The game now stands at “{date}”. It had reached “{was}”."] if was not in (None, date) else []
        )
        changed = _at_most(differences(campaign, before, after, seat.id))
        lines[seat.id] = [*moved, *notes.get(seat.id, ()), *changed]
    change.recorder.tell_each(Event("notice", "", text, lines=tuple(for_all), alert=EVERYONE), lines)


def _orders_after(campaign: Campaign, to: int) -> dict[str, list[Order]]:
    """Each seat's orders since an entry that still stand, less those replaced or taken back."""
    play, orders = campaign.play, dict[tuple[str, int], Order]()
    for number, act in campaign.journal.actions(to + 1):
        if isinstance(act, Order | Withdraw) and not play.is_struck(number):
            orders.pop((act.seat, act.batch), None)
            if isinstance(act, Order):
                orders[act.seat, act.batch] = act
    by_seat: dict[str, list[Order]] = {}
    for order in orders.values():
        by_seat.setdefault(order.seat, []).append(order)
    return by_seat


def _give_back(campaign: Campaign, position: Position, order: Order) -> list[str] | None:
    """Make an order its seat's draft again, if it is wanted again. Gives what the seat should be told."""
    play, name = position.play, f"draft:{order.seat}"
    request, sealed = play.request_of(order.seat), order.sealed
    if (
        not (request and order.batch == play.batch_of(order.seat) and sealed.drafts)
        or order.seat in play.sealed
    ):
        return None
    draft, unsent = StoredDraft(f"{order.date}|{request.kind}"), campaign.store.get_record(name, StoredDraft)
    if request.sheet:
        draft.lines = [DraftLine(*line) for line in zip(sealed.drafts, sealed.texts, strict=True)]
    else:
        draft.form = sealed.drafts[0]
    campaign.store.put_record(name, draft)
    told = ["Your orders are back as a draft. Change them or not, and send them again."]
    if unsent.lines and unsent != draft:
        told.append(f"They replace your unsent draft: {'; '.join(line.text for line in unsent.lines)}")
    return told


def go_back(campaign: Campaign, to: int, reason: str, who: str, new_dice: bool, give_back: bool) -> None:
    """Rewind, and tell each seat what became of its orders and its position."""
    with campaign.store.writing():
        change, dice = rewinding(campaign, to, reason, new_dice)
        notes: dict[str, list[str]] = {}
        for seat, orders in _orders_after(campaign, to).items():
            if (
                give_back
                and seat not in campaign.bots
                and (told := _give_back(campaign, change.position, orders[0]))
            ):
                notes[seat], orders = told, orders[1:]
            undone = [
                f"Set aside, {each.date}: {'; '.join(each.sealed.texts)}"
                for each in orders
                if each.sealed.texts
            ]
            notes[seat] = [*notes.get(seat, ()), *_at_most(undone)]
        explain(
            campaign,
            campaign.position,
            change,
            f"{who} rewound the campaign. Reason: “{reason}”. {dice}",
            notes,
        )
        campaign.append(change)


def rewind(
    campaign: Campaign, entry: int, reason: str, *, new_dice: bool = False, give_back: bool = False
) -> None:
    """Go back to the position after an entry, and tell everyone why.

    With `give_back`, orders that are now wanted again become their seats' drafts.
    """
    go_back(campaign, entry, checked_reason(reason), "The umpire", new_dice, give_back)


def check_seen(campaign: Campaign, seen: int | None) -> None:
    """Refuse an act that was previewed when the journal's length was `seen`, if it has grown since."""
    if seen not in (None, len(campaign.journal)):
        raise Stale("More has happened since that preview. Look at it again.")

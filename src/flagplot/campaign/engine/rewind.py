"""Going back to an old position. A rewind is a new entry, so nothing is erased."""

from msgspec.structs import replace

from flagplot.campaign.campaign import Campaign
from flagplot.campaign.engine.event_recorder import Change, EventRecorder
from flagplot.campaign.errors import Stale
from flagplot.campaign.seats.lookup import checked_reason
from flagplot.campaign.storage.records import Event, Position, Rewind, keyed_rolls
from flagplot.kernel import EVERYONE
from flagplot.kernel.game import copy_of


def rewinding(
    campaign: Campaign, to: int, reason: str, new_dice: bool, notice: str, branch: str = ""
) -> Change:
    """The change that restores an old position. Call it while writing, since it may store a new secret."""
    journal, now = campaign.journal, campaign.play
    old = journal.position_at(to)
    play = replace(copy_of(old.play), rewinds=now.rewinds + 1, revealed=now.revealed)
    play.commitments = list(now.commitments)
    play.struck.append((to + 1, len(journal)))
    if new_dice or (campaign.secret_is_revealed() and not play.outcome):
        play.commitments.append(campaign.new_secret(branch))
        cause = "The dice are new" if new_dice else "The old secret was revealed, so the dice are new"
        notice += f" {cause}: the hash of their secret is {play.commitments[-1]}."
    else:
        notice += " The dice stay the same."
    play.typed = {} if new_dice else play.typed | now.typed
    for _, entry in journal.entries(len(journal) + 1 if new_dice else to + 1):
        rolled = keyed_rolls(entry.events, entry.rolls)
        play.typed |= {key: roll.face for key, roll in rolled.items() if roll.origin == "typed"}
    recorder = EventRecorder(play)
    recorder.tell(EVERYONE, Event("notice", "", notice, alert=EVERYONE))
    return Change(Rewind(to, reason, new_dice), Position(play, old.state, old.views), recorder)


def rewind(campaign: Campaign, entry: int, reason: str, *, new_dice: bool = False) -> None:
    """Go back to the position after an entry, and tell everyone why."""
    reason = checked_reason(reason)
    with campaign.store.writing():
        notice = f"The umpire rewound the campaign. Reason: “{reason}”."
        campaign.append(rewinding(campaign, entry, reason, new_dice, notice))


def check_seen(campaign: Campaign, seen: int | None) -> None:
    """`seen` is the journal's length when an act was previewed."""
    if seen not in (None, len(campaign.journal)):
        raise Stale("More has happened since that preview. Look at it again.")

"""The turns that have been played, by name, and where each began."""

from dataclasses import dataclass
from itertools import groupby

from flagplot.campaign.campaign import Campaign
from flagplot.campaign.storage.records import Order
from flagplot.kernel import FlagplotError, nearest, slug


@dataclass(frozen=True)
class Turn:
    """A named turn. `start` is the entry just before its first order."""

    name: str
    start: int


def turns(campaign: Campaign) -> list[Turn]:
    """The turns whose orders still stand, the oldest first.

    A date with several steps has a name for each.
    """
    play = campaign.play
    batches: dict[int, tuple[int, Order]] = {}
    for number, action in campaign.journal.actions():
        if isinstance(action, Order) and not play.is_struck(number):
            batches.setdefault(action.batch, (number - 1, action))
    found = []
    for date, of_date in groupby(batches.values(), lambda each: each[1].date):
        steps = [next(step) for _, step in groupby(of_date, lambda each: each[1].request)]
        found.append(Turn(date, steps[0][0]))
        found += [Turn(f"{date}: {order.request.replace('-', ' ')}", start) for start, order in steps[1:]]
    return found


def turn_named(campaign: Campaign, name: str) -> Turn:
    """The latest turn of that name, in any letter case, or else the first whose name begins so."""
    played, typed = turns(campaign), slug(name)
    exact = [each for each in played[::-1] if slug(each.name) == typed]
    for each in exact or [each for each in played if slug(each.name).startswith(f"{typed}-")]:
        return each
    names = [each.name for each in played[::-1]]
    raise FlagplotError(
        f"No turn called “{name}” has been played. {nearest(name, names) if names else ''}".strip()
    )

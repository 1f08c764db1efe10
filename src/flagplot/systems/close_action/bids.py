"""Bidding for the wind gauge."""

from collections.abc import Iterator, Mapping, Sequence

from flagplot import kernel as k
from flagplot.systems.close_action.club import Club, Night
from flagplot.systems.close_action.state import State, ahead, enemy_of
from flagplot.systems.close_action.view import View
from flagplot.systems.close_action.words import people


def bidders(state: State) -> list[k.Request]:
    """CA7: both admirals are always asked, or the enemy would learn that one has nothing to bid."""
    return [
        k.Request(
            state.admiral(side).id,
            "bid",
            f"Bid for the wind gauge in battle {state.battle}",
            "CA7",
            default={"bid": 0},
            advice=f"Your fleet's total is {state.fleets[side].total}. The higher bid is paid, and its "
            "fleet sets up last, as it pleases. The lower costs nothing. If they match, both fleets pay.",
        )
        for side in state.sides
    ]


def form(club: Club, view: View, ask: k.Ask) -> int:
    """CA7: a bid of up to the fleet's total."""
    total = view.fleet.total
    ask.show(lambda: _scale(club, view))
    bid = ask.number("bid", "Your bid", 0, total, rule="CA7")
    ask.show(lambda: [f"If you have to pay it, your total will be {total} − {bid} = {total - bid}."])
    return bid


def _scale(club: Club, view: View) -> Iterator[str]:
    """What a bid can be measured against."""
    if view.fought:
        ours, theirs = (
            sum(each.scores[side] for each in view.fought)
            for side in (view.side, enemy_of(view.side, view.sides))
        )
        yield f"Battles have added {ours} to your total and {theirs} to the enemy's, which is secret."
    placing = ", and lets you attack one end of their line" if club.house.set_up_counts else ""
    yield f"In a quick battle the gauge adds {club.house.quick_gauge}% to your strength{placing} (CA9.3)."


def payers(bids: Mapping[str, int]) -> list[str]:
    """CA7: the higher bid is paid. Equal bids are both paid."""
    return [side for side, bid in bids.items() if bid == max(bids.values())]


def resolve(night: Night, orders: Mapping[str, Sequence[int]]) -> None:
    """CA7: the higher bid has the gauge. After equal bids nobody has it."""
    state = night.state
    bids = {side: orders[state.admiral(side).id][0] for side in state.sides}
    high, low = max(bids.values()), min(bids.values())
    state.gauge = ahead(bids)
    for side in payers(bids):
        what = "Winning bid for the wind gauge" if state.gauge else "Equal bid for the wind gauge"
        state.book(side, what, f"{high} against {low}", -high, "CA7")
    if state.gauge:
        first, second = (people(name) for name in state.sides.values())
        one, other = bids.values()
        text = f"{first} bid {one} and t{second[1:]} {other}. "
        text += f"{people(state.sides[state.gauge])} pay {k.counted(high, 'point')} and have the wind gauge."
    else:
        text = f"Both fleets bid {high}. Both pay, and neither has the wind gauge."
    night.tell(k.EVERYONE, text, "CA7", alert=tuple(state.admiral(side).id for side in state.sides))

"""Bidding for the wind gauge."""

from collections.abc import Mapping, Sequence

from flagplot import kernel as k
from flagplot.systems.close_action.club import Night
from flagplot.systems.close_action.scenario import ALLIES, BRITISH, SIDES
from flagplot.systems.close_action.state import State
from flagplot.systems.close_action.view import View


def bidders(state: State) -> list[k.Request]:
    """Both admirals are always asked, or the enemy would learn that one has nothing to bid."""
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
        for side in SIDES
    ]


def form(view: View, ask: k.Ask) -> int:
    total = view.fleet.total
    bid = ask.number("bid", "Your bid", 0, total, rule="CA7")
    ask.show(lambda: [f"If you have to pay it, your total will be {total} − {bid} = {total - bid}."])
    return bid


def resolve(night: Night, orders: Mapping[str, Sequence[int]]) -> None:
    """CA7: whoever bid the most pays it, and has the gauge if the other bid less."""
    state = night.state
    bids = {side: orders[state.admiral(side).id][0] for side in SIDES}
    high, low = max(bids.values()), min(bids.values())
    payers = [side for side in SIDES if bids[side] == high]
    state.gauge = payers[0] if high > low else ""
    for side in payers:
        what = "Winning bid for the wind gauge" if state.gauge else "Equal bid for the wind gauge"
        state.book(side, what, f"{high} against {low}", -high, "CA7")
    if state.gauge:
        text = f"The British bid {bids[BRITISH]} and the Franco-Spanish {bids[ALLIES]}. "
        text += f"The {SIDES[state.gauge]} pay {k.counted(high, 'point')} and have the wind gauge."
    else:
        text = f"Both fleets bid {high}. Both pay, and neither has the wind gauge."
    night.tell(k.EVERYONE, text, "CA7")

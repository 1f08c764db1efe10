"""Who sets up when, and what the others see of it."""

from collections.abc import Mapping, Sequence

from flagplot import kernel as k
from flagplot.systems.close_action.club import Club, Night
from flagplot.systems.close_action.state import State, Station, enemy_of
from flagplot.systems.close_action.view import View
from flagplot.systems.close_action.words import a


def sides_due(known: State | View) -> list[str]:
    """CA8.1, CA8.2: the fleet without the gauge, then the other. CA8.3: after equal bids, both at once."""
    if not known.gauge:
        return list(known.sides)
    return [known.gauge if known.first_line else enemy_of(known.gauge, known.sides)]


def requests(club: Club, state: State) -> list[k.Request]:
    title = f"Set up your fleet for battle {state.battle}"
    return [
        k.Request(state.admiral(side).id, "set-up", title, "CA8", advice=_advice(club, side, state.gauge))
        for side in sides_due(state)
    ]


def _advice(club: Club, side: str, gauge: str) -> str:
    if gauge == side:
        return (
            "You have the wind gauge. The diagram shows where the enemy lies, but not the ships' sizes. "
            f"Take any formation and attitude, at a range of {club.house.apart} or more."
        )
    how = f"close hauled, with two or three hexes between ships, in {club.diagram.water(side, gauge)}"
    if gauge:
        return f"You set up first: {how}. The enemy will see where your ships are, but not their sizes."
    return f"The bids were equal, so both fleets set up in secret: {how}."


def resolve(night: Night, orders: Mapping[str, Sequence[dict[str, Station]]]) -> bool:
    """CA8: put the ships on their stations, and say whether both fleets are now there."""
    state = night.state
    due = sides_due(state)
    for side in due:
        [stations] = orders[state.admiral(side).id]
        fleet = state.fleets[side]
        for ship in fleet.ships:
            ship.station = stations[ship.id]
        how = "with the wind gauge" if side == state.gauge else "close hauled"
        text = f"The {fleet.name} sets up {k.counted(len(stations), 'ship')}, {how}."
        night.tell(k.EVERYONE, text, "CA8")
        if state.gauge == enemy_of(side, state.sides):
            state.first_line = sorted(stations.values())
            return False
    state.first_line = []
    sight_fleets(state)
    for side, seen in state.sighted.items():
        ships = "; ".join(f"{ship.name}, {a(ship.nation)} {ship.class_}" for ship in seen)
        night.tell(k.EVERYONE, f"The {state.sides[side]} fleet comes into sight: {ships}.", "CA8")
    return True


def sight_fleets(state: State) -> None:
    """On the table anyone can see a ship's name and class, but not her grade or her damage."""
    state.sighted = {side: [ship.sighting for ship in state.fleets[side].ships] for side in state.sides}

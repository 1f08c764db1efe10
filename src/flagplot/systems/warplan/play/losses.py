"""Writing a fight's result back onto the groups, and what goes down with them."""

from collections.abc import Sequence

from flagplot.kernel import EVERYONE, counted, listed
from flagplot.systems.warplan.combat.fire import Force
from flagplot.systems.warplan.play.war import War
from flagplot.systems.warplan.state import Group, State, Troops, Wing, passengers
from flagplot.systems.warplan.theatre import Theatre


def drown(state: State, troops: Troops, strength: int) -> None:
    """WP19.1: troops lost at sea take their transports with them."""
    strength = min(strength, troops.strength)
    state.economies[troops.country].pools["transports"] -= strength
    troops.strength -= strength
    if not troops.strength:
        del state.troops[troops.key]


def sink(theatre: Theatre, state: State, group: Group) -> None:
    """WP3.3: strike a group off, and score it. A warship's transports go on with another, if there is one."""
    del state.groups[group.key]
    state.sinkings[theatre.enemy(group.side)] += theatre.house.rating(group).points
    heir = next((each for each in state.groups.values() if each.hex == group.hex and each.strength), None)
    for troops in passengers(state, [group]):
        if heir and group.kind != "transport":
            troops.aboard = heir.key
        else:
            drown(state, troops, troops.strength)


def disband_transports(state: State) -> None:
    """WP19.2: a transport group lasts only while it has troops aboard."""
    laden = {troops.aboard for troops in state.troops.values()}
    for key in [key for key, group in state.groups.items() if group.kind == "transport" and key not in laden]:
        del state.groups[key]


def take_losses(war: War, fleet: Sequence[Group], after: Force, settled: Sequence[int] = ()) -> str:
    """Write a fight's result onto a fleet, and say what it suffered. WP19.1: hits drown troops."""
    state, suffered, hits = war.state, [], 0
    carried = passengers(state, fleet)
    embarked = sum(troops.strength for troops in carried)
    for index, (group, hull) in enumerate(zip(fleet, after, strict=True)):
        damage = group.strength - hull.strength
        if index in settled:
            suffered.append(f"{group.name} settles on the bottom")
        elif damage:
            suffered.append(f"{group.name} {f'takes {damage} damage' if hull.strength else 'is sunk'}")
        if hull.strength and hull.air < group.air:
            suffered.append(f"{group.name} loses {group.air - hull.air} air strength")
        if damage and group.kind == "submarine":
            war.tally(group.side, "submarine strength lost", damage)
        group.strength, group.air, hits = hull.strength, hull.air, hits + damage
    for _ in range(min(embarked, hits // war.house.ashore.troop_hits)):
        drown(state, max(carried, key=lambda troops: troops.strength), 1)
    for group in fleet:
        if not group.strength:
            sink(war.theatre, state, group)
            war.table.count("groups sunk")
            if group.kind == "submarine":
                war.tally(group.side, "submarine groups sunk")
            if not group.station:
                war.call(group.side, f"{group.name} has been sunk")
    if drowned := embarked - sum(troops.strength for troops in carried):
        suffered.append(f"{counted(drowned, 'transport point')} and the troops aboard are lost")
        disband_transports(state)
    return listed(suffered)


def losers(*fleets: Sequence[Group]) -> tuple[str, ...]:
    """The sides that have just had a group sunk, to be alerted."""
    return tuple(fleet[0].side for fleet in fleets if not all(group.strength for group in fleet))


def lose_aircraft(war: War, wing: Wing, lost: int) -> None:
    """WP3.3: an air group with no aircraft left is destroyed, and scores for the enemy."""
    wing.air -= lost
    if not wing.air:
        del war.state.wings[wing.key]
        war.state.sinkings[war.theatre.enemy(wing.side)] += war.house.air_points
        war.call(wing.side, text := f"{wing.name} is wiped out")
        war.tell(EVERYONE, f"{text}.", "WP14", wing.hex, chore=f"Remove {wing.name}.", alert=(wing.side,))

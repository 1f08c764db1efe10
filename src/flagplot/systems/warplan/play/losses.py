"""Writing a fight's result back onto the groups, and what goes down with them."""

from collections.abc import Sequence

from flagplot.kernel import EVERYONE, counted
from flagplot.systems.warplan.combat.fire import Force, Hull
from flagplot.systems.warplan.play.war import War
from flagplot.systems.warplan.state import Group, State, Troops, Wing, passengers
from flagplot.systems.warplan.theatre import Theatre
from flagplot.systems.warplan.words import kind_name, names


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


def _fate(war: War, group: Group, after: Hull, settled: bool) -> str:
    """What a fight has done to a group, in a sentence."""
    rating, damage = war.house.rating(group), group.strength - after.strength
    fates = []
    if not after.strength:
        fates.append(f"is sunk: {war.award(war.theatre.enemy(group.side), rating.points)}")
    elif settled:
        fates.append("settles on the bottom of the harbour, but is not lost: it keeps 1 strength")
    elif damage:
        fates.append(f"takes {damage} damage, leaving {after.strength} of {rating.strength}")
    if after.strength and after.air < group.air:
        fates.append(f"loses {group.air - after.air} air strength")
    who = f"{group.name} ({war.theatre.countries[group.country].adjective} {kind_name(group)} group)"
    return f"{who} {', and '.join(fates)}." if fates else ""


def take_losses(war: War, fleet: Sequence[Group], after: Force, settled: Sequence[int] = ()) -> list[str]:
    """Write a fight's result onto a fleet, and say what each group suffered. WP19.1: hits drown troops."""
    state, suffered, hits = war.state, [], 0
    carried = passengers(state, fleet)
    embarked = sum(troops.strength for troops in carried)
    for index, (group, hull) in enumerate(zip(fleet, after, strict=True)):
        damage = group.strength - hull.strength
        if war.table.recording and (fate := _fate(war, group, hull, index in settled)):
            suffered.append(fate)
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
        suffered.append(f"{counted(drowned, 'transport point')} and the troops aboard are lost.")
        disband_transports(state)
    return suffered


def sinkings_words(war: War, fleet: Sequence[Group]) -> str:
    """The groups that a fleet has just lost and what they score, in a sentence, if it has lost any."""
    if not (sunk := [group for group in fleet if not group.strength]):
        return ""
    points = sum(war.house.rating(group).points for group in sunk)
    award = war.award(war.theatre.enemy(sunk[0].side), points)
    return f"{names(sunk)} {'are' if len(sunk) > 1 else 'is'} sunk: {award}."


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
        text += f": {war.award(war.theatre.enemy(wing.side), war.house.air_points)}"
        war.tell(EVERYONE, f"{text}.", "WP14", wing.hex, chore=f"Remove {wing.name}.", alert=(wing.side,))

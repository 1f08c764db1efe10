"""Fleets that split, merge and escort one another (SA6.5)."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from flagplot.geography import flood
from flagplot.kernel import Refusal, slug
from flagplot.systems.war_1898.play.movement import halt, review_route, set_course, stand_down
from flagplot.systems.war_1898.play.war import War
from flagplot.systems.war_1898.state import Fleet, Task


def part_of(fleet: Fleet, keys: Collection[str], name: str) -> Fleet:
    """SA6.5: some of a fleet's ships as a fleet of their own, in the same place and with the same orders."""
    ships = [ship for ship in fleet.ships if ship.key in keys]
    return replace(
        fleet,
        id=fleet.id if name == fleet.name else slug(name),
        name=name,
        ships=ships,
        route=list(fleet.route),
        escort="",
    )


def rendezvous(task: Task, ward: Fleet) -> str:
    """SA6.5: a fleet waits where it is for an escort. One that is to be joined is met at its post."""
    return ward.next_station if task == "escort" else ward.post


def keep_company(war: War) -> None:
    """SA6.5: a fleet that is to join or escort another merges with it, or follows it."""
    for side, fleet in war.fleets.following:
        if not fleet.ward or fleet.voyage:
            continue
        ward = war.state.commands[side].fleets.get(fleet.ward)
        if ward is None:
            halt(war, side, fleet, Refusal("The fleet it was to meet no longer exists.", "SA6.5"))
        elif ward.voyage is None and ward.at == fleet.at:
            _merge(war, side, fleet, ward)
        elif _in_a_ring(war.state.commands[side].fleets, fleet):
            stand_down(fleet)
            text = f"{fleet.name} waits at {war.world.name(fleet.at)}, since {ward.name} is to come to it."
            war.tell(side, text, "SA6.5", fleet.at)
        elif fleet.post != rendezvous(fleet.task, ward):
            set_course(war, side, fleet, rendezvous(fleet.task, ward))


def _in_a_ring(fleets: Mapping[str, Fleet], fleet: Fleet) -> bool:
    """Fleets that are each to meet the next would chase one another for ever."""
    followed = flood([fleet.ward], lambda key: [fleets[key].ward] if key in fleets else [])
    return fleet.id in followed


def _merge(war: War, side: str, fleet: Fleet, ward: Fleet) -> None:
    """SA6.5: the ships join the ward, which takes an escort's stance."""
    if fleet.task == "escort":
        ward.escort, ward.stance = ward.escort or fleet.name, fleet.stance
    ward.ships = ward.ships + fleet.ships
    ward.warned = False
    # Joining is no way out of a blockaded port, into a closed one (SA13), or into a beaten fleet's lull.
    ward.harbour = (ward.harbour or fleet.harbour) and war.at_friendly_port(side, ward)
    ward.rests = min(ward.rests, fleet.rests)
    war.remove(side, fleet, fleet.ships)
    for other in war.state.commands[side].fleets.values():
        if other.ward == fleet.id:
            other.ward = ward.id
    if ward.ward == ward.id:
        ward.task, ward.ward, ward.route, ward.post = "wait", "", [], ward.at
    verb = "takes station as the escort of" if fleet.task == "escort" else "joins"
    war.mention(side, f"{fleet.name} {verb} {ward.name} at {war.world.name(ward.at)}.", "SA6.5", ward.at)
    review_route(war, side, ward)


def release_escort(war: War, side: str, fleet: Fleet) -> None:
    """SA6.5: once the troops are ashore, what is left of a convoy takes its escort's name."""
    fleets = war.state.commands[side].fleets
    if fleet.escort and slug(fleet.escort) not in fleets:
        for other in fleets.values():
            if other.ward == fleet.id:
                other.ward = slug(fleet.escort)
        del fleets[fleet.id]
        fleet.id, fleet.name = slug(fleet.escort), fleet.escort
        fleets[fleet.id] = fleet
        war.clear_caches()
    fleet.escort = ""

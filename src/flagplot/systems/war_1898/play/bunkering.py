"""Fleets that run low on coal, and ships that run out (SA6.2, SA6.3)."""

from flagplot.kernel import counted
from flagplot.systems.war_1898.play import coal
from flagplot.systems.war_1898.play.movement import run_for_port
from flagplot.systems.war_1898.play.score import sinking_points
from flagplot.systems.war_1898.play.war import ALWAYS, War
from flagplot.systems.war_1898.state import Fleet
from flagplot.systems.war_1898.words import boxes, ship_name, ship_names
from flagplot.systems.war_1898.world import Access, World


def low_on_coal(world: World, fleet: Fleet, access: Access) -> bool:
    """SA6.2: whether a fleet at sea has coal for no more than the way to port and the reserve."""
    if fleet.at in access.ports:
        return False
    havens = access.havens.get(fleet.at) or world.havens(fleet.at, access)
    needed = (havens[0][0] if havens else 0) + world.house.coal_reserve
    for ship in fleet.ships:
        if ship.coal <= needed:
            return not coal.cargo(fleet.ships)
    return False


def watch_coal(war: War) -> None:
    """SA6.2, SA6.3: fleets that are low go for coal or call for orders, and dry ships drift."""
    world = war.world
    for side, fleet, access in war.fleets.active:
        if fleet.voyage:
            continue
        if fleet.harbour or not low_on_coal(world, fleet, access):
            fleet.warned = False
        elif not fleet.route:
            _see_to_coal(war, side, fleet)
        for ship in fleet.ships:
            if fleet.warned or ship.adrift:
                _drift(war, side, fleet)
                break


def _see_to_coal(war: War, side: str, fleet: Fleet) -> None:
    """SA6.2: go to port and back, or else tell the side once."""
    place = war.world.name(fleet.at)
    if fleet.coaling == "when-low" and (port := run_for_port(war, side, fleet, and_back=True)):
        war.mention(
            side, f"{fleet.name} leaves {place} to coal at {war.world.name(port)}.", "SA6.2", fleet.at
        )
    elif not fleet.warned:
        fleet.warned = True
        left = boxes(coal.endurance(war.world, fleet.ships))
        text = f"{fleet.name} is low on coal at {place}: one ship has {left}."
        war.tell(side, text, "SA6.2", fleet.at, wake="coal")


def _drift(war: War, side: str, fleet: Fleet) -> None:
    """SA6.3: a dry ship that nobody tows founders after `drift-turns`."""
    safe = war.at_friendly_port(side, fleet)
    adrift = {ship.key for ship in coal.untowed(war.world, fleet.ships) if not safe}
    for ship in fleet.ships:
        ship.adrift = ship.adrift + 1 if ship.key in adrift else 0
    place, limit = war.world.name(fleet.at), war.world.house.drift_turns
    if fresh := [ship for ship in fleet.ships if ship.adrift == 1]:
        text = f"Adrift without coal at {place}, and lost in {counted(limit, 'turn')}: {ship_names(fresh)}."
        war.tell(side, text, "SA6.3", fleet.at, wake="coal", alert=(side,))
    if lost := [ship for ship in fleet.ships if ship.adrift > limit]:
        war.tell(
            side,
            f"Lost adrift at {place}: {ship_names(lost)}.",
            "SA6.3",
            fleet.at,
            wake=ALWAYS,
            alert=(side,),
        )
        war.state.commands[side].foundered |= {
            ship_name(ship): sinking_points(war.world, ship) for ship in lost
        }
        war.table.count("ships lost adrift", len(lost))
        war.remove(side, fleet, lost)

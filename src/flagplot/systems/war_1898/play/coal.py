"""Coal and colliers (SA4, SA6.1, SA6.3). Play and the forecast of a route both use these."""

from collections.abc import Sequence
from operator import attrgetter

from flagplot.kernel import Draw, dice
from flagplot.systems.war_1898.scenario import COLLIER
from flagplot.systems.war_1898.state import BOX, Coaling, Ship
from flagplot.systems.war_1898.world import World

SHIPS_A_COLLIER = 5
LANDFALL_COAL = Draw(
    "Coal left", dice(1, 6), lambda face: (face + 3) // 2, label=lambda left: f"{left} boxes", worth=float
)
LEAST_AT_LANDFALL, MOST_AT_LANDFALL = min(LANDFALL_COAL.results), max(LANDFALL_COAL.results)


def colliers_needed(world: World, ships: Sequence[Ship]) -> int:
    """SA4: one for every five ships, not counting colliers or the exempt, and at least one."""
    counted = sum(ship.type != COLLIER and not ship.exempt for ship in ships)
    if world.rulings.colliers == "round-up":
        return -(-counted // SHIPS_A_COLLIER)
    return max(1, counted // SHIPS_A_COLLIER) if counted else 0


def colliers_in(ships: Sequence[Ship]) -> int:
    return sum(ship.type == COLLIER for ship in ships)


def make_landfall(world: World, ships: Sequence[Ship], left: int) -> None:
    """SA4: each ship has the boxes rolled, or as many as it holds. Only a transport stays exempt."""
    for ship in ships:
        ship.coal = min(left * BOX, world.bunkers[ship.kind])
        ship.exempt = bool(ship.target)
        if world.rulings.collier_cargo == "spent":
            ship.cargo = 0


def burn(ships: Sequence[Ship], turns: int = 1) -> None:
    """SA6.1: a twelfth of a box a turn."""
    for ship in ships:
        ship.coal = ship.coal - turns if ship.coal > turns else 0


def lie_a_turn(world: World, ships: Sequence[Ship], in_port: bool) -> None:
    """SA6.1: a turn at a station. Ships coal from a friendly port, or else burn coal and draw on colliers."""
    if in_port:
        bunkers, house = world.bunkers, world.house
        for ship in ships:
            if ship.coal < bunkers[ship.kind]:
                ship.coal = min(ship.coal + house.ship_loads * BOX, bunkers[ship.kind])
            if ship.type == COLLIER and ship.cargo < house.collier_holds * BOX:
                ship.cargo = min(ship.cargo + house.collier_loads * BOX, house.collier_holds * BOX)
        return
    burn(ships)
    for ship in ships:
        if ship.cargo:
            _draw_on_colliers(world, ships)
            return


def _draw_on_colliers(world: World, ships: Sequence[Ship]) -> None:
    """SA6.1: the emptiest ships are served first."""
    bunkers, load = world.bunkers, world.house.ship_loads * BOX
    colliers = [ship for ship in ships if ship.cargo]
    for ship in sorted(ships, key=attrgetter("coal")):
        wanted = min(load, bunkers[ship.kind] - ship.coal)
        for collier in colliers:
            taken = min(wanted, collier.cargo)
            collier.cargo -= taken
            ship.coal += taken
            if not (wanted := wanted - taken):
                break


def room(world: World, ships: Sequence[Ship]) -> int:
    """The coal it would take to fill every bunker."""
    bunkers, total = world.bunkers, 0
    for ship in ships:
        total += bunkers[ship.kind] - ship.coal
    return total


def cargo(ships: Sequence[Ship]) -> int:
    total = 0
    for ship in ships:
        total += ship.cargo
    return total


def loaded(world: World, ships: Sequence[Ship]) -> bool:
    hold = world.house.collier_holds * BOX
    return not [ship for ship in ships if ship.type == COLLIER and ship.cargo < hold]


def has_all(world: World, ships: Sequence[Ship]) -> bool:
    """Whether every bunker and every collier's hold is full, and no ship is adrift."""
    bunkers = world.bunkers
    for ship in ships:
        if ship.coal < bunkers[ship.kind] or ship.adrift:
            return False
        if ship.type == COLLIER and ship.cargo < world.house.collier_holds * BOX:
            return False
    return True


def endurance(world: World, ships: Sequence[Ship], coaling: Coaling = "press-on") -> int:
    """SA6.3: the turns that a fleet can steam: until a ship is dry or, if it will tow, until too few can."""
    if coaling != "tow":
        least = ships[0].coal
        for ship in ships:
            if ship.coal < least:
                least = ship.coal
        return least
    towing = -(-len(ships) // (world.house.tows + 1))
    return sorted(ship.coal for ship in ships)[-towing]


def untowed(world: World, ships: Sequence[Ship]) -> list[Ship]:
    """SA6.3: the ships out of coal that no other can tow. The most valuable are taken in tow first."""
    dry = sorted((ship for ship in ships if not ship.coal), key=lambda ship: -world.of(ship).points)
    return dry[(len(ships) - len(dry)) * world.house.tows :]

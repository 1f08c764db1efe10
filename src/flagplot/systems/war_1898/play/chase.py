"""The formulas of finding, offering battle and evading (SA6.6, SA6.8, SA6.9)."""

from collections.abc import Collection, Iterable, Sequence

from flagplot.systems.war_1898.scenario import House
from flagplot.systems.war_1898.state import Fleet, Ship, ships_of
from flagplot.systems.war_1898.world import World


def search_chances(house: House, lookouts: Iterable[Fleet]) -> int:
    """SA6.6: the chances in six of finding the enemy, which are better for a patrol or a blockade."""
    searching = any(fleet.on_station and fleet.task in ("patrol", "blockade", "attack") for fleet in lookouts)
    return house.search_finds if searching else house.lookout_finds


def offers_battle(stances: Collection[str], own_strength: int, enemy_strength: int) -> bool:
    """SA6.8: fleets fight together if any of them is told to, or if together they seem the stronger."""
    return "fight" in stances or own_strength > enemy_strength


def speed(world: World, ships: Iterable[Ship]) -> int:
    """SA6.9: the speed of the slowest ship. One without coal has none."""
    return min(world.of(ship).speed if ship.coal else 0 for ship in ships)


def speed_lead(world: World, quarry: Sequence[Fleet], hunters: Sequence[Fleet]) -> int:
    """SA6.9: how much faster the quarry is than the warships of the fastest pursuing fleet."""
    return speed(world, ships_of(quarry)) - max(speed(world, world.armed(fleet.ships)) for fleet in hunters)


def evasion_chances(house: House, lead: int) -> int:
    """SA6.9: the chances in six of getting away, one more for each point of speed in hand, within limits."""
    return min(max(house.evasion + lead, house.least_evasion), house.most_evasion)

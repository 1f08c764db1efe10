"""Aircraft against ships, from carriers and from the land alike."""

from flagplot.kernel import Chance
from flagplot.systems.warplan.combat.fire import (
    Clash,
    Force,
    Hull,
    fire,
    share,
    shots,
    surface_attack,
    volley,
)
from flagplot.systems.warplan.combat.surface import by_guns
from flagplot.systems.warplan.house import House
from flagplot.systems.warplan.limits import GUNSHIPS, MOST_AT_SEA, MOST_CARRIERS


def by_aircraft(house: House, hull: Hull) -> int:
    """WP14.1: a group's share of the bombs. Carriers draw most, battle groups next, and cruisers third."""
    return house.rating(hull).draws_aircraft


def aloft(house: House, force: Force) -> int:
    """WP14.1: the air strength that a force can fly, from no more decks than one hex at sea could hold."""
    decks = [share(hull.air, house.upkeep.dry) if hull.dry else hull.air for hull in force if hull.strength]
    return sum(sorted(decks, reverse=True)[:MOST_CARRIERS])


def strike(chance: Chance, house: House, aircraft: int, target: Force) -> tuple[int, Force]:
    """WP14.1: aircraft meet the fighters, then the guns, and the survivors strike. Gives their loss too.

    Only air and anti-air values count, so there is no defence check.
    """
    if not aircraft:
        return 0, target
    combat = house.combat
    left = aircraft - chance.part(volley, "Fighters", aloft(house, target), combat.fighter_hit)
    if left > 0:
        guns = sorted((shots(house, hull, house.rating(hull).anti_air) for hull in target), reverse=True)
        left -= chance.part(volley, "Anti-aircraft fire", sum(guns[:MOST_AT_SEA]), combat.flak_hit)
    left = max(0, left)
    return aircraft - left, chance.part(
        fire, house, "Bombs", left, combat.bomb_hit, target, by_aircraft, False
    )


def less_aircraft(force: Force, lost: int) -> Force:
    """WP14.1: losses come off the fullest deck first."""
    air = [hull.air for hull in force]
    for _ in range(min(lost, sum(air))):
        air[air.index(max(air))] -= 1
    return tuple(hull._replace(air=left) for hull, left in zip(force, air, strict=True))


def air_battle(chance: Chance, house: House, attackers: Force, defenders: Force, exchange: bool) -> Clash:
    """WP14.1: two carrier fleets exchange strikes, each launched before the other lands."""
    lost, struck = chance.part(strike, house, aloft(house, attackers), defenders)
    lost_in_reply, attackers = chance.part(
        strike, house, aloft(house, defenders) if exchange else 0, attackers
    )
    return Clash(less_aircraft(attackers, lost), less_aircraft(struck, lost_in_reply))


def bombardment(chance: Chance, house: House, ships: Force, aircraft: int) -> int:
    """WP14.3: the air strength that a fleet's guns destroy on the ground."""
    shells = sum(surface_attack(house, hull) for hull in ships if hull.kind in GUNSHIPS)
    return min(aircraft, volley(chance, "Shells", shells, house.combat.bombard))


def air_patrol(chance: Chance, house: House, patrols: int, percent: int, submarines: Force) -> Force:
    """WP16.3: each air group or carrier over some submarines has one shot at them, and three at most do."""
    return fire(
        chance, house, "Air patrols", min(patrols, MOST_CARRIERS), percent, submarines, by_guns, False
    )

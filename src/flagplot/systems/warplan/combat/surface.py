"""Gunnery between fleets."""

from flagplot.kernel import Chance
from flagplot.systems.warplan.combat.fire import Clash, Force, Hull, fire, surface_attack
from flagplot.systems.warplan.house import House
from flagplot.systems.warplan.limits import MOST_AT_SEA


def by_guns(house: House, hull: Hull) -> int:
    """WP12: a group's share of the shells. Every group has some, and the lighter ships most."""
    return house.rating(hull).draws_guns


def broadside(chance: Chance, house: House, firing: Force, at: Force) -> Force:
    """WP12: a fleet fires its surface attack. WP17: no more groups fire from a port than could at sea."""
    guns = sorted((surface_attack(house, hull) for hull in firing if hull.kind != "submarine"), reverse=True)
    return fire(chance, house, "Gunfire", sum(guns[:MOST_AT_SEA]), house.combat.gun_hit, at, by_guns)


def surface_battle(chance: Chance, house: House, attackers: Force, defenders: Force) -> Clash:
    """WP12: each fleet fires as it stood before the other's shells landed."""
    struck = chance.part(broadside, house, attackers, defenders)
    return Clash(chance.part(broadside, house, defenders, attackers), struck)

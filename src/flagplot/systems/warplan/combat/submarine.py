"""Submarines against ships, and ships against submarines."""

from flagplot.kernel import Chance
from flagplot.systems.warplan.combat.fire import Clash, Force, Hull, check, fire, share, shots, surface_attack
from flagplot.systems.warplan.combat.surface import by_guns
from flagplot.systems.warplan.house import House
from flagplot.systems.warplan.limits import CAPITAL_SHIPS, MOST_AT_SEA


def by_torpedoes(house: House, hull: Hull) -> int:
    """WP15: a group's share of the torpedoes. Capital ships draw most, and crippled ones far more."""
    rating = house.rating(hull)
    crippled = hull.kind in CAPITAL_SHIPS and 2 * hull.strength < rating.strength
    return rating.draws_torpedoes * (house.combat.cripple if crippled else 1)


def screened(house: House, percent: int, target: Force) -> int:
    """WP15: patrol groups protect a fleet, though never wholly."""
    patrols = sum(1 for hull in target if hull.kind == "patrol" and hull.strength)
    left: int = percent * house.combat.screen**patrols // 100**patrols
    return max(min(percent, 1), left)


def torpedoes(chance: Chance, house: House, submarines: Force, at: Force, hit: int) -> Force:
    """WP15: a torpedo strikes below the armour, so there is no defence check."""
    count = sum(surface_attack(house, hull) for hull in submarines)
    percent = screened(house, hit, at)
    return fire(chance, house, "Torpedoes", count, percent, at, by_torpedoes, checked=False)


def depth_charges(chance: Chance, house: House, ships: Force, at: Force) -> Force:
    """WP15, WP16.2: ships fire their anti-submarine shots."""
    racks = sorted((shots(house, hull, house.rating(hull).anti_submarine) for hull in ships), reverse=True)
    return fire(
        chance, house, "Depth charges", sum(racks[:MOST_AT_SEA]), house.combat.depth_charge_hit, at, by_guns
    )


def hunted_hit(house: House) -> int:
    """WP16.2: submarines are weak in a surface fight."""
    return share(house.combat.torpedo_hit, house.combat.hunted)


def hunt(chance: Chance, house: House, ships: Force, submarines: Force) -> Clash:
    """WP16.2: the ships fire first, and the submarines that are left reply."""
    submarines = chance.part(depth_charges, house, ships, submarines)
    return Clash(chance.part(torpedoes, house, submarines, ships, hunted_hit(house)), submarines)


def submarine_attack(chance: Chance, house: House, submarines: Force, ships: Force) -> Clash:
    """WP15: with surprise the torpedoes run first, and without it the depth charges fall first."""
    hit = house.combat.torpedo_hit
    if chance.draw(check("Surprise", screened(house, house.combat.surprise, ships))):
        ships = chance.part(torpedoes, house, submarines, ships, hit)
        return Clash(chance.part(depth_charges, house, ships, submarines), ships, surprise=True)
    submarines = chance.part(depth_charges, house, ships, submarines)
    return Clash(submarines, chance.part(torpedoes, house, submarines, ships, hit))

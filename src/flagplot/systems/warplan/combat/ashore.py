"""The simple fight ashore, by which ports and coast change hands."""

from collections.abc import Iterable

from flagplot.systems.warplan.combat.fire import Force, share
from flagplot.systems.warplan.house import House
from flagplot.systems.warplan.state import Known, Troops
from flagplot.systems.warplan.theatre import Theatre


def fighting_strength(house: House, troops: Iterable[Troops]) -> int:
    """WP18.3: troops out of supply fight at a share of their strength."""
    return sum(
        each.strength if each.rations else share(each.strength, house.ashore.hungry) for each in troops
    )


def supported(house: House, strength: int, fleet: Force) -> int:
    """WP20.1: troops' strength with the guns of the ships in their hex, which can add only so much."""
    if not fleet:
        return strength
    guns = sum(house.rating(hull).support for hull in fleet if not hull.dry)
    return strength + min(guns, share(strength, house.ashore.most_support))


def attack_strength(house: House, troops: Iterable[Troops], fleet: Force, by_sea: bool) -> int:
    """WP20.2: troops who attack from the sea keep only a share of their strength."""
    strength = fighting_strength(house, troops)
    return supported(house, share(strength, house.ashore.landing) if by_sea else strength, fleet)


def militia(theatre: Theatre, known: Known, at: str) -> int:
    """WP20.2: a port's own defenders. A home port has the army behind it, too."""
    if at not in theatre.atlas.ports:
        return 0
    ashore = theatre.house.ashore
    army = ashore.home_army if theatre.at_home(known, at) else 0
    return share(theatre.atlas.ports[at].size, ashore.militia) + army


def assault_chance(house: House, attack: int, defence: int) -> int:
    """WP20.2: the squares of the two strengths share out a hundred chances, but nothing is certain."""
    least = house.ashore.least_chance
    return min(100 - least, max(least, 100 * attack**2 // (attack**2 + defence**2 or 1)))


def assault_losses(house: House, won: bool, attackers: int, holding: int, defenders: int) -> tuple[int, int]:
    """WP20.2: the strength that each side loses. Beaten defenders surrender, and winners are never wiped out.

    `holding` is the defenders' fighting strength, with any militia.
    """
    if won:
        return min(attackers - 1, holding * house.ashore.winner_loss // 100), defenders
    return share(attackers, house.ashore.loser_loss), min(defenders, house.ashore.defender_loss)

"""One attack on land, from the card to the steps lost (PL2 to PL8). Nothing here touches the map."""

from typing import NamedTuple

from flagplot.kernel import Chance
from flagplot.systems.pax_victoria.land.cards import Reading, read_card
from flagplot.systems.pax_victoria.units import ASSAULT, Troops
from flagplot.systems.pax_victoria.world import Setting


class Assault(NamedTuple):
    """`features` counts the ground's advantages. `fortress` is the one that the defender is in, if any."""

    attackers: tuple[Troops, ...]
    defender: Troops
    features: int = 0
    fortress: Troops | None = None
    support: tuple[Troops, ...] = ()


def stamina(setting: Setting, assault: Assault) -> int:
    """PL3: the defender's own, one for the ground (or one for each feature), and a Fortress's."""
    ground = assault.features if setting.rulings.terrain == "each" else min(assault.features, 1)
    return assault.defender.stamina + ground + (assault.fortress.stamina if assault.fortress else 0)


def most_stamina(setting: Setting) -> int:
    """PL3: the toughest unit in the toughest Fortress, in a city and behind a river."""
    faces = [face for both in setting.faces.values() for face in both]
    forts = max((face.stamina for face in faces if face.role == "fortress"), default=0)
    troops = max((face.stamina for face in faces if face.role != "fortress"), default=0)
    return troops + forts + 2


def strength(attackers: tuple[Troops, ...], elite_factor: int = 1) -> int:
    """PL2.1, PL7: everything that joins, with elite units multiplied if the card says so."""
    return sum([unit.strength * elite_factor if unit.elite else unit.strength for unit in attackers])


def defensive_fire(setting: Setting, assault: Assault) -> int:
    """PL2.3: what the defender's guns add to the number needed."""
    return strength(assault.support) if setting.rulings.defensive_support == "yes" else 0


def fight(chance: Chance, setting: Setting, assault: Assault) -> Reading:
    """PL4, PL5, PL7: an attack must reach the defender's line. No card spares an HQ or full Artillery."""
    attackers, defender, against = assault.attackers, assault.defender, defensive_fire(setting, assault)
    elite = None
    if any(unit.elite for unit in attackers):
        elite = strength(attackers, setting.house.elite_factor) - against
    may_spare = defender.role != "hq" and not defender.is_full_artillery
    line = stamina(setting, assault)
    return read_card(chance, setting.battle_deck, line, strength(attackers) - against, elite, may_spare)


def flips(attackers: tuple[Troops, ...], owed: int, preference: str = "cheapest") -> list[int]:
    """PL6: which attackers flip, by position: as many as are owed, and all full Artillery besides."""

    def rank(index: int) -> tuple[int, int]:
        unit = attackers[index]
        if preference == "half-first":
            return not unit.half, unit.strength
        return unit.half, -unit.strength if preference == "strongest" else unit.strength

    front = sorted((index for index, unit in enumerate(attackers) if unit.role in ASSAULT), key=rank)
    return front[:owed] + [index for index, unit in enumerate(attackers) if unit.is_full_artillery]


def defender_loss(assault: Assault, card: Reading) -> tuple[int, int]:
    """PL5, PL8.2: steps lost by the defender, given room to retreat, and by a Fortress that it garrisons.

    A Fortress loses one step at most in a battle.
    """
    if assault.defender.role == "fortress":
        return (1 if card.succeeds or not card.spared else 0), 0
    return (0 if card.spared else 1), (1 if card.succeeds and assault.fortress else 0)

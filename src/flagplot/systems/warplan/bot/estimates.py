"""Rules of thumb for whether a fight is worth having. The bot asks too often to use the odds."""

from functools import lru_cache

from flagplot.systems.warplan.combat.air import aloft
from flagplot.systems.warplan.combat.battle import Battle, port_defence, strikes_back
from flagplot.systems.warplan.combat.fire import Force, shots, surface_attack
from flagplot.systems.warplan.combat.submarine import hunted_hit, screened
from flagplot.systems.warplan.house import House
from flagplot.systems.warplan.orders import Weapon
from flagplot.systems.warplan.theatre import Theatre


def _through(house: House, target: Force) -> float:
    return 1 - sum([house.rating(hull).defence for hull in target]) / (100 * len(target))


def _by_air(house: House, force: Force, target: Force) -> tuple[float, float]:
    """The hits that a strike makes, and the aircraft that it loses."""
    combat, flown = house.combat, aloft(house, force)
    guns = sum(house.rating(hull).anti_air for hull in target if hull.kind != "air")
    lost = min(flown, (aloft(house, target) * combat.fighter_hit + guns * combat.flak_hit) / 100)
    return (flown - lost) * combat.bomb_hit / 100, lost


def _by_ship(house: House, force: Force, target: Force, torpedo_hit: int) -> float:
    combat, guns = house.combat, sum(surface_attack(house, hull) for hull in force)
    if all(hull.kind == "submarine" for hull in target):
        racks = sum(shots(house, hull, house.rating(hull).anti_submarine) for hull in force)
        return racks * combat.depth_charge_hit / 100 * _through(house, target)
    if all(hull.kind == "submarine" for hull in force):
        return guns * screened(house, torpedo_hit, target) / 100
    return guns * combat.gun_hit / 100 * _through(house, target)


def _worth(house: House, hits: float, force: Force) -> float:
    """Hits count for more as they come nearer to sinking something."""
    strength = points = 0
    for hull in force:
        strength += hull.strength
        points += house.rating(hull).points
    hits = min(hits, strength)
    return points * hits / strength * (0.25 + 0.75 * hits / strength)


@lru_cache(maxsize=1 << 15)
def gain(theatre: Theatre, weapon: Weapon, attackers: Force, defenders: Force, port: int) -> float:
    """About how many victory points the attackers stand to gain, net."""
    house = theatre.house
    defences = house.combat.port_shots * port_defence(house, port) / 100 if port else 0
    if weapon == "aircraft":
        dealt, lost = _by_air(house, attackers, defenders)
        cost = 0.2 * (lost + defences)
        if strikes_back(Battle(weapon, attackers, defenders, port)):
            cost += _worth(house, _by_air(house, defenders, attackers)[0], attackers)
    else:
        dealt = _by_ship(house, attackers, defenders, house.combat.torpedo_hit)
        cost = _worth(
            house,
            _by_ship(house, defenders, attackers, hunted_hit(house)) + defences * _through(house, attackers),
            attackers,
        )
    # Much of what is sunk in port only settles on the bottom.
    return _worth(house, dealt, defenders) * (min(100, 110 - house.combat.settle) / 100 if port else 1) - cost

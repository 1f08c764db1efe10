"""The house resolver: a simple battle, for solo play and bots (DB15). Its figures are ours."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from flagplot.kernel import Chance, Draw, dice
from flagplot.systems.double_blind.house import House
from flagplot.systems.double_blind.roles import ESCORTS, ROLES
from flagplot.systems.double_blind.state import GROUNDED, Ship

ROUNDS, MINUTES_A_ROUND = 3, 20
_EFFECT = (0, 0.25, 0.5, 0.75, 1, 1, 1.25, 1.5, 1.75, 2.5)
FIRE = Draw(
    "Fire", dice(1, 10), lambda face: _EFFECT[face - 1], label="{:g} times the usual".format, worth=float
)
# A submarine's one salvo counts as this many large ships, and an escort hits one as hard.
_TORPEDOES, _DEPTH_CHARGES = 2, 1.5
_MOST_IN_A_ROUND = 70
_AIRCRAFT_A_TARGET = 18


class Hull(NamedTuple):
    """`weight` is its size as a share of a large ship's."""

    role: str
    weight: float
    damage: int = 0


def hull_of(house: House, ship: Ship) -> Hull:
    return Hull(ship.role.name, ship.size / house.large_size, ship.damage)


def fire_of(hull: Hull) -> float:
    """DB15: fire goes by size and role, and falls with damage."""
    weight = _TORPEDOES if hull.role == "submarine" else hull.weight * ROLES[hull.role].guns
    return weight * max(0, 1 - hull.damage / 100)


def _salvos(
    house: House, firing: Sequence[Hull], targets: Sequence[Hull], effect: float, first: bool
) -> list[int]:
    """Each ship takes the next target, heaviest against heaviest. Only escorts can hit a submarine."""
    afloat = sorted(
        (at for at, hull in enumerate(targets) if hull.damage < 100), key=lambda at: -targets[at].weight
    )
    surface = [at for at in afloat if targets[at].role != "submarine"]
    harm = [0.0] * len(targets)
    ready = (hull for hull in firing if hull.damage < 100 and (first or hull.role != "submarine"))
    for turn, hull in enumerate(sorted(ready, key=lambda hull: -fire_of(hull))):
        if surface:
            at = surface[turn % len(surface)]
            harm[at] += fire_of(hull) / targets[at].weight
        elif afloat and hull.role in ESCORTS:
            harm[afloat[turn % len(afloat)]] += _DEPTH_CHARGES
    return [min(_MOST_IN_A_ROUND, round(house.gun_damage * effect * each)) for each in harm]


def _harmed(hulls: Sequence[Hull], harm: Sequence[int]) -> list[Hull]:
    return [
        hull._replace(damage=min(100, hull.damage + more)) for hull, more in zip(hulls, harm, strict=True)
    ]


def surface_action(
    house: House, dice_of: tuple[Chance, Chance], one: list[Hull], other: list[Hull]
) -> tuple[list[Hull], list[Hull], int]:
    """DB15: up to three rounds of simultaneous fire, with a die for each side. Gives the minutes too."""
    for fought in range(1, ROUNDS + 1):
        on_other = _salvos(house, one, other, dice_of[0].draw(FIRE), fought == 1)
        on_one = _salvos(house, other, one, dice_of[1].draw(FIRE), fought == 1)
        one, other = _harmed(one, on_one), _harmed(other, on_other)
        can_fire = any(_salvos(house, one, other, 1, False)) or any(_salvos(house, other, one, 1, False))
        if not can_fire:
            break
    return one, other, fought * MINUTES_A_ROUND


def air_attack(
    house: House, dice_of: tuple[Chance, Chance], aircraft: int, hulls: list[Hull]
) -> tuple[list[Hull], int]:
    """DB15: guns and fighters fire first. The rest attack in waves, carriers first and then by size.

    Gives the aircraft lost too.
    """
    decks = sum(hull.role in ("carrier", "airfield") and hull.damage < GROUNDED for hull in hulls)
    defence = 0.06 * sqrt(sum(map(fire_of, hulls))) + 0.12 * sqrt(decks)
    lost = round(aircraft * min(0.9, defence * dice_of[1].draw(FIRE)))
    order = sorted(range(len(hulls)), key=lambda at: (hulls[at].role != "carrier", -hulls[at].weight))
    carriers = [at for at in order if hulls[at].role == "carrier"]
    targets, harm = carriers or order, [0] * len(hulls)
    for wave, flown in enumerate(range(lost, aircraft, _AIRCRAFT_A_TARGET)):
        at, strength = targets[wave % len(targets)], min(_AIRCRAFT_A_TARGET, aircraft - flown)
        harm[at] += round(strength * house.air_damage * dice_of[0].draw(FIRE) / max(hulls[at].weight, 0.3))
    return _harmed(hulls, harm), lost

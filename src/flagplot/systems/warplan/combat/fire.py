"""What every fight is made of: shots, the choice of target, the defence check and critical hits."""

from collections.abc import Callable
from functools import cache, lru_cache
from math import comb
from typing import NamedTuple

from flagplot.kernel import Chance, Die, Draw, at_most, dice
from flagplot.systems.warplan.house import House

# A volley is thrown a handful at a time, which also keeps its weights small.
_HANDFUL = 6
D100 = dice(1, 100)


class Hull(NamedTuple):
    """A group as a fight sees it. Land-based aircraft are of the kind "air"."""

    kind: str
    strength: int
    air: int = 0
    weak: bool = False
    dry: bool = False
    model: str = ""


Force = tuple[Hull, ...]
# How strongly a group draws a weapon's hits.
Aim = Callable[[House, Hull], int]


class Clash(NamedTuple):
    """Both forces after a fight, in their order before it. A sunk group has no strength.

    `settled` gives the places, among the defenders, of those that settled on the bottom.
    """

    attackers: Force
    defenders: Force
    surprise: bool = False
    settled: tuple[int, ...] = ()


def share(amount: int, percent: int) -> int:
    """A percentage of an amount, rounded up.

    >>> share(3, 50)
    2
    """
    return -(-amount * percent // 100)


def shots(house: House, hull: Hull, at_full_strength: int) -> int:
    """WP2.2: fire falls with a group's strength, and (WP7.1) when it has no supply."""
    left = -(-at_full_strength * hull.strength // house.rating(hull).strength)
    return share(left, house.upkeep.dry) if hull.dry else left


def surface_attack(house: House, hull: Hull) -> int:
    """WP2.3: some countries' submarines have 1 less."""
    attack = house.rating(hull).attack
    return shots(house, hull, max(0, attack - 1) if hull.weak else attack)


def check(name: str, percent: int) -> Draw[bool]:
    return at_most(name, D100, percent)


@cache
def _handful(name: str, count: int, percent: int) -> Draw[int]:
    faces = tuple(range(count + 1))
    weights = tuple(comb(count, hits) * percent**hits * (100 - percent) ** (count - hits) for hits in faces)
    die = Die(f"count of {count}d100 at {percent} or less", faces, weights)
    return Draw(name, die, int, label=lambda hits: f"{hits} of {count} hit", worth=float)


def volley(chance: Chance, name: str, count: int, percent: int) -> int:
    """WP12, WP14, WP15: how many of some shots hit."""
    if count <= 0 or percent <= 0:
        return 0
    earlier = chance.part(volley, name, count - _HANDFUL, percent) if count > _HANDFUL else 0
    return earlier + chance.draw(_handful(name, min(count, _HANDFUL), percent))


@lru_cache(maxsize=4096)
def _target(kinds: tuple[str, ...], weights: tuple[int, ...]) -> Draw[int]:
    lots = [index for index, weight in enumerate(weights) for _ in range(weight)]
    return Draw(
        "Target",
        dice(1, len(lots)),
        lambda face: lots[face - 1],
        label=lambda at: f"group {at + 1}, {kinds[at]}",
    )


@cache
def _damage(double: int, triple: int) -> Draw[int]:
    """WP13: what one hit does, which is 2 or 3 if it is critical."""
    return Draw(
        "Damage",
        D100,
        lambda face: 3 if face <= triple else 2 if face <= triple + double else 1,
        label=lambda damage: f"critical, {damage} damage" if damage > 1 else "1 damage",
    )


def one_hit(chance: Chance, house: House, force: Force, aim: Aim, checked: bool) -> Force:
    """WP12: a hit falls on a group afloat. If `checked`, its defence may turn the hit aside."""
    weights = tuple(aim(house, hull) if hull.strength else 0 for hull in force)
    open_to_it = [index for index, weight in enumerate(weights) if weight]
    if not open_to_it:
        return force
    index = (
        chance.draw(_target(tuple(hull.kind for hull in force), weights))
        if len(open_to_it) > 1
        else open_to_it[0]
    )
    hull = force[index]
    if checked and chance.draw(check("Defence check", house.rating(hull).defence)):
        return force
    damage = chance.draw(_damage(house.combat.double, house.combat.triple))
    return (*force[:index], hull._replace(strength=max(0, hull.strength - damage)), *force[index + 1 :])


def _hits(chance: Chance, house: House, force: Force, hits: int, aim: Aim, checked: bool) -> Force:
    if not hits:
        return force
    force = chance.part(_hits, house, force, hits - 1, aim, checked)
    return chance.part(one_hit, house, force, aim, checked)


def fire(
    chance: Chance,
    house: House,
    name: str,
    count: int,
    percent: int,
    at: Force,
    aim: Aim,
    checked: bool = True,
) -> Force:
    """WP12, WP13: a force after some shots at it."""
    return _hits(chance, house, at, chance.part(volley, name, count, percent), aim, checked)


def harm(before: Force, after: Force) -> int:
    return sum(hull.strength for hull in before) - sum(hull.strength for hull in after)

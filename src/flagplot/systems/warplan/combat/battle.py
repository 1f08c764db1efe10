"""One attack from start to end, at sea or on a port."""

from typing import NamedTuple

from flagplot.kernel import Chance, Result
from flagplot.systems.warplan.combat.air import air_battle, aloft, less_aircraft
from flagplot.systems.warplan.combat.fire import Clash, Force, check, fire, harm, volley
from flagplot.systems.warplan.combat.submarine import hunt, submarine_attack
from flagplot.systems.warplan.combat.surface import by_guns, surface_battle
from flagplot.systems.warplan.house import House
from flagplot.systems.warplan.limits import LARGEST_PORT
from flagplot.systems.warplan.orders import Weapon

OUTCOMES = ("attacker-wins", "defender-wins", "even")


class Battle(NamedTuple):
    """`port` is the size of the port that the defenders lie in, if any."""

    weapon: Weapon
    attackers: Force
    defenders: Force
    port: int = 0


def port_defence(house: House, size: int) -> int:
    """WP17: the chance of each shot grows evenly with size, and size 9 has three times that of size 1."""
    return house.combat.port_hit + 2 * house.combat.port_hit * (size - 1) // (LARGEST_PORT - 1)


def _run_the_defences(chance: Chance, house: House, battle: Battle) -> Force:
    """WP17: a port's defences fire first. Against aircraft they are so much more anti-air."""
    count, percent = house.combat.port_shots, port_defence(house, battle.port)
    if battle.weapon == "aircraft":
        return less_aircraft(battle.attackers, volley(chance, "Port defences", count, percent))
    return fire(chance, house, "Port defences", count, percent, battle.attackers, by_guns)


def _settle(chance: Chance, house: House, force: Force) -> tuple[Force, tuple[int, ...]]:
    """WP17: a group brought to zero in port may settle on the bottom at strength 1."""
    settles = check("Settles on the bottom", house.combat.settle)
    settled = tuple(index for index, hull in enumerate(force) if not hull.strength and chance.draw(settles))
    return tuple(
        hull._replace(strength=1) if index in settled else hull for index, hull in enumerate(force)
    ), settled


def strikes_back(battle: Battle) -> bool:
    """WP14.1: carriers answer a strike with one of their own, but not from port, nor at an airfield."""
    return (
        not battle.port and battle.attackers[0].kind != "air" and any(hull.air for hull in battle.defenders)
    )


def _engage(chance: Chance, house: House, battle: Battle) -> Clash:
    """WP12, WP14, WP15, WP16: the kind of fight follows from the weapon and the target."""
    weapon, attackers, defenders, port = battle
    if weapon == "torpedoes":
        return submarine_attack(chance, house, attackers, defenders)
    if weapon == "aircraft":
        return air_battle(chance, house, attackers, defenders, strikes_back(battle))
    if not port and all(hull.kind == "submarine" for hull in defenders):
        return hunt(chance, house, attackers, defenders)
    return surface_battle(chance, house, attackers, defenders)


def fight(chance: Chance, house: House, battle: Battle) -> Clash:
    """WP17: an attack on a port runs its defences first, and what it sinks may settle."""
    if not battle.port:
        return _engage(chance, house, battle)
    battle = battle._replace(attackers=chance.part(_run_the_defences, house, battle))
    clash = chance.part(_engage, house, battle)
    defenders, settled = chance.part(_settle, house, clash.defenders)
    return clash._replace(defenders=defenders, settled=settled)


def result(chance: Chance, house: House, battle: Battle) -> Result:
    """A battle as the odds count it. The winner is whoever loses less strength, aircraft apart."""
    attackers, defenders, *_ = fight(chance, house, battle)
    taken, dealt = harm(battle.attackers, attackers), harm(battle.defenders, defenders)
    losses = [("attacker", taken), ("defender", dealt)]
    for party, before, after in (
        ("attacking", battle.attackers, attackers),
        ("defending", battle.defenders, defenders),
    ):
        losses.append((f"{party} groups", sum(not hull.strength for hull in after)))
        if battle.weapon == "aircraft" and aloft(house, before):
            losses.append(
                (f"{party} aircraft", sum(hull.air for hull in before) - sum(hull.air for hull in after))
            )
    return Result(OUTCOMES[0 if dealt > taken else 1 if taken > dealt else 2], tuple(losses))

"""One attack on land, from the card to the steps lost (PL2 to PL7)."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from flagplot.kernel import Chance, Die, Draw, at_most
from flagplot.systems.pax_victoria.scenario import PaxScenario

# Strength and stamina, full and then half. An HQ has one side only.
SIDES = {
    "guards": ((5, 1), (2, 2)),
    "artillery": ((6, 0), (1, 1)),
    "regular": ((4, 1), (1, 1)),
    "reserve": ((3, 1), (1, 1)),
    "cavalry": ((2, 1), (1, 1)),
    "hq": ((0, 0), (0, 0)),
    "fortress": ((6, 1), (3, 1)),
}
ASSAULT = ("guards", "regular", "reserve", "cavalry")
SUPPORT = ("artillery", "fortress")
ELITE = ("guards", "artillery", "cavalry")
SPARING_CARDS = 10
# Half Guards in a Fortress, in a city and behind a river.
MOST_STAMINA = 5


class Troops(NamedTuple):
    """A unit as a battle sees it."""

    kind: str
    half: bool = False

    @property
    def strength(self) -> int:
        return SIDES[self.kind][self.half][0]

    @property
    def stamina(self) -> int:
        return SIDES[self.kind][self.half][1]

    @property
    def steps(self) -> int:
        return 1 if self.half or self.kind == "hq" else 2


class Assault(NamedTuple):
    """`features` counts the ground's advantages, and `fortress` says that the defender garrisons one."""

    attackers: tuple[Troops, ...]
    defender: Troops
    features: int = 0
    fortress: bool = False
    support: tuple[Troops, ...] = ()


class Assaulted(NamedTuple):
    succeeds: bool
    spared: bool
    elite: bool


def stamina(scenario: PaxScenario, assault: Assault) -> int:
    """PL3: the defender's own, one for the ground (or one for each feature), and one in a Fortress."""
    ground = assault.features if scenario.rulings.terrain == "each" else min(assault.features, 1)
    return assault.defender.stamina + ground + assault.fortress


def strength(attackers: tuple[Troops, ...], elite_factor: int = 1) -> int:
    """PL2, PL7: everything that joins, with elite units multiplied if the card says so."""
    return sum([unit.strength * (elite_factor if unit.kind in ELITE else 1) for unit in attackers])


@cache
def line_die(steps: tuple[int, ...], line: int) -> Die:
    """PL4: the number on a line of the battle card, which is the sum of that many steps."""
    ways = Counter({0: 1})
    for _ in range(line):
        before, ways = ways, Counter()
        for total, share in before.items():
            ways.update({total + step: share * weight for step, weight in enumerate(steps, 1)})
    return Die(f"battle card's line {line}", tuple(ways), tuple(ways.values()))


@cache
def _mark(name: str, cards: int, worth: float) -> Draw[bool]:
    return Draw(
        f"Battle card, {name} mark",
        Die(f"battle card's {name} mark", ("no", "yes"), (100 - cards, cards)),
        lambda face: face == "yes",
        label=lambda marked: f"{name} mark" if marked else "no mark",
        worth=lambda marked: worth * marked,
    )


def fight(chance: Chance, scenario: PaxScenario, assault: Assault) -> Assaulted:
    """PL4, PL5, PL7: draw one card, and read only those parts of it that can matter."""
    house, defender = scenario.house, assault.defender
    elite, succeeds = False, True
    if line := stamina(scenario, assault):
        if any(unit.kind in ELITE for unit in assault.attackers):
            elite = chance.draw(_mark("elite", house.elite_cards, 0.25))
        reach = strength(assault.attackers, house.elite_factor if elite else 1)
        if scenario.rulings.defensive_support == "yes":
            reach -= strength(assault.support)
        die = line_die(tuple(house.steps), line)
        succeeds = chance.draw(at_most(f"Battle card, line {line}", die, reach, "reached", "not reached"))
    helpless = defender.kind == "hq" or defender == ("artillery", False)
    spared = not helpless and chance.draw(_mark("spared", SPARING_CARDS, -0.5))
    return Assaulted(succeeds, spared, elite)


def flips(attackers: tuple[Troops, ...], owed: int, preference: str = "cheapest") -> list[int]:
    """PL6: which attackers flip, by position: as many as are owed, and all full Artillery besides."""

    def turn(index: int) -> tuple[int, int]:
        unit = attackers[index]
        if preference == "half-first":
            return not unit.half, unit.strength
        return unit.half, -unit.strength if preference == "strongest" else unit.strength

    front = sorted((index for index, unit in enumerate(attackers) if unit.kind in ASSAULT), key=turn)
    return front[:owed] + [index for index, unit in enumerate(attackers) if unit == ("artillery", False)]


def defender_loss(assault: Assault, result: Assaulted) -> tuple[int, int]:
    """PL5, PL8: steps lost by the defender, given room to retreat, and by a Fortress that it garrisons."""
    lost = int(not result.spared)
    if assault.defender.kind == "fortress":
        return min(lost + result.succeeds, assault.defender.steps), 0
    return lost, int(result.succeeds and assault.fortress)

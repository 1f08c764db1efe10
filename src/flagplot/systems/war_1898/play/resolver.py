"""The house resolver (SA7.2): a few rounds of fire between two lines of ships."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from flagplot.kernel import Chance, Draw, counted, dice
from flagplot.systems.war_1898.hulls import Line
from flagplot.systems.war_1898.scenario import House
from flagplot.systems.war_1898.state import Ship
from flagplot.systems.war_1898.world import World


def in_line(world: World, ships: Iterable[Ship]) -> list[Ship]:
    """SA7.2: the heaviest ships lead, so that the unarmed come last."""
    return sorted(ships, key=lambda ship: -world.of(ship).guns)


def line_of(world: World, ships: Iterable[Ship]) -> Line:
    hulls = world.hulls
    return tuple([hulls[ship.kind][ship.hull] for ship in ships])


@lru_cache(maxsize=4096)
def guns(line: Line) -> int:
    return sum(hull.fire for hull in line)


@lru_cache(maxsize=4096)
def strength(line: Line, batteries: int = 0) -> int:
    """SA7.2: the guns that fire, afloat and ashore, times the hull left in armed ships."""
    return (guns(line) + batteries) * sum(hull.left for hull in line if hull.guns)


@cache
def salvo(firing: int, guns_a_hit: int) -> Draw[int]:
    """SA7.2: guns times a die, divided by `guns-a-hit`, to the nearest hit."""
    return Draw(
        f"Fire of {counted(firing, 'gun')}",
        dice(1, 6),
        lambda face: (2 * firing * face + guns_a_hit) // (2 * guns_a_hit),
        label=lambda hits: counted(hits, "hit"),
        worth=lambda hits: hits / firing,
    )


def struck(line: Line, hits: int, hits_a_ship: int) -> Line:
    """SA7.2: hits fall down the line, a few on each ship, and start again at its head.

    >>> from flagplot.systems.war_1898.hulls import Hull
    >>> [hull.left for hull in struck((Hull(6, 7, 7), Hull(0, 1, 1)), 5, 3)]
    [3, 0]
    """
    left = [hull.left for hull in line]
    while hits and any(left):
        for index, boxes in enumerate(left):
            taken = min(hits, hits_a_ship, boxes)
            left[index] -= taken
            hits -= taken
    return tuple(hull._replace(left=boxes) for hull, boxes in zip(line, left, strict=True))


class Action(NamedTuple):
    """A battle between rounds. `batteries` has the guns ashore of the attacker and of the defender."""

    attacker: Line
    defender: Line
    rounds: int
    guns_a_hit: int
    hits_a_ship: int
    batteries: tuple[int, int] = (0, 0)

    @classmethod
    def between(
        cls, attacker: Line, defender: Line, house: House, batteries: tuple[int, int] = (0, 0)
    ) -> "Action":
        return cls(attacker, defender, house.battle_rounds, house.guns_a_hit, house.hits_a_ship, batteries)

    def over(self) -> bool:
        afloat = all(any(hull.left for hull in line) for line in (self.attacker, self.defender))
        return not (self.rounds and afloat)

    @property
    def attacker_wins(self) -> bool:
        """SA7.2: the stronger side holds the station, and the defender does if they are level."""
        return strength(self.attacker, self.batteries[0]) > strength(self.defender, self.batteries[1])


def exchange(chance: Chance, action: Action, defenders_chance: Chance | None = None) -> Action:
    """SA7.2: one round, in which both sides fire at once."""

    def hits(source: Chance, firing: int) -> int:
        return source.draw(salvo(firing, action.guns_a_hit)) if firing else 0

    given = hits(chance, guns(action.attacker) + action.batteries[0])
    taken = hits(defenders_chance or chance, guns(action.defender) + action.batteries[1])
    return action._replace(
        attacker=struck(action.attacker, taken, action.hits_a_ship),
        defender=struck(action.defender, given, action.hits_a_ship),
        rounds=action.rounds - 1,
    )

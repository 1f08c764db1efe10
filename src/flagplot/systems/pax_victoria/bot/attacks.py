"""The bot's attacks: each is massed for as long as another unit pays its way."""

from functools import lru_cache
from typing import NamedTuple

from flagplot.systems.pax_victoria.bot.front import FAR, Front
from flagplot.systems.pax_victoria.calculators import land_fight
from flagplot.systems.pax_victoria.land import battle
from flagplot.systems.pax_victoria.land.attacks import assault_on, in_reach
from flagplot.systems.pax_victoria.land.battle import Assault
from flagplot.systems.pax_victoria.land.gaps import ways_back
from flagplot.systems.pax_victoria.state import Unit
from flagplot.systems.pax_victoria.units import ASSAULT, Troops
from flagplot.systems.pax_victoria.world import Setting

# What things are worth, in about the same coin as a point of score.
GROUND, APPROACH = 0.4, 2.0
FLIP, GUN_FLIP, UNIT_LOST, UNIT_BUSY, WORTH_TRYING = 1.0, 0.4, 2.0, 0.05, 0.25
MASSED = 3


class AttackOdds:
    """Each attack's chance and cost, worked out once."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self._chances: dict[tuple[int, ...], float] = {}
        self.of = lru_cache(maxsize=8192)(self._of)

    def _of(self, assault: Assault) -> tuple[float, float, bool]:
        """The chance of success, the worth of the steps that it must cost, and whether any can advance."""
        setting, attackers = self.setting, assault.attackers
        stamina = battle.stamina(setting, assault)
        figures = (
            battle.strength(attackers),
            battle.strength(attackers, setting.house.elite_factor),
            stamina,
            battle.defensive_fire(setting, assault),
        )
        if figures not in self._chances:
            self._chances[figures] = float(land_fight(setting, assault).odds().outcomes["succeeds"])
        paying = [attackers[index] for index in battle.flips(attackers, stamina)]
        # Guns flip behind the line, where they can be restored in safety.
        cost = sum(GUN_FLIP if face.is_full_artillery else _step_worth(face) for face in paying)
        lost = sum(face.half for face in paying)
        advances = lost < sum(face.role in ASSAULT for face in attackers)
        return self._chances[figures], cost + UNIT_BUSY * len(attackers), advances


def _step_worth(face: Troops) -> float:
    return UNIT_LOST if face.steps == 1 else FLIP


class _Stakes(NamedTuple):
    """What any attack on a unit gains, what success adds, its hex's worth, and the doctrine's weights."""

    harm: float
    victory: float
    prize: float
    thrift: float
    massing: float


def _stakes(front: Front, defender: Unit) -> _Stakes:
    world, at, doctrine = front.world, defender.at, front.doctrine
    face, is_city = world.face(defender), at in front.board.cities
    harm = 0.9 * _step_worth(face) + (0.3 if face.elite else 0)
    trapped = UNIT_LOST if face.steps > 1 and not ways_back(world, defender) else 0
    prize = doctrine.city if is_city else GROUND + APPROACH / front.to_prize.get(at, FAR)
    points = world.house.points.land_victory * (2 if "best-army" in front.desk.cabinet.objectives else 1)
    thrift, massing = doctrine.thrift, doctrine.massing
    if doctrine.last_push and front.desk.turn == world.house.turns:
        harm, trapped, prize = 0.3 * harm, 0.3 * trapped, prize if is_city else 0
        thrift, massing = 0.3, 0
    if at in world.forts:
        # A Fortress takes several battles to bring down.
        prize *= 0.7 if world.forts[at].half else 0.35
    return _Stakes(harm, trapped + points, prize, thrift, massing)


def _best_attack(front: Front, odds: AttackOdds, at: str) -> tuple[float, list[Unit]]:
    world, desk, defender = front.world, front.desk, front.foes[at]
    near = front.board.around(at, world.setting.longest_range)
    able = [u for u in front.idle.values() if u.at in near and u.at in desk.fed and in_reach(world, u, at)]
    landing = []
    if front.board.terrain[at] == "beach":
        boats = [
            unit
            for unit in front.with_role(*ASSAULT)
            if unit.at in desk.fed and unit not in able and at in desk.beaches(unit.tag)
        ]
        able += boats[: desk.house.sea_moves]
        landing = [unit.id for unit in boats]
    troops: list[Unit] = []
    guns: list[Unit] = []
    # Fortresses and spent guns support for nothing.
    free: list[Unit] = []
    for unit in sorted(able, key=lambda unit: (unit.half, -world.face(unit).strength)):
        face = world.face(unit)
        (troops if face.role in ASSAULT else guns if face.is_full_artillery else free).append(unit)
    if not troops:
        return 0, []
    stakes, last_step = _stakes(front, defender), world.face(defender).steps == 1
    best: tuple[float, list[Unit]] = 0, []
    for size in range(1, len(troops) + 1):
        for firing in range(len(guns) + 1):
            party = troops[:size] + free + guns[:firing]
            chance, cost, advances = odds.of(assault_on(world, defender, party, landing))
            # A unit with one step leaves a gap even if the attack fails.
            gap = 0.9 + 0.1 * chance if last_step else chance
            worth = stakes.harm + chance * stakes.victory + (gap * stakes.prize if advances else 0)
            worth -= stakes.thrift * cost + stakes.massing * max(0, MASSED - len(party))
            if worth > best[0]:
                best = worth, party
            if chance == 1:
                break
    return best


def _expect_advance(front: Front, odds: AttackOdds, at: str, party: list[Unit]) -> None:
    """Where a gap is likely, note the hex that the advance will leave, so that another unit can follow up."""
    world = front.world
    assault = assault_on(world, front.foes[at], party, ())
    if at in world.forts or (assault.defender.steps > 1 and odds.of(assault)[0] < 0.5):
        return
    paying = battle.flips(assault.attackers, battle.stamina(world.setting, assault))
    troops = [
        (index not in paying, world.face(unit).strength, -index)
        for index, unit in enumerate(party)
        if world.role(unit) in ASSAULT
    ]
    leader = party[-max(troops)[2]]
    if front.desk.house.land_order == "attacks-first" and leader.at not in front.board.cities:
        front.stations[at] = front.stations.pop(leader.at)


def order_attacks(front: Front, odds: AttackOdds) -> None:
    """Order the best attack that the idle units can make, and so on until none is worth it."""
    plans = {at: _best_attack(front, odds, at) for at in front.desk.targets if at in front.foes}
    while plans := {at: plan for at, plan in plans.items() if plan[0] > WORTH_TRYING}:
        at = max(plans, key=lambda each: plans[each][0])
        worth, party = plans.pop(at)
        if not front.sheet.offer({"order": "attack", "hex": at, "with": [unit.tag for unit in party]}):
            continue
        front.attacked[at] = worth
        for unit in party:
            del front.idle[unit.id]
        _expect_advance(front, odds, at, party)
        for other, (_, wanted) in plans.items():
            if any(unit.id not in front.idle for unit in wanted):
                plans[other] = _best_attack(front, odds, other)

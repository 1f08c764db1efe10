"""The bot's attacks: each is massed for as long as another unit pays its way."""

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
CITY, GROUND, APPROACH = 10.0, 0.4, 2.0
FLIP, UNIT_LOST, UNIT_BUSY, WORTH_TRYING = 1.0, 2.0, 0.05, 0.25


class AttackOdds:
    """The chance that an attack succeeds, remembered by the few figures on which it depends."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self._known: dict[tuple[int, ...], float] = {}

    def of(self, assault: Assault) -> float:
        setting = self.setting
        figures = (
            battle.strength(assault.attackers),
            battle.strength(assault.attackers, setting.house.elite_factor),
            battle.stamina(setting, assault),
            battle.defensive_fire(setting, assault),
        )
        if figures not in self._known:
            self._known[figures] = float(land_fight(setting, assault).odds().outcomes["succeeds"])
        return self._known[figures]


def _step_worth(face: Troops) -> float:
    return UNIT_LOST if face.steps == 1 else FLIP


def _worth(front: Front, odds: AttackOdds, defender: Unit, units: list[Unit], landing: list[str]) -> float:
    """What an attack should gain, less the steps that it is sure to cost."""
    world, at = front.world, defender.at
    assault = assault_on(world, defender, units, landing)
    chance, face = odds.of(assault), assault.defender
    paying = battle.flips(assault.attackers, battle.stamina(world.setting, assault))
    cost = sum(_step_worth(assault.attackers[index]) for index in paying) + UNIT_BUSY * len(units)
    harm = 0.9 * _step_worth(face) + (0.3 if face.elite else 0)
    if face.steps > 1 and not ways_back(world, defender):
        harm += chance * UNIT_LOST
    prize = CITY if at in front.board.cities else GROUND + APPROACH / front.to_prize.get(at, FAR)
    gap = 0.9 + 0.1 * chance if face.steps == 1 else chance
    if at in world.forts:
        # A Fortress takes several battles to bring down.
        gap *= 0.7 if world.forts[at].half else 0.35
    points = chance * world.house.points.land_victory
    if "best-army" in front.desk.cabinet.objectives:
        points *= 2
    if front.doctrine.last_push and front.desk.turn == world.house.turns:
        return points + (gap * CITY if at in front.board.cities else 0) + 0.3 * (harm - cost)
    return harm + gap * prize + points - front.doctrine.thrift * cost


def _best_attack(front: Front, odds: AttackOdds, at: str) -> tuple[float, list[Unit]]:
    world, desk, defender = front.world, front.desk, front.foes[at]
    fed = [unit for unit in front.idle.values() if unit.at in desk.fed]
    near = front.board.around(at, world.setting.longest_range)
    able = [unit for unit in fed if unit.at in near and in_reach(world, unit, at)]
    landing = []
    if front.board.terrain[at] == "beach":
        boats = [
            unit
            for unit in fed
            if world.role(unit) in ASSAULT and unit not in able and at in desk.beaches(unit.tag)
        ]
        able += boats[: desk.house.sea_moves]
        landing = [unit.id for unit in boats]
    able.sort(key=lambda unit: (unit.half, -world.face(unit).strength))
    troops = [unit for unit in able if world.role(unit) in ASSAULT]
    guns = [unit for unit in able if world.face(unit).is_full_artillery]
    # Fortresses and spent guns support for nothing.
    free = [unit for unit in able if unit not in troops and unit not in guns]
    parties = [
        troops[:size] + free + guns[:firing]
        for size in range(1, len(troops) + 1)
        for firing in range(len(guns) + 1)
    ]
    plans = [(_worth(front, odds, defender, party, landing), party) for party in parties]
    return max(plans, key=lambda plan: plan[0], default=(0, []))


def _expect_advance(front: Front, odds: AttackOdds, at: str, party: list[Unit]) -> None:
    """Where a gap is likely, note the hex that the advance will leave, so that another unit can follow up."""
    world = front.world
    assault = assault_on(world, front.foes[at], party, ())
    if at in world.forts or (assault.defender.steps > 1 and odds.of(assault) < 0.5):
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

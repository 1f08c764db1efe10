"""The bot's general staff: attacks by their odds, then marches that keep in supply."""

from flagplot.geography import distances
from flagplot.kernel import Sheet, copy_of
from flagplot.systems.pax_victoria.bot.cabinet import wants_colony
from flagplot.systems.pax_victoria.calculators import land_fight
from flagplot.systems.pax_victoria.forms.desk import Desk
from flagplot.systems.pax_victoria.land import battle
from flagplot.systems.pax_victoria.land.attacks import assault_on, in_reach
from flagplot.systems.pax_victoria.land.battle import ASSAULT, Assault
from flagplot.systems.pax_victoria.land.routes import marches
from flagplot.systems.pax_victoria.land.supply import network, supplied
from flagplot.systems.pax_victoria.state import Unit
from flagplot.systems.pax_victoria.view import View
from flagplot.systems.pax_victoria.world import World

# Worth, in steps of a Regular.
CITY, GROUND, LAST_STEP = 9.0, 0.9, 1.8
FAR = 12


class Army:
    def __init__(
        self, desk: Desk, sheet: Sheet[View], enemies: list[str], odds: dict[Assault, float]
    ) -> None:
        self.desk, self.sheet, self.enemies, self.odds = desk, sheet, enemies, odds
        self.world, self.board = desk.world, desk.board
        self.idle = dict(desk.army)
        rivals = enemies or [other for other in desk.others if not self.world.friendly(desk.nation, other)]
        self.to_foe = self._distances(
            [at for at, unit in self.world.troops.items() if unit.nation in rivals and unit.kind in ASSAULT]
        )
        self.to_prize = self._distances(
            [at for at in self.board.cities if self.world.owner[at] in ("", *rivals)]
        )
        # The position as the orders so far will leave it.
        self.plan = World(desk.setting, copy_of(self.world.position))
        self.fed = desk.fed

    def give_orders(self) -> None:
        self._attack()
        self._move_hqs()
        self._relieve()
        self._march()

    def _distances(self, hexes: list[str]) -> dict[str, int]:
        return distances(hexes, self.board.beside.__getitem__, FAR)

    def _chance(self, assault: Assault) -> float:
        if assault not in self.odds:
            if len(self.odds) > 50_000:
                self.odds.clear()
            self.odds[assault] = float(
                land_fight(self.desk.setting.scenario, assault).odds().outcomes["succeeds"]
            )
        return self.odds[assault]

    def _worth(self, defender: Unit, units: list[Unit]) -> float:
        """What an attack should gain, less the steps that it is sure to cost."""
        assault = assault_on(self.world, defender, units, ())
        owed = battle.stamina(self.desk.setting.scenario, assault)
        cost = sum(LAST_STEP if units[index].half else 0.8 for index in battle.flips(assault.attackers, owed))
        prize = (
            CITY if defender.at in self.board.cities else GROUND * (1 + (self.to_prize.get(defender.at) == 1))
        )
        harm = 0.9 * (LAST_STEP if defender.troops.steps == 1 else 1.0)
        chance = self._chance(assault)
        gap = 0.9 + 0.1 * chance if defender.troops.steps == 1 else chance
        return (
            harm + gap * prize / (1 + assault.fortress) + chance * assault.fortress - cost - 0.05 * len(units)
        )

    def _best_attack(self, at: str) -> tuple[float, list[Unit]]:
        defender = self.world.defender(at)
        able = [u for u in self.idle.values() if u.at in self.desk.fed and in_reach(self.world, u, at)]
        if not defender or defender.nation not in self.enemies or not any(u.kind in ASSAULT for u in able):
            return 0, []
        # Fortresses cost nothing to use, and Artillery always flips.
        able.sort(key=lambda u: (u.kind not in ASSAULT, u.half, -u.troops.strength, u.kind))
        forts = [unit for unit in able if unit.kind == "fortress"]
        front = [unit for unit in able if unit.kind in ASSAULT]
        guns = [unit for unit in able if unit.kind == "artillery"]
        parties = [front[:size] + forts + extra for size in range(1, len(front) + 1) for extra in ([], guns)]
        return max(((self._worth(defender, party), party) for party in parties), key=lambda each: each[0])

    def _attack(self) -> None:
        targets = list(self.desk.targets) if self.enemies else []
        bold = False
        while targets:
            plans = {at: self._best_attack(at) for at in targets}
            targets = sorted((at for at in targets if plans[at][0] > 0.2), key=lambda at: plans[at][0])
            if targets:
                at = targets.pop()
                tags = [unit.tag for unit in plans[at][1]]
                if self.sheet.offer({"order": "attack", "hex": at, "with": tags}):
                    bold = bold or (self.to_prize.get(at, FAR) == 1 and len(tags) > 1)
                    for tag in tags:
                        del self.idle[tag]
        # A step lost to hunger is a fair price for reaching the gates of a city.
        if (choice := "always" if bold else "supplied") != self.desk.cabinet.prefers("advance"):
            self.sheet.offer({"order": "prefer", "topic": "advance", "choice": choice})

    def _passable(self, at: str) -> bool:
        world, me = self.world, self.desk.nation
        owner = world.owner[at]
        return (not owner or owner in self.enemies or world.friendly(me, owner)) and not world.stranger_in(
            me, at
        )

    def _ways(self, unit: Unit) -> dict[str, float]:
        """Where a unit can go, with the bother of it."""
        ways = dict.fromkeys(self.desk.carried(unit.tag), 0.8)
        ways |= dict.fromkeys(marches(self.world, unit, self._passable), 0.1)
        return {at: bother for at, bother in ways.items() if self._passable(at)}

    def _order(self, unit: Unit, to: str) -> bool:
        if moved := self.sheet.offer({"order": "move", "unit": unit.tag, "to": to}):
            del self.idle[unit.tag]
        return moved

    def _coverage(self, at: str) -> float:
        """How well the army would be fed with an HQ there: its units, and the ground it wants next."""
        linked = network(self.plan, self.desk.nation)
        fed = supplied(self.plan, self.desk.nation, linked)
        wanted = sum(
            max(0, 4 - self.to_prize.get(each, FAR)) + (self.to_foe.get(each, FAR) < 2) for each in fed
        )
        eating = sum(unit.at in fed for unit in self.plan.army(self.desk.nation))
        danger = 2.5 * (self.to_foe.get(at, FAR) < 2) + 6 * (at in self.board.cities)
        return (
            0.6 * wanted
            + 4 * eating
            + 8 * (at in linked)
            - danger
            - min(self.to_prize.get(at, FAR), 1 + self.to_foe.get(at, FAR))
        )

    def _move_hqs(self) -> None:
        """HQs go first, changing places with idle units if need be, since all else follows from supply."""
        plan = self.plan

        def trial(hq: Unit, to: str) -> float:
            was, other = hq.at, plan.troops.get(to) if to != hq.at else None
            plan.shift([(hq, to), *([(other, was)] if other else [])])
            found = self._coverage(to)
            plan.shift([(hq, was), *([(other, to)] if other else [])])
            return found

        for unit in [each for each in self.idle.values() if each.kind == "hq"]:
            hq, ways = plan.units[unit.id], self._ways(unit)
            swaps = {
                u.at: u
                for u in self.idle.values()
                if u.kind in (*ASSAULT, "artillery") and u.at in self.board.beside[unit.at]
            }
            near = sorted(
                (at for at in ways if at in swaps or at not in plan.troops),
                key=lambda at: (ways[at], self.to_foe.get(at, FAR)),
            )
            gains = {unit.at: trial(hq, unit.at)} | {at: trial(hq, at) - ways[at] for at in near[:10]}
            to = max(gains, key=gains.__getitem__)
            if to != unit.at and self._order(unit, to):
                swapped = [(plan.troops[to], unit.at)] if to in swaps else []
                plan.shift([(hq, to), *swapped])
                if swapped:
                    self._order(swaps[to], unit.at)
        self.fed = supplied(plan, self.desk.nation)

    def _appeal(self, unit: Unit, at: str) -> float:
        """How much a unit would like to end the turn in a hex."""
        world, board = self.world, self.board
        foe, prize = self.to_foe.get(at, FAR), self.to_prize.get(at, FAR)
        city, colony = at in board.cities, not board.homeland[at]
        if city and not world.friendly(self.desk.nation, world.owner[at]):
            return 30
        if prize == 1 and not any(world.stranger_in(unit.nation, near) for near in board.beside[at]):
            return 12 - 4 * unit.half
        appeal = -0.9 * prize - 0.3 * foe + 0.4 * (board.terrain[at] == "mountain")
        if at not in self.fed:
            appeal -= 1 if prize == 1 and not unit.half else 8
        if unit.kind == "artillery":
            return appeal - 3 * (foe < 2) - 2 * city
        appeal += 20 * (city and colony) + 5 * (city and foe <= 2) + 15 * self._is_embarking(unit, at)
        return appeal - 1.5 * (unit.half and foe < 2)

    def _is_embarking(self, unit: Unit, at: str) -> bool:
        """A Reserve on the quay waits there while a Crown city is unclaimed."""
        board = self.board
        if at != unit.at or unit.kind != "reserve" or at not in board.quays or not wants_colony(self.desk):
            return False
        nearest = min((board.to_crown.get(port, FAR) for port in self.world.ports(unit.nation)), default=0)
        return any(board.to_crown.get(port, FAR) == nearest for port in board.quays[at])

    def _relieve(self) -> None:
        """A flipped unit in the line changes places with a fresh one behind it."""
        for worn in [unit for unit in self.idle.values() if unit.half and unit.kind in ASSAULT]:
            fresh = [
                unit
                for unit in self.idle.values()
                if unit.kind in ASSAULT
                and not unit.half
                and unit.at in self.board.beside[worn.at]
                and unit.at in self.fed
                and self.to_foe.get(unit.at, FAR) > self.to_foe.get(worn.at, FAR) == 1
            ]
            if fresh and worn.at in self.fed:
                relief = max(fresh, key=lambda unit: unit.troops.strength)
                if self._order(relief, worn.at):
                    self._order(worn, relief.at)

    def _march(self) -> None:
        """The front moves first, so that those behind can follow into its place."""
        held = set(self.plan.troops)
        units = [unit for unit in self.idle.values() if unit.kind not in ("fortress", "hq")]
        for unit in sorted(units, key=lambda each: self.to_foe.get(each.at, FAR)):
            here = self._appeal(unit, unit.at)
            gains = {
                at: self._appeal(unit, at) - here - bother
                for at, bother in self._ways(unit).items()
                if at not in held
            }
            for to in sorted((at for at in gains if gains[at] > 0), key=lambda at: -gains[at]):
                if self._order(unit, to):
                    held ^= {unit.at, to}
                    break

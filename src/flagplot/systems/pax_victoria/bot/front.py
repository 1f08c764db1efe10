"""The land war as the bot sees it this turn: where it is heading, and what its orders so far will leave."""

from collections import Counter

from flagplot.geography import distances
from flagplot.kernel import Sheet
from flagplot.systems.pax_victoria.forms.desk import Desk
from flagplot.systems.pax_victoria.land.routes import marches
from flagplot.systems.pax_victoria.state import Unit
from flagplot.systems.pax_victoria.units import ASSAULT, SUPPORT
from flagplot.systems.pax_victoria.view import View

FAR = 14
# Other cities seem this many hexes further than the one that the army is making for.
_SIDESHOW = 2


def crown_prizes(desk: Desk, enemies: list[str]) -> list[str]:
    """The Crown cities that are unclaimed or an enemy's."""
    return [at for at in desk.board.crown if desk.world.owner[at] in ("", *enemies)]


class Front:
    def __init__(self, desk: Desk, sheet: Sheet[View], enemies: list[str]) -> None:
        self.desk, self.sheet, self.enemies = desk, sheet, enemies
        self.world, self.board, self.me = desk.world, desk.board, desk.nation
        world = self.world
        self.open_to = {"", self.me, *enemies, *world.powers[self.me].allies}
        self.idle = {unit.id: unit for unit in desk.army.values()}
        # Where the nation's units will stand, the hexes attacked, and the hexes that will be in supply.
        self.stations = {unit.at: unit for unit in self.idle.values() if world.role(unit) != "fortress"}
        self.attacked: dict[str, float] = {}
        self.fed = desk.fed
        self.foes = {at: unit for at, unit in (world.forts | world.troops).items() if unit.nation in enemies}
        self.to_foe = self._distances(
            [at for at, unit in self.foes.items() if world.role(unit) in ASSAULT], 4
        )
        self.danger = self._danger()
        self.to_prize = self._to_prize()

    def _distances(self, hexes: list[str], limit: int) -> dict[str, int]:
        return distances(hexes, self.board.beside.__getitem__, limit)

    def _danger(self) -> Counter[str]:
        """The strength that the enemy could bring against each hex from where it stands."""
        world, danger = self.world, Counter[str]()
        guns = []
        for unit in world.units.values():
            if unit.nation in self.enemies and world.role(unit) in ASSAULT:
                danger.update(dict.fromkeys(self.board.beside[unit.at], world.face(unit).strength))
            elif unit.nation in self.enemies and world.role(unit) in SUPPORT:
                guns.append(unit)
        for unit in guns:
            for at in self.board.grid.within(unit.at, world.setting.kinds[unit.kind].range):
                if at in danger:
                    danger[at] += world.face(unit).strength
        return danger

    def _to_prize(self) -> dict[str, int]:
        """Hexes to go to a city worth taking. The army masses against the nearest and least guarded."""
        world, board = self.world, self.board
        rivals = self.enemies or [each for each in self.desk.others if not world.friendly(self.me, each)]
        troops = [unit.at for unit in self.idle.values() if world.role(unit) in ASSAULT]
        near = self._distances(troops, 8)
        prizes = [at for at in board.cities if world.owner[at] in ("", *rivals) and board.homeland[at]]
        prizes = [at for at in prizes if at in near] or prizes

        def effort(city: str) -> float:
            round_it = board.grid.within(city, 3)
            guards = sum(world.face(self.foes[at]).strength for at in round_it if at in self.foes)
            own = sum(
                world.face(self.stations[at]).strength
                for at in board.grid.within(city, 5)
                if at in self.stations
            )
            lost = board.homeland[city] == self.me
            return (
                near.get(city, FAR)
                + (guards - own) / 8
                + (2 if city in world.forts else 0)
                - (2 if lost else 0)
            )

        main = [min(prizes, key=effort)] if prizes else []
        sideshows = self._distances([at for at in prizes if at not in main], FAR - _SIDESHOW)
        found = {at: steps + _SIDESHOW for at, steps in sideshows.items()}
        for at, steps in self._distances(main + crown_prizes(self.desk, self.enemies), FAR).items():
            found[at] = min(steps, found.get(at, FAR))
        return found

    def passable(self, at: str) -> bool:
        return self.world.owner[at] in self.open_to and not self.world.stranger_in(self.me, at)

    def ways(self, unit: Unit) -> dict[str, float]:
        """Where a unit can go, with a little against rail and sea, which few may use."""
        ways = dict.fromkeys(self.desk.carried(unit.tag), 0.7)
        ways |= dict.fromkeys(marches(self.world, unit, self.passable), 0.05)
        return {at: cost for at, cost in ways.items() if self.passable(at)}

    def move(self, unit: Unit, to: str) -> bool:
        if not self.sheet.offer({"order": "move", "unit": unit.tag, "to": to}):
            return False
        del self.idle[unit.id]
        if self.stations.get(unit.at) is unit:
            del self.stations[unit.at]
        self.stations[to] = unit
        return True

    def with_role(self, *roles: str) -> list[Unit]:
        """The units of some roles that have no order yet."""
        return [unit for unit in self.idle.values() if self.world.role(unit) in roles]

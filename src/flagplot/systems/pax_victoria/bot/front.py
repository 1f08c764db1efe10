"""The land war as the bot sees it this turn: where it is heading, and what its orders so far will leave."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, lru_cache

from flagplot.geography import distances
from flagplot.kernel import Sheet
from flagplot.systems.pax_victoria.bot.doctrine import Doctrine
from flagplot.systems.pax_victoria.forms.desk import Desk
from flagplot.systems.pax_victoria.land.routes import marches
from flagplot.systems.pax_victoria.state import Unit
from flagplot.systems.pax_victoria.units import ASSAULT, SUPPORT
from flagplot.systems.pax_victoria.view import View

FAR = 14
# Other cities seem this many hexes further than the one that the army is making for.
_SIDESHOW = 2
# Only so many of the nearest cities are weighed as the army's aim.
_WEIGHED = 4


def crown_prizes(desk: Desk, enemies: list[str]) -> list[str]:
    """The Crown cities that are unclaimed or an enemy's."""
    return [at for at in desk.board.crown if desk.world.owner[at] in ("", *enemies)]


@lru_cache(maxsize=512)
def _steps_to(
    marching: Callable[[tuple[str, ...], int], Mapping[str, int]],
    aims: tuple[str, ...],
    sideshows: tuple[str, ...],
) -> Mapping[str, int]:
    """Steps to the nearest city that is wanted. An army has the same wishes for many turns and games."""
    found = {at: steps + _SIDESHOW for at, steps in marching(sideshows, FAR - _SIDESHOW).items()}
    for at, steps in marching(aims, FAR).items():
        found[at] = min(steps, found.get(at, FAR))
    return found


class Front:
    def __init__(self, desk: Desk, sheet: Sheet[View], enemies: list[str], doctrine: Doctrine) -> None:
        self.desk, self.sheet, self.enemies, self.doctrine = desk, sheet, enemies, doctrine
        self.world, self.board, self.me = desk.world, desk.board, desk.nation
        world, roles = self.world, desk.world.roles
        self.idle = {unit.id: unit for unit in desk.army.values()}
        # Where the nation's units will stand, the hexes attacked, and the hexes that will be in supply.
        self.stations = {unit.at: unit for unit in self.idle.values() if roles[unit.kind] != "fortress"}
        self.attacked: dict[str, float] = {}
        self.fed = desk.fed
        defenders, side = world.forts | world.troops, world.side(self.me)
        self.foes = {at: unit for at, unit in defenders.items() if unit.nation in enemies}
        self._open_to = {"", *side, *enemies}
        self._shut = {at for at, unit in defenders.items() if unit.nation not in side}
        troops = [at for at, unit in self.foes.items() if roles[unit.kind] in ASSAULT]
        self.to_foe = distances(troops, self.board.beside.__getitem__, 3)
        self.danger = self._danger()
        self.to_prize = self._to_prize()
        self._room = {by: desk.carriage(by) for by in ("rail", "sea")}
        self._marches: dict[str, list[str]] = {}

    @cached_property
    def contacts(self) -> dict[str, list[str]]:
        """The hexes of the enemies that touch each hex."""
        found: dict[str, list[str]] = {}
        for foe in self.foes:
            for at in self.board.beside[foe]:
                found.setdefault(at, []).append(foe)
        return found

    def _danger(self) -> dict[str, int]:
        """The strength that the enemy could bring against each hex from where it stands, if any."""
        world, danger = self.world, dict[str, int]()
        faces = world.setting.faces
        units = [(unit, faces[unit.kind][unit.half]) for enemy in self.enemies for unit in world.army(enemy)]
        for unit, face in units:
            for at in self.board.beside[unit.at] if face.role in ASSAULT else ():
                danger[at] = danger.get(at, 0) + face.strength
        for unit, face in units:
            if face.role in SUPPORT:
                for at in self.board.around(unit.at, world.setting.kinds[unit.kind].range) & danger.keys():
                    danger[at] += face.strength
        return danger

    def _to_prize(self) -> Mapping[str, int]:
        """Hexes to go to a city worth taking. The army masses against the nearest and least guarded."""
        world, board, faces = self.world, self.board, self.world.setting.faces
        rivals = ("", *(self.enemies or [each for each in self.desk.others if each not in self._open_to]))
        troops = {unit.at for unit in self.with_role(*ASSAULT)}
        prizes = [at for at in board.cities if world.owner[at] in rivals and board.homeland[at]]
        near = {
            city: min(map(steps.__getitem__, reached))
            for city in prizes
            for steps in [board.marching((city,), 8)]
            if (reached := troops & steps.keys())
        }
        prizes = list(near) or prizes

        def strength(units: dict[str, Unit], city: str, radius: int) -> int:
            there = map(units.__getitem__, board.around(city, radius).intersection(units))
            return sum([faces[unit.kind][unit.half].strength for unit in there])

        def effort(city: str) -> float:
            return (
                near.get(city, FAR)
                + (strength(self.foes, city, 3) - strength(self.stations, city, 5)) / 8
                + (2 if city in world.forts else 0)
                - (2 if board.homeland[city] == self.me else 0)
            )

        nearest = sorted(prizes, key=lambda city: near.get(city, FAR))[:_WEIGHED]
        main = (sorted(nearest, key=effort) if nearest[1:] else nearest)[: 2 if self.doctrine.feint else 1][
            -1:
        ]
        sideshows = tuple(at for at in prizes if at not in main)
        return _steps_to(board.marching, (*main, *crown_prizes(self.desk, self.enemies)), sideshows)

    def _passable(self, hexes: Iterable[str]) -> list[str]:
        shut, owner, open_to = self._shut, self.world.owner, self._open_to
        return [at for at in hexes if at not in shut and owner[at] in open_to]

    def on_foot(self, unit: Unit) -> list[str]:
        if (at := unit.at) not in self._marches:
            self._marches[at] = self._passable(
                marches(self.world, unit, lambda by: bool(self._passable([by])))
            )
        return self._marches[at]

    def by_rail(self, unit: Unit) -> list[str]:
        return self.desk.by_rail(unit) if self._room["rail"] else []

    def by_sea(self, unit: Unit) -> list[str]:
        voyages = self.desk.by_sea(unit.tag) if self._room["sea"] else []
        return voyages and self._passable(voyages)

    def reaches(self, unit: Unit, at: str) -> bool:
        return at in self.on_foot(unit) or at in self.by_rail(unit) or at in self.by_sea(unit)

    def move(self, unit: Unit, to: str) -> bool:
        if not self.sheet.offer({"order": "move", "unit": unit.tag, "to": to}):
            return False
        if (by := self.sheet.orders[-1].by) in self._room:
            self._room[by] -= 1
        del self.idle[unit.id]
        if self.stations.get(unit.at) is unit:
            del self.stations[unit.at]
        self.stations[to] = unit
        return True

    def with_role(self, *roles: str) -> list[Unit]:
        """The units of some roles that have no order yet."""
        role_of = self.world.roles
        return [unit for unit in self.idle.values() if role_of[unit.kind] in roles]

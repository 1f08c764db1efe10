"""A side's orders, as its forms return them, and what each does. `words` is how the brief recalls it."""

from collections.abc import Sequence
from dataclasses import dataclass

from flagplot.systems.war_1898.play.company import part_of
from flagplot.systems.war_1898.play.movement import sail
from flagplot.systems.war_1898.play.reinforcements import enter
from flagplot.systems.war_1898.play.war import War
from flagplot.systems.war_1898.state import Coaling, Command, Stance, Task


@dataclass(frozen=True)
class Deployment:
    """Where each force starts. `early` has the goal and the turn of any that sails before play (SA16)."""

    stations: dict[str, str]
    early: dict[str, tuple[str, int]]

    def carry_out(self, war: War, side: str) -> None:
        war.state.commands[side].stations = dict(self.stations)
        for force in war.world.scenario.forces:
            fleet = enter(war, force) if (force.side, force.enters) == (side, "start") else None
            if fleet and force.id in self.early:
                fleet.post, turn = self.early[force.id]
                fleet.route = [fleet.post]
                sail(war, side, fleet, turn)


@dataclass(frozen=True)
class Standing:
    """A fleet's standing orders. With `ships`, those ships leave `fleet` and take the orders as `name`."""

    words: str
    fleet: str
    route: list[str]
    post: str
    task: Task
    stance: Stance
    coaling: Coaling
    ward: str = ""
    ships: tuple[str, ...] = ()
    name: str = ""

    def carry_out(self, command: Command) -> None:
        fleet = command.fleets[self.fleet]
        if self.ships:
            parent, fleet = fleet, part_of(fleet, self.ships, self.name)
            parent.ships = [ship for ship in parent.ships if ship.key not in self.ships]
            command.fleets[fleet.id] = fleet
        if (fleet.post, fleet.task) != (self.post, self.task):
            fleet.returning, fleet.blank_days = False, 0
        fleet.route, fleet.post, fleet.task, fleet.ward = list(self.route), self.post, self.task, self.ward
        fleet.stance, fleet.coaling = self.stance, self.coaling


@dataclass(frozen=True)
class Repair:
    words: str
    ships: tuple[str, ...]

    def carry_out(self, command: Command) -> None:
        for fleet in command.fleets.values():
            for ship in fleet.ships:
                ship.mending = ship.key in self.ships


@dataclass(frozen=True)
class Assembly:
    words: str
    stations: dict[str, str]

    def carry_out(self, command: Command) -> None:
        command.stations |= self.stations


@dataclass(frozen=True)
class Waking:
    words: str
    alarm: int | None
    wakes: tuple[str, ...]
    check_in: int

    def carry_out(self, command: Command) -> None:
        command.alarm, command.wakes, command.check_in = self.alarm, list(self.wakes), self.check_in


Order = Standing | Repair | Assembly | Waking


def give_orders(command: Command, orders: Sequence[Order], turn: int) -> None:
    """SA6.11: a side's orders take effect at once, and its brief begins again."""
    for order in orders:
        order.carry_out(command)
    command.asked, command.reasons, command.news = turn, [], []
    command.ordered = [order.words for order in orders]

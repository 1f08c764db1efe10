"""What the forms return, and what each order does."""

from msgspec import Struct

from flagplot.geography import Position
from flagplot.kernel import slug
from flagplot.systems.double_blind.play import air, mines, movement, signals
from flagplot.systems.double_blind.play.war import War
from flagplot.systems.double_blind.reckoning import bring_up_to_date
from flagplot.systems.double_blind.scenario import Stance
from flagplot.systems.double_blind.state import Command, Force, Sector, Task


class Order(Struct, frozen=True):
    def rearrange(self, forces: dict[str, Force]) -> None:
        """Change the forces in the ways that later lines of the sheet must see."""

    def carry_out(self, war: War, commander: str) -> None:
        self.rearrange(war.state.commands[commander].forces)
        war.muster()


class ForceOrder(Order, frozen=True):
    force: str

    def carry_out(self, war: War, commander: str) -> None:
        command = war.state.commands[commander]
        # An earlier line may have joined it to another.
        if force := command.forces.get(self.force):
            self.give(war, command, force)

    def give(self, war: War, command: Command, force: Force) -> None:
        raise NotImplementedError


class Start(Order, frozen=True):
    """DB4: where in its area a force starts."""

    force: str
    at: Position

    def rearrange(self, forces: dict[str, Force]) -> None:
        forces[self.force].at = self.at


class Move(ForceOrder, frozen=True):
    """DB6: sail, patrol, shadow, intercept, join or refuel. `warning` is of fuel that will run out."""

    task: Task
    speed: int
    stance: Stance
    waypoints: tuple[Position, ...] = ()
    target: str = ""
    warning: str = ""

    def give(self, war: War, command: Command, force: Force) -> None:
        bring_up_to_date(war.surface, force, war.state.minute)
        movement.stand_down(force)
        force.task, force.target, force.waypoints = self.task, self.target, list(self.waypoints)
        force.circuit = list(self.waypoints) if self.task == "patrol" else []
        force.ordered_speed, force.stance = self.speed, self.stance
        if self.warning:
            war.note([force.commander], self.warning, "DB6", force.at, alert=True)
        movement.steer(war, force)


class Wait(ForceOrder, frozen=True):
    """DB6: wait some hours and then carry on or, with none, stop until further orders."""

    hours: int

    def give(self, war: War, command: Command, force: Force) -> None:
        bring_up_to_date(war.surface, force, war.state.minute)
        if self.hours:
            force.held = max(
                force.held if force.task == "refuelling" else 0, war.state.minute + self.hours * 60
            )
        else:
            movement.stand_down(force)
        movement.steer(war, force)


class Standing(ForceOrder, frozen=True):
    """DB13: what a force does on sighting the enemy."""

    stance: Stance

    def rearrange(self, forces: dict[str, Force]) -> None:
        forces[self.force].stance = self.stance

    def give(self, war: War, command: Command, force: Force) -> None:
        self.rearrange(command.forces)
        movement.steer(war, force)


class Split(ForceOrder, frozen=True):
    """DB6: some ships become a new force, which lies still until it is given orders."""

    ships: tuple[str, ...]
    name: str

    def rearrange(self, forces: dict[str, Force]) -> None:
        old = forces[self.force]
        new = Force(slug(self.name), self.name, old.commander, old.at, [], since=old.since, stance=old.stance)
        new.light, new.busy, new.lull, new.next_search = old.light, old.busy, old.lull, old.next_search
        new.ships = [ship for ship in old.ships if ship.key in self.ships]
        old.ships = [ship for ship in old.ships if ship.key not in self.ships]
        if not old.decks:
            new.sectors, new.strikes, old.sectors, old.strikes = old.sectors, old.strikes, [], []
        forces[new.key] = new

    def give(self, war: War, command: Command, force: Force) -> None:
        bring_up_to_date(war.surface, force, war.state.minute)
        self.rearrange(command.forces)
        war.muster()
        for each in (force, command.forces[slug(self.name)]):
            movement.steer(war, each)


class Search(ForceOrder, frozen=True):
    """DB9: a sector to fly. The `first` on a sheet replaces the force's old ones."""

    sector: Sector | None
    first: bool

    def give(self, war: War, command: Command, force: Force) -> None:
        force.sectors = [*([] if self.first else force.sectors), *([self.sector] if self.sector else [])]


class AirStrike(ForceOrder, frozen=True):
    target: str
    aircraft: int

    def give(self, war: War, command: Command, force: Force) -> None:
        force.strikes = [each for each in force.strikes if each[0] != self.target]
        if self.aircraft:
            force.strikes.append((self.target, self.aircraft))
        air.launch_strikes(war, force)


class LayMines(ForceOrder, frozen=True):
    """DB10: a force lays a minefield where it is."""

    def rearrange(self, forces: dict[str, Force]) -> None:
        next(ship for ship in forces[self.force].ships if ship.minefields).minefields -= 1

    def give(self, war: War, command: Command, force: Force) -> None:
        self.rearrange(command.forces)
        side, known_to = war.world.side_of[force.commander], war.world.informed(force.commander)
        mines.lay_mines(war, side, war.at(force), war.house.mine_radius, known_to)


class PlaceMines(Order, frozen=True):
    """DB10: a minefield placed before play."""

    at: Position

    def carry_out(self, war: War, commander: str) -> None:
        war.state.commands[commander].minefields -= 1
        side, known_to = war.world.side_of[commander], war.world.informed(commander)
        mines.lay_mines(war, side, self.at, war.house.mine_radius, known_to)


class SendSignal(ForceOrder, frozen=True):
    text: str

    def give(self, war: War, command: Command, force: Force) -> None:
        signals.send_signal(war, force, self.text)


class Call(Order, frozen=True):
    """DB5: a time at which to be called."""

    minute: int

    def carry_out(self, war: War, commander: str) -> None:
        war.state.commands[commander].alarm = self.minute


class Amend(Order, frozen=True):
    """DB3: a new entry in one of the club's own columns."""

    ship: str
    column: str
    text: str

    def carry_out(self, war: War, commander: str) -> None:
        for force in war.state.commands[commander].forces.values():
            for ship in force.ships:
                if ship.key == self.ship:
                    ship.details[self.column] = self.text

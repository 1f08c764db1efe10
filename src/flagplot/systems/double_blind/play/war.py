"""The context that every rule gets."""

from collections.abc import Sequence

from flagplot.geography import Position
from flagplot.kernel import UMPIRE_ONLY, Chance, Table
from flagplot.systems.double_blind.reckoning import position
from flagplot.systems.double_blind.scenario import Weather
from flagplot.systems.double_blind.state import Force, State
from flagplot.systems.double_blind.world import World
from flagplot.toolkit import Context


def forces_at_sea(state: State) -> dict[str, Force]:
    """Every force that has arrived, by id."""
    forces = (force for command in state.commands.values() for force in command.forces.values())
    return {force.id: force for force in forces if force.arrives <= state.minute}


class War(Context[State]):
    def __init__(self, world: World, state: State, table: Table) -> None:
        super().__init__(state, table)
        self.world, self.house, self.surface = world, world.house, world.surface
        self.forces = forces_at_sea(state)
        # Set when forces come, go or change, so that the lookout is planned again.
        self.changed = True
        self._positions: dict[int, tuple[object, Position]] = {}

    @property
    def weather(self) -> Weather:
        return self.world.weather[self.state.weather]

    def at(self, force: Force) -> Position:
        """Where a force is now. It is asked for often, so the last answer is kept."""
        leg = self.state.minute, force.at, force.since, force.speed, force.course
        known = self._positions.get(id(force))
        if known is None or known[0] != leg:
            known = self._positions[id(force)] = leg, position(self.surface, force, self.state.minute)
        return known[1]

    def hostile(self, one: Force, other: Force) -> bool:
        return not self.world.friendly(one.commander, other.commander)

    def muster(self) -> None:
        """Take note that forces have come, gone or changed."""
        self.forces, self.changed = forces_at_sea(self.state), True
        for key in [key for key in self.state.in_sight if key not in self.forces]:
            del self.state.in_sight[key]

    def remove(self, force: Force) -> None:
        """Take a force off the map, and keep its track."""
        command = self.state.commands[force.commander]
        del command.forces[force.key]
        track = [*force.track, (self.state.minute, self.at(force))]
        command.gone.append(Force(force.key, force.name, force.commander, track[-1][1], [], track=track))
        if not command.forces:
            command.reasons.append("You have no forces left. Carry on, and you will not be called again.")
        self.state.among_mines.pop(force.id, None)
        self.muster()

    def hidden_dice(self, purpose: str, actor: str) -> Chance:
        """Dice for the umpire's eyes, since even a failed roll shows that there was something to roll for."""
        return self.table.dice(purpose, actor, audience=UMPIRE_ONLY)

    def learn(self, commander: str) -> None:
        self.state.learnt[commander] = self.state.learnt.get(commander, 0) + 1

    def note(
        self,
        commanders: Sequence[str],
        text: str,
        rule: str,
        at: Position | None = None,
        *,
        lines: Sequence[str] = (),
        alert: bool = False,
        priority: int = 0,
    ) -> None:
        """Report to some commanders, without stopping the clock."""
        places = ["{:g},{:g}".format(*self.surface.point(at))] if at else []
        audience = tuple(commanders)
        self.tell(
            audience, text, rule, *places, lines=lines, alert=audience if alert else (), priority=priority
        )

    def call(self, commander: str, reason: str) -> None:
        """DB5: stop the clock for a commander who still has something to command."""
        command = self.state.commands[commander]
        if command.forces and reason not in command.reasons:
            command.reasons.append(reason)

    def report(self, force: Force, text: str, rule: str, *, alert: bool = False) -> None:
        """Tell a force's commander something that needs a decision."""
        self.note([force.commander], text, rule, self.at(force), alert=alert)
        self.call(force.commander, text)

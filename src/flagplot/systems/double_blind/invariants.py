"""What should never be so."""

from collections.abc import Iterator

from flagplot.systems.double_blind.state import State
from flagplot.systems.double_blind.world import World


def broken(world: World, state: State) -> Iterator[str]:
    for command in state.commands.values():
        for force in command.forces.values():
            if not force.ships and not force.lookout:
                yield f"{force.name} has no ships."
            if force.speed > force.top_speed:
                yield f"{force.name} is going faster than its slowest ship."
            if force.speed and force.due <= state.minute:
                yield f"{force.name} has run past its turning point."
            if not world.surface.holds(force.at):
                yield f"{force.name} is off the map."
            for ship in force.ships:
                if not 0 <= ship.damage < 100:
                    yield f"{ship.name} is afloat with {ship.damage}% damage."
                if not 0 <= ship.fuel <= ship.endurance or ship.strike_aircraft < 0:
                    yield f"{ship.name} has fuel or aircraft that it cannot have."

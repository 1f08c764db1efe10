"""Blockades, and the clocks that they start (SA21)."""

from collections.abc import Collection

from flagplot.kernel import counted
from flagplot.systems.war_1898.play.resolver import guns
from flagplot.systems.war_1898.play.sightings import sighting_key, supposed
from flagplot.systems.war_1898.play.war import War, delay
from flagplot.systems.war_1898.scenario import US, Target
from flagplot.systems.war_1898.state import Command, Fleet, ships_of
from flagplot.systems.war_1898.world import World


def guns_inside(world: World, command: Command, port: str) -> int:
    """SA21.2: the guns that a blockade must match, judged from the ships last seen in the port."""
    seen = command.sightings.get(sighting_key(port, harbour=True))
    return guns(supposed(world, US, seen.ships)) if seen and world.house.blockade_outguns == "yes" else 0


def blockaders(command: Command) -> dict[str, list[Fleet]]:
    """SA21.1: the fleets that lie off each port with the order to blockade it."""
    found: dict[str, list[Fleet]] = {}
    for fleet in command.fleets.values():
        if fleet.task == "blockade" and fleet.on_station:
            found.setdefault(fleet.at, []).append(fleet)
    return found


def blockaded(world: World, command: Command, ports: Collection[str]) -> set[str]:
    """SA21.1, SA21.2: those of the ports off which warships lie, with no fewer guns than the ships inside."""
    return {
        port
        for port, fleets in blockaders(command).items()
        if port in ports
        and sum([world.of(ship).guns for ship in ships_of(fleets)])
        >= max(1, guns_inside(world, command, port))
    }


def open_targets(world: World, command: Command, port: str) -> list[Target]:
    """SA21: the targets whose convoys still wait for a blockade of this port."""
    return [each for each in world.scenario.targets if port in each.ports and each.name not in command.clocks]


def turns_to_close(world: World, command: Command, port: str) -> int:
    """SA21.3: the turns of blockade that a port still needs before it counts."""
    return max(0, world.house.blockade_days * world.house.turns_a_day - command.blockades.get(port, 0))


def start_clocks(war: War) -> None:
    """SA21.3, SA21.4: count each port's blockade, and start a target's clock once all of them are closed."""
    world, command = war.world, war.state.commands[US]
    waiting = [target for target in world.scenario.targets if target.name not in command.clocks]
    if not waiting:
        return
    ports = blockaded(world, command, [port for target in waiting for port in target.ports])
    for target in waiting:
        for port in target.ports if world.house.blockade_days else ():
            if port in ports or command.blockades.get(port):
                command.blockades[port] = command.blockades.get(port, 0) + (1 if port in ports else -1)
        if ports.issuperset(target.ports) and not any(
            turns_to_close(world, command, at) for at in target.ports
        ):
            _start_clock(war, target)


def _start_clock(war: War, target: Target) -> None:
    """SA21: each convoy is ready after its days, and its dice in days."""
    world, command, turn = war.world, war.state.commands[US], war.state.turn
    command.clocks[target.name] = turn
    war.table.count(f"blockades completed of {target.name}")
    for convoy in target.convoys:
        days = war.own_dice(US, "Convoy", convoy.name).draw(delay(convoy.dice, "days", convoy.days))
        command.due[convoy.name] = turn + days * world.house.turns_a_day
    kept = world.house.blockade_days
    state = f"has been blockaded for {counted(kept, 'day')}" if kept else "is blockaded"
    text = f"Every port of {target.name} {state}, so the troops begin to muster."
    if target.convoys:
        first = min(command.due[convoy.name] for convoy in target.convoys)
        text += f" A convoy will be ready on {world.calendar.day(first)}."
    war.tell(US, text, "SA21", *target.ports, wake="convoy" if kept else "", alert=(US,))

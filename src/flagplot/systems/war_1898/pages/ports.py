"""The tables of blockades and of coast defences."""

from collections.abc import Iterator

from flagplot.display import Cell, Facts, Grid, Value
from flagplot.kernel import capital, counted
from flagplot.systems.war_1898.play.blockades import blockaded, blockaders, guns_inside, turns_to_close
from flagplot.systems.war_1898.play.defences import has_fallen
from flagplot.systems.war_1898.state import Command, Record
from flagplot.systems.war_1898.view import View
from flagplot.systems.war_1898.world import World


def blockade_state(world: World, command: Command, port: str) -> str:
    days = counted(world.calendar.days_in(turns := turns_to_close(world, command, port)), "day")
    if blockaded(world, command, [port]):
        return f"{days} more" if turns else "closed"
    if port in blockaders(command):
        return f"needs {guns_inside(world, command, port)} guns"
    return f"open, needs {days}" if turns else "open"


def blockade_tables(world: World, view: View, command: Command) -> Iterator[Facts]:
    for target in world.scenario.targets:
        items: list[tuple[str, Value]] = []
        if begun := target.name in command.clocks:
            items += [
                ("Troops began to muster", world.calendar.day(command.clocks[target.name])),
                ("Transports landed", sum(view.record.landed.get(beach, 0) for beach in target.beaches)),
            ]
        if not begun or world.rulings.hold_blockade == "yes":
            items += [
                (world.name(port), Cell(capital(blockade_state(world, command, port)), place=port))
                for port in target.ports
            ]
        yield Facts(f"Blockade of {target.name}", items)


def coast_defences(world: World, record: Record, folded: bool = True) -> Iterator[Grid]:
    rows: list[list[Value]] = [
        [
            Cell(each.name, each.owner, place=each.id),
            each.batteries,
            f"{each.mines} in 6" if each.mines else "none",
        ]
        for each in world.scenario.stations
        if (each.batteries or each.mines) and not has_fallen(world, record, each.id)
    ]
    if rows:
        note = "House rules (SA7.5, SA7.6). A port that has fallen to troops has none (SA7.8)."
        yield Grid("Coast defences", ["Port", "Guns", "Mines"], rows, note, folded=folded)

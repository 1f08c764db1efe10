"""The calendar table: what is due, and when."""

from collections.abc import Iterator

from flagplot.display import Grid
from flagplot.kernel import Refusal
from flagplot.systems.war_1898.pages.warnings import forecast
from flagplot.systems.war_1898.play.reinforcements import awaited
from flagplot.systems.war_1898.state import Command
from flagplot.systems.war_1898.view import View
from flagplot.systems.war_1898.world import World

# The earliest and latest turn of something, and what it is.
Entry = tuple[int, int, str]


def diary(world: World, view: View) -> Grid:
    calendar = world.calendar
    entries = [entry for side, command in view.commands.items() for entry in _due(world, view, side, command)]
    if (roll := calendar.next_roll(view.turn)) is not None:
        entries.append(
            (
                roll,
                roll,
                "New repair units replace the old, and neutrals may change their policy (SA11, SA12)",
            )
        )
    for power in world.scenario.powers:
        pending = view.leanings[power.id].pending if view.leanings else {}
        entries += [(turn, turn, f"{power.name} acts on a secret result (SA12)") for turn in pending.values()]
    entries.append((calendar.turns - 1, calendar.turns - 1, "The war ends (SA1)"))
    return Grid(
        "Calendar", ["When", "Event"], [[calendar.window(*turns), text] for *turns, text in sorted(entries)]
    )


def _due(world: World, view: View, side: str, command: Command) -> Iterator[Entry]:
    calendar = world.calendar
    for fleet in command.fleets.values():
        if not fleet.on_station and not isinstance(plan := forecast(world, view, side, fleet), Refusal):
            yield plan.earliest, plan.latest, f"{fleet.name} reaches {world.name(fleet.post)}"
        if fleet.voyage and (landfall := view.landfalls.get(side, {}).get(fleet.id)) is not None:
            yield landfall, landfall, f"{fleet.name} will in fact make landfall (SA3)"
        if fleet.held and view.turn < calendar.release_from:
            yield (
                calendar.release_from,
                calendar.release_from,
                f"{fleet.name} may be freed from now on, with 1 chance in 6 a day (SA20)",
            )
    for name, turn in command.due.items():
        force = world.forces.get(name)
        yield turn, turn, f"{force.name} joins" if force else f"{name} is ready (SA21)"
    if view.turn < calendar.reinforcements_from and awaited(world, side, command):
        yield calendar.reinforcements_from, calendar.reinforcements_from, "Reinforcements begin to come"
    if view.side:
        turn = view.turn + command.check_in * calendar.turns_a_day
        turn = min(turn, turn if command.alarm is None else command.alarm)
        if turn < calendar.turns - 1:
            yield turn, turn, "You are asked for orders, if nothing calls you sooner"

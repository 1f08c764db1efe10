"""Repairs (SA11)."""

from math import ceil

from flagplot.kernel import counted
from flagplot.systems.war_1898.play.war import War
from flagplot.systems.war_1898.scenario import House
from flagplot.systems.war_1898.state import Command, Ship
from flagplot.systems.war_1898.words import ship_name, ship_names
from flagplot.systems.war_1898.world import World


def allot_repairs(war: War) -> None:
    """SA11: the new units replace any left over."""
    for side, units in war.world.scenario.repair_units.items():
        war.state.commands[side].repair_units = units


def repairable(world: World, command: Command) -> list[Ship]:
    """SA11: the damaged ships, wherever they are or only those in a friendly port, by the ruling."""
    fleets = command.fleets.values()
    return world.damaged(
        fleets if world.rulings.repairs == "anywhere" else [each for each in fleets if each.harbour]
    )


def units_used(house: House, in_hand: int, damage: int) -> int:
    """SA11: the units that one ship uses in a turn, which are never more than its damage needs."""
    return min(in_hand, house.repairs_a_turn, ceil(damage / house.boxes_a_repair))


def repair(war: War) -> None:
    """SA11: mend each ship that its side has named, but not in a turn of battle or pursuit."""
    world, turn = war.world, war.state.turn
    lapsing = turn + world.house.turns_a_day in world.calendar.roll_turns
    for side, command in war.state.commands.items():
        if not (command.repair_units and (lapsing or side in war.repairing)):
            continue
        if not (ships := repairable(world, command)):
            continue
        for ship in sorted(ships, key=lambda each: -world.of(each).points):
            if ship.mending and ship.fought != turn and command.repair_units:
                whole, boxes = world.of(ship).hull, world.house.boxes_a_repair
                used = units_used(world.house, command.repair_units, whole - ship.hull)
                command.repair_units -= used
                ship.hull = min(ship.hull + used * boxes, whole)
                ship.mending = ship.hull < whole
                war.mention(
                    side, f"{ship_name(ship)} is repaired to {ship.hull} of {whole} hull boxes.", "SA11"
                )
        idle = [ship for ship in ships if not ship.mending and ship.hull < world.of(ship).hull]
        if idle and command.repair_units and lapsing:
            units = counted(command.repair_units, "repair unit")
            war.tell(
                side,
                f"{units} will lapse tomorrow. Damaged, with no order to repair: {ship_names(idle)}.",
                "SA11",
                wake="repairs",
            )

"""Forces that enter play, and squadrons that are freed (SA16 to SA20)."""

from flagplot.kernel import at_most, dice
from flagplot.systems.war_1898.play.war import War, delay
from flagplot.systems.war_1898.scenario import ENEMY, SPAIN, Force
from flagplot.systems.war_1898.state import Command, Fleet
from flagplot.systems.war_1898.words import ship_names
from flagplot.systems.war_1898.world import World


def enter(war: War, force: Force) -> Fleet | None:
    """SA16 to SA19: bring a force in where its side chose. A ship in two forces comes with the first."""
    world, command = war.world, war.state.commands[force.side]
    come = {key for other in command.entered for key, _ in world.roster[other]}
    command.entered.append(force.id)
    ships = [
        world.launch(key, listing, exempt=not force.needs_colliers)
        for key, listing in world.roster[force.id]
        if key not in come
    ]
    if force.enters == "event":
        _cancel_duplicates(world, force, command)
    if not ships:
        return None
    fleet = war.form_fleet(force.side, force.name, ships, command.stations.get(force.id, force.stations[0]))
    fleet.held = bool(force.freed_by or force.freed_in)
    fleet.task = "blockade" if force.blockading else "wait"
    return fleet


def _cancel_duplicates(world: World, force: Force, command: Command) -> None:
    """SA19: a set whose ships have all come with this force is awaited no longer."""
    for later in awaited(world, force.side, command):
        if dict(world.roster[later.id]).keys() <= dict(world.roster[force.id]).keys():
            command.entered.append(later.id)
            command.due.pop(later.id, None)


def announce(war: War, force: Force, rule: str) -> None:
    """SA14, SA17, SA19: bring a force in, and tell its side."""
    if fleet := enter(war, force):
        text = f"{fleet.name} joins at {war.world.name(fleet.at)}: {ship_names(fleet.ships)}."
        more = force.enters == "reinforcement" and awaited(
            war.world, force.side, war.state.commands[force.side]
        )
        war.tell(force.side, text, rule, fleet.at, wake="every-set" if more else "reinforcement")


def awaited(world: World, side: str, command: Command) -> list[Force]:
    return [force for force in world.reserves[side] if force.id not in command.entered]


def reinforce(war: War) -> None:
    """SA17, SA19: only the next set has a date, which is rolled when the last one joins."""
    turn = war.state.turn
    if turn < war.world.calendar.reinforcements_from:
        return
    for side, command in war.state.commands.items():
        for force in war.world.reserves[side]:
            if force.id in command.entered:
                continue
            if force.id not in command.due:
                roll = delay(war.world.scenario.calendar.reinforcement_dice, "turns")
                command.due[force.id] = turn + war.own_dice(side, "Reinforcement", force.name).draw(roll)
            if command.due[force.id] > turn:
                break
            del command.due[force.id]
            announce(war, force, "SA19" if side == SPAIN else "SA17")


def release(war: War) -> None:
    """SA20: a held squadron is freed by the enemy's coming, or by a 1 on its daily roll."""
    world, turn = war.world, war.state.turn
    for side, fleet in war.fleets.held:
        if not fleet.held:
            continue
        force = world.held_forces[side, fleet.ships[0].key]
        enemies = war.state.commands[ENEMY[side]].fleets.values()
        if not world.freeing[force.id].isdisjoint([each.at for each in enemies if not each.voyage]):
            why = "The enemy is in home waters"
        elif (
            turn >= world.calendar.release_from
            and world.calendar.dawn(turn)
            and war.own_dice(side, "Release", fleet.name).draw(
                at_most("Release", dice(1, 6), 1, "freed", "held")
            )
        ):
            why = "The government relents"
        else:
            continue
        fleet.held = False
        war.tell(side, f"{why}: {fleet.name} is free to sail.", "SA20", fleet.at, wake="release")

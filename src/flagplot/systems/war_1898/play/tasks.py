"""What a fleet does at its post: bombarding, raiding and landing troops (SA8, SA10, SA21)."""

from collections import defaultdict
from collections.abc import Sequence

from flagplot.kernel import Refusal, at_most, counted, dice
from flagplot.systems.war_1898.play.company import release_escort
from flagplot.systems.war_1898.play.defences import batteries_against, cross_mines, fire_batteries, has_fallen
from flagplot.systems.war_1898.play.movement import stand_down
from flagplot.systems.war_1898.play.resolver import guns, line_of
from flagplot.systems.war_1898.play.score import credit, prize_for, prize_points
from flagplot.systems.war_1898.play.sightings import note_raider, sighting_key
from flagplot.systems.war_1898.play.war import BOTH, War
from flagplot.systems.war_1898.scenario import COUNTRY, ENEMY, NATIONALITY, SPAIN, US
from flagplot.systems.war_1898.state import Fleet, Record, Ship
from flagplot.systems.war_1898.world import World

_RULES = {"blockade": "SA21", "raid": "SA8", "attack": "SA7.7"}
SHORE_WORK = ("bombard", "land")
_WORK = frozenset((*SHORE_WORK, "raid", "blockade", "attack"))


def hexes_left(world: World, record: Record, side: str, station: str) -> int:
    """SA8: each place scores once, and so does each hex of coast."""
    whole = world.shores[side].get(station)
    return whole - record.bombarded.get(station, 0) if whole else 0


def merchants_left(world: World, record: Record, side: str, station: str) -> int:
    """SA8.2: the enemy merchants that `side` may yet take at a station."""
    place = world.stations[station]
    afloat = place.american_merchants if side == SPAIN else place.spanish_merchants
    return afloat and afloat - record.merchants.get(f"{side} {station}", 0)


def troops_for(world: World, ships: Sequence[Ship], station: str) -> list[Ship]:
    """SA21: a convoy may land only in its own target."""
    return [ship for ship in ships if ship.target and station in world.targets[ship.target].beaches]


def guns_to_bombard(world: World, record: Record, side: str, station: str) -> int:
    """SA8.1: a fleet needs `bombard-guns` more than the batteries have."""
    return world.house.bombard_guns + batteries_against(world, record, side, station)


def task_barrier(
    world: World, record: Record, side: str, ships: Sequence[Ship], task: str, station: str
) -> Refusal | None:
    """SA7.7, SA8, SA21: why these ships cannot do a task at a station, if they cannot."""
    place = world.stations[station]
    if task == "attack" and world.house.attack_ports == "no":
        return Refusal("This scenario has no attacks on harbours.", "SA7.7")
    if task in _RULES:
        if not world.any_armed(ships):
            return Refusal(f"Only a warship can {task}.", _RULES[task])
        if task == "raid":
            if not merchants_left(world, record, side, station):
                return Refusal(f"There are no enemy merchants to take at {place.name}.", "SA8")
        elif world.port_owners.get(station) != ENEMY[side]:
            return Refusal(f"{place.name} is not an enemy port.", _RULES[task])
    elif task == "bombard":
        if not hexes_left(world, record, side, station):
            return Refusal(f"There is nothing left to bombard at {place.name}.", "SA8")
        has, needs = guns(line_of(world, ships)), guns_to_bombard(world, record, side, station)
        if has < needs:
            why = f" against the batteries of {place.name}" if needs > world.house.bombard_guns else ""
            return Refusal(f"A bombardment needs {needs} guns{why}, and the fleet has {has}.", "SA8")
    elif task == "land" and not troops_for(world, ships, station):
        return Refusal(f"The fleet has no troops that may land at {place.name}.", "SA21")
    return None


def attacks_shore(war: War, side: str, fleet: Fleet) -> bool:
    """SA6.7: whether a fleet is bombarding or landing troops this turn."""
    return (
        fleet.task in SHORE_WORK
        and fleet.on_station
        and not task_barrier(war.world, war.state.record, side, fleet.ships, fleet.task, fleet.at)
    )


def work(war: War) -> None:
    """SA8, SA10: each fleet at its post does a turn of its task, once the shore has fired."""
    _defend_shores(war)
    done: defaultdict[tuple[str, str, str], int] = defaultdict(int)
    dawn, sound = war.world.calendar.dawn(war.state.turn), war.fleets.sound
    for side, fleet in war.fleets.working:
        task = fleet.task
        if fleet.route or fleet.voyage or task not in _WORK or (side, fleet.id, fleet.at) in sound:
            continue
        why = task_barrier(war.world, war.state.record, side, fleet.ships, task, fleet.at)
        if not why and task == "attack":
            _find_port_empty(war, side, fleet)
        elif not why and task == "blockade":
            sound.add((side, fleet.id, fleet.at))
        elif not why and (task != "raid" or dawn):
            # The rates are for a side at a station, so that dividing a fleet gains nothing.
            if not (more := _turns_work(war, side, fleet, done[side, task, fleet.at])):
                continue
            done[side, task, fleet.at] += more
            why = task_barrier(war.world, war.state.record, side, fleet.ships, task, fleet.at)
        if why and fleet.ships:
            stand_down(fleet)
            reason = "It has no more troops to land here." if task == "land" else why.reason
            war.tell(side, f"{fleet.name} awaits orders. {reason}", why.rule, fleet.at, wake="arrival")
    for side, command in war.state.commands.items():
        # SA8.1: a bombardment that is broken off starts again from nothing.
        if shelling := command.shelling:
            command.shelling = {at: turns for at, turns in shelling.items() if done[side, "bombard", at]}


def _defend_shores(war: War) -> None:
    """SA7.5, SA7.6: a bombardment begins by crossing the mines, and batteries fire each turn."""
    attackers: dict[tuple[str, str], list[Fleet]] = {}
    for side, fleet in war.fleets.working:
        if fleet.task in SHORE_WORK and attacks_shore(war, side, fleet):
            attackers.setdefault((side, fleet.at), []).append(fleet)
    for (side, station), fleets in attackers.items():
        bombarding = [fleet for fleet in fleets if fleet.task == "bombard"]
        if bombarding and station not in war.state.commands[side].shelling:
            cross_mines(war, side, bombarding)
        if afloat := [fleet for fleet in fleets if fleet.ships]:
            fire_batteries(war, side, afloat)


def _find_port_empty(war: War, side: str, fleet: Fleet) -> None:
    """SA7.7: an attack that finds no ships in port becomes a blockade."""
    if sighting_key(fleet.at, harbour=True) not in war.state.commands[side].sightings:
        fleet.task = "blockade"
        text = f"{fleet.name} finds no ships in port at {war.world.name(fleet.at)}, and blockades it."
        war.tell(side, text, "SA7.7", fleet.at, wake="arrival")


def _turns_work(war: War, side: str, fleet: Fleet, done: int) -> int:
    """SA8, SA10: use what is left of the turn's hexes, transports or rolls, and say how many were used."""
    world, shelling = war.world, war.state.commands[side].shelling
    if fleet.task == "bombard":
        hexes = min(world.house.hexes_a_turn - done, hexes_left(world, war.state.record, side, fleet.at))
        town = prize_for(world, side, fleet.at)
        if not done:
            shelling[fleet.at] = shelling.get(fleet.at, 0) + 1
        if not town or shelling[fleet.at] >= world.house.bombard_turns:
            for _ in range(hexes):
                _bombard(war, side, fleet)
        return hexes
    if fleet.task == "land":
        if landing := troops_for(world, fleet.ships, fleet.at)[: world.house.landing_rate - done]:
            _land(war, fleet, landing)
        return len(landing)
    if done:
        return 0
    _raid(war, side, fleet)
    return 1


def _bombard(war: War, side: str, fleet: Fleet) -> None:
    """SA8: score a town, or one hex of coast."""
    world, record, place = war.world, war.state.record, war.world.name(fleet.at)
    if prize := prize_for(world, side, fleet.at):
        points, what, hit = prize_points(world, record, prize, fleet.at), f"Bombarded {place}", place
    else:
        points, what = world.scenario.points.coast_hex, "Hexes of coast bombarded"
        hit = f"a hex of the coast at {place}"
    record.bombarded[fleet.at] = record.bombarded.get(fleet.at, 0) + 1
    credit(record, side, what, "SA8", points)
    war.table.count("bombardments")
    text = f"{NATIONALITY[side]} ships bombard {hit}, for {counted(points, 'point')}."
    war.tell(BOTH, text, "SA8", fleet.at, alert=(ENEMY[side],) if prize else (), priority=2)


def _raid(war: War, side: str, fleet: Fleet) -> None:
    """SA8.2: one roll a day for all of a side's raiders at a station."""
    world, record, place = war.world, war.state.record, war.world.name(fleet.at)
    chances, points = world.house.raid_finds, world.scenario.points.merchant
    if not war.own_dice(side, "Raid", place).draw(
        at_most("Raid", dice(1, 6), chances, "a merchant", "nothing")
    ):
        fleet.blank_days += 1
        if fleet.blank_days == 1 or fleet.blank_days % 7 == 0:
            text = (
                f"{fleet.name} has found no merchant at {place} in {counted(fleet.blank_days, 'day')}. "
                f"It keeps looking, with {counted(chances, 'chance')} in 6 each day."
            )
            war.tell(side, text, "SA8.2", fleet.at)
        return
    fleet.blank_days = 0
    record.merchants[f"{side} {fleet.at}"] = record.merchants.get(f"{side} {fleet.at}", 0) + 1
    credit(record, side, "Merchants taken", "SA8", points)
    war.table.count("merchants taken")
    war.tell(
        side, f"{fleet.name} takes a merchant at {place}, for {counted(points, 'point')}.", "SA8.2", fleet.at
    )
    text = f"One of our merchants is taken at {place}: {counted(points, 'point')} to {COUNTRY[side]}."
    war.tell(ENEMY[side], text, "SA8.2", fleet.at, wake="coast", priority=1)
    note_raider(war, ENEMY[side], fleet.at)


def _land(war: War, fleet: Fleet, landing: list[Ship]) -> None:
    """SA10: points for each transport landed. An empty transport leaves play."""
    world, record, place = war.world, war.state.record, war.world.name(fleet.at)
    points = sum(world.targets[ship.target].beaches[fleet.at] for ship in landing)
    stood = not has_fallen(world, record, fleet.at)
    record.landed[fleet.at] = record.landed.get(fleet.at, 0) + len(landing)
    credit(record, US, f"Transports landed at {place}", "SA10", points, len(landing))
    war.table.count("transports landed", len(landing))
    text = (
        f"The troops of {counted(len(landing), 'transport')} land at {place}, for {counted(points, 'point')}."
    )
    war.tell(BOTH, text, "SA10", fleet.at, priority=3)
    if stood and has_fallen(world, record, fleet.at):
        text = f"The troops take the forts of {place}. It has no batteries, mines or shelter for ships now."
        war.tell(BOTH, text, "SA7.8", fleet.at, alert=(SPAIN,))
    war.remove(US, fleet, landing)
    if fleet.ships and not any(ship.target for ship in fleet.ships):
        release_escort(war, US, fleet)

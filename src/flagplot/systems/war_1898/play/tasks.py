"""What a fleet does at its post: bombarding, raiding and landing troops (SA8, SA10, SA21)."""

from collections import Counter
from collections.abc import Sequence

from flagplot.kernel import Refusal, at_most, counted, dice
from flagplot.systems.war_1898.play.company import release_escort
from flagplot.systems.war_1898.play.movement import stand_down
from flagplot.systems.war_1898.play.resolver import guns, line_of
from flagplot.systems.war_1898.play.score import credit, prize_for, prize_points
from flagplot.systems.war_1898.play.sightings import note_raider
from flagplot.systems.war_1898.play.war import BOTH, War
from flagplot.systems.war_1898.scenario import ENEMY, NATIONALITY, SPAIN, US
from flagplot.systems.war_1898.state import Fleet, Record, Ship
from flagplot.systems.war_1898.world import World


def hexes_left(world: World, record: Record, side: str, station: str) -> int:
    """SA8: each place scores once, and so does each hex of coast."""
    place = world.stations[station]
    whole = 1 if prize_for(world, side, station) else place.coast * (place.owner == ENEMY[side])
    return whole and whole - record.bombarded.get(station, 0)


def merchants_left(world: World, record: Record, side: str, station: str) -> int:
    """The enemy merchants that `side` may yet take at a station."""
    place = world.stations[station]
    afloat = place.american_merchants if side == SPAIN else place.spanish_merchants
    return afloat - record.merchants.get(f"{side} {station}", 0)


def troops_for(world: World, ships: Sequence[Ship], station: str) -> list[Ship]:
    """SA21: a convoy may land only in its own target."""
    return [ship for ship in ships if ship.target and station in world.targets[ship.target].beaches]


def task_barrier(
    world: World, record: Record, side: str, ships: Sequence[Ship], task: str, station: str
) -> Refusal | None:
    """Why these ships cannot do a task at a station, if they cannot."""
    place = world.stations[station]
    if task in ("blockade", "raid") and not world.armed(ships):
        return Refusal(f"Only a warship can {task}.", "SA21" if task == "blockade" else "SA8")
    if task == "blockade" and not (place.port and place.owner == ENEMY[side]):
        return Refusal(f"{place.name} is not an enemy port.", "SA21")
    if task == "raid" and not merchants_left(world, record, side, station):
        return Refusal(f"There are no enemy merchants to take at {place.name}.", "SA8")
    if task == "bombard" and not hexes_left(world, record, side, station):
        return Refusal(f"There is nothing left to bombard at {place.name}.", "SA8")
    if task == "bombard" and (has := guns(line_of(world, ships))) < world.house.bombard_guns:
        return Refusal(
            f"A bombardment needs {world.house.bombard_guns} guns, and the fleet has {has}.", "SA8"
        )
    if task == "land" and not troops_for(world, ships, station):
        return Refusal(f"The fleet has no troops that may land at {place.name}.", "SA21")
    return None


def attacks_shore(war: War, side: str, fleet: Fleet) -> bool:
    return (
        fleet.task in ("bombard", "land")
        and fleet.on_station
        and not task_barrier(war.world, war.state.record, side, fleet.ships, fleet.task, fleet.at)
    )


def work(war: War) -> None:
    """The rates are for a side at a station, so that dividing a fleet gains nothing."""
    done: Counter[tuple[str, str, str]] = Counter()
    for side, fleet in war.fleets():
        if fleet.task not in ("bombard", "land", "raid", "blockade") or not fleet.on_station:
            continue
        task = fleet.task
        why = task_barrier(war.world, war.state.record, side, fleet.ships, task, fleet.at)
        if not why and task != "blockade":
            done[side, task, fleet.at] += _turns_work(war, side, fleet, done[side, task, fleet.at])
            why = task_barrier(war.world, war.state.record, side, fleet.ships, task, fleet.at)
        if why and fleet.ships:
            stand_down(fleet)
            reason = "Its troops are ashore." if task == "land" else why.reason
            war.tell(side, f"{fleet.name} awaits orders. {reason}", why.rule, fleet.at, wake="arrival")


def _turns_work(war: War, side: str, fleet: Fleet, done: int) -> int:
    """Do what the side's other fleets have left of the turn's hexes, transports or rolls, and count it."""
    world = war.world
    if fleet.task == "bombard":
        hexes = min(world.house.hexes_a_turn - done, hexes_left(world, war.state.record, side, fleet.at))
        for _ in range(hexes):
            _bombard(war, side, fleet)
        return hexes
    if fleet.task == "land":
        if landing := troops_for(world, fleet.ships, fleet.at)[: world.house.landing_rate - done]:
            _land(war, fleet, landing)
        return len(landing)
    if done or not world.calendar.dawn(war.state.turn):
        return 0
    _raid(war, side, fleet)
    return 1


def _bombard(war: War, side: str, fleet: Fleet) -> None:
    """SA8: a named place, or one hex of coast."""
    world, record, place = war.world, war.state.record, war.world.name(fleet.at)
    if prize := prize_for(world, side, fleet.at):
        points, what, hit = prize_points(world, record, prize, fleet.at), f"Bombarded {place}", place
    else:
        points, what = world.scenario.points.coast_hex, "Hexes of coast bombarded"
        hit = f"a hex of the coast at {place}"
    record.bombarded[fleet.at] = record.bombarded.get(fleet.at, 0) + 1
    credit(record, side, what, "SA8", points)
    war.table.count("bombardments")
    war.tell(
        BOTH, f"{NATIONALITY[side]} ships bombard {hit}, for {counted(points, 'point')}.", "SA8", fleet.at
    )


def _raid(war: War, side: str, fleet: Fleet) -> None:
    """SA8: one roll a day for all of a side's raiders at a station."""
    world, record, place = war.world, war.state.record, war.world.name(fleet.at)
    if war.own_dice(side, "Raid", place).draw(
        at_most("Raid", dice(1, 6), world.house.raid_finds, "a merchant", "nothing")
    ):
        record.merchants[f"{side} {fleet.at}"] = record.merchants.get(f"{side} {fleet.at}", 0) + 1
        credit(record, side, "Merchants taken", "SA8", world.scenario.points.merchant)
        war.table.count("merchants taken")
        war.tell(side, f"{fleet.name} takes a merchant at {place}.", "SA8", fleet.at)
        war.tell(ENEMY[side], f"One of our merchants is taken at {place}.", "SA8", fleet.at, wake="coast")
        note_raider(war, ENEMY[side], fleet.at)


def _land(war: War, fleet: Fleet, landing: list[Ship]) -> None:
    """SA10: points for each transport landed. An empty transport leaves play."""
    world, record, place = war.world, war.state.record, war.world.name(fleet.at)
    points = sum(world.targets[ship.target].beaches[fleet.at] for ship in landing)
    record.landed[fleet.at] = record.landed.get(fleet.at, 0) + len(landing)
    credit(record, US, f"Transports landed at {place}", "SA10", points, len(landing))
    war.table.count("transports landed", len(landing))
    text = (
        f"The troops of {counted(len(landing), 'transport')} land at {place}, for {counted(points, 'point')}."
    )
    war.tell(BOTH, text, "SA10", fleet.at)
    war.remove(US, fleet, landing)
    if fleet.ships and not any(ship.target for ship in fleet.ships):
        release_escort(war, US, fleet)

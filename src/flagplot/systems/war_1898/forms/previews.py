"""What a fleet's task will cost or score, said before the order is given."""

from collections.abc import Container, Iterator

from flagplot.display import Notice
from flagplot.kernel import counted, listed
from flagplot.systems.war_1898.pages.warnings import cripples
from flagplot.systems.war_1898.play.blockades import guns_inside, open_targets, turns_to_close
from flagplot.systems.war_1898.play.defences import batteries_against, mines_against
from flagplot.systems.war_1898.play.resolver import guns, line_of, salvo
from flagplot.systems.war_1898.play.score import prize_for, prize_points
from flagplot.systems.war_1898.play.sightings import sighting_key, supposed
from flagplot.systems.war_1898.play.tasks import hexes_left, merchants_left, troops_for
from flagplot.systems.war_1898.scenario import US, Target
from flagplot.systems.war_1898.state import Fleet
from flagplot.systems.war_1898.view import View
from flagplot.systems.war_1898.words import by_type, hull_boxes
from flagplot.systems.war_1898.world import World

Lines = Iterator[str | Notice]


def task_preview(world: World, view: View, fleet: Fleet, task: str, post: str) -> Lines:
    previews = {"land": _landing, "bombard": _bombardment, "raid": _raid, "blockade": _blockade}
    if task in previews:
        yield from previews[task](world, view, fleet, post)
    elif task != "attack" and world.armed(fleet.ships) and _open_targets(world, view, post):
        yield Notice(
            f"This is no blockade of {world.name(post)}. For that, set the task to Blockade.", "SA21.1"
        )
    if task in ("land", "bombard", "attack"):
        yield from _defences(world, view, task, post)
    yield from _enemy(world, view, fleet, task, post)
    yield from cripples(world, view, fleet, task, post)


def _landing(world: World, view: View, fleet: Fleet, post: str) -> Lines:
    troops = troops_for(world, fleet.ships, post)
    target = world.targets[troops[0].target]
    points, first = len(troops) * target.beaches[post], view.record.landed.keys().isdisjoint(target.beaches)
    denial = f" It denies Spain {target.unconquered} for {target.name}." if first else ""
    if points:
        yield f"Landing {counted(len(troops), 'transport')} scores {counted(points, 'point')}.{denial}"
    else:
        better = listed((world.name(beach) for beach, each in target.beaches.items() if each), "or")
        instead = f" Troops score only at {better}." if better else ""
        yield Notice(f"A landing at {world.name(post)} scores 0 points.{denial}{instead}", "SA10")


def _bombardment(world: World, view: View, fleet: Fleet, post: str) -> Lines:
    if prize := prize_for(world, view.side, post):
        points = counted(prize_points(world, view.record, prize, post), "point")
        yield f"It scores {points}, after {counted(world.house.bombard_turns, 'turn')} of firing."
    else:
        hexes = hexes_left(world, view.record, view.side, post)
        points = counted(hexes * world.scenario.points.coast_hex, "point")
        yield f"It scores {points}, for {counted(hexes, 'hex')} of coast."


def _raid(world: World, view: View, fleet: Fleet, post: str) -> Lines:
    left, each = merchants_left(world, view.record, view.side, post), world.scenario.points.merchant
    yield (
        f"{counted(left, 'merchant')} to take, at {counted(each, 'point')} each, "
        f"with {counted(world.house.raid_finds, 'chance')} in 6 a day."
    )


def _open_targets(world: World, view: View, port: str) -> list[Target]:
    return open_targets(world, view.own, port) if view.side == US else []


def usual_task(world: World, view: View, fleet: Fleet, post: str, tasks: Container[str]) -> str:
    """What a fleet sent to a station is most likely meant to do there, of the tasks open to it."""
    if post == fleet.post and fleet.task in tasks and fleet.task != "wait":
        return fleet.task
    if "land" in tasks:
        return "land"
    # Where a blockade takes days, nobody sails to one of its ports only to wait.
    wanted = world.house.blockade_days and "blockade" in tasks and _open_targets(world, view, post)
    return "blockade" if wanted else "wait"


def _blockade(world: World, view: View, fleet: Fleet, post: str) -> Lines:
    own, name = view.own, world.name(post)
    if not (targets := _open_targets(world, view, post)):
        yield f"It watches {name}. This blockade brings no convoy."
        return
    if days := world.calendar.days_in(turns_to_close(world, own, post)):
        yield f"{name} needs {counted(days, 'day')} of blockade, towards the invasion of {targets[0].name}."
    ours = {ship.key: ship for each in own.fleets.values() if _blockades(each, post) for ship in each.ships}
    has = sum(world.of(ship).guns for ship in (ours | {ship.key: ship for ship in fleet.ships}).values())
    if has < (needs := guns_inside(world, own, post)):
        yield Notice(
            f"The blockade counts only with {needs} guns off {name}, and would have {has}.", "SA21.2"
        )


def _blockades(fleet: Fleet, port: str) -> bool:
    return (fleet.post, fleet.task) == (port, "blockade")


def _defences(world: World, view: View, task: str, post: str) -> Lines:
    ashore = batteries_against(world, view.record, view.side, post)
    if ashore and task == "attack":
        yield f"Batteries of {counted(ashore, 'gun')} fight beside the ships in port."
    elif ashore:
        hits = salvo(ashore, world.house.guns_a_hit).results
        yield f"Batteries of {counted(ashore, 'gun')} make {min(hits)} to {max(hits)} hits a turn."
    if task != "land" and (mines := mines_against(world, view.record, view.side, post)):
        yield f"Mines: {counted(mines, 'chance')} in 6 of losing {hull_boxes(world.house.mine_hits)}."


def _enemy(world: World, view: View, fleet: Fleet, task: str, post: str) -> Lines:
    seen = [view.own.sightings.get(sighting_key(post, harbour)) for harbour in (True, False)]
    if last := max((each for each in seen if each and each.ships), key=lambda each: each.turn, default=None):
        theirs = counted(guns(supposed(world, view.side, last.ships)), "gun")
        yield (
            f"Seen there on {world.calendar.day(last.turn)}: {by_type(last.ships)}, with about {theirs} "
            f"to this fleet’s {guns(line_of(world, fleet.ships))}."
        )
    elif task == "attack":
        yield f"No ships are known to be at {world.name(post)}. If it finds none, it blockades the port."
    elif task == "blockade" and world.stations[post].kind == "harbour":
        yield f"No ships are known to be at {world.name(post)}. Any that are there may come out and fight."

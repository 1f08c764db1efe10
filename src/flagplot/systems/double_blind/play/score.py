"""Points, and the end of the game (DB16)."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from flagplot.kernel import Outcome, counted, slug
from flagplot.systems.double_blind.play.war import War
from flagplot.systems.double_blind.roles import role_of
from flagplot.systems.double_blind.scenario import Objective
from flagplot.systems.double_blind.state import Award, Force, Ship, State
from flagplot.systems.double_blind.words import objective_text
from flagplot.systems.double_blind.world import World


@lru_cache(maxsize=4096)
def _is_named(wanted: str, key: str, ship_type: str) -> bool:
    named = slug(wanted)
    return not named or named in (key, slug(ship_type), slug(role_of(ship_type).name))


def answers_to(ship: Ship, objective: Objective) -> bool:
    return _is_named(objective.ship, ship.key, ship.type)


def award(war: War, side: str, points: int, why: str, witnesses: Iterable[str], said: str = "") -> None:
    """Points are known to the commanders who saw them earned, and to those who share what they know."""
    known = tuple(dict.fromkeys(each for witness in witnesses for each in war.world.informed(witness)))
    war.state.awards.append(Award(side, points, why, war.state.minute, known))
    for commander in known:
        war.learn(commander)
    war.note(known, said or f"{why}: {counted(points, 'point')} to {war.world.sides[side]}.", "DB16")


def is_due(world: World, awards: Iterable[Award], objective: Objective) -> bool:
    """DB16.1: whether the side has the points that an objective needs first."""
    return not objective.needs or totals(world, awards)[slug(objective.side)] >= objective.needs


def open_objectives(war: War, kind: str) -> Iterator[tuple[int, Objective]]:
    for index, objective in enumerate(war.state.objectives):
        if (
            objective.kind == kind
            and war.state.scored[index] < objective.times
            and is_due(war.world, war.state.awards, objective)
        ):
            yield index, objective


def achieve(war: War, index: int, witnesses: Iterable[str]) -> None:
    objective, state = war.state.objectives[index], war.state
    # Only a stay or a sinking can be done again.
    state.scored[index] = objective.times if objective.kind == "reach" else state.scored[index] + 1
    text = objective_text(war.world, objective)
    side = slug(objective.side)
    said = f"{war.world.sides[side]} scores {counted(objective.points, 'point')} for an aim: “{text}”."
    award(war, side, objective.points, text, witnesses, said)
    war.table.count("objectives achieved")
    if objective.ends_game and state.scored[index] >= objective.times:
        state.ending = state.ending or f"{war.world.sides[side]} achieved its aim: {text}."


def times_scored(world: World, awards: Iterable[Award], objective: Objective) -> int:
    """What `State.scored` has for an objective, going by some awards."""
    text, side = objective_text(world, objective), slug(objective.side)
    times = sum(each.why == text and each.side == side for each in awards)
    return objective.times if times and objective.kind == "reach" else times


def qualifies(world: World, force: Force, objective: Objective) -> bool:
    """An airfield counts only where the objective names it."""
    able = (objective.ship or not force.fixed) and any(answers_to(ship, objective) for ship in force.ships)
    return bool(able) and world.side_of[force.commander] == slug(objective.side)


def count_stays(war: War) -> None:
    """DB16: a side scores for each full spell that it keeps a ship in an area. Leaving starts it again."""
    for index, objective in open_objectives(war, "stay"):
        area = slug(objective.area)
        there = [
            force.commander
            for force in war.forces.values()
            if qualifies(war.world, force, objective)
            and war.surface.miles(war.at(force), war.world.centres[area]) <= war.world.areas[area].radius
        ]
        war.state.stayed[index] = war.state.stayed[index] + war.house.step if there else 0
        if war.state.stayed[index] > objective.hours * 60:
            war.state.stayed[index] -= objective.hours * 60
            achieve(war, index, there)


def score_loss(war: War, ship: Ship, owner: str, by: str, witnesses: list[str], taken: bool = False) -> None:
    """DB16: a ship's points go to the side that sank or took it, and it may be somebody's objective."""
    if ship.role.name != "airfield":
        war.table.count("ships sunk")
    if ship.points:
        award(war, by, ship.points, f"{ship.name} {'taken' if taken else 'sunk'}", witnesses)
    for index, objective in open_objectives(war, "sink"):
        counts = objective.ship or ship.role.name != "airfield"
        if counts and not war.world.friendly(slug(objective.side), owner) and answers_to(ship, objective):
            achieve(
                war, index, [each for each in witnesses if war.world.friendly(each, slug(objective.side))]
            )


def end_if_swept(war: War) -> None:
    """DB16: the game ends when only one alliance has a ship afloat or on its way."""
    left = [
        key
        for key, command in war.state.commands.items()
        if not all(f.fixed for f in command.forces.values())
    ]
    if all(war.world.friendly(left[0], each) for each in left):
        war.state.ending = war.state.ending or "No enemies are left afloat to meet."


def totals(world: World, awards: Iterable[Award]) -> dict[str, int]:
    points = dict.fromkeys(world.sides, 0)
    for each in awards:
        points[each.side] += each.points
    return points


def outcome(world: World, state: State) -> Outcome:
    """DB16: the alliance with most points wins. Its best side stands for it as the winner."""
    points = totals(world, state.awards)
    joint = {side: sum(points[each] for each in points if world.friendly(side, each)) for side in points}
    best = [side for side in points if joint[side] == max(joint.values())]
    won = all(world.friendly(best[0], side) for side in best)
    verdict = f"Victory: {world.alliance[best[0]]}" if won else "A draw"
    scores = ", ".join(
        f"{world.sides[side]} {points[side]}" for side in sorted(points, key=lambda each: -points[each])
    )
    winners = (max(best, key=points.__getitem__),) if won else ()
    return Outcome(winners, f"{state.ending} {verdict}. Points: {scores}.", points, state.minute // 1440 + 1)

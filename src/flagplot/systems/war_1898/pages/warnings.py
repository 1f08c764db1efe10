"""What a player should hear before it is too late."""

from collections.abc import Iterator

from flagplot.display import Notice
from flagplot.kernel import Refusal, counted
from flagplot.systems.war_1898.play import coal
from flagplot.systems.war_1898.play.blockades import blockaded, blockaders, guns_inside
from flagplot.systems.war_1898.play.bunkering import low_on_coal
from flagplot.systems.war_1898.play.convoys import convoy_barrier
from flagplot.systems.war_1898.play.navigation import Navigator, Plan
from flagplot.systems.war_1898.play.resolver import line_of
from flagplot.systems.war_1898.play.score import sinking_points
from flagplot.systems.war_1898.play.sightings import sighting_key
from flagplot.systems.war_1898.scenario import US
from flagplot.systems.war_1898.state import Fleet
from flagplot.systems.war_1898.view import View
from flagplot.systems.war_1898.words import boxes, hull_boxes, ship_name, ship_names
from flagplot.systems.war_1898.world import World


def forecast(world: World, view: View, side: str, fleet: Fleet) -> Plan | Refusal:
    pilot = Navigator(world, world.access(side, fleet.ships, view.record), fleet.coaling)
    try:
        return pilot.forecast(fleet, fleet.route, view.turn)
    except Refusal as refusal:
        return refusal


def doubts(world: World, view: View, fleet: Fleet, plan: Plan) -> Iterator[Notice]:
    """What may go wrong with a route that is legal."""
    calendar, goal = world.calendar, plan.route[-1] if plan.route else fleet.next_station
    if plan.latest >= calendar.turns:
        verb = "will" if plan.earliest >= calendar.turns else "may"
        end = calendar.day(calendar.turns - 1)
        yield Notice(f"{fleet.name} {verb} not reach {world.name(goal)} before the war ends on {end}.", "SA1")
    havens = world.havens(goal, world.access(view.side, fleet.ships, view.record))
    if plan.endurance is None:
        yield Notice(
            f"After a bad passage, {fleet.name} would lack the coal to reach {world.name(goal)}.", "SA4"
        )
    elif plan.latest + plan.endurance < calendar.turns and not (havens and havens[0][0] <= plan.endurance):
        yield Notice(
            f"{fleet.name} may lack the coal to reach a friendly port from {world.name(goal)}.", "SA6.2"
        )


def cripples(world: World, view: View, fleet: Fleet, task: str, post: str) -> Iterator[Notice]:
    """SA7.2: a damaged ship keeps its place in the line, and is soon sunk."""
    seen = any(sighting_key(post, harbour) in view.own.sightings for harbour in (True, False))
    if not seen and task not in ("attack", "bombard", "land"):
        return
    for ship, hull in zip(fleet.ships, line_of(world, fleet.ships), strict=True):
        if hull.crippled:
            points = counted(sinking_points(world, ship), "point")
            yield Notice(
                f"{ship_name(ship)} has only {hull.left} of {hull_boxes(hull.whole)}, and is worth {points} "
                "to the enemy. You could repair or detach her first.",
                "SA7.2",
            )


def warnings(world: World, view: View) -> Iterator[Notice]:
    for fleet in view.own.fleets.values():
        yield from _fleet_warnings(world, view, fleet)
    yield from _repair_warnings(world, view)
    if view.side == US:
        yield from _blockade_warnings(world, view)


def _blockade_warnings(world: World, view: View) -> Iterator[Notice]:
    outgunned = blockaders(view.own).keys() - blockaded(world, view.own, world.stations)
    for target in world.scenario.targets:
        for port in (
            sorted(outgunned.intersection(target.ports)) if target.name not in view.own.clocks else ()
        ):
            needs = guns_inside(world, view.own, port)
            yield Notice(
                f"The blockade of {world.name(port)} does not count until it has {needs} guns.", "SA21.2"
            )


def _fleet_warnings(world: World, view: View, fleet: Fleet) -> Iterator[Notice]:
    if not fleet.on_station:
        plan = forecast(world, view, view.side, fleet)
        if isinstance(plan, Refusal):
            yield Notice(f"{fleet.name} cannot finish its route. {plan.reason}", plan.rule)
        else:
            yield from doubts(world, view, fleet, plan)
    elif adrift := [ship for ship in fleet.ships if ship.adrift]:
        left = counted(world.house.drift_turns + 1 - max(ship.adrift for ship in adrift), "turn")
        yield Notice(f"Adrift at {world.name(fleet.at)}, and lost in {left}: {ship_names(adrift)}.", "SA6.3")
    elif low_on_coal(world, fleet, world.access(view.side, fleet.ships, view.record)):
        left = boxes(coal.endurance(world, fleet.ships))
        yield Notice(f"{fleet.name} is low on coal at {world.name(fleet.at)}: one ship has {left}.", "SA6.2")
    if not fleet.harbour or fleet.route:
        yield from cripples(world, view, fleet, fleet.task, fleet.post)
    if barrier := convoy_barrier(world, view.own, fleet):
        yield Notice(barrier.reason, barrier.rule)
    has, needs = coal.colliers_in(fleet.ships), coal.colliers_needed(world, fleet.ships)
    beyond_the_ocean = not world.havens(fleet.post, world.access(view.side, fleet.ships, view.record))
    if has < needs and beyond_the_ocean:
        text = f"{fleet.name} has {counted(has, 'collier')}, and needs {needs} to cross an ocean again."
        yield Notice(text, "SA4")


def _repair_warnings(world: World, view: View) -> Iterator[Notice]:
    own, lapse = view.own, world.calendar.next_roll(view.turn)
    idle = [ship for ship in world.damaged(own.fleets.values()) if not ship.mending]
    # The player may not be asked again before the day.
    if idle and own.repair_units and lapse and lapse - view.turn <= own.check_in * world.house.turns_a_day:
        units, day = counted(own.repair_units, "repair unit"), world.calendar.day(lapse)
        yield Notice(
            f"{units} will lapse on {day}. Damaged, with no order to repair: {ship_names(idle)}.", "SA11"
        )

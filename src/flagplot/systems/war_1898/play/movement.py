"""Fleets under way: sailing, steaming and arriving (SA3 to SA6)."""

from flagplot.kernel import Refusal
from flagplot.systems.war_1898.play import coal
from flagplot.systems.war_1898.play.convoys import convoy_barrier
from flagplot.systems.war_1898.play.navigation import Navigator
from flagplot.systems.war_1898.play.war import ALWAYS, War
from flagplot.systems.war_1898.sea import passage_time
from flagplot.systems.war_1898.state import BOX, Fleet, Voyage
from flagplot.systems.war_1898.words import boxes


def navigator(war: War, side: str, fleet: Fleet) -> Navigator:
    return Navigator(war.world, war.access(side, fleet), fleet.coaling)


def stand_down(fleet: Fleet) -> None:
    """SA6.5: cancel a fleet's route and task."""
    fleet.route, fleet.task, fleet.ward, fleet.post = [], "wait", "", fleet.next_station
    fleet.returning = False


def halt(war: War, side: str, fleet: Fleet, why: Refusal) -> None:
    """SA6.5: an order that has become impossible fails, and its side is told why."""
    stand_down(fleet)
    war.tell(
        side,
        f"{fleet.name} stops at {war.world.name(fleet.post)}. {why.reason}",
        why.rule,
        fleet.post,
        wake=ALWAYS,
        alert=(side,),
    )


def set_course(war: War, side: str, fleet: Fleet, goal: str) -> None:
    """SA6.5: send a fleet to a station by the quickest route, or halt it if there is none."""
    try:
        fleet.route, fleet.post = navigator(war, side, fleet).plan(fleet, [goal], war.state.turn).route, goal
    except Refusal as refusal:
        halt(war, side, fleet, refusal)


def review_route(war: War, side: str, fleet: Fleet) -> None:
    """SA6.5: keep a route that can still be sailed, and look for another if not."""
    try:
        navigator(war, side, fleet).forecast(fleet, fleet.route, war.state.turn)
    except Refusal:
        set_course(war, side, fleet, fleet.post)


def run_for_port(war: War, side: str, fleet: Fleet, *, and_back: bool) -> str:
    """SA6.2, SA6.9, SA7.4: head for the nearest friendly port if free and able, and return it."""
    if fleet.held:
        return ""
    pilot = navigator(war, side, fleet)
    for _, port in war.world.havens(fleet.at, pilot.access)[:1]:
        try:
            route = pilot.route(fleet.at, [port, fleet.post] if and_back else [port])
            fleet.route = pilot.forecast(fleet, route, war.state.turn).route
        except Refusal:
            break
        fleet.post, fleet.returning = (fleet.post, bool(fleet.route)) if and_back else (port, False)
        return port
    return ""


def ready_to_sail(war: War, side: str, fleet: Fleet) -> bool:
    """SA6.2, SA6.5, SA22: a fleet sails unless it waits for coal, for an escort or for the blockade."""
    if fleet.voyage or not fleet.route:
        return False
    return not (
        navigator(war, side, fleet).stays_to_coal(fleet.ships, fleet.at, fleet.route)
        or (war.fleets.following and _awaits_escort(war, side, fleet))
        or convoy_barrier(war.world, war.state.commands[side], fleet)
    )


def _awaits_escort(war: War, side: str, fleet: Fleet) -> bool:
    """SA6.5: a fleet waits for its escort, but at sea only while it has coal to spare."""
    escorts = [other for own, other in war.fleets.following if own == side and other.ward == fleet.id]
    if fleet.ward or not any(other.task == "escort" for other in escorts):
        return False
    access = war.access(side, fleet)
    home = next((turns for turns, _ in war.world.havens(fleet.at, access)), 0)
    return (
        fleet.at in access.ports
        or coal.endurance(war.world, fleet.ships) > home + war.world.house.coal_reserve
    )


def sail(war: War, side: str, fleet: Fleet, turn: int) -> None:
    """SA3: arrival is the turn of sailing plus the time, which on the ocean is rolled and kept from both."""
    pilot, to = navigator(war, side, fleet), fleet.route[0]
    if why := pilot.barrier(fleet.ships, fleet.at, to) or pilot.shortage(fleet.ships, fleet.at, to):
        halt(war, side, fleet, why)
        return
    way = war.world.sea.ways[fleet.at][to]
    fleet.voyage, fleet.route = Voyage(to, turn, turn + way.least, turn + way.most), fleet.route[1:]
    fleet.harbour = False
    if way.dice:
        time = war.secret_dice(side, "Ocean passage", fleet.name).draw(passage_time(way))
        war.state.landfalls[side][fleet.id] = turn + time
        name, window = war.world.name, war.world.calendar.window(turn + way.least, turn + way.most)
        war.mention(
            side, f"{fleet.name} sails from {name(fleet.at)} for {name(to)}, due {window}.", "SA3", fleet.at
        )


def steam(war: War) -> None:
    """SA6.1: each fleet burns or loads a turn's coal. On the ocean, SA4's roll at landfall does instead."""
    world = war.world
    for side, fleet, access in war.fleets.active:
        if fleet.route and fleet.voyage is None and ready_to_sail(war, side, fleet):
            sail(war, side, fleet, war.state.turn)
        if fleet.voyage is None:
            coal.lie_a_turn(world, fleet.ships, fleet.harbour or fleet.at in access.ports)
        elif not fleet.voyage.ocean:
            coal.burn(fleet.ships)


def arrive(war: War) -> None:
    """SA3, SA4: fleets end their legs and passages, and one off the ocean rolls for its coal."""
    turn, landfalls = war.state.turn, war.state.landfalls
    for side, fleet, _ in war.fleets.active:
        voyage = fleet.voyage
        if voyage is None or turn < landfalls[side].get(fleet.id, voyage.latest):
            continue
        fleet.at, fleet.voyage = voyage.to, None
        place = war.world.name(fleet.at)
        if voyage.ocean:
            del war.state.landfalls[side][fleet.id]
            left = war.own_dice(side, "Coal at landfall", fleet.name).draw(coal.LANDFALL_COAL)
            coal.make_landfall(war.world, fleet.ships, left)
            text = f"{fleet.name} makes landfall at {place}, with {boxes(left * BOX)} of coal a ship."
            war.tell(side, text, "SA4", fleet.at, wake="arrival")
            review_route(war, side, fleet)
        elif not fleet.route:
            _reach_post(war, side, fleet)


def _reach_post(war: War, side: str, fleet: Fleet) -> None:
    """SA6.11: a fleet sent to await orders, or after a sighting, calls, but not when it is back from port."""
    text = f"{fleet.name} {'is back at' if fleet.returning else 'reaches'} {war.world.name(fleet.at)}."
    pursuing = fleet.task == "patrol" and fleet.at in war.state.commands[side].sightings
    wake = "" if fleet.returning else "arrival" if fleet.task == "wait" else "pursuit" if pursuing else ""
    war.mention(side, text, "SA6.5", fleet.at, wake=wake)
    fleet.returning = False


def works_outside(fleet: Fleet) -> bool:
    """SA6.4: a patrol or a raider stays out of port."""
    return fleet.task in ("patrol", "raid") and fleet.on_station


def berth(war: War) -> None:
    """SA6.4: a fleet at a friendly port goes in, unless it is to work outside.

    One that is inside stays until the harbours are cleared, or it would be out before the enemy could look.
    """
    for _, fleet, access in war.fleets.active:
        if fleet.voyage is None:
            fleet.harbour = fleet.at in access.ports and (fleet.harbour or not works_outside(fleet))

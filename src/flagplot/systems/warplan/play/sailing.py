"""Moving fleets, and keeping them at sea."""

from collections.abc import Sequence

from flagplot.kernel import Refusal, counted, listed, slug
from flagplot.systems.warplan.combat.fire import Hull, share
from flagplot.systems.warplan.house import House
from flagplot.systems.warplan.limits import MOST_AT_SEA, MOST_CARRIERS
from flagplot.systems.warplan.orders import Mode, Move, Refuel, Ship
from flagplot.systems.warplan.play.losses import disband_transports
from flagplot.systems.warplan.play.search import fresh_grade, plot, search_around
from flagplot.systems.warplan.play.supply import run_the_gauntlet
from flagplot.systems.warplan.play.war import War
from flagplot.systems.warplan.play.yards import commission, next_name
from flagplot.systems.warplan.state import (
    NOTHING,
    ROUGH,
    Group,
    Known,
    State,
    Work,
    fleet_at,
    passengers,
    submerged,
)
from flagplot.systems.warplan.theatre import Theatre
from flagplot.systems.warplan.words import fleet_name, names


def overstacked(fleet: Sequence[Group | Hull]) -> Refusal | None:
    """WP5.1: why groups cannot share a hex at sea: too many, too many carriers, or submarines with ships."""
    if len(fleet) > MOST_AT_SEA:
        return Refusal(
            f"That would be {len(fleet)} groups in a hex at sea, and the limit is {MOST_AT_SEA}.", "WP5"
        )
    if (carriers := sum(group.kind == "carrier" for group in fleet)) > MOST_CARRIERS:
        return Refusal(
            f"That would be {carriers} carrier groups in a hex at sea, and the limit is {MOST_CARRIERS}.",
            "WP5",
        )
    if len({group.kind == "submarine" for group in fleet}) > 1:
        return Refusal("Submarines and surface groups cannot share a hex at sea.", "WP5")
    return None


def no_berth(theatre: Theatre, known: Known, movers: Sequence[Group], at: str) -> Refusal | None:
    """WP5.2: why some groups may not stop in a hex, going by the ports and their own side's fleets."""
    side = movers[0].side
    if at in theatre.atlas.ports:
        if theatre.holder(known, at) == side:
            return None
        beside = listed((each for each in theatre.atlas.by_sea(at) if each not in theatre.atlas.ports), "or")
        return Refusal(f"{theatre.atlas.label(at)} is not a friendly port. Stop off it, in {beside}.", "WP5")
    there = [group for group in fleet_at(known, at) if group.side == side and group.hex != movers[0].hex]
    if there and there[0].night:
        return Refusal(f"The fleet in {at} is on a night mission, and keeps to itself.", "WP11")
    return overstacked([*movers, *there])


def steaming(house: House, movers: Sequence[Group]) -> int:
    """WP6.1: the hexes in one move. WP7.1: it is shorter for a group with no supply."""
    return (
        house.scale.move
        if all(group.supply for group in movers)
        else share(house.scale.move, house.upkeep.dry)
    )


def berth(theatre: Theatre, known: State, movers: Sequence[Group], at: str, raid: bool = False) -> None:
    """Put groups in a hex. WP7: a port refills them. WP10: a fleet is in raid mode only if all of it is."""
    for group in movers:
        group.hex, group.raid = at, raid
    if at in theatre.atlas.ports:
        for group in movers:
            group.supply, group.raid, group.night = theatre.house.full_supply(group), False, ""
        for troops in passengers(known, movers):
            troops.hex, troops.aboard, troops.ready = at, "", False
            disband_transports(known)
    elif len(fleet := fleet_at(known, at)) > len(movers) and not all(group.raid for group in fleet):
        for group in fleet:
            group.raid = False


def _obstacle(war: War, movers: Sequence[Group], course: Sequence[str]) -> str:
    """WP9.6: an enemy surface fleet at sea stops surface ships, and any enemy denies its own hex."""
    hexes = set(course).difference(war.atlas.ports.keys() & course)
    enemies = [group for group in war.state.groups.values() if group.hex in hexes and group.side != war.side]
    if not enemies:
        return ""
    barred = set() if submerged(movers) else {group.hex for group in enemies if group.kind != "submarine"}
    barred.update(group.hex for group in enemies if group.hex == course[-1])
    return next((at for at in course if at in barred), "")


def _short_of(war: War, movers: Sequence[Group], course: Sequence[str], alone: bool) -> str:
    """WP9.6: the last hex of a broken course in which the groups can stop."""
    for at in reversed(course[1:]):
        there = fleet_at(war.state, at)
        taken = there and (alone or there[0].side != war.side)
        if not taken and not no_berth(war.theatre, war.state, movers, at):
            return at
    return course[0]


def steam(war: War, movers: Sequence[Group], course: Sequence[str], raid: bool) -> bool:
    """WP6.1: a move costs each group in it an operation point. Says whether they arrived."""
    for group in movers:
        group.points -= 1
    carried = passengers(war.state, movers)
    obstacle = _obstacle(war, movers, course)
    alone = bool(movers[0].night)
    stop = _short_of(war, movers, course[: course.index(obstacle)], alone) if obstacle else course[-1]
    if war.table.recording and (obstacle or not movers[0].station):
        _report_move(war, movers, course[0], stop, obstacle)
    berth(war.theatre, war.state, movers, stop, raid)
    plot(war.theatre, war.state, war.side, stop, [], NOTHING)
    if carried and stop in war.atlas.ports and stop != course[0]:
        run_the_gauntlet(war, carried, stop)
    if obstacle:
        _sight_each_other(war, movers, obstacle)
    search_around(war, movers)
    return not obstacle


def _report_move(war: War, movers: Sequence[Group], start: str, stop: str, obstacle: str) -> None:
    carried = passengers(war.state, movers)
    text = f"{fleet_name(movers)} sails from {war.atlas.label(start)}"
    text += f", carrying {names(carried)}," if carried else ""
    if obstacle:
        text += f" but finds the enemy in {obstacle}, and stops {war.atlas.whereabouts(stop)}."
        war.tell(war.side, text, "WP9.6", stop, obstacle, alert=(war.side,))
    else:
        war.tell(war.side, f"{text} and is now {war.atlas.whereabouts(stop)}.", "WP6", stop)


def sail(war: War, order: Move) -> bool:
    """WP19.1: troops embark as a fleet sails. WP6.3: a group that is moved gives up its patrol."""
    movers = [war.state.groups[key] for key in order.groups]
    for group in movers:
        group.station = ""
    for key in order.troops:
        troops = war.state.troops[key]
        troops.hex, troops.aboard = "", next(group.key for group in movers if group.kind != "submarine")
    return steam(war, movers, order.course, order.raid)


def ship(war: War, order: Ship) -> None:
    """WP19.2: transports sail as a group of their own."""
    theatre, state, kind = war.theatre, war.state, war.house.transport
    country = state.troops[order.troops[0]].country
    name = next_name(theatre, state, country, kind)
    commission(theatre, state, country, kind, name, order.course[0])
    war.table.count("transport fleets")
    sail(war, Move([slug(name)], order.course, order.raid, order.troops))


def _sight_each_other(war: War, movers: Sequence[Group], obstacle: str) -> None:
    """WP9.6: the other side learns of a fleet where it was seen, which is where it turned away."""
    state = war.state
    state.encounters += 1
    plot(
        war.theatre,
        state,
        war.side,
        obstacle,
        fleet_at(state, obstacle),
        max(ROUGH, fresh_grade(state, war.side, obstacle)),
    )
    plot(war.theatre, state, war.enemy, movers[0].hex, movers, ROUGH)
    text = f"Your fleet {war.atlas.whereabouts(obstacle)} sights an enemy, who turns away."
    war.tell(war.enemy, text, "WP9", obstacle)


def set_mode(war: War, order: Mode) -> None:
    """WP10: the whole fleet has one mode."""
    fleet = fleet_at(war.state, order.fleet)
    for group in fleet:
        group.raid = order.raid
    war.tell(
        war.side,
        f"{fleet_name(fleet)} goes into {'raid' if order.raid else 'fleet'} mode.",
        "WP10",
        order.fleet,
    )


def oilers_needed(theatre: Theatre, fleet: Sequence[Group]) -> int:
    """WP7.2: an oiler for every few groups that are not full."""
    thirsty = [group for group in fleet if group.supply < theatre.house.full_supply(group)]
    return -(-len(thirsty) // theatre.house.upkeep.oiler_groups)


def refuel(war: War, order: Refuel) -> None:
    """WP7.2: oilers refill a fleet at sea, and are then away for a time."""
    fleet, economy = fleet_at(war.state, order.fleet), war.state.economies[order.country]
    oilers = oilers_needed(war.theatre, fleet)
    economy.pools["oilers"] -= oilers
    economy.works.append(Work("oilers", oilers, war.turn + war.house.upkeep.oiler_turns))
    for group in fleet:
        group.supply = war.house.full_supply(group)
    war.table.count("refuellings")
    war.tell(war.side, f"{fleet_name(fleet)} is refilled by {counted(oilers, 'oiler')}.", "WP7", order.fleet)

"""Moving fleets, and keeping them at sea."""

from collections.abc import Sequence

from flagplot.kernel import Refusal, counted, listed
from flagplot.systems.warplan.combat.fire import Hull
from flagplot.systems.warplan.limits import MOST_AT_SEA, MOST_CARRIERS, SUPPLY_LEVELS
from flagplot.systems.warplan.orders import Mode, Move, Refuel
from flagplot.systems.warplan.play.search import fresh_grade, plot, search_around
from flagplot.systems.warplan.play.war import War
from flagplot.systems.warplan.state import NOTHING, ROUGH, Group, Known, Work, fleet_at, passengers, submerged
from flagplot.systems.warplan.theatre import Theatre
from flagplot.systems.warplan.words import fleet_name, names


def overstacked(fleet: Sequence[Group | Hull]) -> Refusal | None:
    """WP5: why groups cannot share a hex at sea: too many, too many carriers, or submarines with ships."""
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
    """Why some groups may not stop in a hex, going by the ports and their own side's fleets."""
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


def berth(theatre: Theatre, known: Known, movers: Sequence[Group], at: str, raid: bool = False) -> None:
    """Put groups in a hex. WP7: a port refills them. WP10: a fleet is in raid mode only if all of it is."""
    for group in movers:
        group.hex, group.raid = at, raid
    if at in theatre.atlas.ports:
        for group in movers:
            group.supply, group.raid, group.night = SUPPLY_LEVELS, False, ""
        for troops in passengers(known, movers):
            troops.hex, troops.aboard, troops.ready = at, "", False
    elif not all(group.raid for group in fleet_at(known, at)):
        for group in fleet_at(known, at):
            group.raid = False


def _obstacle(war: War, movers: Sequence[Group], course: Sequence[str]) -> str:
    """WP9: an enemy surface fleet at sea stops surface ships, and any enemy denies its own hex."""
    enemies = war.at_sea(war.enemy)
    barred = set() if submerged(movers) else {group.hex for group in enemies if group.kind != "submarine"}
    barred.update(group.hex for group in enemies if group.hex == course[-1])
    return next((at for at in course if at in barred), "")


def _short_of(war: War, movers: Sequence[Group], course: Sequence[str], alone: bool) -> str:
    """The last hex of a broken course in which the groups can stop."""
    for at in reversed(course[1:]):
        there = fleet_at(war.state, at)
        taken = there and (alone or there[0].side != war.side)
        if not taken and not no_berth(war.theatre, war.state, movers, at):
            return at
    return course[0]


def sail(war: War, order: Move, night: bool = False) -> bool:
    """WP6: a move costs each group in it an operation point. Says whether they arrived."""
    state, course = war.state, order.course
    movers = [state.groups[key] for key in order.groups]
    for group in movers:
        group.points -= 1
    for key in order.troops:
        troops = state.troops[key]
        troops.hex, troops.aboard = "", next(group.key for group in movers if group.kind != "submarine")
    obstacle = _obstacle(war, movers, course)
    stop = _short_of(war, movers, course[: course.index(obstacle)], night) if obstacle else course[-1]
    if war.table.recording:
        carried = passengers(state, movers)
        text = f"{fleet_name(movers)} sails from {war.atlas.label(course[0])}"
        text += f" carrying {names(carried)}," if carried else ""
        text += " is stopped by the enemy," if obstacle else ""
        war.tell(
            war.side, f"{text} and is now {war.atlas.whereabouts(stop)}.", "WP9" if obstacle else "WP6", stop
        )
    berth(war.theatre, state, movers, stop, order.raid)
    plot(war.theatre, state, war.side, stop, [], NOTHING)
    if obstacle:
        _sight_each_other(war, movers, obstacle)
    search_around(war, movers)
    return not obstacle


def _sight_each_other(war: War, movers: Sequence[Group], obstacle: str) -> None:
    """The other side learns of a fleet where it was seen, which is where it turned away."""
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
    return -(-sum(group.supply < SUPPLY_LEVELS for group in fleet) // theatre.house.upkeep.oiler_groups)


def refuel(war: War, order: Refuel) -> None:
    """WP7: oilers refill a fleet at sea, and are then away for a time."""
    fleet, economy = fleet_at(war.state, order.fleet), war.state.economies[order.country]
    oilers = oilers_needed(war.theatre, fleet)
    economy.pools["oilers"] -= oilers
    economy.works.append(Work("oilers", oilers, war.turn + war.house.upkeep.oiler_turns))
    for group in fleet:
        group.supply = SUPPLY_LEVELS
    war.table.count("refuellings")
    war.tell(war.side, f"{fleet_name(fleet)} is refilled by {counted(oilers, 'oiler')}.", "WP7", order.fleet)

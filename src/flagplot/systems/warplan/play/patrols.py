"""Standing orders to patrol: groups go out to a station, stay while they can, and come home to refit."""

from collections.abc import Sequence
from functools import lru_cache

from flagplot.kernel import UMPIRE_ONLY, counted
from flagplot.systems.warplan.control import Control
from flagplot.systems.warplan.house import House
from flagplot.systems.warplan.limits import MOST_AT_SEA, OPERATION_POINTS
from flagplot.systems.warplan.orders import Patrol, Refuel
from flagplot.systems.warplan.play.sailing import no_berth, oilers_needed, refuel, steam, steaming
from flagplot.systems.warplan.play.war import War
from flagplot.systems.warplan.state import Group, fleet_at
from flagplot.systems.warplan.theatre import Theatre
from flagplot.systems.warplan.words import fleet_name


def fit(house: House, group: Group) -> bool:
    """WP6.3: a group is fit with over two thirds of its strength, and half its aircraft."""
    return 3 * group.strength > 2 * house.rating(group).strength and 2 * group.air >= house.full_air(group)


def passage_turns(house: House, hexes: int) -> int:
    """WP6.1: the turns that it takes to steam so far. Even no distance takes a turn."""
    return max(1, -(-hexes // (OPERATION_POINTS * house.scale.move)))


def supply_to_patrol(house: House, out: int, home: int) -> int:
    """WP6.3: the supply to steam `out` hexes, lie in wait for a turn, and steam `home` with some left."""
    return 1 + house.upkeep.burn * (passage_turns(house, out) - 1 + passage_turns(house, home))


def turns_on_station(house: House, supply: int, hexes: int) -> int:
    """WP6.3: how long a patrol lies in wait so far from its port. Ships that burn nothing never leave."""
    spare = supply - supply_to_patrol(house, hexes, hexes)
    return max(0, 1 + spare // house.upkeep.burn) if house.upkeep.burn else house.turns


def bound_for(theatre: Theatre, control: Control, group: Group) -> str:
    """WP6.3: the station, if a group is fit and has the supply for it, and otherwise a port."""
    if not fit(theatre.house, group):
        return control.haven(group.side, group.hex) or group.hex
    haven, needed = _round_trip(theatre, control, group.side, group.hex, group.station)
    return group.station if group.supply >= needed else haven


@lru_cache(maxsize=4096)
def _round_trip(theatre: Theatre, control: Control, side: str, at: str, station: str) -> tuple[str, int]:
    """WP6.3: a station's port, and the supply to patrol there from a hex. With no port, any will do."""
    if not (haven := control.haven(side, station)):
        return station, 0
    out, home = theatre.atlas.distance(at, station), theatre.atlas.distance(station, haven)
    return haven, supply_to_patrol(theatre.house, out, home)


def give_station(war: War, order: Patrol) -> None:
    """WP6.3: the groups set out as the turn ends."""
    groups = [war.state.groups[key] for key in order.groups]
    for group in groups:
        group.station = order.station
    war.table.count("patrols ordered")
    if war.table.recording:
        text = f"{fleet_name(groups)} will patrol {war.atlas.whereabouts(order.station)}."
        text += " It sails as the turn ends."
        war.tell(war.side, text, "WP6.3", order.station)


def _take_on_oil(war: War, control: Control, group: Group) -> None:
    """WP6.3: a fit group that would leave its station for want of supply calls on its country's oilers."""
    oilers = war.state.economies[group.country].pools["oilers"]
    if not oilers or group.hex != group.station or not fit(war.house, group):
        return
    leaving = bound_for(war.theatre, control, group) != group.station
    if leaving and 0 < oilers_needed(war.theatre, fleet_at(war.state, group.hex)) <= oilers:
        refuel(war, Refuel(group.hex, group.country))


def _leg(war: War, movers: Sequence[Group], goal: str) -> list[str]:
    """WP6.3: one move toward a goal, as far as the last free hex. Only the goal may be shared."""
    way = list(war.atlas.way(movers[0].hex, goal, steaming(war.house, movers)))

    def free(at: str) -> bool:
        if at != goal:
            return at not in war.atlas.ports and all(
                each.side != war.side for each in fleet_at(war.state, at)
            )
        return not no_berth(war.theatre, war.state, movers, at)

    while len(way) > 1 and not free(way[-1]):
        way.pop()
    return way


def _proceed(war: War, movers: Sequence[Group], goal: str) -> None:
    """WP6.3: a patrol spends what points it has left, in raid mode."""
    while movers[0].hex != goal and all(group.points for group in movers):
        course = _leg(war, movers, goal)
        if len(course) == 1 or not steam(war, movers, course, raid=True):
            return


def keep_patrols(war: War) -> None:
    """WP6.3: as a side's turn ends, each group with a station goes where it is bound."""
    control = war.theatre.control(war.state)
    parties: dict[tuple[str, str, bool], list[Group]] = {}
    for group in war.groups(war.side):
        if group.station and not group.night:
            _take_on_oil(war, control, group)
            if (goal := bound_for(war.theatre, control, group)) != group.hex:
                parties.setdefault((group.hex, goal, group.kind == "submarine"), []).append(group)
    lines = []
    for (start, goal, _), party in parties.items():
        movers = party[:MOST_AT_SEA]
        _proceed(war, movers, goal)
        if war.table.recording and movers[0].hex != start:
            lines.append(_progress(war, movers, goal))
    if lines:
        war.tell(war.side, f"{counted(len(lines), 'patrol')} moved.", "WP6.3", lines=lines, about=UMPIRE_ONLY)


def _progress(war: War, movers: Sequence[Group], goal: str) -> str:
    name, where = fleet_name(movers), war.atlas.whereabouts(movers[0].hex)
    if movers[0].hex != goal:
        return f"{name} is {where}, bound for {war.atlas.label(goal)}."
    return f"{name} is {'back' if goal in war.atlas.ports else 'on station'} {where}."

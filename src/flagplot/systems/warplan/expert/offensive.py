"""The expert's main landing: it chooses the richest port that its army could take, and converges on it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from flagplot.systems.warplan.bot.landing import LONGEST_MARCH, chance_of_taking
from flagplot.systems.warplan.bot.plot import Drafts, Plot
from flagplot.systems.warplan.control import Control
from flagplot.systems.warplan.forms.sailing import short_of_transports, unspent
from flagplot.systems.warplan.forms.staff import short_of_craft
from flagplot.systems.warplan.limits import MOST_AT_SEA, OPERATION_POINTS
from flagplot.systems.warplan.state import Group, Troops, troops_at
from flagplot.systems.warplan.theatre import Theatre

# No more troops or ships are sent for once the chance is this good.
_AMPLE = 75
_MOST_UNITS = 2


class Landing(NamedTuple):
    port: str
    party: list[Troops]


def war_on_land(theatre: Theatre) -> bool:
    """Whether the richest objective is an overseas port, within a march of one of its enemy's."""
    if not (richest := max(theatre.objectives, key=theatre.objectives.__getitem__, default="")):
        return False
    enemy = theatre.enemy(theatre.side_of[theatre.owners[richest]])
    near = (port for port in theatre.owners if port in theatre.atlas.roads(richest, LONGEST_MARCH))
    return richest not in theatre.homes and any(theatre.side_of[theatre.owners[at]] == enemy for at in near)


@lru_cache(maxsize=1024)
def _trade_through(theatre: Theatre, control: Control, side: str, port: str) -> int:
    """The enemy's merchants that could not sail if a port fell."""
    lanes = theatre.lanes_of(theatre.enemy(side))
    return sum(
        lane.merchants
        for key, lane in lanes.items()
        if key in control.open_lanes
        and any(port in theatre.waypoints(lanes[each]) for each in theatre.downstream(key))
    )


def _prize(plot: Plot, port: str) -> float:
    """What taking a port does to the lead: its points, any that the enemy loses, and the cargo stopped."""
    theatre = plot.theatre
    owner = theatre.side_of[theatre.owners[port]]
    times = (owner != plot.side) + (owner != plot.enemy and port in plot.control.ports[plot.enemy])
    cargo = _trade_through(theatre, plot.control, plot.side, port) * max(0, plot.turns_left - 1)
    return times * theatre.objectives[port] + cargo * plot.house.delivery_points / 1000


def _where(plot: Plot, troops: Troops) -> str:
    return troops.hex or plot.view.groups[troops.aboard].hex


def _army(plot: Plot) -> list[Troops]:
    """The troops at sea or in a port, less the best of each overseas objective's garrison."""
    theatre, army = plot.theatre, [each for each in plot.view.troops.values() if each.aboard]
    for port in dict.fromkeys(each.hex for each in plot.view.troops.values() if each.hex in plot.atlas.ports):
        guarded = port in theatre.objectives and port not in theatre.homes
        guarded = guarded and theatre.side_of[theatre.owners[port]] == plot.side
        army += sorted(troops_at(plot.view, port), key=lambda each: -each.strength)[guarded:]
    return army


def _choose(plot: Plot) -> Landing | None:
    """The best prize for the time that it takes, and the nearest troops that are enough for it."""
    army, best, most = _army(plot), None, 0.0
    navy = plot.ships(plot.view.groups.values(), 0)
    limit = plot.move_range * min(OPERATION_POINTS, 1 + plot.turns_left)
    for port in (port for port in plot.theatre.objectives if port not in plot.ports):
        distance = {each.key: plot.atlas.distance(_where(plot, each), port) for each in army}
        near = [each for each in army if distance[each.key] <= limit]
        near.sort(key=lambda each: (not each.aboard, distance[each.key] > plot.move_range, -each.strength))
        for units in range(1, 1 + min(_MOST_UNITS, len(near))):
            party = near[:units]
            chance = chance_of_taking(plot, party, navy, port, True)
            turns = 2 + max(distance[each.key] for each in party) / plot.move_range
            if chance >= plot.doctrine.to_sail and (worth := _prize(plot, port) * chance / turns) > most:
                best, most = Landing(port, party), worth
            if chance >= _AMPLE:
                break
    return best


def _craft_ready(plot: Plot, party: Sequence[Troops], turns: int) -> bool:
    """Whether there will be landing craft for some troops within so many turns."""
    economy = plot.view.economies[party[0].country]
    due = (each for each in economy.works if each.ware == "landing-craft" and each.turn <= plot.turn + turns)
    return economy.pools["landing-craft"] + sum(each.amount for each in due) >= sum(
        each.strength for each in party
    )


def _beach(plot: Plot, landing: Landing) -> str:
    """The hex off the port where the troops are gathering, or else the nearest free one."""
    offing = plot.atlas.by_sea(landing.port)
    places = [_where(plot, each) for each in landing.party]
    free = (at for at in offing if plot.free(at))
    return next((at for at in places if at in offing), "") or plot.theatre.nearest(places[0], free)


def _join(plot: Plot, landing: Landing, troops: Troops, beach: str) -> Drafts:
    """Bring one unit to the beach, with the ships in its port if there are any."""
    at = _where(plot, troops)
    if troops.aboard:
        if all(group.points for group in plot.fleets[at]):
            yield from plot.toward(plot.fleets[at], beach, "fleet")
        return
    keys = [each.key for each in landing.party if each.hex == at]
    room = MOST_AT_SEA - len(plot.fleets.get(beach, ())) - (len(landing.party) - len(keys))
    if ships := plot.ships(plot.fleets.get(at, ()), OPERATION_POINTS)[:room]:
        yield from plot.toward(ships, beach, "fleet", keys)
    elif plot.house.transport:
        stops = plot.stops([Group("", "", "", plot.side, "transport", at, 1, supply=1)], beach)
        yield from ({"order": "ship", "troops": keys, "to": to, "mode": "fleet"} for to in stops)


def _support(plot: Plot, beach: str) -> Drafts:
    """Bring more guns to the beach, from within one move."""
    room = MOST_AT_SEA - len(plot.fleets[beach])
    for at, fleet in sorted(plot.fleets.items(), key=lambda each: plot.atlas.distance(each[0], beach)):
        near = at != beach and plot.atlas.distance(at, beach) <= plot.move_range
        if near and not plot.laden(fleet) and (ships := plot.ships(fleet, OPERATION_POINTS)[:room]):
            yield plot.move(ships, beach, "fleet")


def main_landing(plot: Plot) -> Drafts:
    """Set out when the craft will be ready on arrival, meet off the port, and land together."""
    if not (landing := _choose(plot)) or not (beach := _beach(plot, landing)):
        return
    port, party = landing
    ashore = [each for each in party if not each.aboard]
    far = any(plot.atlas.distance(_where(plot, each), beach) > plot.move_range for each in party)
    if short_of_transports(plot, ashore) or not _craft_ready(plot, party, 1 if far else 0):
        return
    if beach in plot.fleets and all(group.supply for group in plot.fleets[beach]):
        plot.held = beach
    if away := [each for each in party if _where(plot, each) != beach]:
        for troops in away:
            if not far or troops.aboard or plot.atlas.distance(troops.hex, beach) > plot.move_range:
                yield from _join(plot, landing, troops, beach)
        return
    fleet = plot.fleets[beach]
    if not all(group.points for group in fleet) or short_of_craft(plot, party):
        return
    if fleet[0].raid and unspent(fleet):
        yield {"order": "mode", "fleet": beach, "to": "fleet"}
    chance = chance_of_taking(plot, party, fleet, port, True)
    if chance < chance_of_taking(plot, party, plot.ships(plot.view.groups.values(), 0), port, True):
        yield from _support(plot, beach)
    if chance >= plot.doctrine.to_land:
        yield {"order": "invade", "fleet": beach, "at": port}
    plot.held = ""

"""The bot's troop movements to a front, by transport and by night, and its supply runs."""

from collections.abc import Sequence
from functools import lru_cache

from flagplot.geography import distances
from flagplot.systems.warplan.atlas import apart
from flagplot.systems.warplan.bot.landing import LONGEST_MARCH, objective, send_for_ships
from flagplot.systems.warplan.bot.plot import Drafts, Plot
from flagplot.systems.warplan.control import Control
from flagplot.systems.warplan.forms.night import SUPPLY, night_lift
from flagplot.systems.warplan.limits import OPERATION_POINTS
from flagplot.systems.warplan.play.supply import capacity
from flagplot.systems.warplan.state import Group, Troops, passengers, spare_transports, troops_at
from flagplot.systems.warplan.theatre import Theatre


@lru_cache(maxsize=256)
def _fronts(theatre: Theatre, control: Control, side: str) -> list[str]:
    theirs = [port for port in control.ports[theatre.enemy(side)] if port in theatre.objectives]
    near = distances(theirs, theatre.atlas.by_land, LONGEST_MARCH)
    return [port for port in control.ports[side] if port in near and port not in theatre.homes]


def fronts(plot: Plot) -> list[str]:
    """The side's overseas ports that are within a march of an enemy objective."""
    return _fronts(plot.theatre, plot.control, plot.side)


def staging_ports(plot: Plot) -> list[str]:
    """The ports from which troops can be run by night to a front that lies under the enemy's aircraft."""
    if not plot.house.ashore.night_troops:
        return []
    limit, ends = plot.house.scale.night_range + 1, fronts(plot)
    return [
        port
        for front in ends
        if any(apart(base, front) <= plot.house.scale.air_interdiction for base, _ in plot.enemy_aircraft())
        for port in plot.ports
        if port not in ends and port in plot.atlas.reach(front, limit) and not plot.under_air(port)
    ]


def wanting(plot: Plot, at: str) -> str:
    """The nearest front that could feed more troops, if any."""
    hungry = [
        port
        for port in fronts(plot)
        if 3 * sum([each.strength for each in troops_at(plot.view, port)]) < 2 * capacity(plot.theatre, port)
    ]
    return plot.theatre.nearest(at, hungry) if hungry else ""


def _goal(plot: Plot, at: str) -> str:
    front = wanting(plot, at)
    return (front and plot.theatre.nearest(front, staging_ports(plot))) or front


def _reserves(plot: Plot, port: str) -> list[Troops]:
    """The troops in a port that are free to go. An overseas objective keeps the weakest of its garrison."""
    troops = sorted(troops_at(plot.view, port), key=lambda each: each.strength)
    guarded = port in plot.theatre.objectives and not plot.theatre.at_home(plot.view, port)
    return [] if port in fronts(plot) else [each for each in troops[1 if guarded else 0 :] if each.ready]


def _loaded(troops: Sequence[Troops], lift: int) -> list[str]:
    """As many of one country's troops as a lift will take, the strongest first."""
    keys = []
    for each in reversed(troops):
        if each.strength <= lift and each.country == troops[-1].country:
            keys.append(each.key)
            lift -= each.strength
    return keys


def _run(plot: Plot, runners: Sequence[Group], to: str, troops: Sequence[str] = ()) -> Drafts:
    reach = plot.reach(runners, plot.house.scale.night_range)
    for at in plot.atlas.grid.within(to, 1):
        if at in reach and plot.free(at):
            draft = plot.move(runners, at) | {"order": "night", "target": SUPPLY}
            yield draft | {"troops": list(troops)} if troops else draft


def express(plot: Plot) -> Drafts:
    """Run troops by night from a staging port, in the lightest ships that will carry them."""
    for port in staging_ports(plot):
        ships = [each for each in plot.ships(plot.fleets.get(port, ()), OPERATION_POINTS) if not each.air]
        if (front := wanting(plot, port)) and (
            keys := _loaded(_reserves(plot, port), night_lift(plot, ships))
        ):
            strength = sum(plot.view.troops[key].strength for key in keys)
            yield from _run(plot, ships[strength // -plot.house.ashore.night_troops :], front, keys)


def passages(plot: Plot) -> Drafts:
    """Troops at sea with nothing to invade go on to the front."""
    for at, fleet in plot.afloat.items() if plot.carrying else ():
        troops = passengers(plot.view, fleet)
        if troops and at != plot.held and all(group.points for group in fleet) and (goal := _goal(plot, at)):
            yield from plot.toward(fleet, goal, "raid")


def reinforcements(plot: Plot) -> Drafts:
    """Ship spare troops toward a front, unless they could invade something from where they are."""
    if not wanting(plot, plot.ports[0] if plot.ports else ""):
        return
    for port in dict.fromkeys(each.hex for each in plot.view.troops.values() if each.hex in plot.atlas.ports):
        if not (troops := _reserves(plot, port)) or not (goal := _goal(plot, port)):
            continue
        if goal == port:
            if port not in plot.fleets:
                yield from send_for_ships(plot, port)
            continue
        keys = _loaded(troops, spare_transports(plot.view, troops[-1].country))
        sailing = [plot.view.troops[key] for key in keys]
        if (
            not keys
            or plot.atlas.distance(port, goal) > 2 * plot.move_range
            or objective(plot, port, sailing, (), plot.doctrine.to_sail)
        ):
            continue
        if plot.house.transport:
            ships = [Group("", "", "", plot.side, "transport", port, 1, supply=1)]
            yield from ({"order": "ship", "troops": keys, "to": at} for at in plot.stops(ships, goal))
        elif escort := plot.ships(plot.fleets.get(port, ()), OPERATION_POINTS)[-2:]:
            yield from plot.toward(escort, goal, "raid", keys)


def supply_runs(plot: Plot) -> Drafts:
    limit = plot.house.scale.night_range + 1
    for troops in plot.view.troops.values():
        if troops.aboard or troops.rations == plot.house.ashore.rations:
            continue
        for port, fleet in plot.in_port.items():
            if 0 < apart(port, troops.hex) <= limit and (runners := plot.ships(fleet, OPERATION_POINTS)[-2:]):
                yield from _run(plot, runners, troops.hex)

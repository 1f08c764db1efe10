"""The bot's offensives ashore: choosing an objective, shipping troops there, and marching on it."""

from collections.abc import Sequence
from functools import lru_cache

from flagplot.geography import path_to
from flagplot.systems.warplan.atlas import apart
from flagplot.systems.warplan.bot.plot import Drafts, Plot
from flagplot.systems.warplan.combat.ashore import assault_chance, attack_strength
from flagplot.systems.warplan.control import Control
from flagplot.systems.warplan.forms.previews import known_defence
from flagplot.systems.warplan.forms.staff import short_of_craft
from flagplot.systems.warplan.forms.troops import hostile
from flagplot.systems.warplan.forms.troops import marches as open_to
from flagplot.systems.warplan.limits import OPERATION_POINTS
from flagplot.systems.warplan.play.war import force_of
from flagplot.systems.warplan.state import Group, Troops, passengers, spare_transports, troops_at
from flagplot.systems.warplan.theatre import Theatre

LONGEST_MARCH = 9


def chance_of_taking(
    plot: Plot, troops: Sequence[Troops], fleet: Sequence[Group], port: str, by_sea: bool
) -> int:
    attack = attack_strength(plot.house, troops, force_of(plot.theatre, fleet) if fleet else (), by_sea)
    return assault_chance(plot.house, attack, known_defence(plot, port))


def objective(plot: Plot, at: str, troops: Sequence[Troops], fleet: Sequence[Group], least: int) -> str:
    """The port best worth invading from a hex, if any."""
    if short_of_craft(plot, troops):
        return ""
    limit, worths = plot.move_range * min(2, 1 + plot.turns_left), {}
    attack = attack_strength(plot.house, troops, force_of(plot.theatre, fleet), by_sea=True)
    for port in plot.theatre.objectives:
        if port in plot.ports or apart(at, port) > limit:
            continue
        chance = assault_chance(plot.house, attack, known_defence(plot, port))
        if chance >= least and (distance := plot.atlas.distance(at, port)) <= limit:
            worths[port] = plot.theatre.objectives[port] * chance / (1 + 3 * distance / plot.move_range)
    return max(worths, key=worths.__getitem__, default="")


def _approach(plot: Plot, movers: Sequence[Group], port: str, troops: Sequence[str] = ()) -> Drafts:
    if offing := [at for at in plot.atlas.by_sea(port) if plot.free(at)]:
        yield from plot.toward(movers, plot.theatre.nearest(movers[0].hex, offing), "fleet", troops)


def landings(plot: Plot) -> Drafts:
    for at, fleet in plot.afloat.items() if plot.carrying else ():
        troops = passengers(plot.view, fleet)
        if (
            troops
            and at != plot.held
            and all(group.points for group in fleet)
            and (port := objective(plot, at, troops, fleet, plot.doctrine.to_land))
        ):
            if port in plot.atlas.by_sea(at):
                yield {"order": "invade", "fleet": at, "at": port}
            else:
                yield from _approach(plot, fleet, port)


def _spare_troops(plot: Plot, port: str) -> list[Troops]:
    """As many as can be shipped and landed. An overseas objective keeps the best of its garrison."""
    theatre = plot.theatre
    troops = sorted(troops_at(plot.view, port), key=lambda each: -each.strength)
    guarded = port in theatre.objectives and theatre.side_of[theatre.owners[port]] == plot.side
    taken: list[Troops] = []
    for each in troops[1 if guarded and not theatre.at_home(plot.view, port) else 0 :]:
        lift = each.strength + sum(other.strength for other in taken if other.country == each.country)
        if not short_of_craft(plot, [*taken, each]) and lift <= spare_transports(plot.view, each.country):
            taken.append(each)
    return taken


def expeditions(plot: Plot) -> Drafts:
    """Sail for an objective, or else gather troops and ships at one port until there are enough."""
    economies, ashore = plot.view.economies, plot.view.troops.values()
    able = [each.hex for each in ashore if each.strength <= economies[each.country].pools["landing-craft"]]
    for port in filter(plot.atlas.ports.__contains__, dict.fromkeys(able)):
        ships = plot.ships(plot.fleets.get(port, ()), OPERATION_POINTS)
        if (port in plot.fleets and not ships) or not (troops := _spare_troops(plot, port)):
            continue
        keys = [each.key for each in troops]
        muster = plot.theatre.port_hex.get(
            next(iter(plot.theatre.countries[troops[0].country].home_ports), "")
        )
        if ships and (prize := objective(plot, port, troops, ships, plot.doctrine.to_sail)):
            yield from _approach(plot, ships, prize, keys)
        elif ships and muster in plot.ports and muster != port and plot.theatre.at_home(plot.view, port):
            yield plot.move(ships, muster, troops=keys)
        elif port not in plot.fleets and plot.turns_left > 1:
            yield from send_for_ships(plot, port)


def send_for_ships(plot: Plot, port: str) -> Drafts:
    for at, fleet in plot.in_port.items():
        near = len(fleet) > 2 and plot.atlas.distance(at, port) <= plot.move_range
        if near and len(spare := plot.ships(fleet, OPERATION_POINTS)) > 2:
            yield plot.move(spare[-2:], port)


@lru_cache(maxsize=4096)
def _within_a_march(theatre: Theatre, control: Control, side: str, at: str) -> list[str]:
    """The objectives that are not the side's, and that troops in a hex could march on."""
    roads = theatre.atlas.roads(at, LONGEST_MARCH)
    return [port for port in theatre.objectives if port in roads and port not in control.ports[side]]


def marches(plot: Plot) -> Drafts:
    """March on an objective that can be taken. Troops left in the open make for a friendly port."""
    least = plot.doctrine.to_sail if plot.turns_left > 1 else plot.doctrine.to_land
    for at in {each.hex: None for each in plot.view.troops.values() if each.ready and each.hex}:
        near, in_port = _within_a_march(plot.theatre, plot.control, plot.side, at), at in plot.atlas.ports
        if in_port and not near:
            continue
        together = [each for each in troops_at(plot.view, at) if each.ready]
        goals = [
            port
            for port in near
            if chance_of_taking(plot, together, plot.fleets.get(at, ()), port, False) >= least
        ]
        if in_port and not goals:
            continue
        roads, homes = plot.atlas.roads(at, LONGEST_MARCH), () if in_port else plot.ports
        if goal := next((to for among in (goals, homes) if among for to in roads if to in among), ""):
            steps, held = open_to(plot, at), hostile(plot)
            way = (
                to for to in reversed(path_to(roads, goal)) if to in steps and (to == goal or to not in held)
            )
            if to := next(way, ""):
                yield {"order": "march", "troops": together[0].key, "to": to}

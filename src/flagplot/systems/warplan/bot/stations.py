"""Where the bot keeps its forces: on the way home, in the right ports and airfields, and over its convoys."""

from collections.abc import Sequence
from functools import lru_cache, partial

from flagplot.kernel import slug
from flagplot.systems.warplan.atlas import apart
from flagplot.systems.warplan.bot.plot import Drafts, Plot, places_in_range, waypoints
from flagplot.systems.warplan.bot.reinforcing import staging_ports
from flagplot.systems.warplan.control import Control
from flagplot.systems.warplan.forms.staff import Aircraft, within_reach
from flagplot.systems.warplan.forms.standing import Stations
from flagplot.systems.warplan.limits import OPERATION_POINTS
from flagplot.systems.warplan.state import Group, troops_at
from flagplot.systems.warplan.theatre import Theatre

# A lane is in danger for so many turns after an attack.
_DANGER = 8
# What an objective is worth, a point, beside a merchant point passing one waypoint.
_OBJECTIVE = 4


@lru_cache(maxsize=4096)
def _ports_near(ports: tuple[str, ...], at: str) -> list[str]:
    return sorted(ports, key=partial(apart, at))[:6]


def _home(plot: Plot, at: str, fleet: Sequence[Group]) -> str:
    """The nearest port, counting against one that cannot repair the fleet or is under the enemy's bombs."""
    hurt = any(group.strength < plot.house.rating(group).strength for group in fleet)

    def cost(port: str) -> int:
        hexes = plot.atlas.distance(at, port)
        if plot.atlas.ports[port].size < plot.house.scale.repair_port:
            hexes += plot.move_range if hurt else plot.move_range // 6
        return hexes + (plot.move_range // 2 if plot.under_air(port) else 0)

    return min(_ports_near(plot.ports, at), key=cost, default=at)


def returns(plot: Plot) -> Drafts:
    """Refill or bring home what is short of supply, and bring home what is hurt or has nothing to do."""
    ports = plot.atlas.ports
    for at, everyone in plot.fleets.items():
        if at == plot.held or (at in ports and ports[at].size >= plot.house.scale.repair_port):
            continue
        if not (fleet := [each for each in everyone if each.points and not each.station]):
            continue
        if at in ports:
            hurt = [group for group in fleet if not plot.fit(group)]
            if hurt and (port := _home(plot, at, hurt)) != at:
                yield from plot.toward(hurt[:1], port, "raid")
            continue
        hunting = (
            bool(plot.control.prey(plot.side, at)) and all(map(plot.fit, fleet)) and not plot.laden(fleet)
        )
        thirsty = min(group.supply for group in fleet) <= plot.house.upkeep.burn
        if hunting and thirsty:
            yield {"order": "refuel", "fleet": at}
        if (thirsty or not hunting) and (port := _home(plot, at, fleet)) != at:
            yield from plot.toward(fleet, port, "raid")


@lru_cache(maxsize=64)
def _interests(theatre: Theatre, control: Control, side: str, attacked: frozenset[str]) -> dict[str, int]:
    """The hexes worth commanding: objectives, and open lanes. Enemy or attacked lanes count double."""
    interests = {port: _OBJECTIVE * points for port, points in theatre.objectives.items()}
    for key in theatre.lanes:
        weight = 1 if key in theatre.lanes_of(side) and key not in attacked else 2
        for at in waypoints(theatre)[key] if key in control.open_lanes else ():
            interests[at] = interests.get(at, 0) + weight * theatre.full_load[key]
    return interests


@lru_cache(maxsize=1024)
def _outlook(theatre: Theatre, control: Control, side: str, port: str) -> int:
    reach = theatre.atlas.reach(port, theatre.house.scale.move)
    interests = _interests(theatre, control, side, frozenset())
    return sum([interests[at] for at in interests.keys() & reach.keys()])


@lru_cache(maxsize=1024)
def _ports_in_reach(theatre: Theatre, ports: tuple[str, ...], at: str) -> list[str]:
    reach = theatre.atlas.reach(at, theatre.house.scale.move)
    return [port for port in ports if port in reach]


def bases(plot: Plot) -> Drafts:
    """Move idle ships to a much better base within a move, unless troops are waiting for them."""
    staging = staging_ports(plot)

    def worth(port: str) -> float:
        repairs = plot.atlas.ports[port].size >= plot.house.scale.repair_port
        use = 4 if port in staging else 1 if repairs else 0.4
        return (
            _outlook(plot.theatre, plot.control, plot.side, port) * use * (0.3 if plot.under_air(port) else 1)
        )

    for at, fleet in () if plot.in_being() else plot.in_port.items():
        waiting = troops_at(plot.view, at) and not plot.under_air(at) and not staging
        if not waiting and (ships := plot.ships(fleet, OPERATION_POINTS)):
            best = max(_ports_in_reach(plot.theatre, plot.ports, at), key=worth)
            if best != at and worth(best) > 1.5 * worth(at):
                yield plot.move(ships, best)


@lru_cache(maxsize=4096)
def _in_sight(theatre: Theatre, control: Control, side: str, base: str, reach: int) -> list[str]:
    near = places_in_range(theatre, base, reach)
    return list(filter(near.__contains__, _interests(theatre, control, side, frozenset())))


@lru_cache(maxsize=1024)
def ferries(theatre: Theatre, control: Control, side: str, base: str) -> list[str]:
    return [at for at in control.airfields[side] if apart(at, base) <= theatre.house.combat.ferry_range]


@lru_cache(maxsize=4096)
def _better_fields(
    theatre: Theatre,
    control: Control,
    side: str,
    wings: Aircraft,
    attacked: frozenset[str],
) -> list[str]:
    """For each air group, an airfield from which it would add much more to the others' cover, if any."""
    interests = _interests(theatre, control, side, attacked)
    watchers = dict.fromkeys(interests, 0)
    for wing in wings:
        for at in _in_sight(theatre, control, side, *wing):
            watchers[at] += 1

    shares = {at: worth / (1 + 2 * watchers[at]) for at, worth in interests.items()}

    def better(base: str, reach: int) -> str:
        own = _in_sight(theatre, control, side, base, reach)
        without = shares | {at: interests[at] / (2 * watchers[at] - 1) for at in own}

        def adds(field: str) -> float:
            return sum(map(without.__getitem__, _in_sight(theatre, control, side, field, reach)))

        best = max(ferries(theatre, control, side, base), key=adds, default=base)
        return best if adds(best) > 1.6 * adds(base) else ""

    return [better(*wing) for wing in wings]


def airfields(plot: Plot) -> Drafts:
    """Spread the air groups over the airfields that command the most."""
    wings, tolls = list(plot.view.wings.values()), plot.view.tolls
    if not any(wing.ready for wing in wings):
        return
    attacked = frozenset(
        key for key in plot.view.traffic if tolls[key].turn and plot.turn - tolls[key].turn <= _DANGER
    )
    placed = tuple((wing.hex, plot.theatre.flying_range(wing)) for wing in wings)
    fields = _better_fields(plot.theatre, plot.control, plot.side, placed, attacked)
    for wing, field in zip(wings, fields, strict=True):
        if field and wing.ready:
            yield {"order": "rebase", "group": wing.key, "to": slug(plot.atlas.airfields[field].name)}


def air_cover(plot: Plot) -> Drafts:
    """A scenario's own kinds of carrier patrol where submarines have been met beyond the land's cover."""
    house, groups = plot.house, plot.view.groups.values()
    carriers = [group for group in groups if group.air and group.model] if house.convoys.air_cover else []
    if not carriers:
        return
    reach = house.combat.carrier_range
    placed = tuple((wing.hex, plot.theatre.flying_range(wing)) for wing in plot.view.wings.values())
    boats = [
        at for at, contact in plot.view.contacts.items() if contact.submarines and at not in plot.atlas.ports
    ]
    boats.sort(key=lambda at: within_reach(placed, at))
    watched = [group.station for group in carriers if group.station]
    for group in carriers:
        if group.station and (
            group.hex not in plot.atlas.ports or any(apart(group.station, at) <= reach for at in boats)
        ):
            continue
        among = Stations(plot, [group])
        for boat in (at for at in boats if all(apart(at, station) > reach for station in watched)):
            for at in [at for at in plot.atlas.by_sea(boat) if at in among and at not in boats][:1]:
                yield {"order": "patrol", "fleet": group.hex, "groups": [group.key], "at": at}

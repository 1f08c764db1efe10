"""A seat's chart: forces and their tracks, ranges, search sectors, and contacts as they age (DB11)."""

from collections.abc import Iterator
from itertools import pairwise

from flagplot.display import Area, Chart, Counter, Icon, Label, Layer, Line, Mark, Route, Symbol
from flagplot.geography import Position
from flagplot.kernel import UMPIRE, Draft, slug
from flagplot.systems.double_blind.pages.backdrop import MAP
from flagplot.systems.double_blind.pages.focus import focus_of
from flagplot.systems.double_blind.pages.objectives import objective_marks
from flagplot.systems.double_blind.pages.tracks import track_points
from flagplot.systems.double_blind.play import air
from flagplot.systems.double_blind.play.weather import visibility
from flagplot.systems.double_blind.reckoning import fuel_share, furthest_on, reckoned, routed
from flagplot.systems.double_blind.roles import ROLES
from flagplot.systems.double_blind.state import Command, Contact, Force
from flagplot.systems.double_blind.view import View
from flagplot.systems.double_blind.words import (
    AIRFIELD,
    contact_report,
    doing,
    duration,
    roles_in,
    ships_seen,
)
from flagplot.systems.double_blind.world import World

_LEADING = ("carrier", "battleship", "ship of the line", "cruiser", "transport", "frigate")
# A smaller circle is plainly its contact's.
_LABELLED_MILES = 80


def icon_for(seen: dict[str, int]) -> Icon:
    leading = next((role for role in (*_LEADING, *seen) if role in seen), "ship")
    return ROLES[leading].icon


def _circle(world: World, at: Position, miles: float) -> list[list[tuple[float, float]]]:
    return [world.surface.sector(at, miles)]


def _first_order(view: View, force: Force) -> Draft | None:
    """What a click on a force begins."""
    if view.battle:
        return None
    if force.area and (not view.begun or force.arrives > view.minute) and force.arrives:
        return {"order": "start", "force": force.key}
    if force.arrives > view.minute:
        return None
    if not force.fixed:
        return {"order": "sail", "force": force.key}
    if air.searchers(force) or air.attackers(force):
        return {"order": "search" if air.searchers(force) else "strike", "force": force.key}
    return None


def _force_counter(world: World, view: View, force: Force, others: dict[str, Force]) -> Counter:
    own, age = force.commander == view.seat and not view.over, view.minute - force.since
    friends = view.seat in view.commands and not own and not view.over
    if not force.ships:
        what = f"coast watchers, {force.lookout:g} miles"
    else:
        what = f"{ships_seen(roles_in(force.ships))}. {doing(world, force, force.since, others)}"
    caption = f"{force.name} ({world.commanders[force.commander]})" if friends else force.name
    low = own and (fuel := fuel_share(force, force.since)) * 100 < world.house.low_fuel
    return Counter(
        world.surface.point(force.at),
        world.side_of[force.commander],
        icon_for(roles_in(force.ships)) if force.ships else "hq",
        f"{force.name} ({world.commanders[force.commander]}): {what}"
        + (f", {duration(age)} ago." if age else "."),
        "" if force.fixed else str(len(force.ships)),
        f"{caption} · fuel {fuel:.0%}" if low else caption,
        force.id,
        _first_order(view, force) if own else None,
        reduced=any(ship.damage for ship in force.ships),
        alert=low,
        fade=0.6 if force.arrives > view.minute else min(0.6, 0.4 * friends + age / 1440),
        heading=round(force.course) if force.speed else None,
    )


def _planned(world: World, force: Force, own: bool) -> Iterator[Mark]:
    """A friend's course has no arrow, so that it is not taken for an order of the seat's."""
    side, way = world.side_of[force.commander], [force.at, *force.path]
    onward = force.waypoints if force.diverted or not force.path else force.waypoints[1:]
    if force.circuit:
        onward = [*onward, *force.circuit[: len(force.circuit) - len(force.waypoints) + 1]]
    way += (routed(world, way[-1], onward) or [])[1:]
    if len(way) > 1:
        points = track_points(world, way)
        yield Route(points, "route", side) if own else Line(points, "border", side)


def _track(world: World, force: Force, now: int) -> Iterator[Mark]:
    """Where it has been, with the date at each midnight."""
    fixes = [*force.track, (now, force.at)] if force.ships else force.track
    if len({at for _, at in fixes}) < 2:
        return
    yield Line(track_points(world, [at for _, at in fixes]), "track", world.side_of[force.commander])
    for (began, start), (ended, end) in pairwise(fixes):
        miles, bearing = world.surface.leg(start, end)
        first = began + 1440 - (began + world.scenario.hour * 60) % 1440
        for midnight in range(first, ended + 1, 1440) if miles else ():
            at = world.surface.travel(start, bearing, miles * (midnight - began) / (ended - began))
            yield Label(world.surface.point(at), f"{world.moment(midnight).day} {world.moment(midnight):%b}")


def _contact_marks(world: World, view: View, key: str, contact: Contact, side: str) -> Iterator[Mark]:
    """DB11: it fades with age, inside a circle of how far it could have gone."""
    age, point = view.minute - contact.when, world.surface.point(contact.at)
    short_name = f"C{key.rpartition('-')[2]}"
    # A circle that takes in most of the map says nothing more.
    if (
        0
        < (miles := furthest_on(world, contact, view.minute)) * world.surface.widest
        < max(world.surface.size) / 3
    ):
        yield Area(_circle(world, contact.at, miles), "far", side)
        edge = world.surface.travel(contact.at, 0, miles)
        if miles > _LABELLED_MILES and world.surface.holds(edge):
            yield Label(world.surface.point(edge), f"{short_name} could be this far")
    if contact.earlier:
        yield Line(track_points(world, [*(at for _, at in contact.earlier), contact.at]), "lane", side)
    if (
        age
        and contact.speed
        and world.surface.holds(expected := reckoned(world.surface, contact, view.minute))
    ):
        yield Line(track_points(world, [contact.at, expected]), "border", side)
    yield Counter(
        point,
        side,
        icon_for(contact.seen),
        f"{contact_report(world, key, contact)} From {contact.by}, at {world.time(contact.when)}.",
        f"{sum(contact.seen.values()) or ''}?",
        short_name + (f" · {duration(age)}" if age else ""),
        key,
        fade=min(1, age / (world.house.forget_hours * 60)),
        heading=contact.course if contact.speed else None,
    )


def _contacts(world: World, view: View, commander: str, command: Command) -> list[Mark]:
    # With several enemies, a report does not say whose ships it saw.
    enemies = [side for side in world.sides if not world.friendly(commander, side)]
    side = enemies[0] if len(enemies) == 1 else ""
    return [
        mark
        for key, each in sorted(command.contacts.items(), key=lambda item: -item[1].when)
        for mark in _contact_marks(world, view, key, each, side)
    ]


def _enemy_airfields(world: World, view: View) -> list[Mark]:
    """Counters to click, for a commander who has aircraft to strike them with."""
    if view.seat not in view.commands or not any(map(air.attackers, view.own.forces.values())):
        return []
    return [
        Counter(key, slug(field.side), "aircraft", f"{field.name}: an enemy airfield", key=AIRFIELD + key)
        for key, field in world.airfields.items()
        if not world.friendly(view.seat, slug(field.side))
    ]


def _ranges(world: World, view: View, force: Force) -> Iterator[Mark]:
    side, sight = (
        world.side_of[force.commander],
        visibility(world.house, world.weather[view.weather], force.light),
    )
    if force.lookout:
        sight *= force.lookout / world.house.horizon
    yield Area(
        _circle(world, force.at, max([sight, *(each.radar_range for each in force.ships)])), "reach", side
    )


def _air_marks(world: World, force: Force) -> Iterator[Mark]:
    side = world.side_of[force.commander]
    for sector in force.sectors if air.searchers(force) else ():
        yield Area([world.surface.sector(force.at, sector.range, sector.bearing, sector.arc)], "cover", side)


def _strike_range(world: World, force: Force) -> Iterator[Mark]:
    if furthest := max((ship.air_range for ship in force.decks if ship.strike_aircraft), default=0):
        yield Area(_circle(world, force.at, furthest), "far", world.side_of[force.commander])


def _key(side: str, enemy: str) -> list[Counter | str]:
    return [
        Counter(
            (0, 0), side, "battleship", "A force, with its number of ships. Its pointer is its course.", "3"
        ),
        Counter(
            (0, 0), enemy, "cruiser", "A contact as reported, which may be wrong. It fades with age.", "2?"
        ),
        "A force with another commander's name is on your side, but takes no orders from you.",
        "A dashed circle is how far a contact could have gone. A date on a track is at midnight.",
    ]


def chart_of(world: World, view: View) -> Chart:
    sees_all = view.seat == UMPIRE or view.over
    forces = [force for command in view.commands.values() for force in command.forces.values()]
    present = [force for force in forces if force.arrives <= view.minute]
    marks: list[Mark] = [
        Area(_circle(world, each.at, each.radius), "threat", each.side) for each in view.minefields
    ]
    marks += objective_marks(world, view)
    marks += [Label(world.surface.point(each.at), "Mines") for each in view.minefields]
    for commander, command in view.commands.items():
        marks += [_force_counter(world, view, force, command.forces) for force in command.forces.values()]
        marks += [
            Route(track_points(world, [each.start, each.aim]), "attack", world.side_of[commander], "Strike")
            for each in command.strikes
            if not each.homing
        ]
    marks += [_force_counter(world, view, force, {}) for force in view.friends]
    marks += [] if sees_all else _enemy_airfields(world, view)
    if not view.over:
        marks += [mark for force in present for mark in _planned(world, force, own=True)]
        marks += [mark for force in view.friends for mark in _planned(world, force, own=False)]
    if view.battle:
        marks.append(Symbol(world.surface.point(view.battle.squadrons[0].at), "battle", "Battle"))
    gone = [force for command in view.commands.values() for force in command.gone]
    layers = [
        Layer(
            "Tracks",
            [mark for force in (*present, *gone) for mark in _track(world, force, view.minute)],
            True,
        ),
        Layer("Air searches", [mark for force in present for mark in _air_marks(world, force)], not sees_all),
        Layer(
            "Sighting ranges",
            [mark for force in present for mark in _ranges(world, view, force)],
            not view.over,
        ),
        Layer("Strike ranges", [mark for force in present for mark in _strike_range(world, force)]),
    ]
    for commander, command in view.commands.items():
        if sees_all:
            layers.append(
                Layer(
                    f"Contacts of {world.commanders[commander]}", _contacts(world, view, commander, command)
                )
            )
        else:
            marks += _contacts(world, view, commander, command)
    side = world.side_of.get(view.seat, next(iter(world.sides)))
    enemy = next(each for each in world.sides if not world.friendly(side, each))
    shown = [layer for layer in layers if layer.marks]
    return Chart(MAP, marks, shown, focus_of(world, view), _key(side, enemy), follows=not sees_all)

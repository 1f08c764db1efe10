"""Dead reckoning: where a force or a contact is at a given minute, and what fuel that takes (DB6, DB11)."""

from collections.abc import Sequence
from itertools import pairwise
from math import cos, inf, radians, sin, sqrt

from flagplot.geography import Position
from flagplot.systems.double_blind.state import Contact, Force, Ship
from flagplot.systems.double_blind.surface import Surface
from flagplot.systems.double_blind.world import World


def miles_run(force: Force, minute: int) -> float:
    """DB6: twenty knots for six hours is 120 miles."""
    return min(force.speed * (minute - force.since) / 60, force.left)


def position(surface: Surface, force: Force, minute: int) -> Position:
    if not force.speed or not force.path:
        return force.at
    run = miles_run(force, minute)
    if run >= force.left:
        return force.path[0]
    return surface.travel(force.at, force.course, run) if run else force.at


def fuel_needed(ship: Ship, miles: float, speed: float) -> float:
    """DB6: above cruising speed, a mile's fuel rises with the square of the speed."""
    return miles * max(1, speed / ship.cruising_speed) ** 2 if ship.endurance else 0


def fuel_share(force: Force, minute: int) -> float:
    """What the emptiest ship has left, from 0 to 1."""
    run = miles_run(force, minute)
    burners = (ship for ship in force.ships if ship.endurance)
    return max(
        0, min(((s.fuel - fuel_needed(s, run, force.speed)) / s.endurance for s in burners), default=1)
    )


def range_at(force: Force, speed: float) -> float:
    """Miles until a ship of the force runs dry."""
    return min(
        (ship.fuel / fuel_needed(ship, 1, speed) for ship in force.ships if ship.endurance), default=inf
    )


def bring_up_to_date(surface: Surface, force: Force, minute: int) -> None:
    """Move a force along its leg to where it is at a minute, and burn the fuel."""
    if force.speed and force.path:
        run = miles_run(force, minute)
        force.at = position(surface, force, minute)
        for ship in force.ships:
            ship.fuel = max(0, ship.fuel - fuel_needed(ship, run, force.speed))
        force.left, course = surface.leg(force.at, force.path[0])
        force.course = course if force.left else force.course
    force.since = minute


def reckoned(surface: Surface, contact: Contact, minute: float) -> Position:
    """Where a contact is if it has held its reported course and speed."""
    if contact.course is None or not contact.speed:
        return contact.at
    return surface.travel(contact.at, contact.course, contact.speed * (minute - contact.when) / 60)


def furthest_on(world: World, contact: Contact, minute: int) -> float:
    """DB11: how far a contact could have gone since it was reported."""
    knots = world.house.fastest_submarine if set(contact.seen) == {"submarine"} else world.house.fastest
    return max(contact.speed, knots) * (minute - contact.when) / 60


def hours_to_meet(miles: float, angle: float, their_speed: float, speed: float) -> float | None:
    """How soon a pursuer can meet a target whose course is `angle` degrees off directly away.

    >>> hours_to_meet(60, 180, 10, 20), hours_to_meet(60, 0, 10, 20), hours_to_meet(60, 0, 20, 20)
    (2.0, 6.0, None)
    """
    away, across = their_speed * cos(radians(angle)), their_speed * sin(radians(angle))
    closing = sqrt(speed**2 - across**2) - away if speed >= abs(across) else 0
    return round(miles / closing, 6) if closing > 0.01 else None


def meeting_point(surface: Surface, start: Position, speed: float, target: Contact, minute: int) -> Position:
    """Where to steer to meet a target or, if it cannot be met, to keep closest to it."""
    miles, bearing = surface.leg(start, reckoned(surface, target, minute))
    hours = hours_to_meet(miles, (target.course or 0) - bearing, target.speed, speed)
    # A long stern chase is steered a part at a time.
    return reckoned(
        surface, target, minute + 60 * min(inf if hours is None else hours, 2 * miles / speed + 0.5)
    )


def expected(world: World, contact: Contact, minute: float) -> Position:
    """As `reckoned`, but a ship does not sail across a country."""
    return world.sea.landfall(contact.at, reckoned(world.surface, contact, minute))


def interception(world: World, start: Position, speed: float, target: Contact, minute: int) -> Position:
    """DB6: where a ship steers to meet a contact, which is never beyond the coast that it is heading for."""
    return world.sea.landfall(target.at, meeting_point(world.surface, start, speed, target, minute))


def routed(world: World, start: Position, waypoints: Sequence[Position]) -> list[Position] | None:
    """Every turning point from a start through some waypoints, or None if land cuts one off."""
    way = [start]
    for waypoint in waypoints:
        if (leg := world.sea.route(way[-1], waypoint)) is None:
            return None
        way += leg
    return way


def length(surface: Surface, way: Sequence[Position]) -> float:
    return sum(surface.miles(*leg) for leg in pairwise(way))

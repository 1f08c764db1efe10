"""What a bot makes of a contact: its strength, its worth as a target, and where it is bound."""

from functools import lru_cache
from math import inf
from typing import NamedTuple

from flagplot.geography import Position
from flagplot.kernel import slug
from flagplot.systems.double_blind.reckoning import expected, reckoned
from flagplot.systems.double_blind.state import Contact
from flagplot.systems.double_blind.world import World

# What a reported ship is taken to fire, and to be worth as a target, as a share of a large ship.
_GUESSED = {
    "battleship": (1.1, 1.1),
    "ship of the line": (1, 1),
    "carrier": (0.1, 3),
    "cruiser": (0.3, 0.3),
    "frigate": (0.4, 0.4),
    "destroyer": (0.1, 0.05),
    "submarine": (0.5, 0),
    "transport": (0, 0.6),
    "merchant": (0, 0.3),
    "tanker": (0, 0.3),
}
_UNKNOWN = 0.4, 0.4
# A contact is taken to hold its reported course for so many steps.
_STEPS_HELD = 4


def guessed_fire(contact: Contact) -> float:
    return sum(_GUESSED.get(role, _UNKNOWN)[0] * count for role, count in contact.seen.items())


def guessed_worth(contact: Contact) -> float:
    return sum(_GUESSED.get(role, _UNKNOWN)[1] * count for role, count in contact.seen.items())


def off_course(course: float, bearing: float) -> float:
    """Degrees from a course to a bearing, above zero to starboard."""
    return (bearing - course + 180) % 360 - 180


@lru_cache(maxsize=64)
def enemy_bases(world: World, seat: str) -> dict[str, Position]:
    owners = {key: each.side for kind in (world.ports, world.airfields) for key, each in kind.items()}
    return {
        key: world.berths[key]
        for key, side in owners.items()
        if side and not world.friendly(seat, slug(side))
    }


@lru_cache(maxsize=16)
def destinations(world: World) -> list[str]:
    """The areas that are not mere passages: those in the open sea, and those round a port or an airfield."""
    bases = [world.berths[key] for key in (*world.ports, *world.airfields)]
    return [
        key
        for key, area in world.areas.items()
        if world.sea.miles_to_land(centre := world.centres[key]) > 1.2 * area.radius
        or any(world.surface.miles(centre, at) <= area.radius for at in bases)
    ]


def likely_areas(world: World, seat: str, minute: int) -> dict[str, float]:
    """Where to look, by weight: the passages while they matter, and most of all what they lead to."""
    weights, ends, house = {}, destinations(world), world.house
    first = breakout(world, seat)
    for key, area in world.areas.items():
        bases = enemy_bases(world, seat).values()
        nearest = min((world.surface.miles(world.centres[key], at) for at in bases), default=inf)
        if key in ends:
            # The enemy's own waters are the most dangerous to watch.
            weights[key] = area.radius**2 * (1 if nearest > area.radius else 0.2)
            weights[key] *= 8 if first and key == first.area else 1
        elif not ends or minute / 60 < nearest / (0.8 * house.fastest) + house.longest_gap / 2:
            weights[key] = 20 * area.radius**2
    return weights


@lru_cache(maxsize=64)
def _enemy_waters(world: World, seat: str) -> list[str]:
    bases = enemy_bases(world, seat).values()
    return [
        key
        for key, area in world.areas.items()
        if any(world.surface.miles(world.centres[key], at) <= area.radius for at in bases)
    ]


class Breakout(NamedTuple):
    """The open area that an enemy could get to soonest by way of the passages, and the miles to it."""

    area: str
    miles: float


@lru_cache(maxsize=64)
def breakout(world: World, seat: str) -> Breakout | None:
    miles, centres, ends = world.surface.miles, world.centres, destinations(world)
    passages = [centres[key] for key in world.areas if key not in ends]
    open_sea = [key for key in ends if key not in _enemy_waters(world, seat)]
    if not (passages and open_sea and (bases := enemy_bases(world, seat).values())):
        return None
    area = min(open_sea, key=lambda key: sum(miles(at, centres[key]) for at in passages))
    return Breakout(
        area, min(miles(base, at) + miles(at, centres[area]) for base in bases for at in passages)
    )


def way_home(world: World, seat: str, area: str) -> Position | None:
    """Where to wait for an enemy who leaves an area for his own waters."""
    legs = [world.surface.leg(world.centres[area], world.centres[key]) for key in _enemy_waters(world, seat)]
    miles, bearing = min(legs, default=(0, 0))
    return (
        world.sea.afloat(world.surface.travel(world.centres[area], bearing, 0.6 * miles)) if miles else None
    )


def bound_for(world: World, seat: str, contact: Contact) -> str:
    """The area that a contact seems to be making for or keeping in, if any."""
    surface, fastest = world.surface, world.house.fastest
    course, steady = contact.course, False
    # A force that is dodging shows its purpose better over some hours than by its last course.
    for when, at in [each for each in contact.earlier if 180 <= contact.when - each[0] <= 600][:1]:
        miles, bearing = surface.leg(at, contact.at)
        if miles > 2 * fastest:
            turned = abs(off_course(course or 0, bearing)) > 30
            course, steady = round(bearing), not turned and miles > 0.7 * fastest * (contact.when - when) / 60
    legs = {key: surface.leg(contact.at, world.centres[key]) for key in destinations(world)}
    first = found.area if (found := breakout(world, seat)) else ""
    if course is None or not contact.speed:
        return next((key for key, (miles, _) in legs.items() if miles <= world.areas[key].radius), "")
    off = {key: abs(off_course(course, bearing)) for key, (_, bearing) in legs.items()}
    within = [key for key in legs if legs[key][0] <= world.areas[key].radius * (1.1 if steady else 1.4)]
    ahead = min((key for key in off if off[key] <= 55 and key not in within), key=off.__getitem__, default="")
    # An area that lies between a contact and its home is only being crossed.
    for home in _enemy_waters(world, seat):
        if within:
            passing = steady or (first not in within and contact.speed >= 0.8 * fastest)
            if passing and off[home] <= 30:
                return home
        elif ahead and ahead != first and off[home] <= off[ahead] + 25:
            return home
    return within[0] if within else ahead or first


def likely_position(world: World, contact: Contact, area: str, minute: float) -> Position:
    """Where a contact is if it holds its course a little while, and then makes for an area and stays."""
    turns = contact.when + _STEPS_HELD * world.house.step
    if not area or minute <= turns:
        return expected(world, contact, minute)
    start = reckoned(world.surface, contact, turns)
    miles, bearing = world.surface.leg(start, world.centres[area])
    run = min(miles, contact.speed * (minute - turns) / 60)
    return world.sea.afloat(world.surface.travel(start, bearing, run))


def distinct(world: World, contacts: dict[str, Contact]) -> dict[str, Contact]:
    """The contacts, less each old one that a newer one may well be."""

    def became(old: Contact, new: Contact) -> bool:
        when, at = new.earlier[0] if new.earlier else (new.when, new.at)
        hours = (when - old.when) / 60
        alike = 2 * guessed_worth(new) >= guessed_worth(old)
        near = world.surface.miles(old.at, at) <= hours * world.house.fastest
        return hours > world.house.track_hours and alike and near

    return {
        key: old for key, old in contacts.items() if not any(became(old, new) for new in contacts.values())
    }

"""What a bot makes of a contact: its strength, its worth as a target, and where it is bound."""

from functools import lru_cache
from math import inf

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
    """Where to look, by weight: the passages until the enemy could have got through, and the rest after."""
    weights, ends, house = {}, destinations(world), world.house
    for key, area in world.areas.items():
        bases = enemy_bases(world, seat).values()
        nearest = min((world.surface.miles(world.centres[key], at) for at in bases), default=inf)
        if key in ends:
            # The enemy's own waters are the most dangerous to watch.
            weights[key] = area.radius**2 * (1 if nearest > area.radius else 0.2)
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
    within = [key for key, (miles, _) in legs.items() if miles <= 1.3 * world.areas[key].radius]
    if course is None or not contact.speed:
        return within[0] if within else ""
    off = {key: abs(off_course(course, bearing)) for key, (_, bearing) in legs.items() if key not in within}
    homes = [key for key in _enemy_waters(world, seat) if off.get(key, 180) <= 20]
    # An area that lies between a contact and its home is only being crossed.
    if homes and (steady or not within or (contact.earlier == [] and contact.speed >= 0.85 * fastest)):
        return homes[0]
    best = min(off, key=off.__getitem__, default="")
    return within[0] if within else best if best and off[best] <= 55 else ""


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

"""Ships, contacts, orders and objectives in words."""

from collections import Counter
from collections.abc import Iterable, Mapping

from flagplot.kernel import capital, counted, listed, slug
from flagplot.systems.double_blind.roles import ROLES
from flagplot.systems.double_blind.scenario import Objective
from flagplot.systems.double_blind.state import Contact, Force, Ship
from flagplot.systems.double_blind.world import World

STANCES = {"ask": "Keep on, and ask", "engage": "Engage", "shadow": "Shadow", "evade": "Evade"}

# The beginning of the key of an enemy airfield's counter.
AIRFIELD = "airfield-"


def duration(minutes: float) -> str:
    """
    >>> duration(45), duration(150), duration(3000)
    ('45 min', '2 h 30 min', '2 days 2 h')
    """
    hours, rest = divmod(round(minutes), 60)
    if hours >= 48:
        return f"{hours // 24} days {hours % 24} h".removesuffix(" 0 h")
    return f"{hours} h {rest} min".removesuffix(" 0 min") if hours else f"{rest} min"


def roles_in(ships: Iterable[Ship]) -> dict[str, int]:
    """Ships counted by role, in an order that says nothing more."""
    counts = Counter(ship.role.name for ship in ships)
    return {name: counts[name] for name in ROLES if name in counts}


def ships_seen(seen: Mapping[str, int]) -> str:
    return (
        listed(counted(count, name, ROLES[name].plural) for name, count in seen.items())
        or "a wireless signal"
    )


def contact_name(key: str) -> str:
    return capital(key.replace("-", " "))


def target_name(world: World, key: str) -> str:
    return world.airfields[key].name if key in world.airfields else contact_name(key)


def heading(course: float | None, speed: float) -> str:
    if course is None:
        return "course unknown"
    return f"course {round(course) % 360:03}°, {counted(round(speed), 'knot')}" if speed else "stopped"


def contact_report(world: World, key: str, contact: Contact) -> str:
    """DB11: what, where and on what course. The time is the report's own."""
    where = world.whereabouts(contact.at)
    return (
        f"{contact_name(key)}: {ships_seen(contact.seen)} {where}, {heading(contact.course, contact.speed)}."
    )


def doing(world: World, force: Force, minute: int, others: Mapping[str, Force]) -> str:
    """A force's orders in a few words."""
    if force.arrives > minute:
        return f"Arrives at {world.time(force.arrives)}"
    if force.task == "refuelling":
        return f"Refuelling until {world.time(force.held)}"
    if (until := max(force.held, force.busy)) > minute:
        return f"Stopped until {world.time(until)}"
    if force.task in ("shadow", "intercept"):
        return f"{force.task.capitalize()}ing {contact_name(force.target)}"
    if force.target in others:
        return f"{'Joining' if force.task == 'join' else 'To refuel from'} {others[force.target].name}"
    if force.diverted:
        return {"engage": "Closing", "shadow": "Shadowing"}.get(force.stance, "Evading")
    if force.task == "patrol":
        return "On patrol"
    if force.waypoints:
        where = world.whereabouts(force.waypoints[-1]).removeprefix("at ").removeprefix("in ")
        return f"{'To refuel at' if force.task == 'refuel' else 'Bound for'} {where}"
    return "Ashore" if force.fixed else "In port" if world.harbour(force.commander, force.at) else "Stopped"


def objective_text(world: World, objective: Objective) -> str:
    """Such as "Bring Bismarck to Brest"."""
    first = f", after scoring {counted(objective.needs, 'point')}" if objective.needs else ""
    return _deed(world, objective) + first


def _deed(world: World, objective: Objective) -> str:
    named = objective.ship
    ship = f"a {named}" if named in ROLES else named or "a ship"
    area = world.names.get(slug(objective.area), "")
    if objective.kind == "sink":
        return f"{'Knock out' if slug(named) in world.airfields else 'Sink'} {ship}"
    if objective.kind == "reach":
        return f"Bring {ship} to {area}"
    if slug(named) in world.airfields:
        return f"Hold {ship} for {counted(objective.hours, 'hour')}"
    return f"Keep {ship} in {area} for {counted(objective.hours, 'hour')}"

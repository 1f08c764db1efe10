"""Steering a force: by its orders, after a contact, or by its standing order (DB6, DB13)."""

from math import ceil

from flagplot.geography import Position
from flagplot.systems.double_blind.play import fuel
from flagplot.systems.double_blind.play.lookout import sighting_range
from flagplot.systems.double_blind.play.war import War
from flagplot.systems.double_blind.reckoning import bring_up_to_date, expected, interception, reckoned
from flagplot.systems.double_blind.state import Contact, Force
from flagplot.systems.double_blind.words import contact_name

# Forces this many miles apart have met.
IN_COMPANY = 5
# A shadower keeps at this share of the range at which it would lose sight.
_SHADOWING = 0.8
_STEPS_CHASED = 4
_TURNS = (0, 30, -30, 60, -60, 90, -90, 120, -120)


def stand_down(force: Force) -> None:
    force.task, force.target, force.waypoints, force.circuit, force.path = "", "", [], [], []
    force.diverted, force.following, force.held = False, "", 0


def steer(war: War, force: Force) -> None:
    """DB6: set a force's next leg, no faster than its slowest ship."""
    now = war.state.minute
    bring_up_to_date(war.surface, force, now)
    if not force.track or force.track[-1][1] != force.at or (not force.speed and force.track[-1][0] < now):
        force.track.append((now, force.at))
    waiting = force.busy > now or force.task == "refuelling"
    speed = 0 if force.fixed or waiting else _choose_path(war, force)
    force.speed = min(speed, fuel.best_speed(war, force)) if force.path else 0
    if force.speed:
        force.left, course = war.surface.leg(force.at, force.path[0])
        force.course = course if force.left else force.course
        force.due = now + max(1, ceil(round(force.left / force.speed * 60, 6)))
    else:
        force.due = min((minute for minute in (force.held, force.busy) if minute > now), default=-1)


def in_sight(war: War, force: Force) -> dict[str, Contact]:
    """The contacts that a force can see for itself, nearest first."""
    links, contacts = war.state.links.get(force.commander, {}), war.state.commands[force.commander].contacts
    keys = [links[each] for each in war.state.in_sight.get(force.id, ()) if links.get(each) in contacts]
    keys.sort(key=lambda key: war.surface.miles(force.at, contacts[key].at))
    return {key: contacts[key] for key in keys}


def _choose_path(war: War, force: Force) -> float:
    """Set the force's path, and give the speed wanted."""
    command, seen = war.state.commands[force.commander], in_sight(war, force)
    if force.held > war.state.minute and not seen:
        return 0
    if force.task in ("shadow", "intercept"):
        contact = command.contacts.get(force.target)
        if contact and force.target in seen and force.task == "shadow":
            return _shadow(war, force, contact)
        if contact and (force.target in seen or not _has_met(war, force, contact)):
            speed = _pursue(war, force, contact, force.ordered_speed)
            if force.path or force.target in seen:
                return speed
        war.report(force, f"{force.name}: no sign of {contact_name(force.target)}, and now stopped.", "DB6")
        stand_down(force)
    if (reacting := _react(war, force, seen)) is not None:
        return reacting
    if force.held > war.state.minute:
        return 0
    if force.target:
        return _meet_friend(war, force)
    if force.diverted or not force.path:
        force.path = list(war.world.sea.route(force.at, force.waypoints[0]) or ()) if force.waypoints else []
        force.diverted = False
    return force.ordered_speed


def _react(war: War, force: Force, seen: dict[str, Contact]) -> float | None:
    """DB13: follow the standing order, if it applies. What has just been lost is chased for a while."""
    lost = war.state.commands[force.commander].contacts.get(force.following)
    if force.stance == "ask" or not (seen or lost) or war.world.harbour(force.commander, force.at):
        return None
    if seen:
        key, threat = next(iter(seen.items()))
        force.following = "" if force.stance == "evade" else key
        if force.stance == "engage":
            return _pursue(war, force, threat, force.top_speed)
        return _shadow(war, force, threat) if force.stance == "shadow" else _evade(war, force, threat)
    if lost and force.stance != "evade" and war.state.minute - lost.when <= _STEPS_CHASED * war.house.step:
        return _pursue(war, force, lost, force.top_speed)
    force.following = ""
    return None


def _has_met(war: War, force: Force, contact: Contact) -> bool:
    return war.surface.miles(force.at, expected(war.world, contact, war.state.minute)) <= 1


def _divert(war: War, force: Force, goal: Position) -> None:
    goal = war.world.sea.afloat(goal)
    miles, path = war.surface.miles(force.at, goal), force.path
    # A way round the land is kept while the goal moves only a little.
    nudged = force.diverted and len(path) > 1 and war.surface.miles(path[-1], goal) < miles / 5
    if nudged and war.world.sea.is_clear(path[-2], goal):
        path[-1] = goal
    else:
        force.path = list(war.world.sea.route(force.at, goal) or ()) if miles >= 0.2 else []
    force.diverted = True


def _pursue(war: War, force: Force, contact: Contact, speed: float) -> float:
    speed = min(speed, fuel.best_speed(war, force))
    _divert(war, force, interception(war.world, force.at, speed, contact, war.state.minute))
    return speed


def _shadow(war: War, force: Force, contact: Contact) -> float:
    """DB13: be near the edge of sight of where the contact will be at the next report."""
    minutes = war.house.step - war.state.minute % war.house.step
    ahead = reckoned(war.surface, contact, war.state.minute + minutes)
    bearing = war.surface.leg(reckoned(war.surface, contact, war.state.minute), force.at)[1]
    station = war.surface.travel(ahead, bearing, _SHADOWING * sighting_range(war, force, force.light))
    _divert(war, force, station)
    return max(1, war.surface.miles(force.at, station) * 60 / minutes)


def _evade(war: War, force: Force, contact: Contact) -> float:
    """DB13: run at top speed, as directly away as the land allows."""
    away = war.surface.leg(reckoned(war.surface, contact, war.state.minute), force.at)[1]
    miles = force.top_speed * war.house.step / 60
    goals = (war.surface.travel(force.at, away + turn, miles) for turn in _TURNS)
    force.path = next(([goal] for goal in goals if war.world.sea.is_clear(force.at, goal)), [])
    force.diverted = True
    return force.top_speed


def _meet_friend(war: War, force: Force) -> float:
    """DB6: steer for the force to be joined or refuelled from, and do so on meeting it."""
    friend, now = war.forces.get(f"{force.commander}/{force.target}"), war.state.minute
    if friend is None:
        war.report(force, f"The force that {force.name} was to meet is gone.", "DB6")
    elif war.surface.miles(force.at, war.at(friend)) > IN_COMPANY:
        known = Contact(now, war.at(friend), "", course=round(friend.course), speed=round(friend.speed))
        return _pursue(war, force, known, force.ordered_speed)
    elif force.task == "join":
        join(war, force, friend)
    else:
        bring_up_to_date(war.surface, friend, now)
        fuel.refuel_at_sea(war, force, friend)
        if friend is not force:
            steer(war, friend)
    stand_down(force)
    return 0


def join(war: War, force: Force, host: Force) -> None:
    bring_up_to_date(war.surface, host, war.state.minute)
    host.ships += force.ships
    host.strikes += force.strikes
    host.busy, host.next_search = max(host.busy, force.busy), max(host.next_search, force.next_search)
    host.sectors, host.lull = host.sectors or force.sectors, min(host.lull, force.lull)
    war.remove(force)
    war.report(host, f"{force.name} has joined {host.name}.", "DB6")
    steer(war, host)


def carry_on(war: War, force: Force) -> None:
    """A force has reached the end of a leg or of a wait."""
    now = war.state.minute
    bring_up_to_date(war.surface, force, now)
    if force.speed and force.path:
        force.at = force.path.pop(0)
        force.speed = 0
        if not force.path and not force.diverted:
            _reach_waypoint(war, force)
    elif force.task == "refuelling" and force.held <= now:
        fuel.fill(war, force)
        stand_down(force)
    elif not force.task and not force.diverted and force.held == now:
        war.report(force, f"{force.name} has waited as ordered.", "DB5")
    steer(war, force)


def _reach_waypoint(war: War, force: Force) -> None:
    force.waypoints = force.waypoints[1:] or list(force.circuit)
    if force.waypoints:
        return
    if force.task == "refuel":
        force.task, force.held = "refuelling", war.state.minute + war.house.refuel_hours * 60
    else:
        stand_down(force)
        war.report(force, f"{force.name} has arrived {war.world.whereabouts(force.at)}.", "DB5")

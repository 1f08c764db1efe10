"""Orders that move a force, with their previews of the route, the arrival and the fuel (DB4, DB6, DB13)."""

from collections.abc import Iterator, Sequence
from math import floor
from typing import Literal, cast

from flagplot.display import Notice, Route
from flagplot.geography import Position
from flagplot.kernel import Ask, Option, Refusal, counted, slug
from flagplot.systems.double_blind.forms.desk import Desk
from flagplot.systems.double_blind.orders import Move, Split, Standing, Start, Wait
from flagplot.systems.double_blind.pages.tracks import track_points
from flagplot.systems.double_blind.reckoning import fuel_needed, interception, length, range_at, routed
from flagplot.systems.double_blind.scenario import Stance
from flagplot.systems.double_blind.state import Force
from flagplot.systems.double_blind.words import STANCES, duration, heading, ships_seen

MOST_WAYPOINTS, MOST_FORCES = 30, 200


def afloat(force: Force) -> bool:
    return not force.fixed


def _speed(ask: Ask, force: Force, usual: float) -> int:
    """DB6: no faster than the slowest ship."""
    slowest = min(force.ships, key=lambda ship: ship.top_speed)
    most = floor(slowest.top_speed)
    if most < 1:
        raise Refusal(f"{slowest.name} cannot move. Split it from the force.", "DB6")
    prompt = f"Knots ({slowest.name} makes {most})"
    return ask.number("speed", prompt, 1, most, default=max(1, min(floor(usual), most)), rule="DB6")


def _stance(ask: Ask, force: Force, default: bool = True) -> Stance:
    chosen = ask.pick(
        "stance", "On sighting", STANCES, default=force.stance if default else None, rule="DB13"
    )
    return cast(Stance, chosen)


def _way(desk: Desk, force: Force, waypoints: Sequence[Position]) -> list[Position]:
    if len(waypoints) > MOST_WAYPOINTS:
        raise Refusal(f"That is {len(waypoints)} waypoints, and the limit is {MOST_WAYPOINTS}.", "DB6")
    way = [force.at]
    for waypoint in waypoints:
        if (leg := routed(desk.world, way[-1], [waypoint])) is None:
            where = desk.world.surface.write(waypoint)
            raise Refusal(f"There is no way by sea for {force.name} to {where}.", "DB6")
        way += leg[1:]
    return way


def fuel_warning(desk: Desk, force: Force, miles: float, speed: int) -> str:
    """DB6: what is short, for a route that is past the fuel."""
    reach = range_at(force, speed)
    if reach >= miles:
        return ""
    first = min(
        (ship for ship in force.ships if ship.endurance), key=lambda s: s.fuel / fuel_needed(s, 1, speed)
    )
    slower = next((knots for knots in range(speed, 0, -1) if range_at(force, knots) >= miles), 0)
    remedy = (
        f"It would last at {slower} knots."
        if slower
        else f"It then makes {desk.world.house.dry_speed} knots."
    )
    short = counted(max(1, round(miles - reach)), "mile")
    return f"At {speed} knots {first.name} runs dry {short} short. {remedy}"


def _preview(desk: Desk, force: Force, way: list[Position], speed: int, verb: str) -> Iterator[object]:
    world, miles = desk.world, length(desk.world.surface, way)
    reach = min(miles, range_at(force, speed))
    minutes = 60 * (reach / speed + (miles - reach) / min(speed, world.house.dry_speed))
    arrival = max(desk.view.minute, force.busy) + round(minutes)
    yield Route(track_points(world, way), "move", world.side_of[force.commander], world.time(arrival))
    shares = [(s.fuel - fuel_needed(s, miles, speed)) / s.endurance for s in force.ships if s.endurance]
    fuel = f", with {max(0, min(shares)):.0%} fuel" if shares else ""
    yield f"{counted(round(miles), 'mile')} in {duration(minutes)}: {verb} at {world.time(arrival)}{fuel}."
    if warning := fuel_warning(desk, force, miles, speed):
        yield Notice(warning, "DB6")
    if arrival > world.last_minute:
        yield Notice("The game ends before then.", "DB16")


def _show(desk: Desk, ask: Ask, force: Force, way: list[Position], speed: int, verb: str = "arrives") -> str:
    """Offer the preview, and give the warning of fuel."""
    ask.show(lambda: _preview(desk, force, way, speed, verb))
    return fuel_warning(desk, force, length(desk.world.surface, way), speed)


def plot(desk: Desk, ask: Ask, task: Literal["sail", "patrol"]) -> Move:
    """DB6: waypoints, routed round land. A patrol goes round its points, and with one point out and back."""
    force = desk.pick_force(ask, desk.those(afloat), "DB6", moving=True)
    speed, stance = _speed(ask, force, force.cruising_speed), _stance(ask, force)
    name, prompt = ("to", "Waypoints") if task == "sail" else ("between", "Points to patrol")
    text = ask.text(name, prompt, 1000, often=desk.suggestions(force.at), plot="route", rule="DB6")
    waypoints = desk.world.waypoints(text, force.at)
    if task == "patrol":
        waypoints += [desk.world.sea.afloat(force.at)] if len(waypoints) == 1 else []
        if length(desk.world.surface, waypoints) < 2:
            raise Refusal("A patrol needs two points at least 2 miles apart.", "DB6")
    way = _way(desk, force, [*waypoints, *(waypoints[:1] if task == "patrol" else ())])
    if length(desk.world.surface, way) < 1:
        raise Refusal(f"{force.name} is there already. To stop it, order it to wait.", "DB6")
    warning = _show(desk, ask, force, way, speed, "arrives" if task == "sail" else "ends its first round")
    return Move(force.key, task, speed, stance, tuple(waypoints), warning=warning)


def _prospects(desk: Desk, force: Force, key: str, speed: int) -> Iterator[str | Notice]:
    """What is being chased, and what the chase costs."""
    contact = desk.command.contacts[key]
    yield f"It was reported as {ships_seen(contact.seen)}, {heading(contact.course, contact.speed)}."
    if contact.speed >= speed:
        yield Notice(f"At {speed} knots you cannot catch it if it runs.", "DB6")
    if force.task in ("sail", "patrol") and force.waypoints:
        yield f"{force.name} gives up its plotted route."


def chase(desk: Desk, ask: Ask, task: Literal["shadow", "intercept"]) -> Move:
    """DB6, DB13: steer to meet a contact, and then keep it in sight or attack it."""
    force = desk.pick_force(ask, desk.those(afloat), "DB6", moving=True)
    key = ask.pick("target", "Contact", desk.contact_options(), rule="DB6")
    speed, world = _speed(ask, force, force.top_speed), desk.world
    aim = interception(world, force.at, speed, desk.command.contacts[key], desk.view.minute)
    way = _way(desk, force, [aim])
    ask.show(lambda: _prospects(desk, force, key, speed))
    warning = _show(desk, ask, force, way, speed, "nears its reported track")
    return Move(force.key, task, speed, force.stance, target=key, warning=warning)


def join(desk: Desk, ask: Ask) -> Move:
    force = desk.pick_force(ask, desk.those(afloat), "DB6", moving=True)
    others = {key: desk.force_option(key) for key in desk.those(afloat) if key != force.key}
    host = desk.forces[ask.pick("with", "The force to join", others, rule="DB6")]
    speed = _speed(ask, force, force.top_speed if host.speed else force.cruising_speed)
    warning = _show(desk, ask, force, _way(desk, force, [host.at]), speed, "reaches where it is now")
    ask.claim(("joining", force.key))
    return Move(force.key, "join", speed, force.stance, target=host.key, warning=warning)


def burns_fuel(force: Force) -> bool:
    return any(ship.endurance for ship in force.ships)


def refuel(desk: Desk, ask: Ask) -> Move:
    """DB6: in a friendly port, or from a tanker of the same commander."""
    world = desk.world
    force = desk.pick_force(ask, desk.those(burns_fuel), "DB6", moving=True)
    ports = sorted(
        world.ports_of(force.commander), key=lambda key: world.surface.miles(force.at, world.berths[key])
    )
    sources = {key: Option(world.ports[key].name, place=key) for key in ports}
    tankers = {f"from-{key}": key for key in desk.those(lambda each: any(ship.cargo for ship in each.ships))}
    sources |= {word: desk.force_option(key) for word, key in tankers.items()}
    source = ask.pick("at", "Port or tanker", sources, rule="DB6")
    speed = _speed(ask, force, force.cruising_speed)
    goal = desk.forces[tankers[source]].at if source in tankers else world.berths[source]
    warning = _show(desk, ask, force, _way(desk, force, [goal]), speed)
    ask.show(lambda: [f"Refuelling takes {duration(world.house.refuel_hours * 60)}."])
    waypoints = () if source in tankers else (goal,)
    return Move(force.key, "refuel", speed, force.stance, waypoints, tankers.get(source, ""), warning)


def wait(desk: Desk, ask: Ask) -> Wait:
    force = desk.pick_force(ask, desk.those(afloat), "DB6")
    return Wait(force.key, ask.number("hours", "Hours (0 cancels its orders)", 0, 720, default=0, rule="DB6"))


def standing(desk: Desk, ask: Ask) -> Standing:
    force = desk.pick_force(ask, desk.those(afloat), "DB13")
    return Standing(force.key, _stance(ask, force, default=False))


def split(desk: Desk, ask: Ask) -> Split:
    force = desk.pick_force(ask, desk.those(lambda each: len(each.ships) > 1), "DB6")
    names = {ship.key: ship.name for ship in force.ships}
    ships = ask.several("ships", "Ships to detach", names, least=1, most=len(names) - 1, rule="DB6")
    usual = next(name for name in (names[ships[0]], *_numbered(desk)) if slug(name) not in desk.forces)
    name = ask.text("as", "The new force’s name", 60, default=usual, rule="DB6")
    if not slug(name) or slug(name) in desk.forces:
        raise Refusal(f"The new force needs a name of its own, and “{name}” will not do.", "DB6")
    if len(desk.forces) >= MOST_FORCES:
        raise Refusal(f"A commander has at most {MOST_FORCES} forces.", "DB6")
    return Split(force.key, tuple(ships), name)


def _numbered(desk: Desk) -> list[str]:
    return [f"Detachment {number}" for number in range(1, len(desk.forces) + 2)]


def unplaced(desk: Desk) -> list[str]:
    """DB4: the forces whose place in their area can still be chosen."""
    view = desk.view
    return [
        key
        for key, each in desk.forces.items()
        if each.area and (not view.begun or each.arrives > view.minute)
    ]


def start(desk: Desk, ask: Ask) -> Start:
    world = desk.world
    force = desk.pick_force(ask, unplaced(desk), "DB4")
    if ask.claimed(("move", force.key)):
        raise Refusal(f"Say where {force.name} starts before its order to move.", "DB4")
    area, centre = world.areas[force.area], world.centres[force.area]
    often = [
        world.surface.write(world.surface.travel(centre, each, area.radius / 2)) for each in (0, 120, 240)
    ]
    at = world.position(ask.text("at", f"Where in {area.name}", 80, often=often, plot="position", rule="DB4"))
    if (outside := world.surface.miles(centre, at) - area.radius) > 0.5:
        raise Refusal(f"That is {counted(round(outside), 'mile')} outside {area.name}.", "DB4")
    return Start(force.key, at)

"""The sheet that a table battle is laid out from, with a plan of the table (DB14)."""

from collections.abc import Iterator
from math import cos, radians, sin

from flagplot.display import (
    Chart,
    Counter,
    Facts,
    Grid,
    Label,
    Line,
    Mark,
    Notice,
    Panel,
    Prose,
    Route,
    Symbol,
    Value,
)
from flagplot.geography import Point
from flagplot.kernel import counted
from flagplot.systems.double_blind.pages.backdrop import TABLE, TABLE_SIZE
from flagplot.systems.double_blind.pages.ships import ships_grid
from flagplot.systems.double_blind.play.weather import visibility
from flagplot.systems.double_blind.roles import ROLES
from flagplot.systems.double_blind.state import ShipResult
from flagplot.systems.double_blind.view import Squadron, Tabletop, View
from flagplot.systems.double_blind.words import duration, ships_seen
from flagplot.systems.double_blind.world import World, compass

_YARDS_A_MILE = 2025
_MOST_DRAWN = 6


def _bearing(degrees: float) -> str:
    return f"{round(degrees) % 360:03}° ({compass(degrees)})"


def _distance(world: World, miles: float) -> str:
    yards = round(miles * _YARDS_A_MILE, -2)
    return f"{miles:.1f} miles, {yards:,.0f} yards, {miles * world.house.table_scale:.0f} cm"


def _reference(battle: Tabletop) -> Squadron:
    """The squadron that the others are measured from: the seat's own, if it has one there."""
    return next((each for each in battle.squadrons if each.ships[0].ship), battle.squadrons[0])


def _seen(squadron: Squadron) -> str:
    roles = [ship.role for ship in squadron.ships]
    return ships_seen({role: roles.count(role) for role in ROLES if role in roles})


def _conditions(world: World, view: View, battle: Tabletop) -> Facts:
    weather, origin = world.weather[view.weather], _reference(battle)
    items: list[tuple[str, Value]] = [
        ("Time", world.date(view.minute)),
        ("Place", f"{world.surface.write(origin.at)}, {world.whereabouts(origin.at)}"),
    ]
    if battle.aircraft:
        items.append(
            ("Attack", f"{counted(battle.aircraft, 'aircraft')}, from the {compass(battle.bearing)}")
        )
    else:
        enemy = next(each for each in battle.squadrons if each.attacking != origin.attacking)
        miles, bearing = world.surface.leg(origin.at, enemy.at)
        items += [("Range", _distance(world, miles)), ("Bearing", f"{_bearing(bearing)} from {origin.name}")]
    items += [
        ("Visibility", _distance(world, visibility(world.house, weather, battle.light))),
        ("Light", battle.light.capitalize()),
        ("Weather", weather.name),
        ("Wind", f"From the {compass(view.wind)}, force {weather.wind}"),
    ]
    return Facts("The battle", items)


def _forces(world: World, battle: Tabletop) -> Grid:
    origin, rows = _reference(battle), []
    for each in battle.squadrons:
        miles, bearing = world.surface.leg(origin.at, each.at)
        place = ["", ""] if each is origin else [_distance(world, miles), _bearing(bearing)]
        course = _bearing(each.course) if each.speed else "Stopped"
        rows.append([each.name, _seen(each), course, f"{each.speed:g}", *place])
    note = (
        f"Ranges and bearings are from {origin.name}. On the table a mile is {world.house.table_scale:g} cm."
    )
    return Grid("Forces", ["Force", "Ships", "Course", "Knots", "Range", "Bearing"], rows, note)


def _toward(start: Point, bearing: float, far: float) -> Point:
    return round(start[0] + far * sin(radians(bearing)), 1), round(start[1] - far * cos(radians(bearing)), 1)


def plan(world: World, view: View, battle: Tabletop) -> Chart:
    """Each force's leading ship is to scale, and the rest are drawn astern of it."""
    origin, (width, height) = _reference(battle), TABLE_SIZE
    legs = [world.surface.leg(origin.at, each.at) for each in battle.squadrons]
    offsets = [_toward((0, 0), bearing, miles * 100) for miles, bearing in legs]
    xs, ys = zip(*offsets, strict=True)
    scale = min(0.5 * width / max(max(xs) - min(xs), 1), 0.45 * height / max(max(ys) - min(ys), 1))
    middle = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2
    points = [(width / 2 + (x - middle[0]) * scale, height / 2 + (y - middle[1]) * scale) for x, y in offsets]
    home = points[battle.squadrons.index(origin)]
    marks: list[Mark] = [
        Symbol((90, 90), "wind", f"Wind {compass(view.wind)}", heading=(view.wind + 180) % 360)
    ]
    for squadron, point, (miles, bearing) in zip(battle.squadrons, points, legs, strict=True):
        if squadron.attacking != origin.attacking:
            label = f"{miles:.1f} miles, {miles * world.house.table_scale:.0f} cm, {round(bearing) % 360:03}°"
            marks.append(Line([home, point], "border", label=label))
        for place, ship in enumerate(squadron.ships[:_MOST_DRAWN]):
            at, heading = _toward(point, squadron.course, -55 * place), round(squadron.course)
            caption = ship.name.partition(" (")[0]
            marks.append(
                Counter(at, squadron.side, ROLES[ship.role].icon, ship.name, caption=caption, heading=heading)
            )
        if more := len(squadron.ships[_MOST_DRAWN:]):
            marks.append(Label(_toward(point, squadron.course, -55 * _MOST_DRAWN), f"and {more} more"))
        if squadron.speed:
            ahead = _toward(point, squadron.course, 110)
            marks.append(
                Route(
                    [point, ahead], "move", squadron.side, f"{squadron.course:03.0f}°, {squadron.speed:g} kn"
                )
            )
    if battle.aircraft:
        flight = [_toward(home, battle.bearing, far) for far in (330, 70)]
        marks.append(Route(flight, "attack", label=counted(battle.aircraft, "aircraft")))
    return Chart(TABLE, marks)


def result_panels(battle: Tabletop) -> Iterator[Panel]:
    """A result that waits to be confirmed."""
    if not battle.result:
        return
    if battle.result.ships is None:
        yield Prose("The result reported", ["The battle is to be left to the resolver."])
        return
    rows: list[list[Value]] = []
    for ship in (ship for squadron in battle.squadrons for ship in squadron.ships):
        result = battle.result.ships.get(ship.key, ShipResult())
        speed = "As before" if result.speed is None else f"{result.speed:g}"
        rows.append([ship.name, result.fate.capitalize(), f"{result.damage}%", speed])
    took = f"It took {duration(battle.result.minutes)}."
    note = f"{battle.result.aircraft_lost} aircraft were lost." if battle.aircraft else took
    yield Grid("The result reported", ["Ship", "Fate", "More damage", "Top speed"], rows, note)


def battle_panels(world: World, view: View, battle: Tabletop) -> Iterator[Panel]:
    if battle.objection:
        yield Notice(f"The last result was disputed: “{battle.objection}”", "DB15")
    yield _conditions(world, view, battle)
    yield plan(world, view, battle)
    yield _forces(world, battle)
    for squadron in battle.squadrons:
        if ships := [each.ship for each in squadron.ships if each.ship]:
            yield ships_grid(f"{squadron.name}, as it stands", ships)
    if battle.reserves:
        scene = _reference(battle).at
        rows = [
            [
                each.name,
                world.sides[each.side],
                _seen(each),
                f"{duration(each.minutes)}, at {world.time(view.minute + each.minutes)}",
                _bearing(world.surface.leg(scene, each.at)[1]),
            ]
            for each in battle.reserves
        ]
        note = "At top speed, to within gun range. This table is the umpire’s alone."
        yield Grid("Who could arrive", ["Force", "Side", "Ships", "In", "From"], rows, note)


def result_form(battle: Tabletop) -> Grid:
    """A table to fill in with a pencil."""
    rows = [[ship.name, "", "", ""] for squadron in battle.squadrons for ship in squadron.ships]
    note = "Aircraft lost:" if battle.aircraft else "Minutes that it took:"
    return Grid("The result", ["Ship", "Afloat, sunk or taken", "More damage (%)", "Top speed"], rows, note)

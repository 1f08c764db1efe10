"""The sheet that a table battle is laid out from, with a plan of the table (DB14)."""

from collections.abc import Iterator

from flagplot.display import (
    Facts,
    Grid,
    Notice,
    Panel,
    Prose,
    Value,
)
from flagplot.kernel import counted
from flagplot.systems.double_blind.pages.ships import ships_grid
from flagplot.systems.double_blind.pages.table_plan import plan
from flagplot.systems.double_blind.play.weather import visibility
from flagplot.systems.double_blind.roles import ROLES
from flagplot.systems.double_blind.state import ShipResult
from flagplot.systems.double_blind.view import Squadron, Tabletop, View
from flagplot.systems.double_blind.words import duration, ships_seen
from flagplot.systems.double_blind.world import World, compass

_YARDS_A_MILE = 2025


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
        (
            "Ground scale",
            f"{world.house.table_scale:g} cm, or {world.house.table_scale / 2.54:.3g} inches, to a mile",
        ),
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
    note = f"Ranges and bearings are from {origin.name}."
    return Grid("Forces", ["Force", "Ships", "Course", "Knots", "Range", "Bearing"], rows, note)


def result_panels(battle: Tabletop) -> Iterator[Panel]:
    """A result that waits to be confirmed."""
    if not battle.result:
        return
    if battle.result.ships is None:
        yield Prose("The result reported", ["Flagplot is to settle the battle."])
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
    yield plan(world, view, battle, _reference(battle))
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

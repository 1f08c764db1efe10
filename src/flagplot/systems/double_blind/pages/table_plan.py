"""The plan of the table: each force in line ahead, at its range and bearing (DB14)."""

from collections.abc import Iterator
from math import cos, radians, sin

from flagplot.display import Area, Chart, Label, Line, Mark, Route, Symbol
from flagplot.geography import Point
from flagplot.kernel import counted
from flagplot.systems.double_blind.pages.backdrop import TABLE, TABLE_SIZE
from flagplot.systems.double_blind.view import Squadron, Tabletop, View
from flagplot.systems.double_blind.world import World, compass

_MOST_DRAWN = 5
# In chart units: from ship to ship, to the head of a course's arrow, and clear of the sheet's edges.
_INTERVAL, _AHEAD, _MARGIN = 66, 110, (170, 50)
# Ahead and to starboard of a ship's middle.
_HULL = ((27, 0), (12, 9), (-22, 9), (-26, 0), (-22, -9), (12, -9))


def _toward(start: Point, bearing: float, far: float) -> Point:
    return round(start[0] + far * sin(radians(bearing)), 1), round(start[1] - far * cos(radians(bearing)), 1)


def _leaders(battle: Tabletop, legs: list[tuple[float, float]]) -> list[Point]:
    """Where each force's leading ship is drawn, at the largest scale that keeps every line on the sheet."""
    scale = max(TABLE_SIZE) / max(0.1, *(miles for miles, _ in legs))
    for _ in range(20):
        scale *= 0.9
        leaders = [_toward((0, 0), bearing, miles * scale) for miles, bearing in legs]
        ends = [
            _toward(at, each.course, far)
            for each, at in zip(battle.squadrons, leaders, strict=True)
            for far in (_AHEAD, -_INTERVAL * min(len(each.ships) - 1, _MOST_DRAWN))
        ]
        spans = [(min(axis), max(axis)) for axis in zip(*ends, strict=True)]
        if all(most - least <= TABLE_SIZE[at] - 2 * _MARGIN[at] for at, (least, most) in enumerate(spans)):
            break
    across, down = ((TABLE_SIZE[at] - least - most) / 2 for at, (least, most) in enumerate(spans))
    return [(x + across, y + down) for x, y in leaders]


def _line_ahead(squadron: Squadron, leader: Point) -> Iterator[Mark]:
    course = squadron.course
    for place, ship in enumerate(squadron.ships[:_MOST_DRAWN]):
        at = _toward(leader, course, -_INTERVAL * place)
        hull = [_toward(_toward(at, course, ahead), course + 90, abeam) for ahead, abeam in _HULL]
        yield Area([hull], "territory", squadron.side)
        yield Area([hull], "reach", squadron.side)
        # Names go to port and to starboard by turns, and further out where they would run across the line.
        abeam = (26 + 45 * abs(cos(radians(course)))) * (1 if place % 2 else -1)
        yield Label(_toward(at, course + 90, abeam), ship.name.partition(" (")[0])
    if more := len(squadron.ships[_MOST_DRAWN:]):
        yield Label(_toward(leader, course, -_INTERVAL * _MOST_DRAWN), f"and {more} more")
    if squadron.speed:
        arrow = [_toward(leader, course, far) for far in (30, _AHEAD)]
        yield Route(arrow, "move", squadron.side, f"{course:03.0f}°, {squadron.speed:g} kn")


def plan(world: World, view: View, battle: Tabletop, origin: Squadron) -> Chart:
    """Each force's leading ship is to scale from that of `origin`, and the rest are drawn astern of it."""
    legs = [world.surface.leg(origin.at, each.at) for each in battle.squadrons]
    leaders = _leaders(battle, legs)
    home = leaders[battle.squadrons.index(origin)]
    marks: list[Mark] = [
        Symbol((90, 90), "wind", f"Wind {compass(view.wind)}", heading=(view.wind + 180) % 360)
    ]
    for squadron, leader, (miles, bearing) in zip(battle.squadrons, leaders, legs, strict=True):
        if squadron.attacking != origin.attacking:
            label = f"{miles:.1f} miles, {miles * world.house.table_scale:.0f} cm, {round(bearing) % 360:03}°"
            marks.append(Line([home, leader], "border", label=label))
        marks += _line_ahead(squadron, leader)
    if battle.aircraft:
        flight = [_toward(home, battle.bearing, far) for far in (240, 60)]
        marks.append(Route(flight, "attack", label=counted(battle.aircraft, "aircraft")))
    return Chart(TABLE, marks)

"""Who can see whom (DB8, DB10)."""

from collections.abc import Iterable, Iterator
from math import cos, floor, hypot, radians, sin

from flagplot.geography import Position
from flagplot.systems.double_blind.play.war import War
from flagplot.systems.double_blind.play.weather import visibility
from flagplot.systems.double_blind.reckoning import position
from flagplot.systems.double_blind.state import Force
from flagplot.systems.double_blind.world import Light

_CELL_MILES = 120
# In squares: more than a point on the chart is ever out by.
_ROUNDING = 0.02


def eye_range(war: War, observer: Force, light: Light) -> float:
    """DB8: coast watchers lose the same share of their range to weather and night as ships do."""
    miles = visibility(war.house, war.weather, light)
    return miles * observer.lookout / war.house.horizon if observer.lookout else miles


def sighting_range(war: War, observer: Force, light: Light) -> float:
    """DB8: by eye or by radar, whichever reaches further."""
    return max([eye_range(war, observer, light), *[ship.radar_range for ship in observer.ships]])


def range_to(war: War, observer: Force, target: Force) -> float:
    """DB10: a submarine is seen only close at hand, and what is ashore is not sighted at all."""
    if target.fixed:
        return -1
    miles = sighting_range(war, observer, target.light)
    return min(miles, war.house.submarine_sighting) if target.submerged else miles


def land_between(war: War, one: Force, other: Force) -> bool:
    if one.fixed or other.fixed:
        return False
    return not war.world.sea.is_clear(war.at(one), war.at(other))


def closest_approach(war: War, one: Force, other: Force | Position) -> float:
    """DB8: the least distance during the minute that is beginning, so that nothing jumps past."""
    offsets = []
    for minute in (war.state.minute, war.state.minute + 1):
        there = position(war.surface, other, minute) if isinstance(other, Force) else other
        miles, bearing = war.surface.leg(position(war.surface, one, minute), there)
        offsets.append((miles * sin(radians(bearing)), miles * cos(radians(bearing))))
    (x, y), (to_x, to_y) = offsets
    dx, dy = to_x - x, to_y - y
    part = min(max(-(x * dx + y * dy) / (dx * dx + dy * dy), 0), 1) if dx or dy else 0
    return round(hypot(x + dx * part, y + dy * part), 6)


class Neighbourhoods:
    """Forces sorted into squares of the chart, so that each is compared only with those near it."""

    def __init__(self, war: War, forces: Iterable[Force]) -> None:
        self._surface, self._world = war.surface, war.world
        self._cell = _CELL_MILES * war.surface.widest
        self._squares: dict[tuple[int, int], list[tuple[Force, Position, float, float]]] = {}
        self._points: dict[Position, tuple[float, float]] = {}
        for force in forces:
            at = war.at(force)
            x, y = self._points[at] = self._in_squares(at)
            self._squares.setdefault((floor(x), floor(y)), []).append((force, at, x, y))

    def _in_squares(self, at: Position) -> tuple[float, float]:
        x, y = self._surface.point(at)
        return x / self._cell, y / self._cell

    def enemies(self, force: Force, at: Position, miles: float) -> Iterator[tuple[Force, float, float]]:
        """Each enemy within a distance of a force's position, with its distance and bearing."""
        (x, y), far = self._points.get(at) or self._in_squares(at), miles / _CELL_MILES
        # No mile is longer on the chart than `widest`, so most are ruled out without the great circle.
        furthest = far + _ROUNDING
        for column in range(floor(x - far), floor(x + far) + 1):
            for row in range(floor(y - far), floor(y + far) + 1):
                for other, there, its_x, its_y in self._squares.get((column, row), ()):
                    near = other is not force and hypot(its_x - x, its_y - y) <= furthest
                    if near and not self._world.friendly(force.commander, other.commander):
                        distance, bearing = self._surface.leg(at, there)
                        if distance <= miles:
                            yield other, distance, bearing

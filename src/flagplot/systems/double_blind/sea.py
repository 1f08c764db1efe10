"""Where ships can go, and the shortest way round land (DB6).

A route turns only at the corners of the land, a little way off. They are searched by A*, and the legs
from a corner are found when it is first reached.
"""

from functools import cache, cached_property, lru_cache
from itertools import pairwise
from math import ceil, floor, inf
from typing import Any

import numpy as np
import shapely

from flagplot.geography import Point, Position
from flagplot.systems.double_blind.scenario import Map
from flagplot.systems.double_blind.surface import Surface

_OFFING_MILES = 0.4
# Legs that are straight on the chart are cut to this many miles, so that a great circle keeps to them.
_LONGEST_LEG = 40
# Water that is less than this share of the largest sea is a pond, and no port is put on it.
_POND = 0.005
_ISLET_MILES = 40
# Sea room is kept for so many squares across the map. Under so many miles of it, the coast decides.
_SQUARES, _LEAST_ROOM = 60, 15


def _polygons(shape: Any) -> list[Any]:
    return [part for part in shapely.get_parts(shapely.get_parts(shape)) if part.area]


class Sea:
    def __init__(self, chart: Map, surface: Surface) -> None:
        self.surface = surface
        land, water = (
            [shapely.make_valid(shapely.Polygon([surface.point(at) for at in ring])) for ring in rings]
            for rings in (chart.land, chart.water)
        )
        inland = shapely.union_all(water)
        islands = [each for each in land if water and inland.contains(each)]
        dry = shapely.union_all([shapely.union_all(land).difference(inland), *islands])
        self.land = shapely.MultiPolygon(_polygons(dry))
        shapely.prepare(self.land)
        self._square, self._room_in = max(surface.size) / _SQUARES, cache(self._room_in_square)
        self.route = lru_cache(maxsize=2048)(self._route)
        self._in_view = lru_cache(maxsize=512)(self._visible)
        self._onward = cache(self._legs_from_corner)

    def rings(self) -> list[list[Point]]:
        rings = shapely.get_rings(self.land.geoms)
        return [[(x, y) for x, y in shapely.get_coordinates(ring).tolist()] for ring in rings]

    def is_land(self, at: Position) -> bool:
        return self._sea_room(at) <= 0 and bool(shapely.intersects_xy(self.land, *self.surface.point(at)))

    def miles_to_land(self, at: Position) -> float:
        point = shapely.Point(self.surface.point(at))
        if self.land.is_empty:
            return inf
        return self.surface.miles(
            at, self.surface.position(shapely.shortest_line(self.land, point).coords[0])
        )

    def _sea_room(self, at: Position) -> float:
        """Miles within which there is surely no land, and no edge of the map."""
        x, y = self.surface.point(at)
        return self._room_in(floor(x / self._square), floor(y / self._square))

    def _room_in_square(self, column: int, row: int) -> float:
        x, y, (width, height) = (column + 0.5) * self._square, (row + 0.5) * self._square, self.surface.size
        room = min(x, y, width - x, height - y)
        if room > 0 and not self.land.is_empty:
            room = min(room, float(shapely.distance(self.land, shapely.Point(x, y))))
        return (room - self._square) / self.surface.widest

    def _in_open_sea(self, start: Position, end: Position) -> bool:
        """A quick proof that a track is clear, by strides no longer than the sea room."""
        (miles, bearing), run, at = self.surface.leg(start, end), 0.0, start
        while (room := self._sea_room(at)) > _LEAST_ROOM:
            if (run := run + room - 1) >= miles:
                return True
            at = self.surface.travel(start, bearing, run)
        return False

    def is_clear(self, start: Position, end: Position) -> bool:
        """Whether the direct track keeps to the map and off the land."""
        if self._in_open_sea(start, end):
            return True
        line, (width, height) = self.surface.line(start, end), self.surface.size
        on_map = all(0 <= x <= width and 0 <= y <= height for x, y in line)
        return on_map and not self.land.intersects(shapely.linestrings(line))

    def landfall(self, start: Position, end: Position) -> Position:
        """How far a ship at sea can get along a track: to the first coast that is more than an islet."""
        if self.is_clear(start, end):
            return end
        (miles, bearing), clear = self.surface.leg(start, end), 0.0
        barred = miles
        while barred - clear > _ISLET_MILES / 8:
            middle = (clear + barred) / 2
            if self.is_clear(start, self.surface.travel(start, bearing, middle)):
                clear = middle
            else:
                barred = middle
        beyond = self.surface.travel(start, bearing, min(miles, barred + _ISLET_MILES))
        if (
            self.surface.holds(end)
            and not self.is_land(end)
            and (miles <= barred + _ISLET_MILES or self.is_clear(beyond, end))
        ):
            return end
        return self.afloat(self.surface.travel(start, bearing, clear))

    def afloat(self, at: Position) -> Position:
        """The position itself if it is at sea, or else the nearest that is."""
        return at if self.surface.holds(at) and not self.is_land(at) else self.berth(at)

    def berth(self, at: Position) -> Position:
        """The nearest position in open water, which a port's ships lie at."""
        point = shapely.Point(self.surface.point(at))
        if self.open_water.is_empty or self.open_water.intersects(point):
            return at
        return self.surface.position(shapely.shortest_line(self.open_water, point).coords[0])

    @cached_property
    def _shore(self) -> Any:
        offing = _OFFING_MILES * self.surface.widest
        return shapely.orient_polygons(self.land.buffer(offing, join_style="mitre", mitre_limit=2))

    @cached_property
    def open_water(self) -> Any:
        width, height = self.surface.size
        bodies = _polygons(shapely.box(0.5, 0.5, width - 0.5, height - 0.5).difference(self._shore))
        largest = max((body.area for body in bodies), default=0)
        water = shapely.MultiPolygon([body for body in bodies if body.area >= _POND * largest])
        shapely.prepare(water)
        return water

    @cached_property
    def _corners(self) -> tuple[Any, Any, Any]:
        """The points where the shore juts out, with the shore's direction to either side of each."""
        found = [np.empty((0, 6))]
        for ring in shapely.get_rings(_polygons(self._shore)):
            points = shapely.get_coordinates(ring)[:-1]
            back, on = np.roll(points, 1, axis=0) - points, np.roll(points, -1, axis=0) - points
            on_map = ((points >= 0) & (points <= self.surface.size)).all(axis=1)
            found.append(np.hstack([points, back, on])[(_cross(back, on) < 0) & on_map])
        rows = np.vstack(found)
        return rows[:, :2], rows[:, 2:4], rows[:, 4:]

    @cached_property
    def _positions(self) -> list[Position]:
        return [self.surface.position((x, y)) for x, y in self._corners[0].tolist()]

    @cached_property
    def _vectors(self) -> Any:
        return np.array([self.surface.vector(at) for at in self._positions]).reshape(-1, 3)

    def _miles(self, at: Position, corners: Any = slice(None)) -> Any:
        return np.linalg.norm(self._vectors[corners] - self.surface.vector(at), axis=1)

    def _visible(self, point: Any, corner: int | None = None) -> Any:
        """The corners that a taut line from a point could turn at."""
        points, back, on = self._corners
        lines = points - point
        taut = _cross(lines, back) * _cross(lines, on) >= -1e-6
        if corner is None:
            # A ship close inshore is inside the line of the corners.
            taut[np.argsort(np.hypot(*lines.T), kind="stable")[:30]] = True
        else:
            taut &= _cross(lines, back[corner]) * _cross(lines, on[corner]) >= -1e-6
            taut[corner] = False
        candidates = np.flatnonzero(taut)
        ends = points[candidates]
        legs = shapely.linestrings(np.stack([np.broadcast_to(point, ends.shape), ends], axis=1))
        return candidates[~shapely.intersects(self.land, legs)]

    def _legs_from_corner(self, corner: int) -> tuple[Any, Any]:
        visible = self._visible(self._corners[0][corner], corner)
        return visible, self._miles(self._positions[corner], visible)

    def _route(self, start: Position, goal: Position) -> tuple[Position, ...] | None:
        """The turning points after `start` on the way to `goal`, or None if there is no way by sea."""
        start = self.afloat(start)
        if self.is_clear(start, goal):
            return (goal,)
        ends = [self.surface.point(start), self.surface.point(goal)]
        if not self.land.intersects(shapely.linestrings(ends)):
            return self._straightened([start, goal])
        corners = self._search(start, goal)
        return None if corners is None else self._straightened([start, *corners, goal])

    def _search(self, start: Position, goal: Position) -> list[Position] | None:
        first, last = self._in_view(self.surface.point(start)), set(self._in_view(self.surface.point(goal)))
        to_go = self._miles(goal)
        run, estimate, before = (
            np.full(len(to_go), np.inf),
            np.full(len(to_go), np.inf),
            np.full(len(to_go), -1),
        )
        run[first] = self._miles(start, first)
        estimate[first] = run[first] + to_go[first]
        while last and estimate[corner := int(estimate.argmin())] < np.inf:
            if corner in last:
                way = [corner]
                while before[way[-1]] >= 0:
                    way.append(before[way[-1]])
                return [self._positions[each] for each in reversed(way)]
            estimate[corner] = np.inf
            onward, miles = self._onward(corner)
            better = run[corner] + miles < run[onward] - 1e-9
            found = onward[better]
            run[found], before[found] = run[corner] + miles[better], corner
            estimate[found] = run[found] + to_go[found]
        return None

    def _straightened(self, way: list[Position]) -> tuple[Position, ...]:
        """Each leg by the great circle where that is clear, and else along its line on the chart."""
        route = []
        for start, end in pairwise(way):
            if not self.is_clear(start, end):
                (x, y), (to_x, to_y) = self.surface.point(start), self.surface.point(end)
                pieces = ceil(self.surface.miles(start, end) / _LONGEST_LEG)
                parts = (piece / pieces for piece in range(1, pieces))
                route += [self.surface.position((x + (to_x - x) * at, y + (to_y - y) * at)) for at in parts]
            route.append(end)
        return tuple(route)


def _cross(one: Any, other: Any) -> Any:
    return one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0]

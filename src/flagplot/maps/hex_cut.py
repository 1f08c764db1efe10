"""Real coastlines, cut into hexes.

Each hex keeps only its largest body of water, and ships pass between two hexes only where those waters meet.
That is what stops them crossing an isthmus narrower than a hex. Land and troops are treated likewise.
"""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import combinations

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from flagplot.geography import flood, hex_name, hex_position
from flagplot.maps.coastlines import polygons
from flagplot.maps.frames import Frame

# The shares of a hex below which its water, or its land, does not count.
_LEAST_WATER, _LEAST_LAND = 0.06, 0.003
_TOUCHING = 0.01


class HexCut:
    """`channels` are lines of longitude and latitude along which ships pass, however narrow the water."""

    def __init__(self, frame: Frame, channels: Iterable[Sequence[tuple[float, float]]] = ()) -> None:
        self.frame, self.grid = frame, frame.grid
        lines = [shapely.LineString([frame.point(*spot) for spot in channel]) for channel in channels]
        self._dredged = shapely.MultiLineString(lines).buffer(1)
        names = self.grid.names()
        shape = np.subtract(self.grid.corners("A1"), self.grid.centre("A1"))
        centres = np.array([self.grid.centre(name) for name in names])
        self.cells: dict[str, Polygon] = dict(
            zip(names, shapely.polygons(centres[:, None] + shape), strict=True)
        )
        self._area: float = self.cells["A1"].area

    @cached_property
    def ashore(self) -> dict[str, BaseGeometry]:
        """The land in each hex that has any. Clipping to a column first makes this quick."""
        found = {}
        for column in range(self.grid.columns):
            names = np.array([hex_name(column, row) for row in range(self.grid.rows)])
            cells = np.array([self.cells[name] for name in names])
            strip = self.frame.land.intersection(shapely.box(*shapely.total_bounds(cells)).buffer(1))
            shapely.prepare(strip)
            touched = shapely.intersects(strip, cells)
            for name, cell in zip(names[touched].tolist(), cells[touched], strict=True):
                found[name] = cell if strip.contains(cell) else strip.intersection(cell)
        return found

    @cached_property
    def water(self) -> dict[str, BaseGeometry]:
        """The water of each hex in the largest sea, which is all that ships can reach."""
        water = {name: body for name in self.cells if (body := self._water_in(name)) is not None}

        def ways(at: str) -> list[str]:
            return [to for to in self.grid.neighbours(at) if to in water and self._meet(water, at, to)]

        largest: Collection[str] = ()
        seen: set[str] = set()
        for name in water:
            if name not in seen:
                sea = flood([name], ways)
                seen.update(sea)
                largest = max(largest, sea, key=len)
        return {name: body for name, body in water.items() if name in largest}

    def _water_in(self, name: str) -> BaseGeometry | None:
        cell = self.cells[name]
        if name not in self.ashore:
            return cell
        open_water = cell.difference(self.ashore[name])
        if self._dredged.intersects(cell):
            channel = self._dredged.intersection(cell)
            return shapely.union_all(
                [body for body in polygons(open_water.union(channel)) if body.intersects(channel)]
            )
        largest = max(polygons(open_water), key=lambda body: body.area, default=None)
        return largest if largest and largest.area >= _LEAST_WATER * self._area else None

    def _meet(self, parts: Mapping[str, BaseGeometry], one: str, other: str) -> bool:
        whole = parts[one] is self.cells[one] and parts[other] is self.cells[other]
        return whole or parts[one].distance(parts[other]) < _TOUCHING

    def land_share(self, name: str) -> float:
        return self.ashore[name].area / self._area if name in self.ashore else 0

    @cached_property
    def coast(self) -> list[str]:
        """The hexes that ships can enter and that have land."""
        return [name for name in self.water if self.land_share(name) >= _LEAST_LAND]

    def _parted(self, parts: Mapping[str, BaseGeometry]) -> list[tuple[str, str]]:
        return [
            (one, other)
            for one in sorted(parts, key=hex_position)
            for other in self.grid.neighbours(one)
            if other in parts
            and hex_position(one) < hex_position(other)
            and not self._meet(parts, one, other)
        ]

    @cached_property
    def isthmuses(self) -> list[tuple[str, str]]:
        """Neighbouring hexes whose waters do not meet."""
        return self._parted(self.water)

    def crossings(self, line: Sequence[tuple[float, float]]) -> list[tuple[str, str]]:
        """Neighbouring hexes of water that lie on opposite sides of a line of longitude and latitude."""
        drawn = shapely.LineString([self.frame.point(*spot) for spot in line])
        near = [name for name in self.water if self.cells[name].distance(drawn) < self.grid.radius]
        return [
            (one, other)
            for one, other in combinations(near, 2)
            if other in self.grid.neighbours(one)
            and drawn.intersects(shapely.LineString([self.grid.centre(one), self.grid.centre(other)]))
        ]

    def sounds(self, among: Iterable[str]) -> list[tuple[str, str]]:
        """Neighbouring hexes whose largest pieces of land do not meet."""
        islet = {name: self.cells[name].centroid for name in among}
        return self._parted(
            {
                name: max(polygons(self.ashore.get(name, spot)), key=lambda part: part.area, default=spot)
                for name, spot in islet.items()
            }
        )

    def nearest(self, longitude: float, latitude: float, among: Collection[str]) -> str:
        """The nearest of some hexes, no more than one hex from a place. Nothing, if there is none."""
        if not self.holds(longitude, latitude):
            return ""
        spot = self.frame.point(longitude, latitude)
        near = (name for name in sorted(self.grid.within(self.grid.at(*spot), 1)) if name in among)
        return min(near, key=lambda name: math.dist(self.grid.centre(name), spot), default="")

    def holds(self, longitude: float, latitude: float) -> bool:
        return bool(self.frame.outline.contains(shapely.Point(self.frame.point(longitude, latitude))))

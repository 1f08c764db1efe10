"""A rectangle of hexes laid on the earth by a projection."""

import math
from functools import cached_property

import numpy as np
import pyproj
import shapely
from numpy.typing import ArrayLike, NDArray
from shapely.geometry.base import BaseGeometry

from flagplot.geography import HexGrid
from flagplot.maps.box import Box
from flagplot.maps.coastlines import land, polygons

Points = NDArray[np.float64]

METRES_A_MILE = 1609.344
# In degrees. Past these a projection from one point stretches the edges too much.
_WIDEST, _TALLEST = 120, 90
_MERCATOR_LIMIT = 75


def projection_for(box: Box) -> str:
    """A PROJ string that keeps shapes, and is true to scale in the middle of a box."""
    longitude, latitude = box.centre
    if (box.width <= _WIDEST and box.north - box.south <= _TALLEST) or abs(latitude) >= _MERCATOR_LIMIT:
        return f"+proj=stere +lat_0={latitude:g} +lon_0={longitude:g} +ellps=WGS84"
    kind = "merc" if max(box.north, -box.south) <= _MERCATOR_LIMIT else "eqc"
    return f"+proj={kind} +lat_ts={latitude:g} +lon_0={longitude:g} +over +ellps=WGS84"


def _lattice(west: float, south: float, east: float, north: float) -> Points:
    return np.reshape(np.meshgrid(np.linspace(west, east, 41), np.linspace(south, north, 41)), (2, -1))


class Frame:
    """`corner` is the north-west corner in the projection's metres. Chart units run east and south of it."""

    def __init__(self, projection: str, corner: tuple[float, float], grid: HexGrid, miles_a_hex: int) -> None:
        self.projection, self.corner, self.grid, self.miles_a_hex = projection, corner, grid, miles_a_hex
        self._proj = pyproj.Proj(projection)
        self._scale = np.array([1, -1]) * miles_a_hex * METRES_A_MILE / (grid.radius * math.sqrt(3))

    @classmethod
    def around(cls, box: Box, miles_a_hex: int) -> "Frame":
        """The smallest frame that holds a box."""
        projection = projection_for(box)
        east, north = pyproj.Proj(projection)(*_lattice(*box.bounds))
        across = miles_a_hex * METRES_A_MILE
        columns = math.ceil(np.ptp(east) / (across * math.sqrt(3) / 2))
        grid = HexGrid(max(1, columns), max(1, math.ceil(np.ptp(north) / across)))
        return cls(projection, (round(east.min()), round(north.max())), grid, miles_a_hex)

    def project(self, degrees: ArrayLike) -> Points:
        """Rows of longitude and latitude, in chart units."""
        longitudes, latitudes = np.reshape(degrees, (-1, 2)).T
        points: Points = (np.column_stack(self._proj(longitudes, latitudes)) - self.corner) / self._scale
        return points

    def degrees(self, points: ArrayLike) -> Points:
        metres = np.reshape(points, (-1, 2)) * self._scale + self.corner
        return np.column_stack(self._proj(metres[:, 0], metres[:, 1], inverse=True))

    def point(self, longitude: float, latitude: float) -> tuple[float, float]:
        """One place in chart units, whichever way round the earth its longitude is counted."""
        middle = self.surroundings.centre[0]
        [[x, y]] = self.project([middle + (longitude - middle + 180) % 360 - 180, latitude]).tolist()
        return x, y

    def charted(self, shape: BaseGeometry) -> BaseGeometry:
        """A shape in longitude and latitude, in chart units."""
        return shapely.make_valid(shapely.transform(shape.segmentize(0.5), self.project))

    @cached_property
    def outline(self) -> shapely.Polygon:
        return shapely.box(0, 0, *self.grid.size)

    @cached_property
    def surroundings(self) -> Box:
        """A box that holds the whole frame. Its longitudes may run past 180°."""
        [[middle, _]] = self.degrees(np.divide(self.grid.size, 2))
        spots = self.degrees(_lattice(*self.outline.bounds).T)
        longitudes, latitudes = spots[np.isfinite(spots).all(axis=1)].T
        if "+over" not in self.projection:
            longitudes = middle + (longitudes - middle + 180) % 360 - 180
        south, north = max(-90, latitudes.min() - 1), min(90, latitudes.max() + 1)
        if "+over" not in self.projection and np.ptp(longitudes) > 300:  # The frame holds a pole.
            return Box(
                middle - 180, *((south, middle + 180, 90) if north > -south else (-90, middle + 180, north))
            )
        return Box(longitudes.min() - 1, south, longitudes.max() + 1, north)

    @cached_property
    def land(self) -> BaseGeometry:
        """The frame's land, in chart units."""
        pieces = [piece for part in land(self.surroundings).geoms for piece in polygons(self.charted(part))]
        return shapely.MultiPolygon(polygons(shapely.union_all(pieces).intersection(self.outline)))

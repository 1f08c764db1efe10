"""Latitude and longitude: distances on the globe, and Mercator's projection onto a chart."""

from collections.abc import Sequence
from itertools import pairwise
from math import asin, asinh, atan, atan2, ceil, cos, degrees, radians, sin, sinh, sqrt, tan
from typing import NamedTuple

from flagplot.geography.hexes import Point

# Latitude and longitude, in degrees north and east.
Position = tuple[float, float]


def great_circle(start: Position, end: Position) -> tuple[float, float]:
    """The nautical miles between two positions, and the first bearing in degrees from north.

    >>> [round(each) for each in great_circle((60, 0), (60, -20))]
    [598, 279]
    """
    one, other, across = radians(start[0]), radians(end[0]), radians(end[1] - start[1])
    chord = sqrt(sin((other - one) / 2) ** 2 + cos(one) * cos(other) * sin(across / 2) ** 2)
    bearing = atan2(sin(across) * cos(other), cos(one) * sin(other) - sin(one) * cos(other) * cos(across))
    return 120 * degrees(asin(min(1, chord))), degrees(bearing) % 360


def _northing(latitude: float) -> float:
    return degrees(asinh(tan(radians(latitude))))


class Mercator(NamedTuple):
    """A chart's edges in degrees, and its width in chart units. With `west` over `east` it crosses 180°.

    >>> Mercator(west=170, east=-170, south=0, north=10, width=200).point(10, -175)
    (150.0, 0.0)
    """

    west: float
    east: float
    south: float
    north: float
    width: float

    @property
    def span(self) -> float:
        """Degrees of longitude from edge to edge."""
        return self._easting(self.east)

    @property
    def size(self) -> Point:
        return self.point(self.south, self.east)

    def point(self, latitude: float, longitude: float) -> Point:
        scale = self.width / self.span
        down = _northing(self.north) - _northing(latitude)
        return round(self._easting(longitude) * scale, 1), round(down * scale, 1)

    def position(self, x: float, y: float) -> Position:
        """The latitude and longitude of a point on the chart."""
        scale = self.width / self.span
        latitude = degrees(atan(sinh(radians(_northing(self.north) - y / scale))))
        return latitude, (self.west + x / scale + 180) % 360 - 180

    def holds(self, latitude: float, longitude: float) -> bool:
        return self.south <= latitude <= self.north and 0 <= self._easting(longitude) <= self.span

    def graticule(self) -> list[list[Point]]:
        """Meridians and parallels, at a spacing that suits the chart."""
        step = next((each for each in (2, 5, 10) if self.span / each <= 12), 30)
        meridians = range(ceil(self.west / step) * step, ceil(self.west + self.span), step)
        parallels = range(ceil(self.south / step) * step, ceil(self.north), step)
        return [
            *([self.point(self.north, each), self.point(self.south, each)] for each in meridians),
            *([self.point(each, self.west), self.point(each, self.east)] for each in parallels),
        ]

    def clipped(self, positions: Sequence[Position]) -> list[list[Point]]:
        """The runs of a track that lie on the chart. A leg that goes round the back of it is left out."""
        width, height = self.size
        runs: list[list[Point]] = []
        for start, end in pairwise(positions):
            if abs(self._easting(start[1]) - self._easting(end[1])) > 180:
                continue
            (x, y), (x1, y1) = self.point(*start), self.point(*end)
            dx, dy = x1 - x, y1 - y
            enters, leaves = 0.0, 1.0
            for toward, margin in ((-dx, x), (dx, width - x), (-dy, y), (dy, height - y)):
                if toward < 0:
                    enters = max(enters, margin / toward)
                elif toward > 0:
                    leaves = min(leaves, margin / toward)
                elif margin < 0:
                    leaves = -1.0
            if enters < leaves:
                first, last = ((round(x + dx * at, 1), round(y + dy * at, 1)) for at in (enters, leaves))
                if runs and runs[-1][-1] == first:
                    runs[-1].append(last)
                else:
                    runs.append([first, last])
        return runs

    def _easting(self, longitude: float) -> float:
        beyond_180 = self.west > self.east and longitude < (self.west + self.east) / 2
        return longitude - self.west + (360 if beyond_180 else 0)

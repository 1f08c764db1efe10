"""WarPlan's drawing.json: the simplified coast and the graticule, for the eye alone."""

import json
import math
from collections.abc import Iterable

import numpy as np
import shapely
from shapely import LineString

from flagplot.maps.coastlines import CREDIT, polygons
from flagplot.maps.frames import Frame

# In chart units: the smallest island's area, and the most that a shore is moved to simplify it.
_LEAST_AREA = 20
_FINEST, _COARSEST = 1.2, 3.5
# Every page carries the coast, so it is simplified until it has about this many points.
_POINTS = 12_000


def drawing(frame: Frame, mostly_land: list[str], rose: tuple[float, float] | None) -> str:
    shores = [part for part in polygons(frame.land) if part.area > _LEAST_AREA]
    for tolerance in np.linspace(_FINEST, _COARSEST, 4):
        simple = shapely.simplify([part for part in shores if part.area > 12 * tolerance**2], tolerance)
        if shapely.get_num_coordinates(simple).sum() <= _POINTS:
            break
    rings = [ring for shore in simple for ring in (shore.exterior, *shore.interiors) if ring.length > 20]
    drawn = {
        "credit": CREDIT,
        "rose": _rose(frame, *rose) if rose else None,
        "mostly-land": mostly_land,
        "land": _points(rings),
        "graticule": _points(_graticule(frame)),
    }
    return json.dumps(drawn, separators=(",", ":")).replace("]],", "]],\n") + "\n"


def _rose(frame: Frame, longitude: float, latitude: float) -> list[int]:
    """Where the compass rose goes, and the degrees that north leans there."""
    (x, y), (north_x, north_y) = frame.point(longitude, latitude), frame.point(longitude, latitude + 0.01)
    return [round(x), round(y), round(math.degrees(math.atan2(north_x - x, y - north_y)))]


def _graticule(frame: Frame) -> list[LineString]:
    west, south, east, north = frame.surroundings.bounds
    step = 10 if north - south > 25 else 5
    lines = [
        LineString([(x, south), (x, north)]) for x in range(math.ceil(west), math.ceil(east)) if not x % step
    ]
    lines += [
        LineString([(west, y), (east, y)]) for y in range(math.ceil(south), math.ceil(north)) if not y % step
    ]
    drawn = shapely.get_parts(
        [frame.charted(line).intersection(frame.outline).simplify(0.5) for line in lines]
    )
    return [line for line in drawn if line.length]


def _points(lines: Iterable[LineString]) -> list[list[list[int]]]:
    return [np.rint(line.coords).astype(int).tolist() for line in lines]

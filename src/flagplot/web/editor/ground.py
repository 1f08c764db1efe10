"""What the editor draws on: the world, to choose a sea from, and then the scenario's own map."""

import hashlib
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any

import msgspec
import numpy as np
import shapely

from flagplot.geography import Mercator, Point
from flagplot.maps import Box, detail_for, land, polygons
from flagplot.systems.double_blind.scenario import Map
from flagplot.systems.double_blind.sea import Sea
from flagplot.systems.double_blind.surface import surface_of
from flagplot.web.editor.document import Document

# One chart unit to a degree of longitude. It is three times round, so that any sea is whole on it.
WORLD = Mercator(-540, 540, -85, 85, 1080)
# West, south, east and north.
SEAS = {
    "Adriatic": (11.5, 39, 21, 46),
    "Aegean": (21, 34, 30, 41.5),
    "Arctic convoy route": (-28, 57, 48, 78),
    "Baltic": (9, 53, 31, 66),
    "Black Sea": (26.5, 40.5, 42.5, 47.5),
    "Caribbean": (-92, 7, -58, 28),
    "Central Pacific": (135, -5, -150, 40),
    "English Channel and Biscay": (-14, 42.5, 4, 53),
    "Indian Ocean": (35, -36, 115, 27),
    "Java Sea": (100, -11, 125, 4),
    "Mediterranean": (-9, 30, 37, 46),
    "North Atlantic": (-78, 30, 12, 68),
    "North Sea": (-6, 50, 13, 62),
    "Philippine Sea": (115, 3, 150, 28),
    "Solomons and Coral Sea": (143, -22, 170, -1),
    "South Atlantic": (-72, -57, 22, 0),
    "Yellow Sea and Sea of Japan": (117, 30, 143, 46.5),
}
# A picture is drawn at this width in miles until it is given a scale.
_UNSCALED_MILES = 300
_PIXELS_ACROSS = 3000


class Ground:
    """A map made ready for drawing and checking. `key` changes when its drawing does."""

    def __init__(self, section: bytes) -> None:
        self.key = hashlib.sha256(section).hexdigest()[:16]
        self.map = msgspec.json.decode(section, type=Map)
        self.surface = surface_of(self.map)
        self.sea = Sea(self.map, self.surface)

    @cached_property
    def land(self) -> str:
        return svg_path(self.sea.rings())

    @cached_property
    def miles(self) -> tuple[float, float]:
        """Across the middle of the map, and down it."""
        width, height = self.surface.size
        middle = width / 2, height / 2
        return self.miles_between(middle, (middle[0] + 1, middle[1])) * width, self.miles_between(
            (0, 0), (0, height)
        )

    def miles_between(self, one: Point, other: Point) -> float:
        return self.surface.miles(self.surface.position(one), self.surface.position(other))

    def water_at(self, point: Point) -> int:
        """Which of the map's separate seas a point is in, or nearest to."""
        return int(shapely.distance(shapely.get_parts(self.sea.open_water), shapely.Point(point)).argmin())

    def inside(self, point: Point) -> Point:
        width, height = self.surface.size
        return min(max(point[0], 0), width), min(max(point[1], 0), height)


_ground = lru_cache(maxsize=4)(Ground)


def has_scale(picture: dict[str, Any]) -> bool:
    miles = picture.get("miles-across")
    return isinstance(miles, int | float) and 5 <= miles <= 25_000


def ground_of(document: Document) -> Ground | None:
    section = document.data["map"]
    if picture := section.get("picture"):
        miles = picture["miles-across"] if has_scale(picture) else _UNSCALED_MILES
        section = section | {"picture": picture | {"file": "", "miles-across": miles}}
    return _ground(msgspec.json.encode(section)) if picture or section.get("box") else None


def svg_path(rings: Iterable[Iterable[Point]], places: int = 1) -> str:
    return "".join("M" + " ".join(f"{x:.{places}f},{y:.{places}f}" for x, y in ring) + "z" for ring in rings)


def world_points(degrees: Any) -> Any:
    """Rows of longitude and latitude on the world's chart, more finely than `WORLD.point` gives them."""
    longitudes, latitudes = np.reshape(degrees, (-1, 2)).T
    northings = np.degrees(np.arcsinh(np.tan(np.radians([WORLD.north, *latitudes]))))
    return np.column_stack([longitudes - WORLD.west, northings[0] - northings[1:]])


def box_between(one: Point, other: Point) -> Box:
    """The box with these corners on the world's chart. Its longitudes may run past 180°."""
    width, height = WORLD.size
    left, right = sorted(min(max(x, 0), width) for x, _ in (one, other))
    top, bottom = sorted(min(max(y, 0), height) for _, y in (one, other))
    return Box(left + WORLD.west, WORLD.position(0, bottom)[0], right + WORLD.west, WORLD.position(0, top)[0])


@lru_cache(maxsize=8)
def world_land(box: Box) -> str:
    """The land in a box, as finely as a screen can show it."""
    shape = shapely.transform(land(box, detail_for(box)), world_points)
    rings = shapely.get_rings(polygons(shape.simplify(box.width / _PIXELS_ACROSS, preserve_topology=False)))
    return svg_path((shapely.get_coordinates(ring).tolist() for ring in rings), 1 if box.width > 300 else 3)

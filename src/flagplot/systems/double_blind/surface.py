"""Positions and distances, on the globe or on a flat picture (DB1)."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from math import asin, atan2, ceil, copysign, cos, degrees, hypot, inf, radians, sin

from flagplot.geography import Mercator, Point, Position, great_circle
from flagplot.systems.double_blind.scenario import Box, Map, Picture

_CHART_WIDTH = 6000
_NUMBER = r"\d{1,5}(?:[.,]\d{1,15})?"
_SECONDS = rf"\s*['′’]\s*({_NUMBER})\s*(?:[\"″”]|'')"
_ANGLE = rf"({_NUMBER})(?:(?:\s*[°º˚:-]\s*|\s+)({_NUMBER})(?:{_SECONDS})?)?\s*[°º˚'′’]?"
_NORTH, _EAST = r"([NS])(?:orth|outh)?", r"([EW])(?:ast|est)?"
_END = r"(?=\s*(?:[,;)]|then|\.?$))"
_LETTERED = re.compile(rf"{_ANGLE}\s*{_NORTH}[\s,/]*{_ANGLE}\s*{_EAST}\b", re.IGNORECASE)
_LETTERS_FIRST = re.compile(rf"{_NORTH}\s*{_ANGLE}[\s,/]*{_EAST}\s*{_ANGLE}{_END}", re.IGNORECASE)
_DECIMAL = r"([-−–]?\d{1,3}(?:\.\d{1,15})?)°?"
_SIGNED = re.compile(rf"{_DECIMAL}(?:\s*,\s*|\s+){_DECIMAL}{_END}")
_PLANAR = re.compile(rf"x\s*({_NUMBER})[\s,/]*y\s*({_NUMBER})", re.IGNORECASE)


def _number(text: str | None) -> float:
    return float((text or "0").replace(",", ".").replace("−", "-").replace("–", "-"))


def _angle(parts: Sequence[str | None]) -> float:
    """Degrees, minutes and seconds, with a letter before or after. Infinite if there are sixty of either."""
    [letter] = (part for part in parts if part and part.isalpha())
    whole, minutes, seconds = (_number(part) for part in parts if part is not letter)
    size = whole + minutes / 60 + seconds / 3600 if max(minutes, seconds) < 60 else inf
    return -size if letter in "SsWw" else size


class Surface(ABC):
    """The map as geometry. Distances are in nautical miles, and bearings in degrees from north."""

    size: Point
    example: str
    # The most chart units to a mile anywhere on the map.
    widest: float

    @abstractmethod
    def leg(self, start: Position, end: Position) -> tuple[float, float]:
        """The distance and the first bearing."""

    @abstractmethod
    def travel(self, start: Position, bearing: float, miles: float) -> Position: ...

    @abstractmethod
    def point(self, at: Position) -> Point: ...

    @abstractmethod
    def position(self, point: Point) -> Position: ...

    @abstractmethod
    def vector(self, at: Position) -> tuple[float, float, float]:
        """A position in space, in miles, where a straight line is nearly the distance."""

    @abstractmethod
    def write(self, at: Position) -> str: ...

    @abstractmethod
    def read(self, text: str) -> tuple[Position, int] | None:
        """The position that a text begins with, and how many characters it takes."""

    def miles(self, start: Position, end: Position) -> float:
        return self.leg(start, end)[0]

    def holds(self, at: Position) -> bool:
        x, y = self.point(at)
        return 0 <= x <= self.size[0] and 0 <= y <= self.size[1]

    def line(self, start: Position, end: Position) -> list[Point]:
        """The shortest track between two positions, as it lies on the chart."""
        return [self.point(start), self.point(end)]

    def sector(self, centre: Position, miles: float, bearing: float = 0, arc: float = 360) -> list[Point]:
        """The outline on the chart of a circle, or of a slice of one."""
        steps = ceil(arc / 5)
        bearings = (bearing + arc * (step / steps - 0.5) for step in range(steps + 1))
        rim = [self.point(self.travel(centre, each, miles)) for each in bearings]
        width, height = self.size
        outline = rim if arc >= 360 else [self.point(centre), *rim]
        return [(min(max(x, 0), width), min(max(y, 0), height)) for x, y in outline]


class Globe(Surface):
    """Positions are latitude and longitude."""

    def __init__(self, box: Box) -> None:
        self.projection = Mercator(box.west, box.east, box.south, box.north, _CHART_WIDTH)
        self.size = self.projection.size
        self._half, self._scale = self.projection.span / 2, _CHART_WIDTH / self.projection.span
        self.middle = box.west + self._half
        self.widest = self._scale / 60 / cos(radians(max(box.north, -box.south)))
        self.example = self.write(self.position((self.size[0] / 2, self.size[1] / 2)))

    def leg(self, start: Position, end: Position) -> tuple[float, float]:
        return great_circle(start, end)

    def travel(self, start: Position, bearing: float, miles: float) -> Position:
        latitude, course, arc = radians(start[0]), radians(bearing), radians(miles / 60)
        north = sin(latitude) * cos(arc) + cos(latitude) * sin(arc) * cos(course)
        east = atan2(sin(course) * sin(arc) * cos(latitude), cos(arc) - sin(latitude) * north)
        return degrees(asin(max(-1, min(north, 1)))), (start[1] + degrees(east) + 180) % 360 - 180

    def point(self, at: Position) -> Point:
        # The longitude nearest the chart's middle, so that what lies just off an edge stays beside it.
        east = (at[1] - self.middle + 180) % 360 - 180 + self._half
        y = self.projection.point(at[0] if -89 < at[0] < 89 else copysign(89, at[0]), 0)[1]
        return round(east * self._scale, 2), y

    def position(self, point: Point) -> Position:
        return self.projection.position(*point)

    def vector(self, at: Position) -> tuple[float, float, float]:
        latitude, longitude, radius = radians(at[0]), radians(at[1]), degrees(60)
        ring = radius * cos(latitude)
        return ring * cos(longitude), ring * sin(longitude), radius * sin(latitude)

    def line(self, start: Position, end: Position) -> list[Point]:
        miles, bearing = self.leg(start, end)
        pieces = ceil(miles / 50)
        between = (self.travel(start, bearing, miles * piece / pieces) for piece in range(1, pieces))
        return [self.point(each) for each in (start, *between, end)]

    def write(self, at: Position) -> str:
        def angle(value: float, letters: str) -> str:
            whole, minutes = divmod(round(abs(value) * 60), 60)
            return f"{whole}°{minutes:02}′{letters[1] if value < 0 else letters[0]}"

        return f"{angle(at[0], 'NS')} {angle(at[1], 'EW')}"

    def read(self, text: str) -> tuple[Position, int] | None:
        if found := _LETTERED.match(text) or _LETTERS_FIRST.match(text):
            latitude, longitude = _angle(found.groups()[:4]), _angle(found.groups()[4:])
        elif found := _SIGNED.match(text):
            latitude, longitude = _number(found[1]), _number(found[2])
        else:
            return None
        return ((latitude, longitude), found.end()) if abs(latitude) <= 90 and abs(longitude) <= 180 else None


class Plane(Surface):
    """Positions are x and y on the picture."""

    def __init__(self, picture: Picture) -> None:
        self.size = picture.width, picture.height
        self.widest = picture.width / picture.miles_across
        self.example = f"x{picture.width // 2} y{picture.height // 2}"

    def leg(self, start: Position, end: Position) -> tuple[float, float]:
        east, north = end[0] - start[0], start[1] - end[1]
        return hypot(east, north) / self.widest, degrees(atan2(east, north)) % 360

    def travel(self, start: Position, bearing: float, miles: float) -> Position:
        far = miles * self.widest
        return start[0] + far * sin(radians(bearing)), start[1] - far * cos(radians(bearing))

    def point(self, at: Position) -> Point:
        return round(at[0], 2), round(at[1], 2)

    def position(self, point: Point) -> Position:
        return point

    def vector(self, at: Position) -> tuple[float, float, float]:
        return at[0] / self.widest, at[1] / self.widest, 0

    def write(self, at: Position) -> str:
        return f"x{round(at[0], 1):g} y{round(at[1], 1):g}"

    def read(self, text: str) -> tuple[Position, int] | None:
        found = _PLANAR.match(text)
        return ((_number(found[1]), _number(found[2])), found.end()) if found else None


def surface_of(chart: Map) -> Surface:
    if chart.picture:
        return Plane(chart.picture)
    assert chart.box
    return Globe(chart.box)

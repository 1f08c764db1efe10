"""Where things are on a backdrop."""

import math
import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from flagplot.display.charts import Area, Backdrop, Shade, Spot
from flagplot.geography.hexes import Point
from flagplot.render.shapes import Rings, hex_outline, in_lengths
from flagplot.render.svg import trace


class Window(NamedTuple):
    """The part of a chart that is in view."""

    x: float
    y: float
    width: float
    height: float


class MapLayout:
    def __init__(self, backdrop: Backdrop) -> None:
        self.backdrop = backdrop
        self.grid = backdrop.grid
        self.width, self.height = backdrop.size
        self.extent = max(backdrop.size)
        # The size of a feature of the ground, such as a hill.
        self.grain = self.grid.radius if self.grid else self.extent / 110
        # Keeps ids apart where a page has several charts.
        self.prefix = f"c{zlib.crc32(ascii((backdrop.title, backdrop.size)).encode()):x}"
        self._precision = 10 ** max(1, math.ceil(math.log10(8000 / self.extent)))

    def is_hex(self, spot: Spot) -> bool:
        return isinstance(spot, str) and self.grid is not None and spot in self.grid

    def point(self, spot: Spot) -> Point | None:
        """Where a spot is, or None if it is not on this backdrop."""
        if not isinstance(spot, str):
            return spot[0], spot[1]
        if place := self.backdrop.places.get(spot):
            return place.at[0], place.at[1]
        return self.grid.centre(spot) if self.grid and spot in self.grid else None

    def points(self, spots: Iterable[Spot]) -> list[Point]:
        return [point for spot in spots if (point := self.point(spot))]

    def rings(self, mark: Area | Shade) -> Rings:
        if isinstance(mark, Area):
            return mark.rings
        places = self.backdrop.places
        outlined = dict.fromkeys(name for name in mark.places if name in places and places[name].outline)
        hexes = [name for name in mark.places if name not in outlined and self.is_hex(name)]
        rings = [ring for name in outlined for ring in places[name].outline]
        return [*rings, *hex_outline(self.grid, hexes)] if self.grid else rings

    def trace(self, lines: Rings, *, closed: bool = True) -> str:
        return trace(lines, self._precision, closed=closed)

    def lengths(self, rings: Rings) -> list[str]:
        """The rings' outlines as several short paths, of which a browser paints only those in view."""
        return [self.trace(lines, closed=False) for lines in in_lengths(rings, self.extent / 14)]

    def window(self, focus: Sequence[Spot]) -> Window:
        """The spots with room round them, or the whole chart."""
        points = self.points(focus)
        if not points:
            return Window(0, 0, self.width, self.height)
        xs, ys = zip(*points, strict=True)
        room = self.grain * (8 if self.grid else 16)
        width, height = (max(xs) - min(xs)) * 1.1 + room, (max(ys) - min(ys)) * 1.1 + room
        width, height = min(self.width, max(width, height)), min(self.height, max(height, width / 2))
        x = min(max((min(xs) + max(xs) - width) / 2, 0), self.width - width)
        y = min(max((min(ys) + max(ys) - height) / 2, 0), self.height - height)
        return Window(x, y, width, height)

"""Marks sorted into what lies flat on the chart and what is pinned on it."""

import math
from collections.abc import Iterable

from flagplot.display.charts import Area, Counter, Fill, Label, Line, Mark, Ring, Route, Shade, Stroke, Symbol
from flagplot.geography.hexes import Point
from flagplot.render.counters import counter_pin
from flagplot.render.decorations import compass_rose, land
from flagplot.render.fills import Hatching, line, pen_colour, region
from flagplot.render.lettering import FACES, ems, words
from flagplot.render.map_layout import MapLayout
from flagplot.render.pins import Box, Pin, clear_of_cut
from flagplot.render.shapes import Rings, eased, hex_outline, midpoint
from flagplot.render.sides import Look, Sides, look_of
from flagplot.render.svg import INK, PAPER, SEPIA, WHITE, Attribute, path, tag, text
from flagplot.render.symbols import TERRAIN, symbol_pin, terrain

# Tracks that cross hexes without being tied to their centres, as a railway is.
_AT_LARGE = ("lane", "passage", "track", "route", "move")
# The size of a hex's name, in hex radii.
_HEX_LETTERS = 0.33
_PIN_ORDER = ("label", "symbol", "counter", "arrow")


class Drawing:
    """Some marks, drawn. Those that name a place which is not on the chart are left out.

    The names of hexes are moved off the cuts between tiles, if there is a `tile`.
    """

    def __init__(
        self,
        marks: Iterable[Mark],
        layout: MapLayout,
        sides: Sides,
        hatching: Hatching,
        tile: Point | None = None,
    ) -> None:
        self.regions: list[str] = []
        self.pins: list[Pin] = []
        self._layout, self._hatching, self._tile = layout, hatching, tile
        self._terrain: list[str] = []
        self._hex_names: list[str] = []
        self._named_hexes: list[list[Point]] = []
        # Where the hexes' names are written, for other names to keep clear of.
        self.lettered: list[Box] = []
        # Lines of one kind are one path, so that railways join cleanly and the page stays small.
        self._lines: dict[tuple[Stroke, Look], list[list[Point]]] = {}
        for mark in marks:
            self._add(mark, look_of("" if isinstance(mark, Label) else mark.side, sides))
        self.pins.sort(key=lambda pin: _PIN_ORDER.index(pin.kind))
        self.linework = "".join(self._terrain) + "".join(
            line(layout.trace(lines, closed=False), stroke, look)
            for (stroke, look), lines in self._lines.items()
        )
        if self._hex_names:
            edges = path(
                layout.trace(self._named_hexes), fill="none", stroke=SEPIA, stroke_width=0.02 * layout.grain
            )
            self.linework = tag("g", edges, opacity=0.7) + self.linework
            size = round(_HEX_LETTERS * layout.grain, 2)
            halo: dict[str, Attribute] = {"stroke": PAPER, "stroke_width": size / 5, "paint_order": "stroke"}
            self.linework += tag(
                "g", *self._hex_names, font_size=size, text_anchor="middle", fill=INK, **halo
            )

    @property
    def flat(self) -> str:
        return "".join(self.regions) + self.linework

    def _add(self, mark: Mark, look: Look) -> None:
        layout = self._layout
        if isinstance(mark, Area | Shade):
            self._region(layout.rings(mark), mark.fill, look)
        elif isinstance(mark, Line | Route):
            self._line(mark, look)
        elif (at := layout.point(mark.at)) is None:
            return
        elif isinstance(mark, Ring):
            self._region(self._range(at, mark.radius), mark.fill, look)
        elif isinstance(mark, Counter):
            self.pins.append(counter_pin(mark, at, look, in_hex=layout.is_hex(mark.at)))
        elif isinstance(mark, Label) and mark.kind == "hex":
            self._name_hex(at, mark.text)
        elif isinstance(mark, Label):
            self._label(at, mark.text, mark.kind)
        else:
            self._symbol(mark, at, look)

    def _name_hex(self, at: Point, name: str) -> None:
        """A hex that is named is also outlined firmly, since it is meant to be counted and played on."""
        grain, grid = self._layout.grain, self._layout.grid
        x, y, half = at[0], at[1] - 0.5 * grain, _HEX_LETTERS * grain * ems(name) / 2
        high = 0.7 * _HEX_LETTERS * grain
        if tile := self._tile:
            x += clear_of_cut(x, 2 * half, tile[0], 0.1 * grain)
            y += clear_of_cut(y - high / 2, high, tile[1], 0.05 * grain)
        self._hex_names.append(tag("text", text(name), x=round(x, 1), y=round(y, 1)))
        self.lettered.append((x - half, y - high, x + half, y))
        if grid:
            self._named_hexes.append(grid.corners(grid.at(*at)))

    def _region(self, rings: Rings, fill: Fill, look: Look) -> None:
        if not rings:
            return
        if fill == "land":
            self.regions.append(land(self._layout, rings))
        else:
            self.regions.append(region(self._layout.trace(rings), fill, look, self._hatching))

    def _range(self, at: Point, radius: float) -> Rings:
        grid = self._layout.grid
        if grid is None:
            turns = [math.tau * step / 120 for step in range(120)]
            return [[(at[0] + radius * math.cos(turn), at[1] + radius * math.sin(turn)) for turn in turns]]
        return hex_outline(grid, grid.within(grid.at(*at), int(radius)))

    def _label(self, at: Point, name: str, kind: str) -> None:
        if lettered := words(name, kind):
            self.pins.append(Pin("label", at, words=lettered, rank=FACES[kind].rank))

    def _symbol(self, symbol: Symbol, at: Point, look: Look) -> None:
        if symbol.kind == "rose":
            self._terrain.append(compass_rose(at, self._layout.extent / 17, symbol.heading))
        elif symbol.kind in TERRAIN:
            self._terrain.append(terrain(symbol.kind, at, self._layout.grain))
            self._label(at, symbol.label, "note")
        else:
            self.pins.append(symbol_pin(symbol, at, look))

    def _line(self, mark: Line | Route, look: Look) -> None:
        points = self._layout.points(mark.through)
        if len(points) < len(mark.through) or not points:
            return
        if mark.stroke in _AT_LARGE and len(points) > 3 and all(map(self._layout.is_hex, mark.through)):
            points = eased(points, 2 * self._layout.grain)
        self._lines.setdefault((mark.stroke, look), []).append(points)
        end = points[-1]
        before = next((point for point in reversed(points) if point != end), None)
        if isinstance(mark, Line) or before is None:
            self._label(midpoint(points), mark.label, "river" if mark.stroke == "river" else "note")
            return
        bearing = round(math.degrees(math.atan2(end[0] - before[0], before[1] - end[1])))
        head = path(
            "M0-3l9 15-9-3-9 3z" if mark.stroke == "attack" else "M0-3l6.5 15-6.5-3.5-6.5 3.5z",
            fill=pen_colour(mark.stroke, look),
            stroke=WHITE,
            stroke_width=2,
            paint_order="stroke",
        )
        body = tag("g", head, transform=f"rotate({bearing})")
        label = words(mark.label, "course")
        course = {"data_bearing": bearing, "data_leg": math.dist(before, end)}
        self.pins.append(Pin("arrow", end, body, 8, label, FACES["course"].rank, course))

"""A backdrop, drawn once and kept."""

import threading

import msgspec

from flagplot.display.charts import Area, Backdrop, Shade, Symbol
from flagplot.render.decorations import compass_rose, hex_pattern, open_water, shoals
from flagplot.render.drawing import Drawing
from flagplot.render.fills import Hatching
from flagplot.render.map_layout import MapLayout
from flagplot.render.pictures import image
from flagplot.render.sides import Sides
from flagplot.render.svg import SEA, box, numbers, path, tag

_KEPT = 24


class Ground:
    def __init__(self, backdrop: Backdrop, sides: Sides) -> None:
        self.layout = layout = MapLayout(backdrop)
        self._hatching = Hatching(f"{layout.prefix}-ground")
        drawing = Drawing(backdrop.marks, layout, sides, self._hatching)
        self.pins = drawing.pins
        lands = [
            layout.rings(mark)
            for mark in backdrop.marks
            if isinstance(mark, Area | Shade) and mark.fill == "land"
        ]
        hexes = ""
        if grid := backdrop.grid:
            hexes = box(0, 0, *grid.size) if backdrop.hexes_at_sea else "".join(map(layout.trace, lands))
        taken = [pin.at for pin in self.pins] + [place.at for place in backdrop.places.values()]
        has_rose = any(isinstance(mark, Symbol) and mark.kind == "rose" for mark in backdrop.marks)
        water = None if has_rose or backdrop.picture else open_water(layout, lands, taken)
        self._flat = "".join(
            (
                path(box(0, 0, *backdrop.size), class_="sea", fill=SEA),
                image(backdrop),
                shoals(layout, lands),
                compass_rose(*water) if water else "",
                *drawing.regions,
                path(hexes, fill=f"url(#{layout.prefix}-hexes)") if hexes else "",
                drawing.linework,
            )
        )
        self._places = msgspec.json.encode(
            {
                key: (*place.at, place.name, layout.trace(place.outline))
                for key, place in backdrop.places.items()
            }
        ).decode()

    def markup(self, scale: float) -> str:
        layout, grid = self.layout, self.layout.grid
        hexes = hex_pattern(grid, f"{layout.prefix}-hexes", scale) if grid else ""
        return tag(
            "g",
            tag("defs", hexes, self._hatching.definitions(scale)),
            self._flat,
            data_part="ground",
            data_size=numbers(layout.width, layout.height),
            data_grid=f"{grid.columns} {grid.rows} {grid.radius!r}" if grid else None,
            data_hexes_at_sea="" if layout.backdrop.hexes_at_sea else None,
            data_places=self._places,
            data_mercator=" ".join(map(str, projection))
            if (projection := layout.backdrop.projection)
            else None,
            data_miles_a_unit=str(miles) if (miles := layout.backdrop.miles_a_unit) else None,
        )


_grounds: dict[tuple[int, tuple[str, ...]], Ground] = {}
_lock = threading.Lock()


def ground_of(backdrop: Backdrop, sides: Sides) -> Ground:
    """Backdrops cannot be hashed. A kept ground holds its backdrop, so that no other can take its id."""
    key = id(backdrop), tuple(sides)
    with _lock:
        ground = _grounds.pop(key) if key in _grounds else Ground(backdrop, sides)
        _grounds[key] = ground
        if len(_grounds) > _KEPT:
            del _grounds[next(iter(_grounds))]
        return ground

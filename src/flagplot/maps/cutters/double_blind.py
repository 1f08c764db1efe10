"""A double-blind map on a real coast, and a first scenario for it."""

import json
from pathlib import Path
from string import Template
from typing import Any

import shapely

from flagplot.kernel import FlagplotError
from flagplot.maps.box import Box
from flagplot.maps.coastlines import CREDIT, detail_for, land, polygons
from flagplot.systems.double_blind import scenario
from flagplot.systems.double_blind.sea import Sea
from flagplot.systems.double_blind.surface import Globe

_TEMPLATES = Path(__file__).with_name("double_blind_templates")
# The coast is simplified to a part in so many of the box, and further if it is too fine to route round.
_PARTS, _MOST_POINTS = 2000, 4000
_FURTHEST_APART, _KNOTS = 600, 15


def coast(box: Box) -> dict[str, Any]:
    """A scenario's `map` section, as plain data."""
    if max(box.north, -box.south) > 85 or box.width > 350 or min(box.width, box.north - box.south) < 0.1:
        raise FlagplotError(
            "A double-blind map is 0.1° to 350° wide, and lies between 85° south and 85° north."
        )
    tolerance = max(box.width, box.north - box.south) / _PARTS
    whole = land(box, detail_for(box))
    while shapely.get_num_coordinates(shape := whole.simplify(tolerance)) > _MOST_POINTS:
        tolerance *= 1.3
        whole = shapely.MultiPolygon([part for part in polygons(whole) if part.area > tolerance**2])

    def outline(ring: Any) -> list[list[float]]:
        return [[round(y, 3), round(x - 360 if x > 180 else x, 3)] for x, y in ring.coords[:-1]]

    parts = polygons(shape)
    return {
        "box": {"west": box.west, "south": box.south, "east": box.east, "north": box.north},
        "credit": CREDIT,
        "land": [outline(part.exterior) for part in parts],
        "water": [outline(ring) for part in parts for ring in part.interiors],
    }


def map_file(section: dict[str, Any]) -> str:
    """The section as JSON, an outline to a line."""
    return json.dumps(section, separators=(",", ":")).replace("]],", "]],\n") + "\n"


def start(box: Box, miles_a_hex: int | None) -> dict[str, str]:
    """Two even sides, with ports on the largest sea and a prize between them."""
    if miles_a_hex is not None:
        raise FlagplotError("A double-blind map has no hexes. Leave out --miles-a-hex.")
    section = coast(box)
    edges = scenario.Box(box.west, box.south, box.east, box.north)
    globe = Globe(edges)
    sea = Sea(scenario.Map(edges, None, section["land"], section["water"]), globe)
    # Well off the shore, so that a position written to the nearest minute is still at sea.
    waters = polygons(sea.open_water.buffer(-1.5 * globe.widest))
    if not waters:
        raise FlagplotError("The sea in that box is too narrow for a game. Take in more of it.")
    water = max(waters, key=lambda each: each.area)
    middle = globe.position(shapely.maximum_inscribed_circle(water).coords[0])
    edge = [globe.position(point) for point in shapely.get_coordinates(water.segmentize(40)).tolist()]
    wanted = min(_FURTHEST_APART / 2, 0.6 * max(globe.miles(middle, at) for at in edge))
    ring = sorted(edge, key=lambda at: abs(globe.miles(middle, at) - wanted))[: max(2, len(edge) // 4)]
    blue, red = ring[0], max(ring, key=lambda at: globe.miles(ring[0], at))
    if globe.miles(middle, red) > _FURTHEST_APART:
        # The middle of an ocean is beyond the ships' fuel, so the war is fought along one shore.
        red = min(edge, key=lambda at: abs(globe.miles(blue, at) - _FURTHEST_APART))
        apart, bearing = globe.leg(blue, red)
        halfway = shapely.Point(globe.point(globe.travel(blue, bearing, apart / 2)))
        middle = globe.position(shapely.shortest_line(water, halfway).coords[0])
    miles = max(globe.miles(middle, at) for at in (blue, red))
    blanks = {
        "blue": globe.write(blue),
        "red": globe.write(red),
        "middle": globe.write(middle),
        # In a wider area than this, two squadrons may both lie and never meet.
        "radius": min(60, max(3, round(miles / 5))),
        "last": min(30, 4 + round(2 * miles / _KNOTS / 24)),
    }
    written = {
        path.name: Template(path.read_text(encoding="utf-8")).substitute(
            blanks | {"last": f"{blanks['last']:02}"}
        )
        for path in sorted(_TEMPLATES.iterdir())
    }
    return written | {"map.json": map_file(section)}

"""Changes made on the chart: the map itself, and what is placed on it. Points are in chart units."""

from typing import Any

import shapely

from flagplot.geography import Point
from flagplot.kernel import FlagplotError, KeyPath, counted
from flagplot.maps import Box, polygons
from flagplot.maps.cutters.double_blind import coast
from flagplot.systems.double_blind.surface import Globe
from flagplot.web.editor.document import PLACES, Document, OutOfDate, Row
from flagplot.web.editor.edits import set_value
from flagplot.web.editor.ground import Ground, ground_of

NOUNS = {
    "ports": "Port",
    "airfields": "Airfield",
    "areas": "Area",
    "minefields": "Minefield",
    "watchers": "Coast watchers",
}
# The column that holds the size in miles of each thing that is drawn as a circle.
RADII = {"areas": "radius", "minefields": "radius", "watchers": "range"}
_MOST_STRIPS = 12_000
_EDGE = 0.012
_LARGEST = {"radius": 2000, "range": 200}


def _ground(document: Document) -> Ground:
    if ground := ground_of(document):
        return ground
    raise FlagplotError("Choose the map first.")


def set_box(document: Document, box: Box) -> str:
    """Cut the coast in a box, whose longitudes may run past 180°."""
    if box.width > 350:
        raise FlagplotError("That box goes right round the world. A map may be 350° wide at most.")
    places = 0 if box.width > 40 else 1 if box.width > 4 else 2
    west, east = (edge if abs(edge) <= 180 else (edge + 180) % 360 - 180 for edge in (box.west, box.east))
    edges = [round(edge, places + 1) for edge in (west, box.south, east, box.north)]
    if min(box.width, box.north - box.south) < 0.1:
        raise FlagplotError("That box is too small. It must be at least a tenth of a degree each way.")
    return _replace_map(document, coast(Box(*edges).validated()))


def set_picture(document: Document, key: str, width: int, height: int) -> str:
    if not 50 <= min(width, height) <= max(width, height) <= 8000:
        raise FlagplotError("A picture must be from 50 to 8,000 pixels along each side.")
    return _replace_map(document, {"picture": {"file": key, "width": width, "height": height}, "land": []})


def _replace_map(document: Document, section: dict[str, Any]) -> str:
    """From one box to another, places keep their latitude and longitude. Otherwise they keep to the sheet."""
    old, before = ground_of(document), document.data["map"]
    document.data["map"] = section
    if not old or (old.map.box and "box" in section):
        return ""
    new = _ground(document)
    across, down = (now / was for now, was in zip(new.surface.size, old.surface.size, strict=True))
    if old.map.picture and new.map.picture and abs(across / down - 1) < 0.02:
        # The same shape, and so most likely a better copy of the same map.
        section["picture"] = before["picture"] | section["picture"]
        for kind in ("land", "water"):
            section[kind] = [
                [[round(x * across, 1), round(y * down, 1)] for x, y in ring] for ring in before.get(kind, [])
            ]
    moved = 0
    for table, column in [*((table, "at") for table in PLACES), ("forces", "start")]:
        for row in document.rows(table):
            if found := old.surface.read(row[column]):
                x, y = old.surface.point(found[0])
                row[column] = _written(new, (x * across, y * down))
                moved += 1
    return "What you had placed is in the same part of the new map. See that it is right." if moved else ""


def set_scale(document: Document, ends: list[Point], miles: float) -> None:
    """Scale a picture by a line on it of so many miles."""
    picture = document.at(("map", "picture"))
    (x, y), (to_x, to_y) = ends
    if (length := abs(complex(to_x - x, to_y - y))) < 1:
        raise FlagplotError("That line is too short to measure by. Draw a longer one.")
    picture["miles-across"] = round(miles * picture["width"] / length, 1)


def _position(ground: Ground, point: Point) -> list[float]:
    """An outline's corner. One near an edge goes on it, lest ships slip behind the land."""
    near = _EDGE * max(ground.surface.size)
    x, y = (
        0 if at < near else most if at > most - near else at
        for at, most in zip(point, ground.surface.size, strict=True)
    )
    places = 3 if isinstance(ground.surface, Globe) else 1
    return [round(each, places) for each in ground.surface.position((x, y))]


def _written(ground: Ground, point: Point) -> str:
    return ground.surface.write(ground.surface.position(ground.inside(point)))


def add_outline(document: Document, kind: str, points: list[Point]) -> KeyPath:
    ground = _ground(document)
    ring = [list(at) for at in dict.fromkeys(tuple(_position(ground, point)) for point in points)]
    if kind not in ("land", "water") or len(ring) < 3:
        raise FlagplotError("An outline needs three points or more.")
    rings = document.data["map"].setdefault(kind, [])
    rings.append(ring)
    return "map", kind, len(rings) - 1


def set_land(document: Document, corners: list[Point]) -> str:
    """Outline a picture's land afresh, from two corners of each thin strip of it."""
    ground = _ground(document)
    if not ground.map.picture or len(corners) > 2 * _MOST_STRIPS:
        raise FlagplotError("The colours of this picture are too mixed to follow. Outline its land by hand.")
    cell = max(ground.surface.size) / 400
    strips = [shapely.box(*one, *other) for one, other in zip(corners[::2], corners[1::2], strict=False)]
    shape = shapely.union_all(strips, grid_size=cell / 100)
    # Swelling and shrinking takes out the lines and specks that are thinner than a few cells.
    for cells in (1.1, -2.2, 1.1):
        shape = shape.buffer(cells * cell, join_style="mitre", mitre_limit=2)
    parts = [part for part in polygons(shape.simplify(1.2 * cell)) if part.area > 12 * cell**2]
    if not parts:
        raise FlagplotError("No land was found. Click the sea first, and then the land.")
    lakes = [ring for part in parts for ring in part.interiors if shapely.Polygon(ring).area > 600 * cell**2]
    for kind, rings in (("land", [part.exterior for part in parts]), ("water", lakes)):
        document.data["map"][kind] = [
            [_position(ground, point) for point in ring.coords[:-1]] for ring in rings
        ]
    return f"Found {counted(len(parts), 'piece')} of land. Click one to move its corners or remove it."


def place(document: Document, table: str, points: list[Point], side: str) -> KeyPath:
    """A new place at the first point. A second gives the edge of its circle."""
    ground = _ground(document)
    if table not in NOUNS:
        raise OutOfDate
    if ground.inside(points[0]) != points[0]:
        raise FlagplotError("That is off the map.")
    row: Row = {"name": document.spare_name(NOUNS[table], *PLACES), "at": _written(ground, points[0])}
    if table != "areas":
        row["side"] = (document.named("sides", side) or document.rows("sides")[0])["name"]
    if table == "airfields":
        row |= {"search-aircraft": 6, "air-range": 300}
    elif table in RADII:
        usual = max(2, min(ground.miles) / (12 if table == "areas" else 40))
        row[RADII[table]] = 20 if table == "watchers" else round(usual, -1 if usual > 20 else 0) // 1
    document.rows(table).append(row)
    path = table, len(document.rows(table)) - 1
    if table in RADII and points[1:]:
        resize(document, path, points[1])
    return path


def move(document: Document, path: KeyPath, point: Point, onto: KeyPath) -> None:
    """Move a place, a force or an outline's corner. A force dropped `onto` a port or an area starts there."""
    ground, row = _ground(document), document.at(path)
    if path[:2] in (("map", "land"), ("map", "water")) and len(path) == 4:
        row[:] = _position(ground, point)
    elif len(path) != 2 or path[0] not in ("forces", *PLACES):
        raise OutOfDate
    elif path[0] != "forces":
        set_value(document, (*path, "at"), _written(ground, point))
    elif onto[0] in ("ports", "areas") and len(onto) == 2:
        row["start"] = document.at(onto)["name"]
    else:
        row["start"] = _written(ground, point)


def resize(document: Document, path: KeyPath, edge: Point) -> None:
    ground, row = _ground(document), document.at(path)
    if len(path) != 2 or path[0] not in RADII or not (centre := located(document, ground, row["at"])):
        raise OutOfDate
    column, miles = RADII[str(path[0])], ground.miles_between(centre, edge)
    row[column] = min(_LARGEST[column], round(miles) if miles > 5 else max(0.5, round(miles, 1)))


def located(document: Document, ground: Ground, text: str) -> Point | None:
    """Where a place's name or a position is on the chart."""
    rows = (document.named(table, text) for table in PLACES[:3])
    found = ground.surface.read(next((row["at"] for row in rows if row), text).strip())
    return ground.surface.point(found[0]) if found else None

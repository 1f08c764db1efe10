"""Cut the charts of the 1898 scenario from Natural Earth, and measure its legs by sea.

    python tools/cut_1898_charts.py [SCENARIO FOLDER]

It reads stations.csv and the pairs in legs.csv, fills in each leg's miles, and writes charts.json.
Needs the `maps` extra.
"""

import csv
import heapq
import json
import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
import shapely
from coastlines import CREDIT, land, polygons
from pyproj import Geod
from shapely.ops import nearest_points

from flagplot.geography import Mercator

SHIPPED = Path(__file__).parents[1] / "src/flagplot/systems/war_1898/scenarios/1898"
EARTH = Geod(ellps="WGS84")
METRES_A_MILE = 1852
# Tracks keep this far off the shore, in degrees.
OFFING = 0.03

# Title, west, east, south, north, width in chart units, and the scale of coastline to cut from.
SHEETS = {
    "caribbean": ("The Caribbean", -91.5, -59, 9.5, 29, 4000, "10m"),
    "spain": ("Spain and the Canaries", -22, 6.5, 26.5, 45, 3000, "10m"),
    "philippines": ("The Philippines", 115, 126.5, 9.6, 17.6, 2400, "10m"),
    "atlantic": ("The Atlantic", -98, 8, 7, 50, 3600, "50m"),
    "world": ("The oceans", -180, 180, -60, 62, 4400, "110m"),
}
LABELS = {
    "caribbean": [
        ("Cuba", 21.75, -78.7, "country"),
        ("Florida", 27.9, -81.4, "country"),
        ("Hispaniola", 19.05, -70.8, "country"),
        ("Yucatán", 20.0, -88.9, "country"),
        ("Bahamas", 24.3, -76.9, "sea"),
        ("Caribbean Sea", 14.4, -76.0, "ocean"),
        ("Atlantic Ocean", 25.5, -66.5, "ocean"),
        ("Gulf of Mexico", 26.7, -88.0, "ocean"),
    ],
    "spain": [
        ("Spain", 40.2, -3.6, "country"),
        ("Portugal", 39.9, -8.1, "country"),
        ("Morocco", 32.3, -6.0, "country"),
        ("Canary Islands", 27.2, -17.0, "sea"),
        ("Atlantic Ocean", 38.0, -16.5, "ocean"),
        ("Mediterranean", 38.0, 3.5, "sea"),
    ],
    "philippines": [
        ("Luzon", 16.3, 121.1, "country"),
        ("Mindoro", 12.95, 121.1, "country"),
        ("Panay", 11.25, 122.5, "country"),
        ("South China Sea", 15.0, 117.0, "ocean"),
        ("Pacific Ocean", 15.8, 124.5, "ocean"),
        ("Sulu Sea", 10.3, 120.8, "sea"),
    ],
    "atlantic": [
        ("North Atlantic Ocean", 31.0, -46.0, "ocean"),
        ("United States", 37.5, -88.0, "country"),
        ("Africa", 20.0, -5.0, "country"),
    ],
    "world": [
        ("Pacific Ocean", -10.0, -135.0, "ocean"),
        ("Atlantic Ocean", -22.0, -14.0, "ocean"),
        ("Indian Ocean", -20.0, 78.0, "ocean"),
    ],
}
# The rules fix the time of a passage, so its track is only drawn. Latitude comes first.
# fmt: off
PASSAGES = {
    "new-york spain": [(41, -60), (41.5, -40), (39.8, -22)],
    "chesapeake-bay spain": [(37.5, -60), (37, -40), (36, -22)],
    "puerto-rico spain": [(26, -52), (32, -34), (34.5, -20)],
    "cape-verde puerto-rico": [(17.5, -45), (19.1, -62)],
    "canaries cape-verde": [(27.5, -16.4), (22, -20.5)],
    "spain philippines": [
        (35.95, -5.6), (37.6, 4), (37.8, 10.5), (35, 16), (31.4, 32.3), (29.6, 32.5), (27.3, 34.3),
        (20, 38.7), (12.5, 43.4), (12, 45), (13.2, 54), (5.4, 80.5), (6.2, 96.5), (1.2, 103.6), (2, 105.2),
        (8, 110.5),
    ],
    "san-francisco puerto-rico": [
        (32, -121.5), (20, -110), (-5, -86), (-35, -77), (-51, -78), (-57, -68), (-54, -62.5), (-37, -53),
        (-23, -38.5), (-7, -32.5), (2, -42), (14, -57), (19.1, -62),
    ],
    "san-francisco manila": [
        (22.7, -157), (18.5, -179.9), (18.5, 179.9), (15, 145), (19.5, 121.5), (16.5, 119.2), (14.7, 119.8),
    ],
    "san-juan chesapeake-bay": [],
    "san-juan new-york": [],
    "key-west new-york": [(24.5, -80.4), (25.5, -79.8), (28.5, -79.5), (35, -74.8)],
    "key-west chesapeake-bay": [(24.5, -80.4), (25.5, -79.8), (28.5, -79.5), (35, -74.8), (36.7, -75.3)],
    "chesapeake-bay new-york": [(37.3, -75.2), (39.3, -73.9)],
}
# fmt: on


def miles(track):
    longitudes, latitudes = zip(*track, strict=True)
    return EARTH.line_length(longitudes, latitudes) / METRES_A_MILE


def by_sea(start, end, world):
    """The shortest track clear of land: a search over the headlands that can see one another."""
    near = shapely.LineString([start, end]).buffer(2.5).envelope
    coast = shapely.make_valid(shapely.clip_by_rect(world, *near.bounds))
    islands = polygons(coast.buffer(OFFING, quad_segs=1).simplify(OFFING / 2))
    shore = shapely.union_all([shapely.Polygon(island.exterior) for island in islands])
    danger = shore.buffer(-OFFING / 10, join_style="mitre")
    shapely.prepare(danger)

    def afloat(point):
        inside = shore.contains(shapely.Point(point))
        return nearest_points(shore.boundary, shapely.Point(point))[0].coords[0] if inside else point

    headlands = [point for island in polygons(shore) for point in island.exterior.coords[1:]]
    points = np.array(
        [afloat(start), afloat(end), *(p for p in headlands if near.contains(shapely.Point(p)))]
    )

    def distances(point):
        here = np.broadcast_to(point, points.shape)
        return EARTH.inv(here[:, 0], here[:, 1], points[:, 0], points[:, 1])[2]

    to_go, best = distances(points[1]), np.full(len(points), np.inf)
    best[0] = 0
    before, queue = {}, [(to_go[0], 0)]
    while queue:
        estimate, here = heapq.heappop(queue)
        if here == 1:
            bends = []
            while here := before[here]:
                bends.append(tuple(points[here]))
            return [start, *reversed(bends), end]
        if estimate > best[here] + to_go[here] + 1:
            continue
        through = best[here] + distances(points[here])
        better = np.flatnonzero(through < best - 1)
        lines = shapely.linestrings(np.stack(np.broadcast_arrays(points[here], points[better]), axis=1))
        for there in better[~shapely.intersects(danger, lines)]:
            best[there], before[there] = through[there], here
            heapq.heappush(queue, (through[there] + to_go[there], there))
    raise SystemExit(f"There is no way by sea from {start} to {end}.")


def cut(name, title, west, east, south, north, width, scale):
    frame = Mercator(west, east, south, north, width)
    clipped = shapely.make_valid(shapely.clip_by_rect(land(scale), west, south, east, north))
    drawn = shapely.transform(clipped, lambda points: np.array([frame.point(y, x) for x, y in points]))
    rings = []
    for island in polygons(drawn.simplify(1.6)):
        if island.area > 12:
            for ring in (island.exterior, *island.interiors):
                points = [(0, 0), *((round(x), round(y)) for x, y in ring.coords[1:])]
                rings.append(" ".join(f"{x - x0} {y - y0}" for (x0, y0), (x, y) in pairwise(points)))
    labels = [dict(zip(("text", "latitude", "longitude", "kind"), row, strict=True)) for row in LABELS[name]]
    bounds = {"west": west, "east": east, "south": south, "north": north, "width": width}
    return {"id": name, "title": title, **bounds, "labels": labels, "land": rings}


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def main(folder):
    stations = {
        row["id"]: (float(row["longitude"]), float(row["latitude"]))
        for row in rows_of(folder / "stations.csv")
    }
    world, tracks, legs = land("10m"), dict(PASSAGES), []
    for leg in rows_of(folder / "legs.csv"):
        track = by_sea(stations[leg["from"]], stations[leg["to"]], world)
        legs.append((leg["from"], leg["to"], round(miles(track))))
        bends = shapely.LineString(track).simplify(OFFING / 2).coords[1:-1]
        tracks[f"{leg['from']} {leg['to']}"] = [(round(y, 2), round(x, 2)) for x, y in bends]
    with (folder / "legs.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([("from", "to", "miles"), *legs])
    charts = {
        "credit": CREDIT,
        "tracks": {pair: bends for pair, bends in tracks.items() if bends},
        "sheets": [cut(name, *sheet) for name, sheet in SHEETS.items()],
    }
    text = json.dumps(charts, ensure_ascii=False, separators=(",", ":"))
    (folder / "charts.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else SHIPPED)

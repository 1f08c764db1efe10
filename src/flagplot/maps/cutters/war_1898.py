"""The charts of an 1898 scenario, and its legs measured by sea.

The sheets' edges and lettering, and the tracks of the ocean passages, are kept as charts.json has them.
"""

import heapq
from itertools import pairwise
from pathlib import Path

import msgspec
import numpy as np
import shapely
from numpy.typing import NDArray
from pyproj import Geod
from shapely.ops import nearest_points

from flagplot.files import read_table
from flagplot.geography import Mercator
from flagplot.kernel import FlagplotError, Section, nearest
from flagplot.maps.box import Box
from flagplot.maps.coastlines import CREDIT, detail_for, land, polygons
from flagplot.maps.sources import read_source
from flagplot.systems.war_1898.scenario import Charts, ChartSheet, Station

FILE = "charts.json"
_EARTH = Geod(ellps="WGS84")
_METRES_A_MILE = 1852
# In degrees: how far tracks keep off the shore, and how far they may stray from the straight line.
_OFFING, _DETOUR = 0.03, 2.5

# Longitude and latitude.
Spot = tuple[float, float]


class _Leg(Section, frozen=True):
    start: str = msgspec.field(name="from")
    to: str
    miles: int | None = None


def recut(folder: Path) -> dict[str, str]:
    charts: Charts = read_source(folder / FILE, Charts)
    spots = {
        each.id: (each.longitude, each.latitude) for each in read_table(folder / "stations.csv", Station)
    }
    tracks, rows = dict(charts.tracks), ["from,to,miles\n"]
    for leg in read_table(folder / "legs.csv", _Leg):
        if unknown := next((end for end in (leg.start, leg.to) if end not in spots), ""):
            raise FlagplotError(f"legs.csv: there is no station “{unknown}”. {nearest(unknown, spots)}")
        if not (track := _by_sea(spots[leg.start], spots[leg.to])):
            raise FlagplotError(f"legs.csv: there is no way by sea from {leg.start} to {leg.to}.")
        miles = _EARTH.line_length(*np.transpose(track)) / _METRES_A_MILE
        rows.append(f"{leg.start},{leg.to},{round(miles)}\n")
        bends = shapely.LineString(track).simplify(_OFFING / 2).coords[1:-1]
        tracks[f"{leg.start} {leg.to}"] = [(round(y, 2), round(x, 2)) for x, y in bends]
    cut = Charts(
        CREDIT, {pair: bends for pair, bends in tracks.items() if bends}, list(map(_cut, charts.sheets))
    )
    return {"legs.csv": "".join(rows), FILE: msgspec.json.encode(cut).decode() + "\n"}


def _by_sea(start: Spot, end: Spot) -> list[Spot]:
    """The shortest track clear of land, if any: a search over the headlands that can see one another."""
    near = shapely.LineString([start, end]).buffer(_DETOUR).envelope
    islands = polygons(land(Box(*near.bounds)).buffer(_OFFING, quad_segs=1).simplify(_OFFING / 2))
    shore = shapely.union_all([shapely.Polygon(island.exterior) for island in islands])
    danger = shore.buffer(-_OFFING / 10, join_style="mitre")
    shapely.prepare(danger)

    def afloat(spot: Spot) -> Spot:
        point = shapely.Point(spot)
        return nearest_points(shore.boundary, point)[0].coords[0] if shore.contains(point) else spot

    headlands = [spot for island in polygons(shore) for spot in island.exterior.coords[1:]]
    points = np.array(
        [afloat(start), afloat(end), *(each for each in headlands if shapely.contains_xy(near, *each))]
    )

    def metres_from(index: int) -> NDArray[np.float64]:
        return np.asarray(_EARTH.inv(*np.broadcast_to(points[index], points.shape).T, *points.T)[2])

    to_go, best = metres_from(1), np.full(len(points), np.inf)
    best[0] = 0
    before: dict[int, int] = {}
    queue = [(to_go[0], 0)]
    while queue:
        estimate, here = heapq.heappop(queue)
        if here == 1:
            bends = []
            while here := before[here]:
                bends.append((float(points[here, 0]), float(points[here, 1])))
            return [start, *reversed(bends), end]
        if estimate > best[here] + to_go[here] + 1:
            continue
        through = best[here] + metres_from(here)
        better = np.flatnonzero(through < best - 1)
        lines = shapely.linestrings(np.stack(np.broadcast_arrays(points[here], points[better]), axis=1))
        for there in better[~shapely.intersects(danger, lines)].tolist():
            best[there], before[there] = through[there], here
            heapq.heappush(queue, (through[there] + to_go[there], there))
    return []


def _cut(sheet: ChartSheet) -> ChartSheet:
    box = Box(sheet.west, sheet.south, sheet.east, sheet.north).validated()
    frame = Mercator(sheet.west, sheet.east, sheet.south, sheet.north, sheet.width)
    drawn = shapely.transform(
        land(box, detail_for(box)),
        lambda spots: np.array([frame.point(y, x) for x, y in spots]).reshape(-1, 2),
    )
    rings = []
    for island in polygons(drawn.simplify(1.6)):
        if island.area > 12:
            for ring in (island.exterior, *island.interiors):
                points = [(0, 0), *((round(x), round(y)) for x, y in ring.coords[1:])]
                rings.append(" ".join(f"{x - x0} {y - y0}" for (x0, y0), (x, y) in pairwise(points)))
    return msgspec.structs.replace(sheet, land=rings)

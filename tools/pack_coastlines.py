"""Rebuild the coastlines that ship in `flagplot.maps`, from the npm package `world-atlas`.

npm pack world-atlas@2.0.2
python tools/pack_coastlines.py world-atlas-2.0.2.tgz
"""

import json
import sys
import tarfile

import numpy as np
import shapely
from shapely import MultiPolygon, Polygon
from shapely.affinity import translate

from flagplot.maps.coastlines import DATA, STEPS_A_DEGREE, polygons

LAYERS = {"fine": "land-10m", "medium": "land-50m", "coarse": "land-110m", "countries": "countries-50m"}


def shapes(topology):
    """Decode TopoJSON, in which rings are lists of shared, delta-coded arcs."""
    transform = topology["transform"]
    arcs = [np.cumsum(arc, axis=0) * transform["scale"] + transform["translate"] for arc in topology["arcs"]]

    def area(ring):
        return enclosed(np.concatenate([arcs[arc] if arc >= 0 else arcs[~arc][::-1] for arc in ring]))

    for geometry in topology["objects"].get("countries", topology["objects"]["land"])["geometries"]:
        name = geometry.get("properties", {}).get("name", "")
        for rings in [geometry["arcs"]] if geometry["type"] == "Polygon" else geometry["arcs"]:
            # Rings round a pole do not always come outermost first.
            outer, *holes = sorted(map(area, rings), key=lambda shape: -shape.area)
            yield name, outer.difference(shapely.union_all(holes)) if holes else outer


def enclosed(ring):
    """What a ring encloses, repaired, and cut in two where it crosses 180°."""
    points = np.column_stack([np.unwrap(ring[:, 0], period=360), ring[:, 1]])
    if abs(points[-1, 0] - points[0, 0]) > 180:  # It circles a pole, so close it over the pole.
        pole = np.copysign(90, points[:, 1].mean())
        points = np.vstack([points, [points[-1, 0], pole], [points[0, 0], pole]])
    if len(points) < 4:
        return Polygon()
    shape = MultiPolygon(polygons(shapely.make_valid(Polygon(points), method="structure")))
    if np.abs(points[:, 0]).max() <= 180:
        return shape
    world = shapely.box(-180, -90, 180, 90)
    return shapely.union_all([translate(shape, shift).intersection(world) for shift in (-360, 0, 360)])


def packed(layer, topology):
    """A layer's polygons as ragged arrays, with each point a whole number of steps from the last."""
    named = [
        (name, polygon)
        for name, shape in shapes(topology)
        for polygon in polygons(shapely.set_precision(MultiPolygon(polygons(shape)), 1 / STEPS_A_DEGREE))
    ]
    _, points, (rings, parts) = shapely.to_ragged_array([polygon for _, polygon in named])
    steps = np.diff(np.rint(points * STEPS_A_DEGREE).astype("<i4"), axis=0, prepend=0).astype("<i4")
    names = np.array([name for name, _ in named])
    arrays = {"steps": np.ascontiguousarray(steps.T), "rings": rings, "parts": parts, "names": names}
    return {f"{layer}-{key}": array for key, array in arrays.items()}


def main(path):
    arrays = {}
    with tarfile.open(path) as archive:
        for layer, name in LAYERS.items():
            arrays |= packed(layer, json.load(archive.extractfile(f"package/{name}.json")))
    np.savez_compressed(DATA, **arrays)


if __name__ == "__main__":
    main(sys.argv[1])

"""The world's land and countries, from Natural Earth. tools/pack_coastlines.py rebuilds the data file."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
import shapely
from shapely import MultiPolygon, Polygon
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from flagplot.maps.box import Box

# Natural Earth's scales of 1 to 10, 50 and 110 million.
Detail = Literal["fine", "medium", "coarse"]

CREDIT = "Coastlines from Natural Earth (public domain)"
DATA = Path(__file__).with_name("coastlines.npz")
STEPS_A_DEGREE = 512


def land(box: Box, detail: Detail = "fine") -> MultiPolygon:
    """The land in a box, in longitude and latitude. Lakes count as land.

    Longitudes run on past 180° as in `box.bounds`, so that land which lies across it is in one piece.
    """
    pieces = [piece for _, piece in _clipped(detail, box)]
    west, _, east, _ = box.bounds
    return MultiPolygon(polygons(shapely.union_all(pieces)) if west < -180 or east > 180 else pieces)


def countries(box: Box) -> list[tuple[str, Polygon]]:
    """Each piece of today's countries in a box, with the country's English name."""
    return list(_clipped("countries", box))


def detail_for(box: Box) -> Detail:
    """The least detail that looks right when a box fills a screen."""
    across = max(box.width, box.north - box.south)
    return "fine" if across <= 45 else "medium" if across <= 180 else "coarse"


def polygons(shape: BaseGeometry) -> list[Polygon]:
    """The polygons in any geometry, without the stray lines and points that repair and clipping leave."""
    if isinstance(shape, Polygon):
        return [] if shape.is_empty else [shape]
    return [polygon for part in getattr(shape, "geoms", ()) for polygon in polygons(part)]


def _clipped(layer: str, box: Box) -> Iterator[tuple[str, Polygon]]:
    names, tree = _layer(layer)
    for shift in (-360, 0, 360):
        window = translate(shapely.box(*box.bounds), -shift)
        for index in sorted(tree.query(window)):
            shape = tree.geometries[index]
            inside = shape if window.contains(shape.envelope) else shape.intersection(window)
            for piece in polygons(inside):
                yield names[index], translate(piece, shift) if shift else piece


@cache
def _layer(layer: str) -> tuple[list[str], shapely.STRtree]:
    with np.load(DATA) as data:
        steps, rings, parts, names = (data[f"{layer}-{key}"] for key in ("steps", "rings", "parts", "names"))
    points = np.ascontiguousarray(steps.cumsum(axis=1).T) / STEPS_A_DEGREE
    shapes = shapely.from_ragged_array(shapely.GeometryType.POLYGON, points, (rings, parts))
    return names.tolist(), shapely.STRtree(shapes)

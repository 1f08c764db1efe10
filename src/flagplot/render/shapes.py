"""Plane geometry for drawing."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from flagplot.geography.coasts import sides_of
from flagplot.geography.hexes import HexGrid, Point

Rings = Sequence[Sequence[Point]]


def hex_outline(grid: HexGrid, names: Iterable[str]) -> Sequence[Sequence[Point]]:
    """The rings that bound a set of hexes, with the sides that they share left out."""
    return _outline(grid, tuple(names))


# Layers of thousands of hexes come back unchanged from one order to the next.
@lru_cache(maxsize=128)
def _outline(grid: HexGrid, names: tuple[str, ...]) -> list[list[Point]]:
    sides = {side for name in names for side in sides_of(name)}
    onward = dict(sorted((start, end) for start, end in sides if (end, start) not in sides))
    rings = []
    for corner in list(onward):
        ring = []
        while corner in onward:
            ring.append((corner[0] * grid.radius / 2, corner[1] * grid.radius * math.sqrt(3) / 2))
            corner = onward.pop(corner)
        if ring:
            rings.append(ring)
    return rings


def coarsen(ring: Sequence[Point], spacing: float) -> Sequence[Point]:
    """A ring without the points that lie within `spacing` of the last one kept."""
    kept = list(ring[:1])
    for point in ring:
        if math.dist(point, kept[-1]) >= spacing:
            kept.append(point)
    return kept if len(kept) > 2 else ring[:: max(1, len(ring) // 3)]


def eased(line: Sequence[Point], step: float) -> list[Point]:
    """A track through the middle of each short step, which takes the zigzag out of a row of hexes.

    >>> eased([(0, 0), (2, 2), (4, 0), (6, 2)], 3)
    [(0, 0), (1.0, 1.0), (3.0, 1.0), (5.0, 1.0), (6, 2)]
    """
    track = [line[0]]
    for leg in pairwise(line):
        track += [midpoint(leg)] if math.dist(*leg) < step else leg
    return [*track, line[-1]]


def in_lengths(rings: Rings, district: float) -> list[Rings]:
    """Rings cut into short open lines, gathered by the square of side `district` that each starts in."""
    lengths: dict[Point, list[Sequence[Point]]] = {}
    for ring in rings:
        closed = [*ring, *ring[:1]]
        for start in range(0, len(ring), 16):
            x, y = ring[start]
            lengths.setdefault((x // district, y // district), []).append(closed[start : start + 17])
    return list(lengths.values())


def in_pieces(rings: Rings, overlap: float, most: int = 500) -> list[Rings]:
    """Polygons halved again and again, until each piece is simple. The overlap hides the seams."""
    points = [point for ring in rings for point in ring]
    if len(points) <= most:
        return [rings] if points else []
    spans = [(min(along), max(along)) for along in zip(*points, strict=True)]
    axis = max((0, 1), key=lambda axis: spans[axis][1] - spans[axis][0])
    low, high = spans[axis]
    if high - low < 8 * overlap:
        return [rings]
    halves = ([_cut(ring, axis, (low + high) / 2 + way * overlap, way) for ring in rings] for way in (1, -1))
    return [piece for half in halves for piece in in_pieces([ring for ring in half if ring], overlap, most)]


def _cut(ring: Sequence[Point], axis: int, limit: float, way: int) -> list[Point]:
    """The part of a ring that lies short of `limit`, looking along the axis that way."""
    kept = []
    for start, end in pairwise([*ring, *ring[:1]]):
        inside = (limit - start[axis]) * way >= 0
        if inside:
            kept.append(start)
        if inside != ((limit - end[axis]) * way >= 0):
            share = (limit - start[axis]) / (end[axis] - start[axis])
            kept.append((start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share))
    return kept


def midpoint(line: Sequence[Point]) -> Point:
    """
    >>> midpoint([(0, 0), (6, 0), (6, 2)])
    (4.0, 0.0)
    """
    left = sum(math.dist(*leg) for leg in pairwise(line)) / 2
    for (x, y), (to_x, to_y) in pairwise(line):
        length = math.hypot(to_x - x, to_y - y)
        if 0 < left <= length:
            return x + (to_x - x) * left / length, y + (to_y - y) * left / length
        left -= length
    return line[0]


def cells_inside(rings: Rings, cell: float) -> set[tuple[int, int]]:
    """The squares of side `cell` whose centres lie inside the rings."""
    crossings: dict[int, list[float]] = {}
    for ring in rings:
        for (x, y), (to_x, to_y) in pairwise([*ring, *ring[:1]]):
            first, last = sorted((math.ceil(y / cell - 0.5), math.ceil(to_y / cell - 0.5)))
            for row in range(first, last):
                crossings.setdefault(row, []).append(x + (to_x - x) * ((row + 0.5) * cell - y) / (to_y - y))
    inside: set[tuple[int, int]] = set()
    for row, found in crossings.items():
        columns = sorted(math.ceil(x / cell - 0.5) for x in found)
        for start, end in zip(columns[::2], columns[1::2], strict=True):
            inside.update((column, row) for column in range(start, end))
    return inside

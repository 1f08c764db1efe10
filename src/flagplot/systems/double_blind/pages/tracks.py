"""Tracks as they lie on the chart."""

from collections.abc import Sequence
from itertools import pairwise

from flagplot.geography import Point, Position
from flagplot.systems.double_blind.world import World


def track_points(world: World, way: Sequence[Position]) -> list[Point]:
    """Long legs are bent as great circles are."""
    legs = (world.surface.line(start, end)[1:] for start, end in pairwise(way) if start != end)
    return [world.surface.point(way[0]), *(point for leg in legs for point in leg)]

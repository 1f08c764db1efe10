"""Maps for rule systems: hexes, routes, projections and coasts."""

from flagplot.geography.coasts import Outlines, unpack_ring
from flagplot.geography.hex_maps import HexMap
from flagplot.geography.hexes import HexGrid, Point, hex_distance, hex_name, hex_position
from flagplot.geography.paths import cheapest, distances, flood, path_to
from flagplot.geography.projections import Mercator, Position, great_circle
from flagplot.geography.routes import NO_WAY, RouteGraph

__all__ = [
    "NO_WAY",
    "HexGrid",
    "HexMap",
    "Mercator",
    "Outlines",
    "Point",
    "Position",
    "RouteGraph",
    "cheapest",
    "distances",
    "flood",
    "great_circle",
    "hex_distance",
    "hex_name",
    "hex_position",
    "path_to",
    "unpack_ring",
]

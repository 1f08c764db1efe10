"""The set-up diagram: open water with the wind from the north, and formations on it.

Positions are a column and a count of half rows, so that a formation keeps its shape wherever it is put.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import ceil, sqrt
from typing import NamedTuple

from flagplot.geography import HexGrid, hex_name, hex_position

Spot = tuple[int, int]

_STEPS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
# Half a diagram, cut either way, holds this many ships close hauled. More ships get a larger one.
_SHIPS, _HALF_COLUMNS, _HALF_ROWS = 24, 30, 20
# A block of ships close hauled is deeper than that allows, by a margin that tells only in a crowd.
_CROWD, _CROWDED_HALF_ROWS = 400, 22


@cache
def spot_of(name: str) -> Spot:
    column, row = hex_position(name)
    return column, 2 * row + column % 2


@cache
def name_of(spot: Spot) -> str:
    return hex_name(spot[0], spot[1] // 2)


def middle_of(spots: Sequence[Spot]) -> Spot:
    across, down = zip(*spots, strict=True)
    return (min(across) + max(across)) // 2, (min(down) + max(down)) // 2


class Water(NamedTuple):
    """A rectangle of hexes, edges included."""

    west: int
    east: int
    north: int
    south: int

    def holds(self, spot: Spot) -> bool:
        return self.west <= spot[0] <= self.east and self.north <= spot[1] <= self.south

    @property
    def middle(self) -> Spot:
        return (self.west + self.east) // 2, (self.north + self.south) // 2

    @property
    def roomy(self) -> bool:
        """Whether each of its columns has a hex."""
        return self.west <= self.east and self.north < self.south

    def leads(self, shape: Sequence[Spot]) -> "Water":
        """Where the leader of a formation may lie, for all of it to be in this water."""
        across, down = zip(*shape, strict=True)
        return Water(
            self.west - min(across), self.east - max(across), self.north - min(down), self.south - max(down)
        )

    def nearest(self, spot: Spot) -> Spot:
        column = min(max(spot[0], self.west), self.east)
        level = min(max(spot[1], self.north), self.south - 1)
        return column, level + (column + level) % 2

    def __str__(self) -> str:
        columns = f"{hex_name(self.west, 0)[:-1]} to {hex_name(self.east, 0)[:-1]}"
        return f"columns {columns}, rows {self.north // 2 + 1} to {self.south // 2 + 1}"


@lru_cache(maxsize=256)
def hexes_in(water: Water) -> tuple[str, ...]:
    return tuple(
        name_of((column, level))
        for column in range(water.west, water.east + 1)
        for level in range(water.north + (column + water.north) % 2, water.south + 1, 2)
    )


@lru_cache(maxsize=256)
def shape_of(ships: int, lines: int, abreast: bool, spacing: int, heading: int) -> tuple[Spot, ...]:
    """Each ship's place from the leader's, in columns or ranks with `spacing` clear hexes between ships."""
    turn = -1 if heading > 3 else 1
    length, gap = ceil(ships / lines), spacing + 1
    shape = []
    for index in range(ships):
        line, place = divmod(index, length)
        astern, abeam = (line * gap, place * gap) if abreast else (place * gap, line * gap)
        # No row of hexes lies on the beam, so a rank zigzags between the bow and the quarter.
        bow = abeam // 2 if abreast else 0
        legs = ((heading + 3, astern), (heading + turn, bow), (heading + 2 * turn, abeam - bow))
        across, down = (sum(_STEPS[way % 6][axis] * steps for way, steps in legs) for axis in (0, 1))
        shape.append((across, down))
    return tuple(shape)


class Diagram:
    """The halves are `apart` hexes from each other, so that a fleet in one never crowds the other."""

    def __init__(self, most_ships: int, apart: int, west_side: str) -> None:
        scale = sqrt(max(1, most_ships / _SHIPS))
        columns, rows = ceil(_HALF_COLUMNS * scale), ceil(_HALF_ROWS * scale)
        if most_ships > _CROWD:
            rows = ceil(_CROWDED_HALF_ROWS * scale)
        self._west_side = west_side
        self.grid = HexGrid(2 * columns + apart, 2 * rows + apart)
        self.whole = Water(0, self.grid.columns - 1, 0, 2 * self.grid.rows - 1)
        self.windward = self.whole._replace(south=2 * rows - 1)
        self.leeward = self.whole._replace(north=2 * (rows + apart))
        self._west = self.whole._replace(east=columns - 1)
        self._east = self.whole._replace(west=columns + apart)

    def water(self, side: str, gauge: str) -> Water:
        """CA8.4: anywhere with the gauge, and to leeward without. After equal bids, east or west."""
        if gauge:
            return self.whole if gauge == side else self.leeward
        return self._west if side == self._west_side else self._east

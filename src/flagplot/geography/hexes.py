"""Flat-topped hexes named as on a printed map: column letters, then the row from 1.

Columns B, D, F... lie half a hex lower than their neighbours.
"""

import math
import re
from functools import cache

from msgspec import Struct

Point = tuple[float, float]

_NAME = re.compile(r"([A-Z]{1,3})([1-9][0-9]{0,3})")
_ROOT3 = math.sqrt(3)
# Clockwise from north, for even and for odd columns.
_STEPS = (
    ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 0), (-1, -1)),
    ((0, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)),
)


@cache
def hex_name(column: int, row: int) -> str:
    """Name a hex from its position, counted from 0.

    >>> hex_name(4, 3), hex_name(27, 0)
    ('E4', 'AB1')
    """
    return f"{_letters(column)}{row + 1}"


@cache
def _letters(column: int) -> str:
    letters = ""
    column += 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return letters


@cache
def hex_position(name: str) -> tuple[int, int]:
    """The column and row of a named hex. Raises ValueError for anything else.

    >>> hex_position("AB1")
    (27, 0)
    """
    match = _NAME.fullmatch(name)
    if not match:
        raise ValueError(f"{name!r} is not the name of a hex")
    column = 0
    for letter in match[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return column - 1, int(match[2]) - 1


def hex_distance(one: str, other: str) -> int:
    """Steps between two hexes, whatever lies between.

    >>> hex_distance("A1", "C2")
    2
    """
    (column, level), (to_column, to_level) = _axial(one), _axial(other)
    across, down = to_column - column, to_level - level
    return (abs(across) + abs(down) + abs(across + down)) // 2


@cache
def _axial(name: str) -> tuple[int, int]:
    """A hex's column, and its row counted along a slope, so that a step is the same in every column."""
    column, row = hex_position(name)
    return column, row - column // 2


class HexGrid(Struct, frozen=True, forbid_unknown_fields=True):
    """A rectangle of hexes. `radius` is from a hex's centre to a corner, in chart units."""

    columns: int
    rows: int
    radius: float = 20.0

    def __contains__(self, name: str) -> bool:
        try:
            column, row = hex_position(name)
        except ValueError:
            return False
        return column < self.columns and row < self.rows

    @property
    def size(self) -> Point:
        """Width and height in chart units."""
        return self.radius * (1.5 * self.columns + 0.5), self.radius * _ROOT3 * (self.rows + 0.5)

    def names(self) -> list[str]:
        return [hex_name(column, row) for column in range(self.columns) for row in range(self.rows)]

    def step(self, name: str, direction: int) -> str | None:
        """The next hex in a direction (0 is north, then clockwise), or None off the edge."""
        column, row = hex_position(name)
        across, down = _STEPS[column % 2][direction % 6]
        if 0 <= column + across < self.columns and 0 <= row + down < self.rows:
            return hex_name(column + across, row + down)
        return None

    def neighbours(self, name: str) -> tuple[str, ...]:
        """The hexes that touch this one, clockwise from north."""
        return _neighbours(self.columns, self.rows, name)

    def within(self, name: str, distance: int) -> list[str]:
        """Every hex at most `distance` steps away, this one included."""
        column, level = _axial(name)
        found: list[str] = []
        for other in range(max(0, column - distance), min(self.columns, column + distance + 1)):
            across, middle = other - column, level + other // 2
            top = middle - distance - (across if across < 0 else 0)
            bottom = middle + distance - (across if across > 0 else 0)
            if bottom >= 0:
                found += _column(other, self.rows)[top if top > 0 else 0 : bottom + 1]
        return found

    def centre(self, name: str) -> Point:
        column, row = hex_position(name)
        return self.radius * (1 + 1.5 * column), self.radius * _ROOT3 * (row + 0.5 + column % 2 / 2)

    def corners(self, name: str) -> list[Point]:
        """Clockwise from the north-west, so side `d` runs from corner `d` to corner `d + 1`."""
        x, y = self.centre(name)
        angles = (math.radians(240 + 60 * corner) for corner in range(6))
        return [(x + self.radius * math.cos(angle), y + self.radius * math.sin(angle)) for angle in angles]

    def at(self, x: float, y: float) -> str:
        """The hex nearest to a point."""
        column = min(max(round((x / self.radius - 1) / 1.5), 0), self.columns - 1)
        row = min(max(int(y / self.radius / _ROOT3), 0), self.rows - 1)
        near = hex_name(column, row)
        return min((near, *self.neighbours(near)), key=lambda name: math.dist(self.centre(name), (x, y)))


@cache
def _column(column: int, rows: int) -> tuple[str, ...]:
    return tuple(hex_name(column, row) for row in range(rows))


@cache
def _neighbours(columns: int, rows: int, name: str) -> tuple[str, ...]:
    column, row = hex_position(name)
    found = [
        hex_name(column + across, row + down)
        for across, down in _STEPS[column % 2]
        if 0 <= column + across < columns and 0 <= row + down < rows
    ]
    return tuple(found)

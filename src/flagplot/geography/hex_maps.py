"""A hex map written as text, a character to a hex."""

from collections.abc import Collection, Iterable

from flagplot.geography.hexes import HexGrid, hex_name
from flagplot.geography.routes import RouteGraph


class HexMap:
    """Rows of marks, from the north. In one string of several lines, spaces and blank lines mean nothing.

    >>> HexMap("a a M\\n a M M").marks["C1"]
    'M'
    """

    def __init__(self, rows: str | Iterable[str]) -> None:
        if isinstance(rows, str):
            rows = ("".join(line.split()) for line in rows.splitlines() if line.strip())
        self.rows = list(rows)
        self.grid = HexGrid(len(self.rows[0]) if self.rows else 0, len(self.rows))
        self.marks = {
            hex_name(column, row): mark
            for row, line in enumerate(self.rows)
            for column, mark in enumerate(line)
        }

    def side(self, text: str) -> tuple[str, str] | None:
        """The hexes of a hexside written as A1-A2 or A1/A2, or None unless they touch."""
        one, _, other = text.replace("/", "-").partition("-")
        return (one, other) if one in self.grid and other in self.grid.neighbours(one) else None

    def sides(self, written: Iterable[str]) -> set[tuple[str, str]]:
        """Hexsides, each both ways round."""
        return {pair for side in filter(None, map(self.side, written)) for pair in (side, side[::-1])}

    def graph(self, among: Collection[str], barred: Iterable[str] = ()) -> RouteGraph:
        """The ways between some of the hexes, but for the `barred` hexsides."""
        grid, sides = self.grid, self.sides(barred)
        return RouteGraph(
            among, lambda at: [to for to in grid.neighbours(at) if to in among and (at, to) not in sides]
        )

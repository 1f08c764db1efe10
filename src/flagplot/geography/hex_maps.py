"""A hex map written as text, a character to a hex."""

from collections.abc import Collection, Iterable
from itertools import zip_longest

from flagplot.geography.hex_routes import HexGraph
from flagplot.geography.hexes import HexGrid, hex_name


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

    def borders(self) -> set[tuple[str, str]]:
        """The pairs of different marks that touch somewhere, each both ways round.

        >>> sorted(HexMap(["aab", "cab"]).borders())
        [('a', 'b'), ('a', 'c'), ('b', 'a'), ('c', 'a')]
        """
        pairs: set[tuple[str, str]] = set()
        for row, below in zip_longest(self.rows, self.rows[1:], fillvalue=""):
            # Every second column lies lower, and so touches the row below on both its sides.
            lower = row[1::2]
            for ones, others in (row, row[1:]), (row, below), (lower, below[::2]), (lower, below[2::2]):
                pairs.update(zip(ones, others, strict=False))
        return {pair for one, other in pairs if one != other for pair in ((one, other), (other, one))}

    def graph(self, among: Collection[str], barred: Iterable[str] = ()) -> HexGraph:
        """The ways between some of the hexes, but for the `barred` hexsides."""
        return HexGraph(self.grid, among, self.sides(barred))

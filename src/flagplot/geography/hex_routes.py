"""A graph of hexes, which can search a whole ring of them at once, as the bits of an integer."""

from collections.abc import Callable, Collection, ItemsView, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any

from flagplot.geography.hexes import HexGrid, hex_position
from flagplot.geography.routes import RouteGraph

# A hex's steps, plus one, are kept in a byte.
_MOST_STEPS = 254


class HexGraph(RouteGraph):
    """The ways between some hexes of a grid, but for the barred `sides`, which are given both ways round.

    `near` is as `reach` from one hex, but far quicker if only some of the hexes are asked about.

    >>> near = HexGraph(HexGrid(1, 9), ["A1", "A2", "A3", "A4"], ()).near("A1", 2)
    >>> near["A3"], "A4" in near, list(near)
    (2, False, ['A1', 'A2', 'A3'])
    """

    def __init__(self, grid: HexGrid, among: Collection[str], sides: Collection[tuple[str, str]]) -> None:
        super().__init__(
            among, lambda at: [to for to in grid.neighbours(at) if to in among and (at, to) not in sides]
        )
        self._among, self._sides = among, sides
        # Two spare bits part each column from the next.
        self._height = grid.rows + 2
        self.near = lru_cache(maxsize=1024)(self._near)

    def back_from(self, at: str, reach: Mapping[str, int], steps: int) -> list[str]:
        """Those neighbours of a hex that a `near` or a `reach` comes to in so many steps."""
        if type(reach) is _Near:
            return reach.ring(self.neighbours(at), steps)
        return [to for to in self.neighbours(at) if reach.get(to) == steps]

    @cached_property
    def _bits(self) -> dict[str, int]:
        """Each hex's bit. The columns are skewed, so that a step is the same shift in all of them."""
        positions = zip(self._among, map(hex_position, self._among), strict=True)
        return {at: column * self._height + row - column // 2 for at, (column, row) in positions}

    @cached_property
    def _exits(self) -> dict[int, int]:
        """For each shift, to the south, north-east and south-east, the hexes that have a way there."""
        bits = self._bits
        hexes = _integer(bits.values())
        exits = {shift: hexes & hexes >> shift for shift in (1, self._height - 1, self._height)}
        for one, other in self._sides:
            if one in bits and other in bits and bits[one] < bits[other]:
                exits[bits[other] - bits[one]] &= ~(1 << bits[one])
        return exits

    def _near(self, start: str, limit: int, barred: frozenset[str] = frozenset()) -> Mapping[str, int]:
        bits = self._bits
        if start not in bits or start in barred or not 0 <= limit <= _MOST_STEPS:
            return self.reach(start, limit, barred)
        # Only the columns within the limit are searched.
        first = max(0, bits[start] - limit * self._height)
        size = bits[start] + limit * self._height + 1 - first
        window = (1 << size) - 1
        exits = [(shift, hexes >> first & window) for shift, hexes in self._exits.items()]
        ring = 1 << bits[start] - first
        unseen = window & ~ring & ~(sum(1 << bits[at] for at in barred if at in bits) >> first)
        rings = [ring]
        while ring and len(rings) <= limit:
            beyond = 0
            for shift, hexes in exits:
                beyond |= (ring & hexes) << shift | ring >> shift & hexes
            rings.append(ring := beyond & unseen)
            unseen ^= ring
        return _Near(bits, first, _numbered(rings, size), lambda: self.reach(start, limit, barred))


def _integer(bits: Iterable[int]) -> int:
    ones = set(bits)
    return int("".join(["1" if bit in ones else "0" for bit in range(max(ones, default=0), -1, -1)]), 2)


def _numbered(rings: list[int], size: int) -> bytes:
    """A byte for each bit, with the number of its ring from 1, or else 0.

    >>> list(_numbered([0b0010, 0b0101], 4))
    [2, 1, 2, 0]
    """
    numbers = 0
    for place in range(len(rings).bit_length()):
        value, hexes = 1 << place, 0
        for number, ring in enumerate(rings, 1):
            if number & value:
                hexes |= ring
        numbers |= int.from_bytes(f"{hexes:b}".encode().translate(bytes.maketrans(b"01", bytes([0, value]))))
    return numbers.to_bytes(size, "little")


class _Near(Mapping[str, int]):
    """The steps to some hexes. Only if they are listed is the slow search made, which gives their order."""

    def __init__(
        self, bits: Mapping[str, int], first: int, rings: bytes, listed: Callable[[], dict[str, int]]
    ) -> None:
        self._bits, self._first, self._rings, self._listed = bits, first, rings, listed

    def __getitem__(self, at: str) -> int:
        steps: int | None = self.get(at)
        if steps is None:
            raise KeyError(at)
        return steps

    def get(self, at: str, default: Any = None) -> Any:
        bit = self._bits.get(at, -1) - self._first
        return self._rings[bit] - 1 if 0 <= bit < len(self._rings) and self._rings[bit] else default

    def __contains__(self, at: object) -> bool:
        bit = self._bits.get(at, -1) - self._first if isinstance(at, str) else -1
        return 0 <= bit < len(self._rings) and self._rings[bit] > 0

    def ring(self, hexes: Iterable[str], steps: int) -> list[str]:
        bits, first, rings, size = self._bits, self._first, self._rings, len(self._rings)
        return [at for at in hexes if 0 <= (bit := bits[at] - first) < size and rings[bit] == steps + 1]

    def __iter__(self) -> Iterator[str]:
        return iter(self._listed())

    def items(self) -> ItemsView[str, int]:
        return self._listed().items()

    def __len__(self) -> int:
        return len(self._rings) - self._rings.count(0)

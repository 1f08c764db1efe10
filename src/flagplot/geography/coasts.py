"""Coast outlines: natural coasts, borders and rivers for a map of hexes, and packed rings for a real one.

Every line on a hex map follows hexsides. Their corners are eased towards their neighbours and the sides
are roughened by a hash of where they lie, so two regions that share a side share the same line.
"""

import math
import zlib
from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import accumulate, pairwise

from flagplot.geography.hexes import HexGrid, Point, hex_position

# A corner on a lattice of half radii across and half heights down, where equal corners are equal.
Corner = tuple[int, int]
Side = tuple[Corner, Corner]

_CORNERS = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1))
# For each kind of line: the passes that ease its corners, how often a side is halved, and how roughly.
_STYLES = {"coast": (1, 3, 0.25), "border": (1, 1, 0.12), "sea": (30, 0, 0.0), "river": (0, 2, 0.2)}


def unpack_ring(steps: str) -> list[Point]:
    """A ring stored as its first point and then the step to each next one, in whole chart units.

    >>> unpack_ring("10 10 5 0 0 5")
    [(10, 10), (15, 10), (15, 15)]
    """
    numbers = [int(number) for number in steps.split()]
    return list(zip(accumulate(numbers[::2]), accumulate(numbers[1::2]), strict=True))


def noise(*key: object) -> float:
    """A number from -1 to 1 that depends on the key alone."""
    once = zlib.crc32(repr(key).encode())
    return (once * once >> 12) % 2001 / 1000 - 1


def sides_of(at: str) -> list[Side]:
    """A hex's six sides, clockwise from north."""
    column, row = hex_position(at)
    x, y = 3 * column + 2, 2 * row + 1 + column % 2
    return list(pairwise((x + across, y + down) for across, down in _CORNERS))


class Outlines:
    """The lines of a hex map, given each hex's region and the regions that are water."""

    def __init__(self, grid: HexGrid, regions: Mapping[str, str], waters: Collection[str]) -> None:
        self.grid, self.regions = grid, regions
        self.kinds: dict[Side, str] = {}
        self.rim: set[Corner] = set()
        for at, region in regions.items():
            for direction, side in enumerate(sides_of(at)):
                near = grid.step(at, direction)
                if near is None:
                    self.rim.update(side)
                elif regions[near] != region:
                    wet = (region in waters) + (regions[near] in waters)
                    self.kinds[side] = ("border", "coast", "sea")[wet]
        self.eased: dict[Corner, Point] = {}
        for kind in ("coast", "border", "sea"):
            self._ease(kind)

    def rings(self, inside: Callable[[str], bool]) -> list[list[Point]]:
        """The outline of the regions for which `inside` holds."""
        grid, region = self.grid, self.regions
        sides = [
            sides_of(at)[direction]
            for at in region
            if inside(region[at])
            for direction in range(6)
            if (near := grid.step(at, direction)) is None or not inside(region[near])
        ]
        return [self._draw(chain) for chain in _chains(sides)]

    def lines(self, kind: str) -> list[list[Point]]:
        """Every `border` between lands, or every line between `sea` zones."""
        sides = [side for side, its in self.kinds.items() if its == kind and side[0] < side[1]]
        return [self._draw(chain) for chain in _chains(sides)]

    def river(self, pairs: Iterable[tuple[str, str]]) -> list[list[Point]]:
        """The lines that run between pairs of hexes."""
        grid = self.grid
        found = [sides_of(one)[d] for one, other in pairs for d in range(6) if grid.step(one, d) == other]
        return [_rounded(self._draw(chain, "river")) for chain in _chains(found)]

    def skerries(self, at: str) -> list[list[Point]]:
        """A few islets, too small to matter to the rules."""
        (x, y), radius = self.grid.centre(at), self.grid.radius
        islets = []
        for number, size in enumerate((0.36, 0.2, 0.12)):
            bearing = 2.2 * number + 3 * noise(at)
            cx, cy = x + 0.55 * radius * math.cos(bearing), y + 0.55 * radius * math.sin(bearing)
            reaches = [radius * size * (1 + 0.45 * noise(at, number, step)) for step in range(9)]
            ring = [(cx + r * math.cos(i * 0.7), cy + r * math.sin(i * 0.7)) for i, r in enumerate(reaches)]
            islets.append(_rounded([*ring, ring[0]]))
        return islets

    def _point(self, corner: Corner) -> Point:
        if corner in self.eased:
            return self.eased[corner]
        grid = self.grid
        x, y = corner[0] * grid.radius / 2, corner[1] * grid.radius * math.sqrt(3) / 2
        if corner in self.rim:
            # The ragged rim of the hexes is squared off to the edge of the sheet.
            (width, height), near = grid.size, grid.radius
            x = 0 if x < near * 0.6 else width if x > width - near * 0.6 else x
            y = 0 if y < near else height if y > height - near else y
        return x, y

    def _ease(self, kind: str) -> None:
        links: dict[Corner, list[Corner]] = {}
        for (one, other), its in self.kinds.items():
            if its == kind and one not in self.eased and one not in self.rim:
                links.setdefault(one, []).append(other)
        for _ in range(_STYLES[kind][0]):
            moved = {}
            for corner, others in links.items():
                points = [self._point(each) for each in (*others, *[corner] * len(others))]
                moved[corner] = (
                    sum(x for x, _ in points) / len(points),
                    sum(y for _, y in points) / len(points),
                )
            self.eased.update(moved)
        if kind == "coast":
            play = self.grid.radius * 0.2
            for corner in links:
                x, y = self.eased[corner]
                self.eased[corner] = x + play * noise(corner, "x"), y + play * noise(corner, "y")

    def _draw(self, chain: list[Corner], kind: str = "") -> list[Point]:
        line = [self._point(chain[0])]
        for side in pairwise(chain):
            _, halvings, roughness = _STYLES[kind or self.kinds.get(side, "sea")]
            first, last = sorted(side)
            points = [self._point(first), self._point(last)]
            for level in range(halvings):
                finer = points[:1]
                for index, ((x1, y1), (x2, y2)) in enumerate(pairwise(points)):
                    bend = roughness * noise(first, last, level, index)
                    finer += [((x1 + x2) / 2 + (y1 - y2) * bend, (y1 + y2) / 2 + (x2 - x1) * bend), (x2, y2)]
                points = finer
            line += (points if first == side[0] else points[::-1])[1:]
        return [(round(x, 1), round(y, 1)) for x, y in line]


def _chains(sides: Iterable[Side]) -> list[list[Corner]]:
    """Join sides end to end, starting from the loose ends and junctions."""
    links: dict[Corner, list[Corner]] = {}
    for one, other in sides:
        links.setdefault(one, []).append(other)
        links.setdefault(other, []).append(one)
    chains = []
    for start in sorted(links, key=lambda corner: len(links[corner]) == 2):
        while links[start]:
            chain = [start]
            while links[chain[-1]]:
                chain.append(links[chain[-1]].pop())
                links[chain[-1]].remove(chain[-2])
            chains.append(chain)
    return chains


def _rounded(line: list[Point]) -> list[Point]:
    cut = [
        (round(x1 + (x2 - x1) * part, 1), round(y1 + (y2 - y1) * part, 1))
        for (x1, y1), (x2, y2) in pairwise(line)
        for part in (0.25, 0.75)
    ]
    return [line[0], *cut, line[-1]]

"""The ship chart, the grades, and what a ship is worth."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import get_args
from zlib import crc32

from msgspec.structs import astuple

from flagplot.systems.close_action.fleets import Fleets
from flagplot.systems.close_action.names import distinct
from flagplot.systems.close_action.scenario import Grade, Row
from flagplot.systems.close_action.state import Damage

GRADES: tuple[Grade, ...] = get_args(Grade)
BEST, WORST = GRADES[0], GRADES[-1]
_SAMPLE_CHECKSUM = 177179316


def regraded(grade: Grade, up: int) -> Grade:
    """CA12: so many grades up, or down if negative, but never past either end.

    >>> regraded("E4", 1), regraded("A2", 1), regraded("E5", -1)
    ('D5', 'A2', 'E5')
    """
    return GRADES[min(max(GRADES.index(grade) - up, 0), len(GRADES) - 1)]


class ShipChart:
    def __init__(self, rows: Sequence[Row], fleets: Fleets, grade_step: int) -> None:
        self.rows, self.grade_step = rows, grade_step
        self.for_sale = {
            side: _by_short_name([row for row in rows if fleets.side_of.get(row.nation) == side])
            for side in fleets.sides
        }
        self.cheapest = {
            side: min((row.price for row in sale.values()), default=1) for side, sale in self.for_sale.items()
        }
        self._prices: dict[tuple[str, str], dict[int, int]] = {}
        for row in rows:
            self._prices.setdefault((row.nation, row.class_), {})[GRADES.index(row.grade)] = row.price

    @property
    def is_sample(self) -> bool:
        """CA5: whether this is the house sample, unchanged."""
        return crc32(repr([astuple(row) for row in self.rows]).encode()) == _SAMPLE_CHECKSUM

    def most_boxes(self, nation: str, class_: str) -> Damage:
        """The most boxes that a ship of a class can have, whatever her grade."""
        rows = [row for row in self.rows if (row.nation, row.class_) == (nation, class_)]
        return Damage(max(r.hull for r in rows), max(r.rigging for r in rows), max(r.crew for r in rows))

    def usual_price(self, nation: str, class_: str) -> float:
        """The mean price of a class, which is all that its enemy can judge it by."""
        return fmean(self._prices[nation, class_].values())

    def value(self, row: Row, grade: Grade) -> int:
        """CA11.3: the chart's price for her class at a grade, or so many steps from the nearest it has."""
        prices, rank = self._prices[row.nation, row.class_], GRADES.index(grade)
        nearest = min(prices, key=lambda charted: (abs(charted - rank), charted))
        return max(1, prices[nearest] + (nearest - rank) * self.grade_step)


def _by_short_name(rows: Sequence[Row]) -> dict[str, Row]:
    """A row goes by its grade and class, and needs its nation only where an ally has the same."""
    alike = Counter((row.grade, row.class_.casefold()) for row in rows)
    named: dict[str, Row] = {}
    for row in rows:
        name = row.label if alike[row.grade, row.class_.casefold()] > 1 else f"{row.grade} {row.class_}"
        named[distinct(name, named)[0]] = row
    return named

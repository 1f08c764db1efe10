"""CA9.4: how well each ship is placed to fight, for the quick resolver."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from math import atan2, degrees, sqrt
from typing import NamedTuple

from flagplot.systems.close_action.diagram import Spot, spot_of
from flagplot.systems.close_action.scenario import House
from flagplot.systems.close_action.state import Station

# A ship this many hexes further from the enemy than the nearest is still in the action.
_SUPPORTING_RANGE = 3
_LEAST_SHARE = 0.25
# A broadside cannot be trained nearer than this to the bow or the stern, in degrees.
_BLIND_ARC = 35


class Placing(NamedTuple):
    """One ship against her nearest enemy. `lag` is the hexes by which she is out of the action."""

    lag: int = 0
    end_on: bool = False
    masked: bool = False
    in_irons: bool = False

    def engaged(self, house: House) -> float:
        """CA9.4: the share of the battle that she is in. She neither gives nor takes the rest."""
        return max(_LEAST_SHARE, 1 - self.lag * house.quick_lag / 100)

    def fire(self, house: House) -> float:
        """CA9.4: the share of her strength that she brings to bear."""
        faults = sum((self.end_on, self.masked, self.in_irons))
        return self.engaged(house) * (1 - house.quick_placing / 100) ** faults


def placings(own: Sequence[Station], enemy: Sequence[Station]) -> list[Placing]:
    """CA9.4: each ship of a fleet is judged against the enemy ship nearest to her."""
    spots = [spot_of(each.at) for each in own]
    nearest = list(_nearest(spots, sorted(spot_of(each.at) for each in enemy)))
    closest, friends = min(hexes for hexes, _, _ in nearest), set(spots)
    return [
        Placing(
            max(0, hexes - closest - _SUPPORTING_RANGE),
            _end_on(spot, station.heading, target),
            not friends.isdisjoint(_line_of_fire(spot, target)),
            station.heading == 0,
        )
        for station, spot, (hexes, _, target) in zip(own, spots, nearest, strict=True)
    ]


def average_fire(house: House, own: Sequence[Station], enemy: Sequence[Station]) -> float:
    """The mean of a fleet's shares, which anyone who sees the set-up can work out."""
    return sum(each.fire(house) for each in placings(own, enemy)) / len(own)


def _nearest(spots: Sequence[Spot], enemies: Sequence[Spot]) -> Iterator[tuple[int, int, Spot]]:
    """The range and offset of each ship's nearest enemy, and where he is. The enemies come sorted."""
    target = enemies[0]
    for spot in spots:
        # Ships keep company, so few enemies are as near to one as the target of the ship before her.
        (column, level), most = spot, _range(spot, target)
        columns = enemies[bisect_left(enemies, (column - most,)) : bisect_left(enemies, (column + most + 1,))]
        within = [each for each in columns if abs(each[0] - column) + abs(each[1] - level) <= 2 * most]
        found = min([(_range(spot, each), _offset(spot, each), each) for each in within])
        target = found[2]
        yield found


def _range(one: Spot, other: Spot) -> int:
    across, down = abs(one[0] - other[0]), abs(one[1] - other[1])
    return across + (down - across) // 2 if down > across else across


def _offset(one: Spot, other: Spot) -> int:
    """Grows with the distance in a straight line, to choose among enemies at one range."""
    return 3 * (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


def _end_on(spot: Spot, heading: int, target: Spot) -> bool:
    """Whether the target lies off her bow or her stern, where it can rake her."""
    bearing = degrees(atan2((target[0] - spot[0]) * sqrt(3), spot[1] - target[1]))
    off_the_keel = (bearing - 60 * heading) % 180
    return min(off_the_keel, 180 - off_the_keel) < _BLIND_ARC


def _line_of_fire(spot: Spot, target: Spot) -> Iterator[Spot]:
    """The hexes between a ship and her target, where a friend would mask her."""
    (column, level), hexes = spot, _range(spot, target)
    east, south = target[0] - column, target[1] - level
    for step in range(1, hexes):
        across = round(column + east * step / hexes)
        yield across, 2 * round((level + south * step / hexes - across % 2) / 2) + across % 2

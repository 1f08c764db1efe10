"""The stations, and the ways between them (SA2, SA3, SA5)."""

from functools import cache
from typing import NamedTuple

from flagplot.geography import RouteGraph
from flagplot.kernel import Draw, dice
from flagplot.systems.war_1898.scenario import Scenario1898


class Way(NamedTuple):
    """A leg or a passage. It takes `time` plus `dice` d6 `unit`s of turns: from `least` turns to `most`."""

    time: int
    dice: int
    unit: int
    suez: bool
    least: int
    most: int

    @classmethod
    def of(cls, time: int, dice: int = 0, unit: int = 1, suez: bool = False) -> "Way":
        return cls(time, dice, unit, suez, (time + dice) * unit, (time + 6 * dice) * unit)


@cache
def passage_time(way: Way) -> Draw[int]:
    """SA3: a pip adds a day to a passage timed in days, and a turn to one timed in turns."""
    return Draw(
        "Passage",
        dice(way.dice, 6),
        lambda roll: (way.time + roll) * way.unit,
        label=lambda turns: f"{turns} turns",
        worth=lambda turns: (way.least - turns) / (way.most - way.least),
    )


class Sea:
    def __init__(self, scenario: Scenario1898) -> None:
        self.stations = {station.id: station for station in scenario.stations}
        self.ways: dict[str, dict[str, Way]] = {station: {} for station in self.stations}
        graph = RouteGraph(
            self.ways, self.ways.__getitem__, self._cost, lambda at, to: self.ways[at][to].least
        )
        # The stations after a start on the quickest way to a goal, and the fewest turns that it takes.
        self.path = graph.route
        self.turns_from, self.coastwise = cache(self._turns_from), cache(self._coastwise)
        house = scenario.house
        for leg in scenario.legs:
            turns = max(1, (2 * leg.miles + house.miles_a_turn) // (2 * house.miles_a_turn))
            self.ways[leg.start][leg.to] = self.ways[leg.to][leg.start] = Way.of(turns)
        for passage in scenario.passages:
            way = Way.of(
                passage.time, passage.dice, house.turns_a_day if passage.unit == "days" else 1, passage.suez
            )
            self.ways[passage.start][passage.to] = way
            if not passage.one_way:
                self.ways[passage.to][passage.start] = way
        for station in scenario.stations:
            if station.gateway:
                self.ways[station.id] |= {
                    to: way for to, way in self.ways[station.gateway].items() if way.dice
                }

    def name(self, station: str) -> str:
        return self.stations[station].name

    def turns(self, start: str, goal: str) -> int | None:
        return self.turns_from(start).get(goal)

    def _turns_from(self, start: str) -> dict[str, int]:
        """The fewest turns to each station that can be reached."""
        return {goal: path[1] for goal in self.stations if (path := self.path(start, goal))}

    def _coastwise(self, start: str) -> list[tuple[int, str]]:
        """The ports whose quickest way has no ocean passage, nearest first, with the turns."""
        found = []
        for port, station in self.stations.items():
            if station.port and (path := self.path(start, port)):
                steps = zip([start, *path[0]], path[0], strict=False)
                if not any(self.ways[at][to].dice for at, to in steps):
                    found.append((path[1], port))
        return sorted(found)

    def _cost(self, start: str, to: str) -> int:
        # Costs are in quarter turns. The extra for a port keeps routes in open water where that is cheap.
        way = self.ways[start][to]
        return 2 * (way.least + way.most) + (5 if self.stations[to].port else 0)

"""A scenario made ready for play: the club's players, their allowances, the chart and the diagram."""

from collections.abc import Iterator
from string import ascii_lowercase
from typing import NamedTuple

from flagplot.kernel import RESERVED_IDS, Table
from flagplot.systems.close_action.diagram import Diagram
from flagplot.systems.close_action.fleets import fleets_of
from flagplot.systems.close_action.names import distinct
from flagplot.systems.close_action.scenario import CloseActionScenario
from flagplot.systems.close_action.ship_chart import ShipChart
from flagplot.systems.close_action.state import Player, Ship, State
from flagplot.toolkit import Context

# A pennant ends in one letter.
MOST_SHIPS_EACH = len(ascii_lowercase)
# The diagram has room for this many ships in each fleet beyond those that points can buy.
MOST_GRANTED = 4


class Allowance(NamedTuple):
    share: int
    bonus: int = 0
    remainder: int = 0

    @property
    def points(self) -> int:
        return self.share + self.bonus + self.remainder

    def __str__(self) -> str:
        parts = [(self.share, ""), (self.bonus, " admiral's bonus"), (self.remainder, " remainder")]
        return " + ".join(f"{points}{what}" for points, what in parts if points)


def allowance_of(scenario: CloseActionScenario, players: int, admiral: bool) -> Allowance:
    """CA2 to CA4: a fleet of so many players shares the larger one's points. An admiral has a half more."""
    base = scenario.house.allowance
    share, remainder = divmod(base * scenario.larger_fleet, players)
    if not admiral:
        return Allowance(share)
    return Allowance(share, (share if scenario.rulings.admiral_bonus == "share" else base) // 2, remainder)


def muster(rosters: dict[str, list[str]]) -> Iterator[Player]:
    """CA1.1: everyone is a captain, and the first in each fleet is its admiral too."""
    taken, shown = {*RESERVED_IDS, *rosters}, [*RESERVED_IDS, *rosters]
    for side, names in rosters.items():
        for place, name in enumerate(names):
            seat, unlike = distinct(name, taken, shown)
            taken.add(seat)
            shown.append(unlike)
            yield Player(seat, unlike, side, "Captain" if place else "Admiral")


class Club:
    def __init__(self, scenario: CloseActionScenario) -> None:
        self.scenario, self.house, self.rulings = scenario, scenario.house, scenario.rulings
        fleets = fleets_of(scenario)
        self.sides, self.side_of = fleets
        self.rosters = dict(zip(self.sides, (scenario.british, scenario.franco_spanish), strict=True))
        self.chart = ShipChart(scenario.chart, fleets, scenario.house.grade_step)
        self.players = list(muster(self.rosters))
        self.allowances = {
            player.id: allowance_of(scenario, len(self.rosters[player.side]), player.role == "Admiral")
            for player in self.players
        }
        self.diagram = Diagram(
            max(map(self._most_ships, self.sides)) + MOST_GRANTED,
            scenario.house.apart,
            next(iter(self.sides)),
        )

    def value(self, ship: Ship) -> int:
        return self.chart.value(ship.row, ship.grade)

    def _most_ships(self, side: str) -> int:
        return sum(
            min(MOST_SHIPS_EACH, self.allowances[player.id].points // self.chart.cheapest[side])
            for player in self.players
            if player.side == side
        )


class Night(Context[State]):
    """A club night: the campaign while a rule or an override changes it."""

    def __init__(self, club: Club, state: State, table: Table) -> None:
        super().__init__(state, table)
        self.club = club

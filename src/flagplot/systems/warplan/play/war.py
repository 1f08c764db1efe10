"""A war in progress: the state, with its theatre and the table that it is played on."""

from collections.abc import Iterable
from functools import lru_cache

from flagplot.kernel import Table, counted
from flagplot.systems.warplan.combat.fire import Force, Hull
from flagplot.systems.warplan.state import Group, State, turn_of
from flagplot.systems.warplan.theatre import Theatre
from flagplot.toolkit import Context

# Looking a hull up is several times as fast as making it.
_hull = lru_cache(maxsize=4096)(Hull)


def force_of(theatre: Theatre, fleet: Iterable[Group]) -> Force:
    hulls = [
        _hull(
            group.kind,
            group.strength,
            group.air,
            group.kind == "submarine" and theatre.weak_submarines(group.country),
            not group.supply,
            group.model,
        )
        for group in fleet
    ]
    return tuple(hulls)


class War(Context[State]):
    """`side` is the side whose turn it is."""

    def __init__(self, theatre: Theatre, state: State, table: Table) -> None:
        super().__init__(state, table)
        self.theatre, self.atlas, self.house = theatre, theatre.atlas, theatre.house
        self.both = tuple(theatre.sides)
        self._read_phase()

    def _read_phase(self) -> None:
        self.side = self.theatre.mover(self.state)
        self.enemy, self.turn = self.theatre.enemy(self.side), turn_of(self.state)

    def next_phase(self) -> None:
        self.state.phase += 1
        self._read_phase()

    def groups(self, side: str) -> list[Group]:
        return [group for group in self.state.groups.values() if group.side == side]

    def at_sea(self, side: str) -> list[Group]:
        ports = self.atlas.ports
        return [
            group for group in self.state.groups.values() if group.side == side and group.hex not in ports
        ]

    def countries(self) -> list[str]:
        """The countries of the side whose turn it is."""
        return [country for country in self.state.economies if self.theatre.side_of[country] == self.side]

    def call(self, side: str, reason: str) -> None:
        """WP6.4: give a side that is running on a reason to take its next turn."""
        if side in self.state.running and reason not in self.state.calls.setdefault(side, []):
            self.state.calls[side].append(reason)

    def award(self, side: str, points: int) -> str:
        """Such as "8 points to the Axis"."""
        return f"{counted(points, 'point')} to the {self.theatre.sides[side]}"

    def tally(self, side: str, what: str, times: int = 1) -> None:
        """Count something of one side's for studies, as in "allied merchants sunk"."""
        self.table.count(f"{'allied' if side == 'allies' else side} {what}", times)

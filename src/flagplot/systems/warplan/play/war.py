"""A war in progress: the state, with its theatre and the table that it is played on."""

from collections.abc import Iterable

from flagplot.kernel import Table
from flagplot.systems.warplan.combat.fire import Force, Hull
from flagplot.systems.warplan.state import Group, State, turn_of
from flagplot.systems.warplan.theatre import Theatre
from flagplot.toolkit import Context


def force_of(theatre: Theatre, fleet: Iterable[Group]) -> Force:
    return tuple(
        Hull(
            group.kind,
            group.strength,
            group.air,
            weak=group.kind == "submarine" and theatre.weak_submarines(group.country),
            dry=not group.supply,
        )
        for group in fleet
    )


class War(Context[State]):
    def __init__(self, theatre: Theatre, state: State, table: Table) -> None:
        super().__init__(state, table)
        self.theatre, self.atlas, self.house = theatre, theatre.atlas, theatre.house
        self.both = tuple(theatre.sides)

    @property
    def side(self) -> str:
        """The side whose turn it is."""
        return self.theatre.mover(self.state)

    @property
    def enemy(self) -> str:
        return self.theatre.enemy(self.side)

    @property
    def turn(self) -> int:
        return turn_of(self.state)

    def groups(self, side: str) -> list[Group]:
        return [group for group in self.state.groups.values() if group.side == side]

    def at_sea(self, side: str) -> list[Group]:
        return [group for group in self.groups(side) if group.hex not in self.atlas.ports]

    def countries(self) -> list[str]:
        """The countries of the side whose turn it is."""
        return [country for country in self.state.economies if self.theatre.side_of[country] == self.side]

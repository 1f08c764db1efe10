"""What a seat knows."""

from msgspec import Struct, field
from msgspec.structs import replace

from flagplot import kernel as k
from flagplot.systems.close_action.state import (
    DESIGNERS_SIDES,
    Battle,
    Fleet,
    Phase,
    Player,
    Proposal,
    Sighting,
    State,
    Station,
)


class View(Struct):
    """Everything here is public, but for `fleets`, which holds only those open to the seat."""

    seat: str
    side: str
    phase: Phase
    battle: int
    gauge: str
    players: list[Player]
    first_line: list[Station]
    sighted: dict[str, list[Sighting]]
    fought: list[Battle]
    fleets: dict[str, Fleet]
    sides: dict[str, str] = field(default_factory=DESIGNERS_SIDES.copy)
    proposal: Proposal | None = None

    @property
    def fleet(self) -> Fleet:
        return self.fleets[self.side]

    @property
    def names(self) -> dict[str, str]:
        return {player.id: player.name for player in self.players}


def view_of(state: State, seat: str) -> View:
    side = state.side_of(seat)
    knows_all = seat == k.UMPIRE or state.phase == "over"
    return View(
        seat,
        side,
        state.phase,
        state.battle,
        state.gauge,
        list(state.players),
        list(state.first_line),
        {each: list(state.sighted.get(each, ())) for each in state.sides},
        list(state.fought),
        {each: _books(state.fleets[each]) for each in state.sides if knows_all or each == side},
        state.sides,
        _proposal(state, side, knows_all),
    )


def _books(fleet: Fleet) -> Fleet:
    ships = list(map(replace, fleet.ships))
    unreplaced = {owner: list(paid) for owner, paid in fleet.unreplaced.items()}
    return replace(fleet, ships=ships, statement=list(fleet.statement), spent=[], unreplaced=unreplaced)


def _proposal(state: State, side: str, knows_all: bool) -> Proposal | None:
    """CA9.2: of a report's damage, the fleet that did not write it sees only its own."""
    if not (proposal := state.proposal):
        return None
    own = {ship.id for ship in state.fleets[side].ships} if side else set()
    known = knows_all or side == proposal.side
    return replace(proposal, lost={key: lost for key, lost in proposal.lost.items() if known or key in own})

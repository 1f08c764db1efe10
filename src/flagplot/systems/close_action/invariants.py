"""What should never be so."""

from collections.abc import Iterator

from msgspec.structs import astuple

from flagplot.systems.close_action.state import State


def broken(state: State) -> Iterator[str]:
    for side, fleet in state.fleets.items():
        sailors = [player for player in state.players if player.side == side]
        if sum(player.role == "Admiral" for player in sailors) != 1:
            yield f"The {fleet.name} does not have one admiral."
        for account, points in (("total", fleet.total), ("morale", fleet.morale)):
            if points < 0 or points != sum(e.points for e in fleet.statement if e.account == account):
                yield f"The {fleet.name}'s {account} is below nothing, or not what its statement says."
        if fleet.morale and fleet.step not in ("scuttling", "morale"):
            yield f"The {fleet.name} has kept morale points."
        if len({ship.id for ship in fleet.ships}) < len(fleet.ships):
            yield f"Two ships of the {fleet.name} share a pennant."
        for ship in fleet.ships:
            if min(*astuple(ship.damage), *astuple(ship.left)) < 0:
                yield f"{ship.name} has damage that her boxes cannot show."
            if not {ship.owner, ship.captain} <= {each.id for each in sailors}:
                yield f"{ship.name} is in the wrong fleet."

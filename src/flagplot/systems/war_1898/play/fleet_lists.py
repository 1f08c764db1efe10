"""The fleets in play, sorted so that a turn need not look at those to which nothing can happen."""

from collections.abc import Callable

from flagplot.systems.war_1898.play import coal
from flagplot.systems.war_1898.state import Fleet, State
from flagplot.systems.war_1898.world import Access, World

_IDLE = ("wait", "guard")


def is_moored(world: World, side: str, fleet: Fleet) -> bool:
    """Whether a fleet lies in its own side's port, with all its coal and nothing to do."""
    return (
        fleet.harbour
        and fleet.task in _IDLE
        and not (fleet.route or fleet.voyage or fleet.ward or fleet.warned)
        and fleet.post == fleet.at
        and world.port_owners.get(fleet.at) == side
        and coal.has_all(world, fleet.ships)
    )


class FleetLists:
    """Fleets with their sides, each list in the order of the state.

    Most are moored, and stay so until they are given orders or another joins them. `moorings` has their
    side at each port. The rest are `active`, and are listed with their access to ports. Only an order
    gives a fleet a task or a ward, so none comes to be `working` or `following` in the course of play.
    A blockade is `sound` once it has been checked, since only a change of ships or station can spoil it.
    """

    def __init__(self, world: World, state: State, access: Callable[[str, Fleet], Access]) -> None:
        self.all = [(side, fleet) for side, own in state.commands.items() for fleet in own.fleets.values()]
        self.held = [(side, fleet) for side, fleet in self.all if fleet.held]
        self.active: list[tuple[str, Fleet, Access]] = []
        self.moorings: dict[str, str] = {}
        self.sound: set[tuple[str, str, str]] = set()
        for side, fleet in self.all:
            if fleet.harbour and is_moored(world, side, fleet):
                self.moorings[fleet.at] = side
            else:
                self.active.append((side, fleet, access(side, fleet)))
        self.following = [(side, fleet) for side, fleet, _ in self.active if fleet.ward]
        self.working = [(side, fleet) for side, fleet, _ in self.active if fleet.task not in _IDLE]

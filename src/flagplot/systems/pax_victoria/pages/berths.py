"""Where on the chart ships are drawn, so that each can be read and clicked."""

from functools import lru_cache
from itertools import cycle

from flagplot.geography import hex_distance
from flagplot.systems.pax_victoria.board import WATER, Board
from flagplot.systems.pax_victoria.state import SHIPS
from flagplot.systems.pax_victoria.world import World


def berths(world: World) -> dict[str, str]:
    """In port each kind has a hex off the quay. At sea a ship is at the box or in a hex of its own."""
    board = world.board
    found: dict[str, str] = {}
    for port in board.ports:
        if ships := world.afloat[port]:
            kinds = [kind for kind in SHIPS if any(ship.kind == kind for ship in ships)]
            moorings = dict(zip(kinds, cycle(_harbour(board, port))))
            found |= {ship.id: moorings[ship.kind] for ship in ships}
    harbours = set(found.values())
    for zone in board.zones:
        found |= {ship.id: zone for ship in world.afloat[zone] if ship.box}
        if outside := sorted(ship.id for ship in world.afloat[zone] if not ship.box):
            free = [at for at in _anchorages(board, zone) if at not in harbours]
            found |= dict(zip(outside, cycle(free or [zone])))
    return found


def _edges(board: Board, at: str) -> int:
    return sum(board.region[near] != board.region[at] for near in board.grid.neighbours(at))


def _in_the_way(board: Board, at: str) -> bool:
    """Whether a counter here would crowd the zone's box, the ships above it, or the name below it."""
    box = board.zones[board.region[at]].box
    (x, y), (across, down), radius = board.grid.centre(box), board.grid.centre(at), board.grid.radius
    return abs(across - x) < 2 * radius and -2 * radius < down - y < 2 * radius


@lru_cache(maxsize=600)
def _harbour(board: Board, port: str) -> list[str]:
    quay = board.spot(port)
    waters = [at for at in board.grid.within(quay, 3) if board.region[at] in board.port_zones[port]]
    return sorted(
        waters,
        key=lambda at: (hex_distance(at, quay) + (2 if _in_the_way(board, at) else 0), -_edges(board, at)),
    )


@lru_cache(maxsize=600)
def _anchorages(board: Board, zone: str) -> list[str]:
    """A zone's hexes, the best first: near its box, and well inside it."""
    box = board.zones[zone].box

    def unfitness(at: str) -> int:
        return (
            hex_distance(at, box)
            + _edges(board, at)
            + (5 if _in_the_way(board, at) else 0)
            + (0 if board.marks[at] == WATER else 1)
        )

    return sorted((at for at, region in board.region.items() if region == zone and at != box), key=unfitness)

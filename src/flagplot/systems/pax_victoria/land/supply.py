"""Supply, and the track that carries it (PL9)."""

from collections.abc import Iterable
from functools import lru_cache

from flagplot.systems.pax_victoria.board import Board, Lines
from flagplot.systems.pax_victoria.sea.routes import sea_lanes
from flagplot.systems.pax_victoria.state import Unit
from flagplot.systems.pax_victoria.world import World


def posts_of(world: World, nation: str, but: Unit | None = None) -> frozenset[str]:
    """PL9.1: the hexes of a side's HQs and Fortresses, which act as rail."""
    side = world.side(nation)
    everyone = but is None or world.roles[but.kind] not in ("hq", "fortress")
    if everyone and side in world.posts:
        return world.posts[side]
    units = (*world.hqs, *world.forts.values())
    posts = frozenset([unit.at for unit in units if unit.nation in side and unit is not but])
    if everyone:
        world.posts[side] = posts
    return posts


def linked_to(world: World, nation: str, starts: Iterable[str], posts: frozenset[str]) -> frozenset[str]:
    """PL9.1: some of a side's hexes or posts, and all that is joined to them by friendly rail and posts."""
    return _joined(world.board, world.lines(world.side(nation)), frozenset(starts), posts)


@lru_cache(maxsize=512)
def _joined(board: Board, lines: Lines, starts: frozenset[str], posts: frozenset[str]) -> frozenset[str]:
    """A nation's sheet and the turns on either side of it mostly ask the same."""
    linked, beside = set(starts), board.beside
    linked.update(*[line for line in lines if not line.isdisjoint(starts)])
    apart, unused = set(posts), [line for line in lines if line.isdisjoint(starts)]
    while joined := [post for post in apart if post in linked or not linked.isdisjoint(beside[post])]:
        apart.difference_update(joined)
        linked.update(joined, *[line for line in unused for at in joined if not line.isdisjoint(beside[at])])
    return frozenset(linked)


def beachheads(world: World, nation: str) -> list[str]:
    """PL9.3: beaches that a side has taken, and can reach from a port through zones that it controls."""
    board, side = world.board, world.side(nation)
    taken = [
        at for at, whose in world.position.taken.items() if whose in side and board.terrain[at] == "beach"
    ]
    if not taken or world.house.sea_supply == "no":
        return []
    lanes = sea_lanes(
        world, nation, [zone for port in world.ports(nation) for zone in board.port_zones[port]]
    )
    return [at for at in taken if any(zone in lanes for zone in board.shores[at])]


def sources(world: World, nation: str) -> list[str]:
    """PL9.2, PL9.3: a side's cities and beachheads."""
    return [at for each in world.side(nation) for at in world.cities(each)] + beachheads(world, nation)


def network(world: World, nation: str) -> frozenset[str]:
    """PL9.2: a side's sources, and the track that is linked to them."""
    return linked_to(world, nation, sources(world, nation), posts_of(world, nation))


def supplied(world: World, nation: str, linked: frozenset[str] | None = None) -> set[str]:
    """PL9.2: in a Fortress, or on or beside the network or an HQ that has not run dry."""
    side = world.side(nation)
    fed = set(world.board.fringed(network(world, nation) if linked is None else linked))
    hqs = [hq.at for hq in world.hqs if hq.nation in side and hq.stores]
    forts = [at for at, fort in world.forts.items() if fort.nation in side]
    fed.update(hqs, forts, *map(world.board.beside.__getitem__, hqs))
    return fed


def depots(world: World, nation: str) -> list[str]:
    """PL9.1: where reinforcements can join: home cities still held, and HQs linked to one."""
    cities = [at for at in world.cities(nation) if world.board.homeland[at] == nation]
    linked = linked_to(world, nation, cities, posts_of(world, nation))
    hqs = {hq.at for hq in world.hqs if hq.nation == nation and hq.at in linked}
    return cities + sorted(hqs - set(cities))

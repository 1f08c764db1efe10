"""Supply, and the track that carries it (PL9)."""

from collections.abc import Iterable

from flagplot.systems.pax_victoria.sea.routes import sea_lanes
from flagplot.systems.pax_victoria.state import Unit
from flagplot.systems.pax_victoria.world import World


def posts_of(world: World, nation: str, but: Unit | None = None) -> frozenset[str]:
    """PL9.1: the hexes of a side's HQs and Fortresses, which act as rail."""
    side, posts = world.side(nation), (*world.hqs, *world.forts.values())
    return frozenset([unit.at for unit in posts if unit.nation in side and unit is not but])


def linked_to(world: World, nation: str, starts: Iterable[str], posts: frozenset[str]) -> frozenset[str]:
    """PL9.1: some hexes, and all that is joined to them by friendly rail and by these posts."""
    side, edge = world.side(nation), list(starts)
    if known := world.links.get(search := (side, frozenset(edge), posts)):
        return known
    owner, rails, beside = world.owner, world.rails, world.board.beside
    by_posts = set().union(*map(beside.__getitem__, posts))
    linked = set(edge)
    for at in edge:
        track: Iterable[str] = rails.get(at, ())
        if at in posts:
            track = beside[at]
        elif at in by_posts:
            track = (*track, *posts.intersection(beside[at]))
        for near in track:
            if near not in linked and (near in posts or (near in rails and owner[near] in side)):
                linked.add(near)
                edge.append(near)
    found = world.links[search] = frozenset(linked)
    return found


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
    side, owner = world.side(nation), world.owner
    return [at for at in world.board.cities if owner[at] in side] + beachheads(world, nation)


def network(world: World, nation: str) -> frozenset[str]:
    """PL9.2: a side's sources, and the track that is linked to them."""
    return linked_to(world, nation, sources(world, nation), posts_of(world, nation))


def supplied(world: World, nation: str, linked: frozenset[str] | None = None) -> set[str]:
    """PL9.2: in a Fortress, or on or beside the network or an HQ that has not run dry."""
    side = world.side(nation)
    feeding = {hq.at for hq in world.hqs if hq.nation in side and hq.stores}
    feeding |= network(world, nation) if linked is None else linked
    forts = [at for at, fort in world.forts.items() if fort.nation in side]
    return feeding.union(forts, *map(world.board.beside.__getitem__, feeding))


def depots(world: World, nation: str) -> list[str]:
    """PL9.1: where reinforcements can join: home cities still held, and HQs linked to one."""
    cities = [at for at in world.cities(nation) if world.board.homeland[at] == nation]
    linked = linked_to(world, nation, cities, posts_of(world, nation))
    hqs = {hq.at for hq in world.hqs if hq.nation == nation and hq.at in linked}
    return cities + sorted(hqs - set(cities))

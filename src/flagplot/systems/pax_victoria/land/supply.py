"""Supply, and the track that carries it (PL9)."""

from collections.abc import Iterable

from flagplot.systems.pax_victoria.sea.routes import sea_lanes
from flagplot.systems.pax_victoria.state import Unit
from flagplot.systems.pax_victoria.world import World


def posts_of(world: World, nation: str, but: Unit | None = None) -> set[str]:
    """PL9.1: the hexes of a side's HQs and Fortresses, which act as rail."""
    posts = (*world.hqs, *world.forts.values())
    return {unit.at for unit in posts if unit is not but and world.friendly(nation, unit.nation)}


def linked_to(world: World, nation: str, starts: Iterable[str], posts: set[str]) -> set[str]:
    """PL9.1: some hexes, and all that is joined to them by friendly rail and by these posts."""
    friends = {nation, *world.powers[nation].allies}
    owner, rails, beside = world.owner, world.rails, world.board.beside
    by_posts = {near for at in posts for near in beside[at]}
    edge = list(starts)
    linked = set(edge)
    for at in edge:
        if at in posts:
            track: Iterable[str] = beside[at]
        else:
            track = (
                (*rails.get(at, ()), *posts.intersection(beside[at])) if at in by_posts else rails.get(at, ())
            )
        for near in track:
            if near not in linked and (near in posts or (near in rails and owner[near] in friends)):
                linked.add(near)
                edge.append(near)
    return linked


def beachheads(world: World, nation: str) -> list[str]:
    """PL9.3: beaches that a side has taken, and can reach from a port through zones that it controls."""
    board = world.board
    taken = [
        at
        for at, whose in world.position.taken.items()
        if board.terrain[at] == "beach" and world.friendly(nation, whose)
    ]
    if not taken or world.house.sea_supply == "no":
        return []
    lanes = sea_lanes(
        world, nation, [zone for port in world.ports(nation) for zone in board.port_zones[port]]
    )
    return [at for at in taken if any(zone in lanes for zone in board.shores[at])]


def sources(world: World, nation: str) -> list[str]:
    """PL9.2, PL9.3: a side's cities and beachheads."""
    cities = [at for at in world.board.cities if world.friendly(nation, world.owner[at])]
    return cities + beachheads(world, nation)


def network(world: World, nation: str) -> set[str]:
    """PL9.2: a side's sources, and the track that is linked to them."""
    return linked_to(world, nation, sources(world, nation), posts_of(world, nation))


def supplied(world: World, nation: str, linked: set[str] | None = None) -> set[str]:
    """PL9.2: in a Fortress, or on or beside the network or an HQ that has not run dry."""
    feeding = network(world, nation) if linked is None else linked
    feeding = feeding | {hq.at for hq in world.hqs if hq.stores and world.friendly(nation, hq.nation)}
    forts = [at for at, fort in world.forts.items() if world.friendly(nation, fort.nation)]
    return feeding.union(forts, *map(world.board.beside.__getitem__, feeding))


def depots(world: World, nation: str) -> list[str]:
    """PL9.1: where reinforcements can join: home cities still held, and HQs linked to one."""
    cities = [at for at in world.cities(nation) if world.board.homeland[at] == nation]
    linked = linked_to(world, nation, cities, posts_of(world, nation))
    hqs = {hq.at for hq in world.hqs if hq.nation == nation and hq.at in linked}
    return cities + sorted(hqs - set(cities))

"""Where a unit can go (PL1)."""

from collections.abc import Callable

from flagplot.systems.pax_victoria.land.supply import linked_to, posts_of
from flagplot.systems.pax_victoria.sea.routes import sea_lanes
from flagplot.systems.pax_victoria.state import Unit
from flagplot.systems.pax_victoria.world import World


def may_enter(world: World, nation: str, at: str) -> bool:
    """PG4.2: a unit may enter its own, an ally's or an enemy's land, or nobody's, but not a neutral's."""
    owner = world.owner[at]
    return not owner or world.friendly(nation, owner) or world.hostile(nation, owner)


def marches(world: World, unit: Unit, passable: Callable[[str], bool]) -> dict[str, str]:
    """PL1.1: each hex within a unit's move, with the hex passed on the way, if any."""
    allowance, beside = world.setting.allowance(unit.kind), world.board.beside
    if not allowance:
        return {}
    reach = dict.fromkeys(beside[unit.at], "")
    if allowance > 1:
        for through in filter(passable, beside[unit.at]):
            for at in beside[through]:
                if at != unit.at:
                    reach.setdefault(at, through)
    return reach


def by_rail(world: World, unit: Unit) -> frozenset[str]:
    """PL1.2: the hexes joined to the unit's by friendly track, its own among them.

    HQs and Fortresses are track (PL9.1). Since an HQ fills its hex, units get on and off beside it.
    """
    side, beside, owner = world.side(unit.nation), world.board.beside, world.owner
    if world.roles[unit.kind] == "fortress" or owner[unit.at] not in side:
        return frozenset()
    hqs = [hq.at for hq in world.hqs if hq.nation in side and hq is not unit]
    starts = [at for at in hqs if at in beside[unit.at]]
    fort = world.forts.get(unit.at)
    if unit.at in world.rails or (fort and fort.nation in side):
        starts.append(unit.at)
    if not starts:
        return frozenset()
    line = linked_to(world, unit.nation, starts, posts_of(world, unit.nation, but=unit))
    return line.union([at for hq in hqs if hq in line for at in beside[hq] if owner[at] in side])


def by_sea(world: World, unit: Unit) -> list[str]:
    """PL1.3: from a beach or by a friendly port, along controlled zones, to a beach or an open port."""
    board, nation = world.board, unit.nation
    if unit.at not in board.quays and board.terrain[unit.at] != "beach":
        return []
    shores = list(board.shores[unit.at]) if board.terrain[unit.at] == "beach" else []
    for port in board.quays.get(unit.at, ()):
        if world.friendly(nation, world.port_owner(port)):
            shores += board.port_zones[port]
    if not shores or world.role(unit) == "fortress":
        return []
    return [
        at
        for at in dict.fromkeys(
            at for zone in sea_lanes(world, nation, shores) for at in board.landings[zone]
        )
        if at != unit.at
        and (board.terrain[at] == "beach" or not world.owner[at] or world.friendly(nation, world.owner[at]))
    ]

"""Where a ship can go (PN3), and where its home is (PN9)."""

from collections.abc import Collection
from functools import partial

from flagplot.geography import flood
from flagplot.systems.pax_victoria.sea.battle import CRIPPLED
from flagplot.systems.pax_victoria.state import Ship
from flagplot.systems.pax_victoria.world import World


def hq_zones(world: World, nation: str) -> set[str]:
    """PN3: the zones that hold a nation's HQ, or under `allied-hqs = yes` an ally's."""
    shared = world.setting.rulings.allied_hqs == "yes"
    return {
        ship.at
        for ship in world.ships.values()
        if ship.kind == "naval-hq"
        and ship.at in world.board.zones
        and (ship.nation == nation or (shared and world.friendly(nation, ship.nation)))
    }


def sea_lanes(world: World, nation: str, shores: Collection[str]) -> Collection[str]:
    """PL1.3: the zones that a side controls in an unbroken chain from some shores."""

    held = partial(world.held_by_friend, nation)
    starts = list(filter(held, shores))
    return starts and flood(starts, lambda zone: filter(held, world.board.seaways[zone]))


def home_of(world: World, ship: Ship) -> str:
    """PN9: the nearest port of its own nation, else of an ally, else nowhere."""
    ports = world.board.nearest_ports[ship.at]
    for owners in ([ship.nation], world.powers[ship.nation].allies):
        for port in ports:
            if world.port_owner(port) in owners:
                return port
    return ""


def passages(world: World, ship: Ship, hqs: set[str]) -> dict[str, str]:
    """PN3: each zone and port that a ship can reach, with the place before it on the way."""
    board, start = world.board, ship.at
    reach = {start: ""}
    if ship.damage >= CRIPPLED:
        return reach

    def put_in(zone: str) -> None:
        for port in board.zone_ports[zone]:
            if world.friendly(ship.nation, world.port_owner(port)):
                reach.setdefault(port, zone)

    if start in board.zones and start not in hqs:
        put_in(start)
        if home := home_of(world, ship):
            reach.setdefault(home, start)
        if ship.kind != "raider":
            return reach | {zone: start for zone in board.seaways[start] if zone in hqs}
    onward = [start]
    for here in onward:
        if here in board.zones:
            put_in(here)
        for zone in board.seaways[here] if here in board.zones else board.port_zones[here]:
            if zone not in reach:
                reach[zone] = here
                if zone in hqs:
                    onward.append(zone)
    return reach

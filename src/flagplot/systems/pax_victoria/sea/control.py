"""Control boxes, expulsion, and ships sent home (PN2, PN5, PN9)."""

from flagplot.systems.pax_victoria.sea.routes import home_of
from flagplot.systems.pax_victoria.state import Ship
from flagplot.systems.pax_victoria.turn import Turn
from flagplot.systems.pax_victoria.view import witnesses
from flagplot.systems.pax_victoria.world import World

EXPELLED = ("cruiser", "naval-hq", "mership")


def settle_box(world: World, zone: str, reinforce: bool = True) -> None:
    """PN2: who is in a zone's control box, short of battle.

    Lesser ships are in it only while no Fleet is. With `reinforce`, the holder's other Fleets join it.
    """
    ships = world.afloat[zone]
    fleets = [ship for ship in ships if ship.kind == "fleet"]
    holders = [ship for ship in ships if ship.box]

    def one_side(group: list[Ship]) -> bool:
        return all(world.friendly(group[0].nation, ship.nation) for ship in group)

    if not one_side(holders):
        # Allies who shared it have parted, and neither has the better claim.
        holders = []
    if fleets and one_side(fleets):
        holders = fleets
    elif not holders:
        holders = ships if not fleets and one_side(ships) else []
    elif reinforce:
        side = [ship for ship in ships if world.friendly(holders[0].nation, ship.nation)]
        holders = [ship for ship in side if ship.kind == "fleet"] or side
    for ship in ships:
        ship.box = ship in holders


def settle_boxes(world: World, reinforce: bool = True) -> None:
    for zone in world.board.zones:
        if world.afloat[zone]:
            settle_box(world, zone, reinforce)


def send_home(turn: Turn, ship: Ship, rule: str, why: str) -> None:
    """PN9: to the nearest port of its own, else of an ally. With neither it is interned."""
    world, was, name = turn.world, ship.at, turn.world.name(ship)
    audience = witnesses(world, ship.nation, was)
    if home := home_of(world, ship):
        world.sail(ship, home)
        port = turn.board.place(home)
        friends = witnesses(world, ship.nation)
        turn.tell(
            friends, f"{name} {why} and goes home to {port}.", rule, was, home, chore=f"Move {name} to {port}"
        )
        if others := tuple(nation for nation in audience if nation not in friends):
            turn.tell(others, f"{name} {why} and goes home.", rule, was)
    else:
        world.remove_ship(ship)
        turn.tell(
            audience, f"{name} {why} and, having no port, is interned.", "PN9", was, chore=f"Remove {name}"
        )


def clear_ports(turn: Turn) -> None:
    """Ships leave a port that is no longer friendly."""
    world = turn.world
    for port in turn.board.ports:
        for ship in list(world.afloat[port]):
            if not world.friendly(ship.nation, world.port_owner(port)):
                send_home(turn, ship, "PN9", f"must leave {turn.board.place(port)}")


def expel(turn: Turn) -> None:
    """PN5: a Fleet in control, with no other nation's Fleet there, sends Cruisers, HQs and Merships home."""
    world = turn.world
    for zone in turn.board.zones:
        fleets = [ship for ship in world.afloat[zone] if ship.kind == "fleet"]
        if len({fleet.nation for fleet in fleets}) != 1 or not any(fleet.box for fleet in fleets):
            continue
        master = fleets[0].nation
        policy = turn.cabinets[master].prefers("expel")
        for ship in list(world.afloat[zone]):
            stranger = policy == "strangers" and not world.friendly(master, ship.nation)
            if ship.kind in EXPELLED and (
                stranger or (policy != "nobody" and world.hostile(master, ship.nation))
            ):
                turn.table.count("ships expelled")
                send_home(
                    turn, ship, "PN5", f"is expelled from {turn.board.place(zone)} by {turn.names[master]}"
                )

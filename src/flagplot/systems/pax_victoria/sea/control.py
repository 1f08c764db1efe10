"""Control boxes, expulsion, and ships sent home (PN2, PN5, PN9)."""

from flagplot.systems.pax_victoria.sea.routes import home_of
from flagplot.systems.pax_victoria.state import Ship
from flagplot.systems.pax_victoria.turn import Turn
from flagplot.systems.pax_victoria.view import witnesses
from flagplot.systems.pax_victoria.world import World

EXPELLED = ("cruiser", "naval-hq", "mership")


def _unrivalled(world: World, nation: str, present: set[str], fleets: set[str]) -> bool:
    """PN2.1: its side has the only Fleets there or, where there are no Fleets, the only ships."""
    return all(world.friendly(nation, other) for other in fleets or present)


def _dislodged(world: World, nation: str, held: set[str], fleets: set[str]) -> bool:
    """PN2.1, PN2.3: only an enemy turns a holder out: a fellow holder, or a Fleet that nothing opposes."""
    if any(world.hostile(nation, other) for other in held):
        return True
    if any(world.friendly(nation, other) for other in fleets):
        return False
    return any(
        world.hostile(nation, fleet) and not any(world.hostile(fleet, other) for other in fleets)
        for fleet in fleets
    )


def _admitted(
    world: World, nation: str, zone: str, held: set[str], present: set[str], fleets: set[str]
) -> bool:
    """PN2.1, PN2.3: whether a nation enters a box with no enemy in it. At home it ignores neutral ships."""
    if world.at_home(nation, zone):
        concerned = {
            other for other in present if world.friendly(nation, other) or world.hostile(nation, other)
        }
        return _unrivalled(world, nation, concerned, fleets & concerned)
    if any(world.at_home(holder, zone) and not world.friendly(nation, holder) for holder in held):
        return False
    return _unrivalled(world, nation, present, fleets)


def holders(world: World, zone: str, reinforce: bool) -> set[str]:
    """PN2: the nations that have a zone's control box, short of battle."""
    ships = world.afloat[zone]
    present = {ship.nation for ship in ships}
    if len(present) == 1:
        return present
    fleets = {ship.nation for ship in ships if ship.kind == "fleet"}
    before = {ship.nation for ship in ships if ship.box}
    held = {nation for nation in before if not _dislodged(world, nation, before, fleets)}
    for nation in sorted(present - held, key=lambda each: (not world.at_home(each, zone), each)):
        if any(world.hostile(nation, holder) for holder in held):
            continue
        joins_ally = reinforce and any(world.friendly(nation, holder) for holder in held)
        if joins_ally or _admitted(world, nation, zone, held, present, fleets):
            held.add(nation)
    return held


def settle_box(world: World, zone: str, reinforce: bool = True) -> None:
    """PN2.2: a holder's Fleets are in the box, or its lesser ships if it has none there.

    Without `reinforce`, a Fleet that is outside while an enemy Fleet is in the zone stays outside.
    """
    ships, held = world.afloat[zone], holders(world, zone, reinforce)
    fleets = {ship.nation for ship in ships if ship.kind == "fleet"}
    as_they_lie: set[str] = set()
    if fleets and not reinforce:
        boxed = held.intersection([ship.nation for ship in ships if ship.box])
        as_they_lie = {each for each in boxed if not fleets.isdisjoint(world.powers[each].enemies)}
    for ship in ships:
        if ship.nation not in as_they_lie:
            ship.box = ship.nation in held and (ship.kind == "fleet" or ship.nation not in fleets)


def settle_boxes(world: World, reinforce: bool = True) -> None:
    for zone in world.board.zones:
        if world.afloat[zone]:
            settle_box(world, zone, reinforce)


def award_box(world: World, winner: Ship, loser: Ship, zone: str) -> None:
    """PN10: the loser leaves the box, which falls to the winner once no Fleet is left in it."""
    loser.box = False
    ships = world.afloat[zone]
    if not any(ship.box and ship.kind == "fleet" for ship in ships):
        for ship in ships:
            ship.box = ship is winner or (ship.box and not world.hostile(winner.nation, ship.nation))


def send_home(turn: Turn, ship: Ship, rule: str, why: str) -> None:
    """PN9: to the nearest port of its own, else of an ally. With neither it is interned."""
    world, was, name, owner = turn.world, ship.at, turn.world.name(ship), (ship.nation,)
    audience = witnesses(world, ship.nation, was)
    if not (home := home_of(world, ship)):
        world.remove_ship(ship)
        text = f"{name} {why} and, having no port, is interned."
        turn.tell(audience, text, "PN9", was, chore=f"Remove {name}", alert=owner, about=owner)
        return
    world.sail([(ship, home)])
    port, friends = turn.board.place(home), witnesses(world, ship.nation)
    text = f"{name} {why} and goes home to {port}."
    turn.tell(friends, text, rule, was, home, chore=f"Move {name} to {port}", alert=owner, about=owner)
    if others := tuple(nation for nation in audience if nation not in friends):
        turn.tell(others, f"{name} {why} and goes home.", rule, was)


def clear_ports(turn: Turn) -> None:
    """PN9: ships leave a port that is no longer friendly."""
    world = turn.world
    for port in turn.board.ports:
        for ship in list(world.afloat[port]):
            if not world.friendly(ship.nation, world.port_owner(port)):
                send_home(turn, ship, "PN9", f"must leave {turn.board.place(port)}")


def _is_expelled(world: World, ship: Ship, master: str, policy: str) -> bool:
    """PN5, PN2.3: enemies' lesser ships, and by preference neutrals' too, unless they share the box."""
    if ship.kind not in EXPELLED or policy == "nobody" or world.friendly(master, ship.nation):
        return False
    return world.hostile(master, ship.nation) or (policy == "strangers" and not ship.box)


def expel(turn: Turn) -> None:
    """PN5: a Fleet in control, with no other nation's Fleet there, sends Cruisers, HQs and Merships home."""
    world = turn.world
    for zone in turn.board.zones:
        fleets = [ship for ship in world.afloat[zone] if ship.kind == "fleet"]
        if len({fleet.nation for fleet in fleets}) != 1 or not any(fleet.box for fleet in fleets):
            continue
        master = fleets[0].nation
        policy = turn.cabinets[master].prefers("expel")
        for ship in [each for each in world.afloat[zone] if _is_expelled(world, each, master, policy)]:
            turn.table.count("ships expelled")
            send_home(turn, ship, "PN5", f"is expelled from {turn.board.place(zone)} by {turn.names[master]}")

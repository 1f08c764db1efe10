"""One seat's marks on the map: ground taken, control boxes, counters and the overlays."""

from collections.abc import Iterator

from flagplot.display import Chart, Counter, Icon, Layer, Line, Mark, Route, Shade, Spot, Symbol
from flagplot.kernel import Draft
from flagplot.systems.pax_victoria.forms.desk import Desk, figures
from flagplot.systems.pax_victoria.land.supply import supplied
from flagplot.systems.pax_victoria.pages.backdrop import box_at
from flagplot.systems.pax_victoria.pages.berths import berths
from flagplot.systems.pax_victoria.sea.battle import CRIPPLED
from flagplot.systems.pax_victoria.state import Ship, Unit
from flagplot.systems.pax_victoria.view import View

BACKDROP = "world"
ICONS: dict[str, Icon] = {
    "guards": "guards",
    "artillery": "artillery",
    "regular": "infantry",
    "reserve": "reserve",
    "cavalry": "cavalry",
    "hq": "hq",
    "fortress": "fortress",
    "fleet": "battleship",
    "mership": "merchant",
    "naval-hq": "hq",
    "cruiser": "cruiser",
    "raider": "raider",
}


def chart_of(desk: Desk, view: View) -> Chart:
    world = desk.world
    fed = {nation: supplied(world, nation) for nation in world.names}
    spots = berths(world)
    marks = [
        *_ground(desk),
        *_boxes(desk),
        *_harbours(desk, spots),
        *(
            _unit(desk, unit, unit.at in fed[unit.nation])
            for unit in (*world.forts.values(), *world.troops.values())
        ),
        *(_ship(desk, ship, spots[ship.id]) for ship in world.ships.values()),
    ]
    supply: list[Mark] = [
        Shade(
            sorted(at for at in fed[nation] if nation == view.nation or world.owner[at] == nation),
            "supply",
            nation,
        )
        for nation in ([view.nation] if view.nation else world.names)
    ]
    moves: list[Mark] = [
        Route([desk.board.spot(each.was), desk.board.spot(each.now)], "route", each.nation)
        for each in view.changes
        if each.was and each.now and each.was != each.now
    ]
    layers = [Layer("Supply", supply), Layer("Last turn's moves", moves)]
    if view.nation:
        layers.append(Layer("Naval HQ chain", [Shade(sorted(desk.hqs), "cover", view.nation)]))
    return Chart(BACKDROP, marks, layers if view.turn else [], _focus(desk))


def _focus(desk: Desk) -> list[Spot]:
    """A player of a large game starts on their own country and its waters."""
    if not desk.nation or len(desk.others) < 2:
        return []
    board = desk.board
    home = [at for at, whose in board.homeland.items() if whose == desk.nation]
    waters = [
        box_at(board, zone) for port in desk.world.ports(desk.nation) for zone in board.port_zones[port]
    ]
    return [*home, *waters]


def _ground(desk: Desk) -> Iterator[Mark]:
    world, board = desk.world, desk.board
    for nation in world.names:
        if taken := sorted(at for at, whose in world.position.taken.items() if whose == nation):
            yield Shade(taken, "territory", nation)
    for line in board.map.railways:
        hexes = line.hexes.split()
        if line.planned and line.planned <= world.powers[board.homeland[hexes[0]]].railways:
            yield Line(hexes, "rail")


def _boxes(desk: Desk) -> Iterator[Mark]:
    for zone in desk.board.zones:
        holder = next(iter(desk.world.controllers(zone)), "")
        if holder:
            yield Shade([zone], "zone", holder)
        yield Symbol(zone, "box", side=holder)


def _harbours(desk: Desk, spots: dict[str, str]) -> Iterator[Mark]:
    """Mooring lines tell ships in port from ships at sea."""
    for port, city in desk.board.ports.items():
        for mooring in sorted({spots[ship.id] for ship in desk.world.afloat[port]}):
            yield Line([city.hex, mooring], "passage", desk.world.port_owner(port))
        if ships := desk.world.afloat[port]:
            yield Shade(sorted({spots[ship.id] for ship in ships}), "shore")


def _unit(desk: Desk, unit: Unit, fed: bool) -> Counter:
    draft: Draft | None = None
    if unit.tag in desk.mobile and unit.nation == desk.nation:
        draft = {"order": "move", "unit": unit.tag}
    elif desk.nation and unit.at in desk.targets:
        draft = {"order": "attack", "hex": unit.at}
    notes = (desk.world.name(unit), "half strength" * unit.half, "out of supply" * (not fed))
    name = ", ".join(filter(None, notes))
    return Counter(
        unit.at, unit.nation, ICONS[unit.kind], name, figures(unit), "", unit.id, draft, unit.half, not fed
    )


def _ship(desk: Desk, ship: Ship, at: Spot) -> Counter:
    where = (
        "in the control box"
        if ship.box
        else f"in port at {desk.board.place(ship.at)}" * (ship.at in desk.board.ports)
    )
    notes = (desk.world.name(ship), f"{ship.damage} damage" * bool(ship.damage), where)
    return Counter(
        at,
        ship.nation,
        ICONS[ship.kind],
        ", ".join(filter(None, notes)),
        "Naval" if ship.kind == "naval-hq" else figures(ship),
        key=ship.id,
        draft={"order": "sail", "ship": ship.tag} if ship.nation == desk.nation else None,
        reduced=bool(ship.damage),
        alert=ship.damage >= CRIPPLED,
    )

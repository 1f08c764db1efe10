"""One seat's marks on the map: ground taken, control boxes, counters and the overlays."""

from collections.abc import Iterator

from flagplot.display import Chart, Counter, Icon, Layer, Line, Mark, Route, Shade, Spot, Symbol
from flagplot.kernel import Draft
from flagplot.systems.pax_victoria.forms.desk import Desk, figures
from flagplot.systems.pax_victoria.land.supply import supplied
from flagplot.systems.pax_victoria.pages.backdrop import box_at
from flagplot.systems.pax_victoria.pages.berths import berths
from flagplot.systems.pax_victoria.sea.battle import CRIPPLED
from flagplot.systems.pax_victoria.state import SHIPS, USES, Ship, Unit, kind_name
from flagplot.systems.pax_victoria.view import View
from flagplot.systems.pax_victoria.world import Setting, World

BACKDROP = "world"
ICONS: dict[str, Icon] = {
    "infantry": "infantry",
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


def icon_of(setting: Setting, kind: str) -> Icon:
    """A new kind of unit has the icon of its role."""
    return ICONS.get(kind) or ICONS[setting.roles[kind]]


def counter_key(desk: Desk) -> list[Counter | str]:
    setting, side = desk.setting, desk.nation or next(iter(desk.world.names))
    key: list[Counter | str] = [
        "On land a counter shows strength, then stamina.",
        "A flipped one has a stripe, and one more loss destroys it.",
    ]
    for kind, role in setting.roles.items():
        name = f"{kind_name(kind)}: {USES[role]}"
        key.append(Counter("", side, icon_of(setting, kind), name, setting.faces[kind][0].figures))
    key.append("A Fleet shows its strength. Ships on a zone's box control that zone.")
    faces = {"fleet": "7", "naval-hq": "Naval"}
    return key + [
        Counter("", side, ICONS[kind], f"{kind_name(kind)}: {USES[kind]}", faces.get(kind, ""))
        for kind in SHIPS
    ]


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
    return Chart(BACKDROP, marks, layers if view.turn else [], _focus(desk), counter_key(desk))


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
    world = desk.world
    for nation in world.names:
        if taken := sorted(at for at, whose in world.position.taken.items() if whose == nation):
            yield Shade(taken, "territory", nation)
    yield from new_works(world)


def new_works(world: World) -> Iterator[Mark]:
    """The railways and cities built before the war."""
    board = world.board
    for line in board.map.railways:
        hexes = line.hexes.split()
        if line.planned and line.planned <= world.powers[board.homeland[hexes[0]]].railways:
            yield Line(hexes, "rail")
    yield from (Line(line, "rail") for line in world.position.laid)
    yield from (Symbol(at, "city", name, rank=7) for at, name in world.position.founded.items())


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
    notes = [desk.world.name(unit)]
    if unit.at in desk.board.cities:
        notes.append(f"in {desk.board.cities[unit.at].name}")
    if unit.half:
        notes.append("half strength")
    if not fed:
        notes.append("out of supply")
    icon, face = icon_of(desk.setting, unit.kind), figures(desk.world, unit)
    return Counter(unit.at, unit.nation, icon, ", ".join(notes), face, "", unit.id, draft, unit.half, not fed)


def _ship(desk: Desk, ship: Ship, at: Spot) -> Counter:
    notes = [desk.world.name(ship)]
    if ship.damage:
        notes.append(f"{ship.damage} damage")
    if ship.box:
        notes.append("in the control box")
    elif ship.at in desk.board.ports:
        notes.append(f"in port at {desk.board.place(ship.at)}")
    return Counter(
        at,
        ship.nation,
        ICONS[ship.kind],
        ", ".join(notes),
        "Naval" if ship.kind == "naval-hq" else figures(desk.world, ship),
        key=ship.id,
        draft={"order": "sail", "ship": ship.tag} if ship.nation == desk.nation else None,
        reduced=bool(ship.damage),
        alert=ship.damage >= CRIPPLED,
        in_port=ship.at in desk.board.ports,
    )

"""Who knows what (PW5), and each seat's view."""

from msgspec import Struct
from msgspec.structs import replace

from flagplot.kernel import EVERYONE, UMPIRE, Audience, copy_of
from flagplot.systems.pax_victoria.state import Cabinet, Change, Position, Power, State, Treaty
from flagplot.systems.pax_victoria.world import Setting, World


class View(Struct, dict=True):
    """`nation` is empty for control and for spectators. `sight` is the waters seen, or None if all are."""

    nation: str
    turn: int
    position: Position
    cabinets: dict[str, Cabinet]
    treaties: list[Treaty]
    changes: list[Change]
    scores: dict[str, list[tuple[str, int]]]
    sight: list[str] | None


def waters_seen(setting: Setting, position: Position, nation: str) -> list[str]:
    """PW5.2: wherever a nation has a ship, its ports, and the zones that they serve."""
    board = setting.board
    seen = {ship.at for ship in position.ships.values() if ship.nation == nation}
    for port, city in board.ports.items():
        if nation and position.taken.get(city.hex, board.homeland[city.hex]) == nation:
            seen.update((port, *board.port_zones[port]))
    return sorted(seen)


def witnesses(world: World, nation: str, at: str = "") -> Audience:
    """PW5.2: who hears of what a nation's ship does: its side, if one is given, and whoever can see `at`."""
    if world.house.fog == "open":
        return EVERYONE
    board = world.board
    there = {ship.nation for ship in world.afloat[at]} if at else set()
    there.update(
        world.port_owner(port) for port in ([at] if at in board.ports else board.zone_ports.get(at, ()))
    )
    return tuple(other for other in world.names if other in there or world.friendly(other, nation))


def readers(treaty: Treaty) -> Audience:
    """PG4.1: a public treaty is published once it is in force."""
    return EVERYONE if treaty.in_force and not treaty.secret else treaty.parties


def view_of(setting: Setting, state: State, seat: str) -> View:
    position, control = state.position, seat == UMPIRE
    nation = seat if seat in setting.nations else ""
    friends = [nation, *position.powers[nation].allies] if nation else []
    sight = None if control or setting.house.fog == "open" else waters_seen(setting, position, nation)
    ships = {
        key: replace(ship)
        for key, ship in position.ships.items()
        if sight is None or ship.nation in friends or ship.at in sight
    }
    changes = list(state.changes)
    if sight is not None:
        changes = [each for each in changes if not each.ship or each.nation in friends]
    return View(
        nation,
        state.turn,
        Position(
            {key: _public(power, sight is None or key in friends) for key, power in position.powers.items()},
            dict(zip(position.units, map(replace, position.units.values()), strict=True)),
            ships,
            dict(position.taken),
            dict(position.founded),
            [list(line) for line in position.laid],
        ),
        {key: copy_of(cabinet) for key, cabinet in state.cabinets.items() if control or key == nation},
        [each for each in state.treaties if control or readers(each) == EVERYONE or nation in each.parties],
        changes,
        {key: list(lines) for key, lines in state.scores.items()},
        sight,
    )


def _public(power: Power, in_sight: bool) -> Power:
    """PW5.2: under fog, another nation's count of sea victories would tell of unseen battles."""
    return replace(
        power,
        enemies=list(power.enemies),
        allies=list(power.allies),
        offers=dict(power.offers),
        sea_victories=power.sea_victories if in_sight else 0,
        sea_defences=power.sea_defences if in_sight else 0,
    )

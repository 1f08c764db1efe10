"""Supply across the sea: ports' stockpiles, interdiction, and what the troops draw."""

from collections.abc import Sequence

from flagplot.geography import flood, hex_distance
from flagplot.systems.warplan.limits import AIR_INTERDICTION, SHIP_INTERDICTION
from flagplot.systems.warplan.play.war import War
from flagplot.systems.warplan.state import Group, Known, Troops, fleets
from flagplot.systems.warplan.theatre import Theatre
from flagplot.systems.warplan.words import fleet_name, names


def capacity(theatre: Theatre, port: str) -> int:
    """WP18: what a port can land in a turn is limited by its size."""
    return theatre.atlas.ports[port].size * theatre.house.ashore.delivery


def storage(theatre: Theatre, port: str) -> int:
    return capacity(theatre, port) * theatre.house.ashore.stockpile


def presence(theatre: Theatre, known: Known, side: str, port: str) -> int:
    """WP18: a side's weight off a port. Groups at sea count out to 4 hexes, and aircraft out to 8."""
    waters = theatre.atlas.reach(port, SHIP_INTERDICTION)
    ships = sum(
        group.hex in waters or (group.air > 0 and hex_distance(group.hex, port) <= AIR_INTERDICTION)
        for group in known.groups.values()
        if group.side == side and group.hex not in theatre.atlas.ports
    )
    wings = (wing for wing in known.wings.values() if wing.side == side)
    return ships + sum(hex_distance(wing.hex, port) <= AIR_INTERDICTION for wing in wings)


def delivery(theatre: Theatre, port: str, escorts: int, interdictors: int) -> int:
    """WP18: the two sides' groups share out the port's capacity."""
    cover = escorts + theatre.house.ashore.slack
    return capacity(theatre, port) * cover // (cover + interdictors)


def _stock(war: War, port: str, amount: int) -> int:
    before = war.state.stockpiles[port]
    war.state.stockpiles[port] = min(storage(war.theatre, port), before + amount)
    return war.state.stockpiles[port] - before


def _draw_from_port(war: War, troops: Troops, ports: Sequence[str]) -> bool:
    """WP18: the further troops are from a stockpile, the more of it they use."""
    ashore, stockpiles = war.house.ashore, war.state.stockpiles

    def sources() -> list[tuple[str, int]]:
        roads = flood([troops.hex], war.atlas.by_land, ashore.supply_range)
        return [(at, distance) for at, (distance, _) in roads.items() if at in ports]

    def draws(port: str, distance: int) -> bool:
        need = 0 if war.theatre.at_home(war.state, port) else troops.strength + distance // ashore.haul
        if enough := stockpiles[port] >= need:
            stockpiles[port] -= need
        return enough

    return (troops.hex in ports and draws(troops.hex, 0)) or any(draws(*source) for source in sources())


def _draw_from_fleet(troops: Troops, holds: dict[str, int]) -> bool:
    """WP20: troops eat from a fleet no more than one hex away, while its cargo lasts."""
    for at, cargo in holds.items():
        if cargo >= troops.strength and hex_distance(at, troops.hex) <= 1:
            holds[at] -= troops.strength
            return True
    return False


def cargo_of(theatre: Theatre, fleet: Sequence[Group]) -> int:
    return theatre.house.ashore.group_cargo * sum(group.supply > 0 for group in fleet)


def supply_overseas(war: War) -> None:
    """WP18: each overseas port lands what gets through, and then the troops eat."""
    theatre, state, side = war.theatre, war.state, war.side
    ports = theatre.ports(state, side)
    for port in ports:
        if not theatre.at_home(state, port) and state.stockpiles[port] < storage(theatre, port):
            interdictors = presence(theatre, state, war.enemy, port)
            landed = delivery(theatre, port, presence(theatre, state, side, port), interdictors)
            _stock(war, port, landed)
            if interdictors:
                war.table.count("interdictions")
                name, most = war.atlas.label(port), capacity(theatre, port)
                war.tell(
                    war.side, f"{name} is interdicted, and lands {landed} of its {most} supply.", "WP18", port
                )
    holds = {at: cargo_of(theatre, fleet) for at, fleet in fleets(war.at_sea(side)).items()}
    for troops in state.troops.values():
        if troops.side != side or troops.aboard:
            continue
        if _draw_from_port(war, troops, ports) or _draw_from_fleet(troops, holds):
            troops.rations = war.house.ashore.rations
        else:
            _go_without(war, troops)


def _go_without(war: War, troops: Troops) -> None:
    wasting = not troops.rations and troops.strength > 1
    troops.rations = max(0, troops.rations - 1)
    troops.strength -= wasting
    fate = (
        "starves, and loses 1 strength"
        if wasting
        else "lives on its rations"
        if troops.rations
        else "is out of supply"
    )
    war.tell(war.side, f"{troops.name} {fate} {war.atlas.whereabouts(troops.hex)}.", "WP18", troops.hex)


def supply_calls(theatre: Theatre, known: Known, origin: str, at: str) -> tuple[list[Troops], list[str]]:
    """The troops and the overseas ports that a supply run from a port to a hex can serve."""
    side = theatre.holder(known, origin)
    near = [each for each in (at, *theatre.atlas.grid.neighbours(at)) if each != origin]
    troops = [each for each in known.troops.values() if each.side == side and each.hex in near]
    ports = [port for port in near if port in known.holders and theatre.holder(known, port) == side]
    return troops, [port for port in ports if not theatre.at_home(known, port)]


def run_cargo(theatre: Theatre, known: Known, origin: str, fleet: Sequence[Group]) -> int:
    """A run from an overseas port can carry only what is in its stockpile."""
    cargo = cargo_of(theatre, fleet)
    return cargo if theatre.at_home(known, origin) else min(cargo, known.stockpiles[origin])


def run_supplies(war: War, fleet: Sequence[Group]) -> None:
    """WP11: a supply run feeds the hungry troops beside it, and stocks a port with the rest."""
    at, origin, full = fleet[0].hex, fleet[0].night, war.house.ashore.rations
    troops, ports = supply_calls(war.theatre, war.state, origin, at)
    holds = {at: run_cargo(war.theatre, war.state, origin, fleet)}
    fed = [each for each in troops if each.rations < full and _draw_from_fleet(each, holds)]
    for each in fed:
        each.rations = full
    landed = _stock(war, ports[0], holds[at]) if ports else 0
    if not war.theatre.at_home(war.state, origin):
        war.state.stockpiles[origin] -= landed + sum(each.strength for each in fed)
    done = [f"feeds {names(fed)}"] if fed else []
    done += [f"lands {landed} supply at {war.atlas.label(ports[0])}"] if landed else []
    war.table.count("supply runs")
    war.tell(war.side, f"By night {fleet_name(fleet)} {' and '.join(done) or 'lands nothing'}.", "WP11", at)

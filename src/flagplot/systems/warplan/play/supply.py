"""Supply across the sea: ports' stockpiles, interdiction, and what the troops draw."""

from collections.abc import Sequence
from functools import lru_cache

from flagplot.kernel import counted, listed
from flagplot.systems.warplan.atlas import apart
from flagplot.systems.warplan.house import Ashore
from flagplot.systems.warplan.play.war import War
from flagplot.systems.warplan.state import Group, Known, Troops, fleets
from flagplot.systems.warplan.theatre import Theatre
from flagplot.systems.warplan.words import fleet_name, names


@lru_cache(maxsize=1024)
def capacity(theatre: Theatre, port: str) -> int:
    """WP18.1: what a port can land in a turn is limited by its size."""
    return theatre.atlas.ports[port].size * theatre.house.ashore.delivery


@lru_cache(maxsize=1024)
def storage(theatre: Theatre, port: str) -> int:
    """WP18.1: a port stores a few turns' deliveries."""
    return capacity(theatre, port) * theatre.house.ashore.stockpile


def presence(theatre: Theatre, known: Known, side: str, port: str) -> int:
    """WP18.2: a side's groups that interdict or escort a port, from the sea, a port or an airfield."""
    scale = theatre.house.scale
    waters = theatre.atlas.reach(port, scale.ship_interdiction)
    ships = [
        group
        for group in known.groups.values()
        if group.side == side
        and group.kind != "transport"
        and (group.hex in waters or (group.air and apart(group.hex, port) <= scale.air_interdiction))
    ]
    wings = [
        wing
        for wing in known.wings.values()
        if wing.side == side and apart(wing.hex, port) <= scale.air_interdiction
    ]
    return len(ships) + len(wings)


def getting_through(ashore: Ashore, amount: int, escorts: int, interdictors: int) -> int:
    """WP18.2: the two sides' groups share out what is sent to a port."""
    cover = escorts * ashore.weight + ashore.slack
    return amount * cover // (cover + interdictors * ashore.weight)


def destroyed(ashore: Ashore, amount: int, percent: int, escorts: int, interdictors: int) -> int:
    """WP18.2: what interdiction destroys of an amount, if total interdiction would take a percentage."""
    return amount * percent * (100 - getting_through(ashore, 100, escorts, interdictors)) // 100**2


def _contest(war: War, port: str) -> tuple[int, int]:
    """WP18.2: a port's escorts and its interdictors. Escorts matter only if there are interdictors."""
    interdictors = presence(war.theatre, war.state, war.enemy, port)
    return presence(war.theatre, war.state, war.side, port) if interdictors else 0, interdictors


def _deliver(war: War, port: str) -> None:
    """WP18.2: interdiction destroys part of a stockpile, and stops part of the turn's delivery."""
    ashore, stock, most = war.house.ashore, war.state.stockpiles[port], capacity(war.theatre, port)
    escorts, interdictors = _contest(war, port)
    spoilt = destroyed(ashore, stock, ashore.spoilage, escorts, interdictors)
    landed = getting_through(ashore, most, escorts, interdictors)
    war.state.stockpiles[port] -= spoilt
    _stock(war, port, landed)
    if interdictors:
        war.table.count("interdictions")
    if interdictors and war.table.recording:
        text = f"{war.atlas.label(port)} is interdicted, and lands {landed} of its {most} supply."
        lines = [f"Enemy groups in range: {interdictors}. Yours: {escorts}."]
        lines += [f"Raids destroy {spoilt} of its stockpile of {stock}."] if spoilt else []
        war.tell(war.side, text, "WP18.2", port, lines=lines)


def run_the_gauntlet(war: War, arrivals: Sequence[Troops], port: str) -> None:
    """WP18.2: troops brought by day to an interdicted port lose men and transports on the way in."""
    ashore = war.house.ashore
    if not ashore.gauntlet or war.theatre.at_home(war.state, port):
        return
    escorts, interdictors = _contest(war, port)
    for troops in arrivals:
        if lost := min(
            troops.strength - 1, destroyed(ashore, troops.strength, ashore.gauntlet, escorts, interdictors)
        ):
            troops.strength -= lost
            war.state.economies[troops.country].pools["transports"] -= lost
            text = (
                f"{troops.name} loses {lost} strength, and {counted(lost, 'transport point')}, on the way in."
            )
            lines = [f"Enemy groups in range of {war.atlas.label(port)}: {interdictors}. Yours: {escorts}."]
            war.tell(war.side, text, "WP18.2", port, lines=lines, alert=(war.side,))


def _stock(war: War, port: str, amount: int) -> int:
    """WP18.1: add to a stockpile, as far as the port can store it."""
    before = war.state.stockpiles[port]
    war.state.stockpiles[port] = min(storage(war.theatre, port), before + amount)
    return war.state.stockpiles[port] - before


def _draw_from_port(war: War, troops: Troops, ports: Sequence[str]) -> bool:
    """WP18.3: the further troops are from a stockpile, the more of it they use."""
    ashore, stockpiles = war.house.ashore, war.state.stockpiles

    def sources() -> list[tuple[str, int]]:
        roads = war.atlas.roads(troops.hex, ashore.supply_range)
        return [(at, roads[at][0]) for at in filter(set(ports).__contains__, roads)]

    def draws(port: str, distance: int) -> bool:
        need = 0 if war.theatre.at_home(war.state, port) else troops.strength + distance // ashore.haul
        if enough := stockpiles[port] >= need:
            stockpiles[port] -= need
        return enough

    return (troops.hex in ports and draws(troops.hex, 0)) or any(draws(*source) for source in sources())


def _draw_from_fleet(troops: Troops, holds: dict[str, int]) -> bool:
    """WP20.1: troops eat from a fleet no more than one hex away, while its cargo lasts."""
    for at, cargo in holds.items():
        if cargo >= troops.strength and apart(at, troops.hex) <= 1:
            holds[at] -= troops.strength
            return True
    return False


def cargo_of(theatre: Theatre, fleet: Sequence[Group]) -> int:
    """WP20.1, WP11.3: the supply that a fleet can give."""
    return theatre.house.ashore.group_cargo * sum(group.supply > 0 for group in fleet)


def supply_overseas(war: War) -> None:
    """WP18: each overseas port lands what gets through, and then the troops eat."""
    theatre, state, side = war.theatre, war.state, war.side
    if not (state.troops or theatre.scenario.troops):
        return
    ports = theatre.ports(state, side)
    for port in ports:
        if state.stockpiles[port] < storage(theatre, port) and not theatre.at_home(state, port):
            _deliver(war, port)
    holds = {at: cargo_of(theatre, fleet) for at, fleet in fleets(war.at_sea(side)).items()}
    for troops in state.troops.values():
        if troops.side != side or troops.aboard:
            continue
        if _draw_from_port(war, troops, ports) or _draw_from_fleet(troops, holds):
            troops.rations = war.house.ashore.rations
        else:
            _go_without(war, troops)


def _go_without(war: War, troops: Troops) -> None:
    """WP18.3: troops that miss a delivery eat their rations, and with none left they waste away."""
    wasting = not troops.rations and troops.strength > 1
    troops.rations = max(0, troops.rations - 1)
    if wasting:
        troops.strength -= 1
    war.table.count("missed rations")
    fate = (
        "starves, and loses 1 strength"
        if wasting
        else "lives on its rations"
        if troops.rations
        else "is out of supply"
    )
    war.tell(
        war.side,
        f"{troops.name} {fate} {war.atlas.whereabouts(troops.hex)}.",
        "WP18.3",
        troops.hex,
        alert=() if troops.rations or wasting else (war.side,),
    )


def supply_calls(theatre: Theatre, known: Known, origin: str, at: str) -> tuple[list[Troops], list[str]]:
    """WP11.3: the troops and the overseas ports that a supply run from a port to a hex can serve."""
    side = theatre.holder(known, origin)
    near = [each for each in (at, *theatre.atlas.grid.neighbours(at)) if each != origin]
    troops = [each for each in known.troops.values() if each.side == side and each.hex in near]
    ports = [port for port in near if port in known.holders and theatre.holder(known, port) == side]
    return troops, [port for port in ports if not theatre.at_home(known, port)]


def run_cargo(theatre: Theatre, known: Known, origin: str, fleet: Sequence[Group]) -> int:
    """WP11.3: a run from an overseas port can carry only what is in its stockpile."""
    cargo = cargo_of(theatre, fleet)
    return cargo if theatre.at_home(known, origin) else min(cargo, known.stockpiles[origin])


def run_supplies(war: War, fleet: Sequence[Group], passengers: Sequence[Troops]) -> None:
    """WP11.3: a run lands any troops, feeds the hungry ones beside it, and stocks a port with the rest."""
    at, origin, full = fleet[0].hex, fleet[0].night, war.house.ashore.rations
    troops, ports = supply_calls(war.theatre, war.state, origin, at)
    holds = {at: run_cargo(war.theatre, war.state, origin, fleet)}
    fed = [each for each in troops if each.rations < full and _draw_from_fleet(each, holds)]
    for each in fed:
        each.rations = full
    landed = _stock(war, ports[0], holds[at]) if ports else 0
    if not war.theatre.at_home(war.state, origin):
        war.state.stockpiles[origin] -= landed + sum(each.strength for each in fed)
    for each in passengers:
        each.hex, each.ready = ports[0], False
        war.table.count("troops landed by night", each.strength)
    done = [f"puts {names(passengers)} ashore"] if passengers else []
    done += [f"feeds {names(fed)}"] if fed else []
    done += [f"lands {landed} supply at {war.atlas.label(ports[0])}"] if landed else []
    war.table.count("supply runs")
    war.tell(war.side, f"By night {fleet_name(fleet)} {listed(done) or 'lands nothing'}.", "WP11.3", at)

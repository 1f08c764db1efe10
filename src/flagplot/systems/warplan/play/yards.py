"""Building and repair."""

from collections import Counter
from itertools import count

from flagplot.kernel import Refusal, counted, listed, slug
from flagplot.systems.warplan.house import POOLS
from flagplot.systems.warplan.limits import AIR_STRENGTH
from flagplot.systems.warplan.orders import Build, Programme
from flagplot.systems.warplan.play.trade import loads, thinnest_lane
from flagplot.systems.warplan.play.war import War
from flagplot.systems.warplan.state import Economy, Group, Known, State, Troops, Wing, Work, turn_of
from flagplot.systems.warplan.theatre import Theatre
from flagplot.systems.warplan.words import names, ware_name, wares


def yards_in_use(economy: Economy) -> int:
    return sum(work.yards for work in economy.works)


def free_yards(theatre: Theatre, known: Known, country: str) -> int:
    """WP3.1: the shipyards that nothing occupies."""
    return theatre.grown(country, "shipyards", turn_of(known)) - yards_in_use(known.economies[country])


def building_ports(theatre: Theatre, known: Known, country: str) -> list[str]:
    """WP3.1: a country's own home ports that its side still holds."""
    homes = (theatre.port_hex[name] for name in theatre.countries[country].home_ports)
    return [port for port in homes if theatre.at_home(known, port)]


def not_on_offer(theatre: Theatre, known: Known, country: str, ware: str) -> Refusal | None:
    """WP3.1: a country builds only its own list, what research has opened, and what will be ready in time."""
    if (own := theatre.countries[country].builds) and ware not in own:
        return Refusal(f"{country} does not build those.", "WP3.1")
    key = theatre.unlocked_by.get((country, ware))
    if key and key not in known.economies[country].known:
        return Refusal(f"That needs research: {theatre.research[key].name}.", "WP3.2")
    if (turns := theatre.house.price(ware).turns) > (left := theatre.house.turns - turn_of(known)):
        return Refusal(f"That takes {counted(turns, 'turn')}, and the war has {left} left.", "WP3.1")
    return None


def on_offer(theatre: Theatre, known: Known, country: str) -> list[str]:
    """WP3.1: what a country may order now, if it can pay."""
    wanted = theatre.countries[country].builds or theatre.house.wares
    return [ware for ware in wanted if not not_on_offer(theatre, known, country, ware)]


def cannot_afford(theatre: Theatre, known: Known, country: str, ware: str) -> Refusal | None:
    """WP3.1: building is limited by production, and by the shipyards in use."""
    price, production = theatre.house.price(ware), known.economies[country].production
    if price.cost > production:
        return Refusal(f"That costs {price.cost}, and {country} has {production} production.", "WP3")
    if price.yards > (free := free_yards(theatre, known, country)):
        return Refusal(
            f"That needs {counted(price.yards, 'shipyard')}, and {country} has {free} free.", "WP3"
        )
    return None


def build(war: War, order: Build, standing: bool = False) -> None:
    """WP3.1: an order is paid for at once, and occupies shipyards until it is ready."""
    price, economy = war.house.price(order.ware), war.state.economies[order.country]
    ready = war.turn + price.turns
    economy.production -= price.cost
    economy.works.append(Work(order.ware, price.batch, ready, price.yards, order.port, standing))
    war.table.count("builds")
    if war.table.recording:
        what, day = wares(order.ware, price.batch), war.theatre.day(ready)
        text = f"{order.country} orders {what}, to be ready on {day}."
        war.tell(war.side, text, "WP3.5" if standing else "WP3")


def set_programme(war: War, order: Programme) -> None:
    """WP3.5: a new programme replaces the old."""
    war.state.economies[order.country].programme = dict(order.keep)
    kept = listed(wares(ware, orders * war.house.price(ware).batch) for ware, orders in order.keep.items())
    text = f"{order.country} will keep {kept} building." if kept else f"{order.country} ends its programme."
    war.tell(war.side, text, "WP3.5")


def short_of_merchants(theatre: Theatre, known: Known, country: str) -> bool:
    """WP3.5: whether a country's open lanes have room for more merchants than it has or has ordered."""
    economy = known.economies[country]
    ordered = sum(work.amount for work in economy.works if work.ware == "merchants")
    room = sum(theatre.lanes[key].merchants for key in loads(theatre, known, country))
    return economy.pools["merchants"] + ordered < room


def next_in_programme(theatre: Theatre, known: Known, country: str) -> str:
    """WP3.5: of what is on offer and has the yards, the thing furthest short of its number.

    Merchants are passed over while the lanes are full.
    """
    economy, free = known.economies[country], free_yards(theatre, known, country)
    filled = {
        ware: sum(1 for work in economy.works if work.ware == ware and work.port) / wanted
        for ware, wanted in economy.programme.items()
        if theatre.house.price(ware).yards <= free and not not_on_offer(theatre, known, country, ware)
        if ware != "merchants" or short_of_merchants(theatre, known, country)
    }
    return min((ware for ware in filled if filled[ware] < 1), key=filled.__getitem__, default="")


def keep_programmes(war: War) -> None:
    """WP3.5: as a side's turn ends, each programme orders what it can, and saves for the rest."""
    theatre, state = war.theatre, war.state
    for country in war.countries():
        ports = building_ports(theatre, state, country) if state.economies[country].programme else []
        while ports and (ware := next_in_programme(theatre, state, country)):
            if cannot_afford(theatre, state, country, ware):
                break
            build(war, Build(country, ware, ports[0]), standing=True)


def commission(
    theatre: Theatre, state: State, country: str, ware: str, name: str, at: str, figure: int = 0
) -> None:
    """WP2.2: put a new unit on the map. `figure` is the strength of troops, or an air group's own range."""
    key, side, house = slug(name), theatre.side_of[country], theatre.house
    if ware == "air":
        if further := theatre.advances(state, country).air_range:
            figure = (figure or house.combat.airfield_range) + further
        state.wings[key] = Wing(key, name, country, side, at, range=figure)
    elif ware == "troops":
        state.troops[key] = Troops(key, name, country, side, at, figure, figure, house.ashore.rations)
    else:
        state.groups[key] = new_group(theatre, country, ware, name, at)


def new_group(theatre: Theatre, country: str, ware: str, name: str, at: str) -> Group:
    """WP2.2: a group at full strength."""
    house = theatre.house
    kind, model = house.role_of(ware)
    group = Group(slug(name), name, country, theatre.side_of[country], kind, at, 0, model=model)
    group.strength = house.rating(group).strength
    group.air, group.supply = house.full_air(group), house.full_supply(group)
    return group


def next_name(theatre: Theatre, state: State, country: str, ware: str) -> str:
    """Each country numbers its own, so a name tells nothing of another's building."""
    raised = state.economies[country].raised
    for number in count(raised.get(ware, 0) + 1):
        name = f"{theatre.countries[country].adjective} {ware_name(ware).removesuffix(' group')} {number}"
        if slug(name) not in theatre.starting_keys:
            break
    raised[ware] = number
    return name


def _site_for(war: War, country: str, ware: str, wanted: str) -> str:
    """WP3.1: what is due at a place that has fallen goes to the nearest that has not, if there is one."""
    theatre, state = war.theatre, war.state
    sites = theatre.airfields(state, war.side) if ware == "air" else building_ports(theatre, state, country)
    return theatre.nearest(wanted, sites)


def enter_service(
    war: War, country: str, ware: str, name: str, at: str, figure: int, station: str = ""
) -> None:
    """WP3.1, WP3.4: a new unit is ready for orders, unless it has a station already."""
    commission(war.theatre, war.state, country, ware, name, at, figure)
    text = f"{name} is ready {war.atlas.whereabouts(at)}"
    if station:
        war.state.groups[slug(name)].station = station
        war.tell(war.side, f"{text}, and joins the patrol {war.atlas.whereabouts(station)}.", "WP3.5", at)
    else:
        war.call(war.side, f"{name} is ready")
        war.tell(war.side, f"{text}.", "WP3", at)


def _fill_pool(war: War, country: str, work: Work) -> None:
    """WP3.5: a programme's escorts go straight to a lane."""
    war.state.economies[country].pools[work.ware] += work.amount
    lines = []
    for _ in range(work.amount if work.standing and work.ware == "escorts" else 0):
        if key := thinnest_lane(war.theatre, war.state, country):
            war.state.traffic[key].escorts += 1
            lines.append(f"One joins the {war.theatre.lanes[key].name} lane.")
    if war.table.recording:
        war.tell(war.side, f"{country} receives {wares(work.ware, work.amount)}.", "WP3", lines=lines)


def _station_for(war: War, ware: str) -> str:
    """WP3.5: a programme's submarines join the smallest patrol of their own kind, if there is one."""
    boats = (group for group in war.groups(war.side) if group.kind == "submarine" and group.station)
    manned = Counter(group.station for group in boats if (group.model or group.kind) == ware)
    return min(manned, key=manned.__getitem__, default="")


def _finish(war: War, country: str, work: Work) -> bool:
    """WP3.1: says whether the work could be delivered."""
    if work.ware in POOLS:
        _fill_pool(war, country, work)
        return True
    if not (at := _site_for(war, country, work.ware, work.port)):
        return False
    units, strength = (1, work.amount) if work.ware == "troops" else (work.amount, 0)
    for _ in range(units):
        name = next_name(war.theatre, war.state, country, work.ware)
        station = _station_for(war, work.ware) if work.standing else ""
        enter_service(war, country, work.ware, name, at, strength, station)
    return True


def launch(war: War) -> None:
    """WP3.1: what is due arrives as its side's turn begins."""
    turn = war.turn
    for country in war.countries():
        economy = war.state.economies[country]
        economy.works = [
            work for work in economy.works if work.turn > turn or not _finish(war, country, work)
        ]


def repair(war: War) -> None:
    """WP8: one payment buys a group in a large port 1 strength, and a carrier some aircraft too.

    Air groups at their airfields, and troops in supply in a port, are made up at the same cost.
    """
    state, house, ports, side = war.state, war.house, war.atlas.ports, war.side
    mended: list[Group | Wing | Troops] = []

    def pays(unit: Group | Wing | Troops) -> bool:
        economy = state.economies[unit.country]
        if paid := unit.side == side and economy.production >= house.upkeep.repair_cost:
            economy.production -= house.upkeep.repair_cost
            mended.append(unit)
        return paid

    for group in war.groups(side):
        if group.hex not in ports or ports[group.hex].size < house.scale.repair_port:
            continue
        full, deck = house.rating(group).strength, house.full_air(group)
        if (group.strength < full or group.air < deck) and pays(group):
            group.strength = min(full, group.strength + 1)
            group.air = min(deck, group.air + house.upkeep.air_repair)
    for wing in state.wings.values():
        if wing.air < AIR_STRENGTH and pays(wing):
            wing.air = min(AIR_STRENGTH, wing.air + house.upkeep.air_repair)
    for troops in state.troops.values():
        resting = troops.hex in ports and troops.rations == house.ashore.rations
        if troops.strength < troops.full and resting and pays(troops):
            troops.strength += 1
    if mended and war.table.recording:
        cost = house.upkeep.repair_cost * len(mended)
        war.tell(side, f"Repairs to {names(mended)} cost {cost} production.", "WP8")

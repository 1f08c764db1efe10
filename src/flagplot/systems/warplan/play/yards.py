"""Building and repair."""

from itertools import count

from flagplot.kernel import slug
from flagplot.systems.warplan.house import KINDS, POOLS
from flagplot.systems.warplan.limits import AIR_STRENGTH, REPAIR_PORT
from flagplot.systems.warplan.orders import Build
from flagplot.systems.warplan.play.war import War
from flagplot.systems.warplan.state import Economy, Group, Known, State, Troops, Wing, Work
from flagplot.systems.warplan.theatre import Theatre
from flagplot.systems.warplan.words import names, ware_name, wares


def yards_in_use(economy: Economy) -> int:
    return sum(work.yards for work in economy.works)


def building_ports(theatre: Theatre, known: Known, country: str) -> list[str]:
    """A country's own home ports that its side still holds."""
    homes = (theatre.port_hex[name] for name in theatre.countries[country].home_ports)
    return [port for port in homes if theatre.at_home(known, port)]


def build(war: War, order: Build) -> None:
    """WP3: an order is paid for at once, and occupies shipyards until it is ready."""
    price, economy = war.house.prices.of(order.ware), war.state.economies[order.country]
    economy.production -= price.cost
    economy.works.append(Work(order.ware, price.batch, war.turn + price.turns, price.yards, order.port))
    war.table.count("builds")
    ready = war.theatre.day(war.turn + price.turns)
    war.tell(
        war.side, f"{order.country} orders {wares(order.ware, price.batch)}, to be ready on {ready}.", "WP3"
    )


def commission(
    theatre: Theatre, state: State, country: str, ware: str, name: str, at: str, strength: int = 0
) -> None:
    """Put a new group, air group or land unit on the map. Only troops need a strength."""
    key, side = slug(name), theatre.side_of[country]
    if ware == "air":
        state.wings[key] = Wing(key, name, country, side, at)
    elif ware == "troops":
        state.troops[key] = Troops(
            key, name, country, side, at, strength, strength, theatre.house.ashore.rations
        )
    else:
        kind = KINDS[KINDS.index(ware)]
        strength = theatre.house.groups.of(kind).strength
        state.groups[key] = Group(
            key, name, country, side, kind, at, strength, AIR_STRENGTH * (kind == "carrier")
        )


def next_name(theatre: Theatre, state: State, country: str, ware: str) -> str:
    """Each country numbers its own, so a name tells nothing of another's building."""
    raised = state.economies[country].raised
    for number in count(raised.get(ware, 0) + 1):
        name = f"{theatre.countries[country].adjective} {ware_name(ware).removesuffix(' group')} {number}"
        if slug(name) not in theatre.starting_keys:
            break
    raised[ware] = number
    return name


def _finish(war: War, country: str, work: Work) -> bool:
    """Work for a port that has fallen goes to another, or waits for one."""
    theatre, state = war.theatre, war.state
    if work.ware in POOLS:
        state.economies[country].pools[work.ware] += work.amount
        war.tell(war.side, f"{country} receives {wares(work.ware, work.amount)}.", "WP3")
        return True
    sites = (
        theatre.airfields(state, war.side) if work.ware == "air" else building_ports(theatre, state, country)
    )
    if not (at := theatre.nearest(work.port, sites)):
        return False
    for _ in range(1 if work.ware == "troops" else work.amount):
        name = next_name(theatre, state, country, work.ware)
        commission(theatre, state, country, work.ware, name, at, work.amount)
        war.tell(war.side, f"{name} is ready {war.atlas.whereabouts(at)}.", "WP3", at)
    return True


def launch(war: War) -> None:
    for country in war.countries():
        economy = war.state.economies[country]
        economy.works = [
            work for work in economy.works if work.turn > war.turn or not _finish(war, country, work)
        ]


def repair(war: War) -> None:
    """WP8: one payment buys a group in a large port 1 strength, and a carrier some aircraft too.

    Air groups at their airfields, and troops in supply in a port, are made up at the same cost.
    """
    state, upkeep, ports = war.state, war.house.upkeep, war.atlas.ports
    mended: list[Group | Wing | Troops] = []

    def pays(unit: Group | Wing | Troops) -> bool:
        economy = state.economies[unit.country]
        if paid := unit.side == war.side and economy.production >= upkeep.repair_cost:
            economy.production -= upkeep.repair_cost
            mended.append(unit)
        return paid

    for group in state.groups.values():
        full, deck = war.house.groups.of(group.kind).strength, AIR_STRENGTH * (group.kind == "carrier")
        docked = group.hex in ports and ports[group.hex].size >= REPAIR_PORT
        if docked and (group.strength < full or group.air < deck) and pays(group):
            group.strength, group.air = (
                min(full, group.strength + 1),
                min(deck, group.air + upkeep.air_repair),
            )
    for wing in state.wings.values():
        if wing.air < AIR_STRENGTH and pays(wing):
            wing.air = min(AIR_STRENGTH, wing.air + upkeep.air_repair)
    for troops in state.troops.values():
        if (
            troops.strength < troops.full
            and troops.hex in ports
            and troops.rations == war.house.ashore.rations
        ):
            troops.strength += pays(troops)
    if mended:
        war.tell(
            war.side, f"Repairs to {names(mended)} cost {upkeep.repair_cost * len(mended)} production.", "WP8"
        )

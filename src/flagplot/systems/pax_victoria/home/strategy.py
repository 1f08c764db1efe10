"""Grand strategy: what a nation may buy, and what it then has (PG1)."""

from collections import Counter
from functools import partial
from itertools import cycle

from flagplot.kernel import EVERYONE, counted, slug
from flagplot.systems.pax_victoria.home.development import city_name, city_sites
from flagplot.systems.pax_victoria.orders import Strategy
from flagplot.systems.pax_victoria.scenario import LEAST_STRENGTH, MOST_STRENGTH, Force
from flagplot.systems.pax_victoria.state import SHIPS, Cabinet, Position, Power, State
from flagplot.systems.pax_victoria.turn import Turn
from flagplot.systems.pax_victoria.world import Setting, World

MOST_FLEETS = 6


def before_the_war(setting: Setting) -> State:
    powers = {nation: Power() for nation in setting.nations}
    wars = {(key, slug(enemy)) for key, nation in setting.nations.items() for enemy in nation.at_war}
    for key, power in powers.items():
        power.enemies = sorted(other for other in powers if {(key, other), (other, key)} & wars)
    return State(Position(powers), {nation: Cabinet(setting.house.treasury) for nation in powers})


def forces_of(setting: Setting, nation: str, pick: str) -> list[Force]:
    return setting.forces.get((nation, pick), [])


def cheap_picks(setting: Setting, nation: str) -> list[str]:
    return [slug(name) for name in setting.nations[nation].cheap_picks]


def price_of(setting: Setting, nation: str, key: str) -> int:
    """PG1.1: a pick's price, which is halved, rounding up, if it comes cheap to the nation."""
    price = setting.picks[key].price
    return (price + 1) // 2 if key in cheap_picks(setting, nation) else price


def most_of(setting: Setting, nation: str, key: str) -> int:
    """PG1.1: how often a nation may buy a pick and gain by it."""
    pick, board = setting.picks[key], setting.board
    limits = [pick.most]
    if pick.cities:
        # Each city rules out its own hex and six more.
        limits.append((len(city_sites(board, nation)) + 6) // 7 // pick.cities)
    if pick.railways and not pick.track:
        lines = [line for line in board.map.railways if board.homeland[line.hexes.split()[0]] == nation]
        limits.append(max((line.planned for line in lines), default=0) // pick.railways)
    if pick.fleets:
        limits.append((MOST_FLEETS - setting.nations[nation].fleets) // pick.fleets)
    if pick.strength:
        limits.append((MOST_STRENGTH - LEAST_STRENGTH) // pick.strength)
    effects = ("railways", "track", "cities", "industry", "reserves", "fleets", "strength", "chits")
    if not any(getattr(pick, effect) for effect in effects):
        limits.append(len(forces_of(setting, nation, key)))
    return min(limits)


def _bought(setting: Setting, picks: dict[str, int], effect: str) -> int:
    return sum(getattr(setting.picks[key], effect) * times for key, times in picks.items())


def deploy(world: World, nation: str, picks: dict[str, int]) -> list[Force]:
    """PG1: put a nation's units, lesser ships and Fleets on the map. Gives all but the Fleets."""
    setting, base = world.setting, world.setting.nations[nation]
    extras = [force for key, times in picks.items() for force in forces_of(setting, nation, key)[:times]]
    forces = forces_of(setting, nation, "") + extras
    for force in forces:
        if force.kind in SHIPS:
            world.launch(nation, force.kind, slug(force.at))
        else:
            world.raise_unit(nation, force.kind, force.at)
    fleets = min(MOST_FLEETS, base.fleets + _bought(setting, picks, "fleets"))
    strength = min(MOST_STRENGTH, LEAST_STRENGTH + _bought(setting, picks, "strength"))
    for _, port in zip(range(fleets), cycle(base.stations)):
        world.launch(nation, "fleet", slug(port), strength)
    return forces


def mobilise(turn: Turn, nation: str, strategy: Strategy) -> None:
    """PG1: a nation's picks become its forces, railways, cities and chits."""
    setting, world, house = turn.setting, turn.world, turn.house
    base, power, cabinet = setting.nations[nation], world.powers[nation], turn.cabinets[nation]
    bought = partial(_bought, setting, strategy.picks)
    power.railways, power.chits = bought("railways"), house.chits + bought("chits")
    power.rail_moves = base.rail_moves + power.railways
    cabinet.industry = base.industry + bought("industry")
    cabinet.objectives, cabinet.zones = list(strategy.objectives), list(strategy.zones)
    forces = deploy(world, nation, strategy.picks)
    fleets = [ship for ship in world.navy(nation) if ship.kind == "fleet"]
    pool = base.reserves + bought("reserves")
    counters: Counter[str] = Counter(force.kind for force in forces)
    counters.update(house.spare_counters)
    counters["reserve"] += pool
    cabinet.counters = dict(sorted(counters.items()))
    cabinet.peak = world.army_strength(nation)
    cabinet.mobilisation = cabinet.peak + pool * (
        setting.kinds["reserve"].strength if "reserve" in setting.kinds else 0
    )
    turn.tell(
        EVERYONE,
        f"{base.name} takes the field with an army of strength {cabinet.peak}, "
        f"{counted(pool, 'Reserve')} to call up, {len(fleets)} Fleets of strength {fleets[0].strength} "
        f"and {counted(power.chits, 'logistics chit')}.",
        "PG1",
    )
    _develop(turn, nation, strategy)


def _develop(turn: Turn, nation: str, strategy: Strategy) -> None:
    """PG1.2, PG1.3: new cities and railways appear on the map."""
    position, name = turn.state.position, turn.names[nation]
    for at in strategy.cities:
        city = position.founded[at] = city_name(turn.board, nation, position.founded.values())
        chore = f"Mark {at} as the city of {city}"
        turn.tell(EVERYONE, f"{name} founds {city} at {at}.", "PG1.2", at, chore=chore, about=(nation,))
    for line in strategy.railways:
        position.laid.append(list(line))
        text, chore = (
            f"{name} lays a railway from {line[0]} to {line[-1]}.",
            f"Draw a railway: {', '.join(line)}",
        )
        turn.tell(EVERYONE, text, "PG1.3", *line, chore=chore, about=(nation,))

"""Logistics chits, and what a nation does when one comes up (PG2, PG7, PN11)."""

from flagplot.geography import hex_distance
from flagplot.kernel import EVERYONE, Die, Draw
from flagplot.systems.pax_victoria.land.supply import depots, supplied
from flagplot.systems.pax_victoria.orders import Cancel, Move, Prefer
from flagplot.systems.pax_victoria.state import KINDS, SHIPS, Work
from flagplot.systems.pax_victoria.turn import Turn
from flagplot.systems.pax_victoria.view import witnesses
from flagplot.systems.pax_victoria.world import World

MOMENTS = ("after the sailing", "after the sea battles", "after the marches", "after the land battles")
_MOMENT = Draw("Moment", Die("d4", (1, 2, 3, 4)), lambda face: MOMENTS[face - 1])


def describe(world: World, work: Work) -> str:
    if work.unit:
        return f"Restore {world.units[work.unit].label}"
    return f"Build {KINDS[work.kind]} at {world.board.place(work.at)}"


def price(world: World, work: Work) -> int:
    return world.setting.cost(work.kind or "restore")


def shipyards(world: World, nation: str) -> list[str]:
    return [port for port in world.ports(nation) if world.board.homeland[world.board.spot(port)] == nation]


def take_standing_orders(turn: Turn) -> None:
    for nation, prefer in turn.orders(Prefer):
        turn.cabinets[nation].preferences[prefer.topic] = prefer.choice
    for nation, cancel in turn.orders(Cancel):
        turn.cabinets[nation].works.remove(cancel.work)
    for nation, work in turn.orders(Work):
        turn.cabinets[nation].works.append(work)


def draw_chits(turn: Turn) -> dict[str, list[str]]:
    """PG2: whose chits come up at each moment of this turn. The cup is refilled only when it is empty."""
    powers = {nation: turn.world.powers[nation] for nation in turn.names}
    drawn: dict[str, list[str]] = {moment: [] for moment in MOMENTS}
    total = sum(power.chits for power in powers.values())
    for _ in range(max(1, (total * turn.house.chits_drawn + 50) // 100)):
        if not any(power.in_cup for power in powers.values()):
            for power in powers.values():
                power.in_cup = power.chits
        nation = turn.draw_nation("Logistics chit", {key: power.in_cup for key, power in powers.items()})
        powers[nation].in_cup -= 1
        drawn[turn.table.dice("Logistics chit", audience=EVERYONE).draw(_MOMENT)].append(nation)
    return drawn


def logistics_phase(turn: Turn, nation: str, moment: str, again: bool) -> None:
    """PG2: repairs first, and then the first works waiting that can be done and paid for."""
    cabinet = turn.cabinets[nation]
    news = f"{turn.names[nation]}'s {'next ' if again else ''}logistics chit comes up {moment}"
    if turn.world.powers[nation].collapsed:
        turn.tell(EVERYONE, f"{news}, but its economy has collapsed.", "PG7")
        return
    turn.tell(EVERYONE, f"{news}.", "PG2")
    if cabinet.prefers("repair") == "always":
        _repair(turn, nation)
    done = 0
    for work in list(cabinet.works):
        if done < turn.house.works_per_chit and price(turn.world, work) <= cabinet.treasury:
            done += _restore(turn, nation, work) if work.unit else _build(turn, nation, work)
    if done:
        cabinet.peak = max(cabinet.peak, turn.world.army_strength(nation))


def _spend(turn: Turn, nation: str, cost: int) -> None:
    """PG7: what is spent in wartime is added to fatigue."""
    cabinet = turn.cabinets[nation]
    cabinet.treasury -= cost
    if turn.world.powers[nation].enemies:
        cabinet.fatigue += cost


def _repair(turn: Turn, nation: str) -> None:
    """PN11: each Fleet in port mends some damage."""
    world, cost = turn.world, turn.house.costs.repair
    for ship in world.navy(nation):
        if ship.damage and ship.at in turn.board.ports and cost <= turn.cabinets[nation].treasury:
            _spend(turn, nation, cost)
            ship.damage = max(0, ship.damage - turn.house.repair)
            name, left = world.name(ship), f"{ship.damage or 'no'} damage"
            text = f"{name} is repaired at {turn.board.place(ship.at)}, and has {left} left."
            turn.tell(
                witnesses(world, nation, ship.at), text, "PN11", ship.at, chore=f"Mark {name} with {left}"
            )


def _restore(turn: Turn, nation: str, work: Work) -> bool:
    """PL9: a unit out of supply has to wait."""
    world = turn.world
    unit = world.units[work.unit]
    if unit.at not in supplied(world, nation):
        return False
    turn.cabinets[nation].works.remove(work)
    _spend(turn, nation, price(world, work))
    unit.half = False
    name = world.name(unit)
    turn.tell(
        EVERYONE, f"{name} is restored to full strength.", "PG2", unit.at, chore=f"Flip {name} at {unit.at}"
    )
    return True


def _build(turn: Turn, nation: str, work: Work) -> bool:
    world, works = turn.world, turn.cabinets[nation].works
    afloat = work.kind in SHIPS
    sites = shipyards(world, nation) if afloat else depots(world, nation)
    if not sites:
        return False
    # A site that is lost, or an HQ that has moved on, gives way to the nearest that is left.
    spot = turn.board.spot
    site = min(sites, key=lambda each: hex_distance(spot(each), spot(work.at)))
    at = site if afloat else _parade_ground(turn, nation, site)
    if not at:
        return False
    works.remove(work)
    _spend(turn, nation, price(world, work))
    turn.table.count("builds")
    piece = world.launch(nation, work.kind, at) if afloat else world.raise_unit(nation, work.kind, at)
    name, place = world.name(piece), turn.board.place(at)
    audience = witnesses(world, nation, at) if afloat else EVERYONE
    text = f"{name} is {'launched' if afloat else 'raised'} at {place}."
    turn.tell(audience, text, "PG2", at, chore=f"Place {name} at {place}")
    if audience != EVERYONE:
        # Fog hides where ships are, not how many: their numbers would give that away.
        turn.tell(EVERYONE, f"{turn.names[nation]} adds a {KINDS[work.kind]} to its navy.", "PW5")
    return True


def _parade_ground(turn: Turn, nation: str, site: str) -> str:
    """A free hex of the nation's on or beside the site, if possible one that no unit is ordered to."""
    world = turn.world
    wanted = {move.to for whose, move in turn.orders(Move) if whose == nation}
    free = [
        at
        for at in (site, *turn.board.beside[site])
        if world.owner[at] == nation and at not in world.troops and not world.stranger_in(nation, at)
    ]
    return min(free, key=wanted.__contains__, default="")

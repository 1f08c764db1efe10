"""Logistics chits, and what a nation does when one comes up (PG2, PG7, PN11)."""

from flagplot.geography import hex_distance
from flagplot.kernel import EVERYONE, Die, Draw
from flagplot.systems.pax_victoria.home.economy import fatigue_of, share_of
from flagplot.systems.pax_victoria.land.supply import depots, supplied
from flagplot.systems.pax_victoria.orders import Cancel, Move, Prefer
from flagplot.systems.pax_victoria.state import PREFERENCES, SHIPS, Cabinet, Work, kind_name
from flagplot.systems.pax_victoria.turn import ROUTINE, Turn
from flagplot.systems.pax_victoria.view import witnesses
from flagplot.systems.pax_victoria.world import World

MOMENTS = ("after the sailing", "after the sea battles", "after the marches", "after the land battles")
_MOMENT = Draw("Moment", Die("d4", (1, 2, 3, 4)), lambda face: MOMENTS[face - 1])


def describe(world: World, work: Work) -> str:
    if work.unit:
        return f"Restore {world.units[work.unit].label}"
    return f"Build {kind_name(work.kind)} at {world.board.place(work.at)}"


def price(world: World, work: Work) -> int:
    return world.setting.cost(work.kind or "restore")


def shipyards(world: World, nation: str) -> list[str]:
    return [port for port in world.ports(nation) if world.board.homeland[world.board.spot(port)] == nation]


def army_limit(world: World, cabinet: Cabinet) -> int | None:
    """PG7.4: the most that an army may be built up to, with every unit counted at full strength."""
    return cabinet.mobilisation * world.house.peak // 100 if world.house.peak else None


def full_strength(world: World, kind: str) -> int:
    """PG7.4: what a kind of unit counts towards that limit. Ships count nothing."""
    return world.setting.kinds[kind].strength if kind in world.setting.kinds else 0


def take_standing_orders(turn: Turn) -> None:
    """PG2.2, PG3.5: preferences, and changes to the list of works."""
    for nation, prefer in turn.orders(Prefer):
        turn.cabinets[nation].preferences[prefer.topic] = prefer.choice
        turn.tell(
            nation,
            f"{turn.names[nation]}'s preference from now on: {PREFERENCES[prefer.topic][prefer.choice]}.",
            "PG3.5",
            about=ROUTINE,
        )
    for nation, cancel in turn.orders(Cancel):
        turn.tell(nation, f"Cancelled: {describe(turn.world, cancel.work)}.", "PG2.2")
        turn.cabinets[nation].works.remove(cancel.work)
    for nation, work in turn.orders(Work):
        turn.cabinets[nation].works.append(work)


def draw_chits(turn: Turn) -> dict[str, list[str]]:
    """PG2.1: whose chits come up at each moment of this turn. The cup is refilled only when it is empty."""
    powers = {nation: turn.world.powers[nation] for nation in turn.names}
    drawn: dict[str, list[str]] = {moment: [] for moment in MOMENTS}
    total = sum(power.chits for power in powers.values())
    for _ in range(max(1, share_of(total, turn.house.chits_drawn))):
        if not any(power.in_cup for power in powers.values()):
            for power in powers.values():
                power.in_cup = power.chits
        nation = turn.draw_nation("Logistics chit", {key: power.in_cup for key, power in powers.items()})
        powers[nation].in_cup -= 1
        drawn[turn.table.dice("Logistics chit", audience=EVERYONE).draw(_MOMENT)].append(nation)
    return drawn


def logistics_phase(turn: Turn, nation: str, moment: str, again: bool) -> None:
    """PG2.2: repairs first, and then the first works waiting that can be done and paid for."""
    cabinet = turn.cabinets[nation]
    news = f"{turn.names[nation]}'s {'next ' if again else ''}logistics chit comes up {moment}"
    if turn.world.powers[nation].collapsed:
        turn.tell(EVERYONE, f"{news}, but its economy has collapsed.", "PG7.3", about=(nation,))
        return
    turn.tell(EVERYONE, f"{news}, so it may build, restore and repair.", "PG2.1", about=ROUTINE)
    if cabinet.prefers("repair") == "always":
        _repair(turn, nation)
    done = 0
    for work in list(cabinet.works):
        if done < turn.house.works_per_chit and not obstacle(turn, nation, work):
            (_restore if work.unit else _build)(turn, nation, work)
            done += 1
    if done:
        cabinet.peak = max(cabinet.peak, turn.world.army_strength(nation))


def obstacle(turn: Turn, nation: str, work: Work) -> str:
    """PG2.2, PG2.3, PL9.4: why a work cannot be done now, if it cannot."""
    world, treasury = turn.world, turn.cabinets[nation].treasury
    if (cost := price(world, work)) > treasury:
        return f"it costs {cost} and the treasury has {treasury}"
    if work.unit:
        return "" if world.units[work.unit].at in supplied(world, nation) else "the unit is out of supply"
    if _site(turn, nation, work):
        return ""
    if work.kind in SHIPS:
        return "no home port is left to build in"
    return "there is no free hex on or beside any home city or HQ linked to one"


def tell_of_waiting_works(turn: Turn, nation: str) -> None:
    """PG2.2: each work that is still waiting at the end of a turn, and for what."""
    for work in turn.cabinets[nation].works if turn.table.recording else ():
        why = obstacle(turn, nation, work)
        text = f"Still waiting: {describe(turn.world, work)}, {f'since {why}' if why else 'for a chit'}."
        turn.tell(nation, text, "PG2.2")


def _spend(turn: Turn, nation: str, cost: int) -> None:
    """PG7.2: spending is added to fatigue."""
    cabinet = turn.cabinets[nation]
    cabinet.treasury -= cost
    cabinet.fatigue += fatigue_of(turn.house, cost, bool(turn.world.powers[nation].enemies))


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
                witnesses(world, nation, ship.at),
                text,
                "PN11",
                ship.at,
                chore=f"Mark {name} with {left}",
                about=(nation,),
            )


def _restore(turn: Turn, nation: str, work: Work) -> None:
    """PG2.2: a flipped unit is turned back to its full side."""
    unit = turn.world.units[work.unit]
    turn.cabinets[nation].works.remove(work)
    _spend(turn, nation, price(turn.world, work))
    unit.half = False
    name = turn.world.name(unit)
    text, chore = f"{name} is restored to full strength.", f"Flip {name} at {unit.at}"
    turn.tell(EVERYONE, text, "PG2.2", unit.at, chore=chore, about=(nation,))


def _build(turn: Turn, nation: str, work: Work) -> None:
    """PG2.3: a new unit or ship appears."""
    world, afloat, at = turn.world, work.kind in SHIPS, _site(turn, nation, work)
    turn.cabinets[nation].works.remove(work)
    _spend(turn, nation, price(world, work))
    turn.table.count("builds")
    piece = world.launch(nation, work.kind, at) if afloat else world.raise_unit(nation, work.kind, at)
    name, place = world.name(piece), turn.board.place(at)
    audience = witnesses(world, nation, at) if afloat else EVERYONE
    text = f"{name} is {'launched' if afloat else 'raised'} at {place}."
    turn.tell(audience, text, "PG2.3", at, chore=f"Place {name} at {place}", about=(nation,))
    if at != work.at and at not in turn.board.beside.get(work.at, ()):
        text = (
            f"{name} could not be placed at {turn.board.place(work.at)}, which is full or no longer a site."
        )
        turn.tell(nation, text, "PG2.3", at)
    if audience != EVERYONE:
        # Fog hides where ships are, not how many: their numbers would give that away.
        text = f"{turn.names[nation]} adds a {kind_name(work.kind)} to its navy."
        turn.tell(EVERYONE, text, "PW5.2", about=(nation,))


def _site(turn: Turn, nation: str, work: Work) -> str:
    """PG2.3: on or beside the place named or, if that is lost or full, the nearest that will do."""
    world, spot = turn.world, turn.board.spot
    sites = shipyards(world, nation) if work.kind in SHIPS else depots(world, nation)
    sites.sort(key=lambda each: hex_distance(spot(each), spot(work.at)))
    if work.kind in SHIPS:
        return next(iter(sites), "")
    # If it can, a new unit keeps out of the way of one that is ordered there.
    wanted = {move.to for move in turn.orders_of(nation, Move)}
    for site in sites:
        near = (site, *turn.board.beside[site])
        if free := [
            at
            for at in near
            if world.owner[at] == nation and at not in world.troops and not world.stranger_in(nation, at)
        ]:
            return min(free, key=wanted.__contains__)
    return ""

"""The course of a game: its start, each order, the turn's routine and the score."""

from typing import assert_never

from flagplot.kernel import EVERYONE, Outcome, Table
from flagplot.systems.warplan import orders
from flagplot.systems.warplan.house import POOLS
from flagplot.systems.warplan.limits import OPERATION_POINTS
from flagplot.systems.warplan.play import attacks, landings, sailing, trade, yards
from flagplot.systems.warplan.play.losses import sink
from flagplot.systems.warplan.play.search import search_everywhere
from flagplot.systems.warplan.play.supply import storage, supply_overseas
from flagplot.systems.warplan.play.war import War
from flagplot.systems.warplan.state import Economy, Known, State, Toll, Traffic, fleets
from flagplot.systems.warplan.theatre import Theatre
from flagplot.systems.warplan.words import fleet_name


def start(theatre: Theatre, table: Table) -> State:
    scenario = theatre.scenario
    state = State(
        phase=0,
        groups={},
        wings={},
        troops={},
        holders=dict(theatre.owners),
        stockpiles={port: storage(theatre, port) for port in theatre.owners},
        economies={
            country.name: Economy(
                country.production, {pool: getattr(country, pool.replace("-", "_")) for pool in POOLS}
            )
            for country in scenario.countries
            if country.side
        },
        traffic={key: Traffic(lane.escorts) for key, lane in theatre.lanes.items()},
        tolls=dict.fromkeys(theatre.lanes, Toll()),
        contacts={side: {} for side in theatre.sides},
        sinkings=dict.fromkeys(theatre.sides, 0),
    )
    for group in scenario.groups:
        yards.commission(theatre, state, group.country, group.kind, group.name, theatre.port_hex[group.port])
    for wing in scenario.air_groups:
        yards.commission(theatre, state, wing.country, "air", wing.name, theatre.airfield_hex[wing.airfield])
    for each in scenario.troops:
        yards.commission(
            theatre, state, each.country, "troops", each.name, theatre.port_hex[each.port], each.strength
        )
    search_everywhere(War(theatre, state, table))
    return state


def carry_out(war: War, order: orders.Order) -> None:
    match order:
        case orders.Move():
            sailing.sail(war, order)
        case orders.Attack():
            attacks.attack(war, order)
        case orders.Night():
            attacks.night_mission(war, order)
        case orders.Mode():
            sailing.set_mode(war, order)
        case orders.Refuel():
            sailing.refuel(war, order)
        case orders.Strike():
            attacks.strike(war, order)
        case orders.Rebase():
            _rebase(war, order)
        case orders.Invade():
            landings.invade(war, order)
        case orders.March():
            landings.march(war, order)
        case orders.Escort():
            trade.assign_escorts(war, order)
        case orders.Build():
            yards.build(war, order)
        case orders.End():
            _end_turn(war)
        case _:
            assert_never(order)


def _rebase(war: War, order: orders.Rebase) -> None:
    wing = war.state.wings[order.wing]
    wing.hex, wing.ready = order.airfield, False
    war.tell(EVERYONE, f"{wing.name} flies to {war.atlas.airfields[wing.hex].name}.", "WP14", wing.hex)


def _end_turn(war: War) -> None:
    """WP7: each turn that ends at sea uses supply."""
    trade.run_convoys(war)
    for group in war.at_sea(war.side):
        group.supply = max(0, group.supply - war.house.upkeep.burn)
    war.state.phase += 1
    if not war.theatre.over(war.state):
        _begin_turn(war)


def _begin_turn(war: War) -> None:
    state = war.state
    if war.side == war.theatre.first:
        _cede(war)
    _return_by_dawn(war)
    for group in war.groups(war.side):
        group.points = OPERATION_POINTS
    for wing in state.wings.values():
        wing.ready = wing.ready or wing.side == war.side
    for troops in state.troops.values():
        troops.ready = troops.ready or troops.side == war.side
    yards.launch(war)
    supply_overseas(war)
    yards.repair(war)
    search_everywhere(war)


def _cede(war: War) -> None:
    theatre = war.theatre
    ceded: dict[str, str] = {}
    for cession in theatre.scenario.cessions:
        if cession.turn == war.turn:
            ports = [theatre.port_hex[name] for name in cession.ports]
            ceded |= {port: cession.to for port in ports if war.state.holders[port] == theatre.owners[port]}
            war.tell(EVERYONE, cession.news, "WP20", *ports)
    landings.hand_over(theatre, war.state, ceded)


def _return_by_dawn(war: War) -> None:
    """WP11: at its next turn a night mission is back in port, or in the nearest if its own has fallen."""
    for fleet in fleets(group for group in war.groups(war.side) if group.night).values():
        if port := war.theatre.nearest(fleet[0].night, war.theatre.ports(war.state, war.side)):
            sailing.berth(war.theatre, war.state, fleet, port)
            war.tell(war.side, f"{fleet_name(fleet)} is back at {war.atlas.label(port)}.", "WP11", port)
        else:
            for group in fleet:
                sink(war.theatre, war.state, group)


def conquests(theatre: Theatre, known: Known, side: str) -> list[str]:
    """WP3: the objectives that a side holds and did not start with."""
    held = (port for port in theatre.objectives if theatre.holder(known, port) == side)
    return [port for port in held if theatre.side_of[theatre.owners[port]] != side]


def head_start(theatre: Theatre, side: str) -> int:
    return max(0, theatre.house.head_start if side == theatre.first else -theatre.house.head_start)


def score(theatre: Theatre, known: Known, side: str) -> int:
    """WP3: what a side has sunk, the objectives it has taken, and any head start."""
    taken = sum(theatre.objectives[port] for port in conquests(theatre, known, side))
    return known.sinkings[side] + taken + head_start(theatre, side)


def outcome(theatre: Theatre, state: State) -> Outcome:
    scores = {side: score(theatre, state, side) for side in theatre.sides}
    low, high = sorted(scores.values())
    winners = tuple(side for side in scores if scores[side] == high)
    text = f"Victory for the {theatre.sides[winners[0]]}, by {high} points to {low}."
    return Outcome(
        winners,
        text if high > low else f"The war is drawn at {high} points each.",
        scores,
        theatre.house.turns,
    )

"""The course of a game: its start, each order, and the turn's routine."""

from collections.abc import Callable
from typing import Any

from flagplot.kernel import EVERYONE, Table, listed, slug
from flagplot.systems.warplan import orders
from flagplot.systems.warplan.house import POOLS
from flagplot.systems.warplan.limits import OPERATION_POINTS
from flagplot.systems.warplan.play import (
    attacks,
    landings,
    patrols,
    research,
    sailing,
    timetable,
    trade,
    yards,
)
from flagplot.systems.warplan.play.convoys import run_convoys
from flagplot.systems.warplan.play.escorts import follow_the_attacks
from flagplot.systems.warplan.play.losses import sink
from flagplot.systems.warplan.play.search import search_everywhere
from flagplot.systems.warplan.play.supply import storage, supply_overseas
from flagplot.systems.warplan.play.war import War
from flagplot.systems.warplan.state import ROUGH, Economy, State, Toll, Traffic, fleets
from flagplot.systems.warplan.theatre import Theatre
from flagplot.systems.warplan.words import fleet_name


def start(theatre: Theatre, table: Table) -> State:
    """WP4: the scenario's forces, pools and escorts, and the first side's search."""
    at_war = [country for country in theatre.scenario.countries if country.side]
    state = State(
        phase=0,
        groups={},
        wings={},
        troops={},
        holders=dict(theatre.owners),
        stockpiles={port: storage(theatre, port) for port in theatre.owners},
        economies={
            country.name: Economy(
                country.production,
                {pool: getattr(country, pool.replace("-", "_")) for pool in POOLS},
                known=[slug(name) for name in country.knows],
            )
            for country in at_war
        },
        traffic={key: Traffic(lane.escorts) for key, lane in theatre.lanes.items()},
        tolls=dict.fromkeys(theatre.lanes, Toll()),
        contacts={side: {} for side in theatre.sides},
        sinkings=dict.fromkeys(theatre.sides, 0),
        reserves={country.name: country.reserves for country in at_war if country.reserves},
    )
    for unit in timetable.due(theatre, 1):
        yards.commission(theatre, state, *unit)
    war = War(theatre, state, table)
    for side in theatre.sides:
        # A study has these series even if nothing is ever lost.
        war.tally(side, "merchants sunk", 0)
        war.tally(side, "submarine strength lost", 0)
    search_everywhere(war)
    return state


def carry_out(war: War, order: orders.Order) -> None:
    _DEEDS[type(order)](war, order)


def _rebase(war: War, order: orders.Rebase) -> None:
    """WP14.2: flying to a new airfield is an air group's whole turn."""
    wing = war.state.wings[order.wing]
    wing.hex, wing.ready = order.airfield, False
    text = f"{wing.name} flies to {war.atlas.airfields[wing.hex].name}."
    war.tell(EVERYONE, text, "WP14", wing.hex, about=(wing.side,))


def _end(war: War, order: orders.End) -> None:
    """WP6.4: turns follow one another until they come to a side that is not running on, or is needed."""
    state = war.state
    state.calls.pop(war.side, None)
    war.tally(war.side, "turns taken")
    if order.turns > 1:
        state.running[war.side] = war.turn + order.turns
    if order.follow:
        state.following = [*state.following, war.side]
    while True:
        _close_turn(war)
        if war.theatre.over(state):
            state.running, state.calls, state.following = {}, {}, []
            return
        _open_turn(war)
        if not _runs_on(war):
            return


def _runs_on(war: War) -> bool:
    """WP6.4: a side runs on until the turn that it named, or until something needs it."""
    state, side = war.state, war.side
    if side not in state.running:
        return False
    _look_for_trouble(war)
    if war.turn < state.running[side] and side not in state.calls:
        return True
    del state.running[side]
    state.following = [each for each in state.following if each != side]
    if side in state.calls:
        war.tell(side, f"You are needed: {listed(state.calls[side])}.", "WP6.4", priority=2)
    return False


def _look_for_trouble(war: War) -> None:
    """WP6.4: enemy surface ships at sea need a side, and so do its own forces that are about to go short."""
    state, side = war.state, war.side
    for at, contact in state.contacts[side].items():
        afloat = at not in war.atlas.ports and not contact.submarines
        if afloat and contact.phase == state.phase and contact.grade >= ROUGH:
            war.call(side, f"enemy ships are {war.atlas.whereabouts(at)}")
    for group in war.at_sea(side):
        if not group.station and group.supply <= war.house.upkeep.burn:
            war.call(side, f"{group.name} is short of supply")
    for troops in state.troops.values():
        if troops.side == side and troops.rations < war.house.ashore.rations:
            war.call(side, f"{troops.name} is short of supply")


def _close_turn(war: War) -> None:
    """Standing orders are carried out, and the convoys sail. WP7.1: a turn that ends at sea uses supply."""
    patrols.keep_patrols(war)
    yards.keep_programmes(war)
    follow_the_attacks(war)
    run_convoys(war)
    research.pursue_research(war)
    for group in war.at_sea(war.side):
        group.supply = max(0, group.supply - war.house.upkeep.burn)
    if not war.state.starved:
        war.next_phase()


def _open_turn(war: War) -> None:
    """WP6.1: a side's forces are ready again. Then come arrivals, supply, repairs and the search."""
    state, side = war.state, war.side
    if side == war.theatre.first:
        timetable.bring_news(war)
    _return_by_dawn(war)
    for group in war.groups(side):
        group.points = OPERATION_POINTS
    for wing in state.wings.values():
        wing.ready = wing.ready or wing.side == side
    for troops in state.troops.values():
        troops.ready = troops.ready or troops.side == side
    timetable.reinforce(war)
    yards.launch(war)
    supply_overseas(war)
    yards.repair(war)
    search_everywhere(war)


def _return_by_dawn(war: War) -> None:
    """WP11.4: at its next turn a night mission is back in port, or in the nearest if its own has fallen."""
    for fleet in fleets(group for group in war.groups(war.side) if group.night).values():
        if port := war.theatre.nearest(fleet[0].night, war.theatre.ports(war.state, war.side)):
            sailing.berth(war.theatre, war.state, fleet, port)
            war.tell(war.side, f"{fleet_name(fleet)} is back at {war.atlas.label(port)}.", "WP11", port)
        else:
            text = f"{fleet_name(fleet)} has no port to come back to, and is lost."
            war.tell(war.side, text, "WP11.4", fleet[0].hex, alert=(war.side,))
            for group in fleet:
                sink(war.theatre, war.state, group)


_DEEDS: dict[type, Callable[[War, Any], object]] = {
    orders.Move: sailing.sail,
    orders.Ship: sailing.ship,
    orders.Patrol: patrols.give_station,
    orders.Mode: sailing.set_mode,
    orders.Refuel: sailing.refuel,
    orders.Attack: attacks.attack,
    orders.Bombard: attacks.bombard,
    orders.Night: attacks.night_mission,
    orders.Strike: attacks.strike,
    orders.Invade: landings.invade,
    orders.March: landings.march,
    orders.Rebase: _rebase,
    orders.Escort: trade.assign_escorts,
    orders.Build: yards.build,
    orders.Programme: yards.set_programme,
    orders.Study: research.choose_project,
    orders.End: _end,
}

"""Trade: what sails on the lanes, the escorts that go with it, and what it brings home."""

from functools import lru_cache

from flagplot.kernel import EVERYONE, Refusal, counted, slug
from flagplot.systems.warplan.combat.convoy import cover, escorts_needed
from flagplot.systems.warplan.control import Control
from flagplot.systems.warplan.orders import Escort
from flagplot.systems.warplan.play.scoring import cargo_points
from flagplot.systems.warplan.play.war import War
from flagplot.systems.warplan.state import Known
from flagplot.systems.warplan.theatre import Theatre

# A country is warned each time that its reserves fall through another such part of the whole.
_WARNINGS = 4


def sailings(theatre: Theatre, known: Known, country: str) -> dict[str, int]:
    """WP21.1: the merchants that start on each open lane, feeders first. A short pool is shared out."""
    return dict(_sailings(theatre, theatre.control(known), country, _merchants(known, country)))


def _merchants(known: Known, country: str) -> int:
    return known.economies[country].pools["merchants"]


@lru_cache(maxsize=4096)
def _sailings(theatre: Theatre, control: Control, country: str, pool: int) -> dict[str, int]:
    open_lanes = control.open_lanes
    wanted = {
        key: theatre.lanes[key].merchants for key in theatre.sailing_order[country] if key in open_lanes
    }
    total = sum(wanted.values())
    afloat = min(total, pool)
    return {key: merchants * afloat // (total or 1) for key, merchants in wanted.items()}


def loads(theatre: Theatre, known: Known, country: str) -> dict[str, int]:
    """WP21.1: what each of a country's open lanes will carry, if nothing is sunk. Do not alter it."""
    return _loads(theatre, theatre.control(known), country, _merchants(known, country))


@lru_cache(maxsize=4096)
def _loads(theatre: Theatre, control: Control, country: str, pool: int) -> dict[str, int]:
    carried = dict(_sailings(theatre, control, country, pool))
    for key in carried:
        for onward in theatre.downstream(key)[1:2]:
            carried[onward] += carried[key]
    return carried


def spare_escorts(theatre: Theatre, known: Known, country: str) -> int:
    """WP21: the escorts of a country that are on no lane."""
    assigned = sum(known.traffic[key].escorts for key in theatre.sailing_order[country])
    return known.economies[country].pools["escorts"] - assigned


def unescortable(theatre: Theatre, known: Known, key: str) -> Refusal | None:
    """WP22.1: a lane may have to wait for research before it can take escorts."""
    lane = theatre.lanes[key]
    if lane.escorted_after and slug(lane.escorted_after) not in known.economies[lane.country].known:
        return Refusal(
            f"Ships on that lane sail alone, until you have researched {lane.escorted_after}.", "WP22.1"
        )
    return None


def escortable_loads(theatre: Theatre, known: Known, country: str) -> dict[str, int]:
    """WP22.1: the loads of the lanes that can take escorts. Do not alter it."""
    carried = loads(theatre, known, country)
    if not theatre.research:
        return carried
    return {key: load for key, load in carried.items() if not unescortable(theatre, known, key)}


def assign_escorts(war: War, order: Escort) -> None:
    """WP21, WP22.1: only the pool limits a lane's escorts."""
    war.state.traffic[order.lane].escorts = order.escorts
    text = f"The {war.theatre.lanes[order.lane].name} lane now has {counted(order.escorts, 'escort')}."
    war.tell(war.side, text, "WP21")


def thinnest_lane(theatre: Theatre, known: Known, country: str) -> str:
    """WP3.5: of the lanes that can use another escort, the last attacked, and of those the least covered."""
    carried, traffic = escortable_loads(theatre, known, country), known.traffic
    short = [key for key, load in carried.items() if traffic[key].escorts < escorts_needed(load)]
    return min(
        short, key=lambda key: (-known.tolls[key].turn, cover(carried[key], traffic[key].escorts)), default=""
    )


def reserves_after(reserves: int, most: int, delivered: int, needs: int) -> int:
    """WP21.4: reserves fall by what a country's imports lack, and fill again from any surplus.

    >>> reserves_after(100, 300, 90, 120), reserves_after(290, 300, 150, 120)
    (70, 300)
    """
    return max(0, min(most, reserves + delivered - needs))


def land_cargo(war: War, country: str, delivered: int) -> None:
    """WP21.4: cargo that arrives brings production and, where the scenario says so, points and food."""
    state = war.state
    income, imports = (
        war.theatre.grown(country, "income", war.turn),
        delivered * war.house.convoys.cargo // 100,
    )
    state.economies[country].production += income + imports
    before = cargo_points(war.theatre, state, war.side)
    if war.house.delivery_points:
        state.delivered[war.side] = state.delivered.get(war.side, 0) + delivered
    if war.table.recording and war.enemy not in state.running:
        _tell_enemy_of_cargo(war, cargo_points(war.theatre, state, war.side) - before)
    if (income or imports) and war.table.recording and war.side not in state.running:
        text = f"{country} gains {income} production at home and {imports} by convoy."
        if points := cargo_points(war.theatre, state, war.side) - before:
            text += f" Its cargo scores {counted(points, 'point')}."
        war.tell(war.side, text, "WP21")
    if country in state.reserves:
        _feed(war, country, delivered)


def _tell_enemy_of_cargo(war: War, points: int) -> None:
    """The score is known to both sides."""
    if points:
        war.tell(war.enemy, f"Enemy convoys land their cargo: {war.award(war.side, points)}.", "WP21.4")


def _feed(war: War, country: str, delivered: int) -> None:
    """WP21.4: a country whose reserves run out loses its side the war."""
    state, most = war.state, war.theatre.countries[country].reserves
    needs, before = war.theatre.grown(country, "needs", war.turn), state.reserves[country]
    left = state.reserves[country] = reserves_after(before, most, delivered, needs)
    war.table.level(f"{slug(country)} reserves", left)
    if not left:
        state.starved = state.starved or country
        war.table.count("famines")
    if -(-left * _WARNINGS // most) < -(-before * _WARNINGS // most):
        war.call(war.side, text := f"{country}'s reserves are down to {left} of {most}")
        lines = [
            f"It needs {needs} merchant points a turn, and {delivered} arrived. At 0 it has lost the war.",
            "A merchant that is sunk is missed on every later turn too, until another is built.",
        ]
        war.tell(EVERYONE, f"{text}.", "WP21.4", lines=lines, alert=(war.side,), priority=4)

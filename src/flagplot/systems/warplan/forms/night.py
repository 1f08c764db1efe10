"""The order for a night mission."""

from collections.abc import Sequence

from flagplot.kernel import Ask, Option, Refusal
from flagplot.systems.warplan import orders
from flagplot.systems.warplan.forms import previews
from flagplot.systems.warplan.forms.attacking import (
    NO_CARRIERS_BY_NIGHT,
    aim,
    airfields_in_range,
    within_range,
)
from flagplot.systems.warplan.forms.sailing import pick_course, pick_groups, troop_options
from flagplot.systems.warplan.forms.staff import Staff
from flagplot.systems.warplan.limits import OPERATION_POINTS
from flagplot.systems.warplan.play.supply import run_cargo, supply_calls
from flagplot.systems.warplan.state import Group, troops_at

SUPPLY = "supply"


def may_go(staff: Staff) -> bool:
    return any(
        group.points == OPERATION_POINTS and group.hex in staff.atlas.ports
        for group in staff.view.groups.values()
    )


def night_lift(staff: Staff, movers: Sequence[Group]) -> int:
    """WP11.3: the strength of troops that some groups can land by night."""
    return staff.house.ashore.night_troops * len(movers)


def _pick_passengers(staff: Staff, ask: Ask, movers: Sequence[Group], at: str) -> list[str]:
    """WP11.3: a run to a friendly port may carry a few troops, with no transports."""
    origin, lift = movers[0].hex, night_lift(staff, movers)
    ready = [troops for troops in troops_at(staff.view, origin) if troops.ready]
    if not (lift and ready and supply_calls(staff.theatre, staff.view, origin, at)[1]):
        return []
    keys = ask.several("troops", "Land troops", troop_options(ready), rule="WP11.3")
    if (strength := sum(staff.view.troops[key].strength for key in keys)) > lift:
        raise Refusal(f"That is {strength} strength of troops, and those groups can carry {lift}.", "WP11.3")
    return keys


def night(staff: Staff, ask: Ask) -> orders.Night:
    """WP11.1: groups in port that have spent nothing go a short way, to attack or to land supplies."""

    def not_ready(fleet: Sequence[Group]) -> Refusal | None:
        if fleet[0].hex in staff.atlas.ports and any(group.points == OPERATION_POINTS for group in fleet):
            return None
        return Refusal("A night mission starts from port, with both operation points.", "WP11")

    movers = pick_groups(staff, ask, staff.pick_fleet(ask, not_ready), OPERATION_POINTS, "WP11")
    theatre, origin = staff.theatre, movers[0].hex

    def serves(at: str) -> bool:
        return any(supply_calls(theatre, staff.view, origin, at))

    def bar(at: str) -> Refusal | None:
        if at in staff.atlas.ports or at in staff.fleets:
            return Refusal("A night mission needs a hex at sea to itself.", "WP11")
        if serves(at) or airfields_in_range(staff, movers, at) or within_range(staff, movers, at, night=True):
            return None
        if within_range(staff, movers, at):
            return NO_CARRIERS_BY_NIGHT
        return Refusal(f"There is nothing to attack or supply from {at}.", "WP11")

    limit = staff.house.scale.night_range
    ask.show(lambda: [f"It can go {limit} hexes, to where it can attack or land supplies, and then returns."])
    course = pick_course(staff, ask, movers, limit, "WP11", bar)
    ask.show(lambda: [previews.route(staff, course)])
    move, at = orders.Move([group.key for group in movers], course, raid=False, troops=[]), course[-1]
    if attack := aim(
        staff, ask, movers, at, night=True, errands={SUPPLY: Option("Supply run")} if serves(at) else {}
    ):
        return orders.Night(move, attack)
    ask.show(lambda: [f"The run carries {run_cargo(theatre, staff.view, origin, movers)} supply."])
    return orders.Night(move, None, tuple(_pick_passengers(staff, ask, movers, at)))

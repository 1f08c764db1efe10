"""The orders to attack: by a fleet, by an air group, and by night."""

from collections.abc import Callable, Sequence
from typing import cast

from flagplot.geography import hex_distance
from flagplot.kernel import Ask, Option, Refusal, capital, counted
from flagplot.systems.warplan import orders
from flagplot.systems.warplan.forms import previews
from flagplot.systems.warplan.forms.sailing import pick_course, pick_groups
from flagplot.systems.warplan.forms.staff import Staff, cannot_fight
from flagplot.systems.warplan.limits import GUN_RANGE, GUNSHIPS, NIGHT_RANGE, OPERATION_POINTS, TORPEDO_RANGE
from flagplot.systems.warplan.orders import Weapon
from flagplot.systems.warplan.play.attacks import RULES, hides_submarines, wing_force
from flagplot.systems.warplan.play.supply import run_cargo, supply_calls
from flagplot.systems.warplan.play.war import force_of
from flagplot.systems.warplan.state import Group, Wing, submerged
from flagplot.systems.warplan.words import contact_name

SUPPLY = "supply"


def targets(staff: Staff) -> list[str]:
    """WP9: any contact, fresh or stale. WP17: any enemy port, whether or not ships are known to be there."""
    ports = staff.theatre.ports(staff.view, staff.theatre.enemy(staff.side))
    return [*staff.view.contacts, *(port for port in ports if port not in staff.view.contacts)]


def weapons(fleet: Sequence[Group]) -> list[Weapon]:
    if submerged(fleet):
        return ["torpedoes"]
    found: list[Weapon] = ["aircraft"] if any(group.air for group in fleet) else []
    return [*found, "guns"] if any(group.kind in GUNSHIPS for group in fleet) else found


def weapon_range(staff: Staff, weapon: Weapon) -> int:
    return {"guns": GUN_RANGE, "torpedoes": TORPEDO_RANGE, "aircraft": staff.house.combat.carrier_range}[
        weapon
    ]


def in_range(staff: Staff, weapon: Weapon, at: str, target: str) -> bool:
    """WP12, WP14, WP15: aircraft fly straight, but guns and submarines need a way by sea."""
    limit = weapon_range(staff, weapon)
    return hex_distance(at, target) <= limit and (
        weapon == "aircraft" or at in staff.atlas.reach(target, limit)
    )


def cannot_hit(staff: Staff, weapon: Weapon, at: str, target: str) -> Refusal | None:
    if not in_range(staff, weapon, at, target):
        limit = counted(weapon_range(staff, weapon), "hex")
        return Refusal(f"{staff.atlas.label(target)} is out of range: {weapon} reach {limit}.", RULES[weapon])
    contact = staff.view.contacts.get(target)
    if contact and contact.submarines and hides_submarines(staff.theatre, weapon, target):
        by = "other submarines" if weapon == "torpedoes" else "surface ships in deep water"
        return Refusal(f"Submarines at sea cannot be attacked by {by}.", "WP16")
    return None


def _pick_target(
    staff: Staff,
    ask: Ask,
    among: list[str],
    too_far: Callable[[str], Refusal | None],
    bar: Callable[[str], Refusal | None],
) -> str:
    def describe(at: str) -> Option:
        if at == SUPPLY:
            return Option("Supply run")
        contact = staff.view.contacts.get(at)
        note = (
            contact_name(contact) + ("" if staff.fresh(at) else ", stale") if contact else "no ships reported"
        )
        return Option(staff.atlas.label(at), place=at, counter=f"contact-{at}", note=capital(note))

    def unlisted(typed: str) -> Refusal | None:
        if (at := staff.hex_meant(typed)) in targets(staff):
            return too_far(at)
        return Refusal(f"You have no contact at {staff.atlas.label(at)}.", "WP9") if at else None

    return ask.pick("target", "Target", among, describe=describe, bar=bar, unlisted=unlisted, rule="WP9")


def _within_range(staff: Staff, fleet: Sequence[Group], at: str) -> list[str]:
    arms = weapons(fleet)
    return [target for target in targets(staff) if any(in_range(staff, arm, at, target) for arm in arms)]


def _aim(staff: Staff, ask: Ask, fleet: Sequence[Group], at: str, night: bool) -> orders.Attack | None:
    arms = weapons(fleet)
    among = _within_range(staff, fleet, at)
    if night and any(supply_calls(staff.theatre, staff.view, fleet[0].hex, at)):
        among.append(SUPPLY)

    def bar(target: str) -> Refusal | None:
        if target == SUPPLY:
            return None
        refusals = [cannot_hit(staff, arm, at, target) for arm in arms]
        return (
            None
            if None in refusals
            else next(iter(refusals), Refusal("That fleet has nothing to attack with.", "WP12"))
        )

    if not among and not night:
        # Every target is offered, barred, so that the page can say how far short the fleet is.
        among = list(staff.view.contacts)
    target = _pick_target(staff, ask, among, bar, bar)
    if target == SUPPLY:
        ask.show(
            lambda: [f"The run carries {run_cargo(staff.theatre, staff.view, fleet[0].hex, fleet)} supply."]
        )
        return None
    usual = next(arm for arm in arms if not cannot_hit(staff, arm, at, target))
    options: dict[str, str] = {arm: arm.title() for arm in arms}
    chosen = ask.pick(
        "by",
        "Attack by",
        options,
        bar=lambda arm: cannot_hit(staff, cast(Weapon, arm), at, target),
        default=usual,
    )
    weapon = cast(Weapon, chosen)
    ask.show(lambda: previews.battle(staff, weapon, force_of(staff.theatre, fleet), at, target, night))
    return orders.Attack(at, target, weapon)


def attack(staff: Staff, ask: Ask) -> orders.Attack:
    fleet = staff.pick_fleet(ask, lambda fleet: cannot_fight(fleet, "an attack"), staff.at_sea())
    ask.show(
        lambda: previews.ranges(staff, fleet[0].hex, [weapon_range(staff, arm) for arm in weapons(fleet)])
    )
    order = _aim(staff, ask, fleet, fleet[0].hex, night=False)
    assert order, "only a night mission can be a supply run"
    return order


def _in_flying_range(staff: Staff, wing: Wing) -> list[str]:
    return [at for at in targets(staff) if hex_distance(wing.hex, at) <= staff.house.combat.airfield_range]


def may_strike(staff: Staff) -> bool:
    return any(_in_flying_range(staff, wing) for wing in staff.ready_wings().values())


def strike(staff: Staff, ask: Ask) -> orders.Strike:
    """WP14: an air group that has not flown attacks a contact or a port within its range."""
    limit = staff.house.combat.airfield_range

    def too_far(at: str) -> Refusal:
        return Refusal(
            f"{staff.atlas.label(at)} is out of range: land-based aircraft reach {limit} hexes.", "WP14"
        )

    wing = staff.pick_wing(
        ask,
        lambda wing: (
            None
            if _in_flying_range(staff, wing)
            else Refusal(f"{wing.name} has no target within {limit} hexes.", "WP14")
        ),
    )
    ask.show(lambda: previews.ranges(staff, wing.hex, [limit]))
    target = _pick_target(staff, ask, _in_flying_range(staff, wing), too_far, lambda _: None)
    ask.show(lambda: previews.battle(staff, "aircraft", wing_force(wing), wing.hex, target, night=False))
    return orders.Strike(wing.key, target)


def may_go_by_night(staff: Staff) -> bool:
    return any(
        group.points == OPERATION_POINTS and group.hex in staff.atlas.ports
        for group in staff.view.groups.values()
    )


def night(staff: Staff, ask: Ask) -> orders.Night:
    """WP11: groups in port that have spent nothing go up to 6 hexes, to attack or to land supplies."""

    def not_ready(fleet: Sequence[Group]) -> Refusal | None:
        if fleet[0].hex in staff.atlas.ports and any(group.points == OPERATION_POINTS for group in fleet):
            return None
        return Refusal("A night mission starts from port, with both operation points.", "WP11")

    movers = pick_groups(staff, ask, staff.pick_fleet(ask, not_ready), OPERATION_POINTS, "WP11")

    def bar(at: str) -> Refusal | None:
        if at in staff.atlas.ports or at in staff.fleets:
            return Refusal("A night mission needs a hex at sea to itself.", "WP11")
        if not _within_range(staff, movers, at) and not any(
            supply_calls(staff.theatre, staff.view, movers[0].hex, at)
        ):
            return Refusal(f"There is nothing to attack or supply from {at}.", "WP11")
        return None

    course = pick_course(staff, ask, movers, NIGHT_RANGE, "WP11", bar)
    ask.show(lambda: [previews.route(staff, course)])
    move = orders.Move([group.key for group in movers], course, raid=False, troops=[])
    return orders.Night(move, _aim(staff, ask, movers, course[-1], night=True))

"""The orders to attack by day, by a fleet or an air group, and what any attack can reach."""

from collections.abc import Callable, Mapping, Sequence
from itertools import filterfalse
from operator import attrgetter
from typing import cast

from flagplot.kernel import Ask, Option, Refusal, capital, counted, slug
from flagplot.systems.warplan import orders
from flagplot.systems.warplan.atlas import apart
from flagplot.systems.warplan.forms import previews
from flagplot.systems.warplan.forms.staff import Staff, cannot_fight
from flagplot.systems.warplan.limits import GUNSHIPS
from flagplot.systems.warplan.orders import Weapon
from flagplot.systems.warplan.play.attacks import RULES, hides_submarines, wing_force
from flagplot.systems.warplan.play.war import force_of
from flagplot.systems.warplan.state import Group, Wing, submerged
from flagplot.systems.warplan.words import contact_name, fleet_name

_AIR, _KIND = attrgetter("air"), attrgetter("kind")
Bar = Callable[[str], Refusal | None]
NO_CARRIERS_BY_NIGHT = Refusal("A night mission fights only on the surface, so no carrier strikes.", "WP11.2")


def targets(staff: Staff) -> list[str]:
    """WP9.5: any contact, fresh or stale. WP17: any enemy port, with or without a contact there."""
    contacts = staff.view.contacts
    return [*contacts, *filterfalse(contacts.__contains__, staff.control.ports[staff.enemy])]


def weapons(fleet: Sequence[Group], night: bool = False) -> list[Weapon]:
    """WP12, WP14, WP15: what a fleet can attack with. WP11.2: its aircraft do not fly by night."""
    if submerged(fleet):
        return ["torpedoes"]
    found: list[Weapon] = ["aircraft"] if not night and any(map(_AIR, fleet)) else []
    return found if set(map(_KIND, fleet)).isdisjoint(GUNSHIPS) else [*found, "guns"]


def weapon_range(staff: Staff, weapon: Weapon) -> int:
    if weapon == "aircraft":
        return staff.house.combat.carrier_range
    return staff.house.scale.gun_range if weapon == "guns" else staff.house.scale.torpedo_range


def in_range(staff: Staff, weapon: Weapon, at: str, target: str) -> bool:
    """WP12, WP14, WP15: aircraft fly straight, but guns and submarines need a way by sea."""
    limit = weapon_range(staff, weapon)
    return apart(at, target) <= limit and (weapon == "aircraft" or at in staff.atlas.reach(target, limit))


def cannot_hit(staff: Staff, weapon: Weapon, at: str, target: str) -> Refusal | None:
    """WP12, WP14, WP15: a target is in range. WP16.1: and is not hidden from the weapon."""
    if not in_range(staff, weapon, at, target):
        limit = counted(weapon_range(staff, weapon), "hex")
        return Refusal(f"{staff.atlas.label(target)} is out of range: {weapon} reach {limit}.", RULES[weapon])
    contact = staff.view.contacts.get(target)
    if contact and contact.submarines and hides_submarines(staff.theatre, weapon, target):
        by = "other submarines" if weapon == "torpedoes" else "surface ships in deep water"
        return Refusal(f"Submarines at sea cannot be attacked by {by}.", "WP16")
    return None


def airfields_in_range(staff: Staff, fleet: Sequence[Group], at: str) -> dict[str, str]:
    """WP14.3: the enemy's occupied airfields that a fleet in a hex could shell, by their names in orders."""
    if not staff.house.combat.bombard or "guns" not in weapons(fleet):
        return {}
    near = (base for base, _ in staff.enemy_aircraft() if apart(base, at) <= staff.house.scale.gun_range)
    return {slug(staff.atlas.airfields[base].name): base for base in near}


def within_range(staff: Staff, fleet: Sequence[Group], at: str, night: bool = False) -> list[str]:
    arms = weapons(fleet, night)
    furthest = max([weapon_range(staff, arm) for arm in arms], default=0)
    near = [target for target in targets(staff) if apart(at, target) <= furthest]
    return [target for target in near if any(in_range(staff, arm, at, target) for arm in arms)]


def _pick_target(
    staff: Staff, ask: Ask, among: Sequence[str], others: Mapping[str, Option], too_far: Bar, bar: Bar
) -> str:
    def describe(at: str) -> Option:
        if at in others:
            return others[at]
        contact = staff.view.contacts.get(at)
        note = (
            contact_name(contact) + ("" if staff.fresh(at) else ", stale") if contact else "no ships reported"
        )
        label = staff.atlas.label(at)
        if contact and at not in staff.atlas.ports:
            label = fleet_name(contact.groups) if contact.groups else f"Contact in {at}"
        return Option(label, place=at, counter=f"contact-{at}", note=capital(note))

    def unlisted(typed: str) -> Refusal | None:
        if (at := staff.hex_meant(typed)) in targets(staff):
            return too_far(at)
        return Refusal(f"You have no contact at {staff.atlas.label(at)}.", "WP9") if at else None

    choices = [*among, *others]
    only = choices[0] if len(choices) == 1 and not among else None
    return ask.pick(
        "target", "Target", choices, describe=describe, bar=bar, unlisted=unlisted, default=only, rule="WP9"
    )


def aim(
    staff: Staff, ask: Ask, fleet: Sequence[Group], at: str, night: bool, errands: Mapping[str, Option] = {}
) -> orders.Attack | orders.Bombard | None:
    """An attack by a fleet from a hex, or None if one of some other `errands` is chosen instead."""
    arms, airfields = weapons(fleet, night), airfields_in_range(staff, fleet, at)
    others = {
        key: Option(staff.atlas.airfields[base].name, note="Shell its aircraft")
        for key, base in airfields.items()
    }
    others |= errands

    def bar(target: str) -> Refusal | None:
        if target in others:
            return None
        refusals = [cannot_hit(staff, arm, at, target) for arm in arms]
        if None in refusals:
            return None
        if night and any(group.air for group in fleet) and in_range(staff, "aircraft", at, target):
            return NO_CARRIERS_BY_NIGHT
        return next(iter(refusals), Refusal("That fleet has nothing to attack with.", "WP12"))

    # With nothing in range every contact is offered, barred, so that the page can say how far short it is.
    among = within_range(staff, fleet, at, night) or ([] if others else list(staff.view.contacts))
    target = _pick_target(staff, ask, among, others, bar, bar)
    if target in errands:
        return None
    if target in airfields:
        ask.show(lambda: previews.bombardment(staff, force_of(staff.theatre, fleet), at, airfields[target]))
        return orders.Bombard(at, airfields[target])
    weapon = _pick_weapon(staff, ask, fleet, at, target, arms)
    ask.show(lambda: previews.battle(staff, weapon, force_of(staff.theatre, fleet), at, target))
    return orders.Attack(at, target, weapon)


def _pick_weapon(
    staff: Staff, ask: Ask, fleet: Sequence[Group], at: str, target: str, arms: Sequence[Weapon]
) -> Weapon:
    """Where there is a choice, each weapon says what it can be expected to do."""
    usable = [arm for arm in arms if not cannot_hit(staff, arm, at, target)]

    def describe(arm: str) -> Option:
        force, compared = force_of(staff.theatre, fleet), arm in usable and len(usable) > 1
        note = previews.expected(staff, cast(Weapon, arm), force, target) if compared else ""
        return Option(arm.title(), note=note)

    def bar(arm: str) -> Refusal | None:
        return cannot_hit(staff, cast(Weapon, arm), at, target) if arm in arms else NO_CARRIERS_BY_NIGHT

    chosen = ask.pick("by", "Attack by", weapons(fleet), describe=describe, bar=bar, default=usable[0])
    return cast(Weapon, chosen)


def attack(staff: Staff, ask: Ask) -> orders.Attack | orders.Bombard:
    """WP6.2: a fleet at sea attacks as a whole."""
    fleet = staff.pick_fleet(ask, lambda fleet: cannot_fight(fleet, "an attack"), staff.at_sea())
    ask.show(
        lambda: previews.ranges(staff, fleet[0].hex, [weapon_range(staff, arm) for arm in weapons(fleet)])
    )
    order = aim(staff, ask, fleet, fleet[0].hex, night=False)
    assert order, "only a night mission has errands"
    return order


def targets_from(staff: Staff, fleet: Sequence[Group], at: str) -> previews.Shown:
    """Which of this turn's contacts a fleet could reach from a hex at sea."""
    if at in staff.atlas.ports or not (weapon := next(iter(weapons(fleet)), None)):
        return
    near = [
        f"{contact_name(contact)} in {target}"
        for target, contact in staff.view.contacts.items()
        if staff.fresh(target) and in_range(staff, weapon, at, target)
    ]
    if (reach := weapon_range(staff, weapon)) > 1:
        yield from previews.ranges(staff, at, [reach])
        yield f"The ring is the reach of its {weapon} from there: {reach} hexes."
    if near:
        yield f"In range of its {weapon} from there: {'; '.join(near)}."


def in_flying_range(staff: Staff, wing: Wing) -> list[str]:
    limit = staff.theatre.flying_range(wing)
    return [at for at in targets(staff) if apart(wing.hex, at) <= limit]


def may_strike(staff: Staff) -> bool:
    return any(in_flying_range(staff, wing) for wing in staff.ready_wings().values())


def strike(staff: Staff, ask: Ask) -> orders.Strike:
    """WP14.2: an air group that has not flown attacks a contact or a port within its range."""

    def idle(wing: Wing) -> Refusal | None:
        if in_flying_range(staff, wing):
            return None
        return Refusal(f"{wing.name} has no target within {staff.theatre.flying_range(wing)} hexes.", "WP14")

    def too_far(at: str) -> Refusal:
        return Refusal(f"{staff.atlas.label(at)} is out of range: {wing.name} reaches {limit} hexes.", "WP14")

    wing = staff.pick_wing(ask, idle)
    limit = staff.theatre.flying_range(wing)
    ask.show(lambda: previews.ranges(staff, wing.hex, [limit]))
    target = _pick_target(staff, ask, in_flying_range(staff, wing), {}, too_far, lambda _: None)
    ask.show(lambda: previews.battle(staff, "aircraft", wing_force(wing), wing.hex, target))
    return orders.Strike(wing.key, target)

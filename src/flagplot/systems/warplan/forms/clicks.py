"""The attack that a player means by a click on an enemy counter."""

from contextlib import suppress

from flagplot.kernel import Draft, Refusal, slug
from flagplot.systems.warplan.atlas import apart
from flagplot.systems.warplan.forms.attacking import airfields_in_range, cannot_hit, weapons
from flagplot.systems.warplan.forms.sailing import usual_movers
from flagplot.systems.warplan.forms.staff import Staff, cannot_fight
from flagplot.systems.warplan.limits import OPERATION_POINTS
from flagplot.systems.warplan.state import Group, Landmark, passengers

_CONTACT = "contact-"


def landmark_key(mark: Landmark) -> str:
    return f"enemy-{slug(mark.name)}"


def order_against(staff: Staff, draft: Draft, counter: str) -> Draft | None:
    """The attack is by whatever the draft has in hand, or else by the best force in range."""
    mark = next((each for each in staff.view.landmarks if landmark_key(each) == counter), None)
    if mark and mark.arm == "troops":
        return _assault(staff, draft, mark)
    if mark and not staff.house.combat.bombard:
        raise Refusal(
            "Aircraft on the ground cannot be attacked. Take their port, and they must leave.", "WP20.3"
        )
    if mark:
        at, target = mark.hex, slug(staff.atlas.airfields[mark.hex].name)
    elif counter.startswith(_CONTACT):
        at = target = counter.removeprefix(_CONTACT)
    else:
        return None
    fleet = staff.fleets.get(str(draft.get("fleet")))
    if draft.get("order") in ("strike", "rebase") and draft.get("group"):
        if mark:
            raise Refusal("Only ships' guns can attack aircraft on the ground.", "WP14.3")
        return {"order": "strike", "group": draft["group"], "target": target}
    if fleet and draft.get("order") == "night":
        return _by_night(staff, draft, fleet, at, target)
    if fleet and fleet[0].hex in staff.atlas.ports:
        return _toward(staff, draft, fleet, at, target)
    if fleet:
        return _closing(staff, draft, fleet, at, target) or _by_fleet(staff, fleet, at, target)
    if best := best_attack(staff, at, target):
        return best
    raise Refusal(
        "Nothing of yours is in range. Move a fleet to it with one point, and attack with the other.", "WP6"
    )


def _cannot_reach(
    staff: Staff, fleet: list[Group], start: str, at: str, target: str, night: bool
) -> Refusal | None:
    if target != at:
        near = target in airfields_in_range(staff, fleet, start)
        return None if near else Refusal("It takes guns beside an airfield to shell it.", "WP14.3")
    refusals = [cannot_hit(staff, arm, start, at) for arm in weapons(fleet, night)]
    return (
        None
        if None in refusals
        else next(iter(refusals), Refusal("That fleet has nothing to attack with.", "WP12"))
    )


def _toward(staff: Staff, draft: Draft, fleet: list[Group], at: str, target: str) -> Draft:
    """WP6.2: a fleet attacks from the sea, so one in port is sent to the nearest hex that is in range."""
    movers = [group for group in fleet if group.key in draft.get("groups", ())]
    movers = movers or usual_movers([group for group in fleet if group.points])
    if draft.get("order") != "move" or not movers:
        raise Refusal(
            "A fleet attacks from the sea. Move it within range first, or send it by night.", "WP6.2"
        )
    if not (to := _nearest_in_range(staff, movers, None, at, target, night=False)):
        raise Refusal("A fleet attacks from the sea, and one move will not bring this within range.", "WP6.2")
    return {key: draft[key] for key in ("order", "fleet", "groups") if key in draft} | {"to": to}


def _closing(staff: Staff, draft: Draft, fleet: list[Group], at: str, target: str) -> Draft | None:
    """A fleet at sea that is out of range is moved within it, if that leaves it a point to attack with."""
    fresh = all(group.points == OPERATION_POINTS for group in fleet)
    if fresh and _cannot_reach(staff, fleet, fleet[0].hex, at, target, night=False):
        with suppress(Refusal):
            return _toward(staff, draft, fleet, at, target)
    return None


def _nearest_in_range(
    staff: Staff, movers: list[Group], limit: int | None, at: str, target: str, night: bool
) -> str:
    taken = (staff.atlas.ports, staff.fleets, staff.view.contacts)
    free = (each for each in staff.reach(movers, limit) if not any(each in among for among in taken))
    return next((each for each in free if not _cannot_reach(staff, movers, each, at, target, night)), "")


def _by_fleet(staff: Staff, fleet: list[Group], at: str, target: str) -> Draft:
    start = fleet[0].hex
    if refusal := cannot_fight(fleet, "an attack") or _cannot_reach(
        staff, fleet, start, at, target, night=False
    ):
        raise refusal
    return {"order": "attack", "fleet": start, "target": target}


def _by_night(staff: Staff, draft: Draft, fleet: list[Group], at: str, target: str) -> Draft:
    """A hex that the player has chosen is kept. Otherwise the mission goes to the nearest that will do."""
    chosen = draft.get("groups") or [each.key for each in fleet if each.points == OPERATION_POINTS]
    movers, limit = [group for group in fleet if group.key in chosen] or fleet, staff.house.scale.night_range
    if to := draft.get("to"):
        if refusal := _cannot_reach(staff, movers, to, at, target, night=True):
            raise refusal
    else:
        to = _nearest_in_range(staff, movers, limit, at, target, night=True)
    if not to:
        raise Refusal(f"A night mission goes {limit} hexes, and cannot get within range of that.", "WP11.1")
    return {key: draft[key] for key in ("order", "fleet", "groups") if key in draft} | {
        "to": to,
        "target": target,
    }


def _assault(staff: Staff, draft: Draft, mark: Landmark) -> Draft:
    fleet = staff.fleets.get(str(draft.get("fleet")))
    if fleet and passengers(staff.view, fleet):
        return {"order": "invade", "fleet": fleet[0].hex, "at": mark.hex}
    if draft.get("order") == "march" and draft.get("troops"):
        return {"order": "march", "troops": draft["troops"], "to": mark.hex}
    beside = staff.atlas.by_land(mark.hex)
    if not fleet and (
        ready := [each for each in staff.view.troops.values() if each.ready and each.hex in beside]
    ):
        return {"order": "march", "troops": ready[0].key, "to": mark.hex}
    raise Refusal("Troops are attacked by troops, from the next hex or from a fleet beside them.", "WP20.2")


def best_attack(staff: Staff, at: str, target: str) -> Draft | None:
    """An attack by the largest fleet in range, or else by aircraft."""
    able = [
        fleet
        for start, fleet in staff.at_sea().items()
        if not cannot_fight(fleet, "") and not _cannot_reach(staff, fleet, start, at, target, night=False)
    ]
    if able:
        return {"order": "attack", "fleet": max(able, key=len)[0].hex, "target": target}
    for key, wing in staff.ready_wings().items() if target == at else ():
        if apart(wing.hex, at) <= staff.theatre.flying_range(wing):
            return {"order": "strike", "group": key, "target": target}
    return None

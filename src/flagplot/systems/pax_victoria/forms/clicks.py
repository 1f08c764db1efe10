"""What a click on another nation's counter means: an attack, or the reason why there can be none."""

from flagplot.kernel import Draft, Refusal
from flagplot.systems.pax_victoria.forms.desk import Desk
from flagplot.systems.pax_victoria.sea.actions import MISSIONS
from flagplot.systems.pax_victoria.state import Ship, Unit, kind_name

_HUNTERS = {prey: (kind, mission) for kind, (mission, prey) in MISSIONS.items()}


def order_against(desk: Desk, draft: Draft, counter: str) -> Draft | None:
    target = desk.world.units.get(counter) or desk.world.ships.get(counter)
    if not target or desk.world.friendly(desk.nation, target.nation):
        return None
    return _on_land(desk, draft, target) if isinstance(target, Unit) else _at_sea(desk, draft, target)


def _on_land(desk: Desk, draft: Draft, target: Unit) -> Draft:
    """With no unit in hand, the form's default sends in all that can reach."""
    if draft.get("ship") in desk.navy:
        raise Refusal("Ships cannot attack units on land.", "PN1")
    order: Draft = {"order": "attack", "hex": target.at}
    if draft.get("order") == "move" and draft.get("unit") in desk.army:
        return order | {"with": [draft["unit"]]}
    return order


def _at_sea(desk: Desk, draft: Draft, target: Ship) -> Draft | None:
    name, ship = desk.world.name(target), desk.navy.get(draft.get("ship", ""))
    if draft.get("order") == "move" and draft.get("unit") in desk.army:
        raise Refusal("Units on land cannot attack ships.", "PL2.1")
    if target.at in desk.board.ports:
        raise Refusal(f"{name} is in port, where it cannot be attacked.", "PN4")
    if ship and ship.kind == "fleet" and target.kind in ("mership", "cruiser", "naval-hq"):
        # PN5: a Fleet expels these by taking the zone, with no battle.
        return {"order": "sail", "ship": ship.tag, "to": target.at}
    if target.kind not in _HUNTERS:
        raise Refusal(f"{name} cannot be attacked. A Fleet that controls its zone expels it.", "PN5")
    kind, mission = _HUNTERS[target.kind]
    if ship and ship.kind != kind:
        raise Refusal(f"Only a {kind_name(kind)} can attack a {kind_name(target.kind)}.", "PN1")
    able = [each for each in desk.navy.values() if each.kind == kind and target.at in desk.passages(each.tag)]
    if not (ship := ship or max(able, key=lambda each: each.current, default=None)):
        raise Refusal(f"No {kind_name(kind)} of yours can reach {desk.board.place(target.at)}.", "PN3")
    order = {"order": "sail", "ship": ship.tag, "to": target.at, "mission": mission}
    return order | {"target": f"{target.nation}-{target.tag}"}

"""What came of one attack, read from the groups, so that tests can hold the forms' odds to it."""

from flagplot.kernel import Result
from flagplot.systems.warplan.orders import Attack, Strike
from flagplot.systems.warplan.state import FULL, Group, State, fleet_at


def fight_result(side: str, before: State, after: State, order: object) -> Result | None:
    """The odds hold if the target is found, and is just as its contact lists it (WP9)."""
    if not isinstance(order, Attack | Strike) or after.encounters == before.encounters:
        return None
    contact, target = before.contacts[side].get(order.target), fleet_at(before, order.target)
    if not contact or contact.grade != FULL:
        return None
    listed, real = (
        [(each.kind, each.strength, each.air) for each in force] for force in (contact.groups, target)
    )
    if listed != real:
        return None

    def lost(groups: list[Group]) -> int:
        return sum(each.strength - getattr(after.groups.get(each.key), "strength", 0) for each in groups)

    attackers = fleet_at(before, order.fleet) if isinstance(order, Attack) else []
    return Result("", (("attacker", lost(attackers)), ("defender", lost(target))))

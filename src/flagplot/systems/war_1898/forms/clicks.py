"""The order meant by a click on a sighting of the enemy."""

from flagplot.kernel import Draft, Refusal
from flagplot.systems.war_1898.pages.chart import SIGHTING
from flagplot.systems.war_1898.play.defences import shelters
from flagplot.systems.war_1898.scenario import ENEMY
from flagplot.systems.war_1898.view import View
from flagplot.systems.war_1898.world import World


def attack_order(world: World, view: View, draft: Draft, counter: str) -> Draft | None:
    """SA6.8, SA7.7: send the fleet in hand to fight the ships seen, at sea or in port."""
    seen = view.own.sightings.get(counter.removeprefix(SIGHTING)) if view.side else None
    if seen is None:
        return None
    if draft.get("order") not in ("sail", "detach") or "fleet" not in draft:
        raise Refusal("Click one of your own fleets first, and then the enemy that it is to attack.")
    place, task = world.stations[seen.station], "patrol"
    if seen.harbour and place.owner != ENEMY[view.side]:
        raise Refusal(f"{place.name} is a neutral port. Patrol off it, to catch them leaving.", "SA6.4")
    if seen.harbour and world.house.attack_ports == "yes":
        task = "attack"
    elif seen.harbour and shelters(world, view.record, place.id):
        raise Refusal(f"{place.name} shelters them. Blockade it, to catch them leaving.", "SA6.4")
    return draft | {"to": place.id, "task": task, "stance": "fight"}

"""What came of one fight, read from the counters, so that tests can hold the forms' odds to it."""

from collections.abc import Mapping

from flagplot.geography import hex_distance
from flagplot.kernel import Result
from flagplot.systems.pax_victoria.orders import Attack, Sail
from flagplot.systems.pax_victoria.sea.actions import MISSIONS
from flagplot.systems.pax_victoria.sea.battle import CRIPPLED
from flagplot.systems.pax_victoria.state import SHIPS, Ship, State
from flagplot.systems.pax_victoria.world import Setting, World


def fight_result(
    setting: Setting, before: State, after: State, order: object, tallies: Mapping[str, int]
) -> Result | None:
    if isinstance(order, Attack) and tallies.get("land battles") and not _reinforced(before, order):
        return Result("succeeds" if tallies.get("attacks that succeed") else "fails")
    # The odds are stated for a fresh deck (PN6).
    if isinstance(order, Sail) and tallies.get("sea battles") and not any(before.dealt) and not order.company:
        return _at_sea(World(setting, before.position), after, order)
    return None


def _reinforced(before: State, order: Attack) -> bool:
    """PG2.1: whether a chit may change either side before the attack, which the odds cannot foresee."""
    units = before.position.units
    defenders = [unit for unit in units.values() if unit.at == order.hex]
    waiting = [work for cabinet in before.cabinets.values() for work in cabinet.works]
    if {work.unit for work in waiting} & {*order.units, *(unit.id for unit in defenders)}:
        return True
    return any(
        work.kind and hex_distance(work.at, order.hex) <= 1 for work in waiting if work.kind not in SHIPS
    )


def _at_sea(world: World, after: State, order: Sail) -> Result | None:
    attacker, there = world.ships[order.ship], world.afloat[order.to]
    if attacker.kind != "fleet" and any(ship.kind == "fleet" for ship in there):
        # A ship that has gone home may have been expelled rather than hit.
        return None

    def damage(ship: Ship) -> int:
        now = after.position.ships.get(ship.id)
        if now and now.at == order.to:
            return now.damage - ship.damage
        return CRIPPLED - ship.damage if ship.kind == "fleet" else 1

    prey = MISSIONS[attacker.kind][1]
    targets = [ship for ship in there if ship.kind == prey and world.hostile(attacker.nation, ship.nation)]
    return Result("", (("attacker", damage(attacker)), ("defender", sum(map(damage, targets)))))

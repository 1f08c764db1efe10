"""What should never be so."""

from collections import Counter
from collections.abc import Iterator

from flagplot.systems.pax_victoria.sea.battle import CRIPPLED
from flagplot.systems.pax_victoria.state import State
from flagplot.systems.pax_victoria.world import Setting, World


def broken(setting: Setting, state: State) -> Iterator[str]:
    world, board = World(setting, state.position), setting.board
    for (at, _), count in Counter(
        (unit.at, world.role(unit) == "fortress") for unit in world.units.values()
    ).items():
        if count > 1 or at not in board.homeland:
            yield f"{at} holds {count} units that it cannot."
    for ship in world.ships.values():
        if not 0 <= ship.damage <= (CRIPPLED if ship.at in board.ports else CRIPPLED - 1):
            yield f"{world.name(ship)} has {ship.damage} damage at {board.place(ship.at)}."
        if ship.box and ship.at not in board.zones:
            yield f"{world.name(ship)} is in a control box, in port."
    for zone in board.zones:
        holders = world.controllers(zone)
        if any(world.hostile(one, other) for one in holders for other in holders):
            yield f"Enemies share the control box of {board.place(zone)}."
    for nation, power in world.powers.items():
        name, cabinet = world.names[nation], state.cabinets[nation]
        if any(nation not in world.powers[enemy].enemies for enemy in power.enemies):
            yield f"{name} is in a war that its enemy is not."
        if any({ally, *world.powers[ally].allies} != {nation, *power.allies} for ally in power.allies):
            yield f"{name}'s allies disagree about the alliance."
        if set(power.enemies) & set(power.allies):
            yield f"{name} is at war with an ally."
        if cabinet.treasury < 0 or cabinet.fatigue < 0:
            yield f"{name} has less than no money or fatigue."
        if any(
            work.unit and not getattr(world.units.get(work.unit), "half", False) for work in cabinet.works
        ):
            yield f"{name} waits to restore a unit that is not flipped."

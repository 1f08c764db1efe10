"""The convoys that blockades make available (SA21, SA22)."""

from flagplot.kernel import Refusal, counted
from flagplot.systems.war_1898.play.blockades import blockaded
from flagplot.systems.war_1898.play.war import War
from flagplot.systems.war_1898.scenario import TRANSPORT, US, Convoy, Listing, Target
from flagplot.systems.war_1898.state import Command, Fleet
from flagplot.systems.war_1898.world import World


def muster_convoys(war: War) -> None:
    """SA21: each convoy forms at its base on the day rolled for it."""
    command = war.state.commands[US]
    if not command.due or min(command.due.values()) > war.state.turn:
        return
    for target in war.world.scenario.targets:
        for convoy in target.convoys:
            if command.due.get(convoy.name, war.state.turn + 1) <= war.state.turn:
                del command.due[convoy.name]
                _muster(war, target, convoy)


def _muster(war: War, target: Target, convoy: Convoy) -> None:
    """SA21: a convoy needs no colliers, and nor does the warship it brings."""
    world, command, ships = war.world, war.state.commands[US], []
    for _ in range(convoy.transports):
        command.transports += 1
        ships.append(world.launch(f"transport-{command.transports}", Listing("", US, TRANSPORT), exempt=True))
        ships[-1].target = target.name
    if convoy.brings:
        command.entered.append(convoy.brings)
        ships += [world.launch(key, listing, exempt=True) for key, listing in world.roster[convoy.brings]]
    fleet = war.form_fleet(US, convoy.name, ships, target.base)
    text = (
        f"{fleet.name} is ready at {world.name(target.base)}, with {counted(convoy.transports, 'transport')}."
    )
    war.tell(US, text, "SA21", target.base, wake="convoy")


def convoy_barrier(world: World, command: Command, fleet: Fleet) -> Refusal | None:
    """SA22: a convoy stays at its base if more of its target's ports are open than blockaded."""
    if world.rulings.hold_blockade == "no" or fleet.voyage:
        return None
    for name in dict.fromkeys(ship.target for ship in fleet.ships if ship.target):
        target = world.targets[name]
        held = len(blockaded(world, command, target.ports))
        if fleet.at == target.base and 2 * held < len(target.ports):
            return Refusal(
                f"{fleet.name} cannot sail while only {held} of the {len(target.ports)} ports of {name} "
                f"{'is' if held == 1 else 'are'} blockaded.",
                "SA22",
            )
    return None

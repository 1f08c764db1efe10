"""The secrets of the game, each as a way to alter what a seat may not know."""

from collections.abc import Iterator
from functools import partial
from random import Random

from msgspec import structs

from flagplot.kernel import Disturb, slug
from flagplot.systems.double_blind.play.battles import commanders_in
from flagplot.systems.double_blind.play.movement import stand_down
from flagplot.systems.double_blind.state import Award, Contact, Force, Mines, Sector, State
from flagplot.systems.double_blind.world import World


def _strangers(world: World, state: State, seat: str) -> list[str]:
    """The commanders whose affairs a seat does not know: enemies, and with delayed signals friends."""
    known = world.informed(seat) if seat in state.commands else []
    return [] if state.ending else [each for each in state.commands if each not in known]


def _forces(world: World, state: State, seat: str) -> Iterator[Force]:
    fighting = {key for battle in state.battles for key in battle.forces}
    for commander in _strangers(world, state, seat):
        yield from (force for force in state.commands[commander].forces.values() if force.id not in fighting)


def _anywhere(world: World, rng: Random) -> tuple[float, float]:
    width, height = world.surface.size
    return world.sea.afloat(world.surface.position((rng.uniform(0, width), rng.uniform(0, height))))


def _whereabouts(world: World, state: State, seat: str, rng: Random) -> None:
    for force in _forces(world, state, seat):
        if not force.fixed:
            stand_down(force)
            force.at, force.speed, force.due = _anywhere(world, rng), 0, -1


def _order_of_battle(world: World, state: State, seat: str, rng: Random) -> None:
    for force in _forces(world, state, seat):
        force.name, force.stance = f"Force {rng.randrange(1000)}", rng.choice(("engage", "evade"))
        force.sectors = [Sector(rng.randrange(360), 90, 100, 1)]
        for ship in force.ships:
            ship.name, ship.damage, ship.fuel = (
                f"Ship {rng.randrange(1000)}",
                rng.randrange(90),
                ship.fuel / 2,
            )
            ship.strike_aircraft, ship.details = ship.strike_aircraft // 2, {"Guns": "8"}


def _knowledge(world: World, state: State, seat: str, rng: Random) -> None:
    for commander in _strangers(world, state, seat):
        command = state.commands[commander]
        command.contacts_made += 1
        command.contacts[f"contact-{command.contacts_made}"] = Contact(
            state.minute, _anywhere(world, rng), ""
        )
        command.briefing, command.alarm = "Other orders", state.minute + 60
    state.in_sight = {key: dict.fromkeys(seen, rng.randint(1, 100)) for key, seen in state.in_sight.items()}


def _minefields(world: World, state: State, seat: str, rng: Random) -> None:
    for commander in _strangers(world, state, seat):
        state.minefields.append(
            Mines("More", world.side_of[commander], _anywhere(world, rng), 500, [commander])
        )


def _objectives(world: World, state: State, seat: str, rng: Random) -> None:
    for commander in _strangers(world, state, seat):
        state.awards.append(Award(world.side_of[commander], 7, "A secret aim", state.minute, (commander,)))
    for index, objective in enumerate(state.objectives):
        known = seat in state.commands and world.friendly(seat, slug(objective.side))
        if not (known or state.ending or "objectives" in world.scenario.public):
            state.objectives[index] = structs.replace(objective, points=objective.points + 1)


def reveals(world: World, before: State, after: State, seat: str) -> bool:
    """A commander learns by a report, a battle, a mine, a signal, or the orders of those he shares with."""
    if seat not in after.commands:
        return False
    informed = world.informed(seat)
    fighting = any(
        seat in commanders_in(state, state.battles[0]) for state in (before, after) if state.battles
    )
    ordered = any(before.commands[each].reasons for each in informed if each != seat)
    return fighting or ordered or any(before.learnt.get(each) != after.learnt.get(each) for each in informed)


def secrets_of(world: World) -> dict[str, Disturb[State]]:
    kinds = {
        "others’ whereabouts": _whereabouts,
        "others’ order of battle": _order_of_battle,
        "others’ knowledge": _knowledge,
        "minefields": _minefields,
        "objectives and points": _objectives,
    }
    return {name: partial(disturb, world) for name, disturb in kinds.items()}

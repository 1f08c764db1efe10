"""The secrets of the game, each as a way to alter what a seat may not know."""

from functools import partial
from random import Random

from flagplot.kernel import Disturb
from flagplot.systems.war_1898.play.movement import stand_down
from flagplot.systems.war_1898.state import Fleet, Sighting, State
from flagplot.systems.war_1898.world import World


def _enemy_fleets(state: State, seat: str) -> list[Fleet]:
    sides = [side for side in state.commands if side != seat and state.phase != "over"]
    return [fleet for side in sides for fleet in state.commands[side].fleets.values()]


def _whereabouts(world: World, state: State, seat: str, rng: Random) -> None:
    for fleet in _enemy_fleets(state, seat):
        if not fleet.voyage and not fleet.held:
            fleet.at, fleet.harbour = rng.choice(list(world.stations)), False
            stand_down(fleet)


def _condition(world: World, state: State, seat: str, rng: Random) -> None:
    for fleet in _enemy_fleets(state, seat):
        fleet.stance = "fight" if fleet.stance == "evade" else "evade"
        for ship in fleet.ships:
            if ship.coal or not state.battles:
                ship.coal = rng.randint(1, world.bunkers[ship.kind])
            ship.hull = ship.hull if state.battles else rng.randint(1, world.of(ship).hull)


def _knowledge(world: World, state: State, seat: str, rng: Random) -> None:
    for side, command in state.commands.items():
        if side != seat and state.phase != "over":
            station = rng.choice(list(world.stations))
            command.sightings[station] = Sighting(station, state.turn, {})
            command.repair_units += 1
            command.due = {name: turn + 1 for name, turn in command.due.items()}


def _landfalls(world: World, state: State, seat: str, rng: Random) -> None:
    """Hidden from the fleet's own side too (SA3)."""
    for side, landfalls in state.landfalls.items():
        for key in landfalls:
            voyage = state.commands[side].fleets[key].voyage
            assert voyage is not None
            landfalls[key] = rng.randint(
                min(max(voyage.earliest, state.turn + 1), voyage.latest), voyage.latest
            )


def _leanings(world: World, state: State, seat: str, rng: Random) -> None:
    for leaning in state.leanings.values():
        leaning.modifier -= 1
        leaning.pending = {event: turn + 1 for event, turn in leaning.pending.items()}


def reveals(before: State, after: State, seat: str) -> bool:
    """A side learns of the enemy or of hidden dice by a sighting, a public deed, a landfall or a release."""
    if seat not in after.commands:
        return False
    was, now = before.commands[seat], after.commands[seat]
    told = any(news.rule.partition(".")[0] in ("SA4", "SA7", "SA20") for news in now.news)
    return told or before.record != after.record or was.sightings != now.sightings


def secrets_of(world: World) -> dict[str, Disturb[State]]:
    kinds = {
        "enemy whereabouts": _whereabouts,
        "enemy coal, damage and stance": _condition,
        "enemy knowledge": _knowledge,
        "landfalls": _landfalls,
        "neutrals’ leanings": _leanings,
    }
    return {name: partial(disturb, world) for name, disturb in kinds.items()}

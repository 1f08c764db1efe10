"""What should never be so."""

from collections.abc import Iterator

from flagplot.systems.war_1898.scenario import COUNTRY, NATIONALITY
from flagplot.systems.war_1898.state import BOX, State
from flagplot.systems.war_1898.words import ship_name
from flagplot.systems.war_1898.world import World


def broken(world: World, state: State) -> Iterator[str]:
    if not 0 <= state.turn < world.calendar.turns:
        yield f"Turn {state.turn} is outside the war."
    for side, command in state.commands.items():
        ships = [ship for fleet in command.fleets.values() for ship in fleet.ships]
        if len({ship.key for ship in ships}) < len(ships):
            yield f"One {NATIONALITY[side]} ship is in two places."
        for ship in ships:
            if not 0 < ship.hull <= world.of(ship).hull:
                yield f"{ship_name(ship)} has {ship.hull} hull boxes."
            if not (
                0 <= ship.coal <= world.bunkers[ship.kind]
                and 0 <= ship.cargo <= world.house.collier_holds * BOX
            ):
                yield f"{ship_name(ship)} has coal that it cannot hold."
        if set(state.landfalls[side]) != {
            key for key, each in command.fleets.items() if each.voyage and each.voyage.ocean
        }:
            yield f"The landfalls of {COUNTRY[side]} do not match its fleets on the ocean."
        for key, fleet in command.fleets.items():
            stations = [fleet.next_station, *fleet.route]
            if key != fleet.id or not fleet.ships:
                yield f"{fleet.name} has the wrong id or no ships."
            if stations[-1] != fleet.post or any(
                to not in world.sea.ways[at] for at, to in zip(stations, fleet.route, strict=False)
            ):
                yield f"The route of {fleet.name} does not lead to its post."
            if fleet.voyage and fleet.harbour:
                yield f"{fleet.name} is both in port and under way."
            if fleet.held and not fleet.on_station:
                yield f"{fleet.name} has sailed while held."
        if command.repair_units < 0:
            yield f"The {NATIONALITY[side]} side has overspent its repairs."

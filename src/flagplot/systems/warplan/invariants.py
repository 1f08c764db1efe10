"""What should never be so."""

from collections.abc import Iterator

from flagplot.systems.warplan.limits import AIR_STRENGTH, OPERATION_POINTS
from flagplot.systems.warplan.play.sailing import overstacked
from flagplot.systems.warplan.play.trade import spare_escorts
from flagplot.systems.warplan.play.yards import free_yards
from flagplot.systems.warplan.state import State, fleets, spare_transports
from flagplot.systems.warplan.theatre import Theatre


def broken(theatre: Theatre, state: State) -> Iterator[str]:
    yield from _afloat(theatre, state)
    yield from _ashore(theatre, state)
    for country, economy in state.economies.items():
        if min(economy.production, *economy.pools.values(), spare_escorts(theatre, state, country)) < 0:
            yield f"{country} has used more than it has."
        if spare_transports(state, country) < 0:
            yield f"{country} has more troops at sea than transports."
        if free_yards(theatre, state, country) < 0:
            yield f"{country} is using more shipyards than it has."


def _afloat(theatre: Theatre, state: State) -> Iterator[str]:
    for group in state.groups.values():
        within = (
            0 < group.strength <= theatre.house.rating(group).strength
            and 0 <= group.air <= theatre.house.full_air(group)
            and 0 <= group.points <= OPERATION_POINTS
            and 0 <= group.supply <= theatre.house.full_supply(group)
        )
        if not within:
            yield f"{group.name} has a figure out of its range."
    for at, fleet in fleets(state.groups.values()).items():
        if at not in theatre.atlas.waters:
            yield f"{fleet[0].name} is on land."
        elif at in theatre.atlas.ports:
            if any(group.side != theatre.holder(state, at) for group in fleet):
                yield f"{theatre.atlas.label(at)} holds ships that are not friendly to it."
        elif len({(group.side, group.raid, group.night) for group in fleet}) > 1:
            yield f"The groups in {at} differ in side, mode or mission."
        elif refusal := overstacked(fleet):
            yield f"The fleet in {at} breaks the stacking limit. {refusal}"


def _ashore(theatre: Theatre, state: State) -> Iterator[str]:
    holding: dict[str, str] = {port: theatre.side_of[country] for port, country in state.holders.items()}
    for troops in state.troops.values():
        if not 0 < troops.strength <= troops.full:
            yield f"{troops.name} has a strength out of its range."
        if troops.aboard:
            if troops.hex or troops.aboard not in state.groups:
                yield f"{troops.name} is at sea with no ships."
        elif (
            troops.hex not in theatre.atlas.land or holding.setdefault(troops.hex, troops.side) != troops.side
        ):
            yield f"{troops.name} is not on ground that it can hold."
    for wing in state.wings.values():
        if not 0 < wing.air <= AIR_STRENGTH or theatre.holder(state, wing.hex) != wing.side:
            yield f"{wing.name} has no aircraft, or no friendly airfield."

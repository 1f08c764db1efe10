"""What a seat must not know, declared apart from the view so that the conformance suite can test it."""

from collections.abc import Callable
from functools import partial
from random import Random

from flagplot.kernel import UMPIRE, Disturb
from flagplot.systems.warplan.play.sailing import berth
from flagplot.systems.warplan.state import SOMETHING, Contact, Group, State, Work, fleet_at, fleets, turn_of
from flagplot.systems.warplan.theatre import Theatre


def _theirs(state: State, seat: str) -> list[Group]:
    return [group for group in state.groups.values() if group.side != seat]


def _positions(theatre: Theatre, state: State, seat: str, rng: Random) -> None:
    """Put enemy fleets beside the seat's own, where a refusal or a path would most likely betray them."""
    atlas = theatre.atlas
    anchors = [group.hex for group in state.groups.values() if group.side == seat] or list(atlas.ports)
    for fleet in fleets(_theirs(state, seat)).values():
        movers = fleet[:1] if fleet[0].hex in atlas.ports else fleet
        at = rng.choice(list(atlas.reach(rng.choice(anchors), 3)))
        if at not in atlas.ports and not fleet_at(state, at):
            berth(theatre, state, movers, at, raid=rng.random() < 0.5)


def _condition(theatre: Theatre, state: State, seat: str, rng: Random) -> None:
    for group in _theirs(state, seat):
        group.strength = rng.randint(1, theatre.house.rating(group).strength)
        group.supply = rng.randint(0, theatre.house.full_supply(group))
        group.station = rng.choice(["", *theatre.lanes_by][:9])


def _logistics(theatre: Theatre, state: State, seat: str, rng: Random) -> None:
    for country, economy in state.economies.items():
        if theatre.side_of[country] != seat:
            economy.production += rng.randint(1, 9)
            economy.pools["escorts"] += 1
            economy.works.append(Work("oilers", 1, turn_of(state) + 2))
            economy.programme = {"escorts": rng.randint(1, 3)}
            own = [key for key, project in theatre.research.items() if project.country == country]
            economy.known, economy.project = rng.sample(own, len(own) // 2), ""
    for key, lane in theatre.lanes.items():
        if theatre.side_of[lane.country] != seat:
            state.traffic[key].escorts = rng.randint(0, state.traffic[key].escorts)
    for port in state.stockpiles:
        if theatre.holder(state, port) != seat:
            state.stockpiles[port] = rng.randint(0, state.stockpiles[port])
    for troops in state.troops.values():
        if troops.side != seat:
            troops.rations = rng.randint(0, theatre.house.ashore.rations)


def _contacts(theatre: Theatre, state: State, seat: str, rng: Random) -> None:
    for side in state.contacts:
        if side != seat and (hunted := [group.hex for group in state.groups.values() if group.side != side]):
            state.contacts[side] = {rng.choice(hunted): Contact(SOMETHING, state.phase)}


def secrets_of(theatre: Theatre) -> dict[str, Disturb[State]]:
    def disturb(
        kind: Callable[[Theatre, State, str, Random], None], state: State, seat: str, rng: Random
    ) -> None:
        if seat != UMPIRE and not theatre.over(state):
            kind(theatre, state, seat, rng)

    kinds = {
        "where fleets are": _positions,
        "damage and supply": _condition,
        "building, escorts and stockpiles": _logistics,
        "the enemy's contacts": _contacts,
    }
    return {name: partial(disturb, kind) for name, kind in kinds.items()}


def _on_land(state: State) -> list[tuple[str, str]]:
    units = [(key, each.hex) for key, each in state.troops.items() if not each.aboard]
    return units + [(key, wing.hex) for key, wing in state.wings.items()]


def reveals(theatre: Theatre, before: State, after: State, seat: str) -> bool:
    """A side that waits learns only of meetings, of changes on land, and that its turn has come.

    A side that moves learns nothing from an order which sends no ships or aircraft anywhere.
    """
    if (before.phase, before.encounters, _on_land(before)) != (
        after.phase,
        after.encounters,
        _on_land(after),
    ):
        return True
    return seat == theatre.mover(before) and (before.groups, before.wings) != (after.groups, after.wings)
